package condition

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
)

// Context is what self, other and event mean to the expressions of a firing. One from a file knows its own self.
// With [ecs.World.Fire] they are the source, the receiver and nothing.
type Context = expr.Context

// Event is what caused a firing.
type Event = expr.Event

// Fire fires each of a list on receiver, with a context of the caller's choice.
func Fire(w *ecs.World, c Context, source, receiver ecs.Entity, firings ecs.Firings) {
	for _, value := range firings {
		expr.Of(w).Fire(&c, source, receiver, value)
	}
}

// Capture returns the context of the value that is being fired. A type that holds firings or conditions for later
// calls it from its Prepare rule, and keeps the result for [Fire] and [HoldsIn]. For a second from now, self
// and other can be read even if they die.
func Capture(w *ecs.World, source, receiver ecs.Entity) Context {
	r := expr.Of(w)
	c := r.ContextOf(source, receiver)
	r.Keep(&c)
	return c
}
