//go:build !js

package webtest

import (
	"image"
	"os"
	"path/filepath"
	"testing"

	cdp "github.com/chromedp/cdproto/input"

	"github.com/flintecs/flint/flinttest"
	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/logic"
)

func TestATextFieldTakesKeysAnInputMethodAndATouch(t *testing.T) {
	dir := onescene.Game{Scenes: map[string]string{"main": `{"entities": [
		{"name": "hero", "components": {"Transform": {}, "TopDown": {}}},
		{"components": {"OnAction": [{"action": "pause", "onPress": {"Set": {"name.actions": "name.actions + 1"}}},
			{"action": "fire", "onPress": {"Set": {"name.actions": "name.actions + 1"}}}]}}], "ui": [
		{"name": "name", "components": {"Anchor": {"to": "center"}, "Vars": {"text": "", "submits": 0, "actions": 0},
			"TextField": {"label": "Name", "value": "self.text", "maxLength": 6, "width": 200, "onSubmit": {"Set": {"self.submits": "self.submits + 1"}}}}}]}`}}.Dir(t)
	page := bt.Play(t, dir, bt.Options{Attributes: `record="exact"`})
	const editing, playing = `document.activeElement.localName === "input"`, `document.activeElement.localName === "canvas" && !document.querySelector("input")`
	until := func(condition string) {
		t.Helper()
		page.Wait(`game.state().then(({entities}) => { const {text, submits, actions} = entities.find((e) => e.name === "name").components.Vars; return ` + condition + ` })`)
	}
	page.Wait(`game.state().then(({tick}) => tick > 1)`)

	page.KeyDown("Enter")
	page.WaitInFrame(editing)
	bt.Call(page, cdp.DispatchKeyEvent, cdp.DispatchKeyEventParams{Type: "keyDown", Code: "Enter", Key: "Enter", AutoRepeat: new(true)})
	page.KeyUp("Enter")
	for _, key := range []string{"KeyD", "KeyX", "KeyP", "Backspace"} {
		page.Press(key)
	}
	until(`text === "dx"`)
	bt.Call(page, cdp.ImeSetComposition, cdp.ImeSetCompositionParams{Text: "nihongo", SelectionStart: 7, SelectionEnd: 7})
	page.Frames(3)
	equal(t, "the box while it composes", bt.EvalInFrame[string](page, `document.activeElement.value`), "dxnihongo")
	bt.Call(page, cdp.InsertText, cdp.InsertTextParams{Text: "日本"})
	bt.Call(page, cdp.InsertText, cdp.InsertTextParams{Text: "{😀}"})
	until(`text === "dx日本{😀"`)
	page.Save("text-field")
	page.Press("Enter")
	page.WaitInFrame(playing)
	until(`submits === 1`)

	// With the game at rest, only the gesture itself can give the box the focus.
	page.Do(`game.pause()`)
	page.Touch(cdp.DispatchTouchEventTypeTouchStart, image.Pt(350, 180))
	page.Touch(cdp.DispatchTouchEventTypeTouchEnd)
	page.WaitInFrame(editing)
	page.Press("Backspace")
	page.Do(`game.resume()`)
	until(`text === "dx日本{"`)
	page.Press("Escape")
	until(`text === "dx日本{😀"`)

	page.Click(350, 180)
	page.WaitInFrame(editing)
	page.Click(395, 180)
	page.Press("Backspace")
	until(`text === "dx日本{" && actions === 0`)
	page.Click(20, 20)
	page.WaitInFrame(playing)
	until(`actions === 1 && submits === 1`)

	page.Do(`game.pause()`)
	want := page.State()
	equal(t, "the hero's x", want.Number("hero", "Transform", "x"), 0)
	file := filepath.Join(t.TempDir(), "run.flintrec")
	page.Do(`game.recording({stop: true}).then((blob) => globalThis.run = blob)`)
	ok(t, os.WriteFile(file, bt.Eval[[]byte](page, `run.bytes().then((bytes) => bytes.toBase64())`), 0o644))
	native := flinttest.Replay(t, dir, file, flinttest.Options{})
	equal(t, "the text of a native replay", flinttest.Get[logic.Vars](native, "name").Get("text").Text, "dx日本{")

	bt.EvalInFrame[any](page, `new MutationObserver(() => globalThis.opened ||= !!document.querySelector("input")).observe(document.body, {childList: true})`)
	page.Do(`game.addEventListener("flint-replay", ({detail}) => globalThis.verdict = detail); game.replay(run).then(() => game.resume())`)
	page.Wait(`globalThis.verdict`)
	contains(t, "the verdict", bt.Eval[string](page, `verdict.matches + " " + verdict.message`), "true all", "match")
	equal(t, "a box in the replay", bt.EvalInFrame[bool](page, `!!globalThis.opened`), false)
}
