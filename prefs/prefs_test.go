package prefs_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func TestEachValueIsStoredUnderItsOwnKeyInFormatOne(t *testing.T) {
	storage := prefs.Memory{}
	v := start(t, arcade(storage))
	v.Run(3)
	v.prefs.Flush()
	equal(t, "keys written with nothing changed", len(storage), 0)

	v.Scenes.Load(scenes.Request{Scene: "next"})
	v.Run(1)
	v.Set("best", 12.5)
	v.Set("Gems found", 3)
	v.Set("coins", 4)
	v.mixer.Muted = true
	ecs.Shared[prefs.Locale](v.World).Language = "ja"
	score(v.World).Set(Score{Points: 7})
	v.prefs.SetLocal(internal.Token{}, "keys", "KeyZ")
	v.Close()
	want := prefs.Memory{
		"counter.best": stored("12.5"), "counter.%47ems%20found": stored("3"), "setting.muted": stored("true"),
		"setting.language": stored(`"ja"`), "value.score": stored(`{"Points":7,"Name":"","Levels":null}`), "local.keys": stored(`"KeyZ"`),
	}
	equal(t, "the storage", fmt.Sprintf("%s", storage), fmt.Sprintf("%s", want))
}

func TestTheNextVisitHasTheValuesBeforeItsFirstScene(t *testing.T) {
	folder := t.TempDir()
	v := start(t, arcade(prefs.Dir(folder)))
	v.Set("best", 40)
	v.mixer.Volume = 0.25
	mine := score(v.World).Get()
	mine.Points, mine.Hints, mine.Levels = 9, false, map[string]bool{"second": true}
	v.prefs.SetLocal(internal.Token{}, "keys/Player 2", "KeyZ")
	v.Close()

	v = start(t, arcade(prefs.Dir(folder)))
	equal(t, "the sign", *onescene.Get[spatial.Transform](v.Running, "sign"), spatial.Transform{X: 40, Y: 0.25})
	equal(t, "the value", fmt.Sprint(*score(v.World).Get()), "{9 nobody map[second:true] false}")
	equal(t, "the local", v.prefs.Local(internal.Token{}, "keys/Player 2"), "KeyZ")
	equal(t, "a counter that was never set", v.Get("fastest"), 99)
	onBoard, _ := v.World.Board().Number("best")
	equal(t, "the board", onBoard, 40)
	slots, err := saves.Dir(folder).List()
	ok(t, err)
	equal(t, "saves in the same folder", len(slots), 0)
}

func TestAFieldThatAStoredValueLacksHasItsDefault(t *testing.T) {
	v := start(t, arcade(prefs.Memory{"value.score": stored(`{"Points": 3, "Gone": 1}`)}))
	equal(t, "the value", fmt.Sprint(*score(v.World).Get()), "{3 nobody map[first:true] false}")
}

func TestValuesOfOneTypeStayApart(t *testing.T) {
	w := flint.NewWorld(1, nil)
	a, b := prefs.Value(w, "a", 1), prefs.Value(w, "b", 2)
	before := w.Snapshot()
	a.Set(5)
	equal(t, "a and b", [2]int{*a.Get(), *b.Get()}, [2]int{5, 2})
	ok(t, w.Restore(before))
	equal(t, "a, restored", *a.Get(), 1)
}

func TestMisuseOfValuePanics(t *testing.T) {
	type secretive struct{ Inner []struct{ hidden int } }
	started := start(t, arcade(nil)).World
	for want, declare := range map[string]func(){
		"hidden is private": func() { prefs.Value(flint.NewWorld(1, nil), "x", secretive{[]struct{ hidden int }{{1}}}) },
		"ecs.Entity":        func() { prefs.Value(flint.NewWorld(1, nil), "x", ecs.Entity{}) },
		"interface":         func() { prefs.Value[any](flint.NewWorld(1, nil), "x", 1) },
		"another type":      func() { prefs.Value(started, "score", 0) },
		"setup function":    func() { prefs.Value(started, "late", 0) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("want a panic with %q, got %s", want, got)
				}
			}()
			declare()
		}()
	}
}

