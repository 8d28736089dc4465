package collision

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Triggers is the system that finds which entities enter, stay in and leave triggers, and fires what
// the triggers list. Run it after [Movement] and before [ecs.AfterCollision].
func Triggers(w *ecs.World) ecs.System {
	s := &sensing{Space: SpaceOf(w), stored: ecs.Of[Trigger](w), arrivals: ecs.SingleFireOf[spatial.Arrived](w)}
	return ecs.System{
		Name:   "collision.Triggers",
		Create: func() { s.stored.OnRemove(s.keepFarewell) },
		Update: s.update,
		Reset:  s.closeUnloaded,
	}
}

type sensing struct {
	*Space
	stored   *ecs.Component[Trigger]
	arrivals *ecs.SingleFire[spatial.Arrived]

	pairs  []pair    // whose bounds touch, by key
	next   []contact // this tick's, by key
	events []event
}

type pair struct {
	key             pairKey
	entity, trigger int32
}

func (s *sensing) update() {
	s.sync()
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
	if len(s.triggers.members) == 0 {
		return
	}
	anyMask, blankInMask := false, false
	for _, slot := range s.triggers.members {
		if mask := s.proxies[slot].trigger.Mask; mask != nil {
			anyMask, blankInMask = true, blankInMask || slices.Contains(mask, "")
		}
	}
	var (
		index = s.indexOf(&s.triggers)
		slot  int32
		p     *proxy
	)
	consider := func(triggerSlot int32) {
		t := &s.proxies[triggerSlot]
		if t == p || !t.trigger.senses(p) {
			return
		}
		found := pair{keyOf(p, t), slot, triggerSlot}
		s.pairs = append(s.pairs, found)
		for i := len(s.pairs) - 1; i > 0 && s.pairs[i-1].key > found.key; i-- {
			s.pairs[i], s.pairs[i-1] = s.pairs[i-1], found
		}
	}
	for _, slot = range s.everything.members {
		if p = &s.proxies[slot]; p.ordinary() || anyMask && (blankInMask || p.collider.Layer != "") {
			index.SearchAgain(s.boundsOf(p), &p.memo, consider)
		}
	}
}

// reconcile walks the last tick's contacts and this tick's pairs side by side.
func (s *sensing) reconcile() {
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
	if t.trigger.spent() {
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
		if !c.admitted || len(t.trigger.OnStay) > 0 {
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
