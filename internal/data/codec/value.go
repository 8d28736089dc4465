package codec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Kinds is the type of a Value, or a set of such types. Saves depend on the numbers.
type Kinds uint8

// The types of an expression's values.
const (
	NumberKind Kinds = 1 << iota
	BoolKind
	TextKind
	PointKind
	EntityKind

	Truth   = NumberKind | BoolKind // what a condition may be
	AnyKind = Truth | TextKind | PointKind | EntityKind
)

func (k Kinds) String() string {
	var words []string
	for i, word := range [...]string{"a number", "true or false", "text", "a point", "an entity"} {
		if k&(1<<i) != 0 && (k != Truth || i == 1) {
			words = append(words, word)
		}
	}
	if words == nil {
		return "a list or an object"
	}
	return strings.Join(words, " or ")
}

// Value is what an expression gives. The zero Value is no result.
type Value struct {
	Kind Kinds
	// X is a number, 1 or 0 for true or false, or the x of a point.
	X, Y   float64
	Text   string
	Entity ecs.Entity
}

// BoolValue makes a Value of true or false.
func BoolValue(b bool) Value {
	if b {
		return Value{Kind: BoolKind, X: 1}
	}
	return Value{Kind: BoolKind}
}

// Holds returns the type of Value that a shape's values are, or 0 for a list or an object.
func (s *Shape) Holds() Kinds {
	switch s.Kind {
	case Bool:
		return BoolKind
	case Int, Uint, Float:
		return NumberKind
	case String:
		return TextKind
	case Entity:
		return EntityKind
	case Pointer:
		return s.Elem.Holds()
	}
	if s.Pair {
		return PointKind
	}
	return 0
}

// Accepted returns the types of Value that can be written to something of type k.
func Accepted(k Kinds) Kinds {
	if k&BoolKind != 0 {
		k |= NumberKind
	}
	if k&PointKind != 0 {
		k |= EntityKind // for its place
	}
	return k
}

// Var is one of an entity's Vars.
type Var struct {
	Name  string
	Value Value
}

// FindVar returns the value of a name, or nil.
func FindVar(vars []Var, name string) *Value {
	for i := range vars {
		if vars[i].Name == name {
			return &vars[i].Value
		}
	}
	return nil
}

// IsVarName reports whether an expression can spell a name, and tell it from a component's.
func IsVarName(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) || i == 0 && unicode.IsUpper(r) {
			return false
		}
	}
	return name != ""
}

// MaxVars keeps the search for a name short.
const MaxVars = 256

func (d Decoder) vars(into *[]Var, from jsondoc.Value) {
	d.Entries(from, func(name string, member jsondoc.Value) {
		d.scope.push(step{key: name})
		defer d.scope.pop()
		switch v := FindVar(*into, name); {
		case !IsVarName(name):
			d.Host.Fault(member, "a name in Vars starts with a lower-case letter, and has only letters, digits and _; "+suggest.Quote(name)+" does not")
		case v == nil && len(*into) == MaxVars:
			d.Host.Fault(member, "an entity has at most 256 Vars; keep a table in a data asset")
		case v == nil:
			*into = append(*into, Var{name, Value{Kind: declaredKind(member)}})
			d.variable(&(*into)[len(*into)-1].Value, member)
		case member.Kind() == jsondoc.Null && v.Kind != EntityKind:
			d.scope.forget()
			*into = slices.DeleteFunc(*into, func(v Var) bool { return v.Name == name })
		default:
			d.variable(v, member)
		}
	})
}

// declaredKind is the type that a first declaration gives.
func declaredKind(from jsondoc.Value) Kinds {
	switch kind := from.Kind(); {
	case kind == jsondoc.Bool:
		return BoolKind
	case kind == jsondoc.String:
		return TextKind
	case kind == jsondoc.Null, from.Child("entity").Exists():
		return EntityKind
	case kind == jsondoc.Number, from.Child(expressionKey).Exists():
		return NumberKind
	}
	return PointKind
}

