package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

// batch is firings in the order they were made.
type batch struct {
	receivers []Entity
	values    rawSlice
}

// push adds a firing and returns the cell for its value.
func (b *batch) push(t *Type, receiver Entity) unsafe.Pointer {
	b.receivers = append(b.receivers, receiver)
	return b.values.push(t)
}

func (b *batch) truncate(t *Type, n int) {
	b.receivers = b.receivers[:n]
	b.values.truncate(t, n)
}

// extract removes the firings whose receiver leaves, and appends them to into unless that is nil.
func (b *batch) extract(t *Type, into *batch, leaves func(Entity) bool) {
	kept := 0
	for i, e := range b.receivers {
		if !leaves(e) {
			b.shift(t, kept, i)
			kept++
		} else if into != nil {
			t.ops.copy(into.push(t, e), b.values.at(t, i), 1)
		}
	}
	b.truncate(t, kept)
}

func (b *batch) shift(t *Type, to, from int) {
	if to != from {
		b.receivers[to] = b.receivers[from]
		t.ops.copy(b.values.at(t, to), b.values.at(t, from), 1)
	}
}

// store is the sparse storage of one single-fire type. Firing only appends;
// checks and merging happen in one pass at the barrier.
type store struct {
	queued  batch
	visible batch
	// parked holds the visible firings of frozen entities.
	parked batch
	// holders has, for each visible firing, its receiver or its event entity.
	holders []Entity
	// index maps an entity's index to its place in holders. It is never
	// cleared: an entry counts only if holders agrees.
	index   []uint32
	version uint64
	// runs holds for as long as currentRuns finds the stamp runsAt.
	runs   []run
	runsAt uint64

	world   *World
	typ     *Type
	barrier *barrier

	hasRules, event, outlives, withheldOnArrival, quiet bool
	// wraps is set if the type is a [wrapper].
	wraps bool

	// listening is set while a tracer wants to know whether anything reads the type.
	listening   bool
	firingTrace firingTrace

	merge   func(first, later unsafe.Pointer)
	prepare func(value unsafe.Pointer, source, receiver Entity)
}

func (w *World) addStore(t *Type) {
	t.fired = &store{world: w, typ: t, barrier: w.barrierNamed(AfterCollision)}
	t.fired.wraps = t.layout.typ.Implements(reflect.TypeFor[wrapper]())
	// Event entities take their handles in this order, so it must not depend on registration.
	at := 0
	for at < len(w.stores) && w.stores[at].typ.key < t.key {
		at++
	}
	w.stores = append(w.stores[:at:at], append([]*store{t.fired}, w.stores[at:]...)...)
}

func (w *World) storeFor(o ops) *store {
	t := w.typeFor(o, KindSingleFire)
	t.mustBe(KindSingleFire, "A single-fire call")
	return t.fired
}

// position is e's place in the visible batch, or -1.
func (s *store) position(e Entity) int {
	if int(e.index) < len(s.index) {
		if i := int(s.index[e.index]); i < len(s.holders) && s.holders[i] == e {
			return i
		}
	}
	return -1
}

func (s *store) find(e Entity) unsafe.Pointer {
	if i := s.position(e); i >= 0 {
		return s.visible.values.at(s.typ, i)
	}
	return nil
}

func (s *store) growIndex(e Entity) {
	if int(e.index) >= len(s.index) {
		size := min(grownCapacity(len(s.index), int(e.index)+1), cap(s.world.slots))
		s.index = append(make([]uint32, 0, size), s.index...)[:size]
	}
}

// swapBatches removes the visible batch and shows the queued one.
func (s *store) swapBatches() {
	if len(s.holders) == 0 && len(s.queued.receivers) == 0 {
		return
	}
	s.version++
	s.visible.truncate(s.typ, 0)
	s.queued, s.visible = s.visible, s.queued
	var firstSources map[Entity]Entity
	if s.world.tracer != nil {
		s.traceUnread()
		firstSources = s.firstSources()
	}
	if s.event {
		s.replaceEventEntities()
	} else {
		s.indexBatch()
	}
	s.world.appeared += len(s.holders)
	if s.world.tracer != nil {
		s.traceShown(firstSources)
	}
}

func (s *store) replaceEventEntities() {
	w := s.world
	for _, e := range s.holders {
		w.move(e, w.tables[nowhere])
		w.release(e)
	}
	s.holders = s.holders[:0]
	for range s.visible.receivers {
		e := w.newHandle()
		w.place(e, w.tables[eventTable])
		s.holders = append(s.holders, e)
	}
	s.reindex()
}

