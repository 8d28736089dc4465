package audio

import "github.com/flintecs/flint/internal/asset/sound"

// output is the device. It knows clips and voices by number, from 1.
type output interface {
	// ready reports whether a sound that starts now is heard now.
	ready() bool
	// hold stops every voice where it is, or lets them go on.
	hold(held bool)

	// load begins to decode a clip. If that fails, its voices end, and nextFault says why.
	load(path string, clip *sound.Clip) clipID
	unload(clip clipID)
	// nextFault returns "" if there is none.
	nextFault() string

	// play makes a voice that starts at the first call of set.
	play(clip clipID, how start) voiceID
	set(voice voiceID, to levels)
	// stop fades a voice out. If it has a successor, the fade waits until that one is heard.
	stop(voice voiceID, seconds float64, successor voiceID)
	playing(voice voiceID) bool
}

type (
	clipID  int
	voiceID int
)

// start says how a voice begins. Times are in seconds.
type start struct {
	loop       bool
	from, fade float64
}

// levels is what may change while a voice plays. The pan is from -1 at the left to 1. At a pitch of 0 the voice waits.
type levels struct{ volume, pan, pitch float64 }

// openOutput returns nil where there is no way to make sound.
func openOutput() output {
	// A game may use Ebitengine's context itself, so that is made even if the frame plays.
	fallback := openEbitengine()
	if frame := openFrame(); frame != nil {
		return frame
	}
	return fallback
}
