package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const (
	// mostCells bounds the work that a small file of compressed layers can ask for. A tile's description costs defCost.
	mostCells, defCost = 4 * view.MaxTiles, 32
	// regionSize is the side of the pieces into which a layer is cut if its chunks lie far apart.
	regionSize = 256
)

// layer is a tile, object or image layer, with what it inherits from its groups.
type layer struct {
	at       place
	depth    int // as a Sprite's layer
	offset   spatial.Vec
	parallax spatial.Vec
	opacity  float64
	tint     rgba
	hidden   bool
	objects  []*object

	// trigger has the properties that make triggers of its tiles, and properties the rest.
	trigger, properties []levels.Property
	// ySort sorts its tiles or objects among the sprites, as if they stood lift lower than they are drawn.
	ySort bool
	lift  float64
}

func isLayer(e *element) bool {
	return e.tag == "layer" || e.tag == "objectgroup" || e.tag == "imagelayer" || e.tag == "group"
}

func (c *converter) convertLayers() {
	layers := c.flatten(nil, layer{at: c.root, parallax: spatial.Vec{X: 1, Y: 1}, opacity: 1, tint: white()}, "")
	for _, l := range layers {
		if l.takeYSort(); l.hasObjects() {
			c.readObjects(l)
		}
	}
	c.nameObjects(layers)
	stack(layers)
	for _, l := range layers {
		switch {
		case c.stopped():
		case l.at.tag == "layer":
			c.convertTiles(l)
		case l.at.tag == "imagelayer":
			c.convertImage(l)
		default:
			c.convertObjects(l)
		}
	}
	for _, l := range layers {
		for _, o := range l.objects {
			if o.kind == "polyline" && !o.lineIsUsed {
				c.warn(o.at, "a polyline's points are not carried over, unless it is solid or a property such as Patrol.points refers to it")
			}
		}
	}
}

func (c *converter) flatten(layers []*layer, group layer, prefix string) []*layer {
	for _, e := range group.at.children {
		if !isLayer(e) {
			continue
		}
		at := place{e, "layer " + quote(prefix+e.attr("name"))}
		l := layer{
			at:       at,
			offset:   group.offset.Add(spatial.Vec{X: c.number(at, "offsetx", 0), Y: c.number(at, "offsety", 0)}),
			parallax: stretch(group.parallax, spatial.Vec{X: c.number(at, "parallaxx", 1), Y: c.number(at, "parallaxy", 1)}),
			opacity:  group.opacity * max(0, min(1, c.number(at, "opacity", 1))),
			tint:     group.tint.times(c.color(at, "tintcolor", white())),
			hidden:   !c.flag(at, "visible", true) || group.hidden,

			properties: properties(at),
		}
		c.warnOfClass(at, e.attr("class"))
		c.warnOfOthers(at, "data", "object", "image")
		if mode := e.word("mode"); mode != "" && mode != "normal" {
			c.warn(at, "the blend mode %s is not carried over", quote(mode))
		}
		if e.tag == "group" {
			c.warnOfProperties(at)
			layers = c.flatten(layers, l, strings.TrimPrefix(prefix+e.attr("name")+"/", "/"))
		} else {
			layers = append(layers, &l)
		}
	}
	return layers
}

// drift is the share of the camera's movement that the layer follows.
func (l *layer) drift() spatial.Vec { return spatial.Vec{X: 1, Y: 1}.Sub(l.parallax) }

// look returns the fields that Tilemap, Backdrop and Sprite have in common.
func (l *layer) look(opacity float64, hidden bool) fields {
	f := fields{}
	levels.SetIf(f, "layer", l.depth, 0)
	levels.SetIf(f, "opacity", levels.Tidy(l.opacity*opacity), 1)
	levels.SetIf(f, "tint", l.tint.String(), white().String())
	levels.SetIf(f, "hidden", l.hidden || hidden, false)
	levels.SetIf(f, "ySort", l.ySort, false)
	return f
}

// addLayer adds the entity of a tile or image layer.
func (c *converter) addLayer(l *layer, offset spatial.Vec, component string, own fields) {
	e := &levels.Entity{Name: c.NewName("layer:"+l.at.attr("name"), c.whole(l.at, "id", 0)), Components: fields{}, From: l.at.place()}
	s := levels.Setter{Scene: c.Scene, Entity: e}
	for _, p := range l.properties {
		if solid, ok := p.Boolean(); ok && component == "Tilemap" && p.Is("solid") {
			levels.SetIf(own, "solid", solid, false)
			if solid && len(l.trigger) > 0 {
				c.Warn(p.At, `the property "solid" is not carried over: the layer's Trigger makes triggers of all its tiles`)
			}
		} else {
			s.Apply(p)
		}
	}
	s.Finish()
	maps.Copy(own, l.look(1, false))
	levels.SetIf(own, "parallax", levels.Pair(l.parallax), [2]float64{1, 1})
	// A scene measures parallax from 0, 0, and the map from its own origin.
	e.Fill("Transform", levels.Transform(l.offset.Add(offset).Sub(stretch(c.origin, l.drift())), 0))
	e.Fill(component, own)
	c.Entities = append(c.Entities, e)
}