// indexBatch indexes the new batch. It merges repeats, drops firings on the dead,
// and queues again those on entities that are frozen or yet to be made.
func (s *store) indexBatch() {
	w, b := s.world, &s.visible
	receivers, slots, index, anyFrozen := b.receivers, w.slots, s.index, w.depth > 0 && !s.outlives
	kept := 0
	if !anyFrozen {
		s.runs = slices.Grow(s.runs[:0], len(receivers))
		var runs int
		if kept, runs = indexUnique(receivers, slots, index, s.runs[:len(receivers)]); kept == len(receivers) {
			s.runs, s.runsAt = s.runs[:runs], s.runsStamp()
		}
	}
	for i := kept; i < len(receivers); i++ {
		e := receivers[i]
		if int(e.index) >= len(slots) || slots[e.index].generation != e.generation || slots[e.index].table == nowhere ||
			anyFrozen && w.tableOf(e).frozen {
			if s.keepsForAbsent(e, i) {
				b.shift(s.typ, kept, i)
				kept++
			}
			continue
		}
		if int(e.index) >= len(index) {
			s.growIndex(e)
			index = s.index
		}
		if first := int(index[e.index]); first < kept && receivers[first] == e {
			s.mergeInto(first, i)
			continue
		}
		index[e.index] = uint32(kept)
		if kept != i {
			b.shift(s.typ, kept, i)
		}
		kept++
	}
	b.truncate(s.typ, kept)
	s.holders = b.receivers
}

// indexUnique indexes firings up to the first that needs more, and returns their number. On the way it does
// what locate does. It stands apart because, in wasm, a loop is far cheaper if it has no call in it.
//
//go:noinline
func indexUnique(receivers []Entity, slots []slot, index []uint32, runs []run) (indexed, located int) {
	index = index[:min(len(index), len(slots))]
	slots = slots[:len(index)]
	var last *run
	var next uint64 // the table and row that would continue the last run
	for i, e := range receivers {
		at := uint(e.index)
		if at >= uint(len(index)) {
			return i, located
		}
		s := &slots[at]
		if first := int(index[at]); s.generation != e.generation || s.table == nowhere || first < i && receivers[first].index == e.index {
			return i, located
		}
		index[at] = uint32(i)
		place := uint64(s.table)<<32 | uint64(s.row)
		if place == next {
			last.count++
		} else {
			last = &runs[located]
			last.source, last.count, last.starts[inTable], last.starts[inBatch] = s.table, 1, s.row, uint32(i)
			located++
		}
		next = place + 1
	}
	return len(receivers), located
}

// keepsForAbsent reports whether the i-th firing appears although its receiver takes no part in this tick.
func (s *store) keepsForAbsent(e Entity, i int) bool {
	switch {
	case s.outlives:
		return true
	case s.world.Alive(e) || s.world.Pending(e):
		s.typ.ops.copy(s.queued.push(s.typ, e), s.visible.values.at(s.typ, i), 1)
	default:
		s.trace(NoteDrop, e, s.sourceOf(i), droppedByDeath)
	}
	return false
}

func (s *store) mergeInto(first, later int) {
	if s.merge != nil {
		s.merge(s.visible.values.at(s.typ, first), s.visible.values.at(s.typ, later))
	}
	if s.world.tracer != nil {
		reason := "only the first counts"
		if s.merge != nil {
			reason = "the type's rule makes one of the two"
		}
		s.trace(NoteMerge, s.visible.receivers[first], s.sourceOf(later), reason)
	}
}

// reindex rebuilds the index after the visible batch was changed by other means than indexBatch.
func (s *store) reindex() {
	s.version++
	if !s.event {
		s.holders = s.visible.receivers
	}
	for i, e := range s.holders {
		if s.world.Alive(e) {
			s.growIndex(e)
			s.index[e.index] = uint32(i)
		}
	}
}

const droppedByDeath = "the entity is dead"

// dropDead runs as a tick ends, so that a drop is traced in the tick of the death.
func (s *store) dropDead() {
	if s.outlives || len(s.queued.receivers) == 0 {
		return
	}
	dead := func(e Entity) bool { return !s.world.Alive(e) && !s.world.Pending(e) }
	if s.world.tracer != nil {
		s.traceDropped(droppedByDeath, dead)
	}
	s.queued.extract(s.typ, nil, dead)
}

func (s *store) dropQueued(reason string) {
	s.traceDropped(reason, func(Entity) bool { return true })
	s.queued.truncate(s.typ, 0)
}

// followOverlay parks the visible firings of frozen entities and shows again those of thawed ones.
func (s *store) followOverlay() {
	if w := s.world; !s.outlives {
		s.visible.extract(s.typ, &s.parked, w.Frozen)
		s.parked.extract(s.typ, &s.visible, func(e Entity) bool { return !w.Frozen(e) })
		s.reindex()
	}
}
