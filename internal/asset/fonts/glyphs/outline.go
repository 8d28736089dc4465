package glyphs

import "image"

// maxRadius bounds the work of an outline.
const maxRadius = 32

// Outline draws a white border round one line of text, whose pen starts at 0, 0. The letters themselves are left clear,
// so that it does not show through them. It returns nil for a line with no ink, or with a side longer than maxSide.
func (f *Face) Outline(atlas *image.RGBA, line string, radius, maxSide int) *image.RGBA {
	radius = min(radius, maxRadius)
	var bounds image.Rectangle
	f.each(line, func(_ *Glyph, to image.Rectangle) { bounds = bounds.Union(to) })
	if bounds.Empty() || max(bounds.Dx(), bounds.Dy())+2*radius > maxSide {
		return nil
	}
	bounds = bounds.Inset(-radius)
	ink, border := image.NewAlpha(bounds), image.NewAlpha(bounds)
	f.each(line, func(g *Glyph, to image.Rectangle) {
		for y := range to.Dy() {
			row := ink.Pix[ink.PixOffset(to.Min.X, to.Min.Y+y):]
			for x := range to.Dx() {
				row[x] = max(row[x], atlas.RGBAAt(g.Source.Min.X+x, g.Source.Min.Y+y).A)
			}
		}
	})

	var disc []int
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y <= radius*(radius+1) {
				disc = append(disc, y*ink.Stride+x)
			}
		}
	}
	for i, alpha := range ink.Pix {
		// A pixel within the ink reaches no further than its neighbours do.
		if alpha > 0 && min(ink.Pix[i-1], ink.Pix[i+1], ink.Pix[i-ink.Stride], ink.Pix[i+ink.Stride]) < 255 {
			for _, offset := range disc {
				border.Pix[i+offset] = max(border.Pix[i+offset], alpha)
			}
		}
	}
	picture := image.NewRGBA(bounds)
	for i, alpha := range border.Pix {
		if ink.Pix[i] < 255 {
			*(*[4]uint8)(picture.Pix[4*i:]) = [4]uint8{alpha, alpha, alpha, alpha}
		}
	}
	return picture
}

// each visits the glyphs of a line, with where they lie.
func (f *Face) each(line string, visit func(g *Glyph, to image.Rectangle)) {
	var pen float64
	var last rune
	for _, r := range line {
		g := f.Glyph(r)
		pen += f.Kern(last, r)
		visit(g, g.Source.Sub(g.Source.Min).Add(g.Offset).Add(image.Pt(int(pen+0.5), 0)))
		pen, last = pen+g.Advance, r
	}
}
