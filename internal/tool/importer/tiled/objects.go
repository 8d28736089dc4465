package tiled

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/internal/asset/fonts/pixelfont"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// object is an object of a map or of a tile, with what it takes from its template.
type object struct {
	at          place
	id          int
	name, class string
	// kind is the tag of its shape, "tile", or "" for a rectangle.
	kind string
	// anchor is its x and y: the point that it turns about.
	anchor, size spatial.Vec
	rotation     float64
	points       []spatial.Vec
	text         *element
	template     *template
	// plane is what its size is measured on. Its anchor and points are in pixels.
	plane plane

	gid uint32
	// set is nil for an object that shows no tile, or none that can be used.
	set    *tileset
	tileID int
	// alignment is the point of the picture that is at the anchor.
	alignment string

	entity     *levels.Entity
	lineIsUsed bool
}

type template struct {
	object   *element
	tilesets []tilesetUse
	// problem is why it cannot be used, if so, and reported that an object of the map has said so.
	problem  string
	reported bool
}

func (c *converter) readObjects(l *layer) {
	for _, e := range l.at.all("object") {
		if c.stopped() {
			return
		}
		what := "object " + strings.TrimSpace(e.attr("id"))
		if name := e.attr("name"); name != "" {
			what = strings.TrimSpace(what) + " " + quote(name)
		}
		o := c.readObject(l.at.within(e, strings.TrimSpace(what)), c.grid.plane)
		o.anchor = o.anchor.Add(l.offset)
		o.entity = &levels.Entity{Components: fields{}, From: o.at.place()}
		if l.objects = append(l.objects, o); o.id != 0 && c.objects[o.id] == nil {
			c.objects[o.id] = o
		}
	}
}

// nameObjects gives each object its name, before any name is made up.
func (c *converter) nameObjects(layers []*layer) {
	var repeats []*object
	for _, l := range layers {
		for _, o := range l.objects {
			if c.Names[o.name] {
				repeats = append(repeats, o)
			} else if o.name != "" {
				o.entity.Name, c.Names[o.name] = o.name, true
			}
		}
	}
	examples := map[string]string{}
	for _, o := range repeats {
		o.entity.Name = c.NewName(o.name, o.id)
		examples[o.name] = cmp.Or(examples[o.name], o.entity.Name)
		c.warn(o.at, "the name %s is used more than once; each later object has its id added, as in %s", quote(o.name), quote(examples[o.name]))
	}
	for _, l := range layers {
		c.Names[l.at.attr("name")] = true
	}
}

func (c *converter) template(at place) *template {
	name, err := c.Job.Resolve(at.file, at.attr("template"))
	if err != nil {
		c.fault(at, "the template %v", err)
		return &template{}
	}
	if c.templates[name] == nil {
		t := &template{}
		c.templates[name] = t
		if root, problem := c.open(name, "template"); root == nil {
			t.problem = problem
		} else if t.object = root.child("object"); t.object == nil {
			t.problem = "the template " + name + " has no object"
		} else {
			t.tilesets = c.readTilesets(place{element: root})
		}
	}
	t := c.templates[name]
	if t.problem != "" && !t.reported {
		c.fault(at, "%s", t.problem)
		t.reported = c.tilesetsOpen == 0 // The faults of a tile may never count.
	}
	return t
}

// given returns where an attribute is to be read: in the object, or else in its template.
func (o *object) given(name string) place {
	if o.at.attr(name) == "" && o.template.object != nil {
		return place{o.template.object, o.at.what}
	}
	return o.at
}

func (c *converter) readObject(at place, on plane) *object {
	o := &object{at: at, id: c.whole(at, "id", 0), template: &template{}}
	if at.attr("template") != "" {
		o.template = c.template(at)
	}
	number := func(name string) float64 { return c.number(o.given(name), name, 0) }
	o.name, o.class = o.given("name").attr("name"), cmp.Or(at.class(), o.template.object.class())
	o.anchor = on.point(spatial.Vec{X: c.number(at, "x", 0), Y: c.number(at, "y", 0)})
	o.size, o.rotation = spatial.Vec{X: number("width"), Y: number("height")}, number("rotation")
	if base := (place{o.template.object, at.what}); o.size == (spatial.Vec{}) {
		o.size = spatial.Vec{X: c.number(base, "width", 0), Y: c.number(base, "height", 0)}
	}
	kinds := []string{"ellipse", "capsule", "point", "polygon", "polyline", "text"}
	c.warnOfOthers(at, kinds...)
	for _, from := range []*element{o.template.object, at.element} {
		for _, kind := range kinds {
			if e := from.child(kind); e != nil {
				o.kind, o.text, o.points = kind, e, c.points(place{e, at.what})
			}
		}
	}
	for i, point := range o.points {
		o.points[i] = on.vector(point)
	}
	// Pictures and texts stand upright.
	if c.readObjectTile(o); o.kind != "tile" && o.kind != "text" {
		o.plane = on
	} else if o.set != nil {
		o.alignment = o.set.at.word("objectalignment")
		if o.alignment == "" || o.alignment == "unspecified" {
			if o.alignment = "bottomleft"; on.isIsometric() {
				o.alignment = "bottom"
			}
		}
	}
	return o
}

