package render

import (
	"math"
	"unsafe"

	"github.com/flintecs/flint/internal/data/cheap"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// spriteTemplate is what sprites of one kind, such as a prefab's, have in common within a frame. All that
// tends to differ among them stays out: place, rotation, scale, frame, tint and opacity.
type spriteTemplate struct {
	frame uint64 // in which it may be shared, or 0
	// What it was made from.
	image                            string
	frameWidth, frameHeight, spacing int
	source                           view.Rect
	origin, drift                    spatial.Vec
	flipX, flipY                     bool

	texture *texture
	// Frames are of a size and a step apart, in rows of so many columns. first and last bound their corners.
	size, step, first, last spatial.Vec
	columns                 float64
	framed                  float64 // 1, or 0 if the sprite's Frame does not count

	to    mapping
	about box         // the edges of a sprite of scale 1 from its place, in the target's pixels
	reach spatial.Vec // however it is turned, no corner is further away than these two together
}

// templateSlot is the place of a sprite's template, which other kinds may take too.
func templateSlot(s *view.Sprite) uint8 {
	sum := uint64(uintptr(unsafe.Pointer(unsafe.StringData(s.Image)))) + math.Float64bits(s.Source.X+1021*s.Source.Y+3*s.Origin.X+7*s.Origin.Y)
	return uint8((sum+uint64(s.FrameWidth))*0x9e3779b97f4a7c15>>56) + cheap.Bit(s.FlipX) + 2*cheap.Bit(s.FlipY)
}

// The comparison is in parts, each small enough to be inlined.

func (st *spriteTemplate) sameFrames(s *view.Sprite) bool {
	return cheap.SameString(s.Image, st.image) && s.FrameWidth == st.frameWidth && s.FrameHeight == st.frameHeight && s.Spacing == st.spacing
}

func (st *spriteTemplate) samePart(s *view.Sprite) bool {
	return s.Source.X == st.source.X && s.Source.Y == st.source.Y && s.Source.Width == st.source.Width && s.Source.Height == st.source.Height
}

func (st *spriteTemplate) samePlacing(s *view.Sprite) bool {
	return s.FlipX == st.flipX && s.FlipY == st.flipY && s.Origin == st.origin && s.Drift == st.drift
}

func (r *Renderer) makeTemplate(st *spriteTemplate, it *item, s *view.Sprite, t *texture) {
	st.frame, st.image, st.texture = r.sprites.frame, s.Image, t
	st.frameWidth, st.frameHeight, st.spacing, st.source = s.FrameWidth, s.FrameHeight, s.Spacing, s.Source
	st.origin, st.drift, st.flipX, st.flipY = s.Origin, s.Drift, s.FlipX, s.FlipY
	st.cutFrames()
	// whole is the size of the source picture, and corner is that of what is drawn, from the point on the Transform.
	whole, corner := st.size, st.size.Scale(-0.5).Sub(s.Origin)
	if t.sheet != nil && s.FrameWidth|s.FrameHeight == 0 && s.Source.Width == 0 {
		whole, corner = r.cutSheet(st, s, it.onScreen)
	}

	to, shift := r.world, spatial.Vec{X: r.camera.X * s.Drift.X, Y: r.camera.Y * s.Drift.Y}
	if it.onScreen {
		width, height := math.Abs(whole.X*s.Scale*s.ScaleX), math.Abs(whole.Y*s.Scale*s.ScaleY)
		to, shift, st.frame = r.screen, r.view.Layout(it.entity).Box(spatial.Vec{}, width, height).Center(), 0
	}
	st.to = mapping{to.scale, to.x + shift.X*to.scale, to.y + shift.Y*to.scale}
	across, down := to.scale*(1-2*float64(cheap.Bit(s.FlipX))), to.scale*(1-2*float64(cheap.Bit(s.FlipY)))
	far := corner.Add(st.size)
	st.about = box{corner.X * across, corner.Y * down, far.X * across, far.Y * down}
	st.reach = spatial.Vec{X: max(math.Abs(corner.X), math.Abs(far.X)), Y: max(math.Abs(corner.Y), math.Abs(far.Y))}.Scale(to.scale)
}

func (st *spriteTemplate) cutFrames() {
	t := st.texture
	sheet := view.Rect{Width: t.width, Height: t.height}
	if st.source.Width > 0 && !t.missing {
		sheet = st.source
	}
	st.first, st.size = spatial.Vec{X: sheet.X, Y: sheet.Y}, spatial.Vec{X: sheet.Width, Y: sheet.Height}
	st.step, st.columns, st.framed = spatial.Vec{}, 1, 0
	// What lies beyond the image is some other image's part of Ebitengine's atlas.
	bottom := t.height
	if st.frameWidth|st.frameHeight != 0 && !t.missing {
		if st.frameWidth > 0 {
			st.size.X = float64(st.frameWidth)
		}
		if st.frameHeight > 0 {
			st.size.Y = float64(st.frameHeight)
		}
		spacing := float64(st.spacing)
		st.step, st.framed = spatial.Vec{X: st.size.X + spacing, Y: st.size.Y + spacing}, 1
		st.columns = math.Floor((sheet.Width + spacing) / st.step.X)
		if sheet.Y+sheet.Height < bottom {
			bottom = sheet.Y + sheet.Height
		}
	}
	st.last = spatial.Vec{X: t.width - st.size.X, Y: bottom - st.size.Y}
}
