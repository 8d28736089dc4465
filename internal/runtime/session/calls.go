package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
)

// stepSlice is how long a step may keep the page from drawing and from hearing events.
const stepSlice = 50 * time.Millisecond

// job is the rest of a call that takes time. It is called until it is done.
type job func() (done bool, err error)

type callKind struct {
	// serve returns the call's result, which is encoded as JSON, or a [job].
	serve func(*Session, Call) (any, error)
	// holds makes later calls and the clock wait for the job.
	holds bool
	// skipsQueue lets the call pass others that are waiting for a scene to load.
	skipsQueue bool
}

// lookUp is the table of calls. One added here can be made with the element's call(name, args).
func lookUp(name string) callKind {
	switch name {
	case "loadScene":
		return callKind{serve: (*Session).loadScene, skipsQueue: true}
	case "reload":
		return callKind{serve: (*Session).reload, skipsQueue: true}
	case "given":
		return callKind{serve: (*Session).given}
	case "pause", "resume":
		return callKind{serve: (*Session).setPaused, skipsQueue: true}
	case "mute":
		return callKind{serve: (*Session).mute, skipsQueue: true}
	case "language":
		return callKind{serve: (*Session).language, skipsQueue: true}
	case "hide":
		return callKind{serve: (*Session).hide, skipsQueue: true}
	case "step":
		return callKind{serve: (*Session).step, holds: true}
	case "send":
		return callKind{serve: (*Session).send}
	case "state":
		return callKind{serve: (*Session).state}
	case "save", "deleteSave":
		return callKind{serve: (*Session).slot}
	case "load":
		return callKind{serve: (*Session).slot, skipsQueue: true}
	case "saves":
		return callKind{serve: (*Session).listSaves, skipsQueue: true}
	case "preferences.refresh":
		return callKind{serve: (*Session).refreshPreferences, skipsQueue: true}
	case "exportSave":
		return callKind{serve: (*Session).exportSave, skipsQueue: true}
	case "record":
		return callKind{serve: (*Session).record}
	case "recording":
		return callKind{serve: (*Session).recording}
	case "replay":
		return callKind{serve: (*Session).replay}
	case "inspector.view", "inspector.pick", "inspector.close":
		return callKind{serve: (*Session).inspect, skipsQueue: true}
	case "inspector.edit", "inspector.reach", "inspector.seek":
		return callKind{serve: (*Session).inspect}
	case "editor.open", "editor.look", "editor.place", "editor.survey":
		return callKind{serve: (*Session).edit, skipsQueue: true}
	case "board":
		return callKind{serve: (*Session).board}
	}
	return callKind{serve: func(*Session, Call) (any, error) { return nil, fmt.Errorf("this player has no call %q", name) }}
}

func (c Call) decode(args any) error {
	if err := json.Unmarshal(c.Args, args); err != nil {
		return fmt.Errorf("%s: %w", c.Name, err)
	}
	return nil
}

func (s *Session) loadScene(call Call) (any, error) {
	var args struct {
		Scene, File string
		Reset       bool
	}
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	s.endReplay()
	d := s.game.Scenes
	for _, id := range d.Scenes() {
		// Another text for one of the game's files is still that scene.
		if args.Scene == "" && d.SceneFile(id) == args.File {
			args.Scene = id
		}
	}
	return awaitLoad(d.Load(scenes.Request{Scene: args.Scene, Path: args.File, Data: call.Bytes, Reset: args.Reset})), nil
}

func (s *Session) reload(Call) (any, error) {
	s.endReplay()
	return awaitLoad(s.game.Scenes.Reload()), nil
}

// given tells of the current scene if it came as text, as it also may from a save.
func (s *Session) given(Call) (any, error) {
	request := s.game.Scenes.Internals(internal.Token{}).Given()
	if request.Data == nil {
		return nil, nil
	} else if s.game.Scenes.SceneFile(request.Scene) == "" {
		request.Scene = "" // It stands for none of the game's.
	}
	return map[string]string{"scene": request.Scene, "text": string(request.Data)}, nil
}

func awaitLoad(load *scenes.Loading) job {
	return func() (bool, error) {
		select {
		case <-load.Done():
			return true, load.Err()
		default:
			return false, nil
		}
	}
}

func (s *Session) setPaused(call Call) (any, error) {
	s.paused = call.Name == "pause"
	s.platform.SetSound(s.paused || s.hidden, s.muted)
	return nil, nil
}

func (s *Session) mute(call Call) (any, error) {
	args := struct{ Muted *bool }{&s.muted}
	err := call.decode(&args)
	s.platform.SetSound(s.paused || s.hidden, s.muted)
	return nil, err
}

func (s *Session) hide(call Call) (any, error) {
	args := struct{ Hidden *bool }{&s.hidden}
	err := call.decode(&args)
	s.clock.Stop()
	s.platform.SetSound(s.paused || s.hidden, s.muted)
	return nil, err
}

func (s *Session) step(call Call) (any, error) {
	var args struct{ Ticks uint64 }
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	return job(func() (bool, error) {
		if s.game.Scenes.Loading() {
			// Ticks wait for the next turn, so that the load's own call is answered first.
			s.skipFade()
			return false, nil
		}
		// As in a headless run, a load that the last tick asks for belongs to the next step.
		for start := time.Now(); args.Ticks > 0 && time.Since(start) < stepSlice && s.tick(); {
			args.Ticks--
		}
		return args.Ticks == 0, nil
	}), nil
}

// skipFade cuts short the fade of a scene that has arrived.
func (s *Session) skipFade() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	_ = s.game.Scenes.Wait(ctx) // The only error is that it has not arrived yet.
}

func (s *Session) send(call Call) (any, error) {
	var args struct {
		Name string
		Data json.RawMessage
	}
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	if args.Name == "" {
		return nil, errors.New("send needs the name of a request")
	}
	if s.replays.player != nil {
		return nil, errors.New("a recording is playing, which has requests of its own")
	}
	return nil, s.game.World.Send(args.Name, args.Data)
}

func (s *Session) state(Call) (any, error) { return json.RawMessage(s.game.State()), nil }
