package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// Imported is a game that was made from an editor's file.
type Imported struct {
	// Files are by their path in the game's folder.
	Files    map[string][]byte
	Warnings scenes.Faults
}

// Import makes a game of a file, with its art, wherever that lies. Each part becomes a scene of that id, and a file
// with no parts the scene "map". The game is checked in w, which must have the stock components and no scene.
func Import(ctx context.Context, w *ecs.World, formats Formats, file string) (*Imported, error) {
	file = filepath.ToSlash(file)
	// Art is most often in the map's folder, or in one beside it.
	above := path.Join(path.Dir(file), "..")
	job, format, err := readJob(ctx, &explained{Source: anywhere{}, folder: os.DirFS(above), prefix: above}, formats, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if format == nil {
		format = formats[0] // it can read a file of its own under any name, and says what is wrong with another
	}
	parts := format.Parts(job.Data)
	if job.Part != "" || len(parts) == 0 {
		parts = []string{job.Part}
	}
	job.Catalog, job.screen, job.into = codec.CatalogOf(w), image.Pt(view.ScreenSize(w)), emptyGame()
	job.Game = &Manifest{sceneIDs: map[string]bool{}}
	for _, part := range parts {
		job.Game.sceneIDs[part] = true
	}

	game, unread, origins := &Imported{Files: map[string][]byte{}}, map[string]error{}, map[string]Origins{}
	var listed []string
	warned := map[scenes.Fault]bool{}
	for _, job.Part = range parts {
		result, err := job.run(ctx, format)
		if err != nil {
			return nil, err
		}
		if result.Extension != ".json" {
			return nil, fmt.Errorf("%s: this is art, not a map; name it in a scene instead", file)
		}
		id := cmp.Or(job.Part, "map")
		scene := job.into.claim("scenes/"+path.Base("/"+strings.ReplaceAll(id, `\`, "/")), ".json")
		game.Files[scene], origins[scene] = result.Data, result.Origins
		for _, w := range result.Warnings {
			if !warned[w] { // parts share their project's definitions
				warned[w], game.Warnings = true, append(game.Warnings, w)
			}
		}
		listed = append(listed, fmt.Sprintf("%s: %s", jsonText(id), jsonText(scene)))
		for name := range job.assets {
			if place := job.into.place(name); game.Files[place] == nil {
				game.Files[place], unread[place] = fetchOrDerive(ctx, job.Files, name)
			}
		}
	}
	game.Files["game.json"] = fmt.Appendf(nil, "{\n  \"format\": 1,\n  \"title\": %s,\n  \"start\": %s,\n  \"scenes\": {%s}\n}\n",
		jsonText(strings.TrimSuffix(path.Base(job.File), path.Ext(job.File))), jsonText(cmp.Or(parts[0], "map")), strings.Join(listed, ", "))

	withSheets := NewSource(inMemory{game.Files, unread}, "game.json", formats.only(true), nil)
	faults := scenes.Check(ctx, w, withSheets, "game.json").Faults
	for i, f := range faults {
		faults[i] = origins[f.File].explain(f, job.File)
	}
	if len(faults) > 0 {
		return nil, faults
	}
	return game, nil
}

// newGame gives files from anywhere paths of their own in the game that Import makes.
type newGame struct {
	places map[string]string
	taken  map[string]bool // in lower case, for file systems that do not tell cases apart
}

func emptyGame() *newGame { return &newGame{places: map[string]string{}, taken: map[string]bool{}} }

func (a *newGame) place(name string) string {
	if a.places[name] == "" {
		base := path.Base(name)
		if from, _, derived := parseDerived(base); derived {
			base = strings.TrimSuffix(from, path.Ext(from)) + ".png"
		}
		a.places[name] = a.claim("art/"+strings.TrimLeft(strings.TrimSuffix(base, path.Ext(base)), "."), path.Ext(base))
	}
	return a.places[name]
}

// claim returns a path that no other file has, with a number after the stem if need be.
func (a *newGame) claim(stem, extension string) string {
	place := stem + extension
	for n := 2; a.taken[strings.ToLower(place)]; n++ {
		place = stem + "-" + strconv.Itoa(n) + extension
	}
	a.taken[strings.ToLower(place)] = true
	return place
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
	data, known := m.files[name]
	if !known {
		return nil, fs.ErrNotExist
	}
	return data, m.unread[name]
}
