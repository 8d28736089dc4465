package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// maxBouncesInPlace ends the bouncing of a Body that has no room between two solids.
const maxBouncesInPlace = 8

func bounceBetween(a, b *rigid) float64 {
	if a.jammed || b.jammed {
		return 0
	}
	_, bounce := ordered(a.bounce, b.bounce)
	return bounce
}

// bounces reports whether a meeting is left to the sweep, which times a bounce exactly.
func (p plane) bounces(motion vec, resting float64) bool {
	closing := -dot(motion, p.normal)
	return p.gap > -solver.Slop && (closing > resting || p.gap > resting+solver.Slop)
}

// walkerRest is the slowest landing from which a walker bounces, in pixels a second. Its gravity is its controller's.
const walkerRest = 60

// restingStep is the closing motion that gravity alone gives a Body that lies on something.
func (r *rigid) restingStep(normal vec) float64 {
	speed := float64(math.Abs(dot(vec(r.body.Gravity), normal))*(1.5/ecs.TicksPerSecond)) + restingSpeed
	if r.collider.Walks {
		speed += float64(walkerRest * math.Abs(normal.Y))
	}
	return speed / ecs.TicksPerSecond
}

// bounceOff takes in the Body that a solid may have.
func (r *rigid) bounceOff(solid *proxy) float64 {
	if b := solid.body; b != nil && !r.jammed && b.Bounce > r.bounce {
		return math.Min(b.Bounce, 1)
	}
	return r.bounce
}

// lateGravity is what gravity has yet to add to a Body's velocity at a time in the tick, or has added too early: the
// velocity that moves it is that of the tick's middle. A bounce that left this out would gain or lose energy.
func (r *rigid) lateGravity(time float64) vec {
	return scale(pick(r.steered, vec{}, vec(r.body.Gravity)), (time-0.5)/ecs.TicksPerSecond)
}

// rebound returns the change of the closing speed in a bounce, or 0 if that is too slow to be one.
// closing is of the velocities that move the two, and late is what lateGravity adds to it.
func rebound(bounce, closing, late float64, walks bool, normal vec) float64 {
	change := float64((1 + bounce) * (closing + late))
	if bounce == 0 || change-closing <= restingSpeed || walks && isFloor(normal) && closing < walkerRest {
		return 0
	}
	return change
}

// hit turns a Body's heading at a solid, and fails if it is being crushed.
func (m *slider) hit(c *heading, w wall) bool {
	r, n := m.rigid, w.normal
	surface := scale(w.motion.Sub(c.base), ecs.TicksPerSecond)
	if c.last.solid == nil {
		c.bounces = 0
	}
	closing := dot(surface.Sub(c.velocity), n)
	change := rebound(r.bounceOff(w.solid), closing, -dot(r.lateGravity(m.time), n), c.walks, n)
	bounced := change > 0 && c.bounces < maxBouncesInPlace && m.glides == 0
	if bounced {
		c.velocity = along(c.velocity, n, change)
		c.motion = clip(along(c.motion, n, change/ecs.TicksPerSecond), n, dot(w.motion, n))
		c.desired, c.last, c.bounces, c.bounced = c.motion, w, c.bounces+1, true
		m.dynamics.throw(r, scale(n, change))
	} else {
		if !c.deflect(w, m.tolerance) {
			return false
		}
		if dot(surface, n) > 0 && r.steered == 0 && (!isFloor(n) || !r.stands()) {
			c.velocity = clip(c.velocity, n, dot(surface, n))
		}
		if m.time == m.resumed {
			m.dynamics.solver.Bodies[m.dynamics.byKey[r.key]].Braced |= solver.Direction(solver.Vec(n))
		}
	}
	m.dynamics.noteHit(r, bodyHit{other: w.solid, time: m.time, at: m.at, normal: n, speed: closing, after: c.velocity, turns: true, bounced: bounced})
	return true
}

// throw makes a bounce last on the axes that a controller will set again in the next tick.
func (d *dynamics) throw(r *rigid, change vec) {
	if pick(r.controlled, change, vec{}) != (vec{}) {
		kept := *r.proxy.velocity
		d.steering.SetVelocity(r.entity, r.controlled, spatial.Vec(change))
		*r.proxy.velocity = kept
	}
}
