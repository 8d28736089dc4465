package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/scenes"
)

// Check validates a game, reading every file that it uses through source.
type Check func(ctx context.Context, source scenes.Source) error

// Gather checks a game and returns the files to publish: those that the check
// read, byte for byte, and whatever else in the folder a page could use.
func Gather(ctx context.Context, game gamedir.Game, check Check) (Files, error) {
	return GatherFrom(ctx, game, game.Source(), check)
}

// GatherFrom is [Gather] through a source of the game that the caller can then ask for its warnings.
func GatherFrom(ctx context.Context, game gamedir.Game, maps *importer.Source, check Check) (Files, error) {
	source := &recorder{source: maps, files: Files{}}
	if err := check(ctx, source); err != nil {
		return nil, maps.Explain(err)
	}
	alreadyBuilt := exists(filepath.Join(game.Dir, buildFile))
	err := Walk(game.Dir, func(name string, entry fs.DirEntry) error {
		if entry.IsDir() || !Published(name) && !maps.HasExtension(name) || alreadyBuilt && Reserved(name) {
			return nil
		}
		// A map that no scene names is left out if it cannot be converted.
		if _, err := source.Fetch(ctx, name); err != nil && !errors.As(err, new(scenes.Faults)) {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
	if err == nil {
		err = maps.Publish(ctx, source.files)
	}
	if game.Manifest != "game.json" {
		source.files["game.json"] = source.files[game.Manifest]
	}
	return source.files, err
}

// Published reports whether a file goes into the site even if no scene names it.
func Published(name string) bool {
	base := path.Base(name)
	if strings.HasSuffix(base, ".schema.json") || base == "package.json" || base == "package-lock.json" {
		return false
	}
	return slices.Contains([]string{
		".json", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".wav", ".ogg", ".mp3",
		".html", ".css", ".js", ".mjs", ".woff2", ".webmanifest", ".txt",
	}, strings.ToLower(path.Ext(name)))
}

// Hidden reports whether a path is, or is inside, a dot file.
func Hidden(name string) bool {
	return name != "." && strings.Contains("/"+name, "/.")
}

// Walk visits the folders and files of a game, by relative path. It leaves out
// hidden files, test data, dependencies and built sites.
func Walk(dir string, visit func(name string, entry fs.DirEntry) error) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (Hidden(name) || foreign(filepath.Join(dir, name))):
			return fs.SkipDir
		case Hidden(name):
			return nil
		}
		return visit(name, entry)
	})
}

func foreign(dir string) bool {
	return slices.Contains([]string{"testdata", "node_modules", "vendor"}, filepath.Base(dir)) ||
		exists(filepath.Join(dir, "go.mod")) || exists(filepath.Join(dir, buildFile))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// recorder keeps what is read through it, and reads each file once.
type recorder struct {
	source scenes.Source
	mu     sync.Mutex
	files  Files
}

func (r *recorder) Fetch(ctx context.Context, path string) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, ok := r.files[path]; !ok {
		data, err := r.source.Fetch(ctx, path)
		if err != nil {
			return nil, err
		}
		r.files[path] = data
	}
	// A parser may work in place.
	return slices.Clone(r.files[path]), nil
}
