package expr

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"unicode/utf8"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
)

// maxText bounds a filled template, since one that holds itself twice doubles in each tick.
const maxText = 1 << 16

// evaluation is the state of the expression that is being evaluated. After a failure the rest still runs, on zeros.
type evaluation struct {
	x       *codec.Expr
	self    ecs.Entity
	context *Context
	asked   Context
	// failed is the first part that had no value: because it read what is not there or, with a problem, by mistake.
	failed  *node
	problem string

	// explaining is set while an expression is evaluated only to be described.
	explaining bool
	spareRand  ecs.Rand
	args       []codec.Value
	text       []byte
	scratch    map[*ecs.Type]reflect.Value
}

func (r *Runtime) begin(x *codec.Expr, p *Program, c *Context) {
	r.x, r.context, r.self, r.failed = x, c, c.Self, nil
	if p.usesSelf {
		for i := range x.Names {
			if x.Names[i].Name == Self {
				r.self = x.Names[i].Entity
				break
			}
		}
	}
}

// end reports whether the evaluation gave a result, and reports a mistake.
func (r *Runtime) end() bool {
	if r.failed != nil && r.problem != "" {
		r.Report(r.x, r.self, &Error{r.failed.start, r.Why()})
	}
	return r.failed == nil
}

func (r *Runtime) fail(n *node, problem string) {
	if r.failed == nil {
		r.failed, r.problem = n, problem
	}
}

// Why says why the last evaluation, or write, came to nothing.
func (r *Runtime) Why() string {
	switch {
	case r.failed == nil:
		return "an expression is at fault, or its result breaks a rule"
	case r.problem != "":
		return suggest.Quote(r.x.Source[r.failed.start:r.failed.end]) + " " + r.problem
	}
	return suggest.Quote(r.x.Source[r.failed.start:r.failed.end]) + " is not there"
}

// Absent reports whether the last evaluation failed only because what it read is not there.
func (r *Runtime) Absent() bool { return r.failed != nil && r.problem == "" }

