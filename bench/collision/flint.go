package main

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/exactgeom"
	"github.com/flintecs/flint/spatial"
)

// game is a stock world, so a tick runs every stock system.
type game struct {
	world            *ecs.World
	bodies, triggers []ecs.Entity
}

func newGame(f *field) *game {
	g := &game{world: flint.NewWorld(1, nil)}
	g.world.SwapScene(ecs.Swap{Scene: workload, Load: func() {
		for _, t := range f.Triggers {
			g.triggers = append(g.triggers, g.create(t, collision.Trigger{}))
		}
		for _, t := range f.Bodies {
			g.bodies = append(g.bodies, g.create(t, spatial.Velocity{X: t.VX, Y: t.VY}))
		}
	}})
	return g
}

func (g *game) create(t thing, role any) ecs.Entity {
	shape := collision.Collider{Shape: collision.Box, Width: t.Width, Height: t.Height}
	if t.Circle {
		shape = collision.Collider{Shape: collision.Circle, Radius: t.Width / 2}
	}
	e, err := g.world.Create(spatial.Transform{X: t.X, Y: t.Y, Rotation: t.Rotation}, shape, role)
	if err != nil {
		panic(err)
	}
	return e
}

func (g *game) side() harness.Side {
	return harness.Side{Name: "flint", Prepare: g.turnRound, Run: g.round, Check: func() (sum float64) {
		transforms := ecs.Of[spatial.Transform](g.world)
		for _, e := range g.bodies {
			sum += transforms.Get(e).X + transforms.Get(e).Y
		}
		return math.Round(sum)
	}}
}

func (g *game) turnRound() {
	velocities := ecs.Of[spatial.Velocity](g.world)
	for _, e := range g.bodies {
		v := velocities.Get(e)
		v.X, v.Y = -v.X, -v.Y
	}
}

func (g *game) round() {
	for range ticksPerRound {
		g.world.Tick()
	}
}

// allocations counts them over one round, after the bodies have been there and back.
func (g *game) allocations() uint64 {
	var before, after runtime.MemStats
	for range 3 {
		g.turnRound()
		runtime.ReadMemStats(&before)
		g.round()
		runtime.ReadMemStats(&after)
	}
	return after.Mallocs - before.Mallocs
}

// verify checks the last tick's contacts against the exact test, and returns their number. A contact
// is right if the two overlap now, or if it is new and the body's last step crossed the trigger.
func (g *game) verify(f *field) (int, error) {
	found := map[[2]ecs.Entity]collision.Phase{}
	for c := range collision.SpaceOf(g.world).Contacts() {
		found[[2]ecs.Entity{c.Trigger, c.Entity}] = c.Phase
	}
	transforms, velocities := ecs.Of[spatial.Transform](g.world), ecs.Of[spatial.Velocity](g.world)
	byX := make([]int, len(f.Triggers))
	for i := range byX {
		byX[i] = i
	}
	slices.SortFunc(byX, func(a, b int) int { return cmp.Compare(f.Triggers[a].X, f.Triggers[b].X) })

	// No trigger reaches a body whose centre is this far from its own along an axis.
	const reach = 80
	pairs := 0
	for i, body := range g.bodies {
		at, step := transforms.Get(body), velocities.Get(body).Step()
		shape := f.Bodies[i].exactAt(at.X, at.Y)
		first, _ := slices.BinarySearchFunc(byX, at.X-reach, func(k int, x float64) int { return cmp.Compare(f.Triggers[k].X, x) })
		for _, k := range byX[first:] {
			t := f.Triggers[k]
			if t.X > at.X+reach {
				break
			}
			if math.Abs(t.Y-at.Y) > reach {
				continue
			}
			pair, zone := [2]ecs.Entity{g.triggers[k], body}, t.exactAt(t.X, t.Y)
			phase, overlaps := found[pair], exactgeom.Overlap(shape, zone)
			delete(found, pair)
			right := overlaps == (phase == collision.Enter || phase == collision.Stay)
			if !overlaps && (phase == collision.Enter || phase == 0) {
				right = exactgeom.Crossed(shape, -step.X, -step.Y, zone) == (phase == collision.Enter)
			}
			if !right {
				return 0, fmt.Errorf("body %d and trigger %d: Flint says %v, and the exact test disagrees", i, k, phase)
			}
			if phase == collision.Enter || phase == collision.Stay {
				pairs++
			}
		}
	}
	if len(found) > 0 {
		return 0, fmt.Errorf("%d of Flint's contacts are between things that lie far apart", len(found))
	}
	return pairs, nil
}
