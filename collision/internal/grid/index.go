package grid

import "slices"

const (
	// A box that has not moved in so many commits is settled.
	settleAfter = 30
	// Each tier of settled boxes holds up to tierGrowth times as many as the one before.
	tiers      = 5
	firstTier  = 32
	tierGrowth = 16
)

// An item is in a tier, numbered from 0, or else is one of these.
const (
	free int8 = -1 - iota
	loose
	settling
)

type item struct {
	box   box32
	id    int32
	at    int32 // in its tier's leaves, or in the list of its state
	state int8
	rests uint8 // commits since it moved
}

// Handle names a box in an [Index].
type Handle int32

// Index holds boxes that come, move and go. Those that keep still settle in trees, and cost a Commit nothing.
// The trees grow in size, so a new box rebuilds only a small one. The zero Index is empty.
//
// Searches only read, so they may nest.
type Index struct {
	items                  []item
	free, loose, settling  []Handle
	tiers                  [tiers]Tree // their ids are handles
	hidden                 [tiers]int
	grid                   Grid
	reserved               int
	looseChanged, unsorted bool
	tracker                tracker
}

// Add enters a box, for searches to report as id after the next Commit. still says that it is not expected to move.
func (x *Index) Add(id int32, box Box, still bool) Handle {
	h := Handle(len(x.items))
	if last := len(x.free) - 1; last >= 0 {
		h, x.free = x.free[last], x.free[:last]
	} else {
		x.items = append(x.items, item{})
	}
	x.items[h] = item{box: box.narrow(), id: id}
	if still {
		x.enlist(h, &x.settling, settling)
	} else {
		x.enlist(h, &x.loose, loose)
	}
	return h
}

func (x *Index) enlist(h Handle, list *[]Handle, state int8) {
	x.items[h].state, x.items[h].at = state, int32(len(*list))
	*list = append(*list, h)
	x.looseChanged, x.unsorted = x.looseChanged || state == loose, true
}

// detach takes an item from wherever it is.
func (x *Index) detach(h Handle) {
	it, list := &x.items[h], &x.settling
	switch x.unsorted = true; it.state {
	case loose:
		list, x.looseChanged = &x.loose, true
	case settling:
	default:
		x.tiers[it.state].hide(it.at)
		x.hidden[it.state]++
		return
	}
	last := (*list)[len(*list)-1]
	(*list)[it.at], x.items[last].at = last, it.at
	*list = (*list)[:len(*list)-1]
}

// Remove ends a handle.
func (x *Index) Remove(h Handle) {
	x.detach(h)
	x.items[h].state, x.free = free, append(x.free, h)
}

// Move gives a handle another box.
func (x *Index) Move(h Handle, box Box) {
	it, narrow := &x.items[h], box.narrow()
	if it.box == narrow {
		return
	}
	it.box, it.rests, x.looseChanged, x.unsorted = narrow, 0, true, true
	if it.state != loose {
		x.detach(h)
		x.enlist(h, &x.loose, loose)
	}
}

// Slide is Move for a box that is already among the moving ones, or has not changed. For any other it returns
// false. Unlike Move it is inlined.
func (x *Index) Slide(h Handle, box Box) bool {
	it, narrow := &x.items[h], box.narrow()
	if it.box == narrow {
		return true
	}
	if it.state != loose {
		return false
	}
	it.box, it.rests, x.looseChanged, x.unsorted = narrow, 0, true, true
	return true
}

// Box returns a handle's box, as it was rounded.
func (x *Index) Box(h Handle) Box { return x.items[h].box.wide() }

// Len is the number of boxes.
func (x *Index) Len() int { return len(x.items) - len(x.free) }

// Bounds holds every box.
func (x *Index) Bounds() Box {
	bounds := Nowhere().narrow()
	if x.grid.Len() > 0 {
		bounds = x.grid.bounds
	}
	for i := range x.tiers {
		if x.tiers[i].depth > 0 {
			bounds.include(&x.tiers[i].bounds)
		}
	}
	return bounds.wide()
}

