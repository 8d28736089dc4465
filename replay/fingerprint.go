package replay

import (
	"maps"
	"slices"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// fingerprint is what a run depends on besides its input, as far as it can be seen. The code inside a system cannot.
type fingerprint struct {
	Files map[string]uint32 `json:"files"`
	// Types has the form of each component, and Shared of each Messenger value and config.
	Types   map[string]uint32 `json:"types"`
	Shared  map[string]uint32 `json:"shared"`
	Systems []string          `json:"systems"`
}

func fingerprintOf(game *flint.Game) fingerprint {
	f := fingerprint{Files: game.Scenes.Internals(internal.Token{}).Digests(), Types: map[string]uint32{}, Shared: map[string]uint32{}}
	for _, t := range game.World.Types() {
		if name, form := t.Form(); t.Kind() == ecs.KindShared || t.Kind() == ecs.KindConfig {
			f.Shared[name] = form
		} else {
			f.Types[name] = form
		}
	}
	for _, system := range game.World.Systems() {
		if !system.Passive {
			f.Systems = append(f.Systems, system.Name)
		}
	}
	return f
}

// hasher hashes w as the recorded version did.
func (then fingerprint) hasher(w *ecs.World) *ecs.Hasher {
	forms := map[string]uint32{}
	maps.Copy(forms, then.Types)
	maps.Copy(forms, then.Shared)
	return w.HashAs(internal.Private, forms)
}

// codeChanges lists how the game's types and systems differ from the recorded ones. A new component is no change:
// it counts only once a file or a system uses it.
func (then fingerprint) codeChanges(game *flint.Game, hasher *ecs.Hasher) (changes []string) {
	now := fingerprintOf(game)
	for _, t := range game.World.Types() {
		if name, _ := t.Form(); hasher.Reshaped(t) {
			changes = append(changes, name+" has other fields")
		}
	}
	changes = append(changes, difference("", slices.Sorted(maps.Keys(then.Shared)), slices.Sorted(maps.Keys(now.Shared)))...)

	// The first release also listed the systems that never run, among them one that only a page has.
	passive := []string{"render.Hooks"}
	for _, system := range game.World.Systems() {
		if system.Passive {
			passive = append(passive, system.Name)
		}
	}
	systems := slices.DeleteFunc(slices.Clone(then.Systems), func(name string) bool { return slices.Contains(passive, name) })
	moved := difference("the system ", systems, now.Systems)
	if len(moved) == 0 && !slices.Equal(systems, now.Systems) {
		moved = []string{"the systems run in another order"}
	}
	return append(changes, moved...)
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
