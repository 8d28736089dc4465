package collision

import (
	"fmt"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/internal/data/cheap"
)

// sync brings the proxies up to date, unless that was done in this system's turn.
func (s *Space) sync() {
	if turn := s.world.Turn(); turn == 0 || turn != s.turn || s.changes.Restructured() {
		s.catchUp(false)
	}
}

// catchUp reads all that is awake once in a tick, since a pointer may have been kept, and after that only what is
// handed out again. idle says that the running system holds no pointer.
func (s *Space) catchUp(idle bool) {
	if turn := s.world.Turn(); turn == 0 || s.tick != s.world.Now() {
		s.readAll(idle, nil)
	} else {
		s.turn = turn
		s.takeChanges(idle, false)
	}
}

// blockSize is a number of proxies that fit in the processor's cache, with their components.
const blockSize = grid.Batch

// readAll brings the proxies up to date a block at a time, and hands each block of those that are awake
// to a system that has work for them while they are still in the cache.
func (s *Space) readAll(idle bool, work func(block []int32)) {
	newTick := s.tick != s.world.Now()
	s.takeChanges(idle, true)
	if work != nil {
		s.wakeCarried()
	}
	s.tidy()
	if newTick {
		s.waypoints = s.waypoints[:0]
		s.forgetTurns()
		for _, c := range s.classes {
			c.stale = c.stale || c.paths
		}
	}
	s.tick, s.turn = s.world.Now(), s.world.Turn()
	for block := range slices.Chunk(s.awake, blockSize) {
		if s.read(block, newTick); work != nil {
			work(block)
		}
	}
}

// read compares proxies with their components.
func (s *Space) read(block []int32, forgetPaths bool) {
	for len(block) > 0 {
		var alike bool
		if block, alike = s.readUnchanged(block, forgetPaths); len(block) == 0 {
			break
		}
		if p := &s.proxies[block[0]]; !alike || !slices.Equal(p.collider.Points, p.polygon.points) {
			s.reshape(p)
		}
		block = block[1:]
	}
}

// readUnchanged reads places, up to and including that of a proxy whose figure may have changed, and returns
// the block from that one on. It is alike if it is a polygon and only its points are left to compare.
// This loop is most of what a collider costs, and in wasm a call in it would make all of it slow.
func (s *Space) readUnchanged(block []int32, forgetPaths bool) (rest []int32, alike bool) {
	proxies := s.proxies
	for i, slot := range block {
		p := &proxies[slot]
		c, t, o := p.collider, p.transform, p.pose
		// What anything but Movement moved has jumped, and has no path.
		if at := (vec{X: t.X, Y: t.Y}); at != p.at {
			p.at, p.from, p.waypoints = at, at, 0
			if p.markStale(); !inRange(at) {
				return block[i:], false
			}
		} else if forgetPaths {
			p.from, p.waypoints = at, 0
		}
		if !p.usable || o.poseKey.sizesDiffer(c)|o.poseKey.placementDiffers(c, t) != 0 || c.Solid != p.solid ||
			!cheap.SameString(string(o.poseKey.shape), string(c.Shape)) || !cheap.SameString(o.poseKey.layer, c.Layer) {
			return block[i:], false
		}
		if o.figure.kind > circleFigure {
			return block[i:], true
		}
	}
	return nil, false
}

// reshape makes p's figure again.
func (s *Space) reshape(p *proxy) {
	err := s.poseCache.pose(p)
	if err != nil && !p.reportedShape {
		s.world.Report(fmt.Errorf("collision: %s collides with nothing, because %w", s.world.Describe(p.entity), err))
	}
	p.usable, p.reportedShape, p.solid = err == nil, err != nil, p.collider.Solid
	if p.awake {
		s.classify(p)
	} else {
		p.markStale() // link will classify it.
	}
}
