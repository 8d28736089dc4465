// Package sound checks and decodes WAV and Ogg Vorbis files.
package sound

import (
	"bytes"
	"errors"
	"fmt"
)

const (
	minRate = 1000
	maxRate = 192000
)

// Clip is a sound file that has been checked. It stays encoded until it is played.
type Clip struct {
	// Rate is the number of frames a second, and Frames the length.
	Rate, Frames int

	channels int
	data     []byte
	// wav says how data holds samples. It is nil for an Ogg file.
	wav *wavFormat
}

// Frame is one moment of sound: left and right, from -1 to 1.
type Frame [2]float32

// Stream yields a clip's frames in order.
type Stream interface {
	// Read fills the start of frames and returns how many it filled, which is 0 at the end.
	Read(frames []Frame) int
}

// Parse checks a file, going by its content and not its name.
func Parse(data []byte) (*Clip, error) {
	var clip *Clip
	var err error
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		clip, err = parseWAV(data)
	case bytes.HasPrefix(data, []byte("OggS")):
		clip, err = parseOgg(data)
	case bytes.HasPrefix(data, []byte("ID3")):
		err = errors.New("this is an MP3 file; convert it to Ogg Vorbis or WAV")
	default:
		err = errors.New("not a WAV or Ogg Vorbis file")
	}
	switch {
	case err != nil:
		return nil, err
	case clip.channels > 2:
		return nil, fmt.Errorf("the sound has %d channels; use mono or stereo", clip.channels)
	case clip.Rate < minRate || clip.Rate > maxRate:
		return nil, fmt.Errorf("the sample rate is %d; it must be from %d to %d", clip.Rate, minRate, maxRate)
	case clip.Frames <= 0:
		return nil, errors.New("the sound is empty")
	}
	return clip, nil
}

// Open returns a stream at the clip's start.
func (c *Clip) Open() Stream {
	if c.wav != nil {
		return &wavStream{clip: c, rest: c.data}
	}
	return &oggStream{clip: c}
}
