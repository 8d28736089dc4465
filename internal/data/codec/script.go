package codec

import (
	"reflect"
	"sync"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/jsondoc"
)

// The types here hold a scene's logic as plain data, so that it is saved and copied like any other field.
// Package expr gives them their meaning.

// Expr is an expression.
type Expr struct {
	Source string
	// Names has the entity that each name in Source meant where it was written. An expression from Go has none.
	Names []Named
	// Site is what package expr keeps about the place in a file. It is nil if the value came from Go or a save.
	Site any `json:"-" ecs:"shared"`
}

// Named is a name as it was written, and its entity if it has one.
type Named struct {
	Name   string
	Entity ecs.Entity
}

// Formula is an expression that was written in place of a field's value.
type Formula struct {
	// Path leads from the component to the field, by keys and the numbers of items.
	Path []string
	Expr Expr
}

// FormulasShape describes a []Formula.
var FormulasShape = sync.OnceValue(func() *Shape {
	s, _ := ShapeOf(reflect.TypeFor[[]Formula]()) // It is plain data.
	return s
})

// Computed stands in Firings for a value that has formulas.
type Computed struct {
	Value    ecs.Firings // of one
	Formulas []Formula
}

// Completer evaluates the formulas of a firing. A passive system offers it.
type Completer interface {
	Complete(formulas []Formula, pointer any, source, receiver ecs.Entity) bool
}

// SavedName implements [ecs.SavedNamer].
func (Computed) SavedName() string { return "logic.Computed" }

// Unwrap is for package ecs. Value is empty if a save's type is no longer in the game.
func (c Computed) Unwrap() any {
	if len(c.Value) == 0 {
		return Computed{}
	}
	return c.Value[0]
}

// Rewrap is for package ecs.
func (c Computed) Rewrap(value any) any { return Computed{ecs.Firings{value}, c.Formulas} }

// Complete is for package ecs.
func (c Computed) Complete(w *ecs.World, pointer any, source, receiver ecs.Entity) bool {
	return len(c.Value) > 0 && ecs.Passive[Completer](w).Complete(c.Formulas, pointer, source, receiver)
}

// Assignment gives a target a value, which is the first of Link, Fragment, Expr and Value that it has.
type Assignment struct {
	Target   Expr
	Link     *Link
	Fragment *Fragment
	// Expr is an expression or, if the target holds text and Plain is not set, a template.
	Expr  Expr
	Plain bool
	Value Value
}

// Link is a string that names a prefab, a scene or a file.
type Link struct {
	Kind, Written string
	// Name is relative to the game's folder.
	Name string
}

// Fragment is JSON that is decoded while the game runs, over a value that is known only then.
type Fragment struct {
	JSON  string
	Names []Named
	Links []Link
	// Site is as in Expr.
	Site any `json:"-" ecs:"shared"`
}

// Patch is components to write over an entity's.
type Patch struct {
	// Layers are applied in order: a prefab's, and then its instance's.
	Layers []Fragment
	// Values are the results of the expressions in a firing's plain fields, once it has been fired.
	Values []Value
}

// Use says where an expression stands.
type Use struct {
	// Want has the kinds that the result may be. It is 0 for a target.
	Want Kinds
	// Template is set for text with expressions in braces. With a Want besides TextKind, either is possible.
	Template bool
	// Firing is set where other and event may be read. Spawning marks a plain field of Spawn's components.
	Firing, Spawning bool
	// Holds, if not 0, has the kinds that a target must hold one of.
	Holds Kinds
	// List is set for a path to a list or an object in a data asset.
	List bool
	// Variable is set for the value of one of Vars. Ref is the kind of thing that the result names, if any.
	Variable bool
	Ref      string
}

// useOf reads the tag `names` of an Expr.
func useOf(tag string) Use {
	switch tag {
	case "number":
		return Use{Holds: NumberKind}
	case "switch":
		return Use{Holds: Truth}
	case "text":
		return Use{Holds: TextKind}
	case "list":
		return Use{Want: AnyKind, List: true}
	}
	return Use{}
}

// Scripts reads the expressions that a Decoder meets.
type Scripts interface {
	Expression(at jsondoc.Value, source string, use Use) Expr
	// Target also returns the shape of the field, or nil for a counter or one of Vars. It is false after a fault.
	Target(at jsondoc.Value, source string, use Use) (target Expr, field *Shape, ok bool)
	// Fragment calls decode, which reads at, and notes what names and links it meets.
	Fragment(at jsondoc.Value, decode func()) Fragment
}

