package view

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/internal/asset/tiles"
	"github.com/flintecs/flint/spatial"
)

// tileset is a Tileset with what follows from its image.
type tileset struct {
	*Tileset
	first, columns, count int
	size                  image.Point
	defs                  map[int]*TileDef
}

func (b *gridBuilder) readTilesets() {
	next := 1
	for i := range b.m.Tilesets {
		set := tileset{Tileset: &b.m.Tilesets[i], defs: map[int]*TileDef{}}
		field := fmt.Sprintf("tilesets[%d]", i)
		set.first = cmp.Or(set.First, next)
		set.size = image.Pt(cmp.Or(set.TileWidth, b.m.TileWidth), cmp.Or(set.TileHeight, b.m.TileHeight))
		if sheet, ok := imageSize(b.asset(set.Image)); ok {
			set.columns = cellsAcross(sheet.X, set.size.X, set.Margin, set.Spacing)
			set.count = set.columns * cellsAcross(sheet.Y, set.size.Y, set.Margin, set.Spacing)
			if set.count == 0 {
				b.report(field+".image", fmt.Sprintf("an image of %d by %d has no room for a tile of %d by %d", sheet.X, sheet.Y, set.size.X, set.size.Y))
			}
		}
		if i > 0 && set.first <= b.sets[i-1].first && set.First != 0 {
			b.report(field+".first", "must be greater than that of the tileset before")
		}
		next = set.first + set.count
		for j := range set.Tiles {
			set.defs[set.Tiles[j].ID] = &set.Tiles[j]
			next = max(next, set.first+set.Tiles[j].ID+1)
		}
		for j := range set.Tiles {
			b.checkTileDef(&set, &set.Tiles[j], fmt.Sprintf("%s.tiles[%d]", field, j))
		}
		b.sets = append(b.sets, set)
	}
}

func (b *gridBuilder) checkTileDef(set *tileset, def *TileDef, field string) {
	if _, _, ok := b.picture(set, def.ID); !ok {
		b.report(field+".id", fmt.Sprintf("the sheet has %d tiles, so tile %d needs an image of its own", set.count, def.ID))
	}
	if size, ok := imageSize(b.asset(def.Image)); ok {
		def.Source.checkWithin(size, field+".source", b.report)
	}
	for i, frame := range def.Animation {
		if _, _, ok := b.picture(set, frame.ID); !ok {
			b.report(fmt.Sprintf("%s.animation[%d].id", field, i), fmt.Sprintf("the tileset has no tile %d", frame.ID))
		}
	}
}

// picture finds a tile's image and the part of it that is the tile.
func (b *gridBuilder) picture(set *tileset, id int) (string, image.Rectangle, bool) {
	if def := set.defs[id]; def != nil && def.Image != "" {
		size, ok := imageSize(b.asset(def.Image))
		if def.Source.Width > 0 {
			return def.Image, def.Source.pixels(), ok
		}
		return def.Image, image.Rectangle{Max: size}, ok
	}
	if id < 0 || id >= set.count {
		return "", image.Rectangle{}, false
	}
	corner := image.Pt(id%set.columns*(set.size.X+set.Spacing)+set.Margin, id/set.columns*(set.size.Y+set.Spacing)+set.Margin)
	return set.Image, image.Rectangle{Min: corner, Max: corner.Add(set.size)}, true
}

// describe works out how a tile is drawn and what it collides as.
func (b *gridBuilder) describe(tile Tile) (look tiles.Look, ok bool) {
	number := int(tile &^ tileFlips)
	var set *tileset
	for i := range b.sets {
		if b.sets[i].first <= number {
			set = &b.sets[i]
		}
	}
	if set == nil {
		return look, false
	}
	look = tiles.Look{Tile: uint32(tile), FlipX: tile&FlipX != 0, FlipY: tile&FlipY != 0, FlipDiagonal: tile&FlipDiagonal != 0}
	if b.m.isHexagonal() {
		look.Turn, look.FlipDiagonal = float64(60*(tile/FlipDiagonal&1)+120*(tile/Turn120&1)), false
	}
	still, ok := b.frame(set, number-set.first, &look)
	if !ok {
		return look, false
	}
	def := cmp.Or(set.defs[number-set.first], &TileDef{})
	for _, step := range def.Animation {
		if frame, ok := b.frame(set, step.ID, &look); ok {
			look.Period += max(1, int64(math.Round(step.Seconds*1000)))
			frame.Until = look.Period
			look.Frames = append(look.Frames, frame)
		}
	}
	if look.Frames == nil {
		look.Frames = []tiles.Frame{still}
	} else if def.Once {
		look.Period, look.Frames[len(look.Frames)-1].Until = tiles.Forever, tiles.Forever
	}
	for _, shape := range def.Shapes {
		look.Shapes = append(look.Shapes, b.sensing(b.place(shape, &look, still.Place), cmp.Or(shape.Trigger, def.Trigger)))
	}
	if look.Shapes == nil && (def.Solid || b.m.Solid || def.Trigger != "") {
		look.Shapes = []tiles.Shape{b.sensing(b.wholeCell("", false), def.Trigger)}
	}
	return look, true
}

