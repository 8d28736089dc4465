package view

import (
	"math"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/tiles"
)

// sortedEdits is how many of a map's edits are kept in the order of their cells, which the hashes of released
// recordings expect. Later ones are appended, so that an edit does not shift them all.
const sortedEdits = 1024

// SetTile changes a cell of an entity's Tilemap, and reports whether there is
// such a cell and such a tile. The colliders around it follow when [Tilemaps] next runs.
func (v *View) SetTile(tilemap ecs.Entity, column, row int, tile Tile) bool {
	b, cell := v.cell(tilemap, column, row)
	return b != nil && b.apply(tileEdit{cell: cell, tile: tile})
}

// lookAfter returns the index of the look that an edit gives, and false if the map has none such.
func (b *gridBuilder) lookAfter(edit tileEdit) (uint32, bool) {
	if edit.character != 0 {
		return b.character(edit.character)
	}
	return b.look(edit.tile)
}

// apply changes a cell, and is false if the map has no such look.
func (b *gridBuilder) apply(edit tileEdit) bool {
	look, ok := b.lookAfter(edit)
	if !ok {
		return false
	}
	m, grid := b.m, b.grid
	before, after := &grid.Looks[grid.Cells[edit.cell]], &grid.Looks[look]
	// Past this many cells, one rebuild is cheaper than a patch for each.
	mostPending := 64 + len(grid.Cells)/256
	switch {
	case !m.collides || before.SameShapes(after):
	case len(m.pending) >= mostPending || !b.canPatch(edit.cell, before, after):
		m.collides, m.pending = false, nil
	default:
		m.pending = append(m.pending, edit.cell)
	}
	grid.Cells[edit.cell] = look
	b.record(edit)
	return true
}

// record keeps an edit in the Tilemap, in place of any earlier one of its cell.
func (b *gridBuilder) record(edit tileEdit) {
	m := b.m
	sorted := m.edits[:min(len(m.edits), sortedEdits)]
	i, found := slices.BinarySearchFunc(sorted, edit.cell, func(edit tileEdit, cell int) int { return edit.cell - cell })
	if !found && len(sorted) == sortedEdits {
		// The index is out of date if Go code has replaced the component.
		if i, found = b.editOf[edit.cell]; !found || i >= len(m.edits) || m.edits[i].cell != edit.cell {
			i, found = len(m.edits), false
			b.editOf[edit.cell] = i
		}
	}
	if found {
		m.edits[i] = edit
	} else {
		m.edits = slices.Insert(m.edits, i, edit)
	}
}

// canPatch reports whether the colliders that a cell has can be told from those of the others.
func (b *gridBuilder) canPatch(cell int, before, after *tiles.Look) bool {
	if b.isOrthogonal() {
		return !b.overhangs(before) && !b.overhangs(after) && !b.isOverhung(cell)
	}
	first, end := b.grid.Stretch(cell)
	return !slices.ContainsFunc(b.grid.Cells[first:end], func(look uint32) bool {
		return b.grid.Looks[look].Overhang(b.cellSize()) > searchMargin(b.grid)
	})
}

func (b *gridBuilder) overhangs(look *tiles.Look) bool {
	return look.Overhang(b.cellSize()) > tiles.Epsilon
}

// isOverhung reports whether a shape of another cell reaches into this one.
func (b *gridBuilder) isOverhung(cell int) bool {
	if b.overhang <= tiles.Epsilon {
		return false
	}
	// b.overhang also counts looks that a restored grid would lack, so it only bounds the search.
	grid, box := b.grid, b.boxOf(cell)
	width, height := b.cellSize()
	across, down := int(math.Ceil(min(b.overhang/width, MaxTiles))), int(math.Ceil(min(b.overhang/height, MaxTiles)))
	column, row := cell%grid.Columns, cell/grid.Columns
	for y := max(0, row-down); y <= min(grid.Rows-1, row+down); y++ {
		for x := max(0, column-across); x <= min(grid.Columns-1, column+across); x++ {
			other := y*grid.Columns + x
			for _, s := range grid.Looks[grid.Cells[other]].Shapes {
				at := b.boxOf(other)
				if bounds := s.Bounds().Moved(at.Left, at.Top); other != cell && bounds.Overlaps(&box) {
					return true
				}
			}
		}
	}
	return false
}

// boxOf returns what a cell covers, from the grid's top left corner.
func (b *gridBuilder) boxOf(cell int) tiles.Shape {
	width, height := b.cellSize()
	column, row := float64(cell%b.grid.Columns), float64(cell/b.grid.Columns)
	return tiles.Shape{Right: width, Bottom: height}.Moved(float64(column*width), float64(row*height))
}
