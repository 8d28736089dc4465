package collision

import (
	"slices"

	"github.com/flintecs/flint/ecs"
)

// A body that turns or grows, or that a solid appears on, may begin a tick inside solids, and the nearest free place
// can be behind a wall. So each body has an anchor, a point inside it that never crosses a solid.

// bodyRecord is where a body ended the last tick.
type bodyRecord struct {
	entity     ecs.Entity
	at, anchor vec
	// crusher is the solid that left the body no room, and push the way that it pushed.
	crusher ecs.Entity
	push    vec
}

// bodyRecords is simulation state. It lists the bodies of a world that has solids, in creation order.
type bodyRecords []bodyRecord

func (m *slider) record() bodyRecord {
	p := m.body
	return bodyRecord{p.entity, p.at, p.at.Add(p.figure.anchor()), m.crusher, m.push}
}

// recordReader walks the last tick's records beside the bodies, and writes this tick's.
type recordReader struct {
	world *ecs.World
	last  []bodyRecord
	next  bodyRecords
}

// find returns p's record, or nil if p is new or has jumped. Bodies must come in creation order.
func (r *recordReader) find(p *proxy) *bodyRecord {
	for len(r.last) > 0 {
		record := &r.last[0]
		if record.entity == p.entity {
			if r.last = r.last[1:]; record.at != p.from {
				return nil
			}
			return record
		}
		if r.world.Order(record.entity) > int(p.order) {
			break
		}
		r.skip()
	}
	return nil
}

// skip drops the record of what is no body now, unless that is only frozen.
func (r *recordReader) skip() {
	if r.world.Frozen(r.last[0].entity) {
		r.next = append(r.next, r.last[0])
	}
	r.last = r.last[1:]
}

// anchor is a point inside the figure that turns with it.
func (f *figure) anchor() vec {
	if f.kind != compoundFigure {
		return f.centre
	}
	var sum vec
	sides := f.mesh.pieces[0].mesh.sides
	for i := range sides {
		sum = sum.Add(sides[i].corner)
	}
	return sum.Divide(float64(len(sides)))
}

// keepAnchor moves the body back if turning or reshaping has taken its anchor across a solid.
func (m *slider) keepAnchor() {
	if anchor := m.at.Add(m.body.figure.anchor()); anchor != m.last.anchor && m.anchorCrosses(m.last.anchor, anchor, nil) {
		m.at = m.at.Add(m.last.anchor.Sub(anchor))
	}
}

// anchorCrosses reports whether a solid lies between two points, other than except and one that holds the first.
func (m *slider) anchorCrosses(from, to vec, except *proxy) bool {
	if !m.gatherIn(m.body.figure.boundsOver(from.Sub(m.body.figure.anchor()), to.Sub(m.body.figure.anchor()))) {
		return false
	}
	// It has a size, so that it cannot slip along a seam.
	point := newCircle(vec{}, 8*m.tolerance)
	return slices.ContainsFunc(m.near, func(slot int32) bool {
		solid := &m.space.proxies[slot]
		h, hit := sweep(&point, &solid.figure, from.Sub(m.startOf(solid)), to.Sub(from), m.tolerance)
		return hit && !h.inside && !solid.collider.OneWay && solid != except
	})
}

// stillCrushed reports whether the solid that crushed the body is still on it, with no room on its far side.
// If there is room, the body is moved there.
func (m *slider) stillCrushed() bool {
	crusher := m.space.find(m.last.crusher)
	if crusher == nil || !crusher.usable || !crusher.solid || !m.body.blockedBy(crusher) ||
		!overlaps(&m.body.figure, &crusher.figure, m.at.Sub(m.startOf(crusher)), 16*m.tolerance) {
		return false
	}
	start := m.at
	free := !crusher.collider.OneWay && m.march(m.last.push, 2*length(m.body.figure.reach))
	end, anchor := m.at, m.body.figure.anchor()
	if m.at = start; free && !m.runsInto(end.Sub(start)) && !m.anchorCrosses(start.Add(anchor), end.Add(anchor), crusher) {
		m.at = end
		return false
	}
	m.crusher, m.push = m.last.crusher, m.last.push
	return true
}

// runsInto reports whether a solid that the body is not yet in stands in the way d.
func (m *slider) runsInto(d vec) bool {
	m.gather(d)
	return slices.ContainsFunc(m.near, func(slot int32) bool {
		solid := &m.space.proxies[slot]
		h, hit := sweep(&m.body.figure, &solid.figure, m.at.Sub(m.startOf(solid)), d, m.tolerance)
		return hit && !h.inside && (!solid.collider.OneWay || solid.isTop(h.normal))
	})
}
