package collision

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// partingDistance is how far two must part for their next touch to be a new contact. In a crowd they jostle.
const partingDistance = 0.5

// bodyHit is something that a Body ran into in this tick. Each Body's are a list, the last first.
type bodyHit struct {
	other      *proxy
	time       float64
	at, normal vec
	speed      float64
	after      vec  // its velocity from then on, if turns is set
	turns      bool // it comes from a sweep
	bounced    bool
	earlier    int32
}

func (d *dynamics) noteHit(r *rigid, h bodyHit) {
	h.earlier = r.lastHit
	d.hits = append(d.hits, h)
	r.lastHit = int32(len(d.hits))
}

// forgetHitsAfter drops those on a part of the path that will not be taken.
func (d *dynamics) forgetHitsAfter(r *rigid, time float64) {
	for link := &r.lastHit; *link != 0; {
		if h := &d.hits[*link-1]; h.turns && h.time > time {
			*link = h.earlier
		} else {
			link = &h.earlier
		}
	}
}

func (d *dynamics) velocityAt(r *rigid, time float64) vec {
	for i := r.lastHit; i != 0; i = d.hits[i-1].earlier {
		if h := &d.hits[i-1]; h.turns && h.time <= time {
			return h.after
		}
	}
	return r.velocity
}

// noteSolvedHits lists the contacts that the solver pressed together, for the Bodies that listen.
func (d *dynamics) noteSolvedHits() {
	note := func(i int32, other *proxy, normal vec, gap, closing float64) {
		if r := &d.rigids[i]; r.body.listens() {
			time := 0.0
			if gap > 0 {
				time = math.Min(gap/math.Max(closing, 0), 1)
			}
			at := along(r.from, vec(d.solver.Bodies[i].Motion), 1)
			d.noteHit(r, bodyHit{other: other, time: time, at: at, normal: normal, speed: closing * ecs.TicksPerSecond})
		}
	}
	for _, contacts := range [...][]solver.Contact{d.solver.Rigid, d.solver.Soft} {
		for i := range contacts {
			if c := &contacts[i]; (c.Pressed > 0 || c.Gap < -solver.Slop) && d.solver.Left(c) <= solver.Slop {
				a, b, n := &d.rigids[c.A], &d.rigids[c.B], vec(c.Normal)
				closing := dot(a.planned.Sub(b.planned), n)
				note(c.A, b.proxy, negate(n), c.Gap, closing)
				note(c.B, a.proxy, n, c.Gap, closing)
			}
		}
	}
	for i := range d.solver.Walls {
		if w := &d.solver.Walls[i]; w.Pressed > 0 && d.solver.LeftAt(w) <= solver.Slop {
			note(w.Body, &d.proxies[w.Solid], vec(w.Normal), w.Gap, w.Advance-dot(d.rigids[w.Body].planned, vec(w.Normal)))
		}
	}
}

// touch is a contact of a Body that listens.
type touch struct {
	body, other ecs.Entity
	at, normal  spatial.Vec
	speed, time float64
	cell        Cell
	solid       bool
	fresh       bool // it began in the last tick
	parted      bool // it is over, and is kept only while it is fresh
}

// touches is simulation state. It lists each Body's together, in creation order.
type touches []touch

// reporter fires onHit and onCrush.
type reporter struct {
	*dynamics
	runtime *expr.Runtime
	spare   touches
	found   []bodyHit
}

func (t *reporter) report() {
	for i := 0; t.anyCrushed && i < len(t.rigids); i++ {
		if r := &t.rigids[i]; r.crushed != r.wasCrushed {
			if r.body.Crushed = r.crushed; r.crushed {
				t.fire(condition.Context{Self: r.entity, Other: r.entity}, r.body.OnCrush)
			}
		}
	}
	last := *t.touches
	if !t.listening && len(last) == 0 {
		return
	}
	if t.spare == nil {
		t.spare = touches{} // The hash tells nil from empty, and must not see which buffer this is.
	}
	next := t.spare[:0]
	skipBefore := func(order int) {
		for ; len(last) > 0 && t.world.Order(last[0].body) < order; last = last[1:] {
			if t.world.Frozen(last[0].body) {
				next = append(next, last[0])
			}
		}
	}
	for i := range t.rigids {
		if r := &t.rigids[i]; r.body.listens() {
			skipBefore(int(r.order))
			own := 0
			for own < len(last) && last[own].body == r.entity {
				own++
			}
			next, last = t.update(next, r, last[:own]), last[own:]
		}
	}
	skipBefore(math.MaxInt)
	*t.touches, t.spare = next, *t.touches
}

