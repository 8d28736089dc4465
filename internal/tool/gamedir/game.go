package gamedir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/internal/tool/importer/formats"
	"github.com/flintecs/flint/scenes"
)

// Game is a game's folder.
type Game struct {
	// Dir is the folder's absolute path.
	Dir string
	// Manifest is the name of game.json within Dir.
	Manifest string
	// Setup adds a Go game's own components, so that its maps can set them. It may be nil.
	Setup func(*ecs.World)
}

// Find resolves the GAME of a command line: a folder, or its game.json.
func Find(arg string) (Game, error) {
	path, err := filepath.Abs(arg)
	if err != nil {
		return Game{}, err
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Game{}, fmt.Errorf("%s: no such file or folder; a game is a folder with a game.json", arg)
	} else if err != nil {
		return Game{}, err
	}
	game := Game{Dir: path, Manifest: "game.json"}
	if !info.IsDir() {
		game.Dir, game.Manifest = filepath.Dir(path), filepath.Base(path)
	} else if _, err := os.Stat(filepath.Join(path, game.Manifest)); errors.Is(err, fs.ErrNotExist) {
		return Game{}, fmt.Errorf("%s: no game.json in this folder; 'flint new' starts a game", arg)
	}
	game.Dir, err = filepath.EvalSymlinks(game.Dir)
	return game, err
}

// Source reads the game's files as the player is to see them, with editors' files converted.
func (g Game) Source() *importer.Source {
	return g.SourceThrough(func(files scenes.Source) scenes.Source { return files })
}

// SourceThrough is Source with something between the folder and the converters.
func (g Game) SourceThrough(wrap func(scenes.Source) scenes.Source) *importer.Source {
	all := formats.All()
	return importer.NewSource(wrap(importer.Folder(g.Dir, all)), g.Manifest, all, func() *codec.Catalog {
		w := flint.NewWorld(1, g.Setup)
		defer w.Close()
		return codec.CatalogOf(w)
	}).In(os.DirFS(g.Dir))
}
