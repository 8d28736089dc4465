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
	var names []string
	for i := range t.layout.fields {
		names = append(names, t.layout.typ.Field(i).Name)
	}
	for _, name := range p.fields {
		i := slices.Index(names, name)
		if i < 0 || t.layout.fields[i].layout == nil {
			panic(fmt.Sprintf("ecs: Patch: %s has no field %q to write; name one of %s", t.name, name, strings.Join(names, ", ")))
		}
		kept.fields = append(kept.fields, t.layout.fields[i].names[0])
	}
	return kept
}

// copyOf returns a deep copy of a T or a *T, as a T.
func (t *Type) copyOf(value any) any {
	cell := t.ops.alloc(1)
	t.store(cell, value)
	return t.layout.valueAt(cell).Interface()
}

// each visits the fields that the game still has.
func (p FieldPatch) each(w *World, visit func(t *Type, f *field, value unsafe.Pointer)) {
	for _, value := range p.value {
		t, cell := w.unboxed(value)
		t.layout.detachAll(cell, 1)
		for _, name := range p.fields {
			if i := t.layout.fieldNamed(name); i >= 0 {
				visit(t, &t.layout.fields[i], unsafe.Add(cell, t.layout.fields[i].offset))
			}
		}
	}
}

func (p FieldPatch) apply(w *World, e Entity) (err error) {
	p.each(w, func(t *Type, f *field, value unsafe.Pointer) {
		if cell := t.Field(e, f.offset); cell != nil {
			reflect.NewAt(f.typ, cell).Elem().Set(f.layout.valueAt(value))
		} else {
			err = fmt.Errorf("it has no %s to patch; give the whole component instead", t.name)
		}
	})
	return err
}

// Patched tells a prefab's build function which fields of t will be patched afterwards, by their offsets.
func (w *World) Patched(t *Type) (offsets []uintptr) {
	for _, override := range w.serving {
		if p, ok := override.(FieldPatch); ok {
			p.each(w, func(of *Type, f *field, _ unsafe.Pointer) {
				if of == t {
					offsets = append(offsets, f.offset)
				}
			})
		} else if w.TypeOf(override) == t {
			return nil
		}
	}
	return offsets
}
