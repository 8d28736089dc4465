package ecs_test

import (
	"slices"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

func TestChangesReportWhatMayHaveBeenWritten(t *testing.T) {
	w := newWorld()
	positions := ecs.Of[Position](w)
	changes := ecs.NewChanges(internal.Private, w.TypeOf(Position{}), w.TypeOf(Position{}))
	var all []ecs.Entity
	for range 200 {
		all = append(all, create(t, w, Position{}))
	}
	writing, reading := ecs.NewQuery1[Position](w), ecs.NewQuery1[Position](w, ecs.ReadOnly())
	loop := func(q *ecs.Query1[Position]) func() {
		return func() {
			for chunk := range q.Chunks() {
				_ = chunk.A[0]
			}
		}
	}
	take := func() (seen []ecs.Entity) {
		changes.Begin()
		changes.Visit(true, func(entities []ecs.Entity, _, _ bool) { seen = append(seen, entities...) })
		return seen
	}
	take()
	for _, c := range []struct {
		name        string
		use         func()
		first, last bool
	}{
		{"nothing", func() {}, false, false},
		{"Read", func() { positions.Read(all[0]) }, false, false},
		{"a ReadOnly query", loop(reading), false, false},
		{"Get", func() { positions.Get(all[0]) }, true, false},
		{"a query", loop(writing), true, true},
		{"Add", func() { positions.Add(all[199], Position{X: 1}) }, false, true},
	} {
		c.use()
		if seen := take(); slices.Contains(seen, all[0]) != c.first || slices.Contains(seen, all[199]) != c.last {
			t.Errorf("after %s, it reports %v", c.name, seen)
		}
	}
}
