package ecs_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flintecs/flint/ecs"
)

type receipt struct{ IDs []int }

func TestEverySystemSeesEveryFiringExactlyOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := ecs.NewWorld(1)
		const extra ecs.Barrier = "extra"
		w.AddSystems(ecs.HandleInput, ecs.BarrierSystem(extra))
		rules := ecs.FireRules[receipt]{
			Barrier: rapid.SampledFrom([]ecs.Barrier{"", ecs.AfterBasic, ecs.EndOfTick, extra}).Draw(t, "barrier"),
			Event:   rapid.Bool().Draw(t, "event"),
		}
		if !rules.Event {
			rules.Merge = func(first *receipt, later receipt) { first.IDs = append(first.IDs, later.IDs...) }
		}
		receipts := ecs.RegisterSingleFire(w, rules)
		targets := []ecs.Entity{create(t, w), create(t, w), create(t, w)}
		place := func(s ecs.System) {
			if beside := rapid.SampledFrom(w.Systems()).Draw(t, "beside").Name; rapid.Bool().Draw(t, "before") {
				w.InsertBefore(beside, s)
			} else {
				w.InsertAfter(beside, s)
			}
		}
		var fired []int
		producing := true
		produce := func() {
			for range rapid.IntRange(0, 2).Draw(t, "firings") {
				if producing {
					receipts.Fire(rapid.SampledFrom(targets).Draw(t, "target"), receipt{[]int{len(fired)}})
					fired = append(fired, len(fired))
				}
			}
		}
		heard := make([][]int, rapid.IntRange(1, 4).Draw(t, "consumers"))
		for i := range heard {
			hear := func(_ ecs.Entity, r *receipt) { heard[i] = append(heard[i], r.IDs...) }
			if name := fmt.Sprint("consumer", i); i%2 == 0 {
				place(ecs.SingleFireSystem(w, name, hear))
			} else {
				place(ecs.NewQuery1[receipt](w).System(name, hear))
			}
			place(ecs.System{Name: fmt.Sprint("producer", i), Update: produce})
		}
		for range rapid.IntRange(1, 8).Draw(t, "frames") {
			produce() // The host fires between ticks too.
			for range rapid.SampledFrom([]int{0, 1, 3}).Draw(t, "ticks") {
				w.Tick()
			}
		}
		producing = false
		for range 3 {
			w.Tick()
		}
		for i := range heard {
			slices.Sort(heard[i])
			equal(t, heard[i], fired)
		}
	})
}

func TestFiringNeverMovesTheEntity(t *testing.T) {
	w := newWorld()
	e := create(t, w, Position{1, 2})
	before := ecs.Of[Position](w).Get(e)
	ecs.SingleFireOf[Hit](w).Fire(e, Hit{1})
	w.Tick()
	equal(t, ecs.SingleFireOf[Hit](w).Get(e), &Hit{1})
	equal(t, ecs.Of[Position](w).Get(e) == before, true)
}

func TestWhatAReactionFiresAppearsInTheNextTick(t *testing.T) {
	w := newWorld()
	e, hits := create(t, w), ecs.SingleFireOf[Hit](w)
	var ticks []uint64
	w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "echo", func(e ecs.Entity, h *Hit) {
		if ticks = append(ticks, w.Now()); h.Amount > 1 {
			hits.Fire(e, Hit{h.Amount - 1})
		}
	}))
	hits.Fire(e, Hit{3})
	for range 5 {
		w.Tick()
	}
	equal(t, ticks, []uint64{1, 2, 3})
}

func TestEventsNeverMergeAndOutliveTheirReceiver(t *testing.T) {
	w := newWorld()
	e, pings := create(t, w, Position{}), ecs.SingleFireOf[Ping](w)
	pings.Fire(e, Ping{1})
	pings.Fire(e, Ping{2})
	w.Destroy(e)
	spawns := notes(w, ecs.NoteSpawn)
	w.Tick()
	events := ecs.NewQuery(w, ecs.All[Ping]()).AppendEntities(nil)
	equal(t, len(events), 2)
	for i, event := range events {
		equal(t, pings.Get(event), &Ping{i + 1})
		equal(t, pings.Receiver(event), e)
	}
	equal(t, []int{ecs.NewQuery(w).Count(), w.Len(), len(*spawns)}, []int{0, 0, 0})
	w.Tick()
	equal(t, w.Alive(events[0]) || w.Alive(events[1]) || pings.Any(), false)
}

