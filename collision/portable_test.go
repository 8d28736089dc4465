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

func TestBodiesAreTheSameOnEveryMachine(t *testing.T) {
	s, random, digest := newStage(t), ecs.NewRand(2), fnv.New64a()
	number := random.Float
	shape := func(i int) collision.Collider {
		return [3]collision.Collider{box(number(6, 14), number(6, 14)), circle(number(3, 7)), polygon(0, 0, number(9, 14), 1, number(0, 5), 12)}[i%3]
	}
	s.room(90)
	s.add("ramp", at{Y: 60, Rotation: 20}, solid(box(90, 6)))
	s.wall(-60, 80, 40, 6, speed{X: 7, Y: -11})
	var bodies []ecs.Entity
	for i := range 90 {
		b := rigid{Mass: number(0.3, 4), Bounce: float64(i%4) / 3, Drag: float64(i % 5 * 9), Gravity: xy{X: 13, Y: float64(i % 2 * 700)}, OnHit: say("hit")}
		place := at{X: number(-70, 70), Y: number(-70, 30), Rotation: float64(i%2) * number(0, 360)}
		e := s.add(fmt.Sprint("body", i), place, shape(i), speed{X: number(-300, 300)}, b)
		if bodies = append(bodies, e); i%6 == 0 || i%6 == 1 {
			ecs.Of[Steered](s.World).Add(e, Steered{})
		}
	}
	s.control(func() {
		for _, e := range bodies {
			if ecs.Of[Steered](s.World).Get(e) != nil {
				*s.speed(e) = speed(s.place(e).Position().Unit().Scale(-80))
			}
		}
	})
	for range 300 {
		s.Tick()
		for _, e := range bodies {
			fmt.Fprint(digest, *s.place(e), *s.speed(e))
		}
		for _, h := range s.space.BodyHits() {
			fmt.Fprint(digest, h.At, h.Normal, h.Speed)
		}
	}
	if got := digest.Sum64(); got != 0x3fe19de3075c2d35 || len(s.log) < 1000 {
		t.Errorf("the digest is %#x, of %d hits", got, len(s.log))
	}
}
