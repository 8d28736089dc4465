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
const idBits = 1<<28 - 1

// tileset is a sheet or a collection of images.
type tileset struct {
	at place
	flaws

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
	// surface and trigger are what its own properties say of its colliders.
	surface fields
	trigger []levels.Property
	// The flaws of its picture also count where it is only a frame of another tile.
	flaws
	ofPicture flaws
}

// frame lasts for ever if it has no milliseconds.
type frame struct{ id, milliseconds int }

// tileShape is a collider of a tile, in the pixels of its picture.
type tileShape struct {
	shape
	surface fields
	trigger []levels.Property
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
		return &tileset{at: at, flaws: flaws{problem: "the tileset " + err.Error()}}
	}
	if c.external[name] == nil {
		if root, problem := c.open(name, "tileset"); root == nil {
			c.external[name] = &tileset{at: at, flaws: flaws{problem: problem}}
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
	c.hold(&set.flaws, func() {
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
			set.tiles[id] = c.readTile(set, at.within(e, fmt.Sprintf("tile %d", id)))
		}
	})
	for id, t := range set.tiles {
		if i := slices.IndexFunc(t.frames, func(f frame) bool { return !set.has(f.id) }); i >= 0 && set.has(id) && !set.any() {
			c.hold(&t.flaws, func() { c.fault(t.at, "its animation shows tile %d, which the tileset does not have", t.frames[i].id) })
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

func (c *converter) readTile(set *tileset, at place) *tile {
	t, height := &tile{at: at, surface: fields{}}, set.size.Y
	if e := at.child("image"); e != nil {
		c.hold(&t.ofPicture, func() { c.readTilePicture(t, place{e, at.what}) })
		height = t.source.Dy()
	}
	own := properties(at)
	for _, p := range own {
		c.surface(t.surface, p)
	}
	t.trigger = c.triggerProperties(own)
	c.hold(&t.flaws, func() {
		for _, e := range at.child("animation").all("frame") {
			step := place{e, at.what}
			f := frame{c.whole(step, "tileid", 0), c.whole(step, "duration", 0)}
			if t.frames = append(t.frames, f); f.milliseconds == 0 {
				break // Tiled never shows the rest.
			}
		}
		for _, e := range at.child("objectgroup").all("object") {
			c.readTileShape(t, place{e, at.what}, c.shapePlane(set, height))
		}
	})
	return t
}

func (c *converter) readTilePicture(t *tile, at place) {
	t.picture = c.picture(at)
	corner := image.Pt(c.whole(t.at, "x", 0), c.whole(t.at, "y", 0))
	size := image.Pt(cmp.Or(c.whole(t.at, "width", 0), t.picture.size.X), cmp.Or(c.whole(t.at, "height", 0), t.picture.size.Y))
	t.source = image.Rectangle{Min: corner, Max: corner.Add(size)}
	if t.picture.problem != "" {
		t.ofPicture.problem = t.at.what + ": " + t.picture.problem
	} else if !t.source.In(image.Rectangle{Max: t.picture.size}) {
		c.fault(t.at, "it reaches outside its image, which is %d by %d", t.picture.size.X, t.picture.size.Y)
	}
}

func (c *converter) readTileShape(t *tile, at place, on plane) {
	o := c.readObject(at, on)
	surface, trigger := maps.Clone(t.surface), slices.Clip(t.trigger)
	for _, p := range properties(at) {
		if c.sets(p, "Trigger") {
			trigger = append(trigger, p)
		} else if !c.surface(surface, p) && !p.IsNote() {
			c.Warn(p.At, "the property %s of a collision shape is not carried over", quote(p.Name))
		}
	}
	shapes := c.outline(o, true)
	if len(shapes) == 0 && o.isPoint() {
		c.warn(at, "a point among a tile's collision shapes is not carried over")
	}
	for _, s := range shapes {
		t.shapes = append(t.shapes, tileShape{s.placed(o.center(), o.rotation), surface, trigger})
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
	case !c.use(&use.flaws, user):
		return use, id, false
	case !use.has(id):
		c.fault(user, "tile %d%s is out of range: %s has no tile %d", number, where(), use.at.what, id)
		return use, id, false
	}
	t := use.tiles[id]
	if t == nil {
		return use, id, true
	}
	ok = c.use(&t.flaws, user)
	for _, f := range append([]frame{{id: id}}, t.frames...) {
		if shown := use.tiles[f.id]; shown != nil && !c.use(&shown.ofPicture, user) {
			ok = false
		}
	}
	return use, id, ok
}

func (set *tileset) animatesInSheet(t *tile) bool {
	return !slices.ContainsFunc(t.frames, func(f frame) bool {
		return f.id >= set.count || set.tiles[f.id] != nil && set.tiles[f.id].picture != nil
	})
}

// shapesOf returns a tile's collision shapes, or all of it if it has none but is marked solid.
func (set *tileset) shapesOf(id int) []tileShape {
	t := set.tiles[id]
	if t == nil {
		return nil
	}
	if len(t.shapes) > 0 || t.surface["solid"] != true && t.surface["oneWay"] != true {
		return t.shapes
	}
	size := vec(set.sizeOf(id))
	return []tileShape{{shape{center: size.Scale(0.5), size: size}, t.surface, t.trigger}}
}

func vec(p image.Point) spatial.Vec { return spatial.Vec{X: float64(p.X), Y: float64(p.Y)} }

func rectangle(r image.Rectangle) fields {
	return fields{"x": r.Min.X, "y": r.Min.Y, "width": r.Dx(), "height": r.Dy()}
}
