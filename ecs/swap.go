package ecs

import "slices"

// Swap describes a change of scene to [World.SwapScene].
type Swap struct {
	// Scene is the new scene's id.
	Scene string
	// Keep picks the entities that survive, each with its descendants. All
	// others go, made at run time or not. Nil keeps none.
	Keep func(Entity) bool
	// NewGame also resets what the Messenger keeps across scenes.
	NewGame bool
	// Config has the new values of config types. Those it lacks return to their defaults.
	Config []any
	// Load makes the new scene's entities. The Messenger has been reset by then.
	Load func()
}

// SwapScene replaces the scene in one step; package scenes calls it for games
// made of files. It closes overlays, drops queued firings and creates, unloads
// the old entities, resets the Messenger, loads, builds the scene collections,
// raises [SystemReset], Changed and InitCompleted, and runs each system's Reset.
// The trace gets a [NoteScene].
func (w *World) SwapScene(swap Swap) {
	w.mustBeUnlocked("SwapScene")
	for w.depth > 0 {
		w.Thaw()
	}
	w.loading = true
	w.dropQueuedWork()
	w.unload(swap.Keep)
	w.dropQueuedWork() // Removal hooks may have queued more.
	w.resetMessenger(swap.NewGame, swap.Config)
	w.status.Scene = swap.Scene
	if swap.Load != nil {
		swap.Load()
	}
	w.loading = false
	w.buildSceneCollections()
	w.status.Changed, w.status.InitCompleted = true, true
	SingleFireOf[SystemReset](w).Fire(w.messenger, SystemReset{})
	for _, s := range w.schedule.systems {
		if s.Reset != nil {
			s.Reset()
		}
	}
	w.Trace(Note{Kind: NoteScene, Reason: swap.Scene})
}

// dropQueuedWork forgets what would otherwise reach into the next scene.
// Commands for entities that survive still run.
func (w *World) dropQueuedWork() {
	const reason = "the scene was swapped"
	for _, s := range w.stores {
		s.dropQueued(reason)
	}
	for _, b := range w.schedule.barriers {
		b.commands.list = slices.DeleteFunc(b.commands.list, func(c command) bool {
			switch c.op {
			case opCreate:
				w.cancel(c.entity)
			case opFire:
				c.typ.fired.trace(NoteDrop, c.entity, Entity{}, reason)
			default:
				return false
			}
			return true
		})
	}
	for _, request := range w.factory.Create {
		w.cancel(request.Entity)
	}
	w.factory.Create = slices.Delete(w.factory.Create, 0, len(w.factory.Create))
}

func (w *World) cancel(e Entity) {
	if w.Pending(e) {
		w.release(e)
		w.count--
	}
}

func (w *World) unload(keep func(Entity) bool) {
	everyone := w.entitiesFrom(0)
	kept := make([]bool, len(w.slots))
	var family []Entity
	for _, e := range everyone {
		if keep != nil && !kept[e.index] && keep(e) {
			family = w.appendFamily(family[:0], e)
			for _, member := range family {
				kept[member.index] = true
			}
		}
	}
	for _, e := range everyone {
		if parent := w.parentOf(e); kept[e.index] && w.Alive(parent) && !kept[parent.index] {
			w.SetParent(e, Entity{})
		}
	}
	w.destroyAll(slices.DeleteFunc(everyone, func(e Entity) bool { return kept[e.index] }))
}

// entitiesFrom lists the entities of one overlay depth and those above it.
func (w *World) entitiesFrom(depth int) []Entity {
	var list []Entity
	for _, t := range w.occupiedTables() {
		if t.depth >= depth {
			list = append(list, t.entities...)
		}
	}
	return list
}

// destroyAll takes whole families first, so that no child has to search its parent's list.
func (w *World) destroyAll(list []Entity) {
	for _, e := range slices.Backward(list) {
		if w.parentOf(e).IsZero() {
			w.Destroy(e)
		}
	}
	for _, e := range list {
		w.Destroy(e)
	}
}

// Unloading reports whether entities are coming or going with a scene, and not
// in play. A removal hook may ask, so as to drop no loot then.
func (w *World) Unloading() bool { return w.loading }
