package gameplay

import (
	"cmp"
	"encoding/json"
	"maps"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// SendMessage is the event that tells the page something, as a flint-message.
type SendMessage struct {
	Name string          `json:"name" validate:"required" doc:"The message's name."`
	Data json.RawMessage `json:"data" doc:"Any JSON."`

	Values map[string]json.RawMessage `json:"values,omitzero" scene:"expression" since:"1" doc:"Expressions by name, whose results are added to data."`
}

// OnMessage fires components each time that the page sends a message.
type OnMessage struct {
	Name   string      `json:"name" validate:"required" doc:"The name that the page gives to send."`
	Fire   ecs.Firings `json:"fire" doc:"What to fire. Its expressions read the message as event.data."`
	Target ecs.Entity  `json:"target,omitzero" doc:"The entity to fire on. The default is this one."`
}

// Check requires data that values can be added to.
func (m *SendMessage) Check(report func(field, problem string)) {
	if len(m.Values) > 0 && len(m.Data) > 0 && m.Data[0] != '{' {
		report("data", `with "values", data must be an object`)
	}
}

func (m *SendMessage) payload() []byte {
	if len(m.Values) == 0 {
		return m.Data
	}
	all := map[string]json.RawMessage{}
	_ = json.Unmarshal(m.Data, &all) // Check has seen to what a file gives.
	maps.Copy(all, m.Values)
	data, _ := json.Marshal(all)
	return data
}

func installMessages(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[SendMessage]{Event: true})
	scenes.RegisterSingleFire(w, SendMessage{}, scenes.Doc("Tells the page something, as a flint-message. Every firing counts."))
	scenes.Register(w, OnMessage{}, scenes.Doc("Fires components each time that the page sends a message."))
}

// SendMessages is the system that serves [SendMessage].
func SendMessages(w *ecs.World) ecs.System {
	return ecs.SingleFireSystem(w, "gameplay.SendMessages", func(_ ecs.Entity, m *SendMessage) { w.Post(m.Name, m.payload()) })
}

// OnMessages is the system that gives each [OnMessage] the requests that no other system serves.
func OnMessages(w *ecs.World) ecs.System {
	listeners := ecs.NewQuery1[OnMessage](w)
	return ecs.RequestSystem(w, "gameplay.OnMessages", "", func(m ecs.Message) {
		heard := false
		for e, listener := range listeners.All() {
			if listener.Name == m.Name {
				heard = true
				to := cmp.Or(listener.Target, e)
				condition.Fire(w, condition.Context{Self: e, Other: to, Event: condition.Event{Data: string(m.Data)}}, e, to, listener.Fire)
			}
		}
		if !heard {
			drop(w, ecs.Entity{}, m.Name, "no system or OnMessage serves this request")
		}
	})
}
