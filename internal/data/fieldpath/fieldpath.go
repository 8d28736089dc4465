// Package fieldpath reads a field of a component by a name such as "Health.points".
package fieldpath

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Path leads from a type to one of its values.
type Path struct {
	Type  *ecs.Type
	steps []step
	// variable is set for a list of named values, such as Vars.
	variable string
}

// step goes into a struct by index, or else into a map by key.
type step struct {
	index []int
	key   reflect.Value
}

// Find resolves a name among the types of one kind. Of two types of one name it takes the later, as scenes do.
func Find(types []*ecs.Type, kind ecs.Kind, name string) (*Path, error) {
	words := strings.Split(name, ".")
	path := &Path{}
	var known []string
	for _, t := range types {
		if t.Kind() == kind {
			known = append(known, t.Name())
			if strings.EqualFold(t.Name(), words[0]) {
				path.Type = t
			}
		}
	}
	if path.Type == nil {
		return nil, errors.New(suggest.Quote(words[0]) + " is not " + kind.String() + suggest.Hint(words[0], known))
	}
	at := path.Type.GoType()
	if len(words) == 2 && at.Kind() == reflect.Slice && at.Elem() == reflect.TypeFor[codec.Var]() {
		path.variable = words[1]
		return path, nil
	}
	for _, word := range words[1:] {
		if at.Kind() == reflect.Map && at.Key().Kind() == reflect.String {
			path.steps, at = append(path.steps, step{key: reflect.ValueOf(word).Convert(at.Key())}), at.Elem()
			continue
		}
		all, names := fieldsOf(at)
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) })
		if i < 0 {
			return nil, errors.New(path.Type.Name() + " has no field " + suggest.Quote(word) + suggest.Hint(word, names))
		}
		path.steps, at = append(path.steps, step{index: all[i].Index}), all[i].Type
		for at.Kind() == reflect.Pointer {
			at = at.Elem()
		}
	}
	if at.Kind() == reflect.Struct {
		_, names := fieldsOf(at)
		return nil, errors.New(suggest.Quote(name) + " is not a number or a text; add a full stop and one of its fields: " + strings.Join(names, ", "))
	}
	return path, nil
}

func fieldsOf(t reflect.Type) (all []reflect.StructField, names []string) {
	if t.Kind() != reflect.Struct {
		return nil, nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !field.Anonymous {
			all, names = append(all, field), append(names, cmp.Or(strings.TrimPrefix(name, "-"), field.Name))
		}
	}
	return all, names
}

// Reading is a number or a text, or nothing.
type Reading struct {
	Found, IsText bool
	Number        float64
	Text          string
}

// Read returns an entity's value. A list or a map reads as its length.
func (p *Path) Read(e ecs.Entity) Reading {
	value := reflect.Indirect(reflect.ValueOf(p.Type.Get(e)))
	if p.variable != "" {
		return p.readVariable(value)
	}
	for _, s := range p.steps {
		if !value.IsValid() {
			break
		}
		if s.index == nil {
			value = value.MapIndex(s.key)
		} else {
			// Behind a nil pointer there is no value, which is what the zero Value says.
			value, _ = value.FieldByIndexErr(s.index)
		}
		for value.Kind() == reflect.Pointer {
			value = value.Elem()
		}
	}
	switch kind := value.Kind(); {
	case value.CanFloat():
		return Reading{Found: true, Number: value.Float()}
	case value.CanInt():
		return Reading{Found: true, Number: float64(value.Int())}
	case value.CanUint():
		return Reading{Found: true, Number: float64(value.Uint())}
	case kind == reflect.String:
		return Reading{Found: true, IsText: true, Text: value.String()}
	case kind == reflect.Bool:
		return onOrOff(value.Bool())
	case kind == reflect.Slice || kind == reflect.Map || kind == reflect.Array:
		return Reading{Found: true, Number: float64(value.Len())}
	}
	return Reading{}
}

func (p *Path) readVariable(list reflect.Value) Reading {
	for i := 0; list.IsValid() && i < list.Len(); i++ {
		switch v := list.Index(i).Addr().Interface().(*codec.Var); {
		case v.Name != p.variable:
		case v.Value.Kind == codec.BoolKind:
			return onOrOff(v.Value.X != 0)
		case v.Value.Kind == codec.NumberKind, v.Value.Kind == codec.TextKind:
			return Reading{true, v.Value.Kind == codec.TextKind, v.Value.X, v.Value.Text}
		}
	}
	return Reading{}
}

func onOrOff(on bool) Reading {
	if on {
		return Reading{true, true, 1, "on"}
	}
	return Reading{true, true, 0, "off"}
}
