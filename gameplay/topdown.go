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
}

func installTopDown(w *ecs.World) {
	scenes.Register(w, TopDown{Speed: 90}, scenes.Doc("The player steers it in all directions, with the axes moveX and moveY."))
	spatial.DeclareController[TopDown](w, spatial.AxisX|spatial.AxisY)
}

// TopDowns is the system that runs each [TopDown].
func TopDowns(w *ecs.World) ecs.System {
	in := input.Of(w)
	return ecs.NewQuery2[TopDown, spatial.Velocity](w).System("gameplay.TopDowns", func(_ ecs.Entity, t *TopDown, v *spatial.Velocity) {
		heading := spatial.Vec{X: in.Axis("moveX"), Y: in.Axis("moveY")}
		if heading.Length() > 1 {
			heading = heading.Unit()
		}
		*v = spatial.Velocity(heading.Scale(t.Speed))
	})
}
