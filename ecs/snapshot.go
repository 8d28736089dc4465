package ecs

import (
	"fmt"
	"slices"
	"unsafe"
)

// Snapshot is a deep copy of all that [World.Hash] covers, and of the host's
// waiting requests. It never changes, and can be restored any number of times.
type Snapshot struct {
	now       uint64
	random    Rand
	depth     int
	count     int
	lastOrder uint32
	slots     []slot
	free      []uint32
	// tables starts with the Messenger's and the event entities'.
	tables   []savedTable
	stores   []savedStore
	barriers []savedBarrier
	watched  map[string][]Entity
	requests []Message
	// unsaved are the Messenger's collections that a decoded snapshot lacks.
	unsaved []*Type
}

type savedTable struct {
	entities []Entity
	columns  []savedColumn
	disabled bool
	depth    int
}

type savedColumn struct {
	typ    *Type
	off    bool
	values rawSlice
}

type savedStore struct {
	typ                     *Type
	queued, visible, parked batch
	holders                 []Entity
}

type savedBarrier struct {
	name     Barrier
	commands commandList
}

// Tick is the number of the last tick before the snapshot.
func (s *Snapshot) Tick() uint64 { return s.now }

// Snapshot copies the world's state. Call it between ticks.
func (w *World) Snapshot() *Snapshot {
	w.schedule.mustBeIdle("Snapshot")
	w.mustBeUnlocked("Snapshot")
	s := &Snapshot{
		now: w.now, random: w.random, depth: w.depth, count: w.count, lastOrder: w.lastOrder,
		slots: slices.Clone(w.slots), free: slices.Clone(w.free), watched: map[string][]Entity{},
	}
	for _, t := range append([]*table{w.tables[messengerTable], w.tables[eventTable]}, w.occupiedTables()...) {
		saved := savedTable{entities: slices.Clone(t.entities), disabled: t.disabled, depth: t.depth}
		for _, c := range t.columns {
			saved.columns = append(saved.columns, savedColumn{c.typ, t.off.has(c.typ.id), c.typ.cloneValues(c.data, len(t.entities))})
		}
		s.tables = append(s.tables, saved)
	}
	for _, f := range w.stores {
		if t := f.typ; len(f.queued.receivers)+len(f.holders)+len(f.parked.receivers) > 0 {
			s.stores = append(s.stores, savedStore{t, f.queued.clone(t), f.visible.clone(t), f.parked.clone(t), slices.Clone(f.holders)})
		}
	}
	for _, b := range w.schedule.barriers {
		saved := savedBarrier{name: b.name}
		saved.commands.appendAll(&b.commands.commandList, sameType)
		s.barriers = append(s.barriers, saved)
	}
	for _, system := range w.schedule.systems {
		if len(system.watcher.held) > 0 {
			s.watched[system.Name] = slices.Clone(system.watcher.held)
		}
	}
	w.host.lock.Lock()
	defer w.host.lock.Unlock()
	s.requests = slices.Clone(w.host.requests)
	return s
}

func (b *batch) clone(t *Type) batch {
	return batch{slices.Clone(b.receivers), t.cloneValues(b.values.data, b.values.len)}
}

// OnRestore calls rebuild after each [World.Restore], for systems that keep caches.
func (w *World) OnRestore(rebuild func()) { w.onRestore = append(w.onRestore, rebuild) }

// Restore puts the world in a snapshot's state, without running hooks. Call it
// between ticks. The snapshot may come from another world that was set up in
// the same way; if this world lacks what it needs, Restore fails and changes nothing.
func (w *World) Restore(s *Snapshot) error {
	w.schedule.mustBeIdle("Restore")
	w.mustBeUnlocked("Restore")
	if err := w.prepareFor(s); err != nil {
		return err
	}
	w.now, w.random, w.depth, w.count, w.lastOrder = s.now, s.random, s.depth, s.count, s.lastOrder
	w.newDepth, w.frozenAt = s.depth, 0
	w.slots, w.free = append(w.slots[:0], s.slots...), append(w.free[:0], s.free...)
	w.epoch++
	w.restoreCommands(s)
	w.restoreTables(s)
	w.restoreStores(s)
	for _, r := range w.relations {
		r.forget()
	}
	for _, system := range w.schedule.systems {
		system.watcher = watcher{}
		for _, e := range s.watched[system.Name] {
			system.watcher.hold(e)
		}
	}
	w.host.lock.Lock()
	w.host.requests = slices.Clone(s.requests)
	w.host.waiting.Store(int32(len(s.requests)))
	w.host.lock.Unlock()
	for _, t := range s.unsaved {
		if own := w.own(t); own != nil {
			own.startCollection()
		}
	}
	for _, rebuild := range w.onRestore {
		rebuild()
	}
	return nil
}

