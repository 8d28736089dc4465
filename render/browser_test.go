//go:build !js

package render_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/view"
	"golang.org/x/image/font/gofont/goregular"
)

// The screen is 16 by 9, so each of its pixels is 40 of the window's.
const tiny = `"view": {"width": 16, "height": 9, "background": "black"}`

func art() map[string][]byte {
	return map[string][]byte{
		"four.png":   testart.PNG("RG", "BY"),
		"white.png":  testart.PNG("WW", "WW"),
		"spaced.png": testart.PNG("MMMMMM", "MRGMCC", "MBYMCW", "MMMMMM", "MWWMGG", "MWWMGG"),
		"tall.png":   testart.PNG("RG", "BY", "CC", "WW"),
		"nine.png":   testart.PNG("RYG", "CMC", "BYW"),
		"font.png":   testart.PNG("W.WW", ".WW."),
	}
}

func at(x, y float64, components string) string {
	return fmt.Sprintf(`{"components": {"Transform": {"x": %v, "y": %v}, %s}},`, x, y, components)
}

func four(more string) string { return `"Sprite": {"image": "four.png"` + more + `}` }

func square(tint, more string) string {
	return `"Sprite": {"image": "white.png", "tint": "` + tint + `"` + more + `}`
}

func tilemap(columns int, more string, cells ...view.Tile) string {
	return fmt.Sprintf(`"Tilemap": {"tileWidth": 2, "tileHeight": 2, "columns": %d, "data": %q, "tilesets": [
		{"image": "spaced.png", "margin": 1, "spacing": 1, "tiles": [{"id": 2, "animation": [{"id": 2, "seconds": 0.1}, {"id": 3, "seconds": 0.2}]}]},
		{"first": 10, "offset": [1, 0], "tiles": [{"id": 5, "image": "tall.png"}]}]%s}`, columns, view.EncodeTiles(cells), more)
}

// letter names a colour as testart does, in lower case at half strength, with "." for black.
func letter(c color.RGBA) byte {
	near := func(got, want uint8) bool { return max(got, want)-min(got, want) <= 2 }
	for _, name := range []byte("KRGBYCMW") {
		switch want := testart.Color(name); {
		case near(c.R, want.R) && near(c.G, want.G) && near(c.B, want.B):
			return strings.ReplaceAll(string(name), "K", ".")[0]
		case near(c.R, want.R/2) && near(c.G, want.G/2) && near(c.B, want.B/2):
			return name + 'a' - 'A'
		}
	}
	return '?'
}

// read gives a letter for each pixel of the tiny screen, or "~" where its pixels in the window differ.
func read(picture *image.RGBA, rows int) string {
	size := picture.Rect.Dx() / 16
	var text []byte
	for y := range rows {
		text = append(text, '\n')
		for x := range 16 {
			first := letter(picture.RGBAAt(x*size, y*size))
			for i := range size * size {
				if letter(picture.RGBAAt(x*size+i%size, y*size+i/size)) != first {
					first = '~'
				}
			}
			text = append(text, first)
		}
	}
	return string(text)
}

func wantPicture(t *testing.T, page *browsertest.Page, name, want string) {
	t.Helper()
	rows := strings.Fields(want)
	if got, want := read(page.Screenshot(), len(rows)), "\n"+strings.Join(rows, "\n"); got != want {
		t.Errorf("%s: got%s\nwant%s", name, got, want)
	}
}

type picture struct {
	name, entities, more string
	ticks                int
	want                 string
}

