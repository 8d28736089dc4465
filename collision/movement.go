package collision

import (
	"fmt"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// Movement is the system that moves every entity with a Collider that has a Velocity or glides. Solids and projectiles
// go straight, bodies slide along solids, those with a [Body] block and push each other, and children with an Offset go with their parents. Run it after
// spatial.Movement.
func Movement(w *ecs.World) ecs.System {
	m := &movement{Space: SpaceOf(w)}
	m.dynamics.Space, m.reporter.dynamics, m.reporter.runtime = m.Space, &m.dynamics, expr.Of(w)
	return ecs.System{Name: "collision.Movement", Update: m.update}
}

type movement struct {
	*Space
	dynamics      dynamics
	reporter      reporter
	following     []follower
	spare         bodyRecords
	reportedLimit bool
	probes        [blockSize]grid.Probe
}

func perTick(velocity vec) vec { return vec(spatial.Velocity(velocity).Step()) }

func (m *movement) update() {
	m.readAll(true, m.moveStraight)
	m.glides.keepOnly(m.tick)
	m.offsetGlides.keepOnly(m.tick)
	m.applyGlides()
	m.listFollowers()
	for _, f := range m.following {
		if f.solid {
			m.follow(f.proxy, f.swing)
		}
	}
	m.dynamics.plan()
	m.blockBodies()
	m.dynamics.serveImpacts()
	m.reporter.report()
	for _, f := range m.following {
		m.follow(f.proxy, f.swing)
	}
}

// moveStraight moves everything as if there were no solids.
func (m *movement) moveStraight(block []int32) {
	proxies := m.proxies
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
			p.markStale()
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
	records := recordReader{m.world, *m.records, m.spare[:0]}
	if m.anySolids() {
		for block := range slices.Chunk(m.awake, blockSize) {
			near := m.nearSolids(block)
			for i, slot := range block {
				if p := &m.proxies[slot]; p.slides() {
					last, r := records.find(p), m.dynamics.rigidOf(p)
					if r != nil {
						near[i], r.record = !r.clear, int32(len(records.next)+1)
					}
					// Most have no solid near, and have not turned.
					if anchor := p.figure.centre; near[i] || p.figure.kind == compoundFigure || last != nil && last.anchor != p.from.Add(anchor) {
						records.next = append(records.next, m.block(p, r, last))
					} else {
						records.next = append(records.next, bodyRecord{entity: p.entity, at: p.at, anchor: p.at.Add(anchor)})
					}
				}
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
	*m.records, m.spare = records.next, *m.records
}

func (s *Space) anySolids() bool {
	return slices.ContainsFunc(s.solids, func(c *class) bool { return c.index.Len() > 0 })
}

// slides reports whether solids block p.
func (p *proxy) slides() bool {
	return p.mobile && p.usable && !p.solid && !p.projectile && !p.reportedSpeed
}

// nearSolids says which of a block may have solids near their straight way.
func (m *movement) nearSolids(block []int32) (near [blockSize]bool) {
	probes, aimed := m.probes[:len(block)], false
	for i, slot := range block {
		if p := &m.proxies[slot]; p.slides() && !p.rigid {
			probes[i].Aim(p.key, p.figure.boundsOver(p.from, p.at).Grown(contactDistance))
			aimed = true
		} else {
			probes[i].Aim(p.key, grid.Nowhere())
		}
	}
	for _, c := range m.solids {
		if aimed && c.index.Len() > 0 {
			m.indexOf(c).MayTouch(probes, m.keys, near[:len(block)])
		}
	}
	return near
}

// block moves a body again from where it started, if there are solids near its way.
func (m *movement) block(p *proxy, r *rigid, last *bodyRecord) bodyRecord {
	body := slider{space: m.Space, dynamics: &m.dynamics, rigid: r, body: p, last: last, at: p.from, pivot: p.from.Add(p.figure.centre)}
	start := p.from
	if g := m.glides.find(p.entity); g != nil {
		body.glides, body.goal = g.axes, p.at
	}
	if last != nil {
		body.keepAnchor()
	}
	if body.at != p.from || body.gather(p.at.Sub(p.from)) {
		planned := p.at
		*p.velocity = spatial.Velocity(body.move(vec(*p.velocity)))
		p.at, p.transform.X, p.transform.Y = body.at, body.at.X, body.at.Y
		if p.markStale(); r != nil {
			r.crushed, r.fast = body.stuck, r.fast || span(p.at.Sub(planned)) > solver.Slop && (r.paired || length(p.at.Sub(start)) > r.lookout)
		}
	}
	if m.solidsOverLimit() {
		p.at, p.from, p.waypoints, p.transform.X, p.transform.Y = start, start, 0, start.X, start.Y
		p.markStale()
	}
	return body.record()
}
