package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func packed(compression string, cells []uint32) string {
	var out bytes.Buffer
	var writer io.WriteCloser
	switch compression {
	case "gzip":
		writer = gzip.NewWriter(&out)
	case "zlib":
		writer = zlib.NewWriter(&out)
	case "zstd":
		writer, _ = zstd.NewWriter(&out)
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, cells)
	if writer == nil {
		return base64.StdEncoding.EncodeToString(raw)
	}
	_, _ = writer.Write(raw)
	_ = writer.Close()
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func base64Layer(compression string, cells []uint32) string {
	return `<layer name="Ground"><data encoding="base64" compression="` + compression + "\">\n  " + packed(compression, cells) + "\n</data></layer>"
}

func (g *game) tile(layer string, column, row int) view.Tile {
	e := g.World.Find(layer)
	return view.Of(g.World).TileAt(e, column, row)
}

func TestEveryEncodingGivesTheSameScene(t *testing.T) {
	cells := []uint32{1, 0x80000002, 0x70000003, 0}
	plain := oneMap(sheet("", "") + csv("Ground", "1,2147483650,\n1879048195,0"))
	g := plain.start(t)
	ok(t, g.Step(t.Context(), 1))
	for i, want := range []view.Tile{1, 2 | view.FlipX, 3 | view.FlipY | view.FlipDiagonal, 0} {
		if got := g.tile("layer:Ground", i%2, i/2); got != want {
			t.Errorf("cell %d is %#x, want %#x", i, got, want)
		}
	}
	forms := map[string]string{
		"xml":         tmx("", sheet("", "")+`<layer name="Ground"><data><tile gid="1"/> <tile gid="2147483650"/><tile gid="1879048195"/><tile/></data></layer>`),
		"json":        tmj(`{"type": "tilelayer", "name": "Ground", "data": [1, 2147483650, 1879048195, 0]}`),
		"json signed": tmj(`{"type": "tilelayer", "name": "Ground", "data": [1.0, -2147483646, 1879048195, 0]}`),
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		forms["xml "+compression] = tmx("", sheet("", "")+base64Layer(compression, cells))
		forms["json "+compression] = tmj(fmt.Sprintf(`{"type": "tilelayer", "name": "Ground", "data": %q, "encoding": "base64", "compression": %q}`,
			packed(compression, cells), compression))
	}
	for name, text := range forms {
		if got := (files{"maps/a.tmx": text}).scene(t); got != plain.scene(t) {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestTextEncodings(t *testing.T) {
	xml, json := tmx("", objects(`<object name="café"/>`)), tmj(`{"type": "objectgroup", "objects": [{"name": "café"}]}`)
	wide := func(order binary.ByteOrder, text string) string {
		data, _ := binary.Append(nil, order, utf16.Encode([]rune(text)))
		return string(data)
	}
	for name, text := range map[string]string{
		"BOM": "\ufeff" + xml, "JSON BOM": "\ufeff" + json, "CRLF": strings.ReplaceAll(xml, "\n", "\r\n"),
		"UTF-16": wide(binary.LittleEndian, "\ufeff"+strings.Replace(xml, "UTF-8", "UTF-16", 1)), "big UTF-16": wide(binary.BigEndian, "\ufeff"+xml),
		"JSON UTF-16 with no mark": wide(binary.LittleEndian, json),
		"Latin-1":                  strings.NewReplacer("UTF-8", "ISO-8859-1", "é", "\xe9").Replace(xml),
	} {
		t.Run(name, func(t *testing.T) { files{"maps/a.tmx": text}.start(t).has("café", `"Transform": {}`) })
	}
}

func TestInfiniteMaps(t *testing.T) {
	chunks := func(second int) files {
		return files{"maps/a.tmx": tmx(`infinite="1"`, sheet("", "")+fmt.Sprintf(`<layer name="Empty"><data encoding="csv"/></layer>
			<layer id="5" name="Ground"><data encoding="csv">
			<chunk x="-4" y="-2" width="2" height="2">1,0,0,2</chunk><chunk x="%d" y="%[1]d" width="2" height="2">0,3,0,0</chunk>
			<chunk x="900000" y="0" width="2" height="2">0,0,0,0</chunk></data></layer>`, second))}
	}
	g := chunks(2).start(t)
	g.has("layer:Ground", `"Tilemap": {"left": -4, "top": -2, "columns": 8}`)
	if a, b, c := g.tile("layer:Ground", -4, -2), g.tile("layer:Ground", -3, -1), g.tile("layer:Ground", 3, 2); a != 1 || b != 2 || c != 3 {
		t.Errorf("the tiles are %d, %d and %d", a, b, c)
	}
	g = chunks(50000).start(t)
	g.has("layer:Ground", `"Tilemap": {"left": -4, "columns": 2}`)
	g.has("layer:Ground#5", `"Tilemap": {"left": 50000, "top": 50000, "columns": 2}`)
}

func TestLayersInheritFromTheirGroups(t *testing.T) {
	g := files{"maps/a.tmx": tmx(`renderorder="left-up" backgroundcolor="#80102030" parallaxoriginx="100"`, props("view.smooth:bool=true")+sheet("", "")+
		`<group offsetx="10" offsety="1" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5">
			<group visible="0" offsetx="5">`+csv("Hidden", "1,1,1,1")+`</group>
			<imagelayer name="Sky" offsety="2" opacity="0.5" tintcolor="#8000ffff" parallaxx="0.5" repeatx="1"><image source="../art/sheet.png"/></imagelayer>
			<objectgroup offsety="4"><object name="tree" gid="1" x="0" y="16"/></objectgroup>
		</group><imagelayer name="None"/>`+csv("Roof", "0,0,0,0"))}.start(t)
	g.has("layer:Hidden", `"Transform": {"x": -35, "y": 1}, "Tilemap": {"hidden": true, "opacity": 0.5, "tint": "#ff8000", "layer": -20, "order": "leftUp"}`)
	g.has("layer:Sky", `"Transform": {"x": -65, "y": 3},
		"Backdrop": {"opacity": 0.25, "tint": "#00800080", "repeatX": true, "repeatY": false, "parallax": [0.25, 1], "layer": -10}`)
	g.has("tree", `"Transform": {"x": 18, "y": 13}, "Sprite": {"layer": 0, "opacity": 0.5, "drift": [0.5, 0], "origin": [50, 0]}`)
	g.has("layer:Roof", `"Tilemap": {"layer": 20, "tilesets": [{"image": "art/sheet.png"}]}`)
	if config := view.Of(g.World).Config(); config.Background != "#10203080" || !config.Smooth {
		t.Errorf("the config is %+v", config)
	}
}

func TestTilesets(t *testing.T) {
	f := files{
		"maps/a.tmx": tmx("", `<tileset firstgid="1" source="..\my sets\one.tsx"/><tileset firstgid="10" source="../my sets/two.tsj"/>`+csv("Ground", "2,17,0,0")),
		"my sets/one.tsx": `<tileset name="one" tilewidth="8" tileheight="8" margin="1" spacing="2"><tileoffset x="3" y="-4"/><image source="../art/sheet.png"/>
			<tile id="1"><animation><frame tileid="2" duration="250"/><frame tileid="8" duration="0"/></animation></tile></tileset>`,
		"my sets/two.tsj": `{"name": "two", "tilewidth": 9, "tileheight": 9, "tiles": [
			{"id": 0, "image": "unused.png"}, {"id": 7, "image": "tall tree.png", "x": 1, "y": 2, "width": 3, "height": 4}]}`,
		"my sets/tall tree.png": blank(9, 9), "my sets/unused.png": blank(1, 1),
	}
	f.start(t).has("layer:Ground", `"Tilemap": {"tilesets": [
		{"first": 1, "image": "art/sheet.png", "tileWidth": 8, "margin": 1, "spacing": 2, "offset": [3, -4],
			"tiles": [{"id": 1, "animation": [{"id": 2, "seconds": 0.25}, {"id": 8, "seconds": 0.001}], "once": true}]},
		{"first": 10, "tiles": [{"id": 7, "image": "my sets/tall tree.png", "source": {"x": 1, "y": 2, "width": 3, "height": 4}}]}]}`)
}

func TestTilesCollide(t *testing.T) {
	g := oneMap(sheet("", `
		<tile id="0"><objectgroup><object x="0" y="12" width="4" height="4"/><object x="1" y="1"><point/></object></objectgroup></tile>
		<tile id="1">`+props("oneWay:bool=true", "Collider.layer=ledge")+`</tile>
		<tile id="2"><objectgroup><object x="2" y="2" width="8" height="8"><ellipse/></object></objectgroup></tile>`) +
		csv("Shapes", "2147483649,2,3,4") +
		`<layer name="Walls" offsetx="100">` + props("solid:bool=true") + `<data encoding="csv">4,4,0,0</data></layer>`).start(t)
	ok(t, g.Step(t.Context(), 1))
	var got []string
	for _, r := range ecs.NewQuery2[spatial.Transform, collision.Collider](g.World).All() {
		got = append(got, fmt.Sprint(r.A.X, r.A.Y, r.B.Width, r.B.Height, r.B.Radius, r.B.Solid, r.B.OneWay, " ", r.B.Layer, ";"))
	}
	says(t, fmt.Sprint(len(got), " colliders ", got), "4 colliders",
		"14 14 4 4 0 true false ;", "24 8 16 16 0 true true ledge;", "6 22 0 0 4 true false ;", "116 8 32 16 0 true false ;")
	says(t, g.warnings, `tileset "sheet", tile 0: a point`)
}

func TestImagesThatThePlayerCannotUseAsTheyAre(t *testing.T) {
	var photo bytes.Buffer
	ok(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 5, 3)), nil))
	f := oneMap(`<imagelayer name="Keyed"><image source="key.png" trans="ff00ff"/></imagelayer><imagelayer name="Photo"><image source="photo.jpg"/></imagelayer>`)
	f["maps/key.png"], f["maps/photo.jpg"] = string(testart.PNG("MR")), photo.String()
	g := f.start(t)
	pixels := func(layer string) *image.RGBA {
		e := g.World.Find(layer)
		return scenes.Asset(g.World, ecs.Of[view.Backdrop](g.World).Get(e).Image).(*image.RGBA)
	}
	if got := pixels("layer:Keyed").Pix; !bytes.Equal(got, []byte{0, 0, 0, 0, 255, 0, 0, 255}) {
		t.Errorf("magenta should be clear, and red stay: %v", got)
	}
	if size := pixels("layer:Photo").Rect.Size(); size != image.Pt(5, 3) {
		t.Errorf("the photo is %v", size)
	}
}

func largeMap(side int, encoding string) files {
	var data strings.Builder
	for i := range side * side {
		fmt.Fprintf(&data, map[string]string{"csv": "%d,", "": `<tile gid="%d"/>`}[encoding], 1+i*i/7%4)
	}
	return oneMap(sheet("", "") + fmt.Sprintf(`<layer width="%d" height="%[1]d"><data encoding="%s">%s</data></layer>`, side, encoding, strings.TrimSuffix(data.String(), ",")))
}

func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMemoryIsInStepWithSize(t *testing.T) {
	large := largeMap(1000, "csv")
	if each := allocated(func() { large.scene(t) }) / 1e6; each > 80 {
		t.Errorf("a map of a million cells took %d bytes for each", each)
	}
	for _, compression := range []string{"gzip", "zlib", "zstd"} {
		bomb := oneMap(sheet("", "") + base64Layer(compression, make([]uint32, 8<<20)))
		var err error
		if bytes := allocated(func() { _, err = bomb.source().Fetch(t.Context(), "maps/a.tmx") }); bytes > 24<<20 {
			t.Errorf("%s: refusing 32 MiB of data took %d bytes", compression, bytes)
		}
		says(t, fmt.Sprint(err), `maps/a.tmx:3:`, `layer "Ground": its data inflates past the 16 bytes`)
	}
}

// BenchmarkSize reports the cost of a cell, which should not grow with the map.
func BenchmarkSize(b *testing.B) {
	for name, encoding := range map[string]string{"csv": "csv", "xml": ""} {
		for _, side := range []int{250, 500, 1000} {
			b.Run(fmt.Sprintf("%s/%d", name, side), func(b *testing.B) {
				source := largeMap(side, encoding).source()
				b.ReportAllocs()
				for b.Loop() {
					_, err := source.Fetch(b.Context(), "maps/a.tmx")
					ok(b, err)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
			})
		}
	}
}

func TestAnImageLayersOffsetReplacesItsOldPosition(t *testing.T) {
	for attrs, want := range map[string]string{
		`x="3" y="10" offsetx="0" offsety="10"`: `"x": 100, "y": 10`,
		`x="3" y="10"`:                          `"x": 103, "y": 10`,
		`y="10" offsety="4"`:                    `"x": 100, "y": 10`,
		`offsety="4"`:                           `"x": 100, "y": 4`,
	} {
		oneMap(`<group offsetx="100"><imagelayer name="Sky" `+attrs+`><image source="../art/sheet.png"/></imagelayer></group>`).start(t).has("layer:Sky", `"Transform": {`+want+`}`)
	}
}
