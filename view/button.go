package view

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Button fires single-fire components when it is clicked or tapped, or when it
// has the focus and the action confirm is pressed. The actions up, down, left and right move the focus.
type Button struct {
	Label       string               `json:"label" doc:"Its text."`
	OnPress     ecs.Firings          `json:"onPress" doc:"What it fires."`
	Target      ecs.Entity           `json:"target" doc:"The entity to fire on. The default is this one."`
	If          *condition.Condition `json:"if" doc:"It is greyed out unless this holds."`
	Disabled    bool                 `json:"disabled" doc:"It is greyed out."`
	PointerOnly bool                 `json:"pointerOnly" doc:"It never takes the focus. Use this for a button that is on screen during play, where the keys mean other things."`
	Width       float64              `json:"width" validate:"gt=0" doc:"In pixels."`
	Height      float64              `json:"height" validate:"gt=0" doc:"In pixels."`
	Font        string               `json:"font" doc:"One of the config's view.fonts."`
	Scale       float64              `json:"scale" validate:"gt=0,lte=64" doc:"The label's size, as a factor. In Go, 0 means 1."`
	Color       Color                `json:"color" doc:"Of its box. Make it transparent to show a Sprite instead."`
	FocusColor  Color                `json:"focusColor" doc:"Of its box while it has the focus or the pointer."`
	TextColor   Color                `json:"textColor" doc:"Of its label. The default is white."`
	Layer       int                  `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	Hidden      bool                 `json:"hidden" doc:"It is not drawn, and cannot be pressed."`
}

// ButtonPressed is the single-fire component that a Button's own entity gets when it is pressed.
type ButtonPressed struct{}

// ButtonState is how a Button stands.
type ButtonState int

// The states of a Button.
const (
	ButtonIdle ButtonState = iota
	ButtonFocused
	ButtonHeld
	ButtonDisabled
)

// menu is the buttons' state, on the Messenger.
type menu struct {
	// focus has an entry for each overlay depth, so that a menu is as it was left when another closes over it.
	focus         []ecs.Entity
	hovered, held ecs.Entity
}

// Check reports a bad colour.
func (b *Button) Check(report func(field, problem string)) {
	b.Color.check("color", report)
	b.FocusColor.check("focusColor", report)
	b.TextColor.check("textColor", report)
}

func (v *View) usable(b *Button) bool { return !b.Hidden && !b.Disabled && condition.Holds(v.w, b.If) }

// ButtonState returns how the Button of an entity stands.
func (v *View) ButtonState(e ecs.Entity) ButtonState {
	m, depth := v.menu, v.w.Overlays()
	switch b := ecs.Of[Button](v.w).Get(e); {
	case b == nil || !v.usable(b):
		return ButtonDisabled
	case e == m.held && e == m.hovered:
		return ButtonHeld
	case b.PointerOnly && e == m.hovered, depth < len(m.focus) && e == m.focus[depth]:
		return ButtonFocused
	}
	return ButtonIdle
}

// ButtonAt returns the topmost Button that can be pressed at a point of the logical screen.
func (v *View) ButtonAt(onScreen spatial.Vec) (found ecs.Entity, ok bool) {
	var top [3]int
	for e, b := range v.buttons.All() {
		layout, point, rank := v.Layout(e), onScreen, [3]int{1, b.Layer, v.w.Order(e)}
		if !layout.OnScreen {
			point, rank[0] = v.ToWorld(onScreen), 0
		}
		above := !ok || cmp.Or(rank[0]-top[0], rank[1]-top[1], rank[2]-top[2]) > 0
		if above && layout.Box(v.positionOf(e), b.Width, b.Height).Contains(point) && v.usable(b) {
			found, top, ok = e, rank, true
		}
	}
	return found, ok
}

// Buttons returns the system that serves [Button]. It belongs in HandleInput.
func Buttons(w *ecs.World) ecs.System {
	Install(w)
	b := buttons{Of(w), ecs.Of[Button](w), ecs.SingleFireOf[ButtonPressed](w)}
	return ecs.System{Name: "view.Buttons", When: b.buttons.Any, Update: b.update}
}

type buttons struct {
	*View
	all     *ecs.Component[Button]
	pressed *ecs.SingleFire[ButtonPressed]
}

func (s *buttons) update() {
	m, in, depth := s.menu, s.in, s.w.Overlays()
	for len(m.focus) <= depth {
		m.focus = append(m.focus, ecs.Entity{})
	}
	focus := &m.focus[depth]

	m.hovered, _ = s.ButtonAt(in.Pointer())
	if (in.PointerMoved() || in.PointerPressed()) && s.focusable(m.hovered) {
		*focus = m.hovered
	}
	if in.PointerReleased() && !m.held.IsZero() && m.held == m.hovered {
		s.press(m.held)
	}
	if in.PointerPressed() {
		m.held = m.hovered
	} else if !in.PointerDown() {
		m.held = ecs.Entity{}
	}

	if !s.focusable(*focus) {
		// A button that has only now got the focus is not pressed by a key that was meant for something else.
		*focus = s.first()
		return
	}
	for i, action := range [...]string{"right", "down", "left", "up"} {
		if in.Pressed(action) {
			*focus = s.neighbour(*focus, [...]spatial.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[i])
		}
	}
	if in.Pressed("confirm") {
		s.press(*focus)
	}
}

func (s *buttons) press(e ecs.Entity) {
	b := s.all.Get(e)
	s.pressed.Fire(e, ButtonPressed{})
	for _, value := range b.OnPress {
		s.w.Fire(e, cmp.Or(b.Target, e), value)
	}
}

func (s *buttons) focusable(e ecs.Entity) bool {
	b := s.all.Get(e)
	return b != nil && !b.PointerOnly && s.w.Active(e) && s.usable(b)
}

func (s *buttons) first() (first ecs.Entity) {
	for e := range s.buttons.All() {
		if s.focusable(e) && (first.IsZero() || s.w.Order(e) < s.w.Order(first)) {
			first = e
		}
	}
	return first
}

// neighbour finds the nearest button in a direction, or else goes round to the farthest one behind.
func (s *buttons) neighbour(from ecs.Entity, direction spatial.Vec) ecs.Entity {
	const roundTheBack = 1e9
	best, least, start := from, math.Inf(1), s.centerOf(from)
	for e := range s.buttons.All() {
		way := s.centerOf(e).Sub(start)
		ahead, aside := way.Dot(direction), math.Abs(way.Cross(direction))
		if !s.focusable(e) || math.Abs(ahead) < 1 {
			continue
		}
		cost := ahead + float64(3*aside)
		if ahead < 0 {
			cost += roundTheBack
		}
		if cost < least || cost == least && s.w.Order(e) < s.w.Order(best) {
			best, least = e, cost
		}
	}
	return best
}

func (s *buttons) centerOf(e ecs.Entity) spatial.Vec {
	b, layout := s.all.Get(e), s.Layout(e)
	center := layout.Box(s.positionOf(e), b.Width, b.Height).Center()
	if layout.OnScreen {
		return center
	}
	return s.ToScreen(center)
}
