package importer

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/flintecs/flint/scenes"
)

// Folder is [scenes.FromDir], but for a file of several scenes, which is read once for them all until it changes.
func Folder(dir string, formats Formats) scenes.Source {
	return &folder{Source: scenes.FromDir(dir), dir: dir, formats: formats, kept: map[string]keptFile{}}
}

type folder struct {
	scenes.Source
	dir     string
	formats Formats

	mu   sync.Mutex
	kept map[string]keptFile
}

type keptFile struct {
	info fs.FileInfo
	data []byte
}

// Fetch may return the same bytes twice. No importer changes them.
func (f *folder) Fetch(ctx context.Context, name string) ([]byte, error) {
	if _, ofProject := f.formats.byExtension(name).(Configurable); !ofProject {
		return f.Source.Fetch(ctx, name)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	info, unknown := os.Stat(filepath.Join(f.dir, filepath.FromSlash(name)))
	if old, ok := f.kept[name]; ok && unknown == nil && os.SameFile(old.info, info) && old.info.Size() == info.Size() && old.info.ModTime().Equal(info.ModTime()) {
		return old.data, nil
	}
	delete(f.kept, name)
	data, err := f.Source.Fetch(ctx, name)
	if err == nil && unknown == nil {
		f.kept[name] = keptFile{info, data}
	}
	return data, err
}
