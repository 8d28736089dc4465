// Package charset turns the bytes of a text file into UTF-8. Every reader of text files starts here.
package charset

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode drops a byte-order mark and converts UTF-16, in which a broken character becomes U+FFFD.
// Any other bytes pass unchanged, so that a parser can say where the invalid UTF-8 is.
func Decode(data []byte) string {
	// JSON and XML start with an ASCII character, so a zero byte in it is UTF-16 with no mark, which must go on opening.
	var unmarked transform.Transformer = transform.Nop
	if len(data) >= 2 && (data[0] == 0) != (data[1] == 0) {
		unmarked = unicode.UTF16(unicode.Endianness(data[1] == 0), unicode.IgnoreBOM).NewDecoder()
	}
	text, _, _ := transform.String(unicode.BOMOverride(unmarked), string(data)) // these decoders never fail
	return strings.TrimLeft(text, "\ufeff")
}
