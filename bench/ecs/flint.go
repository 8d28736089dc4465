package main

import (
	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/ecs"
)

type flintWorld struct {
	world    *ecs.World
	movers   *ecs.Archetype2[position, velocity]
	all      *ecs.Query2[position, velocity]
	entities []ecs.Entity
	size     int
}

func newFlintWorld(size int) *flintWorld {
	w := ecs.NewWorld(1)
	return &flintWorld{
		world: w, size: size, entities: make([]ecs.Entity, 0, size),
		movers: ecs.NewArchetype2[position, velocity](w), all: ecs.NewQuery2[position, velocity](w),
	}
}

func (f *flintWorld) create() {
	for i := range f.size {
		f.entities = append(f.entities, must(f.movers.Create(position{X: float64(i)}, velocity{1, 2})))
	}
}

func (f *flintWorld) createBatch() {
	f.entities = must(f.movers.CreateBatch(f.entities, f.size, func(i int) (position, velocity) { return position{X: float64(i)}, velocity{1, 2} }))
}

func (f *flintWorld) destroy() {
	for _, e := range f.entities {
		f.world.Destroy(e)
	}
	f.entities = f.entities[:0]
}

func (f *flintWorld) iterate() {
	for c := range f.all.Chunks() {
		advance(c.Get())
	}
}

func (f *flintWorld) sum() (sum float64) {
	for _, row := range f.all.All() {
		sum += row.A.X + row.A.Y
	}
	return sum
}

func flintExtra[T any](f *flintWorld, w *workload, extra int) {
	for i, e := range f.entities {
		if w.hasExtra(i, extra) {
			ecs.Of[T](f.world).Add(e, *new(T))
		}
	}
}

func flintSide(w *workload) harness.Side {
	f := newFlintWorld(w.entities)
	f.create()
	for extra, add := range []func(*flintWorld, *workload, int){
		flintExtra[extra0], flintExtra[extra1], flintExtra[extra2], flintExtra[extra3],
		flintExtra[extra4], flintExtra[extra5], flintExtra[extra6], flintExtra[extra7],
	} {
		add(f, w, extra)
	}
	picked := pick(w, f.entities)
	side := harness.Side{Name: "flint", Check: f.sum}
	switch w.kind {
	case "iterate":
		side.Run = f.iterate
	case "lookup":
		positions, total := ecs.Of[position](f.world), 0.0
		side.Run = func() { total += flintLookup(positions, picked) }
		side.Check = func() float64 { return total }
	case "create":
		side.Prepare, side.Run = f.destroy, f.create
	case "createBatch":
		side.Prepare, side.Run = f.destroy, f.createBatch
	case "destroy", "destroyBatch":
		f.destroy()
		side.Prepare, side.Run = f.create, f.destroy
	case "addRemove", "addRemoveBatch":
		impulses, having, seen := ecs.Of[impulse](f.world), ecs.NewQuery1[impulse](f.world), 0
		side.Run = func() { seen += flintAddRemove(impulses, having, picked) }
		side.Check = func() float64 { return float64(seen - having.Count()) }
	case "fire":
		// Whole ticks are timed. Each one also expires the batch of the one before.
		fire := flintFire{ecs.SingleFireOf[impulse](f.world), ecs.NewQuery2[impulse, position](f.world), picked}
		f.world.AddSystems(ecs.Basic, ecs.System{Name: "produce", Update: fire.produce})
		f.world.AddSystems(ecs.Regular, ecs.System{Name: "consume", Update: fire.consume})
		side.Run = f.world.Tick
	}
	return side
}

//go:noinline
func flintLookup(positions *ecs.Component[position], picked []ecs.Entity) (sum float64) {
	for _, e := range picked {
		sum += positions.Get(e).X
	}
	return sum
}

func flintAddRemove(impulses *ecs.Component[impulse], having *ecs.Query1[impulse], picked []ecs.Entity) int {
	for _, e := range picked {
		impulses.Add(e, impulse{1, 2})
	}
	count := having.Count()
	for _, e := range picked {
		impulses.Remove(e)
	}
	return count
}

type flintFire struct {
	impulses *ecs.SingleFire[impulse]
	pushed   *ecs.Query2[impulse, position]
	picked   []ecs.Entity
}

func (f flintFire) produce() {
	for _, e := range f.picked {
		f.impulses.Fire(e, impulse{1, 2})
	}
}

func (f flintFire) consume() {
	for _, row := range f.pushed.All() {
		push, at := row.Get()
		at.X += push.X
		at.Y += push.Y
	}
}
