package grid

import (
	"math"
	"math/bits"
)

const (
	// Boxes are classed by the power of two above their longer side, from 2^smallestClass up.
	smallestClass = -8
	sizeClasses   = 72
	// A level of so few boxes is scanned, and has no cells.
	few = 8
	// A box that is this many times as long as it is thick would crowd a cell, and goes in a tree.
	maxAspect = 32
)

// Grid is for boxes that move: it is cheap to build anew in every tick. It has a level for each range of sizes.
// The order of what it reports depends only on the boxes and the order that they were added in.
type Grid struct {
	boxes  []entry
	levels []level
	thin   Tree
	bounds box32
}

type entry struct {
	box box32
	id  int32
	row int32 // of its cell; until Build, its size class
}

// Reset empties the grid, and keeps its memory.
func (g *Grid) Reset() { g.boxes = g.boxes[:0] }

// Len is the number of boxes.
func (g *Grid) Len() int { return len(g.boxes) }

// Add gives the next Build a box.
func (g *Grid) Add(id int32, box Box) { g.boxes = append(g.boxes, entry{box: box.narrow(), id: id}) }

// census counts the boxes of each size class. The last is for the thin ones.
type census [sizeClasses + 1]int32

//go:noinline
func (c *census) take(boxes []entry) {
	for i := range boxes {
		e := &boxes[i]
		long, short := e.box.maxX-e.box.minX, e.box.maxY-e.box.minY
		if short > long {
			long, short = short, long
		}
		e.row = min(max(int32(math.Float32bits(long)>>23&0xff)-126-smallestClass, 0), sizeClasses-1)
		if long > 128 && long > maxAspect*short {
			e.row = sizeClasses
		}
		c[e.row]++
	}
}

// Build makes the boxes searchable.
func (g *Grid) Build() {
	g.levels, g.bounds = g.levels[:0], Nowhere().narrow()
	if g.thin.Reset(); len(g.boxes) == 0 {
		return
	}
	var population census
	population.take(g.boxes)
	for first := int32(0); first < sizeClasses; first++ {
		last, count := first, population[first]
		if count == 0 {
			continue
		}
		// A few larger boxes would make the cells too large for the many.
		if next := population[first+1]; first+1 < sizeClasses && next > count/8 {
			last, count = first+1, count+next
		}
		l := g.addLevel()
		l.build(g.boxes, first, last, int(count))
		g.bounds.include(&l.bounds)
		first = last
	}
	if population[sizeClasses] > 0 {
		for _, e := range g.boxes {
			if e.row == sizeClasses {
				g.thin.leaves = append(g.thin.leaves, leaf{e.box, e.id})
			}
		}
		g.thin.Build()
		g.bounds.include(&g.thin.bounds)
	}
}

// addLevel reuses the memory of a former level.
func (g *Grid) addLevel() *level {
	if len(g.levels) == cap(g.levels) {
		g.levels = append(g.levels, level{})
	} else {
		g.levels = g.levels[:len(g.levels)+1]
	}
	return &g.levels[len(g.levels)-1]
}

// Search calls visit once for each box that touches box.
func (g *Grid) Search(box Box, visit func(id int32)) {
	g.search(&search{box: box.narrow(), visit: visit})
}

func (g *Grid) search(s *search) {
	for i := range g.levels {
		g.levels[i].search(s)
	}
	if g.thin.depth > 0 {
		g.thin.search(s)
	}
}

// level has each box in the one cell that holds its top left corner. Cells are as large as the largest box, and
// are numbered row by row, wrapping round the buckets. So the cells of a row are one run of entries.
type level struct {
	bounds        box32
	width, height float64 // of the largest box, and a little more
	perUnit       float64 // cells a unit
	stride, mask  uint32
	entries       []entry
	starts        []int32 // bucket i is entries[starts[i]:starts[i+1]]; empty if there are few
	unsorted      []entry
	buckets       []uint32
}

// maxCells bounds a level's rows and columns.
const maxCells = 1 << 30

func (l *level) build(boxes []entry, firstClass, lastClass int32, count int) {
	if l.entries = resize(l.entries, count); count < len(boxes) {
		l.unsorted = resize(l.unsorted, count+1)
		boxes = pick(l.unsorted, boxes, firstClass, lastClass)
	}
	var largest box32
	l.bounds, largest = measure(boxes)
	if l.starts = l.starts[:0]; count <= few {
		copy(l.entries, boxes)
		return
	}
	around := l.bounds.wide()
	across, down := around.MaxX-around.MinX, around.MaxY-around.MinY
	const spare = 1 + 1.0/1024
	l.width, l.height = float64(largest.maxX)*spare, float64(largest.maxY)*spare
	l.perUnit = 1 / max(l.width, l.height, across/maxCells, down/maxCells, 0x1p-20)
	columns, rows := math.Floor(across*l.perUnit)+2, math.Floor(down*l.perUnit)+1
	size := uint32(1) << bits.Len(uint(min(columns*rows, float64(4*count))))
	if l.stride, l.mask = uint32(columns), size-1; columns*rows > float64(2*size) {
		// The golden ratio keeps rows that are near each other apart.
		l.stride = uint32(uint64(size)*0x9e3779b9>>32) | 1
	}
	l.starts, l.buckets = resize(l.starts, int(size)+2), resize(l.buckets, count)
	clear(l.starts)
	l.sort(boxes)
}

