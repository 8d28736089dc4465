// Package folder keeps named values in a folder, with a file for each.
package folder

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Folder is the files of one extension in a folder. The first write makes the folder.
type Folder struct{ Path, Extension string }

func (f Folder) file(name string) string { return filepath.Join(f.Path, name+f.Extension) }

// List returns the names. A folder that is not there has none.
func (f Folder) List() (names []string, err error) {
	entries, err := os.ReadDir(f.Path)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), f.Extension); ok {
			names = append(names, name)
		}
	}
	return names, unlessMissing(err)
}

// Read returns up to limit bytes of a value.
func (f Folder) Read(name string, limit int64) ([]byte, error) {
	file, err := os.Open(f.file(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// Write replaces a value. The new file takes the old one's place only once it is whole.
func (f Folder) Write(name string, value []byte) error {
	if err := os.MkdirAll(f.Path, 0o750); err != nil {
		return err
	}
	file, err := os.CreateTemp(f.Path, name+"-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(value)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), f.file(name))
}

// Delete removes a value, if there is one.
func (f Folder) Delete(name string) error { return unlessMissing(os.Remove(f.file(name))) }

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