func (c *converter) readObjectTile(o *object) {
	text, tilesets := o.at.word("gid"), c.tilesets
	if text == "" || text == "0" {
		text, tilesets = o.template.object.word("gid"), o.template.tilesets
	}
	gid, ok := parseGID(cmp.Or(text, "0"))
	if !ok {
		c.fault(o.at, "%s is not a tile's number", quote(text))
	}
	// A tile's own collision shapes are read before the map has its tilesets, and show no tiles.
	if gid&idBits == 0 || c.tilesetsOpen > 0 {
		return
	}
	o.kind, o.gid = "tile", gid
	if use, id, found := c.findTile(tilesets, gid, o.at, func() string { return "" }); found {
		size := vec(use.sizeOf(id))
		o.set, o.tileID, o.size = use.tileset, id, spatial.Vec{X: cmp.Or(o.size.X, size.X), Y: cmp.Or(o.size.Y, size.Y)}
		if t := use.tiles[id]; t != nil {
			o.class = cmp.Or(o.class, t.at.class())
		}
	}
}

func (c *converter) points(at place) (points []spatial.Vec) {
	for text := range strings.FieldsSeq(at.attr("points")) {
		x, y, _ := strings.Cut(text, ",")
		var p [2]float64
		for i, part := range [...]string{x, y} {
			var err error
			if p[i], err = strconv.ParseFloat(part, 64); err != nil || !(math.Abs(p[i]) <= spatial.MaxMagnitude) {
				c.fault(at, "%s is not a point: it must be two numbers within 10,000,000", quote(text))
				return nil
			}
		}
		points = append(points, spatial.Vec{X: p[0], Y: p[1]})
	}
	return points
}

func (o *object) isLine() bool { return o.kind == "polygon" || o.kind == "polyline" }

// isPoint is also true of a shape that was made with a click and no drag.
func (o *object) isPoint() bool { return o.kind == "point" || !o.isLine() && o.size == spatial.Vec{} }

// center is where the object's Transform goes.
func (o *object) center() spatial.Vec {
	if o.isLine() || o.isPoint() {
		return o.anchor
	}
	toCenter := spatial.Vec{X: 0.5, Y: 0.5}
	if alignment := o.alignment; o.set != nil {
		side := func(low, high bool) float64 {
			if low {
				return 0.5
			} else if high {
				return -0.5
			}
			return 0
		}
		toCenter.X = side(strings.HasSuffix(alignment, "left"), strings.HasSuffix(alignment, "right"))
		toCenter.Y = side(strings.HasPrefix(alignment, "top"), strings.HasPrefix(alignment, "bottom"))
	}
	return o.anchor.Add(o.plane.vector(stretch(o.size, toCenter)).Rotate(o.rotation))
}

func (c *converter) convertObjects(l *layer) {
	objects := slices.Clone(l.objects)
	if l.at.word("draworder") != "index" {
		slices.SortStableFunc(objects, func(a, b *object) int { return cmp.Compare(a.anchor.Y, b.anchor.Y) })
	}
	inherited := l.properties
	for _, o := range objects {
		c.convertObject(o, l, inherited)
		c.Entities = append(c.Entities, o.entity)
		if c.spent += defCost * (1 + len(inherited) + len(o.points)); !c.withinBudget(o.at) || c.stopped() {
			return
		}
	}
	if len(objects) == 0 {
		c.warnOfProperties(l.at)
	}
}

