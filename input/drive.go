package input

import (
	"fmt"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Set gives the sample for the next tick. It holds for later ticks too, but for Rebound and its Again fields.
func (in *Input) Set(sample Sample) {
	in.next, in.taps, in.click = sample, [MaxPlayers]uint64{}, false
}

// Next returns the sample that the next tick will take.
func (in *Input) Next() Sample { return in.next }

// Last returns the sample that the last tick took.
func (in *Input) Last() Sample { return in.state.now }

// Actions lists the actions in the order of a Sample's bits. Do not change the
// list: the same one is returned until the bindings change.
func (in *Input) Actions() []NamedAction { return in.current().actions }

// Axes lists the axes in the order of a Sample's. Do not change the list.
func (in *Input) Axes() []NamedAxis { return in.current().axes }

// Press holds an action from the next tick on, and joins the player. It panics if there is no such action.
// On the Input that hears every player, it and the calls below act as player 1.
func (in *Input) Press(action string) {
	bit, number := in.mustBit("Press", action), in.driven()
	part := in.next.Player(number)
	part.Again |= bit & in.state.now.Player(number).Down &^ part.Down
	part.Down |= bit
	in.next.SetPlayer(number, part)
	in.taps[number-1] &^= bit
	in.Join()
}

// Release lets an action go from the next tick on.
func (in *Input) Release(action string) {
	bit, part := in.mustBit("Release", action), in.next.Player(in.driven())
	part.Down &^= bit
	part.Again &^= bit
	in.next.SetPlayer(in.driven(), part)
}

// Tap holds an action for the next tick only.
func (in *Input) Tap(action string) {
	bit := in.mustBit("Tap", action)
	in.Press(action)
	in.taps[in.driven()-1] |= bit
}

// Join has the player join in the next tick.
func (in *Input) Join() {
	if number := in.driven(); !in.alwaysJoined(number) {
		in.next.Joined |= 1 << (number - 1)
	}
}

// Leave has the player let go of everything and leave in the next tick, as when a gamepad is unplugged.
func (in *Input) Leave() {
	in.next.SetPlayer(in.driven(), PlayerSample{})
	in.next.Joined &^= 1 << (in.driven() - 1)
}

func (in *Input) driven() int { return max(1, in.number) }

// SetAxis tilts an axis from the next tick on, until it is set to 0. It panics if there is no such axis.
func (in *Input) SetAxis(name string, value float64) {
	t := in.current()
	i, ok := t.indexes[name]
	if !ok {
		panic(fmt.Sprintf("input.Input.SetAxis: name the axis in the config's input.axes: unknown axis %q%s", name, suggest.Hint(name, t.config.axisNames())))
	}
	part := in.next.Player(in.driven())
	part.SetAxis(i, value)
	in.next.SetPlayer(in.driven(), part)
}

// Point moves the pointer to a place on the logical screen, from the next tick on.
func (in *Input) Point(x, y float64) { in.next.SetPointer(x, y) }

// Click puts the pointer down at a place in the next tick, and lifts it in the one after.
func (in *Input) Click(x, y float64) {
	in.PressPointer(x, y)
	in.click = true
}

// PressPointer puts the pointer down at a place, from the next tick on. [Input.Point] then drags it.
func (in *Input) PressPointer(x, y float64) {
	in.Point(x, y)
	in.next.PointerAgain = in.state.now.PointerDown
	in.next.PointerDown, in.click = true, false
}

// ReleasePointer lifts the pointer in the next tick.
func (in *Input) ReleasePointer() { in.next.PointerDown, in.next.PointerAgain = false, false }

// Resume is told that a save has been loaded. A press that is held in the save, but no longer by the player, then ends
// with no release, which would click or drop wherever the pointer now is.
func (in *Input) Resume(internal.Token) { in.resumed = !in.next.PointerDown }

// Upcoming is Next, with what [Input.Resume] makes of it.
func (in *Input) Upcoming(internal.Token) Sample {
	next := in.next
	next.PointerAgain = next.PointerAgain || in.resumed && in.state.now.PointerDown && !next.PointerDown
	return next
}

func (in *Input) mustBit(call, action string) uint64 {
	t := in.current()
	bit := t.bit(action)
	if bit == 0 {
		panic(fmt.Sprintf("input.Input.%s: name the action in the config's input.actions: unknown action %q%s", call, action, suggest.Hint(action, t.config.actionNames())))
	}
	return bit
}
