package sound

import (
	"encoding/binary"
	"io"
	"math"
)

// FrameBytes is the size of one frame that a Voice writes: two float32s.
const FrameBytes = 8

// Voice plays a clip at another rate, as little-endian stereo float32s.
type Voice struct {
	clip   *Clip
	stream Stream
	loop   bool
	// step is the number of the clip's frames in one frame of output.
	step float64

	// The output lies at phase, from 0 to 1, between before and after.
	before, after Frame
	phase         float64
	ended         bool

	buffer [512]Frame
	ahead  []Frame
}

// NewVoice returns a voice that yields rate frames a second. A pitch of 2 is an octave up.
func NewVoice(clip *Clip, rate int, pitch float64, loop bool) *Voice {
	return &Voice{clip: clip, stream: clip.Open(), loop: loop, step: float64(clip.Rate) / float64(rate) * pitch, phase: 2}
}

// Read implements io.Reader.
func (v *Voice) Read(out []byte) (int, error) {
	n := 0
	for ; n+FrameBytes <= len(out); n += FrameBytes {
		for ; v.phase >= 1; v.phase-- {
			if v.ended {
				return n, io.EOF
			}
			if len(v.ahead) == 0 {
				v.refill()
			}
			v.before, v.after, v.ahead = v.after, v.ahead[0], v.ahead[1:]
		}
		t := float32(v.phase)
		binary.LittleEndian.PutUint32(out[n:], math.Float32bits(v.before[0]+(v.after[0]-v.before[0])*t))
		binary.LittleEndian.PutUint32(out[n+4:], math.Float32bits(v.before[1]+(v.after[1]-v.before[1])*t))
		v.phase += v.step
	}
	return n, nil
}

func (v *Voice) refill() {
	n := v.stream.Read(v.buffer[:])
	if n == 0 && v.loop {
		v.stream = v.clip.Open()
		n = v.stream.Read(v.buffer[:])
	}
	if n == 0 {
		// The last frame fades into one of silence.
		v.buffer[0], n, v.ended = Frame{}, 1, true
	}
	v.ahead = v.buffer[:n]
}
