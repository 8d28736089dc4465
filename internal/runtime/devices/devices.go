// Package devices gathers the events of keys, mouse, gamepads and fingers into
// one input.Sample a tick. It knows nothing of the browser, which wasm connects to it.
package devices

import (
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/data/keynames"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const (
	// A stick acts as a button from tiltOn until it is back within tiltOff, so that it does not chatter.
	tiltOn  = 0.5
	tiltOff = 0.35
)

// Pad is the state of all gamepads together.
type Pad struct {
	// Buttons has a bit for each of keynames.Pad.
	Buttons uint32
	Sticks  [4]float64
}

// Devices latches what happens between two samples, so that no press is too short to count.
type Devices struct {
	w  *ecs.World
	in *input.Input

	mouseNames, padNames, stickNames, tiltNames []string

	// bound is the list that masks was made from.
	bound []input.NamedAction
	masks map[string]uint64

	held []string
	// down holds the actions of held and of fingers. pressed gathers those that began since the last sample.
	down, pressed uint64
	last          input.Sample

	window  spatial.Vec
	pointer struct {
		at, pressedAt spatial.Vec
		down, pressed bool
	}
	mouseButtons int
	fingers      []finger
	pad          Pad
	layout       []Control
}

// New returns devices with nothing held.
func New(w *ecs.World) *Devices {
	d := &Devices{w: w, in: input.Of(w), masks: map[string]uint64{}}
	d.mouseNames, d.padNames, d.stickNames, d.tiltNames = keynames.Mouse(), keynames.Pad(), keynames.Sticks(), keynames.Tilts()
	d.pointer.at = nowhere()
	return d
}

func nowhere() spatial.Vec { return spatial.Vec{X: input.Nowhere, Y: input.Nowhere} }

// Resize gives the size of the window, in the units of pointer events.
func (d *Devices) Resize(width, height float64) { d.window = spatial.Vec{X: width, Y: height} }

// Set notes that a key or button, named as in keynames.Buttons, went down or up.
func (d *Devices) Set(name string, down bool) {
	switch i := slices.Index(d.held, name); {
	case down && i < 0:
		d.held = append(d.held, name)
	case !down && i >= 0:
		d.held = slices.Delete(d.held, i, i+1)
	default:
		return
	}
	d.latch()
}

// Mouse notes the mouse's place in the window, and a bit for each button that is down.
func (d *Devices) Mouse(x, y float64, buttons int) {
	at := d.onScreen(x, y)
	changed := buttons ^ d.mouseButtons
	d.mouseButtons, d.pointer.at = buttons, at
	if changed&1 != 0 {
		d.setPointerDown(buttons&1 != 0)
	}
	for i, name := range d.mouseNames {
		if changed>>i&1 != 0 {
			// A click on a button of the UI is not also a shot.
			d.Set(name, buttons>>i&1 != 0 && !d.overButton(at))
		}
	}
}

// SetPad notes the gamepads' state.
func (d *Devices) SetPad(pad Pad) {
	changed := pad.Buttons ^ d.pad.Buttons
	d.pad = pad
	for i, name := range d.padNames {
		if changed>>i&1 != 0 {
			d.Set(name, pad.Buttons>>i&1 != 0)
		}
	}
	d.tilt()
}

// ReleaseAll lets go of everything, and forgets presses that no tick has seen.
func (d *Devices) ReleaseAll() {
	d.held, d.fingers = d.held[:0], d.fingers[:0]
	d.down, d.pressed, d.mouseButtons, d.pad = 0, 0, 0, Pad{}
	d.cancelPointer()
}

// Sample returns the input for one tick.
func (d *Devices) Sample() input.Sample {
	d.rebind()
	s := input.Sample{
		Down:         d.down | d.pressed,
		Again:        d.pressed & d.last.Down,
		PointerDown:  d.pointer.down || d.pointer.pressed,
		PointerAgain: d.pointer.pressed && d.last.PointerDown,
	}
	at := d.pointer.at
	if d.pointer.pressed {
		at = d.pointer.pressedAt
	}
	s.SetPointer(at.X, at.Y)
	sticks := d.sticks()
	for i, axis := range d.in.Axes() {
		if stick := slices.Index(d.stickNames, axis.Stick); stick >= 0 {
			s.SetAxis(i, sticks[stick])
		}
	}
	d.last, d.pressed, d.pointer.pressed = s, 0, false
	return s
}

func (d *Devices) setPointerDown(down bool) {
	if down && !d.pointer.down {
		d.pointer.pressed, d.pointer.pressedAt = true, d.pointer.at
	}
	d.pointer.down = down
}

// cancelPointer lifts the pointer off the screen, so that no button takes it for a click.
func (d *Devices) cancelPointer() {
	if d.pointer.down || d.pointer.pressed {
		d.pointer.at, d.pointer.down, d.pointer.pressed = nowhere(), false, false
	}
}

func (d *Devices) latch() {
	d.rebind()
	down := d.holding()
	d.pressed |= down &^ d.down
	d.down = down
}

func (d *Devices) holding() (actions uint64) {
	for _, name := range d.held {
		actions |= d.masks[name]
	}
	for _, f := range d.fingers {
		actions |= f.actions
	}
	return actions
}

func (d *Devices) rebind() {
	actions := d.in.Actions()
	if len(d.bound) > 0 && &d.bound[0] == &actions[0] {
		return
	}
	first := d.bound == nil
	d.bound = actions
	clear(d.masks)
	for i, action := range actions {
		for _, name := range action.Controls {
			d.masks[name] |= 1 << i
		}
	}
	if !first {
		d.pressed |= d.holding() &^ d.down
		d.down = d.holding()
	}
}

// sticks joins the gamepads' sticks and the on-screen one, and takes out the dead zone.
func (d *Devices) sticks() [4]float64 {
	sticks := d.pad.Sticks
	for _, f := range d.fingers {
		if f.role == steering {
			sticks[0], sticks[1] = f.tilt.X, f.tilt.Y
		}
	}
	dead := d.in.Config().DeadZone
	for i := 0; i < len(sticks); i += 2 {
		scale := 0.0
		if length := math.Hypot(sticks[i], sticks[i+1]); length > dead {
			scale = (min(length, 1) - dead) / (1 - dead) / length
		}
		sticks[i], sticks[i+1] = sticks[i]*scale, sticks[i+1]*scale
	}
	return sticks
}

func (d *Devices) tilt() {
	sticks := d.sticks()
	for i, name := range d.tiltNames {
		lean := sticks[i/2] * float64(i%2*2-1)
		if lean > tiltOn || lean < tiltOff {
			d.Set(name, lean > tiltOn)
		}
	}
}

// onScreen maps the window to the logical screen, which is fitted into its middle.
func (d *Devices) onScreen(x, y float64) spatial.Vec {
	w, h := view.ScreenSize(d.w)
	width, height := float64(w), float64(h)
	scale := min(d.window.X/width, d.window.Y/height)
	if scale <= 0 {
		return nowhere()
	}
	return spatial.Vec{X: (x-d.window.X/2)/scale + width/2, Y: (y-d.window.Y/2)/scale + height/2}
}

func (d *Devices) overButton(at spatial.Vec) bool {
	_, over := view.Of(d.w).ButtonAt(at)
	return over
}
