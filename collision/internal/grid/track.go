package grid

import "github.com/flintecs/flint/internal/data/cheap"

// Batch is the most probes that one call of [Index.Track] takes.
const Batch = 128

// Probe is a box that is searched for in every tick.
type Probe struct {
	box box32
	key int32
}

// Aim gives the probe its box. key is a small number that stays with the thing that is probing.
func (p *Probe) Aim(key int32, box Box) { p.box, p.key = box.narrow(), key }

// Match is a probe, by its place in the batch, and a box that it touches.
type Match struct{ Probe, ID int32 }

// neighbourhood is a fat box, which is a probe's box with a margin to move in, and the settled boxes that touch it.
// While the probe stays there it needs no search, which in a large world would miss the processor's cache.
type neighbourhood struct {
	fatBox  box32
	handles [3]Handle
	count   int32 // of handles, or crowded
}

// crowded is the count of a neighbourhood that has more boxes than it can list. Its low bits are 0.
const crowded = 4

// tracker is the memory of [Index.Track].
type tracker struct {
	neighbourhoods []neighbourhood // by key
	chosen         [Batch]uint8    // some of the probes
	near           [3 * (Batch + 1)]Match
	merged         []Match
	// added holds the boxes that have settled since the neighbourhoods were made.
	added    box32
	anyAdded bool
}

func (t *tracker) forgetNear(box box32) {
	if t.anyAdded {
		box.include(&t.added)
	}
	t.added, t.anyAdded = box, true
}

// Track is a Search for each probe, in their order. Every key is below keys. It is fastest if each probe has moved
// little since its key was last tracked. The result is good until the next call.
// Once it has more than limit, it may stop.
//
// Its passes branch on no data where they can help it, since no processor could predict which probes have
// neighbours, and they call nothing, since in wasm a call in a loop makes all of it slow.
func (x *Index) Track(probes []Probe, keys, limit int) []Match {
	t := &x.tracker
	if x.grid.Len() == x.Len() {
		return x.complete(nil, probes, false, limit)
	}
	x.followProbes(probes, keys)
	near, anyCrowded := t.listNear(probes)
	near = keepTouching(near, probes, x.items)
	if !anyCrowded && x.grid.Len() == 0 {
		return near
	}
	return x.complete(near, probes, anyCrowded, limit)
}

// MayTouch is a cheaper Track, which only sets found for each probe that touches a box, and for some that do not.
func (x *Index) MayTouch(probes []Probe, keys int, found []bool) {
	t, anyCrowded := &x.tracker, false
	if x.grid.Len() < x.Len() {
		var near []Match
		x.followProbes(probes, keys)
		near, anyCrowded = t.listNear(probes)
		for _, m := range keepTouching(near, probes, x.items) {
			found[m.Probe] = true
		}
	}
	if anyCrowded || x.grid.Len() > 0 {
		for _, i := range t.listIncomplete(probes, x.looseBounds(), anyCrowded) {
			found[i] = true
		}
	}
}

func (x *Index) looseBounds() box32 {
	if x.grid.Len() == 0 {
		return nowhere()
	}
	return x.grid.bounds
}

// followProbes gives each probe a neighbourhood that holds it.
func (x *Index) followProbes(probes []Probe, keys int) {
	t := &x.tracker
	for len(t.neighbourhoods) < keys {
		t.neighbourhoods = append(t.neighbourhoods, neighbourhood{fatBox: Nowhere().narrow()})
	}
	for i := 0; t.anyAdded && i < len(t.neighbourhoods); i++ {
		if n := &t.neighbourhoods[i]; n.fatBox.touches(&t.added) {
			*n = neighbourhood{fatBox: Nowhere().narrow()}
		}
	}
	t.anyAdded = false
	for _, i := range t.listEscaped(probes) {
		x.findNeighbours(&t.neighbourhoods[probes[i].key], &probes[i].box)
	}
}

