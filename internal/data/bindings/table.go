// Package bindings holds which keys and buttons are whose, the changes that a viewer has made to that, and what the
// viewer's keyboard calls its keys. The simulation depends on none of it.
package bindings

import (
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/keynames"
)

// The devices that are rebound apart from each other. The mouse goes with the keyboard.
const (
	Keyboard = "keyboard"
	Gamepad  = "gamepad"
)

// What [Table.Bind] does with a control that another action has.
const (
	Swap   = "swap"
	Refuse = "refuse"
	Share  = "share"
)

// DeviceOf returns the device of one of keynames.Buttons.
func DeviceOf(control string) string {
	if keynames.OnPad(control) {
		return Gamepad
	}
	return Keyboard
}

// Cancels reports whether a control ends the wait for a key.
func Cancels(control string) bool {
	return control == "Escape" || control == "PadStart" || control == "MouseLeft" || control == keynames.Touch
}

// Fixed reports whether a control cannot be chosen. It is then never taken from its action, since it could not be given back.
func Fixed(control string) bool {
	return Cancels(control) || slices.Contains(keynames.Tilts(), control)
}

// Table has the controls of each player's actions.
type Table struct {
	Actions []string
	// Defaults and Controls go by player, from 0, and then by action. Controls has the viewer's changes.
	Defaults, Controls [][][]string
}

// NewTable applies changes to the defaults. It passes over those that name no player, action or control of the game.
func NewTable(actions []string, defaults [][][]string, changes Changes) *Table {
	t, known := &Table{Actions: actions, Defaults: defaults}, keynames.Buttons()
	for player := range defaults {
		own := slices.Clone(defaults[player])
		for action, name := range actions {
			for _, device := range [...]string{Keyboard, Gamepad} {
				chosen := on(device, changes.Controls[changeKey(player, device, name)])
				if chosen = slices.DeleteFunc(chosen, func(c string) bool { return !slices.Contains(known, c) }); len(chosen) > 0 {
					others := slices.DeleteFunc(slices.Clone(own[action]), func(c string) bool { return DeviceOf(c) == device })
					own[action] = append(chosen, others...)
				}
			}
		}
		t.Controls = append(t.Controls, own)
	}
	return t
}

// on returns a new list of the controls that are on a device.
func on(device string, controls []string) []string {
	return slices.DeleteFunc(slices.Clone(controls), func(c string) bool { return DeviceOf(c) != device })
}

// First returns the control that stands for an action on a device, or "".
func (t *Table) First(player int, action, device string) string {
	if i := slices.Index(t.Actions, action); i >= 0 && player < len(t.Controls) {
		for _, control := range t.Controls[player][i] {
			if DeviceOf(control) == device {
				return control
			}
		}
	}
	return ""
}

// slot is one player's action.
type slot struct{ player, action int }

// Bind puts a control in place of an action's first one on that device, and notes that in changes. It changes nothing
// and returns false if the control is taken and the rule refuses it, or if a swap would leave an action with none.
func (t *Table) Bind(changes *Changes, player int, action, control, taken string) bool {
	own, device := slot{player, slices.Index(t.Actions, action)}, DeviceOf(control)
	if own.action < 0 || player < 0 || player >= len(t.Controls) {
		return false
	}
	list, old := on(device, t.Controls[player][own.action]), ""
	if i := slices.IndexFunc(list, func(c string) bool { return !Fixed(c) }); i >= 0 {
		old = list[i]
	}
	lists := map[slot][]string{own: append([]string{control}, without(list, old, control)...)}
	if taken != Share && !slices.Contains(list, control) {
		for _, rival := range t.rivals(own, control) {
			theirs := on(device, t.Controls[rival.player][rival.action])
			// The old control may be in use a third time, as Space is by jump and confirm.
			free := old != "" && !slices.ContainsFunc(t.rivals(rival, old), func(s slot) bool { return s != own })
			if free && !slices.Contains(theirs, old) {
				theirs[slices.Index(theirs, control)] = old
			}
			if lists[rival] = without(theirs, control); taken == Refuse || len(lists[rival]) == 0 {
				return false
			}
		}
	}
	for s, controls := range lists {
		changes.set(changeKey(s.player, device, t.Actions[s.action]), controls)
	}
	return true
}

func without(list []string, controls ...string) []string {
	return slices.DeleteFunc(list, func(c string) bool { return slices.Contains(controls, c) })
}

// rivals lists the other actions that have a control, and could not share it with s. Each player has a gamepad, and
// all have one keyboard. What the game itself binds to both is meant to be shared.
func (t *Table) rivals(s slot, control string) (found []slot) {
	for player := range t.Controls {
		for action, controls := range t.Controls[player] {
			other := slot{player, action}
			if other == s || !slices.Contains(controls, control) || player != s.player && keynames.OnPad(control) {
				continue
			}
			meant := slices.Contains(t.Defaults[player][action], control) && slices.Contains(t.Defaults[s.player][s.action], control)
			if !meant && usesOf(t.Actions[action])&usesOf(t.Actions[s.action]) != 0 {
				found = append(found, other)
			}
		}
	}
	return found
}

const (
	inMenus = 1 << iota
	inPlay
)

// usesOf says when an action is read. Two that are never read at the same time may have one key.
func usesOf(action string) int {
	switch {
	case action == "confirm" || action == "cancel":
		return inMenus
	case slices.Contains(strings.Fields("left right up down pause"), action):
		return inMenus | inPlay
	}
	return inPlay
}
