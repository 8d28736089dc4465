// Package voice decodes and plays WAV and Vorbis, for hosts that have no browser to do it.
package voice

import (
	"encoding/binary"
	"io"
	"math"
	"sync"

	"github.com/flintecs/flint/internal/asset/sound"
)

// FrameBytes is the size of one frame that a Voice writes: two float32s.
const FrameBytes = 8

// Voice plays a clip at another rate, as little-endian stereo float32s. Its methods may be called while it is read.
type Voice struct {
	lock sync.Mutex
	clip *sound.Clip
	rate float64
	loop bool

	pitch       float64
	left, right float32
	// fade is the share of the power that is heard, and slope its change in one frame.
	fade, slope float64

	part   int
	stream stream
	// The output lies at phase, from 0 to 1, between before and after.
	before, after frame
	phase         float64
	ended         bool

	buffer [512]frame
	ahead  []frame
}

// CanPlay reports whether a codec is one that the package decodes.
func CanPlay(codec sound.Codec) bool { return codec == sound.PCM || codec == sound.Vorbis }

// New returns a voice that yields rate frames a second, and starts some seconds into the clip.
func New(clip *sound.Clip, rate int, loop bool, from float64) *Voice {
	return &Voice{
		clip: clip, rate: float64(rate), loop: loop, pitch: 1, left: 1, right: 1, fade: 1,
		stream: stream{part: &clip.Parts[0]}, phase: 2 + from*float64(clip.Parts[0].Rate),
	}
}

// Set changes the pan, from -1 at the left to 1, and the pitch, where 2 is an octave up.
func (v *Voice) Set(pan, pitch float64) {
	v.lock.Lock()
	defer v.lock.Unlock()
	side := math.Sin(pan * math.Pi / 2)
	v.pitch, v.left, v.right = pitch, float32(math.Sqrt(1-side)), float32(math.Sqrt(1+side))
}

// FadeIn brings the voice up from silence.
func (v *Voice) FadeIn(seconds float64) {
	v.lock.Lock()
	defer v.lock.Unlock()
	v.fade, v.slope = 0, 1/max(1, seconds*v.rate)
}

// FadeOut takes the voice down to silence, and there it ends.
func (v *Voice) FadeOut(seconds float64) {
	v.lock.Lock()
	defer v.lock.Unlock()
	v.slope = -1 / max(1, seconds*v.rate)
}

// Read implements io.Reader.
func (v *Voice) Read(out []byte) (int, error) {
	v.lock.Lock()
	defer v.lock.Unlock()
	n := 0
	for ; n+FrameBytes <= len(out); n += FrameBytes {
		if v.fade = min(1, v.fade+v.slope); v.fade <= 0 {
			return n, io.EOF
		}
		for ; v.phase >= 1; v.phase-- {
			if v.ended {
				return n, io.EOF
			}
			if len(v.ahead) == 0 {
				v.refill()
			}
			v.before, v.after, v.ahead = v.after, v.ahead[0], v.ahead[1:]
		}
		t, gain := float32(v.phase), float32(math.Sqrt(v.fade))
		binary.LittleEndian.PutUint32(out[n:], math.Float32bits((v.before[0]+(v.after[0]-v.before[0])*t)*gain*v.left))
		binary.LittleEndian.PutUint32(out[n+4:], math.Float32bits((v.before[1]+(v.after[1]-v.before[1])*t)*gain*v.right))
		v.phase += float64(v.stream.part.Rate) / v.rate * v.pitch
	}
	return n, nil
}

func (v *Voice) refill() {
	n := v.stream.read(v.buffer[:])
	if n == 0 && (v.loop || v.part+1 < len(v.clip.Parts)) {
		v.part = (v.part + 1) % len(v.clip.Parts)
		v.stream = stream{part: &v.clip.Parts[v.part]}
		n = v.stream.read(v.buffer[:])
	}
	if n == 0 {
		// The last frame fades into one of silence.
		v.buffer[0], n, v.ended = frame{}, 1, true
	}
	v.ahead = v.buffer[:n]
}
