package exact_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/internal/exact"
)

func TestKnownPairs(t *testing.T) {
	ell := exact.Polygon(0, 0, 0, [][2]float64{{0, 2}, {3, 2}, {3, 5}, {5, 5}, {5, 0}, {0, 0}})
	for name, c := range map[string]struct {
		a, b exact.Shape
		want bool
	}{
		"touching boxes":     {exact.Box(0, 0, 2, 2, 0), exact.Box(2, 0, 2, 2, 90), false},
		"one bit closer":     {exact.Box(0, 0, 2, 2, 0), exact.Box(math.Nextafter(2, 0), 0, 2, 2, 0), true},
		"contained":          {exact.Box(0, 0, 2, 2, 0), exact.Box(0, 0, 20, 20, 30), true},
		"touching circles":   {exact.Circle(0, 0, 2), exact.Circle(3, 4, 3), false},
		"circle on a corner": {exact.Circle(4, 5, 5), exact.Box(0, 0, 2, 2, 0), false},
		"circle inside":      {exact.Circle(4, 4, 0.5), ell, true},
		"in the notch":       {exact.Box(2, 3, 2, 2, 0), ell, false},
		"across the notch":   {exact.Box(2, 3, 2.5, 2, 0), ell, true},
	} {
		if exact.Overlap(c.a, c.b) != c.want || exact.Overlap(c.b, c.a) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestCrossed(t *testing.T) {
	for _, mover := range []exact.Shape{exact.Box(0, 0, 2, 2, 0), exact.Circle(0, 0, 1)} {
		for y, want := range map[float64]bool{1.5: true, 2: false} {
			for _, fixed := range []exact.Shape{exact.Box(10, y, 2, 2, 0), exact.Circle(10, y, 1)} {
				if exact.Crossed(mover, 20, 0, fixed) != want {
					t.Errorf("%v past %v: want %v", mover, fixed, want)
				}
			}
		}
	}
}
