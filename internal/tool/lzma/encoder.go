package lzma

// probability is how far the odds of a 0 bit are from even, in 2048ths. So its zero value is ready.
type probability int16

func (p probability) ofZero() uint32 { return uint32(1024 + p) }

// model is the adaptive probabilities of everything that is coded.
type model struct {
	isMatch, isRepeat, isNotFirst, isNotSecond, isFourth, isLong [states]probability

	literals                  [1 << literalContextBits][0x300]probability
	matchLength, repeatLength lengthModel
	slots                     [4][64]probability
	lowDistances              [fullDistances]probability
	align                     [1 << alignBits]probability
}

type lengthModel struct {
	overLow, overMiddle probability
	low, middle         [8]probability
	high                [256]probability
}

// coder takes the bits of a symbol. The encoder writes them, and a price adds up their cost.
type coder interface {
	bit(p *probability, bit int)
	direct(value int32, count int)
}

func tree(c coder, probabilities []probability, count, value int) {
	for node := 1; count > 0; {
		count--
		bit := value >> count & 1
		c.bit(&probabilities[node], bit)
		node = node<<1 | bit
	}
}

// reverseTree codes the lowest bit first.
func reverseTree(c coder, probabilities []probability, count, value int) {
	for node := 1; count > 0; count, value = count-1, value>>1 {
		c.bit(&probabilities[node], value&1)
		node = node<<1 | value&1
	}
}

func decide(c coder, p *probability, yes bool) bool {
	if yes {
		c.bit(p, 1)
	} else {
		c.bit(p, 0)
	}
	return yes
}

// literal codes data[at]. After a match, the byte that would have gone on with it is a context, while the two agree.
func (m *model) literal(c coder, h *history, data []byte, at int) {
	c.bit(&m.isMatch[h.state], 0)
	probabilities, expected, agrees := &m.literals[0], 0, 0
	if at > 0 {
		probabilities = &m.literals[data[at-1]>>(8-literalContextBits)]
	}
	if h.state >= firstMatchState {
		expected, agrees = int(data[at-1-int(h.distances[0])]), 0x100
	}
	for value := int(data[at]) | 0x100; value < 0x10000; {
		expected <<= 1
		c.bit(&probabilities[agrees+expected&agrees+value>>8], value>>7&1)
		value <<= 1
		agrees &^= expected ^ value
	}
}

// kind codes which kind of match s is.
func (m *model) kind(c coder, state uint8, s symbol) {
	c.bit(&m.isMatch[state], 1)
	switch {
	case !decide(c, &m.isRepeat[state], s.back < repeats):
	case !decide(c, &m.isNotFirst[state], s.back > 0):
		decide(c, &m.isLong[state], s.length > 1)
	case decide(c, &m.isNotSecond[state], s.back > 1):
		decide(c, &m.isFourth[state], s.back > 2)
	}
}

func (m *lengthModel) length(c coder, length int) {
	switch n := length - minMatch; {
	case !decide(c, &m.overLow, n >= 8):
		tree(c, m.low[:], 3, n)
	case !decide(c, &m.overMiddle, n >= 16):
		tree(c, m.middle[:], 3, n-8)
	default:
		tree(c, m.high[:], 8, n-16)
	}
}

// distance codes a new distance. Matches of 2, 3, 4 and more bytes each have a class.
func (m *model) distance(c coder, class int, distance int32) {
	slot := slotOf(distance)
	if tree(c, m.slots[class][:], 6, slot); slot < 4 {
		return
	}
	count := slot/2 - 1
	base := int32(2|slot&1) << count
	if slot < endModelSlot {
		reverseTree(c, m.lowDistances[int(base)-slot:], count, int(distance-base))
		return
	}
	c.direct((distance-base)>>alignBits, count-alignBits)
	reverseTree(c, m.align[:], alignBits, int(distance))
}

func classOf(length int32) int { return int(min(length-minMatch, 3)) }

// encoder is a range coder of symbols.
type encoder struct {
	model
	history
	data []byte
	at   int

	out   []byte
	low   uint64
	width uint32
}

func newEncoder(data, header []byte) *encoder {
	return &encoder{data: data, out: append(header, 0), width: 1<<32 - 1}
}

func (e *encoder) write(s symbol) {
	if s.back == literal {
		e.literal(e, &e.history, e.data, e.at)
	} else if e.kind(e, e.state, s); s.back >= repeats {
		e.matchLength.length(e, int(s.length))
		e.distance(e, classOf(s.length), s.back-repeats)
	} else if s.length > 1 {
		e.repeatLength.length(e, int(s.length))
	}
	e.history, e.at = e.after(s), e.at+int(s.length)
}

func (e *encoder) bit(p *probability, bit int) {
	odds := p.ofZero()
	if bound := e.width >> 11 * odds; bit == 0 {
		e.width, *p = bound, *p+probability((2048-odds)>>5)
	} else {
		e.low, e.width, *p = e.low+uint64(bound), e.width-bound, *p-probability(odds>>5)
	}
	e.normalize()
}

func (e *encoder) direct(value int32, count int) {
	for count--; count >= 0; count-- {
		e.width >>= 1
		e.low += uint64(e.width) * uint64(value>>count&1)
		e.normalize()
	}
}

func (e *encoder) normalize() {
	if e.width < 1<<24 {
		e.width <<= 8
		e.shift()
	}
}

// shift writes the top byte of low, and carries into those before it.
func (e *encoder) shift() {
	for i, carry := len(e.out)-1, e.low>>32 != 0; carry; i-- {
		e.out[i]++
		carry = e.out[i] == 0
	}
	e.out, e.low = append(e.out, byte(e.low>>24)), uint64(uint32(e.low)<<8)
}

func (e *encoder) flush() []byte {
	for range 4 {
		e.shift()
	}
	return e.out
}
