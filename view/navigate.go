package view

import (
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// next returns the control that a direction leads to. At the end of a list that has more to show, it scrolls instead.
// A direction that only repeats goes no further than the list.
func (m *menus) next(from ecs.Entity, way spatial.Vec, pressed bool) ecs.Entity {
	if m.scrollOn(from, way) {
		return from
	}
	root := m.Outermost(from)
	for list := m.layoutAbove(from); !list.IsZero(); list = m.layoutAbove(list) {
		if to := m.nextIn(list, from, way, 1); !to.IsZero() {
			return to
		} else if m.scrollOn(list, way) || !pressed && m.Scrolling(list) != nil {
			return from
		}
	}
	if !pressed {
		return from
	}
	outside, ahead := m.neighbour(from, way, root)
	if ahead {
		return outside
	}
	if to := m.roundTheBack(m.layoutAbove(from), from, way); !to.IsZero() {
		// Of the first in this Layout and the first outside it, the one further back.
		if outside == from || m.centerOf(to).Sub(m.centerOf(outside)).Dot(way) <= 0 {
			return to
		}
	}
	if outside == from && way.X == 0 && m.sliders.Read(from) != nil {
		// A slider keeps left and right for itself, so up and down must lead out of its row.
		return m.next(from, spatial.Vec{X: way.Y}, true)
	}
	return outside
}

// roundTheBack finds the control at the far end of the outermost Layout that has any behind from.
func (m *menus) roundTheBack(list, from ecs.Entity, way spatial.Vec) ecs.Entity {
	if list.IsZero() {
		return list
	} else if to := m.roundTheBack(m.layoutAbove(list), from, way); !to.IsZero() {
		return to
	}
	return m.nextIn(list, from, way, -1)
}

// nextIn looks among the children of a Layout that lie wholly ahead of the one that holds from, or with a side of -1
// wholly behind it. Going by children, and not by distance, it passes over none, however narrow or far aside.
func (m *menus) nextIn(list, from ecs.Entity, way spatial.Vec, side float64) (best ecs.Entity) {
	const slack = 0.01
	own, start := m.branchOf(list, from), m.centerOf(from)
	_, end := m.span(own, way.Scale(side))
	var least [4]float64
	for _, e := range m.all() {
		branch := m.branchOf(list, e)
		if branch.IsZero() || branch == own {
			continue
		}
		if near, _ := m.span(branch, way.Scale(side)); near < end-slack || !m.focusable(e) {
			continue
		}
		center := m.centerOf(e)
		cost := [...]float64{
			math.Round(m.centerOf(branch).Dot(way)), math.Round(center.Dot(way)), math.Abs(center.Sub(start).Cross(way)), float64(m.w.Order(e)),
		}
		if best.IsZero() || slices.Compare(cost[:], least[:]) < 0 {
			best, least = e, cost
		}
	}
	return best
}

// span returns how far an entity's two edges lie along a direction.
func (m *menus) span(e ecs.Entity, way spatial.Vec) (near, far float64) {
	box := m.ScreenBox(e)
	a, b := spatial.Vec{X: box.X, Y: box.Y}.Dot(way), spatial.Vec{X: box.X + box.Width, Y: box.Y + box.Height}.Dot(way)
	return min(a, b), max(a, b)
}

// neighbour finds the nearest control in a direction, or else goes round to the farthest one behind. It leaves out
// those in a Layout, if one is given.
func (m *menus) neighbour(from ecs.Entity, way spatial.Vec, without ecs.Entity) (best ecs.Entity, isAhead bool) {
	const roundTheBack = 1e9
	best, least, start := from, math.Inf(1), m.centerOf(from)
	for _, e := range m.all() {
		to := m.centerOf(e).Sub(start)
		ahead, aside := to.Dot(way), math.Abs(to.Cross(way))
		if !m.focusable(e) || math.Abs(ahead) < 1 || !without.IsZero() && m.Outermost(e) == without {
			continue
		}
		cost := ahead + float64(3*aside)
		if ahead < 0 {
			cost += roundTheBack
		}
		if cost < least || cost == least && m.w.Order(e) < m.w.Order(best) {
			best, least, isAhead = e, cost, ahead > 0
		}
	}
	return best, isAhead
}

func (m *menus) centerOf(e ecs.Entity) spatial.Vec {
	box, _ := m.Box(e)
	if m.Layout(e).OnScreen {
		return box.Center()
	}
	return m.ToScreen(box.Center())
}

// layoutAbove returns the nearest of an entity's ancestors that has a Layout.
func (m *menus) layoutAbove(e ecs.Entity) ecs.Entity {
	for e = m.parentOf(e); !e.IsZero() && m.layouts.Read(e) == nil; {
		e = m.parentOf(e)
	}
	return e
}

// Outermost returns the topmost Layout among an entity and its ancestors.
func (m *menus) Outermost(e ecs.Entity) (root ecs.Entity) {
	for ; !e.IsZero(); e = m.parentOf(e) {
		if m.layouts.Read(e) != nil {
			root = e
		}
	}
	return root
}

// branchOf returns the one of the entities that a Layout places which is e, or holds it.
func (m *menus) branchOf(list, e ecs.Entity) (branch ecs.Entity) {
	for ; e != list; e = m.parentOf(e) {
		if e.IsZero() {
			return e
		} else if _, sized := m.sizeOf(e); sized {
			branch = e
		}
	}
	return branch
}
