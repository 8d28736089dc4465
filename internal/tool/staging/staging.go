// Package staging changes several files of a folder as one step. The new files are written to a hidden
// folder inside it, and then renamed into place. A journal there lets the next run undo a swap that was killed.
package staging

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

const prefix = ".flint-staging-"

// change is an entry of the journal.
type change struct {
	Name string `json:"name"`
	// Hash is that of the new content. It is empty for a file to remove.
	Hash    string `json:"hash,omitempty"`
	Existed bool   `json:"existed,omitempty"`
}

// Write puts files in dir, over any of the same names, and removes the obsolete ones. Names are slash-separated.
// If it fails, the files in dir are as they were.
func Write(dir string, files map[string][]byte, obsolete []string) error {
	if err := errors.Join(os.MkdirAll(dir, 0o755), Recover(dir)); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	s := stage{root, prefix + rand.Text()[:8]}
	for _, step := range s.steps(files, obsolete) {
		if err := step(); err != nil {
			return fmt.Errorf("%s: %w", dir, errors.Join(err, s.rollBack()))
		}
	}
	return nil
}

// Recover undoes any Write to dir that was killed, and removes its staging folder.
func Recover(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), prefix) {
			if err := (stage{root, entry.Name()}).rollBack(); err != nil {
				return fmt.Errorf("%s: undoing an interrupted write: %w", dir, err)
			}
		}
	}
	return nil
}

// stage is a staging folder. It is inside the folder that it changes, so both are on one file system.
type stage struct {
	root *os.Root
	name string
}

// A stage holds the journal, the new files, and the old ones that they displace, each under a hash of its name.
func (s stage) journal() string        { return s.name + "/journal.json" }
func (s stage) new(name string) string { return s.name + "/new-" + hash([]byte(name)) }
func (s stage) old(name string) string { return s.name + "/old-" + hash([]byte(name)) }

// steps lists what Write does. The process may be killed between any two.
func (s stage) steps(files map[string][]byte, obsolete []string) (steps []func() error) {
	var journal []change
	var swaps []func() error
	// Removals come first: a new name may be an old folder's, or differ from an old file's only in case.
	for _, name := range obsolete {
		if _, kept := files[name]; !kept {
			journal = append(journal, change{Name: name, Existed: true})
			swaps = append(swaps, func() error { return s.move(name, s.old(name)) }, func() error { return s.prune(name) })
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		info, err := s.root.Lstat(name)
		existed := err == nil && !info.IsDir()
		journal = append(journal, change{name, hash(files[name]), existed})
		steps = append(steps, func() error {
			if err := s.create(s.new(name), files[name], existed); err != nil {
				return fmt.Errorf("%s could not be written: %w", name, cause(err))
			}
			return nil
		})
		if existed {
			swaps = append(swaps, func() error { return s.backUp(name) })
		}
		swaps = append(swaps, func() error {
			if err := s.move(s.new(name), name); err != nil {
				return fmt.Errorf("%s could not be put in place: %w", name, cause(err))
			}
			return nil
		})
	}
	text, _ := json.Marshal(journal) // strings and booleans cannot fail
	steps = append(steps, func() error { return s.create(s.journal(), text, true) })
	steps = append(steps, swaps...)
	return append(steps, s.discard)
}

// create writes a file. A durable one is flushed to disk, so that a power cut cannot swap a good file for an empty one.
func (s stage) create(name string, data []byte, durable bool) error {
	if err := s.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && durable {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// backUp keeps a file that is about to be replaced. A hard link leaves it in place meanwhile, where there are links.
func (s stage) backUp(name string) error {
	backup := s.old(name)
	if s.root.Link(name, backup) == nil {
		return nil
	}
	if err := s.move(name, backup); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil // it was removed under a name that differs only in case
}

func (s stage) move(from, to string) error {
	if err := s.root.MkdirAll(path.Dir(to), 0o755); err != nil {
		return err
	}
	return s.root.Rename(from, to)
}

// prune removes the folders above a file, up to the first that is not empty.
func (s stage) prune(name string) error {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := s.root.Lstat(dir); err == nil && (!info.IsDir() || s.root.Remove(dir) != nil) {
			break
		}
	}
	return nil
}

// discard removes the staging folder. The journal goes first, which makes the swap final.
func (s stage) discard() error {
	if err := s.root.Remove(s.journal()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return s.root.RemoveAll(s.name)
}

// rollBack undoes as much of the journal as was done. It can itself be killed and run again.
func (s stage) rollBack() error {
	var journal []change
	// If the journal is missing or cut short, no swap had begun.
	if text, err := s.root.ReadFile(s.journal()); err == nil && json.Unmarshal(text, &journal) == nil {
		for _, c := range slices.Backward(journal) {
			if err := s.undo(c); err != nil {
				return err
			}
		}
	}
	return s.discard()
}

func (s stage) undo(c change) error {
	current, err := s.root.ReadFile(c.Name)
	present := err == nil
	if present && hash(current) != c.Hash {
		return nil // not swapped yet, or edited since
	}
	if _, err := s.root.Lstat(s.old(c.Name)); err == nil {
		return s.move(s.old(c.Name), c.Name)
	}
	if present && !c.Existed {
		if err := s.root.Remove(c.Name); err != nil {
			return err
		}
	}
	return s.prune(c.Name)
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// cause leaves out the path of a staged file, which means nothing to the reader.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}
