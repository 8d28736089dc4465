package collision

import (
	"slices"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Verdict says in words how a trigger stands to an entity.
type Verdict string

// The verdicts. The first that applies is given.
const (
	NotATrigger    Verdict = "the trigger is disabled or frozen, or lacks a Trigger or a usable Collider"
	NotACollider   Verdict = "the entity is disabled or frozen, or lacks a usable Collider"
	MaskedOut      Verdict = "masked out"
	Spent          Verdict = "spent: it is a once trigger, and has had its entrant"
	NoOverlap      Verdict = "no overlap"
	ConditionUnmet Verdict = "overlapping, but the condition is not met"
	Withheld       Verdict = "overlapping, but withheld on arrival"
	Overlapping    Verdict = "overlapping"
)

// Explain says why a trigger does or does not act on an entity. A body that passed clean through in the
// last tick counts as overlapping.
func (s *Space) Explain(trigger, entity ecs.Entity) Verdict {
	t, p := s.usable(trigger), s.usable(entity)
	switch {
	case t == nil || t.trigger == nil:
		return NotATrigger
	case p == nil:
		return NotACollider
	case p == t || !t.trigger.senses(p):
		return MaskedOut
	}
	var c contact
	if i := slices.IndexFunc(s.state.contacts, func(c contact) bool { return c.key == keyOf(p, t) && c.Phase != Exit }); i >= 0 {
		c = s.state.contacts[i]
	}
	switch {
	case t.trigger.spent() && !c.admitted:
		return Spent
	case !c.passed && !overlapNow(p, t):
		return NoOverlap
	case !condition.HoldsIn(s.world, t.trigger.If, condition.Context{Self: trigger, Other: entity}):
		return ConditionUnmet
	case c.withheld:
		return Withheld
	}
	return Overlapping
}

// circleCorners is how many points stand for a circle in an outline.
const circleCorners = 32

// AppendOutline appends the corners of a collider that is at a place in the world, for drawing as a
// closed line. A circle gives 32.
func AppendOutline(corners []spatial.Vec, c *Collider, place spatial.Transform) []spatial.Vec {
	turn := turnOf(place.Rotation)
	add := func(p vec) {
		corners = append(corners, spatial.Vec(rotate(p.Add(vec(c.Offset)), turn).Add(vec(place.Position()))))
	}
	switch c.Shape {
	case Box:
		for _, sign := range [4]vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			add(scale(vec{X: sign.X * c.Width, Y: sign.Y * c.Height}, 0.5))
		}
	case Circle:
		for i := range circleCorners {
			add(scale(turnOf(float64(i)*360/circleCorners), c.Radius))
		}
	case Polygon:
		for _, p := range c.Points {
			add(vec{X: p[0], Y: p[1]})
		}
	}
	return corners
}
