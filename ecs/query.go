package ecs

import (
	"slices"
	"unsafe"
)

// maxArity is the most types that one query or archetype hands out.
const maxArity = 6

// Query finds the entities that match some terms. Query1 and its kin embed it
// and also hand out components. Make a query once and keep it.
//
// The order of the matches depends only on the world's state. A query that
// requires a single-fire type follows the order of firing. None matches the Messenger.
type Query struct {
	world *World
	own   []*Type
	terms []Term
	matcher
	// sparse lists every single-fire type that the query names.
	sparse []*store

	epoch  uint64
	fits   []fit // by table id
	tables []*table
	// lends is set if it hands out, for writing, a type that a [Changes] watches.
	lends bool

	// driver, if set, is the one single-fire type that the query names, and
	// requires. The query then walks that type's own runs, and builds none.
	driver *store
	runs   []run
	// sources has, for each source that a run may name, the address of its
	// entities and then of each own type's values. Runs whose entities' is nil do not match.
	sources []unsafe.Pointer
	// sides has, for each own type, which of a run's starts is its.
	sides   [maxArity]uint8
	builtAt uint64
}

// NewQuery makes a query that hands out entities alone.
func NewQuery(w *World, terms ...Term) *Query {
	q := &Query{}
	q.init(w, terms)
	return q
}

func (q *Query) init(w *World, terms []Term, own ...ops) {
	q.world, q.terms = w, slices.Clone(terms)
	for _, o := range own {
		q.own = append(q.own, q.typeFor(o))
	}
	q.compile()
}

// compile runs again if a type turns out to be single-fire.
func (q *Query) compile() {
	for _, t := range q.own {
		q.typeFor(t.ops)
	}
	q.matcher, q.driver, q.epoch, q.builtAt = newMatcher(q), nil, q.world.epoch-1, 0
	q.sparse = slices.Concat(q.all.fired, q.one.fired, q.exclude.fired)
	for _, t := range q.own {
		if t.fired != nil && !slices.Contains(q.sparse, t.fired) {
			q.sparse = append(q.sparse, t.fired)
		}
	}
	if len(q.sparse) == 1 && len(q.all.fired) == 1 {
		q.driver = q.sparse[0]
	}
	for i, t := range q.own {
		if t.fired != nil {
			q.sides[i] = inBatch
		}
	}
}

// Count is the number of matches.
func (q *Query) Count() (n int) {
	for _, r := range q.refresh() {
		if q.entitiesOf(r.source) != nil {
			n += int(r.count)
		}
	}
	return n
}

func (q *Query) entitiesOf(source uint32) unsafe.Pointer {
	return q.sources[int(source)*(len(q.own)+1)]
}

// Any reports whether anything matches. It suits [System.When].
func (q *Query) Any() bool {
	for _, r := range q.refresh() {
		if q.entitiesOf(r.source) != nil {
			return true
		}
	}
	return false
}

// Matches reports whether e matches.
func (q *Query) Matches(e Entity) bool {
	return q.world.Alive(e) && q.admits(e, q.fit(q.world.tableOf(e)))
}

// find returns e's value of each own type, and is false if e does not match.
func (q *Query) find(e Entity) (values [maxArity]unsafe.Pointer, ok bool) {
	if !q.Matches(e) {
		return values, false
	}
	for i, t := range q.own {
		switch {
		case t.fired != nil:
			values[i] = t.fired.find(e)
		case t.enabled[q.world.slots[e.index].table] == nil:
		case q.readOnly:
			values[i] = t.find(e)
		default:
			values[i] = t.lend(e)
		}
	}
	return values, true
}

// AppendEntities appends the matches to list.
func (q *Query) AppendEntities(list []Entity) []Entity {
	for _, r := range q.refresh() {
		list = append(list, sliceFrom[Entity](q.entitiesOf(r.source), r.starts[inBatch], r.count)...)
	}
	return list
}

// Version stays the same for as long as the matches, their order and the
// addresses of their components do. It is for caches, and is no part of the state.
func (q *Query) Version() uint64 {
	q.refresh()
	return q.builtAt
}

// begin starts a loop, which the caller must end with endLoop.
func (q *Query) begin() ([]run, []unsafe.Pointer) {
	runs := q.refresh()
	if q.lends && len(runs) > 0 {
		q.lend()
	}
	q.world.beginLoop()
	return runs, q.sources
}

func (q *Query) refresh() []run {
	w := q.world
	if w.jobs.running {
		w.jobs.queries.Lock()
		defer w.jobs.queries.Unlock()
	}
	if q.epoch != w.epoch || len(q.fits) != len(w.tables) {
		q.matchTables()
	}
	// Each part only ever grows within an epoch, so equal sums mean equal parts.
	stamp := 1 + (w.epoch+w.restores)<<44
	for _, t := range q.tables {
		stamp += t.version
	}
	for _, s := range q.sparse {
		stamp += s.version
	}
	if stamp != q.builtAt {
		q.builtAt = stamp
		q.build()
	}
	if q.driver != nil {
		return q.driver.currentRuns()
	}
	return q.runs
}

func (q *Query) matchTables() {
	w := q.world
	if q.epoch != w.epoch {
		q.epoch, q.fits, q.tables = w.epoch, q.fits[:0], q.tables[:0]
		q.lends = !q.readOnly && slices.ContainsFunc(q.own, func(t *Type) bool { return t.watched })
	}
	for _, t := range w.tables[len(q.fits):] {
		f := q.fit(t)
		q.fits = append(q.fits, f)
		if f != fitsNone {
			at, _ := slices.BinarySearchFunc(q.tables, t, compareTables)
			q.tables = slices.Insert(q.tables, at, t)
		}
	}
	if q.driver != nil {
		q.buildSources() // The driver's runs may name any table.
	}
}
