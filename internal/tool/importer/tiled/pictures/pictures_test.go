//go:build !js

// Package pictures_test compares what Chromium draws of a map with what Tiled's own tmxrasterizer does.
package pictures_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/view"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir, name, text string) {
	ok(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
}

const background = view.Color("#204060")

// reference returns Tiled's picture of a map.
func reference(t *testing.T, file string) *image.RGBA {
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("this test compares with tmxrasterizer, which is not installed (sudo apt-get install tiled)")
	}
	scratch := t.TempDir()
	run := func(program string, args ...string) {
		cmd := exec.Command(program, args...)
		cmd.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+scratch, "XDG_CONFIG_HOME="+scratch, "XDG_RUNTIME_DIR="+scratch)
		if said, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, said)
		}
	}
	// The tmxrasterizer of Tiled 1.8 does not read templates, so Tiled itself first writes the map without them.
	if text, _ := os.ReadFile(file); bytes.Contains(text, []byte("template=")) {
		detached := filepath.Join(scratch, "detached.tmx")
		run("tiled", "--detach-templates", "--export-map", "tmx", file, detached)
		file = detached
	}
	out := filepath.Join(scratch, "reference.png")
	run("tmxrasterizer", "--no-smoothing", file, out)
	data, err := os.ReadFile(out)
	ok(t, err)
	drawn, err := png.Decode(bytes.NewReader(data))
	ok(t, err)
	picture := image.NewRGBA(drawn.Bounds())
	draw.Draw(picture, picture.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, drawn, image.Point{}, draw.Over)
	return picture
}

// play shows a map of a folder with its corner at that of the screen.
func play(t *testing.T, dir, name string, size image.Point) *image.RGBA {
	write(t, dir, "game.json", fmt.Sprintf(`{"start": "map", "scenes": {"map": %q}, "config": {"view": {"width": %d, "height": %d, "background": %q}}}`,
		name, size.X, size.Y, background))
	page := browsertest.Play(t, dir, browsertest.Options{Attributes: "paused", Width: size.X, Height: size.Y})
	page.Save("tiled-" + filepath.Base(t.Name()))
	return page.Screenshot()
}

// tolerance says how two pictures may differ. The zero value is not at all.
type tolerance struct {
	// shade is how far a channel may be off, and reach how many pixels away its match may lie.
	shade, reach int
}

// objects is for what is scaled, turned, or placed between pixels: the two renderers round those differently.
var objects = tolerance{shade: 3, reach: 1}

func compare(t *testing.T, dir, name string, allowed tolerance) {
	want := reference(t, filepath.Join(dir, name))
	match(t, play(t, dir, name, want.Rect.Size()), want, allowed)
}

func match(t *testing.T, got, want *image.RGBA, allowed tolerance) {
	near := func(x, y int) bool {
		a := got.RGBAAt(x, y)
		for dy := -allowed.reach; dy <= allowed.reach; dy++ {
			for dx := -allowed.reach; dx <= allowed.reach; dx++ {
				b := want.RGBAAt(x+dx, y+dy)
				off := func(p, q uint8) int { return int(max(p, q) - min(p, q)) }
				if b.A != 0 && max(off(a.R, b.R), off(a.G, b.G), off(a.B, b.B)) <= allowed.shade {
					return true
				}
			}
		}
		return false
	}
	var wrong []image.Point
	drawn := 0
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			if !near(x, y) {
				wrong = append(wrong, image.Pt(x, y))
			}
			if c := want.RGBAAt(x, y); c.R != 0x20 || c.G != 0x40 || c.B != 0x60 {
				drawn++
			}
		}
	}
	if drawn < 1000 || len(wrong) > 0 {
		t.Errorf("%d of %d drawn pixels have no match; the first are %v", len(wrong), drawn, wrong[:min(len(wrong), 8)])
	}
}

