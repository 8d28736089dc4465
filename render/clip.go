package render

import (
	"image"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/flintecs/flint/view/layout"
	"github.com/hajimehoshi/ebiten/v2"
)

// menus is what package view tells of controls and Layouts.
type menus interface {
	Control(ecs.Entity) (view.Control, bool)
	Value(ecs.Entity) (codec.Value, bool)
	Well(view.Control, view.Rect) view.Rect
	TextSlot(ecs.Entity) (size spatial.Vec, align float64, ok bool)
	Scrolling(ecs.Entity) *layout.Layout
	Window(ecs.Entity) view.Rect
	LayerOf(ecs.Entity) int
	Outermost(ecs.Entity) ecs.Entity
}

// layouts is what the renderer keeps about Layouts.
type layouts struct {
	all      *ecs.Component[layout.Layout]
	children *ecs.Component[ecs.Children]
	found    []ecs.Entity
	// extents has the size of each one's content after the last tick, and spare is the map for the next.
	extents, spare map[ecs.Entity]extent
}

type extent struct {
	size, overflow spatial.Vec
	children       int
}

func (l *layouts) init(w *ecs.World) {
	l.all, l.children = ecs.Of[layout.Layout](w), ecs.Of[ecs.Children](w)
	l.extents, l.spare = map[ecs.Entity]extent{}, map[ecs.Entity]extent{}
}

func (r *Renderer) eachLayout() []ecs.Entity {
	r.layouts.found = r.list.queries[scrollbarKind].AppendEntities(r.layouts.found[:0])
	return r.layouts.found
}

// cutRearranged shows a menu whose children have come or gone in its new order at once, and not on its way there.
func (r *Renderer) cutRearranged() {
	l := &r.layouts
	for _, e := range r.eachLayout() {
		now := extent{size: l.all.Read(e).Size, overflow: l.all.Read(e).Overflow}
		for _, child := range l.childrenOf(e) {
			if r.w.Enabled(child) {
				now.children = now.children*31 + child.Index()
			}
		}
		if l.spare[e] = now; l.extents[e] != now {
			r.cutFamily(r.list.menus.Outermost(e))
		}
	}
	l.extents, l.spare = l.spare, l.extents
	clear(l.spare)
}

func (l *layouts) childrenOf(e ecs.Entity) ecs.Children {
	if children := l.children.Read(e); children != nil {
		return *children
	}
	return nil
}

func (r *Renderer) cutFamily(parent ecs.Entity) {
	for _, e := range r.layouts.childrenOf(parent) {
		if i := e.Index(); i < len(r.motion.tracks) {
			r.motion.tracks[i].dx, r.motion.tracks[i].dy = 0, 0
		}
		r.cutFamily(e)
	}
}

// drawClipped draws items, and keeps those in a list that scrolls within its window.
func (r *Renderer) drawClipped(order []ranked) {
	var inWorld, onScreen bool
	for _, e := range r.eachLayout() {
		if r.list.menus.Scrolling(e) != nil {
			onScreen, inWorld = true, inWorld || !r.view.Layout(e).OnScreen
		}
	}
	if !onScreen {
		r.drawItems(order)
		return
	}
	scrollerAt := func(i int) (list ecs.Entity) {
		if it := &r.list.items[order[i].item]; it.onScreen || inWorld {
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
	pixels := image.Rectangle{image.Pt(int(snap(area.left)), int(snap(area.top))), image.Pt(int(snap(area.right)), int(snap(area.bottom)))}
	if !(area.left < area.right && area.top < area.bottom) || pixels.Empty() {
		return outer, false
	}
	r.batch.flush()
	outer = clipping{r.batch.target, r.clip}
	r.batch.target, r.clip = r.batch.target.RecyclableSubImage(pixels), area
	return outer, true
}

func (r *Renderer) widen(outer clipping) {
	r.batch.flush()
	r.batch.target.Recycle()
	r.batch.target, r.clip = outer.target, outer.area
}

type clipping struct {
	target *ebiten.Image
	area   box
}