func (c *converter) convertImage(l *layer) {
	e := l.at.child("image")
	if e == nil || e.attr("source") == "" && e.child("data") == nil {
		c.warnOfProperties(l.at)
		return
	}
	p := c.picture(place{e, l.at.what})
	if p.problem != "" {
		c.fault(l.at, "%s", p.problem)
		return
	}
	backdrop := fields{"image": c.Job.Link(p.path)}
	levels.SetIf(backdrop, "repeatX", c.flag(l.at, "repeatx", false), false)
	levels.SetIf(backdrop, "repeatY", c.flag(l.at, "repeaty", false), false)
	// Before Tiled 0.15, x and y were the offset. Later versions keep them, and go by them only if there is no offsetx.
	old := spatial.Vec{X: c.number(l.at, "x", 0), Y: c.number(l.at, "y", 0)}
	if l.at.attr("offsetx") != "" {
		old = spatial.Vec{}
	} else if old != (spatial.Vec{}) {
		old.Y -= c.number(l.at, "offsety", 0)
	}
	c.addLayer(l, old, "Backdrop", backdrop)
}

// chunk is a rectangle of a layer's cells.
type chunk struct {
	area  image.Rectangle
	tiles []view.Tile
}

func (c *converter) convertTiles(l *layer) {
	chunks := c.readChunks(l)
	if len(chunks) == 0 {
		c.warnOfProperties(l.at)
	}
	c.takeTrigger(l)
	for _, region := range regions(chunks) {
		whole, ok := c.join(l, region)
		if !ok {
			return
		}
		all := &triggers{l.trigger, fields{}, map[string]string{}}
		tilesets, ok := c.tilesetsOf(l, whole, all)
		if !ok {
			return
		}
		tilemap := fields{
			"tileWidth": c.cell.X, "tileHeight": c.cell.Y, "tilesets": tilesets,
			"columns": whole.area.Dx(), "data": view.EncodeTiles(whole.tiles),
		}
		maps.Copy(tilemap, c.grid.fields)
		if len(all.byName) > 0 {
			tilemap["triggers"] = all.byName
		}
		if l.ySort {
			levels.SetIf(tilemap, "sortOffset", levels.Tidy(l.lift), 0)
		}
		corner := c.grid.corner
		if c.grid.isOrthogonal() { // Tiled draws the others from the top left, whatever the map says.
			levels.SetIf(tilemap, "order", c.renderOrder(), "rightDown")
			corner = stretch(spatial.Vec{X: c.number(l.at, "x", 0), Y: c.number(l.at, "y", 0)}, vec(c.cell))
		} else {
			whole.area = whole.area.Add(image.Pt(c.whole(l.at, "x", anySign), c.whole(l.at, "y", anySign)))
		}
		levels.SetIf(tilemap, "left", whole.area.Min.X, 0)
		levels.SetIf(tilemap, "top", whole.area.Min.Y, 0)
		c.addLayer(l, corner, "Tilemap", tilemap)
		c.bounds = c.bounds.Union(c.grid.box(whole.area))
	}
}

func (c *converter) renderOrder() string {
	order, known := map[string]string{
		"": "rightDown", "right-down": "rightDown", "right-up": "rightUp", "left-down": "leftDown", "left-up": "leftUp",
	}[c.root.word("renderorder")]
	if !known {
		c.fault(c.root, "there is no render order %s", quote(c.root.attr("renderorder")))
	}
	return order
}

// readChunks returns a layer of a fixed size as one chunk, and of an infinite one the chunks that have tiles.
func (c *converter) readChunks(l *layer) (chunks []chunk) {
	data, infinite := l.at.child("data"), c.flag(c.root, "infinite", false)
	parts := data.all("chunk")
	if parts == nil && (!infinite || data != nil && len(data.cells) > 0) {
		size := func(name string) int { return cmp.Or(c.whole(l.at, name, 0), c.whole(c.root, name, 0)) }
		whole, ok := c.readChunk(l.at, cmp.Or(data, &element{}), data, image.Rect(0, 0, size("width"), size("height")))
		if ok && len(whole.tiles) > 0 {
			chunks = append(chunks, whole)
		}
	}
	for _, e := range parts {
		at := place{e, l.at.what}
		corner := image.Pt(c.whole(at, "x", anySign), c.whole(at, "y", anySign))
		at = at.within(e, fmt.Sprintf("chunk at %d, %d", corner.X, corner.Y))
		area := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(c.whole(at, "width", 1), c.whole(at, "height", 1)))}
		if part, ok := c.readChunk(at, e, data, area); ok && slices.Max(part.tiles) != 0 {
			chunks = append(chunks, part)
		}
	}
	return chunks
}

