package collision

import (
	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
)

// Space answers questions about the colliders of the enabled entities that no overlay has frozen.
//
// It reads what may have changed when a system first asks it something, and when entities come or go. A
// system that changes a Transform or Collider between two questions calls [Space.Refresh] for the second to
// see it. Between ticks every question sees every change.
type Space struct {
	world         *ecs.World
	changes       *ecs.Changes
	query         *ecs.Query
	projectiles   []*ecs.Query
	state         *contactState
	records       *bodyRecords
	touches       *touches
	steering      *spatial.Steering
	mirrors       *spatial.Mirrors
	colliders     *ecs.Component[Collider]
	triggers      *ecs.Component[Trigger]
	bodies        *ecs.Component[Body]
	transforms    *ecs.Component[spatial.Transform]
	velocities    *ecs.Component[spatial.Velocity]
	offsets       *ecs.Component[spatial.Offset]
	parents       *ecs.Component[ecs.Parent]
	children      *ecs.Component[ecs.Children]
	origin        spatial.Transform // stands in for a missing Transform
	stillWatchers []*StillChanges
	locateCell    cellLocator
	cache
}

// cache is the Space's copy of the world, which [Space.forget] mends when the world is restored.
type cache struct {
	proxies   []proxy // by slot
	slots     []int32 // by entity index; an entry counts only if its proxy agrees
	free      []int32
	poseCache poseCache
	awakeLists

	layers          []string // by bin
	classes, solids []*class
	unusable        class // of the proxies that are in none

	sensors      sensorSet
	stillParents stillParents
	stillBoxes   []grid.Box // by key, as the stillWatchers last heard of them

	glides, offsetGlides glideList

	turns     turnList
	waypoints []waypoint
	// near and around are for sliders.
	near   []int32
	around solidsAround

	// solidsMet counts what sliders found in the tick solidsMetTick.
	solidsMet     int
	solidsMetTick uint64

	tick, turn uint64 // when the components were last read
	relinkAll  bool
	all        []ecs.Entity
}

// Install registers the package's types, and adds the passive system that offers the [Space]. Calling it
// again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(contactState{}) != nil {
		return
	}
	spatial.Install(w)
	condition.Install(w)
	s := &Space{world: w, state: ecs.ShareValue(w, contactState{}, ecs.KeepAlways), steering: spatial.SteeringOf(w), mirrors: spatial.MirrorsOf(w)}
	s.records, s.touches = ecs.ShareCollection(w, bodyRecords{}, ecs.KeepAlways), ecs.ShareCollection(w, touches{}, ecs.KeepAlways)
	s.colliders, s.triggers, s.bodies = ecs.Of[Collider](w), ecs.Of[Trigger](w), ecs.Of[Body](w)
	s.transforms, s.velocities, s.offsets = ecs.Of[spatial.Transform](w), ecs.Of[spatial.Velocity](w), ecs.Of[spatial.Offset](w)
	s.parents, s.children = ecs.Of[ecs.Parent](w), ecs.Of[ecs.Children](w)
	s.query = ecs.NewQuery(w, ecs.All[Collider]())
	s.changes = ecs.NewChanges(internal.Private, s.colliders.Type(), s.colliders.Type(), s.transforms.Type(), s.offsets.Type(), s.triggers.Type())
	w.OnRestore(s.forget)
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
	s.relinkAll, s.turn = true, 0
}

// Refresh makes the next question see every change so far. After it, a system's jobs may cast and look for
// overlaps at the same time.
func (s *Space) Refresh() {
	s.readAll(false, nil)
	for _, c := range s.classes {
		s.indexOf(c)
	}
}

func (s *Space) find(e ecs.Entity) *proxy {
	if i := e.Index(); i < len(s.slots) && !e.IsZero() {
		if p := &s.proxies[s.slots[i]]; p.entity == e {
			return p
		}
	}
	return nil
}

func (s *Space) slotOf(p *proxy) int32 { return s.slots[p.entity.Index()] }

// usable returns e's proxy, up to date, or nil if e takes no part in collision.
func (s *Space) usable(e ecs.Entity) *proxy {
	s.sync()
	if p := s.find(e); p != nil && p.usable {
		return p
	}
	return nil
}
