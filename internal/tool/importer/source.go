package importer

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/flintecs/flint/internal/asset/picture"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/scenes"
)

// Source gives a game's files, with each editor's file converted under its own name.
type Source struct {
	files    scenes.Source
	manifest string
	formats  Formats
	catalog  func() *codec.Catalog

	mu        sync.Mutex
	converted map[string]conversion
	rewritten *rewrittenManifest
}

// conversion is what is kept of the last time that a file was converted.
type conversion struct {
	Result     // without its Data
	file, part string
	assets     []string
	// inputs are the files that it takes the place of.
	inputs []string
	sheet  bool
}

// NewSource wraps a game's files. catalog gives the game's components; it is called once, and only if a file is converted.
func NewSource(files scenes.Source, manifest string, formats Formats, catalog func() *codec.Catalog) *Source {
	return &Source{files: files, manifest: manifest, formats: formats, catalog: sync.OnceValue(catalog), converted: map[string]conversion{}}
}

// Local tells a director that there is nothing to gain by fetching ahead.
func (*Source) Local() {}

// HasExtension is [Formats.HasExtension] for the source's formats.
func (s *Source) HasExtension(name string) bool { return s.formats.HasExtension(name) }

// Converts reports whether Fetch would convert a file in a way that depends on the game's components.
func (s *Source) Converts(ctx context.Context, name string) bool {
	_, format, _ := s.readJob(ctx, name)
	return format != nil && !makesSheets(format) && name != s.manifest
}

// readJob gives no format for a whole project that is no scene, since a game may read one as data.
func (s *Source) readJob(ctx context.Context, name string) (*Job, Importer, error) {
	job, format, err := readJob(ctx, s.files, s.formats, name)
	if _, ofProject := format.(Configurable); ofProject && name == job.File && !s.readManifest(ctx).reaches(name) {
		format = nil
	}
	return job, format, err
}

// Prefabs lists the game's prefabs.
func (s *Source) Prefabs(ctx context.Context) []string {
	return s.readManifest(ctx).PrefabNames
}

// Fetch reads a file. The faults of one that it converts come back as [scenes.Faults].
func (s *Source) Fetch(ctx context.Context, name string) ([]byte, error) {
	job, format, err := s.readJob(ctx, name)
	if err != nil {
		return nil, err
	}
	if name == s.manifest {
		return s.fetchManifest(ctx, job.Data)
	}
	if format == nil {
		s.noteAnimation(name, job.Data)
		return job.Data, nil
	}
	kept := conversion{file: job.File, part: job.Part}
	if !makesSheets(format) {
		job.Catalog, job.Game = s.catalog(), s.readManifest(ctx)
	}
	result, err := job.run(ctx, format)
	if err != nil {
		return nil, err
	}
	kept.Result, kept.assets = *result, slices.Sorted(maps.Keys(job.assets))
	if kept.Data, kept.inputs, kept.sheet = nil, job.inputs, makesSheets(format); kept.sheet || kept.part != "" {
		kept.inputs = append(kept.inputs, job.File)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.converted[name] = kept
	return result.Data, nil
}

func (s *Source) fetchManifest(ctx context.Context, data []byte) ([]byte, error) {
	rewritten, err := s.rewriteManifest(ctx, data)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rewritten = rewritten; err != nil {
		return nil, err
	} else if rewritten != nil {
		return slices.Clone(rewritten.data), nil
	}
	return data, nil
}

// noteAnimation warns of an animated GIF, which is published as it is.
func (s *Source) noteAnimation(name string, data []byte) {
	header, err := picture.Measure(data)
	if err != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if delete(s.converted, name); header.Animated {
		warning := scenes.Fault{File: name, Message: "a game draws only the first frame of a GIF; to play it, save it as an Aseprite file or a sprite sheet"}
		s.converted[name] = conversion{file: name, Result: Result{Warnings: scenes.Faults{warning}}}
	}
}

func (s *Source) conversions() map[string]conversion {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.converted)
}

// Warnings names what was not carried over from the files that have been read.
func (s *Source) Warnings() (warnings scenes.Faults) {
	converted, seen := s.conversions(), map[scenes.Fault]bool{}
	for _, name := range slices.Sorted(maps.Keys(converted)) {
		for _, w := range converted[name].Warnings {
			if !seen[w] { // maps share tilesets
				seen[w], warnings = true, append(warnings, w)
			}
		}
	}
	return warnings
}

// Place moves the faults that were found in converted scenes to the layers and objects that they are about.
func (s *Source) Place(faults scenes.Faults) scenes.Faults {
	converted, placed := s.conversions(), slices.Clone(faults)
	s.mu.Lock()
	manifest := s.rewritten
	s.mu.Unlock()
	for i, f := range placed {
		if from, ok := converted[f.File]; ok && isScenePath(f.Path) {
			placed[i] = from.Origins.explain(f, from.file)
		} else if f.File == s.manifest && manifest != nil {
			placed[i] = manifest.place(f)
		}
	}
	seen := map[scenes.Fault]bool{}
	return slices.DeleteFunc(placed, func(f scenes.Fault) (repeat bool) { // levels share what game.json says of them
		repeat, seen[f] = seen[f], true
		return repeat
	})
}

func isScenePath(path string) bool {
	return strings.HasPrefix(path, "entities") || strings.HasPrefix(path, "config")
}

// Explain is [Source.Place] for an error, which may be nil or hold no faults.
func (s *Source) Explain(err error) error {
	faults, ok := errors.AsType[scenes.Faults](err)
	if !ok {
		return err
	}
	before, after, _ := strings.Cut(err.Error(), faults.Error())
	if before == "" && after == "" {
		return s.Place(faults)
	}
	return wrapped{before, s.Place(faults), after}
}

type wrapped struct {
	before string
	faults scenes.Faults
	after  string
}

func (w wrapped) Error() string { return w.before + w.faults.Error() + w.after }
func (w wrapped) Unwrap() error { return w.faults }

// Annotate is [Source.Place] for the report of a check, to which it adds the importers' own warnings.
func (s *Source) Annotate(report *scenes.Report) {
	report.Faults, report.Warnings = s.Place(report.Faults), append(s.Warnings(), s.Place(report.Warnings)...)
}
