//go:build !js

package webtest

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/tool/cli"
)

// builtSite runs the real 'flint build'.
func builtSite(t *testing.T, game string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("building a player is too slow for -short")
	}
	dist := filepath.Join(t.TempDir(), "dist")
	var output bytes.Buffer
	if status := cli.Run(t.Context(), cli.Env{}, []string{"build", game, "-o", dist}, &output, &output); status != 0 {
		t.Fatalf("flint build: exit status %d\n%s", status, &output)
	}
	return dist
}

func TestKeysWalkTheHeroThroughThePortalAndTheDoor(t *testing.T) {
	page := bt.NewPage(t)
	dist := builtSite(t, fixture)
	var hallFetches atomic.Int32
	game := bt.ServeHandler(t, before(dist, func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/scenes/hall.json" {
			hallFetches.Add(1)
		}
		// Some hosts do this, and then the browser unpacks the player before the frame sees it.
		if strings.HasSuffix(r.URL.Path, ".gz") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		return false
	}))
	embed(t, page, game, "paused")
	page.Do("game.ready")
	waitForFloor(t, page, blue)
	page.Click(320, 100)

	// The portal's far end is a portal back, which must not fire on arrival.
	page.KeyDown("ArrowRight")
	jumps, y := 0, page.State().Number("hero", "Transform", "y")
	for range 30 {
		page.Step(2)
		if now := page.State().Number("hero", "Transform", "y"); now != y {
			jumps, y = jumps+1, now
		}
	}
	equal(t, "jumps", jumps, 1)
	equal(t, "the hero's y", y, 280)
	page.Save("portal")

	page.Do("game.resume()")
	page.Wait(`events.some((e) => e.type === "flint-scene" && e.detail.scene === "hall")`)
	page.KeyUp("ArrowRight")
	waitForFloor(t, page, green)
	equal(t, "the hall was fetched", hallFetches.Load() > 0, true)
	page.Save("hall")

	// The site's own page, after an edit to the site and no build.
	edit(t, dist, "scenes/yard.json", "#0000ff", "#ff0000")
	edit(t, dist, "scenes/hall.json", `"x": 60`, `"x": true`)
	page.Open(game)
	page.Do("game.ready")
	waitForFloor(t, page, red)
	equal(t, "the page's title", bt.Eval[string](page, "document.title"), "Fixture")

	page.KeyDown("ArrowRight")
	page.Wait(shownError)
	contains(t, "the fault", bt.Eval[string](page, shownError), "scenes/hall.json:", "Transform.x")
	page.Wait(fmt.Sprintf("game.state().then((s) => s.scene === 'yard' && s.tick > %d)", page.State().Tick))
	page.Save("broken-door")
}

func TestEditsToTheDemoKeepTheStoryTheSaveAndThemselves(t *testing.T) {
	page := bt.NewPage(t)
	page.Resize(1280, 800, 1)
	site := bt.Serve(t, builtSite(t, demo))
	enter := func(scene string) {
		page.Do(`game.loadScene("` + scene + `")`)
		page.Wait(`file.textContent === "scenes/` + scene + `.json"`)
	}
	replace := func(old, text string) {
		page.Do(fmt.Sprintf(`text.value = text.value.replace(%q, %q); text.dispatchEvent(new Event("input"))`, old, text))
	}
	const hasMine = `game.state().then((s) => s.entities.some((e) => e.name === "mine"))`
	const slots = `JSON.stringify(Object.entries(localStorage).filter(([key]) => !key.startsWith("flint-demo")).sort())`
	page.Open(site)
	page.Do("game.ready")
	enter("cave")
	replace(`"entities": [`, `"entities": [{"components": {"Timer": {"seconds": 0, "fire": {"Set": {"doused": 1}}}}},`)
	page.Wait(`game.board().then((board) => board.doused === 1)`)
	page.Do("game.save()")
	saved := bt.Eval[string](page, slots)
	page.ClickOn("revert")
	page.Wait(`verdict.textContent === "Loaded." && !text.value.includes("doused")`)
	replace(`"entities": [`, `"entities": [{"name": "mine"},`)
	page.Wait(hasMine)
	page.Step(5)
	equal(t, "a counter after an edit and a Revert", bt.Eval[float64](page, `game.board().then((board) => board.doused)`), 1)
	equal(t, "the save is as it was", bt.Eval[string](page, slots) == saved, true)
	page.Do("game.save()")

	// A broken edit is kept too, and blocks no door.
	replace(`{"name": "mine"}`, `{"name": "mine", "oops": 1}`)
	page.Wait(`verdict.classList.contains("fault")`)
	enter("lair")
	enter("cave")
	page.Wait(hasMine)
	page.Wait(`verdict.classList.contains("fault") && text.value.includes("oops")`)

	page.Open(site)
	page.Do("game.ready.then(() => game.load())")
	page.Wait(`file.textContent === "scenes/cave.json" && text.value.includes('"mine"')`)
	page.ClickOn("revert")
	page.Wait(hasMine + ".then((has) => !has)")

	// The released page gave an opened file to the game as text, and its saves hold that.
	page.Do(`game.loadScene({ text: '{"entities": [{"name": "opened"}]}', file: "scenes/opened.json" }).then(() => game.save())`)
	page.Open(site)
	page.Do("game.ready.then(() => game.load())")
	page.Wait(`file.textContent === "scenes/opened.json" && text.value.includes('"opened"')`)
	replace("opened", "mine")
	page.Wait(hasMine)
	page.ClickOn("revert")
	page.Wait(`file.textContent === "scenes/title.json"`)

	enter("village")
	replace(`"parts/hud.json"`, `"../game.json"`)
	page.Wait(`verdict.textContent.startsWith("game.json:")`)
	contains(t, "the line that is marked for an included file", bt.Eval[string](page, `text.value.split("\n")[lines.querySelector(".fault").textContent - 1]`), "../game.json")

	page.ClickOn("record")
	page.Wait(`tape.textContent === "Recording."`)
	page.Do(`game.recording().then((blob) => {
		const chosen = new DataTransfer();
		chosen.items.add(new File([blob], "run.flintrec"));
		Object.assign(replay, { files: chosen.files }).dispatchEvent(new Event("change"));
	})`)
	contains(t, "the answer to Replay while recording", bt.Eval[string](page, "tape.textContent + record.textContent"), "recording first", "Stop and download")

	page.Resize(740, 340, 1)
	page.Do("scrollTo(0, 0)")
	page.Frames(2)
	equal(t, "the game fits a phone held sideways", bt.Eval[bool](page, "game.getBoundingClientRect().bottom <= innerHeight && game.clientHeight > 300"), true)
	page.Save("demo-sideways")
}

