package expr

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/flintecs/flint/internal/data/codec"
	"github.com/flintecs/flint/internal/data/suggest"
)

// The limits of one expression.
const (
	MaxLength = 2000
	MaxDepth  = 64
)

// Error is a fault at a byte of an expression's source.
type Error struct {
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// fail ends a parse or a check; see [catch].
func fail(offset int, message string) { panic(&Error{offset, message}) }

func catch(run func()) (err *Error) {
	defer func() {
		if cause := recover(); cause != nil {
			var ours bool
			if err, ours = cause.(*Error); !ours {
				panic(cause)
			}
		}
	}()
	run()
	return nil
}

type op uint8

const (
	opConstant op = iota
	opName        // a counter or an entity
	opCall
	opMember // a.name, before it is bound
	opIndex  // a[b], before it is bound
	opTemplate
	opNegate
	opNot
	opChoice
	opOr
	opAnd
	opEqual
	opUnequal
	opLess
	opAtMost
	opGreater
	opAtLeast
	opAdd
	opSubtract
	opMultiply
	opDivide
	opRemainder

	// Binding makes the rest.
	opSelf
	opParent
	opOther
	opEntity
	opCounter
	opField
	opVar
	opPart // x or y of a point
	opEvent
	opData
	opLength
	opExists
)

// node is one part of an expression, which stands in its source from start to end.
type node struct {
	op      op
	slot    int // in Expr.Names
	a, b, c *node
	field   *Field
	name    string
	value   codec.Value

	args       []*node
	function   *Function
	start, end int
	nameAt     int
}

// operators are the binary ones, by rising precedence. Longer spellings come first.
var operators = [...][]struct {
	text string
	op   op
}{
	{{"||", opOr}}, {{"&&", opAnd}}, {{"==", opEqual}, {"!=", opUnequal}},
	{{"<=", opAtMost}, {">=", opAtLeast}, {"<", opLess}, {">", opGreater}},
	{{"+", opAdd}, {"-", opSubtract}}, {{"*", opMultiply}, {"/", opDivide}, {"%", opRemainder}},
}

type parser struct {
	source    string
	at, depth int
}

func parse(source string) *node {
	if len(source) > MaxLength {
		fail(0, "an expression has at most 2,000 bytes")
	}
	p := parser{source: source}
	n := p.expression()
	if p.skipSpace(); p.at < len(source) {
		p.unexpected("an operator")
	}
	return n
}

// parseTemplate reads text in which each {expression} is filled in.
func parseTemplate(source string) *node {
	p, n := parser{source: source}, &node{op: opTemplate, end: len(source)}
	var text strings.Builder
	for p.at < len(source) {
		switch c := source[p.at]; {
		case (c == '{' || c == '}') && p.at+1 < len(source) && source[p.at+1] == c:
			p.at += 2
			text.WriteByte(c)
		case c == '}':
			fail(p.at, "this } closes nothing; write }} for a brace")
		case c == '{':
			start := p.at
			p.at++
			p.source = source[:min(len(source), p.at+MaxLength+1)]
			n.args = append(n.args, textNode(text.String(), start), p.expression())
			text.Reset()
			p.expect("}")
		default:
			p.at++
			text.WriteByte(c)
		}
	}
	n.args = append(n.args, textNode(text.String(), p.at))
	return n
}

func textNode(text string, at int) *node {
	return &node{value: codec.Value{Kind: codec.TextKind, Text: text}, start: at, end: at}
}

func (p *parser) skipSpace() {
	p.at = len(p.source) - len(strings.TrimLeftFunc(p.source[p.at:], unicode.IsSpace))
}

func (p *parser) take(text string) bool {
	if p.skipSpace(); !strings.HasPrefix(p.source[p.at:], text) {
		return false
	}
	p.at += len(text)
	return true
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.unexpected(text)
	}
}

func (p *parser) unexpected(wanted string) {
	if p.at == len(p.source) {
		fail(p.at, "the expression ends where "+wanted+" should come")
	}
	start, found := p.at, p.word()
	if found == "" {
		r, _ := utf8.DecodeRuneInString(p.source[start:])
		found = string(r)
	}
	advice := map[string]string{
		"=": "== compares", "&": "write &&", "and": "write &&", "|": "write ||", "or": "write ||", ",": "a decimal has a point, as in 0.5",
		`"`: "text is in straight single quotes", "‘": "text is in straight single quotes", "’": "text is in straight single quotes",
		"{": "braces belong only in text; write {{ for a brace there", "^": "there is no power operator",
	}[found]
	fail(start, strings.TrimSuffix("expected "+wanted+", found "+suggest.Quote(found)+"; "+advice, "; "))
}

