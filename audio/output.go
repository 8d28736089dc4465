package audio

import (
	"io"
	"time"

	"github.com/hajimehoshi/ebiten/v2/audio"
)

const (
	sampleRate = 48000
	// A sound is decoded this far ahead. A short buffer spreads the work over frames, and a long one survives a slow frame.
	effectBuffer = 200 * time.Millisecond
	musicBuffer  = 400 * time.Millisecond
)

// output is the device. Tests have one of their own.
type output interface {
	// ready reports whether a sound that starts now is heard now.
	ready() bool
	open(voice io.Reader, buffer time.Duration) channel
}

type channel interface {
	Play()
	Pause()
	IsPlaying() bool
	SetVolume(volume float64)
}

type speakers struct{ context *audio.Context }

// openOutput returns nil where Ebitengine would end the game for want of a way to make sound.
func openOutput() output {
	if !canMakeSound() {
		return nil
	}
	if context := audio.CurrentContext(); context != nil {
		return speakers{context}
	}
	return speakers{audio.NewContext(sampleRate)}
}

func (s speakers) ready() bool { return s.context.IsReady() }

func (s speakers) open(voice io.Reader, buffer time.Duration) channel {
	// NewPlayerF32 fails only when it cannot seek in a source that offers to.
	player, _ := s.context.NewPlayerF32(voice)
	player.SetBufferSize(buffer)
	return player
}
