package gameplay

import (
	"cmp"
	"encoding/json"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// SendMessage is the event that tells the page something, as a flint-message.
type SendMessage struct {
	Name string          `json:"name" validate:"required" doc:"The message's name."`
	Data json.RawMessage `json:"data" doc:"Any JSON."`
}

// OnMessage fires components each time that the page sends a message.
type OnMessage struct {
	Name   string      `json:"name" validate:"required" doc:"The name that the page gives to send."`
	Fire   ecs.Firings `json:"fire" doc:"What to fire."`
	Target ecs.Entity  `json:"target,omitzero" doc:"The entity to fire on. The default is this one."`
}

func installMessages(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[SendMessage]{Event: true})
	scenes.RegisterSingleFire(w, SendMessage{}, scenes.Doc("Tells the page something, as a flint-message. Every firing counts."))
	scenes.Register(w, OnMessage{}, scenes.Doc("Fires components each time that the page sends a message."))
}

// SendMessages is the system that serves [SendMessage].
func SendMessages(w *ecs.World) ecs.System {
	return ecs.SingleFireSystem(w, "gameplay.SendMessages", func(_ ecs.Entity, m *SendMessage) { w.Post(m.Name, m.Data) })
}

// OnMessages is the system that gives each [OnMessage] the requests that no other system serves.
func OnMessages(w *ecs.World) ecs.System {
	listeners := ecs.NewQuery1[OnMessage](w)
	return ecs.RequestSystem(w, "gameplay.OnMessages", "", func(m ecs.Message) {
		heard := false
		for e, listener := range listeners.All() {
			if listener.Name == m.Name {
				heard = true
				fireAll(w, e, cmp.Or(listener.Target, e), listener.Fire)
			}
		}
		if !heard {
			drop(w, ecs.Entity{}, m.Name, "no system or OnMessage serves this request")
		}
	})
}
