package tiled

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

const mostFaults, maxWarnings = 100, 1000

// fields is a JSON object in the making.
type fields = map[string]any

// entity is one of the scene's entities.
type entity struct {
	Name       string    `json:"name,omitempty"`
	Prefab     string    `json:"prefab,omitempty"`
	Enabled    *bool     `json:"enabled,omitempty"`
	Components fields    `json:"components"`
	Children   []*entity `json:"children,omitempty"`

	from place
}

// converter makes a scene of one map.
type converter struct {
	ctx context.Context
	job *importer.Job

	root      place
	cell      image.Point
	origin    spatial.Vec     // of parallax
	bounds    image.Rectangle // in pixels
	tilesets  []tilesetUse
	external  map[string]*tileset
	templates map[string]*template
	pictures  map[string]*picture
	objects   map[int]*object
	names     map[string]bool
	spent     int
	elements  int
	// tilesetsOpen counts the tilesets that are being read.
	tilesetsOpen int

	entities []*entity
	config   fields
	faults   scenes.Faults
	warnings []*warning
	warned   map[string]*warning
}

// warning is said once, however many parts of the map it holds for.
type warning struct {
	scenes.Fault
	places map[*element]bool
}

func newConverter(ctx context.Context, job *importer.Job) *converter {
	return &converter{
		ctx: ctx, job: job, config: fields{},
		external: map[string]*tileset{}, templates: map[string]*template{}, pictures: map[string]*picture{},
		objects: map[int]*object{}, names: map[string]bool{}, warned: map[string]*warning{},
	}
}

func (c *converter) fault(at place, format string, args ...any) {
	c.add(at.fault(fmt.Sprintf(format, args...)))
}

func (c *converter) add(f scenes.Fault) {
	if len(c.faults) < mostFaults && !slices.Contains(c.faults, f) {
		if c.faults = append(c.faults, f); len(c.faults) == mostFaults {
			c.faults = append(c.faults, scenes.Fault{File: c.job.File, Message: fmt.Sprintf("stopped after %d faults", mostFaults)})
		}
	}
}

func (c *converter) stopped() bool {
	return len(c.faults) >= mostFaults || c.spent > mostCells || c.ctx.Err() != nil
}

func (c *converter) warn(at place, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if c.warned[message] == nil && len(c.warnings) >= maxWarnings {
		message = "there are more warnings than the 1,000 that are shown"
	}
	if c.warned[message] == nil {
		c.warned[message] = &warning{at.fault(message), map[*element]bool{}}
		c.warnings = append(c.warnings, c.warned[message])
	}
	c.warned[message].places[at.element] = true
}

func (c *converter) allWarnings() (all scenes.Faults) {
	for _, w := range c.warnings {
		if all = append(all, w.Fault); len(w.places) > 1 {
			all[len(all)-1].Message += fmt.Sprintf(" (here and in %d more)", len(w.places)-1)
		}
	}
	return all
}

// warnOfOthers names the children of an element that this package has never heard of.
func (c *converter) warnOfOthers(at place, known ...string) {
	for _, child := range at.children {
		if child.tag != "properties" && !isLayer(child) && !slices.Contains(known, child.tag) {
			c.warn(place{child, at.what}, "%s is unknown, and is not carried over", quote(child.tag))
		}
	}
}

