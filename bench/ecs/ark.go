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
		positions, velocities := query.GetColumns()
		for i := range positions {
			positions[i].X += velocities[i].X
			positions[i].Y += velocities[i].Y
		}
	}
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

func arkSide(w *workload) harness.Side {
	world := ark.NewWorld()
	a := &arkWorld{
		world: world, size: w.entities, entities: make([]ark.Entity, 0, w.entities),
		movers: ark.NewMap2[position, velocity](world), all: ark.NewFilter2[position, velocity](world).Register(),
	}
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
		for i := range positions {
			positions[i].X += impulses[i].X
			positions[i].Y += impulses[i].Y
		}
	}
	p.impulses.RemoveBatch(p.pushed.Batch(), nil)
}