// own is this world's record of a type that may be another world's.
func (w *World) own(t *Type) *Type { return w.byGoType[t.layout.typ] }

// prepareFor registers the types that the snapshot's world met only as it ran.
func (w *World) prepareFor(s *Snapshot) error {
	var needed []*Type
	for _, t := range s.tables {
		for _, c := range t.columns {
			needed = append(needed, c.typ)
		}
	}
	for _, saved := range s.stores {
		needed = append(needed, saved.typ)
	}
	for _, b := range s.barriers {
		if !slices.ContainsFunc(w.schedule.barriers, func(own *barrier) bool { return own.name == b.name }) {
			return fmt.Errorf("the snapshot needs barrier %q, which this world lacks", b.name)
		}
		for _, c := range b.commands.list {
			if own := w.byGoType; c.op == opLink && (own[c.typ.layout.typ] == nil || own[c.typ.layout.typ].relation == nil) {
				return fmt.Errorf("the snapshot needs the relation %s, which this world lacks", c.typ.name)
			} else if c.typ != nil {
				needed = append(needed, c.typ)
			}
		}
	}
	for _, t := range needed {
		own := w.own(t)
		if own == nil && (t.shared != nil || t.fired != nil && t.fired.hasRules) ||
			own != nil && (own.kind != t.kind || t.fired != nil && own.fired.event != t.fired.event) {
			return fmt.Errorf("the snapshot holds %s as %s, which this world has not registered in the same way", t.name, t.kind)
		}
	}
	for _, t := range needed {
		w.typeFor(t.ops, t.kind)
	}
	return nil
}

func (w *World) restoreCommands(s *Snapshot) {
	for _, b := range w.schedule.barriers {
		b.commands.reset(w)
	}
	for i := range s.barriers {
		w.barrierNamed(s.barriers[i].name).commands.appendAll(&s.barriers[i].commands, w.own)
	}
	for i := range w.slots {
		if reserved := &w.slots[i]; reserved.table == nowhere && reserved.row != 0 {
			reserved.row = w.barrierNamed(s.barriers[reserved.row-1].name).id + 1
		}
	}
}

func (w *World) restoreTables(s *Snapshot) {
	for _, t := range w.tables[eventTable:] {
		for _, c := range t.columns {
			c.typ.ops.clear(c.data, len(t.entities))
		}
		t.entities, t.frozen = t.entities[:0], t.id != eventTable && t.depth < w.depth
	}
	for i, saved := range s.tables {
		t := w.tables[min(messengerTable+i, eventTable)]
		if messengerTable+i >= firstOrdinaryTable {
			key := tableKey{disabled: saved.disabled, depth: saved.depth}
			for _, c := range saved.columns {
				key.stored.set(w.own(c.typ).id, true)
				key.off.set(w.own(c.typ).id, c.off)
			}
			t = w.tableFor(key)
		}
		// Two tables of a save become one if the type that told them apart is gone.
		first := 0
		if t.id != messengerTable {
			first = len(t.entities)
			t.grow(len(saved.entities))
			t.entities = append(t.entities, saved.entities...)
		}
		for i, e := range saved.entities {
			w.slots[e.index].table, w.slots[e.index].row = t.id, uint32(first+i)
		}
		for _, c := range saved.columns {
			own := w.own(c.typ)
			own.copyDeeply(unsafe.Add(own.stored[t.id], uintptr(first)*own.layout.size), c.values.data, c.values.len)
		}
	}
	for _, t := range w.types {
		if t.shared != nil && t.shared.build != nil {
			t.shared.disposed = w.status.Scene == ""
		}
	}
}

func (w *World) restoreStores(s *Snapshot) {
	for _, f := range w.stores {
		f.queued, f.visible, f.parked, f.holders = batch{}, batch{}, batch{}, nil
		f.resetTrace()
	}
	for _, saved := range s.stores {
		t := w.own(saved.typ)
		f := t.fired
		f.queued, f.visible, f.parked = saved.queued.clone(t), saved.visible.clone(t), saved.parked.clone(t)
		f.holders = slices.Clone(saved.holders)
		f.reindex()
	}
}
