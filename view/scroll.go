package view

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view/layout"
)

const (
	// gutter is the room that a Layout makes for a scrollbar.
	gutter = 6
	// scrollStep is how far a key scrolls, and peek how much shows beyond the focus.
	scrollStep, peek = 24, 12
)

// Scrolling returns an entity's Layout if its content does not fit, and otherwise nil.
func (m *menus) Scrolling(e ecs.Entity) *layout.Layout {
	if l := m.layouts.Read(e); l != nil && l.Overflow != (spatial.Vec{}) {
		return l
	}
	return nil
}

// scrollerOf returns the innermost of an entity and its ancestors that scrolls along some axes.
func (m *menus) scrollerOf(e ecs.Entity, axes spatial.Vec) ecs.Entity {
	for ; !e.IsZero(); e = m.parentOf(e) {
		if l := m.layouts.Read(e); l != nil && l.Overflow.Dot(axes) > 0 {
			break
		}
	}
	return e
}

// Window returns the part of a Layout's box in which its children show: within the padding, and beside the scrollbars.
func (m *menus) Window(e ecs.Entity) Rect {
	l := m.layouts.Read(e)
	box, _ := m.Box(e)
	room := roomIn(l)
	return Rect{box.X + l.Padding, box.Y + l.Padding, room.X, room.Y}
}

func roomIn(l *layout.Layout) spatial.Vec {
	room := l.Size.Sub(spatial.Vec{X: l.Padding + l.Padding, Y: l.Padding + l.Padding})
	if l.Overflow.Y > 0 {
		room.X -= gutter
	}
	if l.Overflow.X > 0 {
		room.Y -= gutter
	}
	return spatial.Vec{X: max(room.X, 0), Y: max(room.Y, 0)}
}

// clippedAt reports whether a list hides an entity at a point of the screen.
func (m *menus) clippedAt(e ecs.Entity, onScreen spatial.Vec) bool {
	for list := m.layoutAbove(e); !list.IsZero(); list = m.layoutAbove(list) {
		if m.Scrolling(list) != nil && !m.onScreen(list, m.Window(list)).Contains(onScreen) {
			return true
		}
	}
	return false
}

func (m *menus) onScrollbar(e ecs.Entity, onScreen spatial.Vec) bool {
	l := m.Scrolling(e)
	if l == nil {
		return false
	}
	window := m.onScreen(e, m.Window(e))
	return l.Overflow.Y > 0 && onScreen.X >= window.X+window.Width || l.Overflow.X > 0 && onScreen.Y >= window.Y+window.Height
}

// LayerOf returns the layer of a Layout's scrollbars: that of the nearest Panel behind them.
func (m *menus) LayerOf(e ecs.Entity) int {
	for ; !e.IsZero(); e = m.parentOf(e) {
		if p := m.panels.Read(e); p != nil {
			return p.Layer
		}
	}
	return 0
}

func clampScroll(to, overflow spatial.Vec) spatial.Vec {
	return spatial.Vec{X: max(0, min(to.X, overflow.X)), Y: max(0, min(to.Y, overflow.Y))}
}

// scrollBy reports whether the list could move.
func (m *menus) scrollBy(e ecs.Entity, by spatial.Vec) bool {
	l := m.Scrolling(e)
	if l == nil {
		return false
	}
	to := clampScroll(l.Scroll.Add(by), l.Overflow)
	if to == l.Scroll {
		return false
	}
	m.layouts.Get(e).Scroll = to
	return true
}

func (m *menus) scrollOn(e ecs.Entity, way spatial.Vec) bool {
	return m.scrollBy(e, way.Scale(scrollStep))
}

// reveal has an entity scrolled into view at the end of the tick, when it has its place even if it is new.
func (m *menus) reveal(e ecs.Entity) {
	if !m.layoutAbove(e).IsZero() {
		m.revealing = e
	}
}

// scrollTo scrolls the lists that hold an entity until it shows.
func (m *menus) scrollTo(e ecs.Entity) {
	box, _ := m.Box(e)
	for list := m.layoutAbove(e); !list.IsZero(); list = m.layoutAbove(list) {
		if l := m.Scrolling(list); l != nil {
			window, before := m.Window(list), l.Scroll
			m.scrollBy(list, spatial.Vec{X: toShow(box.X-window.X, box.Width, window.Width), Y: toShow(box.Y-window.Y, box.Height, window.Height)})
			box.X, box.Y = box.X+before.X-l.Scroll.X, box.Y+before.Y-l.Scroll.Y
			m.menu.drag.speed = spatial.Vec{}
		}
	}
}

// toShow returns how far to scroll so that a stretch lies within a window that starts at 0.
func toShow(start, length, window float64) float64 {
	margin := max(0, min(peek, math.Floor((window-length)/2)))
	return min(start-margin, max(0, start+length+margin-window))
}
