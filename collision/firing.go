package collision

import (
	"cmp"
	"slices"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
)

// event is a contact that has something to trace or fire in this tick.
type event struct {
	rank    uint64 // when in the tick, and then the trigger's place in creation order
	contact int
}

func byRank(a, b event) int {
	if a.rank != b.rank {
		return cmp.Compare(a.rank, b.rank)
	}
	return a.contact - b.contact
}

// queueEvent makes an event of the contact that was added last.
func (s *sensing) queueEvent(time float64) {
	last := len(s.next) - 1
	s.events = append(s.events, event{uint64(quantize(time))<<32 | uint64(s.next[last].key.triggerOrder()), last})
}

// serveEvents fires in the order that things happened, which decides whom a once trigger senses, and
// which of two firings is the first.
func (s *sensing) serveEvents() {
	slices.SortFunc(s.state.pendingExits, byOrder)
	slices.SortFunc(s.events, byRank)
	s.pieces = s.pieces[:0]
	anyTooLate := false
	for _, e := range s.events {
		c := &s.next[e.contact]
		switch t := s.triggerOf(c); {
		case c.zone != 0:
			s.serveZone(s.takePieces(c))
		case c.Phase == Exit:
			s.exit(c, t)
		case c.Phase == Stay:
			s.stay(c, t)
		case t.spent():
			c.Phase, anyTooLate = 0, true
		default:
			s.enter(c, t)
		}
	}
	if anyTooLate {
		s.next = slices.DeleteFunc(s.next, func(c contact) bool { return c.Phase == 0 })
	}
}

// triggerOf also finds a Trigger that is disabled. It is nil if that is gone.
func (s *sensing) triggerOf(c *contact) *Trigger {
	if t := s.triggers.Read(c.Trigger); t != nil {
		return t
	}
	return s.triggers.Stored(c.Trigger)
}

func (s *sensing) enter(c *contact, t *Trigger) {
	s.note(ecs.NoteEnter, c)
	if condition.HoldsIn(s.world, t.If, c.context()) {
		s.admit(c, t)
	} else {
		if s.world.Tracing() && t.If.Expression != nil {
			s.world.Trace(ecs.Note{Kind: ecs.NoteWait, Entity: c.Entity, Other: c.Trigger, Component: "Trigger", Reason: "as " + condition.Explain(s.world, t.If, c.context())})
		}
		s.fire(c, c.Entity, t.Else)
	}
}

func (s *sensing) admit(c *contact, t *Trigger) {
	if c.admitted, t.Spent = true, t.Once; t.Once {
		s.find(c.Trigger).trigger.isSpent = true
	}
	s.fire(c, c.Entity, t.OnEnter)
	s.fire(c, c.Trigger, t.Self)
}

func (s *sensing) stay(c *contact, t *Trigger) {
	switch {
	case !condition.HoldsIn(s.world, t.If, c.context()):
	case c.admitted:
		s.fire(c, c.Entity, t.OnStay)
	case !t.spent():
		s.admit(c, t)
	}
}

// exit takes a nil trigger for one that is gone.
func (s *sensing) exit(c *contact, t *Trigger) {
	s.note(ecs.NoteExit, c)
	c.withheld = false
	if !c.admitted {
		return
	}
	if t != nil {
		s.fire(c, c.Entity, t.OnExit)
	} else if f := s.state.pendingExitOf(c.key.triggerOrder()); f != nil && f.overlay <= s.world.Overlays() {
		s.fire(c, c.Entity, f.onExit)
	}
}

func (s *sensing) fire(c *contact, receiver ecs.Entity, firings ecs.Firings) {
	if len(firings) == 0 {
		return
	}
	context := c.context()
	for _, value := range firings {
		if c.withheld {
			if t := s.world.TypeOf(ecs.Unwrap(value)); t != nil && t.WithheldOnArrival() {
				s.world.Trace(ecs.Note{
					Kind: ecs.NoteDrop, Entity: receiver, Other: c.Trigger, Component: t.Name(),
					Reason: "withheld on arrival, until the entity has left the trigger",
				})
				continue
			}
		}
		s.runtime.Fire(&context, c.Trigger, receiver, value)
	}
}

// context makes the entrant other, also in what the trigger fires on itself.
func (c *contact) context() condition.Context {
	return condition.Context{Self: c.Trigger, Other: c.Entity}
}

func (s *sensing) note(kind ecs.NoteKind, c *contact) {
	s.world.Trace(ecs.Note{Kind: kind, Entity: c.Entity, Other: c.Trigger})
}
