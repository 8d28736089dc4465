package collision

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Movement is the system that moves every entity with a Collider and a Velocity. Solids and projectiles
// go straight, bodies slide along solids, and children with an Offset go with their parents. Run it after
// spatial.Movement.
func Movement(w *ecs.World) ecs.System {
	m := &movement{
		Space:      SpaceOf(w),
		followers:  ecs.NewQuery(w, ecs.All[Collider](), ecs.All[spatial.Transform](), ecs.All[spatial.Offset](), ecs.All[ecs.Parent]()),
		transforms: ecs.Of[spatial.Transform](w),
		velocities: ecs.Of[spatial.Velocity](w),
		offsets:    ecs.Of[spatial.Offset](w),
		parents:    ecs.Of[ecs.Parent](w),
	}
	return ecs.System{Name: "collision.Movement", Update: m.update}
}

type movement struct {
	*Space
	followers  *ecs.Query
	following  []ecs.Entity
	transforms *ecs.Component[spatial.Transform]
	velocities *ecs.Component[spatial.Velocity]
	offsets    *ecs.Component[spatial.Offset]
	parents    *ecs.Component[ecs.Parent]
}

func perTick(velocity vec) vec { return vec(spatial.Velocity(velocity).Step()) }

func (m *movement) update() {
	m.readAll(m.moveStraight)
	m.following = m.followers.AppendEntities(m.following[:0])
	for _, e := range m.following {
		if p := m.find(e); p.solid {
			m.follow(p)
		}
	}
	if m.indexOf(&m.solids).Len() > 0 {
		for _, slot := range m.everything.members {
			if p := &m.proxies[slot]; p.velocity != nil && !p.solid && !p.projectile && !p.reportedSpeed {
				m.block(p)
			}
		}
	}
	for _, e := range m.following {
		m.follow(m.find(e))
	}
	// A follower may have been turned, and then its figure is out of date.
	if len(m.following) == 0 {
		m.syncedTurn = m.world.Turn()
	}
}

// moveStraight moves everything as if there were no solids.
func (m *movement) moveStraight(_ int, block []int32) {
	s, proxies := m.Space, m.proxies
	for _, slot := range block {
		p := &proxies[slot]
		if p.velocity == nil {
			continue
		}
		to := p.at.Add(vec(p.velocity.Step()))
		if !inRange(to) {
			m.reportSpeed(p)
			continue
		}
		p.reportedSpeed = false
		if to != p.at {
			p.at, p.transform.X, p.transform.Y = to, to.X, to.Y
			s.markStale(p)
		}
	}
}

func (m *movement) reportSpeed(p *proxy) {
	if p.usable && !p.reportedSpeed {
		m.world.Report(fmt.Errorf("collision: %s does not move, because its Velocity is (%v, %v)",
			m.world.Describe(p.entity), p.velocity.X, p.velocity.Y))
	}
	p.reportedSpeed = true
}

// block moves a body again from where it started, if there are solids near its way.
func (m *movement) block(p *proxy) {
	body := slider{space: m.Space, body: p, at: p.from}
	if body.gather(p.at.Sub(p.from)) {
		*p.velocity = spatial.Velocity(body.move(vec(*p.velocity)))
		p.at, p.transform.X, p.transform.Y = body.at, body.at.X, body.at.Y
		m.markStale(p)
	}
}

// follow puts a child where spatial.Follow will, and gives it the path of the ancestor that it follows.
func (m *movement) follow(p *proxy) {
	place, root, ok := m.rootPlace(p.entity)
	if !ok || !p.usable || !inRange(vec(place.Position())) {
		return
	}
	at := vec(place.Position())
	from, waypoints := at, []waypoint(nil)
	if l := m.find(root); l != nil && l.usable {
		from, waypoints = at.Sub(l.at.Sub(l.from)), m.waypointsOf(l)
		p.firstWaypoint = int32(len(m.waypoints))
		for _, b := range waypoints {
			m.waypoints = append(m.waypoints, waypoint{b.time, at.Sub(l.at.Sub(b.at))})
		}
	} else if v := m.velocities.Get(root); v != nil && inRange(vec(v.Step())) {
		from = at.Sub(vec(v.Step()))
	}
	// The same place by other arithmetic: the path must begin where the last one ended.
	if span(from.Sub(p.from)) <= toleranceFor(span(from)) && from != at {
		from = p.from
	}
	if at != p.at || from != p.from || len(waypoints) > 0 {
		m.markStale(p)
	}
	*p.transform, p.at, p.from, p.waypoints = place, at, from, int32(len(waypoints))
}

// rootPlace returns e's place by its chain of Offsets, and the ancestor at the top of that chain.
func (m *movement) rootPlace(e ecs.Entity) (place spatial.Transform, root ecs.Entity, ok bool) {
	transform, offset, parent := m.transforms.Get(e), m.offsets.Get(e), m.parents.Get(e)
	if transform == nil {
		return place, e, false
	}
	if offset == nil || parent == nil {
		return *transform, e, true
	}
	place, root, ok = m.rootPlace(parent.Entity)
	return place.Apply(*offset), root, ok
}

// Footing is which solids a body touches, with y pointing down. Slopes of up to 50° are ground, or ceiling.
type Footing struct {
	Ground, Ceiling     bool
	WallLeft, WallRight bool
	// Floor is the solid that it stands on, and Normal points out of that.
	Floor  ecs.Entity
	Normal spatial.Vec
}

// Footing looks around e for the solids that would block it. The answer depends on where e is and not
// on how it got there, so a body at rest is on the ground, also before the first tick.
func (s *Space) Footing(e ecs.Entity) (f Footing) {
	p := s.usable(e)
	if p == nil {
		return f
	}
	s.indexOf(&s.solids)
	body := slider{space: s, body: p, at: p.at, time: 1}
	if !body.gather(vec{}) {
		return f
	}
	if normal, floor := body.ground(); floor != nil {
		f.Ground, f.Floor, f.Normal = true, floor.entity, spatial.Vec(normal)
	}
	f.Ceiling = body.touches(vec{Y: -1}, func(normal vec) bool { return isFloor(negate(normal)) })
	f.WallLeft = body.touches(vec{X: -1}, isWall)
	f.WallRight = body.touches(vec{X: 1}, isWall)
	return f
}
