package session

import (
	"context"
	"errors"

	"github.com/flintecs/flint/replay"
)

// replayState is a session's recording and its replay, either of which may be nil.
type replayState struct {
	recorder *replay.Recorder
	player   *replay.Player
	// verdict delivers that of a replay that has ended, once the game's files have been compared.
	verdict chan replay.Verdict
}

// RecordFromStart records the whole run. Call it before the first tick.
func (s *Session) RecordFromStart(seed uint64, exact bool) {
	s.replays.begin(replay.RecordFromStart(s.game, seed), exact)
}

func (t *replayState) begin(recorder *replay.Recorder, exact bool) {
	if t.recorder = recorder; exact {
		recorder.Exact()
	}
}

func (s *Session) record(call Call) (any, error) {
	var args struct{ Exact bool }
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	if s.replays.recorder != nil {
		s.replays.recorder.Stop()
	}
	s.replays.begin(replay.Record(s.game), args.Exact)
	return nil, nil
}

func (s *Session) recording(call Call) (any, error) {
	var args struct{ Stop bool }
	if err := call.decode(&args); err != nil {
		return nil, err
	}
	if s.replays.recorder == nil {
		return nil, errors.New("nothing has been recorded; call record() first, or give the element the attribute record")
	}
	if args.Stop {
		s.replays.recorder.Stop()
	}
	file, err := s.replays.recorder.Encode()
	return Detail{"file": file}, err
}

func (s *Session) replay(call Call) (any, error) {
	recording, err := replay.Read(call.Bytes)
	if err != nil {
		return nil, err
	}
	s.endReplay()
	if s.replays.recorder != nil {
		s.replays.recorder.Stop()
	}
	if s.replays.player, err = recording.Play(s.game); err != nil {
		return nil, err
	}
	player := s.replays.player
	return job(func() (bool, error) { return player.Ready(), nil }), nil
}

// Replaying reports whether a recording is playing, in place of the player.
func (s *Session) Replaying() bool { return s.replays.player != nil }

// replayReady reports whether a replay, if there is one, lets the next tick run.
func (s *Session) replayReady() bool {
	player := s.replays.player
	if player == nil {
		return true
	}
	ready := player.Ready()
	if player.Done() {
		s.endReplay()
	}
	return ready
}

// endReplay gives the game back to the player, and has the verdict sent to the page.
func (s *Session) endReplay() {
	player := s.replays.player
	if player == nil {
		return
	}
	player.Stop()
	verdict := make(chan replay.Verdict, 1)
	s.replays.player, s.replays.verdict = nil, verdict
	go func() { verdict <- player.Verdict(context.Background()) }()
}

// pollReplay reports whether a verdict is still awaited.
func (s *Session) pollReplay() (awaited bool) {
	if s.replays.player != nil && s.replays.player.Done() {
		s.endReplay()
	}
	select {
	case v := <-s.replays.verdict:
		detail := Detail{"matches": v.Matches(), "ticks": v.Ticks, "message": v.String()}
		if v.Diverged {
			detail["diverged"] = v.To
		}
		s.platform.Emit("replay", detail)
		s.replays.verdict = nil
	default:
	}
	return s.replays.verdict != nil
}
