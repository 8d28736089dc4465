package view_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// The tiles of cave, whose cells are 4 by 4.
const (
	rock view.Tile = 1 + iota
	ice
	ledge
	step
	slope
	ball
	moss     // collides as rock does
	overhang // reaches into the cell to its right
)

func cave(components string, columns int, cells []view.Tile) string {
	return fmt.Sprintf(`{"name": "map", "components": {%s, "Tilemap": {"tileWidth": 4, "tileHeight": 4, "left": -3, "top": -2,
		"columns": %d, "data": %q, "tilesets": [{"image": "sheet.png", "tileWidth": 1, "tileHeight": 1, "offset": [0, -3], "tiles": [
			{"id": 0, "solid": true},
			{"id": 1, "shapes": [{"width": 4, "height": 4, "layer": "ice"}]},
			{"id": 2, "shapes": [{"width": 4, "height": 4, "oneWay": true}]},
			{"id": 3, "shapes": [{"y": 2.7, "width": 4, "height": 1.3}, {"x": 1.1, "width": 2.9, "height": 2.7}]},
			{"id": 4, "shapes": [{"points": [[0, 4], [4, 4], [4, 0]]}]},
			{"id": 5, "shapes": [{"x": 2, "y": 2, "radius": 2}]},
			{"id": 6, "solid": true},
			{"id": 7, "shapes": [{"width": 6, "height": 1, "layer": "beam"}]}]}]}}}`, components, columns, view.EncodeTiles(cells))
}

