package flint_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// startYard plays a game of one scene, which has the prefab "goblin".
func startYard(scene string, setup func(*ecs.World)) *flint.Game {
	game, err := flint.New(context.Background(), flint.Options{Setup: setup, Source: scenes.FromFS(fstest.MapFS{
		"yard.json": {Data: []byte(scene)},
		"game.json": {Data: []byte(`{"start": "yard", "scenes": {"yard": "yard.json"}, "prefabs": {
			"goblin": {"components": {"Health": {"points": 5, "max": 5}}}}}`)},
	})})
	if err != nil {
		log.Fatal(err)
	}
	return game
}

func advance(game *flint.Game, ticks int) {
	if err := game.Step(context.Background(), ticks); err != nil {
		log.Fatal(err)
	}
}

func ExampleNew() {
	game := startYard(`{"entities": [{"name": "hero", "components": {"Transform": {}, "TopDown": {"speed": 60}}}]}`, nil)
	input.Of(game.World).Press("right")
	advance(game, 30)
	fmt.Println(ecs.Of[spatial.Transform](game.World).Get(game.World.Find("hero")).X)
	// Output: 30
}

func Example_componentOfYourOwn() {
	type Turn struct {
		Degrees float64 `json:"degrees" validate:"gte=-180,lte=180"`
	}
	game := startYard(`{"entities": [{"components": {"Transform": {}, "Timer": {"seconds": 0.5, "fire": {"Turn": {}}}}}]}`, func(w *ecs.World) {
		scenes.RegisterSingleFire(w, Turn{Degrees: 90})
		w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "turn", func(_ ecs.Entity, turn *Turn) { fmt.Println(turn.Degrees) }))
	})
	advance(game, 60)
	// Output: 90
}

func Example_defaultsAndPatches() {
	game := startYard(`{"entities": []}`, nil)
	w := game.World
	goblin, _ := w.Spawn("goblin", ecs.Patch(gameplay.Health{Points: 1}, "Points"), scenes.Default[gameplay.Chaser](w))
	advance(game, 1)
	health := ecs.Of[gameplay.Health](w).Get(goblin)
	fmt.Println(health.Points, "of", health.Max, "at a speed of", ecs.Of[gameplay.Chaser](w).Get(goblin).Speed)
	// Output: 1 of 5 at a speed of 50
}
