package ecs

import (
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// Tables with a fixed id. None of them is found by key.
const (
	nowhere = iota
	messengerTable
	eventTable
	firstOrdinaryTable
)

// tableKey is all that the entities of one table have in common. Keeping
// disabled things in tables of their own keeps every column slice dense.
type tableKey struct {
	stored   mask
	off      mask // stored, but disabled
	disabled bool
	depth    int // open overlays when the entities were made
}

// table holds the entities of one archetype, a column per component.
type table struct {
	id       uint32
	entities []Entity
	columns  []column
	// version changes whenever a row comes or goes, or the columns move.
	version uint64
	frozen  bool
	// hooked is set if destroying an entity here takes more than removing its row.
	hooked bool
	// related is set if a column is a relation.
	related bool
	// wordCopyable is set if every column is pointer-free and a multiple of 8 bytes.
	wordCopyable bool
	// edges gives, by type id, the table that differs by just that type.
	edges []*table
	// rank orders tables by what they hold, so that iteration order does not
	// depend on which tables happened to be made first.
	rank string
	tableKey
}

type column struct {
	data unsafe.Pointer
	size uintptr
	// wordCopyable is set if a value is pointer-free and a multiple of 8 bytes.
	wordCopyable bool
	typ          *Type
}

func newColumn(t *Type) column {
	l := t.layout
	return column{size: l.size, wordCopyable: !l.pointers && l.size%8 == 0, typ: t}
}

func (c *column) at(row int) unsafe.Pointer { return unsafe.Add(c.data, uintptr(row)*c.size) }

func (w *World) addTable(t *table) {
	t.id = uint32(len(w.tables))
	w.tables = append(w.tables, t)
	for _, typ := range w.types {
		typ.stored = append(typ.stored, nil)
		typ.enabled = append(typ.enabled, nil)
	}
}

// tableFor finds or makes the table of a key.
func (w *World) tableFor(key tableKey) *table {
	if t := w.tableByKey[key]; t != nil {
		return t
	}
	t := &table{tableKey: key, frozen: key.depth < w.depth, wordCopyable: true}
	for _, typ := range w.types {
		if key.stored.has(typ.id) {
			t.columns = append(t.columns, newColumn(typ))
			t.wordCopyable = t.wordCopyable && t.columns[len(t.columns)-1].wordCopyable
			t.related = t.related || typ.relation != nil
			t.hooked = t.hooked || len(typ.onRemove) > 0 || typ == &w.parents.t || typ == &w.children.t
		}
	}
	t.sortColumns()
	rank := []string{strconv.Itoa(key.depth), strconv.FormatBool(key.disabled)}
	for _, c := range t.columns {
		rank = append(rank, c.typ.key)
		if key.off.has(c.typ.id) {
			rank = append(rank, "off")
		}
	}
	t.rank = strings.Join(rank, " ")
	w.addTable(t)
	w.tableByKey[key] = t
	at, _ := slices.BinarySearchFunc(w.ranked, t, compareTables)
	w.ranked = slices.Insert(w.ranked, at, t)
	return t
}

func (t *table) sortColumns() {
	slices.SortFunc(t.columns, func(a, b column) int { return strings.Compare(a.typ.key, b.typ.key) })
}

func compareTables(a, b *table) int { return strings.Compare(a.rank, b.rank) }

// neighbour is the table that has typ if t lacks it, and lacks it if t has it.
func (w *World) neighbour(t *table, typ *Type) *table {
	if typ.id < len(t.edges) && t.edges[typ.id] != nil {
		return t.edges[typ.id]
	}
	key := t.tableKey
	key.stored.set(typ.id, !key.stored.has(typ.id))
	key.off.set(typ.id, false)
	if missing := typ.id + 1 - len(t.edges); missing > 0 {
		t.edges = append(t.edges, make([]*table, missing)...)
	}
	t.edges[typ.id] = w.tableFor(key)
	return t.edges[typ.id]
}

// grow makes room for extra more rows.
func (t *table) grow(extra int) {
	rows := len(t.entities)
	if rows+extra > cap(t.entities) {
		t.resize(grownCapacity(cap(t.entities), rows+extra))
	}
}

func (t *table) resize(capacity int) {
	t.version++
	t.entities = append(make([]Entity, 0, capacity), t.entities...)
	if len(t.columns) > 0 {
		w := t.columns[0].typ.world
		w.moves++
		for _, e := range t.entities {
			w.touch(e)
		}
	}
	for i := range t.columns {
		c := &t.columns[i]
		data := c.typ.ops.alloc(capacity)
		c.typ.ops.copy(data, c.data, len(t.entities))
		c.data = data
		t.publish(c)
	}
}

// publish tells a column's type where its values are now.
func (t *table) publish(c *column) {
	c.typ.stored[t.id] = c.data
	if !t.off.has(c.typ.id) {
		c.typ.enabled[t.id] = c.data
	}
}

// place gives a new entity a row in t. The caller fills the row.
func (w *World) place(e Entity, t *table) int {
	row := len(t.entities)
	if row == cap(t.entities) {
		t.grow(1)
	}
	t.entities = t.entities[:row+1]
	t.entities[row] = e
	t.version++
	w.moves++
	w.touch(e)
	w.lastOrder++
	w.slots[e.index] = slot{generation: e.generation, table: t.id, row: uint32(row), order: w.lastOrder}
	if w.tracer != nil && !w.loading && t.id != eventTable {
		w.tracer(Note{Kind: NoteSpawn, Entity: e})
	}
	return row
}

// move swap-removes e's row, and appends it to another table unless that is table
// nowhere. It copies the components that both have; the caller fills new columns.
func (w *World) move(e Entity, to *table) {
	s := &w.slots[e.index]
	from, row := w.tables[s.table], int(s.row)
	last, newRow := len(from.entities)-1, len(to.entities)
	if to.id != nowhere {
		if newRow == cap(to.entities) {
			to.grow(1)
		}
		to.entities = to.entities[:newRow+1]
		to.entities[newRow] = e
		to.version++
	}
	for i := range from.columns {
		c := &from.columns[i]
		gap, end := c.at(row), c.at(last)
		kept := c.typ.stored[to.id]
		if kept != nil {
			kept = unsafe.Add(kept, uintptr(newRow)*c.size)
		}
		if !c.wordCopyable {
			c.typ.ops.move(kept, gap, end)
			continue
		}
		// A call to memmove costs more in wasm than these few words do.
		for at := uintptr(0); at < c.size; at += 8 {
			word := (*uint64)(unsafe.Add(gap, at))
			if kept != nil {
				*(*uint64)(unsafe.Add(kept, at)) = *word
			}
			*word = *(*uint64)(unsafe.Add(end, at))
		}
	}
	w.dropLast(from, row)
	s.table, s.row = to.id, uint32(newRow)
}

// dropLast ends a swap-remove: the table's last entity takes the freed row.
func (w *World) dropLast(from *table, row int) {
	last := len(from.entities) - 1
	moved := from.entities[last]
	w.touch(from.entities[row])
	w.touch(moved)
	from.entities[row] = moved
	from.entities = from.entities[:last]
	from.version++
	w.moves++
	w.slots[moved.index].row = uint32(row)
}

// occupiedTables lists the ordinary tables that hold entities, in rank order.
func (w *World) occupiedTables() []*table {
	return slices.DeleteFunc(slices.Clone(w.ranked), func(t *table) bool { return len(t.entities) == 0 })
}
