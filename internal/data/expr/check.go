package expr

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Scope is what a scene knows of the names in an expression that is written on one of its entities.
type Scope interface {
	// Counter reports whether a counter is declared, and Entity whether a name may be an entity's.
	Counter(name string) bool
	Entity(name string) bool
	// Hint suggests the nearest counter or entity.
	Hint(name string) string
	// Vars returns those of an entity, by its name, [Self] or "..". It is false if they are not known.
	Vars(entity string) ([]codec.Var, bool)
	// Follows reports whether such an entity is a child that keeps its place by its parent.
	Follows(entity string) bool
	Data() *Data
	// Word says what is wrong with text that names a thing of some kind, such as a prefab, or returns "".
	// It also hears of each "variable" of an entity that is known only while the game runs.
	Word(kind, word string) string
	// HearsMessages reports whether event may be a message's data.
	HearsMessages() bool
}

// Check returns the kinds that the result may be of, or the first fault. With no scope it checks what needs none.
// A use that wants nothing is a target's.
func (p *Program) Check(scope Scope, use codec.Use) (kinds codec.Kinds, err *Error) {
	c := checker{language: p.language, scope: scope, use: use}
	err = catch(func() {
		switch {
		case use.List:
			c.list(p.root)
		case use.Want != 0:
			kinds = c.want(p.root, use.Want)
		default:
			if kinds = c.target(p.root); use.Holds != 0 && kinds&use.Holds == 0 {
				fail(p.root.start, "expected a target that holds "+use.Holds.String()+", but this holds "+kinds.String())
			}
		}
	})
	return kinds, err
}

// ChildTransform is why a child's Transform is no target.
const ChildTransform = "a child's Transform follows its parent, so it is no target; write to its Offset"

type checker struct {
	language *Language
	scope    Scope
	use      codec.Use
	// inSum is set within the operands of a plus.
	inSum bool
}

func (c checker) target(n *node) codec.Kinds {
	kinds := c.kinds(n)
	switch {
	case n.op == opName && kinds == codec.EntityKind:
		fail(n.start, suggest.Quote(n.name)+" is an entity; add a full stop and what to write")
	case n.op == opName:
		return codec.NumberKind
	case n.op == opField && n.field.Component.Name == "Transform" && c.scope != nil && c.scope.Follows(entityName(n.a)):
		fail(n.nameAt, ChildTransform)
	}
	return kinds
}

func (c checker) want(n *node, wanted codec.Kinds) codec.Kinds {
	kinds := c.kinds(n)
	switch {
	case kinds == 0 && n.op == opField && len(n.field.Shape.Fields) > 0:
		fail(n.end, "add a full stop and a field"+suggest.Hint("", fieldNames(n.field.Shape)))
	case kinds&wanted == 0:
		fail(n.start, "expected "+wanted.String()+", but this is "+kinds.String()+c.advice(n, kinds, wanted))
	}
	return kinds & wanted
}

func (c checker) advice(n *node, found, wanted codec.Kinds) string {
	switch {
	case n.op == opName && wanted == codec.TextKind:
		return "; text is in single quotes, as in '" + n.name + "'"
	case n.op == opVar && found == codec.TextKind:
		return `; to first declare a number by an expression, write {"expression": "…"}`
	case c.inSum && found == codec.TextKind:
		return "; to join texts, write them side by side in a Set or a Bind, as in {a}{b}"
	case c.use.Variable:
		return `; one of Vars has the type of its first declaration, and {"expression": "…"} there declares a number`
	}
	return ""
}

