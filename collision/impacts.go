package collision

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Bodies that are fast or that bounce are swept against the others once all have their paths. Their impacts are
// served in the order that they happen, and each gives two Bodies new paths for the rest of the tick.

const (
	// A Body that has used up its budget stands for the rest of the tick, and keeps its velocity. Impacts that
	// do not bounce can go on for ever, and are better left to the solver.
	impactBudget         = 64
	bounceCost, thudCost = 1, 16
	// The grids are built again if more Bodies than this have left their boxes.
	maxStrays = 32
	// maxSweeps bounds the Bodies that one path is swept against, for a heap.
	maxSweeps = 256
)

// rerouting is right only while impacts are served.
type rerouting struct {
	version, spent int32
	stray, halted  bool
}

type bodyImpact struct {
	time               float64
	normal             vec // out of b
	a, b               int32
	aVersion, bVersion int32
}

type impactQueue struct {
	impacts []bodyImpact // a binary heap
	strays  []int32      // the Bodies whose paths have left their boxes in the grids
}

func (i *bodyImpact) before(o *bodyImpact) bool {
	return cmp.Or(cmp.Compare(i.time, o.time), int(i.a-o.a)) < 0
}

func (q *impactQueue) push(impact bodyImpact) {
	heap := append(q.impacts, impact)
	for i := len(heap) - 1; i > 0 && heap[i].before(&heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
	q.impacts = heap
}

func (q *impactQueue) pop() bodyImpact {
	first, heap := q.impacts[0], q.impacts[:len(q.impacts)-1]
	q.impacts[0] = q.impacts[len(heap)]
	for i, child := 0, 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
			child++
		}
		if !heap[child].before(&heap[i]) {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	q.impacts = heap
	return first
}

func (d *dynamics) serveImpacts() {
	anyFast := false
	for i := range d.rigids {
		anyFast = anyFast || d.rigids[i].fast
	}
	if !anyFast || len(d.rigids) < 2 {
		return
	}
	d.listStrays()
	for i := range d.rigids {
		if r := &d.rigids[i]; r.fast && (r.paired || len(d.strays) > 0 || r.stray) {
			d.findImpact(int32(i), 0)
		}
	}
	for len(d.impacts) > 0 {
		switch impact := d.pop(); {
		case d.rigids[impact.a].version != impact.aVersion:
		case d.rigids[impact.b].version != impact.bVersion:
			d.findImpact(impact.a, impact.time)
		default:
			d.collide(impact)
		}
	}
}

func (d *dynamics) listStrays() {
	d.strays = d.strays[:0]
	for i := range d.rigids {
		r := &d.rigids[i]
		if r.rerouting = (rerouting{}); r.fast {
			d.checkStray(int32(i))
		}
	}
	if len(d.strays) > maxStrays {
		d.regrid()
		for i := range d.rigids {
			d.rigids[i].paired = true
		}
	}
}

func (d *dynamics) checkStray(i int32) {
	r := &d.rigids[i]
	if box, path := r.box(), d.boundsOf(r.proxy); !r.stray && !box.Holds(&path) {
		r.stray, d.strays = true, append(d.strays, i)
	}
}

// regrid gives the strays boxes that hold their paths.
func (d *dynamics) regrid() {
	for _, i := range d.strays {
		r := &d.rigids[i]
		box, path := r.box(), d.boundsOf(r.proxy)
		r.reach += max(box.MinX-path.MinX, box.MinY-path.MinY, path.MaxX-box.MaxX, path.MaxY-box.MaxY, 0) + solver.Slop
		r.stray = false
	}
	d.strays = d.strays[:0]
	d.fillGrids()
}

// findImpact queues the first that a Body has from a time on.
func (d *dynamics) findImpact(i int32, from float64) {
	a := &d.rigids[i]
	first, path, sweeps := bodyImpact{time: math.Inf(1), a: i, aVersion: a.version}, d.boundsOf(a.proxy), 0
	consider := func(j int32) {
		b := &d.rigids[j]
		if j == i || sweeps > maxSweeps || !d.mayCollide(a, b, path) {
			return
		}
		h, met := d.firstImpact(a, b, from)
		if h.inside {
			sweeps++
		}
		if met && (h.touch < first.time || h.touch == first.time && j < first.b) {
			first.time, first.normal, first.b, first.bVersion = h.touch, h.normal, j, b.version
		}
	}
	for group := range d.count {
		if d.mayMeet(int(a.group), group) {
			d.groups[group].grid.Search(path, consider)
		}
	}
	for _, j := range d.strays {
		consider(j)
	}
	if first.time < 1 {
		d.push(first)
	}
}

func (r *rigid) yields() bool { return r.weight > 0 && !r.crushed && !r.halted }

func (d *dynamics) mayCollide(a, b *rigid, path grid.Box) bool {
	return (a.yields() || b.yields()) && path.Touches(d.boundsOf(b.proxy)) && a.meets(b)
}

// firstImpact leaves two that overlap already to the solver. The impact's touch is a share of the tick.
func (d *dynamics) firstImpact(a, b *rigid, from float64) (h impact, met bool) {
	depth := 2 * solver.Slop
	if bounces := bounceBetween(a, b) > 0; a.soft && b.soft && !bounces {
		depth += float64((crowdGive + wriggleGive) * 1.1 * math.Min(a.half, b.half))
	} else if bounces && !overlaps(&a.figure, &b.figure, d.placeAt(a.proxy, from).Sub(d.placeAt(b.proxy, from)), toleranceBetween(&a.figure, a.from, &b.figure, b.from)) {
		depth = 0 // However slowly it comes, it must not get inside.
	}
	for start := from; start < 1; {
		l := d.segmentAfter(a.proxy, b.proxy, start)
		if h, met = sweep(&a.figure, &b.figure, l.from, l.to.Sub(l.from), depth+l.tolerance); met {
			h.touch = l.start + float64(h.touch*(l.end-l.start))
			return h, !h.inside
		}
		start = l.end
	}
	return h, false
}

// shares says how much of an impact each Body takes. One that lies still against a wall and does not bounce takes none.
func (d *dynamics) shares(impact *bodyImpact) (ofA, ofB float64) {
	weight := func(i int32, towards vec) (own, unlessBraced float64) {
		r := &d.rigids[i]
		if !r.yields() {
			return 0, 0
		} else if r.bounce == 0 && d.solver.Bodies[i].Braced&solver.Direction(solver.Vec(towards)) != 0 &&
			dot(d.velocityAt(r, impact.time), towards) <= restingSpeed {
			return r.weight, 0
		}
		return r.weight, r.weight
	}
	a, freeA := weight(impact.a, negate(impact.normal))
	b, freeB := weight(impact.b, impact.normal)
	if freeA+freeB > 0 {
		a, b = freeA, freeB
	}
	return a / (a + b), b / (a + b)
}

// party is one side of an impact.
type party struct {
	*rigid
	index            int32
	share            float64
	normal           vec // out of the other
	motion, velocity vec
}

func (d *dynamics) partyTo(i int32, share, time float64, normal vec) party {
	r := &d.rigids[i]
	return party{r, i, share, normal, d.stepAt(r.proxy, math.Nextafter(time, 2)), d.velocityAt(r, time)}
}

// worldVelocity takes in what carries it, and is its motion on the axes that glide.
func (p *party) worldVelocity() vec {
	return pick(p.steered&^p.controlled, scale(p.motion, ecs.TicksPerSecond), along(p.velocity, p.base, ecs.TicksPerSecond))
}

func (d *dynamics) collide(impact bodyImpact) {
	time, n := impact.time, impact.normal
	ofA, ofB := d.shares(&impact)
	a, b := d.partyTo(impact.a, ofA, time, n), d.partyTo(impact.b, ofB, time, negate(n))
	closing := dot(b.worldVelocity().Sub(a.worldVelocity()), n)
	late := dot(scale(b.lateGravity(time), math.Ceil(ofB)).Sub(scale(a.lateGravity(time), math.Ceil(ofA))), n)
	change := rebound(bounceBetween(a.rigid, b.rigid), closing, late, a.collider.Walks || b.collider.Walks, vec{X: n.X, Y: -math.Abs(n.Y)})
	bounced, cost := change > 0, int32(bounceCost)
	if !bounced {
		change, cost = math.Max(closing, 0), thudCost
	}
	// Their paths may close faster than their velocities do.
	push := math.Max(change/ecs.TicksPerSecond, dot(b.motion.Sub(a.motion), n))
	halts := a.halted || b.halted || a.share > 0 && a.spent >= impactBudget || b.share > 0 && b.spent >= impactBudget

	for _, sides := range [2][2]*party{{&a, &b}, {&b, &a}} {
		p, other := sides[0], sides[1]
		hit := bodyHit{other: other.proxy, time: time, at: d.placeAt(p.proxy, time), normal: p.normal, speed: closing, bounced: bounced && !halts}
		switch {
		case halts && p.yields():
			p.halted, p.body.jammed, p.motion = true, true, vec{}
		case halts || p.share == 0:
			d.noteHit(p.rigid, hit)
			continue
		default:
			was := p.velocity
			p.motion, p.velocity = along(p.motion, p.normal, push*p.share), along(p.velocity, p.normal, change*p.share)
			if p.velocity = pick(p.steered&^p.controlled, was, p.velocity); bounced {
				d.throw(p.rigid, scale(p.normal, change*p.share))
			} else if other.share == 0 {
				d.solver.Bodies[p.index].Braced |= solver.Direction(solver.Vec(p.normal))
				if isFloor(p.normal) && p.stands() && was.Y >= 0 {
					p.velocity.Y = math.Max(p.velocity.Y, 0) // It rides from now on.
				}
			}
		}
		p.spent, hit.after, hit.turns = p.spent+cost, p.velocity, true
		d.forgetHitsAfter(p.rigid, time)
		d.noteHit(p.rigid, hit)
		d.reroute(p, time)
	}
	if len(d.strays) > maxStrays+len(d.rigids)/8 {
		d.regrid()
	}
	d.findImpact(impact.a, time)
	if b.version != impact.bVersion {
		d.findImpact(impact.b, time)
	}
}

// reroute ends a Body's path at a time, and slides it on from there.
func (d *dynamics) reroute(r *party, time float64) {
	p := r.proxy
	at := d.placeAt(p, time)
	d.cutPath(p, time)
	body := slider{space: d.Space, dynamics: d, rigid: r.rigid, body: p, at: at, pivot: r.centre, time: time, resumed: time}
	c := heading{velocity: r.velocity, desired: r.motion, motion: r.motion, base: r.base, walks: p.collider.Walks, pushed: r.base != vec{}}
	if body.slide(&c); !r.halted {
		r.velocity = c.velocity
	}
	*p.velocity, p.at, p.transform.X, p.transform.Y = spatial.Velocity(r.velocity), body.at, body.at.X, body.at.Y
	p.markStale()
	if r.crushed = !body.crusher.IsZero(); r.record > 0 {
		(*d.records)[r.record-1] = body.record()
	}
	r.version++
	d.checkStray(r.index)
}
