package render

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/flintecs/flint/internal/asset/fonts/bitmapfont"
	"github.com/flintecs/flint/internal/asset/fonts/fontfile"
	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

const (
	defaultFamily = "sans-serif"
	// maxGlyphSize bounds the atlas of an outline font. Larger text is stretched.
	maxGlyphSize = 128
	// maxFonts bounds the atlases that a text of ever-changing size leaves behind.
	maxFonts = 32
)

type font struct {
	// texture is the atlas, and picture its pixels. They are nil for a font that the browser draws.
	texture *texture
	picture *image.RGBA
	face    *glyphs.Face
	// unit is the size of one of the font's pixels, in text of scale 1. The other lengths are in those pixels.
	unit, lineHeight float64
	// family, in CSS, and size are of the browser's font, which draws all that the atlas lacks.
	family string
	size   float64
}

// sizePerLine gives the browser's capitals the height of the built-in font's.
const sizePerLine = 10.0 / 12

func newFont(t *texture, picture *image.RGBA, face *glyphs.Face, unit float64) *font {
	return &font{t, picture, face, unit, face.LineHeight, defaultFamily, face.LineHeight * sizePerLine}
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
	var file any
	if given.File != "" {
		file = scenes.Asset(r.w, given.File)
	}
	if _, ok := file.(glyphs.Outlines); ok {
		key.pixels = max(4, min(maxGlyphSize, math.Round(cmp.Or(given.Size, fontfile.DefaultSize)*magnified)))
	}
	f := r.fonts[key]
	if f == nil {
		if len(r.fonts) >= maxFonts {
			r.dropFonts()
		}
		f = r.makeFont(given, file, key.pixels)
		if given.LineHeight > 0 {
			f.lineHeight = given.LineHeight / f.unit
		}
		r.fonts[key] = f
	}
	if f.texture != nil && f.texture.image == nil {
		r.load(f.texture)
	}
	return f
}

func (r *Renderer) dropFonts() {
	r.batch.flush()
	for _, f := range r.fonts {
		// An image's texture has a path, and lasts as long as its asset.
		if f.texture != nil && f.texture.path == "" && f.texture != r.builtinAtlas.texture {
			f.texture.release()
		}
	}
	clear(r.fonts)
	r.shaper.drop()
}

func (r *Renderer) makeFont(given view.Font, file any, pixels float64) (f *font) {
	family := cmp.Or(given.Family, defaultFamily)
	switch file := file.(type) {
	case glyphs.Outlines:
		f = r.outlineFont(given, file, pixels)
	case *bitmapfont.Font:
		f = newFont(&texture{}, file.Picture, &file.Face, cmp.Or(given.Size, file.Size)/file.Size)
		f.texture.upload(file.Picture)
		f.size = min(f.size, file.Size)
	case *fontfile.Font:
		f, family = browserFont(given), file.Family+", "+family
	default:
		if f = browserFont(given); given.Image != "" {
			f = r.atlasFont(given)
		}
	}
	f.family = family
	return f
}

func browserFont(given view.Font) *font {
	size := cmp.Or(given.Size, fontfile.DefaultSize)
	f := newFont(nil, nil, &glyphs.Face{LineHeight: cmp.Or(given.LineHeight, fontfile.LineHeight(size))}, 1)
	f.size = size
	return f
}

func (r *Renderer) outlineFont(given view.Font, outlines glyphs.Outlines, pixels float64) *font {
	picture, face := outlines.Rasterise(pixels, given.Characters)
	if picture == nil {
		r.w.Report(fmt.Errorf("render: the font %q cannot be drawn at %v pixels; name fewer characters, or a smaller size", given.File, pixels))
		return new(r.builtin().font)
	}
	f := newFont(&texture{smooth: true}, picture, face, cmp.Or(given.Size, fontfile.DefaultSize)/pixels)
	f.texture.upload(picture)
	f.size = pixels
	return f
}

func (r *Renderer) atlasFont(given view.Font) *font {
	t, cell := r.texture(given.Image), image.Pt(max(1, given.GlyphWidth), max(1, given.GlyphHeight))
	face, characters := &glyphs.Face{LineHeight: float64(cell.Y), Baseline: math.Round(float64(cell.Y) * sizePerLine)}, []rune(given.Characters)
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
	return newFont(t, cmp.Or(sheet.Picture(scenes.Asset(r.w, given.Image)), placeholder()), face, 1)
}
