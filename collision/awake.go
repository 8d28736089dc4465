package collision

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/cheap"
	"github.com/flintecs/flint/spatial"
)

// awakeLists has the slots of the proxies that are awake, in creation order. They are right after tidy.
type awakeLists struct {
	awake []int32
	// These are parts of awake.
	awakeZones, awakeFollowers, awakeStill, awakeRigid []int32

	// roles has, by slot, the lists that a proxy belongs in, so that tidying need not read the proxies.
	roles    []uint8
	waking   []int32
	untidy   bool
	keys     int
	freeKeys []int32
}

const (
	awakeRole uint8 = 1 << iota
	zoneRole
	followerRole
	stillRole
	rigidRole
)

// setRoles notes which lists a proxy that is or was awake belongs in now.
func (s *Space) setRoles(p *proxy, awake bool) {
	roles := cheap.Bit(awake) * (awakeRole | cheap.Bit(p.zone)*zoneRole | cheap.Bit(p.follower)*followerRole | cheap.Bit(!p.mobile)*stillRole | cheap.Bit(p.rigid)*rigidRole)
	if known := &s.roles[s.slotOf(p)]; *known != roles {
		*known, s.untidy = roles, true
	}
}

func (s *Space) wake(p *proxy) {
	s.leaveClass(p)
	if last := len(s.freeKeys) - 1; last >= 0 {
		p.key, s.freeKeys = s.freeKeys[last], s.freeKeys[:last]
	} else {
		p.key = int32(s.keys)
		s.keys++
	}
	p.awake, s.waking = true, append(s.waking, s.slotOf(p))
	s.setRoles(p, true)
	s.enterClass(p)
}

func (s *Space) tidy() {
	if !s.untidy {
		return
	}
	s.untidy = false
	s.waking = s.withoutDropped(s.waking)
	s.sortByCreation(s.waking)
	s.awake = s.withoutDropped(s.awake)
	// They are merged from the end, as those that wake are nearly always the last created.
	old := len(s.awake) - 1
	s.awake = append(s.awake, s.waking...)
	for to := len(s.awake) - 1; len(s.waking) > 0; to-- {
		if last := s.waking[len(s.waking)-1]; old >= 0 && s.proxies[s.awake[old]].order > s.proxies[last].order {
			s.awake[to] = s.awake[old]
			old--
		} else {
			s.awake[to], s.waking = last, s.waking[:len(s.waking)-1]
		}
	}
	for _, list := range [...]*[]int32{&s.awakeZones, &s.awakeFollowers, &s.awakeStill, &s.awakeRigid} {
		*list = slices.Grow((*list)[:0], len(s.awake))[:len(s.awake)]
	}
	s.listParts()
}

func (s *Space) withoutDropped(slots []int32) []int32 {
	kept := 0
	for _, slot := range slots {
		if s.roles[slot] != 0 {
			slots[kept] = slot
			kept++
		} else {
			s.free = append(s.free, slot)
		}
	}
	return slots[:kept]
}

//go:noinline
func (s *Space) listParts() {
	var zones, followers, still, rigid int
	for _, slot := range s.awake {
		roles := s.roles[slot]
		if roles&zoneRole != 0 {
			s.awakeZones[zones] = slot
			zones++
		}
		if roles&followerRole != 0 {
			s.awakeFollowers[followers] = slot
			followers++
		}
		if roles&stillRole != 0 {
			s.awakeStill[still] = slot
			still++
		}
		if roles&rigidRole != 0 {
			s.awakeRigid[rigid] = slot
			rigid++
		}
	}
	s.awakeZones, s.awakeFollowers, s.awakeStill, s.awakeRigid = s.awakeZones[:zones], s.awakeFollowers[:followers], s.awakeStill[:still], s.awakeRigid[:rigid]
}

func (s *Space) sortByCreation(slots []int32) {
	if len(slots) > 1 {
		slices.SortFunc(slots, func(a, b int32) int { return int(s.proxies[a].order) - int(s.proxies[b].order) })
	}
}

// stillParents lists the parents of the followers that are asleep, each with the place that they rest on.
type stillParents struct {
	list  []stillParent
	index []int32 // by entity index; an entry counts only if the list agrees
}

type stillParent struct {
	entity ecs.Entity
	place  spatial.Transform
}

// restsOnParent reports whether a follower is in its place by a parent that keeps still, and then watches that parent.
func (s *Space) restsOnParent(p *proxy) bool {
	parent, l := s.parents.Read(p.entity).Entity, &s.stillParents
	place, root, ok := s.rootPlace(parent)
	if !ok || s.velocities.Read(root) != nil || place.Apply(*s.offsets.Read(p.entity)) != *p.transform {
		return false
	}
	for parent.Index() >= len(l.index) {
		l.index = append(l.index, 0)
	}
	if at := &l.index[parent.Index()]; int(*at) >= len(l.list) || l.list[*at].entity != parent {
		*at, l.list = int32(len(l.list)), append(l.list, stillParent{parent, place})
	}
	return l.list[l.index[parent.Index()]].place == place
}

// wakeCarried wakes the followers of the parents that have moved, or are about to.
func (s *Space) wakeCarried() {
	l, kept := &s.stillParents, 0
	for _, parent := range l.list {
		if place, root, ok := s.rootPlace(parent.entity); ok && place == parent.place && s.velocities.Read(root) == nil {
			l.list[kept], l.index[parent.entity.Index()] = parent, int32(kept)
			kept++
		} else if children := s.children.Read(parent.entity); children != nil {
			for _, child := range *children {
				if p := s.find(child); p != nil && p.follower && !p.awake {
					s.wake(p)
				}
			}
		}
	}
	l.list = l.list[:kept]
}
