//go:build js

package wasm

import (
	"syscall/js"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	latch "github.com/flintecs/flint/internal/runtime/devices"
	"github.com/hajimehoshi/ebiten/v2"
)

// devices connects the browser's events to the latch. It listens for itself,
// because Ebitengine loses a press that is shorter than a frame, and a cancelled touch.
type devices struct {
	in       *input.Input
	latch    *latch.Devices
	controls touchControls
	padIDs   []ebiten.GamepadID
	pads     []latch.Pad
	// away is set from losing the focus until it is back: gamepads send no events, and would play on.
	away bool
}

func newDevices(w *ecs.World) *devices {
	d := &devices{in: input.Of(w), latch: latch.New(w)}
	window := js.Global()
	d.controls.wanted = window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
	d.resize(js.Undefined())
	d.askLayout()
	for name, handle := range map[string]func(js.Value){
		"keydown":       d.keyDown,
		"keyup":         d.keyUp,
		"pointerdown":   d.pointerDown,
		"pointermove":   d.pointerMove,
		"pointerup":     d.pointerUp,
		"pointercancel": func(js.Value) { d.releaseAll() },
		"touchcancel":   func(js.Value) { d.releaseAll() },
		"resize":        d.resize,
		"focus":         func(js.Value) { d.away = false },
		"blur": func(js.Value) {
			d.away = true
			d.releaseAll()
		},
		"visibilitychange": func(js.Value) { d.releaseAll() },
	} {
		window.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(args[0])
			return nil
		}), true)
	}
	// Without this the browser takes a moving finger for a scroll, and cancels it.
	window.Get("document").Get("documentElement").Get("style").Set("touchAction", "none")
	return d
}

// sample hands the world the input for its next tick.
func (d *devices) sample() {
	if !d.away {
		d.latch.SetPads(d.readPads())
	}
	d.in.Set(d.latch.Sample())
	d.in.SetOnTouch(internal.Token{}, d.controls.wanted)
	d.controls.show(d.latch.Controls())
}

func (d *devices) releaseAll() { d.latch.ReleaseAll() }

func (d *devices) resize(js.Value) {
	window := js.Global()
	d.latch.Resize(window.Get("innerWidth").Float(), window.Get("innerHeight").Float())
	d.controls.show(d.latch.Controls())
}

func (d *devices) keyDown(event js.Value) {
	// macOS sends no keyup for a key that was pressed with Command.
	if event.Get("metaKey").Truthy() {
		d.releaseAll()
		return
	}
	d.controls.wanted = false
	d.learnKey(event)
	d.latch.Set(event.Get("code").String(), true)
}

func (d *devices) keyUp(event js.Value) { d.latch.Set(event.Get("code").String(), false) }

func (d *devices) pointerDown(event js.Value) {
	id, x, y, touch := readPointer(event)
	if touch {
		d.controls.wanted = true
		d.latch.TouchStart(id, x, y)
		return
	}
	// The capture brings the release even from outside the frame.
	if target := event.Get("target"); event.Get("isTrusted").Truthy() && target.Get("setPointerCapture").Truthy() {
		target.Call("setPointerCapture", id)
	}
	d.latch.Mouse(x, y, event.Get("buttons").Int())
}

func (d *devices) pointerMove(event js.Value) {
	if id, x, y, touch := readPointer(event); touch {
		d.latch.TouchMove(id, x, y)
	} else {
		d.latch.Mouse(x, y, event.Get("buttons").Int())
	}
}

func (d *devices) pointerUp(event js.Value) {
	d.pointerMove(event)
	if id, _, _, touch := readPointer(event); touch {
		d.latch.TouchEnd(id)
	}
}

func readPointer(event js.Value) (id int, x, y float64, touch bool) {
	return event.Get("pointerId").Int(), event.Get("clientX").Float(), event.Get("clientY").Float(),
		event.Get("pointerType").String() == "touch"
}

// readPads reads every gamepad. One whose layout the browser does
// not know is read by index, which is right for most of them.
func (d *devices) readPads() []latch.Pad {
	d.padIDs, d.pads = ebiten.AppendGamepadIDs(d.padIDs[:0]), d.pads[:0]
	for _, id := range d.padIDs {
		pad := latch.Pad{ID: int(id)}
		standard := ebiten.IsStandardGamepadLayoutAvailable(id)
		for button := range ebiten.StandardGamepadButtonCenterCenter {
			if standard && ebiten.IsStandardGamepadButtonPressed(id, button) ||
				!standard && ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(button)) {
				pad.Buttons |= 1 << button
			}
		}
		for axis := range pad.Sticks {
			if standard {
				pad.Sticks[axis] = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxis(axis))
			} else if axis < 2 {
				pad.Sticks[axis] = ebiten.GamepadAxisValue(id, axis)
			}
		}
		d.pads = append(d.pads, pad)
	}
	return d.pads
}
