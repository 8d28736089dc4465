package collision

import "github.com/flintecs/flint/collision/internal/grid"

// group is some of the proxies, with an index that is brought up to date only when it is searched.
type group struct {
	members []int32
	index   grid.Index
	stale   bool
	paths   bool // the index holds the swept bounds of a member that moved
}

// markStale notes that p covers another area now.
func (s *Space) markStale(p *proxy) {
	s.everything.stale = true
	if p.solid {
		s.solids.stale = true
	}
	if p.trigger != nil {
		s.triggers.stale = true
	}
}

// regroup sorts the proxies into groups, and leaves a group that stays the same as it is.
func (s *Space) regroup() {
	var everything, solids, triggers int
	for _, slot := range s.live {
		if p := &s.proxies[slot]; p.usable {
			s.everything.put(&everything, slot)
			if p.solid {
				s.solids.put(&solids, slot)
			}
			if p.trigger != nil {
				s.triggers.put(&triggers, slot)
			}
		}
	}
	s.everything.truncate(everything)
	s.solids.truncate(solids)
	s.triggers.truncate(triggers)
}

func (g *group) put(count *int, slot int32) {
	if *count == len(g.members) || g.members[*count] != slot {
		g.members, g.stale = append(g.members[:*count], slot), true
	}
	*count++
}

func (g *group) forgetPaths() { g.stale = g.stale || g.paths }

func (g *group) truncate(count int) {
	if count < len(g.members) {
		g.members, g.stale = g.members[:count], true
	}
}

// indexOf returns a group's index, which holds the bounds that each member swept in this tick.
func (s *Space) indexOf(g *group) *grid.Index {
	if g.stale {
		g.paths = false
		for _, slot := range g.members {
			p := &s.proxies[slot]
			g.index.Put(slot, s.boundsOf(p))
			g.paths = g.paths || p.moved() || p.turned
		}
		g.index.Commit()
		g.stale = false
	}
	return &g.index
}
