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
}

// Append appends the JSON of v.
func (e Encoder) Append(out []byte, s *Shape, v reflect.Value) []byte {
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
		return e.object(out, s, v)
	case Slice, Array:
		out = append(out, '[')
		for i := range v.Len() {
			out = e.Append(separate(out), s.Elem, v.Index(i))
		}
		return append(out, ']')
	case Map:
		out = append(out, '{')
		for _, key := range sortedKeys(v) {
			out = e.Append(AppendKey(out, key), s.Elem, entry(v, key))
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
	if s.Pair {
		out = append(e.Append(append(out, '['), s.Fields[0].Shape, s.Fields[0].Of(v)), ',')
		return append(e.Append(out, s.Fields[1].Shape, s.Fields[1].Of(v)), ']')
	}
	out = append(out, '{')
	for _, f := range s.Fields {
		if field := f.Of(v); !f.omitEmpty || !field.IsZero() {
			out = e.Append(AppendKey(out, f.Name), f.Shape, field)
		}
	}
	return append(out, '}')
}

func (e Encoder) firings(out []byte, values ecs.Firings) []byte {
	out = append(out, '{')
	for rest := slices.Clone(values); len(rest) > 0; {
		first := reflect.TypeOf(rest[0])
		var same []any
		rest = slices.DeleteFunc(rest, func(value any) bool {
			if reflect.TypeOf(value) == first {
				same = append(same, value)
			}
			return reflect.TypeOf(value) == first
		})
		if first == nil {
			continue
		}
		t := e.Describe(first)
		if out = AppendKey(out, t.Name); len(same) == 1 {
			out = e.Append(out, t.Shape, reflect.ValueOf(same[0]))
			continue
		}
		out = append(out, '[')
		for _, value := range same {
			out = e.Append(separate(out), t.Shape, reflect.ValueOf(value))
		}
		out = append(out, ']')
	}
	return append(out, '}')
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
