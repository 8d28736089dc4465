package collision

import (
	"math"

	"github.com/solarlune/resolv"
)

// toleranceFor is how deep two figures may be in each other and still only touch. It absorbs the rounding
// that positions gather from tick to tick, which grows with the size of the numbers involved.
func toleranceFor(size float64) float64 { return 1e-9 + float64(1e-13*size) }

func toleranceBetween(a *figure, aAt vec, b *figure, bAt vec) float64 {
	return toleranceFor(span(aAt) + span(bAt) + a.size + b.size)
}

// overlaps reports whether a, at the place at as seen from b, is deeper than tolerance in b.
func overlaps(a, b *figure, at vec, tolerance float64) bool {
	if a.kind <= circleFigure && b.kind <= circleFigure {
		return symmetricOverlap(a, b, at, tolerance)
	}
	deep := false
	eachPair(a, b, at, vec{}, tolerance, func(i, j int) bool {
		_, _, deep = penetration(a.part(i), b.part(j), at, tolerance)
		return !deep
	})
	return deep
}

// symmetricOverlap is the separating-axis test of boxes and circles, which most pairs are. Their projections
// overlap when one centre lies inside the other's projection grown by its own, and that takes no call.
func symmetricOverlap(a, b *figure, at vec, tolerance float64) bool {
	apart := at.Add(a.centre).Sub(b.centre)
	if a.kind == boxFigure {
		a, b = b, a
	}
	if b.kind == circleFigure {
		return within(length(apart), a.half.X+b.half.X-tolerance)
	}
	x, y := dot(apart, b.turn), cross(b.turn, apart)
	if a.kind == circleFigure {
		if fromCorner := (vec{X: math.Abs(x) - b.half.X, Y: math.Abs(y) - b.half.Y}); fromCorner.X > 0 && fromCorner.Y > 0 {
			return within(length(fromCorner), a.half.X-tolerance)
		}
		return within(x, b.half.X+a.half.X-tolerance) && within(y, b.half.Y+a.half.X-tolerance)
	}
	cos, sin := math.Abs(dot(a.turn, b.turn)), math.Abs(cross(a.turn, b.turn))
	across, down := vec{X: cos, Y: sin}, vec{X: sin, Y: cos}
	return within(x, b.half.X+dot(a.half, across)-tolerance) && within(y, b.half.Y+dot(a.half, down)-tolerance) &&
		within(dot(apart, a.turn), a.half.X+dot(b.half, across)-tolerance) && within(cross(a.turn, apart), a.half.Y+dot(b.half, down)-tolerance)
}

func within(centre, reach float64) bool {
	return resolv.Projection{Min: centre, Max: centre}.IsInside(resolv.Projection{Min: -reach, Max: reach})
}

// mayMeet reports whether the bounds of a, moving by d, come near those of b.
func mayMeet(a, b *figure, at, d vec, tolerance float64) bool {
	half := scale(d, 0.5)
	apart := at.Add(a.centre).Add(half).Sub(b.centre)
	margin := math.Abs(tolerance)
	return math.Abs(apart.X) <= a.reach.X+b.reach.X+math.Abs(half.X)+margin &&
		math.Abs(apart.Y) <= a.reach.Y+b.reach.Y+math.Abs(half.Y)+margin
}

// penetration is the separating-axis test of two convex figures, with a at the place at as seen from b.
// If a is deeper than tolerance in b, it returns a's shortest way out.
func penetration(a, b *figure, at vec, tolerance float64) (out vec, depth float64, deep bool) {
	way := minTranslation{depth: math.MaxFloat64}
	for i := range b.axes() {
		axis, projection := b.axis(i)
		if way.try(axis, a.project(at, axis), projection) <= tolerance {
			return vec{}, 0, false
		}
	}
	// Two boxes that are turned alike have the same axes.
	if a.kind != boxFigure || b.kind != boxFigure || a.turn != b.turn {
		for i := range a.axes() {
			axis, projection := a.axis(i)
			if way.try(axis, projection, b.project(negate(at), axis)) <= tolerance {
				return vec{}, 0, false
			}
		}
	}
	if a.kind == circleFigure || b.kind == circleFigure {
		axis := roundAxis(a, b, at)
		if way.try(axis, a.project(at, axis), b.project(vec{}, axis)) <= tolerance {
			return vec{}, 0, false
		}
	}
	return way.direction, way.depth, true
}

// roundAxis runs from a circle's centre to the nearest corner of the other figure. Where the two
// coincide any axis will do, and this one lets a body out upwards.
func roundAxis(a, b *figure, at vec) vec {
	var axis vec
	if a.kind == circleFigure {
		axis = at.Add(a.centre).Sub(b.nearestCorner(at.Add(a.centre)))
	} else {
		axis = b.centre.Sub(at).Sub(a.nearestCorner(b.centre.Sub(at)))
	}
	if size := length(axis); size > 1e-100 {
		return axis.Divide(size)
	}
	return vec{Y: 1}
}

// minTranslation keeps the shortest of the pushes that would part two projections.
type minTranslation struct {
	direction vec
	depth     float64
}

func (w *minTranslation) try(axis vec, pushed, fixed resolv.Projection) float64 {
	depth := pushed.Overlap(fixed)
	if depth < w.depth {
		// The sign comes from the projections: the figures' origins can lie anywhere.
		if pushed.Max-fixed.Min <= fixed.Max-pushed.Min {
			axis = negate(axis)
		}
		w.direction, w.depth = axis, depth
	}
	return depth
}
