package condition

import (
	"slices"

	"github.com/flintecs/flint/ecs"
)

// Condition holds while a counter is within bounds. With neither bound, it holds from 1 up.
// A slot for saves counts as 1 if it holds a save, and as 0 if not.
type Condition struct {
	Counter string   `json:"counter" validate:"required_without=Saved" doc:"The counter's name. One that was never changed is 0."`
	Saved   string   `json:"saved,omitempty" validate:"excluded_with=Counter" doc:"In place of a counter: a slot, which is 1 if it holds a save and 0 if not."`
	AtLeast *float64 `json:"atLeast,omitempty" limit:"none" doc:"The least value at which the condition holds. With neither bound, 1."`
	AtMost  *float64 `json:"atMost,omitempty" limit:"none" doc:"The greatest value at which the condition holds."`
}

// Check refuses bounds that nothing lies between.
func (c *Condition) Check(report func(field, problem string)) {
	if c.AtLeast != nil && c.AtMost != nil && *c.AtLeast > *c.AtMost {
		report("atLeast", "exceeds atMost, so the condition can never hold")
	}
}

// Admits reports whether the condition holds for a value of its counter.
func (c *Condition) Admits(value float64) bool {
	if c.AtLeast == nil && c.AtMost == nil {
		return value >= 1
	}
	return (c.AtLeast == nil || value >= *c.AtLeast) && (c.AtMost == nil || value <= *c.AtMost)
}

const systemName = "condition.Counters"

type counters struct {
	read  func(name string) float64
	saved func(slot string) bool
}

// Install readies a world for [Holds], with every counter at 0. Calling it again does nothing.
func Install(w *ecs.World) {
	if !slices.ContainsFunc(w.Systems(), func(s ecs.SystemInfo) bool { return s.Name == systemName }) {
		w.AddSystems(ecs.Basic, ecs.PassiveSystem(systemName, &counters{func(string) float64 { return 0 }, func(string) bool { return false }}))
	}
}

// SetCounters says how to read a counter. The function must depend only on the world's state.
func SetCounters(w *ecs.World, read func(name string) float64) {
	Install(w)
	ecs.Passive[*counters](w).read = read
}

// SetSaves says how to tell whether a slot holds a save. Package saves calls it.
func SetSaves(w *ecs.World, has func(slot string) bool) {
	Install(w)
	ecs.Passive[*counters](w).saved = has
}

// Holds reports whether c holds now. A nil condition always does.
func Holds(w *ecs.World, c *Condition) bool {
	if c == nil {
		return true
	}
	switch known := ecs.Passive[*counters](w); {
	case c.Saved == "":
		return c.Admits(known.read(c.Counter))
	case known.saved(c.Saved):
		return c.Admits(1)
	}
	return c.Admits(0)
}
