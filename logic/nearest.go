package logic

import (
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/spatial"
)

// addNearest must come after connectMotion.
func addNearest(w *ecs.World, r *expr.Runtime) {
	space, layers := collision.SpaceOf(w), []string{""}
	colliders := ecs.NewQuery2[spatial.Transform, collision.Collider](w, ecs.IncludeFrozen(), ecs.ReadOnly())
	// The Space reads once in a system's turn, but one Set must see what the last has moved.
	var reshapedIn uint64
	reshaped := r.Reshaped
	r.Reshaped = func(e ecs.Entity) {
		reshaped(e)
		reshapedIn = w.Turn()
	}
	r.AddFunction("nearest", expr.Function{Params: []Kind{Text, Number}, Optional: 1, Result: Entity, Names: "layer", Call: func(a []Value) Value {
		self, place := r.Self()
		if place == nil {
			return Value{}
		}
		within := math.MaxFloat64
		if len(a) > 1 {
			within = a[1].X
		}
		// The Space leaves out the level under an overlay, and would report colliders that are only half made.
		if w.Overlays() > 0 || r.Building || reshapedIn == w.Turn() {
			return expr.Entity(nearestOfAll(w, colliders, a[0].Text, self, place.Position(), within))
		}
		layers[0] = a[0].Text
		hit, _ := space.Nearest(place.Position(), within, collision.Filter{Mask: layers, Ignore: self})
		return expr.Entity(hit.Entity)
	}})
}

// nearestOfAll is [collision.Space.Nearest] without the Space.
func nearestOfAll(w *ecs.World, colliders *ecs.Query2[spatial.Transform, collision.Collider], layer string, self ecs.Entity, from spatial.Vec, within float64) (found ecs.Entity) {
	for chunk := range colliders.Chunks() {
		for i, e := range chunk.Entities {
			if way := chunk.A[i].Position().Sub(from); math.Abs(way.X) > within || math.Abs(way.Y) > within || chunk.B[i].Layer != layer || e == self {
				continue
			} else if distance := way.Length(); distance < within || distance == within && (found.IsZero() || w.Order(e) < w.Order(found)) {
				found, within = e, distance
			}
		}
	}
	return found
}
