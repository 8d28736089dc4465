package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/solver"
)

// plane lies between two convex figures. For as long as neither crosses it, they cannot overlap.
type plane struct {
	normal vec // out of the second figure
	gap    float64
}

func (p plane) reversed() plane { return plane{negate(p.normal), p.gap} }

func (f *figure) upright() bool { return f.kind == boxFigure && f.turn.Y == 0 }

// planeBetween finds the plane on which a, at the place at as seen from b and moving by d, would meet b. If it would
// pass by, the plane leaves that way free. There is none if they are farther apart than within; and then they are
// clear, unless no plane would leave the way free. seed picks a normal for figures that lie exactly on each other.
func planeBetween(a, b *figure, at, d vec, within float64, seed uint32) (p plane, found, clear bool) {
	apart := at.Add(a.centre).Sub(b.centre)
	switch {
	case span(apart) < 1e-9:
		p.normal = scatter(seed)
		if a.kind != circleFigure || b.kind != circleFigure {
			p.normal = nearestAxis(p.normal)
		}
		p.gap = gapAlong(a, b, at, p.normal)
	case a.kind == circleFigure && b.kind == circleFigure:
		p.normal = roundNormal(apart, d, a.half.X+b.half.X)
		p.gap = dot(apart, p.normal) - a.half.X - b.half.X
	case a.upright() && b.upright():
		p = boxPlane(apart, d, a.half.Add(b.half))
	case a.kind == circleFigure && b.upright():
		p = circleBoxPlane(apart, d, a.half.X, b.half)
	case a.upright() && b.kind == circleFigure:
		p = circleBoxPlane(negate(apart), negate(d), b.half.X, a.half)
		p.normal = negate(p.normal)
	default:
		out, depth, near := penetration(a, b, at, -within)
		if p = (plane{out, -depth}); !near {
			return p, false, true
		}
		if p.gap > -solver.Slop && p.gap+dot(d, out) < 0 {
			h, hit := sweepConvex(a, b, at, d, solver.Slop)
			if !hit && p.gap > solver.Slop {
				return p, false, false
			} else if hit && !h.inside {
				p = plane{h.normal, gapAlong(a, b, at, h.normal)}
			}
		}
	}
	return p, p.gap < within, true
}

func gapAlong(a, b *figure, at, normal vec) float64 {
	return a.project(at, normal).Min - b.project(vec{}, normal).Max
}

// scatter is a direction that looks random.
func scatter(seed uint32) vec {
	seed *= 0x9e3779b1
	seed = (seed ^ seed>>15) * 0x85ebca6b
	return unit(vec{X: float64(seed&0xffff) - 32767.5, Y: float64(seed>>16) - 32767.5})
}

func nearestAxis(v vec) vec {
	if math.Abs(v.X) > math.Abs(v.Y) {
		return vec{X: math.Copysign(1, v.X)}
	}
	return vec{Y: math.Copysign(1, v.Y)}
}

// closestShare is the share of the motion d after which a point that starts at p comes within radius of the origin, or is nearest to it.
func closestShare(p, d vec, radius float64) float64 {
	closing, outside := -dot(p, d), dot(p, p)-float64(radius*radius)
	if closing <= 0 || outside <= 0 {
		return 0
	}
	speed := dot(d, d)
	_, room := ordered(float64(closing*closing)-float64(speed*outside), 0)
	share, _ := ordered((closing-math.Sqrt(room))/speed, 1)
	return share
}

func roundNormal(apart, d vec, radius float64) vec {
	there := along(apart, d, closestShare(apart, d, radius))
	return there.Divide(length(there))
}

func circleBoxPlane(apart, d vec, radius float64, half vec) plane {
	x, y := math.Abs(apart.X)-half.X, math.Abs(apart.Y)-half.Y
	if x > 0 && y > 0 {
		corner := vec{X: math.Copysign(half.X, apart.X), Y: math.Copysign(half.Y, apart.Y)}
		there := along(apart, d, closestShare(apart.Sub(corner), d, radius))
		if x, y = math.Abs(there.X)-half.X, math.Abs(there.Y)-half.Y; x > 0 && y > 0 {
			size := length(vec{X: x, Y: y})
			n := vec{X: math.Copysign(x/size, there.X), Y: math.Copysign(y/size, there.Y)}
			return plane{n, dot(apart, n) - radius - dot(half, vec{X: x / size, Y: y / size})}
		}
	}
	return sidePlane(apart, vec{X: half.X + radius, Y: half.Y + radius}, x > y)
}

func sidePlane(apart, reach vec, across bool) plane {
	if across {
		return plane{vec{X: math.Copysign(1, apart.X)}, math.Abs(apart.X) - reach.X}
	}
	return plane{vec{Y: math.Copysign(1, apart.Y)}, math.Abs(apart.Y) - reach.Y}
}

// boxPlane takes the axis on which the boxes come to overlap last.
func boxPlane(apart, d, reach vec) plane {
	x, y := math.Abs(apart.X)-reach.X, math.Abs(apart.Y)-reach.Y
	if x < -solver.Slop || y < -solver.Slop {
		return sidePlane(apart, reach, x > y)
	}
	closes := func(gap, apart, d float64) float64 {
		closing := -d * math.Copysign(1, apart)
		if _, gap = ordered(gap, 0); closing <= gap {
			return 1 + gap - closing // not in this tick
		}
		return gap / closing
	}
	return sidePlane(apart, reach, closes(x, apart.X, d.X) > closes(y, apart.Y, d.Y))
}
