package render

import (
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/cheap"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func (r *Renderer) drawShape(it *item, s *view.Shape) {
	if s.Hidden {
		return
	}
	mirror := r.styleOf(it.entity).mirror
	figure := &collision.Collider{Shape: collision.Box, Width: s.Width, Height: s.Height, Radius: s.Radius, Points: s.Points}
	switch {
	case len(s.Points) > 0:
		figure.Shape = collision.Polygon
	case s.Radius > 0:
		figure.Shape = collision.Circle
	case s.Width <= 0:
		// Colliders are never mirrored.
		figure, mirror = r.list.colliders.Read(it.entity), spatial.Mirror{}
	}
	if figure == nil {
		return
	}
	p := r.looks[it.entity.Index()].paintOf(s.Color)
	if s.Flash != "" {
		p = p.flashed(paintOf(s.Flash.RGBA()))
	}
	r.startBlend(r.blendOf(s.Blend), it.key)
	r.drawFigure(it, figure, mirror, p)
	r.batch.setBlend(normal)
}

// drawCollider shows solids in grey, triggers in see-through amber, and the rest in blue.
func (r *Renderer) drawCollider(it *item) {
	c, p := r.list.colliders.Read(it.entity), paint{0.35, 0.75, 1, 1}
	if r.list.triggers.Get(it.entity) != nil {
		p = paint{1, 0.75, 0.2, 1}.faded(0.45)
	} else if c.Solid {
		p = paint{0.45, 0.48, 0.56, 1}
	}
	if r.config.Colliders == "always" {
		p = p.faded(0.6)
	}
	r.drawFigure(it, c, spatial.Mirror{}, p)
}

func (r *Renderer) drawFigure(it *item, c *collision.Collider, mirror spatial.Mirror, p paint) {
	place, k := r.place(it), r.builtin()
	sin, cos := 0.0, 1.0
	if place.at.Rotation != 0 {
		sin, cos = spatial.SinCos(place.at.Rotation)
	}
	place.at.X += c.Offset.X*cos - c.Offset.Y*sin
	place.at.Y += c.Offset.X*sin + c.Offset.Y*cos
	switch c.Shape {
	case collision.Polygon:
		r.drawPolygon(it.entity, c.Points, &place, mirror, p)
	case collision.Circle:
		r.drawCircle(place.area(2*c.Radius, 2*c.Radius), p)
	default:
		area := place.area(c.Width, c.Height)
		if place.at.Rotation == 0 {
			r.fill(area, p)
			return
		}
		x, y, halfWidth, halfHeight := (area.left+area.right)/2, (area.top+area.bottom)/2, (area.right-area.left)/2, (area.bottom-area.top)/2
		if reach := halfWidth + halfHeight; r.shows(box{x - reach, y - reach, x + reach, y + reach}) {
			r.batch.turned(k.texture, x, y, sin, cos, box{-halfWidth, -halfHeight, halfWidth, halfHeight}, k.plain, p)
		}
	}
}

func (r *Renderer) drawCircle(area box, p paint) {
	if !r.shows(area) {
		return
	}
	radius := (area.right - area.left) / 2
	if 2*radius <= discSize {
		r.batch.upright(r.builtinAtlas.texture, area, r.builtinAtlas.disc, p)
		return
	}
	// This many sides keep the outline within a fifth of a pixel of the circle.
	sides := int(min(512, 5*math.Sqrt(radius)))
	center := spatial.Vec{X: area.left + radius, Y: area.top + radius}
	before := center.Add(spatial.Vec{X: radius})
	for i := 1; i <= sides; i++ {
		next := center.Add(spatial.Vec{X: radius}.Rotate(360 * float64(i%sides) / float64(sides)))
		r.triangle([3]spatial.Vec{center, before, next}, p)
		before = next
	}
}

func (r *Renderer) triangle(corners [3]spatial.Vec, p paint) {
	q := r.batch.next(r.builtinAtlas.texture)
	for i := range q {
		corner := corners[min(i, 2)]
		put(&q[i], float32(corner.X), float32(corner.Y), float32(r.builtinAtlas.plain.left), float32(r.builtinAtlas.plain.top), p)
	}
}

// triangulation is a polygon cut up, with the list that it was cut from.
type triangulation struct {
	points    [][2]float64
	triangles [][3]spatial.Vec
	reach     float64
}

// polygon returns the triangles of a list of points. An entity has at most two: its Shape's and its Collider's.
func (r *Renderer) polygon(e ecs.Entity, points [][2]float64) *triangulation {
	known := r.polygons[e]
	if known == nil {
		known = new([2]triangulation)
		r.polygons[e] = known
	}
	for i := range known {
		if t := &known[i]; len(t.points) == len(points) && &t.points[0] == &points[0] {
			return t
		}
	}
	known[0], known[1] = triangulate(points), known[0]
	return &known[0]
}

func (r *Renderer) drawPolygon(e ecs.Entity, points [][2]float64, place *placement, mirror spatial.Mirror, p paint) {
	if len(points) < 3 {
		return
	}
	t := r.polygon(e, points)
	x, y := place.point()
	if reach := t.reach * place.scale; !r.shows(box{x - reach, y - reach, x + reach, y + reach}) {
		return
	}
	sin, cos := spatial.SinCos(place.at.Rotation)
	across, down := place.scale*(1-2*float64(cheap.Bit(mirror.X))), place.scale*(1-2*float64(cheap.Bit(mirror.Y)))
	for _, corners := range t.triangles {
		for i, c := range corners {
			c.X, c.Y = c.X*across, c.Y*down
			corners[i] = spatial.Vec{X: x + c.X*cos - c.Y*sin, Y: y + c.X*sin + c.Y*cos}
		}
		r.triangle(corners, p)
	}
}

// triangulate cuts ears off a polygon. Of one that crosses itself, it yields what it can.
func triangulate(points [][2]float64) triangulation {
	t := triangulation{points: points}
	ring, winding := make([]spatial.Vec, len(points)), 0.0
	for i, point := range points {
		ring[i] = spatial.Vec{X: point[0], Y: point[1]}
		t.reach = max(t.reach, ring[i].Length())
	}
	for i := range ring {
		winding += ring[i].Cross(ring[(i+1)%len(ring)])
	}
	winding = math.Copysign(1, winding)
	for at, misses := 0, 0; len(ring) >= 3 && misses < len(ring); {
		at %= len(ring)
		a, b, c := ring[(at+len(ring)-1)%len(ring)], ring[at], ring[(at+1)%len(ring)]
		turn := b.Sub(a).Cross(c.Sub(b)) * winding
		if turn < 0 || turn > 0 && holdsAny([3]spatial.Vec{a, b, c}, ring, winding) {
			at, misses = at+1, misses+1
			continue
		}
		if turn > 0 {
			t.triangles = append(t.triangles, [3]spatial.Vec{a, b, c})
		}
		ring, misses = append(ring[:at], ring[at+1:]...), 0
	}
	return t
}

func holdsAny(triangle [3]spatial.Vec, points []spatial.Vec, winding float64) bool {
	for _, p := range points {
		inside := true
		for i, corner := range triangle {
			inside = inside && p != corner && triangle[(i+1)%3].Sub(corner).Cross(p.Sub(corner))*winding >= 0
		}
		if inside {
			return true
		}
	}
	return false
}
