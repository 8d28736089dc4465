package spatial_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

func TestTrigonometryIsAccurateAndTheSameEverywhere(t *testing.T) {
	r := ecs.NewRand(1)
	var digest uint64
	for range 20_000 {
		degrees := r.Float(-720, 720)
		sin, cos := spatial.SinCos(degrees)
		wantSin, wantCos := math.Sincos(degrees * math.Pi / 180)
		angle := spatial.Atan2(3*sin, 3*cos)
		if math.Abs(sin-wantSin)+math.Abs(cos-wantCos) > 1e-14 || math.Abs(math.Remainder(angle-degrees, 360)) > 1e-12 {
			t.Fatalf("at %v°: sin %v, cos %v, back to %v°", degrees, sin, cos, angle)
		}
		turned := spatial.Vec{X: degrees, Y: 7}.Rotate(degrees).Unit()
		for _, f := range []float64{sin, cos, angle, turned.X, turned.Y} {
			digest = digest*31 + math.Float64bits(f)
		}
	}
	// This test runs natively, with fused multiply-add and as wasm. Recordings depend on these bits.
	if want := uint64(0x8ff55a0bd87a2614); digest != want {
		t.Errorf("digest %#x, want %#x", digest, want)
	}
}

func TestQuarterTurnsAreExactAndClockwise(t *testing.T) {
	for degrees, want := range map[float64]spatial.Vec{90: {Y: 1}, 180: {X: -1}, -90: {Y: -1}, 630: {Y: -1}, 360: {X: 1}} {
		got := spatial.Vec{X: 1}.Rotate(degrees)
		if got != want || math.Remainder(got.Angle()-degrees, 360) != 0 {
			t.Errorf("%v° gives %v, at %v°", degrees, got, got.Angle())
		}
	}
}

func newWorld(t *testing.T) (*ecs.World, func(...any) ecs.Entity) {
	w := ecs.NewWorld(1)
	spatial.Install(w)
	w.AddSystems(ecs.Regular, spatial.Movement(w), spatial.Follow(w, "follow"), ecs.BarrierSystem(ecs.AfterCollision), spatial.Transitions(w))
	return w, func(components ...any) ecs.Entity {
		e, err := w.Create(components...)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
}

func TestChildrenFollowAtEveryDepth(t *testing.T) {
	w, create := newWorld(t)
	tip := create(spatial.Transform{}, spatial.Offset{X: 1})
	arm := create(spatial.Transform{}, spatial.Offset{X: 10, Rotation: 90})
	body := create(spatial.Transform{Rotation: 90}, spatial.Velocity{X: 60})
	w.SetParent(tip, arm)
	w.SetParent(arm, body)
	for range 60 {
		w.Tick()
	}
	if got, want := *ecs.Of[spatial.Transform](w).Get(tip), (spatial.Transform{X: 59, Y: 10, Rotation: 180}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheFirstTransitionMovesAFamilyAndMarksIt(t *testing.T) {
	w, create := newWorld(t)
	hero, hat, mat := create(spatial.Transform{}), create(spatial.Transform{}, spatial.Offset{Y: -4}), create(spatial.Transform{X: 30, Y: 40})
	w.SetParent(hat, hero)
	w.Fire(mat, hero, spatial.Transition{To: mat})
	w.Fire(mat, hero, spatial.TransitionTo(spatial.Vec{X: 1, Y: 1}))
	w.Tick()
	if got := ecs.Of[spatial.Transform](w).Get(hat).Position(); got != (spatial.Vec{X: 30, Y: 36}) {
		t.Errorf("the hat is at %v", got)
	}
	w.Tick()
	if arrived := ecs.SingleFireOf[spatial.Arrived](w); arrived.Get(hero) == nil || arrived.Get(hat) == nil || arrived.Get(mat) != nil {
		t.Error("the wrong entities are marked")
	}
}

func TestATransitionToNowhereIsDropped(t *testing.T) {
	w, create := newWorld(t)
	hero, gone := create(spatial.Transform{X: 5}), create(spatial.Transform{})
	w.Destroy(gone)
	reason := ""
	w.SetTracer(func(n ecs.Note) { reason += n.Reason })
	w.Fire(hero, hero, spatial.Transition{To: gone})
	w.Tick()
	if x := ecs.Of[spatial.Transform](w).Get(hero).X; x != 5 || reason != "the destination is gone" {
		t.Errorf("x is %v, and the reason %q", x, reason)
	}
}
