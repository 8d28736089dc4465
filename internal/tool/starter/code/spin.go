package code

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Spin turns an entity. Scenes name it like any other component.
type Spin struct {
	Speed float64 `json:"speed" validate:"gte=-3600,lte=3600" doc:"Degrees a second, clockwise."`
}

// Setup adds this game's components and systems to the stock ones.
func Setup(w *ecs.World) {
	scenes.Register(w, Spin{Speed: 90}, scenes.Doc("Turns the entity."))

	spinning := ecs.NewQuery2[spatial.Transform, Spin](w)
	w.AddSystems(ecs.Regular, ecs.System{Name: "Spin", Update: func() {
		for _, row := range spinning.All() {
			// The conversion keeps every processor from fusing the two steps, so runs agree to the bit.
			row.A.Rotation += float64(row.B.Speed * ecs.TickSeconds)
		}
	}})
}
