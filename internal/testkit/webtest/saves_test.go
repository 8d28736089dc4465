//go:build !js

package webtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
)

const loseContext = `document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`

func walkRight(page *bt.Page, ticks int) {
	page.KeyDown("ArrowRight")
	page.Step(ticks)
	page.KeyUp("ArrowRight")
	page.Step(1)
}

func TestAfterALostContextTheGameGoesOn(t *testing.T) {
	page := bt.Play(t, fixture, bt.Options{})
	page.Do(`game.pause().then(() => game.loadScene("hall"))`)
	walkRight(page, 10)
	waitForFloor(t, page, green)
	before := page.State()

	bt.EvalInFrame[any](page, loseContext)
	page.Wait(`events.filter((e) => e.type === "flint-ready").length === 2`)
	waitForFloor(t, page, green)
	equal(t, "the state", page.State().Hash, before.Hash)
	equal(t, "the notice", bt.Eval[string](page, shownError), "")
}

func TestSavesOutliveThePageAndStayWithTheirGame(t *testing.T) {
	origin := t.TempDir()
	for _, name := range []string{"one", "two"} {
		ok(t, os.CopyFS(filepath.Join(origin, name), os.DirFS(bt.Site(t, fixture, ""))))
	}
	url, page := bt.Serve(t, origin), bt.NewPage(t)
	open := func(name string) {
		page.Open(url + name + "/")
		page.Do(`game.pause().then(() => game.ready)`)
	}
	slots := func() string { return strings.Join(bt.Eval[[]string](page, `game.saves()`), " ") }

	open("one")
	page.Do(`game.loadScene("hall").then(() => game.step(7)).then(() => game.save("mine"))`)
	saved := page.State().Hash
	open("two")
	equal(t, "the other game's slots", slots(), "")
	contains(t, "loading there", rejection(page, `game.load("mine")`), `slot "mine"`, "empty")
	open("one")
	equal(t, "the slots", slots(), "mine")
	page.Do(`game.load("mine")`)
	equal(t, "the loaded state", page.State().Hash, saved)
	waitForFloor(t, page, green)

	// A scene with more in it makes a longer save, for which storage that is filled to the last byte has no room.
	page.Do(`for (let size = 1 << 22, n = 0; size >= 1; ) try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }`)
	page.Do(`game.loadScene({entities: Array.from({length: 500}, () => ({name: String(Math.random())}))})`)
	contains(t, "saving to full storage", rejection(page, `game.save("mine")`), "is full")
	page.Do(`game.exportSave().then((file) => globalThis.exported = file)`)
	crowded := page.State().Hash
	page.Do(`game.load("mine")`)
	equal(t, "the save from before", page.State().Hash, saved)

	contains(t, "a cut file", rejection(page, `game.load(exported.slice(0, 200))`), "cut short")
	equal(t, "the game after that", page.State().Hash, saved)
	page.Do(`game.load(exported)`)
	equal(t, "an exported save of a scene that the page gave", page.State().Hash, crowded)
	page.Do(`game.deleteSave("mine")`)
	equal(t, "the slots at last", slots(), "")

	bt.EvalInFrame[any](page, `void Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError") }})`)
	contains(t, "saving to forbidden storage", rejection(page, `game.save()`), "does not let")
	page.Step(1)
}

func TestARunInTheBrowserReplaysInGoAndInThePage(t *testing.T) {
	page := bt.Play(t, fixture, bt.Options{Attributes: `paused record seed="7"`})
	walkRight(page, 40)
	page.Do(`game.save().then(() => game.send("hello", {a: 1})).then(() => game.loadScene("hall"))`)
	contains(t, "an unknown scene", rejection(page, `game.loadScene("cellar")`), "cellar")
	page.Do(`game.resume()`)
	page.KeyDown("ArrowDown")
	page.Wait(`game.state().then(({tick}) => tick > 60)`)
	page.KeyUp("ArrowDown")
	page.Do(`game.pause().then(() => game.load())`)
	walkRight(page, 25)
	want := page.State()

	file := filepath.Join(t.TempDir(), "run.flintrec")
	page.Do(`game.recording({stop: true}).then((blob) => globalThis.run = blob)`)
	ok(t, os.WriteFile(file, bt.Eval[[]byte](page, `run.bytes().then((bytes) => bytes.toBase64())`), 0o644))
	contains(t, "the native state", string(flinttest.Replay(t, fixture, file, flinttest.Options{}).State()), want.Hash)

	page.Do(`game.loadScene("hall").then(() => game.deleteSave()).then(() => game.replay(run))`)
	equal(t, "the first tick", page.State().Tick, 0)
	page.KeyDown("ArrowUp")
	page.Do(`game.addEventListener("flint-replay", ({detail}) => globalThis.verdict = detail); game.resume()`)
	page.Wait(`globalThis.verdict`)
	contains(t, "the verdict", bt.Eval[string](page, `verdict.matches + " " + verdict.message`), "true all", "match")
	contains(t, "no recording", rejection(page, `game.replay(new Blob(["{}"]))`), "not a Flint recording")
}

func TestAnExactRecordingFromThePageNamesTheTick(t *testing.T) {
	page := bt.Play(t, fixture, bt.Options{Attributes: `paused record="exact"`})
	meddle := func(w *ecs.World) {
		w.AddSystems(ecs.HandleInput, ecs.System{Name: "meddle", Update: func() {
			if w.Now()%20 == 12 {
				gameplay.CountersOf(w).Set("coins", 9)
			}
		}})
	}
	for _, want := range []string{"diverged at tick 12", "diverged at tick 32"} {
		page.Step(20)
		recording, err := replay.Read(bt.Eval[[]byte](page, `game.recording().then((blob) => blob.bytes()).then((bytes) => bytes.toBase64())`))
		ok(t, err)
		player, err := recording.Start(t.Context(), flint.Options{Source: scenes.FromFS(os.DirFS(fixture)), Setup: meddle})
		ok(t, err)
		t.Cleanup(player.Game.Close)
		ok(t, player.Run(t.Context(), recording.Ticks()))
		contains(t, "the verdict", player.Verdict(t.Context()).String(), want)
		page.Do(`game.record({exact: true})`)
	}
}
