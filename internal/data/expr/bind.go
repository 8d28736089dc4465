package expr

import (
	"slices"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
)

// Most Binds are arithmetic on plain numbers. Those become a plan, which is a flat list of instructions. Anything
// unusual goes to Assign.

const (
	maxPlainTargets = 4
	maxPlainNames   = 3
	maxPlainDepth   = 8
)

// BindCache is what [Runtime.RunBinds] needs of one entity's list.
type BindCache struct {
	plan *plan // nil if the list has none
	// entities are self and then those that the plan names.
	entities [1 + maxPlainNames]ecs.Entity
	list     []codec.Assignment
	epoch    uint32
}

// plan is shared by the lists that have the same expressions.
type plan struct {
	code    []instruction
	targets []*Field
	moves   bool
	names   []string
	sites   []*Site
}

// instruction combines the running value with an operand. With opConstant it saves that value at keep, and begins anew.
type instruction struct {
	op   op
	keep uint8
	// The operand is a field or a variable of an entity, or else the saved value at index, or with -1 the number.
	entity uint8
	typ    *ecs.Type
	offset uintptr
	number float64
	index  int
	// name is a variable's, which is at index.
	name string
	// target is set on the last instruction of a value, and result says which value that is.
	target *Field
	result uint8
}

// ForgetBinds outdates every BindCache, as after a swap, which may rename the entities in a list.
func (r *Runtime) ForgetBinds() { r.bindEpoch++ }

// Fresh reports whether a cache is for a list. If not, call [Runtime.PrepareBind].
func (r *Runtime) Fresh(list []codec.Assignment, cache *BindCache) bool {
	return cache.epoch == r.bindEpoch+1 && unsafe.SliceData(cache.list) == unsafe.SliceData(list) && len(cache.list) == len(list)
}

// learnNames notes where this entity has the variables that a plan reads, which the next one is likely to share.
func (r *Runtime) learnNames(cache *BindCache) {
	for i := range cache.plan.code {
		if in := &cache.plan.code[i]; in.name != "" {
			if vars := (*[]codec.Var)(in.typ.Pointer(internal.Private, cache.entities[in.entity])); vars != nil {
				if at := slices.IndexFunc(*vars, func(v codec.Var) bool { return v.Name == in.name }); at >= 0 {
					in.index, in.name = at, (*vars)[at].Name
				}
			}
		}
	}
}

// PrepareBind fills the cache of a Bind on e.
func (r *Runtime) PrepareBind(list []codec.Assignment, e ecs.Entity, cache *BindCache) {
	*cache = BindCache{list: list, epoch: r.bindEpoch + 1}
	cache.entities[0] = e
	if len(list) == 0 || len(list) > maxPlainTargets {
		return
	}
	var room [2 * maxPlainTargets]*Site
	sites := room[:0]
	for i := range list {
		sites = append(sites, r.site(&list[i].Target), r.site(&list[i].Expr))
	}
	p := sites[1].plan
	if p == nil || !slices.Equal(p.sites, sites) {
		p = r.planOf(list, slices.Clone(sites))
		sites[1].plan = p
	}
	if p.code == nil {
		return
	}
	var known [1 + maxPlainNames]bool
	for i := range list {
		for _, named := range slices.Concat(list[i].Expr.Names, list[i].Target.Names) {
			slot := slices.Index(p.names, named.Name)
			if slot < 0 {
				continue
			} else if (slot == 0 || known[slot]) && cache.entities[slot] != named.Entity {
				return
			}
			cache.entities[slot], known[slot] = named.Entity, true
		}
	}
	// A name from Go is looked up anew in each tick.
	if !slices.Contains(known[1:len(p.names)], false) {
		cache.plan = p
	}
}

// planOf returns a plan with no code if the list is not plain.
func (r *Runtime) planOf(list []codec.Assignment, sites []*Site) *plan {
	p := &plan{sites: sites, names: []string{Self}}
	for i := range list {
		target, _ := sites[2*i].Program(list[i].Target.Source, false)
		value, _ := sites[2*i+1].Program(list[i].Expr.Source, false)
		if target == nil || value == nil || target.root.op != opField || target.root.a.op != opSelf {
			return &plan{sites: sites}
		}
		f := target.root.field
		if !f.Plain() || f.state || !r.emit(p, value.root, 0) {
			return &plan{sites: sites}
		}
		last := &p.code[len(p.code)-1]
		last.target, last.result = f, uint8(i)
		p.targets, p.moves = append(p.targets, f), p.moves || f.axis != 0
	}
	return p
}

// emit adds the code that leaves a node's value as the running one. It may use the saved values from depth on, and
// is false if the node is not plain.
func (r *Runtime) emit(p *plan, n *node, depth int) bool {
	if n.op == opNegate {
		n = &node{op: opSubtract, a: &node{value: Number(0)}, b: n.a}
	}
	if n.op < opAdd || n.op > opDivide {
		return r.operand(p, n, instruction{op: opConstant, keep: uint8(depth)})
	}
	if n.b.op != opNegate && (n.b.op < opAdd || n.b.op > opDivide) {
		return r.emit(p, n.a, depth) && r.operand(p, n.b, instruction{op: n.op})
	}
	// The right side comes first, and is saved as the left one begins.
	if depth+1 == maxPlainDepth || !r.emit(p, n.b, depth) || !r.emit(p, n.a, depth+1) {
		return false
	}
	p.code = append(p.code, instruction{op: n.op, index: depth + 1})
	return true
}

func (r *Runtime) operand(p *plan, n *node, in instruction) bool {
	switch {
	case n.op == opConstant && n.value.Kind == codec.NumberKind:
		in.number, in.index = n.value.X, -1
	case (n.op == opVar && r.vars != nil || n.op == opField && n.field.isFloat) && (n.a.op == opSelf || n.a.op == opEntity && n.a.a == nil):
		if name := entityName(n.a); !slices.Contains(p.names, name) {
			p.names = append(p.names, name)
		}
		if in.entity = uint8(slices.Index(p.names, entityName(n.a))); n.op == opField {
			in.typ, in.offset = n.field.typ, n.field.offset
		} else {
			in.typ, in.name = r.vars, n.name
		}
	default:
		return false
	}
	p.code = append(p.code, in)
	return len(p.names) <= 1+maxPlainNames
}
