package gameplay

import (
	"cmp"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// Destroy is the event that destroys an entity.
type Destroy struct {
	Target ecs.Entity `json:"target" doc:"The default is the receiver."`
}

// SetEnabled is the event that disables an entity with its descendants, or enables them.
type SetEnabled struct {
	Target  ecs.Entity `json:"target" doc:"The default is the receiver."`
	Enabled bool       `json:"enabled" doc:"A disabled entity is not drawn, and nothing runs on it."`

	KeepDescendants bool `json:"keepDescendants,omitzero" since:"1" doc:"Leaves descendants as they were: given both times, enabling does not show those that were disabled before."`
}

// Relay is the event that fires components on some other entity, a tick later.
type Relay struct {
	To   ecs.Entity           `json:"to" doc:"The entity to fire on. The default is the receiver."`
	Fire ecs.Firings          `json:"fire" doc:"What to fire."`
	If   *condition.Condition `json:"if" doc:"Fire only if this holds."`

	context condition.Context `since:"1"`
}

// OnCondition fires components each time that a condition comes to hold.
type OnCondition struct {
	If     condition.Condition `json:"if" doc:"The condition. It also counts if it holds from the start."`
	Fire   ecs.Firings         `json:"fire" doc:"What to fire."`
	Else   ecs.Firings         `json:"else,omitzero" doc:"Fired each time that the condition ceases to hold, and at the start if it does not hold then."`
	Target ecs.Entity          `json:"target,omitzero" doc:"The entity to fire on. The default is this one."`
	Holds  bool                `json:"holds" scene:"state" doc:"The condition held in the last tick."`

	failed bool // the condition did not hold in the last tick; before the first, it has neither held nor failed
}

func installLogic(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Destroy]{Event: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[SetEnabled]{Event: true})
	ecs.RegisterSingleFire(w, ecs.FireRules[Relay]{Event: true, Prepare: func(r *Relay, source, receiver ecs.Entity) {
		r.context = condition.Capture(w, source, receiver)
		w.Prepare(receiver, cmp.Or(r.To, receiver), r.Fire)
	}})
	scenes.RegisterSingleFire(w, Destroy{}, scenes.Doc("Destroys the receiver, or a named entity."))
	scenes.RegisterSingleFire(w, SetEnabled{Enabled: true}, scenes.Doc("Enables or disables the receiver, or a named entity, with its descendants."))
	scenes.RegisterSingleFire(w, Relay{}, scenes.Doc("Fires components on another entity, or only if a condition holds, a tick later."))
	scenes.Register(w, OnCondition{}, scenes.Doc("Fires components each time that a condition comes to hold."))
}

// Destroys is the system that serves [Destroy].
func Destroys(w *ecs.World) ecs.System {
	return ecs.SingleFireSystem(w, "gameplay.Destroys", func(e ecs.Entity, d *Destroy) {
		if target := cmp.Or(d.Target, e); w.Alive(target) && target != w.Messenger() {
			w.Despawn(target)
		} else {
			drop(w, target, "Destroy", "the target is gone")
		}
	})
}

// Enables is the system that serves [SetEnabled].
func Enables(w *ecs.World) ecs.System {
	return ecs.SingleFireSystem(w, "gameplay.Enables", func(e ecs.Entity, s *SetEnabled) {
		if target := cmp.Or(s.Target, e); w.Alive(target) && target != w.Messenger() {
			if s.KeepDescendants {
				scenes.SetEnabledKeeping(w, target, s.Enabled)
			} else {
				w.SetEnabled(target, s.Enabled)
			}
			w.Status().Changed = true
		} else {
			drop(w, target, "SetEnabled", "the target is gone")
		}
	})
}

// Relays is the system that serves [Relay].
func Relays(w *ecs.World) ecs.System {
	return ecs.SingleFireSystem(w, "gameplay.Relays", func(e ecs.Entity, r *Relay) {
		if len(r.Fire) == 0 {
			drop(w, e, "Relay", "it has nothing to fire")
		} else if condition.HoldsIn(w, r.If, r.context) {
			condition.Fire(w, r.context, e, cmp.Or(r.To, e), r.Fire)
		} else if w.Tracing() {
			drop(w, e, "Relay", "its condition does not hold: "+condition.Explain(w, r.If, r.context))
		}
	})
}

// Conditions is the system that runs each [OnCondition].
func Conditions(w *ecs.World) ecs.System {
	return ecs.NewQuery1[OnCondition](w).System("gameplay.Conditions", func(e ecs.Entity, c *OnCondition) {
		held, failed := c.Holds, c.failed
		c.Holds = condition.HoldsIn(w, &c.If, condition.Context{Self: e})
		c.failed = !c.Holds
		if c.Holds && !held {
			fireAll(w, e, cmp.Or(c.Target, e), c.Fire)
		} else if c.failed && !failed {
			fireAll(w, e, cmp.Or(c.Target, e), c.Else)
		}
	})
}
