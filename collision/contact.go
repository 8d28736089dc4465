package collision

import (
	"cmp"
	"iter"
	"slices"

	"github.com/flintecs/flint/ecs"
)

// Phase says how far along a [Contact] is.
type Phase uint8

// Every Enter is followed by one Exit, with a Stay on each tick between.
const (
	Enter Phase = iota + 1
	Stay
	Exit
)

// String is the phase's name in lower case.
func (p Phase) String() string { return [...]string{"none", "enter", "stay", "exit"}[p] }

// Contact is an entity in a trigger. On Exit, either may be dead.
type Contact struct {
	Trigger, Entity ecs.Entity
	Phase           Phase
}

// contact is a Contact with what the rules must remember of it.
type contact struct {
	Contact
	key      pairKey
	passed   bool // the entity passed right through, and was outside when the tick ended
	withheld bool // the entity arrived inside
	admitted bool // onEnter has been fired, since the condition held
	unloaded bool // a swap took one side, and the exit is already in the trace
	// zone is that of the trigger, which may be gone when the contact ends.
	zone uint32 `since:"1"`
}

// pairKey is the entity's place in creation order, and then the trigger's.
type pairKey uint64

func keyOf(entity, trigger *proxy) pairKey { return pairKey(entity.order)<<32 | pairKey(trigger.order) }

func (k pairKey) triggerOrder() uint32 { return uint32(k) }

// contactState is collision's share of the simulation state. It is on the Messenger, and outlives scenes.
type contactState struct {
	contacts     []contact     // by key
	pendingExits []pendingExit `save:"farewells"`
}

func (contactState) SavedName() string { return "collision.ledger" }

// pendingExit keeps the onExit of a trigger that is gone, until its contacts have been closed.
type pendingExit struct {
	order   uint32
	overlay int
	onExit  ecs.Firings
}

func (l *contactState) pendingExitOf(order uint32) *pendingExit {
	if i, found := slices.BinarySearchFunc(l.pendingExits, pendingExit{order: order}, byOrder); found {
		return &l.pendingExits[i]
	}
	return nil
}

func byOrder(a, b pendingExit) int { return cmp.Compare(a.order, b.order) }

// Contacts yields the contacts that [Triggers] found when it last ran, so every system sees each Enter
// and Exit once. They come in the order that their entities, and then their triggers, were created.
func (s *Space) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for i := range s.state.contacts {
			c := &s.state.contacts[i]
			if s.world.Overlays() > 0 && s.frozen(c) {
				continue
			}
			if !yield(c.Contact) {
				return
			}
		}
	}
}

func (s *Space) frozen(c *contact) bool { return s.world.Frozen(c.Entity) || s.world.Frozen(c.Trigger) }
