package collision_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/exactgeom"
)

// brawl is a room with odd solids, and Bodies of every kind that are kicked about.
type brawl struct {
	*stage
	bodies, rocks []ecs.Entity
}

func newBrawl(t *testing.T, seed int, speeds ...float64) brawl {
	d, s := newDice(seed, 1), brawl{stage: newStage(t)}
	s.room(140)
	for range 8 {
		s.rocks = append(s.rocks, s.add("rock", d.place(100), solid(d.shape())))
	}
	for len(s.bodies) < 36 {
		shape, place := d.shape(), d.place(110)
		b := rigid{Mass: []float64{1, 1, 0.1, 20}[d.IntN(4)], Bounce: []float64{0, 0, 0.5, 1}[d.IntN(4)], Gravity: xy{Y: float64(600 * d.IntN(2))}, OnHit: say("hit")}
		e := s.add("body", place, shape, speed{}, b)
		if len(s.space.Met(nil, e, filter{})) > 0 {
			s.Destroy(e)
		} else {
			s.bodies = append(s.bodies, e)
		}
	}
	s.control(func() {
		for _, e := range s.bodies {
			if s.Rand().Int(0, 40) == 0 {
				*s.speed(e) = speed(xy{X: speeds[s.Rand().Int(0, len(speeds)-1)]}.Rotate(float64(s.Rand().Int(0, 23) * 15)))
			}
		}
	})
	return s
}

func (s *stage) exact(e ecs.Entity) exactgeom.Shape { return exactShape(s.collider(e), *s.place(e)) }

// deeper reports whether no shift by a distance frees a from b.
func deeper(a, b exactgeom.Shape, distance float64) bool {
	for degrees := -5; degrees < 360; degrees += 5 {
		if d := (xy{X: distance * float64(min(degrees+5, 1))}).Rotate(float64(degrees)); !exactgeom.Overlap(a.Moved(d.X, d.Y), b) {
			return false
		}
	}
	return true
}

func boundsMeet(a, b exactgeom.Shape) bool {
	aLow, aHigh := a.Bounds()
	bLow, bHigh := b.Bounds()
	return aLow[0] < bHigh[0] && bLow[0] < aHigh[0] && aLow[1] < bHigh[1] && bLow[1] < aHigh[1]
}

func TestBodiesStayOutOfSolidsAndEachOther(t *testing.T) {
	for seed := range 4 {
		s := newBrawl(t, seed, 60, 300, []float64{600, 20_000}[seed%2])
		for tick := range 240 {
			s.Tick()
			shapes := make([]exactgeom.Shape, len(s.bodies))
			for i, e := range s.bodies {
				shapes[i] = s.exact(e)
				if low, high := shapes[i].Bounds(); !(max(-low[0], -low[1], high[0], high[1]) <= 140+1e-6) {
					t.Fatalf("seed %d, tick %d: %v is out at %v", seed, tick, e, *s.place(e))
				}
				if (tick+i)%4 != 0 {
					continue
				}
				for _, rock := range s.rocks {
					if shape := s.exact(rock); boundsMeet(shapes[i], shape) && deeper(shapes[i], shape, 1e-5) {
						t.Fatalf("seed %d, tick %d: %v is in the solid %v", seed, tick, shapes[i], shape)
					}
				}
				for j, other := range shapes[:i] {
					if boundsMeet(shapes[i], other) && deeper(shapes[i], other, 0.5) {
						t.Fatalf("seed %d, tick %d: %v is in %v: %v, %v", seed, tick, e, s.bodies[j], shapes[i], other)
					}
				}
			}
		}
		if len(s.log) < 500 || len(s.faults) > 0 {
			t.Errorf("seed %d: %d hits, and the faults %q", seed, len(s.log), s.faults)
		}
	}
}

func TestBodiesGainNoEnergy(t *testing.T) {
	for seed := range 3 {
		s := newBrawl(t, seed, 400)
		s.run(60)
		s.RemoveSystem("steer")
		energy := func() (sum float64) {
			for _, e := range s.bodies {
				b := ecs.Of[rigid](s.World).Get(e)
				v := xy(*s.speed(e)).Add(b.Gravity.Scale(1.0 / 120))
				sum += b.Mass * (v.Dot(v)/2 + b.Gravity.Y*(140-s.place(e).Y))
			}
			return sum
		}
		least := energy()
		for tick := range 400 {
			s.Tick()
			now := energy()
			if now > least*1.02 {
				t.Fatalf("seed %d, tick %d: the energy has risen from %v to %v", seed, tick, least, now)
			}
			least = min(least, now)
		}
	}
}

