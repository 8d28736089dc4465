package collision

import (
	"math"

	"github.com/flintecs/flint/spatial"
)

// Nearest returns the collider whose Transform is nearest to a point, and no farther than within, which may be
// infinite. Of two that are equally near it takes the older. The Hit's At is that Transform's place.
func (s *Space) Nearest(to spatial.Vec, within float64, filter Filter) (hit Hit, found bool) {
	from := vec(to)
	if !inRange(from) || !(within >= 0) {
		return hit, false
	}
	s.sync()
	best, within := int32(-1), math.Min(within, 4*farthest)
	for _, c := range s.classes {
		if !filter.mayPick(c) {
			continue
		}
		index := s.indexOf(c)
		all := index.Bounds()
		// The search widens from where the class begins, in steps that suit how thinly it is spread.
		start := math.Max(math.Max(all.MinX-from.X, from.X-all.MaxX), math.Max(all.MinY-from.Y, from.Y-all.MaxY))
		step := (all.MaxX-all.MinX+all.MaxY-all.MinY)/math.Sqrt(float64(index.Len()))/4 + 1
		for reach := math.Max(start, 0) + step; ; reach, step = reach+step, 2*step {
			if index.Len() <= 16 || reach > within {
				reach = within
			}
			reachWithSlack := reach + c.slack + toleranceFor(span(from)+reach)
			box := boxAround(from, reachWithSlack, reachWithSlack)
			index.Search(box, func(slot int32) {
				p := &s.proxies[slot]
				distance := length(p.at.Sub(from))
				if (distance < within || distance == within && (best < 0 || p.order < s.proxies[best].order)) &&
					filter.picks(p) && (filter.Accept == nil || filter.Accept(p.entity)) {
					best, within = slot, distance
				}
			})
			if within <= reach || box.Holds(&all) {
				break
			}
		}
	}
	if best < 0 {
		return hit, false
	}
	p := &s.proxies[best]
	return newHit(p, impact{normal: unit(from.Sub(p.at))}, p.at, within), true
}
