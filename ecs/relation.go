package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"unsafe"
)

// Link is the simplest shape for a relation: type OwnedBy ecs.Link.
type Link struct {
	Target Entity `json:"target" doc:"The entity that it points at."`
}

// OnTargetDestroyed says what becomes of the entities that point at one which is destroyed.
type OnTargetDestroyed uint8

// What may become of them.
const (
	// RemoveLink takes the relation's component from them.
	RemoveLink OnTargetDestroyed = iota
	// DestroyWithTarget destroys them too. One that outlasts its target's scene or overlay only loses the link.
	DestroyWithTarget
)

// Relation gives access to a lasting component that points from its entity, the source, at another, the target.
//
// The component stays an ordinary one, which queries, files and saves see and which may be written in any way. A write
// through a pointer reaches [Relation.Sources] by the next system at the latest, so do not keep the pointer for longer.
// A link to no entity, or to one that is already dead, goes as the tick ends.
type Relation[T any] struct{ r relation }

// RegisterRelation makes T a relation. T is a struct with one [Entity] field, the target, and any other data.
func RegisterRelation[T any](w *World, policy OnTargetDestroyed) *Relation[T] {
	return (*Relation[T])(unsafe.Pointer(w.addRelation(w.lastingType(opsOf[T]{}, "RegisterRelation"), policy)))
}

// RelationOf returns the access to a relation that has been registered.
func RelationOf[T any](w *World) *Relation[T] {
	t := w.byGoType[reflect.TypeFor[T]()]
	if t == nil || t.relation == nil {
		panic(fmt.Sprintf("ecs: RelationOf: %s is no relation; call ecs.RegisterRelation first", reflect.TypeFor[T]()))
	}
	return (*Relation[T])(unsafe.Pointer(t.relation))
}

func (w *World) addRelation(t *Type, policy OnTargetDestroyed) *relation {
	var targets []uintptr
	for _, f := range t.layout.fields {
		if f.layout != nil && f.typ == reflect.TypeFor[Entity]() {
			targets = append(targets, f.offset)
		}
	}
	switch {
	case t.relation != nil:
		panic(fmt.Sprintf("ecs: %s is already a relation; call RegisterRelation once, and RelationOf elsewhere", t.name))
	case len(targets) != 1:
		panic(fmt.Sprintf("ecs: the relation %s needs exactly one field of type ecs.Entity, and has %d; declare it as type %[1]s ecs.Link", t.name, len(targets)))
	case t.watched || !t.isPlain():
		panic(fmt.Sprintf("ecs: %s cannot be a relation, since the world tracks it in another way; declare a type of your own", t.name))
	}
	r := &relation{typ: t, offset: targets[0], policy: policy, marks: &marks{}, stale: true}
	t.relation, t.lent, t.touched, t.watched, t.written = r, r.marks, r.marks, true, true
	w.relations = append(w.relations, r)
	// Sources are destroyed in this order, so it must not depend on registration.
	for i := len(w.relations) - 1; i > 0 && w.relations[i-1].typ.key > t.key; i-- {
		w.relations[i-1], w.relations[i] = w.relations[i], w.relations[i-1]
	}
	for _, table := range w.tables {
		table.related = table.related || table.stored.has(t.id)
	}
	w.epoch++ // Queries work out again whether they lend.
	return r
}

// Set points source at target, and keeps the component's other fields. If source lacks the component it gets one, which
// is a structural change.
func (r *Relation[T]) Set(source, target Entity) { r.r.set(source, target) }

func (r *relation) set(source, target Entity) {
	t, w := r.typ, r.typ.world
	cell := t.find(source)
	if cell != nil {
		*(*Entity)(unsafe.Add(cell, r.offset)) = target
		t.mark(source)
	}
	if w.loops != 0 || !w.Alive(source) {
		// Queued even if it has the component, since a Remove may be queued ahead of it.
		if later := w.deferFor(source); later != nil {
			later.push(command{op: opLink, entity: source, other: target, typ: t})
		}
	} else if cell == nil {
		if cell = t.add(source); t.layout.size > unsafe.Sizeof(target) {
			t.ops.clear(cell, 1)
		}
		*(*Entity)(unsafe.Add(cell, r.offset)) = target
	}
}

