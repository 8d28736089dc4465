//go:build unix

package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// startAndPlay makes a starter in an unrelated folder, plays it served and built, and opens it in the editor.
func startAndPlay(t *testing.T, flint string, withGo bool, env ...string) {
	sh := newShell(t, env...)
	if withGo {
		sh.run(flint, "new", "my game", "--go")
	} else {
		sh.run(flint, "new", "my game")
	}
	sh.run(flint, "check", "my game")
	contains(t, sh.run(flint, "build", "my game", "-o", "site"), "MB as sent")

	page := bt.NewPage(t)
	served := bt.StartServe(t, sh.command(flint, "serve", "my game", "--port", "0"))
	for _, url := range []string{served, bt.Serve(t, filepath.Join(sh.dir, "site"))} {
		page.Open(url)
		page.Wait("game.state().then((s) => s.tick > 2)")
		if withGo {
			page.State().Number("coin", "Spin", "speed")
		}
		page.Save(fmt.Sprint("starter-go-", withGo))
		page.WaitInFrame("document.hasFocus()")
		page.KeyDown("ArrowRight")
		page.Do("game.pause(); game.step(1)")
		page.Wait(`game.step(20).then(() => game.state()).then((s) => s.scene === "cave")`)
		page.KeyUp("ArrowRight")
	}

	const coin = `[...document.querySelectorAll("[role=treeitem]")].find(row => row.textContent.includes("coin"))`
	page.Resize(1280, 800, 1)
	page.Open(bt.StartServe(t, sh.command(flint, "edit", "my game", "--port", "0")))
	page.Wait(`document.querySelector("flint-game")?.ariaBusy === "false"`)
	page.ClickOn(coin)
	page.Press("Delete")
	page.ClickOn(`[...document.querySelectorAll("button")].find(button => button.textContent === "Save")`)
	bt.Until(t, "the coin is gone from the file", func() bool {
		scene, err := os.ReadFile(filepath.Join(sh.dir, "my game", "scenes", "meadow.json"))
		return err == nil && !strings.Contains(string(scene), `"name": "coin"`)
	})
}

func TestInstalledFromAClone(t *testing.T) {
	git := bt.Tool(t, "install git", "git")
	if _, err := os.Stat(filepath.Join(bt.Root(t), ".git")); err != nil {
		t.Skip("this copy of Flint is not a git repository")
	}
	bin := t.TempDir()
	sh := newShell(t, "GOBIN="+bin)
	sh.run(git, "clone", "--quiet", "--depth=1", "file://"+bt.Root(t), "clone")
	sh.run("go", "-C", "clone", "install", "-trimpath", "./cmd/flint")
	ok(t, os.RemoveAll(filepath.Join(sh.dir, "clone")))

	flint := filepath.Join(bin, "flint")
	t.Run("JSON", func(t *testing.T) { startAndPlay(t, flint, false, "FLINT_CACHE="+t.TempDir()) })
	t.Run("Go", func(t *testing.T) { startAndPlay(t, flint, true) })
}

func TestInstalledFromAnArchive(t *testing.T) {
	tar := bt.Tool(t, "install tar", "tar")
	sh := newShell(t)
	sh.run(filepath.Join(bt.Root(t), "scripts", "release.sh"), "-o", ".", "-v", "v1.2.3")
	name := "flint-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH
	sh.run(tar, "-xzf", name+".tar.gz")
	flint := filepath.Join(t.TempDir(), "flint")
	ok(t, os.Symlink(filepath.Join(sh.dir, name, "flint"), flint))
	contains(t, sh.run(flint, "--version"), "v1.2.3")

	t.Run("JSON, with no Go", func(t *testing.T) {
		startAndPlay(t, flint, false, "PATH="+t.TempDir(), "FLINT_CACHE="+t.TempDir())
	})
	t.Run("Go", func(t *testing.T) { startAndPlay(t, flint, true) })
}

func TestAModuleThatImportsECSNeedsNothingElse(t *testing.T) {
	// An empty module cache shows that no dependency of Flint's is needed.
	sh := newShell(t, "GOMODCACHE="+t.TempDir())
	const module = "github.com/flintecs/flint"
	sh.write("go.mod", fmt.Sprintf("module alone\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, bt.Root(t)))
	sh.write("main.go", `package main

import "github.com/flintecs/flint/ecs"

func main() {
	w := ecs.NewWorld(1)
	w.Tick()
	println("tick", w.Now())
}`)
	contains(t, sh.run("go", "run", "."), "tick 1")
	imported := strings.Fields(sh.run("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"))
	if got := strings.Join(imported, " "); got != module+"/ecs alone" {
		t.Errorf("it imports %s", got)
	}
}

func TestTheCommandDoesNotLinkEbitengine(t *testing.T) {
	packages := shell{t: t, dir: bt.Root(t)}.run("go", "list", "-deps", "./cmd/flint", "./app")
	contains(t, packages, "flint/internal/tool/cli")
	if strings.Contains(packages, "ebiten") {
		t.Errorf("its packages are:\n%s", packages)
	}
}
