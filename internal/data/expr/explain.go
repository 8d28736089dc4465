package expr

import (
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Explain says which part of a condition is false, or that it holds, with the values that it read. It changes nothing.
func (r *Runtime) Explain(x *codec.Expr, c *Context) string {
	r.explaining, r.spareRand = true, *r.World.Rand()
	defer func() { r.explaining = false }()
	p, err := r.site(x).Program(x.Source, false)
	if err != nil {
		return suggest.Quote(x.Source) + " is at fault: " + err.Message
	}
	r.begin(x, p, c)
	n, verdict := p.root, " holds"
	if holds := r.truth(n); r.failed != nil {
		return r.Why()
	} else if !holds {
		verdict = " is false"
		for n.op == opAnd {
			if r.truth(n.a) {
				n = n.b
			} else {
				n = n.a
			}
		}
	}
	return suggest.Quote(x.Source[n.start:n.end]) + verdict + r.describeValues(n)
}

func (r *Runtime) describeValues(root *node) string {
	var values []string
	var visit func(n *node)
	visit = func(n *node) {
		switch {
		case n == nil || n.op == opConstant || n.op == opSelf:
		case n.op >= opTemplate && n.op <= opRemainder:
			visit(n.a)
			visit(n.b)
			visit(n.c)
		default:
			r.failed = nil
			text, v := "not there", r.value(n)
			if r.failed == nil && v.Kind == codec.TextKind {
				text = "'" + v.Text + "'"
			} else if r.failed == nil && (v.Kind != codec.EntityKind || r.World.Alive(v.Entity)) {
				text = string(r.appendText(nil, v))
			}
			if text = r.x.Source[n.start:n.end] + " is " + text; !slices.Contains(values, text) {
				values = append(values, text)
			}
		}
	}
	if visit(root); len(values) == 0 {
		return ""
	}
	return ": " + strings.Join(values, ", ")
}
