package flint

import (
	"cmp"
	"fmt"

	"github.com/flintecs/flint/ecs"
)

// Event is one thing that happened in a traced run. Entities go by their names,
// or by their handles if they have none. Each type leaves the fields that it does not use empty.
type Event struct {
	Tick      uint64       `json:"tick"`
	Type      ecs.NoteKind `json:"type"`
	Trigger   string       `json:"trigger,omitempty"`
	Component string       `json:"component,omitempty"`
	Entity    string       `json:"entity,omitempty"`
	Prefab    string       `json:"prefab,omitempty"`
	Event     string       `json:"event,omitempty"`
	Scene     string       `json:"scene,omitempty"`
	Reason    string       `json:"reason,omitempty"`
	Message   string       `json:"message,omitempty"`
}

// String says in words what happened.
func (e Event) String() string {
	var what string
	switch e.Type {
	case ecs.NoteEnter:
		what = e.Entity + " enters " + e.Trigger
	case ecs.NoteExit:
		what = e.Entity + " leaves " + e.Trigger
	case ecs.NoteFire:
		what = e.Component + " is fired on " + e.Entity
	case ecs.NoteMerge:
		what = "another " + e.Component + " on " + e.Entity + " is merged into the first"
	case ecs.NoteDrop:
		what = e.Component + " on " + cmp.Or(e.Entity, "nothing") + " is dropped: " + e.Reason
	case ecs.NoteSpawn:
		what = e.Entity + " is spawned"
	case ecs.NoteDestroy:
		what = e.Entity + " is destroyed"
	case ecs.NoteScene:
		what = "the scene is now " + e.Scene
	case ecs.NoteJournal:
		what = e.Entity + " is set on fire by " + cmp.Or(e.Event, "nothing known")
	default:
		what = string(e.Type) + ": " + e.Message + e.Reason
	}
	if e.Prefab != "" {
		what += " (prefab " + e.Prefab + ")"
	}
	return fmt.Sprintf("tick %d: %s", e.Tick, what)
}

// Events returns what has happened so far, or nil if [Options.Trace] is off.
func (g *Game) Events() []Event {
	if g.trace == nil {
		return nil
	}
	g.trace.resolve()
	return g.trace.events
}

type identity struct{ name, prefab string }

func identify(w *ecs.World, e ecs.Entity) (who identity) {
	if name := ecs.Of[ecs.Name](w).Stored(e); name != nil {
		who.name = string(*name)
	}
	if ref := ecs.Of[ecs.PrefabRef](w).Stored(e); ref != nil {
		who.prefab = ref.Prefab
	}
	return who
}

// trace turns the world's notes into events. It names entities late, since a
// new one has no name yet when its note is written.
type trace struct {
	world  *ecs.World
	events []Event
	notes  []ecs.Note
	// tick is when the notes were written.
	tick uint64
	gone map[ecs.Entity]identity
}

func newTrace(w *ecs.World) *trace {
	t := &trace{world: w, events: []Event{}, gone: map[ecs.Entity]identity{}}
	w.SetTracer(t.hear)
	return t
}

func (t *trace) hear(note ecs.Note) {
	if t.tick != t.world.Now() {
		t.resolve()
		t.tick = t.world.Now()
	}
	if note.Kind == ecs.NoteDestroy || note.Kind == ecs.NoteUnload {
		if who := identify(t.world, note.Entity); who != (identity{}) {
			t.gone[note.Entity] = who
		}
	}
	if note.Kind != ecs.NoteUnload {
		t.notes = append(t.notes, note)
	}
}

func (t *trace) identify(e ecs.Entity) identity {
	who := t.gone[e]
	if t.world.Alive(e) {
		who = identify(t.world, e)
	}
	if e == t.world.Messenger() {
		who.name = "Messenger"
	} else if who.name == "" && !e.IsZero() {
		who.name = e.String()
	}
	return who
}

func (t *trace) resolve() {
	for _, note := range t.notes {
		who, other := t.identify(note.Entity), t.identify(note.Other)
		event := Event{Tick: t.tick, Type: note.Kind, Entity: who.name, Component: note.Component}
		switch note.Kind {
		case ecs.NoteSpawn, ecs.NoteDestroy:
			event.Prefab = who.prefab
		case ecs.NoteJournal:
			event.Event = other.name
		case ecs.NoteScene:
			event.Scene = note.Reason
		case ecs.NoteError:
			event.Message = note.Reason
		default:
			event.Trigger, event.Reason = other.name, note.Reason
		}
		t.events = append(t.events, event)
	}
	t.notes = t.notes[:0]
}
