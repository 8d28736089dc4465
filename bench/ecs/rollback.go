package main

import (
	"context"
	"os"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// compareRollback sets a checkpoint, a rewind and 8 ticks of the demo's village beside those ticks alone.
func compareRollback(b *harness.Bench) error {
	const ticks, repeats = 8, 20
	var sides []harness.Side
	for _, name := range []string{"flint", "ticks"} {
		game, err := flint.New(context.Background(), flint.Options{Source: scenes.FromFS(os.DirFS("../web/demo")), Scene: "village"})
		if err != nil {
			return err
		}
		if err := game.Step(context.Background(), 600); err != nil {
			return err
		}
		var start, latest ecs.Checkpoint
		w := game.World
		w.Checkpoint(&start)
		sides = append(sides, harness.Side{
			Name: name,
			// The tick after the rewind warms the caches again.
			Prepare: func() { w.Rewind(&start); w.Tick() },
			Run: func() {
				for range repeats {
					if name == "flint" {
						w.Checkpoint(&latest)
						w.Rewind(&latest)
					}
					for range ticks {
						w.Tick()
					}
				}
			},
			Check: func() float64 { return float64(w.Hash() >> 11) },
		})
	}
	return b.Compare("rollback", repeats, sides[0], sides[1])
}
