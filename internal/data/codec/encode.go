package codec

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/flintecs/flint/ecs"
)

// Encoder writes Go values as a file would give them.
type Encoder struct {
	// Describe returns the name and shape of any type.
	Describe func(reflect.Type) *Type
	// Name returns what to call an entity, or "" for none.
	Name func(ecs.Entity) string

	// formulas are those of the firing being written that lie within the present value, and depth is how far in that is.
	formulas []Formula
	depth    int
}

// within is Append for a part of the present value.
func (e Encoder) within(key string, out []byte, s *Shape, v reflect.Value) []byte {
	if len(e.formulas) > 0 {
		e.formulas = slices.DeleteFunc(slices.Clone(e.formulas), func(f Formula) bool { return len(f.Path) <= e.depth || f.Path[e.depth] != key })
		if e.depth++; len(e.formulas) == 1 && len(e.formulas[0].Path) == e.depth {
			return appendFormula(out, s, e.formulas[0].Expr.Source)
		}
	}
	return e.Append(out, s, v)
}

// Append appends the JSON of v.
func (e Encoder) Append(out []byte, s *Shape, v reflect.Value) []byte {
	if s.Form != Plain {
		return e.script(out, s, v)
	}
	switch s.Kind {
	case Bool:
		return strconv.AppendBool(out, v.Bool())
	case Int:
		return strconv.AppendInt(out, v.Int(), 10)
	case Uint:
		return strconv.AppendUint(out, v.Uint(), 10)
	case Float:
		return appendFloat(out, v.Float(), s.Type.Bits())
	case String:
		return AppendString(out, v.String())
	case Entity:
		if name := e.Name(v.Interface().(ecs.Entity)); name != "" {
			return AppendString(out, name)
		}
	case Firings:
		return e.firings(out, v.Interface().(ecs.Firings))
	case RawJSON, CustomJSON, CustomText, Unsupported:
		if encoded, err := json.Marshal(addressable(v).Addr().Interface()); err == nil {
			return append(out, encoded...)
		}
	case Struct:
		if s.More == nil || s.More.Of(v).Len() == 0 {
			return e.object(out, s, v)
		}
		out = e.object(append(out, '['), s, v)
		for i, more := 0, s.More.Of(v); i < more.Len(); i++ {
			out = e.object(append(out, ','), s, more.Index(i))
		}
		return append(out, ']')
	case Slice, Array:
		out = append(out, '[')
		for i := range v.Len() {
			out = e.within(strconv.Itoa(i), separate(out), s.Elem, v.Index(i))
		}
		return append(out, ']')
	case Map:
		out = append(out, '{')
		for _, key := range sortedKeys(v) {
			out = e.within(key, AppendKey(out, key), s.Elem, entry(v, key))
		}
		return append(out, '}')
	case Pointer:
		if !v.IsNil() {
			return e.Append(out, s.Elem, v.Elem())
		}
	}
	return append(out, "null"...)
}

func (e Encoder) object(out []byte, s *Shape, v reflect.Value) []byte {
	switch {
	case s.Inline != nil:
		return e.Append(out, s.Inline.Shape, s.Inline.Of(v))
	case s.Short != nil && !s.Short.Of(v).IsNil():
		return e.Append(out, s.Short.Shape, s.Short.Of(v))
	case s.Pair:
		out = append(e.within("x", append(out, '['), s.Fields[0].Shape, s.Fields[0].Of(v)), ',')
		return append(e.within("y", out, s.Fields[1].Shape, s.Fields[1].Of(v)), ']')
	}
	out = append(out, '{')
	for _, f := range s.Fields {
		computed := slices.ContainsFunc(e.formulas, func(formula Formula) bool { return len(formula.Path) > e.depth && formula.Path[e.depth] == f.Name })
		if f.Late != nil && !f.Late.Of(v).IsNil() {
			out = e.Append(AppendKey(out, f.Name), f.Late.Shape, f.Late.Of(v))
		} else if field := f.Of(v); !f.omitEmpty || computed || !field.IsZero() {
			out = e.within(f.Name, AppendKey(out, f.Name), f.Shape, field)
		}
	}
	return append(out, '}')
}

func (e Encoder) firings(out []byte, values ecs.Firings) []byte {
	out = append(out, '{')
	for rest := slices.Clone(values); len(rest) > 0; {
		first := reflect.TypeOf(ecs.Unwrap(rest[0]))
		var same []any
		rest = slices.DeleteFunc(rest, func(value any) bool {
			isSame := reflect.TypeOf(ecs.Unwrap(value)) == first
			if isSame {
				same = append(same, value)
			}
			return isSame
		})
		if first == nil {
			continue
		}
		t := e.Describe(first)
		if out = AppendKey(out, t.Name); len(same) == 1 {
			out = e.firing(out, t, same[0])
			continue
		}
		out = append(out, '[')
		for _, value := range same {
			out = e.firing(separate(out), t, value)
		}
		out = append(out, ']')
	}
	return append(out, '}')
}

func (e Encoder) firing(out []byte, t *Type, value any) []byte {
	computed, _ := value.(Computed)
	e.formulas, e.depth = computed.Formulas, 0
	return e.Append(out, t.Shape, reflect.ValueOf(ecs.Unwrap(value)))
}

// appendFloat writes NaN and the infinities, which JSON lacks, as text.
func appendFloat(out []byte, f float64, bits int) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return AppendString(out, strconv.FormatFloat(f, 'g', -1, bits))
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(out, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(out, f, 'f', -1, bits)
}

func separate(out []byte) []byte {
	if last := out[len(out)-1]; last != '{' && last != '[' {
		return append(out, ',')
	}
	return out
}

// AppendKey appends the next key of the object that out has opened.
func AppendKey(out []byte, key string) []byte {
	return append(AppendString(separate(out), key), ':')
}

// AppendString appends text as a JSON string.
func AppendString(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r < ' ':
			out = append(out, '\\', 'u', '0', '0', hex[r>>4], hex[r&15])
		default:
			out = append(out, string(r)...)
		}
	}
	return append(out, '"')
}
