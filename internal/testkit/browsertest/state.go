//go:build !js

package browsertest

import (
	"fmt"
	"testing"
)

// State is what the element's state() gives.
type State struct {
	Tick     int
	Scene    string
	Hash     string
	Entities []Entity

	t testing.TB
}

// Entity is one entity of a [State].
type Entity struct {
	Name       string
	Prefab     string
	Components map[string]any
}

// State returns the state of the first game on the page.
func (p *Page) State() State {
	p.t.Helper()
	state := Eval[State](p, "game.state()")
	state.t = p.t
	return state
}

// Step runs ticks in the first game on the page.
func (p *Page) Step(ticks int) {
	p.t.Helper()
	p.Do(fmt.Sprintf("game.step(%d)", ticks))
}

// Number returns a field of a named entity's component.
func (s State) Number(entity, component, field string) float64 {
	s.t.Helper()
	for _, e := range s.Entities {
		if fields, ok := e.Components[component].(map[string]any); ok && e.Name == entity {
			if number, ok := fields[field].(float64); ok {
				return number
			}
		}
	}
	s.t.Fatalf("no number %s.%s on %q in %v", component, field, entity, s.Entities)
	return 0
}
