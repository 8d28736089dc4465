//go:build !js

package webtest

import (
	"fmt"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// arcade stores the best of the scores that the page sends, and the ticks played. Its entity "start" shows what the first
// scene was made with, and a button in the middle toggles full screen.
const arcade = "testdata/arcade"

const errorsSoFar = `events.filter((e) => e.type === "flint-error").map((e) => e.detail.message)`

func TestPreferencesLastThroughAReloadTwoTabsAndBadStorage(t *testing.T) {
	url, first := bt.Serve(t, bt.Site(t, arcade, "")), bt.NewPage(t)
	open := func(page *bt.Page) string {
		page.Open(url)
		page.Do(`game.pause().then(() => game.ready)`)
		state := page.State()
		return fmt.Sprint(state.Number("start", "Transform", "x"), state.Number("start", "Transform", "rotation"))
	}
	send := func(page *bt.Page, request string) { page.Do(`game.send(` + request + `).then(() => game.step(4))`) }
	board := func(page *bt.Page, name string) float64 {
		return bt.Eval[float64](page, `game.state().then(({board}) => board.`+name+`)`)
	}
	key := func(name string) string { return `localStorage['flint-prefs:["arcade"]:` + name + `']` }

	equal(t, "best and muted at first", open(first), "0 0")
	// With no frames, only the closing of the page is left to write them.
	bt.EvalInFrame[any](first, `void (requestAnimationFrame = () => 0)`)
	first.Frames(3)
	send(first, `"score", 10`)
	played := board(first, "played")
	equal(t, "after a reload", open(first), "10 0")
	equal(t, "a counter that changed in the last tick", first.State().Number("start", "Transform", "y"), played)
	equal(t, "the saves", len(bt.Eval[[]string](first, `game.saves()`)), 0)

	second := first.NewTab()
	equal(t, "in a second tab", open(second), "10 0")
	send(second, `"score", 50`)
	second.Wait(key("counter.best") + ` === '{"format":1,"value":50}'`)
	first.Wait(`game.step(1).then(() => game.state()).then(({board}) => board.best === 50)`)
	send(first, `"score", 20`)
	send(first, `"mute"`)
	first.Do(`game.remove()`)
	second.Wait(key("setting.muted"))
	equal(t, "the errors", len(bt.Eval[[]string](second, errorsSoFar)), 0)

	first.Do(key("setting.volume") + ` = "{oops"`)
	equal(t, "what both tabs changed, beside a corrupt value", open(second), "50 1")
	second.Do(`for (let size = 1 << 22, n = 0; size >= 1; ) try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }`)
	for _, score := range []string{"1e9", "2e9"} {
		send(second, `"score", `+score)
		bt.EvalInFrame[any](second, `void dispatchEvent(new Event("pagehide"))`)
	}
	equal(t, "the best with full storage", board(second, "best"), 2e9)
	reported := bt.Eval[[]string](second, errorsSoFar)
	equal(t, "the errors", len(reported), 2)
	contains(t, "the errors", fmt.Sprint(reported), "setting.volume cannot be read", "is full")
}

func TestAButtonFillsTheDisplayFromAnotherOriginWithNoStorage(t *testing.T) {
	page := bt.NewPage(t)
	page.BeforeScripts(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError") }})`)
	embed(t, page, bt.Serve(t, bt.Site(t, arcade, "")), `paused record style="width: 640px; height: 360px"`)
	page.Do(`game.ready.then(() => game.step(2))`)
	press := func() {
		page.Click(bt.Eval[float64](page, "game.clientWidth / 2"), bt.Eval[float64](page, "game.clientHeight / 2"))
		page.Frames(3)
		page.Step(5)
	}
	press()
	page.Wait("document.fullscreenElement === game")
	page.Do(`game.recording({stop: true}).then((blob) => globalThis.run = blob)`)
	press()
	page.Wait("document.fullscreenElement === null")

	page.Do(`globalThis.asked = 0; game.requestFullscreen = async () => asked++
		game.addEventListener("flint-replay", ({detail}) => globalThis.verdict = detail)
		game.replay(run).then(() => game.resume())`)
	page.Wait(`globalThis.verdict`)
	equal(t, "the replay", bt.Eval[string](page, `verdict.matches + " " + asked`), "true 0")
	bt.EvalInFrame[any](page, `void dispatchEvent(new Event("pagehide"))`)
	page.Step(1)
	reported := bt.Eval[[]string](page, errorsSoFar)
	equal(t, "the errors", len(reported), 1)
	contains(t, "the error", fmt.Sprint(reported), "does not let this page use its storage")
}
