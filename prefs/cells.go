package prefs

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// cell notes what one Messenger value holds, blanks it if asked to, and returns a function that puts it back.
type cell func(blank bool) (putBack func())

// Share puts a T on the Messenger that saves leave alone. Copies of initial must share nothing that changes.
func Share[T any](_ internal.Token, w *ecs.World, initial T) *T {
	p, value := Of(w), ecs.ShareValue(w, initial, ecs.KeepAlways)
	p.cells = append(p.cells, func(blank bool) func() {
		held := *value // Restore replaces a value's maps, and leaves the old ones as they are.
		if blank {
			*value = initial
		}
		return func() { *value = held }
	})
	return value
}

func (p *Preferences) hold(blank bool) (putBack func()) {
	var each []func()
	for _, c := range p.cells {
		each = append(each, c(blank))
	}
	return func() {
		for _, one := range each {
			one()
		}
	}
}

// SnapshotWithout is [ecs.World.Snapshot] with every stored value at its default, as a save has them.
func (p *Preferences) SnapshotWithout(internal.Token) *ecs.Snapshot {
	defer p.hold(true)()
	return p.world.Snapshot()
}

// RestoreWithout is [ecs.World.Restore] for all but the stored values.
func (p *Preferences) RestoreWithout(_ internal.Token, s *ecs.Snapshot) error {
	p.putBack = p.hold(false)
	defer func() { p.putBack = nil }()
	return p.world.Restore(s)
}

// Keeping tells a hook of [ecs.World.OnRestore] that the restore is one of RestoreWithout.
func (p *Preferences) Keeping(internal.Token) bool { return p.putBack != nil }

// restored runs before the hooks of all that reads the values.
func (p *Preferences) restored() {
	if p.putBack != nil {
		p.putBack()
	}
}
