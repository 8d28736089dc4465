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
	// minBrowserRate is the lowest rate that every browser decodes.
	minBrowserRate = 8000
)

type wavFormat struct {
	bytesPerSample int
	float          bool
}

func parseWAV(data []byte) (*Clip, error) {
	if len(data) < 12 || string(data[8:12]) != "WAVE" {
		return nil, errors.New("not a WAV file, though it starts like one")
	}
	part := Part{Codec: PCM}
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
			if err := part.readWAVFormat(rest[:size]); err != nil {
				return nil, err
			}
		case "data":
			if part.Channels == 0 {
				return nil, errors.New("the WAV file has no format chunk before its samples")
			}
			stride := part.Channels * part.wav.bytesPerSample
			part.Frames = int(size) / stride
			part.chunks = [][]byte{rest[:part.Frames*stride]}
			return &Clip{Parts: []Part{part}}, nil
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	return nil, errors.New("the WAV file has no samples")
}

func (p *Part) readWAVFormat(chunk []byte) error {
	if len(chunk) < 16 {
		return errors.New("the WAV file's format chunk is cut short")
	}
	le := binary.LittleEndian
	encoding, bits := le.Uint16(chunk), int(le.Uint16(chunk[14:]))
	if encoding == wavExtensible && len(chunk) >= 26 {
		encoding = le.Uint16(chunk[24:])
	}
	integer := encoding == wavInteger && bits%8 == 0 && bits >= 8 && bits <= 32
	if !integer && (encoding != wavFloat || bits != 32 && bits != 64) {
		return fmt.Errorf("the WAV file has encoding %d with %d bits; save it as PCM of 8 to 32 bits, or as floats", encoding, bits)
	}
	p.Channels, p.Rate = int(le.Uint16(chunk[2:])), int(le.Uint32(chunk[4:]))
	if p.Channels == 0 {
		return errors.New("the WAV file has no channels")
	}
	p.wav = wavFormat{bits / 8, !integer}
	return nil
}

// Sample returns one sample of a PCM part, from -1 to 1.
func (p *Part) Sample(frame, channel int) float32 {
	size := p.wav.bytesPerSample
	b := p.chunks[0][(frame*p.Channels+channel)*size:]
	var value float64
	switch {
	case size == 1:
		return (float32(b[0]) - 128) / 128
	case !p.wav.float:
		// The top sixteen bits are all that a game's speakers need.
		return float32(int16(binary.LittleEndian.Uint16(b[size-2:]))) / 32768
	case size == 4:
		value = float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	default:
		value = math.Float64frombits(binary.LittleEndian.Uint64(b))
	}
	if math.IsNaN(value) {
		return 0
	}
	return float32(max(-1, min(1, value)))
}

// wavFile writes integer PCM under a bare header. Browsers refuse 64-bit floats and very low rates, and one NaN would
// silence everything that is mixed with it.
func (p *Part) wavFile() []byte {
	le, samples, size := binary.LittleEndian, p.chunks[0], p.wav.bytesPerSample
	repeat := (minBrowserRate + p.Rate - 1) / p.Rate
	if p.wav.float || repeat > 1 {
		samples, size = make([]byte, 0, p.Frames*repeat*p.Channels*2), 2
		for i := range p.Frames * repeat {
			frame, share := i/repeat, float32(i%repeat)/float32(repeat)
			for channel := range p.Channels {
				value := p.Sample(frame, channel)
				if share > 0 {
					value += (p.Sample(min(frame+1, p.Frames-1), channel) - value) * share
				}
				samples = le.AppendUint16(samples, uint16(int16(min(value*32768, 32767))))
			}
		}
	}
	rate, stride := p.Rate*repeat, p.Channels*size
	file := le.AppendUint32([]byte("RIFF"), uint32(36+len(samples)))
	file = le.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = le.AppendUint16(le.AppendUint16(file, wavInteger), uint16(p.Channels))
	file = le.AppendUint32(le.AppendUint32(file, uint32(rate)), uint32(rate*stride))
	file = le.AppendUint16(le.AppendUint16(file, uint16(stride)), uint16(8*size))
	file = le.AppendUint32(append(file, "data"...), uint32(len(samples)))
	return append(file, samples...)
}
