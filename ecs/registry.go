package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Kind says where the values of a type are stored.
type Kind uint8

// The kinds of type.
const (
	KindLasting    Kind = iota // in archetype columns; see [Of]
	KindSingleFire             // in a sparse store; see [SingleFireOf]
	KindShared                 // on the Messenger; see [ShareValue]
	KindConfig                 // on the Messenger, read-only; see [RegisterConfig]
)

// String names the kind for messages.
func (k Kind) String() string {
	return [...]string{"a lasting component", "a single-fire component", "a Messenger value", "a config"}[k]
}

func (k Kind) accessor() string {
	return [...]string{"ecs.Of", "ecs.SingleFireOf", "ecs.Shared", "ecs.Config"}[k]
}

// Type is a world's record of one Go type, for tools that learn of types at run time.
type Type struct {
	world *World
	// enabled and stored give, by table id, the type's column, or nil.
	enabled []unsafe.Pointer
	stored  []unsafe.Pointer
	// lent and touched are those of marks, which is nil unless a [Changes] watches the type.
	marks         *markSet
	lent, touched *marks
	watched       bool
	// written is set with each mark, so that a relation need not search its marks to know that there are none.
	written  bool
	relation *relation
	// guessedBy lists the queries that took the type for a lasting one, for as long as nothing else has named it.
	guessedBy []*Query

	id   int
	kind Kind
	name string
	// key is the saved name. It is unique in the world, unlike name, and the same in every run.
	key     string
	aliases []string
	ops     ops
	layout  *layout

	onRemove []func(Entity, unsafe.Pointer)
	fired    *store
	shared   *sharing
}

// Name is the Go type's name without its package. Two types may share one.
func (t *Type) Name() string { return t.name }

// Kind says where the type's values are stored.
func (t *Type) Kind() Kind { return t.kind }

// GoType is the Go type itself.
func (t *Type) GoType() reflect.Type { return t.layout.typ }

// WithheldOnArrival reports the trait of that name in [FireRules].
func (t *Type) WithheldOnArrival() bool { return t.fired != nil && t.fired.withheldOnArrival }

// OutlivesReceiver reports the trait of that name in [FireRules].
func (t *Type) OutlivesReceiver() bool { return t.fired != nil && t.fired.outlives }

// Get returns a pointer to e's value of this type, even a disabled one, or nil.
// The Messenger holds the shared values and configs; of a config, Get points to a copy.
func (t *Type) Get(e Entity) any {
	p := t.lend(e)
	if p == nil {
		return nil
	}
	if t.kind == KindConfig {
		p = t.cloneValues(p, 1).data
	}
	return reflect.NewAt(t.layout.typ, p).Interface()
}

// Copy returns a deep copy of e's value of this type, even a disabled one, or nil.
func (t *Type) Copy(_ private, e Entity) any {
	if p := t.find(e); p != nil {
		return t.layout.valueAt(t.cloneValues(p, 1).data).Interface()
	}
	return nil
}

// Pointer is [Component.Get] for a lasting type that is known only at run time. Use the pointer at once, and do not keep it.
func (t *Type) Pointer(_ private, e Entity) unsafe.Pointer { return t.Field(0, e, 0) }

// Field is [Type.Pointer] to what lies at an offset in the value.
//
//go:norace
func (t *Type) Field(_ private, e Entity, offset uintptr) unsafe.Pointer {
	if slots := t.world.slots; int(e.index) < len(slots) {
		s := &slots[e.index]
		if base := t.enabled[s.table]; base != nil && s.generation == e.generation {
			t.touched[uint16(e.index>>blockShift)], t.written = 1, true
			return unsafe.Add(base, uintptr(s.row)*t.layout.size+offset)
		}
	}
	return nil
}

// lend is find for a caller that may write.
//
//go:norace
func (t *Type) lend(e Entity) unsafe.Pointer {
	p := t.find(e)
	if p != nil {
		if t.lent.set(e); !t.written {
			t.written = true
		}
	}
	return p
}

