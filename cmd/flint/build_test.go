//go:build unix

package main_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

func TestBuildIsReproducibleAndCareful(t *testing.T) {
	flint := installed(t)
	sh := newShell(t)
	sh.run(flint, "new", "game")
	printed := sh.run(flint, "build", "game", "-o", "one", "--zip")
	contains(t, printed, strconv.FormatInt(size(t, sh.dir, "one/flint/player-*.wasm.gz"), 10))

	// The second build shares no cached player, folder or time with the first.
	elsewhere := shell{t, sh.dir, append(sh.env, "FLINT_CACHE="+t.TempDir())}
	ok(t, os.CopyFS(filepath.Join(sh.dir, "copy"), os.DirFS(filepath.Join(sh.dir, "game"))))
	elsewhere.run(flint, "build", "copy/game.json", "-o", "two", "--zip")
	sh.run("diff", "-r", "one", "two")
	sh.run("cmp", "one.zip", "two.zip")

	contains(t, sh.run("sh", "-c", "cat one/flint/*/licences.txt"), "github.com/flintecs/flint: LICENSE", "Apache License", "solarlune/resolv",
		"The Go Authors")

	sh.edit("game/scenes/cave.json", `"Transform"`, `"Transfrom"`)
	failed := sh.command(flint, "build", "game", "-o", "one")
	output, _ := failed.CombinedOutput()
	contains(t, string(output), "scenes/cave.json:", "Transfrom")
	if status := failed.ProcessState.ExitCode(); status != 1 {
		t.Errorf("exit status %d for a broken game", status)
	}
	sh.run("diff", "-r", "one", "two")
}

func TestAGoGameBuildsFromItsVendorFolder(t *testing.T) {
	flint := installed(t)
	sh := newShell(t)
	sh.run(flint, "new", "game", "--go")
	sh.run("go", "-C", "game", "mod", "vendor")
	sh.run(flint, "build", "game", "-o", "site")
	contains(t, sh.run("sh", "-c", "cat site/flint/*/licences.txt"), "github.com/flintecs/flint: LICENSE", "ebiten/v2: LICENSE", "solarlune/resolv")
	if _, err := os.Stat(filepath.Join(sh.dir, "site", "vendor")); err == nil {
		t.Error("the vendor folder was published")
	}
}

func size(t *testing.T, dir, pattern string) int64 {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(found) != 1 {
		t.Fatalf("%s: found %v, %v", pattern, found, err)
	}
	info, err := os.Stat(found[0])
	ok(t, err)
	return info.Size()
}
