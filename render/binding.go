package render

import (
	"cmp"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/bindings"
	"github.com/flintecs/flint/view"
)

// binding names the key or button of an action, or prompts for one while a Rebind waits.
func (v *values) binding(owner ecs.Entity, value *view.Value) string {
	in := input.Of(v.w).For(owner)
	if value.Player >= 1 && value.Player <= input.MaxPlayers {
		in = in.Player(value.Player)
	}
	control, awaited := in.Binding(internal.Token{}, value.Binding, value.Device)
	prompt := value.Prompt
	if translated, ok := view.Of(v.w).Menus(internal.Token{}).Translate(prompt); ok {
		prompt = translated
	}
	switch {
	case awaited && (value.Device == bindings.Gamepad || value.Device == "" && bindings.DeviceOf(control) == bindings.Gamepad):
		return cmp.Or(prompt, "Press a button")
	case awaited:
		return cmp.Or(prompt, "Press a key")
	}
	if label := in.TouchLabel(internal.Token{}, value.Binding); label != "" && value.Device == "" {
		return label
	} else if control == "" {
		return cmp.Or(value.Missing, "-")
	}
	font := "default"
	if text := ecs.Of[view.Text](v.w).Read(owner); text != nil {
		font = cmp.Or(text.Font, font)
	}
	return in.Layout(internal.Token{}).Label(control, view.Of(v.w).Config().Fonts[font].Characters)
}
