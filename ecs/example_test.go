package ecs_test

import (
	"fmt"

	"github.com/flintecs/flint/ecs"
)

func Example() {
	type Position struct{ X, Y float64 }
	type Velocity struct{ X, Y float64 }

	w := ecs.NewWorld(1)
	ship, _ := ecs.NewArchetype2[Position, Velocity](w).Create(Position{}, Velocity{X: 2})

	moving := ecs.NewQuery2[Position, Velocity](w)
	w.AddSystems(ecs.Regular, moving.System("move", func(_ ecs.Entity, p *Position, v *Velocity) {
		p.X += v.X
	}))
	w.Tick()
	fmt.Println(ecs.Of[Position](w).Get(ship).X)
	// Output: 2
}

func ExampleQuery2() {
	w := newWorld()
	_, _ = w.Create(Position{}, Velocity{X: 2})
	_, _ = w.Create(Position{})

	q := ecs.NewQuery2[Position, Velocity](w, ecs.Optional[Velocity](), ecs.Exclude[Tag]())
	for c := range q.Chunks() {
		for i := range c.B { // c.B is nil where Velocity is absent.
			c.A[i].X += c.B[i].X
		}
	}
	for e, row := range q.All() {
		if row.A.X > 1 {
			w.Destroy(e)
		}
	}

	fmt.Println(q.Count())
	// Output: 1
}

func ExampleRegisterSingleFire() {
	w := ecs.NewWorld(1)
	hero, _ := w.Create()

	type Push struct{ Force float64 }
	pushes := ecs.RegisterSingleFire(w, ecs.FireRules[Push]{
		Merge: func(sum *Push, more Push) { sum.Force += more.Force },
	})
	w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "push", func(_ ecs.Entity, p *Push) {
		fmt.Println("pushed by", p.Force)
	}))
	pushes.Fire(hero, Push{Force: 1})
	pushes.Fire(hero, Push{Force: 2})
	w.Tick() // pushed by 3
	w.Tick()
	// Output: pushed by 3
}

func ExampleShareValue() {
	w := ecs.NewWorld(1)

	type Score struct{ Points float64 }
	score := ecs.ShareValue(w, Score{}, ecs.KeepAcrossScenes)
	w.AddSystems(ecs.HandleInput, ecs.RequestSystem(w, "bonuses", "bonus", func(ecs.Message) {
		score.Points += 10
		w.Board().SetNumber("score", score.Points)
	}))

	_, _ = w.Send("bonus", nil), w.Send("bonus", nil)
	w.Tick()
	fmt.Println(w.Board().Read())
	// Output: map[score:20]
}
