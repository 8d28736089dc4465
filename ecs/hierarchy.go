package ecs

import (
	"cmp"
	"fmt"
	"slices"
)

// Parent is on each child entity. Read it freely, and change it only through [World.SetParent].
type Parent struct {
	Entity Entity `json:"entity"`
}

// Children lists an entity's children, oldest first. Read it freely, and change
// it only through [World.SetParent].
type Children []Entity

// SetParent makes child a child of parent, to be destroyed with it, and moves it
// to the parent's overlay. The zero Entity for parent frees the child. It does
// nothing if either is dead.
func (w *World) SetParent(child, parent Entity) {
	later := w.deferFor(child)
	if later == nil && w.Pending(parent) {
		later = w.deferFor(parent)
	}
	if later != nil {
		later.SetParent(child, parent)
		return
	}
	if !w.Alive(child) || !parent.IsZero() && !w.Alive(parent) {
		return
	}
	if parent.IsZero() {
		w.leaveParent(child)
		w.parents.Remove(child)
		return
	}
	// Only an entity that has children can be above another.
	if child == parent || w.children.Stored(child) != nil && w.descendsFrom(parent, child) {
		panic(fmt.Sprintf("ecs: SetParent would make %s its own ancestor; free %s from its parent first", w.Describe(child), w.Describe(parent)))
	}
	w.leaveParent(child)
	w.parents.Add(child, Parent{parent})
	w.touch(child)
	w.tableOf(child).version++ // A cache may hold what follows from an entity's ancestors.
	if list := w.children.Stored(parent); list != nil {
		*list = append(*list, child)
	} else {
		w.children.Add(parent, Children{child})
	}
	if w.depth > 0 && w.OverlayOf(child) != w.OverlayOf(parent) {
		w.moveToOverlay(child, w.OverlayOf(parent))
	}
}

func (w *World) parentOf(e Entity) Entity {
	if p := w.parents.Stored(e); p != nil {
		return p.Entity
	}
	return Entity{}
}

func (w *World) descendsFrom(e, ancestor Entity) bool {
	for !e.IsZero() && e != ancestor {
		e = w.parentOf(e)
	}
	return e == ancestor
}

// leaveParent takes e off its parent's list.
func (w *World) leaveParent(e Entity) {
	if list := w.children.Stored(w.parentOf(e)); list != nil {
		if i := w.indexOfChild(*list, e); i >= 0 {
			*list = list.without(i)
		}
	}
}

// leaveParentDying is leaveParent for an entity that is being destroyed. In a batch, a long list is cleared of
// its dead once, at the end, so that the cost is not the square of their number.
func (w *World) leaveParentDying(e Entity) {
	const long = 2048
	parent := w.parentOf(e)
	if list := w.children.Stored(parent); w.batches == 0 || list == nil || len(*list) < long {
		w.leaveParent(e)
	} else if !slices.Contains(w.staleParents, parent) {
		w.staleParents = append(w.staleParents, parent)
	}
}

// inBatch runs f, which may destroy n entities.
func (w *World) inBatch(n int, f func()) {
	const many = 64
	if n < many {
		f()
		return
	}
	w.batches++
	defer func() {
		w.batches--
		for _, parent := range w.staleParents {
			if list := w.children.Stored(parent); list != nil {
				*list = slices.DeleteFunc(*list, func(e Entity) bool { return !w.Alive(e) })
			}
		}
		w.staleParents = w.staleParents[:0]
	}()
	f()
}

// indexOfChild returns e's place in list, or -1.
func (w *World) indexOfChild(list Children, e Entity) int {
	// Children are nearly always in creation order.
	i, _ := slices.BinarySearchFunc(list, w.Order(e), func(child Entity, order int) int { return cmp.Compare(w.Order(child), order) })
	if i < len(list) && list[i] == e {
		return i
	}
	// The oldest and the newest are the likeliest to leave.
	for first, last := 0, len(list)-1; first <= last; first, last = first+1, last-1 {
		if list[first] == e {
			return first
		} else if list[last] == e {
			return last
		}
	}
	return -1
}

// without removes the child at i, by shifting the shorter side. Shifting the front gives up capacity, which a later
// append must allocate again, so only a long list that has room to spare does it.
func (c Children) without(i int) Children {
	const long, spare = 2048, 64
	if i >= len(c)/2 || len(c) < long || cap(c)-len(c) < spare {
		return slices.Delete(c, i, i+1)
	}
	copy(c[1:], c[:i])
	return c[1:]
}

// appendFamily appends root and its descendants, parents before their children.
func (w *World) appendFamily(family []Entity, root Entity) []Entity {
	next := len(family)
	for family = append(family, root); next < len(family); next++ {
		if list := w.children.Stored(family[next]); list != nil {
			for _, child := range *list {
				if w.parentOf(child) == family[next] {
					family = append(family, child)
				}
			}
		}
	}
	return family
}
