package lzma

import (
	"math"
	"slices"
)

const (
	// lookahead is the most bytes that are parsed at once.
	lookahead = 4096
	// repriceEvery is how many bytes are written between updates of the tables of prices.
	repriceEvery = 2048
	// bitPrice is the cost of a bit at even odds.
	bitPrice = 64
)

// price adds up what bits would cost, and changes no probability.
type price struct {
	sum int32
	// costs is by probability.
	costs [2048]int32
}

func (c *price) bit(p *probability, bit int) {
	c.sum += c.costs[(p.ofZero()^uint32(-bit))&2047]
}

func (c *price) direct(_ int32, count int) { c.sum += int32(count) * bitPrice }

func (c *price) take() (sum int32) {
	sum, c.sum = c.sum, 0
	return sum
}

// arrival is the cheapest known way to a position.
type arrival struct {
	cost int32
	// by is the symbols since the arrival that this one goes on from. Unused ones have no length.
	by [3]symbol
	// history is filled in once no cheaper way can turn up.
	history history
}

func (a *arrival) span() int { return int(a.by[0].length + a.by[1].length + a.by[2].length) }

// parser picks symbols as a shortest path through the data, at the model's present prices.
type parser struct {
	e        *encoder
	finder   *matchFinder
	price    price
	pricedAt int

	matchLengths, repeatLengths [maxMatch + 1]int32
	// near has the prices of small distances. That of a larger one is its slot's in far, plus its low bits' in align.
	near  [4][fullDistances]int32
	far   [4][64]int32
	align [1 << alignBits]int32

	arrivals [lookahead + 2*maxMatch + 2]arrival
	reached  int
	path     []symbol
}

func newParser(e *encoder) *parser {
	p := &parser{e: e, finder: newMatchFinder(e.data), pricedAt: -repriceEvery}
	for odds := range p.price.costs {
		p.price.costs[odds] = int32(math.Round(-math.Log2((float64(odds)+0.5)/2048) * bitPrice))
	}
	return p
}

func (p *parser) reprice() {
	m, c := &p.e.model, &p.price
	for length := minMatch; length <= maxMatch; length++ {
		m.matchLength.length(c, length)
		p.matchLengths[length] = c.take()
		m.repeatLength.length(c, length)
		p.repeatLengths[length] = c.take()
	}
	for low := range p.align {
		reverseTree(c, m.align[:], alignBits, low)
		p.align[low] = c.take()
	}
	for class := range p.near {
		for distance := range p.near[class] {
			m.distance(c, class, int32(distance))
			p.near[class][distance] = c.take()
		}
		for slot := endModelSlot; slot < len(p.far[class]); slot++ {
			tree(c, m.slots[class][:], 6, slot)
			p.far[class][slot] = c.take() + int32(slot/2-1-alignBits)*bitPrice
		}
	}
	p.pricedAt = p.e.at
}

func (p *parser) distancePrice(length, distance int32) int32 {
	if distance < fullDistances {
		return p.near[classOf(length)][distance]
	}
	return p.far[classOf(length)][slotOf(distance)] + p.align[distance%(1<<alignBits)]
}

// next returns the symbols for the bytes from the encoder's position on. The parse ends where all paths meet.
func (p *parser) next() []symbol {
	if p.e.at-p.pricedAt >= repriceEvery {
		p.reprice()
	}
	p.arrivals[0], p.reached = arrival{history: p.e.history}, 0
	end := 0
	for end == 0 || end < min(p.reached, lookahead) {
		if a := &p.arrivals[end]; end > 0 {
			a.history = p.arrivals[end-a.span()].history
			for _, s := range a.by {
				if s.length > 0 {
					a.history = a.history.after(s)
				}
			}
		}
		if long := p.extend(end); long.length > 0 {
			for range long.length - 1 {
				p.finder.next()
			}
			end += int(long.length)
			p.arrivals[end].by = [3]symbol{long}
			break
		}
		end++
	}
	for p.path = p.path[:0]; end > 0; end -= p.arrivals[end].span() {
		by := p.arrivals[end].by
		p.path = append(p.path, by[2], by[1], by[0])
	}
	p.path = slices.DeleteFunc(p.path, func(s symbol) bool { return s.length == 0 })
	slices.Reverse(p.path)
	return p.path
}