func (b *gridBuilder) frame(set *tileset, id int, look *tiles.Look) (tiles.Frame, bool) {
	path, source, ok := b.picture(set, id)
	size := source.Size()
	if look.FlipDiagonal {
		size.X, size.Y = size.Y, size.X
	}
	corner := image.Pt(set.Offset[0], set.Offset[1]+int(b.grid.Lattice.Height)-size.Y)
	return tiles.Frame{Image: path, Source: source, Place: image.Rectangle{Min: corner, Max: corner.Add(size)}}, ok
}

func (b *gridBuilder) surface(layer string, oneWay bool) tiles.Surface {
	return tiles.Surface{Layer: cmp.Or(layer, b.m.CollisionLayer), OneWay: oneWay}
}

func (b *gridBuilder) wholeCell(layer string, oneWay bool) tiles.Shape {
	if !b.isOrthogonal() {
		return tiles.Shape{Surface: b.surface(layer, oneWay), Points: b.grid.Lattice.Outline(), Whole: true}
	}
	return tiles.Shape{Surface: b.surface(layer, oneWay), Right: float64(b.m.TileWidth), Bottom: float64(b.m.TileHeight)}
}

// place flips a shape as its tile is flipped, and measures it from the cell's corner.
func (b *gridBuilder) place(s TileShape, look *tiles.Look, picture image.Rectangle) tiles.Shape {
	flip := func(x, y float64) (float64, float64) {
		if look.FlipDiagonal {
			x, y = y, x
		}
		if look.FlipX {
			x = float64(picture.Dx()) - x
		}
		if look.FlipY {
			y = float64(picture.Dy()) - y
		}
		if look.Turn != 0 {
			middle := spatial.Vec{X: float64(picture.Dx()), Y: float64(picture.Dy())}.Scale(0.5)
			turned := spatial.Vec{X: x, Y: y}.Sub(middle).Rotate(look.Turn).Add(middle)
			x, y = turned.X, turned.Y
		}
		return x + float64(picture.Min.X), y + float64(picture.Min.Y)
	}
	placed := tiles.Shape{Surface: b.surface(s.Layer, s.OneWay)}
	if len(s.Points) == 0 && s.Radius <= 0 && look.Turn != 0 {
		s.Points = [][2]float64{{0, 0}, {s.Width, 0}, {s.Width, s.Height}, {0, s.Height}}
	}
	switch {
	case s.Cell:
		return b.wholeCell(s.Layer, s.OneWay)
	case len(s.Points) > 0:
		for _, point := range s.Points {
			x, y := flip(s.X+point[0], s.Y+point[1])
			placed.Points = append(placed.Points, [2]float64{x, y})
		}
	case s.Radius > 0:
		placed.Left, placed.Top = flip(s.X, s.Y)
		placed.Radius = s.Radius
	default:
		x0, y0 := flip(s.X, s.Y)
		x1, y1 := flip(s.X+s.Width, s.Y+s.Height)
		placed.Left, placed.Top, placed.Right, placed.Bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
	}
	return placed
}

// Check reports a shape with no area, and a polygon that crosses itself.
func (s *TileShape) Check(report func(field, problem string)) {
	switch {
	case s.Cell && (len(s.Points) > 0 || s.X != 0 || s.Y != 0 || s.Radius+s.Width+s.Height > 0):
		report("cell", "a shape that is the whole cell has no place or size of its own")
	case len(s.Points) > 0:
		(&collision.Collider{Shape: collision.Polygon, Points: s.Points}).Check(report)
	case !s.Cell && s.Radius <= 0 && (s.Width <= 0 || s.Height <= 0):
		report("width", "a shape needs a width and a height, a radius, or points")
	}
}
