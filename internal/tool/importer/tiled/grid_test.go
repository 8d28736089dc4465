package tiled_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// turned is a map of 2 by 2 cells of 32 by 16.
func turned(orientation, attrs, body string) files {
	return files{"maps/a.tmx": strings.NewReplacer("orthogonal", orientation, `height="2" tilewidth="16"`, `height="2" tilewidth="32"`).Replace(tmx(attrs, body))}
}

func TestTheBoxRoundAMapIsAtTheOrigin(t *testing.T) {
	for _, c := range []struct {
		orientation, attrs string
		// first is the middle of cell 0, 0, and last that of cell 1, 1.
		first, last spatial.Vec
	}{
		{"isometric", "", spatial.Vec{X: 32, Y: 8}, spatial.Vec{X: 32, Y: 24}},
		{"staggered", "", spatial.Vec{X: 16, Y: 8}, spatial.Vec{X: 64, Y: 16}},
		{"staggered", `staggeraxis="x" staggerindex="even" hexsidelength="4"`, spatial.Vec{X: 16, Y: 16}, spatial.Vec{X: 32, Y: 24}},
		{"hexagonal", `hexsidelength="8" staggerindex="even"`, spatial.Vec{X: 32, Y: 8}, spatial.Vec{X: 48, Y: 20}},
	} {
		g := turned(c.orientation, c.attrs, sheet("", "")+csv("G", "1,1,1,1")).start(t)
		first, _ := view.Of(g.World).CellCenter(g.World.Find("layer:G"), 0, 0)
		last, _ := view.Of(g.World).CellCenter(g.World.Find("layer:G"), 1, 1)
		if first != c.first || last != c.last {
			t.Errorf("%s %s: the cells are at %v and %v, want %v and %v", c.orientation, c.attrs, first, last, c.first, c.last)
		}
	}
}

func TestIsometricObjectsLieOnTheGround(t *testing.T) {
	g := turned("isometric", "", sheet("", "")+objects(`
		<object id="1" name="well" x="16" y="0"><point/></object>
		<object id="2" name="rug" x="0" y="16" width="32" height="16"/>
		<object id="3" name="tree" gid="1" x="16" y="16"/>
		<object id="4" name="way" x="16" y="0"><polyline points="0,0 0,16"/></object>
		<object id="5" name="guard" x="16" y="0">`+props("Patrol.points:object=4", "Patrol.speed:int=1")+`<point/></object>
		<object id="6" name="pond" width="16" height="16" rotation="90"><ellipse/></object>
		<object id="7" name="sign" x="16" y="0" width="40" height="10"><text>Hi</text></object>`)).start(t)
	g.has("well", `"Transform": {"x": 48, "y": 8}`)
	g.has("rug", `"Transform": {"x": 24, "y": 20}, "Collider": {"points": [[-8, -12], [24, 4], [8, 12], [-24, -4]]}`)
	g.has("tree", `"Transform": {"x": 32, "y": 8}`)
	g.has("guard", `"Patrol": {"points": [[0, 0], [-16, 8]]}`)
	g.has("pond", `"Transform": {"x": 24, "y": 0, "rotation": 90}, "Collider": {"shape": "polygon"}`)
	g.has("sign", `"Transform": {"x": 68, "y": 13}`)
}

func TestTilesCollideInAnIsometricMap(t *testing.T) {
	const grid = `<grid orientation="isometric" width="16" height="8"/>`
	g := turned("isometric", "", sheet("", grid+`<tile id="0">`+props("solid:bool=true", "Collider.layer=wall")+`</tile>
		<tile id="1"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile>`)+csv("G", "1,2,0,0")).start(t)
	g.has("layer:G", `"Tilemap": {"tilesets": [{"tiles": [{"shapes": [{"cell": true, "layer": "wall"}]},
		{"shapes": [{"points": [[8, 8], [16, 12], [12, 14], [4, 10]]}]}]}]}`)

	inJSON := strings.Replace(tmj(`{"type": "tilelayer", "name": "G", "data": [1, 0, 0, 0]}`), `"name": "sheet",`, `"name": "sheet",
		"grid": {"orientation": "isometric", "width": 16, "height": 8}, "tiles": [{"id": 0, "objectgroup": {"objects": [{"width": 8, "height": 4}]}}],`, 1)
	files{"maps/a.tmx": inJSON}.start(t).has("layer:G", `"Tilemap": {"tilesets": [{"tiles": [{"shapes": [{"points": [[8, 8], [16, 12], [12, 14], [4, 10]]}]}]}]}`)
}

func TestLayersWithYSortShareADepthWithTheirObjects(t *testing.T) {
	sorted := func(name, attrs string) string {
		return strings.Replace(csv(name, "1,1,1,1"), ">", " "+attrs+">"+props("ySort:bool=true"), 1)
	}
	things := objects(`<object id="1" name="tree" gid="1"/><object id="2" name="hero" type="hero"><point/></object>`)
	g := turned("isometric", "", sheet("", "")+csv("Ground", "1,1,1,1")+sorted("Walls", "")+sorted("Attic", `offsety="-20"`)+things+csv("Sky", "1,1,1,1")).
		withPrefabs(`"hero": {"components": {"Shape": {"radius": 2}}}`).start(t)
	g.has("layer:Ground", `"Tilemap": {"layer": -10, "ySort": null}`)
	g.has("layer:Walls", `"Tilemap": {"layer": 0, "ySort": true}, "Vars": null`)
	g.has("layer:Attic", `"Tilemap": {"layer": 0, "ySort": true, "sortOffset": 20}`)
	g.has("tree", `"Sprite": {"layer": 0, "ySort": true, "sortOffset": 8}`)
	g.has("hero", `"Shape": {"ySort": true}`)
	g.has("layer:Sky", `"Tilemap": {"layer": 10}`)

	oneMap(sheet("", "")+things+sorted("Walls", "")).start(t).has("layer:Walls", `"Tilemap": {"layer": 0}`)
	oneMap(sheet("", "")+sorted("Walls", "")+csv("Sky", "1,1,1,1")).start(t).has("layer:Walls", `"Tilemap": {"layer": 0}`)
}

func TestLoadingIsInStepWithTheCellsInEveryOrientation(t *testing.T) {
	for _, orientation := range []string{"isometric", "hexagonal"} {
		cost := func(side int) uint64 {
			f := largeMap(side, "csv")
			f["maps/a.tmx"] = strings.NewReplacer("orthogonal", orientation, "</tileset>", `<tile id="0">`+props("solid:bool=true")+`</tile></tileset>`).Replace(f["maps/a.tmx"])
			return allocated(func() { f.start(t) })
		}
		if small, large := cost(100), cost(316); large > 12*small {
			t.Errorf("%s: ten times the cells took %d bytes, against %d", orientation, large, small)
		}
	}
}
