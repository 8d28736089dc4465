package collision

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/spatial"
)

// Cell is a cell of a tilemap. Its zero value is none.
type Cell struct {
	// Tilemap is the entity that has the Tilemap.
	Tilemap     ecs.Entity
	Column, Row int
}

// cellLocator returns the cell that holds a point, if a solid is made of tiles.
type cellLocator = func(solid ecs.Entity, at spatial.Vec) Cell

// LocateCells tells the Space how to find the cell of a hit.
func (s *Space) LocateCells(_ internal.Token, locate func(solid ecs.Entity, at spatial.Vec) Cell) {
	s.locateCell = locate
}

// cellHit returns the cell in which a figure at some place touches a solid, out of which normal points.
func (s *Space) cellHit(solid *proxy, f *figure, at, normal vec) Cell {
	if !solid.solid || s.locateCell == nil {
		return Cell{}
	}
	return s.locateCell(solid.entity, spatial.Vec(pointIn(solid, f.support(at, negate(normal)))))
}

// pointIn brings a point just inside a proxy's bounds, so that one on an edge is in the right cell.
func pointIn(p *proxy, point vec) vec {
	centre := p.at.Add(p.figure.centre)
	inside := func(x, reach float64) float64 {
		reach -= math.Min(contactDistance, reach/2)
		return math.Max(-reach, math.Min(reach, x))
	}
	return centre.Add(vec{X: inside(point.X-centre.X, p.figure.reach.X), Y: inside(point.Y-centre.Y, p.figure.reach.Y)})
}

// support is the point of a figure at some place that lies farthest in a direction. Of a side that faces that way, it is the middle.
func (f *figure) support(at, direction vec) vec {
	if f.kind == circleFigure || direction == (vec{}) {
		return along(at.Add(f.centre), direction, f.half.X)
	}
	var room [4]side
	var low, high vec
	most, across := math.Inf(-1), direction.Perp()
	for i := range f.parts() {
		for _, s := range f.part(i).sides(&room) {
			switch reach := dot(s.corner, direction); {
			case reach > most+contactDistance:
				most, low, high = reach, s.corner, s.corner
			case reach < most-contactDistance:
			case dot(s.corner.Sub(low), across) < 0:
				low = s.corner
			case dot(s.corner.Sub(high), across) > 0:
				high = s.corner
			}
		}
	}
	return at.Add(scale(low.Add(high), 0.5))
}
