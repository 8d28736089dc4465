package tiles

import "image"

// stretchLength is the most cells of a row that one collider may cover, unless the grid is orthogonal.
// A slanted shape has a large box round it, and an edit builds its whole stretch anew.
const stretchLength = 16

// Stretch returns the indices of the cells whose shapes may be merged with those of one cell.
func (g *Grid) Stretch(cell int) (first, end int) {
	if g.Lattice.Kind != Isometric {
		return cell, cell + 1
	}
	column := cell % g.Columns
	first = cell - column%stretchLength
	return first, min(first+stretchLength, cell-column+g.Columns)
}

// Area returns the columns and rows that the grid has.
func (g *Grid) Area() image.Rectangle {
	return image.Rect(g.Left, g.Top, g.Left+g.Columns, g.Top+g.Rows)
}

// Place returns the column and the row of a cell's index.
func (g *Grid) Place(cell int) (column, row int) {
	return g.Left + cell%g.Columns, g.Top + cell/g.Columns
}

// AppendStretch appends the shapes of a stretch, from the lattice's origin, with neighbouring diamonds merged.
func (g *Grid) AppendStretch(all []Shape, first, end int) []Shape {
	l := &g.Lattice
	for cell, count := first, 1; cell < end; cell, count = cell+count, 1 {
		look := &g.Looks[g.Cells[cell]]
		if len(look.Shapes) == 1 && look.Shapes[0].Whole && !look.Shapes[0].Apart {
			for cell+count < end && look.SameShapes(&g.Looks[g.Cells[cell+count]]) {
				count++
			}
		}
		for _, s := range look.Shapes {
			if s.First, s.Count = cell, count; count > 1 {
				x, y := float64(float64(count)*l.StepX), float64(float64(count)*l.StepY)
				s.Points = [][2]float64{{0, l.StepY}, {l.StepX, 0}, {l.StepX + x, y}, {x, l.StepY + y}}
			}
			all = append(all, s.Moved(l.Corner(g.Place(cell))))
		}
	}
	return all
}

// stretches is Shapes for a grid that is not orthogonal.
func (g *Grid) stretches(limit int) (all []Shape) {
	for cell := 0; cell < len(g.Cells) && len(all) <= limit; {
		_, end := g.Stretch(cell)
		all, cell = g.AppendStretch(all, cell, end), end
	}
	return all
}
