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
	w.AddSystems(ecs.Regular, spinning.System("Spin", func(_ ecs.Entity, place *spatial.Transform, spin *Spin) {
		// The conversion keeps every processor from fusing the two steps, so runs agree to the bit.
		place.Rotation += float64(spin.Speed * ecs.TickSeconds)
	}))
}
