package collision

import (
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// blockBodies moves again each body that has solids near its way.
func (m *movement) blockBodies() {
	if m.spare == nil {
		m.spare = bodyRecords{} // The hash tells nil from empty, and must not see which buffer this is.
	}
	records := recordReader{m.world, *m.records, m.spare[:0]}
	if m.anySolids() {
		records.next = slices.Grow(records.next, len(m.awake)+len(records.last))
		for block := range slices.Chunk(m.awake, blockSize) {
			near := m.nearSolids(block)
			for i := m.passClear(block, near[:], &records); i < len(block); i += 1 + m.passClear(block[i+1:], near[i+1:], &records) {
				p := &m.proxies[block[i]]
				last, r := records.find(p), m.dynamics.rigidOf(p)
				if r != nil {
					r.record = int32(len(records.next) + 1)
				}
				records.next = append(records.next, m.block(p, r, last))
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

// passClear writes the records of the bodies that have no solid near and have not turned, which most are. It
// returns the place of the first that needs more. It calls nothing, which in wasm would make all of it slow.
//
//go:noinline
func (m *movement) passClear(block []int32, near []bool, records *recordReader) int {
	last, next, read, written := records.last, records.next[:cap(records.next)], 0, len(records.next)
	i := 0
	for ; i < len(block); i++ {
		p := &m.proxies[block[i]]
		if !p.slides() {
			continue
		}
		anchor := p.figure.centre
		if near[i] || read == len(last) || last[read].entity != p.entity || last[read].anchor != p.from.Add(anchor) || p.figure.kind == compoundFigure {
			break
		}
		if p.rigid {
			r := &m.dynamics.rigids[m.dynamics.byKey[p.key]]
			if r.record = int32(written + 1); !r.clear {
				break
			}
		}
		record := &next[written]
		record.entity, record.at, record.anchor, record.crusher, record.push = p.entity, p.at, p.at.Add(anchor), ecs.Entity{}, vec{}
		read, written = read+1, written+1
	}
	records.last, records.next = last[read:], next[:written]
	return i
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
	if !slices.ContainsFunc(block, func(slot int32) bool { return m.roles[slot]&(rigidRole|stillRole) == 0 }) {
		return near
	}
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
	if body.at != p.from || (r == nil || !r.clear) && body.gather(p.at.Sub(p.from)) {
		planned := p.at
		*p.velocity = spatial.Velocity(body.move(vec(*p.velocity)))
		p.at, p.transform.X, p.transform.Y = body.at, body.at.X, body.at.Y
		if p.markStale(); r != nil {
			d := &m.dynamics
			r.crushed, r.fast = body.stuck, r.fast || span(p.at.Sub(planned)) > solver.Slop && (r.solved || length(p.at.Sub(start)) > r.lookout)
			d.anyCrushed, d.anyFast = d.anyCrushed || r.crushed, d.anyFast || r.fast
		}
	}
	if m.solidsOverLimit() {
		p.at, p.from, p.waypoints, p.transform.X, p.transform.Y = start, start, 0, start.X, start.Y
		p.markStale()
	}
	return body.record()
}
