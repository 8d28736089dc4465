package collision

import (
	"math"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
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
	tolerance float64 // one for all of them, or a flat floor would have steps

	last    *bodyRecord // nil if the body is new here, and may have been put inside solids
	crusher ecs.Entity  // as in a bodyRecord
	push    vec
}

// gather lists the solids that could block the body on its way by d, and reports whether there are any.
func (m *slider) gather(d vec) bool { return m.gatherIn(m.body.figure.boundsOver(m.at, m.at.Add(d))) }

func (m *slider) gatherIn(box grid.Box) bool {
	near, largest := m.space.near[:0], 0.0
	if m.near = near; m.space.solidsOverLimit() {
		return false
	}
	m.space.solids.index.Search(grid.Box{MinX: box.MinX - contactDistance, MinY: box.MinY - contactDistance, MaxX: box.MaxX + contactDistance, MaxY: box.MaxY + contactDistance},
		func(slot int32) {
			m.space.solidsMet++
			if solid := &m.space.proxies[slot]; m.blockedBy(solid) {
				near = append(near, slot)
				_, largest = ordered(largest, span(solid.at)+solid.figure.size)
			}
		})
	m.space.near, m.near = near, near
	if len(near) == 0 {
		return false
	}
	m.space.sortByCreation(near)
	m.tolerance = toleranceFor(largest + span(m.at) + m.body.figure.size)
	return true
}

func (m *slider) blockedBy(solid *proxy) bool {
	if solid == m.body || solid.collider.OneWay && m.body.collider.DropThrough {
		return false
	}
	return m.body.collider.BlockedBy == nil || slices.Contains(m.body.collider.BlockedBy, solid.collider.Layer)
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
		for i := range body.parts() {
			for j := range solid.figure.parts() {
				a, b := body.part(i), solid.figure.part(j)
				if !mayMeet(a, b, at, relative, m.tolerance) {
					continue
				}
				h, ok := sweepConvex(a, b, at, relative, m.tolerance)
				if !ok || h.inside && dot(relative, h.normal) > -m.tolerance || solid.collider.OneWay && !solid.isTop(h.normal) {
					continue
				}
				if (counts == nil || counts(h.normal)) && (blocker == nil || h.before(&first, m.tolerance/span(relative))) {
					first, blocker = h, solid
				}
			}
		}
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
		m.body.from, m.body.waypoints = m.at, 0
		return pick(m.glides, velocity, vec{})
	}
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
		c.carrier, c.motion, c.pushed = floor, pick(m.glides, c.motion, c.motion.Add(m.motionOf(floor))), true
	}
	if m.slide(&c); !m.crusher.IsZero() {
		return pick(m.glides, velocity, vec{})
	}
	if c.walks && floor != nil && m.glides&spatial.AxisY == 0 && velocity.Y >= 0 && m.snapToGround(math.Abs(c.desired.X)) {
		c.velocity.Y = 0
	}
	m.landOnGoal()
	return pick(m.glides, velocity, c.velocity)
}

// stands reports whether the body rests on what is under it. One that is steered up and down is seen from above.
func (m *slider) stands() bool {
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

func (m *slider) slide(c *heading) {
	m.body.firstWaypoint, m.body.waypoints = int32(len(m.space.waypoints)), 0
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
		if met, before := (wall{solid, h.normal, m.motionOf(solid)}), c.last; !c.deflect(met, m.tolerance) {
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

// wall is a surface that a body is pressed against.
type wall struct {
	solid  *proxy
	normal vec
	motion vec
}

// heading is where a body is heading. Motions are distances a tick.
type heading struct {
	velocity vec    // its own, in pixels a second
	desired  vec    // the motion that its velocity asked for at the start
	motion   vec    // with what solids have added and taken
	carrier  *proxy // the moving solid that it stands on
	last     wall   // met at the place where it now is
	walks    bool
	pushed   bool // a moving solid has changed the motion
}

// deflect turns the heading along a solid. It fails if the body is being crushed.
func (c *heading) deflect(w wall, tolerance float64) bool {
	normal, last := w.normal, c.last
	c.last, c.pushed = w, c.pushed || w.motion != vec{}
	// A body may keep up with a solid that draws away. A rider's velocity is already relative to it.
	retreat := 0.0
	if w.solid != c.carrier {
		retreat, _ = ordered(float64(dot(w.motion, normal)*ecs.TicksPerSecond), 0)
	}
	relative := c.motion.Sub(w.motion)
	switch {
	case c.walks && isFloor(normal):
		relative.Y = 0 - relative.X*normal.X/normal.Y
		c.velocity.Y, _ = ordered(c.velocity.Y, 0)
	case c.walks && normal.Y < -1e-9 && relative.X*normal.X < 0:
		// Too steep to walk up: it blocks walking, and gravity slides the body down it.
		relative, c.velocity = clip(vec{Y: relative.Y}, normal, 0), clip(vec{Y: c.velocity.Y}, normal, retreat)
		if !c.pushed && relative.Y < 0 && c.velocity.Y >= 0 {
			relative = vec{}
		}
	default:
		relative, c.velocity = clip(relative, normal, 0), clip(c.velocity, normal, retreat)
	}
	c.motion = relative.Add(w.motion)

	if dot(c.motion.Sub(last.motion), last.normal) < -tolerance/4 {
		return c.wedge(w, last)
	}
	// Turned back against its desired motion, it would only jitter in the corner.
	if !c.pushed && dot(c.motion, c.desired) <= 0 && (!c.walks || !isFloor(normal)) {
		c.motion, c.velocity = vec{}, vec{}
	}
	return true
}

// wedge stops the body between two walls, and moves it as the corner between them moves.
func (c *heading) wedge(a, b wall) bool {
	if dot(c.velocity, b.normal) < 0 {
		c.velocity = vec{}
	}
	if a.motion == b.motion {
		c.motion = a.motion
		return true
	}
	sine := cross(a.normal, b.normal)
	if math.Abs(sine) < 0.1 {
		return false
	}
	c.motion = scale(a.normal.Perp(), dot(b.motion, b.normal)).Sub(scale(b.normal.Perp(), dot(a.motion, a.normal))).Divide(sine)
	return true
}

// clip takes from v what runs against a normal faster than least allows.
func clip(v, normal vec, least float64) vec {
	excess := least - dot(v, normal)
	if excess <= 0 {
		return v
	}
	clipped := along(v, normal, excess)
	if span(clipped) <= 1e-14*span(v) {
		return vec{}
	}
	return clipped
}
