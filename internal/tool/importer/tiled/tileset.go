package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// idBits leaves a tile's number without its flips.
const idBits = hexRotation - 1

// tileset is a sheet or a collection of images.
type tileset struct {
	at place
	// problem is why none of it can be used, if so. It is reported where the map uses it.
	problem  string
	reported bool

	sheet           *picture
	size            image.Point // of a tile of the sheet
	margin, spacing int
	count           int
	offset          image.Point
	tiles           map[int]*tile
}

// tile is one that its tileset says more about.
type tile struct {
	at      place
	picture *picture
	source  image.Rectangle
	frames  []frame
	shapes  []tileShape
	// def is the tile as a Tilemap lists it, once one has.
	def      fields
	reported bool
}

type frame struct{ id, milliseconds int }

// tileShape is a collider of a tile, in the pixels of its picture.
type tileShape struct {
	shape
	surface fields
}

// tilesetUse is a tileset with the numbers that a map or a template gives it.
type tilesetUse struct {
	*tileset
	first int
}

func (c *converter) readTilesets(in place) (uses []tilesetUse) {
	for _, e := range in.all("tileset") {
		at := place{e, "tileset " + quote(cmp.Or(e.attr("name"), e.attr("source")))}
		uses = append(uses, tilesetUse{c.tileset(at), c.whole(at, "firstgid", 1)})
	}
	slices.SortStableFunc(uses, func(a, b tilesetUse) int { return a.first - b.first })
	return uses
}

func (c *converter) tileset(at place) *tileset {
	if at.attr("source") == "" {
		return c.readTileset(at)
	}
	name, err := c.Job.Resolve(at.file, at.attr("source"))
	if err != nil {
		return &tileset{at: at, problem: "the tileset " + err.Error()}
	}
	if c.external[name] == nil {
		if root, problem := c.open(name, "tileset"); root == nil {
			c.external[name] = &tileset{at: at, problem: problem}
		} else {
			c.external[name] = c.readTileset(place{root, "tileset " + quote(root.attr("name"))})
		}
	}
	return c.external[name]
}

func (c *converter) readTileset(at place) *tileset {
	c.tilesetsOpen++
	defer func() { c.tilesetsOpen-- }()
	set := &tileset{at: at, tiles: map[int]*tile{}}
	offset := place{at.child("tileoffset"), at.what}
	set.offset = image.Pt(c.whole(offset, "x", anySign), c.whole(offset, "y", anySign))
	if sheet := at.child("image"); sheet != nil {
		c.readSheet(set, place{sheet, at.what})
	}
	c.warnOfOthers(at, "image", "tile", "tileoffset", "grid", "wangsets", "terraintypes", "transformations", "editorsettings")
	c.warnOfClass(at, at.attr("class"))
	c.warnOfProperties(at)
	for _, e := range at.all("tile") {
		if c.stopped() {
			break
		}
		id := c.whole(at.within(e, "a tile"), "id", 0)
		set.tiles[id] = c.readTile(at.within(e, fmt.Sprintf("tile %d", id)))
	}
	for _, id := range slices.Sorted(maps.Keys(set.tiles)) {
		t := set.tiles[id]
		for _, f := range t.frames {
			if !set.has(f.id) && set.has(id) && set.problem == "" {
				c.fault(t.at, "its animation shows tile %d, which the tileset does not have", f.id)
			}
		}
	}
	return set
}

func (c *converter) readSheet(set *tileset, at place) {
	set.size = image.Pt(c.whole(set.at, "tilewidth", 1), c.whole(set.at, "tileheight", 1))
	set.margin, set.spacing = c.whole(set.at, "margin", 0), c.whole(set.at, "spacing", 0)
	set.sheet = c.picture(at)
	if set.problem = set.sheet.problem; set.problem != "" {
		set.problem = set.at.what + ": " + set.problem
		return
	}
	across := func(length, cell int) int { return max(0, (length-set.margin+set.spacing)/(cell+set.spacing)) }
	columns := across(set.sheet.size.X, set.size.X)
	set.count = columns * across(set.sheet.size.Y, set.size.Y)
	if was := c.whole(set.at, "columns", 0); was != 0 && was != columns {
		c.warn(set.at, "the image %s now has %d columns, not %d, so tiles may be wrong; open the map in Tiled, which offers to adjust them",
			at.attr("source"), columns, was)
	}
}

