// Package onescene makes small games in memory, for tests.
package onescene

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// Game describes a game. It starts in the scene "main".
type Game struct {
	// Config is the JSON of the game's config, without its braces.
	Config string
	// Prefabs is the JSON of the game's prefabs, without its braces.
	Prefabs string
	// Strings holds each language's table. They are listed by the alphabet.
	Strings map[string]string
	// Scenes holds each scene's JSON, by id. The file is the id with ".json".
	Scenes      map[string]string
	Art         map[string][]byte
	Setup       func(*ecs.World)
	Preferences prefs.Storage
}

// Main returns the Scenes of a game that has one, with these entities.
func Main(entities string) map[string]string {
	return map[string]string{"main": `{"entities": [` + entities + `]}`}
}

func (g Game) files() fstest.MapFS {
	files, paths := fstest.MapFS{}, map[string]string{}
	for id, scene := range g.Scenes {
		paths[id] = id + ".json"
		files[paths[id]] = &fstest.MapFile{Data: []byte(scene)}
	}
	for path, data := range g.Art {
		files[path] = &fstest.MapFile{Data: data}
	}
	listed, _ := json.Marshal(paths) // A map of strings always encodes.
	var tables []string
	for _, language := range slices.Sorted(maps.Keys(g.Strings)) {
		tables = append(tables, fmt.Sprintf(`%q: "%[1]s.strings.json"`, language))
		files[language+".strings.json"] = &fstest.MapFile{Data: []byte(g.Strings[language])}
	}
	if tables != nil {
		listed = fmt.Appendf(listed, `, "strings": {%s}`, strings.Join(tables, ", "))
	}
	files["game.json"] = &fstest.MapFile{Data: []byte(`{"start": "main", "scenes": ` + string(listed) + `, "config": {` + g.Config + `}, "prefabs": {` + g.Prefabs + `}}`)}
	return files
}

func (g Game) open(t testing.TB) (*flint.Game, error) {
	return flint.New(t.Context(), g.Options())
}

// Options returns what starts the game.
func (g Game) Options() flint.Options {
	return flint.Options{Source: scenes.FromFS(g.files()), Setup: g.Setup, Preferences: g.Preferences}
}

// Running is a started game.
type Running struct {
	*flint.Game
	// Reports gathers the faults that the world reports. Any that are left at the end fail the test.
	Reports []error
	// AfterTick, if set, runs after each tick of Run.
	AfterTick func()

	t testing.TB
}

// Start loads the game, or fails the test.
func (g Game) Start(t testing.TB) *Running {
	t.Helper()
	game, err := g.open(t)
	if err != nil {
		t.Fatal(err)
	}
	r := &Running{Game: game, t: t}
	game.World.OnError(func(err error) { r.Reports = append(r.Reports, err) })
	t.Cleanup(func() {
		for _, err := range r.Reports {
			t.Errorf("reported: %v", err)
		}
		game.World.Close()
	})
	return r
}

// Run runs some ticks.
func (r *Running) Run(ticks int) {
	r.t.Helper()
	for range ticks {
		if err := r.Step(r.t.Context(), 1); err != nil {
			r.t.Fatal(err)
		}
		if r.AfterTick != nil {
			r.AfterTick()
		}
	}
}

// Get returns a component of a named entity, or fails the test.
func Get[T any](r *Running, name string) *T {
	r.t.Helper()
	value := ecs.Of[T](r.World).Get(r.World.Find(name))
	if value == nil {
		r.t.Fatalf("%q has no %T", name, value)
	}
	return value
}

// Refused requires that both a load and a check of the game fail, with each of these words.
func (g Game) Refused(t testing.TB, words ...string) {
	t.Helper()
	_, loaded := g.open(t)
	checked := scenes.Check(t.Context(), flint.NewWorld(1, g.Setup), scenes.FromFS(g.files()), "").Err()
	for _, err := range []error{loaded, checked} {
		for _, word := range words {
			if err == nil || !strings.Contains(err.Error(), word) {
				t.Errorf("want a fault with %q, got: %v", word, err)
				return
			}
		}
	}
}

// Dir writes the game to a temporary folder.
func (g Game) Dir(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "game")
	if err := os.CopyFS(dir, g.files()); err != nil {
		t.Fatal(err)
	}
	return dir
}
