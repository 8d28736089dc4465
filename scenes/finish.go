package scenes

import (
	"errors"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// unfinished is a new entity's component whose formulas wait until the entity has its place, parent and family.
type unfinished struct {
	entity   ecs.Entity
	value    *value
	formulas []codec.Formula
	progress []progress // of each formula
	spawned  bool
	// made is the component as the builder gave it, if something may yet override that.
	made any
	// given has the results of those formulas that belong to a firing, and zero for the others.
	given []codec.Value
	shift spatial.Vec // of the includes
	// fixed has the axes on which a Transform goes back to its value.
	fixed spatial.Axes
}

type progress uint8

const (
	waiting progress = iota
	begun
	finished
)

// maxChain bounds how many formulas may wait for each other, as each takes room on the stack.
const maxChain = 200

var (
	errCycle = errors.New("this depends on itself, through other expressions")
	errChain = errors.New("this ends a chain of more than 200 expressions that each read a later one")
)

// Finishing is the system that evaluates the expressions in the components of what has just been spawned. It belongs
// after the create factory, and after whatever puts new instances in their places.
func Finishing(_ internal.Token, w *ecs.World) ecs.System {
	reg := registryOf(w)
	reg.finishesLater = true
	return ecs.System{
		Name:   "scenes.Finishing",
		When:   func() bool { return reg.director != nil && len(reg.director.builder.unfinished) > 0 },
		Update: func() { reg.director.builder.finish() },
	}
}

// finish evaluates each formula after those whose results it reads, and otherwise Vars first.
func (m *builder) finish() {
	if len(m.unfinished) == 0 {
		return
	}
	m.byEntity, m.types.runtime.Building = map[ecs.Entity][]int{}, true
	defer func() { m.types.runtime.Building = false }()
	for i := range m.unfinished {
		m.prepare(&m.unfinished[i])
		m.byEntity[m.unfinished[i].entity] = append(m.byEntity[m.unfinished[i].entity], i)
	}
	for _, vars := range [...]bool{true, false} {
		for i := range m.unfinished {
			if u := &m.unfinished[i]; vars == (u.value.typ.Shape.Form == codec.VarsForm) {
				for j := range u.formulas {
					m.evaluateFormula(u, j, 0)
				}
			}
		}
	}
	for i := range m.unfinished {
		m.verify(&m.unfinished[i])
	}
	m.unfinished, m.byEntity = slices.Delete(m.unfinished, 0, len(m.unfinished)), nil
}

// prepare leaves out the formulas of what the spawner has overridden.
func (m *builder) prepare(u *unfinished) {
	u.progress = make([]progress, len(u.formulas))
	current := m.world.TypeOf(u.value.pointer).Get(u.entity)
	place, isTransform := current.(*spatial.Transform)
	overridden := current == nil || u.made != nil && !reflect.DeepEqual(current, u.made)
	for i, f := range u.formulas {
		if _, fromFiring := u.result(i); overridden && (!isTransform || f.Path[0] != "rotation" && !fromFiring) {
			u.progress[i] = finished
		}
	}
	if isTransform && u.fixed != 0 {
		at := u.fixed.Pick(u.value.pointer.(*spatial.Transform).Position(), place.Position())
		place.X, place.Y = at.X, at.Y
	}
	m.carry(u.entity)
}

func (m *builder) evaluateFormula(u *unfinished, i, depth int) {
	if u.progress[i] != waiting {
		return
	}
	u.progress[i] = begun
	rt, t, c := m.types.runtime, u.value.typ, &expr.Context{Self: u.entity}
	if _, fromFiring := u.result(i); !fromFiring {
		for _, read := range rt.AppendReads(nil, &u.formulas[i].Expr, c) {
			m.evaluateRead(u, i, read, depth)
		}
	}
	u.progress[i] = finished
	into := m.world.TypeOf(u.value.pointer).Get(u.entity)
	if offset := ecs.Of[spatial.Offset](m.world).Get(u.entity); t == m.types.transform && offset != nil {
		into = offset // In a file, a child's Transform is relative to its parent.
	}
	if !rt.Fill(t.Name, t.Shape, reflect.ValueOf(into).UnsafePointer(), u.formulas[i:i+1], c, func(int) (codec.Value, bool) { return u.result(i) }) {
		// What a spawned entity names may well have died. In a scene it is a mistake.
		if rt.DropField(u.entity, t.Name, &u.formulas[i]); !u.spawned {
			rt.Report(&u.formulas[i].Expr, u.entity, errors.New(rt.Why()))
		}
	} else if t == m.types.transform {
		place := (*spatial.Transform)(reflect.ValueOf(into).UnsafePointer())
		at := place.Position().Add(map[string]spatial.Vec{"x": {X: u.shift.X}, "y": {Y: u.shift.Y}}[u.formulas[i].Path[0]])
		place.X, place.Y = at.X, at.Y
		m.carry(u.entity)
	}
}

// evaluateRead evaluates the formulas that give what the i-th of reader reads.
func (m *builder) evaluateRead(reader *unfinished, i int, read expr.Read, depth int) {
	if parent := ecs.Of[ecs.Parent](m.world).Get(read.Entity); parent != nil && read.Component == "Transform" {
		m.evaluateRead(reader, i, expr.Read{Entity: parent.Entity, Component: "Transform"}, depth)
	} else if read.Component == "Offset" {
		read.Component = "Transform"
	}
	for _, at := range m.byEntity[read.Entity] {
		u := &m.unfinished[at]
		for j := 0; u.value.typ.Name == read.Component && j < len(u.formulas); j++ {
			switch path := u.formulas[j].Path; {
			case u == reader && i == j, read.Key != "" && len(path) > 0 && path[0] != read.Key, u.progress[j] == finished:
			case u.progress[j] == begun && read.Key != "":
				m.types.runtime.Report(&reader.formulas[i].Expr, reader.entity, errCycle)
			case depth == maxChain:
				m.types.runtime.Report(&reader.formulas[i].Expr, reader.entity, errChain)
			default:
				m.evaluateFormula(u, j, depth+1)
			}
		}
	}
}

// verify takes back the results that together break a rule, and the component if it is not whole without them.
func (m *builder) verify(u *unfinished) {
	t, known := u.value.typ, m.world.TypeOf(u.value.pointer)
	if t.Shape.Traits&(codec.HasCheck|codec.HasRules) == 0 || known.Get(u.entity) == nil || len(u.formulas) == 0 {
		return
	}
	v := reflect.ValueOf(known.Get(u.entity))
	if m.types.runtime.Verify(t.Name, t.Shape, v.UnsafePointer(), u.formulas, u.entity) {
		return
	}
	for _, f := range u.formulas {
		t.Shape.Copy(v.Elem(), u.value.reflected(), f.Path)
	}
	whole := true
	if m.types.validateAll(t.Shape, v.Elem(), true, func(string, string) { whole = false }); !whole {
		known.Remove(u.entity)
	}
}

func (u *unfinished) result(i int) (codec.Value, bool) {
	if i < len(u.given) {
		return u.given[i], u.given[i].Kind != 0
	}
	return codec.Value{}, false
}

// carry puts an entity and its descendants where their ancestors have them now.
func (m *builder) carry(e ecs.Entity) {
	m.follow(e)
	if children := ecs.Of[ecs.Children](m.world).Get(e); children != nil {
		for _, child := range *children {
			m.carry(child)
		}
	}
}

func (m *builder) follow(e ecs.Entity) {
	w := m.world
	parent, offset, own := ecs.Of[ecs.Parent](w).Get(e), ecs.Of[spatial.Offset](w).Read(e), ecs.Of[spatial.Transform](w)
	if parent != nil && offset != nil && own.Read(e) != nil {
		m.follow(parent.Entity)
		if above := own.Read(parent.Entity); above != nil {
			*(*spatial.Transform)(own.Type().Pointer(internal.Private, e)) = spatial.MirrorsOf(w).Of(parent.Entity).Apply(*above, *offset) // Get would keep collision looking at it.
		}
	}
}
