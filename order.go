package flint

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// addSystems is the one list of the stock systems. They run in the order of these lines.
func addSystems(w *ecs.World) {
	var ours internal.Token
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
		logic.Tweens(ours, w),
		view.Pointers(ours, w),
		logic.Binds(ours, w),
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
		logic.Sets(ours, w),
		logic.Stops(ours, w),
		logic.Sequences(ours, w),
		logic.SequenceStarts(ours, w),
		logic.TweenStarts(ours, w),
		logic.GoTos(ours, w),
		logic.Machines(ours, w),
		gameplay.Conditions(w),
		gameplay.Relays(w),
		logic.Chooses(ours, w),
		view.SetTiles(ours, w),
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
		input.Rebinds(ours, w),
		input.OnActions(w),
		view.Typing(ours, w),
		view.Buttons(w),
		gameplay.OnMessages(w),
	)
	w.AddSystems(ecs.CreateDestroy,
		gameplay.Deaths(w),
		ecs.DestroyFactory(w),
		gameplay.Spawners(w),
		logic.Repeats(ours, w),
		ecs.CreateFactory(w),
		gameplay.Births(w),
		scenes.Finishing(ours, w),
		logic.Starting(ours, w),
		ecs.BarrierSystem(ecs.EndOfTick),

		gameplay.Journals(w),
		view.Layouts(ours, w),
		spatial.Follow(w, "spatial.FollowAgain"),
		view.Cameras(w),
		view.Effects(w),
		scenes.Requests(w),
	)
}
