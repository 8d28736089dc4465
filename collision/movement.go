package collision

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Movement is the system that moves every entity with a Collider that has a Velocity or glides. Solids and projectiles
// go straight, bodies slide along solids, and children with an Offset go with their parents. Run it after
// spatial.Movement.
func Movement(w *ecs.World) ecs.System {
	m := &movement{
		Space:     SpaceOf(w),
		followers: ecs.NewQuery(w, ecs.All[Collider](), ecs.All[spatial.Transform](), ecs.All[spatial.Offset](), ecs.All[ecs.Parent]()),
		parents:   ecs.Of[ecs.Parent](w),
	}
	return ecs.System{Name: "collision.Movement", Update: m.update}
}

type movement struct {
	*Space
	followers     *ecs.Query
	entities      []ecs.Entity
	following     []follower
	spare         bodyRecords
	reportedLimit bool
	parents       *ecs.Component[ecs.Parent]
}

func perTick(velocity vec) vec { return vec(spatial.Velocity(velocity).Step()) }

func (m *movement) update() {
	m.readAll(m.moveStraight)
	m.glides.keepOnly(m.tick)
	m.offsetGlides.keepOnly(m.tick)
	m.applyGlides()
	m.listFollowers()
	for _, f := range m.following {
		if p := m.find(f.entity); p.solid {
			m.follow(p, f.swing)
		}
	}
	m.blockBodies()
	for _, f := range m.following {
		m.follow(m.find(f.entity), f.swing)
	}
	m.syncedTurn = m.world.Turn()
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

func (m *movement) blockBodies() {
	if m.spare == nil {
		m.spare = bodyRecords{} // The hash tells nil from empty, and must not see which buffer this is.
	}
	records := recordReader{m.world, *m.bodies, m.spare[:0]}
	if m.indexOf(&m.solids).Len() > 0 {
		for _, slot := range m.everything.members {
			if p := &m.proxies[slot]; p.velocity != nil && !p.solid && !p.projectile && !p.reportedSpeed {
				record := m.block(p, records.find(p))
				records.next = append(records.next, record)
			}
		}
	}
	for len(records.last) > 0 {
		records.skip()
	}
	if over := m.solidsOverLimit(); over != m.reportedLimit {
		if m.reportedLimit = over; over {
			m.world.Report(errTooManySolids)
		}
	}
	*m.bodies, m.spare = records.next, *m.bodies
}

// block moves a body again from where it started, if there are solids near its way.
func (m *movement) block(p *proxy, last *bodyRecord) bodyRecord {
	body := slider{space: m.Space, body: p, last: last, at: p.from, pivot: p.from.Add(p.figure.centre)}
	start := p.from
	if g := m.glides.find(p.entity); g != nil {
		body.glides, body.goal = g.axes, p.at
	}
	if last != nil {
		body.keepAnchor()
	}
	if body.at != p.from || body.gather(p.at.Sub(p.from)) {
		*p.velocity = spatial.Velocity(body.move(vec(*p.velocity)))
		p.at, p.transform.X, p.transform.Y = body.at, body.at.X, body.at.Y
		m.markStale(p)
	}
	if m.solidsOverLimit() {
		p.at, p.from, p.waypoints, p.transform.X, p.transform.Y = start, start, 0, start.X, start.Y
		m.markStale(p)
	}
	return bodyRecord{p.entity, p.at, p.at.Add(p.figure.anchor()), body.crusher, body.push}
}
