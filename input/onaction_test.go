package input_test

import (
	"testing"

	"github.com/flintecs/flint/gameplay"
)

func TestAnActionThatEndsWhileItsEntityRestsIsReleasedOnce(t *testing.T) {
	for _, frozen := range []bool{true, false} {
		for _, pressedAgain := range []bool{false, true} {
			g, in := start(t, "", `{"name": "shield", "components": {"OnAction": {"action": "jump",
				"onPress": {"ChangeCounter": {"counter": "up"}}, "onRelease": {"ChangeCounter": {"counter": "down"}}}}}`)
			w, shield := g.World, g.World.Find("shield")
			in.Press("jump")
			g.Run(3)
			if frozen {
				w.Freeze(nil)
			} else {
				w.SetEnabled(shield, false)
			}
			in.Release("jump")
			g.Run(3)
			w.Thaw()
			w.SetEnabled(shield, true)
			ups := 1.0
			if pressedAgain {
				in.Press("jump")
				ups++
			}
			g.Run(5)
			if counters := gameplay.CountersOf(w); counters.Get("up") != ups || counters.Get("down") != 1 {
				t.Errorf("frozen %t, pressed again %t: %v presses and %v releases", frozen, pressedAgain, counters.Get("up"), counters.Get("down"))
			}
		}
	}
}
