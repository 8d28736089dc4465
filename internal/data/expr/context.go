package expr

import (
	"maps"
	"reflect"
	"unsafe"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/spatial"
)

// Context is what self, other and event mean in a firing. An expression from a file knows its own self.
type Context struct {
	Self, Other ecs.Entity
	Event       Event
}

// Event is what caused a firing. Its zero value is no cause.
type Event struct {
	// Hurt says that Amount is given, and Hit that Normal and Speed are. InTile says so of Cell.
	Hurt, Hit, InTile bool
	Amount, Speed     float64
	Normal, Cell      spatial.Vec
	// Data is the JSON of a message.
	Data string
}

// firing is what a Runtime knows of the firings under way.
type firing struct {
	// outer is the context of the firing whose inner ones are being fired, if inside is set.
	outer  Context
	inside bool

	departed *departed
	watching bool
	// lastParent is what lastValue points to for a Parent.
	lastParent ecs.Parent

	// message is messageText as data.
	messageText string
	message     *Data
}

// departed has the entities that waiting firings may read, and the last values of those that have died.
type departed map[ecs.Entity]remains

type remains struct {
	// until is the last tick in which a firing may need it.
	until      uint64
	components ecs.Firings `holds:"lasting"`
	// parent is apart, since a save's list of components may not hold one.
	parent ecs.Parent
}

func (departed) SavedName() string { return "logic.departed" }

// KeepTicks is for how long a call of Keep lasts.
const KeepTicks = 64

// ContextOf returns the context of a value that is being fired.
func (r *Runtime) ContextOf(source, receiver ecs.Entity) Context {
	if r.inside {
		return r.outer
	}
	return Context{Self: source, Other: receiver}
}

// Fire fires a value whose expressions see a context.
func (r *Runtime) Fire(c *Context, source, receiver ecs.Entity, value any) {
	outer, inside := r.outer, r.inside
	r.outer, r.inside = *c, true
	r.World.Fire(source, receiver, value)
	r.outer, r.inside = outer, inside
}

// Keep lets a context's entities be read for the next KeepTicks, even if they die.
func (r *Runtime) Keep(c *Context) {
	now := r.World.Now()
	for _, e := range [...]ecs.Entity{c.Self, c.Other} {
		if kept, known := (*r.departed)[e]; known || r.World.Alive(e) {
			kept.until = now + KeepTicks
			(*r.departed)[e] = kept
		}
	}
	r.watchDeaths()
}

// Forget lets go of what no firing has kept lately.
func (r *Runtime) Forget() {
	if now := r.World.Now(); now%KeepTicks == 0 {
		maps.DeleteFunc(*r.departed, func(_ ecs.Entity, kept remains) bool { return kept.until < now })
	}
}

// watchDeaths slows every Destroy a little, so it waits until a game needs it.
func (r *Runtime) watchDeaths() {
	if r.watching || len(*r.departed) == 0 {
		return
	}
	r.watching = true
	r.World.OnDestroy(internal.Private, func(e ecs.Entity) {
		kept, wanted := (*r.departed)[e]
		if !wanted {
			return
		}
		for _, t := range r.World.TypesOn(e) {
			if c := r.components[t.Name()]; t == r.parents && t.Pointer(internal.Private, e) != nil {
				kept.parent = *(*ecs.Parent)(t.Pointer(internal.Private, e))
			} else if t.Pointer(internal.Private, e) != nil && c != nil && c.Type == t {
				kept.components = append(kept.components, t.Copy(internal.Private, e))
			}
		}
		(*r.departed)[e] = kept
	})
}

// lastValue returns a component of a self or other that has died, or nil. It is good until the next call.
func (r *Runtime) lastValue(t *ecs.Type, e ecs.Entity) unsafe.Pointer {
	if e != r.self && e != r.context.Other {
		return nil
	}
	if r.lastParent = (*r.departed)[e].parent; t == r.parents && !r.lastParent.Entity.IsZero() {
		return unsafe.Pointer(&r.lastParent)
	}
	for _, value := range (*r.departed)[e].components {
		if reflect.TypeOf(value) == t.GoType() {
			if !r.scratch[t].IsValid() {
				r.scratch[t] = reflect.New(t.GoType())
			}
			r.scratch[t].Elem().Set(reflect.ValueOf(value))
			return r.scratch[t].UnsafePointer()
		}
	}
	return nil
}

// eventValue reads a path such as event.normal.x. Where an event has no such field, it looks in the message's data.
func (r *Runtime) eventValue(n *node) (v codec.Value) {
	e, key := &r.context.Event, n.args[0].value.Text
	switch {
	case key == "amount" && e.Hurt:
		v = Number(e.Amount)
	case key == "speed" && e.Hit:
		v = Number(e.Speed)
	case key == "normal" && e.Hit:
		v = Point(e.Normal)
	case key == "cell" && e.InTile:
		v = Point(e.Cell)
	default:
		if d := r.tree(n); d != nil {
			return d.Value
		}
	}
	for _, key := range n.args[1:] {
		v = part(v, r.value(key).Text)
	}
	return v
}

// tree returns the data that a path leads to, or nil.
func (r *Runtime) tree(n *node) *Data {
	d, keys := r.Data, n.args
	if n.op == opEvent {
		if text := r.context.Event.Data; text != r.messageText {
			r.message, r.messageText = nil, text
			if doc, err := jsondoc.Parse("", []byte(text)); err == nil {
				r.message = NewData(doc.Root(), func(jsondoc.Value, string) {})
			}
		}
		if d = r.message; keys[0].value.Text == "data" {
			keys = keys[1:]
		}
	}
	for _, key := range keys {
		d = d.child(r.value(key))
	}
	return d
}

// Point makes a Value of a point.
func Point(p spatial.Vec) codec.Value { return codec.Value{Kind: codec.PointKind, X: p.X, Y: p.Y} }

func part(point codec.Value, name string) (v codec.Value) {
	if point.Kind == codec.PointKind && name == "x" {
		return Number(point.X)
	} else if point.Kind == codec.PointKind && name == "y" {
		return Number(point.Y)
	}
	return v
}
