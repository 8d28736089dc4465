package ecs

import (
	"fmt"
	"unsafe"
)

// archetype is the untyped part of Archetype1 and its kin.
type archetype struct {
	world *World
	table *table
	types [maxArity]*Type
}

func (a *archetype) init(w *World, types ...ops) {
	a.world = w
	var seen mask
	for i, o := range types {
		t := w.lastingType(o, "An archetype")
		if seen.has(t.id) {
			panic(fmt.Sprintf("ecs: an archetype lists %s twice; list it once", t.name))
		}
		seen.set(t.id, true)
		a.types[i] = t
	}
	a.table = w.tableFor(tableKey{stored: seen, depth: w.newDepth})
}

// followOverlay points the archetype at the table of the overlay that new entities join.
func (a *archetype) followOverlay() {
	if a.table.depth != a.world.newDepth {
		a.table = a.world.tableFor(tableKey{stored: a.table.stored, depth: a.world.newDepth})
	}
}

// create makes an entity in the archetype's table, and returns its row for the caller to fill.
func (a *archetype) create() (e Entity, row uintptr, err error) {
	w := a.world
	if w.count >= MaxEntities {
		return e, 0, ErrEntityLimit
	}
	if a.table.depth != w.newDepth {
		a.followOverlay()
	}
	w.count++
	e = w.newHandle()
	if a.table.related {
		a.table.markRelations(e)
	}
	return e, uintptr(w.place(e, a.table)), nil
}

// createLater queues an entity, and returns the cells for its values.
func (a *archetype) createLater() (e Entity, cells [maxArity]unsafe.Pointer, err error) {
	later := a.world.deferred()
	if e, err = later.Create(); err == nil {
		for i, t := range a.types {
			if t != nil {
				cells[i] = later.pushValue(opAdd, e, t)
			}
		}
	}
	return e, cells, err
}

// Reserve makes room for n more entities, so that making them allocates
// nothing. It fails, and changes nothing, if they would pass [MaxEntities].
func (a *archetype) Reserve(n int) error {
	w := a.world
	if n > MaxEntities-w.count {
		return ErrEntityLimit
	}
	if w.loops == 0 {
		a.followOverlay()
		a.table.grow(n)
		w.growSlots(n - len(w.free))
	}
	return nil
}