func (c checker) kinds(n *node) codec.Kinds {
	switch n.op {
	case opConstant:
		return n.value.Kind
	case opTemplate:
		for _, arg := range n.args {
			c.want(arg, codec.AnyKind)
		}
		return codec.TextKind
	case opNot:
		c.want(n.a, codec.Truth)
	case opAnd, opOr:
		c.want(n.a, codec.Truth)
		c.want(n.b, codec.Truth)
	case opEqual, opUnequal:
		kinds := c.want(n.a, codec.AnyKind)
		if kinds&codec.Truth != 0 {
			kinds |= codec.Truth
		}
		c.want(n.b, kinds)
	case opLess, opAtMost, opGreater, opAtLeast:
		c.numbers(n.a, n.b)
	case opNegate, opAdd, opSubtract, opMultiply, opDivide, opRemainder:
		c.inSum = n.op == opAdd
		c.numbers(n.a, n.b)
		return codec.NumberKind
	case opChoice:
		c.want(n.a, codec.Truth)
		return c.either(n)
	case opExists:
		c.kinds(n.a)
	case opLength:
		return c.length(n.a)
	case opCall:
		return c.call(n)
	default:
		return c.path(n)
	}
	return codec.BoolKind
}

func (c checker) numbers(nodes ...*node) {
	for _, n := range nodes {
		if n != nil {
			c.want(n, codec.NumberKind)
		}
	}
}

func (c checker) either(n *node) codec.Kinds {
	first := c.want(n.b, codec.AnyKind)
	if first&codec.Truth != 0 {
		return first | c.want(n.c, first|codec.Truth)
	}
	return c.want(n.c, first)
}

func (c checker) length(list *node) codec.Kinds {
	if kinds := c.kinds(list); kinds != 0 && kinds&codec.TextKind == 0 || list.op == opField && list.field.Shape.Kind == codec.Struct && list.field.Shape.More == nil {
		fail(list.start, "len takes a list or text")
	}
	return codec.NumberKind
}

func (c checker) call(n *node) codec.Kinds {
	f := n.function
	if least := len(f.Params) - f.Optional; len(n.args) < least || len(n.args) > len(f.Params) && !f.Variadic {
		count := strconv.Itoa(least)
		if f.Variadic {
			count += " or more"
		} else if f.Optional > 0 {
			count += " to " + strconv.Itoa(len(f.Params))
		}
		if count += " values"; count == "1 values" {
			count = "one value"
		}
		fail(n.nameAt, n.name+" takes "+count+", not "+strconv.Itoa(len(n.args)))
	}
	for i, arg := range n.args {
		c.want(arg, codec.Accepted(f.param(i)))
	}
	if f.Names != "" && c.scope != nil && n.args[0].op == opConstant {
		if problem := c.scope.Word(f.Names, n.args[0].value.Text); problem != "" {
			fail(n.args[0].start, problem)
		}
	}
	return f.Result
}

func (c checker) path(n *node) codec.Kinds {
	if (n.op == opOther || n.op == opEvent) && !c.use.Firing {
		fail(n.start, n.name+" has a meaning only in a firing, or in the if of a Trigger")
	}
	switch n.op {
	case opName:
		return c.name(n)
	case opEntity, opCounter:
		if n.a != nil {
			c.want(n.a, codec.TextKind)
		} else if n.op == opEntity && c.scope != nil && !c.scope.Entity(n.name) {
			hint := c.scope.Hint(n.name)
			if c.language.components[n.name] != nil {
				hint = "; did you mean self." + n.name + "?"
			}
			fail(n.nameAt, "unknown entity "+suggest.Quote(n.name)+hint)
		}
		if n.op == opCounter {
			return codec.NumberKind
		}
	case opField:
		c.want(n.a, codec.EntityKind)
		for _, step := range n.field.steps {
			if step.key != nil && step.from.Kind == codec.Map {
				c.want(step.key, codec.TextKind)
			} else {
				c.numbers(step.key)
			}
		}
		return n.field.Shape.Holds()
	case opPart:
		if c.want(n.a, codec.PointKind|codec.EntityKind) == codec.PointKind {
			return codec.NumberKind
		}
		return c.variable(n)
	case opVar:
		c.want(n.a, codec.EntityKind)
		return c.variable(n)
	case opEvent:
		return c.event(n)
	case opData:
		return c.data(n)
	}
	return codec.EntityKind
}

