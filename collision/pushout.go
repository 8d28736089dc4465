package collision

import (
	"math"
	"slices"
)

// maxPushes bounds each search for a way out, so a body that is sealed in costs little.
const maxPushes = 64

// pushOut moves a body that starts inside solids to the nearest free place that it can find. It leaves
// the solids around that place gathered. A body that was free goes only as far as the overlap accounts for, and past
// no solid. If that leaves it no room, it stays where it is and the result is false.
func (m *slider) pushOut() bool {
	if m.gather(vec{}); !m.undoRounding() {
		return true
	}
	start := m.at
	ways := [12]vec{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}}
	directions, deepest := ways[:4], 0.0
	m.eachOverlap(m.tolerance, func(_ *proxy, _, _ *figure, _, out vec, depth float64) {
		_, deepest = ordered(deepest, depth)
		if len(directions) < len(ways) && !slices.Contains(directions, out) {
			directions = append(directions, out)
		}
	})
	best, least, anchor := start, math.MaxFloat64, m.body.figure.anchor()
	if m.last != nil {
		// Out of a corner is farther than out of either side, and a piece of a polygon may have to go a long way round.
		least = float64(4*deepest) + float64(length(m.body.figure.reach)*float64(min(m.body.figure.parts()-1, 2))) + 2*contactDistance
	}
	consider := func(free bool) {
		end := m.at
		m.at = start
		if distance := length(end.Sub(start)); free && distance < least-contactDistance && (m.last == nil || !m.anchorCrosses(start.Add(anchor), end.Add(anchor), nil)) {
			best, least = end, distance
		}
	}
	for _, direction := range directions {
		consider(m.march(direction, least))
	}
	consider(m.relax())
	m.at = best
	m.gather(vec{})
	return best != start
}

// undoRounding undoes the rounding by which a resting body sinks into a solid, before that grows past the tolerance
// and makes seams catch. It reports whether the body is truly inside a solid.
func (m *slider) undoRounding() (inside bool) {
	for _, slot := range m.near {
		solid := &m.space.proxies[slot]
		m.eachOverlapWith(solid, m.tolerance/4, func(_ *proxy, _, _ *figure, _, out vec, depth float64) {
			if depth < 16*m.tolerance {
				m.at = along(m.at, out, depth)
			} else if !solid.collider.OneWay {
				inside = true
			}
		})
	}
	return inside
}

// march moves straight on until the body is free, and gives up after the distance limit.
func (m *slider) march(direction vec, limit float64) bool {
	for range maxPushes {
		step := 0.0
		m.gather(vec{})
		m.eachOverlap(m.tolerance, func(_ *proxy, a, b *figure, at, _ vec, _ float64) {
			// The far side of the solid is where the body would land, coming back from beyond it.
			beyond := float64(2*(span(a.reach)+span(b.reach))) + 1
			back := scale(direction, -beyond)
			h, _ := sweepConvex(a, b, at.Sub(back), back, m.tolerance)
			_, step = ordered(step, float64((1-h.touch)*beyond))
		})
		if step == 0 {
			return true
		}
		if limit -= step; limit < 0 {
			break
		}
		m.at = along(m.at, direction, step)
	}
	return false
}

// relax takes the shortest way out of the deepest overlap, again and again. Unlike a march it finds the
// way out of a corner.
func (m *slider) relax() bool {
	for range maxPushes {
		push, deepest := vec{}, 0.0
		m.gather(vec{})
		m.eachOverlap(m.tolerance, func(_ *proxy, _, _ *figure, _, out vec, depth float64) {
			if depth > deepest {
				push, deepest = out, depth
			}
		})
		if deepest == 0 {
			return true
		}
		m.at = along(m.at, push, deepest)
	}
	return false
}

// overlapFunc hears of a part a of the body, at the place at as seen from a part b of the solid.
type overlapFunc func(solid *proxy, a, b *figure, at, out vec, depth float64)

// eachOverlap leaves out one-way solids, which a body may be inside.
func (m *slider) eachOverlap(tolerance float64, visit overlapFunc) {
	for _, slot := range m.near {
		if solid := &m.space.proxies[slot]; !solid.collider.OneWay {
			m.eachOverlapWith(solid, tolerance, visit)
		}
	}
}

func (m *slider) eachOverlapWith(solid *proxy, tolerance float64, visit overlapFunc) {
	at := m.at.Sub(m.startOf(solid))
	eachPair(&m.body.figure, &solid.figure, at, vec{}, tolerance, func(i, j int) bool {
		a, b := m.body.figure.part(i), solid.figure.part(j)
		if out, depth, deep := penetration(a, b, at, tolerance); deep {
			visit(solid, a, b, at, out, depth)
		}
		return true
	})
}
