package tiles

import (
	"math"
	"slices"
)

// Epsilon is how far apart two edges may be and still be one. It absorbs the rounding of a box that is read
// back from a collider's centre and size.
const Epsilon = 1e-6

// Near reports whether two coordinates are within Epsilon.
func Near(a, b float64) bool { return math.Abs(a-b) <= Epsilon }

// SameShapes reports whether two looks collide alike.
func (l *Look) SameShapes(other *Look) bool {
	return slices.EqualFunc(l.Shapes, other.Shapes, func(a, b Shape) bool {
		return a.Surface == b.Surface && a.Left == b.Left && a.Top == b.Top && a.Right == b.Right && a.Bottom == b.Bottom &&
			a.Radius == b.Radius && a.Whole == b.Whole && slices.Equal(a.Points, b.Points)
	})
}

// Overhang is the farthest that the look's shapes reach out of its cell, or 0.
func (l *Look) Overhang(cellWidth, cellHeight float64) (most float64) {
	for i := range l.Shapes {
		b := l.Shapes[i].Bounds()
		most = max(most, -b.Left, -b.Top, b.Right-cellWidth, b.Bottom-cellHeight)
	}
	return most
}

// Bounds returns the box around s.
func (s *Shape) Bounds() Shape {
	if s.IsBox() {
		return *s
	}
	b := Shape{Left: -s.Radius, Top: -s.Radius, Right: s.Radius, Bottom: s.Radius}
	for i, p := range s.Points {
		if i == 0 {
			b = Shape{Left: p[0], Top: p[1], Right: p[0], Bottom: p[1]}
		}
		b.Left, b.Top, b.Right, b.Bottom = min(b.Left, p[0]), min(b.Top, p[1]), max(b.Right, p[0]), max(b.Bottom, p[1])
	}
	return b.Moved(s.Left, s.Top)
}

// Overlaps reports whether two boxes share area.
func (s *Shape) Overlaps(box *Shape) bool {
	return min(s.Right, box.Right)-max(s.Left, box.Left) > Epsilon && min(s.Bottom, box.Bottom)-max(s.Top, box.Top) > Epsilon
}

// AppendCut appends the at most four boxes that are left of the box s around a hole that overlaps it. Those above
// and below keep the whole width, so that floors get no seams.
func (s Shape) AppendCut(boxes []Shape, hole *Shape) []Shape {
	if above := s; hole.Top-s.Top > Epsilon {
		above.Bottom, s.Top = hole.Top, hole.Top
		boxes = append(boxes, above)
	}
	if below := s; s.Bottom-hole.Bottom > Epsilon {
		below.Top, s.Bottom = hole.Bottom, hole.Bottom
		boxes = append(boxes, below)
	}
	if left := s; hole.Left-s.Left > Epsilon {
		left.Right = hole.Left
		boxes = append(boxes, left)
	}
	if right := s; s.Right-hole.Right > Epsilon {
		right.Left = hole.Right
		boxes = append(boxes, right)
	}
	return boxes
}

// Merge grows the box s over other, if that is a box of the same surface and they share a whole edge: a side, or
// with vertical the top or the bottom. One-way boxes never merge vertically, since each can be stood on.
func (s *Shape) Merge(other *Shape, vertical bool) bool {
	switch {
	case !other.IsBox() || s.Apart || s.Surface != other.Surface:
		return false
	case !vertical && Near(s.Top, other.Top) && Near(s.Bottom, other.Bottom) && (Near(s.Right, other.Left) || Near(s.Left, other.Right)):
		s.Left, s.Right = min(s.Left, other.Left), max(s.Right, other.Right)
	case vertical && !s.OneWay && Near(s.Left, other.Left) && Near(s.Right, other.Right) && (Near(s.Bottom, other.Top) || Near(s.Top, other.Bottom)):
		s.Top, s.Bottom = min(s.Top, other.Top), max(s.Bottom, other.Bottom)
	default:
		return false
	}
	return true
}
