package expr

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
)

// Field leads from a component to a value in it.
type Field struct {
	Component *Component
	typ       *ecs.Type // the Component's, one load nearer
	// offset holds if the field is direct: no list, map or pointer lies on the way. isFloat says that it is a direct float64.
	offset          uintptr
	direct, isFloat bool
	// verified is set if a write needs more of a check than low and high give, and tagged if that is validator's.
	verified, tagged bool
	// axis is set for a field of a Transform or an Offset.
	axis      spatial.Axes
	low, high float64

	Shape *codec.Shape
	// Path is as an expression writes it after the component's name, if no key is computed.
	Path            string
	steps           []step
	computed, state bool
	rules           string
}

// step goes from a shape to one of its fields, to what a key picks, or else through a pointer.
type step struct {
	from  *codec.Shape
	field *codec.Field
	key   *node
}

func newField(c *Component) *Field {
	return &Field{Component: c, typ: c.Type, Shape: c.Shape, direct: true}
}

func fieldNames(s *codec.Shape) (names []string) {
	for _, f := range s.Fields {
		names = append(names, f.Name)
	}
	return names
}

// extend goes on to the field of a name, or else to what key picks. It returns why it cannot, or "".
func (f *Field) extend(name string, key *node) string {
	for f.Shape.Kind == codec.Pointer {
		f.steps, f.Shape, f.direct = append(f.steps, step{from: f.Shape}), f.Shape.Elem, false
	}
	s := f.Shape
	f.tagged = f.tagged || s.Checks && f.Path != ""
	if f.verified = f.verified || s.Checks; s.Kind == codec.Map && key == nil {
		key = textNode(name, 0)
	}
	switch {
	case s.Form != codec.Plain:
	case key != nil && (s.Elem != nil || s.More != nil && f.Path == ""):
		f.steps, f.direct, f.computed = append(f.steps, step{from: s, key: key}), false, f.computed || key.op != opConstant
		f.Path = string(appendKey([]byte(f.Path), key.value))
		if _, f.rules, _ = strings.Cut(f.rules, "dive"); s.Elem != nil {
			f.Shape = s.Elem
		}
		return ""
	case key == nil && len(s.Fields) > 0:
		_, field := s.Field(name)
		if field == nil || field.Name != name {
			return f.Component.Name + f.Path + " has no field " + suggest.Quote(name) + suggest.Hint(name, fieldNames(s))
		}
		f.steps, f.Shape, f.Path = append(f.steps, step{from: s, field: field}), field.Shape, f.Path+"."+name
		f.offset, f.state, f.rules = f.offset+field.Offset, f.state || field.State, field.Rules
		return ""
	}
	if key != nil {
		return f.Component.Name + f.Path + " is no list"
	}
	return f.Component.Name + f.Path + " has no field " + suggest.Quote(name)
}

func appendKey(path []byte, key codec.Value) []byte {
	if key.Kind == codec.TextKind {
		return append(append(append(path, "['"...), key.Text...), "']"...)
	}
	return append(strconv.AppendFloat(append(path, '['), key.X, 'f', -1, 64), ']')
}

// finish works out the rules of the value that the field has reached.
func (f *Field) finish() {
	s := f.Shape
	for s.Kind == codec.Pointer {
		s = s.Elem
	}
	f.isFloat = f.direct && f.Shape.Kind == codec.Float && s.Type.Bits() == 64
	f.tagged = f.tagged || s.Traits&(codec.HasRules|codec.HasCheck) != 0
	f.verified = f.verified || f.tagged
	f.low, f.high = -spatial.MaxMagnitude, spatial.MaxMagnitude
	if s.Unlimited {
		f.low, f.high = -math.MaxFloat64, math.MaxFloat64
	}
	switch s.Kind {
	case codec.Int:
		f.narrow("gte", -math.Ldexp(1, s.Type.Bits()-1))
		f.narrow("lt", math.Ldexp(1, s.Type.Bits()-1))
	case codec.Uint:
		f.narrow("gte", 0)
		f.narrow("lt", math.Ldexp(1, s.Type.Bits()))
	case codec.Float:
		if s.Type.Bits() == 32 {
			f.narrow("gte", -math.MaxFloat32)
			f.narrow("lte", math.MaxFloat32)
		}
	}
	for rule := range strings.SplitSeq(f.rules, ",") {
		name, param, _ := strings.Cut(rule, "=")
		bound, err := strconv.ParseFloat(param, 64)
		if rule != "" && (err != nil || s.Holds() != codec.NumberKind || strings.Contains(f.rules, "omitempty") || !f.narrow(name, bound)) {
			f.verified, f.tagged = true, true
		}
	}
	if t := f.Component.Shape.Type; t == reflect.TypeFor[spatial.Transform]() || t == reflect.TypeFor[spatial.Offset]() {
		f.axis = map[string]spatial.Axes{".x": spatial.AxisX, ".y": spatial.AxisY, ".rotation": spatial.AxisRotation}[f.Path]
	}
}

