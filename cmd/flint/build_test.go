//go:build unix

package main_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

func TestBuildIsSmallReproducibleAndCareful(t *testing.T) {
	flint := installed(t)
	sh := newShell(t)
	sh.run(flint, "new", "game")
	printed := sh.run(flint, "build", "game", "-o", "one", "--zip")

	// The second build shares no cached player, folder or time with the first.
	elsewhere := shell{t, sh.dir, append(sh.env, "FLINT_CACHE="+t.TempDir())}
	ok(t, os.CopyFS(filepath.Join(sh.dir, "copy"), os.DirFS(filepath.Join(sh.dir, "game"))))
	elsewhere.run(flint, "build", "copy/game.json", "-o", "two", "--zip")
	sh.run("diff", "-r", "one", "two")
	sh.run("cmp", "one.zip", "two.zip")

	contains(t, sh.run("sh", "-c", "cat one/flint/*/licences.txt"), "github.com/flintecs/flint: LICENSE", "Apache License", "solarlune/resolv")

	sh.edit("game/scenes/cave.json", `"Transform"`, `"Transfrom"`)
	failed := sh.command(flint, "build", "game", "-o", "one")
	output, _ := failed.CombinedOutput()
	contains(t, string(output), "scenes/cave.json:", "Transfrom")
	if status := failed.ProcessState.ExitCode(); status != 1 {
		t.Errorf("exit status %d for a broken game", status)
	}
	sh.run("diff", "-r", "one", "two")

	shell{t, bt.Root(t), []string{"GOOS=js", "GOARCH=wasm"}}.run("go", "build", "-trimpath", "-ldflags=-s -w",
		"-o", filepath.Join(sh.dir, "empty"), "./cmd/flint/testdata/empty")
	sh.run("gzip", "-9", "empty")
	player, empty := size(t, sh.dir, "one/flint/player-*.wasm.gz"), size(t, sh.dir, "empty.gz")
	contains(t, printed, strconv.FormatInt(player, 10))
	ratio := float64(player) / float64(empty)
	t.Logf("the player is %d bytes, %.3f times an empty game's %d", player, ratio, empty)
	if ratio > 1.55 {
		t.Error("that is over the budget of 1.55")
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
