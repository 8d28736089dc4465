package scenes_test

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint/scenes"
)

func door(firing string) string { return `{"components": {"Door": {"onOpen": {` + firing + `}}}}` }

func TestCheckFollowsReferencesAcrossFiles(t *testing.T) {
	f := files{
		"main.json": entities(
			door(`"LoadScene": {"scene": "hall", "at": "mta"}`),
			door(`"LoadScene": {"scene": "hall", "at": "idea"}`),
			door(`"LoadScene": {"at": "mat"}`),
			door(`"LoadScene": {"scene": "broken", "at": "anywhere"}`),
			`{"name": "hero", "components": {"Persistent": {}}}`,
			`{"name": "cat"}`,
		),
		"hall.json": entities(
			`{"name": "mat", "components": {"Transform": {}}}`,
			`{"name": "idea", "components": {"Follow": {"target": "hero", "others": ["cat"]}}}`,
		),
		"broken.json": "{",
	}
	says(t, f.check().Err(), "broken.json:1:2", `Follow.others[0]: unknown entity "cat"`,
		`entities[0].components.Door.onOpen.LoadScene.at: scene "hall" has no entity "mta"; did you mean "mat"?`,
		"has no Transform", `scene "main" has no entity "mat"`)
	equal(t, "the first scene still plays", play(t, f).director.Scene(), "main")
}

func TestAnOverlayMayNameTheLevelsEntities(t *testing.T) {
	f := twoRooms()
	says(t, f.check().Err(), `menu.json:1:`)
	f["hall.json"] = entities(`{"name": "mat", "components": {"Transform": {}}}`, door(`"OpenOverlay": {"scene": "menu"}`))
	clean(t, f)
}

func TestWarnings(t *testing.T) {
	report := files{
		"prefabs":     `"gate": ` + door(`"LoadScene": {"scene": "hall"}`),
		"main.json":   entities(`{"components": {"Nest": {"prefab": "gate"}}}`, `{"components": {"Persistent": {}}, "children": [{}]}`),
		"hall.json":   entities(door(`"OpenOverlay": {"scene": "menu"}`)),
		"menu.json":   `{"ui": [], "config": {}}`,
		"island.json": entities(door(`"LoadScene": {"scene": "island"}`)),
	}.check()
	says(t, report.Err())
	says(t, report.Warnings, "scenes.island: nothing leads to this scene", "entities[1]: this Persistent entity has no name", "config has no effect")
}

func TestCheckListsEveryFileThatTheGameUses(t *testing.T) {
	f := gallery()
	f["art/unused.png"], f["main.json"], f["parts/a.json"] = "IMG", `{"include": ["parts/a.json"]}`, `{"ui": [], "preload": ["../art/tree.png"]}`
	nested := fstest.MapFS{}
	for name, file := range f.fs() {
		nested["games/one/"+name] = file
	}
	report := scenes.Check(context.Background(), newWorld(), scenes.FromFS(nested), "games/one/game.json")
	says(t, report.Err())
	equal(t, "files", strings.Join(report.Files, " "),
		"art/both.png art/extra.png art/notes.txt art/shot.png art/tree.png game.json hall.json main.json parts/a.json")
}

type converter struct{ scenes.Source }

func (c converter) Fetch(ctx context.Context, path string) ([]byte, error) {
	if path == "main.json" {
		return nil, scenes.Faults{{File: "main.map", Line: 3, Column: 1, Message: "no such tile"}}
	}
	return c.Source.Fetch(ctx, path)
}

func TestASourceMayPlaceItsOwnFaults(t *testing.T) {
	says(t, scenes.Check(context.Background(), newWorld(), converter{only("").source()}, "").Err(), "main.map:3:1: no such tile")
}

func TestASceneMaySayThatCodeOpensIt(t *testing.T) {
	f := files{
		"main.json": entities(`{"name": "cat"}`),
		"hall.json": `{"openedAs": "scene", "entities": [` + door(`"LoadScene": {"scene": "attic"}`) + `]}`, "attic.json": entities(),
		"menu.json": `{"openedAs": "Overlay", "entities": [{"components": {"Follow": {"target": "cat"}}}]}`,
	}
	if report := f.check(); len(report.Faults)+len(report.Warnings) > 0 {
		t.Error(report.Faults, report.Warnings)
	}
	f["hall.json"] = `{"openedAs": "page", "entities": []}`
	says(t, f.check().Err(), "openedAs: must be one of scene, overlay")
}
