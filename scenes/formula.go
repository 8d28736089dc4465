package scenes

import (
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// unfinished is a new entity's component whose formulas wait until the entity has its place, parent and family.
type unfinished struct {
	entity   ecs.Entity
	value    *value
	formulas []codec.Formula
	// made is the component as the builder gave it, if something may yet override that.
	made any
	// given has the results of those formulas that belong to a firing, and zero for the others.
	given []codec.Value
	shift spatial.Vec // of the includes
	// fixed has the axes on which a Transform goes back to its value.
	fixed spatial.Axes
}

// Finishing is the system that evaluates the expressions in the components of what has just been spawned. It belongs
// after the create factory, and after whatever puts new instances in their places.
func Finishing(w *ecs.World) ecs.System {
	reg := registryOf(w)
	reg.finishesLater = true
	return ecs.System{
		Name:   "scenes.Finishing",
		When:   func() bool { return reg.director != nil && len(reg.director.builder.unfinished) > 0 },
		Update: func() { reg.director.builder.finish() },
	}
}

// stageOf puts Vars ahead of what they are the parameters of, and places ahead of what may measure distances.
func (m *builder) stageOf(u *unfinished) int {
	switch {
	case u.fixed != 0:
		return 0
	case u.value.typ.Shape.Form == codec.VarsForm:
		return 1
	case u.value.typ == m.types.transform:
		return 2
	}
	return 3
}

func (m *builder) finish() {
	if len(m.unfinished) == 0 {
		return
	}
	for i := range m.unfinished {
		m.follow(m.unfinished[i].entity)
	}
	for stage := range 4 {
		for i := range m.unfinished {
			if u := &m.unfinished[i]; m.stageOf(u) == stage {
				m.fill(u)
			}
		}
	}
	m.unfinished = slices.Delete(m.unfinished, 0, len(m.unfinished))
}

// follow puts a child where its ancestors have it now.
func (m *builder) follow(e ecs.Entity) {
	w := m.world
	parent, offset, own := ecs.Of[ecs.Parent](w).Get(e), ecs.Of[spatial.Offset](w).Get(e), ecs.Of[spatial.Transform](w).Get(e)
	if parent != nil && offset != nil && own != nil {
		m.follow(parent.Entity)
		if above := ecs.Of[spatial.Transform](w).Get(parent.Entity); above != nil {
			*own = above.Apply(*offset)
		}
	}
}

func (m *builder) carry(e ecs.Entity) {
	if m.follow(e); ecs.Of[ecs.Children](m.world).Get(e) != nil {
		for _, child := range *ecs.Of[ecs.Children](m.world).Get(e) {
			m.carry(child)
		}
	}
}

func (m *builder) fill(u *unfinished) {
	t, rt := u.value.typ, m.types.runtime
	known := m.world.TypeOf(u.value.pointer)
	if t == m.types.transform {
		m.place(u)
		return
	}
	current := known.Get(u.entity)
	if current == nil || u.made != nil && !reflect.DeepEqual(current, u.made) {
		return // Whoever spawned it has overridden the component.
	}
	v := reflect.ValueOf(current)
	if rt.Fill(t.Name, t.Shape, v.UnsafePointer(), u.formulas, &expr.Context{Self: u.entity}, u.result) {
		return
	}
	rt.Drop(u.entity, t.Name)
	// What did not break a rule is kept, if the component is then whole.
	whole := true
	for _, f := range u.formulas {
		t.Shape.Copy(v.Elem(), u.value.reflected(), f.Path)
	}
	m.types.validateAll(t.Shape, v.Elem(), true, func(string, string) { whole = false })
	if !whole {
		known.Remove(u.entity)
	}
}

func (u *unfinished) result(i int) (codec.Value, bool) {
	if i < len(u.given) {
		return u.given[i], u.given[i].Kind != 0
	}
	return codec.Value{}, false
}

// place evaluates a Transform, which in a file is relative to the parent or the include.
func (m *builder) place(u *unfinished) {
	own, into := *u.value.pointer.(*spatial.Transform), ecs.Of[spatial.Transform](m.world).Get(u.entity)
	if offset := ecs.Of[spatial.Offset](m.world).Get(u.entity); offset != nil {
		into, u.made = (*spatial.Transform)(offset), nil
	}
	if into == nil {
		return
	}
	if !m.types.runtime.Fill("Transform", u.value.typ.Shape, reflect.ValueOf(&own).UnsafePointer(), u.formulas, &expr.Context{Self: u.entity}, u.result) {
		m.types.runtime.Drop(u.entity, "Transform")
		return
	}
	placed := u.made != nil && into.Position() != u.made.(*spatial.Transform).Position()
	for i, f := range u.formulas {
		switch _, fromFiring := u.result(i); {
		case f.Path[0] == "rotation":
			into.Rotation = own.Rotation
		case placed && !fromFiring:
		case f.Path[0] == "x":
			into.X = own.X + u.shift.X
		default:
			into.Y = own.Y + u.shift.Y
		}
	}
	at := u.fixed.Pick(own.Position(), into.Position())
	into.X, into.Y = at.X, at.Y
	m.carry(u.entity)
}

// Complete implements codec.Completer.
func (reg *registry) Complete(formulas []codec.Formula, pointer any, source, receiver ecs.Entity) bool {
	v, rt := reflect.ValueOf(pointer), reg.runtime
	t := reg.Of(v.Type().Elem())
	if t == nil {
		return false
	}
	reg.context = rt.ContextOf(source, receiver)
	ok := rt.Fill(t.Name, t.Shape, v.UnsafePointer(), formulas, &reg.context, nil)
	if patch := t.Shape.PatchIn(v.Elem()); ok && patch != nil && reg.director != nil {
		ok = reg.director.builder.evaluate(t.Shape.PrefabIn(v.Elem()), patch, &reg.context)
	}
	if !ok && rt.World.Tracing() {
		rt.World.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: receiver, Other: source, Component: t.Name, Reason: rt.Why()})
	}
	return ok
}

// validateAll reports the rules that a value breaks. Without deep it calls only the value's own Check.
func (reg *registry) validateAll(s *codec.Shape, v reflect.Value, deep bool, report func(field, problem string)) {
	if !deep {
		if s.Checks {
			v.Addr().Interface().(codec.Checker).Check(report)
		}
		return
	}
	reg.Walk(s, v, codec.HasCheck, func(s *codec.Shape, part reflect.Value, path []codec.Step, _ *codec.Type) {
		// Firings were checked at load, and may lack what their formulas give.
		if slices.ContainsFunc(path[min(1, len(path)):], func(step codec.Step) bool { return step.Optional }) {
			return
		}
		if isRoot(s, path) && s.Traits&codec.HasRules != 0 {
			reg.validate(s, part, func(field, message string, _ bool) { report(field[min(1, len(field)):], message) })
		}
		reg.validateAll(s, part, false, report)
	})
}

// isRoot reports whether a walk is at the value itself, or at one of a list in its place.
func isRoot(s *codec.Shape, path []codec.Step) bool {
	return len(path) == 0 || len(path) == 1 && s.More != nil
}

// linked implements expr.Runtime's Linked.
func (reg *registry) linked(kind, name string) bool {
	switch d := reg.director; {
	case d == nil:
		return true
	case kind == prefabLink:
		return d.game.prefabs[name] != nil
	case kind == sceneLink:
		return d.game.scenes[name] != nil
	default:
		return d.assets[name] != nil && d.assets[name].kind == kind
	}
}
