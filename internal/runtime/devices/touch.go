package devices

import (
	"cmp"
	"math"
	"slices"

	"github.com/flintecs/flint/internal/data/keynames"
	"github.com/flintecs/flint/spatial"
)

// Control is a round on-screen control, in the window's units.
type Control struct {
	X, Y, Radius float64
	// Action is empty for the stick.
	Action, Label string
	Held          bool
	// Tilt is the stick's, from -1 to 1.
	Tilt spatial.Vec
}

type role int

const (
	pointing role = iota
	// idle is a finger that came down while another one was the pointer.
	idle
	steering
	pushing
)

type finger struct {
	id      int
	role    role
	control Control
	actions uint64
	tilt    spatial.Vec
}

// Controls lays out the on-screen controls. The list is valid until the next call.
func (d *Devices) Controls() []Control {
	d.layout = d.layout[:0]
	touch := &d.in.Config().Touch
	if touch.Hidden {
		return d.layout
	}
	unit := max(20, min(32, min(d.window.X, d.window.Y)/11))
	if touch.Stick {
		d.layout = append(d.layout, Control{X: 2.4 * unit, Y: d.window.Y - 2.4*unit, Radius: 1.8 * unit})
	}
	var top, bottom float64
	for _, button := range touch.Buttons {
		c := Control{Action: button.Action, Label: cmp.Or(button.Label, button.Action)}
		if button.Top {
			c.X, c.Y, c.Radius = d.window.X-unit*(1+1.8*top), unit, 0.7*unit
			top++
		} else {
			// The buttons zigzag inwards from the corner, under the right thumb.
			c.X, c.Y, c.Radius = d.window.X-unit*(1.4+1.25*bottom), d.window.Y-unit*(1.4+2*math.Mod(bottom, 2)), unit
			bottom++
		}
		d.layout = append(d.layout, c)
	}
	for i := range d.layout {
		for _, f := range d.fingers {
			if c := &d.layout[i]; f.role >= steering && f.control.Action == c.Action {
				c.Held, c.Tilt = true, f.tilt
			}
		}
	}
	return d.layout
}

// TouchStart notes a new finger at a place in the window.
func (d *Devices) TouchStart(id int, x, y float64) {
	if d.capture(keynames.Touch) {
		return
	}
	d.rebind()
	f := finger{id: id}
	overButton := d.overButton(d.onScreen(x, y))
	c, onControl := d.controlAt(x, y)
	switch {
	case onControl && !overButton && c.Action == "":
		f.role, f.control = steering, c
	case onControl && !overButton:
		f.role, f.control = pushing, c
		if i := slices.Index(d.bound.Actions, c.Action); i >= 0 {
			f.actions = 1 << i
		}
	case !overButton:
		f.actions = d.players[d.pointerPlayer-1].masks[keynames.Touch]
	}
	if f.role != pointing || f.actions != 0 {
		d.used(d.pointerPlayer, false)
	}
	if f.role == pointing && d.pointer.down {
		f.role = idle
	}
	d.fingers = append(d.fingers, f)
	d.TouchMove(id, x, y)
	if f.role == pointing {
		d.setPointerDown(true)
	}
	d.latch()
}

// controlAt finds the control nearest to a finger, which need not be quite on it.
func (d *Devices) controlAt(x, y float64) (found Control, ok bool) {
	nearest := 1.3
	for _, c := range d.Controls() {
		if distance := math.Hypot(x-c.X, y-c.Y) / c.Radius; distance < nearest {
			nearest, found, ok = distance, c, true
		}
	}
	return found, ok
}

// TouchMove notes a finger's new place.
func (d *Devices) TouchMove(id int, x, y float64) {
	i := d.fingerOf(id)
	if i < 0 {
		return
	}
	if f := &d.fingers[i]; f.role == pointing {
		d.pointer.at = d.onScreen(x, y)
	} else if f.role == steering {
		dx, dy := x-f.control.X, y-f.control.Y
		reach := max(0.7*f.control.Radius, math.Hypot(dx, dy))
		f.tilt = spatial.Vec{X: dx / reach, Y: dy / reach}
		d.latch()
	}
}

// TouchEnd notes that a finger was lifted.
func (d *Devices) TouchEnd(id int) {
	i := d.fingerOf(id)
	if i < 0 {
		return
	}
	if d.fingers[i].role == pointing {
		d.setPointerDown(false)
	}
	d.fingers = slices.Delete(d.fingers, i, i+1)
	d.latch()
}

func (d *Devices) fingerOf(id int) int {
	return slices.IndexFunc(d.fingers, func(f finger) bool { return f.id == id })
}
