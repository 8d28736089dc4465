package audio

import (
	"cmp"
	"math"
	"slices"

	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/view"
)

// track is a voice of the output, with the levels that the game asks for.
type track struct {
	levels
	id    voiceID
	clip  *sound.Clip
	music bool
	// told is what the output has, with the Mixer applied.
	told levels
	// stopped is set while it fades out.
	stopped bool
}

// play makes a track, which is heard from the next mix.
func (p *Player) play(path string, clip *sound.Clip, how start) *track {
	t := &track{id: p.output.play(p.acquire(path, clip), how), clip: clip}
	p.tracks = append(p.tracks, t)
	return t
}

// stop fades a track out. It follows the Mixer until it has ended. The successor may be nil.
func (p *Player) stop(t *track, seconds float64, successor *track) {
	var next voiceID
	if successor != nil {
		next = successor.id
	}
	t.stopped = true
	p.output.stop(t.id, seconds, next)
}

// dropEnded forgets the tracks that are over, and lets go of their clips.
func (p *Player) dropEnded() {
	p.tracks = slices.DeleteFunc(p.tracks, func(t *track) bool {
		if p.output.playing(t.id) {
			return false
		}
		t.stopped = true
		p.release(t.clip)
		return true
	})
}

func (p *Player) mix() {
	master := level(p.volume) * level(p.mixer.Volume) * level(p.config.Volume)
	if p.muted || p.mixer.Muted {
		master = 0
	}
	for _, t := range p.tracks {
		to, group := t.levels, p.mixer.Effects
		if t.music {
			group = p.mixer.Music
		}
		if to.volume *= master * level(group); to != t.told {
			t.told = to
			p.output.set(t.id, to)
		}
	}
}

// locate returns the share of a sound's volume that reaches the camera, and its pan.
func (p *Player) locate(place view.Place, reach, width float64) (volume, pan float64) {
	if !place.Known {
		return 1, 0
	}
	viewport, half := p.view.Viewport(), float64(p.view.Config().Width)/2
	volume, side := 1, place.At.X-half
	if !place.OnScreen {
		away := place.At.Sub(viewport.Center)
		if side = away.X * cmp.Or(viewport.Zoom, 1); reach > 0 {
			volume = level(1 - away.Length()/reach)
		}
	}
	return volume, math.Copysign(level(math.Abs(side)/half), side) * level(width)
}

// level keeps a volume from 0 to 1, whatever Go code has made of it.
func level(volume float64) float64 {
	if volume > 0 {
		return min(1, volume)
	}
	return 0
}

// fadeSeconds does the same for a fade, which is at most a minute.
func fadeSeconds(seconds float64) float64 {
	if seconds > 0 {
		return min(60, seconds)
	}
	return 0
}

// sanePitch does the same for a pitch, and makes 1 of 0.
func sanePitch(pitch float64) float64 {
	if pitch >= 1.0/16 && pitch <= 16 {
		return pitch
	}
	return 1
}