// Commit makes the changes searchable.
func (x *Index) Commit() {
	if !x.unsorted {
		return
	}
	if x.looseChanged {
		x.reserve()
		x.grid.boxes = resize(x.grid.boxes, len(x.loose))
		if anyRested := x.listLoose(); anyRested {
			for i := len(x.loose) - 1; i >= 0; i-- {
				if h := x.loose[i]; x.items[h].rests > settleAfter {
					x.detach(h)
					x.enlist(h, &x.settling, settling)
					x.grid.boxes[i] = x.grid.boxes[len(x.loose)]
				}
			}
			x.grid.boxes = x.grid.boxes[:len(x.loose)]
		}
		x.grid.Build()
	}
	x.settle()
	x.looseChanged, x.unsorted = false, false
}

// reserve makes room for every box to settle and to move again, so that neither allocates.
func (x *Index) reserve() {
	n := cap(x.items)
	if n == x.reserved {
		return
	}
	x.reserved, x.loose, x.settling = n, slices.Grow(x.loose, n-len(x.loose)), slices.Grow(x.settling, n-len(x.settling))
	for tier, room := 0, firstTier; tier < tiers && room/tierGrowth < n; tier, room = tier+1, room*tierGrowth {
		t := &x.tiers[tier]
		// Hidden leaves may be as many again.
		t.leaves = slices.Grow(t.leaves, max(0, 2*min(room, n)-len(t.leaves)))
		t.nodes = slices.Grow(t.nodes, max(0, min(room, n)/(fanOut-1)+maxDepth-len(t.nodes)))
	}
}

//go:noinline
func (x *Index) listLoose() (anyRested bool) {
	boxes, items := x.grid.boxes[:len(x.loose)], x.items
	for i, h := range x.loose {
		it := &items[h]
		boxes[i] = Entry{box: it.box, id: it.id}
		if it.rests++; it.rests > settleAfter {
			anyRested = true
		}
	}
	return anyRested
}

// settle merges the new still boxes with the smaller tiers, into the first tier that has room for them all.
func (x *Index) settle() {
	for tier := range x.tiers {
		if x.hidden[tier] > x.tiers[tier].Len()/2 {
			x.merge(tier, tier)
		}
	}
	if len(x.settling) == 0 {
		return
	}
	tier, count := 0, len(x.settling)
	for room := firstTier; ; tier, room = tier+1, room*tierGrowth {
		if count += x.tiers[tier].Len() - x.hidden[tier]; count <= room || tier == tiers-1 {
			break
		}
	}
	added := Nowhere().narrow()
	for _, h := range x.settling {
		x.tiers[tier].leaves = append(x.tiers[tier].leaves, leaf{x.items[h].box, int32(h)})
		added.include(&x.items[h].box)
	}
	x.settling = x.settling[:0]
	x.merge(0, tier)
	x.tracker.forgetNear(added)
}

// merge builds the tier last anew, of what is left in it and in those from first on.
func (x *Index) merge(first, last int) {
	into := &x.tiers[last]
	kept := into.leaves[:0]
	for tier := last; tier >= first; tier-- {
		for _, l := range x.tiers[tier].leaves {
			if l.id >= 0 {
				kept = append(kept, l)
			}
		}
		x.tiers[tier].Reset()
		x.hidden[tier] = 0
	}
	into.leaves = kept
	into.Build()
	for i, l := range into.leaves {
		x.items[l.id].state, x.items[l.id].at = int8(last), int32(i)
	}
}

// Search calls visit once for each box that touches box.
func (x *Index) Search(box Box, visit func(id int32)) {
	s := search{box: box.narrow(), visit: visit}
	x.searchSettled(s)
	x.grid.search(&s)
}

// SearchAlong calls visit once for each box that box touches while it moves by (dx, dy), and for some
// that it only passes near.
func (x *Index) SearchAlong(box Box, dx, dy float64, visit func(id int32)) {
	s := searchAlong(box, dx, dy, visit)
	x.searchSettled(s)
	x.grid.search(&s)
}

// SearchSettled is Search among the boxes that have settled, which needs no Commit for those that move.
func (x *Index) SearchSettled(box Box, visit func(id int32)) {
	x.settle()
	x.searchSettled(search{box: box.narrow(), visit: visit})
}

func (x *Index) searchSettled(s search) {
	if x.grid.Len() == x.Len() && !x.unsorted {
		return
	}
	visit := s.visit
	s.visit = func(h int32) { visit(x.items[h].id) }
	for i := range x.tiers {
		if x.tiers[i].depth > 0 {
			x.tiers[i].search(&s)
		}
	}
}
