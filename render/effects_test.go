//go:build !js

package render_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/manual"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
)

func block(width, height int, color, more string) string {
	return fmt.Sprintf(`"Shape": {"width": %d, "height": %d, "color": %q%s}`, width, height, color, more)
}

func family(x, y float64, components string, children ...string) string {
	return strings.TrimSuffix(at(x, y, components), "},") + `, "children": [` + strings.Join(children, "") + `]},`
}

func kage(uniforms, body string) []byte {
	return []byte("//kage:unit pixels\npackage main\n" + uniforms + "\nfunc Fragment(dst vec4, src vec2, color vec4) vec4 {\n" + body + "\n}\n")
}

func effectsGame() onescene.Game {
	game := onescene.Game{Config: tiny, Art: art(), Scenes: map[string]string{
		"main": `{"entities": []}`,
		"veil": `{"entities": [` + at(1, 1, four("")) + `]}`,
	}}
	game.Art["holed.png"] = testart.PNG("R.", "GB")
	game.Art["swap.kage"] = kage("", "return imageSrc0At(src).bgra * color")
	game.Art["mix.kage"] = kage("var Amount float\nvar To vec4\nvar On bool", "if !On {\nreturn vec4(0)\n}\nreturn mix(imageSrc0At(src), To, Amount)")
	game.Art["shift.kage"] = kage("var By vec2\nvar PixelSize float", "return imageSrc0At(src - By*PixelSize)")
	game.Art["clock.kage"] = kage("var Time float", "return vec4(step(0.5, Time), 0, 1, 1)")
	game.Art["second.kage"] = kage("", "return imageSrc1AtFromSrc0Pos(src)")
	game.Art["mistyped.kage"] = kage("", "return 1.0")
	return game
}

