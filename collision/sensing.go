package collision

import (
	"cmp"
	"math"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// Triggers is the system that finds which entities enter, stay in and leave triggers, and fires what
// the triggers list. Run it after [Movement] and before [ecs.AfterCollision].
func Triggers(w *ecs.World) ecs.System {
	s := &sensing{Space: SpaceOf(w), runtime: expr.Of(w), arrivals: ecs.SingleFireOf[spatial.Arrived](w)}
	return ecs.System{
		Name:   "collision.Triggers",
		Create: func() { s.triggers.OnRemove(s.keepPendingExit) },
		Update: s.update,
		Reset:  s.closeUnloaded,
	}
}

type sensing struct {
	*Space
	runtime  *expr.Runtime
	arrivals *ecs.SingleFire[spatial.Arrived]

	probes [blockSize]grid.Probe
	// sleeping has the pairs whose entity is asleep, by key, and nextSleeping is how many have been dealt with.
	sleeping     []pair
	nextSleeping int
	pairs        []pair    // of one block, whose bounds touch, by key
	cursor       int       // how many of the last tick's contacts have been dealt with
	next         []contact // this tick's, by key
	events       []event
	// pieces has the contacts with zones, by entity and zone, and served marks the first of each such run.
	pieces []event
	served []bool

	overlapsLeft int  // of this tick's budget
	overLimit    bool // in the last tick
}

type pair struct {
	key             pairKey
	entity, trigger int32
}

// update takes the colliders in creation order, and so finds pairs in the order that the last tick's
// contacts are in. The two lists are walked side by side, with no look-up and next to no sorting.
func (s *sensing) update() {
	if s.next == nil {
		s.next = []contact{} // The hash tells nil from empty, and must not see which buffer this is.
	}
	s.next, s.events, s.cursor = s.next[:0], s.events[:0], 0
	wasOverLimit := s.overLimit
	s.overLimit = false
	s.catchUp(true)
	s.tidy()
	if s.prepareSensors(); s.sensors.used != 0 {
		if s.overLimit = wasOverLimit && s.stillOverLimit(); s.overLimit {
			s.keepContacts()
			return
		}
		s.overlapsLeft, s.nextSleeping = maxOverlaps, 0
		s.markArrivals(true)
		s.pairSleepers()
		for block := range slices.Chunk(s.awake, blockSize) {
			s.sense(block)
		}
		if s.overlapsLeft >= 0 {
			s.senseSleepers(math.MaxUint64)
		}
		s.markArrivals(false)
		if s.overLimit = s.overlapsLeft < 0; s.overLimit {
			s.world.Report(errTooManyOverlaps)
			s.keepContacts()
			return
		}
	}
	s.sensed()
	s.closeBefore(math.MaxUint64)
	s.serveEvents()
	s.state.contacts, s.next = s.next, s.state.contacts
	s.state.pendingExits = slices.DeleteFunc(s.state.pendingExits, func(f pendingExit) bool { return f.overlay >= s.world.Overlays() })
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

// sense finds the contacts of one block of colliders.
func (s *sensing) sense(block []int32) {
	s.pairs = s.pairs[:0]
	sorted := true
	s.track(block, func(matches []grid.Match) {
		if s.sensors.count > cachedProxies {
			prefetch(s.proxies, matches)
		}
		// Many matches, or those of a second index, are too many to sort by insertion.
		sorted = sorted && len(matches) <= 32*len(block) && (len(s.pairs) == 0 || len(matches) < 8)
		s.pairUp(block, matches, sorted)
	})
	if !sorted {
		slices.SortFunc(s.pairs, func(a, b pair) int { return cmp.Compare(a.key, b.key) })
	}
	for _, pair := range s.pairs {
		if s.nextSleeping < len(s.sleeping) {
			s.senseSleepers(pair.key)
		}
		s.sensePair(pair)
	}
}

func (s *sensing) senseSleepers(before pairKey) {
	for ; s.nextSleeping < len(s.sleeping) && s.sleeping[s.nextSleeping].key < before; s.nextSleeping++ {
		s.sensePair(s.sleeping[s.nextSleeping])
	}
}

func (s *sensing) sensePair(pair pair) {
	old := s.state.contacts
	if s.cursor < len(old) && old[s.cursor].key < pair.key {
		s.closeBefore(pair.key)
	}
	// An exit may stand ahead of a new visit's enter.
	if s.cursor < len(old) && old[s.cursor].key == pair.key && old[s.cursor].Phase == Exit {
		s.cursor++
	}
	if s.cursor < len(old) && old[s.cursor].key == pair.key {
		s.persist(&old[s.cursor], pair)
		s.cursor++
	} else {
		s.open(pair)
	}
}

// cachedProxies is about as many triggers as stay in the processor's cache from one tick to the next.
const cachedProxies = 2048

// prefetch reads each part of the matched triggers in a loop that never branches on what it reads, so
// that the cache misses overlap. The result only keeps the reads alive.
//
//go:noinline
func prefetch(proxies []proxy, matches []grid.Match) (sum float64) {
	for _, m := range matches {
		t := &proxies[m.ID]
		sum += t.at.X + t.figure.centre.X + t.figure.size + float64(t.order) + float64(t.trigger.in)
	}
	return sum
}

// setProbes aims at what the triggers of one index could sense. It returns all the indexes that could sense any of
// the block, and whether some of it needs a wider probe, for a path that is not straight.
//
//go:noinline
func (s *sensing) setProbes(probes []grid.Probe, block []int32, index uint64) (indexes uint64, bent bool) {
	proxies := s.proxies
	for i, slot := range block {
		p := &proxies[slot]
		if indexes |= p.class.sensedBy; p.class.sensedBy&index == 0 {
			probes[i].Aim(p.key, grid.Nowhere())
			continue
		}
		probes[i].Aim(p.key, p.figure.boundsOver(p.from, p.at))
		bent = bent || p.waypoints > 0
	}
	return indexes, bent
}

// pairUp keeps the matches that masks allow, and may sort the few triggers around each collider.
func (s *sensing) pairUp(block []int32, matches []grid.Match, sort bool) {
	pairs, proxies := s.pairs, s.proxies
	for _, m := range matches {
		slot := block[m.Probe]
		p, t := &proxies[slot], &proxies[m.ID]
		if t == p || p.class.bin == sharedBin && !t.trigger.senses(p) {
			continue
		}
		found := pair{keyOf(p, t), slot, m.ID}
		pairs = append(pairs, found)
		for i := len(pairs) - 1; sort && i > 0 && pairs[i-1].key > found.key; i-- {
			pairs[i], pairs[i-1] = pairs[i-1], found
		}
	}
	s.pairs = pairs
}

// closeBefore ends the last tick's contacts up to a key, whose sides are apart or gone. Frozen ones wait.
func (s *sensing) closeBefore(key pairKey) {
	for old := s.state.contacts; s.cursor < len(old) && old[s.cursor].key < key; s.cursor++ {
		switch c := &old[s.cursor]; {
		case c.Phase == Exit:
		case s.world.Overlays() > 0 && s.frozen(c):
			s.next = append(s.next, *c)
		default:
			s.close(c, 0)
		}
	}
}

// open begins a contact if the two overlap now, or did on their way here.
func (s *sensing) open(pair pair) {
	p, t := &s.proxies[pair.entity], &s.proxies[pair.trigger]
	if t.trigger.isSpent || farApart(p, t) {
		return
	}
	h, met := s.firstOverlap(p, t)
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
		Contact: Contact{t.entity, p.entity, Enter}, key: pair.key, passed: !inside, withheld: p.arrived && h.inside, zone: t.trigger.zone,
	})
	s.queueEvent(h.touch)
}

