package collision

import (
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Footing is which solids a body touches, with y pointing down. Slopes of up to 50° are ground, or ceiling.
type Footing struct {
	Ground, Ceiling     bool
	WallLeft, WallRight bool
	// Floor is the solid that it stands on, and Normal points out of that.
	Floor  ecs.Entity
	Normal spatial.Vec
}

// Footing looks around e for the solids that would block it. The answer depends on where e is and not
// on how it got there, so a body at rest is on the ground, also before the first tick.
func (s *Space) Footing(e ecs.Entity) (f Footing) {
	p := s.usable(e)
	if p == nil {
		return f
	}
	s.indexOf(&s.solids)
	body := slider{space: s, body: p, at: p.at, time: 1}
	if !body.gather(vec{}) {
		return f
	}
	if normal, floor := body.ground(); floor != nil {
		f.Ground, f.Floor, f.Normal = true, floor.entity, spatial.Vec(normal)
	}
	f.Ceiling = body.touches(vec{Y: -1}, func(normal vec) bool { return isFloor(negate(normal)) })
	f.WallLeft = body.touches(vec{X: -1}, isWall)
	f.WallRight = body.touches(vec{X: 1}, isWall)
	return f
}
