package collision_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

func TestAThinWallStopsAnySpeed(t *testing.T) {
	for _, shape := range eights() {
		for _, vx := range []float64{600, 60_000, 1e7} {
			for _, origin := range []float64{0, -9e6} {
				s := newStage(t)
				hero := s.add("hero", at{X: origin}, speed{X: vx}, shape)
				s.wall(origin+100, 0, 0.002, 100)
				s.zone("secret", origin+200, 0, box(16, 16), trigger{})
				s.run(60)
				s.expectAt(hero, origin+95.999, 0)
				s.expectSpeed(hero, 0, 0)
				s.expect()
			}
		}
	}
}

func TestBlockedBy(t *testing.T) {
	for _, c := range []struct {
		layers []string
		x      float64
	}{{nil, 15}, {[]string{}, 100}, {[]string{"stone"}, 35}} {
		s := newStage(t)
		hero := s.hero(0, 0, 6000, 0)
		s.collider(hero).BlockedBy = c.layers
		s.collider(s.wall(20, 0, 2, 50)).Layer = "water"
		s.collider(s.wall(40, 0, 2, 50)).Layer = "stone"
		s.run(1)
		s.expectAt(hero, c.x, 0)
	}
}

func TestSolidsAndProjectilesAreNotStopped(t *testing.T) {
	s := newStage(t)
	s.wall(20, 0, 2, 50)
	lift, shot := s.wall(0, 0, 8, 8, speed{X: 600}), s.add("shot", at{Y: 20}, speed{X: 600}, circle(1), Shot{})
	s.run(6)
	s.expectAt(lift, 60, 0)
	s.expectAt(shot, 60, 20)
}

// The floor is tiles, turned as a whole, and the body is pressed into it on every tick.
func TestSlidingDoesNotCatchOnSeams(t *testing.T) {
	for _, degrees := range []float64{0, 90, 180, 270, 30, 45} {
		for _, origin := range []xy{{}, {X: 3e6 + 0.1, Y: -7.3}} {
			for _, shape := range eights() {
				for _, push := range []xy{{X: 60, Y: 60}, {X: 60, Y: 6000}, {X: 480, Y: 1}, {X: -70, Y: 70}} {
					s := newStage(t)
					for i := -6; i < 40; i++ {
						p := origin.Add(xy{X: float64(i) * 16, Y: 12}.Rotate(degrees))
						s.add("tile", at{X: p.X, Y: p.Y, Rotation: degrees}, solid([]collision.Collider{box(16, 16), square(16)}[i&1]))
					}
					hero := s.add("hero", at{X: origin.X, Y: origin.Y, Rotation: degrees}, speed{}, shape)
					for range 60 {
						*s.speed(hero) = speed(push.Rotate(degrees))
						s.Tick()
					}
					end, left := origin.Add(xy{X: push.X}.Rotate(degrees)), xy{X: push.X}.Rotate(degrees)
					s.expectAt(hero, end.X, end.Y)
					s.expectSpeed(hero, left.X, left.Y)
				}
			}
		}
	}
}

func TestLandingExactlyOnASeam(t *testing.T) {
	for _, shape := range eights() {
		for _, x := range []float64{4, 8, 12} {
			s := newStage(t)
			s.wall(16, 12, 16, 16)
			s.wall(0, 12, 16, 16)
			hero := s.add("hero", at{X: x - 3, Y: -3}, speed{X: 360, Y: 360}, shape)
			s.run(1)
			s.expectAt(hero, x+3, 0)
		}
	}
}

func TestABodyFitsACorridorOfItsOwnWidth(t *testing.T) {
	for _, shape := range eights() {
		s := newStage(t)
		for i := range 10 {
			s.wall(float64(i)*16+20, 12.1, 16, 16)
			s.wall(float64(i)*16+20, -11.9, 16, 16)
		}
		hero := s.add("hero", at{Y: 0.1}, speed{X: 600}, shape)
		s.run(10)
		s.expectAt(hero, 100, 0.1)
	}
}

func TestASlopeTakesTheBlockedPart(t *testing.T) {
	s := newStage(t)
	s.add("ramp", at{X: 10, Y: 4}, solid(polygon(0, 0, 200, -200, 200, 0)))
	hero := s.hero(0, 0, 120, 0)
	s.run(13)
	s.expectAt(hero, 16, -10)
	s.expectSpeed(hero, 60, -60)
}

