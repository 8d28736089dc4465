package jsondoc

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Place is where a value stands: its key's position if it has one, and its path from the root.
type Place struct {
	Line, Column int
	Path         string
	offset       int
}

// Locate returns the places of values, which must be of this Doc and sorted by Order. It reads the file once.
func (d *Doc) Locate(values []Value) []Place {
	l := locator{doc: d, wanted: values}
	l.visit(0, 0, "")
	return l.places
}

// In returns "file:line:column: path".
func (p Place) In(d *Doc) string {
	return strings.TrimSuffix(d.Name+":"+strconv.Itoa(p.Line)+":"+strconv.Itoa(p.Column)+": "+p.Path, ": ")
}

// Size counts the values and keys within v, and v itself.
func (v Value) Size() int { return int(v.Doc.after(v.index) - v.index) }

// Inside moves the place of v on to a byte of the text of v, which is a string, or else of v's key.
func (v Value) Inside(p Place, inKey bool, offset int) Place {
	text, at := v.Doc.text, int(v.Doc.nodes[v.index].start)
	if inKey {
		at = p.offset
	}
	if text[at] != '"' {
		return p
	}
	for at++; offset > 0 && text[at] != '"'; {
		if r, size := unescape(text[at:]); text[at] == '\\' {
			at, offset = at+size, offset-utf8.RuneLen(r)
		} else {
			at, offset = at+1, offset-1
		}
	}
	p.Line, p.Column = (&cursor{p.offset, p.Line - 1, p.Column - 1}).advance(text, at)
	return p
}

type locator struct {
	doc    *Doc
	wanted []Value
	places []Place
	cursor cursor
}

func (l *locator) wantsBefore(index uint32) bool {
	return len(l.wanted) > 0 && l.wanted[0].index < index
}

func (l *locator) visit(index, shown uint32, path string) {
	d := l.doc
	for l.wantsBefore(index + 1) {
		line, column := l.cursor.advance(d.text, int(d.nodes[shown].start))
		l.places, l.wanted = append(l.places, Place{line, column, path, int(d.nodes[shown].start)}), l.wanted[1:]
	}
	isObject, end := Value{d, index}.Kind() == Object, d.after(index)
	for n, i := 0, index+1; l.wantsBefore(end); n, i = n+1, d.after(i) {
		if isObject {
			if i++; l.wantsBefore(d.after(i)) {
				l.visit(i, i-1, Join(path, Value{d, i - 1}.Text()))
			}
		} else if l.wantsBefore(d.after(i)) {
			l.visit(i, i, path+"["+strconv.Itoa(n)+"]")
		}
	}
}

// Join adds a key to a path. A key that is no plain word is quoted, so that a fault stays on one short line.
func Join(path, key string) string {
	const longest = 80
	if len(key) > longest {
		key = strings.ToValidUTF8(key[:longest], "") + "…"
	}
	if quoted := strconv.Quote(key); key == "" || len(quoted) != len(key)+2 || strings.ContainsAny(key, ".[]") {
		return path + "[" + quoted + "]"
	}
	if path == "" {
		return key
	}
	return path + "." + key
}
