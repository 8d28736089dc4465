package exactgeom_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/internal/testkit/exactgeom"
)

func TestKnownPairs(t *testing.T) {
	ell := exactgeom.Polygon(0, 0, 0, [][2]float64{{0, 2}, {3, 2}, {3, 5}, {5, 5}, {5, 0}, {0, 0}})
	for name, c := range map[string]struct {
		a, b exactgeom.Shape
		want bool
	}{
		"touching boxes":     {exactgeom.Box(0, 0, 2, 2, 0), exactgeom.Box(2, 0, 2, 2, 90), false},
		"one bit closer":     {exactgeom.Box(0, 0, 2, 2, 0), exactgeom.Box(math.Nextafter(2, 0), 0, 2, 2, 0), true},
		"contained":          {exactgeom.Box(0, 0, 2, 2, 0), exactgeom.Box(0, 0, 20, 20, 30), true},
		"touching circles":   {exactgeom.Circle(0, 0, 2), exactgeom.Circle(3, 4, 3), false},
		"circle on a corner": {exactgeom.Circle(4, 5, 5), exactgeom.Box(0, 0, 2, 2, 0), false},
		"circle inside":      {exactgeom.Circle(4, 4, 0.5), ell, true},
		"in the notch":       {exactgeom.Box(2, 3, 2, 2, 0), ell, false},
		"across the notch":   {exactgeom.Box(2, 3, 2.5, 2, 0), ell, true},
	} {
		if exactgeom.Overlap(c.a, c.b) != c.want || exactgeom.Overlap(c.b, c.a) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestCrossed(t *testing.T) {
	for _, mover := range []exactgeom.Shape{exactgeom.Box(0, 0, 2, 2, 0), exactgeom.Circle(0, 0, 1)} {
		for y, want := range map[float64]bool{1.5: true, 2: false} {
			for _, fixed := range []exactgeom.Shape{exactgeom.Box(10, y, 2, 2, 0), exactgeom.Circle(10, y, 1)} {
				if exactgeom.Crossed(mover, 20, 0, fixed) != want {
					t.Errorf("%v past %v: want %v", mover, fixed, want)
				}
			}
		}
	}
}