// extend offers every symbol that can start at an arrival. If one is a nice match, it returns that.
func (p *parser) extend(from int) (long symbol) {
	m, c, data, at := &p.e.model, &p.price, p.e.data, p.e.at+from
	here, limit := &p.arrivals[from], min(len(data)-at, maxMatch)
	matches := p.finder.next()

	m.literal(c, &here.history, data, at)
	p.offer(from, symbol{1, literal}, here.cost+c.take())
	p.offerResumed(from, symbol{}, here.cost)
	for i, distance := range here.history.distances {
		earlier := at - 1 - int(distance)
		if earlier < 0 || data[earlier] != data[at] {
			continue
		}
		s := symbol{int32(common(data, earlier, at, 1, limit)), int32(i)}
		if s.length >= niceLength {
			return s
		}
		if i == 0 {
			m.kind(c, here.history.state, symbol{1, 0})
			p.offer(from, symbol{1, 0}, here.cost+c.take())
		}
		m.kind(c, here.history.state, s)
		cost := here.cost + c.take()
		if s.length >= minMatch {
			p.offerResumed(from, s, cost+p.repeatLengths[s.length])
		}
		for ; s.length >= minMatch; s.length-- {
			p.offer(from, s, cost+p.repeatLengths[s.length])
		}
	}
	if len(matches) == 0 {
		return symbol{}
	}
	if long = matches[len(matches)-1]; long.length == niceLength {
		long.length = int32(common(data, at-1-int(long.back-repeats), at, niceLength, limit))
		return long
	}
	m.kind(c, here.history.state, long)
	cost, length := here.cost+c.take(), int32(minMatch)
	for _, match := range matches {
		for ; length <= match.length; length++ {
			p.offer(from, symbol{length, match.back}, cost+p.matchLengths[length]+p.distancePrice(length, match.back-repeats))
		}
		p.offerResumed(from, match, cost+p.matchLengths[match.length]+p.distancePrice(match.length, match.back-repeats))
	}
	return symbol{}
}

// offerResumed offers s, if any, then a literal, and then a match at the same distance. Code that differs only in
// an operand is like that, and the cheapest way to the literal may well have had another distance.
func (p *parser) offerResumed(from int, s symbol, cost int32) {
	m, c, data, h := &p.e.model, &p.price, p.e.data, p.arrivals[from].history
	if s.length > 0 {
		h = h.after(s)
	}
	at := p.e.at + from + int(s.length) + 1
	earlier := at - 1 - int(h.distances[0])
	if earlier < 0 || at >= len(data) {
		return
	}
	resumed := symbol{int32(common(data, earlier, at, 0, min(len(data)-at, niceLength))), 0}
	if resumed.length >= minMatch {
		m.literal(c, &h, data, at-1)
		m.kind(c, h.after(symbol{1, literal}).state, resumed)
		p.arrive(from+int(s.length+1+resumed.length), [3]symbol{s, {1, literal}, resumed}, cost+c.take()+p.repeatLengths[resumed.length])
	}
}

func (p *parser) offer(from int, s symbol, cost int32) {
	p.arrive(from+int(s.length), [3]symbol{s}, cost)
}

func (p *parser) arrive(to int, by [3]symbol, cost int32) {
	for ; p.reached < to; p.reached++ {
		p.arrivals[p.reached+1].cost = math.MaxInt32
	}
	if a := &p.arrivals[to]; cost < a.cost {
		a.cost, a.by = cost, by
	}
}
