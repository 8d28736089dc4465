package tiled

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/flintecs/flint/internal/data/charset"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/scenes"
)

// Source gives a game's files, with each map turned into a scene under its own name.
type Source struct {
	files    scenes.Source
	manifest string
	catalog  func() *codec.Catalog

	mu        sync.Mutex
	converted map[string]conversion
}

// conversion is what is kept of the last time that a map was read.
type conversion struct {
	origins  origins
	warnings scenes.Faults
	assets   []string
}

// NewSource wraps a game's files. catalog gives the game's components; it is called once, and only if there is a map.
func NewSource(files scenes.Source, manifest string, catalog func() *codec.Catalog) *Source {
	return &Source{files: files, manifest: manifest, catalog: sync.OnceValue(catalog), converted: map[string]conversion{}}
}

// Local tells a director that there is nothing to gain by fetching ahead.
func (*Source) Local() {}

// HasMapName reports whether a file is a map by its name alone. One that was saved as .json or .xml is known by its content.
func HasMapName(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".tmx" || extension == ".tmj"
}

// IsMap reports whether a file is a map.
func IsMap(name string, data []byte) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		return isJSONMap(data)
	case ".xml":
		text := charset.Decode(data)
		return strings.Contains(text, "<map ") && strings.Contains(text, "tilewidth")
	}
	return HasMapName(name)
}

// Fetch reads a file. The faults of a map come back as [scenes.Faults].
func (s *Source) Fetch(ctx context.Context, name string) ([]byte, error) {
	data, err := fetchOrMake(ctx, s.files, name)
	if err != nil || name == s.manifest || !IsMap(name, data) {
		return data, err
	}
	c := newConverter(ctx, s.files, s.catalog(), readManifest(ctx, s.files, s.manifest), name)
	if err := c.convert(data); err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.converted[name] = conversion{c.origins(), c.allWarnings(), slices.Sorted(maps.Keys(c.assets))}
	s.mu.Unlock()
	return c.scene()
}

func fetchOrMake(ctx context.Context, files scenes.Source, name string) ([]byte, error) {
	data, err := files.Fetch(ctx, name)
	if from, transparent, ok := recipe(name); ok && errors.Is(err, fs.ErrNotExist) {
		if data, err = files.Fetch(ctx, from); err == nil {
			return makePNG(data, transparent)
		}
	}
	return data, err
}

func (s *Source) conversions() map[string]conversion {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.converted)
}

// Warnings names what was not carried over from the maps that have been read.
func (s *Source) Warnings() (warnings scenes.Faults) {
	converted, said := s.conversions(), map[scenes.Fault]bool{}
	for _, name := range slices.Sorted(maps.Keys(converted)) {
		for _, w := range converted[name].warnings {
			if !said[w] { // maps share tilesets
				said[w], warnings = true, append(warnings, w)
			}
		}
	}
	return warnings
}

// Place moves the faults that were found in converted scenes to the layers and objects that they are about.
func (s *Source) Place(faults scenes.Faults) scenes.Faults {
	converted, placed := s.conversions(), slices.Clone(faults)
	for i, f := range placed {
		if from, ok := converted[f.File]; ok && isScenePath(f.Path) {
			placed[i] = from.origins.explain(f, f.File)
		}
	}
	return placed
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

// Annotate is [Source.Place] for the report of a check, to which it adds the maps' own warnings.
func (s *Source) Annotate(report *scenes.Report) {
	report.Faults, report.Warnings = s.Place(report.Faults), append(s.Warnings(), s.Place(report.Warnings)...)
}
