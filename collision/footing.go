package collision

import (
	"slices"

	"github.com/flintecs/flint/collision/internal/solver"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// Footing is which solids a body touches, with y pointing down. Slopes of up to 50° are ground, or ceiling.
// For a [Body], the others that it meets count as solids do.
type Footing struct {
	Ground, Ceiling     bool
	WallLeft, WallRight bool
	// Floor is what it stands on, and Normal points out of that.
	Floor  ecs.Entity
	Normal spatial.Vec
}

// Footing looks around e for what would block it. The answer depends on where e is and not
// on how it got there, so a body at rest is on the ground, also before the first tick.
func (s *Space) Footing(e ecs.Entity) (f Footing) {
	p := s.usable(e)
	if p == nil {
		return f
	}
	if body := (slider{space: s, body: p, at: p.at, time: 1}); body.gather(vec{}) {
		if normal, floor := body.ground(); floor != nil {
			f.Ground, f.Floor, f.Normal = true, floor.entity, spatial.Vec(normal)
		}
		f.Ceiling = body.touches(vec{Y: -1}, func(normal vec) bool { return isFloor(negate(normal)) })
		f.WallLeft = body.touches(vec{X: -1}, isWall)
		f.WallRight = body.touches(vec{X: 1}, isWall)
	}
	var floor *proxy
	s.eachTouched(p, false, func(other *proxy, n vec) {
		if isFloor(n) && (!f.Ground || floor != nil && other.order < floor.order) {
			f.Ground, f.Floor, f.Normal, floor = true, other.entity, spatial.Vec(n), other
		}
		f.Ceiling = f.Ceiling || isFloor(negate(n))
		f.WallLeft, f.WallRight = f.WallLeft || isWall(n) && n.X > 0, f.WallRight || isWall(n) && n.X < 0
	})
	return f
}

// touchDistance is how near a Body must be to count as touched. Bodies settle less exactly on each other than on solids.
const touchDistance = 5 * solver.Slop

// eachTouched visits the Bodies that p meets and touches, and if asked the solids, with a normal out of each.
func (s *Space) eachTouched(p *proxy, solids bool, visit func(other *proxy, normal vec)) {
	box := p.figure.boundsOver(p.at, p.at).Grown(touchDistance)
	for _, c := range s.classes {
		if c.index.Len() == 0 || c.solid && !solids || !c.solid && (!c.rigid || !p.rigid) {
			continue
		}
		s.indexOf(c).Search(box, func(slot int32) {
			other := &s.proxies[slot]
			if other == p || c.solid && !p.blockedBy(other) || !c.solid && !p.meets(other) {
				return
			}
			at := p.at.Sub(other.at)
			eachPair(&p.figure, &other.figure, at, vec{}, touchDistance, func(i, j int) bool {
				a, b := p.figure.part(i), other.figure.part(j)
				normal, _, near := penetration(a, b, at, -touchDistance)
				// Corners that meet hold nothing up.
				if across := normal.Perp(); near && a.project(at, across).Overlap(b.project(vec{}, across)) > touchDistance &&
					(!c.solid || !other.collider.OneWay || other.isTop(normal)) {
					visit(other, normal)
				}
				return true
			})
		})
	}
}

// Touching appends the solids and Bodies that block e and that it touches now, in creation order. Each Hit's At is the
// point where they touch.
func (s *Space) Touching(hits []Hit, e ecs.Entity) []Hit {
	p, first := s.usable(e), len(hits)
	if p == nil {
		return hits
	}
	s.eachTouched(p, true, func(other *proxy, normal vec) {
		if !slices.ContainsFunc(hits[first:], func(h Hit) bool { return h.Entity == other.entity }) {
			hits = append(hits, newHit(other, impact{normal: normal}, pointIn(other, p.figure.support(p.at, negate(normal))), 0))
			hits[len(hits)-1].Cell = s.cellHit(other, &p.figure, p.at, normal)
		}
	})
	return (&Filter{}).finish(hits, first)
}