func effectPictures() []picture {
	const dark = `{"components": {"Ambient": {"color": "black", "layer": 5}}},`
	const openVeil = `{"components": {"Timer": {"seconds": 0.01, "fire": {"OpenOverlay": {"scene": "veil"}}}}},`
	floor := at(8, 4.5, block(16, 9, "white", ""))
	wall := func(x, y float64, more string) string {
		return at(x, y, `"Collider": {"shape": "box", "width": 2, "height": 2, "solid": true`+more+`}`)
	}
	sword := at(2, 0, four(""))
	return []picture{
		{name: "blends of sprites", entities: at(4, 1, block(8, 2, "#0ff", "")) + at(1, 1, four(`, "blend": "add"`)) + at(3, 1, four(`, "blend": "multiply"`)) +
			at(5, 1, four(`, "blend": "screen"`)) + at(7, 1, four(`, "blend": "normal"`)) +
			at(9, 1, four(`, "blend": "add", "opacity": 0.5`)) + at(11, 1, four(`, "blend": "add", "opacity": 0.5`)) + at(11, 1, four(`, "blend": "add", "opacity": 0.5`)),
			want: `
			WC.GWCRGrgRG....
			CWBGCWBYbyBY....`},
		{name: "blends of shapes", entities: at(4, 1, block(8, 2, "#0ff", "")) + at(1, 1, block(2, 2, "red", `, "blend": "add"`)) +
			at(3, 1, block(2, 2, "yellow", `, "blend": "multiply"`)) + at(5, 1, block(2, 2, "red", `, "blend": "screen"`)) + at(7, 1, block(2, 2, "#00000080", `, "blend": "multiply"`)),
			want: `WWGGWWcc........`},
		{name: "an eraser cuts its own layer", entities: at(6, 1, block(12, 2, "red", "")) + at(8, 1, block(16, 2, "blue", `, "layer": 1`)) +
			at(1, 1, `"Sprite": {"image": "holed.png", "layer": 1, "blend": "erase"}`) + at(12, 1, block(4, 2, "white", `, "layer": 1, "blend": "erase"`)) +
			at(12, 1, block(2, 2, "yellow", `, "layer": 1`)) + at(5, 1, block(4, 2, "#0f0", `, "layer": 2`)) + at(5, 1, block(2, 2, "white", `, "layer": 2, "blend": "erase"`)),
			want: `
			RBBGBBGBBBRYY.BB
			RRBGBBGBBBRYY.BB`},
		{name: "flashes", entities: at(1, 1, `"Sprite": {"image": "holed.png", "flash": "white"}`) + at(3, 1, four(`, "flash": "#f0f", "opacity": 0.5`)) +
			at(5, 1, four(`, "flash": "#00000080"`)) + at(7, 1, square("black", `, "flash": "#00ff0080"`)) + at(9, 1, block(2, 2, "red", `, "flash": "#0ff"`)) +
			at(11, 1, four(`, "flash": "yellow", "rotation": 90`)),
			want: `
			W.mmrgggCCYY....
			WWmmbyggCCYY....`},
		{name: "a flash fades and keeps its hue", ticks: 32, entities: at(1, 1, square("black", `, "flash": "red"`)+
			`, "Timer": {"seconds": 0.01, "fire": {"Tween": {"to": {"self.Sprite.flash": ""}, "seconds": 1}}}`), want: `rr..............`},
		{name: "opacity is passed down", entities: family(1, 1, four("")+`, "Opacity": {"value": 0.5}`, at(2, 0, block(2, 2, "red", "")), family(4, 0, `"Opacity": {}`, at(0, 0, four("")))) +
			family(7, 1, four("")+`, "Opacity": {"value": 0}`, at(0, 0, block(2, 2, "red", ""))) + at(8, 0, tilemap(1, "", 1)+`, "Opacity": {"value": 0.5}`) +
			at(0, 2, `"Backdrop": {"image": "four.png", "repeatX": true}, "Opacity": {"value": 0.5}`),
			more: `"config": {"view": {"fonts": {"own": {"image": "font.png", "glyphWidth": 2, "glyphHeight": 2, "characters": "A3"}}}}, "ui": [` +
				family(10, 0, `"Opacity": {"value": 0.5}, "Panel": {"color": "blue", "width": 2, "height": 2}`) +
				at(12, 0, `"Opacity": {"value": 0.5}, "Text": {"text": "A", "font": "own"}`) + at(14, 0, square("red", "")) + `]`,
			want: `
			rgrrrg..rgbbw.RR
			byrrby..bybb.wRR
			rgrgrgrgrgrgrgrg`},
		{name: "mirrors", entities: family(1, 1, four("")+`, "Mirror": {}`, sword) + family(8, 1, four("")+`, "Mirror": {"x": true}`, sword) +
			family(11, 1, four("")+`, "Mirror": {"y": true}`, sword) +
			family(5, 4, `"Mirror": {"x": true}`, family(2, 0, four(`, "rotation": 90`), at(2, 0, four("")))) +
			at(8, 3, `"Mirror": {"x": true}, "Shape": {"points": [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]], "color": "red"}`),
			want: `
			RGRG.GRGR.BYBY..
			BYBY.YBYB.RGRG..
			................
			GRRB..RR........
			YBGY...R........`},
		{name: "particles", ticks: 2, entities: at(2, 1, block(4, 2, "red", "")) +
			at(1, 1, `"Emitter": {"rate": 60, "size": 2, "speed": 0, "seconds": 60, "color": "blue", "endColor": "blue", "blend": "add"}`) +
			at(8, 1, `"Mirror": {"x": true}, "Emitter": {"rate": 60, "offset": [2, 0], "size": 2, "speed": 0, "seconds": 60, "color": "blue", "endColor": "blue"}`) +
			at(10, 1, `"Opacity": {"value": 0}, "Emitter": {"rate": 60, "size": 2, "speed": 0, "seconds": 60}`),
			want: `MMRR.BB.........`},

		{name: "ambient", entities: at(1, 1, four("")) + at(3, 1, four(`, "layer": 5, "ySort": true`)) + at(5, 1, four(`, "layer": 6`)) + dark +
			`{"components": {"Ambient": {"color": "#808080", "layer": 5}}},`,
			more: `"ui": [` + at(6, 0, four("")) + `]`, want: `rgrgRGRG........`},
		{name: "lights add up, and a cone has a direction", entities: floor + dark +
			at(4, 0, `"Light": {"radius": 99, "softness": 0, "color": "red", "spread": 180}`) +
			at(8, 0, `"Light": {"radius": 99, "softness": 0, "color": "#0f0", "spread": 180}`) +
			at(2, 0, `"Mirror": {"x": true}, "Light": {"radius": 99, "softness": 0, "color": "blue", "intensity": 0.5, "spread": 180}`),
			want: `bb..RRRRYYYYYYYY`},
		{name: "shadows", entities: floor + dark + at(-9000, 2, `"Light": {"radius": 9999, "softness": 0, "color": "red", "shadows": true}`) +
			at(-9, 2, `"Light": {"radius": 99, "softness": 0, "color": "blue"}`) + wall(5, 1, "") + wall(2, 3, `, "oneWay": true`) + wall(-9000, 2, "") + wall(11, 4, ""),
			want: `
			MMMMMMBBBBBBBBBB
			MMMMMMBBBBBBBBBB
			MMMMMMMMMMMMMMMM`},
		{name: "a solid tile casts a shadow", entities: floor + dark + at(-9000, 2, `"Light": {"radius": 9999, "softness": 0, "color": "red", "shadows": true}`) +
			at(4, 0, `"Tilemap": {"tileWidth": 2, "tileHeight": 2, "rows": ["#"], "legend": {"#": {"color": "white", "solid": true}}}`),
			want: `
			RRRRRR..........
			RRRRRR..........
			RRRRRRRRRRRRRRRR`},
		{name: "an overlay is not darkened", ticks: 3, entities: floor + dark + openVeil, want: `RG..............`},

		{name: "shaders on sprites", entities: at(1, 1, four("")+`, "Shader": {"file": "swap.kage"}`) +
			at(3, 1, four(`, "opacity": 0.5, "flipX": true`)+`, "Shader": {"file": "swap.kage"}`) + at(5, 1, four("")+`, "Shader": {"file": "swap.kage", "off": true}`) +
			at(7, 1, four("")+`, "Shader": {"file": "mix.kage"}, "Vars": {"amount": 1, "to": "#f0f", "on": true}`) +
			at(9, 1, four("")+`, "Shader": {"file": "mix.kage"}, "Vars": {"amount": 0, "to": "black", "on": true}, "Bind": {"self.Vars.amount": "1 / 2"}`) +
			at(11, 1, `"Sprite": {"image": "tall.png", "frameHeight": 2, "frame": 1}, "Shader": {"file": "shift.kage"}, "Vars": {"by": [0, 1]}`) +
			at(13, 1, square("red", "")+`, "Shader": {"file": "second.kage", "images": ["four.png"]}`) +
			at(15, 1, square("red", "")) + at(15, 1, square("red", `, "blend": "add"`)+`, "Shader": {"file": "clock.kage"}`),
			ticks: 1, want: `
			BGgbRGMMrg..RGMM
			RCcrBYMMbyCCBYMM`},
		{name: "a tween drives a uniform, and time passes", ticks: 32, entities: at(1, 1, four("")+`, "Shader": {"file": "mix.kage"}, "Vars": {"amount": 0, "to": "black", "on": true},
			"Timer": {"seconds": 0.01, "fire": {"Tween": {"to": {"self.Vars.amount": 1}, "seconds": 1}}}`) + at(3, 1, four("")+`, "Shader": {"file": "clock.kage"}`),
			want: `rgMM............`},
		{name: "a shader on the world", entities: at(1, 1, four("")) + `{"components": {"Shader": {"file": "shift.kage", "on": "world"}, "Vars": {"by": [3, 0]}}}`,
			more: `"ui": [` + at(8, 0, four("")) + `]`, want: `...RG...RG......`},
		{name: "two shaders on the screen", ticks: 3, entities: openVeil + `{"components": {"Shader": {"file": "shift.kage", "on": "screen"}, "Vars": {"by": [3, 0]}}},
			{"components": {"Shader": {"file": "swap.kage", "on": "screen"}}}`,
			more: `"ui": [` + at(8, 0, four("")) + `]`, want: `...BG......BG...`},
	}
}

