package ldtk

import (
	"context"
	"image"
	"slices"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/view"
)

// fields is a JSON object in the making.
type fields = levels.Fields

// levelEntity is the name of the entity that has the level's bounds and fields.
const levelEntity = "Level"

// converter makes a scene of one level.
type converter struct {
	*levels.Scene
	reader
	ctx context.Context

	settings settings
	project  *project
	level    *level
	size     image.Point
	pictures map[string]*picture
	// casts has the entities of this level, and of those that it refers to.
	casts map[*level]*cast
	// cells counts those of the Tilemaps so far.
	cells int64
}

func newConverter(ctx context.Context, job *importer.Job) *converter {
	c := &converter{Scene: levels.NewScene(job), ctx: ctx, pictures: map[string]*picture{}, casts: map[*level]*cast{}}
	c.reader, c.Find, c.PathsFrom = reader{&c.Scene.Report}, c.find, job.File
	return c
}

func (c *converter) stopped() bool {
	return c.reader.Full() || c.cells > mostCells || c.ctx.Err() != nil
}

func (c *converter) convert() {
	c.level = c.project.levels[slices.IndexFunc(c.project.levels, func(l *level) bool { return l.id == c.Job.Part })]
	c.size = c.level.area.Size()
	c.joinGame()
	body, ok := c.body(c.level)
	if !ok {
		return
	}
	layers := c.readLayers(body)
	c.casts[c.level] = c.readCast(layers)
	for _, a := range c.casts[c.level].actors {
		c.Names[a.name] = true
	}
	c.addLevel(body)
	c.addBackground(body, layers)
	c.addLayers(layers)
	c.addEdges()
	cell := 16
	if len(layers) > 0 {
		cell = layers[0].grid
	}
	c.AddCamera(body.place(), image.Rectangle{Max: c.size}, image.Pt(cell, cell))
}

// joinGame applies what game.json says of every level.
func (c *converter) joinGame() {
	if c.Job.Standalone() {
		c.Keys["openedAs"] = "scene" // nothing need lead to it
		return
	}
	for _, file := range c.settings.projects {
		if file.path == c.Job.File {
			c.addScenes(c.Job.Game, file, c.project)
		}
	}
	// A scene that includes the level says these things itself.
	if !slices.ContainsFunc(c.project.namesOf(c.Job.File, c.level), c.Job.Game.Lists) {
		return
	}
	levels.SetIf(c.Keys, "remember", c.settings.remember, false)
	var includes []fields
	for _, file := range c.settings.includes {
		includes = append(includes, fields{"file": c.Job.Link(file.path), "prefix": false})
	}
	if includes != nil {
		c.Keys["include"] = includes
	}
}

// body returns a level with its layers, which may be in a file of its own.
func (c *converter) body(l *level) (body node, ok bool) {
	body = l.node
	if written := c.text(l.node, "externalRelPath"); written != "" && !l.get("layerInstances").given() {
		name, err := c.Job.Resolve(c.Job.File, written)
		if err != nil {
			c.fault(l.node, "its file %v", err)
			return body, false
		}
		data, err := c.Job.Read(c.ctx, name)
		if err != nil {
			c.fault(l.node, "its file %s: %v", name, err)
			return body, false
		}
		if body, ok = c.open(name, parse(data)); !ok {
			return body, false
		}
		if body = body.named("level", l.id); c.text(body, "iid") != l.iid {
			c.fault(body, "this file holds another level, %s; save the project in LDtk again", suggest.Quote(c.text(body, "identifier")))
			return body, false
		}
	}
	if body.get("layerInstances").Kind() != jsondoc.List {
		c.wrong(body, "layerInstances", "a list")
		return body, false
	}
	return body, true
}

// addLevel adds the entity that holds the level's fields. Its empty Tilemap is there for a Camera's "within".
func (c *converter) addLevel(body node) {
	if color := c.color(body, "__bgColor"); color != "" {
		c.Config["view"] = fields{"background": color}
	}
	e := &levels.Entity{Name: c.NewName(levelEntity, 2), Components: fields{}, From: body.place()}
	s := levels.Setter{Scene: c.Scene, Entity: e}
	for _, p := range c.Configure(c.properties(body, nil)) {
		s.Apply(p)
	}
	s.Finish()
	cell := image.Pt(largestDivisor(c.size.X), largestDivisor(c.size.Y))
	area := image.Rect(0, 0, c.size.X/cell.X, c.size.Y/cell.Y)
	if c.spend(body, area) {
		e.Fill("Transform", fields{})
		e.Fill("Tilemap", fields{"tileWidth": cell.X, "tileHeight": cell.Y, "columns": area.Dx(), "data": view.EncodeTiles(make([]view.Tile, area.Dx()*area.Dy()))})
		c.Entities = append(c.Entities, e)
	}
}

// largestDivisor returns the largest size of cell that fills a length exactly.
func largestDivisor(length int) int {
	cell := min(length, largestCell)
	for length%cell != 0 {
		cell--
	}
	return cell
}
