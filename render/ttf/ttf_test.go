package ttf_test

import (
	"testing"

	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/render/ttf"
	"github.com/flintecs/flint/scenes"
	"golang.org/x/image/font/gofont/goregular"
)

func game(file []byte) onescene.Game {
	return onescene.Game{
		Config: `"view": {"fonts": {"body": {"file": "body.ttf"}}}`, Scenes: onescene.Main(""),
		Art: map[string][]byte{"body.ttf": file}, Setup: ttf.Install,
	}
}

func TestGlyphsHaveInkAndPlacesOfTheirOwn(t *testing.T) {
	outlines, ok := scenes.Asset(game(goregular.TTF).Start(t).World, "body.ttf").(glyphs.Outlines)
	if !ok {
		t.Fatal("the font did not load")
	}
	atlas, face := outlines.Rasterise(40, "Ω")
	const characters = "AgjÿÅ€Ω?"
	for _, char := range characters {
		source, ink := face.Glyph(char).Source, 0
		for i := range source.Dx() * source.Dy() {
			ink += int(atlas.RGBAAt(source.Min.X+i%source.Dx(), source.Min.Y+i/source.Dx()).A) / 255
		}
		if ink < 20 {
			t.Errorf("%c has %d full pixels", char, ink)
		}
		for _, other := range characters {
			if other != char && face.Glyph(other).Source.Overlaps(source) {
				t.Errorf("%c overlaps %c", char, other)
			}
		}
	}
}

func TestADamagedFontIsRefused(t *testing.T) {
	game(goregular.TTF[:500]).Refused(t, "game.json:1:", "fonts.body.file", "not a TTF")
}