func TestEffectsPixels(t *testing.T) {
	game := effectsGame()
	for i, p := range effectPictures() {
		game.Scenes[fmt.Sprint("p", i)] = `{"entities": [` + p.entities + `], ` + p.more + `}`
	}
	game.Scenes["soft"] = `{"entities": [` + at(8, 4.5, block(16, 9, "white", "")) + at(0, 0, `"Light": {"radius": 8, "softness": 0.5}, "Ambient": {"color": "black"}`) + `]}`
	game.Scenes["mistyped"] = `{"entities": [` + at(1, 1, four("")+`, "Shader": {"file": "mistyped.kage"}`) + `]}`
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	load := func(scene string) { page.Do(fmt.Sprintf("game.loadScene(%q)", scene)) }
	for i, p := range effectPictures() {
		if load(fmt.Sprint("p", i)); p.ticks > 0 {
			page.Step(p.ticks)
		}
		wantPicture(t, page, p.name, p.want)
	}

	load("soft")
	shot := page.Screenshot()
	for x, want := range map[int]uint8{0: 255, 3 * 40: 255, 6 * 40: 127, 8 * 40: 0} {
		if got := shot.RGBAAt(x, 0); letter(got) != letter(color.RGBA{want, want, want, 255}) {
			t.Errorf("a soft light is %v at %d, not %d", got, x, want)
		}
	}

	load("mistyped")
	wantPicture(t, page, "a shader that does not compile is left out", "RG..............")
	page.Wait(`events.some((e) => e.type === "flint-error" && !e.detail.fatal && e.detail.message.includes("mistyped.kage:5:"))`)
}

func TestTheCaveOfTheManual(t *testing.T) {
	page := browsertest.Play(t, manual.Game(t, "../docs/effects.md"), browsertest.Options{Attributes: "paused"})
	brightness := func(x, y int) int {
		shot := page.Screenshot()
		return int(shot.RGBAAt(x*shot.Rect.Dx()/320, y*shot.Rect.Dy()/180).R)
	}
	page.Step(1)
	page.Save("cave")
	if lit, shaded := brightness(80, 50), brightness(135, 55); lit < 100 || shaded > 30 {
		t.Errorf("the floor is %d in the light and %d behind a pillar", lit, shaded)
	}
	page.KeyDown("ArrowRight")
	for page.State().Number("waves", "Vars", "amount") == 0 && page.State().Number("hero", "Transform", "x") < 140 {
		page.Step(4)
	}
	page.KeyUp("ArrowRight")
	page.Save("cave-hit")
	if flashed := brightness(int(page.State().Number("hero", "Transform", "x")), 105); flashed < 200 {
		t.Errorf("the hero's red is %d just after the hit", flashed)
	}
	page.Step(70)
	if after := brightness(int(page.State().Number("hero", "Transform", "x")), 105); after > 70 {
		t.Errorf("the hero's red is %d after the flash", after)
	}
}
