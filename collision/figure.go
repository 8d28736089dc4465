package collision

import (
	"math"

	"github.com/solarlune/resolv"

	"github.com/flintecs/flint/collision/internal/grid"
	"github.com/flintecs/flint/collision/internal/polygon"
)

type figureKind uint8

const (
	boxFigure figureKind = iota
	circleFigure
	convexFigure   // one piece of a polygon
	compoundFigure // a whole polygon
)

// figure is a shape that is already rotated and offset, measured from its entity's position. Every test
// works on the difference of two positions, so it is as precise far from the origin as near it.
type figure struct {
	centre vec     // of the bounds
	reach  vec     // from the centre to a corner of the bounds
	half   vec     // a box's half size, or a circle's radius twice
	turn   vec     // a box's cosine and sine
	size   float64 // bounds the numbers above, and so their rounding error
	mesh   *mesh
	kind   figureKind
}

// mesh is the sides of a convex figure, or the pieces of a compound one.
type mesh struct {
	sides  []side
	pieces []figure
	tree   *grid.Tree // of the pieces, if they are many
}

// side runs clockwise from its corner to the next side's.
type side struct {
	corner vec
	normal vec     // outwards
	offset float64 // of the side, along its normal
}

func newBox(centre, half, turn vec) figure {
	cos, sin := math.Abs(turn.X), math.Abs(turn.Y)
	reach := vec{X: dot(half, vec{X: cos, Y: sin}), Y: dot(half, vec{X: sin, Y: cos})}
	return figure{kind: boxFigure, centre: centre, half: half, turn: turn, reach: reach, size: span(centre) + span(reach)}
}

func newCircle(centre vec, radius float64) figure {
	half := vec{X: radius, Y: radius}
	return figure{kind: circleFigure, centre: centre, half: half, reach: half, size: span(centre) + span(half)}
}

// splitPolygon returns the sides of each convex piece of a polygon, neither rotated nor offset.
func splitPolygon(points [][2]float64) ([][]side, error) {
	pieces, err := polygon.Split(points)
	if err != nil {
		return nil, err
	}
	split := make([][]side, len(pieces))
	for i, piece := range pieces {
		for _, s := range piece {
			normal := edgeNormal(points, s.Edge)
			switch {
			case s.Facing == polygon.Top:
				normal = vec{Y: -1}
			case s.Facing == polygon.Bottom:
				normal = vec{Y: 1}
			case normal.X == 0:
				continue // so short or so flat that it underflows
			case (s.Facing == polygon.Left) != (normal.X < 0):
				normal = negate(normal)
			}
			split[i] = append(split[i], side{corner: vec{X: s.Start[0], Y: s.Start[1]}, normal: normal})
		}
	}
	return split, nil
}

// edgeNormal is a unit normal of the edge from one point to the next, to either side.
func edgeNormal(points [][2]float64, edge int) vec {
	from, to := points[edge], points[(edge+1)%len(points)]
	return unit(vec{X: to[1] - from[1], Y: -(to[0] - from[0])})
}

// newCompound poses the pieces of a polygon. It reuses the memory of into, so turning allocates nothing.
func newCompound(into *mesh, split [][]side, offset, turn vec) figure {
	for len(into.pieces) < len(split) {
		into.pieces = append(into.pieces, figure{kind: convexFigure, mesh: &mesh{}})
	}
	into.pieces = into.pieces[:len(split)]
	whole := emptyBounds()
	for i, sides := range split {
		piece, bounds := &into.pieces[i], emptyBounds()
		posed := piece.mesh.sides[:0]
		for _, s := range sides {
			corner, normal := rotate(s.corner, turn).Add(offset), rotate(s.normal, turn)
			posed = append(posed, side{corner, normal, dot(corner, normal)})
			include(&bounds, corner)
		}
		piece.mesh.sides = posed
		piece.setBounds(bounds)
		include(&whole, bounds.Min)
		include(&whole, bounds.Max)
	}
	f := figure{kind: compoundFigure, mesh: into}
	f.setBounds(whole)
	return f
}

func emptyBounds() resolv.Bounds {
	return resolv.Bounds{Min: vec{X: math.Inf(1), Y: math.Inf(1)}, Max: vec{X: math.Inf(-1), Y: math.Inf(-1)}}
}

func include(b *resolv.Bounds, p vec) {
	b.Min.X, _ = ordered(b.Min.X, p.X)
	b.Min.Y, _ = ordered(b.Min.Y, p.Y)
	_, b.Max.X = ordered(b.Max.X, p.X)
	_, b.Max.Y = ordered(b.Max.Y, p.Y)
}