func TestABodyComesToRestInACorner(t *testing.T) {
	for _, shape := range eights() {
		for _, depth := range []float64{20, 100, 700} {
			for _, vy := range []float64{300, 1e6} {
				s := newStage(t)
				s.add("valley", at{}, solid(polygon(-100, -depth, 0, 0, 100, -depth, 100, 50, -100, 50)))
				hero := s.add("hero", at{X: 3, Y: -80}, speed{}, shape)
				var last at
				for range 120 {
					last, *s.speed(hero) = *s.place(hero), speed{Y: vy}
					s.Tick()
				}
				rest := 4 + 4*depth/100
				if shape.Shape == collision.Circle {
					rest = 4 * math.Hypot(100, depth) / 100
				}
				s.expectAt(hero, 0, -rest)
				s.expectAt(hero, last.X, last.Y)
				s.expectSpeed(hero, 0, 0)
			}
		}
	}
}

func TestAConcaveBodyFitsAroundAPost(t *testing.T) {
	s := newStage(t)
	fork := s.add("fork", at{}, speed{X: 6000}, polygon(0, -10, 20, -10, 20, -5, 5, -5, 5, 5, 20, 5, 20, 10, 0, 10))
	s.add("post", at{X: 50}, solid(circle(5)))
	s.run(2)
	s.expectAt(fork, 40, 0)
}

func TestPushOut(t *testing.T) {
	for _, shape := range eights() {
		for name, c := range map[string]struct{ from, to xy }{
			"just over a seam": {xy{X: 36.5, Y: 3}, xy{X: 36.5}},
			"deep in a tile":   {xy{X: 48, Y: 11}, xy{X: 48}},
			"nearer the back":  {xy{X: 48, Y: 14}, xy{X: 48, Y: 24}},
			"in a corner":      {xy{X: 10, Y: 3}, xy{X: 12}},
		} {
			t.Run(fmt.Sprint(shape.Shape, " ", name), func(t *testing.T) {
				s := newStage(t)
				for i := range 8 {
					s.wall(float64(i)*16, 12, 16, 16)
					s.wall(0, -4-float64(i)*16, 16, 16)
				}
				hero := s.add("hero", at{X: c.from.X, Y: c.from.Y}, speed{}, shape)
				s.run(1)
				s.expectAt(hero, c.to.X, c.to.Y)
			})
		}
	}
}

func TestFooting(t *testing.T) {
	for _, shape := range eights() {
		s := newStage(t)
		floor := s.wall(0, 12, 100, 16)
		for i := range 4 {
			s.wall(28, -4-float64(i)*16, 16, 16)
		}
		s.wall(0, -68, 100, 16)
		s.wall(-28, -30, 16, 68)
		hero := s.add("hero", at{}, speed{}, shape)
		for p, want := range map[xy]collision.Footing{
			{}:               {Ground: true, Floor: floor, Normal: xy{Y: -1}},
			{X: 16}:          {Ground: true, Floor: floor, Normal: xy{Y: -1}, WallRight: true},
			{X: 16, Y: -16}:  {WallRight: true},
			{X: 16, Y: -12}:  {WallRight: true},
			{X: -16, Y: -56}: {WallLeft: true, Ceiling: true},
			{Y: -0.1}:        {},
		} {
			*s.place(hero) = at{X: p.X, Y: p.Y}
			if got := s.space.Footing(hero); got != want {
				t.Errorf("a %s at %v: got %+v, want %+v", shape.Shape, p, got, want)
			}
		}
	}
}

func TestAWalkerKeepsToSlopes(t *testing.T) {
	for _, shape := range eights() {
		s := newStage(t)
		s.add("hill", at{Y: 4}, solid(polygon(-50, 0, 20, 0, 60, -40, 100, 0, 150, 0, 170, -100, 170, 20, -50, 20)))
		shape.Walks = true
		hero := s.add("hero", at{}, speed{}, shape)
		s.fall(hero, 120, 20)
		onTheSlope := *s.place(hero)
		s.fall(hero, 0, 30)
		s.expectAt(hero, 40, onTheSlope.Y)
		for range 45 {
			if s.fall(hero, 120, 1); !s.space.Footing(hero).Ground {
				t.Fatalf("a %s left the ground at %v", shape.Shape, *s.place(hero))
			}
		}
		s.expectAt(hero, 130, 0)
		s.fall(hero, 120, 60)
		if p, f := s.place(hero), s.space.Footing(hero); !near(p.Y, 0) || !f.WallRight || !f.Ground {
			t.Errorf("at the cliff a %s is at %v with %+v", shape.Shape, *p, f)
		}
		s.speed(hero).Y = -300
		if s.fall(hero, 120, 1); !near(s.place(hero).Y, -280.0/60) {
			t.Errorf("a %s jumped to %v", shape.Shape, *s.place(hero))
		}
	}
}

