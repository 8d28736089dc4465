package collision

import "github.com/flintecs/flint/collision/internal/grid"

// group is some of the proxies, with an index that is brought up to date only when it is searched.
type group struct {
	members []int32
	index   grid.Index
	stale   bool
	paths   bool // the index holds ground that a member only passed over
}

// touch notes that p covers other ground now.
func (s *Space) touch(p *proxy) {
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
			s.everything.enrol(&everything, slot)
			if p.solid {
				s.solids.enrol(&solids, slot)
			}
			if p.trigger != nil {
				s.triggers.enrol(&triggers, slot)
			}
		}
	}
	s.everything.cut(everything)
	s.solids.cut(solids)
	s.triggers.cut(triggers)
}

func (g *group) enrol(count *int, slot int32) {
	if *count == len(g.members) || g.members[*count] != slot {
		g.members, g.stale = append(g.members[:*count], slot), true
	}
	*count++
}

func (g *group) forgetPaths() { g.stale = g.stale || g.paths }

func (g *group) cut(count int) {
	if count < len(g.members) {
		g.members, g.stale = g.members[:count], true
	}
}

// indexOf returns a group's index, which holds the ground that each member covered in this tick.
func (s *Space) indexOf(g *group) *grid.Index {
	if g.stale {
		g.paths = false
		for _, slot := range g.members {
			p := &s.proxies[slot]
			g.index.Put(slot, s.boundsOf(p))
			g.paths = g.paths || p.moved()
		}
		g.index.Commit()
		g.stale = false
	}
	return &g.index
}
