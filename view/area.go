package view

import (
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// areas tells whether a point is on an entity, and which of two entities is drawn on top.
type areas struct {
	*menus
	colliders *ecs.Component[collision.Collider]
}

// covers reports whether a point of e's own space, the world's or the screen's, is on its Collider, or else its Shape, Sprite or box.
func (a areas) covers(e ecs.Entity, layout Layout, point spatial.Vec) bool {
	var place spatial.Transform
	if t := a.transforms.Read(e); t != nil {
		place = *t
	}
	mirror := spatial.MirrorsOf(a.w).Of(e)
	// local is the point as seen from the middle of something of a size.
	local := func(width, height, rotation float64) spatial.Vec {
		middle := layout.Box(place.Position(), width, height).Center()
		if mirror == (spatial.Mirror{}) {
			return point.Sub(middle).Rotate(-place.Rotation - rotation)
		}
		return mirror.ToLocal(spatial.Transform{X: middle.X, Y: middle.Y, Rotation: place.Rotation}, point).Rotate(-rotation)
	}
	shape, sprite, offset := a.shapes.Read(e), a.sprites.Read(e), spatial.Vec{}
	if (shape != nil || sprite != nil) && (shape == nil || shape.Hidden) && (sprite == nil || sprite.Hidden) {
		return false
	}
	var outline Shape
	if c := a.colliders.Read(e); c != nil {
		switch offset = c.Offset; c.Shape {
		case collision.Box:
			outline.Width, outline.Height = c.Width, c.Height
		case collision.Circle:
			outline.Radius = c.Radius
		default:
			outline.Points = c.Points
		}
		shape, mirror = &outline, spatial.Mirror{}
	}
	switch {
	case shape != nil && len(shape.Points) > 0:
		return inPolygon(local(0, 0, 0).Sub(offset), shape.Points)
	case shape != nil && shape.Radius > 0:
		return local(2*shape.Radius, 2*shape.Radius, 0).Sub(offset).Length() < shape.Radius
	case shape != nil && shape.Width > 0:
		return inBox(local(shape.Width, shape.Height, 0).Sub(offset), shape.Width, shape.Height)
	case sprite == nil:
		box, sized := a.Box(e)
		panel := a.panels.Read(e)
		return sized && box.Contains(point) && (panel == nil || !panel.Hidden)
	}
	s := sprite.Complete()
	size, pivot := a.spriteFrame(&s)
	if !layout.OnScreen {
		s.Origin = s.Origin.Add(pivot)
	}
	x, y := s.Scale*s.ScaleX, s.Scale*s.ScaleY
	at := local(math.Abs(size.X*x), math.Abs(size.Y*y), s.Rotation)
	if s.FlipX {
		x = -x
	}
	if s.FlipY {
		y = -y
	}
	return inBox(spatial.Vec{X: at.X / x, Y: at.Y / y}.Add(s.Origin), size.X, size.Y)
}

func inBox(p spatial.Vec, width, height float64) bool {
	return -width <= 2*p.X && 2*p.X < width && -height <= 2*p.Y && 2*p.Y < height
}

// inPolygon counts the sides that a ray to the right crosses.
func inPolygon(p spatial.Vec, points [][2]float64) (inside bool) {
	last := points[len(points)-1]
	for _, next := range points {
		if (last[1] > p.Y) != (next[1] > p.Y) && p.X < last[0]+float64((p.Y-last[1])*(next[0]-last[0]))/(next[1]-last[1]) {
			inside = !inside
		}
		last = next
	}
	return inside
}

// drawOrder compares as the order of drawing does: the UI, the layer, ySort, the height on the screen, and age.
func (a areas) drawOrder(e ecs.Entity, onScreen bool) (order [5]float64) {
	layer, sorted, offset := 0, false, 0.0
	if s := a.sprites.Read(e); s != nil {
		layer, sorted, offset = s.Layer, s.YSort, s.SortOffset
	} else if s := a.shapes.Read(e); s != nil {
		layer, sorted, offset = s.Layer, s.YSort, s.SortOffset
	} else if p := a.panels.Read(e); p != nil {
		layer = p.Layer
	}
	if onScreen {
		order[0] = 1
	}
	if sorted {
		order[2], order[3] = 1, a.positionOf(e).Y+offset
	}
	order[1], order[4] = float64(layer), float64(a.w.Order(e))
	return order
}
