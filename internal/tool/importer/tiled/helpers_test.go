package tiled_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/tiled"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// files is a game, by path. It starts in maps/a.tmx, unless it has a game.json of its own.
type files map[string]string

// Loot is a component of the game's own.
type Loot struct {
	Gold  int
	Tags  []string
	Owner ecs.Entity
	Drop  struct{ At spatial.Vec }
}

func setup(w *ecs.World) { scenes.Register(w, Loot{}) }

func blank(width, height int) string {
	rows := make([]string, height)
	for i := range rows {
		rows[i] = strings.Repeat("R", width)
	}
	return string(testart.PNG(rows...))
}

// sheet has four tiles of 16 by 16.
func sheet(attrs, body string) string {
	return `<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" ` + attrs + `><image source="../art/sheet.png"/>` + body + `</tileset>`
}

// tmx is a map of 2 by 2 cells.
func tmx(attrs, body string) string {
	return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
		`<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" ` + attrs + ">\n" + body + "\n</map>"
}

func tmj(layers string) string {
	return `{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
"tilesets": [{"firstgid": 1, "name": "sheet", "tilewidth": 16, "tileheight": 16, "image": "../art/sheet.png"}],
"layers": [` + layers + `]}`
}

func csv(name, cells string) string {
	return `<layer name="` + name + `" width="2" height="2"><data encoding="csv">` + cells + `</data></layer>`
}

func objects(body string) string { return `<objectgroup name="Things">` + body + `</objectgroup>` }

// props writes properties, each given as "name=value" or "name:type=value".
func props(list ...string) string {
	text := "<properties>"
	for _, p := range list {
		name, value, _ := strings.Cut(p, "=")
		name, kind, _ := strings.Cut(name, ":")
		text += fmt.Sprintf(`<property name="%s" type="%s" value='%s'/>`, name, kind, value)
	}
	return text + "</properties>"
}

func oneMap(body string) files { return files{"maps/a.tmx": tmx("", body)} }

func (f files) withPrefabs(prefabs string) files {
	f["game.json"] = `{"start": "a", "scenes": {"a": "maps/a.tmx"}, "prefabs": {` + prefabs + `}}`
	return f
}

func (f files) fs() fstest.MapFS {
	all := fstest.MapFS{
		"game.json":     {Data: []byte(`{"start": "a", "scenes": {"a": "maps/a.tmx"}}`)},
		"art/sheet.png": {Data: []byte(blank(32, 32))},
	}
	for name, text := range f {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

func (f files) source() *importer.Source {
	return importer.NewSource(scenes.FromFS(f.fs()), "game.json", importer.Formats{tiled.Importer{}}, catalog)
}

var catalog = sync.OnceValue(func() *codec.Catalog { return codec.CatalogOf(flint.NewWorld(1, setup)) })

func (f files) scene(t testing.TB) string {
	t.Helper()
	data, err := f.source().Fetch(t.Context(), "maps/a.tmx")
	ok(t, err)
	return string(data)
}

func (f files) check(t testing.TB) *scenes.Report {
	source := f.source()
	report := scenes.Check(t.Context(), flint.NewWorld(1, setup), source, "")
	source.Annotate(report)
	return report
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func says(t testing.TB, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("want %q in:\n%s", word, text)
		}
	}
}

type game struct {
	*flint.Game
	t        *testing.T
	warnings string
}

func (f files) start(t *testing.T) *game {
	t.Helper()
	source := f.source()
	g, err := flint.New(t.Context(), flint.Options{Source: source, Setup: setup})
	ok(t, source.Explain(err))
	t.Cleanup(g.Close)
	g.World.OnError(func(err error) { t.Error(err) })
	return &game{g, t, source.Warnings().Error()}
}

// has requires that an entity's components hold at least what some JSON does. null stands for a component or field that is absent.
func (g *game) has(name, want string) {
	g.t.Helper()
	e := g.World.Find(name)
	if e.IsZero() {
		g.t.Errorf("no entity is called %q in %s", name, g.State())
		return
	}
	var got, wanted any
	text := scenes.EncodeComponents(g.World, e)
	ok(g.t, json.Unmarshal(text, &got))
	ok(g.t, json.Unmarshal([]byte("{"+want+"}"), &wanted))
	if !holds(got, wanted) {
		g.t.Errorf("%s has %s, want %s", name, text, want)
	}
}

func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, isObject := got.(map[string]any)
		for key, value := range want {
			isObject = isObject && holds(object[key], value)
		}
		return isObject
	case []any:
		list, isList := got.([]any)
		for i := range want {
			isList = isList && len(list) == len(want) && holds(list[i], want[i])
		}
		return isList && len(list) == len(want)
	case float64:
		number, isNumber := got.(float64)
		return isNumber && math.Abs(number-want) < 1e-6
	}
	return got == want
}
