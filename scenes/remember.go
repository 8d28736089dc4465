package scenes

import "github.com/flintecs/flint/ecs"

// memory holds, on the Messenger, the entities of each scene that has "remember" and was left.
type memory struct {
	Scenes map[string]ecs.Shelf
	// Current says that the current scene is to be remembered.
	Current bool
}

// remember shelves the scene that a load leaves, and takes out the one that it returns to, if there is one. A scene
// that starts again, that the host gives as text or that was edited is made from its file.
func (d *Director) remember(l *Loading, stays map[ecs.Entity]bool) (shelf ecs.Shelf, found bool) {
	m, to, request := ecs.Shared[memory](d.world), l.scene, l.outcome.Request
	if request.Reset {
		return shelf, false
	}
	if m.Current && d.Scene() != to.id {
		if m.Scenes == nil {
			m.Scenes = map[string]ecs.Shelf{}
		}
		m.Scenes[d.Scene()] = d.world.Shelve(func(e ecs.Entity) bool { return !stays[e] })
	}
	shelf, found = m.Scenes[to.id]
	delete(m.Scenes, to.id)
	return shelf, found && to.remember && request.Data == nil && !l.reload
}

// populate makes a scene's entities, from its file or as they were left.
func (d *Director) populate(l *Loading, survivors map[string]ecs.Entity, stays map[ecs.Entity]bool) func() error {
	shelf, found := d.remember(l, stays)
	return func() error {
		ecs.Shared[memory](d.world).Current = l.scene.remember
		if found {
			err := d.world.Unshelve(shelf, survivors)
			d.repairArt(l.scene) // the shelf may have come with a save
			return err
		}
		return d.makeScene(l.scene, survivors)
	}
}
