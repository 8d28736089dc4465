package codec

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Kind says how a Go type is written in JSON.
type Kind uint8

// The kinds of Shape.
const (
	Unsupported Kind = iota
	Bool
	Int
	Uint
	Float
	String
	Entity     // a name
	Firings    // {Component: value or [values]}
	RawJSON    // anything
	CustomJSON // a json.Unmarshaler
	CustomText // an encoding.TextUnmarshaler
	Struct
	Slice
	Array
	Map
	Pointer
)

// Traits tell what a value may hold at any depth, so that a walk can skip the rest.
type Traits uint8

// The traits of a Shape.
const (
	HasMemory  Traits = 1 << iota // slices, maps or pointers, which a copy must not share
	HasEntity                     // references to entities
	HasRef                        // strings with a ref tag
	HasCheck                      // a Check method
	HasFirings                    // values of other components
	HasRules                      // validate tags
	HasScript                     // expressions, assignments or patches
	anyTrait   = HasMemory | HasEntity | HasRef | HasCheck | HasFirings | HasScript
)

// Checker is a type with rules between its fields.
type Checker interface {
	Check(report func(field, problem string))
}

// Shape describes a Go type as JSON.
type Shape struct {
	Type   reflect.Type
	Kind   Kind
	Form   Form
	Traits Traits
	Elem   *Shape   // of a Slice, Array, Map or Pointer
	Fields []*Field // of a Struct
	Pair   bool     // a Struct that may also be written [x, y]
	Checks bool     // its pointer is a Checker

	Ref       string   // what a String names: a prefab, a scene or a kind of asset
	IsKey     bool     // a String that names an entry of the string tables
	Words     []string // all that a String may be
	Unlimited bool     // a number that may exceed spatial.MaxMagnitude

	Computed  bool // a RawJSON for which a string is an expression
	Counts    bool // an Int that may also be true, for -1, or false
	SeesOther bool // a condition that may read other and event

	// Hidden are the fields of a Struct that have no key. Those below are among them, if the struct has such.
	Hidden []*Field
	Inline *Field // the struct is written as this field alone
	Short  *Field // the expression that a string in place of the struct gives
	More   *Field // the items after the first, of a list in place of the struct

	resets bool
}

// Field is one key of a Struct.
type Field struct {
	Name  string
	Doc   string
	Rules string // its validate tag
	State bool   // printed, but not set from a file
	Shape *Shape
	// Late holds the expression that is given for a number, for its system to evaluate.
	Late   *Field
	Offset uintptr
	// Use is that of an Expr which is a target, or a list of data.
	Use Use

	goName    string
	index     []int
	omitEmpty bool
	resets    []string
}

// Of returns the field in a value of its struct.
func (f *Field) Of(v reflect.Value) reflect.Value { return v.FieldByIndex(f.index) }

// Field finds a field by its name in any letter case, and returns its number too.
func (s *Shape) Field(name string) (int, *Field) {
	for i, f := range s.Fields {
		if f.Name == name {
			return i, f
		}
	}
	for i, f := range s.Fields {
		if strings.EqualFold(f.Name, name) {
			return i, f
		}
	}
	return 0, nil
}

// OffsetOf follows a path for as long as it leads through structs, and returns where that ends in the value.
func (s *Shape) OffsetOf(path []string) (offset uintptr) {
	for _, name := range path {
		_, f := s.Field(name)
		if f == nil {
			break
		}
		s, offset = f.Shape, offset+f.Offset
	}
	return offset
}

// FieldName returns the JSON name of a struct field: "" for an embedded struct, whose fields count as its
// owner's, and "-" for a field that JSON does not see.
func FieldName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	switch {
	case name == "" && f.Anonymous && kindOf(f.Type) == Struct:
		return ""
	case !f.IsExported():
		return "-"
	case name != "":
		return name
	case strings.ToUpper(f.Name) == f.Name:
		return strings.ToLower(f.Name)
	}
	return strings.ToLower(f.Name[:1]) + f.Name[1:]
}

// ShapeOf describes a type. With the shape it returns the first reason why files could not give such a value.
func ShapeOf(t reflect.Type) (*Shape, error) {
	b := shaper{structs: map[reflect.Type]*Shape{}, open: map[reflect.Type]bool{}}
	return b.shape(t, reflect.StructField{Name: t.Name()}), b.err
}

