package expr

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
)

// Read is a value that an expression reads: a component, with the first key of the path into it or "" for all of it.
type Read struct {
	Entity         ecs.Entity
	Component, Key string
}

// AppendReads appends what x reads of self, its parent and the entities that it names. It evaluates nothing.
func (r *Runtime) AppendReads(list []Read, x *codec.Expr, c *Context) []Read {
	p, err := r.site(x).Program(x.Source, false)
	if err != nil {
		return list
	}
	r.begin(x, p, c)
	return r.appendReads(list, p.root)
}

func (r *Runtime) appendReads(list []Read, n *node) []Read {
	if n == nil {
		return list
	}
	switch known := n.a != nil && entityName(n.a) != ""; {
	case known && n.op == opField:
		read := Read{Entity: r.entity(n.a), Component: n.field.Component.Name}
		if steps := n.field.steps; len(steps) > 0 && steps[0].field != nil {
			read.Key = steps[0].field.Name
		}
		list = append(list, read)
	case known && (n.op == opVar || n.op == opPart):
		list = append(list, Read{r.entity(n.a), "Vars", n.name})
	}
	for i, arg := range n.args {
		if list = r.appendReads(list, arg); n.op != opCall || len(n.function.Params) == 0 || n.function.param(i) != codec.PointKind {
			continue
		}
		if e, _ := r.named(arg); arg.op == opName {
			list = append(list, Read{e, "Transform", ""})
		} else if entityName(arg) != "" {
			list = append(list, Read{r.entity(arg), "Transform", ""})
		}
	}
	return r.appendReads(r.appendReads(r.appendReads(list, n.a), n.b), n.c)
}
