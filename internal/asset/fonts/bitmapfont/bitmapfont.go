// Package bitmapfont is the form in which the player gets a BMFont: one PNG of its pages, with the metrics in a chunk.
package bitmapfont

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"slices"
	"unicode"

	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
)

// Font is a decoded file.
type Font struct {
	Picture *image.RGBA
	Face    glyphs.Face
	// Size is the size in pixels that the font was made at.
	Size float64
}

// Metrics is all of a font but its picture.
type Metrics struct {
	Size, LineHeight, Baseline int
	Chars                      []Char
	Pairs                      []Pair
}

// Char is a character's place in the picture, and how it is set.
type Char struct{ ID, X, Y, Width, Height, OffsetX, OffsetY, Advance int }

// Pair is the kerning of two characters.
type Pair struct{ First, Second, Amount int }

const (
	chunk = "flFt"
	// headerLength covers a PNG's signature and IHDR chunk. The font's chunk comes next.
	headerLength = 33
	// MaxMetric bounds every length, in pixels.
	MaxMetric = 4096
)

// Encode puts the metrics into a PNG file.
func Encode(m *Metrics, png []byte) []byte {
	data := []byte(chunk)
	put := func(numbers ...int) {
		for _, n := range numbers {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	put(m.Size, m.LineHeight, m.Baseline, len(m.Chars))
	for _, c := range m.Chars {
		put(c.ID, c.X, c.Y, c.Width, c.Height, c.OffsetX, c.OffsetY, c.Advance)
	}
	for _, p := range m.Pairs {
		put(p.First, p.Second, p.Amount)
	}
	file := binary.BigEndian.AppendUint32(slices.Clone(png[:headerLength]), uint32(len(data)-len(chunk)))
	file = binary.BigEndian.AppendUint32(append(file, data...), crc32.ChecksumIEEE(data))
	return append(file, png[headerLength:]...)
}

// Decode returns nil, and no error, for any other kind of file.
func Decode(file []byte, decodePNG func([]byte) (*image.RGBA, error)) (*Font, error) {
	const start = headerLength + 8
	if len(file) < start || string(file[start-len(chunk):start]) != chunk {
		return nil, nil
	}
	picture, err := decodePNG(file)
	if err != nil {
		return nil, err
	}
	data, sound := file[start:], true
	data = data[:min(uint32(len(data)), binary.BigEndian.Uint32(file[headerLength:]))]
	next := func(low, high int64) int {
		n, size := binary.Varint(data)
		data, sound = data[max(0, size):], sound && size > 0 && n >= low && n <= high
		return int(n)
	}
	char := func() rune { return rune(next(0, unicode.MaxRune)) }
	length := func() int { return next(-MaxMetric, MaxMetric) }

	f := &Font{Picture: picture, Size: float64(next(1, MaxMetric))}
	f.Face.LineHeight, f.Face.Baseline = float64(next(1, MaxMetric)), float64(length())
	for count := char(); count > 0 && sound; count-- {
		id, corner := char(), image.Pt(length(), length())
		source := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(length(), length()))}
		g := glyphs.Glyph{Source: source, Offset: image.Pt(length(), length()), Advance: float64(length())}
		if sound = sound && source.In(picture.Rect); sound {
			f.Face.Add(id, g)
		}
	}
	if len(data) > 0 {
		f.Face.Kerning = map[[2]rune]float64{}
	}
	for len(data) > 0 && sound {
		pair := [2]rune{char(), char()}
		f.Face.Kerning[pair] = float64(length())
	}
	if !sound {
		return nil, errors.New("the font's metrics are damaged")
	}
	return f, nil
}
