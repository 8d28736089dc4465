package grid

import "slices"

// Probe is a box that is searched for in every round. While it stays in ground that was found clear of
// the settled boxes, and those keep still, it is not compared with them again. The zero Probe is off.
type Probe struct {
	box    box32
	around box32  // holds box, with a margin to move in
	clear  uint32 // the generation of settled boxes that around is known to touch none of
	on     bool
}

// Aim turns the probe on, with a box.
func (p *Probe) Aim(box Box) { p.box, p.on = box.narrow(), true }

// leftClearing reports whether the probe must be searched for.
func (p *Probe) leftClearing(generation uint32) bool {
	return p.on && (p.clear != generation ||
		p.box.minX < p.around.minX || p.box.minY < p.around.minY || p.box.maxX > p.around.maxX || p.box.maxY > p.around.maxY)
}

// TurnOff keeps the probe from matching.
func (p *Probe) TurnOff() { p.on = false }

// Match is a probe, by its place in the list, and a box that it touches.
type Match struct{ Probe, ID int32 }

// AppendMatches is a Search for each probe, in their order.
func (x *Index) AppendMatches(matches []Match, probes []Probe) []Match {
	for k := range x.settled.levels {
		if l := &x.settled.levels[k]; len(l.members) > few && len(l.entries) > cachedEntries {
			l.prefetch(probes, x.generation)
		}
	}
	// Each probe's matches among loose boxes must follow those among settled ones.
	step := len(probes)
	if len(x.loose.levels) > 0 {
		step = 1
	}
	for first := 0; first < len(probes); first += step {
		matches = x.appendSettled(matches, probes[:first+step], first)
		for k := 0; k < len(x.loose.levels) && probes[first].on; k++ {
			matches = x.loose.levels[k].appendMatches(matches, int32(first), &probes[first].box, nil)
		}
	}
	return matches
}

func (x *Index) appendSettled(matches []Match, probes []Probe, i int) []Match {
	for ; ; i++ {
		var found int
		matches = slices.Grow(matches, spareMatches)
		i, found = x.matchSmall(matches[len(matches):cap(matches)], probes, i)
		if matches = matches[:len(matches)+found]; i == len(probes) {
			return matches
		}
		p, before := &probes[i], len(matches)
		for k := range x.settled.levels {
			matches = x.settled.levels[k].appendMatches(matches, int32(i), &p.box, x.filter())
		}
		p.around, p.clear = p.box, x.generation*uint32(bit(len(matches) == before))
	}
}

// spareMatches is room for an ordinary bucket.
const spareMatches = 32

// matchSmall is the usual case: small probes among the settled boxes. It stops at a probe that is larger or
// may not fit in room, and returns that one's place and the number of matches. It calls nothing, since in wasm
// a call in a loop makes all of it slow.
func (x *Index) matchSmall(room []Match, probes []Probe, i int) (next, found int) {
	levels, generation, items := x.settled.levels, x.generation, x.filter()
	var spare float32
	if len(levels) > 0 {
		spare = float32(0.48 * lean / levels[0].perUnit)
	}
	for ; i < len(probes); i++ {
		p := &probes[i]
		if !p.leftClearing(generation) {
			continue
		}
		// The margin is what the finest cells leave to spare.
		margin := spare - (p.box.maxX-p.box.minX)/2
		if down := spare - (p.box.maxY-p.box.minY)/2; down < margin {
			margin = down
		}
		if !(margin > 0) {
			margin = 0
		}
		p.around, p.clear = box32{p.box.minX - margin, p.box.minY - margin, p.box.maxX + margin, p.box.maxY + margin}, generation
		before := found
		for k := range levels {
			l := &levels[k]
			entries, key := l.members, uint32(0) // A member's cell is 0.
			if len(entries) > few {
				if !l.fitsOneCell(&p.around) {
					return i, before
				}
				key = cellKey(l.cell(p.around.minX), l.cell(p.around.minY))
				bucket := l.bucket(key)
				entries = l.entries[l.starts[bucket]:l.starts[bucket+1]]
			}
			if found+len(entries) > len(room) {
				return i, before
			}
			for at := range entries {
				e := &entries[at]
				id := e.tag >> tagBits
				if !e.box.touches(&p.around) || e.cell != key || items != nil && items[id].place != settled {
					continue
				}
				if p.clear = 0; e.box.touches(&p.box) {
					room[found] = Match{int32(i), id}
					found++
				}
			}
		}
	}
	return i, found
}

// cachedEntries is about as many as stay in the processor's cache from one round to the next.
const cachedEntries = 8192

// prefetch reads each probe's bucket in a loop that never branches on what it
// reads, so that the cache misses overlap. The result only keeps the reads alive.
//
//go:noinline
func (l *level) prefetch(probes []Probe, generation uint32) (sum int32) {
	starts, entries := l.starts, l.entries
	for i := range probes {
		if p := &probes[i]; p.leftClearing(generation) {
			at := int(starts[l.bucket(cellKey(l.cell(p.box.minX), l.cell(p.box.minY)))])
			if at+2 < len(entries) {
				sum += entries[at].tag + entries[at+2].tag
			}
		}
	}
	return sum
}

// fitsOneCell stays a little short of lean, for the rounding of the subtractions.
func (l *level) fitsOneCell(b *box32) bool {
	return float64(b.maxX-b.minX)*l.perUnit < 0.99*lean && float64(b.maxY-b.minY)*l.perUnit < 0.99*lean
}

func (l *level) appendMatches(matches []Match, probe int32, box *box32, settled []item) []Match {
	l.search(&search{box: *box, settled: settled, visit: func(id int32) { matches = append(matches, Match{probe, id}) }})
	return matches
}
