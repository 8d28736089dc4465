package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
)

// bend is where a sliding body changed direction. Between bends it moves straight, at an even speed.
type bend struct {
	time float64 // as a share of the tick
	at   vec
}

func (s *Space) bendsOf(p *proxy) []bend { return s.bends[p.firstBend : p.firstBend+p.bends] }

func (p *proxy) moved() bool { return p.from != p.at || p.bends > 0 }

// placeAt is where p was at a time in this tick.
func (s *Space) placeAt(p *proxy, time float64) vec {
	if time >= 1 {
		return p.at
	}
	last, next := bend{0, p.from}, bend{1, p.at}
	for _, b := range s.bendsOf(p) {
		if b.time > time {
			next = b
			break
		}
		last = b
	}
	return along(last.at, next.at.Sub(last.at), (time-last.time)/(next.time-last.time))
}

func (s *Space) nextBend(p *proxy, after float64) float64 {
	for _, b := range s.bendsOf(p) {
		if b.time > after {
			return b.time
		}
	}
	return 1
}

// boundsOf is the box that p covered in this tick.
func (s *Space) boundsOf(p *proxy) grid.Box {
	box := p.figure.boundsOver(p.from, p.at)
	for _, b := range s.bendsOf(p) {
		there := p.figure.boundsOver(b.at, b.at)
		box.MinX, _ = ordered(box.MinX, there.MinX)
		box.MinY, _ = ordered(box.MinY, there.MinY)
		_, box.MaxX = ordered(box.MaxX, there.MaxX)
		_, box.MaxY = ordered(box.MaxY, there.MaxY)
	}
	return box
}

// leg is a part of the tick in which neither of two proxies bends.
type leg struct {
	start, end float64
	from, to   vec // the first proxy as seen from the second
	slack      float64
}

func (s *Space) legAfter(a, b *proxy, start float64) leg {
	end, aFrom, bFrom, aTo, bTo := 1.0, a.from, b.from, a.at, b.at
	if a.bends+b.bends > 0 {
		end, _ = ordered(s.nextBend(a, start), s.nextBend(b, start))
		aFrom, bFrom, aTo, bTo = s.placeAt(a, start), s.placeAt(b, start), s.placeAt(a, end), s.placeAt(b, end)
	}
	return leg{start, end, aFrom.Sub(bFrom), aTo.Sub(bTo), slackBetween(&a.figure, aFrom, &b.figure, bFrom)}
}

// meeting finds when a first overlaps b in this tick, with both on their paths. Of the impact's times,
// touch is a share of the tick.
func (s *Space) meeting(a, b *proxy) (impact, bool) {
	for start := 0.0; start < 1; {
		l := s.legAfter(a, b, start)
		if h, ok := sweep(&a.figure, &b.figure, l.from, l.to.Sub(l.from), l.slack); ok {
			h.touch, h.inside = l.start+float64(h.touch*(l.end-l.start)), h.inside && start == 0
			return h, true
		}
		start = l.end
	}
	return impact{}, false
}

// parting is the last time in this tick at which a overlaps b, or 0 if there is none.
func (s *Space) parting(a, b *proxy) (time float64) {
	for start := 0.0; start < 1; {
		l := s.legAfter(a, b, start)
		if h, ok := sweep(&a.figure, &b.figure, l.to, l.from.Sub(l.to), l.slack); ok {
			time = l.end - float64(h.touch*(l.end-l.start))
		}
		start = l.end
	}
	return time
}

func overlapNow(a, b *proxy) bool {
	return overlaps(&a.figure, &b.figure, a.at.Sub(b.at), slackFor(span(a.at)+span(b.at)+a.figure.size+b.figure.size))
}

func overlapAtStart(a, b *proxy) bool {
	return overlaps(&a.figure, &b.figure, a.from.Sub(b.from), slackBetween(&a.figure, a.from, &b.figure, b.from))
}

// farApart is a cheap way to know that two proxies did not meet: they end farther apart than they moved.
func farApart(a, b *proxy) bool {
	return a.bends+b.bends == 0 && !overlaps(&a.figure, &b.figure, a.at.Sub(b.at), -span(a.at.Sub(a.from).Sub(b.at.Sub(b.from))))
}

// instant rounds a share of the tick, so that things met at the same place tie, and the tie goes to the
// one created first and not to a rounding error.
func instant(time float64) int64 { return int64(math.Floor(time*0x1p28 + 0.5)) }
