// Package sheets turns the frames, tags and slices that an importer has read into the player's sheet.
package sheets

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/scenes"
)

const (
	// MaxPixels bounds the frames and slices of one file together.
	MaxPixels = sheet.MaxPages * sheet.MaxSide * sheet.MaxSide
	// MaxFrames is the most that an Aseprite file can hold.
	MaxFrames = 65535
)

// Frame is one source picture.
type Frame struct {
	Name string
	Size image.Point
	// Pixels has its bounds in the source picture. All outside them is transparent.
	Pixels *image.NRGBA
	// Pivot, Center and Milliseconds are as in [sheet.Frame].
	Pivot        [2]float64
	Center       image.Rectangle
	Milliseconds int
}

// Art is what a file holds.
type Art struct {
	Frames []Frame
	Tags   []Tag
	// Clips are given frame by frame, and not as tags.
	Clips    map[string]sheet.Clip
	Slices   []Slice
	Warnings scenes.Faults

	file string
}

// CheckSize refuses a frame that the player could not show.
func CheckSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > sheet.MaxSide {
		return fmt.Errorf("it is %d by %d pixels; a side must be from 1 to %d", size.X, size.Y, sheet.MaxSide)
	}
	return nil
}

// ErrTooLarge is for a file that passes MaxPixels.
var ErrTooLarge = errors.New("its frames pass the limit of 134,217,728 pixels, on 8 pages; split the file")

func (a *Art) warn(format string, values ...any) {
	a.Warnings = append(a.Warnings, scenes.Fault{File: a.file, Message: fmt.Sprintf(format, values...)})
}

// Result makes the sheet. If the job names a part, the sheet has only that frame or slice.
func (a *Art) Result(job *importer.Job) (*importer.Result, error) {
	a.file = job.File
	index := &sheet.Index{Numbered: len(a.Frames), Names: map[string]int{}}
	var err error
	if index.Clips, err = a.clips(); err != nil {
		return nil, err
	}
	a.pivotFrames()
	if err := a.cutSlices(); err != nil {
		return nil, err
	}
	for i, f := range a.Frames {
		if _, taken := index.Names[f.Name]; taken {
			a.warn("two frames or slices are named %s; the name picks the first", suggest.Quote(f.Name))
		} else if f.Name != "" {
			index.Names[f.Name] = i
		}
	}
	frames := a.Frames
	if job.Part != "" {
		i, found := index.Names[job.Part]
		if !found {
			return nil, errors.New("the file has no frame or slice " + suggest.Quote(job.Part) + suggest.Hint(job.Part, slices.Sorted(maps.Keys(index.Names))))
		}
		frames, index = frames[i:i+1], &sheet.Index{Numbered: 1, Names: map[string]int{job.Part: 0}}
	}
	data, err := pack(frames, index)
	if err != nil {
		return nil, err
	}
	if len(data) > jsondoc.MaxBytes {
		return nil, errors.New("as a sheet, " + jsondoc.TooLarge)
	}
	return &importer.Result{Data: data, Extension: ".png", Warnings: a.Warnings}, nil
}

// Crop copies a part of a picture, exactly, to a new one that has its corner at a point.
func Crop(from *image.NRGBA, part image.Rectangle, corner image.Point) *image.NRGBA {
	to := image.NewNRGBA(part.Sub(part.Min).Add(corner))
	draw.Draw(to, to.Rect, from, part.Min, draw.Src)
	return to
}

// Trim returns the least part of a picture that holds all that is not transparent. It shares the pixels.
func Trim(picture *image.NRGBA) *image.NRGBA {
	low, high := picture.Rect.Max, picture.Rect.Min
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):]
		for i := range picture.Rect.Dx() {
			if x := picture.Rect.Min.X + i; row[4*i+3] != 0 {
				low, high = image.Pt(min(low.X, x), min(low.Y, y)), image.Pt(max(high.X, x+1), y+1)
			}
		}
	}
	return picture.SubImage(image.Rectangle{Min: low, Max: high}).(*image.NRGBA)
}
