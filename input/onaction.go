package input

import (
	"cmp"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// OnAction fires single-fire components when an action begins or ends. It
// rests while its entity is frozen, so one key can open an overlay and close it.
// An action that ended meanwhile fires OnRelease when the entity runs again.
type OnAction struct {
	Action    string               `json:"action" validate:"required" doc:"The action's name."`
	OnPress   ecs.Firings          `json:"onPress" doc:"Fired when the action begins."`
	OnRelease ecs.Firings          `json:"onRelease" doc:"Fired when it ends."`
	Target    ecs.Entity           `json:"target" doc:"The entity to fire on. The default is this one."`
	If        *condition.Condition `json:"if" doc:"Fire only while this holds."`

	// down says that the action was held when the entity last ran.
	down bool `since:"1"`

	// More are the entity's other actions. In a file, the component is then a list.
	More []OnAction `json:"-" scene:"list" validate:"-" since:"1"`
}

// OnActions returns the system that serves [OnAction]. It belongs in HandleInput.
func OnActions(w *ecs.World) ecs.System {
	Install(w)
	all := Of(w)
	run := func(e ecs.Entity, in *Input, on *OnAction) {
		fire := func(happened bool, firings ecs.Firings) {
			if happened && condition.HoldsIn(w, on.If, condition.Context{Self: e}) {
				for _, value := range firings {
					w.Fire(e, cmp.Or(on.Target, e), value)
				}
			}
		}
		down, pressed := in.Down(on.Action), in.Pressed(on.Action)
		fire(in.Released(on.Action) || on.down && (pressed || !down), on.OnRelease)
		fire(pressed, on.OnPress)
		on.down = down
	}
	return ecs.NewQuery1[OnAction](w).System("input.OnActions", func(e ecs.Entity, on *OnAction) {
		in := all.For(e)
		run(e, in, on)
		for i := range on.More {
			run(e, in, &on.More[i])
		}
	})
}

func checkOnActions(r *scenes.Review) {
	for at, on := range scenes.Each[OnAction](r) {
		if config := scenes.ConfigOf[Config](r); config != nil {
			config.checkAction("action", on.Action, at.Fault)
		}
	}
}
