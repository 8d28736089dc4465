package ecs_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/allocs"
)

func TestAHandleWhoseSlotWasReusedReadsAsDead(t *testing.T) {
	w := newWorld()
	positions := ecs.Of[Position](w)
	old := create(t, w, Position{1, 1})
	w.Destroy(old)
	heir := create(t, w, Position{2, 2})
	equal(t, heir.Index(), old.Index())
	positions.Add(old, Position{3, 3})
	positions.Remove(old)
	w.Destroy(old)
	equal(t, w.Alive(old) || w.Alive(ecs.Entity{}), false)
	equal(t, positions.Get(old), nil)
	equal(t, positions.Get(heir), &Position{2, 2})
}

func TestCreatingAndDestroyingDuringAQueryIsSafe(t *testing.T) {
	for _, inSystem := range []bool{true, false} {
		w := newWorld()
		movers, q := ecs.NewArchetype1[Position](w), ecs.NewQuery1[Position](w)
		_, err := movers.CreateBatch(nil, 100, func(i int) Position { return Position{X: float64(i)} })
		check(t, err)
		visits := 0
		replaceAll := func() {
			for e, p := range q.All() {
				visits++
				w.Destroy(e)
				heir, err := movers.Create(Position{X: p.X, Y: 1})
				check(t, err)
				ecs.Of[Tag](w).Add(heir, Tag{})
				equal(t, w.Alive(e) && w.Pending(heir), true)
			}
		}
		if inSystem {
			each(w, ecs.Regular, "replace", replaceAll)
			w.Tick()
		} else {
			replaceAll()
		}
		var sum Position
		for _, p := range ecs.NewQuery1[Position](w, ecs.All[Tag]()).All() {
			sum.X, sum.Y = sum.X+p.X, sum.Y+p.Y
		}
		equal(t, []int{visits, q.Count()}, []int{100, 100})
		equal(t, sum, Position{4950, 100})
	}
}

func TestLeavingANestedLoopEarlyLocksNothing(t *testing.T) {
	w := newWorld()
	create(t, w, Position{})
	q := ecs.NewQuery1[Position](w)
	first := func() ecs.Entity {
		for range q.Chunks() {
			for e := range q.All() {
				return e
			}
		}
		return ecs.Entity{}
	}()
	w.Destroy(first)
	equal(t, w.Len(), 0)
}

func TestAQueuedDestroyThenAQueuedAddIsHarmless(t *testing.T) {
	w := newWorld()
	e, later := create(t, w), w.Commands()
	later.Destroy(e)
	ecs.Of[Position](w).AddLater(later, e, Position{1, 1})
	w.Tick()
	heir := create(t, w)
	equal(t, ecs.Of[Position](w).Get(heir), nil)
	equal(t, ecs.NewQuery1[Position](w).Count(), 0)
}

func TestARemovalHookRunsOnce(t *testing.T) {
	for name, end := range map[string]func(*ecs.World, ecs.Entity){
		"destroyed twice": func(w *ecs.World, e ecs.Entity) { w.Destroy(e); w.Destroy(e) },
		"despawned twice": func(w *ecs.World, e ecs.Entity) { w.Despawn(e); w.Despawn(e) },
		"queued twice":    func(w *ecs.World, e ecs.Entity) { w.Commands().Destroy(e); w.Commands().Destroy(e) },
		"removed":         func(w *ecs.World, e ecs.Entity) { ecs.Of[Label](w).Remove(e) },
		"unloaded":        func(w *ecs.World, _ ecs.Entity) { w.SwapScene(ecs.Swap{}) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld()
			e := create(t, w, Label{"last words"})
			var heard []string
			ecs.Of[Label](w).OnRemove(func(e ecs.Entity, l *Label) {
				heard = append(heard, l.Text)
				w.Destroy(e)
			})
			end(w, e)
			w.Tick()
			equal(t, heard, []string{"last words"})
			equal(t, w.Len(), 0)
		})
	}
}

