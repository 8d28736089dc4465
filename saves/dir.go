package saves

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/flintecs/flint/internal/data/container"
)

const extension = ".flintsave"

// Dir is a [Storage] in a folder, with a file for each slot. The first save makes the folder.
type Dir string

func (d Dir) file(slot string) string { return filepath.Join(string(d), slot+extension) }

// List implements [Storage].
func (d Dir) List() (slots []string, err error) {
	entries, err := os.ReadDir(string(d))
	for _, entry := range entries {
		if slot, ok := strings.CutSuffix(entry.Name(), extension); ok {
			slots = append(slots, slot)
		}
	}
	return slots, unlessMissing(err)
}

// Read implements [Storage].
func (d Dir) Read(slot string) ([]byte, error) {
	file, err := os.Open(d.file(slot))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, container.MaxBytes+1))
}

// Write implements [Storage]. The new file takes the old one's place only once it is whole.
func (d Dir) Write(slot string, save []byte) error {
	if err := os.MkdirAll(string(d), 0o750); err != nil {
		return err
	}
	file, err := os.CreateTemp(string(d), slot+"-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(save)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), d.file(slot))
}

// Delete implements [Storage].
func (d Dir) Delete(slot string) error { return unlessMissing(os.Remove(d.file(slot))) }

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
