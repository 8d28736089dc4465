package collision

import (
	"errors"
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

// track returns the triggers whose bounds touch those of a block's colliders, or nothing once the tick has too many.
func (s *sensing) track(first int, block []int32) []grid.Match {
	if s.overlapsLeft < 0 {
		return nil
	}
	probes := s.probes[:len(block)]
	s.setProbes(probes, block)
	matches := s.indexOf(&s.triggers).Track(first, probes, s.overlapsLeft)
	if s.overlapsLeft -= len(matches); s.overlapsLeft < 0 {
		return nil
	}
	return matches
}

// stillOverLimit only counts, which is far cheaper than to sense up to the limit in every tick.
func (s *sensing) stillOverLimit() bool {
	s.overlapsLeft = maxOverlaps
	s.readAll(func(first int, block []int32) { s.track(first, block) })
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
