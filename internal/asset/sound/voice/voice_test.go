package voice_test

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/asset/sound/voice"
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

func samples(t *testing.T, v *voice.Voice) (all []float32) {
	t.Helper()
	out, err := io.ReadAll(v)
	if err != nil {
		t.Fatal(err)
	}
	for sample := range slices.Chunk(out, 4) {
		all = append(all, math.Float32frombits(binary.LittleEndian.Uint32(sample)))
	}
	return all
}

func TestWAVEncodings(t *testing.T) {
	for name, file := range map[string][]byte{
		"8":      testart.WAV(1, 2, 8000, 8, []byte{192, 64}),
		"16":     testart.WAV(1, 2, 8000, 16, []byte{0, 0x40, 0, 0xc0}),
		"24":     testart.WAV(1, 2, 8000, 24, []byte{0, 0, 0x40, 0, 0, 0xc0}),
		"32":     testart.WAV(1, 2, 8000, 32, []byte{0, 0, 0, 0x40, 0, 0, 0, 0xc0}),
		"float":  testart.WAV(3, 2, 8000, 32, []byte{0, 0, 0, 0x3f, 0, 0, 0, 0xbf}),
		"double": testart.WAV(3, 2, 8000, 64, []byte{6: 0xe0, 7: 0x3f, 14: 0xe0, 15: 0xbf}),
	} {
		// What the browser is given must hold the same sound.
		for _, clip := range []*sound.Clip{parse(t, file), parse(t, parse(t, file).Parts[0].File())} {
			if got := samples(t, voice.New(clip, 8000, false, 0)); !slices.Equal(got, []float32{0.5, -0.5}) {
				t.Errorf("%s: read %v", name, got)
			}
		}
	}
}

func TestVoiceKeepsTimeAndPitch(t *testing.T) {
	for name, file := range map[string][]byte{"wav": testart.Tone(440, 0.5), "ogg": testart.Ogg()} {
		for _, pitch := range []float64{1, 2} {
			v := voice.New(parse(t, file), 48000, false, 0)
			v.Set(0, pitch)
			out, err := io.ReadAll(v)
			if err != nil {
				t.Fatal(err)
			}
			frames, cycles, high := len(out)/voice.FrameBytes, 0, false
			for i := range frames {
				left := math.Float32frombits(binary.LittleEndian.Uint32(out[i*voice.FrameBytes:]))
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
	out := make([]byte, 7*voice.FrameBytes)
	clip := parse(t, testart.WAV(1, 1, 8000, 8, []byte{160, 192, 224}))
	if _, err := io.ReadFull(voice.New(clip, 8000, true, 0), out); err != nil {
		t.Fatal(err)
	}
	for i := range 7 {
		got := math.Float32frombits(binary.LittleEndian.Uint32(out[i*voice.FrameBytes:]))
		if want := float32(i%3+1) / 4; got != want {
			t.Errorf("frame %d is %v, want %v", i, got, want)
		}
	}
}

func TestAChainPlaysEachLinkAtItsRate(t *testing.T) {
	clip := parse(t, slices.Concat(testart.Ogg(), testart.Encoded("cover.ogg")))
	if frames := len(samples(t, voice.New(clip, 16000, false, 0))) / 2; frames != 16000 {
		t.Errorf("%d frames", frames)
	}
}

func TestPanFadeAndStart(t *testing.T) {
	full := parse(t, testart.WAV(1, 1, 8000, 8, slices.Repeat([]byte{192}, 8)))
	for name, c := range map[string]struct {
		from   float64
		change func(*voice.Voice)
		want   []float32
	}{
		"left":     {6.0 / 8000, func(v *voice.Voice) { v.Set(-1, 1) }, []float32{0.707, 0, 0.707, 0}},
		"fade in":  {5.0 / 8000, func(v *voice.Voice) { v.FadeIn(2.0 / 8000) }, []float32{0.354, 0.354, 0.5, 0.5, 0.5, 0.5}},
		"fade out": {0, func(v *voice.Voice) { v.FadeOut(2.0 / 8000) }, []float32{0.354, 0.354}},
	} {
		v := voice.New(full, 8000, false, c.from)
		c.change(v)
		if got := samples(t, v); !slices.EqualFunc(got, c.want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 0.001 }) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(testart.Tone(440, 0.01))
	f.Add(testart.Ogg())
	for _, name := range []string{"tone.mp3", "tone.m4a", "tone.opus", "cover.ogg"} {
		f.Add(testart.Encoded(name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if clip, err := sound.Parse(file); err == nil && !slices.ContainsFunc(clip.Parts, func(p sound.Part) bool { return !voice.CanPlay(p.Codec) }) {
			if _, err := io.CopyN(io.Discard, voice.New(clip, 48000, false, 0), 4096); err != nil && !errors.Is(err, io.EOF) {
				t.Fatal(err)
			}
		}
	})
}
