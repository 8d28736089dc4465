package prefs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Format is the version of the stored values that this package writes, and the newest that it reads.
const Format = 1

// maxBytes bounds one stored value. A browser gives a whole site about five times as much.
const maxBytes = 1 << 20

// A key is one of these, and then an escaped name.
const (
	counterKind = "counter."
	settingKind = "setting."
	valueKind   = "value."
	localKind   = "local."
)

// keyOf escapes all that some storage would refuse or fold, upper case among it.
func keyOf(kind, name string) string {
	key := []byte(kind)
	for _, c := range []byte(name) {
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_' {
			key = append(key, c)
		} else {
			key = fmt.Appendf(key, "%%%02x", c)
		}
	}
	return string(key)
}

// nameIn is the inverse of keyOf. It is false for a key that keyOf does not give.
func nameIn(kind, key string) (string, bool) {
	var name []byte
	rest, ok := strings.CutPrefix(key, kind)
	for ; ok && rest != ""; rest = rest[1:] {
		c := rest[0]
		if c == '%' && len(rest) >= 3 {
			code, _ := strconv.ParseUint(rest[1:3], 16, 8) // A bad one fails the comparison below.
			c, rest = byte(code), rest[2:]
		}
		name = append(name, c)
	}
	return string(name), ok && keyOf(kind, string(name)) == key
}

var (
	errNewer   = errors.New("it is of a newer format")
	errTooLong = errors.New("it is over 1 MiB")
)

// pack gives the stored form of a value's JSON.
func pack(value string) ([]byte, error) {
	stored := fmt.Appendf(nil, `{"format":%d,"value":%s}`, Format, value)
	if len(stored) > maxBytes {
		return nil, errTooLong
	}
	return stored, nil
}

func unpack(stored []byte) (value string, err error) {
	if len(stored) > maxBytes {
		return "", errTooLong
	}
	var record struct {
		Format float64
		Value  json.RawMessage
	}
	err = json.Unmarshal(bytes.TrimPrefix(stored, []byte("\ufeff")), &record)
	switch {
	case record.Format > Format:
		return "", errNewer
	case err != nil || record.Format < 1 || record.Value == nil:
		return "", errors.New(`it is damaged: it is not UTF-8 JSON with a number as its "format", and a "value"`)
	}
	return string(record.Value), nil
}

// parse reads a number, a boolean or a text, for which null is no value.
func parse[T any](text string) (value T, err error) {
	if text == "null" || json.Unmarshal([]byte(text), &value) != nil {
		return value, errMisfit
	}
	return value, nil
}

var errMisfit = errors.New("it is not of the type that the game expects")

func encode(value any) (string, error) {
	text, err := json.Marshal(value)
	return string(text), err
}
