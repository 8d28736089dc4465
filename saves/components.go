package saves

import (
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// DefaultSlot is the slot of a firing that names none.
const DefaultSlot = "auto"

// SaveGame is the event that saves the game as it is when the tick has ended.
// It is dropped if its receiver has died since the firing, unless that death was its cause.
type SaveGame struct {
	Slot string `json:"slot" doc:"The slot's name: up to 64 lower-case letters, digits, - and _."`
	// A LoadScene fired along with the save would be part of it, and so be carried out by whoever loads it.
	QuitTo string `json:"quitTo,omitempty" ref:"scene" doc:"A scene to load, with reset, once the save is written. A LoadScene would itself be saved."`

	// outlives says that the receiver's end is meant: the firing is from its
	// onDeath, or from a thing with no Health, such as a checkpoint, on itself.
	outlives bool `since:"1"`
}

// LoadGame is the event that replaces the game with a saved one when the tick has ended.
type LoadGame struct {
	Slot string `json:"slot" doc:"The slot's name."`
}

// DeleteSave is the event that empties a slot when the tick has ended.
type DeleteSave struct {
	Slot string `json:"slot" doc:"The slot's name."`
}

// Check refuses a name that no slot can have.
func (s *SaveGame) Check(report func(field, problem string)) { checkSlot(s.Slot, report) }

// Check refuses a name that no slot can have.
func (l *LoadGame) Check(report func(field, problem string)) { checkSlot(l.Slot, report) }

// Check refuses a name that no slot can have.
func (d *DeleteSave) Check(report func(field, problem string)) { checkSlot(d.Slot, report) }

func checkSlot(slot string, report func(field, problem string)) {
	if err := validName(slot); err != nil {
		report("slot", err.Error())
	}
}

// Install registers the package's types and its service, with slots in [Memory]. Calling it again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(SaveGame{}) != nil {
		return
	}
	prefs.Install(w)
	healths := ecs.Of[gameplay.Health](w)
	prepare := func(save *SaveGame, source, receiver ecs.Entity) {
		if health := healths.Get(receiver); health != nil {
			save.outlives = health.Points <= 0 && w.Despawned(internal.Private, receiver)
		} else if w.Alive(receiver) {
			save.outlives = source == receiver
		}
	}
	s := &Slots{
		world: w, storage: Memory{},
		saves:   ecs.RegisterSingleFire(w, ecs.FireRules[SaveGame]{Event: true, Prepare: prepare}),
		loads:   ecs.RegisterSingleFire(w, ecs.FireRules[LoadGame]{Event: true}),
		deletes: ecs.RegisterSingleFire(w, ecs.FireRules[DeleteSave]{Event: true}),
	}
	scenes.RegisterSingleFire(w, SaveGame{Slot: DefaultSlot}, scenes.Doc("Saves the whole game in a slot, when the tick has ended."))
	scenes.RegisterSingleFire(w, LoadGame{DefaultSlot}, scenes.Doc("Goes on from the game saved in a slot, when the tick has ended. Of two at once, the first wins."))
	scenes.RegisterSingleFire(w, DeleteSave{DefaultSlot}, scenes.Doc("Empties a slot, when the tick has ended."))
	w.AddSystems(ecs.Basic, ecs.PassiveSystem("saves.Slots", s))
	condition.SetSaves(w, s.Has)
}
