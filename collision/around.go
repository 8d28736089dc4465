package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/spatial"
)

// A game may ask what is around each of thousands of entities in every tick. Such a question finds few, so they are
// sorted on the stack, and each Hit is written once.

// neighbour is a collider that overlaps a shape.
type neighbour struct {
	distance float64
	slot     int32
	round    bool // both are circles, and their centres differ
}

// overlapFew is cast for a shape that has area and does not move. It is false if there are too many for it.
func (s *Space) overlapFew(hits []Hit, shape *figure, at vec, box grid.Box, filter *Filter) ([]Hit, bool) {
	var found grid.Found
	for _, c := range s.classes {
		if !filter.mayPick(c) {
			continue
		} else if c.bin == sharedBin {
			return hits, false
		}
		if s.indexOf(c).Collect(&found, box); found.Full() {
			return hits, false
		}
	}
	var room [96]neighbour
	near, fits := s.sortNeighbours(room[:0], found.IDs[:found.Count], shape, at, filter)
	if !fits {
		return hits, false
	}
	for _, n := range near {
		p := &s.proxies[n.slot]
		apart := at.Sub(p.at)
		normal := apart.Add(shape.centre).Sub(p.figure.centre).Divide(n.distance)
		if shape.kind == circleFigure && p.figure.kind == boxFigure {
			var deep bool
			if normal, deep = circleInBox(shape, &p.figure, apart, toleranceBetween(shape, at, &p.figure, p.at)); !deep {
				continue
			}
		} else if !n.round {
			h, ok := sweep(shape, &p.figure, apart, vec{}, toleranceBetween(shape, at, &p.figure, p.at))
			if normal = h.normal; !ok {
				continue
			}
		}
		if len(hits) == cap(hits) {
			hits = append(hits, Hit{})
		} else {
			hits = hits[:len(hits)+1]
		}
		h := &hits[len(hits)-1]
		h.Entity, h.At, h.Normal, h.Distance, h.Fraction, h.Speed, h.Cell = p.entity, spatial.Vec(at), spatial.Vec(normal), n.distance, 0, 0, Cell{}
		h.Inside, h.Solid, h.OneWay, h.Trigger, h.rank, h.order = true, p.solid, p.solid && p.collider.OneWay, p.zone, rankOf(n.distance), p.order
		if p.solid {
			h.Cell = s.cellHit(p, shape, at, vec{})
		}
	}
	return hits, true
}

// circleInBox is [penetration] of a circle in a box, with the same arithmetic but no call.
//
//go:noinline
func circleInBox(circle, box *figure, at vec, tolerance float64) (out vec, deep bool) {
	centre, radius, least := at.Add(circle.centre), circle.half.X, math.MaxFloat64
	axis, reach := vec{X: 0 - box.turn.Y, Y: box.turn.X}, box.half.Y
	for i := 0; ; i++ {
		middle, fixed := dot(centre, axis), dot(box.centre, axis)
		ahead, behind := middle+radius-(fixed-reach), fixed+reach-(middle-radius)
		depth, direction := behind, axis
		if ahead <= behind {
			depth, direction = ahead, negate(axis)
		}
		if depth <= tolerance {
			return vec{}, false
		} else if depth < least {
			out, least = direction, depth
		}
		switch i {
		case 0:
			axis, reach = box.turn, box.half.X
		case 1:
			from := centre.Sub(box.centre)
			corner := vec{X: math.Copysign(box.half.X, dot(from, box.turn)), Y: math.Copysign(box.half.Y, cross(box.turn, from))}
			axis = centre.Sub(rotate(corner, box.turn).Add(box.centre))
			if size := length(axis); size > 1e-100 {
				axis = axis.Divide(size)
			} else {
				axis = vec{Y: 1}
			}
			reach = float64(math.Abs(dot(box.turn, axis))*box.half.X) + float64(math.Abs(cross(box.turn, axis))*box.half.Y)
		default:
			return out, true
		}
	}
}

// rankOf is rounded, so that a tie goes to the one created first and not to a rounding error.
func rankOf(distance float64) float64 { return math.Floor(float64(distance*0x1p20) + 0.5) }

// sortNeighbours leaves out the circles that a circle misses. It calls nothing, which in wasm would make all of it slow.
//
//go:noinline
func (s *Space) sortNeighbours(near []neighbour, slots []int32, shape *figure, at vec, filter *Filter) (_ []neighbour, fits bool) {
	proxies, size := s.proxies, span(at)+shape.size
	for _, slot := range slots {
		p := &proxies[slot]
		f := &p.figure
		distance := length(at.Sub(p.at).Sub(f.centre))
		round := shape.kind == circleFigure && f.kind == circleFigure && distance > 1e-6
		if p.entity == filter.Ignore || round && distance >= shape.half.X+f.half.X-toleranceFor(size+span(p.at)+f.size) {
			continue
		} else if len(near) == cap(near) {
			return nil, false
		}
		i, rank := len(near), rankOf(distance)
		for near = near[:i+1]; i > 0; i-- {
			if other := rankOf(near[i-1].distance); other < rank || other == rank && proxies[near[i-1].slot].order < p.order {
				break
			}
			near[i] = near[i-1]
		}
		near[i] = neighbour{distance, slot, round}
	}
	return near, true
}
