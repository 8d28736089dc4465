package render

import (
	"cmp"

	"github.com/flintecs/flint/view"
)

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
