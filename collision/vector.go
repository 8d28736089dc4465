package collision

import (
	"math"

	"github.com/solarlune/resolv"

	"github.com/flintecs/flint/collision/internal/grid"
)

// vec is resolv's vector. Its Dot, Unit and Scale can fuse a multiply with an add, which would make a
// replay depend on the machine, so the functions below stand in for those three.
type vec = resolv.Vector

func dot(a, b vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

func cross(a, b vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

func scale(v vec, by float64) vec { return vec{X: float64(v.X * by), Y: float64(v.Y * by)} }

// along is the place reached from p after t of the motion d.
func along(p, d vec, t float64) vec { return vec{X: p.X + float64(d.X*t), Y: p.Y + float64(d.Y*t)} }

func negate(v vec) vec { return vec{X: 0 - v.X, Y: 0 - v.Y} }

func length(v vec) float64 { return math.Sqrt(dot(v, v)) }

// span is a cheap upper bound of length.
func span(v vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

// unit is v at length 1, however short v is. The zero vector stays zero.
func unit(v vec) vec {
	size := span(v)
	if size == 0 {
		return v
	}
	v = v.Divide(size)
	return v.Divide(length(v))
}

// rotate turns v by the angle whose cosine and sine are turn.X and turn.Y.
func rotate(v, turn vec) vec {
	return vec{X: float64(v.X*turn.X) - float64(v.Y*turn.Y), Y: float64(v.X*turn.Y) + float64(v.Y*turn.X)}
}

// ordered returns the lower number first. The built-in min and max of floats are calls in wasm.
func ordered(a, b float64) (low, high float64) {
	if a < b {
		return a, b
	}
	return b, a
}

// boxAround is the box that reaches x and y from a centre.
func boxAround(centre vec, x, y float64) grid.Box {
	return grid.Box{MinX: centre.X - x, MinY: centre.Y - y, MaxX: centre.X + x, MaxY: centre.Y + y}
}
