package importer

import (
	"context"
	"errors"
	"image"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// Job is one file to convert, and the game that it is for.
type Job struct {
	File string
	Data []byte
	// Part is one of [Importer.Parts], or empty if the file has none.
	Part string
	// Files gives other files as they are on disk, by the paths that Resolve returns.
	Files scenes.Source
	// Catalog has the game's components.
	Catalog *codec.Catalog
	Game    *Manifest

	// assets lists the files that the result names.
	assets map[string]bool
	// inputs lists those that it takes the place of.
	inputs []string
	// into and screen are set by Import.
	into   *newGame
	screen image.Point
}

// Standalone reports whether the job is for [Import], whose new game has no prefabs, and no scenes but the file's own.
func (j *Job) Standalone() bool { return j.into != nil }

// Resolve turns a path that is written in the file from into one for Files.
func (j *Job) Resolve(from, written string) (string, error) {
	name := strings.ReplaceAll(written, `\`, "/")
	first, _, _ := strings.Cut(name, "/")
	absolute := first == "" || strings.Contains(first, ":")
	if !absolute {
		name = path.Join(path.Dir(from), name)
	}
	if !j.Standalone() && (absolute || name == ".." || strings.HasPrefix(name, "../")) {
		return "", outside(j.Files, written, name)
	}
	return name, nil
}

// Link notes that the result uses a file, and returns the path to write for it.
func (j *Job) Link(name string) string {
	j.assets[name] = true
	if j.Standalone() {
		return "../" + j.into.place(name)
	}
	relative, _ := filepath.Rel(path.Dir(j.File), name) // both are inside the game's folder
	return filepath.ToSlash(relative)
}

// Read fetches a file whose content goes into the result, so that a built site does without it.
func (j *Job) Read(ctx context.Context, name string) ([]byte, error) {
	j.inputs = append(j.inputs, name)
	return j.Files.Fetch(ctx, name)
}

// Camera returns the components of a camera that the player moves over a standalone map. bounds is the map's area
// in pixels, and cell the size of its tiles.
func (j *Job) Camera(bounds image.Rectangle, cell image.Point) map[string]any {
	// A small map fills the screen at a whole zoom. Of a large one, the screen shows some twenty rows.
	const rows, screensPerSecond = 20, 0.5
	width, height, center := float64(j.screen.X), float64(j.screen.Y), bounds.Min.Add(bounds.Max).Div(2)
	zoom := min(8, math.Floor(min(width/float64(max(1, bounds.Dx())), height/float64(max(1, bounds.Dy())))))
	if zoom < 1 || bounds.Empty() {
		zoom = 1 / max(1, min(64, math.Round(float64(rows*cell.Y)/height)))
	}
	return map[string]any{
		"Transform": map[string]any{"x": center.X, "y": center.Y},
		"Camera":    map[string]any{"zoom": math.Round(zoom*1e9) / 1e9},
		"TopDown":   map[string]any{"speed": math.Round(screensPerSecond * width / zoom)},
	}
}

// readJob reads a file, or the file that a name such as "world.ldtk#West" is a part of.
func readJob(ctx context.Context, files scenes.Source, formats Formats, name string) (job *Job, format Importer, err error) {
	job = &Job{File: name, Files: files}
	job.Data, err = fetchOrDerive(ctx, files, name)
	if file, part, ok := sheet.SourceOf(name); ok && errors.Is(err, fs.ErrNotExist) {
		job.File, job.Part = file, part
		if job.Data, err = files.Fetch(ctx, file); err != nil {
			return nil, nil, err
		}
		return job, formats.only(true).find(file, job.Data), nil
	}
	formats = formats.only(false)
	if i := strings.LastIndex(name, "#"); i > 0 && errors.Is(err, fs.ErrNotExist) {
		if data, unread := files.Fetch(ctx, name[:i]); unread == nil && formats.find(name[:i], data) != nil {
			job.File, job.Part, job.Data, err = name[:i], name[i+1:], data, nil
		}
	}
	if err != nil {
		return nil, nil, err
	}
	return job, formats.find(job.File, job.Data), nil
}

func (j *Job) run(ctx context.Context, format Importer) (*Result, error) {
	parts := format.Parts(j.Data)
	if j.Part == "" && len(parts) > 0 {
		j.Part = parts[0]
	}
	j.assets, j.inputs = map[string]bool{}, nil
	if j.Part == "" || makesSheets(format) || slices.Contains(parts, j.Part) {
		return format.Convert(ctx, j)
	}
	if len(parts) == 0 { // The file may be too broken to list them.
		if _, err := format.Convert(ctx, j); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the file has no part " + suggest.Quote(j.Part) + suggest.Hint(j.Part, parts))
}
