//go:build js

package wasm

import (
	"sync"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/audio"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/runtime/session"
	"github.com/flintecs/flint/render"
	"github.com/flintecs/flint/view"
)

// callPoll is how often calls that wait for a download look again.
const callPoll = 4 * time.Millisecond

// loop is the ebiten.Game, and the session's platform.
type loop struct {
	page

	// inbox has a lock of its own, since a callback from JavaScript must not wait for a frame or a step.
	inboxLock sync.Mutex
	inbox     []session.Call
	wake      chan struct{}

	// lock guards the world: frames and calls come on different goroutines.
	lock     sync.Mutex
	world    *ecs.World
	session  *session.Session
	devices  *devices
	text     *textInput
	renderer *render.Renderer
	sound    *audio.Player
	settings *settings
	timeline js.Value
	alpha    float64
	size     [2]int
	meter    meter

	// spot is where the element's buttons, which are toolbarWidth wide, cover nothing.
	spot         string
	toolbarWidth float64
	frames       int
}

func newLoop(p page, game *flint.Game, o options) *loop {
	w := game.World
	l := &loop{
		page: p, wake: make(chan struct{}, 1), world: w,
		devices: newDevices(w), renderer: render.New(w), sound: audio.New(w),
		timeline: js.Global().Get("document").Get("timeline"),
	}
	l.settings = newSettings(p, w)
	l.session = session.New(game, l, o.Paused, o.Muted)
	l.session.SetLanguages(o.Lang, o.Languages)
	l.text = newTextInput(p, w, l.session.Replaying)
	if l.spot, l.toolbarWidth = "top-right", 44; o.Live {
		l.toolbarWidth = 120
	}
	l.reportSize()
	return l
}

func (l *loop) BeforeTick() {
	l.devices.sample()
	l.text.beforeTick()
}

func (l *loop) AfterTick() {
	l.renderer.AfterTick()
	l.sound.AfterTick()
	l.settings.afterTick()
}

func (l *loop) SetSound(paused, muted bool) {
	l.sound.SetPaused(paused)
	l.sound.SetMuted(muted)
}

func (l *loop) Update() error {
	l.lock.Lock()
	defer l.lock.Unlock()
	// The timeline has the time of the display's frame, free of the jitter in when we are called.
	now := time.Duration(l.timeline.Get("currentTime").Float() * float64(time.Millisecond))
	start := time.Now()
	var ticks int
	ticks, l.alpha = l.session.Frame(now)
	if l.meter.add(now, ticks, time.Since(start)) {
		l.renderer.SetValue("fps", l.meter.fps)
		l.renderer.SetValue("tickMs", l.meter.tickMs)
	}
	l.settings.afterFrame(now)
	l.reportSize()
	l.reportSpot()
	l.text.follow()
	return nil
}

func (l *loop) Draw(screen *ebiten.Image) {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.renderer.Draw(screen, l.alpha)
	l.drawInspector()
}

func (l *loop) Layout(width, height int) (int, int) {
	l.lock.Lock()
	defer l.lock.Unlock()
	look := l.session.EditorView()
	l.renderer.Look(internal.Token{}, look.Center, look.Span)
	ratio := ebiten.Monitor().DeviceScaleFactor()
	return l.renderer.Layout(max(int(float64(width)*ratio), 1), max(int(float64(height)*ratio), 1))
}

func (l *loop) reportSize() {
	if width, height := view.ScreenSize(l.world); l.size != [2]int{width, height} {
		l.size = [2]int{width, height}
		l.Emit("size", session.Detail{"width": width, "height": height})
	}
}

func (l *loop) reportSpot() {
	if l.frames++; l.frames%15 != 1 {
		return
	}
	if spot := l.devices.latch.FreeSpot(l.toolbarWidth, l.devices.controls.shown); spot != l.spot {
		l.spot = spot
		l.Emit("spot", session.Detail{"spot": spot})
	}
}

func (l *loop) receive(call session.Call) {
	l.inboxLock.Lock()
	defer l.inboxLock.Unlock()
	l.inbox = append(l.inbox, call)
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// work serves the calls that have arrived, and reports whether any are unfinished.
func (l *loop) work() bool {
	l.lock.Lock()
	defer l.lock.Unlock()
	l.inboxLock.Lock()
	for _, call := range l.inbox {
		l.session.Receive(call)
	}
	l.inbox = nil
	l.inboxLock.Unlock()
	return l.session.Work()
}

// serveCalls runs apart from the frames, which stop when the game is out of sight.
func (l *loop) serveCalls() {
	for {
		var again <-chan time.Time
		if l.work() {
			again = time.After(callPoll)
		}
		select {
		case <-l.wake:
		case <-again:
		}
	}
}
