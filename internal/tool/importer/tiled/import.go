package tiled

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// ImportedScene is the path of the scene in the game that [Import] makes.
const ImportedScene = "scenes/map.json"

// Imported is a game that was made from a map.
type Imported struct {
	// Files are by their path in the game's folder.
	Files    map[string][]byte
	Warnings scenes.Faults
}

// Import makes a game of the map in a file, with its art, wherever that lies, and a camera that the player moves.
// It checks the game in w, which must have the stock components and no scene.
func Import(ctx context.Context, w *ecs.World, file string) (*Imported, error) {
	return importFrom(ctx, w, anywhere{}, filepath.ToSlash(file))
}

func importFrom(ctx context.Context, w *ecs.World, files scenes.Source, file string) (*Imported, error) {
	data, err := files.Fetch(ctx, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	c := newConverter(ctx, files, codec.CatalogOf(w), &manifest{}, file)
	c.art = &artFolder{places: map[string]string{}, taken: map[string]bool{}}
	if err := c.convert(data); err != nil {
		return nil, err
	}
	c.addCamera(view.ScreenSize(w))
	scene, err := c.scene()
	if err != nil {
		return nil, err
	}
	title := jsonText(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	game := &Imported{Warnings: c.allWarnings(), Files: map[string][]byte{
		ImportedScene: scene,
		"game.json":   fmt.Appendf(nil, "{\n  \"format\": 1,\n  \"title\": %s,\n  \"start\": \"map\",\n  \"scenes\": {\"map\": %q}\n}\n", title, ImportedScene),
	}}
	unread := map[string]error{}
	for _, name := range slices.Sorted(maps.Keys(c.assets)) {
		game.Files[c.art.place(name)], unread[c.art.place(name)] = fetchOrMake(ctx, files, name)
	}
	faults, origins := scenes.Check(ctx, w, inMemory{game.Files, unread}, "game.json").Faults, c.origins()
	for i, f := range faults {
		faults[i] = origins.explain(f, file)
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return game, nil
}

// addCamera lets the player look over the map, unless the map has a camera of its own.
func (c *converter) addCamera(width, height int) {
	if slices.ContainsFunc(c.entities, func(e *entity) bool { return e.Components["Camera"] != nil }) {
		return
	}
	// A small map fills the screen at a whole zoom. Of a large one, the screen shows some twenty rows.
	const rows, screensPerSecond = 20, 0.5
	zoom := min(8, math.Floor(min(float64(width)/float64(max(1, c.bounds.Dx())), float64(height)/float64(max(1, c.bounds.Dy())))))
	if zoom < 1 || c.bounds.Empty() {
		zoom = 1 / max(1, min(64, math.Round(float64(rows*c.cell.Y)/float64(height))))
	}
	c.entities = append(c.entities, &entity{Name: c.newName("camera", 2), from: c.root, Components: fields{
		"Transform": transform(vec(c.bounds.Min.Add(c.bounds.Max).Div(2)), 0),
		"Camera":    fields{"zoom": tidy(zoom)},
		"TopDown":   fields{"speed": math.Round(screensPerSecond * float64(width) / zoom)},
	}})
}

// artFolder gives files from anywhere names of their own in one folder.
type artFolder struct {
	places map[string]string
	taken  map[string]bool // in lower case, for file systems that do not tell cases apart
}

func (a *artFolder) place(name string) string {
	if a.places[name] == "" {
		base := path.Base(name)
		if from, _, made := recipe(base); made {
			base = strings.TrimSuffix(from, path.Ext(from)) + ".png"
		}
		stem, extension := "art/"+strings.TrimLeft(strings.TrimSuffix(base, path.Ext(base)), "."), path.Ext(base)
		place := stem + extension
		for n := 2; a.taken[strings.ToLower(place)]; n++ {
			place = stem + "-" + strconv.Itoa(n) + extension
		}
		a.places[name], a.taken[strings.ToLower(place)] = place, true
	}
	return a.places[name]
}

// anywhere reads files by their paths on this machine.
type anywhere struct{}

func (anywhere) Fetch(ctx context.Context, name string) ([]byte, error) {
	file := filepath.FromSlash(name)
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	data, err := scenes.FromDir(filepath.Dir(file)).Fetch(ctx, filepath.Base(file))
	if _, ofFolder := errors.AsType[*fs.PathError](err); ofFolder && errors.Is(err, fs.ErrNotExist) {
		return nil, noFolder(filepath.Dir(file))
	}
	return data, err
}

type noFolder string

func (dir noFolder) Error() string { return "no such file, nor a folder " + string(dir) }
func (noFolder) Unwrap() error     { return fs.ErrNotExist }

type inMemory struct {
	files  map[string][]byte
	unread map[string]error
}

func (m inMemory) Fetch(_ context.Context, name string) ([]byte, error) {
	return m.files[name], m.unread[name]
}
