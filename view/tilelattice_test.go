package view_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func lattices() []string {
	return []string{
		`"orientation": "isometric"`,
		`"orientation": "staggered"`,
		`"orientation": "staggered", "staggerAxis": "x", "staggerIndex": "even"`,
		`"orientation": "hexagonal", "hexSide": 6, "staggerIndex": "even"`,
		`"orientation": "hexagonal", "hexSide": 12, "staggerAxis": "x"`,
	}
}

// field is a map of cells of 32 by 16.
func field(lattice, rest string) string {
	return `{"name": "map", "components": {"Transform": {"x": 100, "y": 50}, "Tilemap": {"tileWidth": 32, "tileHeight": 16, ` + lattice + `, ` + rest + `}}}`
}

const walls = `"legend": {"#": {"solid": true}}`

func TestIsometricSolidsAreMergedAlongRows(t *testing.T) {
	g, v := start(t, field(lattices()[0], walls+`, "rows": ["###", ".#."]`))
	wantSolids(t, g, "100,50 [[0 8] [16 0] [64 24] [48 32]]", "100,66 [[0 8] [16 0] [32 8] [16 16]]")
	tilemap := g.World.Find("map")
	if at, ok := v.CellCenter(tilemap, 0, 1); !ok || at != (spatial.Vec{X: 100, Y: 66}) {
		t.Errorf("cell 0, 1 is at %v, %v", at, ok)
	}
	// The corner of the box round the map is in no cell.
	if _, _, ok := v.CellAt(tilemap, spatial.Vec{X: 101, Y: 51}); ok {
		t.Error("there is a cell beside the map")
	}
	if _, _, ok := v.CellAt(tilemap, spatial.Vec{X: math.NaN()}); ok {
		t.Error("there is a cell at NaN")
	}
}

func TestAHitNamesItsCellInEveryOrientation(t *testing.T) {
	for _, lattice := range lattices() {
		g, v := start(t, field(lattice, walls+`, "left": -3, "top": -1, "rows": ["......", ".####.", "......"]`))
		tilemap := g.World.Find("map")
		g.Run(1)
		for column := -2; column < 2; column++ {
			to, _ := v.CellCenter(tilemap, column, 0)
			if x, y, ok := v.CellAt(tilemap, to); !ok || x != column || y != 0 {
				t.Errorf("%s: the middle of %d, 0 is in %d, %d", lattice, column, x, y)
			}
			from, _ := v.CellCenter(tilemap, column, -1)
			hits := collision.SpaceOf(g.World).CastRay(nil, from, to, collision.Filter{})
			if want := (collision.Cell{Tilemap: tilemap, Column: column}); !slices.ContainsFunc(hits, func(h collision.Hit) bool { return h.Cell == want }) {
				t.Errorf("%s: a ray to %d, 0 hits %+v", lattice, column, hits)
			}
		}
	}
}

func TestABodySlidesAlongASlantedWall(t *testing.T) {
	// The wall runs down a column, so each of its cells is a collider.
	for _, shape := range []string{`"shape": "box", "width": 6, "height": 4`, `"shape": "circle", "radius": 3`} {
		g, v := start(t, field(lattices()[0], walls+`, "rows": [`+strings.Repeat(`"#..", `, 19)+`"#.."]`)+
			`, {"name": "hero", "components": {"Transform": {"x": 132, "y": 66}, "Velocity": {}, "Collider": {`+shape+`}}}`)
		for range 180 {
			*onescene.Get[spatial.Velocity](g, "hero") = spatial.Velocity{X: -100}
			g.Run(1)
		}
		if column, row, _ := v.CellAt(g.World.Find("map"), onescene.Get[spatial.Transform](g, "hero").Position()); column != 1 || row < 14 {
			t.Errorf("%s: the hero came to cell %d, %d", shape, column, row)
		}
	}
}

func TestEditsOfEveryOrientationGiveWhatAFreshBuildDoes(t *testing.T) {
	const columns, rows = 19, 4
	scene := func(lattice string, cells []view.Tile) string {
		return field(lattice, fmt.Sprintf(`"left": -3, "top": -1, "columns": %d, "data": %q, "triggers": {"t": {"onEnter": {"Damage": {}}}},
			"tilesets": [{"image": "sheet.png", "tileWidth": 1, "tileHeight": 1, "tiles": [{"id": 0, "solid": true}, {"id": 1, "trigger": "t"},
			{"id": 2, "shapes": [{"x": -20, "width": 9, "height": 4}, {"cell": true, "layer": "ice"}]}, {"id": 3, "shapes": [{"x": 900, "radius": 2}]}]}]`,
			columns, view.EncodeTiles(cells)))
	}
	all := func(g *onescene.Running) map[string]int {
		found := map[string]int{}
		for _, r := range ecs.NewQuery2[spatial.Transform, collision.Collider](g.World).All() {
			found[fmt.Sprint(*r.A, *r.B)]++
		}
		return found
	}
	for _, lattice := range lattices() {
		random, cells := rand.New(rand.NewPCG(1, 1)), make([]view.Tile, columns*rows)
		g, v := start(t, scene(lattice, cells))
		for tick := range 120 {
			i := random.IntN(len(cells))
			cells[i] = []view.Tile{0, 1, 1, 1, 1, 2, 2, 3, 3 | view.FlipDiagonal, 4}[random.IntN(9+tick/80)]
			if v.SetTile(g.World.Find("map"), i%columns-3, i/columns-1, cells[i]); tick%7 == 0 {
				reload(t, g.World)
			}
			g.Run(tick % 2)
		}
		if fresh, _ := start(t, scene(lattice, cells)); !maps.Equal(all(g), all(fresh)) {
			t.Errorf("%s: edits left\n%v\nwant\n%v", lattice, all(g), all(fresh))
		}
	}
}

func TestTheCameraStaysWithinTheBoxRoundAMap(t *testing.T) {
	rows := `"rows": [` + strings.Repeat(`"`+strings.Repeat(".", 50)+`", `, 59) + `"."]`
	for i, want := range []spatial.Vec{{X: 100 + 51*16, Y: 50 + 110*8}, {X: 100 + 101*16, Y: 50 + 61*8}} {
		g, v := start(t, field(lattices()[i], rows)+`, {"components": {"Transform": {"x": 9999, "y": 9999}, "Camera": {"within": "map"}}}`)
		g.Run(1)
		width, height := view.ScreenSize(g.World)
		if corner := v.Viewport().Center.Add(spatial.Vec{X: float64(width) / 2, Y: float64(height) / 2}); corner != want {
			t.Errorf("%s: the view ends at %v, want %v", lattices()[i], corner, want)
		}
	}
}

func TestBadGridsFailTheLoad(t *testing.T) {
	const sheet = `"tilesets": [{"image": "sheet.png", "tileWidth": 1, "tileHeight": 1, "tiles": [{"id": 0, `
	for fields, want := range map[string]string{
		`"orientation": "oblique"`:                           "isometric",
		`"orientation": "hexagonal", "hexSide": 17`:          "a side of 17 does not fit",
		`"orientation": "staggered", "hexSide": 4`:           "hexSide: only a map",
		`"orientation": "isometric", "staggerAxis": "x"`:     "for staggerAxis",
		sheet + `"shapes": [{"cell": true, "width": 2}]}]}]`: "no place or size of its own",
	} {
		onescene.Game{Scenes: onescene.Main(field(fields, `"rows": ["."]`)), Art: art()}.Refused(t, want)
	}
}
