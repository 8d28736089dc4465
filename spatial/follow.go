package spatial

import (
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
)

// hierarchy keeps children in their places. It looks only at the families in which something has moved.
type hierarchy struct {
	world      *ecs.World
	transforms *ecs.Component[Transform]
	offsets    *ecs.Component[Offset]
	parents    *ecs.Component[ecs.Parent]
	children   *ecs.Component[ecs.Children]
	changes    *ecs.Changes
	mirrors    Mirrors

	notes []familyNote // by entity index
	// held are the followers whose Transform or Offset may be written at any time, and touched those that have been.
	held, touched []ecs.Entity
}

// familyNote is a cache. It counts only for the entity that it names.
type familyNote struct {
	entity ecs.Entity
	// placed and mirror are what its children were last placed by, if known is set.
	placed      Transform
	mirror      Mirror
	known, held bool
}

func installHierarchy(w *ecs.World) {
	h := &hierarchy{world: w, transforms: ecs.Of[Transform](w), offsets: ecs.Of[Offset](w), parents: ecs.Of[ecs.Parent](w), children: ecs.Of[ecs.Children](w)}
	h.mirrors = Mirrors{ecs.Of[Mirror](w), ecs.NewQuery(w, ecs.All[Mirror](), ecs.IncludeFrozen(), ecs.IncludeDisabled()), h.offsets, h.parents}
	h.changes = ecs.NewChanges(internal.Private, h.offsets.Type(), h.transforms.Type(), h.offsets.Type(), h.mirrors.own.Type())
	w.OnRestore(func() { h.notes, h.held = h.notes[:0], h.held[:0] })
	w.AddSystems(ecs.Basic, ecs.PassiveSystem("spatial.Hierarchy", h))
}

func hierarchyOf(w *ecs.World) *hierarchy {
	Install(w)
	return ecs.Passive[*hierarchy](w)
}

func (h *hierarchy) noteOf(e ecs.Entity) *familyNote {
	for e.Index() >= len(h.notes) {
		h.notes = append(h.notes, familyNote{})
	}
	note := &h.notes[e.Index()]
	if note.entity != e {
		*note = familyNote{entity: e}
	}
	return note
}

// same compares bits, as the hash does.
func same(a, b *Transform) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y) &&
		math.Float64bits(a.Rotation) == math.Float64bits(b.Rotation)
}

// carry puts each descendant of parent that has an Offset in its place, and passes it to moved if that is set.
func (h *hierarchy) carry(parent ecs.Entity, moved func(ecs.Entity)) {
	at, children := h.transforms.Read(parent), h.children.Read(parent)
	if children == nil {
		return
	}
	note, mirror := h.noteOf(parent), h.mirrors.Of(parent)
	if note.known = at != nil; at != nil {
		note.placed, note.mirror = *at, mirror
	}
	for _, child := range *children {
		offset := h.offsets.Read(child)
		if offset == nil {
			continue // It is the root of its own descendants.
		}
		if h.place(child, at, mirror, offset) && moved != nil {
			moved(child)
		}
		h.carry(child, moved)
	}
}

// place is false if the child or its parent has no Transform.
func (h *hierarchy) place(child ecs.Entity, parent *Transform, mirror Mirror, offset *Offset) bool {
	transform := h.transforms.Read(child)
	if parent == nil || transform == nil {
		return false
	}
	if place := mirror.Apply(*parent, *offset); !same(transform, &place) {
		*transform = place
		h.changes.Rewrote(child)
	}
	return true
}

func (h *hierarchy) carryIfMoved(parent ecs.Entity) {
	if note, at := h.noteOf(parent), h.transforms.Read(parent); at == nil || !note.known || !same(at, &note.placed) || note.mirror != h.mirrors.Of(parent) {
		h.carry(parent, nil)
	}
}

func (h *hierarchy) follows(e ecs.Entity) bool {
	return h.offsets.Read(e) != nil && h.parents.Read(e) != nil
}

// follow puts one child in its place, unless it is in a family that is disabled.
func (h *hierarchy) follow(e ecs.Entity) {
	root := e
	for h.follows(root) {
		root = h.parents.Read(root).Entity
	}
	if root == e || !h.world.Enabled(root) {
		return
	}
	parent := h.parents.Read(e).Entity
	if h.place(e, h.transforms.Read(parent), h.mirrors.Of(parent), h.offsets.Read(e)); h.children.Read(e) != nil {
		h.carryIfMoved(e)
	}
}

func (h *hierarchy) takeChanges() {
	if h.changes.Begin() {
		for i := range h.notes {
			h.notes[i].known = false
		}
	}
	h.touched = h.touched[:0]
	h.held = slices.DeleteFunc(h.held, func(e ecs.Entity) bool { return !h.world.Alive(e) })
	h.changes.Visit(true, func(entities []ecs.Entity, lent, _ bool) {
		for _, e := range entities {
			if h.offsets.Read(e) == nil {
				continue
			}
			switch note := h.noteOf(e); {
			case note.held:
			case lent:
				note.held, h.held = true, append(h.held, e)
			default:
				h.touched = append(h.touched, e)
			}
		}
	})
}

// Follow is the system that keeps each child with an [Offset] in its place by
// its parent. It takes a name, since an order may hold it more than once.
func Follow(w *ecs.World, name string) ecs.System {
	h := hierarchyOf(w)
	// Frozen entities are still drawn, and may be new or have a new child.
	parents := ecs.NewQuery1[ecs.Children](w, ecs.IncludeFrozen())
	return ecs.System{Name: name, When: parents.Any, Update: func() { h.update(parents) }}
}

func (h *hierarchy) update(parents *ecs.Query1[ecs.Children]) {
	h.takeChanges()
	for chunk := range parents.Chunks() {
		if !h.follows(chunk.Entities[0]) {
			for _, e := range chunk.Entities {
				h.carryIfMoved(e)
			}
		}
	}
	for _, list := range [...][]ecs.Entity{h.held, h.touched} {
		for _, e := range list {
			h.follow(e)
		}
	}
}
