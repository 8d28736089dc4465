package collision

import (
	"slices"

	"github.com/flintecs/flint/ecs"
)

// takeChanges brings up to date the proxies whose components have come, gone, moved or been handed out.
// With thenAll, the caller goes on to read all that are awake.
func (s *Space) takeChanges(idle, thenAll bool) {
	if s.changes.Begin() || s.relinkAll {
		s.relinkAll = false
		s.linkAll()
	}
	s.changes.Visit(idle, func(entities []ecs.Entity, lent, table bool) {
		if table {
			s.readTable(entities, thenAll)
			return
		}
		for _, e := range entities {
			s.link(e, lent)
		}
	})
}

func (s *Space) linkAll() {
	for i := range s.proxies {
		if p := &s.proxies[i]; !p.entity.IsZero() && !s.query.Matches(p.entity) {
			s.drop(p)
		}
	}
	s.all = s.query.AppendEntities(s.all[:0])
	s.proxies = slices.Grow(s.proxies, max(0, len(s.all)-len(s.proxies)))
	for _, e := range s.all {
		s.link(e, false)
	}
}

// forget follows a restore. It keeps the proxies of what lies still, as most of a level does, to be compared with their
// components again, and drops the others.
func (s *Space) forget() {
	s.forgetTurns()
	for i := range s.proxies {
		switch p := &s.proxies[i]; {
		case p.entity.IsZero():
		case p.awake || p.zone || p.follower || !p.usable || p.order != uint32(s.world.Order(p.entity)):
			s.drop(p)
		default:
			p.collider, p.from, p.waypoints, p.arrived = nil, p.at, 0, false
		}
	}
	s.tidy()
	s.waypoints, s.stillParents.list = s.waypoints[:0], s.stillParents.list[:0]
	s.glides.keepOnly(0)
	s.offsetGlides.keepOnly(0)
	s.solidsMet, s.tick, s.turn, s.relinkAll = 0, 0, 0, true
}

// readTable takes entities that have the same types, and whose proxies are linked already.
func (s *Space) readTable(entities []ecs.Entity, thenAll bool) {
	first := s.find(entities[0])
	if first == nil || thenAll && first.mobile {
		return
	}
	var block [blockSize]int32
	for some := range slices.Chunk(entities, blockSize) {
		for i, e := range some {
			if block[i] = s.slots[e.Index()]; !s.proxies[block[i]].awake {
				s.wake(&s.proxies[block[i]])
			}
		}
		if !thenAll {
			s.read(block[:len(some)], false)
		}
	}
}

// link makes, drops or updates the proxy for e's index.
func (s *Space) link(e ecs.Entity, lent bool) {
	var p *proxy
	if i := e.Index(); i < len(s.slots) {
		if p = &s.proxies[s.slots[i]]; p.entity.Index() != i || p.entity.IsZero() {
			p = nil
		}
	}
	collider := s.colliders.Read(e)
	if collider != nil && !s.world.Active(e) {
		collider = nil
	}
	if p != nil && (collider == nil || p.entity != e) {
		s.drop(p)
		p = nil
	}
	if collider == nil {
		return
	}
	if p == nil {
		p = s.add(e)
	}
	// A component that is where it was is in the same table, so the others are too.
	if p.collider != collider {
		s.findComponents(p, collider)
	}
	if !p.awake && (lent || p.mobile || p.follower && !s.restsOnParent(p)) {
		s.wake(p)
	}
	if s.read(s.slots[e.Index():][:1], false); p.awake {
		return
	}
	if p.dirty&forPathMap != 0 {
		s.classify(p)
		p.dirty &^= forPathMap
	}
	if p.trigger != nil {
		s.updateSensor(p)
	}
	s.sensors.noteSleeper(p, s.slotOf(p))
}

func (s *Space) findComponents(p *proxy, collider *Collider) {
	e, was := p.entity, p.kind
	p.collider, p.transform, p.velocity, p.follower = collider, s.transforms.Read(e), nil, false
	if p.transform == nil {
		p.transform = &s.origin
	} else {
		p.velocity, p.follower = s.velocities.Read(e), s.offsets.Read(e) != nil && s.parents.Read(e) != nil
	}
	s.setSensor(p, s.triggers.Read(e))
	p.mobile, p.zone, p.projectile = p.velocity != nil, p.trigger != nil, false
	for _, q := range s.projectiles {
		p.projectile = p.projectile || q.Matches(e)
	}
	p.body = s.bodies.Read(e)
	p.rigid = p.body != nil && p.mobile && !p.projectile && !p.follower
	if p.rigid {
		p.controlled = s.steering.Axes(e) & bothAxes
	}
	if s.setRoles(p, p.awake); p.kind != was && p.usable {
		s.classify(p)
	}
}

func (s *Space) add(e ecs.Entity) *proxy {
	slot := int32(len(s.proxies))
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		s.proxies, s.roles = append(s.proxies, proxy{}), append(s.roles, 0)
	}
	for e.Index() >= len(s.slots) {
		s.slots = append(s.slots, 0)
	}
	s.slots[e.Index()] = slot
	p := &s.proxies[slot]
	p.entity, p.order, p.class = e, uint32(s.world.Order(e)), &s.unusable
	return p
}

func (s *Space) drop(p *proxy) {
	s.leaveClass(p)
	s.setSensor(p, nil)
	s.poseCache.release(p)
	if p.awake {
		// Its slot stays in the lists until they are tidied.
		s.freeKeys = append(s.freeKeys, p.key)
		s.setRoles(p, false)
	} else {
		s.free = append(s.free, s.slotOf(p))
	}
	*p = proxy{}
}