// persist carries a contact on, or ends it. Where the entity ends the tick decides.
func (s *sensing) persist(old *contact, pair pair) {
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
		if !c.admitted || t.trigger.stays {
			s.queueEvent(0)
		}
	default:
		s.close(old, s.lastOverlap(p, t))
	}
}

func (s *sensing) close(old *contact, time float64) {
	s.next = append(s.next, *old)
	s.next[len(s.next)-1].Phase = Exit
	if !old.unloaded {
		s.queueEvent(time)
	}
}

func (s *sensing) keepPendingExit(e ecs.Entity, t *Trigger) {
	if len(t.OnExit) > 0 && !s.world.Unloading() {
		s.state.pendingExits = append(s.state.pendingExits, pendingExit{uint32(s.world.Order(e)), s.world.OverlayOf(e), t.OnExit})
	}
}

// closeUnloaded traces the exits that a swap causes. They fire nothing, and reach Contacts on the next update.
func (s *sensing) closeUnloaded() {
	s.state.pendingExits = slices.Delete(s.state.pendingExits, 0, len(s.state.pendingExits))
	for i := range s.state.contacts {
		if c := &s.state.contacts[i]; c.Phase != Exit && !c.unloaded && (!s.world.Alive(c.Entity) || !s.world.Alive(c.Trigger)) {
			c.unloaded = true
			s.note(ecs.NoteExit, c)
		}
	}
}
