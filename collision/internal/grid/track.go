package grid

import (
	"math"

	"github.com/flintecs/flint/internal/data/cheap"
)

// Batch is the most probes that one call of [Index.Track] takes.
const Batch = 128

// Nowhere is a box that touches none.
func Nowhere() Box { return Box{math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32} }

// Probe is a box that is searched for in every round.
type Probe struct{ box box32 }

// Aim gives the probe its box for this round.
func (p *Probe) Aim(box Box) { p.box = box.narrow() }

// Match is a probe, by its place in the batch, and a box that it touches.
type Match struct{ Probe, ID int32 }

// neighbourhood is a fat box, which is a probe's box with a margin to move in, and the settled boxes that touch it. While the probe
// stays there it needs no search, which in a large world would miss the processor's cache.
type neighbourhood struct {
	fatBox box32
	ids    [3]int32
	count  int32 // of ids, or crowded
}

// crowded is the count of a neighbourhood that has more boxes than it can list. Its low bits are 0.
const crowded = 4

// tracker is the memory of [Index.Track].
type tracker struct {
	neighbourhoods []neighbourhood
	chosen         [Batch]uint8 // some of the probes
	near           [3 * (Batch + 1)]Match
	merged         []Match
}

// Track is a Search for each probe, in their order. The probes are a part, beginning at first, of a list
// that is tracked in every round, and it is fastest if each has moved little since. The result is good
// until the next call.
// Once it has more than limit, it may stop.
//
// Its passes branch on no data where they can help it, since no processor could predict which probes have
// neighbours, and they call nothing, since in wasm a call in a loop makes all of it slow.
func (x *Index) Track(first int, probes []Probe, limit int) []Match {
	t := &x.tracker
	for len(t.neighbourhoods) < first+len(probes) {
		t.neighbourhoods = append(t.neighbourhoods, neighbourhood{fatBox: Nowhere().narrow()})
	}
	known := t.neighbourhoods[first : first+len(probes)]
	escaped := t.listEscaped(probes, known)
	x.refitFatBoxes(escaped, probes, known)
	for k := range x.settled.levels {
		if l := &x.settled.levels[k]; len(l.members) > few && len(l.entries) > cachedEntries {
			l.prefetch(escaped, known)
		}
	}
	for _, i := range escaped {
		x.findNeighbours(&known[i])
	}
	near, anyCrowded := t.listNear(known)
	near = keepTouching(near, probes, x.items)
	if !anyCrowded && len(x.loose.levels) == 0 {
		return near
	}
	return x.complete(near, probes, known, limit)
}

// listEscaped lists the probes that have left their fat boxes.
func (t *tracker) listEscaped(probes []Probe, known []neighbourhood) []uint8 {
	count := 0
	known = known[:len(probes)]
	for i := range probes {
		b, g := &probes[i].box, &known[i].fatBox
		t.chosen[count%Batch] = uint8(i)
		count += int(cheap.Bit(b.minX < g.minX) | cheap.Bit(b.minY < g.minY) | cheap.Bit(b.maxX > g.maxX) | cheap.Bit(b.maxY > g.maxY))
	}
	return t.chosen[:count]
}

// fatMargin is how far a probe may move in its fat box, in the finest cells. More would overflow the lists of neighbours.
const fatMargin = 0.5

func (x *Index) refitFatBoxes(escaped []uint8, probes []Probe, known []neighbourhood) {
	margin := float32(math.MaxFloat32)
	if len(x.settled.levels) > 0 {
		margin = float32(fatMargin / x.settled.levels[0].perUnit)
	}
	for _, i := range escaped {
		b, g := &probes[i].box, &known[i].fatBox
		g.minX, g.maxX = widen(b.minX, b.maxX, g.minX, g.maxX, margin)
		g.minY, g.maxY = widen(b.minY, b.maxY, g.minY, g.maxY, margin)
	}
}

