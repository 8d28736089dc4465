package ecs

import (
	"cmp"
	"slices"
	"unsafe"
)

// relation is the reverse index of one relation. It is a cache of the components, which alone are state.
//
// A target's list holds at least its sources. Those that have died or point elsewhere are dropped when it is read.
type relation struct {
	typ    *Type
	offset uintptr
	policy OnTargetDestroyed

	// listed has, by a source's index, the list that it was last put on.
	listed []listing
	// listAt has, by a target's index, one more than its place in lists.
	listAt []uint32
	lists  []sourceList
	spare  []uint32
	// unsettled sources point at what is not, or not yet, an ordinary living entity.
	unsettled []Entity
	// readers counts the open loops over lists, which must not be changed in place meanwhile.
	readers int

	// marks has the blocks of links that may have been written, and stale stands for all of them.
	marks *marks
	stale bool
	// A pointer may be written after the index has been read, so marks stay open until the turn is over, and
	// staleOpen until the loop is.
	open, staleOpen bool
	turn            uint64
}

type listing struct {
	generation uint32
	target     Entity
}

type sourceList struct {
	target  Entity
	sources []Entity
	// newest is the greatest order among the sources.
	newest   uint32
	unsorted bool
}

// markOpen is a mark that has been read, but whose pointer may still be in use.
const markOpen = 2

// mark notes that e's value may be written.
//
//go:norace
func (t *Type) mark(e Entity) { t.touched[uint16(e.index>>blockShift)], t.written = 1, true }

// markRelations notes the links of an entity that is new in t.
func (t *table) markRelations(e Entity) {
	for i := range t.columns {
		t.columns[i].typ.mark(e)
	}
}

// markStale notes that any link may be written.
//
//go:norace
func (r *relation) markStale() { r.stale, r.typ.written = true, true }

// forget empties the index, and keeps its memory.
func (r *relation) forget() {
	for i := range r.lists {
		if !r.lists[i].target.IsZero() {
			r.free(&r.lists[i])
		}
	}
	clear(r.listed)
	r.unsettled = r.unsettled[:0]
	r.markStale()
}

// sync brings the index up to date.
func (r *relation) sync() {
	if r.typ.written || r.open {
		r.catchUp(false)
	}
}

func (r *relation) catchUp(closing bool) {
	w := r.typ.world
	closing = closing || r.turn != w.schedule.turn
	all := r.stale || r.staleOpen && (closing || w.loops == 0)
	if w.jobs.running || !r.typ.written && !closing && !all {
		return
	}
	if all {
		for _, t := range w.tables[firstOrdinaryTable:] {
			for row := 0; r.typ.stored[t.id] != nil && row < len(t.entities); row++ {
				r.index(t.entities[row], r.targetAt(t.id, uint32(row)))
			}
		}
		r.stale, r.staleOpen = false, w.loops != 0 && r.stale
	}
	words := unsafe.Slice((*uint64)(unsafe.Pointer(r.marks)), min(len(w.slots)>>blockShift/8+1, len(marks{})/8))
	wanted := uint64(0x0101010101010101)
	if closing {
		wanted |= markOpen * wanted
	}
	for i, word := range words {
		if word&wanted != 0 {
			r.readMarks(8*i, closing)
		}
	}
	r.open, r.typ.written, r.turn = r.typ.written || r.staleOpen || r.open && !closing, false, w.schedule.turn
}

// readMarks reads the eight blocks from first on.
func (r *relation) readMarks(first int, closing bool) {
	slots, stored := r.typ.world.slots, r.typ.stored
	for block := first; block < first+8; block++ {
		switch mark := &r.marks[block]; {
		case *mark == 1:
			*mark = markOpen
		case *mark == markOpen && closing:
			*mark = 0
		default:
			continue
		}
		for start := block << blockShift; start < len(slots); start += len(marks{}) << blockShift {
			for i := start; i < min(start+1<<blockShift, len(slots)); i++ {
				if s := &slots[i]; stored[s.table] != nil {
					if target := r.targetAt(s.table, s.row); i >= len(r.listed) || r.listed[i] != (listing{s.generation, target}) {
						r.index(Entity{uint32(i), s.generation}, target)
					}
				}
			}
		}
	}
}

func (r *relation) targetAt(table, row uint32) Entity {
	return *(*Entity)(unsafe.Add(r.typ.stored[table], uintptr(row)*r.typ.layout.size+r.offset))
}

// points reports whether source has a link to target, even a disabled one.
func (r *relation) points(source, target Entity) bool {
	slots := r.typ.world.slots
	if int(source.index) >= len(slots) {
		return false
	}
	s := &slots[source.index]
	return s.generation == source.generation && r.typ.stored[s.table] != nil && r.targetAt(s.table, s.row) == target
}

func (r *relation) index(source, target Entity) {
	w := r.typ.world
	if missing := len(w.slots) - len(r.listed); missing > 0 {
		r.listed, r.listAt = append(r.listed, make([]listing, missing)...), append(r.listAt, make([]uint32, missing)...)
	}
	if r.listed[source.index] == (listing{source.generation, target}) {
		return
	}
	if alive := w.Alive(target); !alive || w.slots[target.index].table == eventTable {
		if r.unsettled = append(r.unsettled, source); !alive && !w.Pending(target) {
			r.listed[source.index] = listing{source.generation, target}
			return
		}
	}
	list := r.listOf(target)
	if list == nil {
		list = r.newList(target)
	}
	if n := len(list.sources); n == cap(list.sources) && n > 0 {
		// Room for as many again keeps this from happening often.
		r.tidy(list)
		list.sources = slices.Grow(list.sources, len(list.sources))
	}
	order := w.slots[source.index].order
	list.sources, list.unsorted, list.newest = append(list.sources, source), list.unsorted || order <= list.newest, max(order, list.newest)
	r.listed[source.index] = listing{source.generation, target}
}