// convert reads the map. What it makes is of use only if it returns no error.
func (c *converter) convert() error {
	root, fault := parse(c.job.File, c.job.Data, "map", &c.elements)
	if fault != nil {
		return scenes.Faults{*fault}
	}
	c.root = place{element: root}
	if orientation := root.word("orientation"); orientation != "orthogonal" && orientation != "" {
		return scenes.Faults{c.root.fault("this map is " + quote(root.attr("orientation")) + "; only orthogonal maps can be used")}
	}
	c.cell = image.Pt(c.whole(c.root, "tilewidth", 1), c.whole(c.root, "tileheight", 1))
	c.origin = spatial.Vec{X: c.number(c.root, "parallaxoriginx", 0), Y: c.number(c.root, "parallaxoriginy", 0)}
	if !c.flag(c.root, "infinite", false) {
		c.bounds.Max = image.Pt(c.whole(c.root, "width", 0)*c.cell.X, c.whole(c.root, "height", 0)*c.cell.Y)
	}
	if root.attr("backgroundcolor") != "" {
		c.config["view"] = fields{"background": c.color(c.root, "backgroundcolor", white()).String()}
	}
	c.warnOfOthers(c.root, "tileset", "editorsettings")
	c.warnOfClass(c.root.within(root, "the map"), root.attr("class"))
	c.tilesets = c.readTilesets(c.root)
	c.convertLayers()
	c.configure()
	c.reportUnusedProblems()
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if len(c.faults) > 0 {
		return c.faults
	}
	return nil
}

func (c *converter) warnOfClass(at place, class string) {
	if class != "" {
		c.warn(at, "the class %s is not carried over: only an object's class picks a prefab", quote(class))
	}
}

// scene writes the scene, an entity to a line.
func (c *converter) scene() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	write := func(before string, value any, at place) {
		out.WriteString(before)
		if err := encoder.Encode(value); err != nil {
			c.fault(at, "its numbers are too large")
			return
		}
		out.Truncate(out.Len() - 1)
	}
	write("{\n  \"format\": ", 1, c.root)
	if len(c.config) > 0 {
		write(",\n  \"config\": ", c.config, c.root)
	}
	out.WriteString(",\n  \"entities\": [")
	separator := "\n    "
	for _, e := range c.entities {
		write(separator, e, e.from)
		separator = ",\n    "
	}
	out.WriteString("\n  ]\n}\n")
	if len(c.faults) > 0 {
		return nil, c.faults
	}
	return out.Bytes(), nil
}

// open reads a tileset or a template. It returns a problem if there is no file to place a fault in.
func (c *converter) open(name, tag string) (root *element, problem string) {
	data, err := c.job.Files.Fetch(c.ctx, name)
	if err != nil {
		return nil, fmt.Sprintf("the %s %s: %v", tag, name, err)
	}
	root, fault := parse(name, data, tag, &c.elements)
	if fault != nil {
		return nil, fmt.Sprintf("the %s %v", tag, fault)
	}
	return root, ""
}

// newName returns a name that nothing in the map has, and takes it.
func (c *converter) newName(wanted string, id int) string {
	name := wanted
	for n := 0; c.names[name]; n++ {
		if name = wanted + "#" + strconv.Itoa(id); n > 0 || id == 0 {
			name = wanted + "#" + strconv.Itoa(id) + "." + strconv.Itoa(len(c.names)+n)
		}
	}
	c.names[name] = true
	return name
}

// tidy rounds away the last bits that sums and turns leave behind.
func tidy(x float64) float64 { return math.Round(x*1e9)/1e9 + 0 }

func pair(v spatial.Vec) [2]float64 { return [2]float64{tidy(v.X), tidy(v.Y)} }

func transform(at spatial.Vec, rotation float64) fields {
	t := fields{"x": tidy(at.X), "y": tidy(at.Y)}
	setIf(t, "rotation", tidy(rotation), 0)
	return t
}

// setIf sets a field unless the value is its default.
func setIf[T comparable](into fields, key string, value, usual T) {
	if value != usual {
		into[key] = value
	}
}

// fill gives a component the fields that properties have not set, unless they have removed it.
func (e *entity) fill(component string, defaults fields) {
	given, set := e.Components[component]
	if own, ok := given.(fields); ok || !set {
		for key, value := range own {
			defaults[key] = value
		}
		e.Components[component] = defaults
	}
}

// field returns what properties have set a field to.
func (e *entity) field(component, key string) any {
	own, _ := e.Components[component].(fields)
	return own[key]
}
