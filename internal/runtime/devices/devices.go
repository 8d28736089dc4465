// Package devices gathers the events of keys, mouse, gamepads and fingers into
// one input.Sample a tick. It knows nothing of the browser, which wasm connects to it.
package devices

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/bindings"
	"github.com/flintecs/flint/internal/data/keynames"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// player is what the devices hold for one player.
type player struct {
	// masks has the actions of each control.
	masks map[string]uint64
	// down holds the actions that are held. pressed gathers those that began since the last sample.
	down, pressed uint64
	sticks        [4]float64
	tilted        [8]bool
	// typed says that the player has joined by a key or a finger, and clicked by the mouse.
	typed, clicked bool
}

// Devices latches what happens between two samples, so that no press is too short to count.
type Devices struct {
	w  *ecs.World
	in *input.Input

	mouseNames, padNames, stickNames, tiltNames []string

	// bound is the table that the players' masks were made from.
	bound         *bindings.Table
	players       [input.MaxPlayers]player
	pointerPlayer int

	// held are the keys and mouse buttons that are down and act, and muted those that were down as a Rebind waited.
	held, muted []string
	last        input.Sample

	window  spatial.Vec
	pointer struct {
		at, pressedAt spatial.Vec
		down, pressed bool
	}
	mouseButtons int
	fingers      []finger
	layout       []Control

	pads []plugged
	// padsLive is off from ReleaseAll until the gamepads are next read.
	padsLive bool
}

// New returns devices with nothing held.
func New(w *ecs.World) *Devices {
	d := &Devices{w: w, in: input.Of(w)}
	d.mouseNames, d.padNames, d.stickNames, d.tiltNames = keynames.Mouse(), keynames.Pad(), keynames.Sticks(), keynames.Tilts()
	d.pointer.at = nowhere()
	return d
}

func nowhere() spatial.Vec { return spatial.Vec{X: input.Nowhere, Y: input.Nowhere} }

// Resize gives the size of the window, in the units of pointer events.
func (d *Devices) Resize(width, height float64) { d.window = spatial.Vec{X: width, Y: height} }

// Set notes that a key or mouse button, named as in keynames.Buttons, went down or up.
func (d *Devices) Set(name string, down bool) {
	switch named := func(other string) bool { return other == name }; {
	case !down:
		d.held, d.muted = slices.DeleteFunc(d.held, named), slices.DeleteFunc(d.muted, named)
	case slices.Contains(d.held, name) || slices.Contains(d.muted, name):
		return
	case d.capture(name):
		d.muted = append(d.muted, name)
	default:
		d.held = append(d.held, name)
		d.rebind()
		for i := range d.bound.Controls {
			if d.players[i].masks[name] != 0 {
				d.used(i+1, keynames.OnPointer(name))
			}
		}
	}
	d.latch()
}

// used notes that a player has pressed something of their own that is not on a gamepad.
func (d *Devices) used(number int, mouse bool) {
	d.in.Player(number).SetOnPad(internal.Token{}, false)
	if p := &d.players[number-1]; !d.hasPad(number) {
		p.typed, p.clicked = p.typed || !mouse, p.clicked || mouse
	}
}

// Mouse notes the mouse's place in the window, and a bit for each button that is down.
func (d *Devices) Mouse(x, y float64, buttons int) {
	at := d.onScreen(x, y)
	changed := buttons ^ d.mouseButtons
	d.mouseButtons, d.pointer.at = buttons, at
	awaited := d.in.Awaits(internal.Token{})
	if changed&1 != 0 {
		d.setPointerDown(buttons&1 != 0 && !awaited)
	}
	for i, name := range d.mouseNames {
		if changed>>i&1 != 0 {
			// A click on a button of the UI is not also a shot.
			d.Set(name, buttons>>i&1 != 0 && (awaited || !d.overButton(at)))
		}
	}
}

// ReleaseAll lets go of everything, and forgets presses that no tick has seen. The players stay joined.
func (d *Devices) ReleaseAll() {
	d.held, d.muted, d.fingers = d.held[:0], d.muted[:0], d.fingers[:0]
	d.mouseButtons, d.padsLive = 0, false
	for i := range d.players {
		p := &d.players[i]
		p.down, p.pressed, p.tilted = 0, 0, [8]bool{}
	}
	d.cancelPointer()
}

// Sample returns the input for one tick.
func (d *Devices) Sample() input.Sample {
	d.latch()
	s := input.Sample{
		PointerDown:  d.pointer.down || d.pointer.pressed,
		PointerAgain: d.pointer.pressed && d.last.PointerDown,
		Rebound:      d.in.Next().Rebound,
	}
	at := d.pointer.at
	if d.pointer.pressed {
		at = d.pointer.pressedAt
	}
	s.SetPointer(at.X, at.Y)
	for number := 1; number <= len(d.bound.Controls); number++ {
		p := &d.players[number-1]
		part := input.PlayerSample{Down: p.down | p.pressed, Again: p.pressed & d.last.Player(number).Down}
		for i, axis := range d.in.Axes() {
			if stick := slices.Index(d.stickNames, axis.Stick); stick >= 0 {
				part.SetAxis(i, p.sticks[stick])
			}
		}
		s.SetPlayer(number, part)
		// Player 1 needs no joining while the config names no players.
		if (p.typed || p.clicked || d.hasPad(number)) && (number > 1 || len(d.in.Config().Players) > 0) {
			s.Joined |= 1 << (number - 1)
		}
		p.pressed = 0
	}
	d.last, d.pointer.pressed = s, false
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
	for i := range d.bound.Controls {
		p, down := &d.players[i], d.holding(i+1)
		p.pressed |= down &^ p.down
		p.down = down
	}
}

func (d *Devices) holding(number int) uint64 {
	actions := d.holdingPad(number)
	for _, name := range d.held {
		actions |= d.players[number-1].masks[name]
	}
	for _, f := range d.fingers {
		if number == d.pointerPlayer {
			actions |= f.actions
		}
	}
	return actions
}

// rebind brings the players' masks up to date with the bindings.
func (d *Devices) rebind() {
	bound := d.in.Bindings(internal.Token{})
	if bound == d.bound {
		return
	}
	d.bound, d.pointerPlayer = bound, 1
	for i, actions := range bound.Controls {
		masks := map[string]uint64{}
		for bit, controls := range actions {
			for _, name := range controls {
				masks[name] |= 1 << bit
			}
		}
		if d.players[i].masks = masks; d.in.Player(i + 1).HasPointer() {
			d.pointerPlayer = i + 1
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
