package ldtk

import (
	"image"

	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/view"
)

// numbering gives the tiles of a plane their numbers in a Tilemap. A tile that lies off the grid comes from a copy of
// the tileset that has its offset.
type numbering struct {
	set           *tileset
	columns, rows int
	// copies has one for each offset, and the first has none.
	copies  []*tilesetCopy
	byShift map[image.Point]*tilesetCopy
}

type tilesetCopy struct {
	shift image.Point
	first int
	// odd lists the pictures that are no whole tile of the sheet, as at an edge that cuts one short. Their ids follow the sheet's.
	odd   []image.Rectangle
	oddID map[image.Rectangle]int
}

// tilemap returns the Tilemap that draws a plane.
func (c *converter) tilemap(set *tileset, p *plane) fields {
	across := func(length int) int { return max(0, (length-set.padding+set.spacing)/(set.tile+set.spacing)) }
	n := numbering{set: set, columns: across(set.size.X), rows: across(set.size.Y), byShift: map[image.Point]*tilesetCopy{}}
	n.copyAt(image.Point{})
	// A copy's first number depends on how many odd pictures those before it have, so it takes two passes.
	for _, t := range p.tiles {
		n.find(t)
	}
	tilesets := n.describe(c.Job.Link(set.path))
	cells := make([]view.Tile, p.area.Dx()*p.area.Dy())
	for _, t := range p.tiles {
		from, id := n.find(t)
		cell := cellOf(t.at, set.tile).Sub(p.area.Min)
		cells[cell.Y*p.area.Dx()+cell.X] = view.Tile(from.first+id) | t.flips
	}
	tilemap := fields{"tileWidth": set.tile, "tileHeight": set.tile, "tilesets": tilesets, "columns": p.area.Dx(), "data": view.EncodeTiles(cells)}
	levels.SetIf(tilemap, "left", p.area.Min.X, 0)
	levels.SetIf(tilemap, "top", p.area.Min.Y, 0)
	return tilemap
}

func (n *numbering) copyAt(shift image.Point) *tilesetCopy {
	found := n.byShift[shift]
	if found == nil {
		found = &tilesetCopy{shift: shift, oddID: map[image.Rectangle]int{}}
		n.byShift[shift], n.copies = found, append(n.copies, found)
	}
	return found
}

func (n *numbering) find(t *tile) (from *tilesetCopy, id int) {
	size, step := n.set.tile, n.set.tile+n.set.spacing
	source, inset := n.set.cut(*t)
	// A Tilemap stands a short picture on the bottom of its cell.
	from = n.copyAt(t.at.Mod(image.Rect(0, 0, size, size)).Add(inset).Sub(image.Pt(0, size-source.Dy())))
	corner := t.source.Sub(image.Pt(n.set.padding, n.set.padding))
	if place := corner.Div(step); place.Mul(step) == corner && place.In(image.Rect(0, 0, n.columns, n.rows)) {
		return from, place.Y*n.columns + place.X
	}
	if _, known := from.oddID[source]; !known {
		from.oddID[source], from.odd = n.columns*n.rows+len(from.odd), append(from.odd, source)
	}
	return from, from.oddID[source]
}

// describe numbers the copies, and returns them as a Tilemap's tilesets.
func (n *numbering) describe(path string) (tilesets []fields) {
	next := 1
	for _, from := range n.copies {
		count, tileset := n.columns*n.rows, fields{"first": next}
		if count > 0 {
			tileset["image"] = path
		}
		levels.SetIf(tileset, "margin", n.set.padding, 0)
		levels.SetIf(tileset, "spacing", n.set.spacing, 0)
		levels.SetIf(tileset, "offset", [2]int{from.shift.X, from.shift.Y}, [2]int{})
		var odd []fields
		for i, source := range from.odd {
			odd = append(odd, fields{"id": count + i, "image": path, "source": rectangle(source)})
		}
		if odd != nil {
			tileset["tiles"] = odd
		}
		from.first, next, tilesets = next, next+max(1, count+len(odd)), append(tilesets, tileset)
	}
	return tilesets
}
