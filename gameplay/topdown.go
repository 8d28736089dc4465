package gameplay

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// TopDown lets the player steer its entity with the axes moveX and moveY.
type TopDown struct {
	Speed float64 `json:"speed" validate:"gte=0" doc:"Pixels a second, also on a diagonal."`
	Nudge float64 `json:"nudge,omitzero" validate:"gte=0" since:"1" doc:"The most pixels that it is moved sideways to get round a corner or into a corridor. 0 is off."`
}

func installTopDown(w *ecs.World) {
	scenes.Register(w, TopDown{Speed: 90}, scenes.Doc("The player steers it in all directions, with the axes moveX and moveY."))
	spatial.DeclareController[TopDown](w, spatial.AxisX|spatial.AxisY)
}

// TopDowns is the system that runs each [TopDown].
func TopDowns(w *ecs.World) ecs.System {
	players, nudges := input.Of(w), newNudger(w)
	return ecs.NewQuery2[TopDown, spatial.Velocity](w).System("gameplay.TopDowns", func(e ecs.Entity, t *TopDown, v *spatial.Velocity) {
		in := players.For(e)
		heading := spatial.Vec{X: in.Axis("moveX"), Y: in.Axis("moveY")}
		if heading.Length() > 1 {
			heading = heading.Unit()
		}
		last := *v
		*v = spatial.Velocity(heading.Scale(t.Speed))
		if t.Nudge > 0 && *v != (spatial.Velocity{}) {
			nudges.nudge(e, v.Step(), last, t.Nudge)
		}
	})
}