type shaper struct {
	structs map[reflect.Type]*Shape
	open    map[reflect.Type]bool
	err     error
}

func (b *shaper) fail(field, problem string) {
	if b.err == nil {
		b.err = fmt.Errorf("field %s: %s", field, problem)
	}
}

func kindOf(t reflect.Type) Kind {
	pointer := reflect.PointerTo(t)
	switch {
	case t == reflect.TypeFor[ecs.Entity]():
		return Entity
	case t == reflect.TypeFor[ecs.Firings]():
		return Firings
	case t == reflect.TypeFor[json.RawMessage]():
		return RawJSON
	case t == reflect.TypeFor[spatial.Vec]():
		return Struct
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()):
		return CustomJSON
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return CustomText
	}
	switch k := t.Kind(); {
	case k == reflect.Bool:
		return Bool
	case reflect.Int <= k && k <= reflect.Int64:
		return Int
	case reflect.Uint <= k && k <= reflect.Uint64:
		return Uint
	case k == reflect.Float32 || k == reflect.Float64:
		return Float
	case k == reflect.String:
		return String
	case k == reflect.Struct:
		return Struct
	case k == reflect.Slice:
		return Slice
	case k == reflect.Array:
		return Array
	case k == reflect.Map && t.Key().Kind() == reflect.String:
		return Map
	case k == reflect.Pointer:
		return Pointer
	}
	return Unsupported
}

// shape describes t, which is the type of the field in or of its elements.
func (b *shaper) shape(t reflect.Type, in reflect.StructField) *Shape {
	s := &Shape{Type: t, Kind: kindOf(t), Form: formOf(t), Unlimited: in.Tag.Get("limit") == "none"}
	if s.Checks = reflect.PointerTo(t).Implements(reflect.TypeFor[Checker]()); s.Checks {
		s.Traits = HasCheck
	}
	s.Traits |= s.Form.traits()
	switch tag := in.Tag.Get("scene"); tag {
	case "expression":
		s.Computed = s.Kind == RawJSON
	case "count":
		s.Counts = s.Kind == Int
	case "key":
		s.IsKey = s.Kind == String
	case "other":
		s.SeesOther = s.Kind == Pointer
	}
	switch s.Kind {
	case Unsupported:
		b.fail(in.Name, t.String()+` cannot be written in JSON; change its type or tag it json:"-"`)
	case String:
		if s.Ref = in.Tag.Get("ref"); s.Ref != "" {
			s.Traits |= HasRef
		}
		s.Words = wordsOf(in.Tag.Get("validate"))
	case Entity:
		s.Traits = HasEntity
	case Firings:
		s.Traits = anyTrait
	case RawJSON:
		s.Traits = HasMemory
	case CustomJSON, CustomText:
		if k := t.Kind(); k == reflect.Slice || k == reflect.Map || k == reflect.Struct {
			s.Traits |= HasMemory
		}
	case Struct:
		return b.structShape(s)
	case Slice, Array, Map, Pointer:
		if b.open[t] && t.Name() != "" {
			b.fail(in.Name, t.String()+" holds itself; wrap it in a struct")
			return &Shape{Type: t}
		}
		b.open[t] = true
		s.Elem = b.shape(t.Elem(), in)
		delete(b.open, t)
		if s.Traits |= s.Elem.Traits; s.Kind != Array {
			s.Traits |= HasMemory
		}
	}
	if in.Tag.Get("ref") != "" && s.Traits&HasRef == 0 {
		b.fail(in.Name, "a ref tag belongs on a string, not on "+t.String())
	}
	return s
}