// narrow applies a rule that bounds a number, and is false for any other.
func (f *Field) narrow(rule string, bound float64) bool {
	switch rule {
	case "gt":
		f.low = max(f.low, math.Nextafter(bound, math.Inf(1)))
	case "gte", "min":
		f.low = max(f.low, bound)
	case "lt":
		f.high = min(f.high, math.Nextafter(bound, math.Inf(-1)))
	case "lte", "max":
		f.high = min(f.high, bound)
	default:
		return false
	}
	return true
}

// Plain reports whether the field is a float64 that has only bounds for rules.
func (f *Field) Plain() bool { return f.isFloat && !f.verified }

// isLink reports whether f is a relation's target. An entity loses the component with its target, so a write gives it one.
func (f *Field) isLink() bool {
	return f != nil && f.Shape.Kind == codec.Entity && len(f.steps) == 1 && f.typ.IsRelation(internal.Private)
}

// Moves reports whether the field is of a Transform or an Offset.
func (f *Field) Moves() bool { return f.axis != 0 }

// Cell returns e's value of a plain field, or nil.
func (f *Field) Cell(e ecs.Entity) *float64 {
	return (*float64)(f.typ.Field(internal.Private, e, f.offset))
}

// Whole reports whether the field holds an integer.
func (f *Field) Whole() bool { return f.Shape.Kind == codec.Int || f.Shape.Kind == codec.Uint }

// Clamp keeps a number within the field's bounds.
func (f *Field) Clamp(x float64) float64 {
	if x < f.low {
		return f.low
	} else if x > f.high {
		return f.high
	}
	return x
}

// at returns the field in the component at base. It is not valid if a list or a map lacks the item.
func (r *Runtime) at(f *Field, base unsafe.Pointer) reflect.Value {
	v := reflect.NewAt(f.Component.Shape.Type, base).Elem()
	for i := 0; i < len(f.steps) && v.IsValid(); i++ {
		v = r.follow(&f.steps[i], v)
	}
	return v
}

func (r *Runtime) follow(s *step, v reflect.Value) (next reflect.Value) {
	switch {
	case s.field != nil:
		return s.field.Of(v)
	case s.key == nil:
		return v.Elem()
	case s.from.Kind == codec.Map:
		return v.MapIndex(reflect.ValueOf(r.value(s.key).Text).Convert(s.from.Type.Key()))
	}
	x := r.number(s.key)
	if s.from.More != nil {
		if x == 0 {
			return v
		}
		v, x = s.from.More.Of(v), x-1
	}
	if i, ok := index(x, v.Len()); ok {
		return v.Index(i)
	}
	return next
}

// change calls write with the field, which can be set. It is false if a list or a map lacks the item.
func (r *Runtime) change(steps []step, v reflect.Value, write func(reflect.Value)) bool {
	if len(steps) == 0 {
		write(v)
		return true
	}
	s := &steps[0]
	next := r.follow(s, v)
	if !next.IsValid() || s.from.Kind != codec.Map {
		return next.IsValid() && r.change(steps[1:], next, write)
	}
	entry := reflect.New(next.Type()).Elem()
	entry.Set(next)
	ok := r.change(steps[1:], entry, write)
	v.SetMapIndex(reflect.ValueOf(s.key.value.Text).Convert(s.from.Type.Key()), entry)
	return ok
}

// valueOf reads what a field holds. The result is zero for a list, an object or a nil pointer.
func valueOf(s *codec.Shape, v reflect.Value) (value codec.Value) {
	switch {
	case !v.IsValid():
	case s.Kind == codec.Pointer:
		return valueOf(s.Elem, v.Elem())
	case s.Kind == codec.Bool:
		return codec.BoolValue(v.Bool())
	case s.Kind == codec.Int:
		return Number(float64(v.Int()))
	case s.Kind == codec.Uint:
		return Number(float64(v.Uint()))
	case s.Kind == codec.Float:
		return Number(v.Float())
	case s.Kind == codec.String:
		return codec.Value{Kind: codec.TextKind, Text: v.String()}
	case s.Kind == codec.Entity:
		value.Kind = codec.EntityKind
		if e, _ := reflect.TypeAssert[ecs.Entity](v); e != ecs.Gone(internal.Private) {
			value.Entity = e
		}
	case s.Pair:
		return codec.Value{Kind: codec.PointKind, X: v.Field(0).Float(), Y: v.Field(1).Float()}
	}
	return value
}

// setValue writes a value that fits.
func setValue(s *codec.Shape, v reflect.Value, value codec.Value) {
	switch s.Kind {
	case codec.Pointer:
		v.Set(reflect.New(s.Elem.Type))
		setValue(s.Elem, v.Elem(), value)
	case codec.Bool:
		v.SetBool(value.X != 0)
	case codec.Int:
		v.SetInt(int64(value.X))
	case codec.Uint:
		v.SetUint(uint64(value.X))
	case codec.Float:
		v.SetFloat(value.X)
	case codec.String:
		v.SetString(value.Text)
	case codec.Entity:
		*(*ecs.Entity)(v.Addr().UnsafePointer()) = value.Entity
	default:
		*(*spatial.Vec)(v.Addr().UnsafePointer()) = spatial.Vec{X: value.X, Y: value.Y}
	}
}
