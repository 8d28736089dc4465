package view

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

const (
	// settleTicks is for how long the first focus may still go to an earlier control, as that is enabled or made.
	settleTicks = 15
	// A direction that is held repeats after repeatDelay ticks, once in repeatEvery.
	repeatDelay, repeatEvery = 24, 5
)

type direction struct {
	action string
	way    spatial.Vec
}

func directions() [4]direction {
	return [...]direction{{"right", spatial.Vec{X: 1}}, {"down", spatial.Vec{Y: 1}}, {"left", spatial.Vec{X: -1}}, {"up", spatial.Vec{Y: -1}}}
}

func (m *menus) focusable(e ecs.Entity) bool {
	if !m.w.Active(e) {
		return false
	}
	if c, ok := m.Control(e); ok {
		return !c.PointerOnly && m.usable(e)
	}
	// A list with nothing to choose takes the focus itself, so that keys can scroll it.
	l := m.Scrolling(e)
	return l != nil && !l.PointerOnly && m.firstBelow(e, true).IsZero()
}

// keepFocus sees that some control has the focus, if one can, and reports whether it had to move it.
func (m *menus) keepFocus(focus *ecs.Entity) (moved bool) {
	state, to := m.menu, *focus
	switch {
	case !m.focusable(to):
		if to = m.nearestTo(to); to.IsZero() {
			to = m.first()
			state.firstFocus, state.firstFocusAt = to, m.w.Now()
		}
	case to == state.firstFocus && m.w.Now()-state.firstFocusAt <= settleTicks:
		to = m.first()
		state.firstFocus = to
	}
	if moved = to != *focus; moved {
		*focus = to
		m.reveal(to)
	}
	return moved || to.IsZero()
}

// first returns the control to begin with. A list that only scrolls comes after all that can be used.
func (m *menus) first() ecs.Entity {
	if e := m.oldest(false); !e.IsZero() {
		return e
	}
	return m.oldest(true)
}

// oldest returns the oldest that can have the focus or, if a Layout holds that, the first in the Layout.
func (m *menus) oldest(listsToo bool) (oldest ecs.Entity) {
	for _, e := range m.all() {
		if m.eligible(e, listsToo) && (oldest.IsZero() || m.w.Order(e) < m.w.Order(oldest)) {
			oldest = e
		}
	}
	if root := m.Outermost(oldest); !root.IsZero() && root != oldest {
		return m.firstBelow(root, listsToo)
	}
	return oldest
}

func (m *menus) eligible(e ecs.Entity, listsToo bool) bool {
	_, isControl := m.Control(e)
	return (isControl || listsToo) && m.focusable(e)
}

func (m *menus) firstBelow(parent ecs.Entity, listsToo bool) ecs.Entity {
	for _, child := range m.childrenOf(parent) {
		if m.eligible(child, listsToo) {
			return child
		} else if e := m.firstBelow(child, listsToo); !e.IsZero() {
			return e
		}
	}
	return ecs.Entity{}
}

// nearestTo finds the control to take over from one that the player chose in a Layout, so that the list stays where it is.
func (m *menus) nearestTo(lost ecs.Entity) (nearest ecs.Entity) {
	list := m.layoutAbove(lost)
	if list.IsZero() || lost == m.menu.firstFocus {
		return nearest
	} else if m.focusable(list) {
		return list
	}
	least, start := math.Inf(1), m.centerOf(lost)
	for _, e := range m.all() {
		if m.branchOf(list, e).IsZero() || !m.focusable(e) {
			continue
		}
		if cost := m.centerOf(e).Sub(start).Length(); cost < least || cost == least && m.w.Order(e) < m.w.Order(nearest) {
			nearest, least = e, cost
		}
	}
	return nearest
}

// noteDirections starts the wait until a direction repeats.
func (m *menus) noteDirections() {
	held := false
	for _, d := range directions() {
		if held = held || m.in.Down(d.action); m.in.Pressed(d.action) {
			m.menu.pressedAt = m.w.Now()
		}
	}
	if !held {
		m.menu.pressedAt = 0
	}
}

// repeated reports whether a direction is pressed in this tick, or is held and repeats in it.
func (m *menus) repeated(action string) bool {
	held := m.w.Now() - m.menu.pressedAt
	return m.in.Pressed(action) || m.in.Down(action) && m.menu.pressedAt != 0 && held >= repeatDelay && (held-repeatDelay)%repeatEvery == 0
}

// followActions lets the keys and gamepads move the focus, and use the control that has it.
func (m *menus) followActions(focus *ecs.Entity) {
	for _, d := range directions() {
		if !m.repeated(d.action) {
			continue
		}
		if m.menu.firstFocus = (ecs.Entity{}); d.way.X != 0 && m.sliders.Read(*focus) != nil {
			m.reveal(*focus)
			m.nudge(*focus, d.way.X)
		} else if to := m.next(*focus, d.way, m.in.Pressed(d.action)); to != *focus {
			*focus = to
			m.reveal(to)
		}
	}
	if m.in.Pressed("confirm") {
		m.menu.firstFocus = ecs.Entity{}
		m.reveal(*focus)
		m.press(*focus)
	}
}
