package ecs

import (
	"slices"
	"unsafe"
)

// Components are written through plain pointers, so a write cannot be seen. What can be seen is that a pointer was
// handed out. The world marks that by blocks of entity indexes, and by whole tables for queries.

const blockShift = 4

// marks has a byte for each block. Indexes past its end wrap round.
type marks [1 << 16]uint8

// markSet is written by jobs at the same time, but only ever from 0 to 1.
type markSet struct {
	// lent blocks have had a pointer handed out, which its holder may keep.
	lent marks
	// touched blocks have been written, or have had a row come, go or move.
	touched marks
	// tables have had a column handed out by a query. They go by their ids, which wrap round too.
	tables marks

	readers []*Changes
}

//go:norace
func (m *marks) set(e Entity) {
	// Tested first, so that jobs do not fight over a cache line.
	if at := &m[uint16(e.index>>blockShift)]; *at == 0 {
		*at = 1
	}
}

func (w *World) touch(e Entity) { w.marks.touched[uint16(e.index>>blockShift)] = 1 }

// Changes tells a cache which entities may have changed since it last asked, so that the others cost it nothing.
// It reports more than did change, and is no part of the state.
type Changes struct {
	_     private
	world *World
	marks *markSet
	key   *Type // only entities that have it are of interest

	lent, touched blockSet
	tables        []*table
	rewritten     []Entity
	// A loan lasts to the end of its system's turn, so one that is reported within a turn is reported again.
	openLent   blockSet
	openTables []*table

	epoch, structure uint64
	block            [1 << blockShift]Entity
}

// NewChanges watches some types on the entities that have the type key.
func NewChanges(_ private, key *Type, watched ...*Type) *Changes {
	w := key.world
	for _, t := range watched {
		if t.relation != nil {
			panic("ecs: NewChanges cannot watch the relation " + t.name + "; use a ChangeSystem")
		}
		if own := t.marks; own != nil && own != w.marks {
			for _, c := range own.readers {
				c.marks, w.marks.readers = w.marks, append(w.marks.readers, c)
			}
		}
		t.markIn(w.marks)
	}
	return w.marks.newReader(key)
}

// NewWrites is [NewChanges] for the values of one type alone. It need not report entities that come, go or move,
// nor what happens to their other components.
func NewWrites(_ private, t *Type) *Changes {
	if t.relation != nil {
		panic("ecs: NewWrites cannot watch the relation " + t.name + "; use a ChangeSystem")
	} else if t.marks == nil {
		t.markIn(&markSet{})
	}
	return t.marks.newReader(t)
}

func (t *Type) markIn(m *markSet) {
	t.marks, t.lent, t.touched, t.watched = m, &m.lent, &m.touched, true
}

func (m *markSet) newReader(key *Type) *Changes {
	key.world.epoch++ // Queries work out again whether they lend.
	m.readers = append(m.readers, &Changes{world: key.world, marks: m, key: key})
	return m.readers[len(m.readers)-1]
}

// Restructured reports whether any entity or component has come, gone or moved since the last [Changes.Begin].
func (c *Changes) Restructured() bool {
	return c.structure != c.world.moves || c.epoch != c.world.epoch+c.world.restores
}

// Begin gathers the changes. If all is set, anything may have changed, and the caller looks at every entity first.
func (c *Changes) Begin() (all bool) {
	w := c.world
	w.collectMarks(c.marks)
	all, c.epoch, c.structure = c.epoch != w.epoch+w.restores, w.epoch+w.restores, w.moves
	if all {
		c.touched.clear()
		c.rewritten = c.rewritten[:0]
	}
	return all
}