func (f *figure) setBounds(b resolv.Bounds) {
	f.centre, f.reach = scale(b.Min.Add(b.Max), 0.5), scale(b.Max.Sub(b.Min), 0.5)
	f.size = span(f.centre) + span(f.reach)
}

// parts is the number of convex figures that f is made of.
func (f *figure) parts() int {
	if f.kind == compoundFigure {
		return len(f.mesh.pieces)
	}
	return 1
}

func (f *figure) part(i int) *figure {
	if f.kind == compoundFigure {
		return &f.mesh.pieces[i]
	}
	return f
}

// boundsOver is the box that the figure covers while its entity moves straight between two places.
func (f *figure) boundsOver(from, to vec) grid.Box {
	x, y := (to.X-from.X)/2, (to.Y-from.Y)/2
	return boxAround(vec{X: from.X + x + f.centre.X, Y: from.Y + y + f.centre.Y}, math.Abs(x)+f.reach.X, math.Abs(y)+f.reach.Y)
}

// sides returns the sides of a convex figure or a box, which needs the room.
func (f *figure) sides(room *[4]side) []side {
	if f.kind == convexFigure {
		return f.mesh.sides
	}
	right, down := f.turn, f.turn.Perp()
	across, below := scale(right, f.half.X), scale(down, f.half.Y)
	x, y := dot(f.centre, right), dot(f.centre, down)
	room[0] = side{f.centre.Sub(across).Sub(below), negate(down), f.half.Y - y}
	room[1] = side{f.centre.Add(across).Sub(below), right, f.half.X + x}
	room[2] = side{f.centre.Add(across).Add(below), down, f.half.Y + y}
	room[3] = side{f.centre.Sub(across).Add(below), negate(right), f.half.X - x}
	return room[:]
}

// project returns the projection on a unit axis of a convex figure whose entity is at the given place.
func (f *figure) project(at, axis vec) resolv.Projection {
	if f.kind == convexFigure {
		low, high := math.Inf(1), math.Inf(-1)
		for i := range f.mesh.sides {
			p := dot(f.mesh.sides[i].corner, axis)
			low, _ = ordered(low, p)
			_, high = ordered(high, p)
		}
		shift := dot(at, axis)
		return resolv.Projection{Min: low + shift, Max: high + shift}
	}
	middle, radius := dot(at.Add(f.centre), axis), f.half.X
	if f.kind == boxFigure {
		radius = float64(math.Abs(dot(f.turn, axis))*f.half.X) + float64(math.Abs(cross(f.turn, axis))*f.half.Y)
	}
	return resolv.Projection{Min: middle - radius, Max: middle + radius}
}

// axes is the number of axes that the figure's own sides give. A circle has none.
func (f *figure) axes() int {
	switch f.kind {
	case boxFigure:
		return 2
	case convexFigure:
		return len(f.mesh.sides)
	default:
		return 0
	}
}

// axis returns an axis of the figure with its own projection on it. A polygon's side bounds the projection at
// one end only: the sides that face the other way see to the other end.
func (f *figure) axis(i int) (vec, resolv.Projection) {
	if f.kind == convexFigure {
		s := &f.mesh.sides[i]
		return s.normal, resolv.Projection{Min: -math.MaxFloat64, Max: s.offset}
	}
	axis, radius := f.turn, f.half.X
	if i == 0 {
		axis, radius = vec{X: 0 - f.turn.Y, Y: f.turn.X}, f.half.Y
	}
	middle := dot(f.centre, axis)
	return axis, resolv.Projection{Min: middle - radius, Max: middle + radius}
}

// nearestCorner returns the corner nearest to p. For a circle, the centre serves.
func (f *figure) nearestCorner(p vec) vec {
	switch f.kind {
	case boxFigure:
		from := p.Sub(f.centre)
		corner := vec{X: math.Copysign(f.half.X, dot(from, f.turn)), Y: math.Copysign(f.half.Y, cross(f.turn, from))}
		return rotate(corner, f.turn).Add(f.centre)
	case convexFigure:
		nearest, least := vec{}, math.Inf(1)
		for i := range f.mesh.sides {
			corner := f.mesh.sides[i].corner
			if d := corner.Sub(p); dot(d, d) < least {
				nearest, least = corner, dot(d, d)
			}
		}
		return nearest
	default:
		return f.centre
	}
}
