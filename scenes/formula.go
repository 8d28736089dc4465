package scenes

import (
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
)

// Complete implements codec.Completer.
func (reg *registry) Complete(formulas []codec.Formula, pointer any, source, receiver ecs.Entity) bool {
	v, rt := reflect.ValueOf(pointer), reg.runtime
	t := reg.Of(v.Type().Elem())
	if t == nil {
		return false
	}
	reg.context = rt.ContextOf(source, receiver)
	ok := rt.Complete(t.Name, t.Shape, v.UnsafePointer(), formulas, &reg.context)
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
