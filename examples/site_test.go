//go:build !js

package examples_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/flintecs/flint/flinttest"
	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/tool/cli"
)

func TestTheDemoSitePlaysEveryGame(t *testing.T) {
	page := bt.NewPage(t)
	root := t.TempDir()
	// The second build finds the examples already inside the first.
	for range 2 {
		if output, err := exec.Command("../scripts/build.sh", filepath.Join(root, "dist")).CombinedOutput(); err != nil {
			t.Fatalf("scripts/build.sh: %v\n%s", err, output)
		}
	}
	if err := os.CopyFS(filepath.Join(root, "examples", "embed"), os.DirFS("embed")); err != nil {
		t.Fatal(err)
	}
	site := bt.Serve(t, root)
	plays := func(title string) {
		t.Helper()
		page.Do(`game.ready`)
		page.Wait(`game.state().then(state => state.tick > 0)`)
		page.Wait(fmt.Sprintf(`events.some(e => e.type == "flint-ready" && e.detail.title == %q)`, title))
		if faults := bt.Eval[[]any](page, `events.filter(e => e.type == "flint-error")`); len(faults) > 0 {
			t.Errorf("%s: %v", title, faults)
		}
	}

	page.Resize(1280, 800, 1)
	page.Open(site + "dist/")
	plays("Cinderwick")
	page.Wait(`document.querySelectorAll("#examples a:not([hidden])").length == 2`)
	page.Save("site")

	page.Open(site + "dist/examples/")
	page.Wait(`[...document.images].filter(image => image.naturalWidth > 0).length == 7`)
	page.Save("site-gallery")
	for _, game := range bt.Eval[[][2]string](page, `[...document.querySelectorAll("#gallery a")].map(link => [link.href, link.textContent])`) {
		page.Open(game[0])
		plays(game[1])
		page.Wait(`document.querySelector("a[href='../']") !== null`)
		if game[1] == "One Minute" {
			page.Open(game[0] + "source.html")
		}
		page.Wait(`[...document.querySelectorAll("details")].some(file => file.textContent.startsWith("game.json{"))`)
		page.Save("site-" + filepath.Base(game[0]))
	}
	steersEveryGame(t, page, site+"dist/examples/")
	// A game with no Go has the demo's player.
	if players, _ := filepath.Glob(filepath.Join(root, "dist", "*", "*", "flint")); len(players) != 1 {
		t.Errorf("these have a player of their own: %v; want only the arena", players)
	}

	page.Open(site + "examples/embed/")
	plays("Cinderwick")

	editsTheDemo(t, page, site+"dist/editor/")

	if err := os.RemoveAll(filepath.Join(root, "dist", "editor")); err != nil {
		t.Fatal(err)
	}
	page.Open(site + "dist/")
	page.Wait(`!document.querySelector("#examples a[href*=examples]").hidden`)
	if !bt.Eval[bool](page, `document.querySelector("#examples a[href*=editor]").hidden`) {
		t.Error("the page links to an editor that the site lacks")
	}
}

// editsTheDemo deletes an entity in the hosted editor, and checks the game that is downloaded.
func editsTheDemo(t *testing.T, page *bt.Page, editor string) {
	const row = `[...document.querySelectorAll("[role=treeitem]")].find(row => row.textContent.includes("sparks"))`
	page.Open(editor)
	page.Wait(`document.querySelector("flint-game")?.ariaBusy === "false"`)
	page.ClickOn(row)
	page.Save("site-editor")
	page.Press("Delete")
	page.Wait("!" + row)
	page.Do(`URL.createObjectURL = (blob) => (window.archive = blob, "#")`)
	page.ClickOn(`[...document.querySelectorAll("button")].find(button => button.textContent === "Download")`)
	page.Wait(`window.archive !== undefined`)
	data := bt.Eval[[]byte](page, `archive.bytes().then(bytes => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")))`)

	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	dir := t.TempDir()
	if err != nil || os.CopyFS(dir, files) != nil {
		t.Fatalf("the download is no whole archive: %v", err)
	}
	checkStrictly(t, dir)
	game := flinttest.Load(t, dir, flinttest.Options{})
	game.Entity("warden")
	game.ExpectGone("sparks")
}

func checkStrictly(t *testing.T, game string) {
	t.Helper()
	var output bytes.Buffer
	if cli.Run(t.Context(), cli.Env{}, []string{"check", "--strict", game}, &output, &output) != 0 {
		t.Errorf("flint check --strict %s:\n%s", game, &output)
	}
}

func TestTheGamesWithNoGoHaveNoWarning(t *testing.T) {
	for _, game := range []string{"breakout", "flappy", "pong", "quest", "horde", "platformer"} {
		checkStrictly(t, game)
	}
}
