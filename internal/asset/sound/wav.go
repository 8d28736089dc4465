package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
	// wavUnknownSize is what a program that writes to a pipe gives as the length.
	wavUnknownSize = math.MaxUint32
)

type wavFormat struct {
	bytesPerSample int
	float          bool
}

func parseWAV(data []byte) (*Clip, error) {
	if len(data) < 12 || string(data[8:12]) != "WAVE" {
		return nil, errors.New("not a WAV file, though it starts like one")
	}
	clip := &Clip{}
	for rest := data[12:]; len(rest) >= 8; {
		name, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[8:]
		if name == "data" && size == wavUnknownSize {
			size = int64(len(rest))
		}
		if size > int64(len(rest)) {
			return nil, fmt.Errorf("the WAV file is cut short: its %q chunk has %d of %d bytes", name, len(rest), size)
		}
		switch name {
		case "fmt ":
			if err := clip.readWAVFormat(rest[:size]); err != nil {
				return nil, err
			}
		case "data":
			if clip.wav == nil {
				return nil, errors.New("the WAV file has no format chunk before its samples")
			}
			clip.data = rest[:size]
			clip.Frames = len(clip.data) / (clip.channels * clip.wav.bytesPerSample)
			return clip, nil
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	return nil, errors.New("the WAV file has no samples")
}

func (c *Clip) readWAVFormat(chunk []byte) error {
	if len(chunk) < 16 {
		return errors.New("the WAV file's format chunk is cut short")
	}
	le := binary.LittleEndian
	encoding, bits := le.Uint16(chunk), int(le.Uint16(chunk[14:]))
	if encoding == wavExtensible && len(chunk) >= 26 {
		encoding = le.Uint16(chunk[24:])
	}
	integer := encoding == wavInteger && bits%8 == 0 && bits >= 8 && bits <= 32
	if !integer && (encoding != wavFloat || bits != 32) {
		return fmt.Errorf("the WAV file has encoding %d with %d bits; save it as PCM of 8 to 32 bits", encoding, bits)
	}
	c.channels, c.Rate = int(le.Uint16(chunk[2:])), int(le.Uint32(chunk[4:]))
	if c.channels == 0 {
		return errors.New("the WAV file has no channels")
	}
	c.wav = &wavFormat{bits / 8, !integer}
	return nil
}

type wavStream struct {
	clip *Clip
	rest []byte
}

func (s *wavStream) Read(frames []Frame) int {
	format := s.clip.wav
	stride := format.bytesPerSample * s.clip.channels
	n := min(len(frames), len(s.rest)/stride)
	for i := range n {
		frame := s.rest[i*stride:]
		frames[i] = Frame{format.sample(frame), format.sample(frame[stride-format.bytesPerSample:])}
	}
	s.rest = s.rest[n*stride:]
	return n
}

func (f *wavFormat) sample(b []byte) float32 {
	switch {
	case f.float:
		value := math.Float32frombits(binary.LittleEndian.Uint32(b))
		if math.IsNaN(float64(value)) {
			return 0
		}
		return max(-1, min(1, value))
	case f.bytesPerSample == 1:
		return (float32(b[0]) - 128) / 128
	}
	// The top sixteen bits are all that a game's speakers need.
	return float32(int16(binary.LittleEndian.Uint16(b[f.bytesPerSample-2:]))) / 32768
}
