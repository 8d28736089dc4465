package view

import (
	"fmt"
	"image"

	"github.com/flintecs/flint/spatial"
)

// Rect is a rectangle from its top left corner. One with no size means "not given".
type Rect struct {
	X      float64 `json:"x" doc:"The left edge."`
	Y      float64 `json:"y" doc:"The top edge."`
	Width  float64 `json:"width" validate:"gte=0" doc:"In pixels."`
	Height float64 `json:"height" validate:"gte=0" doc:"In pixels."`
}

// Contains reports whether a point is in r, whose right and bottom edges are not.
func (r Rect) Contains(p spatial.Vec) bool {
	return p.X >= r.X && p.X < r.X+r.Width && p.Y >= r.Y && p.Y < r.Y+r.Height
}

// Center returns the middle of r.
func (r Rect) Center() spatial.Vec {
	return spatial.Vec{X: r.X + float64(r.Width/2), Y: r.Y + float64(r.Height/2)}
}

func (r Rect) pixels() image.Rectangle {
	return image.Rect(int(r.X), int(r.Y), int(r.X+r.Width), int(r.Y+r.Height))
}

// checkWithin checks a part of an image.
func (r Rect) checkWithin(size image.Point, field string, report func(field, problem string)) {
	switch {
	case r == Rect{}:
	case r.Width <= 0 || r.Height <= 0:
		report(field, "needs a width and a height")
	case r.X < 0 || r.Y < 0 || r.X+r.Width > float64(size.X) || r.Y+r.Height > float64(size.Y):
		report(field, fmt.Sprintf("reaches outside the image, which is %d by %d", size.X, size.Y))
	}
}
