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
		positions, velocities := c.Get()
		for i := range velocities { // nil where Velocity is absent
			positions[i].X += velocities[i].X
		}
	}
	for e, row := range q.All() {
		if position, _ := row.Get(); position.X > 1 {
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

func ExampleQuery2_Each() {
	w := newWorld()
	_, _ = w.Create(Position{X: 1}, Velocity{X: 2})
	ecs.NewQuery2[Position, Velocity](w).Each(func(_ ecs.Entity, position *Position, velocity *Velocity) {
		fmt.Println(position.X + velocity.X)
	})
	// Output: 3
}

func ExampleOf() {
	w := ecs.NewWorld(1)
	labels := ecs.Of[Label](w)
	sign, _ := w.Create()

	labels.Add(sign, Label{Text: "Open"})
	labels.Get(sign).Text += "!"
	fmt.Println(labels.Read(sign).Text)
	labels.Remove(sign)
	fmt.Println(labels.Get(sign) == nil)
	// Output:
	// Open!
	// true
}

func ExampleComponent_OnRemove() {
	w := newWorld()
	ecs.Of[Label](w).OnRemove(func(_ ecs.Entity, label *Label) { fmt.Println("goodbye,", label.Text) })
	sign, _ := w.Create(Label{Text: "sign"})
	w.Destroy(sign)
	// Output: goodbye, sign
}

func ExampleArchetype2_CreateBatch() {
	w := ecs.NewWorld(1)
	movers := ecs.NewArchetype2[Position, Velocity](w)
	made, _ := movers.CreateBatch(nil, 1000, func(i int) (Position, Velocity) { return Position{X: float64(i)}, Velocity{} })
	fmt.Println(len(made), *ecs.Of[Position](w).Get(made[999]))
	// Output: 1000 {999 0}
}

func ExampleWorld_Commands() {
	w := newWorld()
	e, _ := w.Commands().Create(Position{})
	fmt.Println(w.Pending(e), w.Alive(e))
	w.Tick()
	fmt.Println(w.Pending(e), w.Alive(e))
	// Output:
	// true false
	// false true
}

func ExampleWorld_SetParent() {
	w := ecs.NewWorld(1)
	ship, _ := w.Create()
	turret, _ := w.Create()
	w.SetParent(turret, ship)
	w.Destroy(ship)
	fmt.Println(w.Alive(turret))
	// Output: false
}

func ExampleRegisterRelation() {
	type OwnedBy ecs.Link

	w := ecs.NewWorld(1)
	owners := ecs.RegisterRelation[OwnedBy](w, ecs.DestroyWithTarget)
	hero, _ := w.Create(ecs.Name("hero"))
	sword, _ := w.Create(ecs.Name("sword"))
	owners.Set(sword, hero)

	for e := range owners.Sources(hero) {
		fmt.Println(w.Describe(e), "belongs to", w.Describe(owners.Target(e)))
	}
	w.Destroy(hero)
	fmt.Println(w.Alive(sword))
	// Output:
	// "sword" belongs to "hero"
	// false
}

func ExampleQuery1_Among() {
	type Hunts ecs.Link

	w := newWorld()
	hunts := ecs.RegisterRelation[Hunts](w, ecs.RemoveLink)
	deer, _ := w.Create(Label{Text: "deer"})
	_, _ = w.Create(Label{Text: "wolf"}, Hunts{Target: deer})

	labelled := ecs.NewQuery1[Label](w)
	for _, label := range labelled.Among(hunts.Sources(deer)) {
		fmt.Println("hunter:", label.Text)
	}
	for _, label := range labelled.Among(hunts.Targets()) {
		fmt.Println("hunted:", label.Text)
	}
	// Output:
	// hunter: wolf
	// hunted: deer
}

func ExampleChangeSystem() {
	w := newWorld()
	w.AddSystems(ecs.Regular, ecs.ChangeSystem(w, "tell", func(_ ecs.Entity, now, before *Label) {
		fmt.Println(before, "became", now)
	}))
	sign, _ := w.Create(Label{Text: "Open"})
	w.Tick()
	w.Tick()
	ecs.Of[Label](w).Get(sign).Text = "Closed"
	w.Tick()
	// Output:
	// <nil> became &{Open}
	// &{Open} became &{Closed}
}

func ExamplePatch() {
	w := newWorld()
	w.DefinePrefab("cloud", func(e ecs.Entity) error {
		w.Set(e, Position{X: 1, Y: 80})
		return nil
	})
	cloud, _ := w.Spawn("cloud", ecs.Patch(Position{X: 300}, "X"))
	w.Tick()
	fmt.Println(*ecs.Of[Position](w).Get(cloud))
	// Output: {300 80}
}

func ExampleReadConfig() {
	type Rules struct{ Lives int }

	w := ecs.NewWorld(1)
	ecs.RegisterConfig(w, Rules{Lives: 3})
	rules := ecs.ReadConfig[Rules](w)
	w.SwapScene(ecs.Swap{Scene: "hard", Config: []any{Rules{Lives: 1}}})
	fmt.Println(rules.Lives)
	// Output: 1
}

func ExampleWorld_Restore() {
	w := newWorld()
	ship, _ := w.Create(Position{X: 1})
	before := w.Snapshot()
	w.Destroy(ship)
	if err := w.Restore(before); err != nil {
		fmt.Println(err)
	}
	fmt.Println(*ecs.Of[Position](w).Get(ship))
	// Output: {1 0}
}

func ExampleQuery1_Jobs() {
	w := newWorld()
	ship, _ := w.Create(Position{})
	ecs.NewQuery1[Position](w).Jobs(func(c ecs.Chunk1[Position], _ *ecs.Commands) {
		positions := c.Get()
		for i := range positions {
			positions[i].Y--
		}
	})
	w.WaitJobs()
	fmt.Println(*ecs.Of[Position](w).Get(ship))
	// Output: {0 -1}
}
