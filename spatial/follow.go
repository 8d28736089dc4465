package spatial

import "github.com/flintecs/flint/ecs"

// family reads the hierarchy and the places in it.
type family struct {
	transforms *ecs.Component[Transform]
	offsets    *ecs.Component[Offset]
	children   *ecs.Component[ecs.Children]
}

func familyOf(w *ecs.World) family {
	return family{ecs.Of[Transform](w), ecs.Of[Offset](w), ecs.Of[ecs.Children](w)}
}

// carry puts each descendant of parent that has an Offset in its place, and passes it to moved if that is set.
func (f family) carry(parent ecs.Entity, moved func(ecs.Entity)) {
	at, children := f.transforms.Get(parent), f.children.Get(parent)
	if children == nil {
		return
	}
	for _, child := range *children {
		offset, transform := f.offsets.Get(child), f.transforms.Get(child)
		if offset == nil {
			continue // It leads a family of its own.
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
	f, parents := familyOf(w), ecs.Of[ecs.Parent](w)
	leaders := ecs.NewQuery2[ecs.Children, Offset](w, ecs.Optional[Offset]())
	system := leaders.System(name, func(e ecs.Entity, _ *ecs.Children, offset *Offset) {
		if offset == nil || parents.Get(e) == nil {
			f.carry(e, nil)
		}
	})
	system.When = leaders.Any
	return system
}
