// Command logic measures Bind beside the same work in Go, and Tween beside Phaser's tweens.
package main

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

const (
	usual         = 10_000
	ticksPerRound = 30
	// tweenSeconds outlasts any run, so that every tick does the same work.
	tweenSeconds = 100
)

// Orbit is a game's own component, which both sides read and write.
type Orbit struct {
	Gain   float64 `json:"gain"`
	Phase  float64 `json:"phase"`
	Height float64 `json:"height"`
}

// newWorld makes a whole game with n instances of a prefab, at x from 0 up.
func newWorld(components string, n int, setup func(*ecs.World)) (*ecs.World, error) {
	var entities strings.Builder
	for i := range n {
		fmt.Fprintf(&entities, `,{"prefab": "p", "components": {"Transform": {"x": %d}}}`, i)
	}
	game, err := flint.New(context.Background(), flint.Options{
		Source: scenes.FromFS(fstest.MapFS{
			"game.json": {Data: []byte(`{"start": "main", "scenes": {"main": "main.json"}, "prefabs": {"p": {"components": {` + components + `}}}}`)},
			"main.json": {Data: []byte(`{"entities": [{"name": "hero", "components": {"Transform": {}, "Velocity": {"x": 60}}}` + entities.String() + `]}`)},
		}),
		Setup: func(w *ecs.World) {
			if scenes.Register(w, Orbit{Gain: 0.5}); setup != nil {
				setup(w)
			}
		},
	})
	if err != nil {
		return nil, err
	}
	return game.World, nil
}

func side(name string, w *ecs.World) harness.Side {
	orbits := ecs.NewQuery2[spatial.Transform, Orbit](w)
	return harness.Side{
		Name: name,
		Run: func() {
			for range ticksPerRound {
				w.Tick()
			}
		},
		Check: func() (sum float64) {
			for _, row := range orbits.All() {
				sum += row.A.X + row.A.Y + row.B.Height
			}
			return math.Round(sum)
		},
	}
}

func bound(n int) (*ecs.World, error) {
	return newWorld(`"Orbit": {}, "Bind": {
		"self.Transform.y": "hero.Transform.x * self.Orbit.gain", "self.Orbit.height": "self.Transform.x + self.Orbit.phase"}`, n, nil)
}

// byHand is the Bind of bound as a system, with a Get for each field.
func byHand(w *ecs.World) {
	places, orbits := ecs.Of[spatial.Transform](w), ecs.Of[Orbit](w)
	var hero ecs.Entity
	system := ecs.EntitySystem("ByHand", ecs.NewQuery(w, ecs.All[Orbit]()), func(list []ecs.Entity) {
		for _, e := range list {
			y, height := places.Get(hero).X*orbits.Get(e).Gain, places.Get(e).X+orbits.Get(e).Phase
			places.Get(e).Y, orbits.Get(e).Height = y, height
		}
	})
	system.Reset = func() { hero = w.Find("hero") }
	w.InsertBefore("spatial.Throws", system)
}

func tweened(n int) (*ecs.World, error) {
	w, err := newWorld(`"Orbit": {}`, n, nil)
	if err != nil {
		return nil, err
	}
	for _, e := range ecs.NewQuery(w, ecs.All[Orbit]()).AppendEntities(nil) {
		logic.Fire(w, e, logic.Tween{By: logic.Assign("self.Transform.x", 300, "self.Transform.y", 200), Seconds: tweenSeconds, Ease: "inOutQuad"})
	}
	w.Tick()
	return w, nil
}

func compareBinds(b *harness.Bench) error {
	plain, err := newWorld(`"Orbit": {}`, usual, byHand)
	if err != nil {
		return err
	}
	return compare(b, "bind-10k", bound, side("go", plain))
}

func compareTweens(b *harness.Bench) error {
	phaser, err := phaserSide()
	if err != nil {
		return err
	}
	return compare(b, "tween-10k", tweened, phaser)
}

func compare(b *harness.Bench, workload string, makeWorld func(n int) (*ecs.World, error), peer harness.Side) error {
	w, err := makeWorld(usual)
	if err == nil {
		err = b.Compare(workload, ticksPerRound, side("flint", w), peer)
	}
	if err != nil {
		return err
	}
	large, err := makeWorld(10 * usual)
	if err != nil {
		return err
	}
	best, err := b.Best(harness.Side{Run: side("", w).Run}, harness.Side{Run: side("", large).Run})
	b.Notef("%s with ten times the entities costs %.1f times as much", workload, float64(best[1])/float64(best[0]))
	return err
}

func run(b *harness.Bench) (err error) {
	if b.Wants("bind-10k") {
		err = compareBinds(b)
	}
	if err == nil && b.Wants("tween-10k") {
		err = compareTweens(b)
	}
	return err
}

func main() {
	harness.Main(harness.Suite{
		Name: "logic", Run: run, Browser: true, Rounds: 10,
		Scripts: []string{"node_modules/phaser/dist/phaser.min.js", "logic/phaser.js"},
	})
}
