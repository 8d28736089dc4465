package render

import (
	"cmp"
	"math"

	"github.com/flintecs/flint/view"
)

// A Panel with neither a colour nor an image has an edge, so that one stands out from another.
const panelColor, panelEdge view.Color = "#1b1d2b", "#3d4466"

func (r *Renderer) drawPanel(it *item, p *view.Panel) {
	if p.Hidden {
		return
	}
	place := r.place(it)
	area := place.area(p.Width, p.Height)
	if l := r.layouts.all.Read(it.entity); l != nil {
		area = place.area(l.Size.X, l.Size.Y)
	}
	switch {
	case p.Image != "":
		r.drawNineSlice(p.Image, p.Border, area, place.scale, paintOf(p.Color.RGBA()))
	case p.Color != "":
		r.fill(area, paintOf(p.Color.RGBA()))
	default:
		r.fill(area, paintOf(panelColor.RGBA()))
		r.outline(area, place.scale, paintOf(panelEdge.RGBA()))
	}
}

// outline draws a line within the edges of an area.
func (r *Renderer) outline(area box, width float64, p paint) {
	line := max(1, math.Round(width))
	r.fill(box{area.left, area.top, area.right, area.top + line}, p)
	r.fill(box{area.left, area.bottom - line, area.right, area.bottom}, p)
	r.fill(box{area.left, area.top + line, area.left + line, area.bottom - line}, p)
	r.fill(box{area.right - line, area.top + line, area.right, area.bottom - line}, p)
}

// drawNineSlice stretches an image over an area, but for its border, which is only magnified.
func (r *Renderer) drawNineSlice(path string, border int, area box, magnified float64, p paint) {
	if !r.shows(area) {
		return
	}
	t := r.texture(path)
	us, xs := cutInThree(t.width, border, area.left, area.right, magnified)
	vs, ys := cutInThree(t.height, border, area.top, area.bottom, magnified)
	for row := range 3 {
		for column := range 3 {
			if to := (box{xs[column], ys[row], xs[column+1], ys[row+1]}); to.left < to.right && to.top < to.bottom {
				r.batch.upright(t, to, box{us[column], vs[row], us[column+1], vs[row+1]}, p)
			}
		}
	}
}

// cutInThree cuts an image, and the stretch that it covers, in three along one axis.
func cutInThree(size float64, border int, start, end, magnified float64) (from, to [4]float64) {
	cut := min(cmp.Or(float64(border), math.Floor(size/3)), math.Floor((size-1)/2))
	edge := min(cut*magnified, (end-start)/2)
	return [...]float64{0, cut, size - cut, size}, [...]float64{start, start + edge, end - edge, end}
}

// drawScrollbars shows that a list has more, and where in it the player is.
func (r *Renderer) drawScrollbars(it *item) {
	l := r.list.menus.Scrolling(it.entity)
	if l == nil {
		return
	}
	window, unit := r.ownWindow(it.entity), r.place(it).scale
	track, thumb := white().faded(0.12), white().faded(0.55)
	if state := r.view.ButtonState(it.entity); state == view.ButtonFocused || state == view.ButtonHeld {
		thumb = white()
	}
	thumbIn := func(start, end, scroll, overflow float64) (from, to float64) {
		room := end - start
		length := min(room, max(8*unit, room*room/(room+overflow*unit)))
		from = start + (room-length)*max(0, min(1, scroll/overflow))
		return from, from + length
	}
	if l.Overflow.Y > 0 {
		bar := box{window.right + 3*unit, window.top, window.right + 6*unit, window.bottom}
		r.fill(bar, track)
		bar.top, bar.bottom = thumbIn(bar.top, bar.bottom, l.Scroll.Y, l.Overflow.Y)
		r.fill(bar, thumb)
	}
	if l.Overflow.X > 0 {
		bar := box{window.left, window.bottom + 3*unit, window.right, window.bottom + 6*unit}
		r.fill(bar, track)
		bar.left, bar.right = thumbIn(bar.left, bar.right, l.Scroll.X, l.Overflow.X)
		r.fill(bar, thumb)
	}
}
