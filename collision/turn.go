package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
)

// A solid that turns has its final figure for the whole tick. To each body it is a solid that moves straight,
// as the point of it that lies under that body does. So the body starts on the right side of it and ends
// outside it, and a rider is carried round.

// turnList holds how far solids turn in this tick.
type turnList struct {
	slots  []int32
	bySlot []vec // cosine and sine, for a proxy that is turned
}

func (s *Space) setTurn(p *proxy, degrees float64) {
	if degrees == 0 || math.IsNaN(degrees) || math.IsInf(degrees, 0) {
		return
	}
	slot := s.slots[p.entity.Index()]
	for int(slot) >= len(s.turns.bySlot) {
		s.turns.bySlot = append(s.turns.bySlot, vec{})
	}
	s.turns.slots, s.turns.bySlot[slot], p.turned = append(s.turns.slots, slot), turnOf(degrees), true
	p.markStale()
}

func (s *Space) turnOfSolid(p *proxy) vec { return s.turns.bySlot[s.slots[p.entity.Index()]] }

func (s *Space) forgetTurns() {
	for _, slot := range s.turns.slots {
		s.proxies[slot].turned = false
	}
	s.turns.slots = s.turns.slots[:0]
}

// turningBounds holds the figure at any rotation, all along its path.
func turningBounds(p *proxy) grid.Box {
	round := newCircle(vec{}, length(p.figure.centre)+length(p.figure.reach))
	return round.boundsOver(p.from, p.at)
}

// startOf is where a solid begins the tick, as this body sees it.
func (m *slider) startOf(solid *proxy) vec {
	if !solid.turned {
		return solid.from
	}
	return m.space.startFor(solid, m.pivot)
}

func (s *Space) startFor(solid *proxy, pivot vec) vec {
	if !solid.turned {
		return solid.from
	}
	return pivot.Sub(rotate(pivot.Sub(solid.from), s.turnOfSolid(solid)))
}

// motionOf is how far a solid moves in the tick, as this body sees it.
func (m *slider) motionOf(solid *proxy) vec { return solid.at.Sub(m.startOf(solid)) }

// placeOf is where a solid is by now, as this body sees it.
func (m *slider) placeOf(solid *proxy) vec {
	if solid.turned && m.time < 1 {
		return along(m.startOf(solid), m.motionOf(solid), m.time)
	}
	return m.space.placeAt(solid, m.time)
}

// settleOnTurningFloor closes the gap that opens under a rider, who stays upright while the floor tilts.
func (m *slider) settleOnTurningFloor() {
	if len(m.space.turns.slots) == 0 {
		return
	}
	widest := vec{Y: length(m.body.figure.reach)}
	m.gather(widest)
	if h, floor := m.obstacle(widest, 0, nil); floor != nil && floor.turned && isFloor(h.normal) &&
		h.touch <= 2*math.Abs(m.space.turnOfSolid(floor).Y) {
		m.at = along(m.at, widest, h.touch)
	}
	m.gather(vec{})
}
