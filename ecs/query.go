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
	matcher
	// sparse lists every single-fire type that the query names.
	sparse []*store

	epoch  uint64
	fits   []fit // by table id
	tables []*table

	// The matches, as runs that are contiguous in memory. Each run has a count,
	// and in pointers its first entity followed by its first value of each own type.
	counts   []int32
	pointers []unsafe.Pointer
	total    int
	builtAt  uint64
}

// NewQuery makes a query that hands out entities alone.
func NewQuery(w *World, terms ...Term) *Query {
	q := &Query{}
	q.init(w, terms)
	return q
}

func (q *Query) init(w *World, terms []Term, own ...ops) {
	q.world = w
	for _, o := range own {
		q.own = append(q.own, w.queryType(o))
	}
	q.matcher = newMatcher(w, q.own, terms)
	q.sparse = slices.Concat(q.all.fired, q.one.fired, q.exclude.fired)
	for _, t := range q.own {
		if t.fired != nil && !slices.Contains(q.sparse, t.fired) {
			q.sparse = append(q.sparse, t.fired)
		}
	}
}

// Count is the number of matches.
func (q *Query) Count() int {
	q.refresh()
	return q.total
}

// Any reports whether anything matches. It suits [System.When].
func (q *Query) Any() bool { return q.Count() > 0 }

// Matches reports whether e matches.
func (q *Query) Matches(e Entity) bool {
	return q.world.Alive(e) && q.admits(e, q.fit(q.world.tableOf(e)))
}

// AppendEntities appends the matches to list.
func (q *Query) AppendEntities(list []Entity) []Entity {
	q.refresh()
	for i, n := range q.counts {
		list = append(list, sliceAt[Entity](q.pointers[i*(len(q.own)+1)], int(n))...)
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
func (q *Query) begin() ([]int32, []unsafe.Pointer) {
	q.refresh()
	q.world.beginLoop()
	return q.counts, q.pointers
}

func (q *Query) refresh() {
	w := q.world
	if w.jobs.running {
		w.jobs.queries.Lock()
		defer w.jobs.queries.Unlock()
	}
	if q.epoch != w.epoch || len(q.fits) != len(w.tables) {
		q.matchTables()
	}
	// Each part only ever grows within an epoch, so equal sums mean equal parts.
	stamp := 1 + w.epoch<<44
	for _, t := range q.tables {
		stamp += t.version
	}
	for _, s := range q.sparse {
		stamp += s.version
	}
	if stamp != q.builtAt {
		q.builtAt = stamp
		q.buildRuns()
	}
}

func (q *Query) matchTables() {
	w := q.world
	if q.epoch != w.epoch {
		q.epoch, q.fits, q.tables = w.epoch, q.fits[:0], q.tables[:0]
	}
	for _, t := range w.tables[len(q.fits):] {
		f := q.fit(t)
		q.fits = append(q.fits, f)
		if f != fitsNone {
			at, _ := slices.BinarySearchFunc(q.tables, t, compareTables)
			q.tables = slices.Insert(q.tables, at, t)
		}
	}
}

func (q *Query) buildRuns() {
	q.counts, q.pointers, q.total = q.counts[:0], q.pointers[:0], 0
	if len(q.all.fired) > 0 {
		q.buildFromFirings(q.all.fired[0])
		return
	}
	for _, t := range q.tables {
		if q.sparseIsIdle() {
			if len(t.entities) > 0 && q.fits[t.id] == fitsLasting {
				q.addRun(t, 0, len(t.entities))
			}
		} else {
			q.buildFromRows(t)
		}
	}
}

func (q *Query) sparseIsIdle() bool {
	return !slices.ContainsFunc(q.sparse, func(s *store) bool { return len(s.holders) > 0 })
}

// buildFromRows cuts a table at each entity that has a single-fire type of the query.
func (q *Query) buildFromRows(t *table) {
	f, named := q.fits[t.id], typeSet{fired: q.sparse}
	start := 0
	for row := 0; row <= len(t.entities); row++ {
		if row < len(t.entities) && named.firedOn(t.entities[row]) == 0 {
			continue
		}
		if row > start && f == fitsLasting {
			q.addRun(t, start, row-start)
		}
		if row < len(t.entities) && q.admits(t.entities[row], f) {
			q.addRun(t, row, 1)
		}
		start = row + 1
	}
}

func (q *Query) addRun(t *table, row, n int) {
	q.total += n
	q.counts = append(q.counts, int32(n))
	q.pointers = append(q.pointers, unsafe.Pointer(&t.entities[row]))
	for _, typ := range q.own {
		p := typ.enabled[t.id]
		if typ.fired != nil {
			p = typ.fired.find(t.entities[row])
		} else if p != nil {
			p = unsafe.Add(p, uintptr(row)*typ.layout.size)
		}
		q.pointers = append(q.pointers, p)
	}
}

// buildFromFirings walks the visible batch, so that its cost follows the
// firings and not the tables. Firings made in row order join into one run.
func (q *Query) buildFromFirings(lead *store) {
	w := q.world
	holders, slots, fits := lead.holders, w.slots, q.fits
	if len(q.sparse) > 1 || len(q.one.fired) > 0 {
		for _, e := range holders {
			if w.Alive(e) && q.admits(e, fits[slots[e.index].table]) {
				q.addRun(w.tableOf(e), int(slots[e.index].row), 1)
			}
		}
		return
	}
	counts, pointers, total := q.counts, q.pointers, 0
	for i := 0; i < len(holders); {
		e := holders[i]
		if int(e.index) >= len(slots) || slots[e.index].generation != e.generation || fits[slots[e.index].table] == fitsNone {
			i++
			continue
		}
		table, row := slots[e.index].table, int(slots[e.index].row)
		rest, rows := holders[i:], w.tables[table].entities[row:]
		n := 1
		for n < len(rest) && n < len(rows) && rest[n] == rows[n] {
			n++
		}
		counts = append(counts, int32(n))
		pointers = append(pointers, unsafe.Pointer(&rest[0]))
		for _, typ := range q.own {
			p, at := typ.enabled[table], row
			if typ.fired != nil {
				p, at = lead.visible.values.data, i
			}
			if p != nil {
				p = unsafe.Add(p, uintptr(at)*typ.layout.size)
			}
			pointers = append(pointers, p)
		}
		i += n
		total += n
	}
	q.counts, q.pointers, q.total = counts, pointers, total
}

// elementAt is the i-th value at p, or nil if p is. The test cannot be left to
// a zero offset: the compiler takes the result of unsafe.Add never to be nil.
func elementAt[T any](p unsafe.Pointer, i uintptr) (element *T) {
	if p == nil {
		return nil
	}
	return (*T)(unsafe.Add(p, i*unsafe.Sizeof(*element)))
}

// part is s[from:to], or nil if s is.
func part[T any](s []T, from, to int) []T {
	if s == nil {
		return nil
	}
	return s[from:to:to]
}
