package collision

import (
	"math"

	"github.com/solarlune/resolv"
)

// impact is where a moving figure runs into a fixed one. Times are shares of the motion.
type impact struct {
	touch  float64 // when they touch
	deep   float64 // when they are deeper than the tolerance in each other, slightly later
	normal vec     // out of the fixed figure
	corner bool    // they meet at a corner, so the normal is one of several
	inside bool    // they overlap from the start; normal is then the shortest way out
}

// before reports whether h comes before other. Hits within timeEpsilon tie, and a face wins over a corner:
// at a seam between tiles both are met at once, and only the face is real.
func (h *impact) before(other *impact, timeEpsilon float64) bool {
	if h.inside != other.inside {
		return h.inside
	}
	if math.Abs(h.deep-other.deep) <= timeEpsilon {
		return other.corner && !h.corner
	}
	return h.deep < other.deep
}

// sweep finds when a, starting at the place at as seen from b and moving by d, first overlaps b.
func sweep(a, b *figure, at, d vec, tolerance float64) (first impact, found bool) {
	if a.kind != compoundFigure && b.kind != compoundFigure {
		return sweepConvex(a, b, at, d, tolerance)
	}
	timeEpsilon := math.Abs(tolerance) / span(d)
	eachPair(a, b, at, d, tolerance, func(i, j int) bool {
		if h, ok := sweepConvex(a.part(i), b.part(j), at, d, tolerance); ok && (!found || h.before(&first, timeEpsilon)) {
			first, found = h, true
		}
		return true
	})
	return first, found
}

func sweepConvex(a, b *figure, at, d vec, tolerance float64) (impact, bool) {
	if out, _, deep := penetration(a, b, at, tolerance); deep {
		return impact{normal: out, inside: true}, true
	}
	switch {
	case d == vec{}:
		return impact{}, false
	case a.kind == circleFigure && b.kind == circleFigure:
		return sweepToPoint(at.Add(a.centre).Sub(b.centre), d, a.half.X+b.half.X, tolerance)
	case a.kind == circleFigure:
		return sweepCircle(at.Add(a.centre), a.half.X, d, b, tolerance)
	case b.kind == circleFigure:
		h, ok := sweepCircle(b.centre.Sub(at), b.half.X, negate(d), a, tolerance)
		h.normal = negate(h.normal)
		return h, ok
	}
	return sweepFlat(a, b, at, d, tolerance)
}

// sweepFlat sweeps two figures with straight sides: they overlap while their projections do on every axis.
func sweepFlat(a, b *figure, at, d vec, tolerance float64) (impact, bool) {
	w := window{open: -math.MaxFloat64, runnerUp: -math.MaxFloat64, close: 1, tolerance: tolerance}
	for i := range b.axes() {
		axis, projection := b.axis(i)
		if !w.narrow(axis, a.project(at, axis), projection, dot(d, axis)) {
			return impact{}, false
		}
	}
	for i := range a.axes() {
		axis, projection := a.axis(i)
		if !w.narrow(axis, projection, b.project(negate(at), axis), dot(d, axis)) {
			return impact{}, false
		}
	}
	_, deep := ordered(w.open, 0)
	touch, _ := ordered(w.touch, 1)
	return impact{touch: touch, deep: deep, normal: w.normal, corner: (w.open-w.runnerUp)*span(d) <= math.Abs(tolerance)}, true
}

// window is the time during which two projections overlap on all the axes seen so far.
type window struct {
	open, close float64
	touch       float64 // open, without the tolerance
	runnerUp    float64 // the latest opening on an axis that does not run along normal
	normal      vec
	tolerance   float64
}

// narrow takes in one more axis, and reports whether any time is left.
func (w *window) narrow(axis vec, moving, fixed resolv.Projection, speed float64) bool {
	if speed == 0 {
		return moving.Overlap(fixed) > w.tolerance
	}
	ahead, behind := fixed.Min-moving.Max, fixed.Max-moving.Min
	if speed > 0 {
		axis = negate(axis)
	} else {
		ahead, behind, speed = -behind, -ahead, -speed
	}
	open := (ahead + w.tolerance) / speed
	w.close, _ = ordered(w.close, (behind-w.tolerance)/speed)
	_, w.touch = ordered(w.touch, ahead/speed)
	earlier, same := open, dot(axis, w.normal) > 1-1e-12
	if open > w.open {
		earlier, w.open, w.normal = w.open, open, axis
	}
	if !same {
		_, w.runnerUp = ordered(w.runnerUp, earlier)
	}
	return w.open < w.close && w.close > 0
}

// sweepCircle sweeps a circle against a figure with straight sides: its centre runs into a side that is
// moved out by the radius, or comes within the radius of a corner.
func sweepCircle(centre vec, radius float64, d vec, b *figure, tolerance float64) (first impact, found bool) {
	var room [4]side
	sides := b.sides(&room)
	timeEpsilon := math.Abs(tolerance) / span(d)
	for i := range sides {
		s := &sides[i]
		gap, approach := dot(centre, s.normal)-s.offset-radius, -dot(d, s.normal)
		if gap+tolerance >= 0 && gap+tolerance >= approach {
			return impact{}, false // this side keeps the circle out all the way
		}
		if h, ok := sweepToPoint(centre.Sub(s.corner), d, radius, tolerance); ok && (!found || h.before(&first, timeEpsilon)) {
			first, found = h, true
			first.corner = true
		}
		if approach <= 0 || gap+tolerance < -math.Abs(tolerance) {
			continue
		}
		h := impact{normal: s.normal}
		_, h.touch = ordered(gap/approach, 0)
		_, h.deep = ordered((gap+tolerance)/approach, 0)
		there, tangent := along(centre, d, h.deep), s.normal.Perp()
		within := dot(there.Sub(s.corner), tangent) >= 0 && dot(there.Sub(sides[(i+1)%len(sides)].corner), tangent) <= 0
		if within && (!found || h.before(&first, timeEpsilon)) {
			first, found = h, true
		}
	}
	return first, found
}

// sweepToPoint finds when a point, moving from p by d, comes within radius of the origin.
func sweepToPoint(p, d vec, radius, tolerance float64) (impact, bool) {
	distance := length(d)
	if distance == 0 {
		return impact{}, false
	}
	// From the closest approach, which keeps its precision where the quadratic formula loses it.
	heading := d.Divide(distance)
	closest, miss := -dot(p, heading), math.Abs(cross(p, heading))
	if closest <= 0 || miss >= radius-tolerance {
		return impact{}, false
	}
	deep := closest - math.Sqrt((radius-tolerance-miss)*(radius-tolerance+miss))
	if deep >= distance {
		return impact{}, false
	}
	touch := closest
	if miss < radius {
		touch -= math.Sqrt((radius - miss) * (radius + miss))
	}
	_, touch = ordered(touch, 0)
	_, deep = ordered(deep, 0)
	touch, _ = ordered(touch, distance)
	return impact{touch: touch / distance, deep: deep / distance, normal: unit(along(p, heading, touch))}, true
}
