package expr

import (
	"fmt"
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/spatial"
)

// Function is one that expressions can call.
type Function struct {
	// Params has the kind of each value. An entity may be given for a point, and stands for its place.
	Params []codec.Kinds
	// Optional counts the last values that may be left out. With Variadic, the last may be repeated.
	Optional int
	Variadic bool
	Result   codec.Kinds
	// Names is the kind of thing that the first value names, for [Scope.Word].
	Names string
	// Call must depend only on args and the world's state. The zero Value says that what it reads is not there.
	Call func(args []codec.Value) codec.Value
}

func (f *Function) param(i int) codec.Kinds { return f.Params[min(i, len(f.Params)-1)] }

// AddFunction hides an earlier function of the same name. It panics if no expression could spell the name.
func (l *Language) AddFunction(name string, f Function) {
	if !codec.IsVarName(name) || IsReserved(name) && name != "pointer" {
		panic(fmt.Sprintf("logic: %q cannot name a function; use letters, digits and _, start in lower case, and avoid the words of expressions", name))
	}
	l.functions[name] = &f
}

func (r *Runtime) call(n *node) (v codec.Value) {
	base, f := len(r.args), n.function
	for i, arg := range n.args {
		value := r.as(arg, f.param(i))
		if r.args = append(r.args, value); !finite(value.X) || !finite(value.Y) {
			r.fail(arg, "is not finite")
		}
	}
	if r.failed == nil {
		if v = f.Call(r.args[base:]); v.Kind == 0 {
			r.fail(n, "")
		}
	}
	r.args = r.args[:base]
	return v
}

// Self returns the entity on which the expression that is being evaluated was written, and its place if it has one.
func (r *Runtime) Self() (ecs.Entity, *spatial.Transform) {
	return r.self, (*spatial.Transform)(r.pointer(r.transforms, r.self))
}

// SelfEntity is Self without the place.
func (r *Runtime) SelfEntity() ecs.Entity { return r.self }

func (r *Runtime) rand() *ecs.Rand {
	if r.explaining {
		return &r.spareRand
	}
	return r.World.Rand()
}

func (r *Runtime) addStockFunctions() {
	numeric := func(name string, kind codec.Kinds, count int, call func(a []codec.Value) float64) {
		params := [...]codec.Kinds{kind, kind, kind}
		r.AddFunction(name, Function{
			Params: params[:count], Variadic: name == "min" || name == "max", Result: codec.NumberKind,
			Call: func(a []codec.Value) codec.Value { return Number(call(a)) },
		})
	}
	for name, of := range map[string]func(float64) float64{
		"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "sqrt": math.Sqrt,
		"sin": func(x float64) float64 { return spatial.Vec{X: 1}.Rotate(x).Y },
		"cos": func(x float64) float64 { return spatial.Vec{X: 1}.Rotate(x).X },
	} {
		numeric(name, codec.NumberKind, 1, func(a []codec.Value) float64 { return of(a[0].X) + 0 })
	}
	for name, pick := range map[string]func(a, b float64) float64{"min": math.Min, "max": math.Max} {
		numeric(name, codec.NumberKind, 2, func(a []codec.Value) float64 {
			x := a[0].X
			for _, next := range a[1:] {
				x = pick(x, next.X)
			}
			return x
		})
	}
	numeric("clamp", codec.NumberKind, 3, func(a []codec.Value) float64 { return max(a[1].X, min(a[0].X, a[2].X)) })
	numeric("lerp", codec.NumberKind, 3, func(a []codec.Value) float64 { return Lerp(a[0].X, a[1].X, a[2].X) })
	numeric("random", codec.NumberKind, 2, func(a []codec.Value) float64 { return r.rand().Float(a[0].X, a[1].X) })
	numeric("randomInt", codec.NumberKind, 2, func(a []codec.Value) float64 {
		low, high := math.Ceil(min(a[0].X, a[1].X)), math.Floor(max(a[0].X, a[1].X))
		if low > high || high-low > math.MaxInt32 {
			return math.NaN()
		}
		return low + float64(r.rand().Int(0, int(high-low)))
	})
	numeric("shuffled", codec.NumberKind, 3, func(a []codec.Value) float64 { return shuffled(a[0].X, a[1].X, a[2].X) })
	way := func(a []codec.Value) spatial.Vec { return spatial.Vec{X: a[1].X - a[0].X, Y: a[1].Y - a[0].Y} }
	numeric("distance", codec.PointKind, 2, func(a []codec.Value) float64 { return way(a).Length() })
	numeric("angle", codec.PointKind, 2, func(a []codec.Value) float64 { return way(a).Angle() })
	r.AddFunction("saved", Function{
		Params: []codec.Kinds{codec.TextKind}, Result: codec.BoolKind,
		Call: func(a []codec.Value) codec.Value { return codec.BoolValue(r.Saved(a[0].Text)) },
	})
}

// Lerp goes from a to b as t goes from 0 to 1, and is exact at both.
func Lerp(a, b, t float64) float64 {
	if t == 1 {
		return b
	}
	return a + float64((b-a)*t)
}

// shuffled returns the i-th of a permutation of 0 to n-1, and keeps no list. A Feistel network permutes a range
// whose size is a power of four, and is applied again until the result is below n.
func shuffled(i, n, seed float64) float64 {
	start, ok := index(i, int(min(max(n, 0), math.MaxInt32)))
	if !ok || n != math.Trunc(n) || n > math.MaxInt32 {
		return math.NaN()
	}
	half := 2
	for float64(uint64(1)<<(2*half)) < n {
		half++
	}
	source := ecs.NewRand(math.Float64bits(seed + 0))
	key, mask := source.Uint64(), uint64(1)<<half-1
	for x := uint64(start); ; {
		left, right := x>>half, x&mask
		for round := range uint64(12) {
			mix := ecs.NewRand(key + round<<32 + right)
			left, right = right, (left+mix.Uint64())&mask
		}
		if x = left<<half | right; float64(x) < n {
			return float64(x)
		}
	}
}
