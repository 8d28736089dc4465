package tiled

import (
	"image"
	"math"

	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// grid is how a map's cells and objects lie in the world.
type grid struct {
	lattice tiles.Lattice
	// corner is that of the box round cell 0, 0.
	corner spatial.Vec
	// fields are what a Tilemap says of it.
	fields    fields
	hexagonal bool
	plane     plane
}

// plane takes the coordinates in which Tiled saves objects to pixels. The zero value leaves them as they are.
type plane struct {
	// slant is an isometric cell's width over its height.
	slant  float64
	origin spatial.Vec
}

// isometricPlane is that of a map with some rows of cells. Along both of its axes, Tiled counts a cell as long as it is high.
func isometricPlane(cell image.Point, rows int) plane {
	return plane{float64(cell.X) / float64(cell.Y), spatial.Vec{X: float64(rows * cell.X / 2)}}
}

func (p plane) isIsometric() bool { return p.slant != 0 }

func (p plane) vector(v spatial.Vec) spatial.Vec {
	if !p.isIsometric() {
		return v
	}
	return spatial.Vec{X: (v.X - v.Y) * p.slant / 2, Y: (v.X + v.Y) / 2}
}

func (p plane) point(v spatial.Vec) spatial.Vec { return p.vector(v).Add(p.origin) }

// lay returns a shape as it lies on the plane, where a box is a parallelogram and a circle an ellipse.
func (p plane) lay(s shape) shape {
	if !p.isIsometric() {
		return s
	}
	return s.polygon().mapped(p.vector)
}

func (g *grid) isOrthogonal() bool { return g.lattice.Kind == tiles.Orthogonal }

// box returns the pixels round some cells.
func (g *grid) box(cells image.Rectangle) image.Rectangle {
	b := g.lattice.Bounds(cells).Moved(g.corner.X, g.corner.Y)
	return image.Rect(int(math.Floor(b.Left)), int(math.Floor(b.Top)), int(math.Ceil(b.Right)), int(math.Ceil(b.Bottom)))
}

// readGrid is false if the map has an orientation that cannot be used.
func (c *converter) readGrid() bool {
	g, kind, side := &c.grid, tiles.Orthogonal, 0
	orientation := c.choice("orientation", "orthogonal", "isometric", "staggered", "hexagonal")
	if orientation == "" {
		return false
	}
	c.cell, g.fields = image.Pt(c.whole(c.root, "tilewidth", 1), c.whole(c.root, "tileheight", 1)), fields{}
	levels.SetIf(g.fields, "orientation", orientation, "orthogonal")
	switch orientation {
	case "isometric":
		kind, g.plane = tiles.Isometric, isometricPlane(c.cell, c.whole(c.root, "height", 0))
		g.corner.X = g.plane.origin.X - float64(c.cell.X/2)
	case "hexagonal":
		side, g.hexagonal = c.whole(c.root, "hexsidelength", 0), true
		levels.SetIf(g.fields, "hexSide", side, 0)
		fallthrough
	case "staggered":
		axis, length := c.choice("staggeraxis", "y", "x"), c.cell.Y
		if kind = tiles.ShiftedRows; axis == "x" {
			kind, length = tiles.ShiftedColumns, c.cell.X
		}
		levels.SetIf(g.fields, "staggerAxis", axis, "y")
		levels.SetIf(g.fields, "staggerIndex", c.choice("staggerindex", "odd", "even"), "odd")
		if side > length {
			c.fault(c.root, "hexsidelength is %d, which does not fit in a cell of %d by %d", side, c.cell.X, c.cell.Y)
		}
	}
	g.lattice = tiles.NewLattice(kind, c.cell, side, g.fields["staggerIndex"] == "even")
	return true
}

// choice reads an attribute of the map that is one of some words, of which the first is the default. It gives "" for any other.
func (c *converter) choice(name string, words ...string) string {
	given := c.root.word(name)
	for _, word := range words {
		if given == word || given == "" {
			return word
		}
	}
	list := ""
	for _, word := range words[:len(words)-1] {
		list += word + ", "
	}
	c.fault(c.root, "%s is %s; it must be %s or %s%s", name, quote(c.root.attr(name)), list[:len(list)-2], words[len(words)-1], suggest.Hint(given, words))
	return ""
}

// shapePlane is the one on which Tiled draws the collision shapes of a tile whose picture has some height.
func (c *converter) shapePlane(set *tileset, height int) plane {
	at := place{set.at.child("grid"), set.at.what}
	if at.word("orientation") != "isometric" {
		return plane{}
	}
	cell := image.Pt(c.whole(at, "width", 1), c.whole(at, "height", 1))
	p := isometricPlane(cell, 1)
	p.origin.Y = float64(height - cell.Y)
	return p
}
