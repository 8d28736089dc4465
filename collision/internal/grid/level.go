package grid

import (
	"math"
	"math/bits"
)

// level has each box in the one cell that holds its top left corner. Cells are as large as the largest box, and
// are numbered row by row, wrapping round the buckets. So the cells of a row are one run of entries.
type level struct {
	bounds        box32
	width, height float64 // of the largest box, and a little more
	perUnit       float64 // cells a unit
	stride, mask  uint32
	entries       []Entry
	starts        []int32 // bucket i is entries[starts[i]:starts[i+1]]; empty if there are few
	buckets       []uint32
}

// maxCells bounds a level's rows and columns.
const maxCells = 1 << 30

func (l *level) build(boxes []Entry, all extent) {
	count := len(boxes)
	l.entries, l.bounds = resize(l.entries, count), all.bounds
	if l.starts = l.starts[:0]; count <= few {
		copy(l.entries, boxes)
		return
	}
	around := l.bounds.wide()
	across, down := around.MaxX-around.MinX, around.MaxY-around.MinY
	const spare = 1 + 1.0/1024
	l.width, l.height = float64(all.width)*spare, float64(all.height)*spare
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
func (l *level) sort(boxes []Entry) {
	starts, buckets, entries := l.starts, l.buckets[:len(boxes)], l.entries
	for i := range boxes {
		e := &boxes[i]
		e.row = l.row(float64(e.box.minY))
		bucket := l.bucket(l.column(float64(e.box.minX)), e.row)
		buckets[i] = bucket
		starts[bucket+2]++
	}
	sum := int32(0)
	for i, n := range starts {
		sum += n
		starts[i] = sum
	}
	for i, bucket := range buckets {
		at := &starts[bucket+1]
		entries[*at] = boxes[i]
		*at++
	}
}

// run returns the entries of n cells from a bucket on. The second part is for those that wrap round.
func (l *level) run(bucket, n uint32) (first, second []Entry) {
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

func (s *search) scan(entries []Entry, row int32) {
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
func entriesTouching(entries []Entry, box *box32) (found uint64) {
	b := *box
	for i := range entries {
		found |= uint64(entries[i].box.touching(&b)) << (i & 63)
	}
	return found
}