func TestADeathDropsQueuedFiringsInItsOwnTick(t *testing.T) {
	w := newWorld()
	e, drops := create(t, w), notes(w, ecs.NoteDrop)
	each(w, ecs.Regular, "kill", func() {
		if w.Now() == 1 {
			ecs.SingleFireOf[Hit](w).Fire(e, Hit{1})
			w.Despawn(e)
		}
	})
	w.Tick()
	equal(t, *drops, []ecs.Note{{Kind: ecs.NoteDrop, Entity: e, Component: "Hit", Reason: "the entity is dead"}})
	heir := create(t, w)
	equal(t, heir.Index(), e.Index())
	w.Tick()
	equal(t, ecs.SingleFireOf[Hit](w).Get(heir), nil)
	equal(t, len(*drops), 1)
}

func TestAFiringThatActsOnTheWorldMergesAndOutlivesItsReceiver(t *testing.T) {
	type gameOver struct{ N int }
	w := newWorld()
	over := ecs.RegisterSingleFire(w, ecs.FireRules[gameOver]{OutlivesReceiver: true})
	dead, living := create(t, w), create(t, w)
	over.Fire(dead, gameOver{1})
	over.Fire(living, gameOver{2})
	over.Fire(living, gameOver{3})
	w.Destroy(dead)
	w.Tick()
	var got []int
	for _, g := range over.All() {
		got = append(got, g.N)
	}
	equal(t, got, []int{1, 2})
}

func TestAFiringWaitsForAnEntityThatIsYetToBeMade(t *testing.T) {
	w := newWorld()
	e, err := w.CommandsAt(ecs.EndOfTick).Create()
	check(t, err)
	hits := ecs.SingleFireOf[Hit](w)
	hits.Fire(e, Hit{4})
	w.Tick()
	w.Tick()
	equal(t, hits.Get(e), &Hit{4})
}

func TestFiringByValueCopiesAndPrepares(t *testing.T) {
	type loot struct {
		From  ecs.Entity
		Items []int
	}
	w := newWorld()
	loots := ecs.RegisterSingleFire(w, ecs.FireRules[loot]{
		WithheldOnArrival: true,
		Prepare:           func(l *loot, source, _ ecs.Entity) { l.From, l.Items[0] = source, 9 },
	})
	chest, hero, template := create(t, w), create(t, w), loot{Items: []int{1}}
	w.Fire(chest, hero, template)
	w.Tick()
	equal(t, loots.Get(hero), &loot{chest, []int{9}})
	equal(t, template.Items, []int{1})
	equal(t, w.TypeOf(template).WithheldOnArrival(), true)
}

func TestFrozenEntitiesKeepTheirFirings(t *testing.T) {
	w := newWorld()
	e, hits := create(t, w), ecs.SingleFireOf[Hit](w)
	var early, late []int
	w.AddSystems(ecs.Basic, ecs.SingleFireSystem(w, "early", func(_ ecs.Entity, h *Hit) { early = append(early, h.Amount) }))
	w.AddSystems(ecs.Regular, ecs.SingleFireSystem(w, "late", func(_ ecs.Entity, h *Hit) { late = append(late, h.Amount) }))
	hits.Fire(e, Hit{1})
	w.Tick()
	hits.Fire(e, Hit{2})
	var button ecs.Entity
	w.Freeze(func() { button = create(t, w) })
	hits.Fire(button, Hit{7})
	for range 3 {
		w.Tick()
	}
	equal(t, [][]int{early, late}, [][]int{{7}, {1, 7}})
	w.Thaw()
	for range 3 {
		w.Tick()
	}
	equal(t, [][]int{early, late}, [][]int{{7, 1, 2}, {1, 7, 2}})
	equal(t, w.Alive(button), false)
}
