// Command ecs measures package ecs beside Ark, bitECS and plain slices.
package main

import (
	"math/rand/v2"
	"strings"

	"github.com/flintecs/flint/bench/harness"
)

type pair struct{ X, Y float64 }

// Every component is two float64s.
type (
	position pair
	velocity pair
	impulse  pair
	extra0   pair
	extra1   pair
	extra2   pair
	extra3   pair
	extra4   pair
	extra5   pair
	extra6   pair
	extra7   pair
)

const (
	many = 100_000
	few  = 10_000
)

// workload is one row of the suite. Entity i starts at (i, 0) with velocity (1, 2).
type workload struct {
	name string
	// kind picks each side's code.
	kind     string
	entities int
	// extras is how many more components every entity has. With variety, entity
	// i has instead those that the bits of i mod 2^extras pick.
	extras  int
	variety bool
	// picks are the entities that a repetition touches, in order.
	picks []int
	// repeats is the number of repetitions in a round.
	repeats int
}

func (w *workload) hasExtra(entity, extra int) bool {
	return extra < w.extras && (!w.variety || entity>>extra&1 == 1)
}

// pick returns the handles of the picked entities, so that no side pays for a second indirection.
func pick[E any](w *workload, entities []E) []E {
	picked := make([]E, len(w.picks))
	for i, at := range w.picks {
		picked[i] = entities[at]
	}
	return picked
}

func workloads() []*workload {
	shuffled := rand.New(rand.NewPCG(1, 2)).Perm(many)
	inOrder := make([]int, many)
	for i := range inOrder {
		inOrder[i] = i
	}
	return []*workload{
		{name: "iterate", kind: "iterate", entities: many, repeats: 20},
		{name: "iterate-32", kind: "iterate", entities: many, extras: 5, variety: true, repeats: 20},
		{name: "lookup", kind: "lookup", entities: many, picks: shuffled, repeats: 5},
		{name: "create", kind: "create", entities: many, repeats: 1},
		{name: "destroy", kind: "destroy", entities: many, repeats: 1},
		{name: "add-remove", kind: "addRemove", entities: few, picks: inOrder[:few], repeats: 5},
		{name: "create-batch", kind: "createBatch", entities: many, repeats: 1},
		{name: "destroy-batch", kind: "destroyBatch", entities: many, repeats: 1},
		{name: "add-remove-batch", kind: "addRemoveBatch", entities: few, picks: inOrder[:few], repeats: 5},
		{name: "fire-2", kind: "fire", entities: few, picks: inOrder[:few], repeats: 10},
		{name: "fire-10", kind: "fire", entities: few, extras: 8, picks: inOrder[:few], repeats: 10},
		{name: "fire-scattered", kind: "fire", entities: many, picks: shuffled[:few], repeats: 10},
	}
}

// repeated makes one round of a side's repetition.
func repeated(w *workload, side harness.Side) harness.Side {
	once := side.Run
	side.Run = func() {
		for range w.repeats {
			once()
		}
	}
	return side
}

func run(b *harness.Bench) error {
	for _, w := range workloads() {
		if !b.Wants(w.name) {
			continue
		}
		peers := []harness.Side{repeated(w, arkSide(w))}
		if w.kind == "iterate" {
			peers = append(peers, repeated(w, slicesSide(w)))
		}
		if w.name == "fire-2" {
			peers = append(peers, repeated(w, arkEvents(w)))
		}
		if !strings.HasSuffix(w.kind, "Batch") {
			peers = append(peers, scriptPeers(w)...)
		}
		if err := b.Compare(w.name, w.repeats, repeated(w, flintSide(w)), peers...); err != nil {
			return err
		}
	}
	if b.Wants("relations") {
		if err := compareRelations(b); err != nil {
			return err
		}
	}
	if b.Wants("rollback") {
		if err := compareRollback(b); err != nil {
			return err
		}
	}
	if b.Wants("scale") {
		return measureScale(b)
	}
	return nil
}

func main() {
	harness.Main(harness.Suite{Name: "ecs", Run: run, Native: true, Scripts: []string{"ecs/bitecs.cjs"}, Rounds: 40})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