// Eval returns a result of one of the wanted kinds, or false.
func (r *Runtime) Eval(x *codec.Expr, c *Context, want codec.Kinds, template bool) (codec.Value, bool) {
	p := r.Program(x, template)
	if r.failed = nil; p == nil {
		return codec.Value{}, false
	}
	r.begin(x, p, c)
	v := r.as(p.root, want)
	if !finite(v.X) || !finite(v.Y) {
		r.fail(p.root, "gives a result that is not finite")
	}
	return v, r.end()
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Holds reports whether a condition is true. Between ticks it leaves the world's random source as it is.
func (r *Runtime) Holds(x *codec.Expr, context Context) bool {
	r.asked = context // so that the caller's need not be on the heap
	c := &r.asked
	if r.World.Turn() == 0 && !r.explaining {
		r.explaining, r.spareRand = true, *r.World.Rand()
		defer func() { r.explaining = false }()
	}
	v, ok := r.Eval(x, c, codec.Truth, false)
	return ok && v.X != 0
}

// as evaluates n for a use that takes some kinds. An entity serves for its place.
func (r *Runtime) as(n *node, want codec.Kinds) codec.Value {
	v := r.value(n)
	switch {
	case v.Kind&want != 0:
	case v.Kind == codec.NumberKind && want&codec.BoolKind != 0 && finite(v.X):
		return codec.BoolValue(v.X != 0)
	case v.Kind == codec.EntityKind && want&codec.PointKind != 0:
		if p := r.pointer(r.transforms, v.Entity); p != nil {
			return Point((*spatial.Transform)(p).Position())
		}
		r.fail(n, "")
	default:
		r.fail(n, "is "+v.Kind.String()+", and not "+want.String())
	}
	return v
}

func (r *Runtime) pointer(t *ecs.Type, e ecs.Entity) unsafe.Pointer {
	if p := t.Pointer(internal.Private, e); p != nil {
		return p
	}
	return r.lastValue(t, e)
}

// number is value for a number. It takes the usual nodes itself, as a Value is slow to pass about.
func (r *Runtime) number(n *node) float64 {
	switch n.op {
	case opConstant:
		if n.value.Kind == codec.NumberKind {
			return n.value.X
		}
	case opField:
		if f := n.field; f.isFloat {
			e := r.self
			if n.a.op != opSelf {
				e = r.entity(n.a)
			}
			p := f.Component.Type.Pointer(internal.Private, e)
			if p == nil {
				if p = r.lastValue(f.Component.Type, e); p == nil {
					r.fail(n, "")
					return 0
				}
			}
			return *(*float64)(unsafe.Add(p, f.offset))
		}
	case opVar:
		if v := r.variable(r.entity(n.a), n.name); v != nil && v.Kind == codec.NumberKind {
			return v.X
		}
	case opNegate:
		return 0 - r.number(n.a)
	case opAdd:
		return r.number(n.a) + r.number(n.b)
	case opSubtract:
		return r.number(n.a) - r.number(n.b)
	case opMultiply:
		return float64(r.number(n.a) * r.number(n.b))
	case opDivide:
		return r.number(n.a) / r.number(n.b)
	case opRemainder:
		return math.Mod(r.number(n.a), r.number(n.b))
	}
	return r.as(n, codec.NumberKind).X
}

func (r *Runtime) truth(n *node) bool {
	x := r.as(n, codec.Truth).X
	if !finite(x) {
		r.fail(n, "is not finite")
	}
	return x != 0
}

func (r *Runtime) entity(n *node) ecs.Entity {
	switch n.op {
	case opSelf:
		return r.self
	case opOther:
		return r.context.Other
	case opParent:
		if p := r.pointer(r.parents, r.self); p != nil {
			return (*ecs.Parent)(p).Entity
		}
		return ecs.Entity{}
	case opEntity:
		if n.a != nil {
			return r.find(r.as(n.a, codec.TextKind).Text)
		}
		if e, bound := r.bound(n); bound {
			return e
		}
		return r.find(n.name)
	}
	return r.as(n, codec.EntityKind).Entity
}

// bound returns the entity that a name meant where it was written. It is false for an expression from Go.
func (r *Runtime) bound(n *node) (e ecs.Entity, ok bool) {
	names := r.x.Names
	if n.slot < len(names) && names[n.slot].Name == n.name {
		return names[n.slot].Entity, true
	}
	for i := range names {
		if names[i].Name == n.name {
			return names[i].Entity, true
		}
	}
	return e, false
}

// named tells whether a bare name is an entity's or a counter's.
func (r *Runtime) named(n *node) (e ecs.Entity, isCounter bool) {
	e, bound := r.bound(n)
	if !e.IsZero() {
		return e, false
	}
	if isCounter = r.Declared(n.name); !isCounter && !bound {
		e = r.find(n.name)
	}
	return e, isCounter
}

func (r *Runtime) variable(e ecs.Entity, name string) *codec.Value {
	if r.vars == nil {
		return nil
	}
	if p := r.pointer(r.vars, e); p != nil {
		return codec.FindVar(*(*[]codec.Var)(p), name)
	}
	return nil
}

func (r *Runtime) value(n *node) codec.Value {
	switch n.op {
	case opConstant:
		return n.value
	case opNegate, opAdd, opSubtract, opMultiply, opDivide, opRemainder:
		return Number(r.number(n))
	case opNot:
		return codec.BoolValue(!r.truth(n.a))
	case opAnd:
		return codec.BoolValue(r.truth(n.a) && r.truth(n.b))
	case opOr:
		return codec.BoolValue(r.truth(n.a) || r.truth(n.b))
	case opChoice:
		if r.truth(n.a) {
			return r.value(n.b)
		}
		return r.value(n.c)
	case opEqual, opUnequal:
		a, b := r.value(n.a), r.value(n.b)
		if (a.Kind|b.Kind)&^codec.Truth == 0 {
			a.Kind = b.Kind
		}
		return codec.BoolValue((a == b) == (n.op == opEqual))
	case opLess, opAtMost, opGreater, opAtLeast:
		return codec.BoolValue(r.compare(n))
	case opSelf, opOther, opParent, opEntity:
		return Entity(r.entity(n))
	case opExists:
		failed, problem := r.failed, r.problem
		r.failed = nil
		v := r.value(n.a)
		there := r.failed == nil && (v.Kind != codec.EntityKind || r.World.Alive(v.Entity))
		r.failed, r.problem = failed, problem
		return codec.BoolValue(there)
	case opCall:
		return r.call(n)
	case opTemplate:
		return r.fill(n)
	}
	v := r.read(n)
	if v.Kind == 0 {
		r.fail(n, "")
	}
	return v
}

// Entity makes a Value of an entity.
func Entity(e ecs.Entity) codec.Value { return codec.Value{Kind: codec.EntityKind, Entity: e} }

func (r *Runtime) compare(n *node) bool {
	a, b := r.number(n.a), r.number(n.b)
	if math.IsNaN(a) || math.IsNaN(b) {
		r.fail(n, "compares what is not a number")
	}
	return a < b && (n.op == opLess || n.op == opAtMost) || a > b && (n.op == opGreater || n.op == opAtLeast) ||
		a == b && (n.op == opAtMost || n.op == opAtLeast)
}

// read returns the zero Value for what is not there.
func (r *Runtime) read(n *node) (v codec.Value) {
	switch n.op {
	case opName:
		e, isCounter := r.named(n)
		if isCounter {
			return Number(r.Counter(n.name))
		}
		if _, bound := r.bound(n); bound || !e.IsZero() {
			return Entity(e)
		}
		r.fail(n, "is no entity, and no counter that is declared under config.counters")
	case opCounter:
		return Number(r.Counter(r.counterName(n)))
	case opField:
		if field := r.fieldOf(n); field.IsValid() {
			if v = valueOf(n.field.Shape, field); n.field.Shape.Holds() == 0 {
				v.Kind = codec.BoolKind // only exists lets a list or an object get this far
			}
		}
	case opVar, opPart:
		owner := r.value(n.a)
		if found := r.variable(owner.Entity, n.name); found != nil {
			return *found
		}
		return part(owner, n.name)
	case opEvent:
		return r.eventValue(n)
	case opData:
		if d := r.tree(n); d != nil {
			return d.Value
		}
	case opLength:
		return r.length(n.a)
	}
	return v
}

func (r *Runtime) counterName(n *node) string {
	if n.a != nil {
		return r.as(n.a, codec.TextKind).Text
	}
	return n.name
}

func (r *Runtime) fieldOf(n *node) (field reflect.Value) {
	if p := r.pointer(n.field.Component.Type, r.entity(n.a)); p != nil {
		return r.at(n.field, p)
	}
	return field
}

func (r *Runtime) length(n *node) (v codec.Value) {
	if n.op == opData || n.op == opEvent {
		if d := r.tree(n); d == nil {
			return v
		} else if d.Value.Kind != codec.TextKind {
			return Number(float64(len(d.Items)))
		}
	}
	if n.op != opField || n.field.Shape.Holds() != 0 {
		return Number(float64(utf8.RuneCountInString(r.as(n, codec.TextKind).Text)))
	}
	switch list := r.fieldOf(n); {
	case list.Kind() == reflect.Slice || list.Kind() == reflect.Array || list.Kind() == reflect.Map:
		return Number(float64(list.Len()))
	case list.IsValid() && n.field.Shape.More != nil:
		return Number(float64(1 + n.field.Shape.More.Of(list).Len()))
	}
	return v
}

// fill returns text that lies in a buffer, so that text which has not changed costs nothing. See own.
func (r *Runtime) fill(n *node) codec.Value {
	start := len(r.text)
	for _, arg := range n.args {
		v := r.value(arg)
		if r.text = r.appendText(r.text, v); !finite(v.X) || !finite(v.Y) {
			r.fail(arg, "is not finite")
		}
		if len(r.text)-start > maxText {
			r.fail(n, "gives text that is longer than the limit of 65,536 bytes")
			break
		}
	}
	return codec.Value{Kind: codec.TextKind, Text: unsafe.String(unsafe.SliceData(r.text[start:]), len(r.text)-start)}
}

func (r *Runtime) appendText(out []byte, v codec.Value) []byte {
	switch v.Kind {
	case codec.NumberKind:
		return appendNumber(out, v.X)
	case codec.BoolKind:
		return strconv.AppendBool(out, v.X != 0)
	case codec.PointKind:
		return appendNumber(append(appendNumber(out, v.X), ", "...), v.Y)
	case codec.EntityKind:
		if name := ecs.Of[ecs.Name](r.World).Stored(v.Entity); name != nil {
			return append(out, *name...)
		} else if r.World.Alive(v.Entity) {
			return append(out, v.Entity.String()...)
		}
	}
	return append(out, v.Text...)
}

// appendNumber gives twelve digits, so that 0.1 + 0.2 reads as 0.3.
func appendNumber(out []byte, x float64) []byte {
	if x == math.Trunc(x) && math.Abs(x) < 1e21 {
		return strconv.AppendFloat(out, x+0, 'f', 0, 64)
	}
	return strconv.AppendFloat(out, x, 'g', 12, 64)
}

// errNotThere is what a write to a missing entity, component or item gives. It is no fault.
var errNotThere = errors.New("its target is not there")
