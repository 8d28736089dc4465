package saves

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
)

// Storage keeps one game's saves. A slot's name is 1 to 64 lower-case letters, digits, - and _.
type Storage interface {
	// List returns the slots that hold a save.
	List() ([]string, error)
	// Read returns a slot's save, or an error that is [fs.ErrNotExist].
	Read(slot string) ([]byte, error)
	// Write replaces a slot's save. If it fails, the old save must still be there.
	Write(slot string, save []byte) error
	// Delete empties a slot, which may be empty already.
	Delete(slot string) error
}

// Memory is a [Storage] that lasts as long as the program.
type Memory map[string][]byte

// List implements [Storage].
func (m Memory) List() ([]string, error) { return slices.Sorted(maps.Keys(m)), nil }

// Read implements [Storage].
func (m Memory) Read(slot string) ([]byte, error) {
	if save, ok := m[slot]; ok {
		return save, nil
	}
	return nil, fs.ErrNotExist
}

// Write implements [Storage].
func (m Memory) Write(slot string, save []byte) error {
	m[slot] = save
	return nil
}

// Delete implements [Storage].
func (m Memory) Delete(slot string) error {
	delete(m, slot)
	return nil
}

var errEmpty = errors.New("the slot is empty")
