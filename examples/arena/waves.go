package main

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Waves makes a prefab somewhere on the edge of a box around its entity, faster and faster.
type Waves struct {
	Prefab string      `json:"prefab" ref:"prefab" validate:"required" doc:"What to make."`
	Box    spatial.Vec `json:"box" doc:"The box's width and height."`
	After  float64     `json:"after" validate:"gte=0" doc:"Seconds until it begins."`
	Rate   float64     `json:"rate" validate:"gte=0,lte=60" doc:"How many a second."`
	Growth float64     `json:"growth" validate:"gte=0,lte=1" doc:"Rate gained each second."`

	owed float64 // the part of the next one that is due; unexported state is saved and replayed too
}

func addWaves(w *ecs.World) {
	scenes.Register(w, Waves{Rate: 1}, scenes.Doc("Makes a prefab on the edge of a box, faster and faster."))

	sources := ecs.NewQuery2[Waves, spatial.Transform](w)
	w.AddSystems(ecs.Regular, sources.System("Waves", func(_ ecs.Entity, waves *Waves, place *spatial.Transform) {
		if waves.After > 0 {
			waves.After -= ecs.TickSeconds
			return
		}
		// The conversions keep a processor from fusing two steps into one, so runs agree to the bit.
		waves.Rate += float64(waves.Growth * ecs.TickSeconds)
		waves.owed += float64(waves.Rate * ecs.TickSeconds)
		for ; waves.owed >= 1; waves.owed-- {
			at := place.Position().Add(onEdge(w.Rand(), waves.Box))
			if _, err := gameplay.SpawnAt(w, waves.Prefab, at); err != nil {
				w.Report(err)
			}
		}
	}))
}

// onEdge picks a point on the edge of a box whose middle is at 0, 0.
func onEdge(random *ecs.Rand, box spatial.Vec) spatial.Vec {
	along, side := random.Float(-0.5, 0.5), float64(random.Int(0, 1))-0.5
	if random.Float(0, box.X+box.Y) < box.X {
		return spatial.Vec{X: float64(along * box.X), Y: float64(side * box.Y)}
	}
	return spatial.Vec{X: float64(side * box.X), Y: float64(along * box.Y)}
}
