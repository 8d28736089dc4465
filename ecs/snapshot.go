package ecs

import (
	"fmt"
	"slices"
	"unsafe"
)

// Snapshot is a deep copy of all that [World.Hash] covers, and of the host's
// waiting requests. It never changes, and can be restored any number of times.
type Snapshot struct {
	// world is where it was taken, and nil if it was decoded or changed.
	world     *World
	configs   uint64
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
	table    *table // in the snapshot's world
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

// Snapshot copies the world's state. Call it between ticks. To do so in every tick, use a [Checkpoint].
func (w *World) Snapshot() *Snapshot {
	s := &Snapshot{}
	w.copyState(s, nil, "Snapshot")
	return s
}

// copyState uses again the lists that s has.
func (w *World) copyState(s *Snapshot, a *arena, call string) {
	w.schedule.mustBeIdle(call)
	w.mustBeUnlocked(call)
	sameConfigs := s.world == w && s.configs == w.configs
	s.world, s.configs = w, w.configs
	s.now, s.random, s.depth, s.count, s.lastOrder = w.now, w.random, w.depth, w.count, w.lastOrder
	s.slots, s.free = append(s.slots[:0], w.slots...), append(s.free[:0], w.free...)

	s.tables = s.tables[:0]
	extend(&s.tables).copyOf(w.tables[messengerTable], a, sameConfigs)
	extend(&s.tables).copyOf(w.tables[eventTable], a, false)
	for _, t := range w.ranked {
		if len(t.entities) > 0 {
			extend(&s.tables).copyOf(t, a, false)
		}
	}
	s.stores = s.stores[:0]
	for _, f := range w.stores {
		if t := f.typ; len(f.queued.receivers)+len(f.holders)+len(f.parked.receivers) > 0 {
			saved := extend(&s.stores)
			saved.typ, saved.holders = t, append(saved.holders[:0], f.holders...)
			saved.queued.copyOf(&f.queued, t, a)
			saved.visible.copyOf(&f.visible, t, a)
			saved.parked.copyOf(&f.parked, t, a)
		}
	}
	s.barriers = s.barriers[:0]
	for _, b := range w.schedule.barriers {
		saved := extend(&s.barriers)
		saved.name = b.name
		saved.commands.reset(w)
		saved.commands.appendAll(&b.commands.commandList, sameType)
	}
	if s.watched == nil {
		s.watched = map[string][]Entity{}
	}
	for _, system := range w.schedule.systems {
		if held := system.watcher.held; len(held) > 0 || len(s.watched) > 0 && s.watched[system.Name] != nil {
			s.watched[system.Name] = append(s.watched[system.Name][:0], held...)
		}
	}
	w.host.lock.Lock()
	defer w.host.lock.Unlock()
	s.requests = append(s.requests[:0], w.host.requests...)
}

// extend returns a new last element, which is what an earlier use left there.
func extend[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}

// copyOf leaves the configs that it has if they are the same. They are never in an arena.
func (saved *savedTable) copyOf(t *table, a *arena, sameConfigs bool) {
	saved.table, saved.disabled, saved.depth = t, t.disabled, t.depth
	saved.entities, saved.columns = append(saved.entities[:0], t.entities...), saved.columns[:0]
	for i := range t.columns {
		c, into := &t.columns[i], extend(&saved.columns)
		if c.typ.kind != KindConfig {
			*into = savedColumn{c.typ, t.off.has(c.typ.id), c.typ.cloneValuesIn(a, c.data, len(t.entities))}
		} else if !sameConfigs {
			*into = savedColumn{typ: c.typ, values: c.typ.cloneValues(c.data, 1)}
		}
	}
}

func (b *batch) copyOf(other *batch, t *Type, a *arena) {
	b.receivers, b.values = append(b.receivers[:0], other.receivers...), t.cloneValuesIn(a, other.values.data, other.values.len)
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
	w.restore(s, nil)
	return nil
}

func (w *World) restore(s *Snapshot, a *arena) {
	if w.restores++; s.depth != w.depth {
		w.epoch++
	}
	w.now, w.random, w.depth, w.count, w.lastOrder = s.now, s.random, s.depth, s.count, s.lastOrder
	w.newDepth, w.frozenAt = s.depth, 0
	w.slots, w.free = append(w.slots[:0], s.slots...), append(w.free[:0], s.free...)
	w.moves++
	w.restoreCommands(s)
	w.restoreTables(s, a)
	w.restoreStores(s, a)
	for _, r := range w.relations {
		r.forget()
	}
	for _, system := range w.schedule.systems {
		if system.Started != nil || system.Stopped != nil {
			system.watcher.restore(s.watched[system.Name])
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
}

// own is this world's record of a type that may be another world's.
func (w *World) own(t *Type) *Type {
	if t.world == w {
		return t
	}
	return w.byGoType[t.layout.typ]
}

// prepareFor registers the types that the snapshot's world met only as it ran.
func (w *World) prepareFor(s *Snapshot) error {
	if s.world == w {
		return nil
	}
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

func (w *World) restoreTables(s *Snapshot, a *arena) {
	sameConfigs := s.world == w && s.configs == w.configs
	if w.configs = s.configs; s.world != w {
		w.configsChanged()
	}
	for _, t := range w.tables[eventTable:] {
		for i := 0; i < len(t.columns) && len(t.entities) > 0; i++ {
			if c := &t.columns[i]; c.typ.layout.pointers {
				c.typ.ops.clear(c.data, len(t.entities))
			}
		}
		t.entities, t.frozen = t.entities[:0], t.id != eventTable && t.depth < w.depth
	}
	for i := range s.tables {
		saved, t := &s.tables[i], w.tables[min(messengerTable+i, eventTable)]
		if s.world == w {
			t = saved.table
		} else if messengerTable+i >= firstOrdinaryTable {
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
			if own := w.own(c.typ); own.kind != KindConfig {
				own.copyDeeplyIn(a, unsafe.Add(own.stored[t.id], uintptr(first)*own.layout.size), c.values.data, c.values.len)
			} else if !sameConfigs {
				own.copyDeeply(own.sharedCell(), c.values.data, 1)
			}
		}
	}
	for _, t := range w.types {
		if t.shared != nil && t.shared.build != nil {
			t.shared.disposed = w.status.Scene == ""
		}
	}
}

func (w *World) restoreStores(s *Snapshot, a *arena) {
	for _, f := range w.stores {
		f.queued.truncate(f.typ, 0)
		f.visible.truncate(f.typ, 0)
		f.parked.truncate(f.typ, 0)
		f.holders = f.holders[:0]
		f.resetTrace()
	}
	for i := range s.stores {
		saved := &s.stores[i]
		t := w.own(saved.typ)
		f := t.fired
		f.queued.appendAll(&saved.queued, t, a)
		f.visible.appendAll(&saved.visible, t, a)
		f.parked.appendAll(&saved.parked, t, a)
		if f.event {
			f.holders = append(f.holders, saved.holders...)
		}
		f.reindex()
	}
}

func (b *batch) appendAll(other *batch, t *Type, a *arena) {
	for i, e := range other.receivers {
		t.copyDeeplyIn(a, b.push(t, e), other.values.at(t, i), 1)
	}
}
