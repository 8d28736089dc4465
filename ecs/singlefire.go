package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"unsafe"
)

// FireRules says how a single-fire type behaves. The zero value appears at
// [AfterCollision], keeps the first of two firings, and dies with its receiver.
type FireRules[T any] struct {
	// Barrier is where one batch vanishes and the next appears.
	Barrier Barrier
	// Merge folds a later firing on the same entity into the first.
	Merge func(first *T, later T)
	// Event makes each firing an event entity of its own, which never merges
	// and outlives its receiver. Use it where every request must count.
	Event bool
	// OutlivesReceiver is for firings that act on the world: they appear even
	// if the receiver is dead or frozen.
	OutlivesReceiver bool
	// WithheldOnArrival keeps a trigger from firing the type on an entity that arrived inside it.
	WithheldOnArrival bool
	// Quiet keeps the type out of the trace.
	Quiet bool
	// Prepare completes a value that [World.Fire] queues, while its source and
	// receiver can still be read. [SingleFire.Fire] does not call it.
	Prepare func(value *T, source, receiver Entity)
}

// SingleFire gives access to one single-fire type. A firing is queued, appears
// at the type's barrier and vanishes there a tick later, so every system sees
// it exactly once.
type SingleFire[T any] struct{ s store }

// Firings lists single-fire values of any types, for [World.Fire]. It is the
// one place where a component may hold an interface. Replace an element rather
// than change what it refers to.
type Firings []any

// wrapper is an element of [Firings] that stands for a single-fire value with parts that are known only when it
// is fired, such as the expressions of a scene. Its own type must be registered as single-fire, to be saved.
type wrapper interface {
	// Unwrap returns the value as far as it is known.
	Unwrap() any
	// Rewrap returns a wrapper like this one around another value.
	Rewrap(value any) any
	// Complete fills in the rest through a pointer to a copy, or returns false to fire nothing. It must not fire.
	Complete(w *World, pointer any, source, receiver Entity) bool
}

// Unwrap returns the single-fire value that an element of [Firings] is, or stands for.
func Unwrap(firing any) any {
	if w, ok := firing.(wrapper); ok {
		return w.Unwrap()
	}
	return firing
}

// Rewrap returns the element of [Firings] that is like firing, but for its value.
func Rewrap(_ private, firing, value any) any {
	if w, ok := firing.(wrapper); ok {
		return w.Rewrap(value)
	}
	return value
}

// SingleFireOf returns the access to T, and registers T as a single-fire type
// with the zero [FireRules] if it is new.
func SingleFireOf[T any](w *World) *SingleFire[T] {
	return (*SingleFire[T])(unsafe.Pointer(w.storeFor(opsOf[T]{})))
}

// RegisterSingleFire gives T its rules. Call it once, before the first tick.
func RegisterSingleFire[T any](w *World, rules FireRules[T]) *SingleFire[T] {
	fire := SingleFireOf[T](w)
	s := &fire.s
	s.claimRules(rules.Barrier, rules.Event, rules.Merge != nil)
	s.outlives = rules.OutlivesReceiver || rules.Event
	s.withheldOnArrival, s.quiet = rules.WithheldOnArrival, rules.Quiet
	if merge := rules.Merge; merge != nil {
		s.merge = func(first, later unsafe.Pointer) { merge((*T)(first), *(*T)(later)) }
	}
	if prepare := rules.Prepare; prepare != nil {
		s.prepare = func(value unsafe.Pointer, source, receiver Entity) { prepare((*T)(value), source, receiver) }
	}
	return fire
}

func (s *store) claimRules(at Barrier, event, merges bool) {
	switch name := s.typ.name; {
	case s.hasRules:
		panic(fmt.Sprintf("ecs: %s already has its rules; call RegisterSingleFire once, and SingleFireOf elsewhere", name))
	case event && merges:
		panic(fmt.Sprintf("ecs: %s is an event, and events never merge; drop Event or Merge", name))
	case len(s.holders) > 0:
		panic(fmt.Sprintf("ecs: %s has already been fired; call RegisterSingleFire before the first tick", name))
	}
	s.hasRules, s.event = true, event
	if at != "" {
		s.barrier = s.world.barrierNamed(at)
	}
}