func (c *converter) readChunk(at place, from, data *element, area image.Rectangle) (chunk, bool) {
	if !c.spend(at, area) {
		return chunk{}, false
	}
	// Tiled keeps this turn in a map that has stopped being hexagonal.
	ignored := view.Turn120
	if c.grid.hexagonal {
		ignored = 0
	}
	tiles, err := readCells(from, data, area.Dx(), area.Dy(), ignored)
	if err != nil {
		c.fault(at, "%v", err)
	}
	return chunk{area, tiles}, err == nil
}

func cellsIn(area image.Rectangle) int64 { return int64(area.Dx()) * int64(area.Dy()) }

// spend asks leave to hold an area's cells.
func (c *converter) spend(at place, area image.Rectangle) bool {
	switch cells := cellsIn(area); {
	case c.stopped():
	case cells > view.MaxTiles:
		c.fault(at, "%d by %d cells is more than the limit of %d for a layer", area.Dx(), area.Dy(), view.MaxTiles)
	default:
		c.spent += int(cells)
		return c.withinBudget(at)
	}
	return false
}

func (c *converter) withinBudget(at place) bool {
	if c.spent > mostCells {
		c.fault(at, "up to here, the map holds more than the limit of %d cells; an object, a property or a point counts as %d", mostCells, defCost)
	}
	return c.spent <= mostCells
}

func areaOf(chunks []chunk) (area image.Rectangle, filled int64) {
	for _, part := range chunks {
		area, filled = area.Union(part.area), filled+cellsIn(part.area)
	}
	return area, filled
}

// regions keeps a layer whole, unless most of it would be the emptiness between distant chunks.
func regions(chunks []chunk) (regions [][]chunk) {
	area, filled := areaOf(chunks)
	if len(chunks) > 0 && cellsIn(area) <= min(view.MaxTiles, 4*filled+1<<20) {
		return [][]chunk{chunks}
	}
	index := map[image.Point]int{}
	for _, part := range chunks {
		key := part.area.Min.Sub(area.Min).Div(regionSize)
		if _, known := index[key]; !known {
			index[key], regions = len(regions), append(regions, nil)
		}
		regions[index[key]] = append(regions[index[key]], part)
	}
	return regions
}

func (c *converter) join(l *layer, chunks []chunk) (whole chunk, ok bool) {
	if len(chunks) == 1 {
		return chunks[0], true
	}
	if whole.area, _ = areaOf(chunks); !c.spend(l.at, whole.area) {
		return whole, false
	}
	whole.tiles = make([]view.Tile, cellsIn(whole.area))
	for _, part := range chunks {
		corner, width := part.area.Min.Sub(whole.area.Min), part.area.Dx()
		for row := range part.area.Dy() {
			copy(whole.tiles[(corner.Y+row)*whole.area.Dx()+corner.X:], part.tiles[row*width:][:width])
		}
	}
	return whole, true
}

// tilesetsOf checks every tile, and describes the tilesets that they come from.
func (c *converter) tilesetsOf(l *layer, whole chunk, all *triggers) (described []fields, ok bool) {
	used, seen, last := map[tilesetUse]map[int]bool{}, map[view.Tile]bool{0: true}, view.Tile(0)
	for i, gid := range whole.tiles {
		if gid &= idBits; gid == last || seen[gid] {
			last = gid
			continue
		}
		seen[gid] = true
		use, id, found := c.findTile(c.tilesets, uint32(gid), l.at, func() string {
			return fmt.Sprintf(", at column %d of row %d,", whole.area.Min.X+i%whole.area.Dx(), whole.area.Min.Y+i/whole.area.Dx())
		})
		if !found {
			return nil, false
		}
		if used[use] == nil {
			used[use] = map[int]bool{}
		}
		used[use][id] = true
	}
	described = []fields{}
	for _, use := range c.tilesets {
		// An empty layer is there to be painted by Go code, with any sheet.
		if ids := used[use]; ids != nil || len(seen) == 1 && use.count > 0 && !use.any() {
			described = append(described, c.describe(use, ids, all))
			c.spent += defCost
			delete(used, use)
		}
	}
	return described, c.withinBudget(l.at)
}
