package session_test

import (
	"slices"
	"testing"

	"github.com/flintecs/flint/internal/runtime/session"
	"github.com/flintecs/flint/internal/testkit/onescene"
)

// listener notes the kinds of event that reach the page, and each tick that is heard and drawn.
type listener struct{ heard []string }

func (l *listener) BeforeTick()         {}
func (l *listener) AfterTick()          { l.heard = append(l.heard, "tick") }
func (l *listener) SetSound(bool, bool) {}

func (l *listener) Emit(kind string, detail any) {
	if kind != "reply" || detail.(session.Detail)["error"] != nil {
		l.heard = append(l.heard, kind)
	}
}

func TestThePageHearsNothingAgainInARewind(t *testing.T) {
	game := onescene.Game{Scenes: onescene.Main(`
		{"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": 5}}},
		{"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": 5}, "Trigger": {"onEnter": {"SendMessage": {"name": "hello"}}}}}`,
	)}.Start(t)
	page := &listener{}
	s := session.New(game.Game, page, true, false)
	for _, call := range [][2]string{{"inspector.view", `{}`}, {"step", `{"ticks": 3}`}, {"inspector.seek", `{"tick": 2}`}} {
		s.Receive(session.Call{Name: call[0], Args: []byte(call[1])})
	}
	for more := true; more; {
		more = s.Work()
	}
	if !slices.Equal(page.heard, []string{"scene", "board", "message", "tick", "tick", "tick"}) || game.World.Now() != 2 {
		t.Errorf("by tick %d: %v", game.World.Now(), page.heard)
	}
}
