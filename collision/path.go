package collision

import (
	"math"

	"github.com/flintecs/flint/collision/internal/grid"
)

// waypoint is where a sliding body changed direction. Between waypoints it moves straight, at an even speed.
type waypoint struct {
	time float64 // as a share of the tick
	at   vec
}

func (s *Space) waypointsOf(p *proxy) []waypoint {
	return s.waypoints[p.firstWaypoint : p.firstWaypoint+p.waypoints]
}

func (p *proxy) moved() bool { return p.from != p.at || p.waypoints > 0 }

// legAt returns the ends of the straight part of p's path that it is on at a time. At a waypoint that is the earlier one.
func (s *Space) legAt(p *proxy, time float64) (last, next waypoint) {
	last, next = waypoint{0, p.from}, waypoint{1, p.at}
	for _, b := range s.waypointsOf(p) {
		if b.time >= time && b.time > last.time {
			return last, b
		}
		last = b
	}
	return last, next
}

// placeAt is where p was at a time in this tick.
func (s *Space) placeAt(p *proxy, time float64) vec {
	if time >= 1 {
		return p.at
	}
	last, next := s.legAt(p, time)
	if time == next.time {
		return next.at
	}
	return along(last.at, next.at.Sub(last.at), (time-last.time)/(next.time-last.time))
}

// cutPath keeps p's waypoints up to a time, and makes them the last in the list, so that more can follow.
func (s *Space) cutPath(p *proxy, time float64) {
	at, first := s.placeAt(p, time), len(s.waypoints)
	for _, b := range s.waypointsOf(p) {
		if b.time < time {
			s.waypoints = append(s.waypoints, b)
		}
	}
	if time > 0 {
		s.waypoints = append(s.waypoints, waypoint{time, at})
	}
	p.firstWaypoint, p.waypoints = int32(first), int32(len(s.waypoints)-first)
}

// stepAt is how far p would go in a tick, as it was moving at a time.
func (s *Space) stepAt(p *proxy, time float64) vec {
	last, next := s.legAt(p, time)
	return next.at.Sub(last.at).Divide(next.time - last.time)
}

func (s *Space) nextWaypoint(p *proxy, after float64) float64 {
	for _, b := range s.waypointsOf(p) {
		if b.time > after {
			return b.time
		}
	}
	return 1
}

// boundsOf is the box that p covered in this tick.
func (s *Space) boundsOf(p *proxy) grid.Box {
	box := p.figure.boundsOver(p.from, p.at)
	if p.turned {
		box = turningBounds(p)
	}
	for _, b := range s.waypointsOf(p) {
		there := p.figure.boundsOver(b.at, b.at)
		box.MinX, _ = ordered(box.MinX, there.MinX)
		box.MinY, _ = ordered(box.MinY, there.MinY)
		_, box.MaxX = ordered(box.MaxX, there.MaxX)
		_, box.MaxY = ordered(box.MaxY, there.MaxY)
	}
	return box
}

// segment is a part of the tick in which neither of two proxies changes direction.
type segment struct {
	start, end float64
	from, to   vec // the first proxy as seen from the second
	tolerance  float64
}

func (s *Space) segmentAfter(a, b *proxy, start float64) segment {
	end, aFrom, bFrom, aTo, bTo := 1.0, a.from, b.from, a.at, b.at
	if a.waypoints+b.waypoints > 0 || start > 0 {
		end, _ = ordered(s.nextWaypoint(a, start), s.nextWaypoint(b, start))
		aFrom, bFrom, aTo, bTo = s.placeAt(a, start), s.placeAt(b, start), s.placeAt(a, end), s.placeAt(b, end)
	}
	return segment{start, end, aFrom.Sub(bFrom), aTo.Sub(bTo), toleranceBetween(&a.figure, aFrom, &b.figure, bFrom)}
}

// firstOverlap finds when a first overlaps b in this tick, with both on their paths. Of the impact's times,
// touch is a share of the tick.
func (s *Space) firstOverlap(a, b *proxy) (impact, bool) {
	for start := 0.0; start < 1; {
		l := s.segmentAfter(a, b, start)
		if h, ok := sweep(&a.figure, &b.figure, l.from, l.to.Sub(l.from), l.tolerance); ok {
			h.touch, h.inside = l.start+float64(h.touch*(l.end-l.start)), h.inside && start == 0
			return h, true
		}
		start = l.end
	}
	return impact{}, false
}

// lastOverlap is the last time in this tick at which a overlaps b, or 0 if there is none.
func (s *Space) lastOverlap(a, b *proxy) (time float64) {
	for start := 0.0; start < 1; {
		l := s.segmentAfter(a, b, start)
		if h, ok := sweep(&a.figure, &b.figure, l.to, l.from.Sub(l.to), l.tolerance); ok {
			time = l.end - float64(h.touch*(l.end-l.start))
		}
		start = l.end
	}
	return time
}

func overlapNow(a, b *proxy) bool {
	return overlaps(&a.figure, &b.figure, a.at.Sub(b.at), toleranceFor(span(a.at)+span(b.at)+a.figure.size+b.figure.size))
}

func overlapAtStart(a, b *proxy) bool {
	return overlaps(&a.figure, &b.figure, a.from.Sub(b.from), toleranceBetween(&a.figure, a.from, &b.figure, b.from))
}

// farApart is a cheap way to know that two proxies did not meet: they end farther apart than they moved.
func farApart(a, b *proxy) bool {
	return a.waypoints+b.waypoints == 0 && !overlaps(&a.figure, &b.figure, a.at.Sub(b.at), -span(a.at.Sub(a.from).Sub(b.at.Sub(b.from))))
}

// quantize rounds a share of the tick, so that things met at the same place tie, and the tie goes to the
// one created first and not to a rounding error.
func quantize(time float64) int64 { return int64(math.Floor(time*0x1p28 + 0.5)) }
