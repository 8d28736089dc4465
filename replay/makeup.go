package replay

import (
	"maps"
	"slices"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// makeup is what a run depends on besides its input, as far as it can be seen. The code inside a system cannot.
type makeup struct {
	Files map[string]uint32 `json:"files"`
	// Types has the form of each component, and Shared of each Messenger value and config.
	Types   map[string]uint32 `json:"types"`
	Shared  map[string]uint32 `json:"shared"`
	Systems []string          `json:"systems"`
}

func makeupOf(game *flint.Game) makeup {
	m := makeup{Files: game.Scenes.Backstage(internal.Token{}).Digests(), Types: map[string]uint32{}, Shared: map[string]uint32{}}
	for _, t := range game.World.Types() {
		if name, form := t.Form(); t.Kind() == ecs.KindShared || t.Kind() == ecs.KindConfig {
			m.Shared[name] = form
		} else {
			m.Types[name] = form
		}
	}
	for _, system := range game.World.Systems() {
		m.Systems = append(m.Systems, system.Name)
	}
	return m
}

// reshaped lists the changes to types that make hashes of the whole state incomparable. A new component is none:
// it counts only once a file or a system uses it.
func (then makeup) reshaped(now makeup) (changes []string) {
	for _, name := range slices.Sorted(maps.Keys(then.Types)) {
		// A type that is missing may be one that a system registers as it first runs.
		if form, ok := now.Types[name]; ok && form != then.Types[name] {
			changes = append(changes, name+" has other fields")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(then.Shared)) {
		if form, ok := now.Shared[name]; ok && form != then.Shared[name] {
			changes = append(changes, name+" has other fields")
		}
	}
	return append(changes, difference("", slices.Sorted(maps.Keys(then.Shared)), slices.Sorted(maps.Keys(now.Shared)))...)
}

func (then makeup) reordered(now makeup) []string {
	changes := difference("the system ", then.Systems, now.Systems)
	if len(changes) == 0 && !slices.Equal(then.Systems, now.Systems) {
		return []string{"the systems run in another order"}
	}
	return changes
}

func difference(prefix string, then, now []string) (changes []string) {
	for _, name := range then {
		if !slices.Contains(now, name) {
			changes = append(changes, prefix+name+" is gone")
		}
	}
	for _, name := range now {
		if !slices.Contains(then, name) {
			changes = append(changes, prefix+name+" is new")
		}
	}
	return changes
}
