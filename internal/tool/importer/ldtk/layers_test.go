package ldtk_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/view"
)

func TestIntGridValuesBecomeSolidsPlatformsAndTriggers(t *testing.T) {
	const faller = `"Faller": {"components": {"Collider": {}, "Velocity": {"y": "self.speed"}, "Vars": {"speed": 60}, "Health": {"points": 5}}}`
	p := oneLevel(things(entity("Faller", 8, 8), entity("Faller", 24, 8), entity("Faller", 40, 8), entity("Faller", 40, 56, field("speed", "Int", -60))),
		walls("000", "000", "123").with(obj{"visible": false}))
	const spikes = `{"trigger": {"onEnter": {"Damage": {"amount": 2}}}}`
	for _, mapping := range []string{
		`"wall": "solid", "spikes": ` + spikes + `, "Walls.3": "oneWay"`,
		`"Walls": {"oneWay": true}, "hazards": ` + spikes + `, "WALL": "none", "Walls.wall": {"solid": true}`,
	} {
		g := gameOf(p, `"intGrid": {`+mapping+`}`, faller).start(t)
		g.step(60)
		g.has("Faller#00080008.Transform.y=26", "Faller#00240008.Transform.y=68", "Faller#00240008.Health.points=3",
			"Faller#00400008.Transform.y=26", "Faller#00400056.Transform.y=-4")
	}
}

func TestPathsAreRelativeToWhereTheyWereWritten(t *testing.T) {
	body := level("A", 0, 0, things(entity("Sign", 0, 0, field("Sprite_image", "FilePath", "../sheet.png"))), walls("2"))
	f := files{
		"game.json":          `{"start": "A", "ldtk": {"project": "maps/world.ldtk", "intGrid": {"spikes": {"trigger": {"onEnter": {"PlaySound": {"sound": "ouch.wav"}}}}}}}`,
		"maps/world.ldtk":    project(body.with(obj{"layerInstances": nil, "externalRelPath": `world\A.ldtkl`})).String(),
		"maps/world/A.ldtkl": body.String(), "ouch.wav": string(testart.Tone(440, 0.01)),
	}
	f.start(t).has(`Sign.Sprite.image="sheet.png"`, `layer:Walls.Tilemap.triggers.spikes.onEnter.PlaySound.sound="ouch.wav"`)
}

func TestAnIntGridShowsItsColoursOnlyInALevelWithNoTiles(t *testing.T) {
	gameOf(oneLevel(walls("12"), floor()), "", "").start(t).has(`layer:Walls.Tilemap.legend.1.color="#808080"`)
	g := gameOf(oneLevel(walls("12"), floor(tile(0, 0, 0))), `"intGrid": {"spikes": {"color": "green"}}`, "").start(t)
	if g.has(`layer:Walls.Tilemap.legend.2.color="green"`); strings.Contains(g.get("layer:Walls.Tilemap.legend.1"), "#808080") {
		t.Error("walls are drawn over the art")
	}
}

func TestLayersAreStackedAboutTheEntities(t *testing.T) {
	above := floor(tile(16, 32, 3).with(obj{"f": 1})).with(obj{"__identifier": "Roof", "__opacity": 0.5, "__pxTotalOffsetY": -4, "visible": false})
	g := gameOf(oneLevel(above, things(entity("Dot", 0, 0)), floor(tile(0, 0, 1))), "", `"Dot": {"components": {"Collider": {}, "Shape": {"layer": 2}}}`).start(t)
	g.has("layer:Roof.Tilemap.layer=10", "layer:Roof.Tilemap.opacity=0.5", "layer:Roof.Tilemap.hidden=true", "layer:Roof.Transform.y=-4",
		"Dot.Shape.layer=2", "layer:Floor.Tilemap.layer=-10", "layer:Floor.Tilemap.columns=4")
	if got := view.Of(g.World).TileAt(g.World.Find("layer:Roof"), 1, 2); got != 4|view.FlipX {
		t.Errorf("the roof has the tile %#x", got)
	}
}

func TestTheCameraStaysWithinTheLevel(t *testing.T) {
	p := project(level("A", 0, 0, things(entity("Eye", 9000, 9000))).with(obj{"pxWid": 4099, "pxHei": 5000}))
	g := gameOf(p, "", `"Eye": {"components": {"Camera": {"within": "Level"}}}`).start(t)
	g.step(1)
	width, height := view.ScreenSize(g.World)
	if at := view.Of(g.World).Viewport().Center; at.X != float64(4099-width/2) || at.Y != float64(5000-height/2) {
		t.Errorf("the camera looks at %v", at)
	}
}