// update appends a Body's touches, and fires for those that are new.
func (t *reporter) update(next touches, r *rigid, old touches) touches {
	first := len(next)
	for _, known := range old {
		if other := t.find(known.other); !known.parted && other != nil && other.usable && touching(r.proxy, other, partingDistance) {
			if known.fresh = false; known.solid {
				known.cell = t.cellHit(other, &r.figure, r.at, vec(known.normal))
			}
			next = append(next, known)
		}
	}
	t.found = t.found[:0]
	for i := r.lastHit; i != 0; i = t.hits[i-1].earlier {
		t.found = append(t.found, t.hits[i-1])
	}
	slices.Reverse(t.found)
	slices.SortStableFunc(t.found, func(a, b bodyHit) int { return cmp.Compare(quantize(a.time), quantize(b.time)) })
	for _, h := range t.found {
		// A bounce that carries it clear is a contact of its own, however soon the next comes.
		flies := h.bounced && h.speed > 4*partingDistance*ecs.TicksPerSecond
		same := func(known touch) bool { return known.other == h.other.entity }
		kept := slices.IndexFunc(next[first:], same)
		if !flies && (kept >= 0 || slices.ContainsFunc(old, func(known touch) bool { return !known.parted && same(known) })) {
			continue
		}
		found := touch{
			body: r.entity, other: h.other.entity, at: spatial.Vec(h.at), normal: spatial.Vec(h.normal), speed: math.Max(h.speed, 0), time: h.time,
			cell: t.cellHit(h.other, &r.figure, h.at, h.normal), solid: h.other.solid, parted: kept >= 0 || !touching(r.proxy, h.other, partingDistance),
		}
		if found.fresh = flies || !slices.ContainsFunc(old, func(known touch) bool { return t.continues(&known, &found, h.other) }); found.fresh {
			t.fire(condition.Context{Self: r.entity, Other: found.other, Event: found.hit().Event()}, r.body.OnHit)
		}
		next = append(next, found)
	}
	return next
}

// continues reports whether a touch of tiles is an old one still. How tiles are merged into colliders must not show.
func (t *reporter) continues(known, found *touch, solid *proxy) bool {
	if known.parted || found.cell.Tilemap.IsZero() || known.cell.Tilemap != found.cell.Tilemap || dot(vec(known.normal), vec(found.normal)) < flatCosine {
		return false
	}
	if before := t.find(known.other); before != nil {
		return before.collider.Layer == solid.collider.Layer
	}
	return known.cell == found.cell // An edit nearby has replaced the collider.
}

func (t *reporter) fire(c condition.Context, firings ecs.Firings) {
	for _, value := range firings {
		t.runtime.Fire(&c, c.Self, c.Other, value)
	}
}

func touching(a, b *proxy, within float64) bool {
	return overlaps(&a.figure, &b.figure, a.at.Sub(b.at), -within)
}

func (t *touch) hit() Hit {
	return Hit{Entity: t.other, At: t.at, Normal: t.normal, Fraction: t.time, Speed: t.speed, Cell: t.cell, Solid: t.solid}
}

// Event is the hit as the expressions of a firing read it; see [condition.Fire].
func (h Hit) Event() condition.Event {
	return condition.Event{
		Hit: true, Normal: h.Normal, Speed: h.Speed,
		InTile: !h.Cell.Tilemap.IsZero(), Cell: spatial.Vec{X: float64(h.Cell.Column), Y: float64(h.Cell.Row)},
	}
}

// BodyHits yields each [Body] with what it came to touch when [Movement] last ran, so every system sees each hit once.
// It covers the Bodies that have OnHit or Monitor, in creation order.
func (s *Space) BodyHits() iter.Seq2[ecs.Entity, Hit] {
	return func(yield func(ecs.Entity, Hit) bool) {
		for i := range *s.touches {
			if t := &(*s.touches)[i]; t.fresh && !s.world.Frozen(t.body) && !yield(t.body, t.hit()) {
				return
			}
		}
	}
}
