package view_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func wantSolids(t *testing.T, g *onescene.Running, want ...string) {
	t.Helper()
	var got []string
	for _, r := range ecs.NewQuery2[spatial.Transform, collision.Collider](g.World).All() {
		switch c := r.B; {
		case !c.Solid:
		case c.Shape == collision.Polygon:
			got = append(got, fmt.Sprintf("%v,%v %v", r.A.X, r.A.Y, c.Points))
		case c.OneWay:
			got = append(got, fmt.Sprintf("%v,%v %vx%v one way", r.A.X-c.Width/2, r.A.Y-c.Height/2, c.Width, c.Height))
		default:
			got = append(got, fmt.Sprintf("%v,%v %vx%v%s", r.A.X-c.Width/2, r.A.Y-c.Height/2, c.Width, c.Height, c.Layer))
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Errorf("solids:\n got %q\nwant %q", got, want)
	}
}

const room = `{"name": "map", "components": {"Transform": {"x": 100}, "Tilemap": {"tileWidth": 10, "tileHeight": 10, "left": -1,
	"tilesets": [{"image": "sheet.png", "tileWidth": 2, "tileHeight": 2}],
	"rows": ["##.==", "##,==", "###~~"],
	"legend": {"#": {"tile": 1, "solid": true}, ",": {"tile": 2}, "=": {"oneWay": true}, "~": {"color": "blue", "solid": true, "layer": " ice"}}}}}`

func TestSolidTilesMergeAndFollowChanges(t *testing.T) {
	g, v := start(t, room)
	rest := []string{"120,0 20x10 one way", "120,10 20x10 one way", "120,20 20x10 ice"}
	wantSolids(t, g, append(rest, "90,0 20x20", "90,20 30x10")...)

	tilemap := g.World.Find("map")
	column, row, ok := v.CellAt(tilemap, spatial.Vec{X: 95, Y: 29})
	if !ok || column != -1 || row != 2 || v.TileAt(tilemap, 1, 1) != 2 || v.SetTile(tilemap, 4, 0, 1) || v.SetTile(tilemap, 0, 0, 99) {
		t.Errorf("cell %d, %d, %v; tile %d", column, row, ok, v.TileAt(tilemap, 1, 1))
	}
	v.SetTile(tilemap, 1, 0, 1)
	v.SetTile(tilemap, 1, 1, 1)
	g.Run(1)
	wantSolids(t, g, append(rest, "90,0 30x30")...)

	ecs.Of[view.Tilemap](g.World).Remove(tilemap)
	wantSolids(t, g)
}

func TestBatchesUpdatedRebuildsATilemap(t *testing.T) {
	g, _ := start(t, room)
	onescene.Get[view.Tilemap](g, "map").Rows = []string{".#"}
	ecs.SingleFireOf[view.BatchesUpdated](g.World).Fire(g.World.Find("map"), view.BatchesUpdated{})
	g.Run(2)
	wantSolids(t, g, "100,0 10x10")
}

func TestTileShapesFlipWithTheirTile(t *testing.T) {
	data := view.EncodeTiles([]view.Tile{1, 1, 1 | view.FlipY, 1 | view.FlipDiagonal | view.FlipX, 2 | view.FlipX, 3, 4})
	g, _ := start(t, `{"components": {"Tilemap": {"tileWidth": 2, "tileHeight": 2, "columns": 7, "data": "`+data+`",
		"tilesets": [{"image": "sheet.png", "tiles": [
			{"id": 0, "shapes": [{"width": 2, "height": 1}]},
			{"id": 1, "shapes": [{"y": 2, "points": [[0, 0], [2, 0], [2, -2]]}]},
			{"id": 3, "solid": true}]}]}}}`)
	wantSolids(t, g, "0,0 4x1", "4,1 2x1", "7,0 1x2", "8,0 [[2 2] [0 2] [0 0]]", "12,0 2x2")
}

func TestTilesStopABodyInTheFirstTick(t *testing.T) {
	g, _ := start(t, room+`, {"name": "ball", "components": {"Transform": {"x": 100, "y": -10}, "Velocity": {"y": 6000},
		"Collider": {"shape": "box", "width": 4, "height": 4}}}`)
	if g.Run(1); onescene.Get[spatial.Transform](g, "ball").Y > -1.99 {
		t.Errorf("the ball is at %v", onescene.Get[spatial.Transform](g, "ball"))
	}
}

func TestAMillionTilesStaySmall(t *testing.T) {
	cells := make([]view.Tile, 1000*1000)
	for i := range cells {
		cells[i] = view.Tile(1 + i/7%4)
	}
	data := view.EncodeTiles(cells)
	g, v := start(t, `{"name": "map", "components": {"Tilemap": {"tileWidth": 2, "tileHeight": 2, "columns": 1000, "solid": true,
		"tilesets": [{"image": "sheet.png"}], "data": "`+data+`"}}}`)
	wantSolids(t, g, "0,0 2000x2000")
	if got := v.TileAt(g.World.Find("map"), 998, 999); got != cells[999_998] || len(data) > 50_000 {
		t.Errorf("tile %d, from %d bytes", got, len(data))
	}
}

func TestABadTilemapFromGoIsReported(t *testing.T) {
	g, _ := start(t, "")
	if _, err := g.World.Create(ecs.Name("map"), view.Tilemap{Rows: []string{"#"}}); err != nil {
		t.Fatal(err)
	}
	g.Run(3)
	wantReport(t, g, `"map": Tilemap.tileWidth`)
}

func TestRestartingASceneLeavesNoColliderBehind(t *testing.T) {
	g, _ := start(t, room)
	want := g.World.Len()
	for range 3 {
		ecs.SingleFireOf[scenes.LoadScene](g.World).Fire(g.World.Messenger(), scenes.LoadScene{})
		old := g.World.Find("map")
		if g.Run(2); g.World.Alive(old) || g.World.Len() != want {
			t.Fatalf("%d entities, want %d; the old map lives: %v", g.World.Len(), want, g.World.Alive(old))
		}
	}
}
