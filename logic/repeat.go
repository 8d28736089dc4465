package logic

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
)

// maxRepeat is the most children that a [Repeat] keeps.
const maxRepeat = 10_000

// maxNesting is how many Repeats deep a list is filled at once. Deeper ones, as of a prefab that repeats itself, take a tick each.
const maxNesting = 4

// Repeat keeps a number of children, or one for each entry of a data asset. Each has its index among its Vars, and
// its entry's key and members. One that dies is made again.
type Repeat struct {
	Prefab  string               `json:"prefab" ref:"prefab" validate:"required" doc:"What each is."`
	Count   float64              `json:"count" late:"CountOf" validate:"gte=0,lte=10000" doc:"How many there are, rounded down; with each, the most that show. An expression is evaluated in every tick."`
	Each    condition.Expression `json:"each,omitzero" names:"list" doc:"A list or an object in a data asset, such as data.wares. A child gets its entry's key, and its members or value, among its Vars."`
	Shuffle bool                 `json:"shuffle,omitzero" doc:"Takes the entries in a random order."`
	If      *condition.Condition `json:"if,omitzero" scene:"other" doc:"Only the children for which this holds are enabled. Each is other."`

	// CountOf takes the place of Count.
	CountOf *condition.Expression `json:"-" scene:"hidden"`

	children []ecs.Entity
	started  bool
	// madeOf is the children's prefab, and most how many of them may be enabled.
	madeOf string
	most   int
	// list tells which list the children were made from, and seed in which order.
	list uint64
	seed uint32
}

// Check requires entries to shuffle.
func (r *Repeat) Check(report func(field, problem string)) {
	if r.Shuffle && r.Each.Source == "" {
		report("shuffle", `there are no entries to shuffle; name them in "each"`)
	}
}

var errTooMany = errors.New("the count passes the limit of 10,000")

func installRepeat(w *ecs.World) {
	scenes.Register(w, Repeat{}, scenes.Doc(`Keeps children of a prefab: as many as its count says, or one for each entry of a data asset. Each has "index", from 0, among its Vars.`))
	ecs.Of[Repeat](w).OnRemove(func(_ ecs.Entity, r *Repeat) {
		for _, child := range r.children {
			w.Destroy(child)
		}
	})
}

// Repeats is the system that runs each [Repeat]. It belongs just ahead of the create factory.
func Repeats(_ internal.Token, w *ecs.World) ecs.System {
	r := newRepeater(w)
	return ecs.System{Name: "logic.Repeats", When: r.all.query.Any, Update: func() {
		r.fill(false)
		r.filter()
	}}
}

type repeater struct {
	*expr.Runtime
	repeats  *ecs.Component[Repeat]
	children *ecs.Component[ecs.Children]
	all      *inOrder
	context  expr.Context
	extra    []ecs.Entity
}

func newRepeater(w *ecs.World) *repeater {
	return &repeater{Runtime: expr.Of(w), repeats: ecs.Of[Repeat](w), children: ecs.Of[ecs.Children](w), all: newInOrder[Repeat](w)}
}

// start asks for the children of the new Repeats, and reports whether there were any.
func (r *repeater) start() bool { return r.fill(true) }

// settle puts the children that have just been made in order, and disables those that are not to show.
func (r *repeater) settle() {
	for _, e := range r.all.list() {
		r.reorder(e)
	}
	r.filter()
}

func (r *repeater) fill(onlyNew bool) (found bool) {
	for _, e := range r.all.list() {
		if repeat := r.repeats.Get(e); !onlyNew || !repeat.started {
			r.update(e, repeat)
			repeat.started, found = true, true
		}
	}
	for _, child := range r.extra {
		r.World.Destroy(child)
	}
	r.extra = r.extra[:0]
	return found
}