// Type is the registry's record of T.
func (f *SingleFire[T]) Type() *Type { return f.s.typ }

// Fire queues value for receiver. It never moves the entity and is safe inside
// any loop; in a job, use [SingleFire.FireLater].
func (f *SingleFire[T]) Fire(receiver Entity, value T) {
	q := &f.s.queued
	q.receivers = append(q.receivers, receiver)
	values := (*[]T)(unsafe.Pointer(&q.values))
	*values = append(*values, value)
}

// FireLater queues a Fire on a command buffer.
func (f *SingleFire[T]) FireLater(commands *Commands, receiver Entity, value T) {
	*(*T)(commands.pushValue(opFire, receiver, f.s.typ)) = value
}

// Get returns the firing that is now on e, or nil. For an event, e is the event entity.
func (f *SingleFire[T]) Get(e Entity) *T { return (*T)(f.s.get(e)) }

// Receiver returns the entity that an event entity of this type was fired on.
func (f *SingleFire[T]) Receiver(event Entity) Entity {
	if f.s.typ.find(event) == nil {
		return Entity{}
	}
	return f.s.visible.receivers[f.s.index[event.index]]
}

// Any reports whether a batch is visible. It suits [System.When].
func (f *SingleFire[T]) Any() bool {
	f.s.markRead()
	return len(f.s.holders) > 0
}

// All yields each visible firing with its receiver, in the order of firing.
// The receiver may be dead only if the type outlives it.
func (f *SingleFire[T]) All() iter.Seq2[Entity, *T] { return f.each(&f.s.visible) }

// Queued yields the firings that wait for the barrier, not yet merged.
func (f *SingleFire[T]) Queued() iter.Seq2[Entity, *T] { return f.each(&f.s.queued) }

func (f *SingleFire[T]) each(b *batch) iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		w, outlives := f.s.world, f.s.outlives
		f.s.markRead()
		w.beginLoop()
		values := *(*[]T)(unsafe.Pointer(&b.values))
		for i, e := range b.receivers {
			if (outlives || w.Alive(e)) && !yield(e, &values[i]) {
				break
			}
		}
		w.endLoop()
	}
}

// Fire queues a deep copy of a single-fire value whose type is known only at
// run time, and runs the type's Prepare rule on it. The source, such as a
// trigger, may be the zero Entity.
func (w *World) Fire(source, receiver Entity, value any) {
	t := w.typeOfValue(value, KindSingleFire, "Fire")
	var wrapped wrapper
	if t.fired.wraps {
		wrapped = value.(wrapper)
		value = wrapped.Unwrap()
		t = w.typeOfValue(value, KindSingleFire, "Fire")
	}
	queue := &t.fired.queued
	cell := queue.push(t, receiver)
	t.store(cell, value)
	if wrapped != nil && !wrapped.Complete(w, reflect.NewAt(t.layout.typ, cell).Interface(), source, receiver) {
		queue.truncate(t, len(queue.receivers)-1)
		return
	}
	if w.tracer != nil {
		t.fired.setSource(source)
	}
	if t.fired.prepare != nil {
		t.fired.prepare(cell, source, receiver)
	}
}

// Prepare runs each firing's Prepare rule early. A type that holds firings for
// later calls it from its own rule, so that they learn what they need of a
// receiver that may be dead by then. [World.Fire] runs the rules again.
func (w *World) Prepare(source, receiver Entity, firings Firings) {
	for i, firing := range firings {
		value := Unwrap(firing)
		if t := w.typeOfValue(value, KindSingleFire, "Prepare"); t.fired.prepare != nil {
			cell := t.ops.alloc(1)
			t.store(cell, value)
			t.fired.prepare(cell, source, receiver)
			firings[i] = Rewrap(0, firing, t.layout.valueAt(cell).Interface())
		}
	}
}
