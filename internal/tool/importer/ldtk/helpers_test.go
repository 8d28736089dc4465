package ldtk_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/formats"
	"github.com/flintecs/flint/scenes"
)

// obj is a part of a project.
type obj map[string]any

func (o obj) with(more obj) obj {
	o = maps.Clone(o)
	maps.Copy(o, more)
	return o
}

func (o obj) String() string {
	data, _ := json.MarshalIndent(o, "", "\t")
	return string(data)
}

// The uids of the definitions that every project has.
const (
	floorUID = iota + 1
	wallsUID
	thingsUID
	sheetUID
	plainUID
	resizableUID
)

func definitions() obj {
	return obj{
		"layers": []obj{
			{"identifier": "Floor", "__type": "Tiles", "uid": floorUID},
			{"identifier": "Walls", "__type": "IntGrid", "uid": wallsUID, "intGridValuesGroups": []obj{{"uid": 1, "identifier": "hazards"}}, "intGridValues": []obj{
				{"value": 2, "identifier": "spikes", "color": "#FF0000", "groupUid": 1},
				{"value": 1, "identifier": "wall", "color": "#808080"},
				{"value": 3, "identifier": nil, "color": "#0000FF"},
			}},
			{"identifier": "Things", "__type": "Entities", "uid": thingsUID},
		},
		"entities": []obj{{"identifier": "Plain", "uid": plainUID}, {"identifier": "Zone", "uid": resizableUID, "resizableX": true}},
		"tilesets": []obj{{"identifier": "Sheet", "uid": sheetUID, "relPath": "sheet.png", "tileGridSize": 16}},
	}
}

func project(levels ...obj) obj {
	return obj{"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": definitions(), "levels": levels}
}

// define changes one of a project's definitions.
func (o obj) define(kind string, index int, more obj) obj {
	maps.Copy(o["defs"].(obj)[kind].([]obj)[index], more)
	return o
}

// level is 64 by 64. Its layers are from the top one down.
func level(id string, x, y int, layers ...obj) obj {
	return obj{"identifier": id, "iid": "iid-" + id, "worldX": x, "worldY": y, "pxWid": 64, "pxHei": 64, "__bgColor": "#102030", "layerInstances": append([]obj{}, layers...)}
}

func floor(tiles ...obj) obj {
	return obj{"__identifier": "Floor", "__type": "Tiles", "layerDefUid": floorUID, "__gridSize": 16, "__tilesetDefUid": sheetUID, "gridTiles": tiles}
}

// tile is one of the four of sheet.png.
func tile(x, y, id int) obj { return obj{"px": []int{x, y}, "src": []int{id % 2 * 16, id / 2 * 16}} }

// walls has a digit for each cell.
func walls(rows ...string) obj {
	var cells []int
	for _, digit := range strings.Join(rows, "") {
		cells = append(cells, int(digit-'0'))
	}
	return obj{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": wallsUID, "__gridSize": 16, "__cWid": len(rows[0]), "__cHei": len(rows), "intGridCsv": cells}
}

func things(entities ...obj) obj {
	return obj{"__identifier": "Things", "__type": "Entities", "layerDefUid": thingsUID, "__gridSize": 16, "entityInstances": entities}
}

// entity is 12 by 12, with its middle at a point.
func entity(kind string, x, y int, fields ...obj) obj {
	return obj{
		"__identifier": kind, "iid": fmt.Sprintf("%04d%04d-%s", x, y, kind), "defUid": plainUID,
		"px": []int{x, y}, "__pivot": []float64{0.5, 0.5}, "width": 12, "height": 12, "fieldInstances": fields,
	}
}

func field(name, kind string, value any) obj {
	return obj{"__identifier": name, "__type": kind, "__value": value}
}

func ref(level string, entity obj) obj {
	return obj{"levelIid": "iid-" + level, "entityIid": entity["iid"]}
}

// files is a game, by path.
type files map[string]string

// gameOf starts in the level A of a project. The other arguments are members of "ldtk" and of "prefabs".
func gameOf(project obj, section, prefabs string) files {
	return files{
		"game.json":  `{"start": "A",` + "\n" + `"ldtk": {"project": "world.ldtk", ` + section + "},\n" + `"prefabs": {` + prefabs + `}}`,
		"world.ldtk": project.String(),
	}
}

func oneLevel(layers ...obj) obj { return project(level("A", 0, 0, layers...)) }

func (f files) fs() fstest.MapFS {
	all := fstest.MapFS{"sheet.png": {Data: testart.PNG(slices.Repeat([]string{strings.Repeat("R", 32)}, 32)...)}}
	for name, text := range f {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

var catalog = sync.OnceValue(func() *codec.Catalog { return codec.CatalogOf(flint.NewWorld(1, nil)) })

func (f files) source() *importer.Source {
	return importer.NewSource(scenes.FromFS(f.fs()), "game.json", formats.All(), catalog)
}

func (f files) check(t testing.TB) *scenes.Report {
	source := f.source()
	report := scenes.Check(t.Context(), flint.NewWorld(1, nil), source, "")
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
	g, err := flint.New(t.Context(), flint.Options{Source: source})
	ok(t, source.Explain(err))
	t.Cleanup(g.Close)
	g.World.OnError(func(err error) { t.Error(err) })
	return &game{g, t, source.Warnings().Error()}
}

// get returns a value such as "Hero.Transform.x" as JSON, or "" if there is none.
func (g *game) get(path string) string {
	g.t.Helper()
	steps := strings.Split(path, ".")
	e := g.World.Find(steps[0])
	if e.IsZero() {
		return ""
	}
	doc, _ := jsondoc.Parse("", scenes.EncodeComponents(g.World, e))
	v := doc.Root()
	for _, step := range steps[1:] {
		v = v.Child(step)
	}
	if !v.Exists() {
		return ""
	}
	return string(v.AppendJSON(nil))
}

// has checks facts such as "Hero.Transform.x=8". With nothing after the =, there must be no such value.
func (g *game) has(facts ...string) {
	g.t.Helper()
	for _, fact := range facts {
		if path, want, _ := strings.Cut(fact, "="); g.get(path) != want {
			g.t.Errorf("%s is %s, want %s", path, g.get(path), want)
		}
	}
}

func (g *game) step(ticks int) { g.t.Helper(); ok(g.t, g.Step(g.t.Context(), ticks)) }

// walk holds an action until the game is in a scene.
func (g *game) walk(action, scene string) {
	g.t.Helper()
	input.Of(g.World).Press(action)
	for range 200 {
		if g.step(1); g.Scenes.Scene() == scene {
			input.Of(g.World).Release(action)
			return
		}
	}
	g.t.Fatalf("going %s never led to %s, but to %s in %s", action, scene, g.get("Hero.Transform"), g.Scenes.Scene())
}