// Visit passes on what Begin gathered. The handles may be dead. With lent, their components may be written again
// for as long as they stay where they are. With table, they have the same types. idle says that the running system holds no pointer.
func (c *Changes) Visit(idle bool, visit func(entities []Entity, lent, table bool)) {
	for _, block := range c.openLent.list {
		c.lent.add(block)
	}
	for _, t := range c.openTables {
		c.addTable(t)
	}
	c.openLent.clear()
	c.openTables = c.openTables[:0]

	for _, block := range c.touched.list {
		if !c.lent.has(block) {
			c.visitBlock(block, false, visit)
		}
	}
	for _, block := range c.lent.list {
		if c.visitBlock(block, true, visit); !idle {
			c.openLent.add(block)
		}
	}
	visit(c.rewritten, false, false)
	for _, t := range c.tables {
		if len(t.entities) > 0 {
			visit(t.entities, true, true)
		}
		if !idle {
			c.openTables = append(c.openTables, t)
		}
	}
	c.touched.clear()
	c.lent.clear()
	c.tables, c.rewritten = c.tables[:0], c.rewritten[:0]
}

// Rewrote tells the other caches that the caller has written to e through [Component.Read].
func (c *Changes) Rewrote(e Entity) {
	w := c.world
	for _, other := range c.marks.readers {
		switch {
		case other == c || other.key.stored[w.slots[e.index].table] == nil:
		case len(other.rewritten) < len(w.slots):
			other.rewritten = append(other.rewritten, e)
		default:
			other.touched.add(uint16(e.index >> blockShift)) // It has not asked for a long time.
		}
	}
}

func (c *Changes) visitBlock(block uint16, lent bool, visit func(entities []Entity, lent, table bool)) {
	slots := c.world.slots
	for first := int(block) << blockShift; first < len(slots); first += len(marks{}) << blockShift {
		entities := c.block[:min(len(c.block), len(slots)-first)]
		for i := range entities {
			entities[i] = Entity{uint32(first + i), slots[first+i].generation}
		}
		visit(entities, lent, false)
	}
}

func (c *Changes) addTable(t *table) {
	if c.key.stored[t.id] != nil && !slices.Contains(c.tables, t) {
		c.tables = append(c.tables, t)
	}
}

// collectMarks hands the marks to every reader, and clears them.
func (w *World) collectMarks(m *markSet) {
	words := min(len(w.slots)>>blockShift/8+1, len(marks{})/8)
	lent, touched := unsafe.Slice((*uint64)(unsafe.Pointer(&m.lent)), words), unsafe.Slice((*uint64)(unsafe.Pointer(&m.touched)), words)
	for i := nextMarked(lent, touched, 0); i < words; i = nextMarked(lent, touched, i+1) {
		for block := 8 * i; block < 8*i+8; block++ {
			for _, c := range m.readers {
				if m.lent[block] != 0 {
					c.lent.add(uint16(block))
				}
				if m.touched[block] != 0 {
					c.touched.add(uint16(block))
				}
			}
		}
		lent[i], touched[i] = 0, 0
	}
	for _, t := range w.tables {
		if m.tables[uint16(t.id)] != 0 {
			for _, c := range m.readers {
				c.addTable(t)
			}
		}
	}
	clear(m.tables[:min(len(w.tables), len(m.tables))])
}

//go:noinline
func nextMarked(lent, touched []uint64, i int) int {
	for i < len(lent) && lent[i]|touched[i] == 0 {
		i++
	}
	return i
}

// lend marks what a loop over the query hands out.
//
//go:norace
func (q *Query) lend() {
	var last *markSet
	for _, t := range q.own {
		switch {
		case t.relation != nil:
			t.relation.markStale()
		case t.marks == nil || t.marks == last:
		case len(q.all.fired) > 0:
			last = t.marks
			for _, e := range q.all.fired[0].holders {
				last.lent.set(e)
			}
		default:
			last = t.marks
			for _, table := range q.tables {
				last.tables[uint16(table.id)] = 1
			}
		}
	}
}

// blockSet lists blocks, each once.
type blockSet struct {
	list []uint16
	bits [len(marks{}) / 64]uint64
}

func (s *blockSet) has(block uint16) bool { return s.bits[block/64]>>(block%64)&1 != 0 }

func (s *blockSet) add(block uint16) {
	if !s.has(block) {
		s.bits[block/64] |= 1 << (block % 64)
		s.list = append(s.list, block)
	}
}

func (s *blockSet) clear() {
	for _, block := range s.list {
		s.bits[block/64] = 0
	}
	s.list = s.list[:0]
}