// listEscaped lists the probes that have left their fat boxes. One that is aimed at Nowhere never has.
//
//go:noinline
func (t *tracker) listEscaped(probes []Probe) []uint8 {
	count, known := 0, t.neighbourhoods
	for i := range probes {
		b, g := &probes[i].box, &known[probes[i].key].fatBox
		t.chosen[count%Batch] = uint8(i)
		count += int(cheap.Bit(b.minX < g.minX) | cheap.Bit(b.minY < g.minY) | cheap.Bit(b.maxX > g.maxX) | cheap.Bit(b.maxY > g.maxY))
	}
	return t.chosen[:count]
}

// widen adds margin to low..high, most of it ahead as seen from the middle of the old fat box.
func widen(low, high, oldLow, oldHigh, margin float32) (float32, float32) {
	behind := margin * (0.125 + 0.75*float32(cheap.Bit(low+high < oldLow+oldHigh)))
	return low - behind, high + (margin - behind)
}

// findNeighbours makes a new fat box, and lists the boxes that touch it. If those are too many, it tries a smaller one.
func (x *Index) findNeighbours(n *neighbourhood, b *box32) {
	s := search{visit: func(h int32) {
		if int(n.count) < len(n.handles) {
			n.handles[n.count] = Handle(h)
		}
		n.count = min(n.count+1, crowded)
	}}
	old, size := n.fatBox, b.maxX-b.minX+b.maxY-b.minY
	for _, margin := range [...]float32{3 * size, size / 2} {
		s.box.minX, s.box.maxX = widen(b.minX, b.maxX, old.minX, old.maxX, margin)
		s.box.minY, s.box.maxY = widen(b.minY, b.maxY, old.minY, old.maxY, margin)
		n.fatBox, n.count = s.box, 0
		for i := range x.tiers {
			if x.tiers[i].depth > 0 {
				x.tiers[i].search(&s)
			}
		}
		if n.count != crowded {
			return
		}
	}
}

// listNear lists the handles of each neighbourhood that is not crowded.
//
//go:noinline
func (t *tracker) listNear(probes []Probe) (near []Match, anyCrowded bool) {
	var count, all int32
	known := t.neighbourhoods
	for i := range probes {
		n, room := &known[probes[i].key], (*[3]Match)(t.near[count:])
		room[0], room[1], room[2] = Match{int32(i), int32(n.handles[0])}, Match{int32(i), int32(n.handles[1])}, Match{int32(i), int32(n.handles[2])}
		count, all = count+n.count&(crowded-1), all|n.count
	}
	return t.near[:count], all&crowded != 0
}

// keepTouching keeps the boxes that touch their probe and are still settled, and turns their handles into ids.
//
//go:noinline
func keepTouching(near []Match, probes []Probe, items []item) []Match {
	kept := 0
	for _, m := range near {
		it := &items[m.ID]
		near[kept] = Match{m.Probe, it.id}
		kept += int(it.box.touching(&probes[m.Probe].box) & cheap.Bit(it.state >= 0))
	}
	return near[:kept]
}

// complete adds what no neighbourhood lists: the loose boxes, and the settled ones of a crowd.
func (x *Index) complete(near []Match, probes []Probe, anyCrowded bool, limit int) []Match {
	t := &x.tracker
	merged, probe := t.merged[:0], int32(0)
	s := search{visit: func(id int32) { merged = append(merged, Match{probe, id}) }}
	for _, i := range t.listIncomplete(probes, x.looseBounds(), anyCrowded) {
		if len(merged) > limit {
			break
		}
		probe, s.box = int32(i), probes[i].box
		before := countBefore(near, probe)
		merged, near = append(merged, near[:before]...), near[before:]
		if anyCrowded && t.neighbourhoods[probes[i].key].count == crowded {
			x.searchSettled(s)
		}
		x.grid.search(&s)
	}
	t.merged = append(merged, near...)
	return t.merged
}

//go:noinline
func (t *tracker) listIncomplete(probes []Probe, loose box32, anyCrowded bool) []uint8 {
	count := 0
	for i := range probes {
		t.chosen[count%Batch] = uint8(i)
		count += int(cheap.Bit(anyCrowded && t.neighbourhoods[probes[i].key].count == crowded) | loose.touching(&probes[i].box))
	}
	return t.chosen[:count]
}

func countBefore(matches []Match, probe int32) (n int) {
	for n < len(matches) && matches[n].Probe < probe {
		n++
	}
	return n
}