func (c checker) name(n *node) codec.Kinds {
	if c.scope == nil {
		return codec.NumberKind | codec.EntityKind
	}
	switch counter := c.scope.Counter(n.name); {
	case counter && c.scope.Entity(n.name):
		fail(n.start, suggest.Quote(n.name)+" is both a counter and an entity; write counter('"+n.name+"') or entity('"+n.name+"')")
	case counter:
		return codec.NumberKind
	case !c.scope.Entity(n.name):
		hint := c.scope.Hint(n.name)
		if own, _ := c.scope.Vars(Self); codec.FindVar(own, n.name) != nil {
			hint = "; did you mean self." + n.name + "?"
		}
		fail(n.start, suggest.Quote(n.name)+" is no entity, and no counter that is declared under config.counters"+hint)
	}
	return codec.EntityKind
}

// entityName returns what a Scope calls the entity of a node, or "" if that is known only while the game runs.
func entityName(n *node) string {
	switch {
	case n.op == opSelf:
		return Self
	case n.op == opParent:
		return ".."
	case n.op == opEntity && n.a == nil:
		return n.name
	}
	return ""
}

func (c checker) variable(n *node) codec.Kinds {
	if c.scope == nil {
		return codec.AnyKind
	}
	vars, known := c.scope.Vars(entityName(n.a))
	if v := codec.FindVar(vars, n.name); v != nil {
		return v.Kind
	}
	if !known {
		c.scope.Word("variable", n.name)
	} else if n.name != "index" { // Repeat supplies that
		var names []string
		for _, v := range vars {
			names = append(names, v.Name)
		}
		hint := suggest.Hint(n.name, names)
		if n.op == opPart || n.name == "rotation" {
			hint = "; did you mean Transform." + n.name + "?"
		}
		if upper := strings.ToUpper(n.name[:1]) + n.name[1:]; c.language.components[upper] != nil {
			hint = "; did you mean the component " + upper + "?"
		}
		fail(n.nameAt, "that entity has no "+suggest.Quote(n.name)+" among its Vars"+hint)
	}
	return codec.AnyKind
}

func (c checker) keys(n *node) {
	for _, key := range n.args {
		c.want(key, codec.NumberKind|codec.TextKind)
	}
}

func (c checker) event(n *node) codec.Kinds {
	c.keys(n)
	known := []string{"amount", "cell", "data", "normal", "speed"}
	if key := n.args[0]; !slices.Contains(known, key.value.Text) && c.scope != nil && !c.scope.HearsMessages() {
		fail(key.start, "an event has no "+suggest.Quote(key.value.Text)+suggest.Hint(key.value.Text, known))
	}
	return codec.AnyKind
}

func (c checker) data(n *node) (kinds codec.Kinds) {
	if c.keys(n); c.scope == nil {
		return codec.AnyKind
	}
	for _, d := range c.reach(n) {
		if kinds |= d.Value.Kind; d.Value.Kind == codec.PointKind {
			kinds |= codec.TextKind // so that len takes it
		}
	}
	return kinds
}

func (c checker) list(n *node) {
	if n.op != opData {
		fail(n.start, wantsList)
	}
	if c.keys(n); c.scope != nil && !slices.ContainsFunc(c.reach(n), (*Data).isList) {
		fail(n.start, wantsList)
	}
}

// reach follows a path into every part of the data that it may lead to.
func (c checker) reach(n *node) []*Data {
	reached := []*Data{c.scope.Data()}
	for _, key := range n.args {
		var next []*Data
		names := map[string]bool{}
		for _, d := range reached {
			if key.op != opConstant && d.Value.Kind == codec.TextKind {
				next = append(next, d) // for its characters
			} else if key.op != opConstant {
				next = append(next, d.Items...)
			} else if child := d.child(key.value); child != nil {
				next = append(next, child)
			} else {
				for name := range d.Keys {
					names[name] = true
				}
			}
		}
		switch {
		case len(next) > 0:
			reached = next
		case key.value.Kind == codec.TextKind:
			fail(key.start, "the data has no "+suggest.Quote(key.value.Text)+" here"+suggest.Hint(key.value.Text, slices.Sorted(maps.Keys(names))))
		default:
			fail(key.start, "the data has no such item; they count from 0")
		}
	}
	return reached
}
