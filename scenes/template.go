package scenes

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// maxInheritance bounds a chain of prefabs.
const maxInheritance = 1000

// template is an entity or a prefab as a file gives it, merged with its prefab.
type template struct {
	at       jsondoc.Value
	name     string
	prefab   *prefab
	values   []*value
	children []*template
	// ownChildren is set if the children are written here and not in a prefab.
	ownChildren bool
	disabled    bool
	size        size
}

// size is what a template or a file comes to when it is made. It is known before anything is.
type size struct {
	entities, depth int32
	bytes           int64
}

// grow adds a part to a size, and stops the reading once that passes a limit.
func (r *reader) grow(s *size, at jsondoc.Value, part size) {
	if r.halted {
		return
	}
	s.entities, s.bytes, s.depth = s.entities+part.entities, s.bytes+part.bytes, max(s.depth, part.depth)
	if s.entities > ecs.MaxEntities {
		r.halt(at, tooManyEntities)
	} else if s.bytes > maxBytes {
		r.halt(at, tooManyBytes)
	}
}

// find returns the template's value of a type, or nil.
func (t *template) find(typ *codec.Type) *value {
	for _, v := range t.values {
		if v.typ == typ {
			return v
		}
	}
	return nil
}

// prefab is one entry of the manifest's "prefabs".
type prefab struct {
	name string
	at   jsondoc.Value
	// template is nil until it is read, and after a fault that leaves nothing to read.
	template  *template
	read      bool
	ancestors int
	links     []link
}

// prefab returns the prefab that a string names, and reads it first if need be.
func (r *reader) prefab(at jsondoc.Value) *prefab {
	if !at.Exists() || !r.decode.Expect(at, jsondoc.String) || at.Text() == "" {
		return nil
	}
	p := r.game.prefabs[at.Text()]
	if p == nil {
		r.unknown(at, "prefab", at.Text(), r.game.prefabNames)
		return &prefab{}
	}
	r.readPrefab(p, at)
	if last := len(r.links) - 1; last < 0 || r.links[last].kind != instanceLink || r.links[last].name != p.name {
		r.links = append(r.links, link{instanceLink, p.name, at})
	}
	return p
}

func (r *reader) readPrefab(p *prefab, namedAt jsondoc.Value) {
	if p.read || !r.enter(namedAt, "prefab", p.name, maxInheritance) {
		return
	}
	outer := r.links
	r.links = nil
	known := []string{"prefab", "components", "children", "enabled"}
	if p.at.Order() == 0 { // a file of its own
		known = append(known, "format", "$schema")
	}
	if found, ok := r.keys(p.at, known...); ok {
		p.template = r.merge(p.at, found, true)
		if base := p.template.prefab; base != nil {
			if p.ancestors = base.ancestors + 1; p.ancestors > maxInheritance {
				r.halt(p.at, tooDeep("prefab", maxInheritance))
			}
		}
	}
	p.links, p.read, r.links = r.links, true, outer
	r.leave()
}

// entities reads a list of entities, and adds what they come to.
func (r *reader) entities(list jsondoc.Value, total *size) []*template {
	if !r.isList(list) {
		return nil
	}
	n := list.Len()
	if r.templates += n; r.templates > ecs.MaxEntities {
		r.halt(list, tooManyEntities)
		return nil
	}
	templates := make([]*template, 0, n)
	for i, item := range list.Items() {
		if r.halted = r.halted || i%1024 == 0 && r.ctx.Err() != nil; r.Stopped() {
			break
		}
		if found, ok := r.keys(item, "prefab", "components", "children", "enabled", "name"); ok {
			t := r.merge(item, found, false)
			t.name = r.text(found[4])
			r.grow(total, item, t.size)
			templates = append(templates, t)
		}
	}
	return templates
}

