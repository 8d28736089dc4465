package collision

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
)

// The pairs in a heap of colliders grow as its square, so a few thousand in one place could make a tick take minutes.
const (
	maxOverlaps = 4_000_000
	// A body looks for solids several times in a tick.
	maxSolidsMet = 4 * maxOverlaps
)

var (
	errTooManyOverlaps = errors.New("collision: triggers and colliders make more than the limit of 4,000,000 overlaps in a tick, " +
		"so no trigger senses anything until there are fewer")
	errTooManySolids = errors.New("collision: bodies meet solids more than the limit of 16,000,000 times in a tick, " +
		"so the later bodies stand still until there are fewer")
)

// track passes on the triggers whose bounds touch those of a block's colliders, an index at a time, until the tick has too many.
func (s *sensing) track(block []int32, found func([]grid.Match)) {
	probes := s.probes[:len(block)]
	for rest := s.sensors.used; rest != 0 && s.overlapsLeft >= 0; {
		n := bits.Len64(rest) - 1
		wanted, bent := s.setProbes(probes, block, 1<<n)
		if rest &= wanted &^ (1 << n); wanted&(1<<n) == 0 {
			continue
		}
		for i := 0; bent && i < len(block); i++ {
			if p := &s.proxies[block[i]]; p.waypoints > 0 && p.class.sensedBy&(1<<n) != 0 {
				probes[i].Aim(p.key, s.boundsOf(p))
			}
		}
		matches := s.sensors.indexes[n].Track(probes, s.keys, s.overlapsLeft)
		if s.overlapsLeft -= len(matches); s.overlapsLeft >= 0 {
			found(matches)
		}
	}
}

// stillOverLimit only counts, which is far cheaper than to sense up to the limit in every tick.
func (s *sensing) stillOverLimit() bool {
	s.overlapsLeft = maxOverlaps
	s.pairSleepers()
	for block := range slices.Chunk(s.awake, blockSize) {
		s.track(block, func([]grid.Match) {})
	}
	return s.overlapsLeft < 0
}

// solidsOverLimit reports whether bodies have used up this tick's budget.
func (s *Space) solidsOverLimit() bool {
	if now := s.world.Now(); s.solidsMetTick != now {
		s.solidsMet, s.solidsMetTick = 0, now
	}
	return s.solidsMet > maxSolidsMet
}

// keepContacts lets the last tick's contacts wait, so that each enter still gets its one exit.
func (s *sensing) keepContacts() {
	s.state.contacts = slices.DeleteFunc(s.state.contacts, func(c contact) bool { return c.Phase == Exit })
	for i := range s.state.contacts {
		s.state.contacts[i].Phase = Stay
	}
}