func (r *repeater) update(e ecs.Entity, repeat *Repeat) {
	if repeat.madeOf != repeat.Prefab {
		r.extra, repeat.children, repeat.madeOf = append(r.extra, repeat.children...), repeat.children[:0], repeat.Prefab
	}
	count := expr.Number(repeat.Count)
	if r.context.Self = e; repeat.CountOf != nil {
		var ok bool
		if count, ok = r.Eval(repeat.CountOf, &r.context, Number, false); !ok && r.Absent() {
			count.X = 0 // As the hearts of a hero who has died.
		} else if !ok {
			return
		}
	}
	repeat.most = int(min(max(math.Floor(count.X), 0), maxRepeat))
	var entries *expr.Data
	limited := repeat.CountOf
	if repeat.Each.Source != "" {
		unlimited := repeat.CountOf == nil && repeat.Count == 0
		if unlimited {
			repeat.most = maxRepeat
		}
		// The count is of those that pass the test, and any entry may.
		if unlimited || repeat.If != nil {
			count.X, limited = math.Inf(1), &repeat.Each
		}
		if entries = r.entries(repeat); entries == nil {
			count.X = 0
		} else {
			count.X = min(count.X, float64(len(entries.Items)))
		}
	}
	if count.X > maxRepeat && limited != nil {
		r.Report(limited, e, errTooMany)
		return
	}
	r.resize(e, repeat, int(min(max(math.Floor(count.X), 0), maxRepeat)), entries)
}

// entries returns a Repeat's list, or nil if that is not there. If it is another than before, the children go.
func (r *repeater) entries(repeat *Repeat) *expr.Data {
	entries, id := r.List(&repeat.Each, &r.context)
	if id != repeat.list {
		r.extra, repeat.children, repeat.list = append(r.extra, repeat.children...), repeat.children[:0], id
		if repeat.Shuffle {
			repeat.seed = uint32(r.World.Rand().Uint64() >> 32)
		}
	}
	return entries
}

// resize asks for the children that are lacking, and notes those that are too many.
func (r *repeater) resize(e ecs.Entity, repeat *Repeat, count int, entries *expr.Data) {
	w := r.World
	for len(repeat.children) < count {
		repeat.children = append(repeat.children, ecs.Entity{})
	}
	repeat.children, r.extra = repeat.children[:count], append(r.extra, repeat.children[count:]...)
	for i, child := range repeat.children {
		if w.Alive(child) || w.Pending(child) {
			continue
		}
		instance := scenes.Instance{Parent: e, Index: new(i)}
		if entries != nil {
			entry := i
			if repeat.Shuffle {
				entry = expr.Shuffled(i, len(entries.Items), repeat.seed)
			}
			instance.Vars = entries.VarsOf(entry)
			instance.VarsFrom = fmt.Sprintf("%s[%d], in the Repeat of %s", repeat.Each.Source, entry, w.Describe(e))
		}
		var err error
		if repeat.children[i], err = scenes.Spawn(w, repeat.Prefab, instance); err != nil {
			w.Report(fmt.Errorf("the Repeat of %s has stopped: %w", w.Describe(e), err))
			repeat.Count, repeat.CountOf, repeat.Each = float64(i), nil, condition.Expression{}
			break
		}
	}
}

// reorder puts a child that was made again back in its place among its parent's, which a Layout goes by.
func (r *repeater) reorder(e ecs.Entity) {
	own, family := r.repeats.Read(e).children, r.children.Read(e)
	if family == nil {
		return
	}
	rest := *family
	for i, child := range own {
		at := slices.Index(rest, child)
		if at >= 0 {
			rest = rest[at+1:]
		} else if slices.Contains(*family, child) {
			for _, later := range own[i:] {
				r.World.SetParent(later, e) // This moves it to the end.
			}
			return
		}
	}
}

func (r *repeater) filter() {
	w := r.World
	for _, e := range r.all.list() {
		repeat := r.repeats.Read(e)
		if repeat == nil || repeat.If == nil || !w.Enabled(e) {
			continue
		}
		test, children, room := repeat.If, repeat.children, repeat.most // Disabling a child may move the Repeat.
		for _, child := range children {
			if !w.Alive(child) {
				continue
			}
			holds := room > 0 && condition.HoldsIn(w, test, condition.Context{Self: e, Other: child})
			if holds {
				room--
			}
			if holds != w.Enabled(child) {
				scenes.SetEnabledKeeping(w, child, holds)
				w.Status().Changed = true
			}
		}
	}
}
