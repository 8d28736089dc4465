package collision

import (
	"cmp"
	"slices"

	"github.com/flintecs/flint/internal"
)

// InZone returns t as one piece of a zone, such as a lake of tiles. Pieces with the same number, other than 0, fire
// as one trigger: an entity that crosses from one to the next neither leaves nor enters.
func (t Trigger) InZone(_ internal.Token, zone uint32) Trigger {
	t.zone = zone
	return t
}

func (c *contact) zoneKey() uint64 { return uint64(c.key)>>32<<32 | uint64(c.zone) }

// takePieces returns all of an entity's contacts with the zone of c, or nothing if they have been taken in this tick.
func (s *sensing) takePieces(c *contact) []event {
	if len(s.pieces) == 0 {
		for i := range s.next {
			if piece := &s.next[i]; piece.zone != 0 && !piece.unloaded {
				s.pieces = append(s.pieces, event{piece.zoneKey(), i})
			}
		}
		slices.SortFunc(s.pieces, byRank)
		s.served = resize(s.served, len(s.pieces))
		clear(s.served)
	}
	key := c.zoneKey()
	first, _ := slices.BinarySearchFunc(s.pieces, key, func(e event, key uint64) int { return cmp.Compare(e.rank, key) })
	end := first
	for !s.served[first] && end < len(s.pieces) && s.pieces[end].rank == key {
		end++
	}
	s.served[first] = true
	return s.pieces[first:end]
}

// serveZone fires for an entity's contacts with one zone, as if they were one.
func (s *sensing) serveZone(pieces []event) {
	var left, within *contact
	var wasInside, admitted, wasWithheld, withheld bool
	for _, piece := range pieces {
		c := &s.next[piece.contact]
		if c.Phase == Exit {
			left = cmp.Or(left, c)
		} else {
			within, withheld = cmp.Or(within, c), withheld || c.withheld
		}
		if c.Phase != Enter {
			wasInside, admitted, wasWithheld = wasInside || !c.passed, admitted || c.admitted, wasWithheld || c.withheld
		}
	}
	if left != nil && (within == nil || !wasInside) {
		left.admitted = admitted
		s.exit(left, s.triggerOf(left))
	}
	switch {
	case within == nil:
		return
	case wasInside:
		within.admitted, within.withheld = admitted, withheld || wasWithheld
		s.stay(within, s.triggerOf(within))
	default:
		within.withheld = withheld
		s.enter(within, s.triggerOf(within))
	}
	for _, piece := range pieces {
		if c := &s.next[piece.contact]; c.Phase != Exit {
			c.admitted, c.withheld = within.admitted, within.withheld
		}
	}
}
