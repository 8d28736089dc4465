//go:build !js

package input_test

import (
	"bytes"
	"fmt"
	"image"
	"testing"

	cdp "github.com/chromedp/cdproto/input"
	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
)

// Each jump of player 1 takes one point. The texts below the first are what that must look like.
const forTwo = `{"entities": [
	{"name": "one", "components": {"Transform": {"x": 200, "y": 250}, "TopDown": {"speed": 60}, "Shape": {"radius": 8}, "Player": {},
		"Health": {"points": 100}, "OnAction": {"action": "jump", "onPress": {"Damage": {"amount": 1}}}}},
	{"name": "two", "components": {"Transform": {"x": 400, "y": 250}, "TopDown": {"speed": 60}, "Shape": {"radius": 8}, "Player": {"number": 2},
		"Health": {}, "Bind": {"self.Health.max": "joined(2) ? 2 : 1"}}},
	{"components": {"OnMessage": {"name": "rebind", "fire": {"Rebind": {"action": "jump"}}}}}
], "ui": [
	{"components": {"Transform": {"y": 40}, "Text": {"show": [{"binding": "jump"}]}}},
	{"components": {"Transform": {"y": 60}, "Text": {"text": "Press a key"}}},
	{"components": {"Transform": {"y": 80}, "Text": {"text": "A"}}},
	{"components": {"Transform": {"y": 100}, "Text": {"text": "Ö"}}}]}`

// shows reports whether the binding's text has the pixels of the one at a height.
func shows(page *browsertest.Page, y int) bool {
	picture := page.Screenshot()
	for row := range 16 {
		line := func(top int) []byte {
			return picture.SubImage(image.Rect(0, top+row, 100, top+row+1)).(*image.RGBA).Pix[:400]
		}
		if !bytes.Equal(line(40), line(y)) {
			return false
		}
	}
	return true
}

func TestTwoGamepadsAndARebindingInTheBrowser(t *testing.T) {
	game := onescene.Game{Config: `"input": {"players": [{}, {}]}`, Scenes: map[string]string{"main": forTwo}}
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused record"})
	want := func(what, text string) {
		t.Helper()
		page.Step(4)
		s := page.State()
		got := fmt.Sprintf("speeds %v %v, players %v, jumps %v",
			s.Number("one", "Velocity", "x"), s.Number("two", "Velocity", "x"), s.Number("two", "Health", "max"), 100-s.Number("one", "Health", "points"))
		if got != text {
			t.Errorf("%s: %s, want %s", what, got, text)
		}
	}
	type pad = browsertest.Gamepad
	page.PlugIn(&pad{X: 1}, &pad{X: -1})
	want("no button yet", "speeds 0 0, players 1, jumps 0")
	page.PlugIn(&pad{X: 1}, &pad{X: -1, A: true})
	want("the second pad joins first", "speeds -60 0, players 1, jumps 1")
	page.PlugIn(&pad{X: 1, A: true}, &pad{X: -1})
	want("both", "speeds -60 60, players 2, jumps 1")
	page.PlugIn(nil, &pad{X: -1})
	want("one unplugged", "speeds -60 0, players 1, jumps 1")
	page.PlugIn(nil, nil)

	// On a French keyboard, the key at Q's place types an A.
	pressA := func() {
		for _, kind := range []cdp.DispatchKeyEventType{"keyDown", "keyUp"} {
			browsertest.Call(page, cdp.DispatchKeyEvent, cdp.DispatchKeyEventParams{Type: kind, Code: "KeyQ", Key: "a"})
		}
	}
	page.Do(`game.send("rebind")`)
	page.Step(3)
	if !shows(page, 60) {
		t.Error("no prompt is shown")
	}
	pressA()
	want("the captured press", "speeds 0 0, players 1, jumps 1")
	pressA()
	want("the new key", "speeds 0 0, players 1, jumps 2")
	page.Press("Space")
	want("the old key", "speeds 0 0, players 1, jumps 2")
	if page.Save("rebinding"); !shows(page, 80) {
		t.Error("the key is not shown as A")
	}
	page.Do(`game.addEventListener("flint-replay", ({detail}) => globalThis.verdict = detail);
		game.recording().then((file) => game.replay(file)).then(() => game.resume())`)
	page.Wait(`!!globalThis.verdict`)
	if verdict := browsertest.Eval[map[string]any](page, "verdict"); verdict["matches"] != true {
		t.Errorf("the replay: %v", verdict)
	}

	page.BeforeScripts(`navigator.keyboard.getLayoutMap = async () => new Map([["KeyQ", "ö"]])`)
	page.Open(browsertest.Eval[string](page, "location.href"))
	page.Do("game.ready")
	page.WaitInFrame("document.hasFocus() && document.activeElement.localName === 'canvas'")
	if page.Step(1); !shows(page, 100) {
		t.Error("after a reload the key is not shown as the keyboard map names it")
	}
	pressA()
	want("after a reload", "speeds 0 0, players 1, jumps 1")
}