func (b *shaper) structShape(s *Shape) *Shape {
	if known := b.structs[s.Type]; known != nil {
		return known
	}
	b.structs[s.Type] = s
	outer := b.open
	b.open = map[reflect.Type]bool{}
	own := s.Traits
	s.Traits = anyTrait // what a field that leads back to this struct must assume
	s.Traits = own | b.addFields(s, s.Type, nil, 0)
	b.open = outer
	s.Pair = s.Type == reflect.TypeFor[spatial.Vec]()
	for _, f := range s.Fields {
		for _, name := range f.resets {
			if _, target := s.Field(name); target == nil {
				b.fail(f.goName, "resets names no field "+name)
			}
			s.resets = true
		}
		if name, late := s.Type.FieldByIndex(f.index).Tag.Lookup("late"); late {
			i := slices.IndexFunc(s.Hidden, func(h *Field) bool { return h.goName == name })
			if i < 0 || s.Hidden[i].Shape.Type != reflect.TypeFor[*Expr]() || f.Shape.Kind != Float && f.Shape.Kind != Int {
				b.fail(f.goName, `late belongs on a number, and names a *condition.Expression that is tagged scene:"hidden"`)
				continue
			}
			f.Late = s.Hidden[i]
		}
	}
	return s
}

func (b *shaper) addFields(s *Shape, t reflect.Type, prefix []int, offset uintptr) (traits Traits) {
	for i := range t.NumField() {
		in := t.Field(i)
		name, index := FieldName(in), append(slices.Clip(prefix), i)
		if name == "" {
			traits |= b.addFields(s, in.Type, index, offset+in.Offset)
		}
		if name == "-" && in.IsExported() {
			traits |= b.addHidden(s, in, &Field{goName: in.Name, index: index, Offset: offset + in.Offset})
		}
		if name == "" || name == "-" {
			continue
		}
		if _, twin := s.Field(name); twin != nil {
			b.fail(in.Name, "has the same JSON name as "+twin.goName+", letter case aside")
		}
		for _, tag := range [][]string{{"scene", "state", "expression", "count", "other", "key"}, {"limit", "none"}} {
			if value, ok := in.Tag.Lookup(tag[0]); ok && !slices.Contains(tag[1:], value) {
				b.fail(in.Name, fmt.Sprintf("there is no tag %s:%q; did you mean %[1]s:%[3]q?", tag[0], value, tag[1]))
			}
		}
		f := &Field{
			Name: name, Doc: in.Tag.Get("doc"), Rules: in.Tag.Get("validate"), State: in.Tag.Get("scene") == "state",
			Offset: offset + in.Offset, goName: in.Name, index: index, omitEmpty: strings.Contains(in.Tag.Get("json"), ",omit"),
			resets: strings.Fields(strings.ReplaceAll(in.Tag.Get("resets"), ",", " ")),
		}
		s.Fields = append(s.Fields, f)
		if f.Shape = b.shape(in.Type, in); f.Shape.Form == ExprForm {
			f.Use = useOf(in.Tag.Get("names"))
		}
		if traits |= f.Shape.Traits; f.Rules != "" {
			traits |= HasRules
		}
	}
	return traits
}

// addHidden notes a field that is tagged json:"-", if its scene tag gives it a part in the struct's JSON.
func (b *shaper) addHidden(s *Shape, in reflect.StructField, f *Field) Traits {
	switch tag := in.Tag.Get("scene"); {
	case tag == "inline":
		s.Inline = f
	case tag == "string" && in.Type == reflect.TypeFor[*Expr]():
		s.Short = f
	case tag == "list" && in.Type.Kind() == reflect.Slice && in.Type.Elem() == s.Type:
		s.More = f
	case tag != "hidden":
		return 0
	}
	f.Shape, s.Hidden = b.shape(in.Type, in), append(s.Hidden, f)
	if f == s.More {
		return HasMemory
	}
	return f.Shape.Traits
}

// wordsOf returns the words of a oneof rule. Rules with alternatives or quotes are left to the validator.
func wordsOf(rules string) []string {
	for rule := range strings.SplitSeq(rules, ",") {
		if words, ok := strings.CutPrefix(rule, "oneof="); ok && !strings.ContainsAny(words, "|'") && !strings.Contains(rules, "keys") {
			return strings.Fields(words)
		}
	}
	return nil
}

// Comparison describes a validate rule that compares, or returns "".
func Comparison(rule string) string {
	switch rule {
	case "gt":
		return "more than"
	case "gte", "min":
		return "at least"
	case "lt":
		return "less than"
	case "lte", "max":
		return "at most"
	case "eq", "len":
		return "exactly"
	case "ne":
		return "other than"
	}
	return ""
}
