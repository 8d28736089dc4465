// Package manual lets tests play the games that the manual's pages spell out.
package manual

import (
	"os"
	"regexp"
	"testing"
	"testing/fstest"
)

// Game writes each fenced block of a page that is labelled with a file's name to a temporary folder.
func Game(t testing.TB, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	files, dir := fstest.MapFS{}, t.TempDir()
	for _, block := range regexp.MustCompile("(?s)```\\w+ (\\S+)\n(.*?)```").FindAllSubmatch(text, -1) {
		files[string(block[1])] = &fstest.MapFile{Data: block[2]}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}