func TestNoLoadResetOrSwapTouchesThem(t *testing.T) {
	v := start(t, arcade(nil))
	v.Set("best", 1)
	v.Set("coins", 1)
	ok(t, v.Saves.Save("auto"))
	v.Set("best", 50)
	v.Set("coins", 50)
	v.mixer.Muted, score(v.World).Get().Points = true, 50
	ecs.Shared[prefs.Locale](v.World).Language = "de"
	for _, step := range []struct {
		fired any
		coins float64
	}{{saves.LoadGame{}, 1}, {scenes.LoadScene{Scene: "next"}, 1}, {scenes.LoadScene{Scene: "main", Reset: true}, 0}} {
		v.World.Fire(ecs.Entity{}, v.World.Messenger(), step.fired)
		v.Run(3)
		onBoard, _ := v.World.Board().Number("best")
		got := fmt.Sprintln(v.Get("coins"), v.Get("best"), onBoard, v.mixer.Muted, score(v.World).Get().Points, *ecs.Shared[prefs.Locale](v.World))
		equal(t, fmt.Sprintf("after %+v", step.fired), got, fmt.Sprintln(step.coins, "50 50 true 50 {de}"))
	}
}

func TestACounterThatOneSceneDeclaresIsStoredInAll(t *testing.T) {
	v := start(t, arcade(prefs.Memory{"counter.%47ems%20found": stored("3"), "counter.coins": stored("8")}))
	equal(t, "the gems", v.Get("Gems found"), 3)
	equal(t, "a counter that is no longer stored", v.Get("coins"), 0)
}

func TestASaveHoldsNoneAndALocalIsInNoHash(t *testing.T) {
	v := start(t, arcade(nil))
	before, err := v.Saves.Encode()
	ok(t, err)
	hash := v.World.Hash()
	v.prefs.SetLocal(internal.Token{}, "keys", "KeyZ")
	equal(t, "the hash", v.World.Hash(), hash)
	v.Set("best", 5)
	v.mixer.Music, score(v.World).Get().Name = 0.5, "me"
	after, err := v.Saves.Encode()
	ok(t, err)
	equal(t, "the saves are alike", bytes.Equal(before, after), true)
	equal(t, "the values after saving", fmt.Sprint(v.Get("best"), v.mixer.Music, score(v.World).Get().Name), "5 0.5me")
}

func TestASaveThatHoldsAMixerLeavesTheVolume(t *testing.T) {
	// The release bc49a0d wrote the Mixer into every save.
	old := start(t, arcade(nil))
	*old.mixer = view.Mixer{Volume: 0.1, Music: 0.2}
	save, err := old.Saves.EncodeWhole(internal.Token{})
	ok(t, err)
	v := start(t, arcade(nil))
	v.mixer.Muted = true
	_, err = v.Saves.Open(save)
	ok(t, err)
	v.Run(1)
	equal(t, "the mixer", *v.mixer, view.Mixer{Volume: 1, Music: 1, Effects: 1, Muted: true})
}

func TestValuesThatChangeInEveryTickCostNoAllocationAndNoWrite(t *testing.T) {
	storage := &guarded{Memory: prefs.Memory{}}
	game := arcade(storage)
	game.Scenes = onescene.Main(`{"components": {"Bind": {"best": "best + 1", "settings.music": "1 / (best + 1)"}}}`)
	game.Setup = func(w *ecs.World) {
		mine, counters := score(w), gameplay.CountersOf(w)
		w.AddSystems(ecs.Regular, ecs.System{Name: "count", Update: func() { mine.Get().Points = int(counters.Get("best")) }})
	}
	v := start(t, game)
	v.Run(10)
	places := allocs.During(func() {
		for range 200 {
			v.Tick()
		}
	})
	equal(t, "allocations", fmt.Sprint(places), "[]")
	equal(t, "writes", storage.writes, 0)
	v.Close()
	equal(t, "the counter at the end", string(storage.Memory["counter.best"]), string(stored("211")))
}
