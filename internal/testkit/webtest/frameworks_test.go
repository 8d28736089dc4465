//go:build !js

package webtest

import (
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

func TestThePackageWorksInReactAndVue(t *testing.T) {
	game, npm := bt.Serve(t, bt.Site(t, fixture, "")), bt.Tool(t, "install Node", "npm")
	app := copyOf(t, "testdata/frameworks")
	run := func(args ...string) string {
		command := exec.CommandContext(t.Context(), npm, args...)
		command.Dir = app
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("npm %v: %v\n%s", args, err, output)
		}
		return strings.TrimSpace(string(output))
	}
	run("ci", "--no-audit", "--no-fund", "--prefer-offline")
	run("install", "--no-audit", "--no-fund", "--prefer-offline", "./"+run("pack", "--silent", filepath.Join(bt.Root(t), "web")))
	run("exec", "--no", "vue-tsc")
	run("exec", "--no", "vite", "build")
	run("exec", "--no", "--call", `node -e 'import("flint-game")'`) // as a server renders it

	page := bt.NewPage(t)
	page.Resize(400, 600, 1)
	page.Open(bt.Serve(t, filepath.Join(app, "dist")) + "?src=" + url.QueryEscape(game+"game.json"))
	for _, framework := range []string{"react", "vue"} {
		element, button := fmt.Sprintf(`document.querySelector("#%s flint-game")`, framework), fmt.Sprintf(`document.querySelector("#%s button")`, framework)
		page.Wait(button + `?.textContent === "hall"`)
		equal(t, framework+"'s attributes", bt.Eval[string](page, element+`.getAttributeNames().sort().join(" ")`), "paused record scene seed src")
		equal(t, framework+"'s tick", bt.Eval[int](page, element+".state().then((s) => s.tick)"), 0)
		page.Do(button + ".click()")
		page.Wait(element + ".state().then((s) => s.tick > 0)")
		page.Wait(element + ".recording().then((file) => file.size > 0)")
		page.Do(element + ".record({exact: true})")
	}
}

func TestAPropertyThatIsSetEarlyCounts(t *testing.T) {
	page := bt.NewPage(t)
	page.Open(bt.Host(t, bt.Embed(bt.Serve(t, bt.Site(t, fixture, "")), "")+`<script>Object.assign(game, {scene: "hall", paused: true, record: "exact"})</script>`))
	equal(t, "the scene", page.State().Scene, "hall")
	equal(t, "record", bt.Eval[string](page, `game.getAttribute("record") + " " + typeof game.record`), "exact function")
}
