//go:build !js

package webtest

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// flamePixels counts the orange of the demo's flames in the top left of the village, where the first fire is.
func flamePixels(picture *image.RGBA) (n int) {
	for y := 20; y < 130; y++ {
		for x := 140; x < 230; x++ {
			if c := picture.RGBAAt(x, y); c.R > 190 && c.G > 100 && c.G < 150 && c.B < 70 {
				n++
			}
		}
	}
	return n
}

func TestKeysPlayTheOpeningOfTheDemo(t *testing.T) {
	page := bt.Play(t, demo, bt.Options{Attributes: "paused", Width: 800, Height: 448})
	press := func(key string) {
		page.Step(2)
		page.Press(key)
		page.Step(5)
	}
	hold := func(key string, ticks int) {
		page.KeyDown(key)
		page.Step(ticks)
		page.KeyUp(key)
	}
	burns := func(name string) bool {
		return bt.Eval[bool](page, fmt.Sprintf(`game.state().then((s) => "OnFire" in s.entities.find((e) => e.name === %q).components)`, name))
	}
	heard := func(name string) {
		page.Wait(fmt.Sprintf(`events.some((e) => e.type === "flint-message" && e.detail.name === %q)`, name))
	}

	page.Save("cinderwick-title")
	press("Enter")
	equal(t, "the scene", page.State().Scene, "village")
	heard("new-game")

	hold("ArrowLeft", 54)
	hold("ArrowUp", 6)
	equal(t, "the Bakery burns", burns("Bakery"), true)
	bt.Until(t, "flames are drawn", func() bool { return flamePixels(page.Screenshot()) > 200 })
	page.Save("cinderwick-fire")

	hold("Space", 150)
	equal(t, "the Bakery burns after spraying", burns("Bakery"), false)
	equal(t, "flames are still drawn", flamePixels(page.Screenshot()) > 50, false)

	hold("KeyS", 6)
	hold("KeyD", 135)
	equal(t, "the spring has taken the hero over the river", page.State().Number("hero", "Transform", "x") > 400, true)
	page.Step(60)
	equal(t, "the Mill burns", burns("Mill"), true)

	press("Escape")
	fuel := page.State().Number("Mill", "Flammable", "fuel")
	page.Step(30)
	equal(t, "the fuel under the pause menu", page.State().Number("Mill", "Flammable", "fuel"), fuel)
	page.Save("cinderwick-pause")
	equal(t, "errors", bt.Eval[string](page, `JSON.stringify(events.filter((e) => e.type === "flint-error"))`), "[]")
}

func TestTouchAndAGamepadPlayTheDemo(t *testing.T) {
	page := bt.Play(t, demo, bt.Options{Attributes: "paused", Width: 800, Height: 448})
	bt.Call(page, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 2})
	touch := func(ticks int, fingers ...image.Point) {
		page.Touch("touchStart", fingers...)
		page.Step(ticks)
	}
	spraying := func() bool {
		return slices.ContainsFunc(page.State().Entities, func(e bt.Entity) bool { return e.Prefab == "water" })
	}
	heroX := func() float64 { return page.State().Number("hero", "Transform", "x") }

	touch(2, image.Pt(400, 254))
	page.Touch("touchEnd")
	page.Step(5)
	equal(t, "the scene after a tap on New game", page.State().Scene, "village")

	start := heroX()
	touch(30, image.Pt(25, 371), image.Pt(755, 403))
	equal(t, "the stick walks left", heroX() < start-20, true)
	equal(t, "the button sprays", spraying(), true)
	page.Save("cinderwick-touch")
	page.Touch("touchEnd")
	page.Step(40)
	equal(t, "water flies with no finger down", spraying(), false)

	start = heroX()
	page.PlugIn(&bt.Gamepad{X: 1, A: true})
	page.Step(30)
	equal(t, "the gamepad walks right", heroX() > start+20, true)
	equal(t, "A sprays", spraying(), true)
}
