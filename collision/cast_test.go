package collision_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
)

type filter = collision.Filter

func TestCastsReportPlaceAndNormalNearestFirst(t *testing.T) {
	s := newStage(t)
	s.add("far", at{X: 90}, square(8))
	s.add("near", at{X: 30.3}, circle(10.3))
	s.add("as near", at{X: 20.1}, box(0.2, 8))
	s.add("beyond", at{X: 120}, box(8, 8))
	to := xy{X: 100}
	for reach, hits := range map[float64][]collision.Hit{
		0: s.space.CastRay(nil, xy{}, to, filter{}),
		2: s.space.CastCircle(nil, xy{}, to, 2, filter{}),
		3: s.space.CastBox(nil, xy{}, to, xy{X: 1, Y: 6}, 90, filter{}),
	} {
		s.expectHits(hits, "near", "as near", "far")
		if h := hits[0]; !near(h.Distance, 20-reach) || !near(h.At.X, 20-reach) || !near(h.Fraction, (20-reach)/100) || !near(h.Normal.X, -1) || h.Inside {
			t.Errorf("with a reach of %v: %+v", reach, h)
		}
	}
}

func TestOverlapsComeNearestFirstAndAppend(t *testing.T) {
	s := newStage(t)
	s.add("around", at{X: 9}, box(50, 50))
	s.add("touching", at{Y: 8}, box(8, 8))
	s.add("within", at{X: 1}, circle(0.5))
	hits := s.space.OverlapCircle(nil, xy{}, 4, filter{})
	hits = s.space.OverlapBox(hits, xy{}, xy{X: 8, Y: 8}, 0, filter{})
	hits = s.space.OverlapPoint(hits, xy{Y: 4}, filter{})
	s.expectHits(hits, "within", "around", "within", "around", "touching", "around")
}

func TestARayCannotSlipThroughASeamButMayLeaveAWall(t *testing.T) {
	s := newStage(t)
	s.add("upper", at{X: 20, Y: -8}, box(16, 16))
	s.add("lower", at{X: 20, Y: 8}, box(16, 16))
	s.expectHits(s.space.CastRay(nil, xy{}, xy{X: 50}, filter{}), "upper", "lower")
	s.expectHits(s.space.CastRay(nil, xy{X: 12, Y: 3}, xy{X: -50, Y: 20}, filter{}))
	s.expectHits(s.space.CastRay(nil, xy{X: 12, Y: 3}, xy{X: 50, Y: 3}, filter{}), "lower")
	s.expectHits(s.space.CastRay(nil, xy{X: 20, Y: 3}, xy{X: -50, Y: 3}, filter{}), "lower")
}

func TestFilters(t *testing.T) {
	s := newStage(t)
	plain := s.add("plain", at{}, onLayer("a", circle(1)))
	s.wall(0, 0, 2, 2)
	s.zone("zone", 0, 0, onLayer("a", circle(1)), trigger{})
	s.add("shot", at{}, circle(1), Shot{})
	s.SetEnabled(s.add("disabled", at{}, circle(1)), false)
	here := func(f filter) []collision.Hit { return s.space.OverlapPoint(nil, xy{}, f) }
	s.expectHits(here(filter{}), "plain", "wall")
	s.expectHits(here(filter{Everything: true, Ignore: plain}), "wall", "zone", "shot")
	s.expectHits(here(filter{Mask: []string{"a"}}), "plain", "zone")
	s.expectHits(here(filter{Mask: []string{}}))
	s.expectHits(here(filter{SolidsOnly: true}), "wall")
	s.expectHits(here(filter{Accept: func(e ecs.Entity) bool { return e != plain }}), "wall")
}

func TestNonsenseFindsNothing(t *testing.T) {
	s := newStage(t)
	s.wall(0, 0, 9, 9)
	s.expectHits(s.space.CastRay(nil, xy{}, xy{X: math.Inf(1)}, filter{}))
	s.expectHits(s.space.OverlapCircle(nil, xy{}, math.NaN(), filter{}))
	s.expectHits(s.space.OverlapCircle(nil, xy{}, -1, filter{}))
	s.expectHits(s.space.OverlapBox(nil, xy{}, xy{X: 1, Y: 1}, math.NaN(), filter{}))
	s.expectHits(s.space.Met(nil, ecs.Entity{}, filter{}))
}

func TestEachSystemSeesTheWorldAsItIs(t *testing.T) {
	s := newStage(t)
	crate, looks := s.add("crate", at{}, box(2, 2)), 0
	look := func() {
		looks++
		s.expectHits(s.space.OverlapPoint(nil, s.place(crate).Position(), filter{}), "crate")
	}
	s.AddSystems(ecs.Basic, ecs.System{Name: "first", Update: func() { look(); s.place(crate).X += 10 }})
	s.AddSystems(ecs.HandleInput, ecs.System{Name: "second", Update: func() {
		look()
		s.place(crate).X += 10
		s.space.Refresh()
		look()
		s.Destroy(crate)
		crate = s.add("crate", at{X: 505}, box(2, 2))
		look()
	}})
	s.run(2)
	s.SwapScene(ecs.Swap{Load: func() { crate = s.add("crate", at{X: 505}, box(2, 2)) }})
	if look(); looks != 9 {
		t.Errorf("looked %d times", looks)
	}
}

func TestJobsMayCastTogether(t *testing.T) {
	s := newStage(t)
	for i := range 50 {
		s.wall(float64(i)*10, 0, 2, 2)
	}
	var counts [4]int
	s.AddSystems(ecs.Regular, ecs.System{Name: "look", Update: func() {
		s.space.Refresh()
		for i := range counts {
			s.Job(func(*ecs.Commands) { counts[i] = len(s.space.CastRay(nil, xy{}, xy{X: float64(i) * 100}, filter{})) })
		}
	}})
	if s.run(1); counts != [4]int{1, 11, 21, 31} {
		t.Errorf("found %v", counts)
	}
}

func TestMetListsAProjectilesPathAndHaltEndsIt(t *testing.T) {
	s := newStage(t)
	s.add("behind", at{X: 90}, box(8, 8))
	s.wall(60, 0, 2, 50)
	s.add("crossing", at{X: 25, Y: -100}, speed{Y: 24000}, box(8, 8))
	s.add("gone by then", at{X: 40}, speed{Y: 24000}, box(8, 8))
	s.add("shooter", at{}, box(8, 8))
	s.zone("target", 10, 0, box(2, 50), trigger{Mask: []string{"shots"}})
	s.zone("shielded", 80, 0, box(2, 50), trigger{Mask: []string{"shots"}})
	shot := s.add("shot", at{}, speed{X: 6000}, onLayer("shots", circle(1)), Shot{})
	s.InsertBefore("collision.Triggers", ecs.System{Name: "bullets", Update: func() {
		hits := s.space.Met(nil, shot, filter{Everything: true})
		s.expectHits(hits, "shooter", "target", "crossing", "wall", "shielded", "behind")
		if !hits[0].Inside || !hits[1].Trigger || !hits[3].Solid || !near(hits[3].At.X, 58) {
			t.Errorf("%+v", hits)
		}
		s.space.Halt(shot, hits[3].Fraction)
	}})
	s.run(1)
	s.expectAt(shot, 58, 0)
	s.expect("1 enter target shot")
}
