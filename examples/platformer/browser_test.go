//go:build !js

package platformer_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
)

func TestItPlaysInABrowser(t *testing.T) {
	page := browsertest.Play(t, ".", browsertest.Options{Attributes: "paused"})
	page.KeyDown("ArrowRight")
	page.Step(75)
	page.KeyDown("Space")
	page.Step(15)
	page.Save("platformer-meadow")
	state := page.State()
	if x, y := state.Number("meadow/hero", "Transform", "x"), state.Number("meadow/hero", "Transform", "y"); x < 12*tile || y > 9*tile {
		t.Errorf("the hero did not run and jump: %v, %v", x, y)
	}
	if coins := browsertest.Eval[float64](page, `game.state().then(s => s.board.coins)`); coins != 3 {
		t.Errorf("the hero has %v coins, want 3", coins)
	}
	page.KeyUp("ArrowRight")

	for _, scene := range []string{"peak", "home"} {
		page.Do(`game.loadScene("` + scene + `")`)
		page.Step(40)
		page.Save("platformer-" + scene)
		if got := page.State().Scene; got != scene {
			t.Errorf("the scene is %s, want %s", got, scene)
		}
	}
	for _, line := range page.Console() {
		if strings.HasPrefix(line, "error") {
			t.Error(line)
		}
	}
}
