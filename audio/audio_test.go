package audio

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// desk is an output that notes what it is told. The tests in the browser listen to a real one.
type desk struct {
	locked, held bool
	clips        []string // "" once unloaded
	channels     []*fader
	faults       []string
}

type fader struct {
	levels
	start
	playing bool
	// fadeOut and successor are as stop was given them. A fade lasts until the test ends it.
	fadeOut   float64
	successor voiceID
}

func (d *desk) ready() bool                  { return !d.locked }
func (d *desk) hold(held bool)               { d.held = held }
func (d *desk) unload(clip clipID)           { d.clips[clip-1] = "" }
func (d *desk) set(voice voiceID, to levels) { d.channels[voice-1].levels = to }
func (d *desk) playing(voice voiceID) bool   { return d.channels[voice-1].playing }

func (d *desk) load(path string, _ *sound.Clip) clipID {
	d.clips = append(d.clips, path)
	return clipID(len(d.clips))
}

func (d *desk) nextFault() (fault string) {
	if len(d.faults) > 0 {
		fault, d.faults = d.faults[0], d.faults[1:]
	}
	return fault
}

func (d *desk) play(_ clipID, how start) voiceID {
	d.channels = append(d.channels, &fader{start: how, playing: true})
	return voiceID(len(d.channels))
}

func (d *desk) stop(voice voiceID, seconds float64, successor voiceID) {
	f := d.channels[voice-1]
	f.playing, f.fadeOut, f.successor = seconds > 0, seconds, successor
}

// want takes the volume of each channel ever opened, or "-" for one that is not playing.
func (d *desk) want(t *testing.T, volumes string) {
	t.Helper()
	var got []string
	for _, f := range d.channels {
		if got = append(got, "-"); f.playing && f.pitch > 0 && !d.held {
			got[len(got)-1] = fmt.Sprint(f.volume)
		}
	}
	if strings.Join(got, " ") != volumes {
		t.Errorf("channels are %q, want %q", got, volumes)
	}
}

func begin(t *testing.T) (*onescene.Running, *Player, *desk) {
	t.Helper()
	return listenTo(t, onescene.Game{
		Config: `"sound": {"musicFade": 0}`,
		Art:    map[string][]byte{"a.ogg": testart.Ogg(), "b.wav": testart.Tone(220, 0.1)},
		Scenes: map[string]string{
			"main":  `{"entities": [], "preload": ["a.ogg", "b.wav"]}`,
			"yard":  `{"entities": [], "config": {"sound": {"music": "a.ogg"}}}`,
			"hall":  `{"entities": [], "config": {"sound": {"music": "a.ogg", "musicVolume": 0.5}}}`,
			"crypt": `{"entities": [], "config": {"sound": {"music": "b.wav"}}}`,
		},
	})
}

func listenTo(t *testing.T, game onescene.Game) (*onescene.Running, *Player, *desk) {
	t.Helper()
	g, d := game.Start(t), &desk{}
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
	g, _, d := begin(t)
	for _, step := range [][2]string{{"yard", "1"}, {"hall", "0.5"}, {"crypt", "- 1"}, {"main", "- -"}} {
		g.Scenes.Load(scenes.Request{Scene: step[0]})
		g.Run(1)
		d.want(t, step[1])
	}
}

