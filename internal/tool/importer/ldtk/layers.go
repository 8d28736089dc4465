package ldtk

import (
	"image"
	"math"
	"slices"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const (
	largestCell = 4096
	// mostCells bounds the work that a small file can ask for.
	mostCells = 4 * view.MaxTiles
)

// layer is a layer of one level.
type layer struct {
	node
	def        node
	name, kind string
	grid       int
	offset     image.Point
	opacity    float64
	hidden     bool
	// drift is the share of the camera's movement that the layer follows.
	drift spatial.Vec
	depth int // as a Sprite's layer
}

// readLayers returns a level's layers, from the bottom one up.
func (c *converter) readLayers(body node) (layers []*layer) {
	for n := range c.objects(body, "layerInstances") {
		name := c.name(n, "__identifier")
		n = n.named("layer", name)
		def, defined := c.definition(n, "layerDefUid", "layer", c.project.layers)
		if !defined {
			continue
		}
		layers = append(layers, &layer{
			node: n, def: def, name: name, kind: c.name(n, "__type"), grid: c.whole(n, "__gridSize", 1, largestCell),
			offset:  image.Pt(c.optional(n, "__pxTotalOffsetX", -largest, largest), c.optional(n, "__pxTotalOffsetY", -largest, largest)),
			opacity: c.number(n, "__opacity", 1, 0, 1), hidden: !c.flag(n, "visible", true),
			drift: spatial.Vec{X: c.number(def, "parallaxFactorX", 0, -1, 1), Y: c.number(def, "parallaxFactorY", 0, -1, 1)},
		})
	}
	// What a game spawns is on layer 0 unless it says otherwise, and belongs among the topmost entities.
	ground := slices.IndexFunc(layers, func(l *layer) bool { return l.kind == "Entities" })
	for i, l := range layers {
		l.depth = max(math.MinInt16+levels.LayerStep, min(math.MaxInt16, (ground-i)*levels.LayerStep))
	}
	slices.Reverse(layers)
	return layers
}

func (c *converter) addLayers(layers []*layer) {
	// LDtk exports no picture of a plain IntGrid, but a level with nothing else would be blank.
	sketch := !slices.ContainsFunc(layers, func(l *layer) bool { return l.get(l.tilesKey()).Exists() && l.get(l.tilesKey()).Size() > 1 })
	for _, l := range layers {
		if c.stopped() {
			return
		}
		switch l.kind {
		case "Entities":
			c.addActors(l)
		case "IntGrid":
			c.addIntGrid(l, sketch)
		case "Tiles", "AutoLayer":
			c.addTileLayer(l)
		default:
			c.warn(l.node, "a layer of the type %s is not carried over", suggest.Quote(l.kind))
		}
	}
}

func (c *converter) addLayer(l *layer, tilemap fields) *levels.Entity {
	e := &levels.Entity{Name: c.NewName("layer:"+l.name, 2), From: l.place(), Components: fields{"Transform": levels.Transform(vec(l.offset), 0), "Tilemap": tilemap}}
	c.Entities = append(c.Entities, e)
	return e
}

// addTileLayer puts the lowest tiles on the layer's own entity where it can, so that SetTile finds them there.
func (c *converter) addTileLayer(l *layer) {
	e, still := c.addLayer(l, fields{"tileWidth": l.grid, "tileHeight": l.grid}), l.drift == spatial.Vec{}
	if e.Children = c.art(l, still); still && len(e.Children) > 0 {
		e.Components["Tilemap"], e.Children = e.Children[0].Components["Tilemap"], e.Children[1:]
	}
}

// look returns the fields that Tilemap and Sprite have in common.
func (l *layer) look(opacity float64) fields {
	f := fields{}
	levels.SetIf(f, "layer", l.depth, 0)
	levels.SetIf(f, "opacity", levels.Tidy(l.opacity*opacity), 1)
	levels.SetIf(f, "hidden", l.hidden, false)
	return f
}

// spend asks leave to hold an area's cells.
func (c *converter) spend(at node, area image.Rectangle) bool {
	if c.stopped() || !c.fits(at, area) {
		return false
	}
	if c.cells += int64(area.Dx()) * int64(area.Dy()); c.cells > mostCells {
		c.fault(at, "up to here, the level holds more than the limit of %d cells, counting each stacked tile's", mostCells)
	}
	return c.cells <= mostCells
}

func (c *converter) fits(at node, area image.Rectangle) bool {
	fits := int64(area.Dx())*int64(area.Dy()) <= view.MaxTiles
	if !fits {
		c.fault(at, "%d by %d cells is more than the limit of %d for a layer", area.Dx(), area.Dy(), view.MaxTiles)
	}
	return fits
}
