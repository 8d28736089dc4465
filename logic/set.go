package logic

import (
	"slices"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Set is the event that writes to targets. It reads all before it writes, and writing a Transform is a jump.
type Set struct {
	To Assignments `json:"-" scene:"inline"`

	context condition.Context
}

// Bind keeps targets equal to their expressions. A bound Transform is motion. To change it, replace the whole list.
type Bind struct {
	To Assignments `json:"-" scene:"inline"`

	started bool
	cache   expr.BindCache `ecs:"-"`
}

func installSet(w *ecs.World) {
	ecs.RegisterSingleFire(w, ecs.FireRules[Set]{Event: true, Prepare: func(s *Set, source, receiver ecs.Entity) {
		s.context = condition.Capture(w, source, receiver)
	}})
	scenes.RegisterSingleFire(w, Set{}, scenes.Doc("Writes to counters, fields and Vars. Each counts, and reads all before it writes."))
	scenes.Register(w, Bind{}, scenes.Doc("Keeps counters, fields and Vars equal to expressions, in every tick."))
}

// Sets is the system that serves [Set].
func Sets(_ internal.Token, w *ecs.World) ecs.System {
	r := expr.Of(w)
	return ecs.SingleFireSystem(w, "logic.Sets", func(e ecs.Entity, s *Set) {
		if len(s.To) == 0 {
			drop(w, e, "Set", "it has no target")
		} else if !r.Assign(s.To, &s.context, false, false) {
			r.Drop(e, "Set")
		}
	})
}

// inOrder lists the entities of a query in the order that they were made. It sorts only when they have changed.
type inOrder struct {
	world              *ecs.World
	query              *ecs.Query
	sorted, last, next []ecs.Entity
}

func newInOrder[T any](w *ecs.World) *inOrder {
	o := &inOrder{world: w, query: ecs.NewQuery(w, ecs.All[T]())}
	w.OnRestore(func() { o.last, o.sorted = o.last[:0], o.sorted[:0] }) // The same handles may now have another order.
	return o
}

func (o *inOrder) list() []ecs.Entity {
	if o.next = o.query.AppendEntities(o.next[:0]); !slices.Equal(o.next, o.last) {
		o.last, o.sorted = append(o.last[:0], o.next...), append(o.sorted[:0], o.next...)
		slices.SortFunc(o.sorted, func(a, b ecs.Entity) int { return o.world.Order(a) - o.world.Order(b) })
	}
	return o.sorted
}

// Binds is the system that writes each [Bind]. It belongs between the controllers and movement.
func Binds(_ internal.Token, w *ecs.World) ecs.System {
	b := newBinder(w)
	return ecs.System{Name: "logic.Binds", When: b.all.query.Any, Update: b.update, Reset: b.runtime.ForgetBinds}
}

type binder struct {
	runtime *expr.Runtime
	binds   *ecs.Component[Bind]
	all     *inOrder
	moving  *ecs.Query
	context expr.Context
	caches  []*expr.BindCache
}

func newBinder(w *ecs.World) *binder {
	return &binder{runtime: expr.Of(w), binds: ecs.Of[Bind](w), all: newInOrder[Bind](w), moving: ecs.NewQuery(w, ecs.All[Bind](),
		ecs.One[collision.Collider](), ecs.One[spatial.Velocity](), ecs.One[ecs.Children](), ecs.One[spatial.Offset]())}
}

func (b *binder) update() {
	for _, e := range b.all.list() {
		bind := b.binds.Get(e)
		if bind.started = true; !b.runtime.Fresh(bind.To, &bind.cache) {
			b.runtime.PrepareBind(bind.To, e, &bind.cache)
		}
		b.caches = append(b.caches, &bind.cache)
	}
	b.runtime.RunBinds(b.caches, b.moving.Any())
	clear(b.caches)
	b.caches = b.caches[:0]
}

// start writes the new ones, which jump to their first values.
func (b *binder) start() {
	for _, e := range b.all.list() {
		if bind := b.binds.Get(e); !bind.started {
			b.context.Self, bind.started = e, true
			b.runtime.Assign(bind.To, &b.context, true, false)
		}
	}
}

// Starting is the system that puts new entities in their first state, writes their Binds and fills their Repeats, so
// that they are drawn right from the start. It belongs after the create factory.
func Starting(_ internal.Token, w *ecs.World) ecs.System {
	b, m, r, repeats := newBinder(w), newMachines(w), expr.Of(w), newRepeater(w)
	factory, finishing := ecs.CreateFactory(w), scenes.Finishing(internal.Token{}, w)
	start := func() {
		m.start()
		b.start()
		for range maxNesting {
			if !repeats.start() {
				break
			}
			if factory.Update(); finishing.When() {
				finishing.Update()
			}
			m.start()
			b.start()
		}
		repeats.settle()
	}
	return ecs.System{Name: "logic.Starting", Reset: start, Update: func() {
		if r.Forget(); w.Status().Changed {
			start()
		}
	}}
}
