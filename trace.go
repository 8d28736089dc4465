package flint

import (
	"cmp"
	"fmt"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
)

// Event is one thing that happened in a traced run. Entities go by their names,
// or by their handles if they have none. Each type leaves the fields that it does not use empty.
type Event struct {
	Tick      uint64       `json:"tick"`
	Type      ecs.NoteKind `json:"type"`
	Trigger   string       `json:"trigger,omitempty"`
	Component string       `json:"component,omitempty"`
	Entity    string       `json:"entity,omitempty"`
	// Source is who fired the component, where that is known.
	Source  string `json:"source,omitempty"`
	Prefab  string `json:"prefab,omitempty"`
	Event   string `json:"event,omitempty"`
	Scene   string `json:"scene,omitempty"`
	State   string `json:"state,omitempty"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`

	// For an entity that has no name, these give its prefab, its place in a file, or its parent.
	EntityOrigin  string `json:"entityOrigin,omitempty"`
	TriggerOrigin string `json:"triggerOrigin,omitempty"`
	SourceOrigin  string `json:"sourceOrigin,omitempty"`
}

// String says in words what happened, and when.
func (e Event) String() string { return fmt.Sprintf("tick %d: %s", e.Tick, e.What()) }

// What says in words what happened.
func (e Event) What() string {
	var what string
	if e.Prefab == "" {
		e.Entity = withOrigin(e.Entity, e.EntityOrigin)
	}
	e.Trigger, e.Source = withOrigin(e.Trigger, e.TriggerOrigin), withOrigin(e.Source, e.SourceOrigin)
	firing := e.Component
	if e.Source != "" && e.Source != e.Entity {
		firing += " from " + e.Source
	}
	switch e.Type {
	case ecs.NoteEnter:
		what = e.Entity + " enters " + e.Trigger
	case ecs.NoteExit:
		what = e.Entity + " leaves " + e.Trigger
	case ecs.NoteMasked:
		what = e.Entity + " overlaps " + e.Trigger + ", but is masked out: " + e.Reason
	case ecs.NoteFire:
		what = firing + " is fired on " + cmp.Or(e.Entity, "nothing")
	case ecs.NoteMerge:
		what = firing + " on " + e.Entity + " is merged into another firing: " + e.Reason
	case ecs.NoteDrop:
		what = firing + " on " + cmp.Or(e.Entity, "nothing") + " is dropped: " + e.Reason
	case ecs.NoteUnread:
		what = firing + " was fired on " + cmp.Or(e.Entity, "nothing") + ", but no system reads it"
	case ecs.NoteSpawn:
		what = e.Entity + " is spawned"
	case ecs.NoteDestroy:
		what = e.Entity + " is destroyed"
	case ecs.NoteState:
		what = e.Entity + " goes into the state " + e.State + ", " + e.Reason
	case ecs.NoteWait:
		what = firing + " on " + e.Entity + " waits " + e.Reason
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
	return what
}

func withOrigin(handle, origin string) string {
	if origin == "" {
		return handle
	}
	return handle + " (" + origin + ")"
}

// Events returns what has happened so far, or nil if [Options.Trace] is off.
func (g *Game) Events() []Event {
	if g.trace == nil {
		return nil
	}
	g.trace.resolve()
	return g.trace.events
}

// TakeEvents is [Game.Events] for a long run: the game forgets the events that it returns.
func (g *Game) TakeEvents() []Event {
	events := g.Events()
	if g.trace != nil {
		g.trace.forget()
	}
	return events
}

// SetTrace turns [Options.Trace] on or off, between ticks, and forgets the events so far.
func (g *Game) SetTrace(on bool) {
	g.trace = nil
	g.World.SetTracer(nil)
	if on {
		g.trace = newTrace(g.World)
	}
}

type identity struct{ name, prefab, origin string }

func identify(w *ecs.World, e ecs.Entity) (who identity) {
	if name := ecs.Of[ecs.Name](w).Stored(e); name != nil {
		who.name = string(*name)
	}
	if ref := ecs.Of[ecs.PrefabRef](w).Stored(e); ref != nil {
		who.prefab = ref.Prefab
	}
	if who.name != "" {
		return who
	}
	if who.prefab != "" {
		who.origin = "prefab " + who.prefab
	} else if d := scenes.DirectorOf(w); d != nil {
		who.origin = d.Internals(internal.Token{}).Origin(e)
	}
	if parent := ecs.Of[ecs.Parent](w).Stored(e); who.origin == "" && parent != nil {
		above := identify(w, parent.Entity)
		who.origin = "child of " + cmp.Or(above.name, above.origin, parent.Entity.String())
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
	// gone names the dead. Once events are taken, goneBefore is the older half, to be forgotten next.
	gone, goneBefore map[ecs.Entity]identity
}

// rememberedDead is how many dead entities a trace whose events are taken can still name, at least.
const rememberedDead = 10_000

func (t *trace) forget() {
	t.events = nil
	if len(t.gone) > rememberedDead {
		t.gone, t.goneBefore = map[ecs.Entity]identity{}, t.gone
	}
}

func newTrace(w *ecs.World) *trace {
	t := &trace{world: w, events: []Event{}, gone: map[ecs.Entity]identity{}}
	w.SetTracer(t.record)
	return t
}

func (t *trace) record(note ecs.Note) {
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
	who := cmp.Or(t.gone[e], t.goneBefore[e])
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
		event := Event{Tick: t.tick, Type: note.Kind, Entity: who.name, EntityOrigin: who.origin, Component: note.Component}
		switch note.Kind {
		case ecs.NoteSpawn, ecs.NoteDestroy:
			event.Prefab = who.prefab
		case ecs.NoteJournal:
			event.Event = other.name
		case ecs.NoteScene:
			event.Scene = note.Reason
		case ecs.NoteState:
			event.Component, event.State, event.Reason = "States", note.Component, note.Reason
		case ecs.NoteError:
			event.Message = note.Reason
		case ecs.NoteFire, ecs.NoteMerge, ecs.NoteUnread, ecs.NoteDrop, ecs.NoteWait:
			event.Source, event.SourceOrigin, event.Reason = other.name, other.origin, note.Reason
		default:
			event.Trigger, event.TriggerOrigin, event.Reason = other.name, other.origin, note.Reason
		}
		t.events = append(t.events, event)
	}
	t.notes = t.notes[:0]
}
