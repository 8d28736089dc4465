package audio

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// desk is an output that notes what it is told. The tests in the browser listen to a real one.
type desk struct {
	locked   bool
	channels []*fader
}

type fader struct {
	playing bool
	volume  float64
}

func (d *desk) ready() bool { return !d.locked }

func (d *desk) open(io.Reader, time.Duration) channel {
	d.channels = append(d.channels, &fader{})
	return d.channels[len(d.channels)-1]
}

func (f *fader) Play()                    { f.playing = true }
func (f *fader) Pause()                   { f.playing = false }
func (f *fader) IsPlaying() bool          { return f.playing }
func (f *fader) SetVolume(volume float64) { f.volume = volume }

// want takes the volume of each channel ever opened, or "-" for one that is not playing.
func (d *desk) want(t *testing.T, volumes string) {
	t.Helper()
	var got []string
	for _, f := range d.channels {
		if got = append(got, "-"); f.playing {
			got[len(got)-1] = fmt.Sprint(f.volume)
		}
	}
	if strings.Join(got, " ") != volumes {
		t.Errorf("channels are %q, want %q", got, volumes)
	}
}

func start(t *testing.T) (*onescene.Running, *Player, *desk) {
	t.Helper()
	g := onescene.Game{
		Art: map[string][]byte{"a.ogg": testart.Ogg(), "b.wav": testart.Tone(220, 0.1)},
		Scenes: map[string]string{
			"main":  `{"entities": [], "preload": ["a.ogg", "b.wav"]}`,
			"yard":  `{"entities": [], "config": {"sound": {"music": "a.ogg"}}}`,
			"hall":  `{"entities": [], "config": {"sound": {"music": "a.ogg", "musicVolume": 0.5}}}`,
			"crypt": `{"entities": [], "config": {"sound": {"music": "b.wav"}}}`,
		},
	}.Start(t)
	d := &desk{}
	p := newPlayer(g.World, d)
	g.AfterTick = p.AfterTick
	return g, p, d
}

func fire(g *onescene.Running, values ...any) {
	for _, value := range values {
		g.World.Fire(ecs.Entity{}, g.World.Messenger(), value)
	}
	g.Run(1)
}

func TestMusicGoesOnAcrossScenesThatShareIt(t *testing.T) {
	g, _, d := start(t)
	for _, step := range [][2]string{{"yard", "1"}, {"hall", "0.5"}, {"crypt", "- 1"}, {"main", "- -"}} {
		g.Scenes.Load(scenes.Request{Scene: step[0]})
		g.Run(1)
		d.want(t, step[1])
	}
}

func TestVolumeMuteAndPause(t *testing.T) {
	g, p, d := start(t)
	fire(g, view.PlaySound{Sound: "b.wav", Volume: 0.25}, view.PlaySound{Sound: "b.wav", Volume: 0.5}, view.PlaySound{Sound: "a.ogg"})
	d.want(t, "0.5 1")
	fire(g, view.SetVolume{Of: "effects", To: new(0.5)})
	d.want(t, "0.25 0.5")
	p.SetVolume(0.5)
	d.want(t, "0.125 0.25")
	p.SetMuted(true)
	d.want(t, "0 0")
	p.SetMuted(false)

	p.SetPaused(true)
	p.hold(&p.hidden, true)
	p.SetPaused(false)
	fire(g, view.PlaySound{Sound: "b.wav"})
	d.want(t, "- -")
	p.hold(&p.hidden, false)
	d.want(t, "0.125 0.25")
	fire(g, view.SetVolume{Mute: "on"})
	d.want(t, "0 0")
}

func TestSoundsThatAreNotPlayed(t *testing.T) {
	g, _, d := start(t)
	d.locked = true
	fire(g, view.PlaySound{Sound: "b.wav"})
	d.locked = false
	far := func(x float64) view.PlaySound {
		return view.PlaySound{Sound: "b.wav", Range: 100, Place: view.Place{Known: true, At: spatial.Vec{X: 320 + x, Y: 180}}}
	}
	fire(g, far(100), view.PlaySound{Sound: "typo.wav"}, view.PlaySound{Sound: "typo.wav"})
	d.want(t, "")
	if len(g.Reports) != 1 || !strings.Contains(g.Reports[0].Error(), `"typo.wav" is not loaded`) {
		t.Errorf("reports: %v", g.Reports)
	}
	g.Reports = nil
	for range maxEffects + 1 {
		fire(g, far(50))
	}
	d.want(t, "-"+strings.Repeat(" 0.5", maxEffects))
}
