package spatial_test

import (
	"testing"

	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
)

func TestAMirrorTurnsOverItsDescendants(t *testing.T) {
	for mirror, want := range map[string][2]spatial.Transform{
		`{}`:                     {{X: 110, Y: 2}, {X: 113, Y: 3, Rotation: 30}},
		`{"x": true}`:            {{X: 90, Y: 2, Rotation: 180}, {X: 87, Y: 3, Rotation: 150}},
		`{"y": true}`:            {{X: 110, Y: -2}, {X: 113, Y: -3, Rotation: -30}},
		`{"x": true, "y": true}`: {{X: 90, Y: -2, Rotation: 180}, {X: 87, Y: -3, Rotation: 210}},
	} {
		g := onescene.Game{Scenes: onescene.Main(`{"components": {"Transform": {"x": 100}, "Mirror": ` + mirror + `}, "children": [
			{"name": "hand", "components": {"Transform": {"x": 10, "y": 2}}, "children": [
				{"name": "sword", "components": {"Transform": {"x": 3, "y": 1, "rotation": 30}}}]}]}`)}.Start(t)
		for range 2 {
			for i, name := range []string{"hand", "hand/sword"} {
				if got := *onescene.Get[spatial.Transform](g, name); got != want[i] {
					t.Errorf("%s: %s is at %v, not %v", mirror, name, got, want[i])
				}
			}
			g.Run(1)
		}
	}
}
