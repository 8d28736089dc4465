package ecs

import (
	"slices"
	"unsafe"
)

// run is matches whose entities and values are contiguous in memory.
type run struct {
	// source picks the addresses that starts count from.
	source, count uint32
	starts        [2]uint32
}

// The starts of a run.
const (
	inTable = iota // for lasting components
	inBatch        // for entities and firings
)

// currentRuns locates the visible firings, with tables for sources, so that a
// query's cost follows the firings and not the tables. Firings made in row order join into one run.
func (s *store) currentRuns() []run {
	w := s.world
	if stamp := s.runsStamp(); stamp != s.runsAt {
		s.runsAt = stamp
		s.runs = slices.Grow(s.runs[:0], len(s.holders))
		s.runs = s.runs[:locate(s.runs[:len(s.holders)], s.holders, w.slots)]
	}
	return s.runs
}

func (s *store) runsStamp() uint64 { return s.version + s.world.moves + s.world.epoch }

// locate fills runs and returns their number. It stands apart because, in wasm, a loop is far cheaper if it has no call in it.
//
//go:noinline
func locate(runs []run, holders []Entity, slots []slot) int {
	n := 0
	var last *run
	var next uint64 // the table and row that would continue the last run
	for i, e := range holders {
		if int(e.index) >= len(slots) || slots[e.index].generation != e.generation || slots[e.index].table == nowhere {
			next = 0
			continue
		}
		s := &slots[e.index]
		at := uint64(s.table)<<32 | uint64(s.row)
		if at == next {
			last.count++
		} else {
			last = &runs[n]
			last.source, last.count, last.starts[inTable], last.starts[inBatch] = s.table, 1, s.row, uint32(i)
			n++
		}
		next = at + 1
	}
	return n
}

func (q *Query) build() {
	w := q.world
	q.runs, q.sources = q.runs[:0], q.sources[:0]
	switch {
	case q.driver != nil:
		q.buildSources()
	case len(q.all.fired) > 0:
		for _, e := range q.all.fired[0].holders {
			if w.Alive(e) && q.admits(e, q.fits[w.slots[e.index].table]) {
				q.addRun(w.tableOf(e), int(w.slots[e.index].row), 1)
			}
		}
	case slices.ContainsFunc(q.sparse, func(s *store) bool { return len(s.holders) > 0 }):
		for _, t := range q.tables {
			q.buildFromRows(t)
		}
	default:
		for _, t := range q.tables {
			if len(t.entities) > 0 && q.fits[t.id] == fitsLasting {
				q.addRun(t, 0, len(t.entities))
			}
		}
	}
}

// buildSources gives each matching table's addresses, for the driver's runs.
func (q *Query) buildSources() {
	width := len(q.own) + 1
	q.sources = slices.Grow(q.sources[:0], width*len(q.fits))[:width*len(q.fits)]
	clear(q.sources)
	for _, t := range q.tables {
		source := q.sources[width*int(t.id):]
		source[0] = unsafe.Pointer(unsafe.SliceData(q.driver.holders))
		for i, typ := range q.own {
			if source[i+1] = typ.enabled[t.id]; typ.fired != nil {
				source[i+1] = q.driver.visible.values.data
			}
		}
	}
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

// addRun adds a run that is its own source.
func (q *Query) addRun(t *table, row, n int) {
	q.runs = append(q.runs, run{source: uint32(len(q.runs)), count: uint32(n)})
	q.sources = append(q.sources, unsafe.Pointer(&t.entities[row]))
	for _, typ := range q.own {
		p := typ.enabled[t.id]
		if typ.fired != nil {
			p = typ.fired.find(t.entities[row])
		} else if p != nil {
			p = unsafe.Add(p, uintptr(row)*typ.layout.size)
		}
		q.sources = append(q.sources, p)
	}
}

// elementAt is the i-th value at p, or nil if p is. The test cannot be left to
// a zero offset: the compiler takes the result of unsafe.Add never to be nil.
func elementAt[T any](p unsafe.Pointer, i uintptr) (element *T) {
	if p == nil {
		return nil
	}
	return (*T)(unsafe.Add(p, i*unsafe.Sizeof(*element)))
}

// sliceFrom is n values from the start-th at p, or nil if p is.
func sliceFrom[T any](p unsafe.Pointer, start, n uint32) []T {
	if p == nil {
		return nil
	}
	return unsafe.Slice((*T)(p), start+n)[start:]
}

// part is s[from:to], or nil if s is.
func part[T any](s []T, from, to int) []T {
	if s == nil {
		return nil
	}
	return s[from:to:to]
}
