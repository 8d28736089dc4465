package collision_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Each cell is a pen of thin walls, narrower than many of the shapes, with open ground all round it.
func TestABodyNeverPassesASolidHoweverItTurnsGrowsOrIsPushed(t *testing.T) {
	const half = 14
	for seed := range 40 {
		d, s := newDice(seed, 1), newStage(t)
		for _, side := range []float64{-1, 1} {
			s.wall(side*(half+0.5), 0, 1, 2*half+2)
			s.wall(0, side*(half+0.5), 2*half+2, 1)
		}
		body, press := s.add("body", at{}, circle(1), speed{}), s.wall(200, 0, 10, 10, speed{})
		s.run(1)
		small := func() collision.Collider { return box(2, 2) }
		free := 0
		for tick := range 400 {
			switch d.IntN(12) {
			case 0:
				s.Set(body, d.shape())
			case 1:
				s.place(body).Rotation = d.number(0, 360)
			case 2:
				*s.speed(body) = speed(d.point(2000))
			case 3:
				*s.place(press), *s.speed(press) = d.place(30), speed(d.point(300))
			case 4:
				c := small()
				c.Offset = d.point(40)
				s.Set(body, c)
			default:
				s.place(body).Rotation += 3
			}
			s.Tick()
			// Whatever its shape, some of it is still in the pen, and all of it if it touches no wall.
			low, high := exactShape(s.collider(body), *s.place(body)).Bounds()
			if max(low[0], low[1], -high[0], -high[1]) >= half {
				t.Fatalf("seed %d, tick %d: %+v is out at %v", seed, tick, *s.collider(body), *s.place(body))
			}
			if max(-low[0], -low[1], high[0], high[1]) <= half+1e-6 {
				free++
			}
		}
		if free < 100 {
			t.Errorf("seed %d: the body was clear of the walls in only %d ticks", seed, free)
		}
	}
}

func TestACrushedBodyStaysUntilThereIsRoom(t *testing.T) {
	for _, shape := range eights() {
		for _, oneWay := range []bool{false, true} {
			s := newStage(t)
			s.wall(0, -20, 400, 2)
			lift := s.wall(0, 7, 40, 6, speed{Y: -60})
			s.collider(lift).OneWay = oneWay
			hero := s.add("hero", at{}, speed{}, shape)
			s.fall(hero, 0, 24)
			s.expectAt(hero, 0, -15)

			// The lift is now past the hero's middle, and rests there.
			*s.speed(lift) = speed{}
			other := newStage(t)
			ok := other.Restore(s.Snapshot())
			for _, each := range []*stage{s, other} {
				each.fall(hero, 50, 30)
				each.expectAt(hero, 0, -15)
			}
			if ok != nil || s.Hash() != other.Hash() {
				t.Errorf("a restored world differs: %v", ok)
			}
			*s.speed(lift) = speed{Y: 60}
			s.fall(hero, 0, 24)
			*s.speed(lift) = speed{}
			s.fall(hero, 0, 30)
			s.expectAt(hero, 0, 0)
		}
	}
}

func TestACrushedBodyLeavesWhenTheWallGoes(t *testing.T) {
	s := newStage(t)
	hero, press, wall := s.hero(0, 0, 0, 0), s.wall(-14, 0, 20, 60, speed{X: 60}), s.wall(5, 0, 2, 60)
	s.run(6)
	*s.speed(press) = speed{}
	s.run(3)
	s.expectAt(hero, 0, 0)
	s.Destroy(wall)
	s.run(1)
	s.expectAt(hero, 6, 0)
}

func TestACrushedBodyIsStillHeldAfterAnOverlay(t *testing.T) {
	s := newStage(t)
	s.wall(5, 0, 2, 60)
	hero, press := s.hero(0, 0, 0, 0), s.wall(-6, 0, 4, 60, speed{X: 60})
	s.run(7)
	*s.speed(press) = speed{}
	s.Freeze(nil)
	s.run(3)
	s.Thaw()
	s.run(3)
	s.expectAt(hero, 0, 0)
}

type floats struct{}

func TestWhatIsSteeredUpAndDownIsNotCarried(t *testing.T) {
	s := newStage(t)
	spatial.DeclareController[floats](s.World, spatial.AxisX|spatial.AxisY)
	s.wall(0, 8, 400, 8, speed{X: 60})
	rider, flier := s.hero(0, 0, 0, 0), s.hero(20, 0, 0, 0)
	ecs.Of[floats](s.World).Add(flier, floats{})
	s.run(10)
	if s.expectAt(flier, 20, 0); math.Abs(s.place(rider).X-10) > 1e-9 {
		t.Errorf("the rider is at %v", *s.place(rider))
	}
}
