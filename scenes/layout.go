package scenes

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
)

// layout lists the entities of a scene or a prefab in the order they are made, parents before their children.
type layout struct {
	entities []planned
	names    map[string]int32
}

// planned is an entity that is yet to be made.
type planned struct {
	*template
	// fullName has the names of its includes and parents in front. It may be local.
	fullName string
	scope    *scope
	parent   int32 // or noParent
	ui       bool
	persists bool // it or an ancestor is Persistent
}

const noParent = -1

// local starts the full name of a child whose prefab instance has no name. Only its own family can refer to it.
// No file can spell this, as it is not UTF-8.
const local = "\xff"

// worldName returns what the world calls the entity, if anything.
func (p *planned) worldName() string {
	if strings.HasPrefix(p.fullName, local) {
		return ""
	}
	return p.fullName
}

// scope is where a name is looked up first: among an entity's children, or in an included file.
type scope struct {
	prefix string
	offset spatial.Vec // of the includes
	outer  *scope
}

// find returns the entity that the entity from means by a name.
func (l *layout) find(from int32, name string) (int32, bool) {
	for s := l.entities[from].scope; s != nil; s = s.outer {
		if i, ok := l.names[s.prefix+name]; ok {
			return i, true
		}
	}
	if parent := l.entities[from].parent; name == ".." && parent != noParent {
		return parent, true
	}
	return from, name == "."
}

func (r *reader) layFile(l *layout, f *sceneFile, in *scope) {
	for _, p := range f.parts {
		for _, t := range p.entities {
			r.lay(l, planned{template: t, scope: in, parent: noParent, ui: p.ui})
		}
		if p.file != nil && r.Spend(p.at, int64(64+len(in.prefix)+len(p.name))) {
			offset := spatial.Vec{X: in.offset.X + p.offset.X, Y: in.offset.Y + p.offset.Y}
			inner := &scope{in.prefix + p.name + "/", offset, in}
			if p.bare {
				inner.prefix, inner.outer = in.prefix, in.outer
			}
			r.layFile(l, p.file, inner)
		}
	}
}

// lay adds an entity and its descendants.
func (r *reader) lay(l *layout, p planned) {
	if r.Stopped() {
		return
	}
	self := int32(len(l.entities))
	if p.name != "" && r.Spend(p.at, int64(len(p.scope.prefix)+len(p.name))) {
		p.fullName = p.scope.prefix + p.name
		if _, taken := l.names[p.fullName]; taken {
			r.Fault(p.at.Child("name"), "the name "+quote(p.name)+" is used twice; names are unique in a scene")
		} else {
			l.names[p.fullName] = self
		}
	}
	p.persists = p.persists || p.find(r.types.persistent) != nil
	if p.parent == noParent && !p.ui && p.scope.offset != (spatial.Vec{}) {
		if at, ok := r.types.transformOf(p.template); ok && max(math.Abs(at.X+p.scope.offset.X), math.Abs(at.Y+p.scope.offset.Y)) > spatial.MaxMagnitude {
			r.Fault(p.at, "with the offset of its include, this entity's position "+codec.TooBig)
		}
	}
	switch {
	case len(p.children) == 0:
	case p.fullName != "":
		p.scope = &scope{p.fullName + "/", p.scope.offset, p.scope}
	case !p.ownChildren:
		p.scope = &scope{local + strconv.Itoa(int(self)) + "/", p.scope.offset, p.scope}
	}
	l.entities = append(l.entities, p)
	for _, child := range p.children {
		r.lay(l, planned{template: child, scope: p.scope, parent: self, ui: p.ui, persists: p.persists})
	}
}

// layPrefab lays out one instance of a prefab, with no name.
func (r *reader) layPrefab(p *prefab) *layout {
	l := &layout{names: map[string]int32{}}
	instance := *p.template
	instance.prefab, instance.ownChildren = p, false
	if len(instance.children) > 0 && instance.find(r.types.transform) == nil {
		// Whoever spawns it gives it a place afterwards, and its children must be ready to follow.
		instance.values = append(slices.Clip(instance.values), &value{typ: r.types.transform, pointer: &spatial.Transform{}})
	}
	r.lay(l, planned{template: &instance, scope: &scope{}, parent: noParent})
	return l
}

func (reg *registry) transformOf(t *template) (spatial.Transform, bool) {
	if v := t.find(reg.transform); v != nil {
		return *v.pointer.(*spatial.Transform), true
	}
	return spatial.Transform{}, false
}

// mirrorOf is [spatial.Mirrors.Of] for a planned entity.
func (reg *registry) mirrorOf(l *layout, i int32) (mirror spatial.Mirror) {
	p := &l.entities[i]
	if v := p.find(reg.mirror); v != nil {
		mirror = *v.pointer.(*spatial.Mirror)
	}
	if p.parent != noParent {
		above := reg.mirrorOf(l, p.parent)
		mirror.Y = mirror.Y != (above.X != above.Y)
	}
	return mirror
}

// placeOf returns where a planned entity starts in the world, and false if neither it nor an ancestor has a Transform.
func (reg *registry) placeOf(l *layout, i int32) (spatial.Transform, bool) {
	p := &l.entities[i]
	own, placed := reg.transformOf(p.template)
	if p.parent != noParent {
		if outer, ok := reg.placeOf(l, p.parent); ok {
			return reg.mirrorOf(l, p.parent).Apply(outer, spatial.Offset(own)), true
		}
	}
	if placed && !p.ui && p.scope.offset != (spatial.Vec{}) {
		own.X, own.Y = own.X+p.scope.offset.X, own.Y+p.scope.offset.Y
	}
	return own, placed
}