// Form marks the shapes whose JSON is not what their Go types suggest.
type Form uint8

// The forms.
const (
	Plain Form = iota
	ExprForm
	AssignmentsForm
	VarsForm
	PatchForm
	LinkForm
)

func formOf(t reflect.Type) Form {
	switch isList := t.Kind() == reflect.Slice; {
	case t == reflect.TypeFor[Expr]():
		return ExprForm
	case t == reflect.TypeFor[Patch]():
		return PatchForm
	case t == reflect.TypeFor[Link]():
		return LinkForm
	case isList && t.Elem() == reflect.TypeFor[Assignment]():
		return AssignmentsForm
	case isList && t.Elem() == reflect.TypeFor[Var]():
		return VarsForm
	}
	return Plain
}

func (f Form) traits() Traits {
	switch f {
	case Plain, VarsForm:
		return 0
	case LinkForm:
		return HasRef
	}
	return HasScript
}

func (d Decoder) script(s *Shape, v reflect.Value, from jsondoc.Value) {
	switch {
	case s.Form == VarsForm:
		d.vars((*[]Var)(v.Addr().UnsafePointer()), from)
	case s.Form == ExprForm:
		v.Set(reflect.ValueOf(*d.expression(from, AnyKind)))
	case d.Scripts == nil:
		d.Host.Fault(from, noExpressions)
	case from.Kind() == jsondoc.Null:
		v.SetZero()
	case s.Form == AssignmentsForm:
		d.assignments((*[]Assignment)(v.Addr().UnsafePointer()), from)
	case s.Form == PatchForm:
		patch := v.Addr().Interface().(*Patch)
		patch.Layers = append(patch.Layers, d.Scripts.Fragment(from, func() { d.tryPatch(from) }))
	}
}

// tryPatch decodes components over their defaults, to find their faults, names and links.
func (d Decoder) tryPatch(from jsondoc.Value) {
	d.Firing, d.Spawning = false, d.Firing
	d.Named(Lasting, from, func(t *Type, member jsondoc.Value) {
		switch {
		case member.Kind() == jsondoc.Null:
		case t.Shape.Form == VarsForm:
			d.tryVars(member)
		default:
			d.Decode(t, reflect.Value{}, nil, member)
		}
	})
}

func (e Encoder) script(out []byte, s *Shape, v reflect.Value) []byte {
	switch v = addressable(v); s.Form {
	case ExprForm:
		return AppendString(out, v.Interface().(Expr).Source)
	case AssignmentsForm:
		return e.assignments(out, *(*[]Assignment)(v.Addr().UnsafePointer()))
	case VarsForm:
		return e.vars(out, *(*[]Var)(v.Addr().UnsafePointer()))
	}
	patch, _ := v.Interface().(Patch)
	switch len(patch.Layers) {
	case 0:
		return append(out, "{}"...)
	case 1:
		return append(out, patch.Layers[0].JSON...)
	}
	out = append(out, '[')
	for _, layer := range patch.Layers {
		out = append(separate(out), layer.JSON...)
	}
	return append(out, ']')
}

// PatchIn returns the Patch among the fields of an addressable value, if it has one that is not empty.
func (s *Shape) PatchIn(v reflect.Value) *Patch {
	for _, f := range s.Fields {
		if f.Shape.Form == PatchForm && f.Of(v).Field(0).Len() > 0 {
			return f.Of(v).Addr().Interface().(*Patch)
		}
	}
	return nil
}

// PrefabIn returns the prefab that a field of v names, or "".
func (s *Shape) PrefabIn(v reflect.Value) string {
	for _, f := range s.Fields {
		if f.Shape.Ref == "prefab" {
			return f.Of(v).String()
		}
	}
	return ""
}

// Link returns the name that a string with a ref tag came to when the fragment was first read. One from Go stays as it is.
func (f *Fragment) Link(kind, written string) string {
	for _, l := range f.Links {
		if l.Kind == kind && l.Written == written {
			return l.Name
		}
	}
	return written
}

// Named returns the entity that a name meant where a patch, which may be nil, was written.
func (p *Patch) Named(name string) (e ecs.Entity, ok bool) {
	for i := 0; p != nil && i < len(p.Layers); i++ {
		for _, named := range p.Layers[i].Names {
			if named.Name == name {
				return named.Entity, true
			}
		}
	}
	return e, false
}
