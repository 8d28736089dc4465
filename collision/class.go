package collision

import (
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
)

// Layers get a bin each, and those that come too late share the last.
const (
	layerBins = 32
	sharedBin = layerBins - 1
)

// class is the proxies of one kind and layer. Each has an index of its own, so that a search never meets what its
// filter leaves out. An index is brought up to date only when it is searched.
type class struct {
	stale bool // a member that is awake has changed
	paths bool // the index holds the swept bounds of a member that moved
	kind
	bin   uint8
	layer string // of every member, unless the bin is shared
	// sensedBy has a bit for each of the Space's trigger indexes that could sense a member.
	sensedBy uint64
	// slack is the farthest that a member's Transform has been outside its bounds.
	slack float64

	index  grid.Index
	awake  []member
	places []int32 // by handle, in awake
}

type member struct {
	slot   int32
	handle grid.Handle
}

func (c *class) anyAsleep() bool { return c.index.Len() > len(c.awake) }

// listedIn reports whether a list of layers could name a member's.
func (c *class) listedIn(layers []string) bool {
	return c.bin == sharedBin && len(layers) > 0 || slices.Contains(layers, c.layer)
}

func (s *Space) binOf(layer string) uint8 {
	bin := slices.Index(s.layers, layer)
	if bin < 0 {
		if bin = len(s.layers); bin < sharedBin {
			s.layers = append(s.layers, layer)
		}
	}
	return uint8(bin)
}

func (s *Space) classOf(p *proxy) *class {
	bin := s.binOf(p.collider.Layer)
	for _, c := range s.classes {
		if c.bin == bin && c.kind == p.kind {
			return c
		}
	}
	c := &class{kind: p.kind, bin: bin, layer: p.collider.Layer}
	if s.classes = append(s.classes, c); c.solid {
		s.solids = append(s.solids, c)
	}
	return c
}

// classify moves p to the class that it belongs in now.
func (s *Space) classify(p *proxy) {
	if c := p.class; !p.awake || !p.usable || c == &s.unusable || c.kind != p.kind || c.layer != p.collider.Layer && c.bin != sharedBin ||
		c.bin == sharedBin && s.binOf(p.collider.Layer) != sharedBin {
		s.leaveClass(p)
		s.enterClass(p)
	}
	if p.usable {
		inner, _ := ordered(p.figure.reach.X, p.figure.reach.Y)
		_, p.class.slack = ordered(p.class.slack, span(p.figure.centre)-inner)
	}
	p.markStale()
}

func (s *Space) enterClass(p *proxy) {
	if !p.usable {
		return
	}
	c, slot := s.classOf(p), s.slotOf(p)
	p.class, p.handle = c, c.index.Add(slot, s.boundsOf(p), !p.mobile)
	if p.awake {
		for int(p.handle) >= len(c.places) {
			c.places = append(c.places, 0)
		}
		c.places[p.handle], c.awake = int32(len(c.awake)), append(c.awake, member{slot, p.handle})
	}
	s.noteStill(p, true)
}

func (s *Space) leaveClass(p *proxy) {
	c := p.class
	if c == &s.unusable {
		return
	}
	s.noteStill(p, false)
	if c.index.Remove(p.handle); p.awake {
		last, at := c.awake[len(c.awake)-1], c.places[p.handle]
		c.awake[at], c.places[last.handle] = last, at
		c.awake = c.awake[:len(c.awake)-1]
	}
	p.class = &s.unusable
}

// indexOf returns a class's index, which holds the bounds that each member swept in this tick.
func (s *Space) indexOf(c *class) *grid.Index {
	if c.stale {
		c.stale, c.paths = false, false
		for members := c.awake; len(members) > 0; members = members[1:] {
			if members = s.updateStraight(c, members); len(members) == 0 {
				break
			}
			p := &s.proxies[members[0].slot]
			c.index.Move(p.handle, s.boundsOf(p))
			c.paths = c.paths || p.moved() || p.turned
		}
	}
	c.index.Commit()
	return &c.index
}

// updateStraight updates members up to the first that takes a call, and returns the list from that one on.
//
//go:noinline
func (s *Space) updateStraight(c *class, members []member) []member {
	proxies := s.proxies
	for i, m := range members {
		p := &proxies[m.slot]
		if p.waypoints > 0 || p.turned || !c.index.Slide(m.handle, p.figure.boundsOver(p.from, p.at)) {
			return members[i:]
		}
		c.paths = c.paths || p.from != p.at
	}
	return nil
}
