// Package glyphs is a font in the form that is drawn: an atlas, and text laid out in it.
package glyphs

import (
	"image"
	"unicode/utf8"
)

// Glyph is one character of an atlas. All of it is in the atlas's pixels.
type Glyph struct {
	Source image.Rectangle
	// Offset places Source's corner from the pen, which is at the top of the line.
	Offset  image.Point
	Advance float64
	Known   bool
}

// Face maps characters to glyphs.
type Face struct {
	LineHeight float64
	// Gap is the part of a line's last advance that is not ink.
	Gap float64
	// Baseline is measured from the top of a line.
	Baseline float64
	// Kerning is added to the advance between two characters.
	Kerning map[[2]rune]float64

	latin  [256]Glyph
	others map[rune]*Glyph
}

// Outlines is a font that can be drawn at any size. Package render/ttf makes them.
type Outlines interface {
	// Rasterise draws Latin-1 and the extra characters at a size in pixels, or returns nil if they do not fit an image.
	Rasterise(size float64, extra string) (*image.RGBA, *Face)
}

// Decoder is the service through which render/ttf and the command tell view how to read font files.
type Decoder struct {
	Decode func(data []byte) (Outlines, error)
	Brotli func(packed []byte, limit int64) ([]byte, error)
}

// Add gives a character its glyph.
func (f *Face) Add(r rune, g Glyph) {
	g.Known = true
	if r < rune(len(f.latin)) {
		f.latin[r] = g
		return
	}
	if f.others == nil {
		f.others = map[rune]*Glyph{}
	}
	f.others[r] = &g
}

// Own returns nil for a character that the face lacks. It falls back on the capital, since many pixel fonts have no
// small letters.
func (f *Face) Own(r rune) *Glyph {
	switch {
	case r >= rune(len(f.latin)):
		return f.others[r]
	case f.latin[r].Known:
		return &f.latin[r]
	case r >= 'a' && r <= 'z' && f.latin[r-'a'+'A'].Known:
		return &f.latin[r-'a'+'A']
	case r < ' ':
		return &f.latin[' ']
	}
	return nil
}

// Kern returns what to add to the advance between two characters.
func (f *Face) Kern(left, right rune) float64 {
	if f.Kerning == nil {
		return 0
	}
	return f.Kerning[[2]rune{left, right}]
}

// Glyph is [Face.Own] with a mark for what the face lacks.
func (f *Face) Glyph(r rune) *Glyph {
	if g := f.Own(r); g != nil {
		return g
	}
	if g := f.others[utf8.RuneError]; g != nil {
		return g
	}
	return &f.latin['?']
}

// Line is the bytes from Start to End of a text.
type Line struct {
	Start, End int
	Width      float64
}

// Break appends text's lines to lines. With a limit above 0 it also breaks
// after spaces, and within a word that is too long for a line of its own.
func (f *Face) Break(lines []Line, text []byte, limit float64) []Line {
	var line, atSpace Line
	var last rune
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		advance := f.Glyph(r).Advance + f.Kern(last, r)
		if r == ' ' {
			atSpace = line
		}
		switch {
		case r == '\n':
			at += size
		case limit <= 0 || line.Width+advance-f.Gap <= limit || line.End == line.Start:
			at += size
			line.End, line.Width, last = at, line.Width+advance, r
			continue
		case atSpace.End > line.Start:
			line, at = atSpace, atSpace.End+1
		}
		lines = append(lines, f.trimmed(line))
		line, last = Line{Start: at, End: at}, 0
	}
	return append(lines, f.trimmed(line))
}

func (f *Face) trimmed(line Line) Line {
	line.Width = max(0, line.Width-f.Gap)
	return line
}
