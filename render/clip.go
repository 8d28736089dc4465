package render

import (
	"image"

	"github.com/flintecs/flint/ecs"
	"github.com/hajimehoshi/ebiten/v2"
)

// drawClipped draws items, and keeps those in a list that scrolls within its window.
func (r *Renderer) drawClipped(order []ranked) {
	var scrolls, inWorld bool
	for _, e := range r.eachLayout() {
		if r.list.menus.Scrolling(e) != nil {
			scrolls, inWorld = true, inWorld || !r.view.Layout(e).OnScreen
		}
	}
	if !scrolls {
		r.drawItems(order)
		return
	}
	scrollerAt := func(i int) (list ecs.Entity) {
		if it := r.list.itemOf(order[i]); it.onScreen || inWorld {
			list = r.scrollerAbove(it.entity)
		}
		return list
	}
	for start, end := 0, 0; start < len(order); start = end {
		list := scrollerAt(start)
		for end++; end < len(order) && scrollerAt(end) == list; {
			end++
		}
		if list.IsZero() {
			r.drawItems(order[start:end])
		} else if outer, ok := r.narrow(r.windowOf(list)); ok {
			r.drawItems(order[start:end])
			r.widen(outer)
		}
	}
}

func (r *Renderer) scrollerAbove(e ecs.Entity) ecs.Entity {
	for parent := r.list.parents.Read(e); parent != nil; parent = r.list.parents.Read(parent.Entity) {
		if r.list.menus.Scrolling(parent.Entity) != nil {
			return parent.Entity
		}
	}
	return ecs.Entity{}
}

// ownWindow returns the target's pixels in which a list's children show.
func (r *Renderer) ownWindow(list ecs.Entity) box {
	it := item{entity: list, transform: r.list.transforms.Read(list), onScreen: r.view.Layout(list).OnScreen}
	if it.transform == nil {
		it.transform = &r.list.origin
	}
	place, window := r.place(&it), r.list.menus.Window(list)
	window.X, window.Y = window.X+place.at.X-it.transform.X, window.Y+place.at.Y-it.transform.Y
	return place.box(window)
}

// windowOf is ownWindow, less what the lists around it hide.
func (r *Renderer) windowOf(list ecs.Entity) box {
	window := r.ownWindow(list)
	if outer := r.scrollerAbove(list); !outer.IsZero() {
		return window.within(r.windowOf(outer))
	}
	return window
}

func (b box) within(outer box) box {
	return box{max(b.left, outer.left), max(b.top, outer.top), min(b.right, outer.right), min(b.bottom, outer.bottom)}
}

// narrow clips all that is drawn to an area, until widen is given its result. It is false, and does nothing, if none of the area shows.
func (r *Renderer) narrow(area box) (outer clipping, ok bool) {
	area = area.within(r.clip)
	pixels := image.Rect(int(snap(area.left)), int(snap(area.top)), int(snap(area.right)), int(snap(area.bottom)))
	if !(area.left < area.right && area.top < area.bottom) || pixels.Empty() {
		return outer, false
	}
	r.batch.flush()
	outer = clipping{r.batch.target, r.clip}
	r.batch.target, r.clip = r.scissor(pixels), area
	return outer, true
}

func (r *Renderer) widen(outer clipping) {
	r.batch.flush()
	r.batch.target, r.clip = outer.target, outer.area
}

// scissors are the parts of the target that a frame has drawn into, in order. The next frame is likely to need the same.
type scissors struct {
	parts []struct{ of, image *ebiten.Image }
	used  int
}

func (r *Renderer) scissor(pixels image.Rectangle) *ebiten.Image {
	s := &r.scissors
	if s.used == len(s.parts) {
		s.parts = append(s.parts, struct{ of, image *ebiten.Image }{})
	}
	part := &s.parts[s.used]
	if s.used++; part.of != r.whole || part.image.Bounds() != pixels {
		if part.of == r.whole {
			part.image.Recycle()
		}
		part.of, part.image = r.whole, r.whole.RecyclableSubImage(pixels)
	}
	return part.image
}

type clipping struct {
	target *ebiten.Image
	area   box
}
