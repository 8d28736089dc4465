package schema

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// describer writes the schema of a shape. No field is ever required in it, since a prefab may supply any.
type describer struct {
	world *ecs.World
	// scripts is set where expressions may stand.
	scripts bool
	open    []*codec.Shape // the structs being described, to stop at one that holds itself
}

func bounds() object {
	return object{"minimum": -spatial.MaxMagnitude, "maximum": spatial.MaxMagnitude}
}

func nullable(schema object) object { return object{"anyOf": []any{schema, object{"type": "null"}}} }

func (d describer) plain(s *codec.Shape, defaults reflect.Value, rules string) object {
	own, elements := splitRules(rules)
	switch s.Kind {
	case codec.Bool:
		return typed("boolean", "")
	case codec.Int, codec.Uint, codec.Float:
		return number(s, own)
	case codec.String, codec.CustomText:
		if s.Words != nil {
			return object{"type": "string", "enum": s.Words}
		}
		return typed("string", "")
	case codec.Entity:
		return object{"type": []string{"string", "null"}}
	case codec.Firings:
		return nullable(ref("firings"))
	case codec.Struct:
		return d.fields(s, defaults)
	case codec.Slice:
		schema := list("", d.element(s, elements))
		for rule, key := range map[string]string{"min": "minItems", "max": "maxItems"} {
			if n, ok := parameter(own, rule); ok && (rule == "max" || !slices.Contains(own, "omitempty")) {
				schema[key] = n
			}
		}
		return schema
	case codec.Array:
		return with(list("", d.element(s, elements)), object{"minItems": s.Type.Len(), "maxItems": s.Type.Len()})
	case codec.Map:
		return object{"type": "object", "additionalProperties": nullable(d.element(s, elements))}
	case codec.Pointer:
		return nullable(d.element(s, strings.Replace(rules, "omitempty", "omitnil", 1)))
	}
	return object{}
}

func (d describer) element(s *codec.Shape, rules string) object {
	return d.shape(s.Elem, elementDefaults(s), rules)
}

func elementDefaults(s *codec.Shape) reflect.Value {
	v := reflect.New(s.Elem.Type).Elem()
	codec.SetDefaults(s.Elem, v)
	return v
}

func (d describer) fields(s *codec.Shape, defaults reflect.Value) object {
	if slices.Contains(d.open, s) {
		return typed("object", "")
	}
	d.open = append(slices.Clip(d.open), s)
	properties := object{}
	for _, f := range s.Fields {
		if f.State {
			continue
		}
		schema := with(d.shape(f.Shape, f.Of(defaults), f.Rules), described(f.Doc))
		if value := defaultOf(d.world, f, defaults); value != nil {
			schema["default"] = value
		}
		properties[f.Name] = schema
	}
	if s.Pair {
		pair := with(list("", d.shape(s.Fields[0].Shape, s.Fields[0].Of(defaults), "")), object{"minItems": 2, "maxItems": 2})
		return object{"anyOf": []any{pair, record("", nil, properties)}}
	}
	return record("", nil, properties)
}

// defaultOf returns a field's default, or nil if that is its zero value.
func defaultOf(w *ecs.World, f *codec.Field, defaults reflect.Value) json.RawMessage {
	if f.Of(defaults).IsZero() {
		return nil
	}
	return scenes.Encode(w, f.Of(defaults).Interface())
}

func number(s *codec.Shape, rules []string) object {
	schema := typed("integer", "")
	if s.Kind == codec.Float {
		schema["type"] = "number"
	}
	if !s.Unlimited {
		with(schema, bounds())
	}
	if s.Kind == codec.Uint {
		schema["minimum"] = 0
	}
	for _, bound := range [][2]string{
		{"gt", "exclusiveMinimum"}, {"gte", "minimum"}, {"min", "minimum"}, {"lt", "exclusiveMaximum"}, {"lte", "maximum"}, {"max", "maximum"},
	} {
		if n, ok := parameter(rules, bound[0]); ok {
			schema[bound[1]] = n
		}
	}
	if slices.Contains(rules, "omitempty") {
		return object{"anyOf": []any{schema, object{"const": 0}}}
	}
	return schema
}

// splitRules parts a validate tag into the rules of a field and the tag of its elements.
func splitRules(tag string) (own []string, elements string) {
	rules := strings.FieldsFunc(tag, func(r rune) bool { return r == ',' })
	dive := slices.Index(rules, "dive")
	if dive < 0 {
		return rules, ""
	}
	return rules[:dive], strings.Join(rules[max(dive, slices.Index(rules, "endkeys"))+1:], ",")
}

func parameter(rules []string, name string) (float64, bool) {
	for _, rule := range rules {
		if text, ok := strings.CutPrefix(rule, name+"="); ok {
			n, err := strconv.ParseFloat(text, 64)
			return n, err == nil && !math.IsInf(n, 0) && !math.IsNaN(n)
		}
	}
	return 0, false
}