func TestVolumeMuteAndPause(t *testing.T) {
	g, p, d := begin(t)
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
	g, _, d := begin(t)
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

func TestMusicFadesFromPieceToPiece(t *testing.T) {
	g, _, d := listenTo(t, onescene.Game{
		Art: map[string][]byte{"a.wav": testart.Tone(440, 11), "b.wav": testart.Tone(220, 11)},
		Scenes: map[string]string{
			"main":  `{"entities": [], "config": {"sound": {"music": "a.wav", "musicVolume": 0.5}}}`,
			"crypt": `{"entities": [], "config": {"sound": {"music": "b.wav", "musicFade": 2}}}`,
			"void":  `{"entities": []}`,
		},
	})
	g.Run(1)
	g.Scenes.Load(scenes.Request{Scene: "crypt"})
	g.Run(1)
	if old, next := d.channels[0], d.channels[1]; old.fade != 0 || old.fadeOut != 2 || old.successor != 2 || next.fade != 2 {
		t.Errorf("from %+v to %+v", old, next)
	}
	fire(g, view.SetVolume{Of: "music", To: new(0.5)})
	d.want(t, "0.25 0.5")

	d.channels[0].playing = false
	g.Scenes.Load(scenes.Request{Scene: "void"})
	g.Run(1)
	if fade := d.channels[1].fadeOut; fade != 1 || fmt.Sprint(d.clips) != "[ b.wav]" {
		t.Errorf("the last piece fades for %v s, with %q decoded", fade, d.clips)
	}
}

func TestOnlyShortSoundsAreDecodedAhead(t *testing.T) {
	g, _, d := listenTo(t, onescene.Game{
		Art: map[string][]byte{"short.mp3": testart.Encoded("tone.mp3"), "long.wav": testart.Tone(220, 11)},
		Scenes: map[string]string{
			"main": `{"entities": [], "preload": [{"sound": "short.mp3"}, "long.wav"]}`,
			"void": `{"entities": []}`,
		},
	})
	if file, _ := scenes.Asset(g.World, "short.mp3").([]byte); string(file) != string(testart.Encoded("tone.mp3")) {
		t.Error("a game that decodes for itself does not get the file")
	}
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() {}, "[short.mp3]"},
		{func() { fire(g, view.PlaySound{Sound: "long.wav"}) }, "[short.mp3 long.wav]"},
		{func() { g.Scenes.Load(scenes.Request{Scene: "void"}) }, "[ long.wav]"},
		{func() { d.channels[0].playing = false }, "[ ]"},
	} {
		step.do()
		if g.Run(1); fmt.Sprint(d.clips) != step.want {
			t.Errorf("decoded: %v, want %s", d.clips, step.want)
		}
	}
}

func TestAnEffectIsPannedIfItAsks(t *testing.T) {
	g, _, d := begin(t)
	for i, c := range []struct {
		place     view.Place
		pan, want float64
	}{
		{view.Place{Known: true, At: spatial.Vec{X: 160}}, 0, 0},
		{view.Place{Known: true, At: spatial.Vec{X: 160}}, 1, -0.5},
		{view.Place{Known: true, At: spatial.Vec{X: 5000}}, 0.5, 0.5},
		{view.Place{Known: true, At: spatial.Vec{X: 480}, OnScreen: true}, 1, 0.5},
		{view.Place{}, 1, 0},
	} {
		if fire(g, view.PlaySound{Sound: "b.wav", Pan: c.pan, Place: c.place}); d.channels[i].pan != c.want {
			t.Errorf("%+v: panned to %v", c, d.channels[i].pan)
		}
	}
}

func TestAFaultIsReportedOnce(t *testing.T) {
	g, _, d := begin(t)
	d.faults = []string{"a.ogg is odd", "a.ogg is odd"}
	if g.Run(1); fmt.Sprint(g.Reports) != "[audio: a.ogg is odd]" {
		t.Errorf("reports: %v", g.Reports)
	}
	g.Reports = nil
}

func TestAFileThatIsPreloadedByItsBarePathStaysData(t *testing.T) {
	names := []string{"a.mp3", "a.gif", "a.webp", "a.aseprite"}
	game := onescene.Game{Art: map[string][]byte{}, Scenes: map[string]string{"main": `{"entities": [], "preload": ["` + strings.Join(names, `", "`) + `"]}`}}
	for _, name := range names {
		game.Art[name] = []byte("the game's own")
	}
	g := game.Start(t)
	for _, name := range names {
		if file, _ := scenes.Asset(g.World, name).([]byte); string(file) != "the game's own" {
			t.Errorf("%s is %q", name, file)
		}
	}
	game.Scenes["main"] = `{"entities": [], "preload": [{"suond": "a.mp3"}]}`
	game.Refused(t, `did you mean "sound"`)
}
