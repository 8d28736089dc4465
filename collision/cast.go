package collision

import (
	"cmp"
	"math"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Filter picks the colliders that a question is about. The zero Filter picks all but triggers and projectiles.
type Filter struct {
	// Mask, unless nil, picks every collider on these layers instead.
	Mask []string
	// Everything, with no Mask, picks triggers and projectiles too.
	Everything bool
	// SolidsOnly leaves out what is not solid.
	SolidsOnly bool
	// Ignore is left out.
	Ignore ecs.Entity
	// Accept, if set, has the last word on each hit. It may ask the Space questions of its own.
	Accept func(ecs.Entity) bool
}

func (f *Filter) picks(p *proxy) bool {
	switch {
	case p.entity == f.Ignore || f.SolidsOnly && !p.solid:
		return false
	case f.Mask != nil:
		return slices.Contains(f.Mask, p.collider.Layer)
	}
	return f.Everything || f.SolidsOnly || p.trigger == nil && !p.projectile
}

// mayPick reports whether it could pick any of a class, which otherwise is not searched.
func (f *Filter) mayPick(c *class) bool {
	switch {
	case c.index.Len() == 0 || f.SolidsOnly && !c.solid:
		return false
	case f.Mask != nil:
		return c.listedIn(f.Mask)
	}
	return f.Everything || f.SolidsOnly || !c.zone && !c.projectile
}

// search visits the colliders that a filter picks, and that a box may touch on its way by d.
func (s *Space) search(filter *Filter, box grid.Box, d vec, visit func(*proxy)) {
	for _, c := range s.classes {
		if filter.mayPick(c) {
			s.indexOf(c).SearchAlong(box, d.X, d.Y, func(slot int32) {
				if p := &s.proxies[slot]; p.entity != filter.Ignore && (c.bin != sharedBin || filter.picks(p)) {
					visit(p)
				}
			})
		}
	}
}

// Hit is one collider that a question found.
//
// Every question appends its hits to a slice, nearest first and then in creation order, and allocates
// nothing while they fit. A question with a NaN or an infinity in it finds nothing.
type Hit struct {
	Entity ecs.Entity
	// At is where the centre of the cast shape was when it touched; for a ray, the point that it hit.
	At spatial.Vec
	// Normal points out of the collider. If Inside, it is the shortest way out.
	Normal spatial.Vec
	// Distance is from the start to At. For an overlap, it is to the middle of the collider's bounds.
	Distance float64
	// Fraction is the share of the cast, or of the tick, that had passed.
	Fraction float64
	// Speed is how fast the two came together along Normal, in pixels a second. It is 0 for a cast or an overlap, which take no time.
	Speed float64
	// Cell is where it was hit, if the collider is made of a tilemap's tiles.
	Cell Cell
	// Inside is set if the two overlapped from the start.
	Inside bool
	// What the collider is.
	Solid, OneWay, Trigger bool

	rank  float64
	order uint32
}

func newHit(p *proxy, h impact, at vec, distance float64) Hit {
	return Hit{
		Entity: p.entity, At: spatial.Vec(at), Normal: spatial.Vec(h.normal), Distance: distance, Fraction: h.touch,
		Inside: h.inside, Solid: p.solid, OneWay: p.solid && p.collider.OneWay, Trigger: p.trigger != nil,
		rank: rankOf(distance), order: p.order,
	}
}

// finish sorts and filters the hits from first on.
func (f *Filter) finish(hits []Hit, first int) []Hit {
	slices.SortFunc(hits[first:], func(a, b Hit) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return int(a.order) - int(b.order)
	})
	return f.accepted(hits, first)
}

func (f *Filter) accepted(hits []Hit, first int) []Hit {
	if f.Accept == nil {
		return hits
	}
	kept := hits[:first]
	for _, h := range hits[first:] {
		if f.Accept(h.Entity) {
			kept = append(kept, h)
		}
	}
	return kept
}

// CastRay appends what the segment between two points meets. A ray has no area, so it counts a collider's
// edge as part of it, and cannot slip along the seam between two tiles.
func (s *Space) CastRay(hits []Hit, from, to spatial.Vec, filter Filter) []Hit {
	return s.cast(hits, newBox(vec{}, vec{}, turnOf(0)), vec(from), vec(to), &filter)
}

// CastCircle appends what a circle would overlap on its way between two points.
func (s *Space) CastCircle(hits []Hit, from, to spatial.Vec, radius float64, filter Filter) []Hit {
	if radius == 0 {
		return s.CastRay(hits, from, to, filter)
	}
	return s.cast(hits, newCircle(vec{}, radius), vec(from), vec(to), &filter)
}

