package tiled

import (
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// shape is a polygon if it has points, a circle if it has a radius, and else an upright box.
type shape struct {
	center spatial.Vec
	size   spatial.Vec
	radius float64
	points []spatial.Vec
}

const (
	// ovalSides keeps an ellipse's polygon within 1% of its size.
	ovalSides = 24
	// lineWidth is the thickness of a solid polyline.
	lineWidth = 1
)

// outline returns the colliders of an object, measured from its center before it is turned.
// A line has some only if it is to be solid.
func (c *converter) outline(o *object, solid bool) []shape {
	half := o.size.Scale(0.5)
	switch {
	case o.kind == "polygon":
		polygon, problem := shape{points: o.points}, ""
		(&collision.Collider{Shape: collision.Polygon, Points: polygon.pairs()}).Check(func(_, message string) { problem = message })
		if problem != "" {
			c.warn(o.at, "the polygon is not carried over as a collider: %s", problem)
			return nil
		}
		return []shape{polygon}
	case o.isPoint():
		return nil
	case o.kind == "polyline" && solid:
		return strips(o.points)
	case o.kind == "polyline":
		return nil
	case half.X <= 0 || half.Y <= 0:
		c.warn(o.at, "a shape with no area is not carried over as a collider")
		return nil
	}
	return []shape{o.plane.lay(sized(o.kind, o.size))}
}

// sized returns a rectangle, an ellipse or a capsule about the origin.
func sized(kind string, size spatial.Vec) shape {
	half := size.Scale(0.5)
	switch {
	case kind != "ellipse" && kind != "capsule":
		return shape{size: size}
	case half.X == half.Y:
		return shape{radius: half.X}
	case kind == "ellipse":
		return shape{points: oval(half, spatial.Vec{})}
	}
	radius := spatial.Vec{X: min(half.X, half.Y), Y: min(half.X, half.Y)}
	return shape{points: oval(radius, half.Sub(radius))}
}

// polygon returns a box or a circle as one.
func (s shape) polygon() shape {
	if s.radius > 0 {
		return shape{points: oval(spatial.Vec{X: s.radius, Y: s.radius}, spatial.Vec{})}.placed(s.center, 0)
	}
	if s.points == nil {
		for _, corner := range [...]spatial.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			s.points = append(s.points, s.center.Add(stretch(s.size.Scale(0.5), corner)))
		}
	}
	return s
}

// oval returns an ellipse whose quarters are drawn apart by reach.
func oval(radii, reach spatial.Vec) (points []spatial.Vec) {
	const steps = ovalSides / 4
	for quarter, side := range [...]spatial.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for step := range steps + 1 {
			sin, cos := spatial.SinCos(float64(quarter*steps+step) * 360 / ovalSides)
			p := stretch(spatial.Vec{X: cos, Y: sin}, radii).Add(stretch(side, reach))
			if len(points) == 0 || levels.Pair(p) != levels.Pair(points[len(points)-1]) && levels.Pair(p) != levels.Pair(points[0]) {
				points = append(points, p)
			}
		}
	}
	return points
}

func strips(line []spatial.Vec) (shapes []shape) {
	for i := 1; i < len(line); i++ {
		if from, to := line[i-1], line[i]; to.Sub(from).Length() > 1e-3 {
			along := to.Sub(from).Unit().Scale(lineWidth / 2.0)
			side := spatial.Vec{X: -along.Y, Y: along.X}
			shapes = append(shapes, shape{points: []spatial.Vec{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}})
		}
	}
	return shapes
}

func stretch(v, by spatial.Vec) spatial.Vec {
	return spatial.Vec{X: float64(v.X * by.X), Y: float64(v.Y * by.Y)}
}

// placed turns a shape about the origin, and then moves it.
func (s shape) placed(at spatial.Vec, degrees float64) shape {
	if s.points == nil && s.radius == 0 {
		if math.Mod(degrees, 90) != 0 {
			s = s.polygon()
		} else if math.Mod(degrees, 180) != 0 {
			s.size.X, s.size.Y = s.size.Y, s.size.X
		}
	}
	return s.mapped(func(p spatial.Vec) spatial.Vec { return p.Rotate(degrees).Add(at) })
}

// scaled stretches a shape about the origin. A negative factor mirrors it.
func (s shape) scaled(by spatial.Vec) shape {
	size := spatial.Vec{X: math.Abs(by.X), Y: math.Abs(by.Y)}
	if s.radius > 0 && size.X != size.Y {
		s = s.polygon()
	}
	s.size, s.radius = stretch(s.size, size), s.radius*size.X
	return s.mapped(func(p spatial.Vec) spatial.Vec { return stretch(p, by) })
}

func (s shape) mapped(move func(spatial.Vec) spatial.Vec) shape {
	points := s.points
	s.center, s.points = move(s.center), nil
	for _, p := range points {
		s.points = append(s.points, move(p))
	}
	return s
}

func (s shape) pairs() [][2]float64 {
	pairs := make([][2]float64, len(s.points))
	for i, p := range s.points {
		pairs[i] = levels.Pair(p)
	}
	return pairs
}

// collider returns the shape as the fields of a Collider.
func (s shape) collider() fields {
	if s.points != nil {
		return fields{"shape": "polygon", "points": s.pairs()}
	}
	f := fields{"shape": "box", "width": levels.Tidy(s.size.X), "height": levels.Tidy(s.size.Y)}
	if s.radius > 0 {
		f = fields{"shape": "circle", "radius": levels.Tidy(s.radius)}
	}
	levels.SetIf(f, "offset", levels.Pair(s.center), [2]float64{})
	return f
}

// inTile returns the shape as a Tilemap's tile has it.
func (s shape) inTile() fields {
	switch corner := s.center.Sub(s.size.Scale(0.5)); {
	case s.points != nil:
		return fields{"points": s.pairs()}
	case s.radius > 0:
		return fields{"x": levels.Tidy(s.center.X), "y": levels.Tidy(s.center.Y), "radius": levels.Tidy(s.radius)}
	default:
		return fields{"x": levels.Tidy(corner.X), "y": levels.Tidy(corner.Y), "width": levels.Tidy(s.size.X), "height": levels.Tidy(s.size.Y)}
	}
}
