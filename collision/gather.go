package collision

import (
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
)

// solidsAround is the result of a search that was wider than it had to be. A slider gathers several times in
// about one place, and then needs no other.
type solidsAround struct {
	box    grid.Box
	solids []boundedSolid
}

type boundedSolid struct {
	slot int32
	box  grid.Box
}

// gather lists the solids that could block the body on its way by d, and reports whether there are any.
func (m *slider) gather(d vec) bool { return m.gatherIn(m.body.figure.boundsOver(m.at, m.at.Add(d))) }

func (m *slider) gatherIn(box grid.Box) bool {
	s, largest := m.space, 0.0
	near := s.near[:0]
	if m.near = near; s.solidsOverLimit() {
		return false
	}
	if box = box.Grown(contactDistance); !m.searched || !s.around.box.Holds(&box) {
		m.searchAround(box.Grown(1))
	}
	for i := range s.around.solids {
		if found := &s.around.solids[i]; found.box.Touches(box) {
			solid := &s.proxies[found.slot]
			near = append(near, found.slot)
			_, largest = ordered(largest, span(solid.at)+solid.figure.size)
		}
	}
	s.near, m.near, s.solidsMet = near, near, s.solidsMet+len(near)
	if len(near) == 0 {
		return false
	}
	s.sortByCreation(near)
	m.tolerance = toleranceFor(largest + span(m.at) + m.body.figure.size)
	return true
}

func (m *slider) searchAround(box grid.Box) {
	s, layers := m.space, m.body.collider.BlockedBy
	s.around.box, s.around.solids, m.searched = box, s.around.solids[:0], true
	for _, c := range s.solids {
		if c.index.Len() == 0 || layers != nil && !c.listedIn(layers) {
			continue
		}
		s.indexOf(c).Search(box, func(slot int32) {
			if solid := &s.proxies[slot]; m.body.blockedBy(solid) {
				s.around.solids = append(s.around.solids, boundedSolid{slot, c.index.Box(solid.handle)})
			}
		})
	}
}

func (p *proxy) blockedBy(solid *proxy) bool {
	if solid == p || solid.collider.OneWay && p.collider.DropThrough {
		return false
	}
	return p.collider.BlockedBy == nil || slices.Contains(p.collider.BlockedBy, solid.collider.Layer)
}
