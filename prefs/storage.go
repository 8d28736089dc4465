package prefs

import (
	"io/fs"
	"maps"
	"slices"
)

// Storage keeps one game's preferences, each under a key of lower-case letters, digits and . - _ %.
type Storage interface {
	// List returns the keys that hold a value.
	List() ([]string, error)
	// Read returns a key's value, or an error that is [fs.ErrNotExist].
	Read(key string) ([]byte, error)
	// Write replaces a key's value. If it fails, the old value must still be there.
	Write(key string, value []byte) error
	// Delete removes a key, which may be gone already.
	Delete(key string) error
}

// Memory is a [Storage] that lasts as long as the program.
type Memory map[string][]byte

// List implements [Storage].
func (m Memory) List() ([]string, error) { return slices.Sorted(maps.Keys(m)), nil }

// Read implements [Storage].
func (m Memory) Read(key string) ([]byte, error) {
	if value, ok := m[key]; ok {
		return value, nil
	}
	return nil, fs.ErrNotExist
}

// Write implements [Storage].
func (m Memory) Write(key string, value []byte) error {
	m[key] = value
	return nil
}

// Delete implements [Storage].
func (m Memory) Delete(key string) error {
	delete(m, key)
	return nil
}
