package render

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// passes are the parts of a frame that are drawn apart from the target.
type passes struct {
	// erased has the keys of the layers in which the scene has had an eraser, in order.
	erased []uint64
	// layer takes such a layer. scratch is a light map, or a copy of the target for a shader to read.
	layer, scratch offscreen
}

// offscreen is an image with the target's bounds, made when it is first needed.
type offscreen struct{ image *ebiten.Image }

func (o *offscreen) get(bounds image.Rectangle) *ebiten.Image {
	if o.image == nil || o.image.Bounds() != bounds {
		o.release()
		o.image = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	return o.image
}

func (o *offscreen) release() {
	if o.image != nil {
		o.image.Deallocate()
		o.image = nil
	}
}

func (p *passes) clear() {
	p.erased = p.erased[:0]
	p.layer.release()
	p.scratch.release()
}

func (p *passes) noteEraser(key uint64) {
	key &^= 1<<layerShift - 1
	if at, known := slices.BinarySearch(p.erased, key); !known {
		p.erased = slices.Insert(p.erased, at, key)
	}
}

// drawLayers draws the background and all items. Nothing looks for erasers beforehand:
// the frame that first meets one in a layer is drawn again, with that layer apart.
func (r *Renderer) drawLayers() {
	for {
		erased, order := r.passes.erased, r.list.order
		r.scissors.used = 0
		r.fill(r.clip, paintOf(r.config.Background.RGBA()))
		for i := 0; i < len(erased) && len(erased) == len(r.passes.erased); i++ {
			start, end := placeIn(order, ranked{key: erased[i]}), placeIn(order, ranked{key: erased[i] | ambientRank})
			r.drawClipped(order[:start])
			r.drawApart(order[start:end])
			order = order[end:]
		}
		if r.drawClipped(order); len(erased) == len(r.passes.erased) {
			return
		}
		r.batch.flush()
		r.batch.target.Clear()
	}
}

func (r *Renderer) drawApart(order []ranked) {
	if len(order) == 0 {
		return
	}
	layer := r.passes.layer.get(r.shown)
	layer.Clear()
	r.drawOn(layer, func() { r.drawClipped(order) })
	lay(r.batch.target, layer, ebiten.Blend{})
}

// drawOn has what draw adds go to another image.
func (r *Renderer) drawOn(to *ebiten.Image, draw func()) {
	r.batch.flush()
	whole, target := r.whole, r.batch.target
	r.whole, r.batch.target = to, to
	draw()
	r.batch.flush()
	r.whole, r.batch.target = whole, target
}

// lay draws one image on another, each pixel at its own place.
func lay(on, what *ebiten.Image, mode ebiten.Blend) {
	options := ebiten.DrawImageOptions{Blend: mode, DisableMipmaps: true}
	options.GeoM.Translate(float64(what.Bounds().Min.X), float64(what.Bounds().Min.Y))
	on.DrawImage(what, &options)
}
