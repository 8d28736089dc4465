package collision_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/allocs"
)

// Colliders that are alike share a figure inside the Space, which must never show.
func TestChangingOneOfManyAlikeLeavesTheOthers(t *testing.T) {
	s, random := newStage(t), ecs.NewRand(3)
	shapes := []struct {
		collider        collision.Collider
		rotation, reach float64 // how far it reaches to the right, or NaN if it is unusable
	}{
		{box(8, 8), 0, 4}, {box(8, 20), 0, 4}, {box(8, 20), 90, 10}, {box(11, 19), 0, 5.5}, {circle(4), 0, 4}, {circle(6), 0, 6},
		{square(14), 0, 7}, {square(18), 0, 9}, {collision.Collider{Shape: collision.Box, Width: 8, Height: 8, Offset: xy{X: 3}}, 0, 7},
		{box(0, 8), 0, math.NaN()}, {polygon(0, 0, 1, 1, 2, 2), 0, math.NaN()},
	}
	things, kinds := make([]ecs.Entity, 12), make([]int, 12)
	for i := range things {
		things[i] = s.add(fmt.Sprint(i), at{Y: float64(100 * i)}, shapes[0].collider)
	}
	for round := range 2000 {
		i, kind := random.Int(0, len(things)-1), random.Int(0, len(shapes)-1)
		if kinds[i] = kind; round%3 == 0 {
			s.Destroy(things[i])
			things[i] = s.add(fmt.Sprint(i), at{Y: float64(100 * i)}, shapes[0].collider)
		}
		*s.collider(things[i]), s.place(things[i]).Rotation = shapes[kind].collider, shapes[kind].rotation
		for i, kind := range kinds {
			got, want := math.NaN(), shapes[kind].reach
			if hits := s.space.CastRay(nil, xy{X: 50, Y: float64(100 * i)}, xy{Y: float64(100 * i)}, filter{}); len(hits) > 0 {
				got = hits[0].At.X
			}
			if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-5 {
				t.Fatalf("round %d: thing %d reaches %v, want %v", round, i, got, want)
			}
		}
	}
}

func TestReshapingAllocatesNothing(t *testing.T) {
	s := newStage(t)
	var things []ecs.Entity
	for i := range 30 {
		things = append(things, s.add("thing", at{X: float64(40 * i)}, eights()[i%3]))
	}
	run := func() {
		for tick := range 100 {
			for i, e := range things {
				s.place(e).Rotation = float64((tick + i) % 4 * 30)
				s.collider(e).Width = float64(8 + (tick+i)%5)
			}
			s.Tick()
		}
	}
	run()
	if places := allocs.During(run); len(places) > 0 {
		t.Errorf("allocations: %q", places)
	}
}
