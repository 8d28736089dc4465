package jsondoc

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// toUTF8 drops a byte-order mark and converts UTF-16. Without a mark, UTF-16 shows by the zero half of its first
// character, which in JSON is always ASCII.
func toUTF8(data []byte) (string, *Error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return "", &Error{1, 1, "the file is UTF-32; save it as UTF-8"}
	case starts("\xff\xfe"):
		return fromUTF16(data[2:], 0)
	case starts("\xfe\xff"):
		return fromUTF16(data[2:], 1)
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return fromUTF16(data, 0)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return fromUTF16(data, 1)
	}
	return strings.TrimLeft(string(data), "\ufeff"), nil
}

// fromUTF16 converts text whose low bytes stand at offset low in each pair.
func fromUTF16(data []byte, low int) (string, *Error) {
	var text strings.Builder
	text.Grow(len(data) / 2)
	unit := func(i int) rune { return rune(data[i+low]) | rune(data[i+1-low])<<8 }
	for i := 0; i < len(data); i += 2 {
		if i+1 == len(data) {
			return "", errorAt(text.String(), text.Len(), "the UTF-16 text ends in half a character")
		}
		r := unit(i)
		if utf16.IsSurrogate(r) {
			second := rune(0)
			if i += 2; i+1 < len(data) {
				second = unit(i)
			}
			if r = utf16.DecodeRune(r, second); r == utf8.RuneError {
				return "", errorAt(text.String(), text.Len(), "the text is not valid UTF-16; save the file as UTF-8")
			}
		}
		text.WriteRune(r)
	}
	return text.String(), nil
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
