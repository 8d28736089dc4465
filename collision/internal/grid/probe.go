package grid

// Probe is a box that is searched for in every round. While it and the settled boxes keep still and
// apart, it is not compared with them again. The zero Probe is off.
type Probe struct {
	box   box32
	clear uint32 // the generation of settled boxes that it is known to touch none of
	on    bool
}

// Aim turns the probe on, with a box.
func (p *Probe) Aim(box Box) {
	if narrow := box.narrow(); narrow != p.box {
		p.box, p.clear = narrow, 0
	}
	p.on = true
}

// TurnOff keeps the probe from matching.
func (p *Probe) TurnOff() { p.on = false }

// Match is a probe, by its place in the list, and a box that it touches.
type Match struct{ Probe, ID int32 }

// AppendMatches is a Search for each probe, in their order. The usual case, a small probe among the
// settled boxes, makes no call, since in wasm a call costs as much as the look-up.
func (x *Index) AppendMatches(matches []Match, probes []Probe) []Match {
	settledLevels, looseLevels, generation, items := x.settled.levels, x.loose.levels, x.generation, x.filter()
	for k := range settledLevels {
		if l := &settledLevels[k]; len(l.members) > few && len(l.entries) > cachedEntries {
			l.prefetch(probes, generation)
		}
	}
	for i := range probes {
		p := &probes[i]
		if !p.on {
			continue
		}
		if p.clear != generation {
			before := len(matches)
			for k := range settledLevels {
				l := &settledLevels[k]
				if !l.fitsOneCell(&p.box) {
					matches = l.appendMatches(matches, int32(i), &p.box, items)
					continue
				}
				key := cellKey(l.cell(p.box.minX), l.cell(p.box.minY))
				bucket := l.bucket(key)
				for at, end := l.starts[bucket], l.starts[bucket+1]; at < end; at++ {
					e := &l.entries[at]
					if id := e.tag >> tagBits; e.box.touches(&p.box) && e.cell == key && (items == nil || items[id].place == settled) {
						matches = append(matches, Match{int32(i), id})
					}
				}
			}
			p.clear = generation * uint32(bit(len(matches) == before))
		}
		for k := range looseLevels {
			matches = looseLevels[k].appendMatches(matches, int32(i), &p.box, nil)
		}
	}
	return matches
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
		if p := &probes[i]; p.on && p.clear != generation {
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
	return len(l.members) > few && float64(b.maxX-b.minX)*l.perUnit < 0.99*lean && float64(b.maxY-b.minY)*l.perUnit < 0.99*lean
}

func (l *level) appendMatches(matches []Match, probe int32, box *box32, settled []item) []Match {
	l.search(&search{box: *box, settled: settled, visit: func(id int32) { matches = append(matches, Match{probe, id}) }})
	return matches
}
