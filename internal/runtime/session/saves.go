package session

import (
	"cmp"

	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
)

// slot serves the calls that name a slot. A load may carry a save in its place.
func (s *Session) slot(call Call) (any, error) {
	var args struct{ Slot string }
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	slots, slot := s.game.Saves, cmp.Or(args.Slot, saves.DefaultSlot)
	var load *scenes.Loading
	var err error
	switch {
	case call.Name == "save":
		return nil, slots.Save(slot)
	case call.Name == "deleteSave":
		return nil, slots.Delete(slot)
	case call.Bytes != nil:
		load, err = slots.Open(call.Bytes)
	default:
		load, err = slots.Load(slot)
	}
	if err != nil {
		return nil, err
	}
	s.endReplay()
	return awaitLoad(load), nil
}

func (s *Session) listSaves(Call) (any, error) {
	s.game.Saves.Refresh()
	return append([]string{}, s.game.Saves.Names()...), nil
}

func (s *Session) refreshPreferences(Call) (any, error) {
	prefs.Of(s.game.World).Refresh()
	return nil, nil
}

func (s *Session) exportSave(Call) (any, error) {
	save, err := s.game.Saves.Encode()
	return Detail{"file": save, "paused": s.paused}, err
}
