package collision_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

const bothAxes = spatial.AxisX | spatial.AxisY

// steer runs f in each tick, where controllers do.
func (s *stage) steer(f func(tick float64)) {
	s.InsertBefore("spatial.Movement", ecs.System{Name: "steer", Update: func() { f(float64(s.Now())) }})
}

func TestAGlideLandsExactlyAndLeavesVelocityAlone(t *testing.T) {
	for name, components := range map[string][]any{
		"bare": {}, "mover": {speed{X: 77, Y: 60}}, "shape": {box(8, 8)}, "solid": {solid(box(8, 8)), speed{X: 77, Y: 60}},
		"body": {box(8, 8), speed{X: 77, Y: 60}}, "shot": {box(8, 8), speed{X: 77, Y: 60}, Shot{}},
	} {
		s := newStage(t)
		s.wall(0, 14, 1e4, 4)
		e := s.add(name, append(components, at{X: 0.1})...)
		goal := func(tick float64) float64 { return 100 * math.Sin(tick) / 3 }
		s.steer(func(tick float64) {
			s.space.Glide(e, spatial.AxisX, at{X: 1e3})
			s.space.Glide(e, spatial.AxisX, at{X: goal(tick)})
		})
		for tick := 1.0; tick <= 30; tick++ {
			if s.Tick(); s.place(e).X != goal(tick) {
				t.Fatalf("the %s is at %v, want %v", name, s.place(e).X, goal(tick))
			}
		}
		if v := s.speed(e); v != nil && (v.X != 77 || s.place(e).Y != map[string]float64{"mover": 30, "solid": 30, "body": 8, "shot": 30}[name]) {
			t.Errorf("the %s is at %v with %v", name, *s.place(e), *v)
		}
	}
}

func TestAGlideIsSweptAndOnlyABodyIsBlocked(t *testing.T) {
	s := newStage(t)
	s.wall(50, 0, 2, 500)
	s.zone("zone", 80, 0, box(2, 500), trigger{})
	hero, coin, cart := s.hero(0, 0, 0, 0), s.add("coin", at{}, box(8, 8)), s.add("cart", at{})
	s.SetParent(s.add("load", at{Y: 20}, spatial.Offset{Y: 20}, box(8, 8)), cart)
	s.steer(func(float64) {
		for _, e := range []ecs.Entity{hero, coin, cart} {
			s.space.Glide(e, bothAxes, at{X: 100, Y: 10})
		}
	})
	s.run(1)
	s.expectAt(hero, 45, 10)
	s.expectAt(coin, 100, 10)
	s.expect("1 enter zone coin", "1 enter zone load")
}

func TestAGlideAtTheWrongTimeIsAJump(t *testing.T) {
	s := newStage(t)
	s.wall(50, 0, 2, 500)
	early, late := s.hero(0, 0, 0, 0), s.hero(0, 20, 0, 0)
	s.AddSystems(ecs.Regular, ecs.System{Name: "late", Update: func() { s.space.Glide(late, spatial.AxisX, at{X: 100}) }})
	s.space.Glide(early, spatial.AxisX, at{X: 100})
	s.run(1)
	s.expectAt(early, 100, 0)
	s.Tick()
	s.expectAt(late, 100, 20)
}

func TestAGlidingSolidPushesAndCarries(t *testing.T) {
	for _, how := range []string{"itself", "its parent", "its offset"} {
		s := newStage(t)
		root, ram := s.add("root", at{}), s.wall(0, 0, 10, 40)
		if how != "itself" {
			s.Set(ram, spatial.Offset{})
			s.SetParent(ram, root)
		}
		pushed, rider := s.hero(50, 0, 0, 0), s.hero(0, -24, 0, 0)
		s.steer(func(tick float64) {
			switch how {
			case "itself":
				s.space.Glide(ram, spatial.AxisX, at{X: 40 * tick})
			case "its parent":
				s.space.Glide(root, spatial.AxisX, at{X: 40 * tick})
			default:
				s.space.GlideOffset(ram, spatial.AxisX, spatial.Offset{X: 40 * tick})
			}
		})
		s.run(5)
		s.expectAt(pushed, 209, 0)
		s.expectAt(rider, 200, -24)
	}
}

// The seat is 200 above the hub, and swings 20 degrees.
func TestATurningSolidCarriesItsRider(t *testing.T) {
	for _, how := range []string{"itself", "its parent", "an offset", "a written rotation"} {
		for _, shape := range eights() {
			for _, rate := range []float64{1.0 / 6, -2} {
				s := newStage(t)
				hub, arm := s.add("hub", at{}), s.add("arm", at{}, spatial.Offset{})
				s.SetParent(arm, hub)
				seat := solid(box(60, 8))
				if how == "itself" {
					seat.Offset.Y = -200
					s.Set(hub, seat)
				} else {
					s.SetParent(s.add("seat", at{Y: -200}, spatial.Offset{Y: -200}, seat), arm)
				}
				shape.Walks = true
				hero := s.add("hero", at{Y: -208}, speed{}, shape)
				s.steer(func(tick float64) {
					switch how {
					case "an offset":
						s.space.GlideOffset(arm, spatial.AxisRotation, spatial.Offset{Rotation: rate * tick})
					case "a written rotation":
						s.place(hub).Rotation = rate * tick
					default:
						s.space.Glide(hub, spatial.AxisRotation, at{Rotation: rate * tick})
					}
				})
				for range int(20 / math.Abs(rate)) {
					if s.fall(hero, 0, 1); !s.space.Footing(hero).Ground {
						t.Fatalf("turning %s, a %s left the seat on tick %d", how, shape.Shape, s.Now())
					}
				}
				if onSeat := s.place(hero).Position().Rotate(-rate * float64(s.Now())); math.Abs(onSeat.X) > 0.5 {
					t.Errorf("turning %s by %v, a %s has slipped to %v", how, rate, shape.Shape, onSeat)
				}
			}
		}
	}
}

func TestAFastBladeSweepsABodyAhead(t *testing.T) {
	s := newStage(t)
	blade, ball := s.wall(0, 0, 400, 1), s.add("ball", at{X: 100, Y: 20}, speed{}, circle(2))
	s.steer(func(float64) { s.space.Glide(blade, spatial.AxisRotation, at{Rotation: 30}) })
	s.run(1)
	if seen := s.place(ball).Position().Rotate(-30); !near(seen.Y, 2.5) {
		t.Errorf("from the blade, the ball is at %v", seen)
	}
}

func TestASolidChildJumpsWithItsParent(t *testing.T) {
	for _, jump := range []at{{X: 100}, {X: 100, Rotation: 1}, {Rotation: 180}} {
		s := newStage(t)
		root := s.add("root", at{})
		s.SetParent(s.wall(-30, 0, 4, 40, spatial.Offset{X: -30}), root)
		hero := s.hero(0, 0, 0, 0)
		s.run(1)
		*s.place(root) = jump
		s.run(1)
		s.expectAt(hero, 0, 0)
	}
}

func TestGlidingAllocatesNothing(t *testing.T) {
	s := newStage(t)
	bare, blade := s.add("bare", at{}), s.wall(0, 0, 400, 1)
	s.hero(100, 20, 0, 0)
	s.steer(func(tick float64) {
		s.space.Glide(bare, bothAxes, at{X: tick})
		s.space.Glide(blade, spatial.AxisX|spatial.AxisRotation, at{X: tick / 10, Rotation: tick / 10})
	})
	s.run(200)
	if n := testing.AllocsPerRun(50, s.Tick); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}
