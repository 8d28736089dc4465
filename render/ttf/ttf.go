package ttf

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"unicode"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/view"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// punctuation is what prose needs beyond Latin-1.
const punctuation = "€…–—‘’“”•\ufffd"

// Install has this package draw the world's TTF and OTF files.
func Install(w *ecs.World) {
	view.Install(w)
	ecs.Passive[*glyphs.Decoder](w).Decode = decode
}

type outlines struct{ font *opentype.Font }

func decode(data []byte) (glyphs.Outlines, error) {
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("not a TTF or OTF file: %w", err)
	}
	o := outlines{parsed}
	if picture, _ := o.Rasterise(8, ""); picture == nil {
		return nil, errors.New("the font's glyphs cannot be drawn")
	}
	return o, nil
}

// Rasterise implements glyphs.Outlines.
func (o outlines) Rasterise(size float64, extra string) (*image.RGBA, *glyphs.Face) {
	source, err := opentype.NewFace(o.font, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		return nil, nil
	}
	metrics := source.Metrics()
	face, baseline := &glyphs.Face{LineHeight: float64(metrics.Height.Ceil()), Baseline: float64(metrics.Ascent.Ceil())}, fixed.P(0, metrics.Ascent.Ceil())
	characters := []rune(punctuation + extra)
	for char := ' '; char <= unicode.MaxLatin1; char++ {
		characters = append(characters, char)
	}

	width := 1024
	if len(characters)*int(size*size) > width*width {
		width = view.MaxImageSize
	}
	var placed []rune
	var pen image.Point
	height := 1
	for _, char := range characters {
		bounds, advance, ok := source.GlyphBounds(char)
		if !ok || unicode.IsControl(char) {
			continue
		}
		ink := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil()).Add(image.Pt(0, baseline.Y.Round()))
		if pen.X+ink.Dx() > width {
			pen = image.Pt(0, height)
		}
		place := image.Rectangle{Min: pen, Max: pen.Add(ink.Size())}
		if height = max(height, place.Max.Y+1); height > view.MaxImageSize || place.Max.X > width {
			return nil, nil
		}
		face.Add(char, glyphs.Glyph{Source: place, Offset: ink.Min, Advance: float64(advance) / 64})
		placed, pen.X = append(placed, char), place.Max.X+1
	}
	if len(placed) == 0 {
		return nil, nil
	}
	return paint(source, face, placed, baseline, image.Rect(0, 0, width, height)), face
}

func paint(source font.Face, face *glyphs.Face, characters []rune, baseline fixed.Point26_6, bounds image.Rectangle) *image.RGBA {
	atlas := image.NewRGBA(bounds)
	for _, char := range characters {
		if _, mask, at, _, ok := source.Glyph(baseline, char); ok {
			draw.DrawMask(atlas, face.Glyph(char).Source, image.White, image.Point{}, mask, at, draw.Src)
		}
	}
	return atlas
}
