package logic

import (
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
)

// Choose is the event that fires one of its entries on the receiver, at random.
type Choose struct {
	Among []Choice `json:"among" validate:"min=1,dive" doc:"The entries."`

	context condition.Context
}

// Choice is one entry of a [Choose].
type Choice struct {
	Weight float64     `json:"weight" validate:"gte=0" doc:"How likely it is, beside the others."`
	Fire   ecs.Firings `json:"fire" doc:"What to fire. With nothing, the choice is to do nothing."`
}

// SetDefaults gives an entry in a file the weight 1.
func (c *Choice) SetDefaults() { c.Weight = 1 }

func installChoose(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Choose]{Event: true, Prepare: func(c *Choose, source, receiver ecs.Entity) {
		c.context = condition.Capture(w, source, receiver)
		for _, choice := range c.Among {
			w.Prepare(source, receiver, choice.Fire)
		}
	}})
	scenes.RegisterSingleFire(w, Choose{}, scenes.Doc("Fires one of several entries on the receiver, at random by their weights. Each counts."))
}

// Chooses is the system that serves [Choose].
func Chooses(_ internal.Token, w *ecs.World) ecs.System {
	r := expr.Of(w)
	return ecs.SingleFireSystem(w, "logic.Chooses", func(e ecs.Entity, c *Choose) {
		var total float64
		for _, choice := range c.Among {
			total += max(choice.Weight, 0)
		}
		if total == 0 {
			drop(w, e, "Choose", "no entry has any weight")
			return
		}
		left, chosen := w.Rand().Float(0, total), 0
		for i := 0; i < len(c.Among) && left >= 0; i++ {
			if weight := c.Among[i].Weight; weight > 0 {
				left, chosen = left-weight, i
			}
		}
		fireAll(r, &c.context, e, c.Among[chosen].Fire)
	})
}

func fireAll(r *expr.Runtime, c *expr.Context, receiver ecs.Entity, list ecs.Firings) {
	for _, value := range list {
		r.Fire(c, receiver, receiver, value)
	}
}
