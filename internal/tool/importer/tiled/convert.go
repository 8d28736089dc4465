package tiled

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// fields is a JSON object in the making.
type fields = levels.Fields

// converter makes a scene of one map.
type converter struct {
	*levels.Scene
	ctx context.Context

	root      place
	cell      image.Point
	grid      grid
	origin    spatial.Vec     // of parallax
	bounds    image.Rectangle // in pixels
	tilesets  []tilesetUse
	external  map[string]*tileset
	templates map[string]*template
	pictures  map[string]*picture
	objects   map[int]*object
	spent     int
	elements  int
	// tilesetsOpen counts the tilesets that are being read.
	tilesetsOpen int
}

func newConverter(ctx context.Context, job *importer.Job) *converter {
	c := &converter{
		Scene: levels.NewScene(job), ctx: ctx,
		external: map[string]*tileset{}, templates: map[string]*template{}, pictures: map[string]*picture{}, objects: map[int]*object{},
	}
	c.Find = c.find
	return c
}

func (c *converter) fault(at place, format string, args ...any) { c.Fault(at.place(), format, args...) }
func (c *converter) warn(at place, format string, args ...any)  { c.Warn(at.place(), format, args...) }

func (c *converter) stopped() bool { return c.Full() || c.spent > mostCells || c.ctx.Err() != nil }

// warnOfOthers names the children of an element that this package has never heard of.
func (c *converter) warnOfOthers(at place, known ...string) {
	for _, child := range at.children {
		if child.tag != "properties" && !isLayer(child) && !slices.Contains(known, child.tag) {
			c.warn(place{child, at.what}, "%s is unknown, and is not carried over", quote(child.tag))
		}
	}
}

// convert reads the map. Most faults are left in the report.
func (c *converter) convert() error {
	root, fault := parse(c.Job.File, c.Job.Data, "map", &c.elements)
	if fault != nil {
		return scenes.Faults{*fault}
	}
	c.root = place{element: root}
	if !c.readGrid() {
		return c.Faults
	}
	c.origin = spatial.Vec{X: c.number(c.root, "parallaxoriginx", 0), Y: c.number(c.root, "parallaxoriginy", 0)}
	if !c.flag(c.root, "infinite", false) {
		c.bounds = c.grid.box(image.Rect(0, 0, c.whole(c.root, "width", 0), c.whole(c.root, "height", 0)))
	}
	if root.attr("backgroundcolor") != "" {
		c.Config["view"] = fields{"background": c.color(c.root, "backgroundcolor", white()).String()}
	}
	c.warnOfOthers(c.root, "tileset", "editorsettings")
	c.warnOfClass(c.root.within(root, "the map"), root.attr("class"))
	c.tilesets = c.readTilesets(c.root)
	c.convertLayers()
	c.configure()
	c.warnOfUnused()
	return c.ctx.Err()
}

func (c *converter) warnOfClass(at place, class string) {
	if class != "" {
		c.warn(at, "the class %s is not carried over: only an object's class picks a prefab", quote(class))
	}
}

// open reads a tileset or a template. It returns a problem if there is no file to place a fault in.
func (c *converter) open(name, tag string) (root *element, problem string) {
	data, err := c.Job.Files.Fetch(c.ctx, name)
	if err != nil {
		return nil, fmt.Sprintf("the %s %s: %v", tag, name, err)
	}
	root, fault := parse(name, data, tag, &c.elements)
	if fault != nil {
		return nil, fmt.Sprintf("the %s %v", tag, fault)
	}
	return root, ""
}
