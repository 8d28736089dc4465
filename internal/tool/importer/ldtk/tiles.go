package ldtk

import (
	"image"
	"maps"

	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// mostScaledTiles bounds a layer that is drawn with an entity for each tile.
const mostScaledTiles = 10000

// tile is one that a layer draws.
type tile struct {
	// at is its top left corner in the layer, and source that in the tileset's image.
	at, source image.Point
	flips      view.Tile
	opacity    float64
}

func (l *layer) tilesKey() string {
	if l.kind == "Tiles" {
		return "gridTiles"
	}
	return "autoLayerTiles"
}

// art returns the entities that draw a layer's tiles, as children of the layer's. With whole, the first Tilemap spans
// the level.
func (c *converter) art(l *layer, whole bool) (children []*levels.Entity) {
	set, tiles := c.readTiles(l)
	if len(tiles) == 0 {
		return nil
	}
	// LDtk shrinks a distant layer towards the level's corner. One that it does not shrink is in place when the camera
	// is at the level's middle.
	var shift spatial.Vec
	scaling := c.flag(l.def, "parallaxScaling", true)
	if scaling && l.drift.X != 0 {
		if len(tiles) <= mostScaledTiles && !set.animated {
			return c.scaledArt(l, set, tiles)
		}
		c.warn(l.node, "parallax scaling is not carried over for more than %d tiles, or from an Aseprite file of several frames", mostScaledTiles)
	}
	if !scaling || l.drift.X != 0 {
		shift = times(vec(c.size), l.drift).Scale(-0.5)
	}
	for i, p := range c.stack(l, tiles, set.tile) {
		if i == 0 && whole {
			p.area = p.area.Union(image.Rectangle{Max: cellOf(c.size.Sub(image.Pt(1, 1)), set.tile).Add(image.Pt(1, 1))})
		}
		if !c.spend(l.node, p.area) {
			return nil
		}
		tilemap := c.tilemap(set, p)
		maps.Copy(tilemap, l.look(p.opacity))
		levels.SetIf(tilemap, "parallax", levels.Pair(spatial.Vec{X: 1, Y: 1}.Sub(l.drift)), [2]float64{1, 1})
		children = append(children, &levels.Entity{Components: fields{"Transform": levels.Transform(shift, 0), "Tilemap": tilemap}})
	}
	return children
}

// scaledArt draws each tile as a Sprite, since a Tilemap has no scale.
func (c *converter) scaledArt(l *layer, set *tileset, tiles []tile) (children []*levels.Entity) {
	scale := max(0.01, 1-l.drift.X)
	for _, t := range tiles {
		source, inset := set.cut(t)
		sprite := l.look(t.opacity)
		sprite["image"], sprite["source"], sprite["scale"], sprite["drift"] = c.Job.Link(set.path), rectangle(source), levels.Tidy(scale), levels.Pair(l.drift)
		levels.SetIf(sprite, "flipX", t.flips&view.FlipX != 0, false)
		levels.SetIf(sprite, "flipY", t.flips&view.FlipY != 0, false)
		middle := vec(t.at.Add(inset).Add(l.offset)).Add(vec(source.Size()).Scale(0.5)).Scale(scale)
		children = append(children, &levels.Entity{Components: fields{"Transform": levels.Transform(middle.Sub(vec(l.offset)), 0), "Sprite": sprite}})
	}
	return children
}

// cut returns a tile's part of the image, which is less than a whole tile at the image's edge, and how far that part
// then lies from the tile's corner.
func (set *tileset) cut(t tile) (source image.Rectangle, inset image.Point) {
	source = image.Rect(0, 0, set.tile, set.tile).Add(t.source).Intersect(image.Rectangle{Max: set.size})
	if t.flips&view.FlipX != 0 {
		inset.X = set.tile - source.Dx()
	}
	if t.flips&view.FlipY != 0 {
		inset.Y = set.tile - source.Dy()
	}
	return source, inset
}

// readTiles returns a layer's tiles, from the lowest up, but for those that lie outside the level.
func (c *converter) readTiles(l *layer) (set *tileset, tiles []tile) {
	list := l.get(l.tilesKey())
	if !list.given() || list.Raw() == "[" && list.Size() == 1 {
		return nil, nil
	}
	if set = c.tilesetOf(l); set == nil {
		return nil, nil
	}
	pivot := spatial.Vec{X: c.number(l.def, "tilePivotX", 0, 0, 1), Y: c.number(l.def, "tilePivotY", 0, 0, 1)}
	var shifts [4]image.Point
	for flips := range shifts {
		shifts[flips] = l.shift(pivot, set.tile, flips)
	}
	visible, faults, lost := image.Rectangle{Max: c.size}.Sub(l.offset), len(c.Scene.Faults), false
	tiles = make([]tile, 0, list.Len())
	for n := range c.objects(l.node, l.tilesKey()) {
		flips := c.optional(n, "f", 0, 3)
		t := tile{
			at: round(c.pair(n, "px")).Add(shifts[flips]), source: round(c.pair(n, "src")), opacity: c.number(n, "a", 1, 0, 1),
			flips: view.Tile(flips&1)*view.FlipX | view.Tile(flips>>1)*view.FlipY,
		}
		switch {
		case len(c.Scene.Faults) > faults: // the others are likely to have the same
			return nil, nil
		case !t.source.In(image.Rectangle{Max: set.size}):
			lost = true
		case image.Rect(0, 0, set.tile, set.tile).Add(t.at).Overlaps(visible):
			tiles = append(tiles, t)
		}
	}
	if lost {
		c.warn(l.node, "some tiles lie outside %s, which is %d by %d, and are not drawn", set.path, set.size.X, set.size.Y)
	}
	return set, tiles
}

func (c *converter) tilesetOf(l *layer) *tileset {
	if !l.get("__tilesetDefUid").given() {
		c.warn(l.node, "the layer has no tileset, so its tiles are not drawn")
		return nil
	}
	set, builtIn := c.tileset(l.node, "__tilesetDefUid")
	if builtIn {
		c.warn(l.node, "tiles of LDtk's built-in icons are not drawn")
	} else if set != nil && c.saysMore(set.def) {
		c.warn(set.def, "a tileset's enum tags and custom data are not carried over; paint solids and triggers in an IntGrid")
	}
	return set
}

func (c *converter) saysMore(tileset node) (more bool) {
	for tag := range c.objects(tileset, "enumTags") {
		more = more || tag.get("tileIds").given() && tag.get("tileIds").Size() > 1
	}
	for range c.objects(tileset, "customData") {
		more = true
	}
	return more
}

// shift is from the place that the file gives a tile to its top left corner.
func (l *layer) shift(pivot spatial.Vec, size, flips int) image.Point {
	grid, flipped := float64(l.grid), spatial.Vec{X: float64(flips & 1), Y: float64(flips >> 1)}
	shift := flipped.Scale(grid - float64(size))
	if l.kind != "Tiles" {
		return round(shift.Add(pivot.Scale(grid)))
	}
	// The editor takes the pivot's x for both axes of the cell, and mirrors a tile about its pivot.
	toPivot := times(pivot, flipped.Scale(2).Sub(spatial.Vec{X: 1, Y: 1})).Scale(float64(size))
	return round(shift.Add(spatial.Vec{X: pivot.X, Y: pivot.X}.Scale(grid)).Add(toPivot))
}

func rectangle(r image.Rectangle) fields {
	return fields{"x": r.Min.X, "y": r.Min.Y, "width": r.Dx(), "height": r.Dy()}
}