// pick needs room for one more than it finds.
//
//go:noinline
func pick(into, boxes []entry, firstClass, lastClass int32) []entry {
	n := 0
	for i := range boxes {
		if class := boxes[i].row; firstClass <= class && class <= lastClass {
			into[n] = boxes[i]
			n++
		}
	}
	return into[:n]
}

// measure gives the greatest width and height as the corner of a box.
//
//go:noinline
func measure(boxes []entry) (bounds, largest box32) {
	bounds = boxes[0].box
	for i := range boxes {
		b := &boxes[i].box
		bounds.include(b)
		if width := b.maxX - b.minX; width > largest.maxX {
			largest.maxX = width
		}
		if height := b.maxY - b.minY; height > largest.maxY {
			largest.maxY = height
		}
	}
	return bounds, largest
}

func (l *level) column(x float64) int32 {
	return int32(int64((x - float64(l.bounds.minX)) * l.perUnit))
}

func (l *level) row(y float64) int32 { return int32(int64((y - float64(l.bounds.minY)) * l.perUnit)) }

func (l *level) bucket(column, row int32) uint32 {
	return (uint32(row)*l.stride + uint32(column)) & l.mask
}

// sort is a stable counting sort by bucket.
//
//go:noinline
func (l *level) sort(boxes []entry) {
	starts, buckets, entries := l.starts, l.buckets[:len(boxes)], l.entries
	for i := range boxes {
		b := &boxes[i].box
		buckets[i] = l.bucket(l.column(float64(b.minX)), l.row(float64(b.minY)))
		starts[buckets[i]+2]++
	}
	sum := int32(0)
	for i, n := range starts {
		sum += n
		starts[i] = sum
	}
	for i, bucket := range buckets {
		at, from := &starts[bucket+1], &boxes[i]
		entries[*at] = entry{from.box, from.id, l.row(float64(from.box.minY))}
		*at++
	}
}

// run returns the entries of n cells from a bucket on. The second part is for those that wrap round.
func (l *level) run(bucket, n uint32) (first, second []entry) {
	if end := bucket + n; end <= l.mask+1 {
		return l.entries[l.starts[bucket]:l.starts[end]], nil
	}
	return l.entries[l.starts[bucket]:], l.entries[:l.starts[(bucket+n)&l.mask]]
}

// clamp brings x within low and high. The built-in min and max of floats are calls in wasm.
func clamp(x float64, low, high float32) float64 {
	if x > float64(high) {
		return float64(high)
	} else if x > float64(low) {
		return x
	}
	return float64(low)
}

func (l *level) search(s *search) {
	b := &l.bounds
	if !s.box.touches(b) {
		return
	}
	if len(l.starts) == 0 {
		s.scan(l.entries, anyRow)
		return
	}
	low, high := clamp(float64(s.box.minX)-l.width, b.minX, b.maxX), clamp(float64(s.box.maxX), b.minX, b.maxX)
	left, right := l.column(low), l.column(high)
	top, bottom := l.row(clamp(float64(s.box.minY)-l.height, b.minY, b.maxY)), l.row(clamp(float64(s.box.maxY), b.minY, b.maxY))
	if rows := int64(bottom - top); rows > int64(len(l.entries)/2) || uint32(right-left) >= l.mask || !s.diagonal && rows*int64(right-left) > 2*int64(l.mask) {
		s.scan(l.entries, anyRow)
		return
	}
	for row := top; row <= bottom; row++ {
		from, to := left, right
		if s.diagonal {
			from, to = l.columnsCrossed(s, row, float32(low), float32(high))
			from, to = max(from, left), max(min(to, right), from, left)
		}
		first, second := l.run(l.bucket(from, row), uint32(to-from+1))
		if len(first) > 0 {
			s.scan(first, row)
		}
		if len(second) > 0 {
			s.scan(second, row)
		}
	}
}

// columnsCrossed are those in which a box of a row could touch a diagonal search, and one more each way for rounding.
func (l *level) columnsCrossed(s *search, row int32, low, high float32) (from, to int32) {
	cell := 1 / l.perUnit
	middle := s.x + (float64(l.bounds.minY)+float64(row+1)*cell-s.y)*s.dx/s.dy
	reach := (s.reach + 1.01*cell*math.Abs(s.dx)) / math.Abs(s.dy)
	return l.column(clamp(middle-reach-l.width, low, high)) - 1, l.column(clamp(middle+reach, low, high)) + 1
}

const anyRow = -1

func (s *search) scan(entries []entry, row int32) {
	for len(entries) > 0 {
		some := entries[:min(len(entries), 64)]
		for found := entriesTouching(some, &s.box); found != 0; found &= found - 1 {
			if e := &some[bits.TrailingZeros64(found)]; (e.row == row || row == anyRow) && (!s.diagonal || !s.misses(&e.box)) {
				s.visit(e.id)
			}
		}
		entries = entries[len(some):]
	}
}

// entriesTouching stands apart because, in wasm, a loop is far cheaper if it has no call in it.
//
//go:noinline
func entriesTouching(entries []entry, box *box32) (found uint64) {
	b := *box
	for i := range entries {
		found |= uint64(entries[i].box.touching(&b)) << (i & 63)
	}
	return found
}
