package schema

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// Forms is what the editor makes its forms from. It says what the schema does, and also what a string names.
type Forms struct {
	Components []Form   `json:"components"`
	Firings    []Form   `json:"firings"`
	Config     []Form   `json:"config"`
	Functions  []string `json:"functions"`
}

// Form describes a value. web/editor/types.d.ts lists the kinds.
type Form struct {
	Name    string          `json:"name,omitzero"`
	Kind    string          `json:"kind"`
	Doc     string          `json:"doc,omitzero"`
	Default json.RawMessage `json:"default,omitzero"`
	Words   []string        `json:"words,omitzero"`
	// Ref is what a string of the kind "ref" or "file" names.
	Ref    string `json:"ref,omitzero"`
	Fields []Form `json:"fields,omitzero"`
	Item   *Form  `json:"item,omitzero"`
	// Several is set if a list of such values may stand for one.
	Several bool `json:"several,omitzero"`
}

// FormsOf describes the types that a world's files can name.
func FormsOf(w *ecs.World) Forms {
	scenes.Install(w)
	all := func(role codec.Role) (forms []Form) {
		for _, t := range codec.CatalogOf(w).Types(role) {
			form := describer{world: w}.form(t.Shape, t.Defaults)
			form.Name, form.Doc, form.Several = t.Name, t.Doc, form.Several || role == codec.SingleFire
			forms = append(forms, form)
		}
		return forms
	}
	return Forms{all(codec.Lasting), all(codec.SingleFire), all(codec.Config), expr.Of(w).FunctionNames()}
}

func (d describer) form(s *codec.Shape, defaults reflect.Value) Form {
	switch kind := kindOf(s); {
	case s.Inline != nil:
		return d.form(s.Inline.Shape, s.Inline.Of(defaults))
	case kind != "":
		return Form{Kind: kind, Words: s.Words, Ref: s.Ref}
	case s.Kind == codec.Pointer:
		return d.form(s.Elem, elementDefaults(s))
	case s.Kind == codec.Map:
		return Form{Kind: "map", Item: new(d.form(s.Elem, elementDefaults(s)))}
	case s.Elem != nil:
		return Form{Kind: "list", Item: new(d.form(s.Elem, elementDefaults(s)))}
	case s.Kind != codec.Struct || slices.Contains(d.open, s):
		return Form{Kind: "json"}
	}
	d.open = append(slices.Clip(d.open), s)
	form := Form{Kind: "object", Fields: []Form{}, Several: s.More != nil}
	for _, f := range s.Fields {
		if f.State {
			continue
		}
		field := d.form(f.Shape, f.Of(defaults))
		field.Name, field.Doc, field.Default = f.Name, f.Doc, defaultOf(d.world, f, defaults)
		// These two hold names as plain strings, since the entity may be another scene's.
		if s.Type == reflect.TypeFor[scenes.LoadScene]() && f.Name == "at" {
			field.Kind = "arrival"
		} else if s.Type == reflect.TypeFor[view.Value]() && f.Name == "entity" {
			field.Kind = "entity"
		}
		form.Fields = append(form.Fields, field)
	}
	return form
}

// kindOf returns "" for a shape that is described by its parts.
func kindOf(s *codec.Shape) string {
	switch {
	case s.Form != codec.Plain:
		return map[codec.Form]string{codec.ExprForm: "expression", codec.AssignmentsForm: "assignments", codec.VarsForm: "vars", codec.PatchForm: "components"}[s.Form]
	case s.Short != nil, s.Computed, s.Counts:
		return "expression"
	case s.Pair, s.Kind == codec.Array && s.Type.Len() == 2 && s.Elem.Kind == codec.Float:
		return "point"
	case s.Kind == codec.Pointer, s.Kind == codec.Slice:
		return ""
	case s.Type == reflect.TypeFor[view.Color]():
		return "color"
	case s.Words != nil:
		return "choice"
	case s.Ref == "prefab" || s.Ref == "scene":
		return "ref"
	case s.Ref != "":
		return "file"
	}
	return map[codec.Kind]string{
		codec.Bool: "boolean", codec.Int: "number", codec.Uint: "number", codec.Float: "number", codec.String: "text", codec.CustomText: "text",
		codec.Entity: "entity", codec.Firings: "firings",
	}[s.Kind]
}
