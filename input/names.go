package input

import (
	"slices"

	"github.com/flintecs/flint/internal/data/keynames"
)

// table numbers the actions and axes. It is a cache over the config and the
// names that earlier scenes used: a name keeps its number for the whole run,
// so that a key held across a scene swap stays the same action.
type table struct {
	version uint64 // of the world's configs
	config  Config
	actions []NamedAction
	axes    []NamedAxis
	// bits and indexes go by name. ends holds the bits of each axis's two actions.
	bits    map[string]uint64
	indexes map[string]int
	ends    [MaxAxes][2]uint64
	// overflow names the first action or axis for which a Sample had no room.
	overflow string
}

func newTable(c *Config, earlier *held) *table {
	t := &table{config: *c, bits: map[string]uint64{}, indexes: map[string]int{}}
	buttons, stock := keynames.Buttons(), stockActions()
	for i, name := range t.limit(union(earlier.actions, c.actionNames()), MaxActions) {
		bound, rebound := c.Actions[name]
		if !rebound && i < len(stock) {
			bound = stock[i].Controls
		}
		action := NamedAction{Name: name}
		for _, short := range bound {
			action.Controls = append(action.Controls, keynames.Resolve(short, buttons)...)
		}
		t.actions, t.bits[name] = append(t.actions, action), 1<<i
	}
	for i, name := range t.limit(union(earlier.axes, c.axisNames()), MaxAxes) {
		axis, rebound := c.Axes[name]
		if stock := stockAxes(); !rebound && i < len(stock) {
			axis = stock[i].Axis
		}
		if full := keynames.Resolve(axis.Stick, keynames.Sticks()); full != nil {
			axis.Stick = full[0]
		}
		t.axes, t.indexes[name] = append(t.axes, NamedAxis{name, axis}), i
		t.ends[i] = [2]uint64{t.bit(axis.Negative), t.bit(axis.Positive)}
	}
	return t
}

// fits reports whether newTable would give the same again.
func (t *table) fits(version uint64, state *held) bool {
	return t.version == version && slices.EqualFunc(t.actions, state.actions, func(a NamedAction, name string) bool { return a.Name == name }) &&
		slices.EqualFunc(t.axes, state.axes, func(a NamedAxis, name string) bool { return a.Name == name })
}

func (t *table) bit(action string) uint64 { return t.bits[action] }

func (t *table) limit(names []string, most int) []string {
	if len(names) > most {
		t.overflow = names[most]
		return slices.Clip(names[:most])
	}
	return names
}