func (c *converter) convertObject(o *object, l *layer, inherited []levels.Property) {
	e := o.entity
	base := c.PickPrefab(e, "class", o.class)
	s := levels.Setter{Scene: c.Scene, Entity: e, Center: o.center(), Shaped: true}
	for _, p := range inherited {
		s.Apply(p)
	}
	// A layer says how its objects look and collide, but gives no picture or shape to one that has none.
	for component, has := range map[string]bool{"Sprite": o.set != nil, "Text": o.kind == "text", "Collider": !o.isPoint() && o.kind != "text"} {
		if !has && base[component] == nil && e.Field(component, "image") == nil && e.Field(component, "shape") == nil && e.Field(component, "text") == nil {
			delete(e.Components, component)
		}
	}
	var own []levels.Property
	if o.set != nil && o.set.tiles[o.tileID] != nil {
		own = properties(o.set.tiles[o.tileID].at)
	}
	own = slices.Concat(own, properties(place{o.template.object, o.at.what}), properties(o.at))
	c.spent += defCost * len(own)
	for _, p := range own {
		s.Apply(p)
	}
	s.Finish()

	hidden := !c.flag(o.given("visible"), "visible", true)
	look := l.look(max(0, min(1, c.number(o.given("opacity"), "opacity", 1))), hidden)
	switch {
	case o.kind == "text":
		c.addText(o, l, look)
	case o.set != nil:
		c.addTileColliders(o, base)
	default:
		c.addColliders(o)
	}
	if own, ok := e.Components["Collider"].(fields); ok && own["shape"] == nil && base["Collider"] == nil && onlySurface(own) {
		if delete(e.Components, "Collider"); own["solid"] == true {
			c.warn(o.at, "the property \"solid\" is not carried over: the object has no shape")
		}
	}
	c.addSprite(o, l, base, look)
	for component, keys := range map[string][]string{"Shape": {"layer", "hidden", "ySort"}, "Text": {"layer", "hidden"}} {
		if base[component] != nil || e.Components[component] != nil {
			e.Fill(component, levels.Stacked(look, base[component], keys...))
		}
	}
	e.Fill("Transform", levels.Transform(o.center(), o.rotation))
}

// onlySurface reports whether a Collider has no more than the plain properties "solid" and "oneWay" give it.
func onlySurface(collider fields) bool {
	for key := range collider {
		if key != "solid" && key != "oneWay" {
			return false
		}
	}
	return len(collider) > 0
}

func (c *converter) addColliders(o *object) {
	e := o.entity
	solid := e.Field("Collider", "solid") == true
	shapes := c.outline(o, solid)
	if o.kind == "polyline" && solid {
		o.lineIsUsed = true
	}
	tiles := make([]tileShape, len(shapes))
	for i, s := range shapes {
		tiles[i].shape = s
	}
	collide(e, tiles)
}

// collide gives an entity the first shape, and a child for each other. A shape that its properties name wins.
func collide(e *levels.Entity, shapes []tileShape) {
	given, set := e.Components["Collider"]
	own, _ := given.(fields)
	if set && own == nil || len(shapes) == 0 {
		return
	}
	if named, ok := own["shape"].(string); ok && !strings.EqualFold(named, shapes[0].collider()["shape"].(string)) {
		return
	}
	for i, s := range shapes {
		collider := s.collider()
		maps.Copy(collider, s.surface)
		if collider["oneWay"] == true && collider["solid"] == nil {
			collider["solid"] = true
		}
		if i == 0 {
			e.Fill("Collider", collider)
			continue
		}
		for _, key := range []string{"solid", "oneWay", "layer", "slippery"} {
			levels.SetIf(collider, key, own[key], nil)
		}
		e.Children = append(e.Children, &levels.Entity{Components: fields{"Transform": fields{}, "Collider": collider}})
	}
}

func (c *converter) addText(o *object, l *layer, look fields) {
	at := place{o.text, o.at.what}
	color := c.color(at, "color", rgba{0, 0, 0, 1})
	if opacity, ok := look["opacity"].(float64); ok {
		color[3] *= opacity
	}
	text := fields{"text": o.text.text, "color": color.String(), "align": "left", "width": max(0, levels.Tidy(o.size.X))}
	if align := at.word("halign"); align == "center" || align == "right" {
		text["align"] = align
	}
	// A pixel font is crisp only at whole sizes.
	size := c.number(at, "pixelsize", 16)
	levels.SetIf(text, "scale", max(1, min(64, math.Round(size/pixelfont.LineHeight))), 1)
	o.entity.Fill("Text", text)
	styled := slices.ContainsFunc([]string{"bold", "italic", "underline", "strikeout"}, func(style string) bool { return c.flag(at, style, false) })
	if styled || at.attr("fontfamily") != "" {
		c.warn(o.at, "a text's font and style are not carried over: it is drawn in the game's font")
	}
	// In a box that fits the text, every alignment is the same.
	if lines := 1 + strings.Count(o.text.text, "\n"); at.word("valign") != "center" && o.size.Y > 2*size*float64(lines) {
		c.warn(o.at, "a text's vertical alignment is not carried over: it is drawn about the middle of its box")
	}
	if o.rotation != 0 || l.drift() != (spatial.Vec{}) {
		c.warn(o.at, "a text's rotation and parallax are not drawn")
	}
}
