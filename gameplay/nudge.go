package gameplay

import (
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// nudgeRounding is the distance below which two places count as one.
const nudgeRounding = 1e-7

// nudger does corner correction: it moves a body sideways, past a corner or into a corridor. It glides
// the body and leaves its Velocity alone, so that it faces the way that it is steered.
type nudger struct {
	space      *collision.Space
	colliders  *ecs.Component[collision.Collider]
	transforms *ecs.Component[spatial.Transform]

	// The body in hand. Any shape but a circle is taken as its bounds.
	body         *collision.Collider
	centre, half spatial.Vec
	filter       collision.Filter

	near, hits []collision.Hit
	points     []spatial.Vec
}

func newNudger(w *ecs.World) *nudger {
	return &nudger{space: collision.SpaceOf(w), colliders: ecs.Of[collision.Collider](w), transforms: ecs.Of[spatial.Transform](w)}
}

// nudge corrects e's step in this tick by at most limit. last is the Velocity that the tick before left it.
func (n *nudger) nudge(e ecs.Entity, step spatial.Vec, last spatial.Velocity, limit float64) {
	body, place := n.colliders.Read(e), n.transforms.Read(e)
	if body == nil || body.Solid || place == nil {
		return
	}
	if n.points = appendExtremes(n.points[:0], body, spatial.Transform{Rotation: place.Rotation}); len(n.points) == 0 {
		return
	}
	around := boundsOf(n.points)
	n.body, n.filter = body, collision.Filter{SolidsOnly: true, Mask: body.BlockedBy, Ignore: e}
	n.centre, n.half = place.Position().Add(around.Low.Add(around.High).Scale(0.5)), around.High.Sub(around.Low).Scale(0.5)

	// The axis that was blocked comes first, so that a diagonal turns off at a crossing.
	sides := [2]spatial.Axes{spatial.AxisY, spatial.AxisX}
	if math.Abs(last.Y) < math.Abs(last.X) {
		sides = [2]spatial.Axes{spatial.AxisX, spatial.AxisY}
	}
	for _, axis := range sides {
		side := axis.Pick(spatial.Vec{X: 1, Y: 1}, spatial.Vec{})
		if shift, ok := n.shift(step, side, limit); ok {
			aside, forward := side.Scale(shift), axis.Pick(spatial.Vec{}, step)
			// Sliding round the corner as well would take a circle sideways faster than its speed.
			if body.Shape == collision.Circle && !isDiagonal(step) && n.blocked(n.centre, aside.Add(forward)) {
				axis = spatial.AxisX | spatial.AxisY
			}
			to := place.Position().Add(aside)
			n.space.Glide(e, axis, spatial.Transform{X: to.X, Y: to.Y})
			return
		}
	}
}

// isDiagonal reports whether a step is not mainly along one axis.
func isDiagonal(step spatial.Vec) bool {
	return math.Abs(step.X) > math.Abs(step.Y)/2 && math.Abs(step.Y) > math.Abs(step.X)/2
}

// shift says how far to go along the axis side in this tick, if that helps the step along the other.
func (n *nudger) shift(step, side spatial.Vec, limit float64) (shift float64, ok bool) {
	drift, speed := step.Dot(side), step.Length()
	forward := step.Sub(side.Scale(drift))
	if forward.Length() <= math.Abs(drift)/2 {
		return 0, false
	}
	diagonal := isDiagonal(step)
	// A circle is not in an opening until its widest part is.
	probe := forward
	if n.body.Shape == collision.Circle {
		probe = forward.Add(forward.Unit().Scale(n.body.Radius))
	}
	if !n.blocked(n.centre, forward) {
		return n.holdLine(probe, side, drift, diagonal)
	}
	low, high := -limit, limit
	if diagonal {
		// It slides along by itself, and need only stop at an opening.
		low, high = min(0, math.Copysign(speed, drift)), max(0, math.Copysign(speed, drift))
	}
	shift, ok = n.opening(probe, side, low, high)
	return min(max(shift, -speed), speed), ok
}

// opening finds the least shift between low and high that frees the way. Each candidate lines the body up with a corner.
func (n *nudger) opening(probe, side spatial.Vec, low, high float64) (best float64, found bool) {
	reach := spatial.Vec{X: math.Abs(probe.X), Y: math.Abs(probe.Y)}.Add(side.Scale(high - low))
	middle := n.centre.Add(probe.Scale(0.5)).Add(side.Scale((low + high) / 2))
	n.near = n.space.OverlapBox(n.near[:0], middle, n.half.Scale(2).Add(reach), 0, n.filter)
	at, half := n.centre.Dot(side), n.half.Dot(side)
	for _, solid := range n.near {
		n.points = appendExtremes(n.points[:0], n.colliders.Read(solid.Entity), n.placeOf(solid.Entity))
		for _, corner := range n.points {
			for _, shift := range [...]float64{corner.Dot(side) - half - at, corner.Dot(side) + half - at} {
				if shift < low-nudgeRounding || shift > high+nudgeRounding || found && math.Abs(shift) >= math.Abs(best) {
					continue
				}
				if aside := side.Scale(shift); !n.blocked(n.centre.Add(aside), probe) && !n.blocked(n.centre, aside) {
					best, found = shift, true
				}
			}
		}
	}
	return best, found
}

// holdLine keeps a body that is lined up with an opening from drifting past it before it is in.
func (n *nudger) holdLine(probe, side spatial.Vec, drift float64, diagonal bool) (shift float64, ok bool) {
	if drift == 0 {
		return 0, false
	}
	ahead, aside := n.centre.Add(probe), side.Scale(drift)
	room, tight := n.cast(ahead, aside)
	// At a lone corner, a diagonal has no side to prefer.
	if !tight || n.blocked(n.centre, probe) || diagonal && !n.blocked(ahead, aside.Scale(-1)) {
		return 0, false
	}
	if now, beside := n.cast(n.centre, aside); beside && now <= room+nudgeRounding {
		return 0, false
	}
	return math.Copysign(room, drift), true
}

func (n *nudger) blocked(from, by spatial.Vec) bool {
	_, blocked := n.cast(from, by)
	return blocked
}

// cast finds how far the body could go before a solid stopped it, by the rules of collision.Movement.
func (n *nudger) cast(from, by spatial.Vec) (distance float64, blocked bool) {
	if n.body.Shape == collision.Circle {
		n.hits = n.space.CastCircle(n.hits[:0], from, from.Add(by), n.body.Radius, n.filter)
	} else {
		n.hits = n.space.CastBox(n.hits[:0], from, from.Add(by), n.half.Scale(2), 0, n.filter)
	}
	for _, hit := range n.hits {
		if !hit.OneWay || !n.body.DropThrough && !hit.Inside && hit.Normal.Rotate(-n.placeOf(hit.Entity).Rotation).Y < -0.5 {
			return hit.Distance, true
		}
	}
	return 0, false
}

func (n *nudger) placeOf(solid ecs.Entity) spatial.Transform {
	if place := n.transforms.Read(solid); place != nil {
		return *place
	}
	return spatial.Transform{}
}