func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		fail(p.at, "the expression nests deeper than the limit of 64 levels")
	}
}

func (p *parser) expression() *node {
	p.descend()
	n := p.binary(0)
	if p.take("?") {
		n = &node{op: opChoice, a: n, b: p.expression(), start: n.start}
		p.expect(":")
		n.c = p.expression()
		n.end = n.c.end
	}
	p.depth--
	return n
}

func (p *parser) binary(level int) *node {
	if level == len(operators) {
		return p.unary()
	}
	n := p.binary(level + 1)
	for more := true; more; {
		more = false
		for _, o := range operators[level] {
			if more = p.take(o.text); more {
				right := p.binary(level + 1)
				n = &node{op: o.op, a: n, b: right, name: o.text, start: n.start, end: right.end}
				break
			}
		}
	}
	return n
}

func (p *parser) unary() *node {
	p.skipSpace()
	n := &node{op: opNegate, start: p.at}
	if p.take("!") {
		n.op = opNot
	} else if !p.take("-") {
		return p.postfix(p.primary())
	}
	p.descend()
	n.a = p.unary()
	p.depth--
	n.end = n.a.end
	return n
}

func (p *parser) postfix(n *node) *node {
	for {
		switch {
		case p.take("."):
			p.skipSpace()
			if n = (&node{op: opMember, a: n, start: n.start, nameAt: p.at}); p.wordInto(n) == "" {
				p.unexpected("a name")
			}
		case p.take("["):
			n = &node{op: opIndex, a: n, start: n.start, nameAt: p.at}
			n.b = p.expression()
			p.expect("]")
			n.end = p.at
		default:
			return n
		}
	}
}

func (p *parser) word() string {
	start := p.at
	for p.at < len(p.source) {
		r, size := utf8.DecodeRuneInString(p.source[p.at:])
		if !unicode.IsLetter(r) && r != '_' && (p.at == start || !unicode.IsDigit(r) && !unicode.IsMark(r)) {
			break
		}
		p.at += size
	}
	return p.source[start:p.at]
}

func (p *parser) wordInto(n *node) string {
	n.name = p.word()
	n.end = p.at
	return n.name
}

func (p *parser) primary() *node {
	n := &node{op: opName, start: p.at, nameAt: p.at}
	switch rest := p.source[p.at:]; {
	case p.take("("):
		inner := p.expression()
		p.expect(")")
		inner.start, inner.end = n.start, p.at
		return inner
	case p.take("'"):
		text, _, closed := strings.Cut(rest[1:], "'")
		if !closed {
			fail(n.start, "this text has no closing '")
		}
		p.at += len(text) + 1
		n.op, n.value, n.end = opConstant, codec.Value{Kind: codec.TextKind, Text: text}, p.at
	case rest != "" && strings.IndexByte("0123456789.", rest[0]) >= 0:
		p.number(n)
	case p.wordInto(n) == "":
		p.unexpected("a value")
	case n.name == "true" || n.name == "false":
		n.op, n.value = opConstant, codec.BoolValue(n.name == "true")
	case p.take("("):
		for n.op = opCall; !p.take(")"); n.args = append(n.args, p.expression()) {
			if len(n.args) > 0 && !p.take(",") {
				p.unexpected(", or )")
			}
		}
		n.end = p.at
	}
	return n
}

func (p *parser) number(n *node) {
	skip := func(these string) { p.at = len(p.source) - len(strings.TrimLeft(p.source[p.at:], these)) }
	if skip("0123456789."); p.at < len(p.source) && p.source[p.at]|0x20 == 'e' {
		p.at++
		skip("+-")
		skip("0123456789")
	}
	x, err := strconv.ParseFloat(p.source[n.start:p.at], 64)
	if err != nil {
		fail(n.start, suggest.Quote(p.source[n.start:p.at])+" is no number")
	}
	n.op, n.value, n.end = opConstant, Number(x), p.at
}

// Number makes a Value of a number.
func Number(x float64) codec.Value { return codec.Value{Kind: codec.NumberKind, X: x} }
