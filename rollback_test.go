package flint_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/randomlogic"
	"github.com/flintecs/flint/scenes"
)

func openWorld(t *testing.T, options flint.Options) *ecs.World {
	t.Helper()
	game, err := flint.New(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(game.World.Close)
	game.World.OnError(func(error) {}) // Random logic has its faults.
	return game.World
}

// tickWith holds actions that depend on the tick and on a guess.
func tickWith(w *ecs.World, guess uint64) {
	in, random := input.Of(w), ecs.NewRand(w.Now()/20+guess)
	for _, action := range []string{"left", "right", "up", "down", "fire"} {
		if in.Release(action); random.Int(0, 2) == 0 {
			in.Press(action)
		}
	}
	w.Tick()
}

// One world runs ahead on wrong input, as online play does, and rolls back.
func TestRollingBackChangesNothing(t *testing.T) {
	games := map[string]flint.Options{}
	for _, scene := range []string{"village", "cave", "lair"} {
		games[scene] = flint.Options{Source: scenes.FromFS(os.DirFS("web/demo")), Scene: scene}
	}
	for seed := range uint64(12) {
		games[fmt.Sprint("random logic ", seed)] = flint.Options{Source: scenes.FromFS(randomlogic.Game(seed)), Seed: seed}
	}
	for name, options := range games {
		straight, rolling := openWorld(t, options), openWorld(t, options)
		var older, newer ecs.Checkpoint
		for rolling.Now() < 480 && straight.SceneReady() {
			rolling.Checkpoint(&older)
			for range 4 {
				tickWith(rolling, 99)
			}
			rolling.Checkpoint(&newer)
			tickWith(rolling, 7)
			rolling.Rewind(&newer)
			rolling.Rewind(&older)
			for range 6 {
				tickWith(rolling, 0)
				tickWith(straight, 0)
			}
			if straight.SceneReady() && straight.Hash() != rolling.Hash() {
				t.Fatalf("%s: the worlds differ in tick %d", name, straight.Now())
			}
		}
	}
}

func TestAWarmRollbackDoesNotAllocate(t *testing.T) {
	w := openWorld(t, flint.Options{Source: scenes.FromFS(os.DirFS("web/demo")), Scene: "village"})
	for range 600 {
		w.Tick()
	}
	var c ecs.Checkpoint
	w.Checkpoint(&c)
	roll := func() {
		for range 4 {
			for range 8 {
				w.Tick()
			}
			w.Rewind(&c)
			w.Checkpoint(&c)
		}
	}
	roll()
	if places := allocs.During(roll); places != nil {
		t.Error(places)
	}
}
