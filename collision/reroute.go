package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// shares says how much of an impact each Body takes. One that lies still against a wall and does not bounce takes none.
func (d *dynamics) shares(impact *bodyImpact) (ofA, ofB float64) {
	weight := func(i int32, towards vec) (own, unlessBraced float64) {
		r := &d.rigids[i]
		if !d.yields(i) {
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
	*rerouting
	base             vec
	index            int32
	share            float64
	normal           vec // out of the other
	motion, velocity vec
}

func (d *dynamics) partyTo(i int32, share, time float64, normal vec) party {
	r := &d.rigids[i]
	return party{r, &d.states[i], d.baseOf(r), i, share, normal, d.stepAt(r.proxy, math.Nextafter(time, 2)), d.velocityAt(r, time)}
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
		case halts && d.yields(p.index):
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
	body := slider{space: d.Space, dynamics: d, rigid: r.rigid, body: p, at: at, pivot: r.centre(), time: time, resumed: time}
	c := heading{velocity: r.velocity, desired: r.motion, motion: r.motion, base: r.base, walks: p.collider.Walks, pushed: r.base != vec{}}
	if body.slide(&c); !r.halted {
		r.velocity = c.velocity
	}
	*p.velocity, p.at, p.transform.X, p.transform.Y = spatial.Velocity(r.velocity), body.at, body.at.X, body.at.Y
	p.markStale()
	r.crushed = !body.crusher.IsZero()
	if d.anyCrushed = d.anyCrushed || r.crushed; r.record > 0 {
		(*d.records)[r.record-1] = body.record()
	}
	r.version++
	d.checkStray(r.index)
}
