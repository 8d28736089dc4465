// Package atlas reads the JSON sheets of Aseprite and TexturePacker: frames as a hash or an array, trimmed and
// turned, on one page or several.
package atlas

import (
	"context"
	"image"
	"path"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/sheets"
	"github.com/flintecs/flint/scenes"
)

// maxFiles bounds the JSON files of one sheet.
const maxFiles = 256

// Importer converts a sheet's JSON and its images.
type Importer struct{ importer.OfSheets }

// Extensions returns none, since others have .json too.
func (Importer) Extensions() []string { return nil }

// Detect takes any JSON that is named as an image, so that Convert can say what it lacks.
func (Importer) Detect(name string, _ []byte) bool { return strings.EqualFold(path.Ext(name), ".json") }

// Convert implements [importer.Importer].
func (Importer) Convert(ctx context.Context, job *importer.Job) (*importer.Result, error) {
	r := &reader{ctx: ctx, job: job, seen: map[string]bool{job.File: true}}
	if r.readFile(job.File, job.Data); r.err == nil {
		r.readAnimations()
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.art.Result(job)
}

// reader stops at its first fault.
type reader struct {
	ctx context.Context
	job *importer.Job
	art sheets.Art
	err error

	seen       map[string]bool
	animations []jsondoc.Value
	// pixels counts those of the frames, and pagePixels those of the images.
	pixels, pagePixels int
}

func (r *reader) readFile(name string, data []byte) {
	doc, err := jsondoc.Parse(name, data)
	if err != nil {
		r.err = scenes.Faults{{File: name, Line: err.Line, Column: err.Column, Message: err.Message}}
		return
	}
	root, first := doc.Root(), len(r.art.Frames)
	meta := root.Child("meta")
	switch {
	case root.Child("textures").Exists():
		for _, texture := range r.list(root.Child("textures")) {
			r.readPage(texture, texture)
		}
	case root.Child("frames").Exists():
		r.readPage(root, r.need(root, "meta"))
	default:
		r.fail(root, `this is not a sheet of Aseprite or TexturePacker: it has no "frames"`)
	}
	if len(r.art.Frames) == first {
		r.fail(root, "the sheet has no frames")
	}
	r.readTags(meta.Child("frameTags"), first)
	r.readSlices(meta.Child("slices"), first)
	r.animations = append(r.animations, root.Child("animations"))
	for _, related := range r.list(meta.Child("related_multi_packs")) {
		if file := r.resolve(related); r.err == nil && !r.seen[file] {
			if r.seen[file] = true; len(r.seen) > maxFiles {
				r.fail(related, "a sheet may have at most 256 files")
			} else if data := r.fetch(related, file); r.err == nil {
				r.readFile(file, data)
			}
		}
	}
}

func (r *reader) readPage(page, about jsondoc.Value) {
	pixels := r.readImage(about)
	if scale := about.Child("scale"); scale.Exists() && r.number(scale) != 1 {
		r.art.Warnings = append(r.art.Warnings, faultAt(scale, "the frames are drawn at their packed size; make up for it with the Sprite's scale"))
	}
	frames := r.need(page, "frames")
	if frames.Kind() == jsondoc.Object {
		for name, frame := range frames.Members() {
			r.readFrame(name, frame, pixels)
		}
		return
	}
	for _, frame := range r.list(frames) {
		r.readFrame(r.text(frame.Child("filename")), frame, pixels)
	}
}

func (r *reader) readImage(about jsondoc.Value) *image.NRGBA {
	named := r.need(about, "image")
	file := r.resolve(named)
	data := r.fetch(named, file)
	if r.err != nil {
		return nil
	}
	size, _, err := importer.MeasureImage(data)
	if r.pagePixels += size.X * size.Y; err == nil && r.pagePixels > sheets.MaxPixels {
		err = sheets.ErrTooLarge
	}
	var pixels *image.NRGBA
	if err == nil {
		pixels, err = importer.DecodeImage(data)
	}
	if err != nil {
		r.fail(named, file+": "+err.Error())
	} else if given := about.Child("size"); given.Exists() && r.size(given) != size {
		r.art.Warnings = append(r.art.Warnings, faultAt(given, file+" is "+describe(size)+"; export the sheet again if that is a newer picture"))
	}
	return pixels
}

func (r *reader) resolve(named jsondoc.Value) string {
	written := r.text(named)
	if r.err != nil {
		return ""
	}
	file, err := r.job.Resolve(named.Doc.Name, written)
	if err != nil {
		// Aseprite has written the image's whole path on the artist's machine. Both files are exported together.
		file = path.Join(path.Dir(named.Doc.Name), path.Base(strings.ReplaceAll(written, `\`, "/")))
		if _, unread := r.job.Files.Fetch(r.ctx, file); unread != nil {
			r.fail(named, suggest.Quote(written)+" is outside the game's folder; put it beside the JSON")
		}
	}
	return file
}

func (r *reader) fetch(named jsondoc.Value, file string) []byte {
	if r.err != nil {
		return nil
	}
	data, err := r.job.Read(r.ctx, file)
	if err != nil {
		r.fail(named, file+": "+err.Error())
	}
	return data
}