func reload(t *testing.T, w *ecs.World) {
	t.Helper()
	snapshot, err := w.DecodeSnapshot(w.EncodeSnapshot(w.Snapshot()), ecs.Decoding{})
	if err == nil {
		err = w.Restore(snapshot)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func collidersOf(g *onescene.Running) []ecs.Entity {
	return slices.Clone(*onescene.Get[ecs.Children](g, "map"))
}

// coverage counts the colliders of each kind over the middle of each of the map's pixels, and lists those that are no boxes.
func coverage(t *testing.T, g *onescene.Running) map[string]int {
	t.Helper()
	covered, origin := map[string]int{}, onescene.Get[spatial.Transform](g, "map")
	for _, r := range ecs.NewQuery2[spatial.Transform, collision.Collider](g.World).All() {
		at, c := r.A.Position().Sub(origin.Position()).Rotate(-origin.Rotation), r.B
		if c.Shape != collision.Box {
			covered[fmt.Sprint(c.Shape, int(math.Round(at.X)), int(math.Round(at.Y)))]++
			continue
		}
		if c.OneWay && c.Height != 4 {
			t.Fatalf("a one-way box is %v high", c.Height)
		}
		for y := int(math.Round(at.Y - c.Height/2)); y < int(math.Round(at.Y+c.Height/2)); y++ {
			for x := int(math.Round(at.X - c.Width/2)); x < int(math.Round(at.X+c.Width/2)); x++ {
				covered[fmt.Sprint(c.Layer, c.OneWay, x, y)]++
			}
		}
	}
	return covered
}

func TestEditedCollidersCoverWhatAFreshBuildDoes(t *testing.T) {
	const columns, rows = 9, 7
	for seed, place := range []string{
		`"Transform": {}`,
		`"Transform": {"x": 1000.1, "y": -0.3}`,
		`"Transform": {"x": 0.7}, "Velocity": {"x": 37, "y": -11}`,
		`"Transform": {"rotation": 30}, "Velocity": {"x": 5}`,
	} {
		for _, palette := range [][]view.Tile{{0, rock}, {0, rock, rock, rock, ice, ledge, ledge, step, slope, ball, moss}, {0, 0, rock, rock, ice, ball, overhang}} {
			random, cells := rand.New(rand.NewPCG(uint64(seed), 1)), make([]view.Tile, columns*rows)
			for i := range cells {
				cells[i] = palette[random.IntN(len(palette))]
			}
			// The twin is restored often, also while edits are pending.
			g, v := start(t, cave(place, columns, cells))
			twin, twinView := start(t, cave(place, columns, cells))
			for tick := range 60 {
				for range 1 + random.IntN(4) {
					i := random.IntN(len(cells))
					cells[i] = palette[random.IntN(len(palette))]
					v.SetTile(g.World.Find("map"), i%columns-3, i/columns-2, cells[i])
					twinView.SetTile(twin.World.Find("map"), i%columns-3, i/columns-2, cells[i])
				}
				if tick%7 == 0 {
					reload(t, twin.World)
				}
				g.Run(1)
				if twin.Run(1); tick%11 == 0 {
					reload(t, twin.World)
				}
				if g.World.Hash() != twin.World.Hash() {
					t.Fatalf("%s, %v: the restored run differs in tick %d", place, palette, tick)
				}
				if tick%10 != 9 {
					continue
				}
				fresh, _ := start(t, cave(`"Transform": {}`, columns, cells))
				got := coverage(t, g)
				if !maps.Equal(got, coverage(t, fresh)) {
					t.Fatalf("%s, %v: in tick %d the solids differ from a fresh build's", place, palette, tick)
				}
				// Only overhangs may overlap, and they do so in a fresh build too.
				if !slices.Contains(palette, overhang) && slices.Max(slices.Collect(maps.Values(got))) > 1 {
					t.Fatalf("%s, %v: colliders overlap in tick %d", place, palette, tick)
				}
			}
		}
	}
}

func TestAnEditLeavesDistantCollidersAlone(t *testing.T) {
	cells := []view.Tile{rock, rock, rock, 0, slope, 0, overhang, 0, rock}
	for _, place := range []string{`"Transform": {"x": 0.1}`, `"Transform": {"rotation": 30}, "Velocity": {"x": 7}`} {
		g, v := start(t, cave(place, len(cells), cells))
		g.Run(1)
		edit := func(column int, tile view.Tile) (kept int) {
			before := collidersOf(g)
			v.SetTile(g.World.Find("map"), column-3, -2, tile)
			g.Run(1)
			return len(slices.DeleteFunc(before, func(e ecs.Entity) bool { return !g.World.Alive(e) }))
		}
		if kept := edit(1, moss); kept != 4 || g.World.Status().Changed {
			t.Errorf("an equal shape kept %d of 4 colliders", kept)
		}
		if kept := edit(1, 0); kept != 3 || len(collidersOf(g)) != 5 || !g.World.Status().Changed {
			t.Errorf("a hole kept %d of 4 colliders, and there are %d", kept, len(collidersOf(g)))
		}
		if kept := edit(7, rock); kept != 0 {
			t.Errorf("an edit under an overhang kept %d colliders", kept)
		}
	}
}

func TestAnEditBringsTheCollidersToAMapThatWasMoved(t *testing.T) {
	g, v := start(t, wall)
	onescene.Get[spatial.Transform](g, "wall").X = 100
	v.SetTile(g.World.Find("wall"), 0, 0, 0)
	g.Run(1)
	wantSolids(t, g, "90,0 10x10", "110,0 20x10")
}

func TestDiggingAndFillingLeavesOneBox(t *testing.T) {
	g, v := start(t, cave(`"Transform": {}`, 20, slices.Repeat([]view.Tile{rock}, 400)))
	random, tilemap := rand.New(rand.NewPCG(1, 1)), g.World.Find("map")
	cycle := func() {
		column, row := random.IntN(20)-3, random.IntN(20)-2
		for _, tile := range [...]view.Tile{0, rock} {
			v.SetTile(tilemap, column, row, tile)
			g.World.Tick()
		}
	}
	for range 2000 {
		cycle()
	}
	wantSolids(t, g, "-12,-8 80x80")
	if n := testing.AllocsPerRun(50, cycle); n != 0 {
		t.Errorf("%v allocations for two edits", n)
	}
}

func TestManyEditsSurviveARestore(t *testing.T) {
	const size = 50
	cells := make([]view.Tile, size*size)
	g, v := start(t, cave(`"Transform": {}`, size, cells))
	random, tilemap := rand.New(rand.NewPCG(1, 1)), g.World.Find("map")
	for range 3 {
		for range 2000 {
			i := random.IntN(len(cells))
			cells[i] = view.Tile(random.IntN(3))
			v.SetTile(tilemap, i%size-3, i/size-2, cells[i])
		}
		reload(t, g.World)
	}
	g.Run(1)
	if fresh, _ := start(t, cave(`"Transform": {}`, size, cells)); !maps.Equal(coverage(t, g), coverage(t, fresh)) {
		t.Error("the solids differ from a fresh build's")
	}
}
