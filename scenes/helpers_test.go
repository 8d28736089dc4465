package scenes_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// The components of the games in these tests.
type (
	Shape struct {
		Kind   string       `json:"kind" validate:"oneof=box circle polygon" resets:"width,radius,points"`
		Width  float64      `json:"width" validate:"gte=0"`
		Radius float64      `json:"radius" validate:"gte=0"`
		Points [][2]float64 `json:"points"`
		Layers []string     `json:"layers"`
	}
	Health struct {
		Points int     `json:"points" validate:"gt=0"`
		Total  int64   `json:"total" limit:"none"`
		Small  uint8   `json:"small"`
		Hits   int     `json:"hits" scene:"state"`
		Shield bool    `json:"shield"`
		Regain float32 `json:"regain" limit:"none"`
	}
	Door struct {
		OnOpen ecs.Firings `json:"onOpen"`
	}
	Follow struct {
		Target ecs.Entity   `json:"target"`
		Others []ecs.Entity `json:"others"`
	}
	Nest struct {
		Prefab string  `json:"prefab" ref:"prefab"`
		Least  float64 `json:"least"`
		Most   float64 `json:"most" validate:"gtefield=Least"`
	}
	Picture struct {
		Image string          `json:"image" ref:"image"`
		Clips map[string]Clip `json:"clips" validate:"dive"`
		Pivot spatial.Vec     `json:"pivot"`
		Extra json.RawMessage `json:"extra,omitempty"`
		Tint  Shade           `json:"tint"`
	}
	Clip struct {
		Frames []int   `json:"frames"`
		Rate   float64 `json:"rate" validate:"gt=0"`
	}
	Shade byte
	Hurt  struct {
		Amount float64 `json:"amount" validate:"gt=0"`
		Kind   string  `json:"kind"`
	}
	Weather struct {
		Wind float64 `json:"wind" validate:"gte=0"`
		Rain float64 `json:"rain"`
	}
)

func (s *Shape) Check(report func(field, problem string)) {
	if s.Kind == "circle" && s.Radius == 0 {
		report("radius", "a circle needs a radius")
	}
	if s.Kind == "box" && s.Width == 0 {
		report("width", "a box needs a width")
	}
}

func (c *Clip) SetDefaults() { c.Rate = 10 }

func (s *Shade) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "#%x", (*byte)(s))
	if err != nil {
		return errors.New("not a shade")
	}
	return nil
}

func (s Shade) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "#%02x", byte(s)), nil }

func newWorld() *ecs.World {
	w := ecs.NewWorld(1)
	scenes.Register(w, Shape{})
	scenes.Register(w, Health{Points: 1})
	scenes.Register(w, Door{})
	scenes.Register(w, Follow{})
	scenes.Register(w, Nest{Most: 60})
	scenes.Register(w, Picture{})
	scenes.RegisterSingleFire(w, Hurt{Amount: 1})
	scenes.RegisterConfig(w, "weather", Weather{Wind: 1, Rain: 2})
	scenes.RegisterAsset(w, "image", func(_ string, data []byte) (any, error) {
		if pixels, ok := strings.CutPrefix(string(data), "IMG "); ok {
			return pixels, nil
		}
		return nil, errors.New("not an image")
	})
	w.AddSystems(ecs.Basic, scenes.Swap(w))
	w.AddSystems(ecs.Regular, spatial.Movement(w), spatial.Follow(w, "follow"))
	w.AddSystems(ecs.CreateDestroy, scenes.Requests(w))
	return w
}

// files is a game. Unless it has a game.json, it gets one that starts in main.json, lists each file at the top
// as a scene, and takes the entry "prefabs" for its prefabs.
type files map[string]string

