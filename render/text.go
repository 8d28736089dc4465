package render

import (
	"cmp"
	"math"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
	"github.com/flintecs/flint/internal/asset/fonts/typeset"
	"github.com/flintecs/flint/view"
)

// textLayout is the text that is being drawn. Its lists are reused.
type textLayout struct {
	text []byte
	font *font
	// unit is the size of one of the font's pixels, in the text's own space.
	unit float64
	// shaped is the browser's layout. It is nil if an atlas has all the characters, and then lines is used.
	shaped *typeset.Layout
	style  typeset.Style
	lines  []glyphs.Line
	// reveal is the share of the characters to draw.
	reveal float64
}

// pen is one pass over a text.
type pen struct {
	paint
	// outline, in the font's pixels, draws a border in place of the letters.
	outline float64
	// flat gives emoji the pen's colour too.
	flat bool
}

// layOutText breaks the text into lines, and returns their size.
func (r *Renderer) layOutText(fontName string, scale, magnified, limit float64) (width, height float64) {
	w := &r.textLayout
	scale = cmp.Or(scale, 1)
	w.font = r.font(fontName, scale*magnified)
	w.unit, w.reveal = scale*w.font.unit, 1
	if w.shaped = r.shape(limit / w.unit); w.shaped != nil {
		for i := range w.shaped.Lines {
			width = max(width, w.shaped.Lines[i].Width*w.unit)
		}
		return width, float64(len(w.shaped.Lines)) * w.font.lineHeight * w.unit
	} else if w.font.texture == nil {
		w.font, w.unit = &r.builtin().font, scale
	}
	w.lines = w.font.face.Break(w.lines[:0], w.text, limit/w.unit)
	for _, line := range w.lines {
		width = max(width, line.Width*w.unit)
	}
	return width, float64(len(w.lines)) * w.font.lineHeight * w.unit
}

// revealed returns how many of some characters are shown.
func (w *textLayout) revealed(count int) int { return int(w.reveal*float64(count) + 1e-6) }

// revealedBytes is revealed for a text that an atlas draws. Line feeds take no time.
func (w *textLayout) revealedBytes() int {
	if w.reveal >= 1 {
		return len(w.text)
	}
	count := 0
	for _, char := range string(w.text) {
		if char != '\n' {
			count++
		}
	}
	count = w.revealed(count)
	for at, char := range string(w.text) {
		if count <= 0 {
			return at
		} else if char != '\n' {
			count--
		}
	}
	return len(w.text)
}

// lineStart returns the target's pixel at which a line of some width has its top left corner.
func (w *textLayout) lineStart(area box, line int, width, unit, align float64) (x, y float64) {
	leading := (w.font.lineHeight - w.font.face.LineHeight) / 2
	return math.Floor(area.left + (area.right-area.left-width*unit)*align + 0.5),
		math.Floor(area.top + (float64(line)*w.font.lineHeight+math.Floor(leading))*unit + 0.5)
}

// drawLines draws the lines down from the top of an area. align is 0 for left, and 1 for right.
func (r *Renderer) drawLines(area box, magnified, align float64, p pen) {
	w := &r.textLayout
	unit := w.unit * magnified
	if w.shaped != nil {
		r.drawShaped(area, unit, align, p)
		return
	}
	end, margin := w.revealedBytes(), p.outline*unit
	for i, line := range w.lines {
		x, y := w.lineStart(area, i, line.Width, unit, align)
		if line.Start < end && r.shows(box{x - margin, y - margin, x + line.Width*unit + margin, y + w.font.face.LineHeight*unit + margin}) {
			r.drawGlyphs(w.text[line.Start:min(line.End, end)], x, y, unit, p)
		}
	}
}

// drawGlyphs draws one line from the font's atlas.
func (r *Renderer) drawGlyphs(text []byte, x, y, unit float64, p pen) {
	f := r.textLayout.font
	if p.outline > 0 {
		r.drawGlyphOutline(text, x, y, unit, p)
		return
	}
	for last := rune(0); len(text) > 0; {
		char, size := utf8.DecodeRune(text)
		g := f.face.Glyph(char)
		if x += f.face.Kern(last, char) * unit; !g.Source.Empty() {
			left, top := x+float64(g.Offset.X)*unit, y+float64(g.Offset.Y)*unit
			r.batch.upright(f.texture, box{left, top, left + float64(g.Source.Dx())*unit, top + float64(g.Source.Dy())*unit}, boxOf(g.Source), p.paint)
		}
		x, text, last = x+g.Advance*unit, text[size:], char
	}
}

func (r *Renderer) drawText(it *item, t *view.Text) {
	if t.Hidden {
		return
	}
	r.word(it.entity, t.Key, t.Text, t.Show)
	w, place := &r.textLayout, r.place(it)
	width, height := r.layOutText(t.Font, t.Scale, place.scale, t.Width)
	w.reveal = t.Complete().Reveal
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
	if w.shaped != nil && w.shaped.RightToLeft && t.Align == "" && align == 0 && area.right > area.left {
		align = 1
	}

	var border float64
	if t.Outline != "" {
		border = cmp.Or(t.OutlineWidth, 1) / w.font.unit
	}
	if t.Shadow != "" {
		drop, shade := max(1, math.Round(cmp.Or(t.Scale, 1)*place.scale)), paintOf(t.Shadow.RGBA())
		below := box{area.left + drop, area.top + drop, area.right + drop, area.bottom + drop}
		if border > 0 {
			r.drawLines(below, place.scale, align, pen{shade, border, true})
		}
		r.drawLines(below, place.scale, align, pen{shade, 0, true})
	}
	if border > 0 {
		r.drawLines(area, place.scale, align, pen{paintOf(t.Outline.RGBA()), border, true})
	}
	r.drawLines(area, place.scale, align, pen{paint: paintOf(t.Color.RGBA())})
}
