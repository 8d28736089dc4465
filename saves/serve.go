package saves

import (
	"cmp"
	"slices"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
)

const loadsItself = "a LoadGame of that slot is waiting, so the save would load itself for ever"

// Serve acts on the firings of the tick that has just ended: deletions, then
// saves, then the first load. Failures go to [ecs.World.Report]. A flint.Game calls it after each tick.
func (s *Slots) Serve(internal.Token) {
	if s.deletes.Any() || s.saves.Any() || s.loads.Any() {
		// A replay traces the same drops, and leaves the storage alone.
		if work := s.collectRequests(); !s.mocked {
			s.apply(work)
		}
	}
}

// requests is what one tick asks for. It is gathered first, since a snapshot cannot be taken inside a loop.
type requests struct {
	deletes, saves []string
	load, quitTo   string
}

func (s *Slots) collectRequests() (r requests) {
	drop := func(e ecs.Entity, component, reason string) {
		s.world.Trace(ecs.Note{Kind: ecs.NoteDrop, Entity: e, Component: component, Reason: reason})
	}
	for e, request := range s.deletes.All() {
		slot := cmp.Or(request.Slot, DefaultSlot)
		// Something else may have filled the slot since the storage was listed.
		if r.deletes = append(r.deletes, slot); !s.Has(slot) {
			drop(e, "DeleteSave", errEmpty.Error())
		}
	}
	afterDeath := false
	for e, request := range s.loads.All() {
		if r.load != "" {
			drop(e, "LoadGame", "another LoadGame was fired first")
		} else {
			r.load, afterDeath = cmp.Or(request.Slot, DefaultSlot), s.died(e)
		}
	}
	for e, request := range s.saves.All() {
		switch slot := cmp.Or(request.Slot, DefaultSlot); {
		case s.died(e) && !request.outlives:
			drop(e, "SaveGame", "the entity has died, so the save would be of a game that is lost")
		case s.aboutToLoad(slot):
			drop(e, "SaveGame", loadsItself)
		case afterDeath && slot == r.load:
			drop(e, "SaveGame", "a death loads that slot in the same tick")
		default:
			r.saves, r.quitTo = append(r.saves, slot), cmp.Or(r.quitTo, request.QuitTo)
		}
	}
	return r
}

func (s *Slots) died(e ecs.Entity) bool {
	return !e.IsZero() && !s.world.Alive(e) && !s.world.Pending(e)
}

// aboutToLoad reports whether a save made now would hold a LoadGame of the slot that has yet to act.
func (s *Slots) aboutToLoad(slot string) bool {
	for _, request := range s.loads.Queued() {
		if cmp.Or(request.Slot, DefaultSlot) == slot {
			return true
		}
	}
	return false
}

func (s *Slots) apply(r requests) {
	report := func(err error) {
		if err != nil {
			s.world.Report(err)
			r.quitTo = "" // The game that is running may be all that is left.
		}
	}
	for _, slot := range r.deletes {
		report(s.Delete(slot))
	}
	slices.Sort(r.saves)
	for _, slot := range slices.Compact(r.saves) {
		report(s.Save(slot))
	}
	if r.load != "" {
		_, err := s.Load(r.load)
		report(err)
	} else if r.quitTo != "" {
		s.director().Load(scenes.Request{Scene: r.quitTo, Reset: true})
	}
}
