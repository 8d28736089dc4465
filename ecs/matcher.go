package ecs

import (
	"fmt"
	"slices"
)

// Term narrows or widens a query. A query's terms are joined by AND.
type Term struct {
	role role
	ops  ops
}

type role uint8

const (
	roleAll role = iota + 1
	roleOne
	roleExclude
	roleOptional
	roleFrozen
	roleDisabled
	roleReadOnly
)

// All requires T without handing out its values.
func All[T any]() Term { return Term{roleAll, opsOf[T]{}} }

// One requires at least one of the types that the query's One terms name.
// If T is among the query's own types, it is nil where it is absent.
func One[T any]() Term { return Term{roleOne, opsOf[T]{}} }

// Exclude leaves out entities that have T.
func Exclude[T any]() Term { return Term{roleExclude, opsOf[T]{}} }

// Optional lets T, one of the query's own types, be absent. Its pointer or slice is then nil.
func Optional[T any]() Term { return Term{roleOptional, opsOf[T]{}} }

// IncludeFrozen also matches the entities under an overlay, as drawing must.
func IncludeFrozen() Term { return Term{role: roleFrozen} }

// IncludeDisabled also matches disabled entities.
func IncludeDisabled() Term { return Term{role: roleDisabled} }

// ReadOnly promises that nothing is written through what the query hands out. Collision looks in every tick at each
// Transform and Collider that anything could write, so a query over walls that only reads should say so.
func ReadOnly() Term { return Term{role: roleReadOnly} }

// typeSet is types of both kinds of storage.
type typeSet struct {
	lasting mask
	fired   []*store
	size    int
}

func (s *typeSet) add(t *Type) {
	if s.has(t) {
		return
	}
	s.size++
	if t.fired != nil {
		s.fired = append(s.fired, t.fired)
	} else {
		s.lasting.set(t.id, true)
	}
}

func (s *typeSet) has(t *Type) bool { return s.lasting.has(t.id) || slices.Contains(s.fired, t.fired) }

func (s *typeSet) firedOn(e Entity) (n int) {
	for _, fired := range s.fired {
		if fired.position(e) >= 0 {
			n++
		}
	}
	return n
}

type matcher struct {
	all, one, exclude typeSet
	frozen, disabled  bool
	readOnly          bool
}

func newMatcher(q *Query) matcher {
	w, own := q.world, q.own
	var m matcher
	var optional typeSet
	for _, term := range q.terms {
		switch term.role {
		case roleAll:
			m.all.add(q.typeFor(term.ops))
		case roleOne:
			m.one.add(q.typeFor(term.ops))
		case roleExclude:
			m.exclude.add(q.typeFor(term.ops))
		case roleOptional:
			t := q.typeFor(term.ops)
			if !slices.Contains(own, t) {
				panic(fmt.Sprintf("ecs: Optional[%s] names a type that the query does not hand out; add it to the query's type list", t.name))
			}
			optional.add(t)
		case roleFrozen:
			m.frozen = true
		case roleDisabled:
			m.disabled = true
		case roleReadOnly:
			m.readOnly = true
		}
	}
	for _, t := range own {
		if !optional.has(t) && !m.one.has(t) {
			m.all.add(t)
		}
	}
	for _, t := range w.types {
		if m.all.has(t) && m.exclude.has(t) {
			panic(fmt.Sprintf("ecs: a query both requires and excludes %s, so it matches nothing; drop one of the two", t.name))
		}
	}
	return m
}

// typeFor takes a type that is new to the world for a lasting one, until something says otherwise.
func (q *Query) typeFor(o ops) *Type {
	t := q.world.byGoType[o.goType()]
	if t == nil || t.layout.typ != o.goType() {
		t = q.world.register(o, KindLasting)
		t.guessedBy = []*Query{q}
	} else if t.guessedBy != nil && !q.world.jobs.running && !slices.Contains(t.guessedBy, q) {
		t.guessedBy = append(t.guessedBy, q)
	}
	if t.fired == nil {
		t.mustBe(KindLasting, "A query")
	} else {
		t.fired.firingTrace.queried = true
	}
	return t
}

// fit says which of a table's entities match.
type fit uint8

const (
	fitsNone fit = iota
	// fitsLasting means that only the single-fire types of All and Exclude are left to check.
	fitsLasting
	// fitsIfOneFired also needs a single-fire type of One.
	fitsIfOneFired
)

func (m *matcher) fit(t *table) fit {
	if t.id < eventTable || t.id == eventTable && len(m.all.fired)+len(m.one.fired) == 0 ||
		t.frozen && !m.frozen || t.disabled && !m.disabled {
		return fitsNone
	}
	has := t.stored
	for i := range has {
		has[i] &^= t.off[i]
	}
	switch {
	case !has.containsAll(&m.all.lasting) || has.containsAny(&m.exclude.lasting):
		return fitsNone
	case m.one.size == 0 || has.containsAny(&m.one.lasting):
		return fitsLasting
	case len(m.one.fired) > 0:
		return fitsIfOneFired
	}
	return fitsNone
}

// admits finishes the check of one entity whose table fits as f.
func (m *matcher) admits(e Entity, f fit) bool {
	return f != fitsNone && m.all.firedOn(e) == len(m.all.fired) && m.exclude.firedOn(e) == 0 &&
		(f == fitsLasting || m.one.firedOn(e) > 0)
}
