package condition

import (
	"slices"
	"strconv"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
)

// Expression is one that a system evaluates. From Go, give only its Source.
type Expression = codec.Expr

// If makes a condition of an expression, such as "self.Health.points < 3 && !shielded".
func If(source string) *Condition { return &Condition{Expression: &Expression{Source: source}} }

// Condition holds while its expression is true, or else while a counter is within bounds. With neither bound, it holds from 1 up.
// A slot for saves counts as 1 if it holds a save, and as 0 if not.
type Condition struct {
	Counter string   `json:"counter" validate:"required_without_all=Saved Expression" doc:"The counter's name. One that was never changed is 0."`
	Saved   string   `json:"saved,omitempty" validate:"excluded_with=Counter" doc:"In place of a counter: a slot, which is 1 if it holds a save and 0 if not."`
	AtLeast *float64 `json:"atLeast,omitempty" limit:"none" doc:"The least value at which the condition holds. With neither bound, 1."`
	AtMost  *float64 `json:"atMost,omitempty" limit:"none" doc:"The greatest value at which the condition holds."`

	// Expression is what a string in a file gives.
	Expression *Expression `json:"-" scene:"string" since:"1"`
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

// Install readies a world for [Holds], with every counter at 0. Calling it again does nothing.
func Install(w *ecs.World) {
	if !slices.ContainsFunc(w.Systems(), func(s ecs.SystemInfo) bool { return s.Name == systemName }) {
		w.AddSystems(ecs.Basic, ecs.PassiveSystem(systemName, expr.Install(w)))
	}
}

const systemName = "condition.Counters"

// SetCounters says how to read a counter. The function must depend only on the world's state.
func SetCounters(w *ecs.World, read func(name string) float64) {
	Install(w)
	expr.Of(w).Counter = read
}

// SetSaves says how to tell whether a slot holds a save. Package saves calls it.
func SetSaves(w *ecs.World, has func(slot string) bool) {
	Install(w)
	expr.Of(w).Saved = has
}

// Holds reports whether c holds now. A nil condition always does.
func Holds(w *ecs.World, c *Condition) bool { return c == nil || HoldsIn(w, c, Context{}) }

// HoldsIn is [Holds] for a condition that may read other and event, or that Go made and that may read self.
func HoldsIn(w *ecs.World, c *Condition, context Context) bool {
	switch {
	case c == nil:
		return true
	case c.Expression != nil:
		return expr.Of(w).Holds(c.Expression, context)
	}
	return c.Admits(c.value(w))
}

func (c *Condition) value(w *ecs.World) float64 {
	switch r := expr.Of(w); {
	case c.Saved == "":
		return r.Counter(c.Counter)
	case r.Saved(c.Saved):
		return 1
	}
	return 0
}

// Explain says in words whether c holds, with the values in it. It changes nothing.
func Explain(w *ecs.World, c *Condition, context Context) string {
	switch {
	case c == nil:
		return "it has no condition"
	case c.Expression != nil:
		return expr.Of(w).Explain(c.Expression, &context)
	case c.Saved != "" && c.value(w) == 0:
		return "the slot " + c.Saved + " is empty"
	case c.Saved != "":
		return "the slot " + c.Saved + " holds a save"
	}
	return c.Counter + " is " + strconv.FormatFloat(c.value(w), 'g', -1, 64)
}
