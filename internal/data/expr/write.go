package expr

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/spatial"
)

// Place is a target whose entity and keys are known: a Field, or else one of Vars, or with no entity a counter.
type Place struct {
	Entity ecs.Entity
	Field  *Field
	// Name is the counter's or the variable's, and Part is "x", "y" or "".
	Name, Part string
}

// Path names the place within its entity. [Runtime.PlaceAt] is its inverse.
func (p *Place) Path() string {
	switch {
	case p.Field != nil:
		return p.Field.Component.Name + p.Field.Path
	case p.Part != "":
		return p.Name + "." + p.Part
	}
	return p.Name
}

// PlaceAt is false if the game no longer has such a field.
func (r *Runtime) PlaceAt(e ecs.Entity, path string) (Place, bool) {
	name, part, _ := strings.Cut(path, ".")
	if e.IsZero() {
		return Place{Name: path}, true
	} else if f := r.settings[part]; e == r.messenger {
		return Place{Entity: e, Field: f}, f != nil
	} else if codec.IsVarName(name) {
		return Place{Entity: e, Name: name, Part: part}, true
	}
	r.key = append(r.key[:0], path...)
	f := r.fieldAt(r.key)
	return Place{Entity: e, Field: f}, f != nil
}

func (r *Runtime) fieldAt(path []byte) *Field {
	f, known := r.fields[string(path)]
	if !known {
		if p, err := r.Compile("self."+string(path), false); err == nil && p.root.op == opField && p.root.a.op == opSelf && !p.root.field.computed {
			f = p.root.field
		}
		if len(r.fields) == maxCached {
			clear(r.fields)
		}
		r.fields[string(path)] = f
	}
	return f
}

// Resolve finds a target's place, and what it holds now. It is false if that is not there.
func (r *Runtime) Resolve(target *codec.Expr, c *Context) (place Place, now codec.Value, ok bool) {
	p := r.Program(target, false)
	if r.failed = nil; p == nil {
		return place, now, false
	}
	if _, err := p.Target(); err != nil {
		r.Report(target, c.Self, err)
		return place, now, false
	}
	r.begin(target, p, c)
	n := p.root
	switch n.op {
	case opField:
		if place.Entity, place.Field = r.entity(n.a), n.field; n.field.computed {
			place.Field = r.withKeys(n)
		}
	case opName:
		if _, isCounter := r.named(n); !isCounter {
			r.fail(n, "is no counter that is declared under config.counters")
		}
		place.Name = n.name
	case opCounter:
		place.Name = r.counterName(n)
	default:
		owner := n.a
		if place.Name = n.name; n.op == opPart && (owner.op == opVar || owner.op == opPart) && r.value(owner).Kind == codec.PointKind {
			place.Name, place.Part, owner = owner.name, n.name, owner.a
		}
		if place.Entity = r.entity(owner); place.Entity.IsZero() {
			r.fail(n, "")
		}
	}
	if r.failed == nil {
		if now, ok = r.Read(&place); !ok && place.Field.isLink() && r.World.Alive(place.Entity) {
			now, ok = codec.Value{Kind: codec.EntityKind}, true
		} else if !ok {
			r.fail(n, "")
		}
	}
	if ok && place.Field != nil && place.Field.Component.Type == r.transforms && r.follows(place.Entity) {
		r.failed, r.problem = n, "is a child's Transform, which follows its parent; write to its Offset"
		return place, now, false // a drop, and no error
	}
	return place, now, r.end()
}

func (r *Runtime) follows(e ecs.Entity) bool {
	return r.offsets.Pointer(internal.Private, e) != nil && r.parents.Pointer(internal.Private, e) != nil
}

// withKeys returns the field that n's computed keys lead to now.
func (r *Runtime) withKeys(n *node) *Field {
	path := append(r.key[:0], n.field.Component.Name...)
	for _, s := range n.field.steps {
		if s.field != nil {
			path = append(append(path, '.'), s.field.Name...)
		} else if s.key != nil {
			path = appendKey(path, r.value(s.key))
		}
	}
	r.key = path
	f := r.fieldAt(path)
	if f == nil {
		r.fail(n, "")
	}
	return f
}

