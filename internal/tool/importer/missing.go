package importer

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/flintecs/flint/internal/data/suggest"
	"github.com/flintecs/flint/scenes"
)

// ErrLFSPointer is for what a clone made without Git LFS has in place of a file.
var ErrLFSPointer = errors.New("this is a Git LFS pointer, not the file itself; install Git LFS and run 'git lfs pull'")

const (
	// mostListed bounds the search of a folder, which for Import may be any.
	mostListed = 20_000
	// listingLife lets one search serve all the faults of a map, and still follows the folder under 'flint serve'.
	listingLife = time.Second
)

// explained says why a file is not to be had: that it is a Git LFS pointer, or where else in a folder its name is.
type explained struct {
	scenes.Source
	folder fs.FS
	// prefix leads from the paths of folder to those of Source.
	prefix string

	mu     sync.Mutex
	listed time.Time
	// paths are by the last part of each, in lower case.
	paths map[string][]string
}

// In tells the source the folder that its files are in, so that an error can suggest another one there. It returns s.
func (s *Source) In(folder fs.FS) *Source {
	s.files = &explained{Source: s.files, folder: folder}
	return s
}

func (e *explained) Fetch(ctx context.Context, name string) ([]byte, error) {
	data, err := e.Source.Fetch(ctx, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, misplaced{err, e, name}
	case len(data) < 1024 && bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")):
		return nil, ErrLFSPointer
	}
	return data, err
}

// misplaced searches only if it is printed, since most files that are missing have merely been tried.
type misplaced struct {
	err   error
	files *explained
	name  string
}

func (m misplaced) Unwrap() error { return m.err }

func (m misplaced) Error() string {
	text, hint := m.err.Error(), m.files.namesakes(m.name)
	if hint == "" || strings.Contains(text, "letter case") {
		return text
	}
	text, _, _ = strings.Cut(text, "; did you mean")
	return text + hint
}

// namesakes returns the end of a message that points to other files of the same name, or "".
func (e *explained) namesakes(name string) string {
	e.mu.Lock()
	defer e.mu.Unlock()
	if time.Since(e.listed) > listingLife {
		e.list()
	}
	var found []string
	for _, other := range e.paths[strings.ToLower(path.Base(name))] {
		if other = path.Join(e.prefix, other); len(found) < 3 {
			found = append(found, `"`+other+`"`)
		}
	}
	if found == nil {
		return ""
	}
	return "; did you mean " + strings.Join(found, " or ") + "?"
}

// list finds the nearest files first.
func (e *explained) list() {
	e.paths = map[string][]string{}
	for queue, count := []string{"."}, 0; len(queue) > 0 && count < mostListed; queue = queue[1:] {
		entries, _ := fs.ReadDir(e.folder, queue[0]) // What cannot be read cannot be suggested.
		count += len(entries)
		for _, entry := range entries {
			switch name, key := path.Join(queue[0], entry.Name()), strings.ToLower(entry.Name()); {
			case strings.HasPrefix(key, ".") || key == "node_modules":
			case entry.IsDir():
				queue = append(queue, name)
			default:
				e.paths[key] = append(e.paths[key], name)
			}
		}
	}
	e.listed = time.Now()
}

// outside is the error for a path that leaves the game's folder.
func outside(files scenes.Source, written, name string) error {
	remedy := "; move it in, or let 'flint import' gather the map's art"
	if e, ok := files.(*explained); ok && e.namesakes(name) != "" {
		remedy = e.namesakes(name)
	}
	return errors.New(suggest.Quote(written) + " is outside the game's folder" + remedy)
}
