// Package aseprite reads .aseprite files, as docs/ase-file-specs.md in Aseprite's repository describes them, and
// flattens each frame as the editor does.
package aseprite

import (
	"context"
	"image"

	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/sheets"
	"github.com/flintecs/flint/scenes"
)

// Importer converts an Aseprite file into a sheet.
type Importer struct{ importer.OfSheets }

// Extensions implements [importer.Importer].
func (Importer) Extensions() []string { return []string{".aseprite", ".ase"} }

// Detect returns false, since the extensions tell.
func (Importer) Detect(string, []byte) bool { return false }

// Convert implements [importer.Importer].
func (Importer) Convert(ctx context.Context, job *importer.Job) (*importer.Result, error) {
	d, err := parse(job.Data)
	if err != nil {
		return nil, err
	}
	if err := d.checkWork(); err != nil {
		return nil, err
	}
	art := sheets.Art{Tags: d.tags, Slices: d.slices}
	for _, message := range d.warnings {
		art.Warnings = append(art.Warnings, scenes.Fault{File: job.File, Message: message})
	}
	for i := range d.frames {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		canvas, err := d.flatten(i)
		if err != nil {
			return nil, err
		}
		kept := sheets.Trim(canvas).Rect
		art.Frames = append(art.Frames, sheets.Frame{Size: d.size, Pixels: sheets.Crop(canvas, kept, kept.Min), Milliseconds: d.frames[i].milliseconds})
	}
	return art.Result(job)
}

// Measure returns the size of a file's frames, and their number.
func Measure(data []byte) (size image.Point, frames int, err error) {
	d, err := parse(data)
	if err != nil {
		return size, 0, err
	}
	return d.size, len(d.frames), nil
}

// document is a file whose pixels are not yet inflated.
type document struct {
	size image.Point
	// depth is in bytes a pixel.
	depth       int
	flags       int
	transparent byte

	layers   []*layer
	root     layer
	frames   []frame
	tilesets map[int]*tileset
	tags     []sheets.Tag
	slices   []sheets.Slice
	warnings []string

	// palette is the one of the frame being read, and newPalette says that the file has had a chunk of the newer kind.
	palette    *palette
	newPalette bool
}

// The flags of a file.
const (
	layersHaveOpacity = 1
	groupsAreBlended  = 2
)

// palette has every index that a pixel can hold.
type palette [256]pixel

type frame struct {
	milliseconds int
	palette      *palette
	// cels goes by the number of the layer.
	cels map[int]*cel
}

type layer struct {
	name          string
	number, level int
	kind          int
	mode, opacity int
	tileset       int
	background    bool
	// shown is false also within a hidden group.
	shown  bool
	parent *layer
}

// The kinds of layer.
const (
	imageLayer = iota
	groupLayer
	tilemapLayer
)

type cel struct {
	at              image.Point
	opacity, zIndex int
	// size is in tiles for a tilemap.
	size       image.Point
	data       []byte
	compressed bool
	tiles      *tileMasks
}

// tileMasks picks the parts of a tilemap's cell.
type tileMasks struct{ bytes, id, flipX, flipY, diagonal int }

type tileset struct {
	size  image.Point
	count int
	// zeroIsEmpty is false in the oldest files, where the highest id is.
	zeroIsEmpty bool
	// data is nil if the tiles are in another file. inflated is made on first use.
	data, inflated []byte
}