func TestEachBarrierPlaysItsOwnCommandsInOrder(t *testing.T) {
	w := newWorld()
	const mine ecs.Barrier = "mine"
	labels := ecs.Of[Label](w)
	var e ecs.Entity
	var seen []*Label
	look := func(name string) ecs.System {
		return ecs.System{Name: name, Update: func() {
			if l := labels.Get(e); l != nil {
				seen = append(seen, &Label{l.Text})
			} else {
				seen = append(seen, nil)
			}
		}}
	}
	w.AddSystems(ecs.Regular, ecs.System{Name: "ask", Update: func() {
		var err error
		e, err = w.Commands().Create(Label{"first"})
		check(t, err)
		labels.AddLater(w.CommandsAt(ecs.EndOfTick), e, Label{"third"})
		labels.AddLater(w.Commands(), e, Label{"second"})
	}}, look("before"), ecs.BarrierSystem(mine), look("after"))
	w.Tick()
	equal(t, seen, []*Label{nil, {"second"}})
	equal(t, labels.Get(e), &Label{"third"})
}

func TestChildrenGoWithTheirParent(t *testing.T) {
	w := newWorld()
	root, child, grandchild, freed := create(t, w), create(t, w), create(t, w), create(t, w)
	w.SetParent(child, root)
	w.SetParent(grandchild, child)
	w.SetParent(freed, root)
	equal(t, *ecs.Of[ecs.Children](w).Get(root), ecs.Children{child, freed})
	w.SetParent(freed, ecs.Entity{})
	w.Destroy(root)
	equal(t, []bool{w.Alive(child), w.Alive(grandchild), w.Alive(freed)}, []bool{false, false, true})
}

func TestBuffersAreNotSharedBetweenEntities(t *testing.T) {
	w := newWorld()
	template := Route{{1, 1}}
	a, b := create(t, w, template), create(t, w, &template)
	routes := ecs.Of[Route](w)
	(*routes.Get(a))[0].X = 5
	*routes.Get(b) = append(*routes.Get(b), Position{2, 2})
	equal(t, []Route{*routes.Get(a), *routes.Get(b), template}, []Route{{{5, 1}}, {{1, 1}, {2, 2}}, {{1, 1}}})
}

func TestADisabledComponentKeepsItsValue(t *testing.T) {
	w := newWorld()
	e, labels := create(t, w, Label{"kept"}), ecs.Of[Label](w)
	labels.SetEnabled(e, false)
	equal(t, []*Label{labels.Get(e), labels.Stored(e)}, []*Label{nil, {"kept"}})
	labels.SetEnabled(e, true)
	equal(t, labels.Get(e), &Label{"kept"})
}

func TestFindPrefersTheOverlay(t *testing.T) {
	w := newWorld()
	level := create(t, w, ecs.Name("title"))
	equal(t, []ecs.Entity{w.Find("title"), w.Find("nobody")}, []ecs.Entity{level, {}})
	w.Freeze(nil)
	equal(t, w.Find("title"), level)
	overlay := create(t, w, ecs.Name("title"))
	equal(t, w.Find("title"), overlay)
	equal(t, []int{w.OverlayOf(level), w.OverlayOf(overlay)}, []int{0, 1})
}

func TestTheEntityLimitLosesNothing(t *testing.T) {
	w := newWorld()
	w.DefinePrefab("p", func(ecs.Entity) error { return nil })
	tags := ecs.NewArchetype1[Tag](w)
	one := func(int) Tag { return Tag{} }
	_, err := tags.CreateBatch(nil, ecs.MaxEntities-2, one)
	check(t, err)
	made, err := tags.CreateBatch(nil, 3, one)
	equal(t, len(made) == 0 && errors.Is(err, ecs.ErrEntityLimit), true)
	queued, err := w.Commands().Create()
	check(t, err)
	spawned, err := w.Spawn("p")
	check(t, err)
	for _, try := range []func() (ecs.Entity, error){
		func() (ecs.Entity, error) { return w.Create() },
		func() (ecs.Entity, error) { return w.Commands().Create() },
		func() (ecs.Entity, error) { return w.Spawn("p") },
		func() (ecs.Entity, error) { return tags.Create(Tag{}) },
	} {
		_, err := try()
		equal(t, errors.Is(err, ecs.ErrEntityLimit), true)
	}
	w.Tick()
	equal(t, w.Alive(queued) && w.Alive(spawned) && w.Len() == ecs.MaxEntities, true)
	w.Destroy(queued)
	create(t, w)
}

