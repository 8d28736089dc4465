package gameplay

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Chaser steers its entity round the still solids towards a target.
type Chaser struct {
	Target ecs.Entity `json:"target" doc:"Whom it chases. With none alive, it stands."`
	Speed  float64    `json:"speed" validate:"gte=0" doc:"Pixels a second."`
	Range  float64    `json:"range,omitzero" validate:"gte=0" doc:"It stands while the target is further than this. 0 is any distance."`
}

func installChaser(w *ecs.World) {
	scenes.Register(w, Chaser{Speed: 50}, scenes.Doc("Walks round the still solids towards a target."))
	spatial.DeclareController[Chaser](w, spatial.AxisX|spatial.AxisY)
}

// Chasers is the system that runs each [Chaser].
func Chasers(w *ecs.World) ecs.System {
	paths, transforms := ecs.Shared[PathMap](w), ecs.Of[spatial.Transform](w)
	chasers := ecs.NewQuery3[Chaser, spatial.Transform, spatial.Velocity](w)
	return chasers.System("gameplay.Chasers", func(_ ecs.Entity, c *Chaser, place *spatial.Transform, v *spatial.Velocity) {
		if paths.Rebuilds == 0 {
			w.Status().Changed = true // The scene's first chaser did not come from a factory.
		}
		*v = spatial.Velocity{}
		if target, from := transforms.Get(c.Target), place.Position(); target != nil {
			if c.Range == 0 || target.Position().Sub(from).Length() <= c.Range {
				*v, _ = towards(from, paths.Next(from, target.Position()), c.Speed)
			}
		}
	})
}
