package expr

import (
	"slices"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
)

// A plan runs on a batch of entities at once, one instruction after another. Each loop is then short and has no
// call in it, which in wasm is several times as fast.

const batchSize = 64

type column = [batchSize]float64

// batch has a lane for each entity.
type batch struct {
	entities [1 + maxPlainNames][batchSize]ecs.Entity
	value    column
	operand  column
	saved    [maxPlainDepth]column
	results  [maxPlainTargets]column
	cells    [maxPlainTargets][batchSize]*float64
	// stamps has, by entity index, the number of the last batch that the entity was in.
	stamps []uint32
	number uint32
}

// RunBinds writes the Binds whose caches are given, in order. moving says whether any has a component of Moving.
func (r *Runtime) RunBinds(caches []*BindCache, moving bool) {
	for most := batchSize; len(caches) > 0; {
		n := 0
		if first := caches[0]; first.plan != nil {
			for first.entities[0].Index()+batchSize >= len(r.batch.stamps) {
				r.batch.stamps = append(r.batch.stamps, make([]uint32, len(r.batch.stamps)+batchSize)...)
			}
			n = r.run(first.plan, r.batch.gather(caches[:min(most, len(caches))]), moving)
		}
		if most = min(2*most, batchSize); n == 0 {
			// The next may well be amiss too, so the batches start small again.
			n, most = 1, 1
			r.bindSlowly(caches[0])
		}
		caches = caches[n:]
	}
}

func (r *Runtime) bindSlowly(cache *BindCache) {
	if cache.plan != nil {
		r.learnNames(cache)
	}
	r.asked = Context{Self: cache.entities[0]}
	r.Assign(cache.list, &r.asked, true, true)
}

// gather fills lanes while the plan is the same, and no entity reads one that is earlier in the batch.
//
//go:noinline
func (b *batch) gather(caches []*BindCache) int {
	b.number++
	p, stamps, number := caches[0].plan, b.stamps, b.number
	for i, cache := range caches {
		self := cache.entities[0]
		if cache.plan != p || self.Index() >= len(stamps) {
			return i
		}
		for slot := 1; slot < len(p.names); slot++ {
			e := cache.entities[slot&maxPlainNames]
			if e.Index() < len(stamps) && stamps[e.Index()] == number {
				return i
			}
			b.entities[slot&maxPlainNames][i%batchSize] = e
		}
		b.entities[0][i%batchSize], stamps[self.Index()] = self, number
	}
	return len(caches)
}

// run returns the number of lanes that it has written, which is up to the first in which anything is amiss.
func (r *Runtime) run(p *plan, n int, moving bool) int {
	b := &r.batch
	for i := range p.code {
		in, into := &p.code[i], &b.operand
		if in.op == opConstant {
			copy(b.saved[in.keep][:n], b.value[:n])
			into = &b.value
		}
		switch entities := b.entities[in.entity][:n]; {
		case in.name != "":
			n = in.loadVariables(entities, into)
		case in.typ != nil:
			n = loadFields(in.typ, in.offset, entities, into)
		case in.index >= 0:
			into = &b.saved[in.index]
		default:
			fillColumn(into[:n], in.number)
		}
		combine(in.op, b.value[:n], into)
		if in.target != nil {
			copy(b.results[in.result][:n], b.value[:n])
			n = in.target.findCells(b.entities[0][:n], &b.value, &b.cells[in.result])
		}
	}
	still := n
	for i := 0; moving && p.moves && i < len(r.Moving); i++ {
		still = countWithout(r.Moving[i], b.entities[0][:still])
	}
	for i := range p.targets {
		storeCells(b.cells[i][:still], &b.results[i])
	}
	for lane := still; lane < n; lane++ {
		if !r.glideLane(p, lane) {
			return lane
		}
	}
	return n
}

func (r *Runtime) glideLane(p *plan, lane int) bool {
	e := r.batch.entities[0][lane]
	if r.follows(e) && slices.ContainsFunc(p.targets, func(f *Field) bool { return f.typ == r.transforms }) {
		return false
	}
	for i, f := range p.targets {
		r.WriteNumber(e, f, r.batch.results[i][lane])
	}
	return true
}

//go:noinline
func loadFields(t *ecs.Type, offset uintptr, entities []ecs.Entity, into *column) int {
	for i, e := range entities {
		cell := t.Field(internal.Private, e, offset)
		if cell == nil {
			return i
		}
		into[i&(batchSize-1)] = *(*float64)(cell)
	}
	return len(entities)
}

//go:noinline
func (in *instruction) loadVariables(entities []ecs.Entity, into *column) int {
	for i, e := range entities {
		vars := (*[]codec.Var)(in.typ.Pointer(internal.Private, e))
		if vars == nil || in.index >= len(*vars) {
			return i
		}
		v := &(*vars)[in.index]
		if v.Value.Kind != codec.NumberKind || len(v.Name) != len(in.name) {
			return i
		}
		// Instances of a prefab share the string, unless they came from a save.
		for k := 0; unsafe.StringData(v.Name) != unsafe.StringData(in.name) && k < len(v.Name); k++ {
			if v.Name[k] != in.name[k] {
				return i
			}
		}
		into[i&(batchSize-1)] = v.Value.X
	}
	return len(entities)
}

//go:noinline
func fillColumn(into []float64, x float64) {
	for i := range into {
		into[i] = x
	}
}

//go:noinline
func combine(o op, x []float64, y *column) {
	switch o {
	case opAdd:
		for i := range x {
			x[i] += y[i&(batchSize-1)]
		}
	case opSubtract:
		for i := range x {
			x[i] -= y[i&(batchSize-1)]
		}
	case opMultiply:
		for i := range x {
			x[i] *= y[i&(batchSize-1)]
		}
	case opDivide:
		for i := range x {
			x[i] /= y[i&(batchSize-1)]
		}
	}
}

// findCells stops at the first entity that lacks the field, or whose value is out of its bounds.
//
//go:noinline
func (f *Field) findCells(entities []ecs.Entity, values *column, cells *[batchSize]*float64) int {
	for i, e := range entities {
		cell, x := f.Cell(e), values[i&(batchSize-1)]
		if cell == nil || !(x >= f.low && x <= f.high) {
			return i
		}
		cells[i&(batchSize-1)] = cell
	}
	return len(entities)
}

//go:noinline
func countWithout(t *ecs.Type, entities []ecs.Entity) int {
	for i, e := range entities {
		if t.Pointer(internal.Private, e) != nil {
			return i
		}
	}
	return len(entities)
}

//go:noinline
func storeCells(cells []*float64, values *column) {
	for i, cell := range cells {
		*cell = values[i&(batchSize-1)]
	}
}
