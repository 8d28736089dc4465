package collision

import (
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

const (
	// minFloorCosine is the cosine of 50°, the steepest slope that counts as ground.
	minFloorCosine = 0.6427
	// contactDistance is how near a solid must be to count as touched.
	contactDistance = 1e-3
	// maxSlides ends the tick's motion of a body that has been turned this often.
	maxSlides = 64
)

func isFloor(normal vec) bool { return normal.Y <= -minFloorCosine }

func isWall(normal vec) bool { return math.Abs(normal.Y) < minFloorCosine }

// slider moves one body among the solids.
type slider struct {
	space     *Space
	body      *proxy
	at        vec
	pivot     vec          // where the body is as the tick begins, for the solids that turn
	glides    spatial.Axes // on these it heads for goal, whatever its velocity
	goal      vec
	time      float64 // how much of the tick has passed
	near      []int32 // the solids that gather found, in creation order
	searched  bool    // the Space's around is this body's
	tolerance float64 // one for all of them, or a flat floor would have steps

	// These are for a Body.
	dynamics *dynamics
	rigid    *rigid
	resumed  float64 // the time at which an impact turned it

	stuck   bool        // solids leave it no room
	last    *bodyRecord // nil if the body is new here, and may have been put inside solids
	crusher ecs.Entity  // as in a bodyRecord
	push    vec
}

// obstacle finds the first solid that stops the motion d, during which the solids make the share
// solidShare of their own motion. If counts is set, only surfaces whose normal it accepts do.
func (m *slider) obstacle(d vec, solidShare float64, counts func(normal vec) bool) (first impact, blocker *proxy) {
	body := &m.body.figure
	for _, slot := range m.near {
		solid := &m.space.proxies[slot]
		at, relative := m.at.Sub(m.placeOf(solid)), along(d, m.startOf(solid).Sub(solid.at), solidShare)
		if span(relative) == 0 || solid.collider.OneWay && overlaps(body, &solid.figure, at, m.tolerance) {
			continue
		}
		eachPair(body, &solid.figure, at, relative, m.tolerance, func(i, j int) bool {
			h, ok := sweepConvex(body.part(i), solid.figure.part(j), at, relative, m.tolerance)
			if !ok || h.inside && dot(relative, h.normal) > -m.tolerance || solid.collider.OneWay && !solid.isTop(h.normal) {
				return true
			}
			if (counts == nil || counts(h.normal)) && (blocker == nil || h.before(&first, m.tolerance/span(relative))) {
				first, blocker = h, solid
			}
			return true
		})
	}
	return first, blocker
}

// isTop reports whether a normal points out of the side that is up when the solid is not rotated.
func (p *proxy) isTop(normal vec) bool { return cross(p.figure.turn, normal) < -0.5 }

// touches reports whether the body touches a kind of surface in a direction, among the solids gathered.
func (m *slider) touches(direction vec, counts func(normal vec) bool) bool {
	_, solid := m.obstacle(scale(direction, contactDistance), 0, counts)
	return solid != nil
}

// ground returns the solid that the body stands on, or nil.
func (m *slider) ground() (normal vec, floor *proxy) {
	h, floor := m.obstacle(vec{Y: contactDistance}, 0, isFloor)
	return h.normal, floor
}

// move takes the body through the tick, records its path, and returns what is left of its velocity.
func (m *slider) move(velocity vec) vec {
	m.gather(vec{})
	if m.last != nil && m.stillCrushed() || !m.pushOut() {
		m.body.from, m.body.waypoints, m.stuck = m.at, 0, true
		return pick(m.glides, velocity, vec{})
	}
	solved := m.body.at.Sub(m.body.from)
	if velocity.Y >= 0 {
		m.settleOnTurningFloor()
	}
	m.body.from = m.at
	var floor *proxy
	if m.body.collider.Walks || slices.ContainsFunc(m.near, func(slot int32) bool { return m.motionOf(&m.space.proxies[slot]) != vec{} }) {
		_, floor = m.ground()
	}
	way := m.goal.Sub(m.at)
	c := heading{
		velocity: pick(m.glides, scale(way, ecs.TicksPerSecond), velocity),
		desired:  pick(m.glides, way, perTick(velocity)),
		walks:    m.body.collider.Walks,
	}
	c.motion = c.desired
	if floor != nil && !floor.collider.Slippery && m.motionOf(floor) != (vec{}) && m.stands() {
		c.carrier, c.base, c.pushed = floor, m.motionOf(floor), true
		c.motion = pick(m.glides, c.motion, c.motion.Add(c.base))
	}
	if r := m.rigid; r != nil && r.solved {
		c.base = m.dynamics.baseOf(r)
		c.motion, c.desired, c.pushed = solved, solved.Sub(c.base), c.base != vec{}
	}
	m.body.firstWaypoint, m.body.waypoints = int32(len(m.space.waypoints)), 0
	if m.slide(&c); !m.crusher.IsZero() {
		m.stuck = true
		return pick(m.glides, velocity, vec{})
	}
	if c.walks && floor != nil && m.glides&spatial.AxisY == 0 && velocity.Y >= 0 && !c.bounced && m.snapToGround(math.Abs(c.desired.X)) {
		c.velocity.Y = 0
	}
	m.landOnGoal()
	return pick(m.glides, velocity, c.velocity)
}

// stands reports whether the body rests on what is under it. One that is steered up and down is seen from above.
func (m *slider) stands() bool {
	if m.rigid != nil {
		return m.rigid.stands()
	}
	return m.body.collider.Walks || m.space.steering.Axes(m.body.entity)&spatial.AxisY == 0
}

// landOnGoal takes out the rounding of a glide that nothing blocked.
func (m *slider) landOnGoal() {
	rounding := toleranceFor(span(m.goal)+span(m.body.from)) / 4
	if m.glides&spatial.AxisX != 0 && math.Abs(m.at.X-m.goal.X) <= rounding {
		m.at.X = m.goal.X
	}
	if m.glides&spatial.AxisY != 0 && math.Abs(m.at.Y-m.goal.Y) <= rounding {
		m.at.Y = m.goal.Y
	}
}

// slide goes on to the end of the tick. The body's waypoints must be the last in the list.
func (m *slider) slide(c *heading) {
	for range maxSlides {
		left := 1 - m.time
		d := scale(c.motion, left)
		m.gather(d)
		h, solid := m.obstacle(d, left, nil)
		if solid == nil {
			m.at = m.at.Add(d)
			break
		}
		m.at, m.time = along(m.at, d, h.touch), m.time+float64(h.touch*left)
		if h.touch > 0 && m.time < 1 {
			m.space.waypoints = append(m.space.waypoints, waypoint{m.time, m.at})
			m.body.waypoints++
		}
		if h.touch*span(d) > 4*m.tolerance {
			c.last = wall{}
		}
		if met, before := (wall{solid, h.normal, m.motionOf(solid)}), c.last; m.rigid == nil && !c.deflect(met, m.tolerance) || m.rigid != nil && !m.hit(c, met) {
			if dot(before.motion, before.normal) > dot(met.motion, met.normal) {
				met = before
			}
			m.crusher, m.push = met.solid.entity, met.normal
			break
		}
	}
	m.time = 1
}

// snapToGround keeps a walker on the ground over a crest and down a slope, and reports whether it found any.
func (m *slider) snapToGround(stride float64) bool {
	// Up the steepest slope for the whole stride, over ground that falls as steeply.
	d := vec{Y: float64(2.4*stride) + contactDistance}
	m.gather(d)
	h, solid := m.obstacle(d, 0, nil)
	if solid == nil || !isFloor(h.normal) {
		return false
	}
	m.at = along(m.at, d, h.touch)
	return true
}
