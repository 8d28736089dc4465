package prefs

import "github.com/flintecs/flint/internal/data/folder"

// Dir is a [Storage] in a folder, with a file for each value. It may be the folder of a saves.Dir too.
type Dir string

func (d Dir) folder() folder.Folder { return folder.Folder{Path: string(d), Extension: ".flintpref"} }

// List implements [Storage].
func (d Dir) List() ([]string, error) { return d.folder().List() }

// Read implements [Storage].
func (d Dir) Read(key string) ([]byte, error) { return d.folder().Read(key, maxBytes+1) }

// Write implements [Storage]. The new file takes the old one's place only once it is whole.
func (d Dir) Write(key string, value []byte) error { return d.folder().Write(key, value) }

// Delete implements [Storage].
func (d Dir) Delete(key string) error { return d.folder().Delete(key) }
