package jsondoc

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Parse reads a file. It keeps no reference to data.
func Parse(name string, data []byte) (*Doc, *Error) {
	if len(data) > MaxBytes {
		return nil, &Error{1, 1, TooLarge}
	}
	text, err := toText(data)
	if err != nil {
		return nil, err
	}
	p := parser{text: text}
	switch first := p.peek(); {
	case p.err != nil:
	case p.at == len(text):
		p.fail(0, "the file is empty; expected JSON")
	case first == '<':
		p.fail(p.at, "got HTML or XML where JSON was expected; a server may answer so for a file that it does not have")
	default:
		p.nodes = make([]node, 0, maxNodes(text))
		if p.value(1) {
			if p.peek(); p.at < len(text) {
				p.expected("the end of the file")
			}
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return &Doc{Name: name, text: text, nodes: p.nodes}, nil
}

// maxNodes bounds the number of nodes, so that their slice never has to grow.
func maxNodes(text string) int {
	n := 1
	for i := range len(text) {
		if b := text[i]; b == ',' || b == ':' || b|0x20 == '{' {
			n++
		}
	}
	return min(n, len(text)/2+3*MaxDepth+1)
}

type parser struct {
	text  string
	at    int
	nodes []node
	err   *Error
	// generations counts the open "children" lists.
	generations int
}

func (p *parser) fail(offset int, message string) bool {
	if p.err == nil {
		p.err = errorAt(p.text, offset, message)
	}
	return false
}

func (p *parser) expected(what string) bool {
	if p.at >= len(p.text) {
		return p.fail(len(p.text), "the file ends too early; expected "+what)
	}
	r, size := utf8.DecodeRuneInString(p.text[p.at:])
	found := strconv.QuoteRune(r)
	switch {
	case r == utf8.RuneError && size == 1:
		return p.fail(p.at, notUTF8)
	case isWordByte(p.text[p.at]):
		word := p.word()
		found = word[:min(len(word), 40)]
	case strings.ContainsRune("'‘’“”„", r):
		found += `; JSON takes straight double quotes (")`
	case strings.HasPrefix(p.text[p.at:], "```"):
		found = "a Markdown code fence; delete that line"
	case r == '#':
		found += "; a comment starts with //"
	}
	return p.fail(p.at, "expected "+what+", found "+found)
}

const notUTF8 = "the text is not valid UTF-8; save the file as UTF-8"

// peek skips space and comments, and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	text, at := p.text, p.at
	for at < len(text) {
		b := text[at]
		switch {
		case b == ' ' || b == '\n' || b == '\t' || b == '\r':
			at++
		case b == '/' && strings.HasPrefix(text[at:], "//"):
			for at < len(text) && text[at] != '\n' && text[at] != '\r' {
				at++
			}
		case b == '/' && strings.HasPrefix(text[at:], "/*"):
			length := strings.Index(text[at+2:], "*/")
			if length < 0 {
				p.fail(at, "this comment is never closed with */")
				length = len(text) - at - 4
			}
			at += length + 4
		case b == 0xc2 && strings.HasPrefix(text[at:], "\u00a0"):
			at += 2 // text pasted from a web page is often indented with no-break spaces
		default:
			p.at = at
			return b
		}
	}
	p.at = len(text)
	return 0
}

func (p *parser) value(depth int) bool {
	switch p.peek() {
	case '{':
		return p.container(depth, '}')
	case '[':
		return p.container(depth, ']')
	case '"':
		return p.quoted()
	}
	word := p.word()
	if !IsNumber(word) && word != "true" && word != "false" && word != "null" {
		return p.expected("a value")
	}
	p.nodes = append(p.nodes, node{uint32(p.at), uint32(p.at + len(word))})
	p.at += len(word)
	return true
}

func (p *parser) container(depth int, closer byte) bool {
	if depth > MaxDepth {
		return p.fail(p.at, "nested deeper than the limit of 64 levels")
	}
	self := len(p.nodes)
	p.nodes = append(p.nodes, node{start: uint32(p.at)})
	p.at++
	for p.peek() != closer {
		if closer == '}' && !p.member(depth) || closer == ']' && !p.value(depth+1) {
			return false
		}
		if next := p.peek(); next == ',' {
			p.at++
		} else if next != closer {
			return p.expected("',' or '" + string(rune(closer)) + "'")
		}
	}
	p.at++
	p.nodes[self].end = uint32(len(p.nodes))
	return true
}

// member reads a key and its value. An entity's children have a limit of their own, and count as no deeper than the
// entity: at two levels of JSON each, they could otherwise nest only half as far.
func (p *parser) member(depth int) bool {
	if !p.key() {
		return false
	}
	const children = `"children"`
	key := p.text[p.nodes[len(p.nodes)-1].start:]
	if p.peek() != '[' || !strings.EqualFold(key[:min(len(key), len(children))], children) {
		return p.value(depth + 1)
	}
	if p.generations++; p.generations > MaxDepth {
		return p.fail(p.at, "child nesting is deeper than the limit of 64 levels")
	}
	ok := p.container(depth-1, ']')
	p.generations--
	return ok
}

func (p *parser) key() bool {
	if p.peek() != '"' {
		return p.expected("a key in double quotes or '}'")
	}
	if !p.quoted() {
		return false
	}
	if p.peek() != ':' {
		return p.expected("':'")
	}
	p.at++
	return true
}

func (p *parser) quoted() bool {
	text, flag := p.text, uint32(0)
	for at := p.at + 1; at < len(text); {
		switch b := text[at]; {
		case b == '"':
			p.nodes = append(p.nodes, node{uint32(p.at), uint32(at+1) | flag})
			p.at = at + 1
			return true
		case b == '\\':
			_, size := unescape(text[at:])
			if size == 0 {
				return p.fail(at, `not a valid escape; write a backslash as \\, or use / in a path`)
			}
			at, flag = at+size, escaped
		case b == '\n' || b == '\r':
			return p.fail(p.at, `this text has no closing " on its line`)
		case b < ' ':
			return p.fail(at, "a control character in text must be written as an escape, such as \\t")
		case b < utf8.RuneSelf:
			at++
		default:
			_, size := utf8.DecodeRuneInString(text[at:])
			if size == 1 {
				return p.fail(at, notUTF8)
			}
			at += size
		}
	}
	return p.fail(p.at, `the file ends too early; this text has no closing "`)
}

func (p *parser) word() string {
	end := p.at
	for end < len(p.text) && isWordByte(p.text[end]) {
		end++
	}
	return p.text[p.at:end]
}

func isWordByte(b byte) bool {
	return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'z' || b == '.' || b == '-' || b == '+' || b == '_'
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsNumber reports whether s is a number as JSON writes it.
func IsNumber(s string) bool {
	s = strings.TrimPrefix(s, "-")
	n := digits(s)
	if n == 0 || n > 1 && s[0] == '0' {
		return false
	}
	if s = s[n:]; s != "" && s[0] == '.' {
		if n = digits(s[1:]); n == 0 {
			return false
		}
		s = s[1+n:]
	}
	if s == "" || s[0]|0x20 != 'e' {
		return s == ""
	}
	if s = s[1:]; s != "" && (s[0] == '+' || s[0] == '-') {
		s = s[1:]
	}
	return s != "" && digits(s) == len(s)
}

func digits(s string) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}
