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
	whole, f := box{0, 0, t.width, t.height}, t.sheet.NineSlice()
	if f != nil {
		t, whole = t.page(f.Page), boxOf(f.Stored)
	}
	across, down := evenBorder(whole.right-whole.left, border), evenBorder(whole.bottom-whole.top, border)
	if f != nil && border == 0 {
		across = [2]float64{float64(f.Center.Min.X), float64(f.Size.X - f.Center.Max.X)}
		down = [2]float64{float64(f.Center.Min.Y), float64(f.Size.Y - f.Center.Max.Y)}
	}
	us, xs := cutInThree(whole.left, whole.right, across, area.left, area.right, magnified)
	vs, ys := cutInThree(whole.top, whole.bottom, down, area.top, area.bottom, magnified)
	for row := range 3 {
		for column := range 3 {
			if to := (box{xs[column], ys[row], xs[column+1], ys[row+1]}); to.left < to.right && to.top < to.bottom {
				r.batch.upright(t, to, box{us[column], vs[row], us[column+1], vs[row+1]}, p)
			}
		}
	}
}

func evenBorder(size float64, border int) [2]float64 {
	cut := min(cmp.Or(float64(border), math.Floor(size/3)), math.Floor((size-1)/2))
	return [2]float64{cut, cut}
}

// cutInThree cuts an image, and the stretch that it covers, in three along one axis. Borders shrink to fit.
func cutInThree(low, high float64, borders [2]float64, start, end, magnified float64) (from, to [4]float64) {
	before, after := borders[0]*magnified, borders[1]*magnified
	if both := before + after; both > 0 && both > end-start {
		before, after = (end-start)*(before/both), (end-start)*(after/both)
	}
	return [...]float64{low, low + borders[0], high - borders[1], high}, [...]float64{start, start + before, end - after, end}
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
