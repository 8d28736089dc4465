package prefs_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/view"
)

type Score struct {
	Points int
	Name   string
	Levels map[string]bool
	Hints  bool `json:",omitempty"`
}

func score(w *ecs.World) prefs.Stored[Score] {
	return prefs.Value(w, "score", Score{Name: "nobody", Levels: map[string]bool{"first": true}, Hints: true})
}

// arcade has a sign that reads the preferences as the scene is made, and a walker whose pace depends on them.
func arcade(storage prefs.Storage) onescene.Game {
	game := onescene.Game{
		Config: `"counters": {"best": {"stored": true}, "fastest": {"stored": true, "start": 99}, "coins": {"persistent": true}}`,
		Scenes: onescene.Main(`{"name": "sign", "components": {"Transform": {"x": "best", "y": "settings.volume"}}},
			{"components": {"Transform": {}, "Velocity": {}, "Bind": {"self.Velocity.x": "best + settings.volume"}}}`),
		Setup: func(w *ecs.World) { score(w) }, Preferences: storage,
	}
	game.Scenes["next"] = `{"entities": [], "config": {"counters": {"Gems found": {"stored": true}}}}`
	return game
}

// visit is a running game.
type visit struct {
	*onescene.Running
	*gameplay.Counters
	prefs *prefs.Preferences
	mixer *view.Mixer
}

func start(t *testing.T, game onescene.Game) visit {
	t.Helper()
	g := game.Start(t)
	return visit{g, gameplay.CountersOf(g.World), prefs.Of(g.World), ecs.Shared[view.Mixer](g.World)}
}

// expectReport claims the one report that there must have been.
func (v visit) expectReport(t *testing.T, parts ...string) {
	t.Helper()
	if len(v.Reports) != 1 {
		t.Fatalf("want one report, got %q", v.Reports)
	}
	for _, part := range parts {
		if !strings.Contains(v.Reports[0].Error(), part) {
			t.Errorf("%q lacks %q", v.Reports[0], part)
		}
	}
	v.Reports = nil
}

func stored(value string) []byte { return []byte(`{"format":1,"value":` + value + `}`) }

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// guarded is a storage that counts its writes, and can fail.
type guarded struct {
	prefs.Memory
	writes         int
	full, listless error
}

func (g *guarded) List() ([]string, error) {
	if g.listless != nil {
		return nil, g.listless
	}
	return g.Memory.List()
}

func (g *guarded) Write(key string, value []byte) error {
	if g.writes++; g.full != nil {
		return g.full
	}
	return g.Memory.Write(key, value)
}

// counting is arcade with a best score that rises in every tick, and once as the scene is made.
func counting(storage prefs.Storage) onescene.Game {
	game := arcade(storage)
	game.Scenes["main"] = strings.Replace(game.Scenes["main"], `"Bind": {`, `"Bind": {"best": "best + 1", `, 1)
	return game
}
