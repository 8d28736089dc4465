package expr

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Language is what expressions can name in one world. Once files are being read it does not change, so any
// goroutine may compile.
type Language struct {
	components map[string]*Component
	functions  map[string]*Function
	// settings are fields of the messenger.
	settings  map[string]*Field
	messenger ecs.Entity
}

// Component is a lasting component that expressions can read.
type Component struct {
	Name  string
	Type  *ecs.Type
	Shape *codec.Shape
}

// AddComponent lets expressions read and write a component. It hides an earlier one of the same name.
func (l *Language) AddComponent(t *ecs.Type, shape *codec.Shape) {
	l.components[t.Name()] = &Component{Name: t.Name(), Type: t, Shape: shape}
}

// Program is an expression that has been parsed, with its components, fields and functions looked up.
type Program struct {
	language *Language
	root     *node
	// Names are those that may stand for entities. [Self] is among them if it is used.
	Names    []string
	usesSelf bool
}

// Self is the name under which an Expr keeps the entity that it was written on.
const Self = "."

// Compile reads an expression, or text with expressions in braces.
func (l *Language) Compile(source string, template bool) (*Program, *Error) {
	b := binder{l, &Program{language: l}}
	err := catch(func() {
		if template {
			b.root = b.bind(parseTemplate(source))
		} else {
			b.root = b.bind(parse(source))
		}
		checker{use: codec.Use{Firing: true}}.kinds(b.root)
	})
	if err != nil {
		return nil, err
	}
	return b.Program, nil
}

type binder struct {
	*Language
	*Program
}

func (b binder) slotOf(name string) int {
	if !slices.Contains(b.Names, name) {
		b.Names = append(b.Names, name)
	}
	return slices.Index(b.Names, name)
}

func (b binder) bind(n *node) *node {
	switch {
	case n == nil:
		return nil
	case n.op == opMember || n.op == opIndex || n.op == opName:
		return b.path(n)
	}
	n.a, n.b, n.c = b.bind(n.a), b.bind(n.b), b.bind(n.c)
	for i, arg := range n.args {
		n.args[i] = b.bind(arg)
	}
	if n.op == opCall {
		b.call(n)
	}
	return n
}

// path binds a name with all the keys and indexes that follow it.
func (b binder) path(n *node) *node {
	var steps []*node
	for ; n.op == opMember || n.op == opIndex; n = n.a {
		n.b, steps = b.bind(n.b), append(steps, n)
	}
	slices.Reverse(steps)
	if n.op != opName {
		return b.members(b.bind(n), steps)
	}
	if isSetting(n, steps) {
		return b.members(b.setting(n, steps[0]), steps[1:])
	}
	switch n.name {
	case "self", "parent":
		if n.op, b.usesSelf = opSelf, true; n.name == "parent" {
			n.op = opParent
		}
		b.slotOf(Self)
	case "other":
		n.op = opOther
	case "pointer":
		n.op, n.function = opCall, b.function(n)
	case "event", "data":
		return b.tree(n, steps)
	default:
		if n.slot = b.slotOf(n.name); len(steps) > 0 {
			n.op = opEntity
		}
	}
	return b.members(n, steps)
}

// tree binds a path into a data asset or an event, whose keys are known only from their values.
func (b binder) tree(n *node, steps []*node) *node {
	if len(steps) == 0 || steps[0].op != opMember {
		fail(n.end, "add a full stop and a name, as in "+map[string]string{"data": "data.weapons", "event": "event.amount"}[n.name])
	}
	if n.op = opData; n.name == "event" {
		n.op = opEvent
	}
	for _, step := range steps {
		key := step.b
		if step.op == opMember {
			key = textNode(step.name, step.nameAt)
		}
		n.args, n.end = append(n.args, key), step.end
	}
	return n
}

func (b binder) members(n *node, steps []*node) *node {
	for len(steps) > 0 {
		step := steps[0]
		first, _ := utf8.DecodeRuneInString(step.name)
		switch steps, step.a = steps[1:], n; {
		case step.op == opIndex:
			fail(step.nameAt, "only a list in a component or a data asset takes an index")
		case unicode.IsUpper(first):
			steps = b.component(step, steps)
		case step.name == "x" || step.name == "y":
			step.op = opPart
		default:
			step.op = opVar
		}
		n = step
	}
	return n
}

// component makes n the field that some steps lead to, and returns the steps that are left.
func (b binder) component(n *node, steps []*node) []*node {
	c := b.components[n.name]
	if c == nil {
		fail(n.nameAt, "unknown component "+suggest.Quote(n.name)+suggest.Hint(n.name, slices.Sorted(maps.Keys(b.components))))
	}
	if c.Shape.Form == codec.VarsForm {
		if len(steps) == 0 || steps[0].op != opMember {
			fail(n.end, "add a full stop and a name")
		}
		n.op, n.name, n.nameAt, n.end = opVar, steps[0].name, steps[0].nameAt, steps[0].end
		return steps[1:]
	}
	n.op, n.field = opField, newField(c)
	for ; len(steps) > 0 && n.field.Shape.Holds() != codec.EntityKind; steps = steps[1:] {
		step := steps[0]
		if problem := n.field.extend(step.name, step.b); problem != "" {
			fail(step.nameAt, problem)
		}
		n.end = step.end
	}
	n.field.finish()
	return steps
}

func (b binder) function(n *node) *Function {
	f := b.functions[n.name]
	if f == nil {
		known := b.FunctionNames()
		fail(n.nameAt, "unknown function "+suggest.Quote(n.name)+suggest.Hint(n.name, known))
	}
	return f
}

func (b binder) call(n *node) {
	special, isSpecial := map[string]op{"counter": opCounter, "entity": opEntity, "exists": opExists, "len": opLength}[n.name]
	if !isSpecial {
		n.function = b.function(n)
		return
	}
	if len(n.args) != 1 {
		fail(n.nameAt, n.name+" takes one value")
	}
	n.op, n.a, n.args = special, n.args[0], nil
	if (special == opCounter || special == opEntity) && n.a.op == opConstant && n.a.value.Kind == codec.TextKind {
		n.name, n.nameAt, n.a = n.a.value.Text, n.a.start+1, nil
		if special == opEntity {
			n.slot = b.slotOf(n.name)
		}
	}
}

// Target returns the shape of the field that a program names, or nil for a counter or one of Vars.
func (p *Program) Target() (*codec.Shape, *Error) {
	switch n := p.root; {
	case n.op == opField && n.field.state:
		return nil, &Error{n.nameAt, "this is state that the game keeps, so it cannot be written"}
	case n.op == opField && n.field.Path == "" && len(n.field.Shape.Fields) == 0:
		return nil, &Error{n.end, "this component has no fields to write"}
	case n.op == opField:
		return n.field.Shape, nil
	case n.op == opName, n.op == opCounter, n.op == opVar, n.op == opPart:
		return nil, nil
	}
	return nil, &Error{0, "a target is a counter, a setting, a field such as self.Health.points, or one of an entity's Vars"}
}

// IsReserved reports whether a word has a meaning of its own in expressions.
func IsReserved(word string) bool {
	return slices.Contains(strings.Fields("true false self parent other event data pointer counter entity exists len"), word)
}

// FunctionNames lists all that an expression can call.
func (l *Language) FunctionNames() []string {
	return append(slices.Sorted(maps.Keys(l.functions)), "counter", "entity", "exists", "len")
}
