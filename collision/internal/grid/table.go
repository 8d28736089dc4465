package grid

import (
	"math"
	"math/bits"
)

const (
	// Boxes are classed by the power of two above their longer side, from 2^smallestClass up.
	smallestClass = -8
	classes       = 72
	// A level's cells are sized by the largest of its minPerLevel smallest boxes, so a few tiny ones do not shrink them.
	minPerLevel = 32
	// A level of so few boxes is scanned, and has no cells.
	few = 8
)

// table sorts boxes by size into levels, so that a huge box covers as few cells as a small one.
type table struct {
	levels []level
	count  int
}

func sizeClass(b *box32) int {
	side := b.maxX - b.minX
	if height := b.maxY - b.minY; height > side {
		side = height
	}
	exponent := int(math.Float32bits(side)>>23&0xff) - 126
	return min(max(exponent-smallestClass, 0), classes-1)
}

func (t *table) build(items []item, ids []int32) {
	t.levels, t.count = t.levels[:0], len(ids)
	if len(ids) == 0 {
		return
	}
	var population [classes]int
	for _, id := range ids {
		population[sizeClass(&items[id].box)]++
	}
	var levelOf [classes]uint8
	for class, left := 0, len(ids); left > 0; {
		first, members := class, 0
		for ; members < min(minPerLevel, left); class++ {
			members += population[class]
		}
		// Cells are two to four times the deciding box, and hold boxes of up to four cells a side.
		t.addLevel(math.Ldexp(1, -(class + smallestClass)))
		class = min(class+3, classes)
		for c := first; c < class; c++ {
			levelOf[c] = uint8(len(t.levels) - 1)
			left -= population[c]
		}
	}
	for _, id := range ids {
		box := &items[id].box
		l := &t.levels[levelOf[sizeClass(box)]]
		l.members = append(l.members, entry{box: *box, tag: id << tagBits})
	}
	for i := range t.levels {
		t.levels[i].fillCells()
	}
}

func (t *table) bounds() box32 {
	bounds := Nowhere().narrow()
	for i := range t.levels {
		bounds.include(&t.levels[i].bounds)
	}
	return bounds
}

// addLevel reuses the memory of a former level.
func (t *table) addLevel(perUnit float64) {
	if len(t.levels) == cap(t.levels) {
		t.levels = append(t.levels, level{})
	} else {
		t.levels = t.levels[:len(t.levels)+1]
	}
	l := &t.levels[len(t.levels)-1]
	l.perUnit, l.members = perUnit, l.members[:0]
}

// entry is a box in one cell.
type entry struct {
	box  box32
	tag  int32 // the id, above two bits that say whether this is the box's first column and first row
	cell uint32
}

const (
	firstColumn = 1 << iota
	firstRow
	tagBits = iota
)

// level is a grid without bounds: cells are hashed into buckets, which are runs of one flat array.
type level struct {
	perUnit float64 // cells a unit
	bounds  box32
	members []entry
	entries []entry
	starts  []int32 // bucket i is entries[starts[i]:starts[i+1]]
	shift   uint32
}

func (l *level) cell(coordinate float32) int64 {
	return int64(math.Floor(float64(coordinate) * l.perUnit))
}

// cellBias is how far, in cells, a box is entered to the left of itself and above. A search may stop that
// much short in turn, so a small one looks in a single cell.
const cellBias = 0.25

func (l *level) biasedCell(coordinate float32) int64 {
	return int64(math.Floor(float64(float64(coordinate)*l.perUnit) - cellBias))
}

func cellKey(x, y int64) uint32 { return uint32(x)&0xffff | uint32(y)<<16 }

// bucket keeps four cells of a row side by side, so that a search misses the processor's cache less often.
func (l *level) bucket(key uint32) uint32 { return (key>>2*0x9e3779b1)>>(l.shift&31) ^ key&3 }

func (l *level) fillCells() {
	bounds, total := l.members[0].box, 0
	for i := range l.members {
		b := &l.members[i].box
		bounds.include(b)
		total += int((l.cell(b.maxX) - l.biasedCell(b.minX) + 1) * (l.cell(b.maxY) - l.biasedCell(b.minY) + 1))
	}
	l.bounds = bounds
	if len(l.members) <= few {
		return
	}
	size := bits.Len(uint(total))
	l.shift = uint32(32 - size)
	l.starts, l.entries = resize(l.starts, 1<<size+1), resize(l.entries, total)
	clear(l.starts)
	l.scatter(false)
	for i := 1; i < len(l.starts); i++ {
		l.starts[i] += l.starts[i-1]
	}
	l.scatter(true)
}

// scatter is both passes of a counting sort: the first counts, the second fills each bucket from its end.
func (l *level) scatter(fill bool) {
	for i := range l.members {
		m := &l.members[i]
		x0, x1, y0, y1 := l.biasedCell(m.box.minX), l.cell(m.box.maxX), l.biasedCell(m.box.minY), l.cell(m.box.maxY)
		for y, row := y0, m.tag|firstRow; y <= y1; y, row = y+1, m.tag {
			for x, tag := x0, row|firstColumn; x <= x1; x, tag = x+1, row {
				key := cellKey(x, y)
				start := &l.starts[l.bucket(key)]
				if !fill {
					*start++
					continue
				}
				*start--
				l.entries[*start] = entry{m.box, tag, key}
			}
		}
	}
}

// resize leaves room to spare, so that a count that wavers does not allocate.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	return s[:n]
}