func TestOneWayPlatform(t *testing.T) {
	for _, shape := range eights() {
		s := newStage(t)
		s.collider(s.wall(0, -20, 40, 4)).OneWay = true
		hero, beside := s.add("hero", at{}, speed{Y: -400}, shape), s.add("beside", at{X: -50, Y: -20}, speed{X: 600}, shape)
		s.fall(hero, 0, 4)
		if s.space.Footing(hero).Ground {
			t.Error("on the ground while inside the platform")
		}
		s.fall(hero, 0, 56)
		s.expectAt(hero, 0, -26)
		s.expectAt(beside, 550, -20)
		s.collider(hero).DropThrough = true
		s.fall(hero, 0, 2)
		s.collider(hero).DropThrough = false
		if s.fall(hero, 0, 30); s.place(hero).Y < 0 {
			t.Errorf("did not drop through: %v", *s.place(hero))
		}
	}
}

func TestAPlatformCarries(t *testing.T) {
	for _, v := range []speed{{X: 70}, {Y: 700}, {Y: -700}, {X: -50, Y: 31}} {
		for _, oneWay := range []bool{false, true} {
			for _, shape := range eights() {
				s := newStage(t)
				s.collider(s.wall(0, 6, 400, 4, v)).OneWay = oneWay
				heavy, idle := s.add("heavy", at{}, speed{}, shape), s.add("idle", at{X: -50}, speed{}, shape)
				s.fall(heavy, 10, 600)
				s.expectAt(heavy, v.X*10+100, v.Y*10)
				s.expectSpeed(heavy, 10, 0)
				s.expectAt(idle, v.X*10-50, v.Y*10)
			}
		}
	}
}

func TestAChildPlatformCarriesAndASlipperyOneDoesNot(t *testing.T) {
	s := newStage(t)
	s.SetParent(s.wall(0, 6, 400, 4, spatial.Offset{Y: 6}), s.add("cart", at{}, speed{X: 60, Y: -60}))
	s.collider(s.wall(0, 106, 400, 4, speed{X: 60})).Slippery = true
	rider, skater := s.hero(0, 0, 0, 0), s.hero(0, 100, 0, 0)
	s.run(30)
	s.expectAt(rider, 30, -30)
	s.expectAt(skater, 0, 100)
}

func TestAMovingSolidPushesAtAnySpeed(t *testing.T) {
	for _, vx := range []float64{600, 600_000} {
		s := newStage(t)
		hero := s.hero(20, 0, -60, 0)
		s.wall(0, 0, 2, 50, speed{X: vx})
		s.run(6)
		s.expectAt(hero, vx/10+5, 0)
		s.expectSpeed(hero, 0, 0)
	}
}

func TestACrushedBodyStaysOnItsSideOfTheWall(t *testing.T) {
	for _, shape := range eights() {
		s := newStage(t)
		hero := s.add("hero", at{X: 20}, speed{}, shape)
		s.wall(-20, 0, 60, 60, speed{X: 60})
		s.wall(40, 0, 1, 400)
		for range 120 {
			if s.Tick(); s.place(hero).X > 35.5+1e-6 {
				t.Fatalf("a %s is at %v on tick %d", shape.Shape, *s.place(hero), s.Now())
			}
		}
	}
}

func TestSolidsThatChangeAtRunTime(t *testing.T) {
	s := newStage(t)
	hero, gate := s.hero(0, 0, 0, 0), s.wall(20, 0, 2, 50)
	tryTo := func(x float64) {
		t.Helper()
		*s.place(hero), *s.speed(hero) = at{}, speed{X: 6000}
		s.run(1)
		s.expectAt(hero, x, 0)
	}
	tryTo(15)
	s.collider(gate).Solid = false
	tryTo(100)
	s.collider(gate).Solid, s.place(gate).Rotation, s.place(gate).X = true, 90, 60
	tryTo(31)
	s.SetEnabled(gate, false)
	tryTo(100)
	s.SetEnabled(gate, true)
	ecs.Of[collision.Collider](s.World).Add(gate, solid(circle(10)))
	tryTo(46)
}
