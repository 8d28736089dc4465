package view

import (
	"cmp"
	"errors"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
)

// Control is what a [Slider], a [Toggle] and a [TextField] have in common. Most of it is as in a [Button].
type Control struct {
	Label       string               `json:"label" doc:"The text at its left."`
	Key         string               `json:"key" scene:"key" doc:"A key of the game's string tables, whose string is shown in place of label."`
	Show        []Value              `json:"show" validate:"dive" doc:"The values to put in its label, as in a Text."`
	OnChange    ecs.Firings          `json:"onChange" doc:"Fired each time that the player has changed its value."`
	Target      ecs.Entity           `json:"target" doc:"The entity to fire on. The default is this one."`
	If          *condition.Condition `json:"if" doc:"It is greyed out unless this holds."`
	Disabled    bool                 `json:"disabled" doc:"It is greyed out."`
	PointerOnly bool                 `json:"pointerOnly" doc:"It never takes the focus."`
	Width       float64              `json:"width" validate:"gt=0" doc:"In pixels."`
	Height      float64              `json:"height" validate:"gt=0" doc:"In pixels."`
	Font        string               `json:"font" doc:"One of the config's view.fonts."`
	Scale       float64              `json:"scale" validate:"gt=0,lte=64" doc:"The text's size, as a factor. In Go, 0 means 1."`
	Color       Color                `json:"color" doc:"Of its box."`
	FocusColor  Color                `json:"focusColor" doc:"Of its box while it has the focus or the pointer."`
	TextColor   Color                `json:"textColor" doc:"Of its text and knob. The default is white."`
	AccentColor Color                `json:"accentColor" doc:"Of a slider's filled part, a toggle that is on, and a text field's caret."`
	Image       string               `json:"image" ref:"image" doc:"A nine-slice image, in place of the colours of its box."`
	FocusImage  string               `json:"focusImage" ref:"image" doc:"The image while it has the focus or the pointer. The default is an outline."`
	Border      int                  `json:"border" validate:"gte=0" doc:"The pixels at each edge of the images that are not stretched. The default is the sheet's nine-slice, or else a third."`
	Layer       int                  `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	Hidden      bool                 `json:"hidden" doc:"It is not drawn, and cannot be used."`
}

// controlInset is the room between a control's edge and what is in it.
const controlInset = 6

func (c *Control) check(report func(field, problem string)) {
	c.Color.check("color", report)
	c.FocusColor.check("focusColor", report)
	c.TextColor.check("textColor", report)
	c.AccentColor.check("accentColor", report)
}

func (c *Control) checkWith(value *condition.Expression, example string, report func(field, problem string)) {
	if c.check(report); value.Source == "" {
		report("value", "name what it changes, such as "+example)
	}
}

// Control returns the common part of an entity's Button, Slider, Toggle or TextField.
func (m *menus) Control(e ecs.Entity) (Control, bool) {
	if b := m.buttons.Read(e); b != nil {
		return b.control(), true
	}
	if c, _, _ := m.bound(e); c != nil {
		return *c, true
	}
	return Control{}, false
}

// bound returns a control that has a value, with its target and what that must hold.
func (m *menus) bound(e ecs.Entity) (*Control, *condition.Expression, codec.Kinds) {
	if s := m.sliders.Get(e); s != nil {
		return &s.Control, &s.Value, codec.NumberKind
	} else if t := m.toggles.Get(e); t != nil {
		return &t.Control, &t.Value, codec.Truth
	} else if f := m.fields.Get(e); f != nil {
		return &f.Control, &f.Value, codec.TextKind
	}
	return nil, nil, 0
}

// Value returns what a control's target holds. It is false if that is not there.
func (m *menus) Value(e ecs.Entity) (codec.Value, bool) {
	_, target, kinds := m.bound(e)
	if target == nil {
		return codec.Value{}, false
	}
	_, now, ok := m.runtime.Peek(target, e)
	if ok && now.Kind&kinds == 0 {
		if m.w.Turn() != 0 {
			m.runtime.Report(target, e, errors.New("this control needs a target that holds "+kinds.String()))
		}
		return codec.Value{}, false
	}
	return now, ok
}

// change writes a control's target, and fires onChange if that made a difference.
func (m *menus) change(e ecs.Entity, to codec.Value) {
	c, target, _ := m.bound(e)
	place, now, ok := m.runtime.Peek(target, e)
	if !ok || now == to {
		return
	}
	if err := m.runtime.Write(&place, to, false); err == nil {
		m.fire(e, c.Target, c.OnChange)
	} else if !expr.Missing(err) {
		m.runtime.Report(target, e, err)
	}
}

func (m *menus) fire(e, target ecs.Entity, firings ecs.Firings) {
	for _, value := range firings {
		m.w.Fire(e, cmp.Or(target, e), value)
	}
}

// usable reports whether an entity has a control that is neither hidden nor greyed out, or else a list that scrolls.
func (m *menus) usable(e ecs.Entity) bool {
	c, ok := m.Control(e)
	if !ok {
		return m.Scrolling(e) != nil
	}
	if c.Hidden || c.Disabled || !condition.HoldsIn(m.w, c.If, condition.Context{Self: e}) {
		return false
	}
	_, there := m.Value(e)
	return there || m.buttons.Read(e) != nil
}

// Well returns the part of a control's box that shows its value: all of it, or beside a label the right three fifths.
func (m *menus) Well(c Control, box Rect) Rect {
	left := float64(controlInset)
	if c.Label != "" || c.Key != "" {
		left = float64(box.Width * 0.4)
	}
	return Rect{box.X + left, box.Y, max(1, box.Width-left-controlInset), box.Height}
}

func eachControl(r *scenes.Review, visit func(scenes.Site, Control)) {
	for at, b := range scenes.Each[Button](r) {
		visit(at, b.control())
	}
	for at, s := range scenes.Each[Slider](r) {
		visit(at, s.Control)
	}
	for at, t := range scenes.Each[Toggle](r) {
		visit(at, t.Control)
	}
	for at, f := range scenes.Each[TextField](r) {
		visit(at, f.Control)
	}
}

func checkControls(r *scenes.Review) {
	eachControl(r, func(at scenes.Site, c Control) {
		checkBorder(r, at, c.Image, c.Border)
		checkBorder(r, at, c.FocusImage, c.Border)
		count := 0
		for _, has := range [...]bool{
			scenes.Sibling[Button](at) != nil, scenes.Sibling[Slider](at) != nil, scenes.Sibling[Toggle](at) != nil, scenes.Sibling[TextField](at) != nil,
		} {
			if has {
				count++
			}
		}
		if count > 1 {
			at.Fault("", "an entity has at most one of Button, Slider, Toggle and TextField; give each a child of its own")
		}
	})
}
