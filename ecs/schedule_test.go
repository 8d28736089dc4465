package ecs_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/flintecs/flint/ecs"
)

func names(w *ecs.World) (list []string) {
	for _, s := range w.Systems() {
		list = append(list, strings.TrimPrefix(strings.TrimPrefix(s.Name, "barrier."), "ecs."))
	}
	return list
}

func TestGroupsAndSystemsRunInOrder(t *testing.T) {
	w := newWorld()
	var ran []string
	system := func(name string) ecs.System {
		return ecs.System{Name: name, Update: func() { ran = append(ran, name) }, Destroy: func() { ran = append(ran, "end "+name) }}
	}
	w.AddSystems(ecs.CreateDestroy, system("e"))
	w.AddSystems(ecs.HandleInput, system("d"))
	w.AddSystems(ecs.Regular, system("c1"), ecs.BarrierSystem(ecs.AfterCollision), system("c4"), system("gone"))
	w.AddSystems(ecs.UpdateOnChange, system("old"))
	w.AddSystems(ecs.Basic, system("a"))
	w.InsertAfter("c1", system("c2"))
	w.InsertBefore("c4", system("c3"))
	w.ReplaceSystem("old", system("b"))
	w.RemoveSystem("gone")
	w.TimeSystems(true)
	w.Tick()
	equal(t, ran, []string{"end old", "end gone", "a", "b", "c1", "c2", "c3", "c4", "d", "e"})
	equal(t, names(w), []string{"a", "AfterBasic", "b", "c1", "c2", "AfterCollision", "c3", "c4", "d", "DestroyFactory", "CreateFactory", "e", "EndOfTick"})
	equal(t, strings.Fields(strings.Split(w.Systems().String(), "\n")[2])[:2], []string{"UpdateOnChange", "b"})
	ran = nil
	w.Close()
	equal(t, ran[:2], []string{"end e", "end d"})
}

func TestTheLastActiveTurnPassesOverSkippedSystems(t *testing.T) {
	w := newWorld()
	var gaps []uint64
	note := func() { gaps = append(gaps, w.Turn()-w.LastActiveTurn()) }
	never := func() bool { return false }
	w.AddSystems(ecs.Regular,
		ecs.System{Name: "after a barrier", Update: note},
		ecs.System{Name: "skipped", When: never, Update: note},
		ecs.PassiveSystem("passive", w),
		ecs.System{Name: "after two idle", Update: note},
		ecs.System{Name: "hearing", When: never, Watch: ecs.NewQuery(w), Started: func(ecs.Entity) {}},
		ecs.System{Name: "after notices", Update: note})
	w.Tick()
	equal(t, gaps, []uint64{1, 3, 1})
	equal(t, w.LastActiveTurn(), 0)
}

func TestSystemsAreTimedOnlyOnRequest(t *testing.T) {
	w := newWorld()
	each(w, ecs.Basic, "busy", func() {
		for range 2000 {
			w.Hash()
		}
	})
	w.Tick()
	equal(t, w.Systems()[0].Time, 0)
	w.TimeSystems(true)
	w.Tick()
	equal(t, w.Systems()[0].Time > 0, true)
}

func TestUpdateOnChangeRunsOnlyAfterAChange(t *testing.T) {
	w := newWorld()
	w.DefinePrefab("p", func(ecs.Entity) error { return nil })
	var rebuilds []uint64
	each(w, ecs.UpdateOnChange, "rebuild", func() { rebuilds = append(rebuilds, w.Now()) })
	var e ecs.Entity
	for _, before := range []func(){
		func() {}, func() { e, _ = w.Spawn("p") }, func() { w.Despawn(e) },
		func() { w.Status().Changed = true }, func() { w.SwapScene(ecs.Swap{}) }, func() {},
	} {
		before()
		for range 10 {
			w.Tick()
		}
	}
	equal(t, rebuilds, []uint64{1, 12, 22, 31, 41})
}

func TestAnEntitySystemMaySortItsList(t *testing.T) {
	w := newWorld()
	a, b := create(t, w, Position{Y: 2}), create(t, w, Position{Y: 1})
	q := ecs.NewQuery(w, ecs.All[Position]())
	var got []ecs.Entity
	w.AddSystems(ecs.Regular, ecs.EntitySystem("sort", q, func(list []ecs.Entity) {
		slices.Reverse(list)
		got = slices.Clone(list)
	}))
	w.Tick()
	equal(t, got, []ecs.Entity{b, a})
	equal(t, q.AppendEntities(nil), []ecs.Entity{a, b})
}

func TestAPassiveSystemIsFoundByItsType(t *testing.T) {
	w := newWorld()
	service := &strings.Builder{}
	w.AddSystems(ecs.Regular, ecs.PassiveSystem("log", service))
	w.Tick()
	equal(t, ecs.Passive[*strings.Builder](w) == service, true)
}

