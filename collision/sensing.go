package collision

import (
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Triggers is the system that finds which entities enter, stay in and leave triggers, and fires what
// the triggers list. Run it after [Movement] and before [ecs.AfterCollision].
func Triggers(w *ecs.World) ecs.System {
	s := &sensing{Space: SpaceOf(w), all: ecs.NewQuery1[Trigger](w), stored: ecs.Of[Trigger](w), arrivals: ecs.SingleFireOf[spatial.Arrived](w)}
	return ecs.System{
		Name: "collision.Triggers",
		Create: func() {
			s.stored.OnRemove(s.keepFarewell)
			w.OnRestore(func() { s.probes = nil }) // They remember an index that is gone.
		},
		Update: s.update,
		Reset:  s.closeUnloaded,
	}
}

type sensing struct {
	*Space
	all      *ecs.Query1[Trigger]
	stored   *ecs.Component[Trigger]
	arrivals *ecs.SingleFire[spatial.Arrived]

	probes  []grid.Probe // one for each of live
	matches []grid.Match
	masks   masks
	pairs   []pair    // whose bounds touch, by key
	next    []contact // this tick's, by key
	events  []event
}

// masks sums up the triggers' masks, so that the many solids that no mask lists need no search.
type masks struct{ any, blank bool }

type pair struct {
	key             pairKey
	entity, trigger int32
}

func (s *sensing) update() {
	s.findPairs()
	s.markArrivals(true)
	s.reconcile()
	s.markArrivals(false)
	s.serveEvents()
	s.ledger.contacts, s.next = s.next, s.ledger.contacts
	s.ledger.farewells = slices.DeleteFunc(s.ledger.farewells, func(f farewell) bool { return f.overlay >= s.world.Overlays() })
}

// markArrivals takes in queued marks too, for an entity that a system placed earlier in this tick.
func (s *sensing) markArrivals(arrived bool) {
	for e := range s.arrivals.All() {
		if p := s.find(e); p != nil {
			p.arrived = arrived
		}
	}
	for e := range s.arrivals.Queued() {
		if p := s.find(e); p != nil {
			p.arrived = arrived
		}
	}
}

// findPairs is the broad phase. It goes through the colliders in creation order, so that only the few
// triggers around each need sorting.
func (s *sensing) findPairs() {
	s.pairs = s.pairs[:0]
	if !s.all.Any() {
		return
	}
	s.sumUpMasks()
	s.readAll(s.aimProbes)
	s.matches = s.indexOf(&s.triggers).AppendMatches(s.matches[:0], s.probes[:len(s.live)])
	pairs, proxies, live := s.pairs, s.proxies, s.live
	for _, m := range s.matches {
		slot := live[m.Probe]
		p, t := &proxies[slot], &proxies[m.ID]
		if t == p || t.masked && !t.trigger.senses(p) || !t.masked && !p.ordinary() {
			continue
		}
		found := pair{keyOf(p, t), slot, m.ID}
		pairs = append(pairs, found)
		for i := len(pairs) - 1; i > 0 && pairs[i-1].key > found.key; i-- {
			pairs[i], pairs[i-1] = pairs[i-1], found
		}
	}
	s.pairs = pairs
}

func (s *sensing) sumUpMasks() {
	s.masks = masks{}
	for chunk := range s.all.Chunks() {
		for i := range chunk.A {
			if mask := chunk.A[i].Mask; mask != nil {
				s.masks = masks{true, s.masks.blank || slices.Contains(mask, "")}
			}
		}
	}
}

func (s *sensing) aimProbes(first int, block []int32) {
	for len(s.probes) < len(s.live) {
		s.probes = append(s.probes, grid.Probe{})
	}
	proxies, probes, masks := s.proxies, s.probes[first:], s.masks
	for i, slot := range block {
		p := &proxies[slot]
		if t := p.trigger; t != nil {
			p.masked, p.stays, p.spent = t.Mask != nil, len(t.OnStay) > 0, t.spent()
		}
		switch {
		case !p.usable || !p.ordinary() && (!masks.any || !masks.blank && p.collider.Layer == ""):
			probes[i].TurnOff()
		case p.bends == 0:
			probes[i].Aim(p.figure.boundsOver(p.from, p.at))
		default:
			probes[i].Aim(s.boundsOf(p))
		}
	}
}

// reconcile walks the last tick's contacts and this tick's pairs side by side.
func (s *sensing) reconcile() {
	if s.next == nil {
		s.next = []contact{} // The hash tells nil from empty, and must not see which buffer this is.
	}
	s.next, s.events = s.next[:0], s.events[:0]
	pairs, overlaid := s.pairs, s.world.Overlays() > 0
	for i := range s.ledger.contacts {
		old := &s.ledger.contacts[i]
		if old.Phase == Exit {
			continue
		}
		for ; len(pairs) > 0 && pairs[0].key < old.key; pairs = pairs[1:] {
			s.open(pairs[0])
		}
		switch {
		case len(pairs) > 0 && pairs[0].key == old.key:
			s.renew(old, pairs[0])
			pairs = pairs[1:]
		case overlaid && s.frozen(old):
			s.next = append(s.next, *old)
		default:
			s.close(old, 0)
		}
	}
	for _, p := range pairs {
		s.open(p)
	}
}

// open begins a contact if the two overlap now, or did on their way here.
func (s *sensing) open(pair pair) {
	p, t := &s.proxies[pair.entity], &s.proxies[pair.trigger]
	if t.spent || farApart(p, t) {
		return
	}
	h, met := s.meeting(p, t)
	inside := met
	if p.moved() || t.moved() {
		inside = overlapNow(p, t)
	}
	if !met && !inside {
		return
	}
	if !met {
		h.touch = 1
	}
	s.next = append(s.next, contact{
		Contact: Contact{t.entity, p.entity, Enter}, key: pair.key, passed: !inside, withheld: p.arrived && h.inside,
	})
	s.queueEvent(h.touch)
}

// renew carries a contact on, or ends it. Where the entity ends the tick decides.
func (s *sensing) renew(old *contact, pair pair) {
	p, t := &s.proxies[pair.entity], &s.proxies[pair.trigger]
	switch {
	case old.passed || p.arrived && !overlapAtStart(p, t):
		// It was outside between the ticks, so any overlap now is a new visit.
		s.close(old, 0)
		s.open(pair)
	case overlapNow(p, t):
		s.next = append(s.next, *old)
		c := &s.next[len(s.next)-1]
		c.Phase, c.withheld = Stay, c.withheld || p.arrived
		if !c.admitted || t.stays {
			s.queueEvent(0)
		}
	default:
		s.close(old, s.parting(p, t))
	}
}

func (s *sensing) close(old *contact, time float64) {
	s.next = append(s.next, *old)
	s.next[len(s.next)-1].Phase = Exit
	if !old.unloaded {
		s.queueEvent(time)
	}
}

func (s *sensing) keepFarewell(e ecs.Entity, t *Trigger) {
	if len(t.OnExit) > 0 {
		s.ledger.farewells = append(s.ledger.farewells, farewell{uint32(s.world.Order(e)), s.world.OverlayOf(e), t.OnExit})
	}
}

// closeUnloaded traces the exits that a swap causes. They fire nothing, and reach Contacts on the next update.
func (s *sensing) closeUnloaded() {
	s.ledger.farewells = slices.Delete(s.ledger.farewells, 0, len(s.ledger.farewells))
	for i := range s.ledger.contacts {
		if c := &s.ledger.contacts[i]; c.Phase != Exit && !c.unloaded && (!s.world.Alive(c.Entity) || !s.world.Alive(c.Trigger)) {
			c.unloaded = true
			s.note(ecs.NoteExit, c)
		}
	}
}
