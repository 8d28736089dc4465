package ecs_test

import (
	"slices"
	"testing"

	"github.com/flintecs/flint/ecs"
)

type tangle struct {
	Counts  map[string][]int
	Limit   *float64
	Grid    [2][]uint8
	OnTouch ecs.Firings
	hidden  int
	cache   func() `ecs:"-"`
}

// busyWorld uses every kind of state. With flipped, it registers its types in another order.
func busyWorld(t *testing.T, seed uint64, flipped bool) *ecs.World {
	w := ecs.NewWorld(seed)
	steps := []func(){
		func() { ecs.Of[Position](w) }, func() { ecs.NewArchetype2[Tag, Position](w) }, func() { ecs.Of[Route](w) },
		func() { ecs.SingleFireOf[Hit](w) }, func() { ecs.RegisterSingleFire(w, ecs.FireRules[Ping]{Event: true}) },
		func() { ecs.ShareValue(w, score(0)) }, func() { ecs.ShareCollection(w, backlog{}) },
	}
	if flipped {
		slices.Reverse(steps)
	}
	for _, step := range steps {
		step()
	}
	w.DefinePrefab("p", func(e ecs.Entity) error { w.Set(e, Position{}, Route{{1, 2}}); return nil })
	all, points := ecs.NewQuery1[Position](w), ecs.Shared[score](w)
	stir := all.System("stir", func(e ecs.Entity, p *Position) {
		switch p.X += w.Rand().Float(0, 1); w.Rand().Int(0, 9) {
		case 0:
			w.Despawn(e)
		case 1:
			ecs.Of[Tag](w).AddLater(w.CommandsAt(ecs.AfterCollision), e, Tag{})
		case 2:
			ecs.Of[Label](w).Add(e, Label{"met only while running"})
		case 3:
			ecs.SingleFireOf[Hit](w).Fire(e, Hit{int(*points)})
		case 4:
			ecs.SingleFireOf[Ping](w).Fire(e, Ping{int(*points)})
		case 5:
			ecs.Of[Route](w).SetEnabled(e, false)
		}
	})
	stir.Started = func(ecs.Entity) { *points++ }
	w.AddSystems(ecs.Regular, stir, ecs.SingleFireSystem(w, "ping", func(_ ecs.Entity, p *Ping) {
		*ecs.Shared[backlog](w) = append(*ecs.Shared[backlog](w), p.N)
	}), ecs.RequestSystem(w, "bonus", "bonus", func(ecs.Message) { *points += 100 }))
	w.InsertAfter(string(ecs.EndOfTick), ecs.System{Name: "late", Update: func() {
		_, err := w.Spawn("p", Position{Y: float64(w.Now())})
		check(t, err)
		_, err = w.Commands().Create(Position{})
		check(t, err)
	}})
	return w
}

func run(w *ecs.World, ticks int) uint64 {
	for range ticks {
		w.Tick()
	}
	return w.Hash()
}

func TestTheHashFollowsTheSeedAndNotTheOrderOfRegistration(t *testing.T) {
	want := run(busyWorld(t, 1, false), 50)
	equal(t, run(busyWorld(t, 1, true), 50), want)
	equal(t, run(busyWorld(t, 2, false), 50) == want, false)
}

func TestARestoredWorldRunsOnTheSame(t *testing.T) {
	for _, at := range []int{0, 1, 17, 40} {
		w := busyWorld(t, 1, false)
		hash := run(w, at)
		check(t, w.Send("bonus", nil))
		snapshot := w.Snapshot()
		want := run(w, 30)
		for _, into := range []*ecs.World{w, busyWorld(t, 9, true), w} {
			rebuilt := false
			into.OnRestore(func() { rebuilt = true })
			check(t, into.Restore(snapshot))
			equal(t, []uint64{into.Now(), into.Hash()}, []uint64{snapshot.Tick(), hash})
			equal(t, run(into, 30), want)
			equal(t, rebuilt, true)
		}
	}
}

func TestRestoringIntoADifferentGameChangesNothing(t *testing.T) {
	w := newWorld()
	e := create(t, w, Position{1, 1})
	before := w.Hash()
	err := w.Restore(busyWorld(t, 1, false).Snapshot())
	equal(t, err != nil && w.Alive(e) && w.Hash() == before, true)
}

func TestTheHashAndSnapshotsReachEveryField(t *testing.T) {
	w := newWorld()
	tangles := ecs.Of[tangle](w)
	e := create(t, w, tangle{Counts: map[string][]int{"a": {1}, "b": {2}}, Limit: new(1.0), Grid: [2][]uint8{{1}}, OnTouch: ecs.Firings{Hit{1}}})
	snapshot, before := w.Snapshot(), w.Hash()
	for name, change := range map[string]func(*tangle){
		"a map's list":   func(v *tangle) { v.Counts["a"][0] = 2 },
		"a pointer":      func(v *tangle) { *v.Limit = 2 },
		"a nil pointer":  func(v *tangle) { v.Limit = nil },
		"bytes":          func(v *tangle) { v.Grid[0][0] = 2 },
		"an empty list":  func(v *tangle) { v.Grid[1] = []uint8{} },
		"a firing":       func(v *tangle) { v.OnTouch[0] = Hit{2} },
		"a firings type": func(v *tangle) { v.OnTouch[0] = Ping{1} },
		"a hidden field": func(v *tangle) { v.hidden = 1 },
	} {
		if change(tangles.Get(e)); w.Hash() == before {
			t.Errorf("the hash misses %s", name)
		}
		if check(t, w.Restore(snapshot)); w.Hash() != before {
			t.Errorf("the snapshot misses %s", name)
		}
	}
	tangles.Get(e).cache = func() {}
	equal(t, w.Hash(), before)
	check(t, w.Restore(w.Snapshot()))
	equal(t, tangles.Get(e).cache == nil, true)
}

func TestRandIsUniformAndIncludesBothBounds(t *testing.T) {
	r := ecs.NewRand(1)
	counts := map[int]int{}
	for range 30_000 {
		counts[r.Int(-1, 1)]++
		if f := r.Float(2, 3); f < 2 || f >= 3 {
			t.Fatalf("drew %v", f)
		}
	}
	for n := -1; n <= 1; n++ {
		if len(counts) != 3 || counts[n] < 9_700 || counts[n] > 10_300 {
			t.Fatalf("drew %v", counts)
		}
	}
	// SplitMix64's first output from state 0. Recordings depend on the sequence.
	equal(t, new(ecs.Rand).Uint64(), 0xe220a8397b1dcdaf)
}
