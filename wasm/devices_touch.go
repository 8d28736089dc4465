//go:build js

package wasm

import (
	"fmt"
	"slices"
	"syscall/js"

	latch "github.com/flintecs/flint/internal/runtime/devices"
)

// touchControls shows the on-screen stick and buttons. They are elements over
// the canvas, so that they keep a finger's size and can use the bars beside the picture.
type touchControls struct {
	// wanted says that the player last used a finger, or has nothing else.
	wanted   bool
	shown    []latch.Control
	elements []js.Value
}

func (t *touchControls) show(controls []latch.Control) {
	if !t.wanted {
		controls = nil
	}
	if slices.Equal(controls, t.shown) {
		return
	}
	t.shown = append(t.shown[:0], controls...)
	used := 0
	for _, c := range controls {
		opacity := 0.3
		if c.Held {
			opacity = 0.55
		}
		t.disc(used, c, opacity)
		used++
		if c.Action == "" {
			c.X, c.Y, c.Radius = c.X+c.Tilt.X*c.Radius*0.55, c.Y+c.Tilt.Y*c.Radius*0.55, c.Radius*0.45
			t.disc(used, c, opacity+0.1)
			used++
		}
	}
	for _, element := range t.elements[used:] {
		element.Call("remove")
	}
	t.elements = t.elements[:used]
}

func (t *touchControls) disc(index int, c latch.Control, opacity float64) {
	if index == len(t.elements) {
		document := js.Global().Get("document")
		element := document.Call("createElement", "div")
		element.Set("className", "flint-touch")
		element.Call("setAttribute", "aria-hidden", "true")
		document.Get("body").Call("appendChild", element)
		t.elements = append(t.elements, element)
	}
	element := t.elements[index]
	element.Set("textContent", c.Label)
	element.Get("style").Set("cssText", fmt.Sprintf(
		"position:fixed;left:%.1fpx;top:%.1fpx;width:%.1[3]fpx;height:%.1[3]fpx;font:600 12px/1 system-ui,sans-serif;"+
			"display:grid;place-content:center;box-sizing:border-box;border-radius:50%%;overflow:hidden;"+
			"border:2px solid #fff9;background:rgba(96,96,112,%.2[4]f);color:#fff;text-shadow:0 1px 2px #000;"+
			"pointer-events:none;user-select:none",
		c.X-c.Radius, c.Y-c.Radius, 2*c.Radius, opacity))
}
