//go:build !js

package examples_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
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

	page.Open(site + "dist/")
	plays("Cinderwick")
	page.Wait(`document.querySelectorAll("#examples a:not([hidden])").length == 2`)
	page.Save("site")
	links := bt.Eval[[]string](page, `[...document.querySelectorAll("#examples a")].map(link => link.href)`)
	for i, title := range []string{"Flightless", "One Minute"} {
		page.Open(links[i])
		plays(title)
	}

	page.Open(site + "examples/embed/")
	plays("Cinderwick")

	if err := os.RemoveAll(filepath.Join(root, "dist", "examples", "platformer")); err != nil {
		t.Fatal(err)
	}
	page.Open(site + "dist/")
	page.Wait(`!document.querySelector("#examples a[href*=arena]").hidden`)
	if !bt.Eval[bool](page, `document.querySelector("#examples a[href*=platformer]").hidden`) {
		t.Error("the page links to a game that the site lacks")
	}
}
