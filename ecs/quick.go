package ecs

import "unsafe"

// The usual cases of the structural changes. In wasm a call costs as much as one of these, and so does a short loop,
// so on their way they call nothing, and spell out their first rounds.

// createQuickly is create for when no memory has to grow and nobody listens. Otherwise it returns the zero Entity.
//
//go:noinline
func (a *archetype) createQuickly() (e Entity, row uintptr) {
	w, t := a.world, a.table
	n, last := len(t.entities), len(w.free)-1
	if last < 0 || n == cap(t.entities) || w.loops != 0 || w.count >= MaxEntities || t.depth != w.newDepth || t.related || w.tracer != nil {
		return e, 0
	}
	index := w.free[last]
	s := &w.slots[index]
	e = Entity{index, s.generation}
	w.free, t.entities = w.free[:last], t.entities[:n+1]
	t.entities[n] = e
	t.version++
	w.count++
	w.moves++
	w.lastOrder++
	s.table, s.row, s.order = t.id, uint32(n), w.lastOrder
	w.touch(e)
	return e, uintptr(n)
}

// Destroy removes e and its descendants. It does nothing to a dead entity.
func (w *World) Destroy(e Entity) {
	// Slot 0 is never alive, and stands in for any that does not exist.
	s := &w.slots[0]
	if int(e.index) < len(w.slots) {
		s = &w.slots[e.index]
	}
	t, free := w.tables[s.table], len(w.free)
	if s.generation != e.generation || !t.wordCopyable || t.hooked || w.loops != 0 || w.tracer != nil || w.onDestroy != nil ||
		free == cap(w.free) || e.generation+1 == 0 || w.relations != nil && w.isTarget(e) {
		w.destroy(e)
		return
	}
	row, last, columns := uintptr(s.row), uintptr(len(t.entities)-1), t.columns
	if len(columns) >= 2 && columns[0].size-1 < 32 && columns[1].size-1 < 32 {
		a, b := &columns[0], &columns[1]
		copyShort(unsafe.Add(a.data, row*a.size), unsafe.Add(a.data, last*a.size), a.size)
		copyShort(unsafe.Add(b.data, row*b.size), unsafe.Add(b.data, last*b.size), b.size)
		columns = columns[2:]
	}
	for i := range columns {
		c := &columns[i]
		copyWords(unsafe.Add(c.data, row*c.size), unsafe.Add(c.data, last*c.size), c.size)
	}
	moved := t.entities[last]
	t.entities[row] = moved
	t.entities = t.entities[:last]
	t.version++
	w.slots[moved.index].row = uint32(row)
	s.generation, s.table, s.row, s.order = e.generation+1, nowhere, 0, 0
	w.free = w.free[:free+1]
	w.free[free] = e.index
	w.moves++
	w.count--
	w.touch(e)
	w.touch(moved)
}

// toggleQuickly moves e to the table that differs by this type, if it then has the type as wanted, and if all is plain
// words and no memory has to grow. It returns e's new slot, or nil.
//
//go:noinline
func (t *Type) toggleQuickly(e Entity, wanted bool) *slot {
	w := t.world
	if int(e.index) >= len(w.slots) {
		return nil
	}
	s := &w.slots[e.index]
	from := w.tables[s.table]
	if s.generation != e.generation || !from.wordCopyable || w.loops != 0 || t.id >= len(from.edges) || (t.stored[s.table] != nil) == wanted {
		return nil
	}
	to := from.edges[t.id]
	if to == nil || len(to.entities) == cap(to.entities) {
		return nil
	}
	row, last, newRow := uintptr(s.row), uintptr(len(from.entities)-1), uintptr(len(to.entities))
	for i := range from.columns {
		c := &from.columns[i]
		gap, end, kept := unsafe.Add(c.data, row*c.size), unsafe.Add(c.data, last*c.size), c.typ.stored[to.id]
		if c.size-1 >= 32 {
			if kept != nil {
				copyWords(unsafe.Add(kept, newRow*c.size), gap, c.size)
			}
			copyWords(gap, end, c.size)
			continue
		}
		if kept != nil {
			copyShort(unsafe.Add(kept, newRow*c.size), gap, c.size)
		}
		copyShort(gap, end, c.size)
	}
	moved := from.entities[last]
	from.entities[row] = moved
	from.entities, to.entities = from.entities[:last], to.entities[:newRow+1]
	to.entities[newRow] = e
	from.version++
	to.version++
	w.moves++
	w.slots[moved.index].row = uint32(row)
	s.table, s.row = to.id, uint32(newRow)
	w.touch(e)
	w.touch(moved)
	return s
}

// copyShort copies one to four words.
func copyShort(dst, src unsafe.Pointer, size uintptr) {
	to, from := (*uint64)(dst), (*uint64)(src)
	*to, *(*uint64)(unsafe.Add(dst, size-8)) = *from, *(*uint64)(unsafe.Add(src, size-8))
	if size > 16 {
		*(*uint64)(unsafe.Add(dst, 8)), *(*uint64)(unsafe.Add(dst, 16)) = *(*uint64)(unsafe.Add(src, 8)), *(*uint64)(unsafe.Add(src, 16))
	}
}

func copyWords(dst, src unsafe.Pointer, size uintptr) {
	for size != 0 {
		size -= 8
		*(*uint64)(unsafe.Add(dst, size)) = *(*uint64)(unsafe.Add(src, size))
	}
}
