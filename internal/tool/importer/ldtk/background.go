package ldtk

import (
	"image"

	"github.com/flintecs/flint/internal/tool/importer/levels"
	"github.com/flintecs/flint/spatial"
)

// addBackground draws a level's background image beneath its layers.
func (c *converter) addBackground(body node, layers []*layer) {
	written := c.text(body, "bgRelPath")
	if written == "" {
		return
	}
	p := c.picture(body, written)
	if p == nil {
		return
	}
	look, placing := fields{"image": c.Job.Link(p.path), "layer": -levels.LayerStep}, body.get("__bgPos")
	if len(layers) > 0 {
		look["layer"] = layers[0].depth - levels.LayerStep
	}
	e := &levels.Entity{Name: c.NewName("layer:background", 2), From: body.place()}
	switch {
	case c.text(body, "bgPos") == "Repeat":
		pivot := spatial.Vec{X: c.number(body, "bgPivotX", 0.5, 0, 1), Y: c.number(body, "bgPivotY", 0.5, 0, 1)}
		look["repeatX"], look["repeatY"] = true, true
		e.Components = fields{"Transform": levels.Transform(vec(round(times(pivot, vec(c.size.Sub(p.size))))), 0), "Backdrop": look}
	case !placing.given():
		c.warn(body, "the background image is not drawn: LDtk had not found it when the project was saved")
		return
	case p.animated:
		c.warn(body, "a background image of several frames is not drawn")
		return
	default:
		var crop [4]float64
		c.numbers(placing, "cropRect", crop[:])
		corner, size := spatial.Vec{X: crop[0], Y: crop[1]}, spatial.Vec{X: crop[2], Y: crop[3]}
		shown := piece{source: wholePixels(corner, size).Intersect(image.Rectangle{Max: p.size}), at: c.pair(placing, "topLeftPx"), size: times(size, c.pair(placing, "scale"))}
		if shown.source.Empty() {
			c.warn(body, "the background image is not drawn: the part that the level shows lies outside %s", p.path)
			return
		}
		shown.fill(look)
		e.Components = fields{"Transform": levels.Transform(shown.middle(), 0), "Sprite": look}
	}
	c.Entities = append(c.Entities, e)
}

// wholePixels returns the nearest rectangle that a Sprite can cut, of at least one pixel.
func wholePixels(corner, size spatial.Vec) image.Rectangle {
	return image.Rectangle{Max: round(spatial.Vec{X: max(1, size.X), Y: max(1, size.Y)})}.Add(round(corner))
}
