package logic

import (
	"errors"
	"fmt"
	"math"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/scenes"
)

// MaxRepeat is the most children that a [Repeat] keeps.
const MaxRepeat = 10_000

// Repeat keeps a number of children, each with its index among its Vars. One that dies is made again.
type Repeat struct {
	Prefab string  `json:"prefab" ref:"prefab" validate:"required" doc:"What each is."`
	Count  float64 `json:"count" late:"CountOf" validate:"gte=0,lte=10000" doc:"How many there are, rounded down. An expression is evaluated in every tick."`

	// CountOf takes the place of Count.
	CountOf *condition.Expression `json:"-" scene:"hidden"`

	children []ecs.Entity
}

var errTooMany = errors.New("the count passes the limit of 10,000")

func installRepeat(w *ecs.World) {
	scenes.Register(w, Repeat{}, scenes.Doc(`Keeps as many children of a prefab as its count says, each with "index", from 0, among its Vars.`))
	ecs.Of[Repeat](w).OnRemove(func(_ ecs.Entity, r *Repeat) {
		for _, child := range r.children {
			w.Destroy(child)
		}
	})
}

// Repeats is the system that runs each [Repeat]. It belongs just ahead of the create factory.
func Repeats(w *ecs.World) ecs.System {
	r, all, repeats := expr.Of(w), newInOrder[Repeat](w), ecs.Of[Repeat](w)
	var c expr.Context
	var extra []ecs.Entity
	return ecs.System{Name: "logic.Repeats", When: all.query.Any, Update: func() {
		for _, e := range all.list() {
			repeat := repeats.Get(e)
			count, ok := expr.Number(repeat.Count), true
			if c.Self = e; repeat.CountOf != nil {
				if count, ok = r.Eval(repeat.CountOf, &c, Number, false); count.X > MaxRepeat {
					ok = false
					r.Report(repeat.CountOf, e, errTooMany)
				}
			}
			if ok {
				extra = append(extra, repeat.resize(w, e, int(min(max(math.Floor(count.X), 0), MaxRepeat)))...)
			}
		}
		for _, child := range extra {
			w.Destroy(child)
		}
		extra = extra[:0]
	}}
}

// resize asks for the children that are lacking, and returns those that are too many.
func (r *Repeat) resize(w *ecs.World, e ecs.Entity, count int) (extra []ecs.Entity) {
	for len(r.children) < count {
		r.children = append(r.children, ecs.Entity{})
	}
	r.children, extra = r.children[:count], r.children[count:]
	for i, child := range r.children {
		if w.Alive(child) || w.Pending(child) {
			continue
		}
		var err error
		if r.children[i], err = scenes.Spawn(w, r.Prefab, scenes.Instance{Parent: e, Index: new(i)}); err != nil {
			w.Report(fmt.Errorf("the Repeat of %s has stopped: %w", w.Describe(e), err))
			r.Count, r.CountOf = float64(i), nil
			break
		}
	}
	return extra
}
