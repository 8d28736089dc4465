//go:build !js

package input_test

import (
	"image"
	"testing"
	"time"

	cdp "github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
)

// Each press of jump, and of the button, takes one point.
const played = `{"entities": [
	{"name": "hero", "components": {"Transform": {"x": 320, "y": 180}, "Velocity": {}, "TopDown": {"speed": 60}, "Shape": {"radius": 8},
		"Health": {"points": 100}, "OnAction": {"action": "jump", "onPress": {"Damage": {"amount": 1}}}}}
], "ui": [
	{"components": {"Anchor": {"to": "top"}, "Button": {"label": "Ouch", "pointerOnly": true, "target": "hero", "onPress": {"Damage": {"amount": 1}}}}}]}`

func TestDevicesInTheBrowser(t *testing.T) {
	page := browsertest.Play(t, onescene.Game{Scenes: map[string]string{"main": played}}.Dir(t), browsertest.Options{Attributes: "paused"})
	points := 100.0
	want := func(what string, presses float64, moving bool) {
		t.Helper()
		page.Step(5)
		state := page.State()
		left, speed := state.Number("hero", "Health", "points"), state.Number("hero", "Velocity", "x")
		if points-left != presses || (speed > 0) != moving {
			t.Errorf("%s: %v presses, speed %v", what, points-left, speed)
		}
		points = left
	}

	page.Press("Space")
	want("a press and a release within one tick", 1, false)
	page.Click(320, 10)
	want("a click within one tick", 1, false)

	page.KeyDown("ArrowRight")
	want("a held key", 0, true)
	page.Do(`document.body.appendChild(Object.assign(document.createElement("input"), {style: "position: fixed; top: 0; width: 9px"})).focus()`)
	page.WaitInFrame("!document.hasFocus()")
	want("the focus lost", 0, false)
	page.KeyUp("ArrowRight")
	page.Click(100, 100)

	stick, tilted, jump, button := image.Pt(77, 283), image.Pt(150, 283), image.Pt(595, 315), image.Pt(320, 10)
	page.Touch(cdp.DispatchTouchEventTypeTouchStart, stick, jump)
	page.Touch(cdp.DispatchTouchEventTypeTouchMove, tilted, jump)
	page.Frames(2)
	want("two thumbs", 1, true)
	page.Save("touch")
	if n := browsertest.EvalInFrame[int](page, `document.querySelectorAll(".flint-touch").length`); n != 6 {
		t.Errorf("%d discs on screen, want a stick, its knob and four buttons", n)
	}
	page.Touch(cdp.DispatchTouchEventTypeTouchCancel)
	want("a cancelled touch", 0, false)
	page.Touch(cdp.DispatchTouchEventTypeTouchStart, button)
	want("a finger on the button", 0, false)
	page.Touch(cdp.DispatchTouchEventTypeTouchCancel)
	want("that finger cancelled", 0, false)
	page.Touch(cdp.DispatchTouchEventTypeTouchStart, button)
	page.Touch(cdp.DispatchTouchEventTypeTouchEnd)
	want("a tap on the button", 1, false)

	page.PlugIn(&browsertest.Gamepad{X: 1, A: true})
	want("a gamepad", 1, true)
}

func TestComingBackFromAHiddenTab(t *testing.T) {
	page := browsertest.Play(t, onescene.Game{Scenes: map[string]string{"main": played}}.Dir(t), browsertest.Options{})
	page.KeyDown("ArrowRight")
	page.Wait(`game.state().then(s => s.entities[0].components.Velocity.x > 0)`)
	page.Do(`globalThis.seen = [];
		document.addEventListener("visibilitychange", async () => {
			if (!document.hidden) await new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)));
			seen.push((await game.state()).tick);
		})`)
	hideTab(t, page, 2*time.Second)
	page.Wait("seen.length === 2")
	if seen := browsertest.Eval[[]int](page, "seen"); seen[1]-seen[0] > 20 {
		t.Errorf("two hidden seconds brought %d ticks", seen[1]-seen[0])
	}
	page.Wait(`game.state().then(s => s.entities[0].components.Velocity.x === 0)`)
}

// hideTab puts another tab in front for a time.
func hideTab(t *testing.T, tab *browsertest.Page, duration time.Duration) {
	t.Helper()
	browsertest.Call(tab, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	tab.Wait("document.hidden")
	time.Sleep(duration)
	browsertest.Call(tab, cdppage.BringToFront, struct{}{})
}
