package render

import (
	"image"
	"math"

	"github.com/flintecs/flint/internal/asset/fonts/typeset"
	"github.com/flintecs/flint/view"
)

const (
	// stampSide is the side of the tiles that a large run is drawn in, so that only what shows is drawn.
	stampSide = 1024
	// stepsPerOctave is how many sizes are drawn while a text doubles in size.
	stepsPerOctave = 4
)

// stamp is a picture of some text.
type stamp struct {
	texture
	// place is in its own pixels, from the start of the text. unit is how many of them are one of the font's.
	place image.Rectangle
	unit  float64
}

type stampKey struct {
	text, family, language string
	count, color           int
	rightToLeft            bool
	size, outline          float64
	tile                   image.Point
	// A size that lasts has its exact unit. One that is changing has a step, which near sizes share.
	unit, step float64
}

type borderKey struct {
	font   *font
	text   string
	radius int
}

// newStamp takes nil for a picture with nothing in it.
func newStamp(picture *image.RGBA, place image.Rectangle, unit float64) (s *stamp, bytes int) {
	s = &stamp{place: place, unit: unit}
	if picture == nil {
		return s, 0
	}
	s.upload(picture)
	return s, len(picture.Pix)
}

func (r *Renderer) drawStamp(s *stamp, x, y, unit float64, p paint) {
	if s.image != nil {
		to := mapping{unit / s.unit, x, y}
		place := view.Rect{X: float64(s.place.Min.X), Y: float64(s.place.Min.Y), Width: s.width, Height: s.height}
		r.batch.upright(&s.texture, to.box(place), box{0, 0, s.width, s.height}, p)
	}
}

// drawGlyphOutline draws the border of one line of an atlas's glyphs.
func (r *Renderer) drawGlyphOutline(text []byte, x, y, unit float64, p pen) {
	f, borders, radius := r.textLayout.font, &r.shaper.borders, max(1, int(math.Round(p.outline)))
	if kept := borders.entries[borderKey{f, string(text), radius}]; kept != nil {
		r.drawStamp(kept.use(r.sprites.frame), x, y, unit, p.paint)
		return
	}
	key := borderKey{f, string(text), radius}
	var place image.Rectangle
	picture := f.face.Outline(f.picture, key.text, radius, view.MaxImageSize)
	if picture != nil {
		place = picture.Rect
	}
	s, bytes := newStamp(picture, place, 1)
	s.crisp, s.smooth = f.texture.crisp, f.texture.smooth
	borders.add(key, s, bytes, r.sprites.frame)
	r.drawStamp(s, x, y, unit, p.paint)
}

// drawRun draws the first characters of a run, pixel for pixel. x and y are the left end of its baseline.
func (r *Renderer) drawRun(run *typeset.Run, count int, x, y, unit float64, p pen) {
	style := &r.textLayout.style
	key := stampKey{
		text: run.Text, family: style.Family, language: style.Language, size: style.Size,
		count: count, color: -1, rightToLeft: run.RightToLeft, outline: p.outline, unit: unit,
	}
	if p.a <= 0 {
		return
	} else if run.Emoji && !p.flat {
		channel := func(c float32) int { return int(min(1, c/p.a)*255 + 0.5) }
		key.color, p.paint = channel(p.r)<<16|channel(p.g)<<8|channel(p.b), white().faded(float64(p.a))
	}
	margin := p.outline + style.Size/16
	if count < run.Count { // A letter may take a larger form while it is the last.
		margin += style.Size / 2
	}
	x, y, margin = math.Floor(x+0.5), math.Floor(y+0.5), margin*unit+2
	ink := box{run.Left*unit - margin, run.Top*unit - margin, run.Right*unit + margin, run.Bottom*unit + margin}
	seen := ink.within(box{r.clip.left - x, r.clip.top - y, r.clip.right - x, r.clip.bottom - y})
	if !(seen.left < seen.right && seen.top < seen.bottom) {
		return
	}
	whole := image.Rect(int(ink.left), int(ink.top), int(ink.right), int(ink.bottom))
	first := image.Pt(int(seen.left), int(seen.top)).Sub(whole.Min).Div(stampSide)
	last := image.Pt(int(seen.right), int(seen.bottom)).Sub(whole.Min).Div(stampSide)
	for key.tile.Y = first.Y; key.tile.Y <= last.Y; key.tile.Y++ {
		for key.tile.X = first.X; key.tile.X <= last.X; key.tile.X++ {
			place := image.Rect(0, 0, stampSide, stampSide).Add(whole.Min).Add(key.tile.Mul(stampSide)).Intersect(whole)
			if !place.Empty() {
				r.drawStamp(r.stampOf(key, run, place, place == whole), x, y, unit, p.paint)
			}
		}
	}
}

// stampOf lets a picture of a near size stand in for one frame, so that a zoom does not draw every text anew in each.
func (r *Renderer) stampOf(key stampKey, run *typeset.Run, place image.Rectangle, isWhole bool) *stamp {
	stamps, frame := &r.shaper.stamps, r.sprites.frame
	exact := stamps.entries[key]
	if exact != nil && exact.value.unit != 0 {
		return exact.use(frame)
	}
	nearKey := key
	nearKey.unit, nearKey.step = 0, math.Round(math.Log2(key.unit)*stepsPerOctave)
	// The entry of a step only names the unit that was last drawn in it.
	named := stamps.entries[nearKey]
	if named != nil && isWhole && (exact == nil || exact.frame == frame) {
		drawnKey := key
		drawnKey.unit = named.use(frame).unit
		if near := stamps.entries[drawnKey]; near != nil && near.value.unit != 0 {
			s := near.use(frame)
			if exact == nil {
				stamps.add(key, &stamp{}, 0, frame) // It notes that this size was asked for.
			}
			return s
		}
	}
	if exact != nil {
		stamps.remove(key)
	}
	if named != nil && isWhole {
		named.value.unit = key.unit
	} else if isWhole {
		stamps.add(nearKey, &stamp{unit: key.unit}, 0, frame)
	}
	s, bytes := newStamp(r.paintRun(&key, run, place), place, key.unit)
	s.smooth = true
	stamps.add(key, s, bytes, frame)
	return s
}

func (r *Renderer) paintRun(key *stampKey, run *typeset.Run, place image.Rectangle) *image.RGBA {
	asked := typeset.Stamp{
		Text: run.Text, Style: r.textLayout.style, Count: key.count, RightToLeft: run.RightToLeft, Color: key.color,
		X: float64(-place.Min.X), Y: float64(-place.Min.Y), Width: place.Dx(), Height: place.Dy(), Outline: key.outline * key.unit,
	}
	if asked.Style.Size *= key.unit; run.RightToLeft {
		asked.X += run.Width * key.unit
	}
	r.shaper.used = true
	picture, err := r.shaper.browser.Paint(&asked)
	if err != nil {
		r.failText(err)
	}
	return picture
}
