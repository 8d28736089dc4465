package jsondoc

import (
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Kind is the JSON type of a value. It prints as a message would name it.
type Kind uint8

// The kinds of value. Absent is that of the zero Value.
const (
	Absent Kind = iota
	Null
	Bool
	Number
	String
	List
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "text", "a list", "an object"}[k]
}

// Value is one value of a Doc, or none.
type Value struct {
	Doc   *Doc
	index uint32
}

// Exists reports whether v is a value of some file.
func (v Value) Exists() bool { return v.Doc != nil }

// Order rises with the value's place in its file.
func (v Value) Order() int { return int(v.index) }

// Kind returns the value's JSON type.
func (v Value) Kind() Kind {
	if v.Doc == nil {
		return Absent
	}
	switch v.Doc.text[v.Doc.nodes[v.index].start] {
	case '{':
		return Object
	case '[':
		return List
	case '"':
		return String
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	}
	return Number
}

// after returns the index of the node that follows node i and all that it holds.
func (d *Doc) after(i uint32) uint32 {
	if n := d.nodes[i]; d.text[n.start]|0x20 == '{' { // '[' too
		return n.end
	}
	return i + 1
}

// Raw returns a number, string or literal as it is written, and the opening bracket of anything else.
func (v Value) Raw() string {
	n := v.Doc.nodes[v.index]
	if v.Doc.text[n.start]|0x20 == '{' {
		return v.Doc.text[n.start : n.start+1]
	}
	return v.Doc.text[n.start : n.end&^escaped]
}

// Text returns the content of a string. It may share memory with the whole file: clone it to keep it.
func (v Value) Text() string {
	n := v.Doc.nodes[v.index]
	s := v.Doc.text[n.start+1 : n.end&^escaped-1]
	if n.end&escaped == 0 {
		return s
	}
	text := make([]byte, 0, len(s))
	for s != "" {
		if s[0] != '\\' {
			text, s = append(text, s[0]), s[1:]
			continue
		}
		r, size := unescape(s)
		text, s = utf8.AppendRune(text, r), s[size:]
	}
	return string(text)
}

// unescape reads the escape that s starts with. The size is 0 if there is no valid one.
func unescape(s string) (r rune, size int) {
	if len(s) < 2 {
		return 0, 0
	}
	if i := strings.IndexByte(`"\/bfnrt`, s[1]); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), 2
	}
	if r = codeUnit(s); r < 0 {
		return 0, 0
	}
	if !utf16.IsSurrogate(r) {
		return r, 6
	}
	if r = utf16.DecodeRune(r, codeUnit(s[6:])); r == utf8.RuneError {
		return 0, 0
	}
	return r, 12
}

func codeUnit(s string) rune {
	if len(s) >= 6 && strings.HasPrefix(s, `\u`) {
		if unit, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return rune(unit)
		}
	}
	return -1
}

// Len counts the items of a list or the members of an object.
func (v Value) Len() int {
	n := 0
	for i, end := v.index+1, v.Doc.after(v.index); i < end; i = v.Doc.after(i) {
		n++
	}
	if v.Kind() == Object {
		return n / 2
	}
	return n
}

// Items yields the items of a list.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for n, i, end := 0, v.index+1, v.Doc.after(v.index); i < end; n, i = n+1, v.Doc.after(i) {
			if !yield(n, Value{v.Doc, i}) {
				return
			}
		}
	}
}

// Members yields the keys and values of an object, repeated keys too.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i, end := v.index+1, v.Doc.after(v.index); i < end; i = v.Doc.after(i + 1) {
			if !yield(Value{v.Doc, i}.Text(), Value{v.Doc, i + 1}) {
				return
			}
		}
	}
}

// Child returns an object's member, for which an exact key beats one in another letter case, or a list's item by
// its number. It returns the zero Value if there is none.
func (v Value) Child(step string) (found Value) {
	if kind := v.Kind(); kind == Object {
		for key, member := range v.Members() {
			if key == step {
				return member
			}
			if !found.Exists() && strings.EqualFold(key, step) {
				found = member
			}
		}
	} else if wanted, err := strconv.Atoi(step); kind == List && err == nil {
		for n, item := range v.Items() {
			if n == wanted {
				return item
			}
		}
	}
	return found
}

// Same reports whether two values are written alike, space and comments aside.
func (v Value) Same(other Value) bool {
	size := v.Doc.after(v.index) - v.index
	if size != other.Doc.after(other.index)-other.index {
		return false
	}
	for n := range size {
		a, b := Value{v.Doc, v.index + n}, Value{other.Doc, other.index + n}
		if a.Raw() != b.Raw() || a.Doc.after(a.index)-a.index != b.Doc.after(b.index)-b.index {
			return false
		}
	}
	return true
}

// AppendJSON appends the value as standard, compact JSON.
func (v Value) AppendJSON(out []byte) []byte {
	out = append(out, v.Raw()...)
	kind := v.Kind()
	if kind != List && kind != Object {
		return out
	}
	for n, item := range v.Items() {
		if kind == Object && n%2 == 1 {
			out = append(out, ':')
		} else if n > 0 {
			out = append(out, ',')
		}
		out = item.AppendJSON(out)
	}
	return append(out, v.Raw()[0]+2) // in ASCII each closing bracket stands two after its opening one
}

// Holds reports whether other is v or lies within it.
func (v Value) Holds(other Value) bool {
	return v.Doc == other.Doc && v.index <= other.index && other.index < v.Doc.after(v.index)
}
