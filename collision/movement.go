package collision

import (
	"fmt"

	"github.com/flintecs/flint/collision/internal/grid"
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
