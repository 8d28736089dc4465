package importer_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/scenes"
)

// rooms is a format of several scenes, a line to each: its name, and the image of its one entity.
type rooms struct{}

func (rooms) Extensions() []string       { return []string{".rooms"} }
func (rooms) Detect(string, []byte) bool { return false }

func (rooms) Parts(data []byte) (parts []string) {
	for line := range strings.Lines(string(data)) {
		parts = append(parts, strings.Fields(line)[0])
	}
	return parts
}

func (r rooms) Convert(_ context.Context, job *importer.Job) (*importer.Result, error) {
	line := slices.Index(r.Parts(job.Data), job.Part)
	image, err := job.Resolve(job.File, strings.Fields(string(job.Data))[2*line+1])
	return &importer.Result{
		Data:      fmt.Appendf(nil, `{"entities": [{"name": %q, "components": {"Sprite": {"image": %q}}}]}`, job.Part, job.Link(image)),
		Extension: ".json", Origins: importer.Origins{{Fault: scenes.Fault{File: job.File, Line: line + 1, Column: 1}}},
	}, err
}

// dots is a format of images, a letter to each pixel.
type dots struct{}

func (dots) Extensions() []string       { return []string{".dots"} }
func (dots) Detect(string, []byte) bool { return false }
func (dots) Parts([]byte) []string      { return nil }

func (dots) Convert(_ context.Context, job *importer.Job) (*importer.Result, error) {
	return &importer.Result{Data: testart.PNG(strings.Fields(string(job.Data))...), Extension: ".png"}, nil
}

func fileSystem[T string | []byte](files map[string]T) scenes.Source {
	all := fstest.MapFS{}
	for name, data := range files {
		all[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return scenes.FromFS(all)
}

func sourceOf(files map[string]string) *importer.Source {
	return importer.NewSource(fileSystem(files), "game.json", importer.Formats{rooms{}, dots{}},
		func() *codec.Catalog { return codec.CatalogOf(flint.NewWorld(1, nil)) })
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
}

// state returns the first state of a scene.
func state(t *testing.T, source scenes.Source, scene string) string {
	t.Helper()
	game, err := flint.New(t.Context(), flint.Options{Source: source, Scene: scene})
	equal(t, err, nil)
	defer game.Close()
	return string(game.State())
}

func says(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("want %s in %s", word, text)
		}
	}
}

func TestPartsAndArtAreServedAndPublished(t *testing.T) {
	source := sourceOf(map[string]string{
		"game.json":      `{"start": "first", "scenes": {"first": "maps/w.rooms", "east": "maps/w.rooms#East", "both": "both#1.json"}}`,
		"both#1.json":    `{"include": ["maps/w.rooms#East"], "ui": [{"components": {"Text": {"text": "maps/hero.dots"}}}]}`,
		"maps/w.rooms":   "West hero.dots\nEast hero.dots\n",
		"maps/hero.dots": "RR RR",
	})
	says(t, state(t, source, "first"), `"West"`)
	says(t, state(t, source, "east"), `"East"`, `"image":"maps/hero.dots"`)

	report, files := scenes.Check(t.Context(), flint.NewWorld(1, nil), source, ""), map[string][]byte{}
	equal(t, report.Err(), nil)
	for _, name := range report.Files {
		files[name], _ = source.Fetch(t.Context(), name)
	}
	equal(t, source.Publish(t.Context(), files), nil)
	equal(t, slices.Sorted(maps.Keys(files)),
		[]string{"both#1.json", "game.json", "maps/hero.dots.png", "maps/w.rooms.East.json", "maps/w.rooms.json"})
	says(t, state(t, fileSystem(files), "east"), `"East"`, `"image":"maps/hero.dots.png"`)
	says(t, state(t, fileSystem(files), "both"), `"w/East"`, `"text":"maps/hero.dots"`)
}

func TestFaultsArePlacedInTheOriginal(t *testing.T) {
	source := sourceOf(map[string]string{
		"game.json": `{"start": "a", "scenes": {"a": "w.rooms#East", "b": "w.rooms#Eats"}}`,
		"w.rooms":   "West a.png\nEast gone.png\n",
	})
	says(t, source.Explain(scenes.Check(t.Context(), flint.NewWorld(1, nil), source, "").Err()).Error(),
		"w.rooms:2:1: Sprite.image: gone.png: no such file", `w.rooms#Eats: the file has no part "Eats"; did you mean "East"?`)
}

func TestImportMakesASceneOfEachPart(t *testing.T) {
	dir := t.TempDir()
	equal(t, os.WriteFile(filepath.Join(dir, "w.rooms"), []byte("West a.png\n../west a.png\n"), 0o600), nil)
	equal(t, os.WriteFile(filepath.Join(dir, "a.png"), testart.PNG("R"), 0o600), nil)
	game, err := importer.Import(t.Context(), flint.NewWorld(1, nil), importer.Formats{dots{}, rooms{}}, filepath.Join(dir, "w.rooms"))
	equal(t, err, nil)
	equal(t, slices.Sorted(maps.Keys(game.Files)), []string{"art/a.png", "game.json", "scenes/West.json", "scenes/west-2.json"})
	says(t, state(t, fileSystem(game.Files), ""), `"scene":"West"`, `"image":"art/a.png"`)
}
