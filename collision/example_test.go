package collision_test

import (
	"fmt"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

func ExampleSpace_CastRay() {
	w := ecs.NewWorld(1)
	space := collision.SpaceOf(w)
	if _, err := w.Create(spatial.Transform{X: 50}, collision.Collider{Shape: collision.Circle, Radius: 10, Solid: true}); err != nil {
		panic(err)
	}
	for _, hit := range space.CastRay(nil, spatial.Vec{}, spatial.Vec{X: 100}, collision.Filter{SolidsOnly: true}) {
		fmt.Println(hit.Distance, hit.Normal)
	}
	// Output: 40 {-1 0}
}

func ExampleSpace_Contacts() {
	w := ecs.NewWorld(1)
	space := collision.SpaceOf(w)
	w.AddSystems(ecs.Regular, collision.Movement(w), collision.Triggers(w), ecs.System{Name: "announce", Update: func() {
		for c := range space.Contacts() {
			if c.Phase != collision.Stay {
				fmt.Println(w.Now(), w.Describe(c.Entity), c.Phase, w.Describe(c.Trigger))
			}
		}
	}})
	shape := collision.Collider{Shape: collision.Box, Width: 8, Height: 8}
	for _, components := range [][]any{
		{ecs.Name("hero"), spatial.Transform{}, spatial.Velocity{X: 60}, shape},
		{ecs.Name("gate"), spatial.Transform{X: 20}, shape, collision.Trigger{}},
	} {
		if _, err := w.Create(components...); err != nil {
			panic(err)
		}
	}
	for range 30 {
		w.Tick()
	}
	// Output:
	// 13 "hero" enter "gate"
	// 28 "hero" exit "gate"
}