func (f files) fs() fstest.MapFS {
	made, ids := fstest.MapFS{}, map[string]string{}
	for name, text := range f {
		made[name] = &fstest.MapFile{Data: []byte(text)}
		if id, ok := strings.CutSuffix(name, ".json"); ok && !strings.Contains(name, "/") {
			ids[id] = name
		}
	}
	if made["game.json"] == nil {
		listed, _ := json.Marshal(ids)
		made["game.json"] = &fstest.MapFile{Data: fmt.Appendf(nil, "{\"start\": \"main\", \"scenes\": %s,\n\"prefabs\": {%s}}", listed, f["prefabs"])}
	}
	return made
}

func (f files) source() scenes.Source { return scenes.FromFS(f.fs()) }

func (f files) check() *scenes.Report {
	return scenes.Check(context.Background(), newWorld(), f.source(), "")
}

// entities writes a scene.
func entities(list ...string) string { return `{"entities": [` + strings.Join(list, ",\n") + `]}` }

// only is a game of one entity, called "it".
func only(components string) files {
	return files{"main.json": entities(`{"name": "it", "components": {` + components + `}}`)}
}

type game struct {
	*ecs.World
	t        testing.TB
	director *scenes.Director
	errors   []error
	notes    []ecs.Note
}

func open(t testing.TB, w *ecs.World, source scenes.Source) (*game, error) {
	t.Cleanup(w.Close)
	d, err := scenes.Open(context.Background(), w, source, "game.json")
	if err != nil {
		return nil, err
	}
	g := &game{World: w, t: t, director: d}
	w.OnError(func(err error) { g.errors = append(g.errors, err) })
	return g, d.Start(context.Background(), "")
}

func playFrom(t testing.TB, source scenes.Source) *game {
	t.Helper()
	g, err := open(t, newWorld(), source)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func play(t testing.TB, f files) *game {
	t.Helper()
	return playFrom(t, f.source())
}

func (g *game) trace() { g.SetTracer(func(n ecs.Note) { g.notes = append(g.notes, n) }) }

func (g *game) count(kind ecs.NoteKind, component string) (n int) {
	for _, note := range g.notes {
		if note.Kind == kind && note.Component == component {
			n++
		}
	}
	return n
}

func (g *game) step(ticks int) {
	g.t.Helper()
	for range ticks {
		if err := g.director.Wait(context.Background()); err != nil {
			g.t.Fatal(err)
		}
		g.Tick()
	}
}

// fire fires on a named entity, and runs the tick in which the firing appears and the one after.
func (g *game) fire(name string, value any) {
	g.t.Helper()
	g.Fire(ecs.Entity{}, g.Find(name), value)
	g.step(2)
}

func (g *game) load(request scenes.Request) error {
	load := g.director.Load(request)
	return errors.Join(g.director.Wait(context.Background()), load.Err())
}

func (g *game) components(name string) string {
	return string(scenes.EncodeComponents(g.World, g.Find(name)))
}

func get[T any](g *game, name string) *T {
	g.t.Helper()
	value := ecs.Of[T](g.World).Get(g.Find(name))
	if value == nil {
		g.t.Fatalf("%q has no %T", name, value)
	}
	return value
}

func (g *game) place(name string) spatial.Vec {
	g.t.Helper()
	return get[spatial.Transform](g, name).Position()
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// says requires one fault for each wanted text, in order, and no other.
func says(t testing.TB, err error, wanted ...string) {
	t.Helper()
	faults, _ := errors.AsType[scenes.Faults](err)
	if len(faults) != len(wanted) {
		t.Fatalf("got %d faults, want %d:\n%.2000v", len(faults), len(wanted), err)
	}
	for i, want := range wanted {
		if got := faults[i].Error(); !strings.Contains(got, want) {
			t.Errorf("fault %d:\n got %s\nwant %s", i, got, want)
		}
	}
}

// refused requires the same faults from Check and from starting the game.
func refused(t testing.TB, f files, wanted ...string) {
	t.Helper()
	says(t, f.check().Err(), wanted...)
	_, err := open(t, newWorld(), f.source())
	says(t, err, wanted...)
}

func clean(t testing.TB, f files) {
	t.Helper()
	says(t, f.check().Err())
}
