//go:build !js

package main

import (
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
)

func TestThePageShowsTheScore(t *testing.T) {
	page := browsertest.NewPage(t)
	page.Resize(960, 640, 1)
	page.Open(browsertest.Serve(t, browsertest.Site(t, ".", ".")))
	page.Do(`game.ready`)
	page.Wait(`events.some(e => e.type == "flint-scene")`)
	page.Frames(30)
	page.Save("arena-title")

	page.Do(`game.pause().then(() => game.loadScene("arena"))`)
	page.ClickOn(`game`)
	// Every hunter flies at the hero, so a turning gun finds some.
	for range 4 {
		for _, key := range []string{"ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"} {
			page.KeyDown(key)
			page.Step(30)
			page.KeyUp(key)
		}
	}
	page.Wait(`game.board().then(({score}) => score > 0 && document.getElementById("score").textContent == score)`)
	page.Save("arena")

	page.Do(`game.loadScene("arena")`)
	page.Wait(`document.getElementById("score").textContent == "0" && document.getElementById("best").textContent > 0`)
}
