package collision_test

import (
	"fmt"
	"math"
	"sync"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/allocs"
)

// The tests in this file cover what goes wrong when resolv's own queries are used for a game.

type placed struct {
	at    at
	shape collision.Collider
}

// sensed says whether a trigger of one shape senses the other, and fails if that depends on which is which.
func sensed(t *testing.T, a, b placed) bool {
	t.Helper()
	s := newStage(t)
	s.add("a", a.at, onLayer("x", a.shape), trigger{Mask: []string{"x"}})
	s.add("b", b.at, onLayer("x", b.shape), trigger{Mask: []string{"x"}})
	if s.run(1); len(s.log) == 1 {
		t.Errorf("%v and %v: only %q", a, b, s.log)
	}
	return len(s.log) == 2
}

func TestPairsThatResolvMisjudges(t *testing.T) {
	for name, c := range map[string]struct {
		a, b placed
		want bool
	}{
		"contained":                 {placed{at{}, box(8, 8)}, placed{at{}, box(64, 64)}, true},
		"identical":                 {placed{at{}, square(8)}, placed{at{}, square(8)}, true},
		"concentric":                {placed{at{}, circle(4)}, placed{at{}, circle(9)}, true},
		"small":                     {placed{at{}, box(1, 1)}, placed{at{X: 0.5, Y: 0.5}, box(1, 1)}, true},
		"argument order":            {placed{at{}, box(16, 16)}, placed{at{Y: 4}, box(8, 8)}, true},
		"touching on the left":      {placed{at{}, box(8, 8)}, placed{at{X: -8}, box(8, 8)}, false},
		"touching on the right":     {placed{at{}, box(8, 8)}, placed{at{X: 8}, box(8, 8)}, false},
		"polygon off a circle":      {placed{at{}, circle(5)}, placed{at{X: 8, Y: 8}, square(8)}, false},
		"bounds that look empty":    {placed{at{X: 4, Y: -4}, box(8, 8)}, placed{at{X: 4, Y: -4}, box(8, 8)}, true},
		"outside any bounded space": {placed{at{X: -9e6, Y: 9e6}, box(8, 8)}, placed{at{X: -9e6, Y: 9e6}, circle(1)}, true},
		"edge of no length":         {placed{at{}, polygon(0, 0, 8, 0, 8, 0, 0, 8)}, placed{at{X: 2, Y: 2}, circle(1)}, true},
		"edge of tiny length":       {placed{at{}, polygon(0, 0, 8, 0, 8, 1e-12, 0, 8)}, placed{at{X: 2, Y: 2}, box(1, 1)}, true},
		"circle on a corner":        {placed{at{}, polygon(0, 0, 8, 0, 0, 8)}, placed{at{X: 8}, circle(1)}, true},
		"clockwise":                 {placed{at{Rotation: 90}, polygon(0, 0, 20, 0, 20, 2)}, placed{at{Y: 18}, circle(1)}, true},
	} {
		if sensed(t, c.a, c.b) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestARayIsRightAtSmallScalesAndHitsThinThings(t *testing.T) {
	s := newStage(t)
	s.add("unit", at{}, box(1, 1))
	s.add("needle", at{X: 5, Y: 0.2}, box(1e-4, 1e-4))
	if hits := s.space.CastRay(nil, xy{X: -3}, xy{X: 3}, filter{}); len(hits) != 1 || hits[0].At.X != -0.5 {
		t.Errorf("%+v", hits)
	}
	s.expectHits(s.space.CastBox(nil, xy{X: 2}, xy{X: 9}, xy{X: 1, Y: 1}, 0, filter{}), "needle")
}

func TestPushOutOfAPolygonWhoseOriginIsACorner(t *testing.T) {
	for from, to := range map[xy]xy{{X: 30, Y: 1}: {X: 30, Y: -4}, {X: 1, Y: 30}: {X: -4, Y: 30}, {X: 20, Y: 59}: {X: 20, Y: 64}, {X: 58, Y: 9}: {X: 64, Y: 9}} {
		s := newStage(t)
		s.add("block", at{}, solid(polygon(0, 0, 60, 0, 60, 60, 0, 60)))
		hero := s.hero(from.X, from.Y, 0, 0)
		s.run(1)
		s.expectAt(hero, to.X, to.Y)
	}
}

// In a grid of one cell size, this shape would fill ten thousand million cells on each tick.
func TestAHugeMovingShapeAmongSmallOnes(t *testing.T) {
	s := newStage(t)
	for i := range 100 {
		s.zone("small", float64(i)*20, 500, box(8, 8), trigger{})
	}
	s.add("all", at{}, speed{X: 600}, box(9e6, 9e6), trigger{})
	s.hero(0, 0, 60, 0)
	s.run(60)
	s.expect("1 enter all hero")
}

func TestQuestionsNest(t *testing.T) {
	s := newStage(t)
	s.add("seen", at{X: 20}, circle(1))
	s.add("hidden", at{X: -30}, circle(1))
	s.add("also seen", at{Y: 40}, circle(1))
	s.wall(-10, 0, 2, 200)
	s.expectHits(s.space.OverlapCircle(nil, xy{}, 50, filter{Accept: func(e ecs.Entity) bool {
		return len(s.space.CastRay(nil, xy{}, s.place(e).Position(), filter{SolidsOnly: true})) == 0
	}}), "seen", "also seen")
}

func TestMoreThan64Layers(t *testing.T) {
	s := newStage(t)
	for i := range 200 {
		s.add(fmt.Sprint(i), at{}, onLayer(fmt.Sprint("layer", i), circle(1)))
	}
	s.zone("zone", 0, 0, circle(1), trigger{Mask: []string{"layer130"}})
	s.run(1)
	s.expect("1 enter zone 130")
}

func TestTwoWorldsRunSideBySide(t *testing.T) {
	var group sync.WaitGroup
	var hashes [2]string
	for i := range hashes {
		group.Go(func() {
			s := newCrowd(t, 1)
			s.run(30)
			hashes[i] = fmt.Sprint(s.Hash())
		})
	}
	if group.Wait(); hashes[0] != hashes[1] {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	s := newCrowd(t, 2)
	s.SetTracer(nil)
	spinner := s.add("spinner", at{}, polygon(0, 0, 40, 0, 10, 10, 0, 40), trigger{})
	probe := s.hero(0, 0, 0, 0)
	hits := make([]collision.Hit, 0, 1000)
	s.AddSystems(ecs.Regular, ecs.System{Name: "busy", Update: func() {
		s.place(spinner).Rotation += 3
		sin, cos := math.Sincos(float64(s.Now()))
		hits = s.space.CastCircle(hits[:0], xy{}, xy{X: 200 * cos, Y: 200 * sin}, 3, filter{Accept: s.Alive})
		hits = s.space.Met(hits, probe, filter{})
		s.space.Footing(probe)
		for range s.space.Contacts() {
		}
	}})
	s.run(250)
	if places := allocs.During(func() { s.run(50) }); len(places) > 0 {
		t.Errorf("allocations in 50 ticks: %q", places)
	}
}
