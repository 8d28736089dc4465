package grid

import "github.com/flintecs/flint/internal/data/cheap"

// Pair is the ids of two boxes that touch.
type Pair struct{ A, B int32 }

// The pairs in a heap grow as its square. So a box is paired with only so many in each run of cells, and
// with only so many that are smaller or in another grid.
const (
	maxInRun   = 24
	maxSmaller = 1024
)

// Pairs appends the boxes that touch each other, each pair once. In a heap it leaves some out.
func (g *Grid) Pairs(pairs []Pair) []Pair {
	var from int32
	var left int
	s := search{visit: func(id int32) {
		if left--; left >= 0 {
			pairs = append(pairs, Pair{from, id})
		}
	}}
	searchLevels := func(levels []level, box box32, id int32) {
		s.box, from, left = box, id, maxSmaller
		for k := range levels {
			levels[k].search(&s)
		}
	}
	for i := range g.levels {
		pairs = g.levels[i].pairs(pairs)
		for k := 0; i > 0 && k < len(g.levels[i].entries); k++ {
			searchLevels(g.levels[:i], g.levels[i].entries[k].box, g.levels[i].entries[k].id)
		}
	}
	for _, l := range g.thin.leaves {
		searchLevels(g.levels, l.box, l.id)
		g.thin.search(&search{box: l.box, visit: func(id int32) {
			if id > l.id {
				s.visit(id)
			}
		}})
	}
	return pairs
}

// PairsWith appends each box of g with each of other that it touches. In a heap it leaves some out.
func (g *Grid) PairsWith(pairs []Pair, other *Grid) []Pair {
	if len(g.boxes) > len(other.boxes) {
		g, other = other, g
	}
	var from int32
	var left int
	s := search{visit: func(id int32) {
		if left--; left >= 0 {
			pairs = append(pairs, Pair{from, id})
		}
	}}
	for _, e := range g.boxes {
		s.box, from, left = e.box, e.id, max(maxInRun, maxSmaller*16/len(g.boxes))
		other.search(&s)
	}
	return pairs
}

func (l *level) pairs(pairs []Pair) []Pair {
	if len(l.starts) == 0 || l.mask < 4 {
		for i := range l.entries {
			for _, other := range l.entries[i+1 : min(len(l.entries), i+1+maxInRun)] {
				if other.box.touches(&l.entries[i].box) {
					pairs = append(pairs, Pair{l.entries[i].id, other.id})
				}
			}
		}
		return pairs
	}
	for next := 0; next < len(l.entries); {
		if cap(pairs)-len(pairs) <= pairsOfOne {
			pairs = append(make([]Pair, 0, 2*cap(pairs)+4*pairsOfOne), pairs...)
		}
		next, pairs = l.pairsFrom(next, pairs)
	}
	return pairs
}

// pairsOfOne is the most that one entry adds: it looks at two runs, and each may wrap round.
const pairsOfOne = 4 * maxInRun

// pairsFrom pairs each entry with those that follow it in its cell and the next, and those in the three cells
// beneath. It goes on for as long as there is room, and calls nothing.
//
//go:noinline
func (l *level) pairsFrom(next int, pairs []Pair) (int, []Pair) {
	entries, starts, size := l.entries, l.starts, l.mask+1
	n, room := len(pairs), pairs[:cap(pairs)]
	for ; next < len(entries) && len(room)-n > pairsOfOne; next++ {
		e := entries[next]
		column := l.column(float64(e.box.minX))
		from, end, row := int32(next+1), l.bucket(column, e.row)+2, e.row
		for {
			to := starts[min(end, size)]
			if to-from > maxInRun {
				if row != e.row {
					from += int32(next) % (to - from - maxInRun + 1) // so that a heap's boxes are all met by some
				}
				to = from + maxInRun
			}
			for i := from; i < to; i++ {
				other := &entries[i]
				room[n] = Pair{e.id, other.id}
				n += int(other.box.touching(&e.box) & cheap.Bit(other.row == row))
			}
			if end > size {
				from, end = 0, end-size
			} else if row == e.row {
				row++
				bucket := l.bucket(column-1, row)
				from, end = starts[bucket], bucket+3
			} else {
				break
			}
		}
	}
	return next, room[:n]
}