func TestRealMaps(t *testing.T) {
	maps := filepath.Join(browsertest.Root(t), "..", "shared", "maps")
	if _, err := os.Stat(maps); err != nil {
		t.Skip("this test reads other people's maps from ../shared/maps, beside the module, and there is no such folder")
	}
	// The editor's pins for points are no part of a picture, and tmxrasterizer knows no parallax or background.
	const notDrawn = `(?s) (parallax\w+|backgroundcolor)="[^"]*"|<object [^>]*[^/]>\s*(<properties>\s*<property [^>]*>\s*</properties>\s*)?<point/>\s*</object>`
	for name, c := range map[string]struct {
		folder, file, leaveOut string
		allowed                tolerance
	}{
		"city-tiles": {"excalibur-tiled/formats", "example-city-zlib.tmx", `(?s)<objectgroup.*</objectgroup>`, tolerance{}},
		"city":       {"excalibur-tiled/formats", "example-city-zlib.tmx", notDrawn, objects},
		"spacing":    {"excalibur-tiled/formats", "test-spacing.json", notDrawn, tolerance{}},
		"sandbox":    {"sticker-knight/map", "sandbox.tmx", notDrawn, objects},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			ok(t, os.CopyFS(dir, os.DirFS(filepath.Join(maps, c.folder))))
			text, err := os.ReadFile(filepath.Join(dir, c.file))
			ok(t, err)
			write(t, dir, c.file, regexp.MustCompile(c.leaveOut).ReplaceAllString(string(text), ""))
			compare(t, dir, c.file, c.allowed)
		})
	}
}

// ownMap writes a map whose tiles, of 8 by 12 in cells of 8 by 8, look different whichever way they are turned.
func ownMap(t *testing.T, attrs, layers string) string {
	dir, art := t.TempDir(), []string{strings.Repeat("K", 19)}
	for _, band := range []string{"RRRRGGGG.MMMMYYYY", "RRBBBBWW.CCMMYYGG", "YYYYCCWW.RRRRRRBB"} {
		art = append(art, slices.Repeat([]string{"K" + band + "K"}, 4)...)
	}
	write(t, dir, "art.png", string(testart.PNG(art...)))
	tileset := func(first int, attrs, offset string) string {
		return fmt.Sprintf(`<tileset firstgid="%d" name="s%[1]d" tilewidth="8" tileheight="12" margin="1" spacing="1" %s>%s
			<image source="art.png" trans="ff00ff" width="19" height="13"/></tileset>`, first, attrs, offset)
	}
	write(t, dir, "own.tmx", `<map orientation="orthogonal" width="40" height="30" tilewidth="8" tileheight="8" `+attrs+`>`+
		tileset(1, "", "")+tileset(3, `objectalignment="right"`, `<tileoffset x="3" y="-2"/>`)+layers+`</map>`)
	return dir
}

func TestEveryFlipAndAnchor(t *testing.T) {
	var cells, things []string
	for i := range 40 * 30 {
		cell := 0
		if row := i / 40; row >= 2 && row < 6 {
			cell = i*i/3%8<<29 | (1 + i%7%4)
		}
		cells = append(cells, fmt.Sprint(cell))
	}
	for i := range 32 {
		things = append(things, fmt.Sprintf(`<object id="%d" gid="%d" x="%d" y="%d" width="16" height="36" rotation="%d"/>`,
			1+i, i%8<<29|(1+i/8%2*2), 36+i%8*35, 100+i/8*35, i/16*90))
	}
	dir := ownMap(t, `renderorder="left-up"`, `<layer name="tiles" width="40" height="30"><data encoding="csv">`+strings.Join(cells, ",")+`</data></layer>
		<group opacity="0.75"><objectgroup tintcolor="#ff80ff">`+strings.Join(things, "")+`</objectgroup></group>`)
	compare(t, dir, "own.tmx", tolerance{shade: 3})
}

func TestParallaxOfObjects(t *testing.T) {
	// The view's middle is at 160, 120, which is 100, 100 from the origin: at half speed, the object lags by 50.
	dir := ownMap(t, `parallaxoriginx="60" parallaxoriginy="20"`,
		`<objectgroup parallaxx="0.5" parallaxy="0.5"><object id="1" gid="1" x="10" y="22" width="8" height="12"/></objectgroup>`)
	got := play(t, dir, "own.tmx", image.Pt(320, 240))
	if corner, outside := got.RGBAAt(60, 60), got.RGBAAt(59, 59); corner.R != 255 || corner.G != 0 || outside.R != 0x20 {
		t.Errorf("the tile's red corner should be at 60, 60, which is %v, beside %v", corner, outside)
	}
}
