package gameplay

import (
	"cmp"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// Lifetime destroys its entity when it runs out.
type Lifetime struct {
	Seconds float64 `json:"seconds" limit:"none" validate:"gte=0" doc:"The time that is left."`
}

// Timer fires components after a while.
type Timer struct {
	Seconds float64     `json:"seconds" limit:"none" validate:"gte=0" doc:"The wait."`
	Repeat  bool        `json:"repeat,omitzero" doc:"Starts again each time."`
	Fire    ecs.Firings `json:"fire" doc:"Fired when the wait is over."`
	Target  ecs.Entity  `json:"target,omitzero" doc:"The entity to fire on. The default is this one."`
	Left    float64     `json:"left" scene:"state" doc:"Seconds until it fires, once it has started."`
	Done    bool        `json:"done,omitzero" scene:"state" doc:"It has fired, and does not repeat."`

	// late is how long after its time it last fired, which the next wait makes up for.
	late float64 `since:"1"`

	// More are the entity's other timers. In a file, the component is then a list.
	More []Timer `json:"-" scene:"list" validate:"-" since:"1"`
}

func installTimers(w *ecs.World) {
	scenes.Register(w, Lifetime{Seconds: 1}, scenes.Doc("Destroys its entity when it runs out."))
	scenes.Register(w, Timer{Seconds: 1}, scenes.Doc("Fires components after a while, once or again and again. An entity may have a list of them."))
}

// Lifetimes is the system that runs each [Lifetime] down.
func Lifetimes(w *ecs.World) ecs.System {
	return ecs.NewQuery1[Lifetime](w).System("gameplay.Lifetimes", func(e ecs.Entity, lifetime *Lifetime) {
		if countDown(&lifetime.Seconds) {
			w.Despawn(e)
		}
	})
}

// Timers is the system that runs each [Timer].
func Timers(w *ecs.World) ecs.System {
	return ecs.NewQuery1[Timer](w).System("gameplay.Timers", func(e ecs.Entity, timer *Timer) {
		timer.run(w, e)
		for i := range timer.More {
			timer.More[i].run(w, e)
		}
	})
}

func (timer *Timer) run(w *ecs.World, e ecs.Entity) {
	if timer.Done {
		return
	}
	if timer.Left == 0 {
		timer.Left = timer.Seconds - timer.late
	}
	if over, late := countDownLate(&timer.Left); over {
		timer.Done, timer.late = !timer.Repeat, late
		fireAll(w, e, cmp.Or(timer.Target, e), timer.Fire)
	}
}
