// Package tiles holds a tile layer in the form that is drawn and collided with.
package tiles

import (
	"image"
	"image/color"

	"github.com/flintecs/flint/ecs"
)

// Grid is a decoded tile layer.
type Grid struct {
	Lattice Lattice
	// Left and Top are the column and the row of the first cell.
	Left, Top     int
	Columns, Rows int
	// Cells holds, row by row, an index into Looks. Looks[0] is the empty cell.
	Cells []uint32
	Looks []Look
}

// Source is the service through which view hands render an entity's grid.
type Source func(ecs.Entity) *Grid

// Look is a tile with its flips.
type Look struct {
	// Tile is the number that the layer gives it, with the flip bits.
	Tile uint32
	// Frames has one entry, or several for an animated tile, or none for a tile of plain Color.
	Frames []Frame
	// Period is the length of the animation in milliseconds. One that ends on its last frame has [Forever].
	Period int64
	// Color fills a tile that has no frames, and tints one that has.
	Color color.Color
	// The diagonal flip, which swaps x and y, comes before the others.
	FlipX, FlipY, FlipDiagonal bool
	// Turn is in degrees, clockwise about the middle of the picture, after the flips.
	Turn   float64
	Shapes []Shape
}

// Forever is more milliseconds than a game lasts.
const Forever = 1 << 60

// Frame is one picture of a tile.
type Frame struct {
	Image  string
	Source image.Rectangle
	// Place is what the picture covers, from the top left corner of the cell.
	Place image.Rectangle
	// Until is when the frame ends, in milliseconds from the start of the animation.
	Until int64
}

// Surface is what two boxes must share to be merged.
type Surface struct {
	Layer  string
	OneWay bool
	// Trigger names one of the map's triggers, and is empty for a solid.
	Trigger string
	// Apart keeps a shape from merging with those of other cells.
	Apart bool
	// First and Count are the cells of a row that a placed shape belongs to. Count is 0 if that is not kept.
	First, Count int
}

// Shape is a polygon if it has Points, a circle about Left and Top if it has a Radius, and else a box.
type Shape struct {
	Surface
	Left, Top, Right, Bottom float64
	Radius                   float64
	Points                   [][2]float64
	// Whole marks the outline of a cell that is no box.
	Whole bool
}

// IsBox reports whether s is neither a polygon nor a circle.
func (s *Shape) IsBox() bool { return s.Points == nil && s.Radius == 0 }

// isOnly reports whether a box is the look's one shape.
func (l *Look) isOnly(box *Shape) bool {
	if len(l.Shapes) != 1 {
		return false
	}
	s := &l.Shapes[0]
	return s.IsBox() && s.Left == box.Left && s.Top == box.Top && s.Right == box.Right && s.Bottom == box.Bottom && s.Surface == box.Surface
}

// Shapes returns the shapes of all cells, from the grid's top left corner, with
// neighbouring boxes merged: first along each row, then down the rows.
// Those of a grid that is not orthogonal are as [Grid.AppendStretch] gives them.
// Once it has more than limit, it stops and returns those.
func (g *Grid) Shapes(limit int) []Shape {
	if g.Lattice.Kind != Orthogonal {
		return g.stretches(limit)
	}
	cellWidth, cellHeight := g.Lattice.Width, g.Lattice.Height
	var all, runs []Shape
	// Edges are only looked up, so the maps' order plays no part.
	rightEdges, bottomEdges := map[edge]int{}, map[edge]int{}
	for row := range g.Rows {
		runs = runs[:0]
		clear(rightEdges)
		cells := g.Cells[row*g.Columns:][:g.Columns]
		for column := 0; column < len(cells); column++ {
			shapes, first := g.Looks[cells[column]].Shapes, column
			// Most solid tiles are one box from edge to edge, and a run of those needs no look-ups.
			if len(shapes) == 1 && shapes[0].IsBox() && !shapes[0].Apart && shapes[0].Left == 0 && shapes[0].Right == cellWidth {
				for column+1 < len(cells) && g.Looks[cells[column+1]].isOnly(&shapes[0]) {
					column++
				}
			}
			if len(all) > limit || len(runs) > limit {
				return append(all, runs...)
			}
			for _, s := range shapes {
				right := s.Right + float64(float64(column)*cellWidth)
				s = s.Moved(float64(float64(first)*cellWidth), float64(float64(row)*cellHeight))
				s.Right = right
				if s = s.In(row*g.Columns + column); !s.IsBox() || s.Apart {
					all = append(all, s)
					continue
				}
				i, found := take(rightEdges, edge{s.Surface, s.Left, s.Top, s.Bottom})
				if !found {
					i, runs = len(runs), append(runs, s)
				}
				runs[i].Right = s.Right
				rightEdges[edge{s.Surface, s.Right, s.Top, s.Bottom}] = i
			}
		}
		for _, s := range runs {
			i, found := take(bottomEdges, edge{s.Surface, s.Top, s.Left, s.Right})
			// Each of a stack of one-way platforms can be stood on.
			if !found || s.OneWay {
				i, all = len(all), append(all, s)
			}
			all[i].Bottom = s.Bottom
			bottomEdges[edge{s.Surface, s.Bottom, s.Left, s.Right}] = i
		}
	}
	return all
}

type edge struct {
	surface      Surface
	at, from, to float64
}

func take(edges map[edge]int, e edge) (int, bool) {
	i, found := edges[e]
	delete(edges, e)
	return i, found
}

// In notes the cell of a shape that stays apart.
func (s Shape) In(cell int) Shape {
	if s.Apart {
		s.First, s.Count = cell, 1
	}
	return s
}

// Moved leaves Points as they are: they are relative to Left and Top.
func (s Shape) Moved(x, y float64) Shape {
	s.Left, s.Right, s.Top, s.Bottom = s.Left+x, s.Right+x, s.Top+y, s.Bottom+y
	return s
}
