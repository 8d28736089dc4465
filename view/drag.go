package view

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/spatial"
)

const (
	// dragSlop is how far, in pixels of the logical screen, the pointer may stray in a list and still click.
	dragSlop = 6
	// A list that is let go glides on, and keeps this share of its speed in each tick.
	glideKept = 0.92
)

type dragKind uint8

const (
	// undecided is a press that may yet be a click.
	undecided dragKind = iota
	sliding
	scrolling
	scrollingByBar
	// carrying is the drag of an OnPointer.
	carrying
)

// drag is what the pointer has done since it went down.
type drag struct {
	kind dragKind
	// list is the Layout that it scrolls, or that glides on.
	list ecs.Entity
	// from is where the pointer went down or, once it scrolls, where it last was.
	from, speed spatial.Vec
}

// controlAt returns the topmost control that can be used at a point of the screen, or else the list that scrolls there.
func (m *menus) controlAt(onScreen spatial.Vec) (found ecs.Entity) {
	var top [3]int
	for _, e := range m.all() {
		c, isControl := m.Control(e)
		if !isControl {
			if m.Scrolling(e) == nil {
				continue
			}
			c.Layer = m.LayerOf(e)
		}
		point, rank := onScreen, [3]int{1, c.Layer, m.w.Order(e)}
		if !m.Layout(e).OnScreen {
			point, rank[0] = m.ToWorld(onScreen), 0
		}
		above := found.IsZero() || cmp.Or(rank[0]-top[0], rank[1]-top[1], rank[2]-top[2]) > 0
		if box, _ := m.Box(e); above && box.Contains(point) && !m.clippedAt(e, onScreen) && m.usable(e) {
			found, top = e, rank
		}
	}
	return found
}

// followPointer lets the mouse or a finger move the focus, press, slide and scroll.
func (m *menus) followPointer(focus *ecs.Entity) {
	state, in := m.menu, m.in
	state.hovered = m.controlAt(in.Pointer())
	if in.PointerMoved() && state.drag.kind == undecided || in.PointerPressed() {
		if m.focusable(state.hovered) && state.editing.IsZero() {
			*focus, state.firstFocus = state.hovered, ecs.Entity{}
		}
	}
	if !state.held.IsZero() && !in.PointerPressed() && (in.PointerDown() || in.PointerReleased()) && in.Pointer().X != input.Nowhere {
		m.dragOn(state.held)
	}
	if in.PointerReleased() && !state.held.IsZero() && state.held == state.hovered && state.drag.kind == undecided {
		if m.press(state.held); m.grabsSlider(state.held) {
			m.slide(state.held)
		}
	}
	if in.PointerPressed() {
		m.grab(state.hovered)
	} else if !in.PointerDown() {
		state.held, state.drag.kind = ecs.Entity{}, undecided
		m.glide()
	}
}

func (m *menus) grabsSlider(e ecs.Entity) bool {
	if m.sliders.Read(e) == nil {
		return false
	}
	_, onTrack := m.shareAt(e, m.menu.drag.from.X)
	return onTrack
}

func (m *menus) grab(e ecs.Entity) {
	d := &m.menu.drag
	caught := !d.list.IsZero() && d.kind == undecided && d.speed.Length() > 2 && (e == d.list || !m.branchOf(d.list, e).IsZero())
	list := d.list
	m.menu.held, *d = e, drag{from: m.in.Pointer()}
	switch {
	case caught: // A touch stops a list that glides, and presses nothing in it.
		m.menu.held, d.kind, d.list = list, scrolling, list
	case m.onScrollbar(e, d.from):
		d.kind, d.list = scrollingByBar, e
	case m.grabsSlider(e) && m.scrollerOf(e, spatial.Vec{X: 1, Y: 1}).IsZero():
		d.kind = sliding
		m.slide(e)
	}
}

// dragOn follows the pointer while it is down, and in the tick that it is lifted.
func (m *menus) dragOn(held ecs.Entity) {
	d := &m.menu.drag
	moved := m.in.Pointer().Sub(d.from)
	if d.kind == undecided && max(math.Abs(moved.X), math.Abs(moved.Y)) > dragSlop {
		axis := spatial.Vec{Y: 1}
		if math.Abs(moved.X) > math.Abs(moved.Y) {
			axis = spatial.Vec{X: 1}
		}
		if m.carrying() {
			d.kind = carrying
		} else if axis.X != 0 && m.grabsSlider(held) {
			d.kind = sliding
		} else if d.list = cmp.Or(m.scrollerOf(held, axis), m.scrollerOf(held, spatial.Vec{X: 1, Y: 1})); !d.list.IsZero() {
			d.kind, m.menu.held = scrolling, d.list
		}
	}
	if !m.Layout(held).OnScreen {
		moved = moved.Scale(1 / m.Viewport().Zoom)
	}
	switch l := m.Scrolling(d.list); {
	case !m.w.Active(held):
	case d.kind == sliding && m.sliders.Read(held) != nil && m.usable(held) && m.in.PointerMoved():
		m.slide(held)
	case d.kind == scrolling && l != nil:
		d.from, d.speed = m.in.Pointer(), d.speed.Sub(moved).Scale(0.5)
		m.scrollBy(d.list, moved.Scale(-1))
	case d.kind == scrollingByBar && l != nil:
		d.from = m.in.Pointer()
		window := m.Window(d.list)
		m.scrollBy(d.list, spatial.Vec{X: float64(moved.X * (1 + l.Overflow.X/window.Width)), Y: float64(moved.Y * (1 + l.Overflow.Y/window.Height))})
	}
}

func (m *menus) glide() {
	d := &m.menu.drag
	if d.list.IsZero() {
		return
	}
	if d.speed = d.speed.Scale(glideKept); d.speed.Length() < 0.5 || !m.w.Active(d.list) || !m.scrollBy(d.list, d.speed) {
		*d = drag{}
	}
}
