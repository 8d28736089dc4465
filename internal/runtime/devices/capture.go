package devices

import (
	"slices"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/keynames"
)

// capture gives a press to the Rebind that waits, if there is one. It reports whether the press is thus kept from the game.
func (d *Devices) capture(name string) bool {
	if !d.in.Awaits(internal.Token{}) {
		return false
	}
	// Keys such as Tab cannot be bound, and the wait goes on.
	if slices.Contains(keynames.Buttons(), name) {
		d.in.AnswerRebind(name)
	}
	// What is held may have a new meaning now, and would count as a press of that.
	d.muted, d.held = append(d.muted, d.held...), d.held[:0]
	for i := range d.pads {
		d.pads[i].muted = d.pads[i].Buttons
	}
	return true
}

// NameKey notes what a key, named by its code, types on this keyboard.
func (d *Devices) NameKey(code, typed string) { d.in.Layout(internal.Token{}).Learn(code, typed) }
