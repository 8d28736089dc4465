package ecs

// NoteKind says what a [Note] tells of.
type NoteKind string

// The kinds of note. The world itself writes all but enter, exit, masked, journal, state and wait.
// In a note about a firing, Other is the source that [World.Fire] was given.
const (
	NoteEnter   NoteKind = "enter"   // Entity entered the trigger Other
	NoteExit    NoteKind = "exit"    // Entity left the trigger Other
	NoteMasked  NoteKind = "masked"  // Entity began to overlap the trigger Other, which ignores it for Reason
	NoteFire    NoteKind = "fire"    // Component appeared on Entity
	NoteMerge   NoteKind = "merge"   // a firing of Component on Entity joined an earlier one
	NoteDrop    NoteKind = "drop"    // a firing of Component on Entity came to nothing, for Reason
	NoteUnread  NoteKind = "unread"  // Component leaves Entity, and nothing reads that type
	NoteSpawn   NoteKind = "spawn"   // Entity was made at run time; it has no components yet
	NoteDestroy NoteKind = "destroy" // Entity is about to be destroyed at run time
	NoteUnload  NoteKind = "unload"  // Entity is about to go with its scene
	NoteScene   NoteKind = "scene"   // a swap to the scene Reason finished
	NoteJournal NoteKind = "journal" // the event Other set the building Entity on fire
	NoteState   NoteKind = "state"   // Entity went into the state Component, for Reason
	NoteWait    NoteKind = "wait"    // Component on Entity waits, as Reason says
	NoteError   NoteKind = "error"   // Reason is the message
)

// Note is one entry of the trace.
type Note struct {
	Kind          NoteKind
	Entity, Other Entity
	Component     string
	Reason        string
}

// SetTracer sends every note to tracer, which may read the world but not change it. Nil stops tracing.
func (w *World) SetTracer(tracer func(Note)) {
	w.tracer = tracer
	for _, s := range w.stores {
		s.resetTrace()
	}
}

// Tracing reports whether anyone hears notes, for code that must work to write one.
func (w *World) Tracing() bool { return w.tracer != nil }

// Trace writes a note.
func (w *World) Trace(note Note) {
	if w.tracer != nil {
		w.tracer(note)
	}
}

// Report tells the host and the trace of a fault that the game runs on after.
func (w *World) Report(err error) {
	if w.tracer != nil {
		w.tracer(Note{Kind: NoteError, Reason: err.Error()})
	}
	if w.Now() == 0 && len(w.earlyErrors) < maxEarlyErrors {
		w.earlyErrors = append(w.earlyErrors, err)
	}
	for _, hear := range w.onError {
		hear(err)
	}
}

// OnError calls hear with each reported fault, at once. It must not change the world. Before the first
// tick it also hears of the first 100 reported so far, so that those of a game's first load are not lost.
func (w *World) OnError(hear func(error)) {
	w.onError = append(w.onError, hear)
	if w.Now() == 0 {
		for _, err := range w.earlyErrors {
			hear(err)
		}
	}
}

const maxEarlyErrors = 100
