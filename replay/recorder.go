package replay

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
)

// Recorder follows a game's ticks. Its methods belong between them.
type Recorder struct {
	game     *flint.Game
	input    *input.Input
	prefs    *prefs.Preferences
	checksum tickChecksum
	unhook   func()

	script    script
	checksums []byte
	states    [][]byte
	writer    inputWriter
	slots     []string
	// waiting counts the host's requests that are already in the recording.
	waiting int
	// replaced is the kind of event that is due, if the state has changed by means that no other describes.
	replaced string
	// touched says that the state is no longer what the last tick left.
	touched bool
	exact   bool
	err     error
}

// Record begins to record a game from its present state, which the recording then holds.
func Record(game *flint.Game) *Recorder {
	w := game.World
	r := &Recorder{game: game, input: input.Of(w), prefs: prefs.Of(w), checksum: newTickChecksum(w)}
	r.script.Scene, r.script.Revision = game.Scenes.Scene(), revision
	r.keepState(restored)
	r.unhook = w.AroundTicks(r.beforeTick, r.afterTick)
	// These hooks cannot be removed, so they must not keep a stopped recording alive.
	live := r
	w.OnRestore(func() {
		if live != nil {
			live.recordRestore()
		}
	})
	game.Scenes.OnLoad(func(outcome scenes.Outcome) {
		if live != nil {
			live.recordLoad(outcome)
		}
	})
	unhook := r.unhook
	r.unhook = func() {
		live = nil
		unhook()
	}
	return r
}

// RecordFromStart is [Record] for a game that [flint.New] has only just made, with this seed. A headless replay
// then starts from the game's files too, and so notices what has changed in the first scene.
func RecordFromStart(game *flint.Game, seed uint64) *Recorder {
	if game.World.Now() != 0 {
		panic("replay: RecordFromStart was called after the first tick; use Record")
	}
	r := Record(game)
	r.script.FromStart, r.script.Seed, r.waiting = true, seed, 0
	r.script.Preferences = r.prefs.Began(internal.Token{})
	r.addCheck(game.World.Hash())
	return r
}

// Exact checks the whole state after every tick from now on, and not once a minute, so that a replay names the very
// tick at which anything differs. That costs a [ecs.World.Hash] and two bytes a tick.
func (r *Recorder) Exact() {
	if !r.exact {
		r.exact, r.script.ExactAfter = true, r.Ticks()
	}
}

// Edited says that Go code has changed the world between ticks. The recording takes in the whole state before the
// next one. Loading a save and [ecs.World.Restore] need no such call.
func (r *Recorder) Edited() { r.replaced, r.touched = restored, true }

func (r *Recorder) recordRestore() {
	if !r.prefs.Keeping(internal.Token{}) || r.replaced == restored {
		r.Edited()
	} else {
		r.replaced, r.touched = resumed, true
	}
}

// keepState returns the number of the present state. A save that is loaded again and again is kept once,
// whatever the preferences are by then.
func (r *Recorder) keepState(kind string) int {
	encode := r.game.Saves.Encode
	if kind == restored {
		encode = func() ([]byte, error) { return r.game.Saves.EncodeWhole(internal.Token{}) }
	}
	state, err := encode()
	r.err, r.waiting = errors.Join(r.err, err), len(r.game.World.Requests(0))
	for i, known := range r.states {
		if bytes.Equal(known, state) {
			return i
		}
	}
	r.states = append(r.states, state)
	return len(r.states) - 1
}

func (r *Recorder) add(e event) {
	e.Step = r.Ticks()
	r.script.Events = append(r.script.Events, e)
}

func (r *Recorder) recordLoad(outcome scenes.Outcome) {
	e := event{Kind: loaded, Request: &outcome.Request}
	if outcome.Err != nil {
		e.Error = outcome.Err.Error()
	}
	switch {
	case outcome.Resumed || r.replaced != "":
		return
	case outcome.Reloaded && outcome.Err == nil:
		// What it did depends on the files as they were before, which a replay lacks.
		r.Edited()
		return
	case outcome.Reloaded:
		e.Kind, e.Request = reloaded, nil
	case outcome.ByHost:
	case outcome.Err != nil && !errors.Is(outcome.Err, scenes.ErrSuperseded):
		e.Kind, e.Request = failed, nil
	default:
		return // The simulation will ask again, and get the same.
	}
	r.add(e)
	r.touched = true
}

func (r *Recorder) beforeTick() {
	if r.replaced != "" {
		r.add(event{Kind: r.replaced, State: r.keepState(r.replaced)})
		r.replaced = ""
	}
	if values := r.prefs.Arrived(internal.Token{}); values != nil {
		r.add(event{Kind: preferred, Preferences: values})
	}
	if slots := r.game.Saves.Names(); !slices.Equal(slots, r.slots) {
		r.slots = slices.Clone(slots)
		r.add(event{Kind: listed, Slots: r.slots})
	}
	for _, request := range r.game.World.Requests(r.waiting) {
		r.add(event{Kind: sent, Name: request.Name, Data: request.Data})
	}
	r.writer.write(r.Ticks(), r.input.Upcoming(internal.Token{}))
}

func (r *Recorder) afterTick() {
	w := r.game.World
	r.checksums, r.waiting, r.touched = append(r.checksums, r.checksum.take()), len(w.Requests(0)), r.replaced != ""
	periodic := r.Ticks()%hashEvery == 0
	if !r.exact && !periodic {
		return
	}
	hash := w.Hash()
	if r.exact {
		r.script.Exact = binary.LittleEndian.AppendUint16(r.script.Exact, uint16(hash))
	}
	if periodic {
		r.addCheck(hash)
	}
}

func (r *Recorder) addCheck(hash uint64) {
	r.script.Hashes = append(r.script.Hashes, check{r.Ticks(), hash, r.game.World.HashAs(internal.Private, nil).ByType()})
}

// Encode returns the run so far as a file. Recording goes on.
func (r *Recorder) Encode() ([]byte, error) {
	if r.err != nil {
		return nil, r.err
	}
	r.checkpoint()
	r.script.fingerprint = fingerprintOf(r.game)
	script, _ := json.Marshal(r.script) // It is plain data.
	return kind().Pack(append([][]byte{script, r.writer.out, r.checksums}, r.states...)...)
}

// checkpoint hashes the state, if it is still the last tick's.
func (r *Recorder) checkpoint() {
	if r.unhook != nil && r.Ticks()%hashEvery != 0 && !r.touched && r.game.World.SceneReady() &&
		(len(r.script.Hashes) == 0 || r.script.Hashes[len(r.script.Hashes)-1].Step < r.Ticks()) {
		r.addCheck(r.game.World.Hash())
	}
}

// Stop ends the recording. Encode still gives it.
func (r *Recorder) Stop() {
	if r.checkpoint(); r.unhook != nil {
		r.unhook()
		r.unhook = nil
	}
}

// Ticks is the length of the run so far.
func (r *Recorder) Ticks() int { return len(r.checksums) }
