package collision

import (
	"math"

	"github.com/flintecs/flint/ecs"
)

// Gap returns the distance between two entities' colliders, and whether they share area. Colliders that
// touch are 0 apart and do not. If either takes no part in collision, the distance is infinite.
func (s *Space) Gap(a, b ecs.Entity) (distance float64, overlap bool) {
	p, q := s.usable(a), s.usable(b)
	if p == nil || q == nil {
		return math.Inf(1), false
	}
	if overlapNow(p, q) {
		return 0, true
	}
	distance = math.Inf(1)
	for i := range p.figure.parts() {
		for j := range q.figure.parts() {
			f, g, at := p.figure.part(i), q.figure.part(j), p.at.Sub(q.at)
			distance = min(distance, cornersToSides(f, g, at), cornersToSides(g, f, negate(at)))
		}
	}
	return max(distance, 0), false
}

// cornersToSides is the least distance from a corner of a, at the place at as seen from b, to a side of b.
func cornersToSides(a, b *figure, at vec) float64 {
	corners, aRadius := a.sidesAndRadius()
	sides, bRadius := b.sidesAndRadius()
	least := math.Inf(1)
	for i, s := range sides {
		edge := sides[(i+1)%len(sides)].corner.Sub(s.corner)
		for _, c := range corners {
			from, share := c.corner.Add(at).Sub(s.corner), 0.0
			if size := dot(edge, edge); size > 0 {
				share = max(0, min(1, dot(from, edge)/size))
			}
			least = min(least, length(along(from, edge, -share)))
		}
	}
	return least - aRadius - bRadius
}

// sidesAndRadius gives a convex figure as sides and a margin around them, so that a circle is one point.
func (f *figure) sidesAndRadius() (sides []side, radius float64) {
	if f.kind == circleFigure {
		return []side{{corner: f.centre}}, f.half.X
	}
	return f.sides(new([4]side)), 0
}
