package gameplay

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/spatial"
)

type bounds struct{ Low, High spatial.Vec }

func (b bounds) with(p spatial.Vec) bounds {
	return bounds{spatial.Vec{X: min(b.Low.X, p.X), Y: min(b.Low.Y, p.Y)}, spatial.Vec{X: max(b.High.X, p.X), Y: max(b.High.Y, p.Y)}}
}

// boundsOf takes at least one point.
func boundsOf(points []spatial.Vec) bounds {
	around := bounds{points[0], points[0]}
	for _, p := range points[1:] {
		around = around.with(p)
	}
	return around
}

// appendExtremes appends the corners of a collider, or the four points of a circle that touch its bounds.
func appendExtremes(points []spatial.Vec, c *collision.Collider, place spatial.Transform) []spatial.Vec {
	if c.Shape != collision.Circle {
		return collision.AppendOutline(points, c, place)
	}
	centre, across, down := place.Position().Add(c.Offset.Rotate(place.Rotation)), spatial.Vec{X: c.Radius}, spatial.Vec{Y: c.Radius}
	return append(points, centre.Sub(across), centre.Add(across), centre.Sub(down), centre.Add(down))
}