// Read returns what a place holds. For a list, an object or a nil pointer that is the zero Value.
func (r *Runtime) Read(p *Place) (v codec.Value, there bool) {
	if f := p.Field; f != nil {
		base := f.Component.Type.Pointer(internal.Private, p.Entity)
		if base == nil {
			return v, false
		} else if f.isFloat {
			return Number(*(*float64)(unsafe.Add(base, f.offset))), true
		}
		field := r.at(f, base)
		return valueOf(f.Shape, field), field.IsValid()
	}
	if p.Entity.IsZero() {
		return Number(r.Counter(p.Name)), true
	}
	if found := r.liveVariable(p); found != nil && p.Part == "" {
		v = *found
	} else if found != nil {
		v = part(*found, p.Part)
	}
	return v, v.Kind != 0
}

func (r *Runtime) liveVariable(p *Place) *codec.Value {
	if !r.World.Alive(p.Entity) {
		return nil
	}
	return r.variable(p.Entity, p.Name)
}

// Write puts a value of the right kind in a place, unless that breaks its rules. With glide a Transform moves, and does not jump.
func (r *Runtime) Write(p *Place, v codec.Value, glide bool) error {
	if p.Field == nil || !p.Field.verified {
		return r.put(p, v, glide)
	}
	old, _ := r.Read(p)
	if old == v {
		return nil
	}
	err := r.put(p, v, glide)
	if err == nil {
		if err = r.verify(p.Field, p.Field.Component.Type.Pointer(internal.Private, p.Entity)); err != nil {
			r.restore(p, old)
		}
	}
	return err
}

// Missing reports whether the error of a Write says only that its place is gone.
func Missing(err error) bool { return errors.Is(err, errNotThere) }

// WriteNumber is Write for the usual case: a plain number that the field's bounds have been applied to. It is false
// if this is not that case, or the place is gone.
func (r *Runtime) WriteNumber(e ecs.Entity, f *Field, x float64) bool {
	cell := f.Cell(e)
	if cell == nil || !f.Plain() {
		return false
	}
	if f.axis != 0 {
		r.Glide(e, f.Component.Type == r.offsets, f.axis, x)
	} else {
		*cell = x
	}
	return true
}

func (r *Runtime) put(p *Place, v codec.Value, glide bool) error {
	f := p.Field
	if f == nil {
		return r.putVariable(p, v)
	}
	base := f.Component.Type.Pointer(internal.Private, p.Entity)
	if f.isLink() {
		f.typ.Link(internal.Private, p.Entity, v.Entity)
		return nil
	} else if base == nil {
		return errNotThere
	}
	if err := r.admit(f, &v); err != nil {
		return err
	}
	switch {
	case f.axis != 0 && glide:
		r.Glide(p.Entity, f.Component.Type == r.offsets, f.axis, v.X)
	case !r.store(f, base, v):
		return errNotThere
	case f.axis&^spatial.AxisRotation != 0 && f.Component.Type == r.transforms:
		r.Jump(p.Entity)
	}
	if f.axis != 0 && !glide || f.Component.Name == "Collider" {
		r.Reshaped(p.Entity)
	}
	return nil
}

func (r *Runtime) store(f *Field, base unsafe.Pointer, v codec.Value) bool {
	if f.isFloat {
		*(*float64)(unsafe.Add(base, f.offset)) = v.X
		return true
	}
	return r.change(f.steps, reflect.NewAt(f.Component.Shape.Type, base).Elem(), func(field reflect.Value) {
		if v.Kind == 0 {
			field.SetZero()
		} else if old := valueOf(f.Shape, field); old.Kind != codec.TextKind || old.Text != v.Text {
			setValue(f.Shape, field, own(v))
		}
	})
}

func (r *Runtime) restore(p *Place, old codec.Value) {
	r.store(p.Field, p.Field.Component.Type.Pointer(internal.Private, p.Entity), old)
}

