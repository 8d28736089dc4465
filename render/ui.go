package render

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/view"
)

// textLayout is the text that is being drawn. Its lists are reused.
type textLayout struct {
	text  []byte
	lines []glyphs.Line
	font  *font
	// unit is the size of one of the atlas's pixels, in the text's own space.
	unit float64
}

// layOutText breaks the text into lines, and returns their size.
func (r *Renderer) layOutText(fontName string, scale, magnified, limit float64) (width, height float64) {
	w := &r.textLayout
	scale = cmp.Or(scale, 1)
	w.font = r.font(fontName, scale*magnified)
	w.unit = scale * w.font.unit
	w.lines = w.font.face.Break(w.lines[:0], w.text, limit/w.unit)
	for _, line := range w.lines {
		width = max(width, line.Width*w.unit)
	}
	return width, float64(len(w.lines)) * w.font.face.LineHeight * w.unit
}

// drawLines draws the lines down from the top of an area. align is 0 for left, and 1 for right.
func (r *Renderer) drawLines(area box, magnified, align float64, p paint) {
	w := &r.textLayout
	face, unit := w.font.face, w.unit*magnified
	for i, line := range w.lines {
		x := math.Floor(area.left + (area.right-area.left-line.Width*unit)*align + 0.5)
		y := math.Floor(area.top + float64(i)*face.LineHeight*unit + 0.5)
		if !r.shows(box{x, y, x + line.Width*unit, y + face.LineHeight*unit}) {
			continue
		}
		for rest := w.text[line.Start:line.End]; len(rest) > 0; {
			char, size := utf8.DecodeRune(rest)
			g := face.Glyph(char)
			if !g.Source.Empty() {
				left, top := x+float64(g.Offset.X)*unit, y+float64(g.Offset.Y)*unit
				r.batch.upright(w.font.texture, box{left, top, left + float64(g.Source.Dx())*unit, top + float64(g.Source.Dy())*unit}, boxOf(g.Source), p)
			}
			x, rest = x+g.Advance*unit, rest[size:]
		}
	}
}

func (r *Renderer) drawText(it *item, t *view.Text) {
	if t.Hidden {
		return
	}
	text, rest := r.textLayout.text[:0], t.Text
	for i := range t.Show {
		var before string
		before, rest, _ = strings.Cut(rest, "{}")
		text = r.values.appendText(append(text, before...), it.entity, &t.Show[i])
	}
	text = append(text, rest...)
	r.textLayout.text = text

	place := r.place(it)
	width, height := r.layOutText(t.Font, t.Scale, place.scale, t.Width)
	area, align := place.area(max(width, t.Width), height), place.layout.Pivot.X
	switch t.Align {
	case "left":
		align = 0
	case "center":
		align = 0.5
	case "right":
		align = 1
	}
	if size, slotAlign, ok := r.list.menus.TextSlot(it.entity); ok {
		area, align = place.area(size.X, size.Y), slotAlign
	}
	if t.Shadow != "" {
		drop := max(1, math.Round(cmp.Or(t.Scale, 1)*place.scale))
		r.drawLines(box{area.left + drop, area.top + drop, area.right + drop, area.bottom + drop}, place.scale, align, paintOf(t.Shadow.RGBA()))
	}
	r.drawLines(area, place.scale, align, paintOf(t.Color.RGBA()))
}

func (r *Renderer) drawBar(it *item, b *view.Bar) {
	place := r.place(it)
	area := place.area(b.Width, b.Height)
	if b.Hidden || !r.shows(area) {
		return
	}
	if b.Background != "" {
		r.fill(area, paintOf(b.Background.RGBA()))
	}
	full := cmp.Or(b.Max, 1)
	if b.MaxFrom != (view.Value{}) {
		full = r.values.read(it.entity, &b.MaxFrom).Number
	}
	if value := r.values.read(it.entity, &b.Show).Number; value > 0 && full > 0 {
		if share := min(1, value/full); b.Vertical {
			area.top = area.bottom - (area.bottom-area.top)*share
		} else {
			area.right = area.left + (area.right-area.left)*share
		}
		r.fill(area, paintOf(b.Color.RGBA()))
	}
}
