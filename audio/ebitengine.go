//go:build !js || !flint_webaudio

package audio

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2/audio"

	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/asset/sound/voice"
)

const (
	sampleRate = 48000
	// A sound is decoded this far ahead. A short buffer spreads the work over frames, and a long one survives a slow frame.
	effectBuffer = 200 * time.Millisecond
	loopBuffer   = 400 * time.Millisecond
)

// ebitengine is the output of a host that lacks Flint's frame.
type ebitengine struct {
	context *audio.Context
	clips   map[clipID]*sound.Clip
	voices  map[voiceID]*channel
	faults  []string
	lastID  int
	held    bool
}

type channel struct {
	player *audio.Player
	voice  *voice.Voice
	waits  bool
}

// openEbitengine returns nil where Ebitengine would end the game for want of a way to make sound.
func openEbitengine() output {
	if !canMakeSound() {
		return nil
	}
	context := audio.CurrentContext()
	if context == nil {
		context = audio.NewContext(sampleRate)
	}
	return &ebitengine{context: context, clips: map[clipID]*sound.Clip{}, voices: map[voiceID]*channel{}}
}

func (o *ebitengine) ready() bool { return o.context.IsReady() }

func (o *ebitengine) hold(held bool) {
	for id := range o.voices {
		o.playing(id) // A voice that has ended must not start again.
	}
	o.held = held
	for _, c := range o.voices {
		o.follow(c)
	}
}

func (o *ebitengine) follow(c *channel) {
	if o.held || c.waits {
		c.player.Pause()
	} else {
		c.player.Play()
	}
}

func (o *ebitengine) load(path string, clip *sound.Clip) clipID {
	for _, part := range clip.Parts {
		if !voice.CanPlay(part.Codec) {
			o.faults = append(o.faults, fmt.Sprintf("the sound %q is %s; outside a site made by 'flint build', only WAV and Vorbis play", path, part.Codec))
			return 0
		}
	}
	o.lastID++
	o.clips[clipID(o.lastID)] = clip
	return clipID(o.lastID)
}

func (o *ebitengine) unload(clip clipID) { delete(o.clips, clip) }

func (o *ebitengine) nextFault() (fault string) {
	if len(o.faults) > 0 {
		fault, o.faults = o.faults[0], o.faults[1:]
	}
	return fault
}

func (o *ebitengine) play(clip clipID, how start) voiceID {
	if o.clips[clip] == nil {
		return 0
	}
	c := &channel{voice: voice.New(o.clips[clip], o.context.SampleRate(), how.loop, how.from), waits: true}
	c.voice.FadeIn(how.fade)
	// NewPlayerF32 fails only when it cannot seek in a source that offers to.
	c.player, _ = o.context.NewPlayerF32(c.voice)
	if c.player.SetBufferSize(effectBuffer); how.loop {
		c.player.SetBufferSize(loopBuffer)
	}
	o.lastID++
	o.voices[voiceID(o.lastID)] = c
	return voiceID(o.lastID)
}

func (o *ebitengine) set(id voiceID, to levels) {
	c := o.voices[id]
	if c == nil {
		return
	}
	if c.player.SetVolume(to.volume); to.pitch > 0 {
		c.voice.Set(to.pan, to.pitch)
	}
	if waits := to.pitch == 0; waits != c.waits {
		c.waits = waits
		o.follow(c)
	}
}

func (o *ebitengine) stop(id voiceID, seconds float64, _ voiceID) {
	switch c := o.voices[id]; {
	case c == nil:
	case seconds > 0 && !c.waits && !o.held && o.ready():
		c.voice.FadeOut(seconds)
	default:
		c.player.Pause()
		delete(o.voices, id)
	}
}

func (o *ebitengine) playing(id voiceID) bool {
	if c := o.voices[id]; c != nil && (o.held || c.waits || c.player.IsPlaying()) {
		return true
	}
	delete(o.voices, id)
	return false
}