// Remove takes the link from source.
func (r *Relation[T]) Remove(source Entity) { r.r.typ.Remove(source) }

// Target returns what source points at, or the zero Entity.
func (r *Relation[T]) Target(source Entity) Entity {
	if link := (*Component[T])(unsafe.Pointer(r.r.typ)).Read(source); link != nil {
		return *(*Entity)(unsafe.Add(unsafe.Pointer(link), r.r.offset))
	}
	return Entity{}
}

// Sources yields the entities that point at target, oldest first, disabled and frozen ones too. It is a loop like
// a query's: structural changes wait. To narrow it and get components, pass it to a query's Among.
func (r *Relation[T]) Sources(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for _, e := range r.r.begin(target) {
			if r.Target(e) == target && !yield(e) {
				break
			}
		}
		r.r.end()
	}
}

// Count is the number of entities that point at target.
func (r *Relation[T]) Count(target Entity) (n int) {
	for range r.Sources(target) {
		n++
	}
	return n
}

// Targets yields the living entities that anything points at, oldest first.
func (r *Relation[T]) Targets() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		w := r.r.typ.world
		targets := r.r.targets()
		w.beginLoop()
		for _, e := range targets {
			if r.Count(e) > 0 && !yield(e) {
				break
			}
		}
		w.endLoop()
	}
}

// IsRelation reports whether the type was given to [RegisterRelation]. Link, Target and Sources need that.
func (t *Type) IsRelation(private) bool { return t.relation != nil }

// Link is [Relation.Set] for a relation that is known only at run time.
func (t *Type) Link(_ private, source, target Entity) { t.relation.set(source, target) }

// Target is [Relation.Target] for such a relation.
func (t *Type) Target(_ private, source Entity) Entity {
	if link := t.find(source); link != nil {
		return *(*Entity)(unsafe.Add(link, t.relation.offset))
	}
	return Entity{}
}

// Sources is [Relation.Sources] for such a relation. It appends to list.
func (t *Type) Sources(_ private, list []Entity, target Entity) []Entity {
	list = append(list, t.relation.begin(target)...)
	t.relation.end()
	return list
}

// unlinking is a link whose target is gone.
type unlinking struct {
	relation       *relation
	source, target Entity
}

// isTarget reports whether anything may point at e.
func (w *World) isTarget(e Entity) bool {
	for _, r := range w.relations {
		if r.sync(); r.listOf(e) != nil {
			return true
		}
	}
	return false
}

// loseTarget queues the links to an entity that is being destroyed.
func (w *World) loseTarget(e Entity) {
	for _, r := range w.relations {
		r.sync()
		if list := r.listOf(e); list != nil {
			r.tidy(list)
			for _, source := range list.sources {
				w.unlinkings = append(w.unlinkings, unlinking{r, source, e})
			}
			r.free(list)
		}
	}
}

// unlink applies each relation's policy. It keeps a queue, since a long chain of links would overflow the stack.
func (w *World) unlink() {
	if len(w.unlinkings) == 0 || w.unlinking || w.loops != 0 {
		return
	}
	w.unlinking = true
	w.inBatch(len(w.unlinkings), func() {
		for i := 0; i < len(w.unlinkings); i++ {
			switch u := w.unlinkings[i]; {
			case !u.relation.points(u.source, u.target):
			case u.relation.policy == DestroyWithTarget && !w.loading && !u.target.IsZero():
				w.Destroy(u.source)
			default:
				u.relation.typ.Remove(u.source)
			}
		}
	})
	w.unlinkings, w.unlinking = w.unlinkings[:0], false
}

// settleLinks runs as a tick ends. It leaves every index exact, so that a restored world goes on as this one does.
func (w *World) settleLinks() {
	for again := true; again; {
		for _, r := range w.relations {
			r.settle()
		}
		again = len(w.unlinkings) > 0
		w.unlink()
	}
}
