package render

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/flintecs/flint/view/layout"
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
	Translate(key string) (string, bool)
	Language() string
}

// layouts is what the renderer keeps about Layouts.
type layouts struct {
	all      *ecs.Component[layout.Layout]
	children *ecs.Component[ecs.Children]
	found    []ecs.Entity
	// extents tells how each one stood after the last tick, and spare is the map for the next.
	extents, spare map[ecs.Entity]extent
}

type extent struct {
	size, overflow spatial.Vec
	// children digests which are enabled.
	children int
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
