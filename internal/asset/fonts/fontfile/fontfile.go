// Package fontfile opens TTF, OTF, WOFF and WOFF2 files. A browser is given the file to decode. Elsewhere its structure
// is checked, so that a damaged one is found with no browser.
package fontfile

import (
	"bytes"
	"errors"
	"math"
)

// DefaultSize is the size in pixels of a font that gives none.
const DefaultSize = 16

// LineHeight is that of a font that gives none. It does not come from the file, which only a browser reads.
func LineHeight(size float64) float64 { return math.Ceil(float64(size * 1.25)) }

// Font is a file that has been accepted.
type Font struct {
	// Family is the browser's name for it, which Flint makes up, or "" with no browser.
	Family string
	// Doubt is what a check has found wrong with it that a browser would let pass.
	Doubt string
}

// IsWOFF reports whether a file starts as a WOFF or a WOFF2 does.
func IsWOFF(data []byte) bool { return bytes.HasPrefix(data, []byte("wOF")) }

// Brotli unpacks at most limit bytes. It is passed in, so that a game's go.sum needs no module for it.
type Brotli func(packed []byte, limit int64) ([]byte, error)

// Decode may wait for the browser. With neither that nor brotli, it checks only a WOFF2's header and list of tables.
func Decode(data []byte, brotli Brotli) (*Font, error) {
	const shortest = 48
	switch string(data[:min(len(data), 4)]) {
	case "\x00\x01\x00\x00", "true", "OTTO", "wOFF", "wOF2":
	case "ttcf":
		return nil, errors.New("this is a collection of fonts; save the one that you need as a TTF or OTF file")
	default:
		return nil, errors.New("not a TTF, OTF, WOFF or WOFF2 file; the name of a BMFont file must end in .fnt or .xml")
	}
	if len(data) < shortest {
		return nil, damaged(errCut)
	}
	return open(data, brotli)
}

var errCut = errors.New("it is cut short")

func damaged(cause error) error { return errors.New("the font is damaged: " + cause.Error()) }
