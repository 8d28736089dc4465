package grid

import "math"

// maxCells keeps a search well short of the span at which cell keys repeat.
const maxCells = 1 << 14

type search struct {
	box     box32
	visit   func(id int32)
	settled []item // if set, only boxes that are still settled count
	// A search along a line goes in steps; what touches the box of the step before has been reported.
	before    box32
	hasBefore bool
}

func (s *search) wants(e *entry) bool {
	return (s.settled == nil || s.settled[e.tag>>tagBits].state == settled) && (!s.hasBefore || !e.box.touches(&s.before))
}

func (t *table) search(s *search) {
	for i := range t.levels {
		t.levels[i].search(s)
	}
}

func (l *level) search(s *search) {
	box := s.box
	if !box.touches(&l.bounds) {
		return
	}
	// Floats, since the box may be too large for its cells to be counted in integers.
	left, top := math.Floor(float64(box.minX)*l.perUnit), math.Floor(float64(box.minY)*l.perUnit)
	right, bottom := math.Floor(float64(box.maxX)*l.perUnit-cellBias), math.Floor(float64(box.maxY)*l.perUnit-cellBias)
	if right < left {
		right = left
	}
	if bottom < top {
		bottom = top
	}
	if cells := (right - left + 1) * (bottom - top + 1); len(l.members) <= few || cells > maxCells || cells > float64(len(l.members)) {
		l.scan(s)
		return
	}
	// A box that shares several cells with the search is reported in the first row and column of those.
	x0, x1, y1 := int64(left), int64(right), int64(bottom)
	for y, row := int64(top), int32(0); y <= y1; y, row = y+1, firstRow {
		for x, need := x0, row; x <= x1; x, need = x+1, row|firstColumn {
			key := cellKey(x, y)
			bucket := l.bucket(key)
			entries := l.entries[l.starts[bucket]:l.starts[bucket+1]]
			for i := range entries {
				if e := &entries[i]; e.box.touches(&box) && e.cell == key && e.tag&need == need && s.wants(e) {
					s.visit(e.tag >> tagBits)
				}
			}
		}
	}
}

func (l *level) scan(s *search) {
	for i := range l.members {
		if e := &l.members[i]; e.box.touches(&s.box) && s.wants(e) {
			s.visit(e.tag >> tagBits)
		}
	}
}

func (l *level) searchAlong(s search, box Box, dx, dy float64) {
	from, to := clip(0, 1, box.MinX, box.MaxX, dx, l.bounds.minX, l.bounds.maxX)
	from, to = clip(from, to, box.MinY, box.MaxY, dy, l.bounds.minY, l.bounds.maxY)
	if from > to {
		return
	}
	// Steps pay where the line is diagonal, and only while they are fewer than the boxes.
	steps := math.Ceil(min(math.Abs(dx), math.Abs(dy)) * (to - from) * l.perUnit / 2)
	side := (max(box.MaxX-box.MinX, box.MaxY-box.MinY)+max(math.Abs(dx), math.Abs(dy))*(to-from)/steps)*l.perUnit + 1
	if !(steps >= 1 && steps*side*3 < float64(len(l.members))) {
		steps = 1
	}
	for step := 0.0; step < steps; step++ {
		t0, t1 := from+(to-from)*step/steps, from+(to-from)*(step+1)/steps
		margin := 1e-12 * (math.Abs(dx) + math.Abs(dy)) * t1
		s.box = Box{
			box.MinX + min(dx*t0, dx*t1) - margin, box.MinY + min(dy*t0, dy*t1) - margin,
			box.MaxX + max(dx*t0, dx*t1) + margin, box.MaxY + max(dy*t0, dy*t1) + margin,
		}.narrow()
		l.search(&s)
		s.before, s.hasBefore = s.box, true
	}
}

// clip narrows the times from..to to those at which low..high, moving by d, is near lowest..highest.
func clip(from, to, low, high, d float64, lowest, highest float32) (float64, float64) {
	if d == 0 {
		return from, to
	}
	margin := 1e-6 * (1 + math.Abs(float64(lowest)) + math.Abs(float64(highest)))
	a, b := (float64(lowest)-margin-high)/d, (float64(highest)+margin-low)/d
	return max(from, min(a, b)), min(to, max(a, b))
}
