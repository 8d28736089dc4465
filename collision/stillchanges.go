package collision

import (
	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/spatial"
)

// maxStillChanges is how many are listed. More are as quick to deal with all at once.
const maxStillChanges = 4096

// StillChanges tells a map of the walls, as for path finding, where to look again.
type StillChanges struct {
	space *Space
	boxes []grid.Box
	known bool // the list is complete
}

// WatchStill returns a new list of the changes to the solids that have no Velocity. Make it once, and keep it.
func (s *Space) WatchStill() *StillChanges {
	c := &StillChanges{space: s}
	s.world.OnRestore(func() { c.known = false })
	s.stillWatchers = append(s.stillWatchers, c)
	return c
}

func (s *Space) addStillChange(box grid.Box) {
	for _, c := range s.stillWatchers {
		if c.known = c.known && len(c.boxes) < maxStillChanges; c.known {
			c.boxes = append(c.boxes, box)
		}
	}
}

// noteStill lists a proxy that has just entered its class, or is about to leave it.
func (s *Space) noteStill(p *proxy, entered bool) {
	switch {
	case !p.class.solid || p.class.mobile:
	case !p.awake:
		box := p.class.index.Box(p.handle)
		s.addStillChange(box.Grown(1e-6 * (span(vec{X: box.MinX, Y: box.MinY}) + span(vec{X: box.MaxX, Y: box.MaxY})))) // It was rounded.
	default:
		for int(p.key) >= len(s.stillBoxes) {
			s.stillBoxes = append(s.stillBoxes, grid.Box{})
		}
		if entered {
			s.stillBoxes[p.key] = p.figure.boundsOver(p.at, p.at)
		}
		s.addStillChange(s.stillBoxes[p.key])
	}
}

// Take appends the old and new bounds, as two corners, of each that has come, gone or changed since the last call, and
// maybe of others. If it cannot say, all is set. What it lists is no part of the state, so no result may depend on which it does.
func (c *StillChanges) Take(into [][2]spatial.Vec) (changed [][2]spatial.Vec, all bool) {
	s := c.space
	s.takeChanges(false, false)
	s.tidy()
	s.read(s.awakeStill, false)
	for _, slot := range s.awakeStill {
		if p := &s.proxies[slot]; p.dirty&forPathMap != 0 {
			s.noteStill(p, false)
			s.noteStill(p, true)
			p.dirty &^= forPathMap
		}
	}
	for _, b := range c.boxes {
		into = append(into, [2]spatial.Vec{{X: b.MinX, Y: b.MinY}, {X: b.MaxX, Y: b.MaxY}})
	}
	all = !c.known
	c.boxes, c.known = c.boxes[:0], true
	return into, all
}
