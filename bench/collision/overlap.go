package main

// This file is timed against commit bc49a0d too. So it uses only what that release has, and nothing from the files beside it.

import (
	"cmp"
	"errors"
	"math/rand/v2"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/bench/harness"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
)

// hunter flies at its prey, and keeps clear of the others by asking the Space, as in examples/arena.
type hunter struct{ Prey ecs.Entity }

// hunt is a game of 10,000 hunters and two heroes, among walls in a square of 2,048.
type hunt struct {
	world *ecs.World
	// neighbours counts what the hunters have found.
	neighbours int
	fault      error
}

func (h *hunt) setUp(w *ecs.World) {
	const speed, agility, room = 50, 2, 12
	w.OnError(func(err error) { h.fault = cmp.Or(h.fault, err) })
	places, space := ecs.Of[spatial.Transform](w), collision.SpaceOf(w)
	pack := []string{"enemy"}
	var near []collision.Hit

	steer := func(e ecs.Entity, self *hunter, place *spatial.Transform, velocity *spatial.Velocity) {
		here := place.Position()
		course := places.Get(self.Prey).Position().Sub(here).Unit()
		near = space.OverlapCircle(near[:0], here, room, collision.Filter{Mask: pack, Ignore: e})
		for _, other := range near {
			course = course.Add(other.Normal)
		}
		h.neighbours += len(near)
		now := spatial.Vec(*velocity)
		change := course.Unit().Scale(speed).Sub(now)
		*velocity = spatial.Velocity(now.Add(change.Scale(agility * ecs.TickSeconds)))
	}
	w.InsertBefore("spatial.Movement", ecs.NewQuery3[hunter, spatial.Transform, spatial.Velocity](w).System("Hunters", steer))
}

func (h *hunt) create(components ...any) ecs.Entity {
	e, err := h.world.Create(components...)
	h.fault = cmp.Or(h.fault, err)
	return e
}

func (h *hunt) load() {
	const side, block = 2048, 256
	wall := func(x, y, width, height float64) {
		h.create(spatial.Transform{X: x, Y: y}, collision.Collider{Shape: collision.Box, Width: width, Height: height, Solid: true})
	}
	for _, edge := range []float64{-8, side + 8} {
		wall(edge, side/2, 16, side+32)
		wall(side/2, edge, side+32, 16)
	}
	for y := 0.0; y < side; y += block {
		for x := 0.0; x < side; x += block {
			wall(x+block/2, y+8, block/2, 16)
		}
	}

	var heroes [2]ecs.Entity
	for i := range heroes {
		heroes[i] = h.create(spatial.Transform{X: side * (0.25 + 0.5*float64(i)), Y: side/2 + 48}, gameplay.MoveForward{Speed: 60, Turn: 40},
			collision.Collider{Shape: collision.Circle, Radius: 5, Layer: "hero"})
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 10_000 {
		// Between the rows of walls.
		x, y := 8+random.Float64()*(side-16), float64(block*random.IntN(side/block))+24+random.Float64()*(block-32)
		h.create(spatial.Transform{X: x, Y: y}, spatial.Velocity{}, hunter{heroes[int(2*x/side)]},
			collision.Collider{Shape: collision.Circle, Radius: 5, Layer: "enemy"})
	}
}

func measureOverlaps(b *harness.Bench) error {
	const warmUp, ticks = 300, 20
	h := &hunt{}
	h.world = flint.NewWorld(1, h.setUp)
	h.world.SwapScene(ecs.Swap{Scene: "overlap-10k", Load: h.load})
	run := func(n int) {
		h.neighbours = 0
		for range n {
			h.world.Tick()
		}
	}
	run(warmUp)
	best, err := b.Best(harness.Side{Run: func() { run(ticks) }})
	if err = cmp.Or(err, h.fault); err != nil {
		return err
	}
	if h.neighbours == 0 {
		return errors.New("overlap-10k: no hunter found a neighbour")
	}
	b.Notef("overlap-10k: %.2f ms a tick; the last round found %d neighbours", best[0].Seconds()*1e3/ticks, h.neighbours)
	return nil
}
