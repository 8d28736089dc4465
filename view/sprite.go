package view

import (
	"cmp"
	"fmt"
	"image"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// Sprite draws an image, or one frame of a sheet, centred on the entity's
// Transform and turned with it. Any field may change at any time. In a Go
// literal, an Opacity or a scale that is left out is 1.
type Sprite struct {
	// What every frame must read of every sprite comes first, to share a cache line.
	Layer    int `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones. Within a layer, later entities are drawn over earlier ones."`
	complete bool
	YSort    bool `json:"ySort" doc:"Within its layer, it is drawn over the sprites that are higher up the screen, and over all that lack ySort."`
	Hidden   bool `json:"hidden" doc:"Not drawn."`
	FlipX    bool `json:"flipX" doc:"Mirror it left to right, about its origin."`
	FlipY    bool `json:"flipY" doc:"Mirror it top to bottom, about its origin."`

	SortOffset float64 `json:"sortOffset" doc:"Added to its y for ySort, as from its middle down to its feet."`

	Image       string `json:"image" ref:"image" validate:"required" doc:"A PNG, JPEG, WebP, GIF or Aseprite file, or the JSON of a sprite sheet."`
	Frame       int    `json:"frame" validate:"gte=0" doc:"The frame to show, counted from 0, row by row."`
	FrameWidth  int    `json:"frameWidth" validate:"gte=0" doc:"The default is the whole width."`
	FrameHeight int    `json:"frameHeight" validate:"gte=0" doc:"The default is the whole height."`
	Spacing     int    `json:"spacing" validate:"gte=0" doc:"Pixels between frames."`
	Source      Rect   `json:"source" doc:"The part of the image that holds the picture or its frames. The default is all of it."`

	Origin   spatial.Vec `json:"origin" doc:"The point that lies on the Transform, in the frame's pixels from its middle."`
	Scale    float64     `json:"scale" doc:"Its size, as a factor."`
	ScaleX   float64     `json:"scaleX" doc:"A further factor for its width."`
	ScaleY   float64     `json:"scaleY" doc:"A further factor for its height."`
	Rotation float64     `json:"rotation" doc:"Degrees, added to the Transform's."`
	Opacity  float64     `json:"opacity" validate:"gte=0,lte=1" doc:"From 0, invisible, to 1."`
	Tint     Color       `json:"tint" doc:"A colour to multiply by."`
	Drift    spatial.Vec `json:"drift,omitzero" doc:"The share of the camera's movement that its picture follows, which is 1 less its parallax: 0 stays with the world, 1 with the screen."`

	Name  string `json:"name,omitzero" since:"1" doc:"A frame or slice of the sprite sheet, in place of frame."`
	Blend Blend  `json:"blend,omitzero" since:"1" validate:"omitempty,oneof=normal add multiply screen erase" doc:"How it is mixed with what lies beneath. erase cuts a hole in its own layer."`
	Flash Color  `json:"flash,omitzero" since:"1" doc:"A colour that covers it, as strongly as that is opaque. The default is none."`
}

// Complete returns s with 1 for the factors that a Go literal left out. The
// world does this to each new Sprite, once, so that a later 0 means 0.
func (s Sprite) Complete() Sprite {
	if !s.complete {
		s.complete, s.Opacity = true, cmp.Or(s.Opacity, 1)
		s.Scale, s.ScaleX, s.ScaleY = cmp.Or(s.Scale, 1), cmp.Or(s.ScaleX, 1), cmp.Or(s.ScaleY, 1)
	}
	return s
}

// spriteCompleter returns a function that completes the new Sprites. It looks at none while none can have been written.
func spriteCompleter(w *ecs.World) func() {
	// The renderer keeps nothing of an incomplete Sprite, so it need not hear of these writes.
	sprites, writes := ecs.NewQuery1[Sprite](w, ecs.ReadOnly()), ecs.NewWrites(internal.Private, ecs.Of[Sprite](w).Type())
	var version uint64
	var written, everLent bool
	hear := func(entities []ecs.Entity, lent, _ bool) {
		written, everLent = written || len(entities) > 0, everLent || lent
	}
	return func() {
		written = writes.Begin()
		if writes.Visit(true, hear); written || everLent || version != sprites.Version() {
			version = sprites.Version()
			completeSprites(sprites)
		}
	}
}

func completeSprites(sprites *ecs.Query1[Sprite]) {
	for c := range sprites.Chunks() {
		for rest := fromIncomplete(c.A); len(rest) > 0; rest = fromIncomplete(rest) {
			rest[0] = rest[0].Complete()
		}
	}
}

// fromIncomplete stands apart because, in wasm, a loop is far cheaper if it has no call in it.
//
//go:noinline
func fromIncomplete(sprites []Sprite) []Sprite {
	for i := range sprites {
		if !sprites[i].complete {
			return sprites[i:]
		}
	}
	return nil
}

// Check reports a bad colour.
func (s *Sprite) Check(report func(field, problem string)) {
	s.Tint.check("tint", report)
	s.Flash.check("flash", report)
}

// frames counts the frames in the Sprite's image, which must be loaded.
func (s *Sprite) frames(asset any) int {
	if from := s.sheetIn(asset); from != nil {
		return from.Numbered
	}
	size, _ := imageSize(asset)
	if s.Source.Width > 0 {
		size = image.Pt(max(1, int(s.Source.Width)), max(1, int(s.Source.Height)))
	}
	return cellsAcross(size.X, cmp.Or(s.FrameWidth, size.X), 0, s.Spacing) * cellsAcross(size.Y, cmp.Or(s.FrameHeight, size.Y), 0, s.Spacing)
}

func unknownFrame(frame, frames int, path string) string {
	return fmt.Sprintf("there is no frame %d: %s has frames 0 to %d", frame, path, frames-1)
}

func checkSprites(r *scenes.Review) {
	for at, s := range scenes.Each[Sprite](r) {
		asset := r.Asset(s.Image)
		size, ok := imageSize(asset)
		if !ok || !checkSheet(at, s, asset) {
			continue
		}
		if s.Source != (Rect{}) {
			s.Source.checkWithin(size, "source", at.Fault)
		}
		if frames := s.frames(asset); frames == 0 {
			at.Fault("frameWidth", fmt.Sprintf("no frame of %d by %d fits in %s, which is %d by %d", s.FrameWidth, s.FrameHeight, s.Image, size.X, size.Y))
		} else if s.Frame >= frames {
			at.Fault("frame", unknownFrame(s.Frame, frames, s.Image))
		}
	}
	for at, s := range scenes.Each[Shape](r) {
		if _, inScene := at.Transform(); inScene && !s.sized() && scenes.Sibling[collision.Collider](at) == nil {
			at.Fault("", "a Shape needs a width and a height, a radius or points, or a Collider to take them from")
		}
	}
}

// Shape draws a filled polygon if it has points, a circle if it has a radius, a
// box if it has a size, and otherwise the shape of the entity's Collider. After
// changing the points in place, fire [BatchesUpdated].
type Shape struct {
	Color      Color        `json:"color" doc:"The default is white."`
	Width      float64      `json:"width" validate:"gte=0" resets:"radius,points" doc:"Of a box."`
	Height     float64      `json:"height" validate:"gte=0" doc:"Of a box."`
	Radius     float64      `json:"radius" validate:"gte=0" resets:"width,height,points" doc:"Of a circle."`
	Points     [][2]float64 `json:"points" resets:"width,height,radius" doc:"Of a polygon: [x, y] from the Transform, convex or not."`
	Layer      int          `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	YSort      bool         `json:"ySort" doc:"Within its layer, it is drawn over what is higher up the screen."`
	SortOffset float64      `json:"sortOffset" doc:"Added to its y for ySort."`
	Hidden     bool         `json:"hidden" doc:"Not drawn."`
	Blend      Blend        `json:"blend,omitzero" since:"1" validate:"omitempty,oneof=normal add multiply screen erase" doc:"How it is mixed with what lies beneath. erase cuts a hole in its own layer."`
	Flash      Color        `json:"flash,omitzero" since:"1" doc:"A colour that covers it, as strongly as that is opaque. The default is none."`
}

func (s *Shape) sized() bool { return len(s.Points) > 0 || s.Radius > 0 || s.Width > 0 }

// Check reports a bad colour, half a size, and a polygon that has no area or crosses itself.
func (s *Shape) Check(report func(field, problem string)) {
	s.Color.check("color", report)
	s.Flash.check("flash", report)
	if len(s.Points) > 0 {
		(&collision.Collider{Shape: collision.Polygon, Points: s.Points}).Check(report)
	}
	if (s.Width > 0) != (s.Height > 0) {
		report("width", "a box needs both a width and a height")
	}
}

// Backdrop draws an image with its top left corner at the entity's Transform.
// In a Go literal, an Opacity or a Parallax that is left out is 1.
type Backdrop struct {
	Image    string      `json:"image" ref:"image" validate:"required" doc:"An image file."`
	RepeatX  bool        `json:"repeatX" doc:"Repeat it without end to the left and right."`
	RepeatY  bool        `json:"repeatY" doc:"Repeat it without end up and down."`
	Parallax spatial.Vec `json:"parallax" doc:"How fast it passes as the camera moves: 1 with the world, 0 not at all."`
	Layer    int         `json:"layer" validate:"gte=-32768,lte=32767" doc:"Higher layers are drawn over lower ones."`
	Tint     Color       `json:"tint" doc:"A colour to multiply by."`
	Opacity  float64     `json:"opacity" validate:"gte=0,lte=1" doc:"From 0, invisible, to 1."`
	Hidden   bool        `json:"hidden" doc:"Not drawn."`

	complete bool
}

// Complete is as [Sprite.Complete].
func (b Backdrop) Complete() Backdrop {
	if !b.complete {
		b.complete, b.Opacity, b.Parallax = true, cmp.Or(b.Opacity, 1), cmp.Or(b.Parallax, spatial.Vec{X: 1, Y: 1})
	}
	return b
}

// Check reports a bad colour.
func (b *Backdrop) Check(report func(field, problem string)) { b.Tint.check("tint", report) }
