package main

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
)

func TestTheBundlesAreCurrent(t *testing.T) {
	want, err := bundle("../../../web")
	if err != nil {
		t.Fatal(err)
	}
	dist := os.DirFS("../../../web/dist")
	for name, data := range want {
		if got, _ := fs.ReadFile(dist, name); !bytes.Equal(got, data) {
			t.Errorf("web/dist/%s is out of date; run 'go generate ./web'", name)
		}
	}
	err = fs.WalkDir(dist, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && want[name] == nil {
			t.Errorf("web/dist/%s has no source", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
