package collision

import (
	"fmt"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/internal/data/cheap"
)

// sync brings the proxies up to date, unless that was done in this system's turn.
func (s *Space) sync() {
	if turn := s.world.Turn(); turn == 0 || turn != s.turn || s.query.Version() != s.version {
		s.readAll(func(int, []int32) {})
	}
}

// blockSize is a number of proxies that fit in the processor's cache, with their components.
const blockSize = grid.Batch

// readAll brings the proxies up to date a block at a time, and hands each block of live, and its place
// there, to a system that has work for them while they are still in the cache.
func (s *Space) readAll(work func(first int, block []int32)) {
	regroup := s.relink()
	newTick := s.tick != s.world.Now()
	if newTick {
		s.waypoints = s.waypoints[:0]
		s.forgetTurns()
		s.everything.forgetPaths()
		s.solids.forgetPaths()
		s.triggers.forgetPaths()
	}
	s.tick, s.turn = s.world.Now(), s.world.Turn()
	s.eachBlock(func(first int, block []int32) {
		regroup = s.read(block, newTick) || regroup
		work(first, block)
	})
	if regroup {
		s.regroup()
	}
}

func (s *Space) eachBlock(work func(first int, block []int32)) {
	for first := 0; first < len(s.live); first += blockSize {
		work(first, s.live[first:min(first+blockSize, len(s.live))])
	}
}

// unchanged reports whether the proxies are known to be up to date at the start of this turn.
func (s *Space) unchanged() bool {
	return s.syncedTurn != 0 && s.syncedTurn == s.world.LastActiveTurn() && s.query.Version() == s.version
}

// readSensors brings just the triggers up to date.
func (s *Space) readSensors() {
	s.turn = 0
	newTick := s.tick != s.world.Now()
	if newTick {
		s.triggers.forgetPaths()
	}
	if relinked := s.relink(); s.read(s.sensors, newTick) || relinked {
		s.regroup()
	}
}

// read compares proxies with their components, and reports whether any belongs in other groups now.
func (s *Space) read(block []int32, forgetPaths bool) (regroup bool) {
	for len(block) > 0 {
		var alike bool
		if block, alike = s.readUnchanged(block, forgetPaths); len(block) == 0 {
			break
		}
		p := &s.proxies[block[0]]
		if (!alike || !slices.Equal(p.collider.Points, p.polygon.points)) && s.reshape(p) {
			regroup = true
		}
		block = block[1:]
	}
	return regroup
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
			if s.markStale(p); !inRange(at) {
				return block[i:], false
			}
		} else if forgetPaths {
			p.from, p.waypoints = at, 0
		}
		if !p.usable || o.poseKey.sizesDiffer(c)|o.poseKey.placementDiffers(c, t) != 0 || !cheap.SameString(string(o.poseKey.shape), string(c.Shape)) || c.Solid != p.solid {
			return block[i:], false
		}
		if o.figure.kind > circleFigure {
			return block[i:], true
		}
	}
	return nil, false
}

// reshape makes p's figure again, and reports whether p belongs in other groups now.
func (s *Space) reshape(p *proxy) bool {
	err := s.poseCache.pose(p)
	if err != nil && !p.reportedShape {
		s.world.Report(fmt.Errorf("collision: %s collides with nothing, because %w", s.world.Describe(p.entity), err))
	}
	regroup := p.usable != (err == nil) || p.solid != p.collider.Solid
	p.usable, p.reportedShape, p.solid = err == nil, err != nil, p.collider.Solid
	s.markStale(p)
	return regroup
}
