package collision

import (
	"slices"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Space answers questions about the colliders of the enabled entities that no overlay has frozen.
//
// It reads the components again when a system first asks it something, and when colliders come or go. A
// system that changes a Transform or Collider between two questions calls [Space.Refresh] for the second to
// see it. Between ticks every question reads them again.
type Space struct {
	world       *ecs.World
	query       *ecs.Query4[Collider, spatial.Transform, spatial.Velocity, Trigger]
	projectiles []*ecs.Query
	state       *contactState
	bodies      *bodyRecords
	steering    *spatial.Steering
	colliders   *ecs.Component[Collider]
	transforms  *ecs.Component[spatial.Transform]
	velocities  *ecs.Component[spatial.Velocity]
	offsets     *ecs.Component[spatial.Offset]
	children    *ecs.Component[ecs.Children]
	origin      spatial.Transform // stands in for a missing Transform
	cache
}

// cache is the Space's copy of the world, which is thrown away when the world is restored.
type cache struct {
	proxies   []proxy // by slot
	slots     []int32 // by entity index; an entry counts only if its proxy agrees
	free      []int32
	live      []int32 // the slots in use, in creation order
	sensors   []int32 // those of them that have a Trigger, usable or not
	poseCache poseCache
	stills    []stillSolid // by slot; see TakeStillChanges

	everything, solids, triggers group

	glides, offsetGlides glideList

	turns     turnList
	waypoints []waypoint
	near      []int32 // for sliders

	// solidsMet counts what sliders found in the tick solidsMetTick.
	solidsMet     int
	solidsMetTick uint64

	tick, turn, version uint64 // when the components were last read
	syncedTurn          uint64 // a turn that ended with the proxies the same as the components
}

// Install registers the package's types, and adds the passive system that offers the [Space]. Calling it
// again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(contactState{}) != nil {
		return
	}
	spatial.Install(w)
	condition.Install(w)
	s := &Space{world: w, state: ecs.ShareValue(w, contactState{}, ecs.KeepAlways)}
	s.bodies, s.steering = ecs.ShareCollection(w, bodyRecords{}, ecs.KeepAlways), spatial.SteeringOf(w)
	s.query = ecs.NewQuery4[Collider, spatial.Transform, spatial.Velocity, Trigger](w,
		ecs.Optional[spatial.Transform](), ecs.Optional[spatial.Velocity](), ecs.Optional[Trigger]())
	s.colliders, s.transforms, s.velocities = ecs.Of[Collider](w), ecs.Of[spatial.Transform](w), ecs.Of[spatial.Velocity](w)
	s.offsets, s.children = ecs.Of[spatial.Offset](w), ecs.Of[ecs.Children](w)
	w.OnRestore(func() { s.cache = cache{} })
	w.AddSystems(ecs.Basic, ecs.PassiveSystem("collision.Space", s))
}

// SpaceOf returns the world's one Space. Keep it in a system.
func SpaceOf(w *ecs.World) *Space {
	Install(w)
	return ecs.Passive[*Space](w)
}

// DeclareProjectile makes each entity that has a T a projectile. Solids neither stop nor turn it, and
// only triggers and filters that list its layer see it. Its own system learns what it hit from [Space.Met].
func DeclareProjectile[T any](w *ecs.World) {
	s := SpaceOf(w)
	s.projectiles = append(s.projectiles, ecs.NewQuery(w, ecs.All[T]()))
	s.version = 0
}

// Refresh reads every Transform and Collider again. After it, a system's jobs may cast and look for
// overlaps at the same time.
func (s *Space) Refresh() {
	s.turn = 0
	s.sync()
	s.indexOf(&s.everything)
}

// relink finds every collider's components again if there was a structural change, and reports whether there was.
func (s *Space) relink() bool {
	version := s.query.Version()
	if version == s.version {
		return false
	}
	s.version = version
	known := len(s.live)
	for chunk := range s.query.Chunks() {
		projectile := slices.ContainsFunc(s.projectiles, func(q *ecs.Query) bool { return q.Matches(chunk.Entities[0]) })
		for i, e := range chunk.Entities {
			p := s.find(e)
			if p == nil {
				p = s.add(e)
			}
			p.collider, p.transform, p.velocity, p.trigger = &chunk.A[i], &s.origin, nil, nil
			if chunk.B != nil {
				p.transform = &chunk.B[i]
				if chunk.C != nil {
					p.velocity = &chunk.C[i]
				}
			}
			if chunk.D != nil {
				p.trigger = &chunk.D[i]
			}
			p.projectile, p.linked = projectile, true
		}
	}
	// New proxies are nearly always the last created, and then need only be sorted among themselves.
	s.sortByCreation(s.live[known:])
	if known > 0 && known < len(s.live) && s.proxies[s.live[known]].order < s.proxies[s.live[known-1]].order {
		s.sortByCreation(s.live)
	}
	s.dropUnlinked()
	return true
}

func (s *Space) dropUnlinked() {
	kept, sensors := s.live[:0], s.sensors[:0]
	for _, slot := range s.live {
		p := &s.proxies[slot]
		if !p.linked {
			s.poseCache.release(p)
			*p = proxy{}
			s.free = append(s.free, slot)
			continue
		}
		p.linked = false
		if kept = append(kept, slot); p.trigger != nil {
			sensors = append(sensors, slot)
		}
	}
	s.live, s.sensors = kept, sensors
}

func (s *Space) find(e ecs.Entity) *proxy {
	if i := e.Index(); i < len(s.slots) && !e.IsZero() {
		if p := &s.proxies[s.slots[i]]; p.entity == e {
			return p
		}
	}
	return nil
}

// usable returns e's proxy, up to date, or nil if e takes no part in collision.
func (s *Space) usable(e ecs.Entity) *proxy {
	s.sync()
	if p := s.find(e); p != nil && p.usable {
		return p
	}
	return nil
}

func (s *Space) add(e ecs.Entity) *proxy {
	slot := int32(len(s.proxies))
	if last := len(s.free) - 1; last >= 0 {
		slot, s.free = s.free[last], s.free[:last]
	} else {
		s.proxies = append(s.proxies, proxy{})
	}
	for e.Index() >= len(s.slots) {
		s.slots = append(s.slots, 0)
	}
	s.slots[e.Index()], s.live = slot, append(s.live, slot)
	p := &s.proxies[slot]
	p.entity, p.order = e, uint32(s.world.Order(e))
	return p
}

func (s *Space) sortByCreation(slots []int32) {
	if len(slots) > 1 {
		slices.SortFunc(slots, func(a, b int32) int { return int(s.proxies[a].order) - int(s.proxies[b].order) })
	}
}
