//go:build !js

package webtest

import (
	"image"
	"testing"

	"github.com/chromedp/cdproto/input"
	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/tool/starter"
)

func TestANewGamesSettingsLastThroughAReload(t *testing.T) {
	dir := t.TempDir()
	if err := starter.Write(dir, false); err != nil {
		t.Fatal(err)
	}
	url, page := bt.Serve(t, bt.Site(t, dir, "")), bt.NewPage(t)
	open := func() {
		page.Open(url)
		page.Do(`game.pause().then(() => game.ready).then(() => game.focus())`)
		page.Step(2)
	}
	press := func(keys ...string) {
		for _, key := range keys {
			page.Press(key)
			page.Step(4)
		}
	}
	volume := func() string {
		bt.EvalInFrame[any](page, `void dispatchEvent(new Event("pagehide"))`)
		return bt.Eval[string](page, `Object.entries(localStorage).find(([key]) => key.endsWith("setting.volume"))?.[1] ?? ""`)
	}

	open()
	press("Escape", "ArrowLeft", "ArrowLeft", "ArrowLeft")
	// The key for "right" is the fourth button of the second column.
	page.Click(416, 212)
	page.Step(4)
	page.Save("settings-waiting")
	press("KeyL")
	equal(t, "the volume", volume(), `{"format":1,"value":0.7}`)

	open()
	before := page.State().Number("hero", "Transform", "x")
	if press("KeyL"); page.State().Number("hero", "Transform", "x") <= before {
		t.Error("the new key does not walk after a reload")
	}
	press("Escape", "ArrowLeft")
	equal(t, "a step down from the stored volume", volume(), `{"format":1,"value":0.6}`)
	press("Escape")

	// On a phone that lies on its side, the screen is scaled by 13/12 and has a bar of 75 pixels at its left.
	page.Resize(844, 390, 2)
	tap := func(x, y int) {
		page.Frames(3)
		page.Touch(input.DispatchTouchEventTypeTouchStart, image.Pt(75+x*13/12, y*13/12))
		page.Touch(input.DispatchTouchEventTypeTouchEnd)
		page.Step(4)
	}
	tap(320, 324)
	tap(310, 110)
	page.Save("settings-phone")
	equal(t, "the volume after a tap at the slider's end", volume(), `{"format":1,"value":1}`)
	equal(t, "the errors", len(bt.Eval[[]string](page, errorsSoFar)), 0)
	page.Resize(390, 844, 2)
	page.Frames(3)
	page.Save("settings-upright")
}
