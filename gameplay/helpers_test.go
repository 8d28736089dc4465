package gameplay_test

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

const manifest = `{
	"start": "main", "scenes": {"main": "main.json", "next": "next.json"},
	"config": {"counters": {"keys": {"persistent": true}, "lives": {"start": 3}}, "journal": {"length": 2}},
	"prefabs": {
		"thing": {"components": {"Collider": {"shape": "box", "width": 8, "height": 8}}},
		"target": {"prefab": "thing", "components": {"Health": {"points": 10}}},
		"wall": {"prefab": "thing", "components": {"Collider": {"solid": true}}},
		"moth": {"components": {"Transform": {"rotation": 45}, "Lifetime": {"seconds": 1}}},
		"shot": {"components": {"Collider": {"shape": "circle", "radius": 1}, "Bullet": {"damage": 2}}},
		"house": {"prefab": "wall", "components": {"Building": {}, "Flammable": {"fuel": 1000, "growth": 0}}},
	},
}`

type game struct {
	*flint.Game
	*input.Input
	t *testing.T
}

func open(t *testing.T, seed uint64, entities string) (*flint.Game, error) {
	return flint.New(t.Context(), flint.Options{Seed: seed, Trace: true, Source: scenes.FromFS(fstest.MapFS{
		"game.json": {Data: []byte(manifest)},
		"main.json": {Data: []byte(`{"entities": [` + entities + `]}`)},
		"next.json": {Data: []byte(`{"entities": []}`)},
	})})
}

func play(t *testing.T, entities string) *game { return playSeed(t, 1, entities) }

func playSeed(t *testing.T, seed uint64, entities string) *game {
	t.Helper()
	g, err := open(t, seed, entities)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return &game{g, input.Of(g.World), t}
}

func refuses(t *testing.T, entities string, words ...string) {
	t.Helper()
	_, err := open(t, 1, entities)
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("the error lacks %q: %v", word, err)
		}
	}
}

func (g *game) step(n int) {
	g.t.Helper()
	if err := g.Step(g.t.Context(), n); err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) find(name string) ecs.Entity { return g.World.Find(name) }

func (g *game) fire(name string, value any) { g.World.Fire(ecs.Entity{}, g.find(name), value) }

func get[T any](g *game, name string) *T { return ecs.Of[T](g.World).Get(g.find(name)) }

func (g *game) at(name string) spatial.Vec { return get[spatial.Transform](g, name).Position() }

// ticks lists when events of a kind happened to an entity, a prefab or a component.
func (g *game) ticks(kind ecs.NoteKind, about string) (ticks []int) {
	for _, e := range g.Events() {
		if e.Type == kind && (about == "" || e.Entity == about || e.Prefab == about || e.Component == about) {
			ticks = append(ticks, int(e.Tick))
		}
	}
	return ticks
}

func (g *game) instances(prefab string) (places []spatial.Transform) {
	for _, row := range ecs.NewQuery2[ecs.PrefabRef, spatial.Transform](g.World).All() {
		if row.A.Prefab == prefab {
			places = append(places, *row.B)
		}
	}
	return places
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func near(t *testing.T, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Fatalf("got %v, want %v within %v", got, want, within)
	}
}
