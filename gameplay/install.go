package gameplay

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// Install registers the package's types. Call it before making any of its systems.
func Install(w *ecs.World) {
	if w.TypeOf(pendingPlacements{}) != nil {
		return
	}
	scenes.Install(w)
	collision.Install(w)
	ecs.ShareCollection(w, pendingPlacements{})
	for _, install := range []func(*ecs.World){
		installHealth, installTimers, installSpawner, installBullet, installWeapon,
		installIgnite, installJournal, installFlammable, installRescue,
		installMovers, installVelocity, installTopDown, installPlatformer, installPathMap, installChaser,
		installCounters, installSpawn, installLogic, installMessages,
	} {
		install(w)
	}
}

// fireAll fires each of a list on receiver.
func fireAll(w *ecs.World, source, receiver ecs.Entity, list ecs.Firings) {
	for _, value := range list {
		w.Fire(source, receiver, value)
	}
}

// drop says in the trace why a firing came to nothing.
func drop(w *ecs.World, e ecs.Entity, component, reason string) {
	w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: reason})
}

// reporter passes on only the first error of each tick, since a full world fails everything that would add to it.
func reporter(w *ecs.World) func(error) {
	var last uint64
	return func(err error) {
		if last != w.Now() {
			last = w.Now()
			w.Report(err)
		}
	}
}
