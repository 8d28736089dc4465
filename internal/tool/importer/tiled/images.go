package tiled

import (
	"fmt"
	"image"

	"github.com/flintecs/flint/internal/tool/importer"
)

// picture is an image that a map names.
type picture struct {
	// path is that of the file, or of the PNG that is made from it.
	path string
	size image.Point
	// problem is why it cannot be used, if so.
	problem string
}

// picture looks at the image that an <image> names.
func (c *converter) picture(at place) *picture {
	if at.attr("source") == "" {
		return &picture{problem: "an image that is embedded in the file cannot be used; save it as a PNG file"}
	}
	name, err := c.Job.Resolve(at.file, at.attr("source"))
	if err != nil {
		return &picture{problem: "the image " + err.Error()}
	}
	key := ""
	if at.attr("trans") != "" {
		key = c.color(at, "trans", white()).String()[1:7]
	}
	derived := importer.DerivedPNG(name, key)
	if known := c.pictures[derived]; known != nil {
		return known
	}
	p := &picture{path: name}
	c.pictures[derived] = p
	data, err := c.Job.Files.Fetch(c.ctx, name)
	var format string
	if err == nil {
		p.size, format, err = importer.MeasureImage(data)
	}
	if err != nil {
		p.problem = fmt.Sprintf("the image %s: %v", name, err)
	} else if format != "png" || key != "" {
		p.path = derived
	}
	return p
}
