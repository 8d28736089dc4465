//go:build js

package wasm

import (
	"syscall/js"
	"time"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/runtime/session"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/view"
)

// flushGap is the most that a crash of the browser loses.
const flushGap = time.Second

// textStorage is the prefs.Storage of a browser. Its values are JSON, and need no base64.
type textStorage struct{ storage }

func (p page) preferences() textStorage { return textStorage{storage{p.host.Get("preferences")}} }

func (s textStorage) Read(key string) ([]byte, error) {
	text, err := s.call("read", key, "")
	return []byte(text), err
}

func (s textStorage) Write(key string, value []byte) error {
	_, err := s.call("write", key, string(value))
	return err
}

// settings stores a game's preferences outside its ticks, and passes its wishes for full screen to the element.
type settings struct {
	page       page
	stored     *prefs.Preferences
	fullscreen *ecs.SingleFire[view.Fullscreen]
	flushed    time.Duration
}

func newSettings(p page, w *ecs.World) *settings {
	s := &settings{page: p, stored: prefs.Of(w), fullscreen: ecs.SingleFireOf[view.Fullscreen](w)}
	// A page that is closing runs no other goroutine, so this cannot wait for the world's lock. It need not: JavaScript
	// has its turn only while all goroutines are blocked, and Flush only reads the world.
	flush := js.FuncOf(func(js.Value, []js.Value) any {
		s.stored.Flush()
		return nil
	})
	for _, event := range []string{"visibilitychange", "pagehide", "blur"} {
		js.Global().Call("addEventListener", event, flush)
	}
	return s
}

func (s *settings) afterFrame(now time.Duration) {
	if now-s.flushed >= flushGap {
		s.flushed = now
		s.stored.Flush()
	}
}

func (s *settings) afterTick() {
	if !s.fullscreen.Any() || s.stored.Suspended(internal.Token{}) {
		return
	}
	for _, wish := range s.fullscreen.All() {
		s.page.Emit("fullscreen", session.Detail{"mode": wish.Mode})
	}
}
