package ecs

import (
	"errors"
	"slices"
	"unsafe"
)

// ChangeSystem runs for each entity whose lasting component T is not as it was when the system last ran. before is
// that earlier value, or nil if the entity has since got a T or come to match the terms.
//
// It compares values, so it misses no write, however made, and ignores one that changes nothing. What react writes to
// now is not reported back to it. The copy that it compares with is part of the world's state, and is saved under
// the system's name. Its cost follows the number of matches; nothing else pays for it.
func ChangeSystem[T any](w *World, name string, react func(e Entity, now, before *T), terms ...Term) System {
	t := w.lastingType(opsOf[T]{}, "ChangeSystem")
	if w.TypeOf(seenBySystems[T]{}) == nil {
		ShareValue(w, seenBySystems[T]{}, KeepAlways)
		w.TypeOf(seenBySystems[T]{}).nameAfter(t, "ecs.seen:")
	}
	d := &changeDetector[T]{
		typ: t, name: name, react: react, all: Shared[seenBySystems[T]](w),
		matches: NewQuery1[T](w, append(slices.Clone(terms), ReadOnly())...),
	}
	return System{Name: name, Watch: &d.matches.Query, Update: d.update}
}

// nameAfter gives a Messenger value a saved name that follows another type's.
func (t *Type) nameAfter(other *Type, prefix string) {
	t.key = prefix + other.key
	for _, alias := range other.aliases {
		t.aliases = append(t.aliases, prefix+alias)
	}
	t.world.tables[messengerTable].sortColumns()
}

type seenBySystems[T any] struct{ systems []seen[T] }

// seen is what a system saw last, in the order of its query, and then the entities that have been frozen since.
type seen[T any] struct {
	system   string
	entities []Entity
	values   []T
}

func (s *seenBySystems[T]) CheckSaved() error {
	if slices.ContainsFunc(s.systems, func(one seen[T]) bool { return len(one.entities) != len(one.values) }) {
		return errors.New("what a system last saw does not match its entities")
	}
	return nil
}

type changeDetector[T any] struct {
	typ     *Type
	name    string
	react   func(e Entity, now, before *T)
	all     *seenBySystems[T]
	matches *Query1[T]

	version uint64
	// added has the places in the query of the entities that are new.
	added []int
	// placeOf has, by entity index, the place in what was seen. An entry counts only if that agrees.
	placeOf []int
	spare   seen[T]
}

func (d *changeDetector[T]) update() {
	at := slices.IndexFunc(d.all.systems, func(s seen[T]) bool { return s.system == d.name })
	if at < 0 {
		at, d.version = len(d.all.systems), 0
		d.all.systems = append(d.all.systems, seen[T]{system: d.name})
	}
	s := &d.all.systems[at]
	if d.added = d.added[:0]; d.version != d.matches.Version() {
		d.version = d.matches.Version()
		d.align(s)
	}
	added, first := d.added, 0
	for c := range d.matches.Chunks() {
		before := s.values[first:][:len(c.A)]
		for row := 0; row < len(c.A); {
			end := len(c.A)
			if len(added) > 0 {
				end = min(end, added[0]-first)
			}
			if d.compare(c.Entities[row:end], c.A[row:end], before[row:end]); end < len(c.A) {
				d.visit(c.Entities[end], &c.A[end], nil, &before[end])
				added = added[1:]
			}
			row = end + 1
		}
		first += len(c.A)
	}
}

func (d *changeDetector[T]) compare(entities []Entity, now, before []T) {
	l := d.typ.layout
	for i := 0; i < len(now); i++ {
		if i += l.countIdentical(unsafe.Pointer(&now[i]), unsafe.Pointer(&before[i]), len(now)-i); i == len(now) {
			return
		}
		if !d.typ.world.equal(l, unsafe.Pointer(&now[i]), unsafe.Pointer(&before[i])) {
			d.visit(entities[i], &now[i], &before[i], &before[i])
		}
	}
}

func (d *changeDetector[T]) visit(e Entity, now, before, kept *T) {
	d.typ.mark(e)
	d.react(e, now, before)
	d.typ.copyDeeply(unsafe.Pointer(kept), unsafe.Pointer(now), 1)
}

// align puts what was seen in the order that the query now has.
func (d *changeDetector[T]) align(s *seen[T]) {
	w := d.typ.world
	if missing := len(w.slots) - len(d.placeOf); missing > 0 {
		d.placeOf = append(d.placeOf, make([]int, missing)...)
	}
	for i, e := range s.entities {
		if w.Alive(e) {
			d.placeOf[e.index] = i
		}
	}
	entities, values := d.matches.AppendEntities(d.spare.entities[:0]), d.spare.values[:0]
	for i, e := range entities {
		if at := d.placeOf[e.index]; at < len(s.entities) && s.entities[at] == e {
			values = append(values, s.values[at])
		} else {
			values, d.added = append(values, *new(T)), append(d.added, i)
		}
	}
	for i, e := range s.entities {
		if w.Frozen(e) && !d.matches.Matches(e) {
			entities, values = append(entities, e), append(values, s.values[i])
		}
	}
	clear(s.values)
	if d.spare = *s; len(entities) == 0 {
		entities, values = nil, nil // A hash tells an empty list from none, and spare memory is no part of the state.
	}
	s.entities, s.values = entities, values
}
