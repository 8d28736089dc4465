//go:build !js

package render_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testfont"
	"github.com/flintecs/flint/internal/testkit/testsheet"
)

// systemFont returns the file of an installed font. If there is none, the test is skipped, or in CI fails.
func systemFont(t *testing.T, pattern string) string {
	t.Helper()
	const howToGet = "install Debian's fontconfig, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji"
	found, _ := exec.Command(browsertest.Tool(t, howToGet, "fc-list"), "-f", "%{file}\n", pattern).Output()
	file, _, _ := strings.Cut(string(found), "\n")
	if file == "" && os.Getenv("CI") != "" {
		t.Fatalf("no %s: %s", pattern, howToGet)
	} else if file == "" {
		t.Skipf("no %s: %s", pattern, howToGet)
	}
	return file
}

func needFallbacks(t *testing.T) {
	t.Helper()
	for _, family := range []string{"Noto Sans Arabic", "Noto Sans CJK JP", "Noto Color Emoji"} {
		systemFont(t, family)
	}
}

func mustRead(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func inkAt(p *image.RGBA, x, y int) uint8 {
	c := p.RGBAAt(x, y)
	return max(c.R, c.G, c.B)
}

// inkOf bounds the pixels of an area that are not black.
func inkOf(p *image.RGBA, area image.Rectangle) (ink image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if inkAt(p, x, y) > 64 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

// unlike is the share of two pictures' bright pixels for which the other has nothing of that colour close by.
func unlike(a, b *image.RGBA) float64 {
	const reach, tolerance = 1, 130
	near := func(m, n uint8) bool { return max(m, n)-min(m, n) < tolerance }
	bright, alone := 0, 0
	for _, pair := range [][2]*image.RGBA{{a, b}, {b, a}} {
		for i := range a.Rect.Dx() * a.Rect.Dy() {
			x, y := i%a.Rect.Dx(), i/a.Rect.Dx()
			if inkAt(pair[0], x, y) < 160 {
				continue
			}
			c, matched := pair[0].RGBAAt(x, y), false
			for j := range (2*reach + 1) * (2*reach + 1) {
				d := pair[1].RGBAAt(x-reach+j%(2*reach+1), y-reach+j/(2*reach+1))
				matched = matched || near(c.R, d.R) && near(c.G, d.G) && near(c.B, d.B)
			}
			if bright++; !matched {
				alone++
			}
		}
	}
	return float64(alone) / float64(max(1, bright))
}

func textScene(font, fields string) string {
	return `{"config": {"view": {"fonts": {"own": {` + font + `}}}}, "entities": [], "ui": [` + at(20, 20, `"Text": {`+fields+`}`) + `]}`
}

const onBlack = `"view": {"background": "black"}`

func noErrors(t *testing.T, page *browsertest.Page) {
	t.Helper()
	if got := browsertest.Eval[[]string](page, `events.filter((e) => e.type === "flint-error").map((e) => e.detail.message)`); len(got) > 0 {
		t.Errorf("errors: %q", got)
	}
}

// Each text must look as the browser sets it in a page, and unlike what the style in wrong makes of it.
func TestTextIsSetAsInAPage(t *testing.T) {
	needFallbacks(t)
	images, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/image").Output()
	if err != nil {
		t.Fatal(err)
	}
	ttf := testfont.TTF()
	game := onescene.Game{Config: onBlack, Scenes: onescene.Main(""), Art: map[string][]byte{
		"go.ttf": ttf, "go.woff": testfont.WOFF(ttf), "go.woff2": testfont.WOFF2(ttf), "cut.ttf": ttf[:9000],
		"cff.otf":  mustRead(t, filepath.Join(strings.TrimSpace(string(images)), "font", "testdata", "CFFTest.otf")),
		"noto.ttf": mustRead(t, systemFont(t, "Noto Sans:style=Regular")),
	}}
	const otherFont, unordered, anywhere = "font-family: serif", "unicode-bidi: bidi-override; direction: ltr", "line-break: anywhere"
	cases := []struct{ name, file, text, wrong string }{
		{"ttf", "go.ttf", "Zażółć gęślą jaźń, съешь ещё", otherFont},
		{"woff", "go.woff", "Zażółć gęślą jaźń", otherFont},
		{"woff2", "go.woff2", "Zażółć gęślą jaźń", otherFont},
		{"otf", "cff.otf", "01Q中", otherFont},
		{"kerning", "noto.ttf", "AVATAR To Ty AWAY", "font-kerning: none"},
		{"arabic", "", "مرحبا بالعالم، لديك 25 قطعة (Flint) في حقيبتك الآن!", unordered},
		{"hebrew in english", "go.ttf", "He said שלום עולם twice", unordered},
		{"devanagari", "", "क्षत्रिय हिन्दी किताब", "letter-spacing: 3px"},
		{"emoji", "go.ttf", "Hi 👩‍👩‍👧 🇵🇱 👍🏽", "filter: grayscale(1)"},
		{"japanese", "", "むかしむかしあるところに、おじいさんとおばあさん。「ちょっと待って」と言いました。", anywhere},
		{"thai", "", "ในภาษาไทยไม่มีช่องว่างระหว่างคำดังนั้นต้องใช้พจนานุกรมในการตัดบรรทัด", anywhere},
		{"hyphens", "go.ttf", "A well-known but rather-too-long\nline with 10\u00a0km of incompre\u00adhensibilities", anywhere},
	}
	for _, c := range cases {
		font := `"family": "sans-serif", "size": 32, "lineHeight": 60`
		if c.file != "" {
			font += `, "file": "` + c.file + `"`
		}
		game.Scenes[c.name] = textScene(font, fmt.Sprintf(`"font": "own", "width": 410, "text": "%s"`, strings.ReplaceAll(c.text, "\n", `\n`)))
	}
	game.Scenes["cut"] = textScene(`"file": "cut.ttf"`, "")
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	for _, c := range cases {
		page.Do(fmt.Sprintf("game.loadScene(%q)", c.name))
		page.Save("text-" + c.name)
		got, family := page.Screenshot(), "sans-serif"
		if c.file != "" {
			family = fmt.Sprintf("'%s', sans-serif", c.file)
			page.Do(fmt.Sprintf(`new FontFace(%q, Uint8Array.fromBase64(%q)).load().then((face) => void document.fonts.add(face))`,
				c.file, base64.StdEncoding.EncodeToString(game.Art[c.file])))
		}
		inPage := func(style string) *image.RGBA {
			page.Do(fmt.Sprintf(`document.body.insertAdjacentHTML("beforeend", %q)`, `<div id="model" style="position: fixed; inset: 0; padding: 20px; background: black">`+
				`<div dir="auto" style="width: 410px; color: white; white-space: pre-wrap; line-break: strict; text-rendering: geometricPrecision; font: 32px/60px `+
				family+"; "+style+`">`+c.text+"</div></div>"))
			defer page.Do("model.remove()")
			return page.Screenshot()
		}
		if right, wrong := unlike(got, inPage("")), unlike(got, inPage(c.wrong)); right > 0.01 || wrong < 0.04 {
			t.Errorf("%s: %.3f of it is unlike the page's, and %.3f unlike that with %s", c.name, right, wrong, c.wrong)
		}
	}
	noErrors(t, page)
	got := browsertest.Eval[string](page, `game.loadScene("cut").then(() => "", (cause) => cause.message)`)
	if !strings.Contains(got, "cut.ttf: the font is damaged") {
		t.Errorf("a damaged font gave %q", got)
	}
}

// blur is how many pixels the widest edge on a row takes to go from dark to bright, or back.
func blur(p *image.RGBA, y int) (widest int) {
	width := 0
	for x := range p.Rect.Dx() {
		if ink := inkAt(p, x, y); ink > 24 && ink < 232 {
			width++
		} else {
			width = 0
		}
		widest = max(widest, width)
	}
	return widest
}

func TestTheBrowsersTextIsSharpBesideThePixelFont(t *testing.T) {
	needFallbacks(t)
	const font = `"file": "go.ttf", "size": 10`
	game := onescene.Game{Config: onBlack, Art: map[string][]byte{"go.ttf": testfont.TTF()}, Scenes: map[string]string{
		"main":   textScene(font, `"text": "Hi", "scale": 4`),
		"scaled": textScene(font, `"text": "HIH", "font": "own", "scale": 20`),
		"zoomed": `{"config": {"view": {"fonts": {"default": {` + font + `}}}}, "entities": [` + at(0, 0, `"Camera": {"zoom": 17.3}, "Text": {"text": "HIH"}`) + `]}`,
		"hebrew": textScene(font, `"text": "אב Hi", "scale": 4`),
	}}
	fallbacks := []string{"ł", "ж", "日", "本", "😀"}
	for _, char := range fallbacks {
		game.Scenes[char] = textScene(font, `"text": "Hi`+char+`", "scale": 4`)
	}
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	show := func(scene string) *image.RGBA {
		page.Do(fmt.Sprintf("game.loadScene(%q)", scene))
		return page.Screenshot()
	}
	plain := page.Screenshot()
	hi := inkOf(plain, plain.Rect)
	samePixels := func(shot *image.RGBA) bool {
		for i := range hi.Dx() * hi.Dy() {
			if x, y := hi.Min.X+i%hi.Dx(), hi.Min.Y+i/hi.Dx(); shot.RGBAAt(x, y) != plain.RGBAAt(x, y) {
				return false
			}
		}
		return true
	}
	var earlier []*image.RGBA
	for _, char := range append(fallbacks, "hebrew") {
		shot := show(char)
		if after := inkOf(shot, image.Rect(hi.Max.X, 0, 640, 360)); !samePixels(shot) || after.Dy() < hi.Dy()/2 || after.Max.Y < hi.Max.Y-2 {
			t.Errorf("%s lies at %v, and the pixel font is as it was at %v: %v", char, after, hi, samePixels(shot))
		}
		for i, other := range earlier {
			if unlike(shot, other) < 0.03 {
				t.Errorf("%s looks like %s", char, fallbacks[i])
			}
		}
		earlier = append(earlier, shot)
	}

	// At 1.5 the picture is drawn at twice its size, and shrunk.
	for ratio, widest := range map[float64]int{1: 1, 1.5: 2, 2: 1} {
		page.Resize(640, 360, ratio)
		for _, scene := range []string{"scaled", "zoomed"} {
			show(scene)
			shot := page.Screenshot()
			ink := inkOf(shot, shot.Rect)
			if edge := blur(shot, ink.Min.Y+ink.Dy()/5); float64(ink.Dy()) < 110*ratio || edge > widest {
				t.Errorf("%s at %v: letters %d pixels high have edges of %d", scene, ratio, ink.Dy(), edge)
			}
		}
	}
	noErrors(t, page)
}

func TestTheBrowsersTextHasAnOutlineFadesAndIsTypedOut(t *testing.T) {
	needFallbacks(t)
	const typing = `"reveal": 0}, "Timer": {"seconds": 0.01, "fire": {"Tween": {"to": {"self.Text.reveal": 1}, "seconds": 0.2}}`
	const font, common = `"file": "go.ttf", "size": 100`, `"font": "own", "color": "red", `
	game := onescene.Game{Config: onBlack, Art: map[string][]byte{"go.ttf": testfont.TTF()}, Scenes: map[string]string{
		"main":     textScene(font, common+`"text": "H", "outline": "blue", "outlineWidth": 6`),
		"faded":    textScene(font, common+`"text": "H", "outline": "blue", "outlineWidth": 6}, "Opacity": {"value": 0.5`),
		"forwards": textScene(font, common+`"text": "H👩‍👩‍👧e\u0301I", `+typing),
		"hebrew":   textScene(font, common+`"text": "שלום", `+typing),
	}}
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	for scene, want := range map[string]string{"main": ".BRB.BRB.", "faded": ".brb.brb."} {
		page.Do(fmt.Sprintf("game.loadScene(%q)", scene))
		shot, got := page.Screenshot(), []byte(".")
		ink := inkOf(shot, shot.Rect)
		for x := range 200 {
			if l := letter(shot.RGBAAt(x, ink.Min.Y+ink.Dy()/4)); l != '?' && l == letter(shot.RGBAAt(x+3, ink.Min.Y+ink.Dy()/4)) && l != got[len(got)-1] {
				got = append(got, l)
			}
		}
		if string(got) != want {
			t.Errorf("%s: a line through H crosses %s, want %s", scene, got, want)
		}
	}
	for _, scene := range []string{"forwards", "hebrew"} {
		page.Do(fmt.Sprintf("game.loadScene(%q)", scene))
		var seen []image.Rectangle
		for range 15 {
			shot := page.Screenshot()
			if ink := inkOf(shot, shot.Rect); len(seen) == 0 || ink != seen[len(seen)-1] {
				seen = append(seen, ink)
			}
			page.Step(1)
		}
		if len(seen) != 5 || !seen[0].Empty() {
			t.Fatalf("%s: four characters came as %v", scene, seen)
		}
		if first, last := seen[1], seen[4]; scene == "hebrew" && first.Max.X != last.Max.X || scene != "hebrew" && first.Min.X != last.Min.X {
			t.Errorf("%s began at the wrong end, or moved: %v", scene, seen)
		}
	}
	noErrors(t, page)
}

func bitmapGame(t *testing.T) onescene.Game {
	return onescene.Game{
		Config: `"view": {"width": 16, "height": 9, "background": "black", "fonts": {"default": {"file": "a.fnt"}, "big": {"file": "a.fnt", "size": 8}}}`,
		Art:    testsheet.Files(testfont.Pages(testfont.BMFont)).Built(t, sheet.FileOfFont("a.fnt")), Scenes: onescene.Main(""),
	}
}

func TestBitmapFontsInPixels(t *testing.T) {
	game := bitmapGame(t)
	cases := []struct{ name, components, want string }{
		{"kerning and pages", `"Text": {"text": "ABA B", "color": "yellow"}`, `
			................
			.YY..YY.........
			.YYY.YY...Y.....
			...Y......Y.....`},
		{"size", `"Text": {"text": "A", "font": "big"}`, `................ .WWWW........... .WWWW........... .WWWW........... .WWWW........... ................`},
		{"outline", `"Text": {"text": "A B", "color": "red", "outline": "blue"}`, `
			BBBB............
			BRRB.BBB........
			BRRB.BRB........
			BBBB.BRB........
			.....BBB........`},
		{"opacity", `"Text": {"text": "A", "color": "red", "outline": "blue"}, "Opacity": {"value": 0.5}`, `bbbb............ brrb............`},
		{"reveal", `"Text": {"text": "AA AA", "width": 9, "reveal": 0.8}`, `
			................
			.WW.WW..........
			.WW.WW..........
			................
			................
			.WW.............`},
	}
	for _, c := range cases {
		game.Scenes[c.name] = `{"entities": [], "ui": [` + at(1, 1, c.components) + `]}`
	}
	page := browsertest.Play(t, game.Dir(t), browsertest.Options{Attributes: "paused"})
	for _, c := range cases {
		page.Do(fmt.Sprintf("game.loadScene(%q)", c.name))
		wantPicture(t, page, c.name, c.want)
	}
	noErrors(t, page)
}

func TestTheLanguageFollowsTheBrowserThePageAndAFiring(t *testing.T) {
	game := bitmapGame(t)
	game.Strings = map[string]string{"en": `{"k": "A"}`, "pl": `{"k": "AA"}`, "ja": `{"k": "AAA"}`, "sv": `{"k": "AAAA"}`}
	game.Scenes["main"] = `{"entities": [], "ui": [` +
		at(0, 0, `"Text": {"key": "k"}, "OnAction": {"action": "fire", "onPress": {"Set": {"settings.language": "sv"}}}`) + `]}`
	site, page := browsertest.Serve(t, browsertest.Site(t, game.Dir(t), "")), browsertest.NewPage(t)
	prefer := func(languages string) {
		browsertest.Call(page, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chrome", AcceptLanguage: languages})
	}
	open := func(attributes string) string {
		page.Open(browsertest.Host(t, `<style>html, body, flint-game { height: 100%; margin: 0 } flint-game::part(hint), flint-game::part(fullscreen) { display: none }</style>`+
			browsertest.Embed(site, "paused autofocus "+attributes)))
		page.Do("game.ready")
		page.Step(2)
		return page.State().Hash
	}
	want := func(when string, letters int) {
		t.Helper()
		wantPicture(t, page, when, (strings.Repeat("WW.", letters) + "................")[:16])
	}
	prefer("fr")
	first := open("")
	want("a language that the game lacks", 1)
	prefer("fr,pl-PL,en")
	second := open("")
	want("the browser's", 2)
	if third := open(`lang="ja"`); first != second || first != third {
		t.Errorf("the run depends on the language: %s, %s, %s", first, second, third)
	}
	want("the page's", 3)
	page.Do(`game.lang = "en"`)
	want("the page's next", 1)

	page.WaitInFrame("document.hasFocus() && document.activeElement.localName === 'canvas'")
	page.KeyDown("KeyX")
	page.Frames(3)
	page.Step(3)
	want("the player's", 4)
	page.Do(`game.lang = "ja"`)
	page.Step(1)
	want("the page's, after the player's", 3)
	page.Do(`game.removeAttribute("lang")`)
	want("the browser's again", 2)
	noErrors(t, page)
}
