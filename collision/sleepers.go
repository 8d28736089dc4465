package collision

import (
	"cmp"
	"math/bits"
	"slices"
)

// A collider that is asleep looks for no triggers. Its contacts can begin only when it or a trigger changes.

// pairSleepers lists, by key, the pairs whose entity is asleep and that are in contact or may have come to be.
func (s *sensing) pairSleepers() {
	s.sleeping = s.sleeping[:0]
	anyAsleep := slices.ContainsFunc(s.classes, func(c *class) bool { return c.sensedBy != 0 && c.anyAsleep() })
	if !anyAsleep {
		return
	}
	for _, slot := range s.sensors.sleepers {
		if p := &s.proxies[slot]; p.usable && !p.awake {
			s.findTriggers(p, slot)
		}
	}
	for _, list := range [...][]int32{s.sensors.sleepers, s.awakeZones} {
		for _, slot := range list {
			if t := &s.proxies[slot]; t.usable && t.zone && t.dirty&forTriggers != 0 {
				s.findSleepers(t, slot)
			}
		}
	}
	for i := range s.state.contacts {
		c := &s.state.contacts[i]
		if p, t := s.find(c.Entity), s.find(c.Trigger); p != nil && !p.awake && p.usable && t != nil && t.usable && t.zone &&
			s.boundsOf(p).Touches(s.boundsOf(t)) {
			s.addSleeping(s.slotOf(p), s.slotOf(t))
		}
	}
	slices.SortFunc(s.sleeping, func(a, b pair) int { return cmp.Compare(a.key, b.key) })
	s.sleeping = slices.Compact(s.sleeping)
	s.overlapsLeft -= len(s.sleeping)
}

// A pair can be found from either side and among the contacts.
func (s *sensing) tooManySleeping() bool { return len(s.sleeping) > 3*maxOverlaps }

func (s *sensing) findTriggers(p *proxy, slot int32) {
	for rest := p.class.sensedBy; rest != 0 && !s.tooManySleeping(); rest &= rest - 1 {
		s.sensors.indexes[bits.TrailingZeros64(rest)].Search(s.boundsOf(p), func(trigger int32) { s.addSleeping(slot, trigger) })
	}
}

func (s *sensing) findSleepers(t *proxy, slot int32) {
	for _, c := range s.classes {
		if c.sensedBy&t.trigger.in == 0 || !c.anyAsleep() || s.tooManySleeping() {
			continue
		}
		c.index.SearchSettled(s.boundsOf(t), func(entity int32) {
			// One that has changed has looked for itself.
			if p := &s.proxies[entity]; !p.awake && p.dirty&forTriggers == 0 {
				s.addSleeping(entity, slot)
			}
		})
	}
}

func (s *sensing) addSleeping(entity, trigger int32) {
	if p, t := &s.proxies[entity], &s.proxies[trigger]; p != t && t.trigger.senses(p) {
		s.sleeping = append(s.sleeping, pair{keyOf(p, t), entity, trigger})
	}
}
