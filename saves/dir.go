package saves

import (
	"github.com/flintecs/flint/internal/data/container"
	"github.com/flintecs/flint/internal/data/folder"
)

// Dir is a [Storage] in a folder, with a file for each slot. The first save makes the folder.
type Dir string

func (d Dir) folder() folder.Folder { return folder.Folder{Path: string(d), Extension: ".flintsave"} }

// List implements [Storage].
func (d Dir) List() (slots []string, err error) { return d.folder().List() }

// Read implements [Storage].
func (d Dir) Read(slot string) ([]byte, error) { return d.folder().Read(slot, container.MaxBytes+1) }

// Write implements [Storage]. The new file takes the old one's place only once it is whole.
func (d Dir) Write(slot string, save []byte) error { return d.folder().Write(slot, save) }

// Delete implements [Storage].
func (d Dir) Delete(slot string) error { return d.folder().Delete(slot) }
