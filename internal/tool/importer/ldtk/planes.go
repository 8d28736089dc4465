package ldtk

import (
	"image"
	"slices"
)

// mostPlanes bounds how deeply the tiles of one layer may be stacked.
const mostPlanes = 256

// plane is tiles that one Tilemap can draw: they have one opacity, and a cell each.
type plane struct {
	opacity float64
	tiles   []*tile
	// area is in cells.
	area image.Rectangle
}

// cellOf returns the cell that holds a point.
func cellOf(p image.Point, size int) image.Point {
	return p.Sub(p.Mod(image.Rect(0, 0, size, size))).Div(size)
}

// stack sorts tiles into planes, from the lowest up, so that those which overlap are drawn in their order. Cells are as
// large as tiles, so a tile overlaps all the others of its own cell, and none beyond the eight around it.
func (c *converter) stack(l *layer, tiles []tile, size int) (planes []*plane) {
	var area image.Rectangle
	for i := range tiles {
		area = area.Union(unit(cellOf(tiles[i].at, size)))
	}
	if !c.fits(l.node, area) {
		return nil
	}
	area = area.Inset(-1)
	// Each cell has a linked list of its tiles, by their index plus 1.
	last, below, planeOf := make([]int32, area.Dx()*area.Dy()), make([]int32, len(tiles)), make([]uint8, len(tiles))
	for i := range tiles {
		t, cell := &tiles[i], cellOf(tiles[i].at, size)
		own, lowest := (cell.Y-area.Min.Y)*area.Dx()+cell.X-area.Min.X, 0
		for n := range 9 {
			near := own + (n/3-1)*area.Dx() + n%3 - 1
			for j := last[near]; j > 0; j = below[j-1] {
				if apart := tiles[j-1].at.Sub(t.at); max(apart.X, -apart.X, apart.Y, -apart.Y) >= size {
					continue
				}
				// A Tilemap draws row by row, so a later cell of the same plane is on top already.
				if lowest = max(lowest, int(planeOf[j-1])); near >= own {
					lowest = max(lowest, int(planeOf[j-1])+1)
				}
			}
		}
		index := lowest + slices.IndexFunc(planes[lowest:], func(p *plane) bool { return p.opacity == t.opacity })
		if index < lowest {
			if index = len(planes); index == mostPlanes {
				c.fault(l.node, "at %d, %d the tiles are stacked deeper than the limit of %d", t.at.X, t.at.Y, mostPlanes)
				return nil
			}
			planes = append(planes, &plane{opacity: t.opacity})
		}
		p := planes[index]
		p.tiles, p.area = append(p.tiles, t), p.area.Union(unit(cell))
		planeOf[i], below[i], last[own] = uint8(index), last[own], int32(i+1)
	}
	return planes
}

func unit(cell image.Point) image.Rectangle { return image.Rect(0, 0, 1, 1).Add(cell) }