func (c *converter) readTile(at place) *tile {
	t := &tile{at: at}
	if e := at.child("image"); e != nil {
		t.picture = c.picture(place{e, at.what})
		corner := image.Pt(c.whole(at, "x", 0), c.whole(at, "y", 0))
		size := image.Pt(cmp.Or(c.whole(at, "width", 0), t.picture.size.X), cmp.Or(c.whole(at, "height", 0), t.picture.size.Y))
		t.source = image.Rectangle{Min: corner, Max: corner.Add(size)}
		if t.picture.problem == "" && !t.source.In(image.Rectangle{Max: t.picture.size}) {
			c.fault(at, "it reaches outside its image, which is %d by %d", t.picture.size.X, t.picture.size.Y)
		}
	}
	for _, e := range at.child("animation").all("frame") {
		step := place{e, at.what}
		t.frames = append(t.frames, frame{c.whole(step, "tileid", 0), max(1, c.whole(step, "duration", 0))})
	}
	for _, e := range at.child("objectgroup").all("object") {
		c.readTileShape(t, place{e, at.what})
	}
	return t
}

func (c *converter) readTileShape(t *tile, at place) {
	o := c.readObject(at)
	surface := fields{}
	for _, p := range properties(t.at) {
		c.surface(surface, p)
	}
	for _, p := range properties(at) {
		if !c.surface(surface, p) && !p.IsNote() {
			c.Warn(p.At, "the property %s of a collision shape is not carried over", quote(p.Name))
		}
	}
	shapes := c.outline(o, true)
	if len(shapes) == 0 && o.isPoint() {
		c.warn(at, "a point among a tile's collision shapes is not carried over")
	}
	for _, s := range shapes {
		t.shapes = append(t.shapes, tileShape{s.placed(o.center(), o.rotation), surface})
	}
}

// surface reads a property that says what a tile's solid is like, and reports whether it is one.
func (c *converter) surface(into fields, p levels.Property) bool {
	switch name := strings.TrimPrefix(strings.ToLower(p.Name), "collider."); {
	case name == "solid" || name == "oneway":
		value, ok := p.Boolean()
		if ok {
			into[strings.Replace(name, "way", "Way", 1)] = value
		}
		return ok
	case strings.EqualFold(p.Name, "Collider.layer"):
		into["layer"] = p.Value
		return true
	}
	return false
}

func (set *tileset) has(id int) bool {
	return id < set.count || set.tiles[id] != nil && set.tiles[id].picture != nil
}

// sizeOf returns the size of a tile's picture.
func (set *tileset) sizeOf(id int) image.Point {
	if t := set.tiles[id]; t != nil && t.picture != nil {
		return t.source.Size()
	}
	return set.size
}

// findTile returns the tileset of a tile that a layer or an object uses, or reports why there is none.
func (c *converter) findTile(uses []tilesetUse, gid uint32, user place, where func() string) (use tilesetUse, id int, ok bool) {
	number := int(gid & idBits)
	i := sort.Search(len(uses), func(i int) bool { return uses[i].first > number }) - 1
	if i < 0 {
		c.fault(user, "tile %d%s is out of range: no tileset has it", number, where())
		return use, 0, false
	}
	use, id = uses[i], number-uses[i].first
	switch {
	case use.problem != "":
		if !use.reported {
			use.reported = true
			c.fault(user, "%s", use.problem)
		}
		return use, id, false
	case !use.has(id):
		c.fault(user, "tile %d%s is out of range: %s has no tile %d", number, where(), use.at.what, id)
		return use, id, false
	}
	if t := use.tiles[id]; t != nil {
		for _, f := range append([]frame{{id: id}}, t.frames...) {
			if !use.has(f.id) || !c.usable(use.tiles[f.id], user) {
				return use, id, false
			}
		}
	}
	return use, id, true
}

func (c *converter) usable(t *tile, user place) bool {
	if t == nil || t.picture == nil || t.picture.problem == "" {
		return true
	}
	if !t.reported {
		t.reported = true
		c.fault(user, "%s", strings.TrimPrefix(t.at.what+": "+t.picture.problem, user.what+": "))
	}
	return false
}

// reportUnusedProblems reports the missing files that no layer or object came upon.
func (c *converter) reportUnusedProblems() {
	for _, use := range c.tilesets {
		if use.problem != "" && !use.reported {
			use.reported = true
			c.fault(use.at, "%s", strings.TrimPrefix(use.problem, use.at.what+": "))
		}
		for _, id := range slices.Sorted(maps.Keys(use.tiles)) {
			c.usable(use.tiles[id], use.tiles[id].at)
		}
	}
}

