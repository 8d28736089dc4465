package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flintecs/flint/ecs"
)

type (
	OwnedBy ecs.Link
	Targets struct {
		Since int
		Foe   ecs.Entity
	}
)

func relatedWorld() (*ecs.World, *ecs.Relation[OwnedBy], *ecs.Relation[Targets]) {
	w := newWorld()
	return w, ecs.RegisterRelation[OwnedBy](w, ecs.DestroyWithTarget), ecs.RegisterRelation[Targets](w, ecs.RemoveLink)
}

func TestWhatBecomesOfSources(t *testing.T) {
	w, owners, foes := relatedWorld()
	hero, pack := create(t, w), create(t, w)
	w.SetParent(pack, hero)
	sword := create(t, w, OwnedBy{pack})
	gem, guard := create(t, w, OwnedBy{sword}), create(t, w, Targets{Foe: hero})
	owners.Set(hero, gem) // a ring of links
	equal(t, slices.Collect(owners.Targets()), []ecs.Entity{pack, sword, gem})
	w.Destroy(hero)
	equal(t, []bool{w.Alive(sword), w.Alive(gem), w.Alive(guard)}, []bool{false, false, true})
	equal(t, ecs.Of[Targets](w).Get(guard), nil)
	equal(t, foes.Target(guard), ecs.Entity{})

	late, blank := create(t, w, OwnedBy{hero}), create(t, w, OwnedBy{})
	equal(t, owners.Count(hero), 0)
	w.Tick()
	equal(t, []bool{w.Alive(late), w.Alive(blank), ecs.Of[OwnedBy](w).Get(blank) == nil}, []bool{false, true, true})
}

func TestALongChainOfLinks(t *testing.T) {
	w, _, _ := relatedWorld()
	first := create(t, w)
	for last, i := first, 0; i < 100_000; i++ {
		last = create(t, w, OwnedBy{last})
	}
	w.Destroy(first)
	equal(t, w.Len(), 0)
}

func TestLinksAcrossScenesAndOverlays(t *testing.T) {
	w, owners, _ := relatedWorld()
	guard := create(t, w)
	sword := create(t, w, OwnedBy{guard})
	shelf := w.Shelve(func(ecs.Entity) bool { return true })
	w.SwapScene(ecs.Swap{Keep: func(e ecs.Entity) bool { return e == sword }})
	equal(t, []bool{w.Alive(sword), owners.Target(sword).IsZero()}, []bool{true, true})

	check(t, w.Unshelve(shelf, nil))
	w.Tick()
	guard = slices.Collect(owners.Targets())[0]
	w.Freeze(func() { owners.Set(create(t, w), guard) })
	equal(t, owners.Count(guard), 2)
	w.Destroy(guard)
	equal(t, w.Len(), 1)
}

func TestLinksInsideLoops(t *testing.T) {
	w, _, foes := relatedWorld()
	a, b := create(t, w), create(t, w)
	guard := create(t, w, Position{X: 1}, Targets{3, a})
	create(t, w, Targets{Foe: a})
	links, seen := ecs.NewQuery1[Targets](w), 0
	for e, p := range ecs.NewQuery1[Position](w).Among(foes.Sources(a)) {
		seen += int(p.X)
		foes.Set(e, b)
		equal(t, []int{foes.Count(a), foes.Count(b)}, []int{1, 1})
	}
	equal(t, seen, 1)
	equal(t, *ecs.Of[Targets](w).Get(guard), Targets{3, b})
	for e := range links.All() {
		foes.Remove(e)
		foes.Set(e, a)
	}
	for _, link := range links.All() {
		equal(t, foes.Count(link.Foe) > 0, true)
		link.Foe = b
	}
	equal(t, foes.Count(b), 2)

	counts := make([]int, 4)
	for i := range counts {
		w.Job(func(*ecs.Commands) { counts[i] = foes.Count(b) })
	}
	w.WaitJobs()
	equal(t, counts, []int{2, 2, 2, 2})
}

