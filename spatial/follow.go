package spatial

import "github.com/flintecs/flint/ecs"

// hierarchy reads parents, children and their places.
type hierarchy struct {
	transforms *ecs.Component[Transform]
	offsets    *ecs.Component[Offset]
	children   *ecs.Component[ecs.Children]
}

func hierarchyOf(w *ecs.World) hierarchy {
	return hierarchy{ecs.Of[Transform](w), ecs.Of[Offset](w), ecs.Of[ecs.Children](w)}
}

// carry puts each descendant of parent that has an Offset in its place, and passes it to moved if that is set.
func (f hierarchy) carry(parent ecs.Entity, moved func(ecs.Entity)) {
	at, children := f.transforms.Get(parent), f.children.Get(parent)
	if children == nil {
		return
	}
	for _, child := range *children {
		offset, transform := f.offsets.Get(child), f.transforms.Get(child)
		if offset == nil {
			continue // It is the root of its own descendants.
		}
		if at != nil && transform != nil {
			*transform = at.Apply(*offset)
			if moved != nil {
				moved(child)
			}
		}
		f.carry(child, moved)
	}
}

// Follow is the system that keeps each child with an [Offset] in its place by
// its parent. It takes a name, since an order may hold it more than once.
func Follow(w *ecs.World, name string) ecs.System {
	f, parents := hierarchyOf(w), ecs.Of[ecs.Parent](w)
	// Frozen entities are still drawn, and may be new or have a new child.
	roots := ecs.NewQuery2[ecs.Children, Offset](w, ecs.Optional[Offset](), ecs.IncludeFrozen())
	return roots.System(name, func(e ecs.Entity, _ *ecs.Children, offset *Offset) {
		if offset == nil || parents.Get(e) == nil {
			f.carry(e, nil)
		}
	})
}
