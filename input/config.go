package input

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/keynames"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Config is the "input" section of a game's or a scene's config.
type Config struct {
	Actions  map[string][]string `json:"actions" doc:"Each action's keys and buttons. An entry adds an action, or rebinds the stock one of its name."`
	Axes     map[string]Axis     `json:"axes" doc:"An entry adds an axis, or replaces the stock one of its name."`
	DeadZone float64             `json:"deadZone" validate:"gte=0,lt=1" doc:"The part of a stick's travel that counts as rest."`
	Touch    Touch               `json:"touch" doc:"The on-screen controls of a touch device."`

	Players []PlayerConfig `json:"players,omitzero" validate:"max=4" since:"1" doc:"An entry for each player, who has a gamepad of their own."`
}

// PlayerConfig says which devices are one player's.
type PlayerConfig struct {
	Keys      map[string][]string `json:"keys,omitzero" doc:"This player's keys and mouse buttons, by action. Player 1 also has those of input.actions that nobody lists."`
	Pointer   bool                `json:"pointer,omitzero" doc:"This player has the mouse and the touch controls, in place of player 1."`
	NoGamepad bool                `json:"noGamepad,omitzero" doc:"No gamepad joins as this player."`
}

// Axis is a value from -1 to 1, driven by a stick or by two actions.
type Axis struct {
	Negative string `json:"negative" doc:"The action that gives -1."`
	Positive string `json:"positive" doc:"The action that gives 1."`
	Stick    string `json:"stick" doc:"LeftStickX, LeftStickY, RightStickX or RightStickY."`
}

// Touch describes the on-screen controls.
type Touch struct {
	Hidden  bool          `json:"hidden" doc:"Show none, as in a menu."`
	Stick   bool          `json:"stick" doc:"Show a stick, which acts as a gamepad's left stick."`
	Buttons []TouchButton `json:"buttons" validate:"max=8" doc:"Buttons, from the right-hand corner inwards."`
}

// TouchButton is an on-screen button.
type TouchButton struct {
	Action string `json:"action" doc:"The action that it holds."`
	Label  string `json:"label" doc:"Its text. The default is the action's name."`
	Top    bool   `json:"top" doc:"Put it, small, at the top right."`
}

// NamedAction is an action with the full names of the controls that hold it.
type NamedAction struct {
	Name     string
	Controls []string
}

// NamedAxis is an axis with its name.
type NamedAxis struct {
	Name string
	Axis
}

func defaultConfig() Config {
	return Config{DeadZone: 0.2, Touch: Touch{Stick: true, Buttons: []TouchButton{
		{Action: "jump"}, {Action: "fire"}, {Action: "action"}, {Action: "pause", Label: "II", Top: true},
	}}}
}

// The order of the stock actions and axes is part of every recording.
func stockActions() []NamedAction {
	return []NamedAction{
		{"left", strings.Fields("ArrowLeft KeyA PadLeft LeftStickLeft")},
		{"right", strings.Fields("ArrowRight KeyD PadRight LeftStickRight")},
		{"up", strings.Fields("ArrowUp KeyW PadUp LeftStickUp")},
		{"down", strings.Fields("ArrowDown KeyS PadDown LeftStickDown")},
		{"jump", strings.Fields("Space KeyZ PadA")},
		{"fire", strings.Fields("KeyX KeyJ MouseLeft PadX PadRightTrigger")},
		{"action", strings.Fields("KeyE KeyC MouseRight PadY")},
		{"pause", strings.Fields("Escape KeyP PadStart")},
		{"confirm", strings.Fields("Enter NumpadEnter Space PadA")},
		{"cancel", strings.Fields("Backspace PadB")},
	}
}

func stockAxes() []NamedAxis {
	return []NamedAxis{
		{"moveX", Axis{"left", "right", "LeftStickX"}},
		{"moveY", Axis{"up", "down", "LeftStickY"}},
		{"aimX", Axis{Stick: "RightStickX"}},
		{"aimY", Axis{Stick: "RightStickY"}},
	}
}

