package render

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

const (
	defaultFontSize = 16
	// maxGlyphSize bounds the atlas of an outline font. Larger text is stretched.
	maxGlyphSize = 128
	// maxFonts bounds the atlases that a text of ever-changing size leaves behind.
	maxFonts = 32
)

type font struct {
	texture *texture
	face    *glyphs.Face
	// unit is the size of one of the atlas's pixels, in text of scale 1.
	unit float64
}

type fontKey struct {
	name string
	// pixels is the size that an outline font was drawn at, and 0 for an atlas.
	pixels float64
}

// font returns a font for text that is magnified by some factor on its way to the target.
func (r *Renderer) font(name string, magnified float64) *font {
	key := fontKey{name: cmp.Or(name, "default")}
	given, ok := r.config.Fonts[key.name]
	if !ok {
		return &r.builtin().font
	}
	if given.File != "" {
		key.pixels = max(4, min(maxGlyphSize, math.Round(cmp.Or(given.Size, defaultFontSize)*magnified)))
	}
	f := r.fonts[key]
	if f == nil {
		if len(r.fonts) >= maxFonts {
			r.dropFonts()
		}
		if given.File != "" {
			f = r.outlineFont(given, key.pixels)
		} else {
			f = r.atlasFont(given)
		}
		r.fonts[key] = f
	}
	if f.texture.image == nil {
		r.load(f.texture)
	}
	return f
}

func (r *Renderer) dropFonts() {
	r.batch.flush()
	for _, f := range r.fonts {
		if f.texture.smooth {
			f.texture.release()
		}
	}
	clear(r.fonts)
}

func (r *Renderer) outlineFont(given view.Font, pixels float64) *font {
	if outlines, ok := scenes.Asset(r.w, given.File).(glyphs.Outlines); ok {
		if picture, face := outlines.Rasterise(pixels, given.Characters); picture != nil {
			t := &texture{smooth: true}
			t.upload(picture)
			return &font{t, face, cmp.Or(given.Size, defaultFontSize) / pixels}
		}
	}
	r.w.Report(fmt.Errorf("render: the font %q cannot be drawn at %v pixels; name fewer characters, or a smaller size", given.File, pixels))
	return &r.builtin().font
}

func (r *Renderer) atlasFont(given view.Font) *font {
	t, cell := r.texture(given.Image), image.Pt(max(1, given.GlyphWidth), max(1, given.GlyphHeight))
	face, characters := &glyphs.Face{LineHeight: float64(cell.Y)}, []rune(given.Characters)
	if len(characters) == 0 {
		for char := ' '; char <= '~'; char++ {
			characters = append(characters, char)
		}
	}
	face.Add(' ', glyphs.Glyph{Advance: float64(cell.X)})
	columns, rows := int(t.width)/cell.X, int(t.height)/cell.Y
	for i, char := range characters[:min(len(characters), columns*rows)] {
		corner := image.Pt(i%columns*cell.X, i/columns*cell.Y)
		face.Add(char, glyphs.Glyph{Source: image.Rectangle{Min: corner, Max: corner.Add(cell)}, Advance: float64(cell.X)})
	}
	for _, group := range slices.Sorted(maps.Keys(given.Widths)) {
		for _, char := range group {
			glyph := *face.Glyph(char)
			glyph.Advance = float64(given.Widths[group])
			face.Add(char, glyph)
		}
	}
	return &font{t, face, 1}
}
