// Package grid is the broad phase: it finds the boxes that touch a box, with no bounds on the world.
//
// Which boxes a Search reports depends only on the boxes. The order does not, so callers sort.
package grid

import "github.com/flintecs/flint/internal/data/cheap"

// Box is an axis-aligned box. Its edges belong to it.
type Box struct{ MinX, MinY, MaxX, MaxY float64 }

// box32 halves the memory that a search reads. Rounding keeps order, so boxes that touch still do.
type box32 struct{ minX, minY, maxX, maxY float32 }

func (b Box) narrow() box32 {
	return box32{float32(b.MinX), float32(b.MinY), float32(b.MaxX), float32(b.MaxY)}
}

// touches makes one branch of four comparisons, whose outcomes no processor could predict.
func (b *box32) touches(o *box32) bool { return b.touching(o) != 0 }

func (b *box32) touching(o *box32) uint8 {
	return cheap.Bit(b.minX <= o.maxX) & cheap.Bit(o.minX <= b.maxX) & cheap.Bit(b.minY <= o.maxY) & cheap.Bit(o.minY <= b.maxY)
}

func (b *box32) include(o *box32) {
	if o.minX < b.minX {
		b.minX = o.minX
	}
	if o.minY < b.minY {
		b.minY = o.minY
	}
	if o.maxX > b.maxX {
		b.maxX = o.maxX
	}
	if o.maxY > b.maxY {
		b.maxY = o.maxY
	}
}

type state uint8

const (
	absent state = iota
	settled
	resting // loose, but unchanged in the last round
	moving
)

type item struct {
	box   box32
	round uint32
	state state
}

// Index holds boxes under small ids. Boxes that keep still settle in a table that is seldom rebuilt, so
// a round costs them one comparison. The zero Index is empty.
//
// A round is a Put for every box, then Commit. Searches only read, so they may nest.
type Index struct {
	items          []item
	ids, lastIDs   []int32
	chosen         []int32
	settled, loose table
	round          uint32
	stale          int // boxes in settled that have since moved or gone
	wasted         int // work wasted since settled was rebuilt
	tracker        tracker
}

// Put says that id has this box in the current round.
func (x *Index) Put(id int32, box Box) {
	for int(id) >= len(x.items) {
		x.items = append(x.items, item{})
	}
	it, narrow := &x.items[id], box.narrow()
	switch {
	case it.state == absent:
		it.state = resting
	case it.box != narrow:
		if it.state == settled {
			x.stale++
		}
		it.state = moving
	case it.state == moving:
		it.state = resting
	}
	it.box, it.round = narrow, x.round
	x.ids = append(x.ids, id)
}

// Commit ends a round. The ids that it did not Put are removed.
func (x *Index) Commit() {
	for _, id := range x.lastIDs {
		if it := &x.items[id]; it.round != x.round {
			if it.state == settled {
				x.stale++
			}
			it.state = absent
		}
	}
	x.wasted += x.stale + len(x.choose(resting, resting))
	if x.wasted > x.settled.count/2 {
		for _, id := range x.choose(settled, resting) {
			x.items[id].state = settled
		}
		x.settled.build(x.items, x.chosen)
		x.stale, x.wasted = 0, 0
		x.tracker.neighbourhoods = x.tracker.neighbourhoods[:0]
	}
	x.loose.build(x.items, x.choose(resting, moving))
	x.ids, x.lastIDs = x.lastIDs[:0], x.ids
	x.round++
}

func (x *Index) choose(from, to state) []int32 {
	chosen := x.chosen[:0]
	for _, id := range x.ids {
		if p := x.items[id].state; from <= p && p <= to {
			chosen = append(chosen, id)
		}
	}
	x.chosen = chosen
	return chosen
}

// Len is the number of boxes.
func (x *Index) Len() int { return len(x.lastIDs) }

// Search calls visit once for each box that touches box.
func (x *Index) Search(box Box, visit func(id int32)) {
	s := search{box: box.narrow(), visit: visit, settled: x.filter()}
	x.settled.search(&s)
	s.settled = nil
	x.loose.search(&s)
}

// SearchAlong calls visit once for each box that box touches while it moves by (dx, dy), and for some
// that it only passes near.
func (x *Index) SearchAlong(box Box, dx, dy float64, visit func(id int32)) {
	for i := range x.settled.levels {
		x.settled.levels[i].searchAlong(search{visit: visit, settled: x.filter()}, box, dx, dy)
	}
	for i := range x.loose.levels {
		x.loose.levels[i].searchAlong(search{visit: visit}, box, dx, dy)
	}
}

func (x *Index) filter() []item {
	if x.stale == 0 {
		return nil
	}
	return x.items
}
