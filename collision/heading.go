package collision

import (
	"math"

	"github.com/flintecs/flint/ecs"
)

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
	base     vec    // the motion that it is carried by
	bounces  int    // at the place where it now is
	bounced  bool
	last     wall // met at the place where it now is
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