// own copies text, which may lie in the buffer of templates.
func own(v codec.Value) codec.Value {
	v.Text = strings.Clone(v.Text)
	return v
}

func (r *Runtime) putVariable(p *Place, v codec.Value) error {
	switch found := r.liveVariable(p); {
	case p.Entity.IsZero():
		r.SetCounter(p.Name, v.X)
	case found == nil:
		return errNotThere
	case p.Part == "x":
		found.X = v.X
	case p.Part == "y":
		found.Y = v.X
	case *found != v:
		*found = own(v)
	}
	return nil
}

// admit applies the rules that need only the value.
func (r *Runtime) admit(f *Field, v *codec.Value) error {
	s := f.Shape
	for s.Kind == codec.Pointer {
		s = s.Elem
	}
	switch {
	case s.Counts && v.Kind == codec.BoolKind:
		*v = Number(0 - v.X)
	case v.Kind == codec.NumberKind && v.X != f.Clamp(v.X):
		return f.refuse(bound(v.X, f.Clamp(v.X)), *v)
	case v.Kind == codec.NumberKind && s.Kind != codec.Float && v.X != math.Trunc(v.X):
		return f.refuse("a whole number, as floor and round give", *v)
	case v.Kind == codec.PointKind && max(math.Abs(v.X), math.Abs(v.Y)) > spatial.MaxMagnitude:
		return f.refuse("within 10,000,000 of 0", *v)
	case s.Ref == "" || v.Text == "" || r.Linked(s.Ref, v.Text):
	case s.Ref == "scene" || s.Ref == "prefab":
		return f.refuse("a "+s.Ref+" that game.json lists", *v)
	default:
		return f.refuse("a known "+s.Ref+"; a file is named from the game's folder, and may need a place under preload", *v)
	}
	return nil
}

func bound(x, nearest float64) string {
	words, beyond := [2]string{"at least ", "more than "}, math.Inf(-1)
	if x > nearest {
		words, beyond = [2]string{"at most ", "less than "}, math.Inf(1)
	}
	exact, next := strconv.FormatFloat(nearest, 'f', -1, 64), strconv.FormatFloat(math.Nextafter(nearest, beyond), 'f', -1, 64)
	if len(next) < len(exact) {
		return words[1] + next
	}
	return words[0] + exact
}

func (f *Field) refuse(rule string, v codec.Value) error {
	given := suggest.Quote(v.Text)
	if v.Kind != codec.TextKind {
		given = string(codec.Encoder{}.AppendValue(nil, v))
	}
	return errors.New(f.Component.Name + f.Path + " cannot be " + given + ": it must be " + rule)
}

// verify applies the rules that need the whole component.
func (r *Runtime) verify(f *Field, base unsafe.Pointer) error {
	if !f.verified || r.Validate == nil || base == nil {
		return nil
	}
	r.verifying, r.broken = f, nil
	r.Validate(f.Component.Shape, reflect.NewAt(f.Component.Shape.Type, base).Elem(), f.tagged, r.noteBroken)
	return r.broken
}

func (r *Runtime) hearBroken(field, problem string) {
	if f := r.verifying; r.broken == nil {
		r.broken = errors.New(strings.TrimSuffix(f.Component.Name+"."+field, ".") + ": " + problem)
	}
}

// Admit says why a value can never stand in a place, whatever else its component holds.
func (r *Runtime) Admit(p *Place, v codec.Value) error {
	if p.Field == nil {
		return nil
	}
	return r.admit(p.Field, &v)
}

// Refuse reports a result that cannot be used, and makes that the reason for the next Drop.
func (r *Runtime) Refuse(x *codec.Expr, on ecs.Entity, problem error) {
	r.failed = nil
	r.Report(x, on, problem)
}

// TargetShape returns the shape of the field that a target from a file names, or nil.
func TargetShape(target *codec.Expr) *codec.Shape {
	if site, ok := target.Site.(*Site); ok && site.programs[0] != nil {
		field, _ := site.programs[0].Target()
		return field
	}
	return nil
}
