package site

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// CanWrite reports why a site may not be written to dir: only a new folder, an
// empty one or an earlier build will do. Dot files such as .git do not count.
func CanWrite(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if _, built := previous(dir); built {
		return nil
	}
	for _, entry := range entries {
		if !Hidden(entry.Name()) {
			return fmt.Errorf("%s: this folder holds files that 'flint build' did not write, such as %s; name a new or empty folder",
				dir, entry.Name())
		}
	}
	return nil
}

// Write puts the site in dir. It removes the files of the previous build and no
// others, and if it fails, that build is left whole.
func (f Files) Write(dir string) error {
	if err := CanWrite(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// Inside dir, the staging folder is sure to be on the same file system.
	stage, err := os.MkdirTemp(dir, ".flint-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	for name, data := range f {
		target := filepath.Join(stage, "new", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, data, 0o644)); err != nil {
			return err
		}
	}

	old, _ := previous(dir)
	var done moves
	err = errors.Join(
		done.move(dir, filepath.Join(stage, "old"), old),
		f.refuseOthers(dir),
	)
	if err == nil {
		err = done.move(filepath.Join(stage, "new"), dir, f.paths())
	}
	if err != nil {
		return errors.Join(err, done.undo())
	}
	return nil
}

func (f Files) refuseOthers(dir string) error {
	for _, name := range f.paths() {
		if path := filepath.Join(dir, name); exists(path) {
			return fmt.Errorf("%s: 'flint build' did not write this, and will not replace it", path)
		}
	}
	return nil
}

// previous returns the files in dir that the last build wrote.
func previous(dir string) (names []string, built bool) {
	var b build
	data, err := os.ReadFile(filepath.Join(dir, buildFile))
	if err != nil || json.Unmarshal(data, &b) != nil || b.Version == "" {
		return nil, false
	}
	names = b.Runtime
	for name := range b.Files {
		names = append(names, name)
	}
	return slices.DeleteFunc(names, func(name string) bool {
		info, err := os.Lstat(filepath.Join(dir, name))
		return !filepath.IsLocal(name) || err != nil || info.IsDir()
	}), true
}

// moves are renames that can be undone.
type moves []struct{ from, to string }

func (m *moves) move(fromDir, toDir string, names []string) error {
	for _, name := range names {
		from, to := filepath.Join(fromDir, name), filepath.Join(toDir, name)
		if err := rename(from, to); err != nil {
			return err
		}
		*m = append(*m, struct{ from, to string }{from, to})
		// Remove fails at the first folder that is not empty.
		for folder := filepath.Dir(name); folder != "." && os.Remove(filepath.Join(fromDir, folder)) == nil; {
			folder = filepath.Dir(folder)
		}
	}
	return nil
}

func (m moves) undo() (err error) {
	for _, move := range slices.Backward(m) {
		err = errors.Join(err, rename(move.to, move.from))
	}
	return err
}

func rename(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.Rename(from, to)
}

// WriteZip writes the site as an archive with index.html at its top, as itch.io wants.
func (f Files) WriteZip(path string) error {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range f.paths() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if strings.HasSuffix(name, ".gz") {
			header.Method = zip.Store
		}
		header.SetMode(0o644)
		must(must(w.CreateHeader(header)).Write(f[name]))
	}
	if err := w.Close(); err != nil {
		return err
	}
	partial := path + ".partial"
	defer os.Remove(partial)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(partial, archive.Bytes(), 0o644)); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
