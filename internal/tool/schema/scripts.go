package schema

import (
	"reflect"

	"github.com/flintecs/flint/internal/data/codec"
)

// shape describes a value with all the ways to write it: plainly, as an expression, or as a list of several.
func (d describer) shape(s *codec.Shape, defaults reflect.Value, rules string) object {
	switch {
	case s.Inline != nil:
		return d.shape(s.Inline.Shape, s.Inline.Of(defaults), "")
	case s.Form == codec.ExprForm:
		return object{"type": []string{"string", "number", "boolean"}}
	case s.Form == codec.AssignmentsForm:
		return object{"type": []string{"object", "null"}}
	case s.Form == codec.VarsForm:
		return with(typed("object", ""), object{"propertyNames": object{"pattern": `^[^A-Z0-9\s.-][^\s.-]*$`}})
	case s.Form == codec.PatchForm:
		return nullable(ref("components"))
	}
	choices := []any{d.plain(s, defaults, rules)}
	switch holds := s.Holds(); {
	case !d.scripts || s.Kind == codec.Pointer:
	case s.More != nil:
		choices = append(choices, with(list("", d.plain(s, defaults, rules)), object{"minItems": 1}))
	case s.Short != nil:
		choices = append(choices, object{"type": []string{"string", "boolean"}})
	case s.Counts:
		choices = append(choices, typed("boolean", ""), ref("expression"))
	case holds&codec.Truth != 0:
		choices = append(choices, ref("expression"))
	case holds != 0:
		choices = append(choices, ref("computed"))
	}
	if len(choices) == 1 {
		return choices[0].(object)
	}
	return object{"anyOf": choices}
}

func expressionDefinitions() object {
	return object{
		"expression": object{"anyOf": []any{typed("string", `An expression, such as "self.speed * 2".`), ref("computed")}},
		"computed":   record("An expression, where a string would be text or a name.", []string{"expression"}, object{"expression": typed("string", "")}),
	}
}

// scriptName is typeName for what is not written as its Go type suggests, and otherwise "".
func scriptName(s *codec.Shape) string {
	switch {
	case s.Inline != nil:
		return typeName(s.Inline.Shape)
	case s.Short != nil:
		return "condition"
	case s.Counts:
		return "integer or boolean"
	case s.Computed:
		return "expression"
	}
	return map[codec.Form]string{
		codec.ExprForm: "expression", codec.AssignmentsForm: "values by target", codec.VarsForm: "values by name", codec.PatchForm: "components",
	}[s.Form]
}
