package input

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/bindings"
	"github.com/flintecs/flint/internal/data/keynames"
	"github.com/flintecs/flint/prefs"
)

// bindingsName is the preference that holds the viewer's changes.
const bindingsName = "bindings"

// viewer is what only the devices and the picture go by. The simulation never reads it.
type viewer struct {
	prefs *prefs.Preferences
	// bound was made from names and stored.
	bound  *bindings.Table
	names  *table
	stored string

	layout bindings.Layout
	// onPad says which players last used a gamepad.
	onPad [MaxPlayers]bool
	// onTouch says that the touch controls are in use, and no keyboard.
	onTouch bool
}

// playerCount is how many players the config names, or else how many the game has asked about.
func (s *service) playerCount() int {
	if n := len(s.current().config.Players); n > 0 {
		return min(n, MaxPlayers)
	}
	return max(1, int(s.asked.Load()))
}

// Bindings is for Flint's own packages. It returns the same table until the bindings change.
func (in *Input) Bindings(internal.Token) *bindings.Table {
	v, names, players := &in.viewer, in.current(), in.playerCount()
	stored := v.prefs.Local(internal.Token{}, bindingsName)
	if v.names != names || v.stored != stored || len(v.bound.Controls) != players {
		changes, err := bindings.Parse(stored)
		if err != nil && v.stored != stored {
			in.w.Report(fmt.Errorf("input: the stored key bindings are damaged, so the game's own apply: %w", err))
		}
		v.layout.Recall(&changes)
		var actions []string
		for _, action := range names.actions {
			actions = append(actions, action.Name)
		}
		v.bound, v.names, v.stored = bindings.NewTable(actions, names.shareOut(players), changes), names, stored
	}
	return v.bound
}

// changeBindings stores what change makes of the viewer's changes. In a replay nothing is stored.
func (in *Input) changeBindings(change func(*bindings.Table, *bindings.Changes)) {
	bound := in.Bindings(internal.Token{})
	changes, _ := bindings.Parse(in.viewer.stored) // Bindings has reported that.
	change(bound, &changes)
	in.viewer.prefs.SetLocal(internal.Token{}, bindingsName, changes.String())
}

// shareOut gives each player the controls of each action, as the config has them.
func (t *table) shareOut(players int) [][][]string {
	buttons, listed, owners := keynames.Buttons(), make([]map[string][]string, players), map[string]int{}
	for player := range min(players, len(t.config.Players)) {
		listed[player] = map[string][]string{}
		for action, names := range t.config.Players[player].Keys {
			keys := []string{}
			for _, name := range names {
				keys = append(keys, keynames.Resolve(name, buttons)...)
			}
			for _, key := range keys {
				owners[key] |= 1 << player
			}
			listed[player][action] = keys
		}
	}
	all := make([][][]string, players)
	for player := range all {
		hasPointer := player+1 == t.config.pointerPlayer()
		for _, action := range t.actions {
			keys, replaced := listed[player][action.Name]
			controls := slices.Clone(keys)
			for _, control := range action.Controls {
				inherits := player == 0
				switch {
				case keynames.OnPad(control):
					inherits = true
				case control == keynames.Touch:
					inherits = hasPointer
				case replaced:
					inherits = false
				case owners[control] != 0:
					// Menus must go on working where Space and Enter are the players' triggers.
					inherits = action.Name == "confirm" && owners[control]>>player&1 != 0
				case keynames.OnPointer(control):
					inherits = hasPointer
				}
				if inherits {
					controls = append(controls, control)
				}
			}
			all[player] = append(all[player], controls)
		}
	}
	return all
}

// Layout is for Flint's own packages. It returns the names of the viewer's keys.
func (in *Input) Layout(internal.Token) *bindings.Layout { return &in.viewer.layout }

// SetOnPad is for Flint's own packages. It notes whether the player last used a gamepad.
func (in *Input) SetOnPad(_ internal.Token, onPad bool) { in.viewer.onPad[in.driven()-1] = onPad }

// SetOnTouch is for Flint's own packages. It notes whether the viewer plays by touch.
func (in *Input) SetOnTouch(_ internal.Token, onTouch bool) { in.viewer.onTouch = onTouch }

// TouchLabel is for Flint's own packages. It names what a finger does for the player's action, or gives "" if the player does not play by touch.
func (in *Input) TouchLabel(_ internal.Token, action string) string {
	bound, player, touch := in.Bindings(internal.Token{}), in.driven()-1, &in.Config().Touch
	index := slices.Index(bound.Actions, action)
	if !in.viewer.onTouch || in.viewer.onPad[player] || player+1 != in.Config().pointerPlayer() || index < 0 {
		return ""
	}
	for _, button := range touch.Buttons {
		if button.Action == action && !touch.Hidden {
			return cmp.Or(button.Label, action)
		}
	}
	for _, control := range bound.Controls[player][index] {
		if control == keynames.Touch || action == "confirm" {
			return "Tap"
		} else if touch.Stick && !touch.Hidden && strings.HasPrefix(control, "LeftStick") {
			return "Stick"
		}
	}
	return ""
}

// Binding is for Flint's own packages. It returns the control that stands for the player's action, or "", and whether
// a [Rebind] waits for another. With no device it prefers the one that the player last used.
func (in *Input) Binding(_ internal.Token, action, device string) (control string, awaited bool) {
	bound, player, wait := in.Bindings(internal.Token{}), in.driven()-1, in.wait
	awaited = in.Rebinding() && wait.Action == action && wait.Player == player+1 && (device == "" || wait.Device == "" || device == wait.Device)
	if device != "" {
		return bound.First(player, action, device), awaited
	}
	key, button := bound.First(player, action, bindings.Keyboard), bound.First(player, action, bindings.Gamepad)
	if key == "" || button != "" && in.viewer.onPad[player] {
		return button, awaited
	}
	return key, awaited
}
