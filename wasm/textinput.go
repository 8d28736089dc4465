//go:build js

package wasm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// tapTicks is for how long a box that a tap has opened waits for the simulation to see that tap.
const tapTicks = 4

// textInput keeps the frame's <input> over the TextField that is being edited, and hands the world what is typed there.
type textInput struct {
	w         *ecs.World
	view      *view.View
	fields    *ecs.Component[view.TextField]
	element   js.Value
	replaying func() bool

	// open is the field that the box is over, at place. text is what the box holds.
	open  ecs.Entity
	place view.Rect
	text  string
	wait  int
	// typed is what the next tick is to get.
	typed struct {
		field     ecs.Entity
		text, end string
	}
}

func newTextInput(p page, w *ecs.World, replaying func() bool) *textInput {
	t := &textInput{w: w, view: view.Of(w), fields: ecs.Of[view.TextField](w), element: p.host.Get("textInput"), replaying: replaying}
	t.element.Call("listen", map[string]any{
		"tapped": js.FuncOf(func(_ js.Value, args []js.Value) any {
			t.tapped(spatial.Vec{X: args[0].Float(), Y: args[1].Float()}, spatial.Vec{X: args[2].Float(), Y: args[3].Float()})
			return nil
		}),
		"typed": js.FuncOf(func(_ js.Value, args []js.Value) any {
			t.text = args[0].String()
			if t.typed.field, t.typed.text, t.typed.end = t.open, t.text, args[1].String(); t.typed.end != "" {
				t.open = ecs.Entity{}
			}
			return nil
		}),
	})
	return t
}

// tapped opens the box at once for a tap on a field. The point is from the middle of the window.
func (t *textInput) tapped(point, window spatial.Vec) {
	width, height := view.ScreenSize(t.w)
	screen := spatial.Vec{X: float64(width), Y: float64(height)}
	at := point.Scale(1 / min(window.X/screen.X, window.Y/screen.Y)).Add(screen.Scale(0.5))
	if e, _ := t.view.ButtonAt(at); t.fields.Read(e) != nil && !t.replaying() {
		t.wait = tapTicks
		t.show(e, true)
	}
}

// beforeTick sends at most one request, however much was typed.
func (t *textInput) beforeTick() {
	if editing, ok := t.view.Editing(internal.Token{}); ok && editing == t.typed.field && !t.replaying() {
		if t.view.Menus(internal.Token{}).Send(t.typed.text, t.typed.end) != nil {
			return // The queue is full. The text keeps until the next tick.
		}
	} else if t.wait > 0 {
		t.wait--
		return
	}
	t.typed.field, t.wait = ecs.Entity{}, 0
}

// follow opens, moves and closes the box as the simulation has it.
func (t *textInput) follow() {
	editing, ok := t.view.Editing(internal.Token{})
	switch ok = ok && !t.replaying(); {
	case editing != t.open && t.wait > 0:
	case ok && t.typed.field.IsZero():
		t.show(editing, false)
	case !ok && !t.open.IsZero():
		t.open = ecs.Entity{}
		t.element.Call("hide")
	}
}

func (t *textInput) show(e ecs.Entity, tapped bool) {
	menus, field := t.view.Menus(internal.Token{}), t.fields.Read(e)
	value, _ := menus.Value(e)
	if e != t.open || value.Text != t.text {
		t.text = value.Text
		t.element.Call("setText", t.text)
	}
	whole := menus.ScreenBox(e)
	if e == t.open && whole == t.place {
		return
	}
	t.open, t.place = e, whole
	zoom := whole.Height / field.Height
	well := menus.Well(field.Control, view.Rect{Width: field.Width, Height: field.Height})
	width, height := view.ScreenSize(t.w)
	worded := func(key, plain string) string {
		translated, _ := menus.Translate(key)
		return cmp.Or(translated, plain)
	}
	box, _ := json.Marshal(map[string]any{
		"x": whole.X + (well.X-3)*zoom, "y": whole.Y + 3*zoom, "width": (well.Width + 6) * zoom, "height": whole.Height - 6*zoom,
		"screenWidth": width, "screenHeight": height, "fontSize": min(10*cmp.Or(field.Scale, 1), field.Height/2) * zoom,
		"maxLength": menus.MaxLength(e), "label": worded(field.Key, field.Label), "placeholder": worded(field.PlaceholderKey, field.Placeholder),
		"color": css(cmp.Or(field.Color, "#2b2f45")), "textColor": css(field.TextColor), "accentColor": css(cmp.Or(field.AccentColor, "#6ec8ff")),
	}) // It fails only for a field with no size, which then has no box.
	if box == nil || !t.element.Call("show", string(box), tapped).Bool() {
		t.open, t.typed.field, t.typed.text, t.typed.end = ecs.Entity{}, e, t.text, "leave"
	}
}

func css(c view.Color) string {
	r, g, b, a := c.RGBA()
	straight := func(channel uint32) uint32 { return channel * 0xff / max(a, 1) }
	return fmt.Sprintf("#%02x%02x%02x%02x", straight(r), straight(g), straight(b), a>>8)
}