func TestStepsAndConditions(t *testing.T) {
	w := newWorld()
	var log []string
	say := func(what string) func() { return func() { log = append(log, what) } }
	tagged := ecs.NewQuery(w, ecs.All[Tag]())
	w.AddSystems(ecs.Regular,
		ecs.System{Name: "tags", When: tagged.Any, Create: say("create"), Reset: say("reset"), Update: say("tags")},
		ecs.System{Name: "ready", When: w.SceneReady, Update: say("ready")})
	w.Tick()
	w.SwapScene(ecs.Swap{})
	w.Tick()
	create(t, w, Tag{})
	w.Tick()
	equal(t, log, []string{"create", "reset", "ready", "tags", "ready"})
}

func TestASystemHearsOnlyOfEntitiesThatItHeld(t *testing.T) {
	w := newWorld()
	labels := ecs.Of[Label](w)
	called := map[ecs.Entity]string{}
	named := func(name string) ecs.Entity {
		e := create(t, w, Label{})
		called[e] = name
		return e
	}
	early, hidden := named("early"), named("hidden")
	var log []string
	watched := ecs.NewQuery(w, ecs.All[Label]())
	w.AddSystems(ecs.Regular, ecs.System{
		Name: "watch", Watch: watched, When: watched.Any,
		Started: func(e ecs.Entity) { log = append(log, "+"+called[e]) },
		Stopped: func(e ecs.Entity) { log = append(log, "-"+called[e]) },
	})
	step := func(want ...string) {
		t.Helper()
		log = nil
		w.Tick()
		equal(t, log, want)
	}
	step("+early", "+hidden")
	w.Destroy(named("brief"))
	w.Destroy(create(t, w, Position{}))
	ecs.Of[Tag](w).Add(early, Tag{})
	step()
	w.Destroy(early)
	heir := named("heir")
	w.SetEnabled(hidden, false)
	step("-early", "-hidden", "+heir")
	w.Freeze(nil)
	step()
	w.Thaw()
	step()
	labels.Remove(heir)
	step("-heir")
}

// jobWorld splits work that writes, creates, destroys and fires among jobs.
func jobWorld(t *testing.T, workers int) *ecs.World {
	w := newWorld()
	w.SetWorkers(workers)
	_, err := ecs.NewArchetype2[Position, Velocity](w).CreateBatch(nil, 10_000, func(i int) (Position, Velocity) {
		return Position{X: float64(i)}, Velocity{X: 1}
	})
	check(t, err)
	q, hits, routes := ecs.NewQuery2[Position, Velocity](w), ecs.SingleFireOf[Hit](w), ecs.Of[Route](w)
	each(w, ecs.Regular, "jobs", func() {
		moved := q.Jobs(func(c ecs.Chunk2[Position, Velocity], _ *ecs.Commands) {
			for i := range c.A {
				c.A[i].X += c.B[i].X
			}
		})
		q.Jobs(func(c ecs.Chunk2[Position, Velocity], later *ecs.Commands) {
			for i, e := range c.Entities {
				if int(c.A[i].X)%97 != 0 || q.Count() == 0 {
					continue
				}
				later.Destroy(e)
				heir, err := later.Create(Position{X: c.A[i].X * 3}, Velocity{X: 1})
				if err != nil {
					t.Error(err)
				}
				routes.AddLater(later, heir, Route{c.A[i]})
				hits.FireLater(later, heir, Hit{i})
			}
		}, moved)
	})
	for range 6 {
		w.Tick()
	}
	return w
}

func TestJobsGiveOneResultForAnyNumberOfWorkers(t *testing.T) {
	want := jobWorld(t, 1)
	equal(t, want.Len(), 10_000)
	equal(t, ecs.NewQuery(want, ecs.All[Route]()).Count() > 600, true)
	for _, workers := range []int{2, 8} {
		equal(t, jobWorld(t, workers).Hash(), want.Hash())
	}
}

func TestJobsWaitForTheirHandles(t *testing.T) {
	w := newWorld()
	w.SetWorkers(4)
	var order []int
	var last ecs.Job
	for i := range 20 {
		last = w.Job(func(*ecs.Commands) { order = append(order, i) }, last)
	}
	w.WaitJobs()
	w.Job(func(*ecs.Commands) { order = append(order, 20) }, last)
	w.WaitJobs()
	equal(t, len(order) == 21 && slices.IsSorted(order), true)
}

func TestTwoWorldsRunSideBySide(t *testing.T) {
	var hashes [2]uint64
	var both sync.WaitGroup
	for i := range hashes {
		both.Go(func() { hashes[i] = jobWorld(t, 2).Hash() })
	}
	both.Wait()
	equal(t, hashes[0], hashes[1])
}
