package site_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/flintecs/flint/internal/tool/staging"
)

func TestASiteThatTheFirstReleaseLeftHalfSwappedIsRebuilt(t *testing.T) {
	dir := t.TempDir()
	ok(t, newSite(t, "one", "game.json", "old/a.json").Write(dir))
	ok(t, staging.Write(filepath.Join(dir, ".flint-42", "new"), newSite(t, "two", "game.json"), nil))
	ok(t, os.Mkdir(filepath.Join(dir, ".flint-42", "old"), 0o755))
	ok(t, os.Rename(filepath.Join(dir, "flint-build.json"), filepath.Join(dir, ".flint-42", "old", "flint-build.json")))

	third := newSite(t, "three", "game.json")
	ok(t, third.Write(dir))
	if diff := cmp.Diff(third, contents(t, os.DirFS(dir))); diff != "" {
		t.Error(diff)
	}
}

func TestRemovingArtIsWarnedOf(t *testing.T) {
	dir := t.TempDir()
	ok(t, newSite(t, "one", "game.json", "a.json", "art/hero.png", "art/kept.png").Write(dir))
	if got := newSite(t, "two", "game.json", "art/kept.png").RemovedArt(dir); len(got) != 1 || got[0].File != "art/hero.png" {
		t.Error(got)
	}
}
