package tiles

import (
	"image"
	"math"
	"slices"
)

// Kind is how a lattice numbers its cells.
type Kind uint8

// The kinds of Lattice. A staggered map and a hexagonal one differ only in the shape of a cell.
const (
	Orthogonal Kind = iota
	Isometric
	ShiftedRows
	ShiftedColumns
)

// Lattice places cells as Tiled does. The top left corner of the box round cell 0, 0 is at 0, 0.
//
// Each cell's box has its corner at a whole number of steps across and down. The cells that are equally far down
// make a line. Unless the lattice is orthogonal, those of a line are two steps apart.
type Lattice struct {
	Kind Kind
	// Width and Height are those of the box round a cell.
	Width, Height float64
	StepX, StepY  float64
	// even is 1 if the even rows or columns are the shifted ones.
	even int
}

// NewLattice returns a lattice of cells of a size. side is the length of a hexagon's flat sides, and 0 for a diamond.
func NewLattice(kind Kind, cell image.Point, side int, even bool) Lattice {
	l := Lattice{Kind: kind, Width: float64(cell.X), Height: float64(cell.Y), StepX: float64(cell.X), StepY: float64(cell.Y)}
	var flat image.Point
	switch kind {
	case Orthogonal:
		return l
	case Isometric:
		l.StepX, l.StepY = l.Width/2, l.Height/2
		return l
	case ShiftedRows:
		flat.Y = side
	case ShiftedColumns:
		flat.X = side
	}
	slope := cell.Sub(flat).Div(2) // Tiled rounds it down.
	l.StepX, l.StepY = float64(slope.X+flat.X), float64(slope.Y+flat.Y)
	if l.Width, l.Height = l.StepX+float64(slope.X), l.StepY+float64(slope.Y); even {
		l.even = 1
	}
	return l
}

func (l *Lattice) steps(column, row int) (across, line int) {
	switch l.Kind {
	case Isometric:
		return column - row, column + row
	case ShiftedRows:
		return 2*column + (row+l.even)&1, row
	case ShiftedColumns:
		return column, 2*row + (column+l.even)&1
	default:
		return column, row
	}
}

// cell is the reverse of steps.
func (l *Lattice) cell(across, line int) (column, row int) {
	switch l.Kind {
	case Isometric:
		return (line + across) >> 1, (line - across) >> 1
	case ShiftedRows:
		return across >> 1, line
	case ShiftedColumns:
		return across, line >> 1
	default:
		return across, line
	}
}

// isCorner reports whether a cell's box has its corner at those steps.
func (l *Lattice) isCorner(across, line int) bool {
	return l.Kind == Orthogonal || (across+line+l.even)&1 == 0
}

// Corner returns the top left corner of the box round a cell.
func (l *Lattice) Corner(column, row int) (x, y float64) {
	across, line := l.steps(column, row)
	return float64(float64(across) * l.StepX), float64(float64(line) * l.StepY)
}

// CellAt returns the cell that holds a point. It is false for one that is too far away to number, or NaN.
func (l *Lattice) CellAt(x, y float64) (column, row int, ok bool) {
	u, v := math.Floor(x/l.StepX), math.Floor(y/l.StepY)
	if !(math.Abs(u) < 1<<52 && math.Abs(v) < 1<<52) {
		return 0, 0, false
	}
	across, line := int(u), int(v)
	// Two cells share each step. One of the upper slopes of the lower cell parts them.
	x, y = x-float64(u*l.StepX), y-float64(v*l.StepY)
	run, rise := l.Width-l.StepX, l.Height-l.StepY
	switch {
	case l.Kind == Orthogonal:
	case !l.isCorner(across, line) && y*run >= x*rise:
		across--
	case !l.isCorner(across, line):
		line--
	case y*run < (run-x)*rise:
		across, line = across-1, line-1
	}
	column, row = l.cell(across, line)
	return column, row, true
}

// Outline returns the 4 or 6 corners of a diamond or a hexagon, clockwise, from the corner of its box.
func (l *Lattice) Outline() [][2]float64 {
	run, rise := l.Width-l.StepX, l.Height-l.StepY
	return slices.Compact([][2]float64{
		{0, l.StepY}, {0, rise}, {run, 0}, {l.StepX, 0}, {l.Width, rise}, {l.Width, l.StepY}, {l.StepX, l.Height}, {run, l.Height},
	})
}

// Span returns the steps at which the boxes of some cells have their corners.
func (l *Lattice) Span(cells image.Rectangle) (span image.Rectangle) {
	if cells.Empty() {
		return span
	}
	// The outermost is at a corner or, with shifted rows or columns, next to the first.
	for _, column := range [...]int{cells.Min.X, cells.Min.X + 1, cells.Max.X} {
		for _, row := range [...]int{cells.Min.Y, cells.Min.Y + 1, cells.Max.Y} {
			across, line := l.steps(min(column, cells.Max.X-1), min(row, cells.Max.Y-1))
			span = span.Union(image.Rect(across, line, across+1, line+1))
		}
	}
	return span
}

// Bounds returns the box round some cells.
func (l *Lattice) Bounds(cells image.Rectangle) Shape {
	span := l.Span(cells)
	box := Shape{}
	if !span.Empty() {
		box.Right, box.Bottom = float64(float64(span.Dx()-1)*l.StepX)+l.Width, float64(float64(span.Dy()-1)*l.StepY)+l.Height
	}
	return box.Moved(float64(float64(span.Min.X)*l.StepX), float64(float64(span.Min.Y)*l.StepY))
}

// Run is some cells of a line, from left to right.
type Run struct {
	// First is the index of the first cell, and Stride leads to the next.
	First, Stride, Count int
	// X is the left of the first cell's box, and Pitch leads to the next.
	X, Pitch float64
}

// Run returns the cells of a line that lie from low up to high steps across.
func (g *Grid) Run(line, low, high int) Run {
	l, pace := &g.Lattice, 2
	if l.Kind == Orthogonal {
		pace = 1
	} else if !l.isCorner(low, line) {
		low++
	}
	column, row := l.cell(low, line)
	nextColumn, nextRow := l.cell(low+pace, line)
	right, up := nextColumn-column, row-nextRow
	column, row = column-g.Left, row-g.Top
	first, end := max(0, ceilDiv(-column, right)), min(ceilDiv(high-low, pace), ceilDiv(g.Columns-column, right))
	if up > 0 {
		first, end = max(first, row-g.Rows+1), min(end, row+1)
	} else if row < 0 || row >= g.Rows {
		end = first
	}
	stride := right - up*g.Columns
	return Run{row*g.Columns + column + first*stride, stride, max(0, end-first), float64(low+first*pace) * l.StepX, float64(pace) * l.StepX}
}

// ceilDiv divides by 1 or 2, and rounds up.
func ceilDiv(n, by int) int { return (n + by - 1) >> (by - 1) }
