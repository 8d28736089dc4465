package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flintecs/flint/ecs"
)

func TestChildrenStayInOrderAsTheyDie(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, shuffled := range []bool{false, true} {
		w := newWorld()
		parent, want := create(t, w), make(ecs.Children, 5000)
		for i := range want {
			want[i] = create(t, w)
		}
		if shuffled {
			random.Shuffle(len(want), func(i, j int) { want[i], want[j] = want[j], want[i] })
		}
		for _, child := range want {
			w.SetParent(child, parent)
		}
		for len(want) > 0 {
			i := [...]int{0, len(want) - 1, random.IntN(len(want))}[len(want)%3]
			w.Destroy(want[i])
			if want = slices.Delete(want, i, i+1); !slices.Equal(*ecs.Of[ecs.Children](w).Get(parent), want) {
				t.Fatalf("the list is wrong with %d left, after the one at %d died", len(want), i)
			}
		}
	}
}

func TestASteadyTurnoverOfChildrenAllocatesNothing(t *testing.T) {
	for _, count := range []int{10, 3000} {
		w := newWorld()
		parent, children, things := create(t, w), ecs.Of[ecs.Children](w), ecs.NewArchetype1[Position](w)
		adopt := func() {
			child, _ := things.Create(Position{})
			w.SetParent(child, parent)
		}
		for range count {
			adopt()
		}
		// One long run, since an average over many rounds down.
		equal(t, testing.AllocsPerRun(1, func() {
			for range 10_000 {
				w.Destroy((*children.Get(parent))[0])
				adopt()
			}
		}), 0)
	}
}

func TestManyChildrenDieInOneBatch(t *testing.T) {
	w := newWorld()
	parent := create(t, w)
	var want ecs.Children
	for i := range 6000 {
		child := create(t, w)
		if w.SetParent(child, parent); i%3 == 0 {
			want = append(want, child)
		} else {
			w.Commands().Destroy(child)
		}
	}
	last := create(t, w)
	w.Commands().SetParent(last, parent)
	w.Tick()
	if got := *ecs.Of[ecs.Children](w).Get(parent); !slices.Equal(got, append(want, last)) {
		t.Errorf("%d children are left, want %d in order", len(got), len(want)+1)
	}
}
