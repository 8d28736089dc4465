package gamedir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Game is a game's folder.
type Game struct {
	// Dir is the folder's absolute path.
	Dir string
	// Manifest is the name of game.json within Dir.
	Manifest string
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

// Source reads the game's files as the player is to see them.
func (g Game) Source() interface {
	Fetch(ctx context.Context, path string) ([]byte, error)
} {
	return folder(g.Dir)
}

// folder is a file system that no path or link leads out of.
type folder string

func (f folder) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.FS().Open(name)
}

func (f folder) Fetch(_ context.Context, path string) ([]byte, error) {
	return fs.ReadFile(f, path)
}
