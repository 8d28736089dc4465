package view_test

import (
	"encoding/binary"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// art has a sheet of four frames of 2 by 2.
func art() map[string][]byte {
	sheet, wav := testart.PNG("RRGGBBYY", "RRGGBBYY"), testart.Tone(440, 0.1)
	// Only the header of this one says that it is huge: decoding it would find it cut short.
	huge, photo := testart.PNG("R"), testart.JPEG(6, "RG")
	binary.BigEndian.PutUint32(huge[16:], 100_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	return map[string][]byte{
		"sheet.png": sheet, "cut.png": sheet[:len(sheet)-20], "huge.png": huge, "words.png": []byte("hello"),
		"cut.jpg": photo[:len(photo)-9], "huge.webp": testart.WebP(5000, 1, testart.Color('R')), "turned.jpg": photo,
		"beep.wav": wav, "cut.wav": wav[:200], "font.ttf": {0, 1, 0, 0},
	}
}

func start(t *testing.T, entities string) (*onescene.Running, *view.View) {
	t.Helper()
	g := onescene.Game{Scenes: onescene.Main(entities), Art: art()}.Start(t)
	return g, view.Of(g.World)
}

func TestBadInputFailsTheLoadAndTheCheck(t *testing.T) {
	const sprite = `"Sprite": {"image": "sheet.png", "frameWidth": 2}, `
	const tiles = `"Tilemap": {"tileWidth": 2, "tileHeight": 2, "tilesets": [{"image": "sheet.png"`
	const walk = `"Animator": {"clips": {"walk": {"frames": [0]}}`
	for _, c := range [][]string{
		{`"Sprite": {"image": "gone.png"}`, "Sprite.image", "gone.png"},
		{`"Sprite": {"image": "cut.png"}`, "Sprite.image", "cut.png", "damaged"},
		{`"Sprite": {"image": "cut.jpg"}`, "Sprite.image", "cut.jpg", "damaged"},
		{`"Backdrop": {"image": "huge.webp"}`, "Backdrop.image", "5000 by 1", "4096"},
		{`"Sprite": {"image": "turned.jpg", "frameWidth": 32}`, "Sprite.frameWidth", "16 by 32"},
		{`"Sprite": {"image": "words.png"}`, "Sprite.image", "not a PNG"},
		{`"Sprite": {"image": "huge.png"}`, "Sprite.image", "100000 by 1", "4096"},
		{`"Sprite": {"image": "sheet.png", "frameWidth": 2, "frame": 4}`, "Sprite.frame", "frames 0 to 3"},
		{`"Sprite": {"image": "sheet.png", "frameWidth": 9}`, "Sprite.frameWidth", "8 by 2"},
		{`"Sprite": {"image": "sheet.png", "source": {"x": 7, "width": 2, "height": 2}}`, "Sprite.source", "outside"},
		{`"Sprite": {"image": "sheet.png", "tint": "#12345"}`, "Sprite.tint", "not a colour"},
		{`"Transform": {}, "Shape": {}`, "Shape", "Collider"},
		{`"Shape": {"points": [[0, 0], [4, 4], [4, 0], [0, 4]]}`, "Shape.points"},
		{sprite + `"Animator": {"clips": {"walk": {"frames": [0, 7]}}}`, "Animator.clips.walk.frames[1]", "no frame 7"},
		{sprite + `"Animator": {"clips": {"walk": {"frames": []}}}`, "Animator.clips.walk.frames"},
		{sprite + `"Animator": {"clips": {"walk": {"frames": [0], "next": "run"}}}`, "Animator.clips.walk.next", `"run"`},
		{sprite + walk + `, "play": "wlak"}`, "Animator.play", `did you mean "walk"`},
		{sprite + walk + `}, "AnimateByVelocity": {"idle": "rest"}`, "AnimateByVelocity.idle", `"rest"`},
		{sprite + walk + `}, "Button": {"onPress": {"PlayAnimation": {"name": "wakl"}}}`, "PlayAnimation.name", `did you mean "walk"`},
		{sprite + walk + `}, "Button": {"onPress": {"PlayAnimation": {"name": "explode"}}}`, "PlayAnimation.name", `"explode"`},
		{`"Button": {"onPress": {"PlaySound": {"sound": "cut.wav"}}}`, "PlaySound.sound", "cut.wav", "cut short"},
		{`"Button": {"onPress": {"PlaySound": {"sound": "gone.ogg"}}}`, "PlaySound.sound", "gone.ogg"},
		{`"Button": {"onPress": {"Burst": {"count": 20001}}}`, "Burst.count", "20000"},
		{`"Emitter": {"endColor": "reddish"}`, "Emitter.endColor"},
		{tiles + `}], "rows": ["#", ".?"], "legend": {"#": {"tile": 1}}}`, "Tilemap.rows[1]", "'?'"},
		{tiles + `}], "rows": ["#"], "legend": {"#": {"tile": 5}}}`, "Tilemap.legend", "no tileset has tile 5"},
		{tiles + `}], "columns": 2, "data": "` + view.EncodeTiles([]view.Tile{1, 9 | view.FlipX}) + `"}`, "Tilemap.data", "tile 9"},
		{tiles + `}], "columns": 2, "data": "` + view.EncodeTiles([]view.Tile{1, 1, 1}) + `"}`, "Tilemap.data", "rows of 2"},
		{tiles + `}], "columns": 2, "data": "1,2,3,4"}`, "Tilemap.data", "base64"},
		{tiles + `, "tiles": [{"id": 0, "animation": [{"id": 4, "seconds": 1}]}]}]}`, "tilesets[0].tiles[0].animation[0].id"},
		{tiles + `, "tiles": [{"id": 0, "shapes": [{"width": 2}]}]}]}`, "tilesets[0].tiles[0].shapes[0]"},
		{tiles + `, "spacing": -2}]}`, "tilesets[0].spacing"},
		{tiles + `, "tiles": [{"id": 0, "animation": [{"id": 1}]}]}]}`, "tilesets[0].tiles[0].animation[0].seconds"},
		{`"Text": {"font": "fancy"}`, "Text.font", `"fancy"`},
		{`"Text": {"show": [{"field": "Transfrom.x"}]}`, "Text.show[0].field", `did you mean "Transform"`},
		{`"Text": {"show": [{"messenger": "Mixer.volum"}]}`, "Text.show[0].messenger", `did you mean "volume"`},
		{`"Text": {"show": [{"board": "coins", "host": "fps"}]}`, "Text.show[0]", "give one of"},
		{`"Bar": {"show": {"field": "Transform"}}`, "Bar.show.field", "x, y, rotation"},
	} {
		onescene.Game{Scenes: onescene.Main(`{"components": {` + c[0] + `}}`), Art: art()}.Refused(t, append(c[1:], "main.json:1:")...)
	}
	for _, c := range [][]string{
		{`"sound": {"music": "cut.wav"}`, "config.sound.music", "cut short"},
		{`"view": {"fonts": {"big": {"file": "font.ttf"}}}`, "fonts.big.file", "cut short"},
		{`"view": {"fonts": {"big": {"image": "sheet.png", "glyphWidth": 4, "glyphHeight": 2, "characters": "abc"}}}`, "2 cells for 3"},
	} {
		onescene.Game{Config: c[0], Scenes: onescene.Main(""), Art: art()}.Refused(t, append(c[1:], "game.json:1:")...)
	}
}

func TestColors(t *testing.T) {
	for c, want := range map[view.Color][4]uint32{
		"": {255, 255, 255, 255}, "#f80": {255, 136, 0, 255}, "#FFF8": {136, 136, 136, 136},
		"#102030": {16, 32, 48, 255}, "#ff000080": {128, 0, 0, 128}, "Red": {255, 0, 0, 255}, "transparent": {},
	} {
		if r, g, b, a := c.RGBA(); [4]uint32{r >> 8, g >> 8, b >> 8, a >> 8} != want {
			t.Errorf("%q is %x %x %x %x", c, r, g, b, a)
		}
	}
}

func TestZeroMeansOneOnlyInANewGoLiteral(t *testing.T) {
	g, _ := start(t, `{"name": "ghost", "components": {"Sprite": {"image": "sheet.png", "opacity": 0}}}`)
	if _, err := g.World.Create(ecs.Name("plain"), view.Sprite{Image: "sheet.png", ScaleX: 2}); err != nil {
		t.Fatal(err)
	}
	g.Run(1)
	plain := onescene.Get[view.Sprite](g, "plain")
	if plain.Opacity != 1 || plain.Scale != 1 || plain.ScaleX != 2 || onescene.Get[view.Sprite](g, "ghost").Opacity != 0 {
		t.Errorf("got %+v", plain)
	}
	plain.Opacity = 0
	if g.Run(1); plain.Opacity != 0 {
		t.Error("a sprite that faded out came back")
	}
}

func TestEventsKeepThePlaceOfADeadReceiver(t *testing.T) {
	g, _ := start(t, `{"name": "crate", "components": {"Transform": {"x": 7, "y": 8}}}`)
	w, crate := g.World, g.World.Find("crate")
	w.Fire(crate, crate, view.Burst{Count: 1})
	w.Fire(crate, crate, view.Burst{Count: 2})
	w.Destroy(crate)
	g.Run(1)
	total := 0
	for _, burst := range ecs.SingleFireOf[view.Burst](w).All() {
		if burst.Place == (view.Place{Known: true, At: spatial.Vec{X: 7, Y: 8}}) {
			total += burst.Count
		}
	}
	if total != 3 {
		t.Errorf("%d particles at the crate, want 3", total)
	}
}

const busyScene = `
	{"name": "hero", "components": {"Transform": {}, "Velocity": {"x": 30}, "Camera": {"smoothing": 0.2},
		"Sprite": {"image": "sheet.png", "frameWidth": 2}, "AnimateByVelocity": {"walk": "walk"},
		"Animator": {"clips": {"walk": {"frames": [0, 1, 2], "fps": 7}}}}},
	{"name": "map", "components": {"Transform": {"y": 50}, "Tilemap": {"tileWidth": 2, "tileHeight": 2, "solid": true,
		"tilesets": [{"image": "sheet.png"}], "rows": ["###"], "legend": {"#": {"tile": 1}}}}},
	{"components": {"Anchor": {"to": "center"}, "Button": {}, "OnAction": {"action": "jump"}}}`

func TestSnapshotHoldsEverything(t *testing.T) {
	g, v := start(t, busyScene)
	w, tilemap := g.World, g.World.Find("map")
	v.SetTile(tilemap, 0, 0, 2)
	ecs.SingleFireOf[view.Shake](w).Fire(tilemap, view.Shake{Strength: 3, Seconds: 1})
	g.Run(7)
	snapshot := w.Snapshot()
	play := func() uint64 {
		if a, b := v.TileAt(tilemap, 0, 0), v.TileAt(tilemap, 1, 0); a != 2 || b != 1 {
			t.Errorf("the tiles are %d and %d", a, b)
		}
		v.SetTile(tilemap, 1, 0, 0)
		g.Run(20)
		return w.Hash()
	}
	want := play()
	if err := w.Restore(snapshot); err != nil {
		t.Fatal(err)
	}
	if got := play(); got != want {
		t.Errorf("hash %x after the restore, want %x", got, want)
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	g, _ := start(t, busyScene)
	g.Run(30)
	if n := testing.AllocsPerRun(30, g.World.Tick); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func wantReport(t *testing.T, g *onescene.Running, words string) {
	t.Helper()
	if len(g.Reports) != 1 || !strings.Contains(g.Reports[0].Error(), words) {
		t.Errorf("want one report with %q, got %v", words, g.Reports)
	}
	g.Reports = nil
}
