package levels

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/view"
)

// set returns old with a property written at the end of some steps. A nil shape is one that the
// catalog does not know: the value is then passed on, for the scene's reader to accept or refuse.
func (s *Setter) set(old any, shape *codec.Shape, steps []string, p Property) any {
	for shape != nil && shape.Kind == codec.Pointer {
		shape = shape.Elem
	}
	if len(steps) == 0 {
		return s.convert(old, shape, p)
	}
	if len(steps) > jsondoc.MaxDepth {
		s.Fault(p.At, "a property's name has more than the limit of %d parts", jsondoc.MaxDepth)
		return old
	}
	key, inner := s.member(shape, steps[0])
	object, ok := old.(Fields)
	if !ok {
		object = Fields{}
	}
	object[key] = s.set(object[key], inner, steps[1:], p)
	return object
}

func (s *Setter) member(of *codec.Shape, key string) (string, *codec.Shape) {
	switch {
	case of == nil:
	case of.Kind == codec.Map:
		return key, of.Elem
	case of.Kind == codec.Firings:
		if t := s.Job.Catalog.Find(codec.SingleFire, key); t != nil {
			return t.Name, t.Shape
		}
	case of.Kind == codec.Struct:
		if _, field := of.Field(key); field != nil {
			return field.Name, field.Shape
		}
	}
	return key, nil
}

func (s *Setter) convert(old any, shape *codec.Shape, p Property) any {
	kind := codec.Unsupported
	if shape != nil {
		kind = shape.Kind
	}
	if kind != codec.String && kind != codec.Entity && kind != codec.CustomText && p.looksLikeJSON() {
		var err error
		if p, err = p.parseJSON(); err != nil {
			s.Fault(p.At, "%s: the text starts like JSON, but: %v", s.property.Name, err)
			return old
		}
	}
	on, isBool := p.Boolean()
	isList := kind == codec.Slice || kind == codec.Array
	switch {
	case p.Kind == Null:
		return nil
	case p.Kind == Object:
		if _, ok := old.(Fields); !ok {
			old = Fields{}
		}
		for _, member := range p.Parts {
			old = s.set(old, shape, []string{member.Name}, member)
		}
		return old
	case p.Kind == List:
		return s.list(shape, p.Parts)
	case p.Kind == Point && isList && isPoint(shape.Elem):
		return s.list(shape, []Property{p})
	case p.Kind == Point:
		return Pair(p.Point)
	case p.Kind == Reference, p.Kind == Number && (kind == codec.Entity || isList && isPoint(shape.Elem)):
		return s.reference(shape, p)
	case kind == codec.String:
		return s.text(shape, p)
	case isBool && kind == codec.Struct && !shape.Pair:
		if !on {
			return nil
		} else if _, ok := old.(Fields); !ok {
			old = Fields{}
		}
		return old
	case isList || kind == codec.Struct && shape.Pair:
		var items []Property
		for text := range strings.SplitSeq(p.Value, ",") {
			if text = strings.TrimSpace(text); text != "" {
				items = append(items, Property{At: p.At, Value: text, literal: p.literal})
			}
		}
		return s.list(shape, items)
	case isBool && (p.Kind == Bool || kind == codec.Bool):
		return on
	case p.Kind == Number && jsondoc.IsNumber(p.Value):
		return json.Number(p.Value)
	}
	return p.Value
}

func isPoint(s *codec.Shape) bool { return s.Pair || s.Type == reflect.TypeFor[[2]float64]() }

func (s *Setter) list(shape *codec.Shape, items []Property) []any {
	var inner *codec.Shape
	if shape != nil {
		// A list of firings holds values of the one type.
		if inner = shape.Elem; shape.Kind == codec.Struct && !shape.Pair {
			inner = shape
		}
	}
	list := make([]any, len(items))
	for i, item := range items {
		item.Point = item.Point.Sub(s.Center)
		list[i] = s.set(nil, inner, nil, item)
	}
	return list
}

// reference turns an object's id into what the field wants of it: its name, its place or its points.
func (s *Setter) reference(shape *codec.Shape, p Property) any {
	target, err := s.Find(p.Value)
	isList := shape != nil && shape.Kind == codec.Slice
	switch {
	case err != nil:
		s.Fault(p.At, "%s refers to %v", s.property.Name, err)
		return nil
	case target == nil && isList:
		return []any{}
	case target == nil && shape != nil && shape.Kind == codec.String:
		return ""
	case target == nil:
		return nil
	case isList && isPoint(shape.Elem):
		pairs := [][2]float64{}
		for _, point := range target.Points() {
			pairs = append(pairs, Pair(point.Sub(s.Center)))
		}
		return pairs
	case isList:
		return []any{target.Name()}
	case shape != nil && isPoint(shape):
		return Pair(target.Center())
	}
	return target.Name()
}

func (s *Setter) text(shape *codec.Shape, p Property) string {
	text := p.Value
	if p.Color != "" && shape.Type == reflect.TypeFor[view.Color]() {
		return p.Color
	}
	if shape.Ref == "" || text == "" {
		return text
	}
	name, err := s.Job.Resolve(cmp.Or(s.PathsFrom, p.At.File), text)
	switch {
	case shape.Ref == "scene" && s.Job.Game.HasScene(text):
	case (shape.Ref == "scene" || shape.Ref == "prefab") && s.Job.Standalone():
		s.stranded = append(s.stranded, s.component)
		s.Warn(p.At, "%s is not carried over: it names the %s %s, which the new game does not have", s.component, shape.Ref, suggest.Quote(text))
	case shape.Ref == "scene":
		return cmp.Or(s.Job.Game.SceneAt(name), text) // a door may name the other level's file
	case shape.Ref == "prefab":
	case err != nil:
		s.Fault(p.At, "%s: %v", s.property.Name, err)
	default:
		return s.Job.Link(name)
	}
	return text
}