func (d Decoder) variable(v *Value, from jsondoc.Value) {
	if v.Kind == PointKind && (from.Kind() == jsondoc.List || from.Kind() == jsondoc.Object && !spelledOut(from).Exists()) {
		d.point(v, from)
		return
	}
	d.scope.forget()
	if named := from.Child("entity"); v.Kind == EntityKind && named.Exists() && from.Len() == 1 {
		if d.Expect(named, jsondoc.String) {
			v.Entity = d.Host.Reference(named)
		}
		return
	}
	switch {
	case spelledOut(from).Exists():
		d.addFormula(spelledOut(from), Use{Want: Accepted(v.Kind), Variable: true})
	case v.Kind == TextKind:
		if d.Expect(from, jsondoc.String) {
			v.Text = strings.Clone(from.Text())
		}
	case isExpression(from), v.Kind != NumberKind && from.Kind() == jsondoc.String:
		d.addFormula(from, Use{Want: Accepted(v.Kind)})
	case v.Kind == NumberKind:
		_, v.X, _ = d.float(from, true)
	case v.Kind == BoolKind && from.Kind() == jsondoc.Bool:
		*v = BoolValue(from.Raw() == "true")
	case v.Kind == EntityKind && from.Kind() == jsondoc.Null:
		v.Entity = ecs.Entity{}
	default:
		d.wrongType(from, v.Kind.String()+", as it was first declared")
	}
}

func (d Decoder) point(v *Value, from jsondoc.Value) {
	part := func(key string, member jsondoc.Value) {
		to, number := &v.X, Value{Kind: NumberKind}
		if key == "y" {
			to = &v.Y
		}
		d.scope.push(step{key: key})
		d.variable(&number, member)
		d.scope.pop()
		*to = number.X
	}
	if from.Kind() == jsondoc.List {
		if d.scope.forget(); d.hasLength(from, 2) {
			part("x", from.Child("0"))
			part("y", from.Child("1"))
		}
		return
	}
	d.Entries(from, func(key string, member jsondoc.Value) {
		if key == "x" || key == "y" {
			part(key, member)
		} else {
			d.Host.Fault(member, "unknown key "+suggest.Quote(key)+`; one of Vars is a number, true or false, text, [x, y], {"entity": name} or null`)
		}
	})
}

// tryVars notes the names in Vars whose first declarations are not known yet, so that any string may be an expression.
func (d Decoder) tryVars(from jsondoc.Value) {
	d.scope = &scope{}
	d.Entries(from, func(_ string, member jsondoc.Value) {
		use := Use{Want: AnyKind, Template: member.Kind() == jsondoc.String, Firing: d.Spawning, Spawning: d.Spawning}
		if spelledOut(member).Exists() {
			member = spelledOut(member)
		}
		if member.Kind() == jsondoc.String {
			d.Scripts.Expression(member, member.Text(), use)
		} else {
			d.variable(&Value{Kind: declaredKind(member)}, member)
		}
	})
}

func (e Encoder) vars(out []byte, vars []Var) []byte {
	out = append(out, '{')
	for _, v := range vars {
		out = e.AppendValue(AppendKey(out, v.Name), v.Value)
	}
	return append(out, '}')
}

// AppendValue appends the JSON of v.
func (e Encoder) AppendValue(out []byte, v Value) []byte {
	switch v.Kind {
	case NumberKind:
		return appendFloat(out, v.X, 64)
	case BoolKind:
		if v.X != 0 {
			return append(out, "true"...)
		}
		return append(out, "false"...)
	case TextKind:
		return AppendString(out, v.Text)
	case PointKind:
		return append(appendFloat(append(appendFloat(append(out, '['), v.X, 64), ','), v.Y, 64), ']')
	}
	if name := e.Name(v.Entity); name != "" {
		return AppendString(out, name)
	}
	return append(out, "null"...)
}
