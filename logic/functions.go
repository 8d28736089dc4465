package logic

import (
	"math"
	"reflect"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/view"
)

// AddFunction lets expressions call Go. Call it in the game's setup function. params has the kind of each value that
// the function takes; an entity may be given for a point, and stands for its place.
//
// call must depend only on args and the world's state, and change neither. If it returns the zero Value, what it
// reads is not there: a condition is false, a Bind leaves its field, and a firing is dropped.
func AddFunction(w *ecs.World, name string, result Kind, params []Kind, call func(args []Value) Value) {
	Install(w)
	expr.Of(w).AddFunction(name, expr.Function{Params: params, Result: result, Call: call})
}

func addFunctions(w *ecs.World, r *expr.Runtime) {
	in, screen := input.Of(w), view.Of(w)
	ofText := func(name, names string, result Kind, call func(text string) Value) {
		r.AddFunction(name, expr.Function{Params: []Kind{Text}, Names: names, Result: result, Call: func(a []Value) Value { return call(a[0].Text) }})
	}
	own := func() *input.Input { return in.For(r.SelfEntity()) }
	ofText("down", "action", Bool, func(action string) Value { return codec.BoolValue(own().Down(action)) })
	ofText("pressed", "action", Bool, func(action string) Value { return codec.BoolValue(own().Pressed(action)) })
	ofText("released", "action", Bool, func(action string) Value { return codec.BoolValue(own().Released(action)) })
	ofText("axis", "axis", Number, func(name string) Value { return expr.Number(own().Axis(name)) })
	r.AddFunction("joined", expr.Function{Params: []Kind{Number}, Result: Bool, Call: func(a []Value) Value {
		if number := a[0].X; number >= 1 && number <= input.MaxPlayers && number == math.Floor(number) {
			return codec.BoolValue(in.Player(int(number)).Joined())
		}
		return Value{}
	}})
	for _, kind := range []string{"action", "axis"} {
		r.Words[kind] = func(config func(reflect.Type) any) []string {
			return config(reflect.TypeFor[input.Config]()).(*input.Config).Names(internal.Token{}, kind == "axis")
		}
	}
	r.AddFunction("pointer", expr.Function{Result: Point, Call: func([]Value) Value { return expr.Point(screen.Pointer()) }})

	instances := ecs.NewQuery1[ecs.PrefabRef](w, ecs.IncludeFrozen())
	ofText("count", "prefab", Number, func(prefab string) Value { return expr.Number(float64(countOf(instances, prefab))) })

	addNearest(w, r)
}

func countOf(instances *ecs.Query1[ecs.PrefabRef], prefab string) (n int) {
	for chunk := range instances.Chunks() {
		for i := range chunk.A {
			if chunk.A[i].Prefab == prefab {
				n++
			}
		}
	}
	return n
}
