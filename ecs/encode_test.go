package ecs_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/flintecs/flint/ecs"
)

func carry(t *testing.T, from, to *ecs.World, options ecs.Decoding) {
	t.Helper()
	snapshot, err := to.DecodeSnapshot(from.EncodeSnapshot(from.Snapshot()), options)
	if err == nil {
		err = to.Restore(snapshot)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestBytesKeepEveryKindOfValueAndAllQueuedWork(t *testing.T) {
	type knock struct{ Times int }
	type chime struct{ Pitch float32 }
	type everything struct {
		Floats      [5]float64
		Least       int64
		Most        uint64
		None, Empty []string
		Bytes       []byte
		Digest      [3]byte
		ByEntity    map[ecs.Entity][]int
		Maybe       *bool
		Fire        ecs.Firings
		hidden      string
	}
	build := func() *ecs.World {
		w := ecs.NewWorld(1)
		ecs.Of[everything](w)
		ecs.SingleFireOf[knock](w)
		ecs.RegisterSingleFire(w, ecs.FireRules[chime]{Event: true})
		w.DefinePrefab("thing", func(ecs.Entity) error { return nil })
		return w
	}
	w := build()
	value := everything{
		Floats: [5]float64{math.Copysign(0, -1), 0.1, -7, math.Inf(1), 1 << 60}, Least: math.MinInt64, Most: math.MaxUint64,
		Empty: []string{}, Bytes: []byte{0, 255}, Digest: [3]byte{1, 2, 3}, ByEntity: map[ecs.Entity][]int{{}: {1}, w.Messenger(): nil},
		Maybe: new(true), Fire: ecs.Firings{knock{2}, chime{0.1}}, hidden: "é\xff",
	}
	parent, _ := w.Create(value)
	child, _ := w.Create(ecs.Name("child"))
	w.SetParent(child, parent)
	w.Fire(child, child, knock{1})
	w.Fire(child, child, chime{1})
	w.Tick()
	w.Freeze(nil)
	w.Fire(child, parent, knock{3})
	queued, _ := w.Commands().Create(value)
	w.Commands().SetParent(queued, child)
	ecs.SingleFireOf[knock](w).FireLater(w.CommandsAt(ecs.EndOfTick), queued, knock{4})
	_, _ = w.Spawn("thing", ecs.Name("spawned"))
	w.Despawn(child)

	other := build()
	carry(t, w, other, ecs.Decoding{})
	if got := *ecs.Of[everything](other).Get(parent); !reflect.DeepEqual(got, value) {
		t.Errorf("got %+v, want %+v", got, value)
	}
	for tick := range 4 {
		if w.Hash() != other.Hash() || w.Len() != other.Len() {
			t.Fatalf("the worlds differ after %d ticks", tick)
		}
		w.Tick()
		other.Tick()
	}
}

func TestBytesOutliveChangesToTheTypes(t *testing.T) {
	old := ecs.NewWorld(1)
	var first, second ecs.Entity
	{
		type gone struct{ N int }
		type bell struct{}
		type weather struct{ Wind int }
		type score struct{ Points int }
		type hero struct {
			Lives, Age int
			Title      string
			Fire       ecs.Firings
			Lost       map[string][]gone
		}
		ecs.Of[gone](old)
		ecs.Of[hero](old)
		ecs.ShareValue(old, weather{1})
		ecs.ShareValue(old, score{70})
		ecs.RegisterSingleFire(old, ecs.FireRules[bell]{Event: true}).Fire(old.Messenger(), bell{})
		first, _ = old.Create(hero{Lives: 3, Title: "Sir", Fire: ecs.Firings{bell{}}, Lost: map[string][]gone{"a": {{1}}}}, gone{1})
		second, _ = old.Create(hero{Lives: 4, Age: 30})
		old.Tick()
		ecs.Of[gone](old).AddLater(old.Commands(), second, gone{2})
	}
	type score struct{ Best, Points int }
	type inventory []string
	type terrain struct{ Built bool }
	type rules struct{ Gravity int }
	type hero struct {
		Fire  ecs.Firings
		Mana  int
		Age   float64
		Title []int
		Lives int
	}
	w := ecs.NewWorld(2)
	ecs.RegisterConfig(w, rules{10})
	items, points := ecs.ShareCollection(w, inventory{"stale"}), ecs.ShareValue(w, score{Best: 5})
	heroes := ecs.Of[hero](w)
	old.Status().Scene = "yard"
	ground := ecs.ShareSceneCollection(w, func(string) terrain { return terrain{true} })
	carry(t, old, w, ecs.Decoding{Default: func(typ *ecs.Type) any {
		if typ == heroes.Type() {
			return hero{Mana: 9}
		}
		return nil
	}})
	w.Tick()
	got := []any{*heroes.Get(first), *heroes.Get(second), *points, len(*items), *ground, ecs.Config[rules](w), w.Len()}
	want := []any{hero{Fire: ecs.Firings{}, Mana: 9, Lives: 3}, hero{Mana: 9, Age: 30, Lives: 4}, score{5, 70}, 0, terrain{true}, rules{10}, 2}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
