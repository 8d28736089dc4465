package view_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const wall = `{"name": "wall", "components": {"Transform": {}, "Tilemap": {"tileWidth": 10, "tileHeight": 10, "left": -1,
	"tilesets": [{"image": "sheet.png", "tileWidth": 2, "tileHeight": 2}], "rows": ["####"],
	"legend": {"#": {"tile": 1, "solid": true}, "~": {"color": "blue", "solid": true, "layer": " ice"}}}}}`

// wallWith adds an entity whose firings are served in tick 2.
func wallWith(timer string) string {
	return wall + `, {"name": "it", "components": {"Timer": {"seconds": 0, ` + timer + `}}}`
}

func TestASceneSetsTiles(t *testing.T) {
	g, v := start(t, wallWith(`"target": "wall", "fire": {"SetTile": [
		{"column": -1, "row": 0}, {"column": "3 - 2", "row": 0, "character": "~"}, {"map": "wall", "column": 2, "row": "0 * 1", "tile": "1 + 1"}]}`))
	g.Run(3)
	wantSolids(t, g, "0,0 10x10", "10,0 10x10 ice")

	// The character is in the save: a rebuild from the edits gives the same.
	reload(t, g.World)
	g.World.Fire(ecs.Entity{}, g.World.Find("wall"), view.BatchesUpdated{})
	g.Run(2)
	wantSolids(t, g, "0,0 10x10", "10,0 10x10 ice")
	if got := v.TileAt(g.World.Find("wall"), 2, 0); got != 2 {
		t.Errorf("the tile is %d, want 2", got)
	}
}

func TestAMapOfDataTakesACharacter(t *testing.T) {
	g, _ := start(t, `{"components": {"Tilemap": {"columns": 2, "data": "`+view.EncodeTiles([]view.Tile{0, 0})+`", "legend": {"é": {"solid": true}}},
		"Timer": {"seconds": 0, "fire": {"SetTile": {"column": 1, "row": 0, "character": "é"}}}}}`)
	g.Run(3)
	wantSolids(t, g, "16,0 16x16")
}

func TestSetTileBreaksTheTileThatWasHit(t *testing.T) {
	g, _ := start(t, wall)
	w := g.World
	brick := collision.SpaceOf(w).OverlapCircle(nil, spatial.Vec{X: 5, Y: 5}, 1, collision.Filter{})[0].Entity
	hit := func(column float64, firing any) {
		event := condition.Event{Hit: true, InTile: true, Cell: spatial.Vec{X: column}}
		condition.Fire(w, condition.Context{Other: brick, Event: event}, ecs.Entity{}, brick, ecs.Firings{firing})
	}
	hit(0, view.SetTile{})
	// The first edit destroys the receiver before this one is served.
	hit(2, gameplay.Relay{Fire: ecs.Firings{view.SetTile{Character: "~"}}})
	g.Run(2)
	wantSolids(t, g, "-10,0 10x10", "10,0 20x10")
	g.Run(1)
	wantSolids(t, g, "-10,0 10x10", "10,0 10x10", "20,0 10x10 ice")
}

func TestASetTileThatCannotWorkFailsTheLoad(t *testing.T) {
	for _, c := range [][]string{
		{`"column": 1`, "SetTile.column", "both column and row"},
		{`"row": "1 + 1"`, "SetTile.row", "both column and row"},
		{`"tile": 1, "character": "#"`, "SetTile.character", "not both"},
		{`"character": "##"`, "SetTile.character", "not one character"},
		{`"map": "it"`, "SetTile.map", "no Tilemap"},
		{`"map": "wall", "column": 3, "row": 0`, "SetTile.column", "columns -1 to 2"},
		{`"map": "wall", "tile": 5`, "SetTile.tile", "tile 5"},
		{`"map": "wall", "character": "x"`, "SetTile.character", `no "x"`},
	} {
		onescene.Game{Scenes: onescene.Main(wallWith(`"fire": {"SetTile": {` + c[0] + `}}`)), Art: art()}.Refused(t, c[1:]...)
	}
}

func TestASetTileThatCannotWorkIsADrop(t *testing.T) {
	for _, c := range []struct{ target, fields, reason string }{
		{"it", `"column": 0, "row": 0`, "names no map"},
		{"wall", ``, "no hit on a tile"},
		{"wall", `"column": 0, "row": "0 + 1"`, "no cell at column 0, row 1"},
		{"wall", `"column": 0, "row": 0, "tile": 5`, "tile 5"},
		{"wall", `"column": 0, "row": 0, "character": "x"`, `no "x"`},
	} {
		g, _ := start(t, wallWith(`"target": "`+c.target+`", "fire": {"SetTile": {`+c.fields+`}}`))
		g.SetTrace(true)
		g.Run(3)
		wantSolids(t, g, "-10,0 40x10")
		if !slices.ContainsFunc(g.Events(), func(e flint.Event) bool {
			return e.Type == ecs.NoteDrop && e.Component == "SetTile" && strings.Contains(e.Reason, c.reason)
		}) {
			t.Errorf("%s: no drop with %q in %v", c.fields, c.reason, g.Events())
		}
	}
}
