package jsondoc

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/data/charset"
)

// toText returns a file's text, and refuses it if decoding lost anything.
func toText(data []byte) (string, *Error) {
	text := charset.Decode(data)
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return "", &Error{1, 1, "the file is UTF-32; save it as UTF-8"}
	}
	// U+FFFD is a broken character, unless the file spells it out: in UTF-8, or in UTF-16 of either order.
	has := func(sequence string) bool { return bytes.Contains(data, []byte(sequence)) }
	if at := strings.Index(text, "\ufffd"); at >= 0 && !has("\ufffd") && !has("\xfd\xff") && !has("\xff\xfd") {
		return "", errorAt(text, at, "the UTF-16 text has half a character here; save the file as UTF-8")
	}
	return text, nil
}

// IsHTML reports whether data starts like a web page, as the answer of a server to a missing file often does.
func IsHTML(data []byte) bool {
	return startsLikeHTML(string(data[:min(len(data), 1024)]))
}

func startsLikeHTML(text string) bool {
	text = strings.TrimLeft(text, "\ufeff \t\r\n")
	text = strings.ToLower(text[:min(len(text), 16)])
	return strings.HasPrefix(text, "<!doctype html") || strings.HasPrefix(text, "<html")
}

// cursor turns rising offsets into lines and columns. Columns count characters.
type cursor struct{ offset, lines, columns int }

func (c *cursor) advance(text string, offset int) (line, column int) {
	for ; c.offset < offset; c.offset++ {
		switch b := text[c.offset]; {
		case b == '\n', b == '\r' && !strings.HasPrefix(text[c.offset+1:], "\n"):
			c.lines, c.columns = c.lines+1, 0
		case utf8.RuneStart(b):
			c.columns++
		}
	}
	return c.lines + 1, c.columns + 1
}

func errorAt(text string, offset int, message string) *Error {
	line, column := new(cursor).advance(text, offset)
	return &Error{line, column, message}
}
