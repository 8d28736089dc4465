package collision

import (
	"math"
	"slices"

	"github.com/flintecs/flint/collision/internal/grid"
)

// A polygon of more pieces than this has a tree of them, so that only those that are near cost anything.
const fewPieces = 16

// indexPieces keeps the order of the tree if the pieces have only been turned or offset.
func (m *mesh) indexPieces(same bool) {
	bounds := func(i int32) grid.Box { return m.pieces[i].boundsOver(vec{}, vec{}) }
	switch {
	case len(m.pieces) <= fewPieces:
		m.tree = nil
	case same && m.tree != nil:
		m.tree.Refit(bounds)
	default:
		m.tree = &grid.Tree{}
		for i := range int32(len(m.pieces)) {
			m.tree.Add(i, bounds(i))
		}
		m.tree.Build()
	}
}

// eachPair visits the numbers of the convex parts of a and b whose bounds may meet while a, at the place at as seen
// from b, moves by d. They come in order, which settles ties. It stops if visit returns false.
func eachPair(a, b *figure, at, d vec, tolerance float64, visit func(i, j int) bool) {
	if a.kind != compoundFigure && b.kind != compoundFigure {
		if mayMeet(a, b, at, d, tolerance) {
			visit(0, 0)
		}
		return
	}
	a.partsNear(b, negate(at), negate(d), tolerance, func(i int) bool {
		return b.partsNear(a.part(i), at, d, tolerance, func(j int) bool {
			return !mayMeet(a.part(i), b.part(j), at, d, tolerance) || visit(i, j)
		})
	})
}

// partsNear visits, in order, at least the parts of f that another figure's bounds come near.
func (f *figure) partsNear(other *figure, at, d vec, tolerance float64, visit func(int) bool) bool {
	first, last := 0, f.parts()-1
	if last >= fewPieces {
		var room [128]int32
		count := 0
		first, last = last+1, -1
		box := other.boundsOver(at, at).Grown(math.Abs(tolerance) + 1e-9*(f.size+other.size+span(at)))
		f.mesh.tree.SearchAlong(box, d.X, d.Y, func(i int32) {
			room[count%len(room)], first, last = i, min(first, int(i)), max(last, int(i))
			count++
		})
		if count <= len(room) {
			slices.Sort(room[:count])
			return !slices.ContainsFunc(room[:count], func(i int32) bool { return !visit(int(i)) })
		}
	}
	for i := first; i <= last; i++ {
		if !visit(i) {
			return false
		}
	}
	return true
}
