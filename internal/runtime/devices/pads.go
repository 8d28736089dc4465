package devices

import (
	"math"
	"slices"

	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
)

const (
	// A stick acts as a button from tiltOn until it is back within tiltOff, so that it does not chatter.
	tiltOn  = 0.5
	tiltOff = 0.35
)

// Pad is the state of one gamepad.
type Pad struct {
	// ID stays the same while the gamepad is plugged in.
	ID int
	// Buttons has a bit for each of keynames.Pad.
	Buttons uint32
	Sticks  [4]float64
}

// plugged is a gamepad that is plugged in.
type plugged struct {
	Pad
	// number is that of the player whom it has joined as, or 0.
	number int
	// muted are the held buttons that do not act, since they were down as a Rebind waited.
	muted uint32
}

// SetPads notes the state of every gamepad that is plugged in.
func (d *Devices) SetPads(pads []Pad) {
	d.rebind()
	d.pads = slices.DeleteFunc(d.pads, func(old plugged) bool {
		gone := !slices.ContainsFunc(pads, func(p Pad) bool { return p.ID == old.ID })
		if number := d.playerOf(&old); gone && number != 0 {
			d.in.Player(number).SetOnPad(internal.Token{}, false)
		}
		return gone
	})
	for _, pad := range pads {
		i := slices.IndexFunc(d.pads, func(p plugged) bool { return p.ID == pad.ID })
		if i < 0 {
			i, d.pads = len(d.pads), append(d.pads, plugged{})
		}
		p := &d.pads[i]
		pressed := pad.Buttons &^ p.Buttons
		if p.Pad, p.muted = pad, p.muted&pad.Buttons; pressed != 0 {
			d.pressPad(p, pressed)
		}
	}
	d.padsLive = true
	d.latch()
}

func (d *Devices) pressPad(p *plugged, pressed uint32) {
	if !d.takesPad(p.number) {
		d.join(p)
	}
	if number := d.playerOf(p); number != 0 {
		d.in.Player(number).SetOnPad(internal.Token{}, true)
	}
	for i, name := range d.padNames {
		if pressed>>i&1 != 0 && d.capture(name) {
			return
		}
	}
}

// oneForAll reports whether the game knows of no second player, so that all gamepads act as one.
func (d *Devices) oneForAll() bool {
	return len(d.bound.Controls) == 1 && len(d.in.Config().Players) == 0
}

// takesPad reports whether there is a player of that number, who may have a gamepad. While all act as one they still
// take places, for a later scene that has players.
func (d *Devices) takesPad(number int) bool {
	if number == 0 || number > len(d.bound.Controls) && !d.oneForAll() {
		return false
	}
	named := d.in.Config().Players
	return number > len(named) || !named[number-1].NoGamepad
}

// playerOf returns the number of the player whom a gamepad acts as, or 0.
func (d *Devices) playerOf(p *plugged) int {
	switch {
	case d.oneForAll():
		return 1
	case d.takesPad(p.number):
		return p.number
	}
	return 0
}

// join gives a gamepad to the first player who has none. One who plays by keys comes last, so that a keyboard and a
// gamepad make two players.
func (d *Devices) join(p *plugged) {
	free := 0
	for number := 1; number <= input.MaxPlayers; number++ {
		if d.takesPad(number) && !d.hasPad(number) && (free == 0 || d.players[free-1].typed && !d.players[number-1].typed) {
			free = number
		}
	}
	if free != 0 {
		// Unplugging it is then leaving.
		p.number, d.players[free-1].typed, d.players[free-1].clicked = free, false, false
	}
}

func (d *Devices) hasPad(number int) bool {
	return d.takesPad(number) && slices.ContainsFunc(d.pads, func(p plugged) bool { return p.number == number })
}

// padOf joins the gamepads and the on-screen stick that act as a player, and takes out the dead zone.
func (d *Devices) padOf(number int) (pad Pad) {
	for i := range d.pads {
		if p := &d.pads[i]; d.padsLive && d.playerOf(p) == number {
			pad.Buttons |= p.Buttons &^ p.muted
			for axis, value := range p.Sticks {
				if math.Abs(value) > math.Abs(pad.Sticks[axis]) {
					pad.Sticks[axis] = value
				}
			}
		}
	}
	if d.in.Awaits(internal.Token{}) {
		pad.Sticks = [4]float64{}
	}
	sticks := &pad.Sticks
	for _, f := range d.fingers {
		if f.role == steering && number == d.pointerPlayer {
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
	return pad
}

// holdingPad returns the actions that a player's gamepad holds.
func (d *Devices) holdingPad(number int) (actions uint64) {
	p, pad := &d.players[number-1], d.padOf(number)
	p.sticks = pad.Sticks
	for i, name := range d.padNames {
		if pad.Buttons>>i&1 != 0 {
			actions |= p.masks[name]
		}
	}
	for i, name := range d.tiltNames {
		lean := pad.Sticks[i/2] * float64(i%2*2-1)
		if p.tilted[i] = lean > tiltOn || p.tilted[i] && lean >= tiltOff; p.tilted[i] {
			actions |= p.masks[name]
		}
	}
	return actions
}