func TestMemoryBeyondComponentsStaysUnder48BytesAnEntity(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	w := newWorld()
	movers := ecs.NewArchetype2[Position, Velocity](w)
	before := heap()
	// Steps this small land just after each growth, where the slack is greatest.
	for size := 100_000; size <= ecs.MaxEntities; size += size / 16 {
		for w.Len() < size {
			_, err := movers.Create(Position{}, Velocity{})
			check(t, err)
		}
		if overhead := (heap()-before)/float64(size) - 32; overhead >= 48 {
			t.Errorf("%.1f bytes at %d entities", overhead, size)
		}
	}
	runtime.KeepAlive(w)
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w := newWorld()
	movers := ecs.NewArchetype2[Position, Velocity](w)
	_, err := movers.CreateBatch(nil, 100, func(int) (Position, Velocity) { return Position{}, Velocity{1, 1} })
	check(t, err)
	hits, pings, labels := ecs.SingleFireOf[Hit](w), ecs.SingleFireOf[Ping](w), ecs.Of[Label](w)
	moving, struck := ecs.NewQuery2[Position, Velocity](w), ecs.NewQuery2[Hit, Position](w, ecs.Exclude[Tag]())
	seen := 0
	churn := ecs.EntitySystem("churn", &moving.Query, func(list []ecs.Entity) {
		w.Despawn(list[0])
		if _, err := movers.Create(Position{}, Velocity{}); err != nil {
			t.Error(err)
		}
		labels.Add(list[1], Label{"x"})
		labels.Remove(list[1])
		w.Board().SetNumber("tick", float64(w.Now()))
	})
	churn.Started = func(ecs.Entity) { seen++ }
	w.AddSystems(ecs.Regular,
		moving.System("fire", func(e ecs.Entity, _ *Position, _ *Velocity) {
			hits.Fire(e, Hit{1})
			hits.Fire(e, Hit{1})
			pings.Fire(e, Ping{1})
		}),
		struck.System("struck", func(_ ecs.Entity, h *Hit, p *Position) { p.X += float64(h.Amount) }),
		ecs.SingleFireSystem(w, "pinged", func(ecs.Entity, *Ping) { seen++ }),
		churn, ecs.RequestSystem(w, "requests", "", func(ecs.Message) {}))
	for range 300 {
		w.Tick()
	}
	seen = 0
	equal(t, strings.Join(allocs.During(func() {
		for range 100 {
			w.Tick()
		}
	}), "; "), "")
	equal(t, seen, 100*101)
}

func TestDestroyingMovesEveryWordOfTheLastRow(t *testing.T) {
	type (
		one   [1]int64
		three [3]int64
		four  [4]int64
	)
	w := newWorld()
	made, err := ecs.NewArchetype4[Tag, one, three, four](w).CreateBatch(nil, 2, func(i int) (Tag, one, three, four) {
		n := int64(i)
		return Tag{}, one{n}, three{2 * n, 3 * n, 4 * n}, four{5 * n, 6 * n, 7 * n, 8 * n}
	})
	check(t, err)
	w.Destroy(made[0])
	equal(t, []any{*ecs.Of[one](w).Get(made[1]), *ecs.Of[three](w).Get(made[1]), *ecs.Of[four](w).Get(made[1])},
		[]any{one{1}, three{2, 3, 4}, four{5, 6, 7, 8}})
}