// widen adds margin to low..high, most of it ahead as seen from the middle of the old fat box.
func widen(low, high, oldLow, oldHigh, margin float32) (float32, float32) {
	behind := margin * (0.125 + 0.75*float32(cheap.Bit(low+high < oldLow+oldHigh)))
	return low - behind, high + (margin - behind)
}

// cachedEntries is about as many as stay in the processor's cache from one round to the next.
const cachedEntries = 8192

// prefetch reads the buckets of each escaped probe's fat box in a loop that never branches on what it
// reads, so that the cache misses overlap. The result only keeps the reads alive.
//
//go:noinline
func (l *level) prefetch(escaped []uint8, known []neighbourhood) (sum int32) {
	last := int32(len(l.entries) - 1)
	for _, i := range escaped {
		g := &known[i].fatBox
		x := l.cell(g.minX)
		top, bottom := l.starts[l.bucket(cellKey(x, l.cell(g.minY)))], l.starts[l.bucket(cellKey(x, l.biasedCell(g.maxY)))]
		sum += l.entries[min(top, last)].tag + l.entries[min(top+3, last)].tag + l.entries[min(bottom, last)].tag + l.entries[min(bottom+3, last)].tag
	}
	return sum
}

// findNeighbours lists the boxes that touch a neighbourhood's new fat box.
func (x *Index) findNeighbours(n *neighbourhood) {
	n.count = 0
	x.settled.search(&search{box: n.fatBox, visit: func(id int32) {
		if int(n.count) < len(n.ids) {
			n.ids[n.count] = id
		}
		n.count = min(n.count+1, crowded)
	}})
}

// listNear lists the boxes of each neighbourhood that is not crowded.
func (t *tracker) listNear(known []neighbourhood) (near []Match, anyCrowded bool) {
	var count, all int32
	for i := range known {
		n, room := &known[i], (*[3]Match)(t.near[count:])
		room[0], room[1], room[2] = Match{int32(i), n.ids[0]}, Match{int32(i), n.ids[1]}, Match{int32(i), n.ids[2]}
		count, all = count+n.count&(crowded-1), all|n.count
	}
	return t.near[:count], all&crowded != 0
}

// keepTouching keeps the boxes that touch their probe, and are still settled.
func keepTouching(near []Match, probes []Probe, items []item) []Match {
	kept := 0
	for _, m := range near {
		it := &items[m.ID]
		near[kept] = m
		kept += int(it.box.touching(&probes[m.Probe].box) & cheap.Bit(it.state == settled))
	}
	return near[:kept]
}

// complete adds what no neighbourhood lists: the loose boxes, and the settled ones of a crowd.
func (x *Index) complete(near []Match, probes []Probe, known []neighbourhood, limit int) []Match {
	t := &x.tracker
	merged, probe := t.merged[:0], int32(0)
	s := search{visit: func(id int32) { merged = append(merged, Match{probe, id}) }}
	for _, i := range t.listIncomplete(probes, known, x.loose.bounds()) {
		if len(merged) > limit {
			break
		}
		probe, s.box = int32(i), probes[i].box
		before := countBefore(near, probe)
		merged, near = append(merged, near[:before]...), near[before:]
		if known[i].count == crowded {
			s.settled = x.filter()
			x.settled.search(&s)
		}
		s.settled = nil
		x.loose.search(&s)
	}
	t.merged = append(merged, near...)
	return t.merged
}

func (t *tracker) listIncomplete(probes []Probe, known []neighbourhood, loose box32) []uint8 {
	count := 0
	for i := range probes {
		t.chosen[count%Batch] = uint8(i)
		count += int(cheap.Bit(known[i].count == crowded) | loose.touching(&probes[i].box))
	}
	return t.chosen[:count]
}

func countBefore(matches []Match, probe int32) (n int) {
	for n < len(matches) && matches[n].Probe < probe {
		n++
	}
	return n
}