// HasAction reports whether the action is a stock one or named in c.
func (c *Config) HasAction(name string) bool { return slices.Contains(c.actionNames(), name) }

// Names is for Flint's own packages. It lists the actions, or else the axes.
func (c *Config) Names(_ internal.Token, axes bool) []string {
	if axes {
		return c.axisNames()
	}
	return c.actionNames()
}

func (c *Config) actionNames() []string {
	var names []string
	for _, action := range stockActions() {
		names = append(names, action.Name)
	}
	return union(names, slices.Sorted(maps.Keys(c.Actions)))
}

func (c *Config) axisNames() []string {
	var names []string
	for _, axis := range stockAxes() {
		names = append(names, axis.Name)
	}
	return union(names, slices.Sorted(maps.Keys(c.Axes)))
}

func union(first, second []string) []string {
	all := slices.Clone(first)
	for _, name := range second {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}

// Check reports unknown controls and actions, and more names than a Sample holds.
func (c *Config) Check(report func(field, problem string)) {
	if n := len(c.Actions); n > MaxActions || len(c.actionNames()) > MaxActions {
		report("actions", fmt.Sprintf("a game has at most %d actions, the %d stock ones included", MaxActions, len(stockActions())))
		return
	}
	if n := len(c.Axes); n > MaxAxes || len(c.axisNames()) > MaxAxes {
		report("axes", fmt.Sprintf("a game has at most %d axes, the %d stock ones included", MaxAxes, len(stockAxes())))
		return
	}
	buttons := keynames.Buttons()
	for _, action := range slices.Sorted(maps.Keys(c.Actions)) {
		for i, name := range c.Actions[action] {
			if keynames.Resolve(name, buttons) == nil {
				report(fmt.Sprintf("actions.%s[%d]", action, i), fmt.Sprintf("unknown key or button %q%s", name, suggest.Hint(name, buttons)))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Axes)) {
		axis := c.Axes[name]
		if axis.Stick != "" && keynames.Resolve(axis.Stick, keynames.Sticks()) == nil {
			report("axes."+name+".stick", fmt.Sprintf("unknown stick %q%s", axis.Stick, suggest.Hint(axis.Stick, keynames.Sticks())))
		}
		if axis.Negative != "" {
			c.checkAction("axes."+name+".negative", axis.Negative, report)
		}
		if axis.Positive != "" {
			c.checkAction("axes."+name+".positive", axis.Positive, report)
		}
	}
	for i, button := range c.Touch.Buttons {
		c.checkAction(fmt.Sprintf("touch.buttons[%d].action", i), button.Action, report)
	}
	for i := range c.Players {
		c.checkPlayer(i, buttons, report)
	}
}

func (c *Config) checkPlayer(index int, buttons []string, report func(field, problem string)) {
	player, path := &c.Players[index], fmt.Sprintf("players[%d].", index)
	if player.Pointer && c.pointerPlayer() != index+1 {
		report(path+"pointer", fmt.Sprintf("player %d already has the pointer", c.pointerPlayer()))
	}
	for _, action := range slices.Sorted(maps.Keys(player.Keys)) {
		c.checkAction(path+"keys."+action, action, report)
		for i, name := range player.Keys[action] {
			field := fmt.Sprintf("%skeys.%s[%d]", path, action, i)
			switch full := keynames.Resolve(name, buttons); {
			case full == nil:
				report(field, fmt.Sprintf("unknown key %q%s", name, suggest.Hint(name, buttons)))
			case keynames.OnPad(full[0]) || full[0] == keynames.Touch:
				report(field, fmt.Sprintf("%q is no key or mouse button; bind it under input.actions", name))
			}
		}
	}
}

// pointerPlayer returns the number of the player who has the mouse and the touch controls.
func (c *Config) pointerPlayer() int {
	return 1 + max(0, slices.IndexFunc(c.Players, func(p PlayerConfig) bool { return p.Pointer }))
}

func (c *Config) checkAction(field, name string, report func(field, problem string)) {
	if !c.HasAction(name) {
		report(field, fmt.Sprintf("unknown action %q%s", name, suggest.Hint(name, c.actionNames())))
	}
}
