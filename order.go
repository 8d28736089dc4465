package flint

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// addSystems is the one list of the stock systems. They run in the order of these lines.
func addSystems(w *ecs.World) {
	w.AddSystems(ecs.Basic,
		scenes.Swap(w),
		input.Sampling(w),
		gameplay.GiveVelocity(w),
		ecs.BarrierSystem(ecs.AfterBasic),
	)
	w.AddSystems(ecs.UpdateOnChange,
		gameplay.PathMaps(w),
	)
	w.AddSystems(ecs.Regular,
		view.Tilemaps(w),

		gameplay.TopDowns(w),
		gameplay.Platformers(w),
		gameplay.MoveForwards(w),
		gameplay.Patrols(w),
		gameplay.Responders(w),
		gameplay.Chasers(w),
		logic.Tweens(w),
		view.Pointers(w),
		logic.Binds(w),
		spatial.Throws(w),
		collision.Forces(w),

		spatial.Movement(w, ecs.Exclude[collision.Collider]()),
		collision.Movement(w),
		spatial.Follow(w, "spatial.Follow"),
		gameplay.Bullets(w),
		collision.Triggers(w),
		collision.TraceMasked(w),
		ecs.BarrierSystem(ecs.AfterCollision),

		spatial.Transitions(w),
		gameplay.SetVelocities(w),
		gameplay.Impulses(w),
		gameplay.Ignitions(w),
		gameplay.Fires(w),
		gameplay.RescueEnds(w),
		gameplay.RescueCalls(w),
		gameplay.Heals(w),
		gameplay.Damages(w),
		gameplay.CounterChanges(w),
		logic.Sets(w),
		logic.Stops(w),
		logic.Sequences(w),
		logic.SequenceStarts(w),
		logic.TweenStarts(w),
		logic.GoTos(w),
		logic.Machines(w),
		gameplay.Conditions(w),
		gameplay.Relays(w),
		logic.Chooses(w),
		view.SetTiles(w),
		gameplay.Enables(w),
		gameplay.Spawns(w),
		gameplay.Destroys(w),
		gameplay.SendMessages(w),
		gameplay.Weapons(w),

		gameplay.Timers(w),
		gameplay.Lifetimes(w),
		view.Animation(w),
	)
	w.AddSystems(ecs.HandleInput,
		input.Rebinds(w),
		input.OnActions(w),
		view.Typing(w),
		view.Buttons(w),
		gameplay.OnMessages(w),
	)
	w.AddSystems(ecs.CreateDestroy,
		gameplay.Deaths(w),
		ecs.DestroyFactory(w),
		gameplay.Spawners(w),
		logic.Repeats(w),
		ecs.CreateFactory(w),
		gameplay.Births(w),
		scenes.Finishing(w),
		logic.Starting(w),
		ecs.BarrierSystem(ecs.EndOfTick),

		gameplay.Journals(w),
		view.Layouts(w),
		spatial.Follow(w, "spatial.FollowAgain"),
		view.Cameras(w),
		view.Effects(w),
		scenes.Requests(w),
	)
}
