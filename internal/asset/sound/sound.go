// Package sound checks WAV, Ogg Vorbis, Opus, MP3 and M4A files, and prepares them for a decoder. It decodes nothing:
// the browser does that, or else package voice.
package sound

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	minRate = 1000
	maxRate = 192000
)

// MaxDecodedBytes is the most memory that one sound may take once decoded. A longer one is streamed.
const MaxDecodedBytes = 128 << 20

// Codec is a way to encode sound.
type Codec string

// The codecs that a clip may hold.
const (
	PCM    Codec = "PCM"
	Vorbis Codec = "Vorbis"
	Opus   Codec = "Opus"
	MP3    Codec = "MP3"
	AAC    Codec = "AAC"
)

// Clip is a sound file that has been checked. It stays encoded.
type Clip struct {
	// Source is the whole file.
	Source []byte
	// Parts play one after another. Only a chained Ogg file has several.
	Parts []Part
	// Padded is set if the encoder added silence and did not record how much, so that a loop has a gap.
	Padded bool
}

// Part is a stretch of sound in one encoding.
type Part struct {
	Codec Codec
	// Rate is the number of frames a second, and Frames the length without the encoder's padding.
	Rate, Frames, Channels int
	// Delay is how many frames of that padding come before the sound.
	Delay int

	// chunks are the pieces of the file that a decoder needs.
	chunks [][]byte
	wav    wavFormat
}

// IsFileName reports whether a file's extension is that of a sound.
func IsFileName(name string) bool {
	return slices.Contains([]string{".wav", ".ogg", ".oga", ".opus", ".mp3", ".m4a"}, strings.ToLower(path.Ext(name)))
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
	case len(data) >= 8 && string(data[4:8]) == "ftyp":
		clip, err = parseM4A(data)
	case bytes.HasPrefix(data, []byte("ID3")) || readMP3Header(data).size > 0:
		clip, err = parseMP3(data)
	default:
		err = errors.New("not a WAV or Ogg file, nor MP3 or M4A")
	}
	if err != nil {
		return nil, err
	}
	for _, part := range clip.Parts {
		switch {
		case part.Channels == 0:
			return nil, errors.New("the sound has no channels")
		case part.Channels > 2:
			return nil, fmt.Errorf("the sound has %d channels; use mono or stereo", part.Channels)
		case part.Rate < minRate || part.Rate > maxRate:
			return nil, fmt.Errorf("the sample rate is %d; it must be from %d to %d", part.Rate, minRate, maxRate)
		}
	}
	if clip.Parts = slices.DeleteFunc(clip.Parts, func(p Part) bool { return p.Frames <= 0 }); len(clip.Parts) == 0 {
		return nil, errors.New("the sound is empty")
	}
	clip.Source = data
	return clip, nil
}

// Seconds returns the clip's length.
func (c *Clip) Seconds() (seconds float64) {
	for _, part := range c.Parts {
		seconds += float64(part.Frames) / float64(part.Rate)
	}
	return seconds
}

// Rate returns the rate at which the clip can be decoded with no loss.
func (c *Clip) Rate() (rate int) {
	for _, part := range c.Parts {
		// HE-AAC may give only the rate of its lower half.
		if part.Codec == AAC && part.Rate <= 24000 {
			part.Rate *= 2
		}
		rate = max(rate, part.Rate)
	}
	return rate
}

// DecodedBytes returns the memory that the clip takes as 32-bit floats.
func (c *Clip) DecodedBytes() float64 {
	channels := 1
	for _, part := range c.Parts {
		channels = max(channels, part.Channels)
	}
	return c.Seconds() * float64(c.Rate()*channels*4)
}

// File returns the part as a file of its own, in the plainest form of its format.
func (p *Part) File() []byte {
	switch {
	case p.Codec == PCM:
		return p.wavFile()
	case len(p.chunks) == 1:
		return p.chunks[0]
	}
	return slices.Concat(p.chunks...)
}
