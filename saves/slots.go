package saves

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/data/container"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// Format is the version of the saves that this package writes, and the newest that it reads.
const Format = 1

func kind() container.Kind { return container.Kind{Name: "save", Format: Format} }

// Slots saves and loads a world's game. Systems may call Has and Names; the rest is for between ticks.
type Slots struct {
	world   *ecs.World
	storage Storage
	// names is input, like a key: it changes only between ticks, and recordings hold it.
	names  []string
	mocked bool

	saves   *ecs.SingleFire[SaveGame]
	loads   *ecs.SingleFire[LoadGame]
	deletes *ecs.SingleFire[DeleteSave]
}

// Of returns the world's slots.
func Of(w *ecs.World) *Slots { return ecs.Passive[*Slots](w) }

// SetStorage says where the slots are kept. Storage that cannot be listed counts as empty, and says why when it is used.
func (s *Slots) SetStorage(storage Storage) {
	s.storage = storage
	s.Refresh()
}

// Refresh lists the storage again, as after something else has written to it.
func (s *Slots) Refresh() {
	if !s.mocked {
		s.names, _ = s.storage.List()
		slices.Sort(s.names)
	}
}

// Names lists the slots that hold a save, in order. Do not change the list.
func (s *Slots) Names() []string { return s.names }

// Has reports whether a slot holds a save.
func (s *Slots) Has(slot string) bool { return slices.Contains(s.names, slot) }

// Mock makes it seem that just these slots hold a save, and Serve
// do nothing, until stop is called. A replay must not touch the player's saves.
func (s *Slots) Mock(_ internal.Token, names []string) (stop func()) {
	s.names, s.mocked = names, true
	return func() {
		s.mocked = false
		s.Refresh()
	}
}

// header is the first part of a save. The world's state is the second.
type header struct {
	Given scenes.Request `json:"given,omitzero"`
}

// Header returns a value of the type that a save's JSON part has, for the record of saved names.
func Header(internal.Token) any { return header{} }

func (s *Slots) director() *scenes.Director {
	d := scenes.DirectorOf(s.world)
	if d == nil {
		panic("saves: the world has no game files; use flint.New, or ecs.World.EncodeSnapshot")
	}
	return d
}

// Encode returns the game as a save, which holds no preferences. It fails only if that would be too large to load.
func (s *Slots) Encode() ([]byte, error) {
	return s.encode(prefs.Of(s.world).SnapshotWithout(internal.Token{}))
}

// EncodeWhole is Encode with the preferences, as a recording needs.
func (s *Slots) EncodeWhole(internal.Token) ([]byte, error) { return s.encode(s.world.Snapshot()) }

func (s *Slots) encode(snapshot *ecs.Snapshot) ([]byte, error) {
	head, _ := json.Marshal(header{s.director().Internals(internal.Token{}).Given()}) // It is plain data.
	return kind().Pack(head, s.world.EncodeSnapshot(snapshot))
}

// Open begins to replace the game with a save, once its scenes and art have arrived. A
// fault in the save comes back at once, and one in fetching its scene as the load's error.
// The preferences stay as they are.
func (s *Slots) Open(save []byte) (*scenes.Loading, error) {
	return s.open(save, func(snapshot *ecs.Snapshot) error {
		err := prefs.Of(s.world).RestoreWithout(internal.Token{}, snapshot)
		// A replay has the outcome among its samples.
		if err == nil && !s.mocked {
			input.Of(s.world).Resume(internal.Token{})
		}
		return err
	})
}

// OpenWhole is Open for what EncodeWhole gave.
func (s *Slots) OpenWhole(_ internal.Token, state []byte) (*scenes.Loading, error) {
	return s.open(state, s.world.Restore)
}

func (s *Slots) open(save []byte, restore func(*ecs.Snapshot) error) (*scenes.Loading, error) {
	parts, err := kind().Unpack(save, 2)
	if err != nil {
		return nil, err
	}
	var head header
	if err := json.Unmarshal(parts[0], &head); err != nil {
		return nil, kind().Damaged(err)
	}
	load, err := s.director().Internals(internal.Token{}).Resume(parts[1], head.Given, restore)
	if err != nil {
		return nil, kind().Damaged(err)
	}
	return load, nil
}

// Save writes the game to a slot. If it fails, the slot keeps its old save.
func (s *Slots) Save(slot string) error {
	return s.use("save to", slot, func() error {
		if s.aboutToLoad(slot) {
			return errors.New(loadsItself)
		}
		save, err := s.Encode()
		if err != nil {
			return err
		}
		return s.storage.Write(slot, save)
	})
}

// Load is [Slots.Open] for the save in a slot.
func (s *Slots) Load(slot string) (load *scenes.Loading, err error) {
	err = s.use("load", slot, func() error {
		save, err := s.storage.Read(slot)
		if errors.Is(err, fs.ErrNotExist) {
			return errEmpty
		} else if err == nil {
			load, err = s.Open(save)
		}
		return err
	})
	return load, err
}

// Delete empties a slot.
func (s *Slots) Delete(slot string) error {
	return s.use("delete", slot, func() error { return s.storage.Delete(slot) })
}

func (s *Slots) use(verb, slot string, act func() error) error {
	err := validName(slot)
	if err == nil {
		err = act()
		s.Refresh()
	}
	if err != nil {
		return fmt.Errorf("cannot %s slot %q: %w", verb, slot, err)
	}
	return nil
}

// validName keeps to names that mean the same in every storage, whatever it makes of case and punctuation.
func validName(slot string) error {
	if slot == "" || len(slot) > 64 || strings.Trim(slot, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
		return errors.New("a slot's name is 1 to 64 lower-case letters, digits, - and _")
	}
	return nil
}
