package sound_test

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/testkit/testart"
)

func parse(t *testing.T, file []byte) *sound.Clip {
	t.Helper()
	clip, err := sound.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return clip
}

func TestWAVEncodings(t *testing.T) {
	for name, file := range map[string][]byte{
		"8":     testart.WAV(1, 2, 8000, 8, []byte{192, 64}),
		"16":    testart.WAV(1, 2, 8000, 16, []byte{0, 0x40, 0, 0xc0}),
		"24":    testart.WAV(1, 2, 8000, 24, []byte{0, 0, 0x40, 0, 0, 0xc0}),
		"32":    testart.WAV(1, 2, 8000, 32, []byte{0, 0, 0, 0x40, 0, 0, 0, 0xc0}),
		"float": testart.WAV(3, 2, 8000, 32, []byte{0, 0, 0, 0x3f, 0, 0, 0, 0xbf}),
	} {
		frames := make([]sound.Frame, 4)
		if n := parse(t, file).Open().Read(frames); n != 1 || frames[0] != (sound.Frame{0.5, -0.5}) {
			t.Errorf("%s: read %v", name, frames[:n])
		}
	}
}

func TestVoiceKeepsTimeAndPitch(t *testing.T) {
	for name, file := range map[string][]byte{"wav": testart.Tone(440, 0.5), "ogg": testart.Ogg()} {
		for _, pitch := range []float64{1, 2} {
			out, err := io.ReadAll(sound.NewVoice(parse(t, file), 48000, pitch, false))
			if err != nil {
				t.Fatal(err)
			}
			frames, cycles, high := len(out)/sound.FrameBytes, 0, false
			for i := range frames {
				left := math.Float32frombits(binary.LittleEndian.Uint32(out[i*sound.FrameBytes:]))
				if !high && left > 0.2 {
					cycles++
				}
				high = left > 0.2 || high && left > -0.2
			}
			if math.Abs(float64(frames)-24000/pitch) > 8 || cycles < 219 || cycles > 221 {
				t.Errorf("%s at pitch %v: %d frames and %d cycles", name, pitch, frames, cycles)
			}
		}
	}
}

func TestLoopHasNoGap(t *testing.T) {
	out := make([]byte, 7*sound.FrameBytes)
	clip := parse(t, testart.WAV(1, 1, 8000, 8, []byte{160, 192, 224}))
	if _, err := io.ReadFull(sound.NewVoice(clip, 8000, 1, true), out); err != nil {
		t.Fatal(err)
	}
	for i := range 7 {
		got := math.Float32frombits(binary.LittleEndian.Uint32(out[i*sound.FrameBytes:]))
		if want := float32(i%3+1) / 4; got != want {
			t.Errorf("frame %d is %v, want %v", i, got, want)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	wav, ogg := testart.Tone(440, 0.1), testart.Ogg()
	flipped := slices.Clone(ogg)
	flipped[len(flipped)-20] ^= 1
	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte("<!doctype html>"), "not a WAV or Ogg"},
		{[]byte("ID3\x04"), "MP3"},
		{wav[:100], "cut short"},
		{wav[:36], "no samples"},
		{testart.WAV(2, 1, 8000, 4, []byte{1}), "encoding 2"},
		{testart.WAV(1, 6, 8000, 8, make([]byte, 6)), "6 channels"},
		{testart.WAV(1, 0, 8000, 8, []byte{1}), "no channels"},
		{testart.WAV(1, 1, 0, 8, []byte{1}), "sample rate"},
		{testart.WAV(1, 1, 8000, 8, nil), "empty"},
		{ogg[:len(ogg)-1], "cut short"},
		{flipped, "checksum"},
	} {
		if _, err := sound.Parse(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(testart.Tone(440, 0.01))
	f.Add(testart.Ogg())
	f.Fuzz(func(t *testing.T, file []byte) {
		if clip, err := sound.Parse(file); err == nil {
			if _, err := io.CopyN(io.Discard, sound.NewVoice(clip, 48000, 1, false), 4096); err != nil && !errors.Is(err, io.EOF) {
				t.Fatal(err)
			}
		}
	})
}
