//go:build !js

package audio_test

import (
	"bytes"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
)

// policy allows what docs/hosting.md lists, and nothing else.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; frame-src 'self'; media-src blob:"

// window is a twentieth of a second of one tone in one channel.
type window struct{ Amplitude, Phase float64 }

// speakers is a game under the policy, with a recorder at its output.
type speakers struct{ *bt.Page }

func playUnderPolicy(t *testing.T, game onescene.Game) speakers {
	t.Helper()
	files := http.FileServer(http.Dir(bt.Site(t, game.Dir(t), "")))
	site := bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Security-Policy", policy); strings.HasSuffix(r.URL.Path, "/recorder.js") {
			http.ServeFile(w, r, "testdata/recorder.js")
		} else {
			files.ServeHTTP(w, r)
		}
	}))
	page := bt.NewPage(t)
	page.BeforeScripts(listen)
	page.Open(bt.Host(t, bt.Embed(site, "")))
	page.Do("game.ready")
	page.Wait("game.state().then(s => s.tick > 10)")
	page.ClickOn("game")
	return speakers{page}
}

// play goes to a scene by way of silence, so that what is heard is that scene's.
func (s speakers) play(scene string) {
	s.Do(`game.loadScene("main")`)
	hear(s.Page, 0)
	s.Do(fmt.Sprintf("game.loadScene(%q)", scene))
	hear(s.Page, 440)
}

// record gives 440 Hz and 880 Hz, each left and right, while something is done and for some seconds after.
func (s speakers) record(during func(), seconds float64) (low, high [2][]window) {
	bt.EvalInFrame[bool](s.Page, "startRecording()")
	during()
	tones := bt.EvalInFrame[[2][2][]window](s.Page, fmt.Sprintf("endRecording(%v, 440, 880)", seconds))
	return tones[0], tones[1]
}

// steady requires a tone of one amplitude. A gap too short to show in that still moves its phase.
func steady(t *testing.T, tone []window, amplitude float64) {
	t.Helper()
	if len(tone) == 0 || slices.ContainsFunc(tone, func(w window) bool {
		return math.Abs(w.Amplitude-amplitude) > 0.05 || amplitude > 0 && math.Abs(math.Remainder(w.Phase-tone[0].Phase, 2*math.Pi)) > 0.3
	}) {
		t.Errorf("want a steady %v, got %.2f", amplitude, tone)
	}
}

func TestWhatReachesTheSpeakers(t *testing.T) {
	mp3, garbled := testart.Encoded("tone.mp3"), testart.Encoded("tone.m4a")
	copy(garbled[bytes.Index(garbled, []byte("mdat"))+4:bytes.Index(garbled, []byte("moov"))-4], bytes.Repeat([]byte{0x55}, len(garbled)))
	formats := map[string][]byte{
		"tone.mp3": mp3, "tone.m4a": testart.Encoded("tone.m4a"), "tone.opus": testart.Encoded("tone.opus"),
		"cover.ogg": testart.Encoded("cover.ogg"), "chain.ogg": slices.Concat(testart.Ogg(), testart.Encoded("tone.opus")),
		"double.wav": testart.FloatTone(440, 0.5, 44100),
	}
	game := onescene.Game{
		Config: `"sound": {"musicFade": 0}`,
		Art: map[string][]byte{
			"high.wav": testart.FloatTone(880, 0.5, 44100), "garbled.m4a": garbled, "slow.wav": testart.FloatTone(110, 0.5, 2000),
			"long.mp3": bytes.Repeat(mp3[bytes.Index(mp3, []byte("\xff\xfb\x30")):], 1500), // 13 minutes
		},
		Scenes: map[string]string{
			"main":    `{"entities": []}`,
			"high":    `{"entities": [], "config": {"sound": {"music": "high.wav", "musicFade": 0.5}}}`,
			"long":    `{"entities": [], "config": {"sound": {"music": "long.mp3"}}}`,
			"garbled": `{"entities": [], "config": {"sound": {"music": "garbled.m4a"}}}`,
			"slow":    `{"entities": [{"components": {"SoundLoop": {"sound": "slow.wav", "pitch": 4}}}]}`,
			"pause":   `{"entities": [{"components": {"OnAction": {"action": "jump", "onPress": {"CloseOverlay": {}}}}}]}`,
			"torch": `{"entities": [{"components": {"Transform": {"x": 0, "y": 180}, "SoundLoop": {"sound": "double.wav", "range": 640},
				"OnAction": {"action": "jump", "onPress": {"OpenOverlay": {"scene": "pause"}}}}}]}`,
		},
	}
	for name, file := range formats {
		game.Art[name] = file
		game.Scenes[strings.ReplaceAll(name, ".", "-")] = fmt.Sprintf(`{"entities": [], "config": {"sound": {"music": %q}}}`, name)
	}
	s := playUnderPolicy(t, game)
	faults := func() []string {
		return bt.Eval[[]string](s.Page, `events.filter(e => e.type === "flint-error").map(e => e.detail.message)`)
	}

	for name := range formats {
		s.play(strings.ReplaceAll(name, ".", "-"))
		low, _ := s.record(func() {}, 0.65)
		t.Run(name+" loops with no gap", func(t *testing.T) { steady(t, low[0], 0.5) })
	}

	s.play("double-wav")
	low, _ := s.record(func() {
		bt.EvalInFrame[bool](s.Page, "(() => { for (const end = performance.now() + 400; performance.now() < end;); return true; })()")
	}, 0.1)
	t.Run("a stall cuts nothing", func(t *testing.T) { steady(t, low[0], 0.5) })

	low, high := s.record(func() { s.Do(`game.loadScene("high")`); hear(s.Page, 880) }, 0.7)
	t.Run("one piece fades into the next", func(t *testing.T) {
		both := 0
		for i, old := range low[0] {
			if power := math.Hypot(old.Amplitude, high[0][i].Amplitude); power < 0.35 {
				t.Errorf("the sound dips to %.2f", power)
			}
			if min(old.Amplitude, high[0][i].Amplitude) > 0.1 {
				both++
			}
		}
		if last := low[0][len(low[0])-1]; both < 5 || last.Amplitude > 0.01 {
			t.Errorf("from %.2f to %.2f", low[0], high[0])
		}
	})

	s.play("torch")
	low, _ = s.record(func() {}, 0.2)
	t.Run("a loop is panned by its place", func(t *testing.T) {
		steady(t, low[0], 0.25*math.Sqrt2)
		steady(t, low[1], 0)
	})
	for _, hertz := range []int{0, 440} {
		s.Press("Space")
		hear(s.Page, hertz)
	}

	// A rate that browsers refuse, and a piece that is streamed.
	s.play("slow")
	s.play("long")
	if got := faults(); len(got) > 0 {
		t.Errorf("errors: %q", got)
	}

	s.Do(`game.loadScene("garbled")`)
	s.Wait(`events.some(e => e.type === "flint-error")`)
	s.play("tone-mp3")
	if got := faults(); len(got) != 1 || !strings.Contains(got[0], `cannot decode the sound "garbled.m4a"`) {
		t.Errorf("errors: %q", got)
	}
}
