package render

import (
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// shadows has the outlines of the solids that lamps with shadows may reach, in the target's pixels.
type shadows struct {
	colliders *ecs.Query2[collision.Collider, spatial.Transform]
	solids    []solid
	corners   []spatial.Vec
}

type solid struct {
	bounds     box
	start, end int // of its corners
	// winding is positive if the corners run clockwise.
	winding float64
	tile    bool
}

func (s *shadows) init(w *ecs.World) {
	s.colliders = ecs.NewQuery2[collision.Collider, spatial.Transform](w, ecs.IncludeFrozen(), ecs.ReadOnly())
}

func nowhere() box { return box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)} }

func (b box) with(other box) box {
	return box{min(b.left, other.left), min(b.top, other.top), max(b.right, other.right), max(b.bottom, other.bottom)}
}

func (r *Renderer) gatherSolids(depth int) {
	s, lit, to := &r.lighting.shadows, nowhere(), r.world
	s.solids, s.corners = s.solids[:0], s.corners[:0]
	for i := range r.lighting.lamps {
		if m := &r.lighting.lamps[i]; m.Shadows {
			lit = lit.with(m.bounds())
		}
	}
	if lit == nowhere() {
		return
	}
	for c := range s.colliders.Chunks() {
		if r.w.OverlayOf(c.Entities[0]) != depth {
			continue
		}
		for i, e := range c.Entities {
			collider := &c.A[i]
			if !collider.Solid || collider.OneWay {
				continue
			}
			at := r.motion.place(e, &c.B[i], r.lag)
			x, y := at.X*to.scale+to.x, at.Y*to.scale+to.y
			reach := (collider.Width + collider.Height + collider.Radius + math.Abs(collider.Offset.X) + math.Abs(collider.Offset.Y)) * to.scale
			if collider.Shape == collision.Polygon || lit.meets(box{x - reach, y - reach, x + reach, y + reach}) {
				parent := r.list.parents.Read(e)
				s.add(collider, at, to, parent != nil && r.list.tilemaps.Read(parent.Entity) != nil)
			}
		}
	}
}

func (s *shadows) add(c *collision.Collider, at spatial.Transform, to mapping, tile bool) {
	added := solid{bounds: nowhere(), start: len(s.corners), tile: tile}
	s.corners = collision.AppendOutline(s.corners, c, at)
	corners := s.corners[added.start:]
	for i, corner := range corners {
		x, y := corner.X*to.scale+to.x, corner.Y*to.scale+to.y
		corners[i], added.bounds = spatial.Vec{X: x, Y: y}, added.bounds.with(box{x, y, x, y})
	}
	for i, corner := range corners {
		added.winding += corner.Cross(corners[(i+1)%len(corners)])
	}
	added.end = len(s.corners)
	s.solids = append(s.solids, added)
}

// stencilShadows sets the light map's alpha to 1 where a lamp's light falls, and to 0 behind solids.
func (r *Renderer) stencilShadows(m *lamp) {
	s, bounds := &r.lighting.shadows, m.bounds()
	r.fill(box{bounds.left - 1, bounds.top - 1, bounds.right + 1, bounds.bottom + 1}, white())
	for _, solid := range s.solids {
		corners := s.corners[solid.start:solid.end]
		if !solid.bounds.meets(bounds) || encloses(corners, m.center) {
			continue
		}
		// Only the far edges cast a shadow, so that the solid itself is lit.
		for i, corner := range corners {
			if a, b := corner.Sub(m.center), corners[(i+1)%len(corners)].Sub(m.center); a.Cross(b)*solid.winding > 0 {
				r.castShadow(m, a, b)
			}
		}
	}
	// A wall of tiles is cut into solids anyhow, and those must not shade each other.
	for _, solid := range s.solids {
		if solid.tile && solid.bounds.meets(bounds) {
			for corners := s.corners[solid.start:solid.end]; len(corners) > 2; corners = corners[1:] {
				r.triangle([3]spatial.Vec{s.corners[solid.end-1], corners[0], corners[1]}, white())
			}
		}
	}
}

// castShadow covers what lies behind an edge, whose ends are given from the lamp, out to beyond its radius.
func (r *Renderer) castShadow(m *lamp, a, b spatial.Vec) {
	// No side of the far end spans more than a right angle, so at this distance none cuts into the circle.
	far := 1.5 * max(m.radius, a.Length(), b.Length())
	farA, farB := a.Scale(far/a.Length()), b.Scale(far/b.Length())
	middle := spatial.Vec{X: farB.Y - farA.Y, Y: farA.X - farB.X}
	middle = middle.Scale(math.Copysign(far/middle.Length(), a.Cross(b)))
	for _, edge := range [...][2]spatial.Vec{{farA, middle}, {middle, farB}, {farB, b}} {
		r.triangle([3]spatial.Vec{m.center.Add(a), m.center.Add(edge[0]), m.center.Add(edge[1])}, paint{})
	}
}

func encloses(corners []spatial.Vec, point spatial.Vec) (inside bool) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if (a.Y > point.Y) != (b.Y > point.Y) && point.X < a.X+(b.X-a.X)*(point.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}
