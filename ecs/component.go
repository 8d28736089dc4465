package ecs

import (
	"fmt"
	"unsafe"
)

// Component gives checked access by entity to one lasting component type.
// Keep it in a system: finding it costs a map lookup, and using it does not.
type Component[T any] struct{ t Type }

// Of returns the access to T, and registers T as a lasting component if it is new.
func Of[T any](w *World) *Component[T] {
	return (*Component[T])(unsafe.Pointer(w.lastingType(opsOf[T]{}, "Of")))
}

func (w *World) lastingType(o ops, call string) *Type {
	t := w.typeFor(o, KindLasting)
	t.mustBe(KindLasting, call)
	return t
}

// Type is the registry's record of T.
func (c *Component[T]) Type() *Type { return &c.t }

// Get returns e's component, or nil if e is dead, lacks it or has it disabled.
//
//go:norace
func (c *Component[T]) Get(e Entity) (value *T) {
	if slots := c.t.world.slots; int(e.index) < len(slots) {
		s := &slots[e.index]
		if base := c.t.enabled[s.table]; base != nil && s.generation == e.generation {
			// Not marks.set, with which Get would be too large to inline.
			if c.t.watched {
				c.t.lent[uint16(e.index>>blockShift)], c.t.written = 1, true
			}
			return (*T)(unsafe.Add(base, uintptr(s.row)*unsafe.Sizeof(*value)))
		}
	}
	return nil
}

// Read is Get for a caller that writes nothing through the pointer. Collision then need not look at e again; see [ReadOnly].
func (c *Component[T]) Read(e Entity) (value *T) {
	if slots := c.t.world.slots; int(e.index) < len(slots) {
		s := &slots[e.index]
		if base := c.t.enabled[s.table]; base != nil && s.generation == e.generation {
			return (*T)(unsafe.Add(base, uintptr(s.row)*unsafe.Sizeof(*value)))
		}
	}
	return nil
}

// Stored is like Get, but also finds a disabled component.
func (c *Component[T]) Stored(e Entity) *T { return (*T)(c.t.lend(e)) }

// Add gives e the component, or overwrites the one it has. It does nothing to a dead entity.
func (c *Component[T]) Add(e Entity, value T) {
	if s := c.t.toggleQuickly(e, true); s != nil {
		c.t.mark(e)
		*(*T)(unsafe.Add(c.t.stored[s.table], uintptr(s.row)*unsafe.Sizeof(value))) = value
	} else if cell := c.t.add(e); cell != nil {
		*(*T)(cell) = value
	}
}

// Remove takes the component from e, if e is alive and has it.
func (c *Component[T]) Remove(e Entity) { c.t.Remove(e) }

// SetEnabled hides e's component from queries and Get, or shows it again. Its value is kept.
func (c *Component[T]) SetEnabled(e Entity, on bool) { c.t.setEnabled(e, on) }

// AddLater queues an Add.
func (c *Component[T]) AddLater(commands *Commands, e Entity, value T) {
	*(*T)(commands.pushValue(opAdd, e, &c.t)) = value
}

// RemoveLater queues a Remove.
func (c *Component[T]) RemoveLater(commands *Commands, e Entity) {
	commands.push(command{op: opRemove, entity: e, typ: &c.t})
}

// SetEnabledLater queues a SetEnabled.
func (c *Component[T]) SetEnabledLater(commands *Commands, e Entity, on bool) {
	commands.push(command{op: opEnableComponent, entity: e, typ: &c.t, on: on})
}

// OnRemove calls hook just before the component leaves an entity, whether by
// Remove, by destruction or by a scene swap. Hooks run in the order they were added.
func (c *Component[T]) OnRemove(hook func(Entity, *T)) {
	c.t.addRemovalHook(func(e Entity, p unsafe.Pointer) { hook(e, (*T)(p)) })
}

func (t *Type) addRemovalHook(hook func(Entity, unsafe.Pointer)) {
	t.onRemove = append(t.onRemove, hook)
	for _, table := range t.world.tables {
		table.hooked = table.hooked || table.stored.has(t.id)
	}
}

// add returns the cell for e's value, in its table or in a command, or nil if e is dead.
func (t *Type) add(e Entity) unsafe.Pointer {
	w := t.world
	if w.loops != 0 || !w.Alive(e) {
		if later := w.deferFor(e); later != nil {
			return later.pushValue(opAdd, e, t)
		}
		return nil
	}
	s := &w.slots[e.index]
	if t.stored[s.table] == nil {
		if s.table < firstOrdinaryTable {
			w.refuseSpecial(e, "add "+t.name+" to")
		}
		if t.toggleQuickly(e, true) == nil {
			w.move(e, w.neighbour(w.tables[s.table], t))
		}
	}
	t.mark(e)
	return unsafe.Add(t.stored[s.table], uintptr(s.row)*t.layout.size)
}

// Remove takes a lasting component of this type from e, if e is alive and has it.
func (t *Type) Remove(e Entity) {
	if len(t.onRemove) > 0 || t.toggleQuickly(e, false) == nil {
		t.remove(e)
	}
}

func (t *Type) remove(e Entity) {
	w := t.world
	if t.kind != KindLasting {
		t.mustBe(KindLasting, "Remove")
	}
	if w.loops != 0 || !w.Alive(e) {
		if later := w.deferFor(e); later != nil {
			later.push(command{op: opRemove, entity: e, typ: t})
		}
		return
	}
	from := w.tableOf(e)
	if t.stored[from.id] == nil {
		return
	}
	if len(t.onRemove) == 0 {
		w.move(e, w.neighbour(from, t))
		return
	}
	w.beginLoop()
	t.runRemovalHooks(e)
	w.move(e, w.neighbour(from, t))
	w.endLoop()
}

func (t *Type) runRemovalHooks(e Entity) {
	for _, hook := range t.onRemove {
		hook(e, t.find(e))
	}
}

func (t *Type) setEnabled(e Entity, on bool) {
	w := t.world
	if later := w.deferFor(e); later != nil {
		later.push(command{op: opEnableComponent, entity: e, typ: t, on: on})
	} else if t.find(e) != nil && w.tableOf(e).off.has(t.id) == on {
		key := w.tableOf(e).tableKey
		key.off.set(t.id, !on)
		w.move(e, w.tableFor(key))
	}
}

// refuseSpecial panics if e is the Messenger or an event entity, whose structure is fixed.
func (w *World) refuseSpecial(e Entity, action string) {
	switch w.slots[e.index].table {
	case messengerTable:
		panic(fmt.Sprintf("ecs: cannot %s the Messenger; it lasts as long as the world, and ecs.ShareValue gives it components", action))
	case eventTable:
		panic(fmt.Sprintf("ecs: cannot %s the event entity %s; it vanishes by itself, so use its receiver", action, e))
	}
}