func (t *Type) find(e Entity) unsafe.Pointer {
	if !t.world.Alive(e) {
		return nil
	}
	if t.fired != nil {
		return t.fired.find(e)
	}
	s := t.world.slots[e.index]
	if t.stored[s.table] == nil {
		return nil
	}
	return unsafe.Add(t.stored[s.table], uintptr(s.row)*t.layout.size)
}

// Types lists every registered type, oldest first.
func (w *World) Types() []*Type { return slices.Clone(w.types) }

// TypeOf finds the type of a value or of a pointer to one. It is nil if the type is not registered.
func (w *World) TypeOf(value any) *Type { return w.byGoType[reflect.TypeOf(value)] }

// TypesOn lists the lasting components of e, disabled ones too, by qualified name.
func (w *World) TypesOn(e Entity) []*Type {
	if !w.Alive(e) {
		return nil
	}
	var types []*Type
	for _, c := range w.tableOf(e).columns {
		types = append(types, c.typ)
	}
	return types
}

// typeOfValue is TypeOf for a call that needs the type to be of one kind.
func (w *World) typeOfValue(value any, kind Kind, call string) *Type {
	t := w.TypeOf(value)
	if t == nil {
		panic(fmt.Sprintf("ecs: %s was given a %T, which this world does not know; call %s[%[2]T](w) first", call, value, kind.accessor()))
	}
	t.settleKind(kind)
	t.mustBe(kind, call)
	return t
}

// typeFor finds a type, and registers it as kind if it is new.
func (w *World) typeFor(o ops, kind Kind) *Type {
	if t := w.byGoType[o.goType()]; t != nil && t.layout.typ == o.goType() {
		t.settleKind(kind)
		return t
	}
	return w.register(o, kind)
}

// settleKind ends a query's guess, so that the order of setup functions does not matter.
func (t *Type) settleKind(kind Kind) {
	queries := t.guessedBy
	if queries == nil || t.world.jobs.running {
		return
	}
	if t.guessedBy = nil; kind == KindSingleFire {
		t.kind = kind
		t.world.addStore(t)
		for _, q := range queries {
			q.compile()
		}
	}
}

func (t *Type) mustBe(kind Kind, call string) {
	if t.kind != kind {
		panic(fmt.Sprintf("ecs: %s needs %s, but %s is %s; use %s[%[3]s](w), or register it as %[2]s before anything else names it",
			call, kind, t.name, t.kind, t.kind.accessor()))
	}
}

func (w *World) register(o ops, kind Kind) *Type {
	goType := o.goType()
	switch {
	case w.jobs.running:
		panic(fmt.Sprintf("ecs: %s is first used inside a job; call %s[%[1]s](w) before the job starts", goType, kind.accessor()))
	case goType.PkgPath() == "" || goType.Kind() == reflect.Pointer:
		panic(fmt.Sprintf("ecs: %s cannot be a component; declare a named type that is not a pointer", goType))
	case len(w.types) == maxTypes:
		panic(fmt.Sprintf("ecs: no room for %s: a world has at most %d types; merge some", goType, maxTypes))
	}
	l, err := w.layoutOf(goType)
	if err != nil {
		panic(fmt.Sprintf("ecs: %s cannot be a component: %v", goType.Name(), err))
	}
	t := &Type{
		world: w, id: len(w.types), kind: kind, name: goType.Name(), ops: o, layout: l,
		stored: make([]unsafe.Pointer, len(w.tables)), enabled: make([]unsafe.Pointer, len(w.tables)),
		lent: w.unwatched, touched: w.unwatched,
	}
	w.nameType(t)
	w.types = append(w.types, t)
	w.byGoType[goType], w.byGoType[reflect.PointerTo(goType)] = t, t
	if kind == KindSingleFire {
		w.addStore(t)
	}
	return t
}
