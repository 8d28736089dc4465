package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/asset/fonts/bitmapfont"
	"github.com/flintecs/flint/internal/asset/fonts/fontfile"
	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/internal/asset/fonts/pixelfont"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// Font is a font's file, an image with a grid of characters, or one of the browser's own fonts.
type Font struct {
	Image       string         `json:"image" ref:"image" doc:"A grid of characters. Draw it in white, so that it takes the text's colour."`
	GlyphWidth  int            `json:"glyphWidth" validate:"gte=0" doc:"The width of a cell of the image."`
	GlyphHeight int            `json:"glyphHeight" validate:"gte=0" doc:"The height of a cell, and of a line."`
	Characters  string         `json:"characters" doc:"The image's characters, row by row; by default ASCII from the space on. With package render/ttf, those of a file that are needed beyond Latin-1."`
	Widths      map[string]int `json:"widths" validate:"dive,gte=0" doc:"How far the pen moves after some characters, if not a whole cell, as in {\"il.\": 3}."`
	File        string         `json:"file" ref:"font" doc:"A TTF, OTF, WOFF, WOFF2 or BMFont file."`
	Size        float64        `json:"size" validate:"gte=0,lte=256" doc:"The size in pixels of a file or a family. The default is 16, or a BMFont's own."`

	Family     string  `json:"family,omitzero" since:"1" validate:"omitempty,oneof=sans-serif serif monospace" doc:"One of the browser's fonts. Beside an image or a file, it draws the characters that that lacks."`
	LineHeight float64 `json:"lineHeight,omitzero" since:"1" validate:"gte=0,lte=4096" doc:"The distance between two lines. The default is 1.25 times size, or an image's or a BMFont's own."`
}

// Check requires an image with its cell size, a file or a family.
func (f *Font) Check(report func(field, problem string)) {
	switch {
	case f.Image != "" && f.File != "", f.Image+f.File+f.Family == "":
		report("image", "a font needs either an image or a file, or else a family")
	case f.Image != "" && (f.GlyphWidth == 0 || f.GlyphHeight == 0):
		report("glyphWidth", "an atlas needs glyphWidth and glyphHeight")
	}
}

// LineHeight returns the height of a line of a font, at scale 1. It measures no glyph.
func (m *menus) LineHeight(name string) float64 {
	font, ok := m.current.Fonts[cmp.Or(name, "default")]
	switch {
	case !ok:
		return pixelfont.LineHeight
	case font.LineHeight > 0:
		return font.LineHeight
	case font.Image != "":
		return float64(font.GlyphHeight)
	}
	if bitmap, ok := scenes.Asset(m.w, font.File).(*bitmapfont.Font); ok {
		return float64(bitmap.Face.LineHeight*cmp.Or(font.Size, bitmap.Size)) / bitmap.Size
	}
	return fontfile.LineHeight(cmp.Or(font.Size, fontfile.DefaultSize))
}

// decodeFont is the decoder of the asset kind "font". It yields a *bitmapfont.Font, glyphs.Outlines or a *fontfile.Font.
func decodeFont(decoder *glyphs.Decoder, data []byte) (any, error) {
	if font, err := bitmapfont.Decode(data, decodePNG); font != nil || err != nil {
		return font, err
	} else if decoder.Decode != nil && !fontfile.IsWOFF(data) {
		return decoder.Decode(data)
	}
	return fontfile.Decode(data, decoder.Brotli)
}

func checkFonts(r *scenes.Review) {
	for at, config := range scenes.Each[Config](r) {
		for _, name := range slices.Sorted(maps.Keys(config.Fonts)) {
			font := config.Fonts[name]
			size, ok := imageSize(r.Asset(font.Image))
			if !ok || font.GlyphWidth <= 0 || font.GlyphHeight <= 0 {
				continue
			}
			cells := (size.X / font.GlyphWidth) * (size.Y / font.GlyphHeight)
			if need := max(1, utf8.RuneCountInString(font.Characters)); cells < need {
				at.Fault("fonts."+name+".image", fmt.Sprintf("the atlas has %d cells for %d characters", cells, need))
			}
		}
	}
	config := scenes.ConfigOf[Config](r)
	if config == nil {
		return
	}
	check := func(at scenes.Site, name string) {
		if _, ok := config.Fonts[name]; !ok && name != "" && name != "default" {
			at.Fault("font", "unknown font "+suggest.Quote(name)+suggest.Hint(name, slices.Collect(maps.Keys(config.Fonts))))
		}
	}
	for at, text := range scenes.Each[Text](r) {
		check(at, text.Font)
	}
	eachControl(r, func(at scenes.Site, c Control) { check(at, c.Font) })
}
