// Package exactgeom decides whether two shapes share area, in rational arithmetic with no rounding. Tests
// and benchmarks judge package collision by it, so it shares neither code nor method with that package:
// it clips and measures, and knows nothing of separating axes.
package exactgeom

import (
	"math"
	"math/big"
)

// Shape is a circle if it has a Radius, and otherwise a polygon, convex or not, in world coordinates.
type Shape struct {
	Points       [][2]float64
	X, Y, Radius float64
}

// Circle returns a circle.
func Circle(x, y, radius float64) Shape { return Shape{X: x, Y: y, Radius: radius} }

// Box returns a box around (x, y), turned clockwise on screen.
func Box(x, y, width, height, degrees float64) Shape {
	w, h := width/2, height/2
	return Polygon(x, y, degrees, [][2]float64{{-w, -h}, {w, -h}, {w, h}, {-w, h}})
}

// Polygon returns the points turned about the origin, clockwise on screen, and then moved to (x, y).
func Polygon(x, y, degrees float64, points [][2]float64) Shape {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	var s Shape
	for _, p := range points {
		s.Points = append(s.Points, [2]float64{x + (p[0]*cos - p[1]*sin), y + (p[0]*sin + p[1]*cos)})
	}
	return s
}

// Moved returns the shape moved by (dx, dy).
func (s Shape) Moved(dx, dy float64) Shape {
	if s.Radius > 0 {
		return Circle(s.X+dx, s.Y+dy, s.Radius)
	}
	return Polygon(dx, dy, 0, s.Points)
}

// Bounds returns the least and the greatest x and y.
func (s Shape) Bounds() (low, high [2]float64) {
	if s.Radius > 0 {
		return [2]float64{s.X - s.Radius, s.Y - s.Radius}, [2]float64{s.X + s.Radius, s.Y + s.Radius}
	}
	low, high = s.Points[0], s.Points[0]
	for _, p := range s.Points {
		for k := range p {
			low[k], high[k] = min(low[k], p[k]), max(high[k], p[k])
		}
	}
	return low, high
}

// Overlap reports whether a and b share area.
func Overlap(a, b Shape) bool {
	aLow, aHigh := a.Bounds()
	bLow, bHigh := b.Bounds()
	if aLow[0] > bHigh[0] || bLow[0] > aHigh[0] || aLow[1] > bHigh[1] || bLow[1] > aHigh[1] {
		return false
	}
	switch {
	case a.Radius > 0 && b.Radius > 0:
		apart, reach := a.centre().minus(b.centre()), add(number(a.Radius), number(b.Radius))
		return apart.dot(apart).Cmp(mul(reach, reach)) < 0
	case a.Radius > 0:
		return circleOverlaps(a, b.corners())
	case b.Radius > 0:
		return circleOverlaps(b, a.corners())
	}
	return sharedArea(a.corners(), b.corners()).Sign() != 0
}

// Crossed reports whether a shares area with b at any time while it moves by (dx, dy).
func Crossed(a Shape, dx, dy float64, b Shape) bool {
	if a.Radius > 0 && b.Radius == 0 {
		return Crossed(b, -dx, -dy, a)
	}
	if Overlap(a, b) || Overlap(a.Moved(dx, dy), b) {
		return true
	}
	if a.Radius > 0 {
		return Segment(a.X, a.Y, a.X+dx, a.Y+dy, Circle(b.X, b.Y, a.Radius+b.Radius))
	}
	for i, p := range a.Points {
		q := a.Points[(i+1)%len(a.Points)]
		band := Shape{Points: [][2]float64{p, q, {q[0] + dx, q[1] + dy}, {p[0] + dx, p[1] + dy}}}
		if twiceArea(band.corners()).Sign() != 0 && Overlap(band, b) {
			return true
		}
	}
	return false
}

