package ecs_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/flintecs/flint/ecs"
)

type Bag struct {
	Open  bool
	Items map[string]int
	Route Route
	OnUse ecs.Firings
	cache int `ecs:"-"`
}

// changesOf returns a function that runs a tick, and says what a ChangeSystem heard in it.
func changesOf[T any](w *ecs.World, terms ...ecs.Term) func() string {
	heard := ""
	w.AddSystems(ecs.Regular, ecs.ChangeSystem(w, "listen", func(e ecs.Entity, _, before *T) {
		heard += map[bool]string{true: "+"}[before == nil] + fmt.Sprint(e.Index())
	}, terms...))
	return func() string {
		heard = ""
		w.Tick()
		return heard
	}
}

func TestWhatCountsAsAChange(t *testing.T) {
	w := newWorld()
	tick, positions := changesOf[Position](w, ecs.Exclude[Tag]()), ecs.Of[Position](w)
	a, b, c := create(t, w, Position{}), create(t, w, Position{X: math.NaN()}), create(t, w, Position{})
	kept := positions.Get(c)
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() {}, "+2+3+4"},
		{func() { positions.Get(a).X = 0 }, ""},
		{func() { kept.Y = 1 }, "4"},
		{func() { w.Set(a, Label{}) }, ""},
		{func() { w.Set(a, Position{X: 2}); positions.Get(b).Y++ }, "23"},
		{func() { w.Set(b, Tag{}) }, ""},
		{func() { ecs.Of[Tag](w).Remove(b) }, "+3"},
		{func() { positions.Get(b).Y++; w.Freeze(nil) }, ""},
		{func() { w.Thaw() }, "3"},
		{func() { w.Destroy(c); create(t, w, Position{Y: 1}) }, "+4"},
	} {
		step.do()
		equal(t, tick(), step.want)
	}
}

func TestAChangeDeepInAComponent(t *testing.T) {
	w := newWorld()
	tick := changesOf[Bag](w)
	bag := ecs.Of[Bag](w).Get(create(t, w, Bag{Items: map[string]int{"key": 1}, Route: Route{{}}, OnUse: ecs.Firings{Hit{1}}}))
	equal(t, tick(), "+2")
	bag.cache, bag.Route, bag.OnUse[0] = 1, Route{{}}, Hit{1}
	equal(t, tick(), "")
	for _, change := range []func(){
		func() { bag.Open = true }, func() { bag.Items["key"]++ }, func() { bag.Route[0].Y++ }, func() { bag.OnUse[0] = Hit{2} },
	} {
		change()
		equal(t, tick()+","+tick(), "2,")
	}
}

func TestASystemDoesNotHearItsOwnWrite(t *testing.T) {
	w, heard := newWorld(), 0
	w.AddSystems(ecs.Regular, ecs.ChangeSystem(w, "clamp", func(_ ecs.Entity, now, _ *Position) {
		now.X = min(now.X, 5)
		heard++
	}))
	tick := changesOf[Position](w)
	e := create(t, w, Position{})
	tick()
	ecs.Of[Position](w).Get(e).X = 9
	equal(t, tick()+","+tick(), "2,")
	equal(t, heard, 2)
}

func TestChangesAreTheSameAfterARestore(t *testing.T) {
	w, other := newWorld(), newWorld()
	tick, otherTick := changesOf[Position](w), changesOf[Position](other)
	create(t, w, Position{})
	b := create(t, w, Position{})
	tick()
	w.Set(b, Position{X: 1})
	create(t, w, Position{})
	saved := w.Snapshot()
	decoded, err := other.DecodeSnapshot(w.EncodeSnapshot(saved), ecs.Decoding{})
	check(t, err)
	equal(t, tick(), "3+4")
	check(t, w.Restore(saved))
	check(t, other.Restore(decoded))
	equal(t, tick()+","+otherTick(), "3+4,3+4")
	equal(t, w.Hash(), other.Hash())
}

func TestAQuietChangeSystemDoesNotAllocate(t *testing.T) {
	w, heard := newWorld(), 0
	w.AddSystems(ecs.Regular, ecs.ChangeSystem(w, "count", func(ecs.Entity, *Position, *Position) { heard++ }))
	p := ecs.Of[Position](w).Get(create(t, w, Position{}))
	equal(t, testing.AllocsPerRun(10, func() { p.X++; w.Tick() }), 0)
	equal(t, heard, 11)
}
