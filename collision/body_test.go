package collision_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

type rigid = collision.Body

var falls = rigid{Mass: 1, Gravity: xy{Y: 900}}

func (s *stage) body(name string, x, y, vx, vy float64, shape collision.Collider, b rigid, more ...any) ecs.Entity {
	return s.add(name, append(more, at{X: x, Y: y}, speed{X: vx, Y: vy}, shape, b)...)
}

// room walls in the square from -half to half.
func (s *stage) room(half float64) {
	for _, side := range []float64{-1, 1} {
		s.wall(0, side*(half+5), 2*half+20, 10)
		s.wall(side*(half+5), 0, 10, 2*half+20)
	}
}

func (s *stage) expectNear(what string, got, want, within float64) {
	s.t.Helper()
	if !(math.Abs(got-want) <= within) {
		s.t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

func TestTwoBodiesExchangeMomentumAtAnySpeed(t *testing.T) {
	for _, c := range []struct{ mass, bounce, first, second float64 }{{1, 1, 0, 1}, {3, 1, -0.5, 0.5}, {1, 0, 0.5, 0.5}, {1, 0.5, 0.25, 0.75}, {0, 1, -1, 0}, {0, 0, 0, 0}} {
		for _, v := range []float64{7, 60, 500, 100_000} {
			for i, shape := range eights() {
				s := newStage(t)
				a, b := s.body("a", 0, 0, v, 0, shape, rigid{Mass: 1}), s.body("b", 11.3, 0, 0, 0, eights()[(i+int(v))%3], rigid{Mass: c.mass, Bounce: c.bounce})
				s.run(40)
				s.expectSpeed(a, c.first*v, 0)
				s.expectSpeed(b, c.second*v, 0)
				if gap := s.place(b).X - s.place(a).X; gap < 8-1e-6 || c.mass == 0 && s.place(b).X != 11.3 {
					t.Errorf("%+v at %v: they end %v apart, with b at %v", c, v, gap, s.place(b).X)
				}
			}
		}
	}
}

func TestATrainKeepsItsMomentum(t *testing.T) {
	for _, bounce := range []float64{0, 1} {
		for _, v := range []float64{60, 3000} {
			s, sum := newStage(t), 0.0
			balls := []ecs.Entity{s.body("cue", -20, 0, v, 0, circle(5), rigid{Mass: 1, Bounce: bounce})}
			for i := range 5 {
				balls = append(balls, s.body("ball", float64(10*i), 0, 0, 0, circle(5), rigid{Mass: 1, Bounce: bounce}))
			}
			s.run(60)
			for _, e := range balls {
				sum += s.speed(e).X
			}
			s.expectNear("the momentum", sum, v, 1e-6)
			s.expectNear("the last one's speed", s.speed(balls[5]).X, v*(bounce+(1-bounce)/6), 1e-3)
		}
	}
}

func TestBoxesThatMeetCornerToCornerDoNotPass(t *testing.T) {
	s := newStage(t)
	a, b := s.body("a", 0, 0, 60, 60, box(8, 8), rigid{Mass: 1}), s.body("b", 20, 20, 0, 0, box(8, 8), rigid{})
	for range 30 {
		if s.Tick(); math.Abs(s.place(a).X-20) < 8-1e-6 && math.Abs(s.place(a).Y-s.place(b).Y) < 8-1e-6 {
			t.Fatalf("a is in b, at %v", s.place(a))
		}
	}
}

func TestABounceOfOneKeepsTheEnergy(t *testing.T) {
	for _, c := range []struct{ balls, gravity, speed float64 }{{1, 900, 0}, {1, 333, 250}, {30, 0, 200}, {8, 0, 9000}, {12, 500, 300}} {
		s, d := newStage(t), newDice(1, 1)
		s.room(100)
		s.add("rock", at{Y: 80, Rotation: 20}, solid(square(30)))
		var balls []ecs.Entity
		for i := range int(c.balls) {
			v := xy{X: c.speed}.Rotate(d.Float64() * 360)
			balls = append(balls, s.body("ball", float64(i%6*30-80), float64(i/6*25-80), v.X, v.Y, circle(5), rigid{Mass: float64(1 + i%3), Bounce: 1, Gravity: xy{Y: c.gravity}}))
		}
		energy := func() (sum float64) {
			for i, e := range balls {
				// A Velocity is that of the middle of the last tick.
				v := xy(*s.speed(e)).Add(xy{Y: c.gravity / 120})
				sum += float64(1+i%3) * (v.Dot(v)/2 + c.gravity*(100-s.place(e).Y))
			}
			return sum
		}
		before := energy()
		s.run(1800)
		s.expectNear(fmt.Sprintf("%+v: the energy's share", c), energy()/before, 1, 1e-6+c.gravity*(c.balls-1)*1e-6)
	}
}

func TestABallWithLessBounceComesToRest(t *testing.T) {
	for _, floor := range []string{"solid", "crate"} {
		s := newStage(t)
		s.wall(0, 113, 100, 10)
		if floor == "solid" {
			s.wall(0, 104, 30, 8)
		} else {
			s.body("crate", 0, 104, 0, 0, box(30, 8), falls)
		}
		ball, highest := s.body("ball", 0, -4, 0, 0, circle(4), rigid{Mass: 1, Bounce: 0.5, Gravity: xy{Y: 900}}), 100.0
		for tick := range 300 {
			if s.Tick(); tick > 30 {
				highest = min(highest, s.place(ball).Y)
			}
		}
		s.expectNear("the first bounce off a "+floor, 96-highest, 25, 1.5)
		s.expectAt(ball, 0, 96)
		s.expectSpeed(ball, 0, 0)
	}
}

func TestAStackRestsExactly(t *testing.T) {
	for name, mass := range map[string]func(int) float64{
		"even": func(int) float64 { return 1 }, "top-heavy": func(i int) float64 { return math.Pow(3, float64(i)) },
	} {
		for _, shape := range eights() {
			s := newStage(t)
			s.wall(0, 5, 100, 10)
			crates := make([]ecs.Entity, 25)
			for _, i := range newDice(3, 1).Perm(len(crates)) {
				crates[i] = s.body(name, 0, -6-11*float64(i), 0, 0, shape, rigid{Mass: mass(i), Gravity: xy{Y: 900}})
			}
			s.run(200)
			for range 3 {
				s.Tick()
				for i, e := range crates {
					s.expectNear(fmt.Sprint(name, " ", shape.Shape, " ", i), s.place(e).Y, -4-8*float64(i), 0.05)
					s.expectSpeed(e, 0, 0)
				}
			}
		}
	}
}

func TestAHeapComesToRest(t *testing.T) {
	for _, shape := range eights() {
		s, d := newStage(t), newDice(5, 1)
		s.room(40)
		var heap []ecs.Entity
		for i := range 50 {
			heap = append(heap, s.body("grain", float64(i%7*10-30)+d.Float64(), float64(i/7*10-35), 0, 0, shape, rigid{Mass: 1, Gravity: xy{Y: 900}, Drag: 20}))
		}
		s.run(600)
		var before []xy
		for _, e := range heap {
			before = append(before, s.place(e).Position())
		}
		s.run(31)
		for i, e := range heap {
			s.expectNear(string(shape.Shape)+": a drift", s.place(e).Position().Sub(before[i]).Length(), 0, 0.05)
			s.expectNear(string(shape.Shape)+": a speed", xy(*s.speed(e)).Length(), 0, 1)
		}
	}
}

func TestSeamsGiveNoKick(t *testing.T) {
	for _, floor := range []string{"solids", "bodies"} {
		for _, shape := range eights() {
			for _, v := range []float64{11, 130, 700} {
				s := newStage(t)
				s.wall(0, 21, 2000, 10)
				for i := range 60 {
					if tile := []collision.Collider{box(16, 16), square(16)}[i/3%2]; floor == "solids" {
						s.add("tile", at{X: float64(16 * i), Y: 8}, solid(tile))
					} else {
						s.body("tile", float64(16*i), 8, 0, 0, tile, falls)
					}
				}
				// The second makes the first a part of the solver's work.
				e := s.body("puck", 0, -4, v, 0, shape, falls)
				s.body("puck", 8, -4, v, 0, shape, falls)
				s.run(70)
				s.expectAt(e, v*70/60, -4)
				s.expectSpeed(e, v, 0)
			}
		}
	}
}

func TestABallOffASeamKeepsItsAngle(t *testing.T) {
	for x := -3.0; x <= 3; x += 0.25 {
		s := newStage(t)
		s.wall(-8, 18, 16, 16)
		s.wall(8, 18, 16, 16)
		e := s.body("ball", x-3, 0, 30, 60, circle(4), rigid{Mass: 1, Bounce: 1})
		s.run(12)
		s.expectSpeed(e, 30, -60)
	}
}

func TestBodiesMadeAtOnePointSpreadOutCalmly(t *testing.T) {
	for _, shape := range eights() {
		s := newStage(t)
		var all []ecs.Entity
		for range 60 {
			all = append(all, s.body("one", 0, 0, 0, 0, shape, rigid{Mass: 1}))
		}
		last := make([]xy, len(all))
		for range 240 {
			s.Tick()
			for i, e := range all {
				if step := s.place(e).Position().Sub(last[i]).Length(); step > 1.01 || *s.speed(e) != (speed{}) {
					t.Fatalf("%s: one went %v in a tick, with the velocity %v", shape.Shape, step, *s.speed(e))
				}
				last[i] = s.place(e).Position()
			}
		}
		for i, a := range last {
			for _, b := range last[:i] {
				if a.Sub(b).Length() < 7.9 || a.Length() > 90 {
					t.Fatalf("%s: they are at %v and %v", shape.Shape, a, b)
				}
			}
		}
	}
}

func TestAStackRidesALift(t *testing.T) {
	for _, way := range []xy{{X: 90}, {Y: -120}, {Y: 120}, {X: -200, Y: -50}} {
		for _, kind := range []string{"solid", "body"} {
			s := newStage(t)
			var lift ecs.Entity
			if kind == "solid" {
				lift = s.wall(0, 5, 40, 10, speed{})
			} else {
				lift = s.body("lift", 0, 5, 0, 0, box(40, 10), rigid{})
			}
			var crates []ecs.Entity
			for i := range 4 {
				crates = append(crates, s.body("crate", float64(i), -4-8*float64(i), 0, 0, box(8, 8), falls))
			}
			for _, sign := range []float64{0, 1, 1, -1} {
				*s.speed(lift) = speed(way.Scale(sign))
				s.run(30)
			}
			for i, e := range crates {
				s.expectAt(e, way.X/2+float64(i), way.Y/2-4-8*float64(i))
				s.expectSpeed(e, 0, 0)
			}
		}
	}
}

func TestAMovingSolidPushesARow(t *testing.T) {
	s := newStage(t)
	s.wall(-10, 0, 10, 30, speed{X: 120})
	var last ecs.Entity
	for i := range 12 {
		last = s.body("crate", float64(9*i), 0, 0, 0, box(8, 8), rigid{Mass: float64(1 + i*i), Drag: 5000})
	}
	s.run(60)
	s.expectNear("the last crate", s.place(last).X, 115+8*11.5, 0.1)
}

func TestCollidesWithNeedsBothToAgree(t *testing.T) {
	for _, c := range []struct {
		a, b []string
		meet bool
	}{{nil, nil, true}, {[]string{"b"}, nil, true}, {[]string{"b"}, []string{"a"}, true}, {[]string{"b"}, []string{"b"}, false}, {[]string{}, nil, false}} {
		for _, others := range []int{0, 40} {
			for _, v := range []float64{60, 6000} {
				s := newStage(t)
				for i := range others {
					s.body("other", 0, float64(100+20*i), 0, 0, onLayer(fmt.Sprint(i), circle(4)), rigid{Mass: 1})
				}
				s.body("a", 0, 0, v, 0, onLayer("a", circle(4)), rigid{Mass: 1, CollidesWith: c.a})
				b := s.body("b", 20, 0, 0, 0, onLayer("b", circle(4)), rigid{Mass: 1, CollidesWith: c.b})
				if s.run(30); s.speed(b).X > 0 != c.meet {
					t.Errorf("%+v among %d others: b has %v", c, others, s.speed(b))
				}
			}
		}
	}
}

func TestDragStopsABodyButNotItsFall(t *testing.T) {
	s := newStage(t)
	puck := s.body("puck", 0, 0, 30, 40, circle(4), rigid{Mass: 1, Drag: 60})
	crate := s.body("crate", 100, 0, 50, 0, circle(4), rigid{Mass: 1, Drag: 2000, Gravity: xy{Y: 600}})
	s.run(25)
	s.expectSpeed(puck, 15, 20)
	s.expectSpeed(crate, 0, 250)
	s.run(100)
	s.expectSpeed(puck, 0, 0)
}

func TestOnHitFiresOnceForEachContact(t *testing.T) {
	for _, other := range []string{"wall", "post"} {
		for _, v := range []float64{60, 600} {
			s := newStage(t)
			if other == "wall" {
				s.wall(20, 0, 8, 80)
			} else {
				s.body("post", 20, 0, 0, 0, box(8, 80), rigid{})
			}
			e, way := s.body("ram", 0.5, 0, 0, 0, circle(4), rigid{Mass: 1, OnHit: say("ouch")}, Steered{}), speed{X: v, Y: 6}
			s.control(func() { *s.speed(e) = way })
			first := int(math.Ceil(11.5 * 60 / v))
			s.run(first)
			var hits []collision.Hit
			for body, hit := range s.space.BodyHits() {
				if hits = append(hits, hit); body != e || hit.Normal != (xy{X: -1}) || !near(hit.Speed, v) || !near(hit.At.X, 12) || hit.Solid != (other == "wall") {
					t.Errorf("%v hit %+v", body, hit)
				}
			}
			s.expectHits(hits, other)
			s.run(40 - first)
			way.X = -60
			s.run(3)
			way.X = 60
			s.run(10)
			s.expect(fmt.Sprint(first, " ouch ", other), "47 ouch "+other)
		}
	}
}

func TestEveryBounceInATickIsAHit(t *testing.T) {
	s := newStage(t)
	s.room(54)
	s.body("ball", 0, 0, 6000*3, 0, circle(4), rigid{Mass: 1, Bounce: 1, OnHit: say("tock")})
	s.run(2)
	s.expect("1 tock wall", "1 tock wall", "1 tock wall", "2 tock wall", "2 tock wall", "2 tock wall")
}

func TestOnCrushFiresOnceForEachCrush(t *testing.T) {
	s := newStage(t)
	s.wall(0, 9, 100, 10)
	press := s.wall(0, -14, 100, 10, speed{})
	e := s.body("hero", 0, 0, 0, 0, box(8, 8), rigid{Mass: 1, Gravity: xy{Y: 900}, OnCrush: say("squash")})
	for _, v := range []float64{60, 0, -60, 60} {
		s.speed(press).Y = v
		s.run(10)
		s.expectAt(e, 0, 0)
	}
	s.expect("6 squash hero", "36 squash hero")
}

func TestABounceThrowsWhatIsSteered(t *testing.T) {
	s := newStage(t)
	s.body("bumper", 20, 0, 0, 0, solid(circle(4)), rigid{Bounce: 1})
	e := s.body("hero", 0, 0, 0, 0, circle(4), rigid{Mass: 1}, Steered{})
	s.control(func() { *s.speed(e) = speed{X: 120} })
	if s.run(12); s.place(e).X > 6 {
		t.Errorf("the hero is at %v", s.place(e))
	}
}

func TestFootingAndTouchingSeeBodies(t *testing.T) {
	s := newStage(t)
	s.wall(0, 13, 100, 10)
	crate := s.body("crate", 0, 4, 0, 0, box(8, 8), falls)
	s.body("beside", 8, 4, 0, 0, box(8, 8), falls)
	hero := s.body("hero", 0, -4, 0, 0, box(8, 8), falls)
	s.run(5)
	if got := s.space.Footing(hero); got != (collision.Footing{Ground: true, Floor: crate, Normal: xy{Y: -1}}) {
		t.Errorf("the hero has %+v", got)
	}
	if got := s.space.Footing(crate); !got.Ground || !got.Ceiling || !got.WallRight || got.WallLeft {
		t.Errorf("the crate has %+v", got)
	}
	hits := s.space.Touching(nil, crate)
	if s.expectHits(hits, "wall", "beside", "hero"); !slices.ContainsFunc(hits, func(h collision.Hit) bool { return h.At.Sub(xy{X: 4, Y: 4}).Length() < 0.01 }) {
		t.Errorf("the crate touches %+v", hits)
	}
}

func TestATweenedBodyPushesAndIsBlocked(t *testing.T) {
	s := newStage(t)
	s.wall(45, 0, 10, 50)
	e, crate := s.body("pusher", 0, 0, 0, 0, box(8, 8), rigid{Mass: 1}), s.body("crate", 20, 0, 0, 0, box(8, 8), rigid{Mass: 1, Drag: 9000})
	s.control(func() { s.space.Glide(e, spatial.AxisX, at{X: float64(s.Now())}) })
	s.run(60)
	s.expectAt(crate, 36, 0)
	s.expectNear("the pusher", s.place(e).X, 28, 0.05)
	s.expectSpeed(e, 0, 0)
}
