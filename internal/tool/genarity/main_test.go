package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	if err != nil || len(files) == 0 {
		t.Fatalf("generated %d files: %v", len(files), err)
	}
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("..", "..", "..", "ecs", name))
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("ecs/%s is out of date (%v); run go generate ./ecs", name, err)
		}
	}
}