// Segment reports whether the segment from (x0, y0) to (x1, y1) reaches into s.
func Segment(x0, y0, x1, y1 float64, s Shape) bool {
	a, b := point{number(x0), number(y0)}, point{number(x1), number(y1)}
	if s.Radius > 0 {
		return nearSegment(s, a, b)
	}
	corners := s.corners()
	for i, p := range corners {
		q := corners[(i+1)%len(corners)]
		if turn(a, b, p).Sign()*turn(a, b, q).Sign() < 0 && turn(p, q, a).Sign()*turn(p, q, b).Sign() < 0 {
			return true
		}
	}
	return contains(corners, a)
}

func circleOverlaps(circle Shape, corners []point) bool {
	for i, p := range corners {
		if nearSegment(circle, p, corners[(i+1)%len(corners)]) {
			return true
		}
	}
	return contains(corners, circle.centre())
}

func nearSegment(circle Shape, a, b point) bool {
	edge, from := b.minus(a), circle.centre().minus(a)
	if reached := from.dot(edge); reached.Cmp(edge.dot(edge)) >= 0 {
		from = from.minus(edge)
	} else if reached.Sign() > 0 {
		from = from.minus(edge.times(quo(reached, edge.dot(edge))))
	}
	return from.dot(from).Cmp(mul(number(circle.Radius), number(circle.Radius))) < 0
}

func contains(corners []point, p point) bool {
	inside := false
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if (a.y.Cmp(p.y) > 0) != (b.y.Cmp(p.y) > 0) && turn(a, b, p).Sign() == b.y.Cmp(a.y) {
			inside = !inside
		}
	}
	return inside
}

// sharedArea is twice the signed area of both: b is a sum of signed triangles, and a is clipped to each.
func sharedArea(a, b []point) *big.Rat {
	sum := new(big.Rat)
	for i := 2; i < len(b); i++ {
		p, q, r := b[0], b[i-1], b[i]
		switch turn(p, q, r).Sign() {
		case 1:
			sum.Add(sum, twiceArea(clip(clip(clip(a, p, q), q, r), r, p)))
		case -1:
			sum.Sub(sum, twiceArea(clip(clip(clip(a, p, r), r, q), q, p)))
		}
	}
	return sum
}

// clip keeps what is on the positive side of the line through from and to.
func clip(corners []point, from, to point) (kept []point) {
	for i, p := range corners {
		q := corners[(i+1)%len(corners)]
		here, there := turn(from, to, p), turn(from, to, q)
		if here.Sign() >= 0 {
			kept = append(kept, p)
		}
		if here.Sign()*there.Sign() < 0 {
			kept = append(kept, p.minus(p.minus(q).times(quo(here, sub(here, there)))))
		}
	}
	return kept
}

func twiceArea(corners []point) *big.Rat {
	sum := new(big.Rat)
	for i := 2; i < len(corners); i++ {
		sum.Add(sum, turn(corners[0], corners[i-1], corners[i]))
	}
	return sum
}

type point struct{ x, y *big.Rat }

func (s Shape) centre() point { return point{number(s.X), number(s.Y)} }

func (s Shape) corners() (corners []point) {
	for _, p := range s.Points {
		corners = append(corners, point{number(p[0]), number(p[1])})
	}
	return corners
}

func (p point) minus(q point) point    { return point{sub(p.x, q.x), sub(p.y, q.y)} }
func (p point) times(k *big.Rat) point { return point{mul(p.x, k), mul(p.y, k)} }
func (p point) dot(q point) *big.Rat   { return add(mul(p.x, q.x), mul(p.y, q.y)) }

func turn(a, b, c point) *big.Rat {
	u, v := b.minus(a), c.minus(a)
	return sub(mul(u.x, v.y), mul(u.y, v.x))
}

func number(x float64) *big.Rat  { return new(big.Rat).SetFloat64(x) }
func add(a, b *big.Rat) *big.Rat { return new(big.Rat).Add(a, b) }
func sub(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func mul(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func quo(a, b *big.Rat) *big.Rat { return new(big.Rat).Quo(a, b) }