func (r *relation) listOf(target Entity) *sourceList {
	if int(target.index) < len(r.listAt) {
		if at := r.listAt[target.index]; at != 0 && r.lists[at-1].target == target {
			return &r.lists[at-1]
		}
	}
	return nil
}

func (r *relation) newList(target Entity) *sourceList {
	at := &r.listAt[target.index]
	if *at != 0 {
		r.free(&r.lists[*at-1]) // Its target was cancelled, or was an event.
	}
	if last := len(r.spare) - 1; last >= 0 {
		*at, r.spare = r.spare[last], r.spare[:last]
	} else {
		r.lists = append(r.lists, sourceList{})
		*at = uint32(len(r.lists))
	}
	r.lists[*at-1].target = target
	return &r.lists[*at-1]
}

func (r *relation) free(list *sourceList) {
	at := &r.listAt[list.target.index]
	r.spare, *at = append(r.spare, *at), 0
	for _, e := range list.sources {
		r.unlist(e, list.target)
	}
	if *list = (sourceList{sources: list.sources[:0]}); r.readers > 0 {
		list.sources = nil
	}
}

func (r *relation) unlist(source, target Entity) {
	if at := &r.listed[source.index]; *at == (listing{source.generation, target}) {
		*at = listing{}
	}
}

// tidy leaves just the list's sources on it, each once, oldest first.
func (r *relation) tidy(list *sourceList) {
	kept := r.countPointing(list.sources, list.target)
	if kept == len(list.sources) && !list.unsorted {
		return
	}
	w, sources := r.typ.world, list.sources
	if r.readers > 0 {
		sources = slices.Clone(sources)
	}
	for _, e := range sources[kept:] {
		if r.points(e, list.target) {
			sources[kept] = e
			kept++
		} else {
			r.unlist(e, list.target)
		}
	}
	if sources = sources[:kept]; list.unsorted {
		w.sortByAge(sources)
		sources = slices.Compact(sources)
	}
	list.sources, list.unsorted = sources, false
}

// countPointing stops at the first that does not. It stands apart because, in wasm, a loop is far cheaper if it has no call in it.
//
//go:noinline
func (r *relation) countPointing(sources []Entity, target Entity) int {
	slots, stored, size := r.typ.world.slots, r.typ.stored, r.typ.layout.size
	for i, e := range sources {
		s := &slots[e.index]
		if base := stored[s.table]; base == nil || s.generation != e.generation || *(*Entity)(unsafe.Add(base, uintptr(s.row)*size+r.offset)) != target {
			return i
		}
	}
	return len(sources)
}

func (w *World) sortByAge(list []Entity) {
	slices.SortFunc(list, func(a, b Entity) int { return cmp.Compare(w.slots[a.index].order, w.slots[b.index].order) })
}

// begin starts a loop over target's sources, which the caller must end.
func (r *relation) begin(target Entity) (sources []Entity) {
	w := r.typ.world
	if w.jobs.running {
		if list := r.listOf(target); list != nil {
			return list.sources // prepareForJobs has tidied it.
		}
		return nil
	}
	r.sync()
	if list := r.listOf(target); list != nil && (w.Alive(target) || w.Pending(target)) {
		r.tidy(list)
		sources = list.sources
	}
	r.readers++
	w.beginLoop()
	return sources
}

func (r *relation) end() {
	if w := r.typ.world; !w.jobs.running {
		r.readers--
		w.endLoop()
	}
}

// prepareForJobs lets jobs read the index at the same time.
func (r *relation) prepareForJobs() {
	r.sync()
	for i := range r.lists {
		if r.lists[i].unsorted {
			r.tidy(&r.lists[i])
		}
	}
}

func (r *relation) targets() (targets []Entity) {
	w := r.typ.world
	r.sync()
	for i := range r.lists {
		if w.Alive(r.lists[i].target) {
			targets = append(targets, r.lists[i].target)
		}
	}
	w.sortByAge(targets)
	return targets
}

// settle closes the marks, and queues the links that point at nothing.
func (r *relation) settle() {
	for r.typ.written || r.open {
		r.catchUp(true)
	}
	if len(r.unsettled) == 0 {
		return
	}
	w := r.typ.world
	r.unsettled = slices.DeleteFunc(r.unsettled, func(e Entity) bool {
		gone := r.typ.find(e) == nil
		if gone {
			r.unlist(e, r.listed[e.index].target)
		}
		return gone
	})
	w.sortByAge(r.unsettled)
	r.unsettled = slices.DeleteFunc(slices.Compact(r.unsettled), func(e Entity) bool {
		s := &w.slots[e.index]
		target := r.targetAt(s.table, s.row)
		if w.Alive(target) || w.Pending(target) {
			return w.slots[target.index].table > eventTable
		}
		r.unlist(e, target)
		w.unlinkings = append(w.unlinkings, unlinking{r, e, target})
		return true
	})
}
