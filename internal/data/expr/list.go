package expr

import (
	"errors"
	"math"

	"github.com/flintecs/flint/internal/data/codec"
)

const wantsList = "expected a list or an object in a data asset, such as data.wares"

func (d *Data) isList() bool { return d.Value.Kind == 0 || d.Value.Kind == codec.PointKind }

// List returns the list or object that a path into the data leads to, or nil. id digests the path's keys, so that a
// component can tell, by plain data, when it leads elsewhere.
func (r *Runtime) List(x *codec.Expr, c *Context) (d *Data, id uint64) {
	p := r.Program(x, false)
	if r.failed = nil; p == nil {
		return nil, 0
	} else if p.root.op != opData {
		r.Report(x, c.Self, errors.New(wantsList))
		return nil, 0
	}
	const prime = 1099511628211
	r.begin(x, p, c)
	d = r.Data
	for _, arg := range p.root.args {
		key := r.value(arg)
		d, id = d.child(key), (id+1+math.Float64bits(key.X+0))*prime
		for i := range len(key.Text) {
			id = (id ^ uint64(key.Text[i])) * prime
		}
		id ^= id >> 32
	}
	if !r.end() || d == nil || !d.isList() {
		return nil, 0
	}
	return d, id
}

// Shuffled returns the i-th of a permutation of 0 to n-1, for an i among those.
func Shuffled(i, n int, seed uint32) int { return int(shuffled(float64(i), float64(n), float64(seed))) }

// VarsOf returns the i-th entry of a list or an object as variables: its key, and its members or else its value.
func (d *Data) VarsOf(i int) []codec.Var {
	vars, entry := []codec.Var{{Name: "key", Value: Number(float64(i))}}, d.Items[i]
	if i < len(d.Names) {
		vars[0].Value = codec.Value{Kind: codec.TextKind, Text: d.Names[i]}
	}
	if entry.Value.Kind != 0 && finite(entry.Value.X) && finite(entry.Value.Y) {
		return append(vars, codec.Var{Name: "value", Value: entry.Value})
	}
	for j, name := range entry.Names {
		switch member := entry.Items[j].Value; {
		case member.Kind == 0 || !codec.IsVarName(name) || !finite(member.X) || !finite(member.Y):
		case name == "key":
			vars[0].Value = member
		default:
			vars = append(vars, codec.Var{Name: name, Value: member})
		}
	}
	return vars
}
