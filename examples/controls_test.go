//go:build !js

package examples_test

import (
	"image"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// device starts a game from its title, and then steers up and to the left, or flaps, for some ticks.
type device struct {
	start func(page *bt.Page, began func() bool)
	steer func(page *bt.Page, ticks int)
}

// steersEveryGame plays the opening of each game in the gallery with fingers alone, and with a gamepad alone.
func steersEveryGame(t *testing.T, page *bt.Page, gallery string) {
	bt.Call(page, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 2})
	defer bt.Call(page, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{})
	for game, hero := range map[string]string{"breakout": "paddle", "flappy": "bird", "pong": "left", "quest": "Hero", "horde": "one"} {
		for name, d := range map[string]device{"touch": fingers(), "gamepad": gamepad()} {
			page.Open(gallery + game + "/")
			page.Do("game.ready.then(() => game.pause())")
			page.Step(5)
			d.start(page, func() bool { return page.State().Scene != "title" })
			page.Step(5)
			place := func() float64 {
				state := page.State()
				return state.Number(hero, "Transform", "x") + state.Number(hero, "Transform", "y")
			}
			before := place()
			if d.steer(page, 12); place() > before-5 {
				t.Errorf("%s by %s: %s went from %v to %v, in x plus y", game, name, hero, before, place())
			}
			page.Save(game + "-" + name)
		}
	}
}

func fingers() device {
	box := func(page *bt.Page) image.Rectangle {
		edges := bt.Eval[[4]int](page, `["left", "top", "right", "bottom"].map((edge) => Math.round(game.getBoundingClientRect()[edge]))`)
		return image.Rect(edges[0], edges[1], edges[2], edges[3])
	}
	hold := func(page *bt.Page, at image.Point, ticks int) {
		page.Touch("touchStart", at)
		page.Step(ticks)
		page.Touch("touchEnd")
	}
	return device{
		// The first button is somewhere down the middle.
		start: func(page *bt.Page, began func() bool) {
			for game, y := box(page), 0; y < game.Dy() && !began(); y += 30 {
				hold(page, game.Min.Add(image.Pt(game.Dx()/2, y+30)), 2)
				page.Step(4)
			}
		},
		steer: func(page *bt.Page, ticks int) {
			game := box(page)
			hold(page, image.Pt(game.Min.X+45, game.Max.Y-110), ticks)
		},
	}
}

func gamepad() device {
	hold := func(page *bt.Page, tilt float64, pressed bool, ticks int) {
		page.PlugIn(&bt.Gamepad{X: tilt, Y: tilt, A: pressed})
		page.Step(ticks)
	}
	return device{
		start: func(page *bt.Page, _ func() bool) {
			hold(page, 0, true, 2)
			hold(page, 0, false, 4)
		},
		steer: func(page *bt.Page, ticks int) { hold(page, -1, true, ticks) },
	}
}
