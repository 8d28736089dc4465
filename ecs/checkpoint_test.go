package ecs_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

type Tree struct {
	Branches map[string]Tree
	Leaves   []Route
	Root     *Label
}

func TestCheckpointsShareNothing(t *testing.T) {
	w, shared := newWorld(), Route{{X: 1}}
	trees := ecs.Of[Tree](w)
	e := create(t, w)
	trees.Add(e, Tree{Branches: map[string]Tree{"a": {Leaves: []Route{shared}, Branches: map[string]Tree{}}}, Leaves: []Route{shared, {}}, Root: &Label{"root"}})
	var ring [3]ecs.Checkpoint
	var hashes [3]uint64
	for i := range 30 {
		w.Checkpoint(&ring[i%3])
		if hashes[i%3] = w.Hash(); i > 2 {
			w.Rewind(&ring[(i-i%2)%3])
			equal(t, w.Hash(), hashes[(i-i%2)%3])
		} else {
			w.Rewind(&ring[i])
		}
		tree := trees.Get(e)
		tree.Root.Text += "!"
		tree.Branches["a"].Leaves[0][0].X++
		tree.Branches[fmt.Sprint(i)] = Tree{Leaves: []Route{tree.Leaves[0]}}
		tree.Leaves[1] = append(tree.Leaves[1], Position{Y: float64(i)})
		ecs.SingleFireOf[Ping](w).Fire(e, Ping{i})
		w.Tick()
	}
	equal(t, shared, Route{{X: 1}})
	panics(t, func() { newWorld().Rewind(&ring[0]) }, "this world has not filled")
}

func TestARewindBringsBackTheConfig(t *testing.T) {
	w := newWorld()
	ecs.RegisterConfig(w, Bag{Route: Route{{X: 1}}})
	var c ecs.Checkpoint
	w.Checkpoint(&c)
	version := w.ConfigVersion(internal.Private)
	w.Rewind(&c)
	equal(t, w.ConfigVersion(internal.Private), version)
	w.SwapScene(ecs.Swap{Config: []any{Bag{Open: true}}})
	equal(t, w.ConfigVersion(internal.Private) != version, true)
	w.Rewind(&c)
	equal(t, ecs.Config[Bag](w), Bag{Route: Route{{X: 1}}})
	w.SwapScene(ecs.Swap{Config: []any{Bag{Open: true}}})
	w.Checkpoint(&c)
	w.SwapScene(ecs.Swap{})
	w.Rewind(&c)
	equal(t, ecs.Config[Bag](w), Bag{Open: true})
}

func ExampleWorld_Rewind() {
	w := newWorld()
	ship, _ := w.Create(Position{})
	var confirmed ecs.Checkpoint
	for range 3 {
		w.Checkpoint(&confirmed)
		ecs.Of[Position](w).Get(ship).X += 100 // a guess, which turns out wrong
		w.Rewind(&confirmed)
		ecs.Of[Position](w).Get(ship).X++
	}
	fmt.Println(*ecs.Of[Position](w).Get(ship))
	// Output: {3 0}
}
