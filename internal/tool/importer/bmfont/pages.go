package bmfont

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path"
	"strings"

	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/sheets"
)

type page struct {
	file   string
	pixels *image.NRGBA
	// opaque is set for white on black, as BMFont saves at 8 bits.
	opaque bool
}

func (r *reader) readPages() {
	area := 0
	for _, at := range r.records["page"] {
		id := r.number(at, "id", 0, 255)
		file, data := r.fetchPage(at)
		if r.err != nil {
			return
		}
		size, _, err := importer.MeasureImage(data)
		if area += size.X * size.Y; err == nil && area > sheets.MaxPixels {
			err = errors.New(tooLarge)
		}
		var pixels *image.NRGBA
		if err == nil {
			pixels, err = importer.DecodeImage(data)
		}
		if err != nil {
			r.fail(at, file+": "+err.Error())
			return
		}
		r.pages[id] = &page{file, pixels, pixels.Opaque()}
	}
}

func (r *reader) fetchPage(at record) (file string, data []byte) {
	written := at.values["file"]
	if written == "" {
		r.fail(at, "this page has no file")
		return "", nil
	}
	file, err := r.job.Resolve(r.job.File, written)
	if err != nil { // Some exporters write the whole path on the artist's machine.
		file = path.Join(path.Dir(r.job.File), path.Base(strings.ReplaceAll(written, `\`, "/")))
	}
	data, err = r.job.Read(r.ctx, file)
	// Phaser is given the picture apart, so fonts made for it often name one that has since been renamed.
	if beside := strings.TrimSuffix(r.job.File, path.Ext(r.job.File)) + ".png"; errors.Is(err, fs.ErrNotExist) && len(r.records["page"]) == 1 {
		if data, err := r.job.Read(r.ctx, beside); err == nil {
			r.warn(at, file+" is missing, so "+beside+" is used")
			return beside, data
		}
	}
	if err != nil {
		r.fail(at, file+": "+err.Error())
	}
	return file, data
}

// cut copies a character out of its page.
func (r *reader) cut(at record, place image.Rectangle) *image.NRGBA {
	if place.Empty() {
		return &image.NRGBA{}
	}
	id := r.optional(at, "page", 0, 255)
	p := r.pages[id]
	if p == nil {
		r.fail(at, fmt.Sprintf("this char is on page %d, which the file does not list", id))
		return &image.NRGBA{}
	} else if !place.Min.In(p.pixels.Rect) { // One that only overhangs has lost some of its padding.
		r.fail(at, fmt.Sprintf("this char lies outside %s, which is %d by %d pixels", p.file, p.pixels.Rect.Dx(), p.pixels.Rect.Dy()))
	}
	place = place.Intersect(p.pixels.Rect)
	channel, alone := map[string]int{"4": 0, "2": 1, "1": 2, "8": 3}[at.values["chnl"]]
	picture := image.NewNRGBA(image.Rectangle{Max: place.Size()})
	for y := range place.Dy() {
		for x := range place.Dx() {
			c := p.pixels.NRGBAAt(place.Min.X+x, place.Min.Y+y)
			if r.packed && alone {
				c = color.NRGBA{R: 255, G: 255, B: 255, A: [...]uint8{c.R, c.G, c.B, c.A}[channel]}
			} else if p.opaque {
				c = lifted(c)
			}
			picture.SetNRGBA(x, y, c)
		}
	}
	return picture
}

// lifted takes a colour off a black ground.
func lifted(c color.NRGBA) color.NRGBA {
	return color.NRGBAModel.Convert(color.RGBA{R: c.R, G: c.G, B: c.B, A: max(c.R, c.G, c.B)}).(color.NRGBA)
}
