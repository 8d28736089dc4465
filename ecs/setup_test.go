package ecs_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
)

func TestAQueryMayNameASingleFireTypeFirst(t *testing.T) {
	type Push struct{ X float64 }
	w := newWorld()
	pushed, spared := ecs.NewQuery2[Push, Position](w), ecs.NewQuery(w, ecs.Exclude[Push]())
	e := create(t, w, Position{})
	equal(t, []int{pushed.Count(), spared.Count()}, []int{0, 1})
	w.AddSystems(ecs.Regular, pushed.System("push", func(_ ecs.Entity, push *Push, p *Position) { p.X += push.X }))
	ecs.RegisterSingleFire(w, ecs.FireRules[Push]{}).Fire(e, Push{2})
	w.Tick()
	equal(t, []int{int(ecs.Of[Position](w).Get(e).X), spared.Count()}, []int{2, 0})

	type Stored struct{}
	ecs.NewQuery1[Stored](w)
	w.Set(e, Stored{})
	panics(t, func() { ecs.SingleFireOf[Stored](w) }, "Stored is a lasting component")
}

func TestSpawnWithAPatch(t *testing.T) {
	w := newWorld()
	var reported error
	w.OnError(func(err error) { reported = err })
	w.DefinePrefab("crate", func(e ecs.Entity) error { w.Set(e, Position{1, 2}); return nil })
	e, err := w.Spawn("crate", ecs.Patch(Position{}, "Y"), Tag{})
	check(t, err)
	saved, err := w.DecodeSnapshot(w.EncodeSnapshot(w.Snapshot()), ecs.Decoding{})
	check(t, err)
	check(t, w.Restore(saved))
	w.Tick()
	equal(t, *ecs.Of[Position](w).Get(e), Position{1, 0})

	e, _ = w.Spawn("crate", ecs.Patch(Velocity{}, "X"))
	w.Tick()
	equal(t, w.Alive(e), false)
	equal(t, reported.Error(), `cannot spawn prefab "crate": it has no Velocity to patch; give the whole component instead`)
	panics(t, func() { _, _ = w.Spawn("crate", ecs.Patch(Position{}, "x")) }, `Position has no field "x"`, "Go name")
	panics(t, func() { _, _ = w.Create(ecs.Patch(Position{}, "X")) }, "only Spawn")
}

func TestReadConfigFollowsTheScene(t *testing.T) {
	w := newWorld()
	ecs.RegisterConfig(w, Bag{Route: Route{{X: 1}}})
	config, before := ecs.ReadConfig[Bag](w), w.Snapshot()
	w.SwapScene(ecs.Swap{Config: []any{Bag{Open: true}}})
	equal(t, config.Open, true)
	check(t, w.Restore(before))
	equal(t, config.Route, Route{{X: 1}})
	equal(t, testing.AllocsPerRun(5, func() { ecs.ReadConfig[Bag](w) }), 0)
}
