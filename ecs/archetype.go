package ecs

import (
	"fmt"
	"unsafe"
)

// archetype is the untyped part of Archetype1 and its kin.
type archetype struct {
	world *World
	table *table
	types []*Type
	// cells is where the values of the entity being made go.
	cells [maxArity]unsafe.Pointer
}

func (a *archetype) init(w *World, types ...ops) {
	a.world = w
	var seen mask
	for _, o := range types {
		t := w.lastingType(o, "An archetype")
		if seen.has(t.id) {
			panic(fmt.Sprintf("ecs: an archetype lists %s twice; list it once", t.name))
		}
		seen.set(t.id, true)
		a.types = append(a.types, t)
	}
	a.table = w.tableFor(tableKey{stored: seen, depth: w.depth})
}

// followOverlay points the archetype at the table of the top overlay.
func (a *archetype) followOverlay() {
	if a.table.depth != a.world.depth {
		a.table = a.world.tableFor(tableKey{stored: a.table.stored, depth: a.world.depth})
	}
}

// begin makes or queues an entity and points cells at its values.
func (a *archetype) begin() (Entity, error) {
	w := a.world
	if w.loops != 0 {
		return a.beginLater()
	}
	if w.count >= MaxEntities {
		return Entity{}, ErrEntityLimit
	}
	if a.table.depth != w.depth {
		a.followOverlay()
	}
	w.count++
	e := w.newHandle()
	row := uintptr(w.place(e, a.table))
	for i, t := range a.types {
		a.cells[i] = unsafe.Add(t.stored[a.table.id], row*t.layout.size)
	}
	return e, nil
}

func (a *archetype) beginLater() (Entity, error) {
	later := a.world.deferred()
	e, err := later.Create()
	if err == nil {
		for i, t := range a.types {
			a.cells[i] = later.pushValue(opAdd, e, t)
		}
	}
	return e, err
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
