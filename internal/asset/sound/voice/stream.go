package voice

import (
	"bytes"

	"github.com/jfreymuth/oggvorbis"

	"github.com/flintecs/flint/internal/asset/sound"
)

// frame is one moment of sound: left and right, from -1 to 1.
type frame [2]float32

// stream yields the frames of one part in order.
type stream struct {
	part *sound.Part
	done int

	vorbis  *oggvorbis.Reader
	samples []float32
}

// read fills the start of frames and returns how many it filled, which is 0 at the end.
func (s *stream) read(frames []frame) (n int) {
	if frames = frames[:min(len(frames), s.part.Frames-s.done)]; len(frames) == 0 {
		return 0
	}
	if s.part.Codec == sound.Vorbis {
		n = s.readVorbis(frames)
	} else {
		for n = 0; n < len(frames); n++ {
			frames[n] = frame{s.part.Sample(s.done+n, 0), s.part.Sample(s.done+n, s.part.Channels-1)}
		}
	}
	s.done += n
	return n
}

func (s *stream) readVorbis(frames []frame) (n int) {
	// A packet that is wrong under a right checksum ends the sound, not the game.
	defer func() {
		if recover() != nil {
			n = 0
		}
	}()
	if s.vorbis == nil {
		var err error
		// Where it can seek, the decoder would take the last page's frame number to move the start.
		if s.vorbis, err = oggvorbis.NewReader(bytes.NewBuffer(s.part.File())); err != nil {
			return 0
		}
	}
	channels := s.part.Channels
	if len(s.samples) < len(frames)*channels {
		s.samples = make([]float32, len(frames)*channels)
	}
	n, _ = s.vorbis.Read(s.samples[:len(frames)*channels])
	n /= channels
	for i := range n {
		frames[i] = frame{s.samples[i*channels], s.samples[(i+1)*channels-1]}
	}
	return n
}
