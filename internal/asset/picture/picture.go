// Package picture decodes JPEG, WebP and GIF files. In the player the browser does the work, which spares the
// download three decoders. Sizes come from the files' headers everywhere, so a run is the same with no display.
package picture

import (
	"encoding/binary"
	"errors"
	"image"
	"strings"
)

// Format is a file's media type.
type Format string

// The formats.
const (
	JPEG Format = "image/jpeg"
	WebP Format = "image/webp"
	GIF  Format = "image/gif"
)

// Header is what a file says of itself.
type Header struct {
	Format Format
	// Size is that of the picture once it is upright.
	Size image.Point
	// Animated is set for a GIF of several frames, of which Decode gives the first.
	Animated bool
	// orientation is Exif's, from 1 to 8, or 0.
	orientation int
}

// ErrFormat is for a file in none of the formats.
var ErrFormat = errors.New("not a PNG, JPEG, WebP or GIF file")

var errCutShort = errors.New("the image is damaged: it is cut short")

// Measure reads a file's header, and finds most files that are cut short.
func Measure(data []byte) (h Header, err error) {
	switch start := string(data[:min(12, len(data))]); {
	case strings.HasPrefix(start, "\xff\xd8\xff"):
		h, err = measureJPEG(data)
	case strings.HasPrefix(start, "GIF87a") || strings.HasPrefix(start, "GIF89a"):
		h, err = measureGIF(data)
	case len(start) == 12 && start[:4] == "RIFF" && start[8:] == "WEBP":
		h, err = measureWebP(data)
	default:
		return h, ErrFormat
	}
	if err == nil && min(h.Size.X, h.Size.Y) < 1 {
		err = errors.New("the image is damaged: it has no size")
	}
	return h, err
}

func little16(b []byte) int { return int(binary.LittleEndian.Uint16(b)) }

func measureGIF(data []byte) (Header, error) {
	if len(data) < 13 {
		return Header{}, errCutShort
	}
	h := Header{Format: GIF, Size: image.Pt(little16(data[6:]), little16(data[8:]))}
	colorTable := func(flags byte) int { return int(flags>>7) * (6 << (flags & 7)) }
	const extension, frame = 0x21, 0x2c
	frames := 0
	for at := 13 + colorTable(data[10]); at < len(data); at++ {
		if data[at] == frame && at+9 < len(data) {
			frames, at = frames+1, at+11+colorTable(data[at+9])
		} else if data[at] == extension {
			at += 2
		} else {
			break
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
		if at >= len(data) {
			return h, errCutShort
		}
	}
	if h.Animated = frames > 1; frames == 0 {
		return h, errCutShort
	}
	return h, nil
}

func measureWebP(data []byte) (Header, error) {
	h := Header{Format: WebP}
	if uint64(len(data)) < 8+uint64(binary.LittleEndian.Uint32(data[4:])) {
		return h, errCutShort
	}
	var body [10]byte
	copy(body[:], data[min(20, len(data)):])
	switch string(data[12:min(16, len(data))]) {
	case "VP8 ":
		h.Size = image.Pt(little16(body[6:])&0x3fff, little16(body[8:])&0x3fff)
	case "VP8L":
		bits := int(binary.LittleEndian.Uint32(body[1:]))
		h.Size = image.Pt(1+bits&0x3fff, 1+bits>>14&0x3fff)
	case "VP8X":
		if body[0]&2 != 0 {
			return h, errors.New("this WebP is animated; save a still one, or a sprite sheet")
		}
		h.Size = image.Pt(1+little16(body[4:])+int(body[6])<<16, 1+little16(body[7:])+int(body[9])<<16)
	}
	return h, nil
}