func TestARestoredBrawlRunsOnAlike(t *testing.T) {
	build := func() brawl {
		s := newBrawl(t, 7, 60, 900)
		s.wall(-120, 60, 30, 10, speed{X: 40, Y: -10})
		s.zone("zone", 0, 0, box(90, 90), trigger{})
		return s
	}
	s := build()
	for round := range 8 {
		other := build()
		other.run(round)
		if err := other.Restore(s.Snapshot()); err != nil {
			t.Fatal(err)
		}
		s.log, other.log = nil, nil
		s.run(17)
		if other.run(17); s.Hash() != other.Hash() || len(s.log) == 0 || fmt.Sprint(s.log) != fmt.Sprint(other.log) {
			t.Fatalf("round %d: the runs differ", round)
		}
	}
}

// newHorde steers Bodies of width 10 straight at a goal.
func newHorde(t *testing.T, count int, pace float64, shape func(int) collision.Collider, goal func(tick uint64) xy) (*stage, []ecs.Entity) {
	s := newStage(t)
	s.room(200)
	var all []ecs.Entity
	for i := range count {
		all = append(all, s.body("imp", float64(i%25*13-180), float64(i/25*13-180), 0, 0, shape(i), rigid{Mass: 1}, Steered{}))
	}
	s.control(func() {
		for _, e := range all {
			*s.speed(e) = speed(goal(s.Now()).Sub(s.place(e).Position()).Unit().Scale(pace))
		}
	})
	return s, all
}

func TestACrowdOverlapsByAtMost30Percent(t *testing.T) {
	goals := map[string]func(uint64) xy{
		"corner": func(uint64) xy { return xy{X: 300, Y: 300} },
		"roving": func(tick uint64) xy { return xy{X: 120}.Rotate(float64(tick)) },
	}
	for name, goal := range goals {
		for kind, shape := range []collision.Collider{circle(5), box(10, 10)} {
			for _, pace := range []float64{50, 240} {
				s, all := newHorde(t, 300-200*kind, pace, func(int) collision.Collider { return shape }, goal)
				for tick := range 500 {
					s.Tick()
					for i := 0; tick%10 == 0 && i < len(all); i++ {
						a := s.place(all[i]).Position()
						for _, e := range all[:i] {
							way := a.Sub(s.place(e).Position())
							if apart := []float64{way.Length(), max(math.Abs(way.X), math.Abs(way.Y))}[kind]; apart < 7 || max(math.Abs(a.X), math.Abs(a.Y)) > 195+1e-6 {
								t.Fatalf("%s, %s at %v, tick %d: one at %v is %v from another", name, shape.Shape, pace, tick, a, apart)
							}
						}
					}
				}
			}
		}
	}
}

func TestACrowdGetsThroughADoor(t *testing.T) {
	for _, width := range []float64{24, 32} {
		s, all := newHorde(t, 100, 60, func(int) collision.Collider { return circle(5) }, func(uint64) xy { return xy{} })
		s.wall(-100-width/2, 0, 200, 16)
		s.wall(100+width/2, 0, 200, 16)
		s.InsertAfter("steer", ecs.System{Name: "on", Update: func() {
			for _, e := range all {
				if p := s.place(e); p.Y > -4 {
					*s.speed(e) = speed{Y: 60}
				} else if math.Abs(p.X) > width {
					s.speed(e).X = -math.Copysign(50, p.X)
				}
			}
		}})
		s.run(1500)
		for _, e := range all {
			if s.place(e).Y < 8 {
				t.Fatalf("a door of %v: one is still at %v", width, s.place(e))
			}
		}
	}
}

func TestACrowdMakesWayForMassZero(t *testing.T) {
	s, all := newHorde(t, 300, 60, func(int) collision.Collider { return circle(5) }, func(uint64) xy { return xy{} })
	s.run(300)
	plough := s.body("plough", -170, 1, 90, 0, circle(5), rigid{})
	for tick := range 220 {
		s.Tick()
		for i, e := range append(all, plough) {
			for _, other := range all[:i*(1-min(tick%10, 1))] {
				if apart := s.place(e).Position().Sub(s.place(other).Position()).Length(); apart < 7 {
					t.Fatalf("tick %d: %s is %v from another", tick, s.names[e], apart)
				}
			}
		}
	}
	s.expectAt(plough, 160, 1)
}

func TestASteadyTickOfBodiesAllocatesNothing(t *testing.T) {
	horde, _ := newHorde(t, 200, 90, func(i int) collision.Collider { return []collision.Collider{circle(5), box(10, 10)}[i%2] },
		func(tick uint64) xy { return xy{X: 190}.Rotate(float64(3 * tick)) })
	brawl := newBrawl(t, 1, 60, 900)
	for _, e := range brawl.bodies {
		b := ecs.Of[rigid](brawl.World).Get(e)
		b.OnHit, b.Monitor = nil, true
	}
	for _, s := range []*stage{horde, brawl.stage} {
		s.SetTracer(nil)
		s.run(1500) // Lists grow to the most that any tick has needed.
		if places := allocs.During(func() { s.run(50) }); len(places) > 0 {
			t.Errorf("allocations in 50 ticks: %q", places)
		}
	}
}
