package bindings

import (
	"encoding/json"
	"maps"
	"strconv"
	"strings"
)

// Changes is what a viewer has rebound, in the form that is stored.
type Changes struct {
	// Controls replaces an action's controls on one device. A key is like "1/keyboard/jump".
	Controls map[string][]string `json:"controls,omitempty"`
	// Labels has what the keyboard called the chosen keys, for browsers that do not tell before a key is pressed.
	Labels map[string]string `json:"labels,omitempty"`
}

func changeKey(player int, device, action string) string {
	return strconv.Itoa(player+1) + "/" + device + "/" + action
}

// Parse reads what [Changes.String] wrote. Any other text is no changes, with an error.
func Parse(text string) (c Changes, err error) {
	if text != "" {
		if err = json.Unmarshal([]byte(text), &c); err != nil {
			return Changes{}, err
		}
	}
	return c, nil
}

// String returns the text to store, which is "" for no changes.
func (c *Changes) String() string {
	if len(c.Controls) == 0 {
		return ""
	}
	text, _ := json.Marshal(c) // It holds only strings.
	return string(text)
}

func (c *Changes) set(key string, controls []string) {
	if c.Controls == nil {
		c.Controls = map[string][]string{}
	}
	c.Controls[key] = controls
}

// Reset forgets the changes of a player, counted from 1, on a device. 0 is every player, and "" both devices.
// A swap between two players is undone for both, lest one key be left to the two.
func (c *Changes) Reset(t *Table, number int, device string) {
	maps.DeleteFunc(c.Controls, func(key string, _ []string) bool {
		player, rest, _ := strings.Cut(key, "/")
		return (number == 0 || player == strconv.Itoa(number)) && strings.HasPrefix(rest, device)
	})
	for undone := number > 0 && number <= len(t.Defaults) && device != Gamepad; undone; {
		undone = c.undoClash(NewTable(t.Actions, t.Defaults, *c))
	}
}

// undoClash forgets one change that has a key which is another player's by default, and reports whether there was one.
func (c *Changes) undoClash(t *Table) bool {
	for player := range t.Controls {
		for action, name := range t.Actions {
			if c.Controls[changeKey(player, Keyboard, name)] != nil {
				continue
			}
			for _, control := range on(Keyboard, t.Controls[player][action]) {
				for _, rival := range t.rivals(slot{player, action}, control) {
					if key := changeKey(rival.player, Keyboard, t.Actions[rival.action]); rival.player != player && c.Controls[key] != nil {
						delete(c.Controls, key)
						return true
					}
				}
			}
		}
	}
	return false
}
