package sound

import (
	"bytes"
	"errors"
	"math"
)

// maxVorbisBlock is the most frames that one packet of Vorbis covers.
const maxVorbisBlock = 8192

// parseOgg makes a part of each link of a chain, since browsers decode only the first. It leaves out the streams
// beside the sound, such as cover art.
func parseOgg(data []byte) (*Clip, error) {
	clip, sums := &Clip{}, newOggChecksums()
	var stream *oggStream
	// What follows the last page, such as an ID3 tag, is no damage.
	for at := 0; stream != nil || bytes.HasPrefix(data[at:], []byte("OggS")); {
		page, err := sums.pageAt(data, at)
		if err != nil {
			return nil, err
		}
		at += len(page)
		if stream == nil && page.is(oggFirstPage) {
			stream = newOggStream(page)
		}
		if stream == nil || page.serial() != stream.serial {
			continue
		}
		if err := stream.add(page); err != nil {
			return nil, err
		}
		if page.is(oggLastPage) {
			if err := stream.finish(sums); err != nil {
				return nil, err
			}
			clip.Parts, stream = append(clip.Parts, stream.Part), nil
		}
	}
	if len(clip.Parts) == 0 {
		return nil, errors.New("the Ogg file holds neither Vorbis nor Opus")
	}
	return clip, nil
}

// oggStream gathers the pages of one logical stream.
type oggStream struct {
	Part
	serial uint32

	headers     [][]byte
	headerCount int
	partial     []byte
	// soundPages counts the pages after the headers on which a packet ends, and granule is that of the last.
	soundPages int
	granule    int64
}

// newOggStream returns nil for a stream that is no sound.
func newOggStream(first oggPage) *oggStream {
	switch {
	case bytes.HasPrefix(first.body(), []byte("\x01vorbis")):
		return &oggStream{Part: Part{Codec: Vorbis}, serial: first.serial(), headerCount: 3}
	case bytes.HasPrefix(first.body(), []byte("OpusHead")):
		return &oggStream{Part: Part{Codec: Opus}, serial: first.serial(), headerCount: 2}
	}
	return nil
}

func (s *oggStream) add(page oggPage) error {
	s.chunks = append(s.chunks, page)
	s.granule = max(s.granule, page.granule())
	if len(s.headers) == s.headerCount {
		if page.granule() >= 0 {
			s.soundPages++
		}
		return nil
	}
	// A decoder would drop a packet here, and read headers that have not been checked.
	if page.is(oggContinued) && s.partial == nil {
		return errors.New("the Ogg file's headers are damaged: a page continues a packet that has not begun")
	}
	body := page.body()
	for _, segment := range page.segments() {
		if len(s.headers) == s.headerCount {
			break
		}
		if s.partial, body = append(s.partial, body[:segment]...), body[segment:]; segment < 255 {
			s.headers, s.partial = append(s.headers, s.partial), nil
		}
	}
	return nil
}

func (s *oggStream) finish(sums *oggChecksums) error {
	if len(s.headers) < s.headerCount {
		return errors.New("the Ogg file's stream ends before its headers do")
	}
	s.Frames = int(min(s.granule, math.MaxInt32))
	if s.Codec == Opus {
		err := s.readOpusHeaders(s.headers)
		s.Frames -= s.Delay
		return err
	}
	// Chromium cuts too much off the end of Vorbis that fits on one page. A later end leaves the cut to the player.
	if last := &s.chunks[len(s.chunks)-1]; s.soundPages == 1 {
		*last = sums.withGranule(*last, s.granule+maxVorbisBlock)
	}
	return s.readVorbisHeaders(s.headers)
}
