package polygon

import (
	"fmt"
	"slices"
)

type edge struct {
	top, bottom Point
	index       int
	winding     int // 1 if the outline runs down it, -1 if up, 0 if it is horizontal

	neighbour *edge      // the edge to its right when last looked at
	flush     bool       // it lies on that neighbour
	openPiece *openPiece // the growing piece whose left side it is
}

// side is negative for a point left of the edge's line, and positive for one right of it.
func (e *edge) side(p Point) int { return -orient(e.top, e.bottom, p) }

func (e *edge) at(y float64) Point {
	if y == e.bottom[1] {
		return e.bottom
	}
	share := (y - e.top[1]) / (e.bottom[1] - e.top[1])
	return Point{e.top[0] + float64((e.bottom[0]-e.top[0])*share), y}
}

func (e *edge) crosses(o *edge) bool {
	if max(e.top[0], e.bottom[0]) < min(o.top[0], o.bottom[0]) || max(o.top[0], o.bottom[0]) < min(e.top[0], e.bottom[0]) {
		return false
	}
	return e.side(o.top)*e.side(o.bottom) < 0 && o.side(e.top)*o.side(e.bottom) < 0
}

// leftToRight orders two edges that share some height and do not cross.
func leftToRight(a, b *edge) int {
	if a.top[1] < b.top[1] {
		return -leftToRight(b, a)
	}
	if s := b.side(a.top); s != 0 {
		return s
	}
	return b.side(a.bottom)
}

// openPiece is a convex piece that is still growing downwards.
type openPiece struct {
	left, right   *edge
	lefts, rights []Side // each with the upper end of its side
	bottom        float64
}

// follow makes the openPiece go on between two edges from height y, if that leaves it convex.
func (s *openPiece) follow(left, right *edge, y float64) bool {
	if left != s.left && (left.top != s.left.bottom || s.left.side(left.bottom) < 0) ||
		right != s.right && (right.top != s.right.bottom || s.right.side(right.bottom) > 0) {
		return false
	}
	s.turn(left, right, y)
	return true
}

func (s *openPiece) turn(left, right *edge, y float64) {
	if left != s.left {
		s.lefts = append(s.lefts, Side{left.at(y), Left, left.index})
	}
	if right != s.right {
		s.rights = append(s.rights, Side{right.at(y), Right, right.index})
	}
	s.left, s.right, left.openPiece = left, right, s
}

func (s *openPiece) piece() Piece {
	piece := append(Piece{{Start: s.lefts[0].Start, Facing: Top}}, s.rights...)
	piece = append(piece, Side{Start: s.right.at(s.bottom), Facing: Bottom})
	start := s.left.at(s.bottom)
	for _, side := range slices.Backward(s.lefts) {
		side.Start, start = start, side.Start
		piece = append(piece, side)
	}
	kept := make(Piece, 0, len(piece))
	for i, side := range piece {
		if side.Start != piece[(i+1)%len(piece)].Start {
			kept = append(kept, side)
		}
	}
	return kept
}

type sweep struct {
	active     []*edge // the edges that span the current band, left to right
	inside     int     // the winding number of the inside, once it is known
	all        []*openPiece
	open, next []*openPiece
	ended      []*openPiece
	gaps       [][2]*edge
}

func sweepDown(points []Point) ([]Piece, error) {
	edges, heights := edgesByTop(points)
	var s sweep
	for i, y := range heights {
		s.active = slices.DeleteFunc(s.active, func(e *edge) bool { return e.bottom[1] <= y })
		for ; len(edges) > 0 && edges[0].top[1] == y; edges = edges[1:] {
			if err := s.admit(edges[0]); err != nil {
				return nil, err
			}
		}
		if i+1 < len(heights) {
			if !s.findGaps() {
				return nil, errCrosses
			}
			s.fillGaps(y, heights[i+1])
		}
	}
	var pieces []Piece
	for _, openPiece := range s.all {
		if piece := openPiece.piece(); len(piece) >= 3 {
			pieces = append(pieces, piece)
		}
	}
	return pieces, nil
}

func edgesByTop(points []Point) (edges []*edge, heights []float64) {
	for i, a := range points {
		b := points[(i+1)%len(points)]
		e := &edge{top: a, bottom: b, index: i, winding: sign(b[1] - a[1])}
		if e.winding < 0 {
			e.top, e.bottom = b, a
		}
		edges = append(edges, e)
	}
	slices.SortFunc(edges, func(a, b *edge) int {
		if s := sign(a.top[1] - b.top[1]); s != 0 {
			return s
		}
		return a.index - b.index
	})
	for _, e := range edges {
		heights = append(heights, e.top[1], e.bottom[1])
	}
	slices.Sort(heights)
	return edges, slices.Compact(heights)
}

func (s *sweep) admit(e *edge) error {
	for _, o := range s.active {
		if e.crosses(o) {
			return fmt.Errorf("%w: the edges after points %d and %d", errCrosses, min(e.index, o.index), max(e.index, o.index))
		}
	}
	if e.winding != 0 {
		at, _ := slices.BinarySearchFunc(s.active, e, leftToRight)
		s.active = slices.Insert(s.active, at, e)
	}
	return nil
}

// findGaps lists the pairs of edges that have the inside between them. It fails on a second kind of
// inside, which is what a crossing exactly at a point leaves behind.
func (s *sweep) findGaps() bool {
	s.gaps = s.gaps[:0]
	winding := 0
	for i := 1; i < len(s.active); i++ {
		left, right := s.active[i-1], s.active[i]
		winding += left.winding
		if left.neighbour != right {
			left.neighbour, left.flush = right, leftToRight(left, right) == 0
		}
		if winding == 0 || left.flush {
			continue
		}
		if s.inside == 0 {
			s.inside = sign(float64(winding))
		}
		if winding != s.inside {
			return false
		}
		s.gaps = append(s.gaps, [2]*edge{left, right})
	}
	return true
}

// fillGaps covers each gap of the band from top to bottom with a openPiece, an old one where possible.
func (s *sweep) fillGaps(top, bottom float64) {
	s.next, s.ended = s.next[:0], s.ended[:0]
	changed := s.gaps[:0]
	for _, gap := range s.gaps {
		if old := gap[0].openPiece; old != nil && old.bottom == top && old.left == gap[0] && old.right == gap[1] {
			old.bottom = bottom
			s.next = append(s.next, old)
		} else {
			changed = append(changed, gap)
		}
	}
	for _, old := range s.open {
		if old.bottom == top {
			s.ended = append(s.ended, old)
		}
	}
	for _, gap := range changed {
		grown := s.openPieceFor(gap[0], gap[1], top)
		grown.bottom = bottom
		s.next = append(s.next, grown)
	}
	s.open, s.next = s.next, s.open
}

func (s *sweep) openPieceFor(left, right *edge, y float64) *openPiece {
	for _, old := range s.ended {
		if old.bottom == y && old.follow(left, right, y) {
			return old
		}
	}
	fresh := &openPiece{}
	fresh.turn(left, right, y)
	s.all = append(s.all, fresh)
	return fresh
}