func pictures() []picture {
	const x, y, d = view.FlipX, view.FlipY, view.FlipDiagonal
	return []picture{
		{name: "flips", entities: at(1, 1, four("")) + at(4, 1, four(`, "flipX": true`)) + at(7, 1, four(`, "flipY": true`)) +
			at(10, 1, four(`, "flipX": true, "flipY": true`)) + at(13, 1, four(`, "rotation": 90`)) +
			at(2, 4, four(`, "scaleX": 2`)) + at(6, 3, four(`, "origin": [-1, -1]`)) + at(11, 3, four(`, "origin": [-1, -1], "flipX": true`)) +
			at(13, 4, `"Sprite": {"image": "spaced.png", "source": {"x": 1, "y": 1, "width": 5, "height": 5}, "frameWidth": 2, "frameHeight": 2, "spacing": 1, "frame": 1}`),
			want: `
			RG.GR.BY.YB.BR..
			BY.YB.RG.GR.YG..
			................
			RRGG..RG.GR.CC..
			BBYY..BY.YB.CW..`},
		{name: "tint", entities: at(1, 1, square("#0ff", "")) + at(3, 1, four(`, "tint": "red"`)) + at(5, 1, four(`, "opacity": 0.5`)) +
			at(7, 1, square("#ff00ff80", "")) + at(9, 1, four(`, "hidden": true`)) + at(12, 1, `"Shape": {"width": 4, "height": 2, "color": "blue"}`),
			want: `
			CCR.rgmm..BBBB..
			CC.Rbymm..BBBB..`},
		{name: "order", entities: at(1, 1, square("red", "")) + at(2, 1, square("blue", "")) +
			at(5, 1, square("red", `, "layer": 1`)) + at(6, 1, square("blue", "")) +
			at(9, 2, square("red", `, "ySort": true`)) + at(10, 1, square("blue", `, "ySort": true`)) +
			at(13, 1, square("red", `, "layer": 99`)),
			more: `"ui": [` + at(13, 0, square("blue", `, "layer": -99`)) + `]`,
			want: `
			RBB.RRB..BB.RBB.
			RBB.RRB.RRB.RBB.
			........RR......`},
		{name: "camera", ticks: 4, entities: at(100, 50, four("")) +
			`{"components": {"Transform": {"x": 97, "y": 51.25}, "Velocity": {"x": 60}, "Camera": {"zoom": 2}}},` +
			at(-2, 48, `"Backdrop": {"image": "white.png", "parallax": [0, 1]}`) + at(0, 0, `"Backdrop": {"image": "four.png", "hidden": true}`),
			more: `"ui": [` + at(0, 0, `"Anchor": {"to": "topRight"}, `+square("#0ff", "")) + `]`,
			want: `
			....WWWW......CC
			....WWWW......CC
			....BBYY........
			....BBYY........
			................`},
		{name: "tiles", entities: at(2, 2, tilemap(8, `, "left": -1, "top": -1`,
			1, 1|x, 1|y, 1|x|y, 1|d, 1|d|x, 1|d|y, 1|d|x|y,
			2, 0, 3, 0, 0, 0, 0, 0,
			0, 0, 0, 15, 0, 15|d, 0, 0)) + at(0, 6, tilemap(2, `, "tint": "yellow", "opacity": 0.5`, 1, 3)),
			want: `
			RGGRBYYBRBBRGYYG
			BYYBRGGRGYYGRBBR
			CC..WW.RG.......
			CW..WW.BY.......
			.......CC..RBCW.
			.......WW..GYCW.
			rgyy............
			.yyy............`},
		{name: "animated tile at 100 ms", ticks: 6, entities: at(0, 0, tilemap(2, "", 3, 2)), want: `GGCC............`},
		{name: "animated tile at 300 ms", ticks: 18, entities: at(0, 0, tilemap(2, "", 3, 2)), want: `WWCC............`},
		{name: "a tall tile from below the screen", entities: at(0, 10, tilemap(1, "", 15)), want: strings.Repeat("................ ", 8) + `.RG.............`},
		{name: "backdrop", entities: at(-7, 1, `"Backdrop": {"image": "four.png", "repeatX": true}`), want: `
			................
			GRGRGRGRGRGRGRGR
			YBYBYBYBYBYBYBYB
			................`},
		{name: "ui", ticks: 1, entities: `{"name": "hero", "components": {"Velocity": {"x": 3}}}`,
			more: `"config": {"view": {"fonts": {"own": {"image": "font.png", "glyphWidth": 2, "glyphHeight": 2, "characters": "A3", "widths": {"A": 3}}}}}, "ui": [` +
				at(0, 0, `"Text": {"text": "a{}", "show": [{"entity": "hero", "field": "Velocity.x"}], "font": "own", "color": "yellow"}`) +
				at(-1, 0, `"Anchor": {"to": "topRight"}, "Bar": {"show": {"entity": "hero", "field": "Velocity.x"}, "max": 4, "width": 8, "height": 1, "color": "red", "background": "blue"}`) +
				at(0, 3, `"Button": {"width": 5, "height": 3, "focusColor": "#0f0"}`) + at(6, 3, `"Button": {"width": 5, "height": 3, "color": "#f0f"}`) + `]`,
			want: `
			Y..YY..RRRRRRBB.
			.Y.Y............
			................
			WWWWW.MMMMM.....
			WGGGW.MMMMM.....
			WWWWW.MMMMM.....`},
		{name: "nine-slice", more: `"ui": [` + at(0, 0, `"Panel": {"image": "nine.png", "width": 5, "height": 4}`) +
			at(6, 0, `"Button": {"image": "nine.png", "width": 4, "height": 3, "pointerOnly": true}`) +
			at(11, 0, `"Panel": {"image": "nine.png", "width": 5, "height": 4, "color": "#0ff"}`) + `]`,
			want: `
			RYYYG.RYYG..GGGG
			CMMMC.CMMC.CBBBC
			CMMMC.BYYW.CBBBC
			BYYYW......BGGGC`},
		{name: "clipping", more: `"ui": [{"components": {"Transform": {"x": 1}, "Panel": {"color": "#0f0"},
				"Layout": {"direction": "row", "gap": 1, "padding": 1, "maxWidth": 10, "scroll": [1, 0], "pointerOnly": true}}, "children": [
			{"components": {` + four("") + `}}, {"components": {"Shape": {"width": 3, "height": 2, "color": "#f0f"}}},
			{"components": {` + four(`, "scaleX": 2`) + `}}, {"components": {` + four("") + `}}]},` + at(12, 1, square("red", "")) + `]`,
			want: `
			.GGGGGGGGGG.....
			.GGGMMMGRRG.RR..
			.GYGMMMGBBG.RR..
			.GGGGGGGGGG.....`},
		{name: "overlay", ticks: 3, entities: `{"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": 1}, "Trigger": {"onEnter": {"OpenOverlay": {"scene": "veil"}}}}},
			{"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": 1}}},` + at(1, 1, square("red", `, "layer": 9`)),
			more: `"ui": [` + at(2, 0, square("blue", `, "layer": 9`)) + `]`, want: `RrbB............`},
	}
}

