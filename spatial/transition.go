package spatial

import "github.com/flintecs/flint/ecs"

// Transition is the single-fire component that moves its receiver at a stroke,
// tripping nothing on the way. Of two at once, the first wins.
type Transition struct {
	To ecs.Entity `json:"to" doc:"The entity to move to."`
	X  *float64   `json:"x" doc:"The place to move to, with y, instead of an entity."`
	Y  *float64   `json:"y" doc:"The place to move to, with x, instead of an entity."`
}

// TransitionTo is a Transition to a point.
func TransitionTo(at Vec) Transition { return Transition{X: &at.X, Y: &at.Y} }

// Check requires one destination.
func (t *Transition) Check(report func(field, problem string)) {
	switch {
	case !t.To.IsZero() && (t.X != nil || t.Y != nil):
		report("to", `give either "to", or "x" and "y", not both`)
	case t.To.IsZero() && t.X == nil && t.Y == nil:
		report("to", `give either "to", or "x" and "y"`)
	case t.X == nil && t.Y != nil:
		report("y", `"y" needs an "x" beside it`)
	case t.X != nil && t.Y == nil:
		report("x", `"x" needs a "y" beside it`)
	}
}

// Arrived is the single-fire mark of an entity that was placed and did not
// travel. It belongs to Basic's barrier, so collision sees it in the first tick
// after the jump. Until then it is among the type's queued firings.
type Arrived struct{}

// Place moves e and the descendants that follow it to a point, and fires
// [Arrived] on them. It does nothing to an entity that has no Transform.
func Place(w *ecs.World, e ecs.Entity, at Vec) {
	f := hierarchyOf(w)
	transform := f.transforms.Get(e)
	if transform == nil {
		return
	}
	transform.X, transform.Y = at.X, at.Y
	arrived := ecs.SingleFireOf[Arrived](w)
	arrived.Fire(e, Arrived{})
	f.carry(e, func(child ecs.Entity) { arrived.Fire(child, Arrived{}) })
}

// Transitions is the system that serves [Transition].
func Transitions(w *ecs.World) ecs.System {
	Install(w)
	transforms, offsets, parents := ecs.Of[Transform](w), ecs.Of[Offset](w), ecs.Of[ecs.Parent](w)
	drop := func(e ecs.Entity, reason string) {
		w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: "Transition", Reason: reason})
	}
	return ecs.SingleFireSystem(w, "spatial.Transitions", func(e ecs.Entity, t *Transition) {
		switch target := transforms.Read(t.To); {
		case transforms.Read(e) == nil:
			drop(e, "the entity has no Transform")
		case offsets.Read(e) != nil && parents.Get(e) != nil && transforms.Read(parents.Get(e).Entity) != nil:
			drop(e, "the entity is a child, which its Offset keeps by its parent; move the parent")
		case target != nil:
			Place(w, e, target.Position())
		case t.To.IsZero() && t.X != nil && t.Y != nil:
			Place(w, e, Vec{*t.X, *t.Y})
		case w.Alive(t.To):
			drop(e, "the destination has no Transform")
		default:
			drop(e, "the destination is gone")
		}
	})
}
