package ldtk

import (
	"fmt"
	"image"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/aseprite"
)

// picture is an image that a project names.
type picture struct {
	// path is that of the file, or of the PNG that is made from it.
	path string
	size image.Point
	// animated is set for an Aseprite file of several frames. A Tilemap takes the first, but a Sprite cannot cut it up.
	animated bool
	problem  error
}

// picture returns nil, with a fault at a place, if the image cannot be used.
func (c *converter) picture(at node, written string) *picture {
	p := c.pictures[written]
	if p == nil {
		p = c.readPicture(written)
		if c.pictures[written] = p; p.problem != nil {
			c.fault(at, "the image %v", p.problem)
		}
	}
	if p.problem != nil {
		return nil
	}
	return p
}

func (c *converter) readPicture(written string) *picture {
	name, err := c.Job.Resolve(c.Job.File, written)
	if err != nil {
		return &picture{problem: err}
	}
	p := &picture{path: name}
	data, err := c.Job.Files.Fetch(c.ctx, name)
	if err == nil && sheet.FileOf(name) != name {
		var frames int
		p.size, frames, err = aseprite.Measure(data)
		p.animated = frames > 1
	} else if err == nil {
		var format string
		if p.size, format, err = importer.MeasureImage(data); format == "bmp" || format == "gif" {
			p.path = importer.DerivedPNG(name, "")
		}
	}
	if err != nil {
		p.problem = fmt.Errorf("%s: %w", name, err)
	}
	return p
}

// tileset is a tileset's definition, with its image.
type tileset struct {
	*picture
	def                    node
	tile, padding, spacing int
}

// tileset returns the one whose uid a key has, or nil if there is nothing to draw with, as when the image is built
// into LDtk.
func (c *converter) tileset(at node, key string) (set *tileset, builtIn bool) {
	def, defined := c.definition(at, key, "tileset", c.project.tilesets)
	if !defined {
		return nil, false
	}
	if def.get("embedAtlas").given() {
		return nil, true
	}
	written := c.text(def, "relPath")
	if written == "" {
		c.warn(at, "the %s has no image, so its tiles are not drawn", def.in.what)
		return nil, false
	}
	p := c.picture(at, written)
	if p == nil {
		return nil, false
	}
	return &tileset{p, def, c.whole(def, "tileGridSize", 1, largestCell), c.optional(def, "padding", 0, largestCell), c.optional(def, "spacing", 0, largestCell)}, false
}
