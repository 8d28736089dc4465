package ecs

import (
	"maps"
	"reflect"
	"slices"
	"unsafe"
)

// archive is a snapshot as plain data, which names types, barriers and systems.
// It leaves out what can be derived, since that would only have to be checked.
// Saves depend on the names of these fields; see [SavedNamer].
type archive struct {
	now                 uint64
	random              Rand
	depth               int
	lastOrder           uint32
	generations, orders []uint32
	free                []uint32
	messenger           Firings `holds:"any"`
	events              []Entity
	tables              []archivedTable
	stores              []archivedStore
	barriers            []archivedBarrier
	watched             []archivedWatcher
	requests            []Message
}

type archivedTable struct {
	entities []Entity
	columns  []archivedColumn
	disabled bool
	depth    int
}

type archivedColumn struct {
	off    bool
	values Firings `holds:"any"`
}

type archivedStore struct {
	key                     string
	event                   bool
	queued, visible, parked archivedBatch
	holders                 []Entity
}

type archivedBatch struct {
	receivers []Entity
	values    Firings
}

type archivedBarrier struct {
	name     Barrier
	pending  []Entity
	commands []archivedCommand
}

type archivedCommand struct {
	op            op
	on            bool
	entity, other Entity
	key           string
	depth         int
	value         Firings `holds:"any"`
}

type archivedWatcher struct {
	system string
	held   []Entity
}

func (w *World) archiveLayout() *layout {
	l, _ := w.layoutOf(reflect.TypeFor[archive]()) // It is plain data.
	return l
}

// EncodeSnapshot turns one of this world's snapshots into bytes for
// [World.DecodeSnapshot]. They name each type and field, and are the same on
// every platform. Package saves adds a version, a checksum and compression.
func (w *World) EncodeSnapshot(s *Snapshot) []byte {
	a := &archive{
		now: s.now, random: s.random, depth: s.depth, lastOrder: s.lastOrder,
		free: orNil(s.free), events: orNil(s.tables[1].entities), requests: orNil(s.requests),
	}
	for _, c := range s.tables[0].columns {
		a.messenger = append(a.messenger, c.typ.boxed(c.values)...)
	}
	for _, t := range s.tables[2:] {
		table := archivedTable{entities: t.entities, disabled: t.disabled, depth: t.depth}
		for _, c := range t.columns {
			table.columns = append(table.columns, archivedColumn{c.off, c.typ.boxed(c.values)})
		}
		a.tables = append(a.tables, table)
	}
	for _, f := range s.stores {
		plain := func(b batch) archivedBatch { return archivedBatch{orNil(b.receivers), f.typ.boxed(b.values)} }
		a.stores = append(a.stores, archivedStore{f.typ.key, f.typ.fired.event, plain(f.queued), plain(f.visible), plain(f.parked), orNil(f.holders)})
	}
	for _, b := range s.barriers {
		a.barriers = append(a.barriers, archivedBarrier{name: b.name, commands: b.commands.archived()})
	}
	for i, at := range s.slots {
		a.generations, a.orders = append(a.generations, at.generation), append(a.orders, at.order)
		if at.table == nowhere && at.row != 0 {
			b := &a.barriers[at.row-1]
			b.pending = append(b.pending, Entity{uint32(i), at.generation})
		}
	}
	for _, system := range slices.Sorted(maps.Keys(s.watched)) {
		a.watched = append(a.watched, archivedWatcher{system, s.watched[system]})
	}
	e := wireWriter{world: w, names: map[string]int{}, structs: map[*layout]string{}}
	e.value(w.archiveLayout(), unsafe.Pointer(a))
	return e.out
}

// orNil hides whether an empty list was ever used, so that one state has one encoding.
func orNil[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

func (l *commandList) archived() (list []archivedCommand) {
	for _, c := range l.list {
		one := archivedCommand{op: c.op, on: c.on, entity: c.entity, other: c.other}
		if c.op == opCreate {
			one.depth = c.number
		}
		if c.typ != nil {
			one.key = c.typ.key
		}
		if value := l.valueOf(&c); value != nil {
			one.value = c.typ.boxed(rawSlice{value, 1, 1})
		}
		list = append(list, one)
	}
	return list
}

// boxed lists pointers to values.
func (t *Type) boxed(values rawSlice) Firings {
	list := make(Firings, values.len)
	for i := range list {
		list[i] = reflect.NewAt(t.layout.typ, values.at(t, i)).Interface()
	}
	return list
}
