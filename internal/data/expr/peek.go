package expr

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
)

// Peek is [Runtime.Resolve] for what may be asked between ticks too. It then leaves the world's random source as it is.
func (r *Runtime) Peek(target *codec.Expr, self ecs.Entity) (Place, codec.Value, bool) {
	r.asked = Context{Self: self}
	if r.World.Turn() == 0 && !r.explaining {
		r.explaining, r.spareRand = true, *r.World.Rand()
		defer func() { r.explaining = false }()
	}
	return r.Resolve(target, &r.asked)
}