func TestEditsReachTheDemoWhenItsPageLoadsSlowly(t *testing.T) {
	page := bt.NewPage(t)
	playerAsked := make(chan struct{})
	tell := sync.OnceFunc(func() { close(playerAsked) })
	page.Open(bt.ServeHandler(t, before(builtSite(t, demo), func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.Contains(r.URL.Path, ".wasm") {
			tell()
		} else if r.URL.Path == "/page/edits.js" {
			select {
			case <-playerAsked:
			case <-time.After(2 * time.Second):
			}
		}
		return false
	})))
	page.Wait(`file.textContent === "scenes/title.json"`)
	page.Do(`text.value = '{"entities": [{"name": "mine"}]}'; text.dispatchEvent(new Event("input"))`)
	page.Wait(`verdict.textContent === "Loaded."`)
	equal(t, "the entities", bt.Eval[string](page, `game.state().then((s) => s.entities.map((e) => e.name).join())`), "mine")
}

func TestTheDemoPage(t *testing.T) {
	page := bt.NewPage(t)
	page.Resize(1280, 800, 1)
	site := bt.Serve(t, builtSite(t, demo))
	page.Open(site)
	page.Wait(`text.value.includes('"entities"')`)
	page.Do("game.ready")
	contains(t, "the event list", bt.Eval[string](page, `document.querySelector("#events").textContent`), "flint-ready", "flint-scene")
	equal(t, "the snippet", bt.Eval[string](page, "snippet.textContent"),
		fmt.Sprintf("<script src=\"%sflint.js\" defer></script>\n<flint-game src=\"%[1]sgame.json\"></flint-game>", site))
	page.Save("demo-wide")
	first := bt.Eval[string](page, "text.value")

	page.ClickOn("pause")
	page.Wait(`pause.textContent === "Resume"`)
	tick := page.State().Tick
	page.ClickOn("step")
	equal(t, "the tick after Step", page.State().Tick, tick+1)

	typeScene := func(x string) {
		page.Do("text.focus(); text.select()")
		bt.Call(page, input.InsertText, input.InsertTextParams{
			Text: "{\"entities\": [\n  {\"name\": \"typed\",\n   \"components\": {\"Transform\": {\"x\": " + x + "}}}\n]}",
		})
	}
	typeScene("42")
	page.Wait(`verdict.textContent === "Loaded."`)
	equal(t, "the typed x", page.State().Number("typed", "Transform", "x"), 42)

	typeScene(`"<b>far</b>"`)
	page.Wait(`verdict.classList.contains("fault")`)
	contains(t, "the verdict", bt.Eval[string](page, "verdict.textContent"), ":3:", "Transform.x", "<b>far</b>")
	equal(t, "the marked line", bt.Eval[string](page, `lines.querySelector(".fault").textContent`), "3")
	equal(t, "x after a fault", page.State().Number("typed", "Transform", "x"), 42)
	page.Save("demo-fault")

	file := filepath.Join(t.TempDir(), "mine.json")
	ok(t, os.WriteFile(file, []byte(`{"entities": [{"name": "dropped"}]}`), 0o644))
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		bt.Call(page, input.DispatchDragEvent, input.DispatchDragEventParams{
			Type: kind, X: 1000, Y: 300, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{file}, DragOperationsMask: 1},
		})
	}
	page.Wait(`game.state().then((s) => s.entities.some((e) => e.name === "dropped"))`)

	page.ClickOn("revert")
	bt.Until(t, "the editor holds the first scene again", func() bool { return bt.Eval[string](page, "text.value") == first })

	page.ClickOn(`document.querySelector("#inspect")`)
	panel{page}.click("#play")
	page.Wait(`game.hasAttribute("paused") === (pause.textContent === "Resume")`)
	panel{page}.reads("#list", "Messenger")
	panel{page}.click("#close")

	page.Resize(360, 1100, 1)
	page.Frames(2)
	equal(t, "the page fits a phone", bt.Eval[bool](page, "document.documentElement.scrollWidth <= innerWidth && game.clientWidth > 300"), true)
	page.Save("demo-narrow")
}
