package flint_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/scenes"
)

var twoRooms = scenes.FromFS(fstest.MapFS{
	"game.json": {Data: []byte(`{"start": "yard", "scenes": {"yard": "yard.json", "hall": "hall.json", "field": "field.json"}, "prefabs": {
		"box": {"components": {"Collider": {"shape": "box", "width": 8, "height": 8}}},
		"moth": {"components": {"Lifetime": {"seconds": 0.05}}}}}`)},
	"yard.json": {Data: []byte(`{"entities": [
		{"name": "hero", "prefab": "box", "components": {"Transform": {"x": -12.5}, "Velocity": {"x": 60}, "Persistent": {}}},
		{"name": "door", "prefab": "box", "components": {"Transform": {}, "Trigger": {"onEnter": {"LoadScene": {"scene": "hall", "at": "mat"}}}}},
		{"components": {"Spawner": {"prefab": "moth", "minInterval": 0, "maxInterval": 0, "maxWaves": 1}}}]}`)},
	"hall.json": {Data: []byte(`{"entities": [{"name": "mat", "components": {"Transform": {"x": 100}}}]}`)},
	"field.json": {Data: []byte(`{"entities": [
		{"name": "hero", "prefab": "box", "components": {"Transform": {}, "Patrol": {"points": [[40, 0]]}, "Health": {"points": 1e6}, "Camera": {}}},
		{"prefab": "box", "components": {"Transform": {"y": 60}, "Chaser": {"target": "hero", "speed": 10}}},
		{"prefab": "box", "components": {"Transform": {"y": 30}, "Collider": {"solid": true}, "OnFire": {}, "Flammable": {"fuel": 1e6, "spread": 20, "spreadEvery": 0.2}}},
		{"prefab": "box", "components": {"Transform": {"x": 20}, "Trigger": {"onEnter": {"ChangeCounter": {"counter": "laps"}}, "onStay": {"Damage": {}}}}}]}`)},
})

func start(t *testing.T, options flint.Options) *flint.Game {
	t.Helper()
	options.Source = twoRooms
	g, err := flint.New(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func TestTheStateNamesEntitiesThatAreGone(t *testing.T) {
	g := start(t, flint.Options{Trace: true})
	if err := g.Step(t.Context(), 10); err != nil {
		t.Fatal(err)
	}
	var state struct {
		Tick     int
		Scene    string
		Entities []struct {
			Name, Prefab string
			Components   struct{ Transform struct{ X float64 } }
		}
		Events []flint.Event
	}
	if err := json.Unmarshal(g.State(), &state); err != nil {
		t.Fatal(err)
	}
	hero := state.Entities[0]
	if state.Tick != 10 || state.Scene != "hall" || len(state.Entities) != 2 || hero.Name != "hero" || hero.Prefab != "box" || hero.Components.Transform.X != 105 {
		t.Errorf("state: %+v", state)
	}
	var lines []string
	for _, e := range state.Events {
		lines = append(lines, e.String())
	}
	want := []string{
		"tick 1: #5.1 is spawned (prefab moth)", "tick 4: #5.1 is destroyed (prefab moth)",
		"tick 5: hero enters door", "tick 5: LoadScene from door is fired on hero", "tick 6: hero leaves door", "tick 6: the scene is now hall",
	}
	if !reflect.DeepEqual(lines, want) {
		t.Errorf("events:\n%s", strings.Join(lines, "\n"))
	}
}

func TestGamesRunSideBySideAndTracingChangesNothing(t *testing.T) {
	games := []*flint.Game{start(t, flint.Options{}), start(t, flint.Options{Trace: true})}
	var both sync.WaitGroup
	for _, g := range games {
		both.Go(func() {
			if err := g.Step(t.Context(), 30); err != nil {
				t.Error(err)
			}
		})
	}
	both.Wait()
	if games[0].World.Hash() != games[1].World.Hash() || strings.Contains(string(games[0].State()), "events") {
		t.Errorf("%s\n%s", games[0].State(), games[1].State())
	}
}

func TestAGamesOwnComponentHidesAStockOne(t *testing.T) {
	type Persistent struct {
		Mine bool `json:"mine"`
	}
	g := start(t, flint.Options{Setup: func(w *ecs.World) { scenes.Register(w, Persistent{Mine: true}) }})
	hero := g.World.Find("hero")
	if own := ecs.Of[Persistent](g.World).Get(hero); own == nil || !own.Mine || ecs.Of[scenes.Persistent](g.World).Get(hero) != nil {
		t.Errorf("%s", g.State())
	}
}

func TestAnUnknownFirstSceneIsAnError(t *testing.T) {
	_, err := flint.New(t.Context(), flint.Options{Source: twoRooms, Scene: "hal"})
	if _, ok := errors.AsType[scenes.Faults](err); !ok || !strings.Contains(err.Error(), `"hall"`) {
		t.Errorf("got %v", err)
	}
}

func TestASteadyTickOfAWholeGameAllocatesNothing(t *testing.T) {
	g := start(t, flint.Options{Scene: "field"})
	run := func() {
		for range 1000 {
			g.Tick()
		}
	}
	run()
	run()
	if places := allocs.During(run); len(places) > 0 || g.World.Now() != 3000 {
		t.Errorf("allocations by tick %d: %q", g.World.Now(), places)
	}
}
