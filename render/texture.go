package render

import (
	"fmt"
	"image"
	"image/color"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/scenes"
	"github.com/hajimehoshi/ebiten/v2"
)

// sharedTextureSize is the largest image that may share one of Ebitengine's atlases,
// where it gains a border that would take the largest ones past what a phone allows.
const sharedTextureSize = 2048

// texture is an image on the GPU. It outlasts the release of its asset, with a
// nil image, so that whatever remembers it can load it again.
type texture struct {
	path          string
	image         *ebiten.Image
	width, height float64
	missing       bool
	// crisp and smooth overrule the config's choice of filter.
	crisp, smooth bool

	// Of a sprite sheet, image is the first frame, and pages are uploaded as they are needed.
	sheet *sheet.Sheet
	pages []*texture
	// unknown has the names of frames that were asked for, and have been reported.
	unknown map[string]bool
}

func (t *texture) upload(picture *image.RGBA) {
	size := picture.Rect.Size()
	t.image = ebiten.NewImageFromImageWithOptions(picture, &ebiten.NewImageFromImageOptions{Unmanaged: max(size.X, size.Y) > sharedTextureSize})
	t.width, t.height = float64(size.X), float64(size.Y)
}

func (t *texture) release() {
	if t != nil && t.image != nil {
		t.image.Deallocate()
		for _, page := range t.pages {
			if page != t {
				page.release()
			}
		}
		t.image, t.sheet, t.pages, t.unknown = nil, nil, nil, nil
	}
}

func (r *Renderer) texture(path string) *texture {
	t := r.textures[path]
	if t == nil {
		t = &texture{path: path}
		r.textures[path] = t
	}
	if t.image == nil {
		r.load(t)
	}
	return t
}

func (r *Renderer) load(t *texture) {
	asset := scenes.Asset(r.w, t.path)
	picture := sheet.Picture(asset)
	ok := picture != nil
	if t.sheet, _ = asset.(*sheet.Sheet); !ok {
		picture = placeholder()
		if !t.missing {
			r.w.Report(fmt.Errorf(`render: the image %q is not loaded; list {"image": %[1]q} under "preload" in the scene or in game.json`, t.path))
		}
	}
	t.missing = !ok
	t.upload(picture)
}

// retryMissing lets the images that were not there be looked for again.
func (r *Renderer) retryMissing() {
	for _, t := range r.textures {
		if t.missing {
			t.release()
		}
	}
}

func placeholder() *image.RGBA {
	const size = 16
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		x, y := i%size, i/size
		shade := uint8((x/4 + y/4) % 2 * 255)
		picture.SetRGBA(x, y, color.RGBA{shade, 0, shade, 255})
	}
	return picture
}
