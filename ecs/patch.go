package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// FieldPatch is some fields of a lasting component. [Patch] makes one.
type FieldPatch struct {
	value  Firings `holds:"lasting"`
	fields []string
}

// Patch returns an override for [World.Spawn] that writes only the named fields of value, and leaves the
// prefab's others:
//
//	w.Spawn("goblin", ecs.Patch(gameplay.Health{Points: 1}, "Points"))
//
// The spawn fails if the prefab lacks the component.
func Patch(value any, field string, more ...string) FieldPatch {
	return FieldPatch{Firings{value}, append([]string{field}, more...)}
}

// keep returns a copy that shares nothing with the caller, and that names its fields as saves do.
func (p FieldPatch) keep(w *World) FieldPatch {
	t := w.typeOfValue(p.value[0], KindLasting, "Patch")
	kept := FieldPatch{value: Firings{t.copyOf(p.value[0])}}
	for _, path := range p.fields {
		saved, ok := t.layout.savedPath(path)
		if !ok {
			panic(fmt.Sprintf("ecs: Patch: %s has no field %q to write; give its Go name, as in \"Points\" or \"Offset.X\"", t.name, path))
		}
		kept.fields = append(kept.fields, saved)
	}
	return kept
}

// savedPath translates a path of Go names, which may skip embedded structs.
func (l *layout) savedPath(path string) (string, bool) {
	var names []string
	for name := range strings.SplitSeq(path, ".") {
		if l.kind != reflect.Struct {
			return "", false
		}
		declared, ok := l.typ.FieldByName(name)
		if !ok {
			return "", false
		}
		for _, i := range declared.Index {
			if l.kind != reflect.Struct || l.fields[i].layout == nil {
				return "", false
			}
			names, l = append(names, l.fields[i].names[0]), l.fields[i].layout
		}
	}
	return strings.Join(names, "."), true
}

// fieldAt follows a saved path. It returns nil if the type no longer has that field.
func (l *layout) fieldAt(path string) (_ *layout, offset uintptr) {
	for name := range strings.SplitSeq(path, ".") {
		i := l.fieldNamed(name)
		if i < 0 {
			return nil, 0
		}
		l, offset = l.fields[i].layout, offset+l.fields[i].offset
	}
	return l, offset
}

// copyOf returns a deep copy of a T or a *T, as a T.
func (t *Type) copyOf(value any) any {
	cell := t.ops.alloc(1)
	t.store(cell, value)
	return t.layout.valueAt(cell).Interface()
}

func (p FieldPatch) apply(w *World, e Entity) error {
	for _, value := range p.value {
		t, from := w.unboxed(value)
		t.layout.detachAll(from, 1)
		to := t.Pointer(0, e)
		if to == nil {
			return fmt.Errorf("it has no %s to patch; give the whole component instead", t.name)
		}
		for _, path := range p.fields {
			if l, offset := t.layout.fieldAt(path); l != nil {
				l.valueAt(unsafe.Add(to, offset)).Set(l.valueAt(unsafe.Add(from, offset)))
			}
		}
	}
	return nil
}

// Patched is for a prefab's build function. It reports whether patches alone will change the instance's t
// afterwards, and whether they will write what lies at an offset in it.
func (w *World) Patched(_ private, t *Type, offset uintptr) (component, field bool) {
	for _, override := range w.serving {
		if w.TypeOf(override) == t {
			return false, false
		}
		if p, ok := override.(FieldPatch); ok && len(p.value) > 0 && w.TypeOf(p.value[0]) == t {
			component, field = true, field || slices.ContainsFunc(p.fields, func(path string) bool {
				l, start := t.layout.fieldAt(path)
				return l != nil && offset >= start && offset < start+l.size
			})
		}
	}
	return component, field
}
