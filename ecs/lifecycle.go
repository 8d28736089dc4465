package ecs

// Create makes an entity with deep copies of the given lasting components,
// each a value or a pointer to one. The world must know their types, from [Of],
// a query or an archetype. An archetype is the faster way to make many.
func (w *World) Create(components ...any) (Entity, error) {
	if w.loops != 0 {
		return w.deferred().Create(components...)
	}
	to := w.withTypesOf(w.tableFor(tableKey{depth: w.newDepth}), components, "Create")
	if w.count >= MaxEntities {
		return Entity{}, ErrEntityLimit
	}
	w.count++
	e := w.newHandle()
	w.place(e, to)
	w.fill(e, components)
	return e, nil
}

// Set gives e deep copies of lasting components whose types are known only at
// run time, overwriting those it has. It does nothing to a dead entity.
func (w *World) Set(e Entity, components ...any) {
	if later := w.deferFor(e); later != nil {
		later.set(e, components, "Set")
	} else if w.Alive(e) {
		w.refuseSpecial(e, "set components on")
		if to := w.withTypesOf(w.tableOf(e), components, "Set"); to != w.tableOf(e) {
			w.move(e, to)
		}
		w.fill(e, components)
	}
}

func (w *World) withTypesOf(t *table, components []any, call string) *table {
	for _, value := range components {
		if typ := w.componentOf(value, call); !t.stored.has(typ.id) {
			t = w.neighbour(t, typ)
		}
	}
	return t
}

// componentOf is the type of a value that is to be put on an entity.
func (w *World) componentOf(value any, call string) *Type {
	if _, ok := value.(FieldPatch); ok {
		panic("ecs: " + call + " was given a Patch, which only Spawn takes; write the field through ecs.Of[T](w).Get")
	}
	return w.typeOfValue(value, KindLasting, call)
}

func (w *World) fill(e Entity, components []any) {
	w.touch(e)
	for _, value := range components {
		typ := w.TypeOf(value)
		typ.store(typ.find(e), value)
		typ.mark(e)
	}
}

// destroy is [World.Destroy] for any entity.
func (w *World) destroy(e Entity) {
	if w.loops != 0 || !w.Alive(e) {
		if later := w.deferFor(e); later != nil {
			later.Destroy(e)
		}
		return
	}
	if t := w.tableOf(e); t.hooked || t.id < firstOrdinaryTable || w.tracer != nil || w.onDestroy != nil || w.isTarget(e) {
		w.refuseSpecial(e, "destroy")
		w.destroyFamily(e)
		return
	}
	w.move(e, w.tables[nowhere])
	w.release(e)
	w.count--
}

// OnDestroy calls hook for each entity that is about to be destroyed, while its family is still whole. Any hook
// slows every Destroy, so prefer [Component.OnRemove].
func (w *World) OnDestroy(_ private, hook func(Entity)) { w.onDestroy = append(w.onDestroy, hook) }

// destroyFamily destroys e and its descendants, children before their parents.
func (w *World) destroyFamily(e Entity) {
	w.beginLoop()
	w.leaveParentDying(e)
	var few [8]Entity
	family := w.appendFamily(few[:0], e)
	for _, hook := range w.onDestroy {
		for _, member := range family {
			hook(member)
		}
	}
	for i := len(family) - 1; i >= 0; i-- {
		w.destroyOne(family[i])
	}
	w.endLoop()
	w.unlink()
}

func (w *World) destroyOne(e Entity) {
	for _, c := range w.tableOf(e).columns {
		c.typ.runRemovalHooks(e)
	}
	w.loseTarget(e)
	if w.loading {
		w.Trace(Note{Kind: NoteUnload, Entity: e})
	} else {
		w.Trace(Note{Kind: NoteDestroy, Entity: e})
	}
	w.move(e, w.tables[nowhere])
	w.release(e)
	w.count--
}

// SetEnabled hides e and its descendants from queries, or shows them again.
// Lookups still find their components.
func (w *World) SetEnabled(e Entity, on bool) {
	if later := w.deferFor(e); later != nil {
		later.SetEnabled(e, on)
		return
	}
	if !w.Alive(e) {
		return
	}
	w.refuseSpecial(e, "enable or disable")
	var few [8]Entity
	for _, member := range w.appendFamily(few[:0], e) {
		if key := w.tableOf(member).tableKey; key.disabled == on {
			key.disabled = !on
			w.move(member, w.tableFor(key))
		}
	}
}
