package main

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/ecs"
)

// In the workload "relations", entity i is related to target i mod targets. Each target's sources are visited, and
// then the targets are destroyed, which leaves the sources with no link.

const targets = 1000

type (
	flintLink ecs.Link
	arkLink   struct{ ark.RelationMarker }
)

func compareRelations(b *harness.Bench) error {
	return b.Compare("relations", 1, flintRelations(), arkRelations())
}

func flintRelations() harness.Side {
	f := newFlintWorld(many)
	f.create()
	w, total := f.world, 0.0
	links, positions, aims := ecs.RegisterRelation[flintLink](w, ecs.RemoveLink), ecs.Of[position](w), make([]ecs.Entity, targets)
	return harness.Side{
		Name: "flint",
		Prepare: func() {
			for i := range aims {
				aims[i] = must(w.Create())
			}
		},
		Run: func() {
			for i, e := range f.entities {
				links.Set(e, aims[i%targets])
			}
			for i, aim := range aims {
				total += float64(i) * flintVisit(links, positions, aim)
			}
			for _, aim := range aims {
				w.Destroy(aim)
			}
		},
		Check: func() float64 { return total + float64(links.Target(f.entities[0]).Index()) },
	}
}

func flintVisit(links *ecs.Relation[flintLink], positions *ecs.Component[position], aim ecs.Entity) (sum float64) {
	for e := range links.Sources(aim) {
		sum += positions.Read(e).X
	}
	return sum
}

// Ark keeps the component when a target dies, and points it at nothing. Taking it away for the next round is not timed.
func arkRelations() harness.Side {
	a := newArkWorld(many)
	a.create()
	links, related, aims, total := ark.NewMap[arkLink](a.world), ark.NewFilter2[position, arkLink](a.world), make([]ark.Entity, targets), 0.0
	return harness.Side{
		Name: "ark",
		Prepare: func() {
			links.RemoveBatch(related.Batch(), nil)
			for i := range aims {
				aims[i] = a.world.NewEntity()
			}
		},
		Run: func() {
			var link arkLink
			for i, e := range a.entities {
				links.Add(e, &link, aims[i%targets])
			}
			for i, aim := range aims {
				query := related.Query(ark.RelIdx(1, aim))
				for query.NextTable() {
					positions, _ := query.GetColumns()
					total += float64(i) * sumOfX(positions)
				}
			}
			for _, aim := range aims {
				a.world.RemoveEntity(aim)
			}
		},
		Check: func() float64 { return total + float64(links.GetRelation(a.entities[0]).ID()) },
	}
}

//go:noinline
func sumOfX(positions []position) (sum float64) {
	for i := range positions {
		sum += positions[i].X
	}
	return sum
}