// CastBox appends what a box, turned by rotation degrees, would overlap on its way between two points.
func (s *Space) CastBox(hits []Hit, from, to, size spatial.Vec, rotation float64, filter Filter) []Hit {
	return s.cast(hits, newBox(vec{}, scale(vec(size), 0.5), turnOf(rotation)), vec(from), vec(to), &filter)
}

// OverlapPoint appends the colliders that hold a point, inside or on an edge.
func (s *Space) OverlapPoint(hits []Hit, at spatial.Vec, filter Filter) []Hit {
	return s.CastRay(hits, at, at, filter)
}

// OverlapCircle appends the colliders that share area with a circle.
func (s *Space) OverlapCircle(hits []Hit, centre spatial.Vec, radius float64, filter Filter) []Hit {
	return s.CastCircle(hits, centre, centre, radius, filter)
}

// OverlapBox appends the colliders that share area with a box that is turned by rotation degrees.
func (s *Space) OverlapBox(hits []Hit, centre, size spatial.Vec, rotation float64, filter Filter) []Hit {
	return s.CastBox(hits, centre, centre, size, rotation, filter)
}

func (s *Space) cast(hits []Hit, shape figure, from, to vec, filter *Filter) []Hit {
	if !inRange(from) || !inRange(to) || !inRange(shape.reach) || shape.half.X < 0 || shape.half.Y < 0 {
		return hits
	}
	s.sync()
	first, d, isRay := len(hits), to.Sub(from), shape.half == vec{}
	distance, margin := length(d), 2*toleranceFor(span(from)+span(to))
	box := boxAround(from, shape.reach.X+margin, shape.reach.Y+margin)
	if d == (vec{}) && !isRay {
		if found, few := s.overlapFew(hits, &shape, from, box, filter); few {
			return filter.accepted(found, first)
		}
	}
	s.search(filter, box, d, func(p *proxy) {
		at, tolerance := from.Sub(p.at), toleranceBetween(&shape, from, &p.figure, p.at)
		if isRay {
			tolerance = -tolerance
		}
		h, ok := sweep(&shape, &p.figure, at, d, tolerance)
		switch {
		case ok && d == vec{}:
			hits = append(hits, newHit(p, h, from, length(at.Sub(p.figure.centre))))
			hits[len(hits)-1].Cell = s.cellHit(p, &shape, from, vec{})
			return
		case ok && isRay && h.inside:
			// A ray that starts on an edge and leaves it, as after a bounce, has not hit it.
			past := math.Min(-1024*tolerance/distance, 1)
			h, ok = sweep(&shape, &p.figure, along(at, d, past), scale(d, 1-past), tolerance)
		}
		if ok {
			hits = append(hits, newHit(p, h, along(from, d, h.touch), float64(h.touch*distance)))
			hits[len(hits)-1].Cell = s.cellHit(p, &shape, along(from, d, h.touch), h.normal)
		}
	})
	return filter.finish(hits, first)
}

// Met appends what e's own collider overlapped on its path in this tick, in the order that it met them,
// beginning with what it started inside. The others are on their own paths meanwhile. Before [Movement]
// has run in a tick, all paths are points.
func (s *Space) Met(hits []Hit, e ecs.Entity, filter Filter) []Hit {
	p := s.usable(e)
	if p == nil {
		return hits
	}
	first := len(hits)
	visit := func(other *proxy) {
		if other == p {
			return
		}
		if h, ok := s.firstOverlap(p, other); ok {
			at := s.placeAt(p, h.touch)
			hit := newHit(other, h, at, length(at.Sub(p.from)))
			hit.rank, hit.Cell = float64(quantize(h.touch)), s.cellHit(other, &p.figure, at, h.normal)
			_, hit.Speed = ordered(float64(dot(s.stepAt(other, h.touch).Sub(s.stepAt(p, h.touch)), h.normal)*ecs.TicksPerSecond), 0)
			hits = append(hits, hit)
		}
	}
	box, d := p.figure.boundsOver(p.from, p.from), p.at.Sub(p.from)
	if p.waypoints > 0 {
		box, d = s.boundsOf(p), vec{}
	}
	s.search(&filter, box, d, visit)
	return filter.finish(hits, first)
}

// Halt takes e back to where it was when a fraction of this tick had passed, and ends its path there.
// Called before [Triggers], it keeps a projectile from tripping what lies behind the thing it hit.
func (s *Space) Halt(e ecs.Entity, fraction float64) {
	p := s.usable(e)
	if p == nil || !p.moved() || !(fraction >= 0 && fraction < 1) {
		return
	}
	at := s.placeAt(p, fraction)
	s.cutPath(p, fraction)
	// The indexes hold larger bounds for p than it needs, which spares rebuilding them for every bullet.
	p.class.stale = p.class.stale || p.solid
	p.at, p.transform.X, p.transform.Y = at, at.X, at.Y
}
