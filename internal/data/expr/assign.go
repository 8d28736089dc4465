package expr

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
)

// write is an assignment that has been read, and is yet to be written.
type write struct {
	from       *codec.Assignment
	place      Place
	value, old codec.Value
	// whole is the old value of a field that a fragment replaces.
	whole reflect.Value
	done  bool
}

// Operand evaluates the value of an assignment for a place that now holds now. Its text lasts until the next Assign.
func (r *Runtime) Operand(a *codec.Assignment, c *Context, place *Place, now codec.Value) (v codec.Value, ok bool) {
	kind := now.Kind
	if place.Field != nil {
		kind = place.Field.Shape.Holds()
	}
	switch v = a.Value; {
	case a.Link != nil:
		return codec.Value{Kind: codec.TextKind, Text: a.Link.Name}, true
	case a.Fragment != nil && place.Field != nil:
		return v, true
	case a.Expr.Source != "" && kind != 0:
		if v, ok = r.Eval(&a.Expr, c, kind, kind == codec.TextKind && !a.Plain); place.Field != nil && !place.Field.isLink() {
			v = noneAsGone(v)
		}
		return v, ok
	case v.Kind == codec.NumberKind && kind == codec.BoolKind:
		return codec.BoolValue(v.X != 0), true
	case v.Kind != kind || !finite(v.X) || !finite(v.Y):
		r.Refuse(&a.Target, c.Self, errors.New("it holds "+kind.String()+", and cannot be given this value"))
		return v, false
	}
	return v, true
}

// noneAsGone is for the result that goes in a field. An empty one stands for a default, such as the receiver,
// and so a Destroy of the nearest enemy would destroy its receiver when there is none.
func noneAsGone(v codec.Value) codec.Value {
	if v.Kind == codec.EntityKind && v.Entity.IsZero() {
		v.Entity = ecs.Gone(internal.Private)
	}
	return v
}

// Assign reads all of a list's targets and values, and then writes them. If a target or a value is not there,
// a Set writes nothing and is false, and a Bind leaves only that one.
func (r *Runtime) Assign(list []codec.Assignment, c *Context, bind, glide bool) bool {
	r.writes, r.text = r.writes[:0], r.text[:0]
	for i := range list {
		w := write{from: &list[i]}
		var ok bool
		if w.place, w.old, ok = r.Resolve(&w.from.Target, c); ok {
			w.value, ok = r.Operand(w.from, c, &w.place, w.old)
		}
		if ok {
			r.writes = append(r.writes, w)
		} else if !bind && r.failed != nil && (r.problem == "" || r.x == &w.from.Target) {
			return false
		}
	}
	for i := range r.writes {
		w := &r.writes[i]
		var err error
		if w.from.Fragment != nil {
			err = r.replace(w, c)
		} else if w.value != w.old || w.value == Entity(ecs.Entity{}) || bind && w.place.Field != nil && w.place.Field.axis != 0 {
			err = r.put(&w.place, w.value, glide)
		} else {
			continue
		}
		if w.done = err == nil; err != nil && !Missing(err) {
			r.Report(&w.from.Target, c.Self, err)
		}
	}
	r.verifyWrites(c)
	return true
}

// verifyWrites comes last, since only together may two fields keep a rule. It takes back all writes to a component that breaks one.
func (r *Runtime) verifyWrites(c *Context) {
	for i := range r.writes {
		w := &r.writes[i]
		f := w.place.Field
		if !w.done || f == nil || !f.verified {
			continue
		}
		base := f.Component.Type.Pointer(internal.Private, w.place.Entity)
		err := r.verify(f, base)
		if err == nil {
			continue
		}
		r.Report(&w.from.Target, c.Self, err)
		for j := len(r.writes) - 1; j >= 0; j-- {
			if other := &r.writes[j]; other.done && other.place.Entity == w.place.Entity && other.place.Field != nil && other.place.Field.Component == f.Component {
				r.undo(other, base)
			}
		}
	}
}

func (r *Runtime) undo(w *write, base unsafe.Pointer) {
	f := w.place.Field
	if w.done = false; w.from.Fragment == nil {
		r.restore(&w.place, w.old)
		return
	}
	r.change(f.steps, reflect.NewAt(f.Component.Shape.Type, base).Elem(), func(field reflect.Value) { field.Set(w.whole) })
}

func (r *Runtime) replace(w *write, c *Context) error {
	f := w.place.Field
	next := reflect.New(f.Shape.Type).Elem()
	if err := r.decodeField(f.Shape, next, w.from.Fragment, c); err != nil {
		return err
	}
	w.whole = reflect.New(f.Shape.Type).Elem()
	r.change(f.steps, reflect.NewAt(f.Component.Shape.Type, f.Component.Type.Pointer(internal.Private, w.place.Entity)).Elem(), func(field reflect.Value) {
		w.whole.Set(field)
		field.Set(next)
	})
	return nil
}
