package main

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/flintecs/flint/bench/harness"
)

// arkWorld takes Ark's fastest checked routes: prepared mappers, registered
// filters, whole columns, and one batch to remove a component from all.
type arkWorld struct {
	world    *ark.World
	movers   *ark.Map2[position, velocity]
	all      *ark.Filter2[position, velocity]
	entities []ark.Entity
	size     int
}

func (a *arkWorld) create() {
	for i := range a.size {
		a.entities = append(a.entities, a.movers.NewEntity(&position{X: float64(i)}, &velocity{1, 2}))
	}
}

func (a *arkWorld) destroy() {
	for _, e := range a.entities {
		a.world.RemoveEntity(e)
	}
	a.entities = a.entities[:0]
}

func (a *arkWorld) iterate() {
	query := a.all.Query()
	for query.NextTable() {
		advance(query.GetColumns())
	}
}

// advance is a function of its own because, in wasm, a loop is faster in one that makes no call.
//
//go:noinline
func advance[V ~struct{ X, Y float64 }](positions []position, by []V) {
	for i := range positions {
		positions[i].X += pair(by[i]).X
		positions[i].Y += pair(by[i]).Y
	}
}

func (a *arkWorld) createBatch() {
	a.movers.NewBatchFn(a.size, func(e ark.Entity, p *position, v *velocity) {
		*p, *v, a.entities = position{X: float64(len(a.entities))}, velocity{1, 2}, append(a.entities, e)
	})
}

func (a *arkWorld) destroyBatch() {
	a.world.RemoveEntities(a.all.Batch(), nil)
	a.entities = a.entities[:0]
}

func (a *arkWorld) sum() (sum float64) {
	query := a.all.Query()
	for query.Next() {
		p, _ := query.Get()
		sum += p.X + p.Y
	}
	return sum
}

func arkExtra[T any](a *arkWorld, w *workload, extra int) {
	extras := ark.NewMap[T](a.world)
	for i, e := range a.entities {
		if w.hasExtra(i, extra) {
			extras.Add(e, new(T))
		}
	}
}

func newArkWorld(size int) *arkWorld {
	world := ark.NewWorld()
	return &arkWorld{
		world: world, size: size, entities: make([]ark.Entity, 0, size),
		movers: ark.NewMap2[position, velocity](world), all: ark.NewFilter2[position, velocity](world).Register(),
	}
}

// arkEvents emits an event on each picked entity. One carries no value, and its observer runs at once.
func arkEvents(w *workload) harness.Side {
	a, types := newArkWorld(w.entities), ark.EventRegistry{}
	a.create()
	pushed, positions, picked := types.NewEventType(), ark.NewMap[position](a.world), pick(w, a.entities)
	ark.Observe(pushed).Do(func(e ark.Entity) {
		p := positions.Get(e)
		p.X, p.Y = p.X+1, p.Y+2
	}).Register(a.world)
	event := a.world.Event(pushed)
	return harness.Side{Name: "ark-events", Check: a.sum, Run: func() {
		for _, e := range picked {
			event.Emit(e)
		}
	}}
}

func arkSide(w *workload) harness.Side {
	a := newArkWorld(w.entities)
	world := a.world
	a.create()
	for extra, add := range []func(*arkWorld, *workload, int){
		arkExtra[extra0], arkExtra[extra1], arkExtra[extra2], arkExtra[extra3],
		arkExtra[extra4], arkExtra[extra5], arkExtra[extra6], arkExtra[extra7],
	} {
		add(a, w, extra)
	}
	picked := pick(w, a.entities)
	push := arkPush{ark.NewMap[impulse](world), ark.NewFilter2[impulse, position](world).Register(), picked}
	side := harness.Side{Name: "ark", Check: a.sum}
	switch w.kind {
	case "iterate":
		side.Run = a.iterate
	case "lookup":
		positions, total := ark.NewMap[position](world), 0.0
		side.Run = func() { total += arkLookup(positions, picked) }
		side.Check = func() float64 { return total }
	case "create":
		side.Prepare, side.Run = a.destroy, a.create
	case "createBatch":
		side.Prepare, side.Run = a.destroy, a.createBatch
	case "destroyBatch":
		a.destroy()
		side.Prepare, side.Run = a.create, a.destroyBatch
	case "addRemoveBatch":
		seen := 0
		side.Run = func() {
			push.impulses.AddBatch(a.all.Batch(), &impulse{1, 2})
			seen += push.count()
			push.impulses.RemoveBatch(push.pushed.Batch(), nil)
		}
		side.Check = func() float64 { return float64(seen - push.count()) }
	case "destroy":
		a.destroy()
		side.Prepare, side.Run = a.create, a.destroy
	case "addRemove":
		seen := 0
		side.Run = func() { seen += push.addRemove() }
		side.Check = func() float64 { return float64(seen - push.count()) }
	case "fire":
		side.Run = push.fire
	}
	return side
}

//go:noinline
func arkLookup(positions *ark.Map[position], picked []ark.Entity) (sum float64) {
	for _, e := range picked {
		sum += positions.Get(e).X
	}
	return sum
}

type arkPush struct {
	impulses *ark.Map[impulse]
	pushed   *ark.Filter2[impulse, position]
	picked   []ark.Entity
}

func (p arkPush) add() {
	value := impulse{1, 2}
	for _, e := range p.picked {
		p.impulses.Add(e, &value)
	}
}

func (p arkPush) count() int {
	query := p.pushed.Query()
	defer query.Close()
	return query.Count()
}

func (p arkPush) addRemove() int {
	p.add()
	count := p.count()
	for _, e := range p.picked {
		p.impulses.Remove(e)
	}
	return count
}

func (p arkPush) fire() {
	p.add()
	query := p.pushed.Query()
	for query.NextTable() {
		impulses, positions := query.GetColumns()
		advance(positions, impulses)
	}
	p.impulses.RemoveBatch(p.pushed.Batch(), nil)
}
