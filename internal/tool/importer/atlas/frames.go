package atlas

import (
	"image"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/tool/importer/sheets"
)

func (r *reader) readFrame(name string, v jsondoc.Value, page *image.NRGBA) {
	if r.err != nil {
		return
	}
	// A turned frame has the width and height of its source, not those that it covers on the page.
	at := r.need(v, "frame")
	stored, turned := r.rectangle(at), r.flag(v.Child("rotated"))
	f, trimmed := sheets.Frame{Name: name, Size: stored.Size()}, stored.Sub(stored.Min)
	if turned {
		stored.Max = stored.Min.Add(image.Pt(stored.Dy(), stored.Dx()))
	}
	if !stored.In(page.Rect) {
		r.fail(at, "it reaches outside the image, which is "+describe(page.Rect.Size()))
	}
	if size := v.Child("sourceSize"); size.Exists() {
		f.Size = r.size(size)
	}
	if within := v.Child("spriteSourceSize"); within.Exists() {
		trimmed = trimmed.Add(r.point(within))
	}
	if err := sheets.CheckSize(f.Size); err != nil {
		r.fail(v, err.Error())
	}
	if r.pixels += stored.Dx() * stored.Dy(); r.pixels > sheets.MaxPixels {
		r.fail(v, sheets.ErrTooLarge.Error())
	} else if len(r.art.Frames) == sheets.MaxFrames {
		r.fail(v, "a sheet may have at most 65,535 frames")
	}
	if f.Milliseconds = r.integer(v.Child("duration")); f.Milliseconds < 0 {
		r.fail(v.Child("duration"), "a duration cannot be negative")
	}
	r.readPivot(v, &f)
	r.readBorders(v, &f)
	if r.err != nil {
		return
	}
	pixels := sheets.Crop(page, stored, trimmed.Min)
	if turned {
		pixels = turnBack(pixels)
	}
	whole := image.Rectangle{Max: f.Size}
	if !sheets.Trim(pixels).Rect.In(whole) {
		r.art.Warnings = append(r.art.Warnings, faultAt(v, "it reaches outside its sourceSize, and is cut to fit"))
	}
	f.Pixels = pixels.SubImage(whole).(*image.NRGBA)
	r.art.Frames = append(r.art.Frames, f)
}

// turnBack undoes the packer's quarter turn clockwise.
func turnBack(from *image.NRGBA) *image.NRGBA {
	corner, width, height := from.Rect.Min, from.Rect.Dy(), from.Rect.Dx()
	to := image.NewNRGBA(image.Rect(0, 0, width, height).Add(corner))
	for y := range height {
		for x := range width {
			to.SetNRGBA(corner.X+x, corner.Y+y, from.NRGBAAt(corner.X+height-1-y, corner.Y+x))
		}
	}
	return to
}

// readPivot reads shares of the source picture, which the exporters for Phaser and PixiJS call an anchor.
func (r *reader) readPivot(v jsondoc.Value, f *sheets.Frame) {
	for _, key := range []string{"pivot", "anchor"} {
		if pivot := v.Child(key); pivot.Kind() == jsondoc.Object {
			x, y := r.number(r.need(pivot, "x")), r.number(r.need(pivot, "y"))
			f.Pivot = sheets.FromMiddle(float64(x*float64(f.Size.X)), float64(y*float64(f.Size.Y)), f.Size)
		}
	}
}

// readBorders reads a nine-slice, as the exporter for Phaser or for PixiJS writes it.
func (r *reader) readBorders(v jsondoc.Value, f *sheets.Frame) {
	at := v.Child("scale9Borders")
	if at.Exists() {
		f.Center = r.rectangle(at)
	} else if at = v.Child("borders"); at.Exists() {
		side := func(key string) int { return r.integer(r.need(at, key)) }
		f.Center = image.Rectangle{Min: image.Pt(side("left"), side("top")), Max: f.Size.Sub(image.Pt(side("right"), side("bottom")))}
	}
	if at.Exists() && (f.Center.Empty() || !f.Center.In(image.Rectangle{Max: f.Size})) {
		r.fail(at, "the borders leave no middle within the frame, which is "+describe(f.Size))
	}
}
