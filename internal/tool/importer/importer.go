// Package importer converts editors' files into a game's own, on the maker's machine, so that the player
// carries no code for them. A format is a folder with an [Importer], and a line in package formats.
//
//   - [Source] serves a game with its editors' files converted, and places their faults in the originals.
//   - [Source.Publish] gives the converted files names that any web host will serve.
//   - [OfSheets] marks an importer of sprite sheets, which package sheets packs.
//   - [Import] makes a new game around one file.
package importer

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/flintecs/flint/scenes"
)

// Importer reads one editor's format.
type Importer interface {
	// Extensions lists those that only this format has, in lower case and with the dot.
	Extensions() []string
	// Detect reports whether a file with another extension, such as .json, is in this format.
	Detect(name string, data []byte) bool
	// Parts lists the scenes of a file that holds several. A game names one as "file#part", and the first as "file".
	Parts(data []byte) []string
	// Convert returns faults in the file as [scenes.Faults].
	Convert(ctx context.Context, job *Job) (*Result, error)
}

// OfSheets is embedded by an importer of sprite sheets. Its files are converted only under the names that
// [sheet.FileOf] gives, so a game can still read one as data. [Job.Part] is then a frame or a slice.
type OfSheets struct{}

// Parts returns nothing, since a sheet has no scenes.
func (OfSheets) Parts([]byte) []string { return nil }

func (OfSheets) makesSheets() {}

func makesSheets(format Importer) bool {
	_, ok := format.(interface{ makesSheets() })
	return ok
}

// Result is a converted file.
type Result struct {
	Data []byte
	// Extension suits Data: ".json" for a scene, ".png" for an image.
	Extension string
	// Warnings name what was not carried over.
	Warnings scenes.Faults
	// Origins is given for a scene.
	Origins Origins
}

// Formats is a list of importers. Of two that claim a file, the first has it.
type Formats []Importer

// HasExtension reports whether a file is to be converted under its own name, by that name alone.
func (f Formats) HasExtension(name string) bool { return f.only(false).byExtension(name) != nil }

// only returns the importers of sheets, or all the others.
func (f Formats) only(sheets bool) Formats {
	return slices.DeleteFunc(slices.Clone(f), func(format Importer) bool { return makesSheets(format) != sheets })
}

func (f Formats) byExtension(name string) Importer {
	for _, format := range f {
		if slices.Contains(format.Extensions(), strings.ToLower(path.Ext(name))) {
			return format
		}
	}
	return nil
}

// find returns nil for a file that needs no converting.
func (f Formats) find(name string, data []byte) Importer {
	if format := f.byExtension(name); format != nil {
		return format
	}
	for _, format := range f {
		if format.Detect(name, data) {
			return format
		}
	}
	return nil
}
