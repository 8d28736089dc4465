package collision

import (
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
)

// maxStillChanges is the most boxes that are worth listing.
const maxStillChanges = 1024

// stillSolid is a solid without a Velocity, as it was last reported. The zero value is no solid.
type stillSolid struct {
	entity   ecs.Entity
	collider Collider
	place    spatial.Transform
	bounds   [2]spatial.Vec
}

func (o *stillSolid) matches(p *proxy) bool {
	a, b := &o.collider, p.collider
	return o.entity == p.entity && o.place == *p.transform && a.Shape == b.Shape && a.Width == b.Width &&
		a.Height == b.Height && a.Radius == b.Radius && a.Offset == b.Offset && slices.Equal(a.Points, b.Points)
}

// TakeStillChanges appends the old and new bounds, as low and high corners, of every solid without a Velocity that has
// come, gone, moved or changed shape since the last call. It may report more. It sets all if it cannot say.
func (s *Space) TakeStillChanges(_ internal.Token, into [][2]spatial.Vec) (changed [][2]spatial.Vec, all bool) {
	s.sync()
	changed, all = into, s.stills == nil
	for len(s.stills) < len(s.proxies) {
		s.stills = append(s.stills, stillSolid{})
	}
	for slot := range s.proxies {
		p, old := &s.proxies[slot], &s.stills[slot]
		still := p.usable && p.solid && s.velocities.Get(p.entity) == nil
		if still && old.matches(p) {
			continue
		}
		if !old.entity.IsZero() {
			changed, *old = append(changed, old.bounds), stillSolid{}
		}
		if still {
			box := p.figure.boundsOver(p.at, p.at)
			*old = stillSolid{p.entity, *p.collider, *p.transform, [2]spatial.Vec{{X: box.MinX, Y: box.MinY}, {X: box.MaxX, Y: box.MaxY}}}
			old.collider.Points = slices.Clone(p.collider.Points)
			changed = append(changed, old.bounds)
		}
	}
	if all || len(changed)-len(into) > maxStillChanges {
		return into, true
	}
	return changed, false
}