// overrideChildren writes an object of changes over inherited children, by their names. null removes one.
func (r *reader) overrideChildren(inherited []*template, from jsondoc.Value) []*template {
	children := slices.Clone(inherited)
	r.decode.Entries(from, func(name string, member jsondoc.Value) {
		i := slices.IndexFunc(children, func(child *template) bool { return child.name == name && name != "" })
		if i < 0 {
			var names []string
			for _, child := range children {
				names = append(names, child.name)
			}
			r.Fault(member, "its prefab has no child "+quote(name)+suggest.Hint(name, slices.DeleteFunc(names, func(n string) bool { return n == "" }))+
				"; to give it children of its own, write a list")
		} else if member.Kind() == jsondoc.Null {
			children = slices.Delete(children, i, i+1)
		} else if keys, ok := r.keys(member, "components", "children", "enabled"); ok {
			base := children[i]
			changed := &template{at: member, name: name, prefab: base.prefab, ownChildren: base.ownChildren}
			children[i] = r.mergeOver(changed, base, given{1: keys[0], keys[1], keys[2]}, false)
		}
	})
	return children
}

// merge reads an entity or a prefab over the prefab that it names. Only a prefab may be partial.
func (r *reader) merge(at jsondoc.Value, found given, partial bool) *template {
	t := &template{at: at, prefab: r.prefab(found[0])}
	if t.prefab == nil {
		return r.mergeOver(t, nil, found, partial)
	}
	return r.mergeOver(t, t.prefab.template, found, partial)
}

func (r *reader) mergeOver(t, base *template, found given, partial bool) *template {
	at, components, children, enabled := t.at, found[1], found[2], found[3]
	baseFailed := t.prefab != nil && base == nil
	if base != nil {
		t.values, t.children, t.disabled = base.values, base.children, base.disabled
	}
	if enabled.Exists() && r.decode.Expect(enabled, jsondoc.Bool) {
		t.disabled = enabled.Raw() == "false"
	}
	if components.Exists() {
		t.values = r.override(codec.Lasting, t.values, components)
	}
	if children.Exists() && children.Kind() != jsondoc.Object {
		t.children, t.ownChildren = r.entities(children, &t.size), true
	} else {
		if children.Exists() && !baseFailed {
			t.children = r.overrideChildren(t.children, children)
		}
		for _, child := range t.children {
			r.grow(&t.size, at, child.size)
		}
	}
	own := size{entities: 1, depth: t.size.depth + 1}
	for _, v := range t.values {
		own.bytes += v.weight
		for _, f := range v.violations {
			if f.alone || !partial && (!baseFailed || f.missing == "") {
				r.problems.add(f.problem)
			}
		}
	}
	if r.grow(&t.size, at, own); own.depth > jsondoc.MaxDepth {
		r.halt(at, tooDeep("child", jsondoc.MaxDepth))
	}
	return t
}

// override returns inherited values with an object of components or config sections written over them.
func (r *reader) override(role codec.Role, inherited []*value, from jsondoc.Value) []*value {
	values := append(make([]*value, 0, len(inherited)+2), inherited...)
	r.decode.Named(role, from, func(t *codec.Type, member jsondoc.Value) {
		i := slices.IndexFunc(values, func(v *value) bool { return v.typ == t })
		switch isNull := member.Kind() == jsondoc.Null; {
		case isNull && i >= 0:
			r.overridden[values[i]] = true
			values = slices.Delete(values, i, i+1)
		case isNull:
		case i >= 0:
			values[i] = r.value(t, values[i], member)
		default:
			values = append(values, r.value(t, nil, member))
		}
	})
	return values
}

// config returns inherited sections with a file's "config" written over them.
func (r *reader) config(inherited []*value, from jsondoc.Value) []*value {
	if !from.Exists() {
		return inherited
	}
	r.decode.Scripts = nil
	sections := r.override(codec.Config, inherited, from)
	r.decode.Scripts = r
	for _, v := range sections {
		r.report(v)
		for _, e := range v.references {
			r.Fault(r.reference(e).at, "config cannot refer to an entity: it applies before any exists")
		}
	}
	return sections
}
