package logic

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// undo is what it takes to leave a state.
type undo struct {
	// before has the components that the state changed or suspended, as they were.
	before ecs.Firings `holds:"lasting"`
	// added has a zero value of each that it added.
	added ecs.Firings `holds:"lasting"`
}

func indexOfType(list ecs.Firings, t reflect.Type) int {
	return slices.IndexFunc(list, func(value any) bool { return reflect.TypeOf(value) == t })
}

// typeFor returns the component that a change is to. As in a file, a child's Transform means its Offset.
func (m *machines) typeFor(e ecs.Entity, change expr.Change) *ecs.Type {
	if offsets := ecs.Of[spatial.Offset](m.World); change.Type.Shape.Type == reflect.TypeFor[spatial.Transform]() && offsets.Get(e) != nil {
		return offsets.Type()
	}
	return m.World.TypeOf(change.Type.Defaults.Addr().Interface())
}

// enter writes a state's components, and reports whether they give a Velocity.
func (m *machines) enter(e ecs.Entity, patch *scenes.Patch) (givesVelocity bool) {
	w := m.World
	changes, err := m.Changes(patch)
	var u undo
	for _, change := range changes {
		t := m.typeFor(e, change)
		if t == m.states.Type() {
			continue
		}
		var base reflect.Value
		if pointer := t.Get(e); pointer != nil {
			base = reflect.ValueOf(pointer).Elem()
		}
		if noted := indexOfType(u.before, t.GoType()) >= 0 || indexOfType(u.added, t.GoType()) >= 0; !noted && base.IsValid() {
			u.before = append(u.before, base.Interface())
		} else if !noted {
			u.added = append(u.added, reflect.Zero(t.GoType()).Interface())
		}
		if change.At.Kind() == jsondoc.Null {
			t.Remove(e)
			continue
		}
		if base.IsValid() {
			base = base.Convert(change.Type.Shape.Type)
		}
		switch made, failure := m.Changed(e, base, change); {
		case expr.Missing(failure):
			m.Drop(e, change.Type.Name)
		case failure != nil:
			err = failure
		default:
			if timer, ok := made.Interface().(*gameplay.Timer); ok {
				timer.Left, timer.Done = 0, false // It counts from the entry, whatever the entity's own had done.
			}
			w.Set(e, made.Elem().Convert(t.GoType()).Interface())
			givesVelocity = givesVelocity || change.Type.Name == "Velocity"
		}
	}
	s := m.states.Get(e)
	if s.undo = u; err != nil {
		w.Report(fmt.Errorf("the state %q of %s: %w", s.Current, w.Describe(e), err))
	}
	if patrol := ecs.Of[gameplay.Patrol](w).Get(e); patrol != nil && indexOfType(u.added, reflect.TypeFor[gameplay.Patrol]()) >= 0 {
		if earlier, known := s.patrols[s.Current]; known {
			patrol.KeepOrigin(earlier)
		}
	}
	if len(changes) > 0 {
		m.Reshaped(e)
	}
	// A Chaser needs its map.
	w.Status().Changed = w.Status().Changed || indexOfType(u.added, reflect.TypeFor[gameplay.Chaser]()) >= 0
	return givesVelocity
}

// leave takes away what the state added, and brings back what it suspended and the fields that it wrote.
func (m *machines) leave(e ecs.Entity) {
	w, s := m.World, m.states.Get(e)
	u, state := s.undo, s.States[s.Current]
	s.undo = undo{}
	if patrol := ecs.Of[gameplay.Patrol](w).Get(e); patrol != nil && indexOfType(u.added, reflect.TypeFor[gameplay.Patrol]()) >= 0 {
		if s.patrols == nil {
			s.patrols = map[string]gameplay.Patrol{}
		}
		s.patrols[s.Current] = *patrol
	}
	changes, _ := m.Changes(&state.Components) // enter has told of any fault
	if len(changes) > 0 {
		defer m.Reshaped(e)
	}
	for _, value := range u.added {
		w.TypeOf(value).Remove(e)
	}
	for _, before := range u.before {
		t := w.TypeOf(before)
		w.Status().Changed = w.Status().Changed || t.GoType() == reflect.TypeFor[gameplay.Chaser]()
		for _, change := range changes {
			if m.typeFor(e, change) != t {
				continue
			}
			if _, isTimer := before.(gameplay.Timer); isTimer || change.At.Kind() == jsondoc.Null {
				w.Set(e, before)
			} else if now := t.Get(e); now != nil {
				change.Undo(w, reflect.ValueOf(now), reflect.ValueOf(before))
			}
		}
	}
}
