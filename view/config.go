package view

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// Config is the "view" section of a game's or a scene's config.
type Config struct {
	Width      int             `json:"width" validate:"gte=1,lte=4096" doc:"The logical screen's width. The picture is scaled to fit any window."`
	Height     int             `json:"height" validate:"gte=1,lte=4096" doc:"The logical screen's height."`
	Background Color           `json:"background" doc:"The colour behind everything."`
	Smooth     bool            `json:"smooth" doc:"Blend pixels when scaling, for art that is not pixel art."`
	Colliders  string          `json:"colliders" validate:"oneof=auto always never" doc:"When to draw colliders. auto draws them in a scene that has no art."`
	Fonts      map[string]Font `json:"fonts" validate:"dive" doc:"The game's own fonts, by name. One named default replaces the built-in font."`
}

// Font is a glyph atlas, which is an image with a grid of characters, or else a TTF or OTF file.
type Font struct {
	Image       string         `json:"image" ref:"image" doc:"The atlas. Draw it in white, so that it takes the text's colour."`
	GlyphWidth  int            `json:"glyphWidth" validate:"gte=0" doc:"The width of a cell of the atlas."`
	GlyphHeight int            `json:"glyphHeight" validate:"gte=0" doc:"The height of a cell, and of a line."`
	Characters  string         `json:"characters" doc:"The atlas's characters, row by row; by default ASCII from the space on. For a file, those needed beyond Latin-1."`
	Widths      map[string]int `json:"widths" validate:"dive,gte=0" doc:"How far the pen moves after some characters, if not a whole cell, as in {\"il.\": 3}."`
	File        string         `json:"file" ref:"font" doc:"A TTF or OTF file, for a player that has package render/ttf."`
	Size        float64        `json:"size" validate:"gte=0,lte=256" doc:"The size in pixels at which the file is drawn. The default is 16."`
}

// Config returns the current scene's settings. Do not change them: the pointer
// stays the same until a scene is swapped in or a snapshot restored.
func (v *View) Config() *Config {
	if v.config == nil {
		v.config = new(ecs.Config[Config](v.w))
	}
	return v.config
}

// ScreenSize returns the size of the logical screen. It comes from the config
// and never from a window, so that the simulation is the same everywhere.
func ScreenSize(w *ecs.World) (width, height int) {
	config := Of(w).Config()
	return config.Width, config.Height
}

// Check reports a bad colour.
func (c *Config) Check(report func(field, problem string)) { c.Background.check("background", report) }

// Check requires an atlas with its cell size, or a file.
func (f *Font) Check(report func(field, problem string)) {
	switch {
	case (f.Image == "") == (f.File == ""):
		report("image", "a font needs either an image or a file")
	case f.Image != "" && (f.GlyphWidth == 0 || f.GlyphHeight == 0):
		report("glyphWidth", "an atlas needs glyphWidth and glyphHeight")
	}
}

func decodeFont(decoder *glyphs.Decoder, data []byte) (any, error) {
	if decoder.Decode == nil {
		return nil, errors.New("this player cannot read font files; give the font an image of its glyphs, or call ttf.Install (package render/ttf) in the game's Go set-up")
	}
	return decoder.Decode(data)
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
