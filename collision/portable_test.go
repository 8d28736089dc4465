package collision_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
)

// One digest must hold natively, in wasm, and where multiplies fuse with adds (GOAMD64=v3, arm64). It
// changes with any change to the arithmetic, and so says that recorded games will replay differently.
func TestResultsAreTheSameOnEveryMachine(t *testing.T) {
	s, random, digest := newStage(t), ecs.NewRand(1), fnv.New64a()
	number := random.Float
	shape := func(i int) collision.Collider {
		c := [3]collision.Collider{
			box(number(4, 30), number(4, 30)), circle(number(2, 15)),
			polygon(0, 0, number(20, 30), number(-5, 5), number(5, 9), number(5, 9), number(-5, 5), number(20, 30)),
		}[i%3]
		c.Offset.X, c.Walks = number(-3, 3), i%2 == 0
		return c
	}
	place := func() at { return at{X: number(-150, 150), Y: number(-150, 150), Rotation: number(0, 360)} }
	var bodies []ecs.Entity
	for i := range 45 {
		s.add("rock", place(), solid(shape(i)), speed{X: float64(i % 2 * 20)})
		s.add(fmt.Sprint("zone", i), place(), shape(i), trigger{})
		bodies = append(bodies, s.add(fmt.Sprint("body", i), place(), shape(i), speed{}))
	}
	for range 120 {
		s.Tick()
		for _, e := range bodies {
			p, v := s.place(e), s.speed(e)
			v.X, v.Y = v.X-p.X, v.Y-p.Y
			fmt.Fprint(digest, math.Float64bits(p.X), math.Float64bits(p.Y))
		}
		for _, h := range s.space.CastCircle(s.space.CastRay(nil, place().Position(), xy{}, filter{}), place().Position(), xy{}, 3, filter{}) {
			fmt.Fprint(digest, h.At, h.Normal, h.Distance)
		}
	}
	fmt.Fprint(digest, s.log)
	if got := digest.Sum64(); got != 0xea46fed8abd5cbb4 {
		t.Errorf("the digest is %#x", got)
	}
}
