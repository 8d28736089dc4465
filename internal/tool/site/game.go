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
	files, _, err := GatherFrom(ctx, game, game.Source(), check)
	return files, err
}

// GatherFrom is [Gather] through a source of the game that the caller can then ask for its warnings.
func GatherFrom(ctx context.Context, game gamedir.Game, maps *importer.Source, check Check) (Files, Report, error) {
	var report Report
	source := &recorder{source: maps, files: Files{}}
	if err := check(ctx, source); err != nil {
		return nil, report, maps.Explain(err)
	}
	var others []string
	alreadyBuilt := exists(filepath.Join(game.Dir, buildFile))
	converted := maps.Originals(source.files.paths())
	gather := func(name string, entry fs.DirEntry) error {
		if converted[name] && maps.HasExtension(name) { // a project, whose levels the game has
			return nil
		}
		if _, used := source.files[name]; used || entry.IsDir() || alreadyBuilt && Reserved(name) || isSource(name) && !Published(name) {
			return nil
		}
		if !Published(name) && (!maps.HasExtension(name) || !maps.Converts(ctx, name)) {
			report.LeftOut = append(report.LeftOut, name)
			return nil
		}
		// A map that no scene names is left out if it cannot be converted.
		_, err := source.Fetch(ctx, name)
		if err == nil {
			others = append(others, name)
		} else if errors.As(err, new(scenes.Faults)) || errors.Is(err, importer.ErrLFSPointer) {
			report.LeftOut = append(report.LeftOut, name)
		} else {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
	err := errors.Join(Walk(game.Dir, gather), walkHostFiles(game.Dir, gather))
	if err == nil {
		err = maps.Publish(ctx, source.files)
	}
	files := source.files
	converted = maps.Originals(files.paths())
	report.LeftOut = slices.DeleteFunc(report.LeftOut, func(name string) bool { return converted[name] })
	for _, name := range others {
		switch {
		case files[name] == nil || usedByItself(name) || files.namedByAPage(name):
		case converted[name]: // The game has it in another form.
			delete(files, name)
		default:
			report.Unused = append(report.Unused, name)
		}
	}
	if game.Manifest != "game.json" {
		files["game.json"] = files[game.Manifest]
	}
	return files, report, err
}

// walkHostFiles visits the dot files that are meant to be published.
func walkHostFiles(dir string, visit func(name string, entry fs.DirEntry) error) error {
	for _, top := range []string{".nojekyll", ".htaccess", ".well-known"} {
		if !exists(filepath.Join(dir, top)) {
			continue
		}
		err := fs.WalkDir(os.DirFS(dir), top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			return visit(name, entry)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Published reports whether a file goes into the site even if no scene names it.
func Published(name string) bool {
	base := path.Base(name)
	if strings.HasSuffix(base, ".schema.json") || base == "package.json" || base == "package-lock.json" {
		return false
	}
	return forTheHost(name) || strings.HasPrefix(name, ".well-known/") || hasExtension(name, `
		.json .html .htm .css .js .mjs .wasm .webmanifest .txt .xml .csv .vtt .pdf
		.png .apng .jpg .jpeg .gif .webp .avif .svg .ico .bmp .ttf .otf .woff .woff2 .kage
		.wav .ogg .oga .opus .mp3 .m4a .aac .flac .mp4 .webm .ogv`)
}

// Reads returns the files that a function reads through a source of f, in order.
func (f Files) Reads(read func(scenes.Source)) []string {
	source := &recorder{source: f, files: Files{}}
	read(source)
	source.mu.Lock()
	defer source.mu.Unlock()
	return source.files.paths()
}

// Fetch makes f a scenes.Source.
func (f Files) Fetch(_ context.Context, name string) ([]byte, error) {
	if data, ok := f[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

// Local tells a director that there is nothing to gain by fetching ahead.
func (*recorder) Local() {}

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