// describe returns a tileset as a Tilemap lists it, for a layer that uses some of its tiles.
func (c *converter) describe(use tilesetUse, used map[int]bool) fields {
	set := fields{"first": use.first}
	levels.SetIf(set, "offset", [2]int{use.offset.X, use.offset.Y}, [2]int{})
	if use.sheet != nil {
		set["image"], set["tileWidth"], set["tileHeight"] = c.Job.Link(use.sheet.path), use.size.X, use.size.Y
		levels.SetIf(set, "margin", use.margin, 0)
		levels.SetIf(set, "spacing", use.spacing, 0)
	}
	listed := maps.Clone(used)
	for id := range used {
		if t := use.tiles[id]; t != nil {
			for _, f := range t.frames {
				listed[f.id] = true
			}
			c.warnOfTile(t)
		}
		if use.at.word("tilerendersize") == "grid" && use.sizeOf(id) != c.cell {
			c.warn(use.at, "the tile render size \"grid\" is not carried over: tiles are drawn at their own size")
		}
	}
	var defs []fields
	for _, id := range slices.Sorted(maps.Keys(use.tiles)) {
		// All of a sheet is listed, for Go code to paint with. A collection's other images are not fetched.
		t := use.tiles[id]
		if !listed[id] && (t.picture != nil || id >= use.count) {
			continue
		}
		def := c.define(use.tileset, id)
		if !used[id] && !use.animatesInSheet(t) {
			def = maps.Clone(def)
			delete(def, "animation")
		}
		if len(def) > 1 {
			defs = append(defs, def)
			c.spent += defCost * (1 + len(t.frames) + len(t.shapes))
		}
	}
	if defs != nil {
		set["tiles"] = defs
	}
	return set
}

func (set *tileset) animatesInSheet(t *tile) bool {
	return !slices.ContainsFunc(t.frames, func(f frame) bool {
		return f.id >= set.count || set.tiles[f.id] != nil && set.tiles[f.id].picture != nil
	})
}

// warnOfTile names what a tile has that means nothing in a tile layer.
func (c *converter) warnOfTile(t *tile) {
	c.warnOfClass(t.at, t.at.class())
	for _, p := range properties(t.at) {
		if !c.surface(fields{}, p) && !p.IsNote() {
			c.Warn(p.At, "the property %s is not carried over where the tile is in a tile layer", quote(p.Name))
		}
	}
}

func (c *converter) define(set *tileset, id int) fields {
	t := set.tiles[id]
	if t.def != nil {
		return t.def
	}
	t.def = fields{"id": id}
	if t.picture != nil {
		t.def["image"] = c.Job.Link(t.picture.path)
		if t.source != (image.Rectangle{Max: t.picture.size}) {
			t.def["source"] = rectangle(t.source)
		}
	}
	var animation, shapes []fields
	for _, f := range t.frames {
		animation = append(animation, fields{"id": f.id, "seconds": float64(f.milliseconds) / 1000})
	}
	for _, s := range c.shapesOf(set, id) {
		if s.surface["solid"] != false {
			def := s.inTile()
			levels.SetIf(def, "oneWay", s.surface["oneWay"] == true, false)
			levels.SetIf(def, "layer", s.surface["layer"], nil)
			shapes = append(shapes, def)
		}
	}
	if animation != nil {
		t.def["animation"] = animation
	}
	if shapes != nil {
		t.def["shapes"] = shapes
	}
	return t.def
}

// shapesOf returns a tile's collision shapes, or all of it if it has none but is marked solid.
func (c *converter) shapesOf(set *tileset, id int) []tileShape {
	t := set.tiles[id]
	if t == nil {
		return nil
	}
	surface := fields{}
	for _, p := range properties(t.at) {
		c.surface(surface, p)
	}
	if len(t.shapes) > 0 || surface["solid"] != true && surface["oneWay"] != true {
		return t.shapes
	}
	size := vec(set.sizeOf(id))
	return []tileShape{{shape{center: size.Scale(0.5), size: size}, surface}}
}

func vec(p image.Point) spatial.Vec { return spatial.Vec{X: float64(p.X), Y: float64(p.Y)} }

func rectangle(r image.Rectangle) fields {
	return fields{"x": r.Min.X, "y": r.Min.Y, "width": r.Dx(), "height": r.Dy()}
}
