package collision

import (
	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
)

// maxStillChanges is how many are listed. More are as quick to deal with all at once.
const maxStillChanges = 4096

// stillChanges lists where the solids with no Velocity have changed.
type stillChanges struct {
	boxes []grid.Box
	known bool       // the list is complete
	last  []grid.Box // by key, of those that are awake, as it was last listed
}

func (c *stillChanges) add(box grid.Box) {
	if c.known = c.known && len(c.boxes) < maxStillChanges; c.known {
		c.boxes = append(c.boxes, box)
	}
}

// noteStill lists a proxy that has just entered its class, or is about to leave it.
func (s *Space) noteStill(p *proxy, entered bool) {
	c := &s.still
	switch {
	case !p.class.solid || p.class.mobile:
	case !p.awake:
		box := p.class.index.Box(p.handle)
		c.add(box.Grown(1e-6 * (span(vec{X: box.MinX, Y: box.MinY}) + span(vec{X: box.MaxX, Y: box.MaxY})))) // It was rounded.
	default:
		for int(p.key) >= len(c.last) {
			c.last = append(c.last, grid.Box{})
		}
		if entered {
			c.last[p.key] = p.figure.boundsOver(p.at, p.at)
		}
		c.add(c.last[p.key])
	}
}

// TakeStillChanges appends the old and new bounds of every solid with no Velocity that has come, gone or changed
// since the last call, and maybe of others. If it cannot say, all is set.
func (s *Space) TakeStillChanges(_ internal.Token, into [][2]spatial.Vec) (changed [][2]spatial.Vec, all bool) {
	s.takeChanges(true, false)
	s.tidy()
	s.read(s.awakeStill, false)
	for _, slot := range s.awakeStill {
		if p := &s.proxies[slot]; p.dirty&forPathMap != 0 {
			s.noteStill(p, false)
			s.noteStill(p, true)
			p.dirty &^= forPathMap
		}
	}
	for _, b := range s.still.boxes {
		into = append(into, [2]spatial.Vec{{X: b.MinX, Y: b.MinY}, {X: b.MaxX, Y: b.MaxY}})
	}
	all = !s.still.known
	s.still.boxes, s.still.known = s.still.boxes[:0], true
	return into, all
}
