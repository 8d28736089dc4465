package view

import (
	"fmt"
	"image"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/spatial"
)

func (m *Tilemap) isHexagonal() bool { return m.Orientation == "hexagonal" }

func (m *Tilemap) lattice() tiles.Lattice {
	kind, side := tiles.Orthogonal, 0
	switch m.Orientation {
	case "isometric":
		kind = tiles.Isometric
	case "hexagonal":
		side = m.HexSide
		fallthrough
	case "staggered":
		if kind = tiles.ShiftedRows; m.StaggerAxis == "x" {
			kind = tiles.ShiftedColumns
		}
	}
	return tiles.NewLattice(kind, image.Pt(m.TileWidth, m.TileHeight), side, m.StaggerIndex == "even")
}

// latticeProblem returns the field that leaves the cells with no shape, or "".
func (m *Tilemap) latticeProblem() (field, problem string) {
	switch l := m.lattice(); {
	case m.TileWidth <= 0 || m.TileHeight <= 0:
		return "tileWidth", "a cell needs a width and a height"
	case m.isHexagonal() && (m.HexSide < 0 || m.StaggerAxis == "x" && m.HexSide > m.TileWidth || m.StaggerAxis != "x" && m.HexSide > m.TileHeight):
		return "hexSide", fmt.Sprintf("a side of %d does not fit in a cell of %d by %d", m.HexSide, m.TileWidth, m.TileHeight)
	case l.StepX == 0 || l.StepY == 0:
		return "tileWidth", "a " + m.Orientation + " cell is at least 2 by 2"
	}
	return "", ""
}

// checkLattice reports the fields that the map's orientation would ignore.
func (m *Tilemap) checkLattice(report func(field, problem string)) {
	if m.HexSide != 0 && !m.isHexagonal() {
		report("hexSide", `only a map whose orientation is "hexagonal" has one`)
	}
	if (m.StaggerAxis != "" || m.StaggerIndex != "") && !m.isHexagonal() && m.Orientation != "staggered" {
		report("orientation", `must be "staggered" or "hexagonal" for staggerAxis and staggerIndex to apply`)
	}
}

func (b *gridBuilder) isOrthogonal() bool { return b.grid.Lattice.Kind == tiles.Orthogonal }

// CellAt returns the cell of an entity's Tilemap that holds a point of the
// world, and false if the point is outside the map or the entity has none.
func (v *View) CellAt(tilemap ecs.Entity, at spatial.Vec) (column, row int, ok bool) {
	b := v.builder(tilemap)
	if b == nil {
		return 0, 0, false
	}
	at = at.Sub(v.positionOf(tilemap))
	if column, row, ok = b.grid.Lattice.CellAt(at.X, at.Y); !ok || !image.Pt(column, row).In(b.grid.Area()) {
		return 0, 0, false
	}
	return column, row, true
}

// CellCenter returns the middle of a cell of an entity's Tilemap, in the world, and false if there is no such cell.
func (v *View) CellCenter(tilemap ecs.Entity, column, row int) (spatial.Vec, bool) {
	b, _ := v.cell(tilemap, column, row)
	if b == nil {
		return spatial.Vec{}, false
	}
	l := &b.grid.Lattice
	x, y := l.Corner(column, row)
	return v.positionOf(tilemap).Add(spatial.Vec{X: x + float64(l.Width/2), Y: y + float64(l.Height/2)}), true
}
