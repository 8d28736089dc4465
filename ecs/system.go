package ecs

import (
	"fmt"
	"reflect"
)

// System is a named step of the tick. A literal with Name and Update is a
// processing system; constructors make the other kinds. Only Name is required.
//
// State that must survive a snapshot belongs in components or on the Messenger,
// not in variables that the functions capture.
type System struct {
	Name string
	// Update runs once a tick.
	Update func()
	// When, if set, must hold for Update to run; see [Query.Any] and [World.SceneReady].
	// It must change nothing.
	When func() bool
	// Create runs when the system is added, Reset in each scene swap, and
	// Destroy when the system is removed or the world is closed.
	Create, Reset, Destroy func()
	// Started and Stopped hear which entities began or ceased to match Watch
	// since the system's last turn, before Update and whatever When says. A
	// stopped entity may be dead; [Component.OnRemove] can still read its values.
	// Freezing under an overlay stops nothing.
	Watch            *Query
	Started, Stopped func(Entity)

	service any
	barrier Barrier
	// reads is the type that a single-fire system serves.
	reads *store
	// stock marks what every world has from the start.
	stock bool
}

// EntitySystem runs once a tick with the list of matching entities, which it
// may sort. The list is reused, so copy what you keep.
func EntitySystem(name string, q *Query, update func([]Entity)) System {
	var list []Entity
	return System{Name: name, Watch: q, Update: func() {
		list = q.AppendEntities(list[:0])
		q.world.beginLoop()
		update(list)
		q.world.endLoop()
	}}
}

// SingleFireSystem runs for each entity that received a T. What react creates
// or spawns belongs to the receiver's overlay.
func SingleFireSystem[T any](w *World, name string, react func(receiver Entity, value *T)) System {
	fired := SingleFireOf[T](w)
	return System{Name: name, reads: &fired.s, When: fired.Any, Update: func() { reactToAll(fired, react) }}
}

// reactToAll stands apart because a range inside a returned closure is not inlined, and allocates.
//
//go:noinline
func reactToAll[T any](fired *SingleFire[T], react func(Entity, *T)) {
	if w := fired.s.world; w.depth > 0 {
		for e, value := range fired.All() {
			w.InOverlay(w.overlayOfReceiver(e), func() { react(e, value) })
		}
		return
	}
	for e, value := range fired.All() {
		react(e, value)
	}
}

// PassiveSystem never runs by itself. Other systems find its service with [Passive].
func PassiveSystem(name string, service any) System { return System{Name: name, service: service} }

// Passive returns the service of the first passive system whose service is a T.
func Passive[T any](w *World) T {
	for _, s := range w.schedule.systems {
		if service, ok := s.service.(T); ok {
			return service
		}
	}
	panic(fmt.Sprintf("ecs: no passive system offers a %s; add ecs.PassiveSystem(name, service) first", reflect.TypeFor[T]()))
}

// BarrierSystem is a barrier's place in the order. There its commands are
// played, and then its single-fire types turn to their next batch.
func BarrierSystem(name Barrier) System {
	return System{Name: string(name), barrier: name, stock: name == AfterBasic || name == AfterCollision || name == EndOfTick}
}
