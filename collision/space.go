package collision

import (
	"fmt"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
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
	ledger      *ledger
	origin      spatial.Transform // stands in for a missing Transform
	splits      splitCache
	mirror
}

// mirror is the Space's copy of the world, which is thrown away when the world is restored.
type mirror struct {
	proxies []proxy // by slot
	slots   []int32 // by entity index; an entry counts only if its proxy agrees
	free    []int32
	live    []int32 // the slots in use, in creation order
	sensors []int32 // those of them that have a Trigger, usable or not
	relinks uint32

	everything, solids, triggers group

	bends []bend
	near  []int32 // for sliders

	tick, turn, version uint64 // when the components were last read
}

// group is some of the proxies, with an index that is brought up to date only when it is searched.
type group struct {
	members []int32
	index   grid.Index
	stale   bool
}

// Install registers the package's types, and adds the passive system that offers the [Space]. Calling it
// again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(ledger{}) != nil {
		return
	}
	spatial.Install(w)
	condition.Install(w)
	s := &Space{world: w, ledger: ecs.ShareValue(w, ledger{}, ecs.KeepAlways)}
	s.query = ecs.NewQuery4[Collider, spatial.Transform, spatial.Velocity, Trigger](w,
		ecs.Optional[spatial.Transform](), ecs.Optional[spatial.Velocity](), ecs.Optional[Trigger]())
	w.OnRestore(func() { s.mirror = mirror{} })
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

// sync brings the proxies up to date, unless that was done in this system's turn.
func (s *Space) sync() {
	if turn := s.world.Turn(); turn == 0 || turn != s.turn || s.query.Version() != s.version {
		s.readAll(func(int, []int32) {})
	}
}

// blockSize is a number of proxies that fit in the processor's first cache, with their components.
const blockSize = 64

// readAll brings the proxies up to date a block at a time, and hands each block of live, and its place
// there, to a system that has work for them while they are still in the cache.
func (s *Space) readAll(work func(first int, block []int32)) {
	regroup := s.relink()
	newTick := s.tick != s.world.Now()
	if newTick {
		s.bends = s.bends[:0]
	}
	s.tick, s.turn = s.world.Now(), s.world.Turn()
	for first := 0; first < len(s.live); first += blockSize {
		block := s.live[first:min(first+blockSize, len(s.live))]
		regroup = s.read(block, newTick) || regroup
		work(first, block)
	}
	if regroup {
		s.regroup()
	}
}

// readSensors brings just the triggers up to date.
func (s *Space) readSensors() {
	s.turn = 0
	if relinked := s.relink(); s.read(s.sensors, s.tick != s.world.Now()) || relinked {
		s.regroup()
	}
}

// read compares proxies with their components, and reports whether any belongs in other groups now.
func (s *Space) read(block []int32, forgetPaths bool) (regroup bool) {
	for len(block) > 0 {
		var alike bool
		if block, alike = s.readUnchanged(block, forgetPaths); len(block) == 0 {
			break
		}
		p := &s.proxies[block[0]]
		if (!alike || !slices.Equal(p.collider.Points, p.polygon.points)) && s.reshape(p) {
			regroup = true
		}
		block = block[1:]
	}
	return regroup
}

// readUnchanged reads places, up to and including that of a proxy whose figure may have changed, and returns
// the block from that one on. It is alike if it is a polygon and only its points are left to compare.
// This loop is most of what a collider costs, and in wasm a call in it would make all of it slow.
func (s *Space) readUnchanged(block []int32, forgetPaths bool) (rest []int32, alike bool) {
	proxies := s.proxies
	for i, slot := range block {
		p := &proxies[slot]
		c, t, f := p.collider, p.transform, &p.figure
		// What anything but Movement moved has jumped, and has no path.
		if at := (vec{X: t.X, Y: t.Y}); at != p.at || forgetPaths && p.moved() {
			p.at, p.from, p.bends = at, at, 0
			if s.touch(p); !inRange(at) {
				return block[i:], false
			}
		}
		switch {
		case !p.usable || t.Rotation != p.rotation || c.Offset != p.offset || c.Solid != p.solid:
			return block[i:], false
		case f.kind > circleFigure:
			return block[i:], c.Shape == Polygon
		case f.kind == boxFigure && c.Shape == Box && c.Width*0.5 == f.half.X && c.Height*0.5 == f.half.Y:
		case f.kind == circleFigure && c.Shape == Circle && c.Radius == f.half.X:
		default:
			return block[i:], false
		}
	}
	return nil, false
}

// reshape makes p's figure again, and reports whether p belongs in other groups now.
func (s *Space) reshape(p *proxy) bool {
	err := p.pose(&s.splits)
	if err != nil && !p.complained {
		s.world.Report(fmt.Errorf("collision: %s collides with nothing, because %w", s.world.Describe(p.entity), err))
	}
	regroup := p.usable != (err == nil) || p.solid != p.collider.Solid
	p.usable, p.complained, p.solid = err == nil, err != nil, p.collider.Solid
	s.touch(p)
	return regroup
}

// touch notes that p covers other ground now.
func (s *Space) touch(p *proxy) {
	s.everything.stale = true
	if p.solid {
		s.solids.stale = true
	}
	if p.trigger != nil {
		s.triggers.stale = true
	}
}

// relink finds every collider's components again if there was a structural change, and reports whether there was.
func (s *Space) relink() bool {
	version := s.query.Version()
	if version == s.version {
		return false
	}
	s.version = version
	s.relinks++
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
			p.projectile, p.linked = projectile, s.relinks
		}
	}
	// Newcomers are nearly always the youngest, and then need only be sorted among themselves.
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
		if p.linked != s.relinks {
			*p = proxy{polygon: p.polygon}
			s.free = append(s.free, slot)
			continue
		}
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

// regroup sorts the proxies into groups, and leaves a group that stays the same as it is.
func (s *Space) regroup() {
	var everything, solids, triggers int
	for _, slot := range s.live {
		if p := &s.proxies[slot]; p.usable {
			s.everything.enrol(&everything, slot)
			if p.solid {
				s.solids.enrol(&solids, slot)
			}
			if p.trigger != nil {
				s.triggers.enrol(&triggers, slot)
			}
		}
	}
	s.everything.cut(everything)
	s.solids.cut(solids)
	s.triggers.cut(triggers)
}

func (g *group) enrol(count *int, slot int32) {
	if *count == len(g.members) || g.members[*count] != slot {
		g.members, g.stale = append(g.members[:*count], slot), true
	}
	*count++
}

func (g *group) cut(count int) {
	if count < len(g.members) {
		g.members, g.stale = g.members[:count], true
	}
}

// indexOf returns a group's index, which holds the ground that each member covered in this tick.
func (s *Space) indexOf(g *group) *grid.Index {
	if g.stale {
		for _, slot := range g.members {
			g.index.Put(slot, s.boundsOf(&s.proxies[slot]))
		}
		g.index.Commit()
		g.stale = false
	}
	return &g.index
}
