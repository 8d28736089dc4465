// Package testart makes small images and sounds for tests.
package testart

import (
	"bytes"
	"embed"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
)

//go:embed tone.ogg
var tone string

// Ogg returns half a second of 440 Hz: Tone(440, 0.5), encoded by `oggenc -q -1`.
func Ogg() []byte { return []byte(tone) }

//go:embed tone.mp3 tone.m4a tone.opus cover.ogg
var encoded embed.FS

// Encoded returns the same half second from ffmpeg: "tone.mp3" and "tone.m4a" at 44,100 frames a second, "tone.opus",
// or "cover.ogg", which is Vorbis at 8,000 behind a picture in a stream of its own.
func Encoded(name string) []byte {
	file, err := encoded.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return file
}

// FloatTone is Tone in 64-bit floats, at any rate.
func FloatTone(hertz, seconds float64, rate int) []byte {
	var samples []byte
	for i := range int(seconds * float64(rate)) {
		samples = binary.LittleEndian.AppendUint64(samples, math.Float64bits(math.Sin(2*math.Pi*hertz*float64(i)/float64(rate))/2))
	}
	return WAV(3, 1, rate, 64, samples)
}

// Color returns the colour that a letter stands for: Red, Green, Blue, Yellow,
// Cyan, Magenta, White or blacK. Any other is clear.
func Color(letter byte) color.NRGBA {
	i := bytes.IndexByte([]byte("KRGYBMCW"), letter)
	if i < 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{uint8(i & 1 * 255), uint8(i >> 1 & 1 * 255), uint8(i >> 2 * 255), 255}
}

// PNG encodes rows of the letters that Color knows.
func PNG(rows ...string) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range len(row) {
			picture.SetNRGBA(x, y, Color(row[x]))
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// WAV wraps samples in a WAV header. Encoding 1 is integers, and 3 is floats.
func WAV(encoding, channels, rate, bits int, samples []byte) []byte {
	le := binary.LittleEndian
	file := le.AppendUint32([]byte("RIFF"), uint32(36+len(samples)))
	file = le.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = le.AppendUint16(le.AppendUint16(file, uint16(encoding)), uint16(channels))
	file = le.AppendUint32(le.AppendUint32(file, uint32(rate)), uint32(rate*channels*bits/8))
	file = le.AppendUint16(le.AppendUint16(file, uint16(channels*bits/8)), uint16(bits))
	file = le.AppendUint32(append(file, "data"...), uint32(len(samples)))
	return append(file, samples...)
}

// Tone returns a mono WAV file of a sine wave at half of full scale, with 8,000 frames a second.
func Tone(hertz, seconds float64) []byte {
	const rate = 8000
	var samples []byte
	for i := range int(seconds * rate) {
		samples = binary.LittleEndian.AppendUint16(samples, uint16(int16(16384*math.Sin(2*math.Pi*hertz*float64(i)/rate))))
	}
	return WAV(1, 1, rate, 16, samples)
}
