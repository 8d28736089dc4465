package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/jfreymuth/oggvorbis"
)

const (
	oggHeaderSize = 27
	oggLastPage   = 4
)

func parseOgg(data []byte) (clip *Clip, err error) {
	if bytes.Contains(data[:min(len(data), 64)], []byte("OpusHead")) {
		return nil, errors.New("this Ogg file holds Opus; convert it to Ogg Vorbis")
	}
	headers, err := readOggPages(data)
	if err != nil {
		return nil, err
	}
	for _, header := range headers {
		if err := checkVorbisHeader(header); err != nil {
			return nil, err
		}
	}
	// The decoder indexes its tables with numbers from the file.
	defer func() {
		if recover() != nil {
			clip, err = nil, errors.New("the Ogg file's Vorbis headers are damaged")
		}
	}()
	reader, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("not Ogg Vorbis: %w", err)
	}
	if reader.Channels() == 0 {
		return nil, errors.New("the Ogg file has no channels")
	}
	return &Clip{Rate: reader.SampleRate(), Frames: int(reader.Length()), channels: reader.Channels(), data: data}, nil
}

// readOggPages finds damage by the pages' checksums, far sooner than decoding would. It returns the first packets,
// among which are the three headers even if the stream starts with the end of another packet.
func readOggPages(data []byte) ([][]byte, error) {
	const wanted = 4
	var packets [][]byte
	var packet []byte
	var table [256]uint32
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ (sum>>31)*0x04c11db7
		}
		table[i] = sum
	}
	for at := 0; ; {
		page := data[at:]
		if len(page) < oggHeaderSize || len(page) < oggHeaderSize+int(page[26]) {
			return nil, errors.New("the Ogg file is cut short")
		}
		size := oggHeaderSize + int(page[26])
		for _, segment := range page[oggHeaderSize:size] {
			size += int(segment)
		}
		if size > len(page) {
			return nil, errors.New("the Ogg file is cut short")
		}
		var sum uint32
		for i, b := range page[:size] {
			if i >= 22 && i < 26 {
				b = 0
			}
			sum = sum<<8 ^ table[byte(sum>>24)^b]
		}
		if sum != binary.LittleEndian.Uint32(page[22:]) {
			return nil, fmt.Errorf("the Ogg file is damaged: the page at byte %d fails its checksum", at)
		}
		body := page[oggHeaderSize+int(page[26]):]
		for _, segment := range page[oggHeaderSize:][:page[26]] {
			if len(packets) == wanted {
				break
			}
			if packet, body = append(packet, body[:segment]...), body[segment:]; segment < 255 {
				packets, packet = append(packets, packet), nil
			}
		}
		if page[5]&oggLastPage != 0 {
			if len(packets) < 3 {
				return nil, errors.New("not Ogg Vorbis: the stream ends before its headers do")
			}
			return packets, nil
		}
		at += size
	}
}

type oggStream struct {
	clip    *Clip
	reader  *oggvorbis.Reader
	samples []float32
	ended   bool
}

func (s *oggStream) Read(frames []Frame) (n int) {
	if s.ended {
		return 0
	}
	// A packet that is wrong under a right checksum ends the sound, not the game.
	defer func() {
		if recover() != nil {
			n, s.ended = 0, true
		}
	}()
	var err error
	if s.reader == nil {
		if s.reader, err = oggvorbis.NewReader(bytes.NewReader(s.clip.data)); err != nil {
			s.ended = true
			return 0
		}
	}
	channels := s.clip.channels
	if len(s.samples) < len(frames)*channels {
		s.samples = make([]float32, len(frames)*channels)
	}
	n, err = s.reader.Read(s.samples[:len(frames)*channels])
	s.ended = err != nil
	n /= channels
	for i := range n {
		frames[i] = Frame{s.samples[i*channels], s.samples[(i+1)*channels-1]}
	}
	return n
}