func TestAWriteThroughAnOlderPointerShowsByTheNextSystem(t *testing.T) {
	w, owners, _ := relatedWorld()
	a, b := create(t, w), create(t, w)
	sword := create(t, w, OwnedBy{a})
	each(w, ecs.Regular, "hand over", func() {
		link := ecs.Of[OwnedBy](w).Get(sword)
		equal(t, owners.Count(a), 1)
		link.Target = b
	})
	each(w, ecs.Regular, "kill", func() { w.Destroy(b) })
	w.Tick()
	equal(t, w.Alive(sword), false)
}

// The index is held against the components, and the world against a copy that is saved and loaded at every tick.
func TestRelationsAtRandom(t *testing.T) {
	play := func(seed uint64, reload bool) uint64 {
		w, owners, foes := relatedWorld()
		random, known := rand.New(rand.NewPCG(seed, 0)), []ecs.Entity{{}}
		pick := func() ecs.Entity { return known[len(known)-1-random.IntN(min(len(known), 40))] }
		everyone, links, made := ecs.NewQuery(w, ecs.IncludeDisabled()), ecs.NewQuery1[Targets](w), ecs.NewArchetype1[OwnedBy](w)
		act := func() {
			switch e, target := pick(), pick(); random.IntN(12) {
			case 0, 1:
				known = append(known, create(t, w))
			case 2:
				e, _ = made.Create(OwnedBy{target})
				known = append(known, e)
			case 3:
				e, _ = w.Commands().Create(Targets{Foe: target})
				known = append(known, e)
			case 4:
				owners.Set(e, target)
			case 5, 6:
				foes.Set(e, target)
			case 7:
				foes.Remove(e)
			case 8:
				w.Destroy(e)
			case 9:
				if link := ecs.Of[Targets](w).Get(e); link != nil {
					link.Foe = target
				}
			case 10:
				for source, link := range links.All() {
					if foes.Set(target, source); source == e {
						link.Foe = target
					}
				}
			case 11:
				w.SetEnabled(e, random.IntN(2) == 0)
			}
		}
		verify := func(target ecs.Entity) {
			want := slices.DeleteFunc(everyone.AppendEntities(nil), func(e ecs.Entity) bool { return foes.Target(e) != target })
			slices.SortFunc(want, func(a, b ecs.Entity) int { return w.Order(a) - w.Order(b) })
			if got := slices.Collect(foes.Sources(target)); w.Alive(target) && !slices.Equal(got, want) {
				t.Fatalf("seed %d: the sources of %v are %v, not %v", seed, target, got, want)
			}
		}
		each(w, ecs.Regular, "act", func() {
			for range 6 {
				act()
				if target := pick(); reload {
					verify(target)
				}
			}
		})
		for range 150 {
			act()
			if reload {
				saved, err := w.DecodeSnapshot(w.EncodeSnapshot(w.Snapshot()), ecs.Decoding{})
				check(t, err)
				check(t, w.Restore(saved))
			}
			w.Tick()
			for _, e := range everyone.AppendEntities(nil) {
				if link := ecs.Of[OwnedBy](w).Read(e); link != nil && !w.Alive(link.Target) {
					t.Fatalf("seed %d: %v outlives its owner", seed, e)
				}
			}
			verify(pick())
		}
		return w.Hash()
	}
	for seed := range uint64(20) {
		equal(t, play(seed, true), play(seed, false))
	}
}

func TestMisusedRelations(t *testing.T) {
	w, _, _ := relatedWorld()
	panics(t, func() { ecs.RegisterRelation[OwnedBy](w, ecs.RemoveLink) }, "OwnedBy", "RelationOf")
	panics(t, func() { ecs.RegisterRelation[Position](w, ecs.RemoveLink) }, "Position", "ecs.Link")
	panics(t, func() { ecs.RegisterRelation[ecs.Parent](w, ecs.RemoveLink) }, "Parent", "a type of your own")
	panics(t, func() { ecs.RelationOf[Label](w) }, "Label", "RegisterRelation")
}
