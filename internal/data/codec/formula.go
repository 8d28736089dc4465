package codec

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// scope follows a Decoder through one component, and gathers its formulas. A nil scope does nothing.
type scope struct {
	path     []step
	formulas []Formula
}

// step is a key or, if that is empty and index is not negative, the number of an item.
type step struct {
	key   string
	index int
}

func (s step) String() string {
	if s.key != "" || s.index < 0 {
		return s.key
	}
	return strconv.Itoa(s.index)
}

// scopes spares a large scene an allocation for each component.
var scopes = sync.Pool{New: func() any { return new(scope) }}

func newScope(inherited []Formula) *scope {
	s := scopes.Get().(*scope)
	s.formulas = slices.Clone(inherited)
	return s
}

func (s *scope) close() (formulas []Formula) {
	if s != nil {
		formulas, s.formulas = s.formulas, nil
		scopes.Put(s)
	}
	return formulas
}

func (s *scope) push(next step) {
	if s != nil {
		s.path = append(s.path, next)
	}
}

func (s *scope) pop() {
	if s != nil {
		s.path[len(s.path)-1] = step{}
		s.path = s.path[:len(s.path)-1]
	}
}

// forget drops the inherited formulas within the present value, which is about to be replaced.
func (s *scope) forget() {
	if s == nil || len(s.formulas) == 0 || len(s.formulas) > maxFormulas {
		return
	}
	s.formulas = slices.DeleteFunc(s.formulas, func(f Formula) bool {
		return len(f.Path) >= len(s.path) && slices.EqualFunc(f.Path[:len(s.path)], s.path, func(key string, at step) bool { return key == at.String() })
	})
}

const (
	maxFormulas   = 1000
	noExpressions = "an expression cannot stand here, as this is read before there is a world to evaluate it in"
	// expressionKey lets an expression stand where a string has another meaning.
	expressionKey = "expression"
)

// isExpression reports whether a value in place of a number is a string that is no number.
func isExpression(from jsondoc.Value) bool {
	if from.Kind() != jsondoc.String {
		return false
	}
	text := strings.TrimPrefix(strings.TrimSpace(from.Text()), "+")
	return text != "" && !jsondoc.IsNumber(text)
}

// spelledOut returns the string of {"expression": "…"}, or no value.
func spelledOut(from jsondoc.Value) (source jsondoc.Value) {
	if from.Kind() == jsondoc.Object && from.Len() == 1 {
		return from.Child(expressionKey)
	}
	return source
}

// formula notes a value that is an expression, and reports whether it is one.
func (d Decoder) formula(s *Shape, from jsondoc.Value) bool {
	kind := from.Kind()
	if d.scope == nil || kind != jsondoc.String && kind != jsondoc.Object || s.Kind == Pointer {
		return false
	}
	holds := s.Holds()
	switch {
	case s.Computed && kind == jsondoc.String:
		d.addFormula(from, Use{Want: AnyKind})
	case holds&Truth != 0 && isExpression(from):
		if s.Counts {
			holds = Truth
		}
		d.addFormula(from, Use{Want: Accepted(holds)})
	case holds != 0 && spelledOut(from).Exists():
		d.scope.forget()
		d.addFormula(spelledOut(from), Use{Want: Accepted(holds), Ref: s.Ref})
	case s.Kind == Slice && !s.Computed && (spelledOut(from).Exists() || kind == jsondoc.String && strings.HasPrefix(from.Text(), "data.")) && s.Elem.Holds() != 0:
		d.Host.Fault(from, "expected a list; a whole list cannot be an expression, but each of its items can")
	default:
		return false
	}
	return true
}

func (d Decoder) addFormula(from jsondoc.Value, use Use) {
	if d.scope == nil || d.Scripts == nil {
		d.Host.Fault(from, noExpressions)
		return
	}
	if !d.Expect(from, jsondoc.String) {
		return
	}
	if len(d.scope.formulas) == maxFormulas {
		d.Host.Fault(from, "a component has at most 1,000 expressions in its fields")
	}
	use.Firing, use.Spawning = d.Firing || d.Spawning, d.Spawning
	f := Formula{Expr: d.Scripts.Expression(from, from.Text(), use)}
	for _, at := range d.scope.path {
		f.Path = append(f.Path, at.String())
	}
	d.scope.formulas = append(d.scope.formulas, f)
}

// expression reads one that its component's system evaluates.
func (d Decoder) expression(from jsondoc.Value, want Kinds) *Expr {
	source := from.Raw()
	switch kind := from.Kind(); {
	case d.Scripts == nil:
		d.Host.Fault(from, noExpressions)
		return &Expr{}
	case kind == jsondoc.String:
		source = from.Text()
	case kind != jsondoc.Number && kind != jsondoc.Bool:
		d.wrongType(from, "an expression")
		return &Expr{}
	}
	x := d.Scripts.Expression(from, source, Use{Want: want, Firing: d.Firing})
	return &x
}

func appendFormula(out []byte, s *Shape, source string) []byte {
	if s.Computed || s.Holds()&Truth != 0 {
		return AppendString(out, source)
	}
	return append(AppendString(AppendKey(append(out, '{'), expressionKey), source), '}')
}

// fill writes a sample to the field at a path: a number, or for other types something that is not empty.
func fill(s *Shape, v reflect.Value, path []string, number float64) {
	if s.Kind == Pointer && !v.IsNil() {
		fill(s.Elem, v.Elem(), path, number)
		return
	}
	if len(path) == 0 {
		switch s.Kind {
		case Bool:
			v.SetBool(number > 0)
		case Int:
			v.SetInt(int64(number))
		case Uint:
			v.SetUint(uint64(max(number, 0)))
		case Float:
			v.SetFloat(number)
		}
		return
	}
	i, err := strconv.Atoi(path[0])
	switch _, f := s.Field(path[0]); {
	case f != nil:
		fill(f.Shape, f.Of(v), path[1:], number)
	case s.Kind == Map && entry(v, path[0]).IsValid():
		value := addressable(entry(v, path[0]))
		fill(s.Elem, value, path[1:], number)
		v.SetMapIndex(reflect.ValueOf(path[0]).Convert(s.Type.Key()), value)
	case err != nil:
	case s.More != nil && i <= s.More.Of(v).Len():
		fill(s, s.More.Of(v).Index(i-1), path[1:], number)
	case (s.Kind == Slice || s.Kind == Array) && i < v.Len():
		fill(s.Elem, v.Index(i), path[1:], number)
	}
}

// Field is Into for a field by itself, and returns the formulas in it.
func (d Decoder) Field(s *Shape, v reflect.Value, from jsondoc.Value) []Formula {
	d.scope = newScope(nil)
	d.Into(s, v, from)
	return d.scope.close()
}

// Copy gives the number at a path in v the value that it has in from. Only a path through structs is followed.
func (s *Shape) Copy(v, from reflect.Value, path []string) {
	if len(path) == 0 && s.Kind <= Entity {
		v.Set(from)
	} else if len(path) > 0 {
		if _, f := s.Field(path[0]); f != nil {
			f.Shape.Copy(f.Of(v), f.Of(from), path[1:])
		}
	}
}
