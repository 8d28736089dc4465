package render

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/internal/asset/fonts/pixelfont"
)

// discSize is the width of the disc that small circles are drawn with.
const discSize = 64

// builtinAtlas is one texture with the built-in font and a disc, whose middle serves
// as plain white, so that shapes, bars and text share a batch.
type builtinAtlas struct {
	texture     *texture
	font        font
	disc, plain box
}

func (r *Renderer) builtin() *builtinAtlas {
	if r.builtinAtlas.texture == nil {
		r.builtinAtlas = newBuiltinAtlas()
	}
	return &r.builtinAtlas
}

func newBuiltinAtlas() builtinAtlas {
	letters, places := pixelfont.Atlas()
	top := letters.Rect.Dy() + 1
	picture := image.NewRGBA(image.Rect(0, 0, letters.Rect.Dx(), top+discSize))
	draw.Draw(picture, letters.Rect, letters, image.Point{}, draw.Src)
	for i := range discSize * discSize {
		if x, y := 2*(i%discSize)+1-discSize, 2*(i/discSize)+1-discSize; x*x+y*y <= discSize*discSize {
			picture.SetRGBA(i%discSize, top+i/discSize, color.RGBA{255, 255, 255, 255})
		}
	}
	face := &glyphs.Face{LineHeight: pixelfont.LineHeight, Gap: 1, Baseline: pixelfont.Headroom + pixelfont.CapHeight}
	for _, g := range places {
		face.Add(g.Rune, glyphs.Glyph{Source: image.Rect(g.X, g.Y, g.X+g.Width, g.Y+pixelfont.LineHeight), Advance: float64(g.Width + 1)})
	}
	t := &texture{crisp: true}
	t.upload(picture)
	middle := float64(top + discSize/2)
	return builtinAtlas{t, *newFont(t, picture, face, 1), box{0, float64(top), discSize, float64(top + discSize)}, box{discSize / 2, middle, discSize / 2, middle}}
}

// fill adds a plain box, in the target's pixels.
func (r *Renderer) fill(area box, p paint) {
	if p.a > 0 && r.shows(area) {
		k := r.builtin()
		r.batch.upright(k.texture, area, k.plain, p)
	}
}
