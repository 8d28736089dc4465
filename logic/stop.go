package logic

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
)

// Stop is the event that ends what its receiver runs, where it stands and with no onEnd. With neither field it ends both.
type Stop struct {
	Tweens    bool `json:"tweens,omitzero" doc:"End only its tweens."`
	Sequences bool `json:"sequences,omitzero" doc:"End only its sequences."`
}

func installStop(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Stop]{Event: true})
	scenes.RegisterSingleFire(w, Stop{}, scenes.Doc("Ends the receiver's tweens and sequences where they stand. Those that are fired along with it still start."))
}

// Stops is the system that serves [Stop]. It belongs ahead of those that start tweens and sequences.
func Stops(_ internal.Token, w *ecs.World) ecs.System {
	tweening, sequencing := ecs.Of[Tweening](w), ecs.Of[Sequencing](w)
	return serve(w, "logic.Stops", func(e ecs.Entity, stop *Stop) {
		stopped := false
		if running := tweening.Get(e); running != nil && (stop.Tweens || !stop.Sequences) {
			running.Runs, stopped = nil, true
			tweening.Remove(e)
		}
		if sequencing.Get(e) != nil && (stop.Sequences || !stop.Tweens) {
			stopped = true
			sequencing.Remove(e)
		}
		if !stopped {
			drop(w, e, "Stop", "the entity runs nothing of the kind")
		}
	})
}