func TestParallax(t *testing.T) {
	for scaling, want := range map[bool]string{
		false: `"parallax":[0.5,0.75],"tileHeight":16,"tileWidth":16,"tilesets":[{"first":1,"image":"sheet.png"}],"top":1},"Transform":{"x":-16,"y":-8}`,
		true:  `"drift":[0.5,0.25],"image":"sheet.png","layer":-10,"scale":0.5,"source":{"height":16,"width":16,"x":16,"y":0}},"Transform":{"x":20,"y":12}`,
	} {
		f := gameOf(oneLevel(floor(tile(32, 16, 1))).define("layers", 0, obj{"parallaxFactorX": 0.5, "parallaxFactorY": 0.25, "parallaxScaling": scaling}), "", "")
		scene, err := f.source().Fetch(t.Context(), "world.ldtk#A")
		ok(t, err)
		says(t, string(scene), want)
		ok(t, f.check(t).Err())
	}
}

func TestBackgroundImage(t *testing.T) {
	behind := func(more obj) *game {
		return gameOf(project(level("A", 0, 0, things(), floor()).with(obj{"bgRelPath": "sheet.png"}).with(more)), "", "").start(t)
	}
	behind(obj{"bgPos": "Cover", "__bgPos": obj{"topLeftPx": []int{0, 8}, "scale": []int{2, 3}, "cropRect": []int{0, 4, 32, 16}}}).has(
		"layer:background.Transform.x=32", "layer:background.Transform.y=32", "layer:background.Sprite.scaleY=3", "layer:background.Sprite.source.y=4", "layer:background.Sprite.layer=-20")
	behind(obj{"bgPos": "Repeat", "bgPivotX": 0.25}).has("layer:background.Backdrop.repeatY=true", "layer:background.Transform.x=8")
}

func TestATilesetMayBeAnAsepriteFile(t *testing.T) {
	f := gameOf(oneLevel(floor(tile(0, 0, 3))).define("tilesets", 0, obj{"relPath": "sheet.aseprite"}), "", "")
	frame := [][]byte{testart.Layer(1, 0, 0, 0, 255), testart.Cel(0, 0, 0, "R")}
	f["sheet.aseprite"] = string(testart.Aseprite{Width: 48, Height: 32, Frames: []testart.Frame{{Chunks: frame}, {}}}.Bytes())
	g := f.start(t)
	if got := view.Of(g.World).TileAt(g.World.Find("layer:Floor"), 0, 0); got != 5 {
		t.Errorf("the second tile of the second row of three is number %d", got)
	}
}

// BenchmarkSize converts a level whose cells each have a value and a tile, a quarter of them a second one off the grid.
func BenchmarkSize(b *testing.B) {
	for _, size := range [][2]int{{250, 200}, {1000, 500}} {
		var tiles []string
		for i := range size[0] * size[1] * 5 / 4 {
			cell, shift := i, 0
			if i >= size[0]*size[1] {
				cell, shift = (i-size[0]*size[1])*4, i%7
			}
			tiles = append(tiles, fmt.Sprintf(`{"px":[%d,%d],"src":[%d,0],"f":%d,"t":1,"d":[1,%d],"a":1}`, cell%size[0]*16+shift, cell/size[0]*16, i*i%3%2*16, i%4, cell))
		}
		layer := walls("1").with(obj{"__cWid": size[0], "__cHei": size[1], "intGridCsv": "CELLS", "autoLayerTiles": "TILES", "__tilesetDefUid": sheetUID})
		f := gameOf(project(level("A", 0, 0, layer).with(obj{"pxWid": 16 * size[0], "pxHei": 16 * size[1]})), "", "")
		f["world.ldtk"] = strings.NewReplacer(`"CELLS"`, "["+strings.Repeat("1,", size[0]*size[1]-1)+"0]", `"TILES"`, "["+strings.Join(tiles, ",\n")+"]").Replace(f["world.ldtk"])
		b.Run(fmt.Sprint(size[0]*size[1]), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := f.source().Fetch(b.Context(), "world.ldtk#A")
				ok(b, err)
			}
		})
	}
}
