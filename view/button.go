package view

import (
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

	Image      string `json:"image,omitzero" ref:"image" since:"1" doc:"A nine-slice image, in place of the colours of its box."`
	FocusImage string `json:"focusImage,omitzero" ref:"image" since:"1" doc:"The image while it has the focus or the pointer. The default is an outline."`
	Border     int    `json:"border,omitzero" since:"1" validate:"gte=0" doc:"The pixels at each edge of the images that are not stretched. The default is the sheet's nine-slice, or else a third."`

	Key  string  `json:"key,omitzero" scene:"key" since:"1" doc:"A key of the game's string tables, whose string is shown in place of label."`
	Show []Value `json:"show,omitzero" since:"1" validate:"dive" doc:"The values to put in its label, as in a Text."`
}

// ButtonPressed is the single-fire component that a Button's own entity gets when it is pressed.
type ButtonPressed struct{}

// ButtonState is how a Button, or another control, stands.
type ButtonState int

// The states of a Button.
const (
	ButtonIdle ButtonState = iota
	ButtonFocused
	ButtonHeld
	ButtonDisabled
)

// Check reports a bad colour.
func (b *Button) Check(report func(field, problem string)) {
	c := b.control()
	c.check(report)
}

func (b *Button) control() Control {
	return Control{
		Label: b.Label, Key: b.Key, Show: b.Show, OnChange: b.OnPress, Target: b.Target, If: b.If, Disabled: b.Disabled, PointerOnly: b.PointerOnly,
		Width: b.Width, Height: b.Height, Font: b.Font, Scale: b.Scale, Color: b.Color, FocusColor: b.FocusColor, TextColor: b.TextColor,
		Image: b.Image, FocusImage: b.FocusImage, Border: b.Border, Layer: b.Layer, Hidden: b.Hidden,
	}
}

// ButtonState returns how the Button, Slider, Toggle or TextField of an entity stands.
func (v *View) ButtonState(e ecs.Entity) ButtonState {
	m, depth := v.menu, v.w.Overlays()
	switch c, _ := v.menus.Control(e); {
	case !v.menus.usable(e):
		return ButtonDisabled
	case e == m.held && (e == m.hovered || m.drag.kind == sliding):
		return ButtonHeld
	case c.PointerOnly && e == m.hovered, depth < len(m.focus) && e == m.focus[depth]:
		return ButtonFocused
	}
	return ButtonIdle
}

// ButtonAt returns the topmost Button that can be pressed at a point of the logical screen. A Slider, a Toggle,
// a TextField and a Layout that scrolls count too.
func (v *View) ButtonAt(onScreen spatial.Vec) (found ecs.Entity, ok bool) {
	found = v.menus.controlAt(onScreen)
	return found, !found.IsZero()
}

// Buttons returns the system that serves [Button], [Slider], [Toggle] and [TextField], and scrolls lists. It belongs in HandleInput.
func Buttons(w *ecs.World) ecs.System {
	Install(w)
	m := Of(w).menus
	return ecs.System{Name: "view.Buttons", When: m.controls.Any, Update: m.update}
}
