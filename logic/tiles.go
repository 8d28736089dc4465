package logic

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/expr"
	"github.com/flintecs/flint/view"
)

// addTileFunction adds tile(map, column, row), which is a cell's tile number without its flips.
func addTileFunction(w *ecs.World, r *expr.Runtime) {
	v, tilemaps := view.Of(w), ecs.Of[view.Tilemap](w)
	// Platforms disagree on the conversion of a float that no int holds.
	whole := func(x float64) int { return int(math.Floor(max(math.MinInt32, min(math.MaxInt32, x)))) }
	r.AddFunction("tile", expr.Function{Params: []Kind{Entity, Number, Number}, Result: Number, Call: func(a []Value) Value {
		if tilemaps.Get(a[0].Entity) == nil || math.IsNaN(a[1].X) || math.IsNaN(a[2].X) {
			return Value{}
		}
		tile := v.TileAt(a[0].Entity, whole(a[1].X), whole(a[2].X))
		return expr.Number(float64(tile &^ (view.FlipX | view.FlipY | view.FlipDiagonal | view.Turn120)))
	}})
}
