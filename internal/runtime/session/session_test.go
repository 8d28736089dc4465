package session_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/runtime/session"
	"github.com/flintecs/flint/scenes"
)

// page notes what a session tells it. It is also the game's source, and holds the scene "slow" back.
type page struct {
	t       *testing.T
	session *session.Session
	release chan struct{}
	lastID  int
	replies []string
	sampled int
	sound   string
}

func (p *page) Fetch(ctx context.Context, path string) ([]byte, error) {
	if path == "slow.json" {
		select {
		case <-p.release:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	empty := &fstest.MapFile{Data: []byte(`{"entities": []}`)}
	return scenes.FromFS(fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json", "b": "b.json", "slow": "slow.json"}}`)},
		"a.json":    empty, "b.json": empty, "slow.json": empty,
	}).Fetch(ctx, path)
}

func (p *page) BeforeTick()                 { p.sampled++ }
func (p *page) AfterTick()                  {}
func (p *page) SetSound(paused, muted bool) { p.sound = fmt.Sprint(paused, muted) }

func (p *page) Emit(kind string, detail any) {
	if kind != "reply" {
		return
	}
	reply := detail.(session.Detail)
	text := fmt.Sprint(reply["id"])
	if reply["error"] != nil {
		text += "!"
	} else if raw, ok := reply["result"].(json.RawMessage); ok {
		var state struct {
			Scene string
			Tick  int
		}
		if err := json.Unmarshal(raw, &state); err != nil {
			p.t.Error(err)
		}
		text += fmt.Sprint(":", state.Scene, state.Tick)
	}
	p.replies = append(p.replies, text)
}

func open(t *testing.T) *page {
	p := &page{t: t, release: make(chan struct{})}
	game, err := flint.New(t.Context(), flint.Options{Source: p})
	if err != nil {
		t.Fatal(err)
	}
	p.session = session.New(game, p, false, false)
	return p
}

func (p *page) call(early bool, calls ...string) {
	for _, call := range calls {
		name, args, _ := strings.Cut(call, " ")
		p.lastID++
		p.session.Receive(session.Call{ID: p.lastID, Name: name, Args: []byte("{" + args + "}"), Early: early})
	}
	p.session.Work()
}

// finishes serves every call, and compares the replies: their ids, "!" for a failure, and any state.
func (p *page) finishes(want string) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); p.session.Work() && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	if got := strings.Join(p.replies, " "); got != want {
		p.t.Errorf("replies %q, want %q", got, want)
	}
}

func TestAStepWaitsForALoadAndLaterCallsForTheStep(t *testing.T) {
	p := open(t)
	p.call(false, `loadScene "scene": "slow"`, "state", `step "ticks": 2`, "state", "pause")
	if ticks, _ := p.session.Frame(0); ticks != 0 {
		t.Errorf("%d ticks during a load", ticks)
	}
	close(p.release)
	p.finishes("2:a0 5 1 3 4:slow2")
	if p.sampled != 2 {
		t.Errorf("input was sampled %d times for 2 ticks", p.sampled)
	}
}

func TestANewerLoadGetsPastAStalledOne(t *testing.T) {
	p := open(t)
	p.call(false, `loadScene "scene": "slow"`, `step "ticks": 1`, "state", `loadScene "scene": "b"`)
	p.finishes("1! 4 2 3:b1")
}

func TestEarlyCallsRunOneAfterAnother(t *testing.T) {
	p := open(t)
	p.call(true, `loadScene "scene": "slow"`, "state", `loadScene "scene": "b"`, "state")
	close(p.release)
	p.finishes("1 2:slow0 3 4:b0")
}

func TestBadCallsAreRefusedAndTheGameGoesOn(t *testing.T) {
	p := open(t)
	p.call(true, "fly", `step "ticks": -1`, `send "name": ""`, `loadScene "scene": "c"`, `step "ticks": 1`, "state")
	p.finishes("1! 2! 3! 4! 5 6:a1")
}

func TestPausingStopsTicksAndSoundAndOwesNothing(t *testing.T) {
	p := open(t)
	p.session.Frame(0)
	p.call(false, "pause", `mute "muted": true`)
	if ticks, alpha := p.session.Frame(100 * time.Millisecond); ticks != 0 || alpha != 1 || p.sound != "true true" {
		t.Errorf("paused: %d ticks, alpha %v, sound %s", ticks, alpha, p.sound)
	}
	p.call(false, "resume")
	if ticks, _ := p.session.Frame(200 * time.Millisecond); ticks != 1 || p.sound != "false true" {
		t.Errorf("resumed: %d ticks, sound %s", ticks, p.sound)
	}
	if ticks, _ := p.session.Frame(250 * time.Millisecond); ticks != 3 {
		t.Errorf("%d ticks in 50 ms", ticks)
	}
}