func TestPixels(t *testing.T) {
	game := onescene.Game{Config: tiny, Art: art(), Scenes: map[string]string{
		"main": `{"entities": []}`,
		"veil": `{"entities": [` + at(2, 1, `"Shape": {"width": 2, "height": 2, "color": "#00000080"}`) + `]}`,
		"fade": `{"entities": [], "fade": 4, "config": {"view": {"background": "white"}}}`,
		"floor": `{"config": {"view": {"width": 100, "height": 57, "background": "red"}}, "entities": [
			{"components": {"Transform": {"x": 100.37, "y": 100.61}, "Velocity": {"x": 11, "y": 7}, "Camera": {"zoom": 1.37}}},` +
			at(0, 0, tilemap(100, "", slices.Repeat([]view.Tile{4}, 100*100)...)) + `]}`,
	}}
	game.Scenes["smooth"] = strings.Replace(game.Scenes["floor"], `"background"`, `"smooth": true, "background"`, 1)
	for i, p := range pictures() {
		game.Scenes[fmt.Sprint("p", i)] = `{"entities": [` + p.entities + `], ` + p.more + `}`
	}
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	load := func(scene string) { page.Do(fmt.Sprintf("game.loadScene(%q)", scene)) }

	for i, p := range pictures() {
		if load(fmt.Sprint("p", i)); p.ticks > 0 {
			page.Step(p.ticks)
		}
		wantPicture(t, page, p.name, p.want)
	}

	load("p0")
	for _, size := range []struct {
		width, height int
		ratio         float64
	}{{208, 117, 1}, {320, 180, 2}, {320, 180, 1.5}} {
		page.Resize(size.width, size.height, size.ratio)
		page.Frames(10)
		wantPicture(t, page, fmt.Sprint("crisp at ", size), pictures()[0].want)
	}

	// The green tile has a magenta margin, and red lies behind it.
	page.Resize(333, 190, 1)
	for _, scene := range []string{"floor", "smooth"} {
		load(scene)
		for range 3 {
			page.Step(1)
			shot := page.Screenshot()
			for i := range 320 * 180 {
				if c := shot.RGBAAt(5+i%320, 5+i/320); letter(c) != 'G' {
					t.Fatalf("%s: a seam of %v at %d, %d", scene, c, 5+i%320, 5+i/320)
				}
			}
		}
	}

	load("fade")
	var shades []uint8
	browsertest.Until(t, "the fade to end", func() bool {
		shades = append(shades, page.Screenshot().RGBAAt(160, 90).R)
		return shades[len(shades)-1] == 255
	})
	if len(shades) < 2 || shades[len(shades)-2] == 0 {
		t.Errorf("the fade went %v", shades)
	}
}

func TestHooksAndOutlineFonts(t *testing.T) {
	game := onescene.Game{Config: tiny, Art: art(), Scenes: map[string]string{
		"main": `{"preload": ["four.png"], "entities": [` + at(1, 1, square("#0ff", "")) + at(3, 1, square("#f0f", `, "layer": 6`)) + `]}`,
		"text": `{"preload": ["four.png"], "config": {"view": {"width": 320, "height": 180, "fonts": {"default": {"file": "go.txt", "size": 100}}}}, "entities": [], "ui": [` +
			at(0, 0, `"Anchor": {"to": "center"}, "Text": {"text": "HÖH", "color": "#0f0"}`) + `]}`,
	}}
	// A test site has only the kinds of file that it knows by name. The font is known by its content.
	game.Art["go.txt"] = goregular.TTF
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused", Main: "testdata/player"})
	wantPicture(t, page, "a hook between two layers", `
		CRMM............
		CBMM............`)

	page.Do(`game.loadScene("text")`)
	page.Save("ttf")
	shot, strokes := page.Screenshot(), 0
	for x := 1; x < 640; x++ {
		if letter(shot.RGBAAt(x, 220)) == 'G' && letter(shot.RGBAAt(x-1, 220)) != 'G' {
			strokes++
		}
	}
	if strokes != 6 {
		t.Errorf("a line through HÖH crosses %d strokes", strokes)
	}
}
