package logic

import (
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// Install registers the package's types, and the functions of expressions. Call it before making any of its systems.
func Install(w *ecs.World) {
	if w.TypeOf(Vars{}) != nil {
		return
	}
	view.Install(w)
	gameplay.Install(w)
	r := expr.Of(w)
	scenes.Register(w, Vars{}, scenes.Doc("The entity's own numbers, booleans, texts, points and entities, by name. They are also a prefab's parameters."))
	r.SetVars(ecs.Of[Vars](w).Type())
	connectCounters(w, r)
	r.AddSettings(w.TypeOf(view.Mixer{}))
	r.AddSettings(w.TypeOf(prefs.Locale{}))
	connectMotion(w, r)
	addFunctions(w, r)
	addTileFunction(w, r)
	scenes.AddCheck(w, checkUniforms)
	for _, install := range []func(*ecs.World){installSet, installTween, installSequence, installStop, installChoose, installStates, installRepeat} {
		install(w)
	}
	for _, hidden := range []*ecs.Type{ecs.Of[Tweening](w).Type(), ecs.Of[Sequencing](w).Type()} {
		shape, _ := codec.ShapeOf(hidden.GoType()) // They are plain data.
		r.AddComponent(hidden, shape)
	}
}

// Fire fires values on an entity, which is also the self of their expressions.
func Fire(w *ecs.World, e ecs.Entity, values ...any) {
	for _, value := range values {
		w.Fire(e, e, value)
	}
}

func connectCounters(w *ecs.World, r *expr.Runtime) {
	counters := gameplay.CountersOf(w)
	r.SetCounter, r.Declared, r.ReadConfig = counters.Set, counters.Declared, counters.Refresh
}

func connectMotion(w *ecs.World, r *expr.Runtime) {
	space, transforms := collision.SpaceOf(w), ecs.Of[spatial.Transform](w)
	r.Moving = [...]*ecs.Type{
		ecs.Of[collision.Collider](w).Type(), ecs.Of[spatial.Velocity](w).Type(), ecs.Of[ecs.Children](w).Type(), ecs.Of[spatial.Offset](w).Type(),
	}
	r.Glide = func(e ecs.Entity, offset bool, axis spatial.Axes, to float64) {
		if all := (spatial.Transform{X: to, Y: to, Rotation: to}); offset {
			space.GlideOffset(e, axis, spatial.Offset(all))
		} else {
			space.Glide(e, axis, all)
		}
	}
	colliders, velocities := ecs.Of[collision.Collider](w), ecs.Of[spatial.Velocity](w)
	r.Reshaped = func(e ecs.Entity) {
		// Chasers steer by a map of the still solids.
		if colliders.Read(e) != nil && velocities.Get(e) == nil {
			w.Status().Changed = true
		}
	}
	r.Jump = func(e ecs.Entity) { spatial.Place(w, e, transforms.Read(e).Position()) }
}

// drop says in the trace why a firing came to nothing.
func drop(w *ecs.World, e ecs.Entity, component, reason string) {
	w.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: reason})
}

// canRun reports whether a receiver can hold what runs over time.
func canRun(w *ecs.World, e ecs.Entity) bool { return w.Alive(e) && e != w.Messenger() }

// serve is a system for an event that adds components, which no loop may be open for.
func serve[T any](w *ecs.World, name string, react func(receiver ecs.Entity, value *T)) ecs.System {
	type firing struct {
		receiver ecs.Entity
		value    *T
	}
	fired := ecs.SingleFireOf[T](w)
	var list []firing
	gather := ecs.SingleFireSystem(w, name, func(e ecs.Entity, value *T) { list = append(list, firing{e, value}) })
	system := gather
	system.When, system.Update = fired.Any, func() {
		gather.Update()
		for _, f := range list {
			react(f.receiver, f.value)
		}
		clear(list)
		list = list[:0]
	}
	return system
}
