package logic

import (
	"fmt"
	"reflect"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// Value is a number or a boolean in X, a point in X and Y, a Text or an Entity, as its Kind says.
type Value = codec.Value

// Kind is the type of a [Value].
type Kind = codec.Kinds

// The kinds of Value.
const (
	Number = codec.NumberKind
	Bool   = codec.BoolKind
	Text   = codec.TextKind
	Point  = codec.PointKind
	Entity = codec.EntityKind
)

// ValueOf makes a Value of a number, a bool, a string, a spatial.Vec or an ecs.Entity. It panics for anything else.
func ValueOf(v any) Value {
	switch v := v.(type) {
	case Value:
		return v
	case spatial.Vec:
		return expr.Point(v)
	case ecs.Entity:
		return expr.Entity(v)
	}
	switch r := reflect.ValueOf(v); {
	case r.CanFloat():
		return expr.Number(r.Float())
	case r.CanInt():
		return expr.Number(float64(r.Int()))
	case r.CanUint():
		return expr.Number(float64(r.Uint()))
	case r.Kind() == reflect.Bool:
		return codec.BoolValue(r.Bool())
	case r.Kind() == reflect.String:
		return Value{Kind: Text, Text: r.String()}
	}
	panic(fmt.Sprintf("logic: a %T is no value; give a number, a bool, a string, a spatial.Vec or an ecs.Entity", v))
}

// Vars holds an entity's own values, in the order that they were declared.
type Vars []codec.Var

// Get returns the value of a name, which can be changed, or nil.
func (v Vars) Get(name string) *Value { return codec.FindVar(v, name) }

// With returns v with a name set to what [ValueOf] takes. Like append, it may change v.
func (v Vars) With(name string, value any) Vars {
	if found := v.Get(name); found != nil {
		*found = ValueOf(value)
		return v
	}
	return append(v, codec.Var{Name: name, Value: ValueOf(value)})
}

// Assignments gives targets their values. In a file it is an object, such as {"self.Health.points": "coins * 2"}.
type Assignments []codec.Assignment

// Assign takes targets and values by turns. As in a file, a string is an expression or, for text, a template.
func Assign(pairs ...any) (list Assignments) {
	for i := 0; i < len(pairs); i += 2 {
		target, ok := pairs[i].(string)
		if !ok || i+1 == len(pairs) {
			panic(`logic: Assign takes a target and its value by turns, as in Assign("self.Transform.x", 40, "score", "score + 1")`)
		}
		a := codec.Assignment{Target: codec.Expr{Source: target}, Value: ValueOf(pairs[i+1])}
		if a.Value.Text != "" {
			a.Expr.Source, a.Value = a.Value.Text, Value{}
		}
		if point := a.Value; point.Kind == Point {
			list = append(list, Assign(target+".x", point.X, target+".y", point.Y)...)
		} else {
			list = append(list, a)
		}
	}
	return list
}
