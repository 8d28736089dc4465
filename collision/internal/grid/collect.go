package grid

import "github.com/flintecs/flint/internal/data/cheap"

// Found holds the result of a search that finds few.
type Found struct {
	IDs [128]int32
	// Count may pass the length of IDs, which then is of no use.
	Count int
}

func (f *Found) add(id int32) {
	f.IDs[f.Count%len(f.IDs)] = id
	f.Count++
}

// Full reports whether there were too many.
func (f *Found) Full() bool { return f.Count >= len(f.IDs) }

// Collect is Search with no call for each box, which in wasm is most of what a small search costs.
func (x *Index) Collect(found *Found, box Box) {
	s := search{box: box.narrow(), visit: found.add}
	if x.grid.Len() < x.Len() {
		x.searchSettled(s)
	}
	for i := range x.grid.levels {
		if l := &x.grid.levels[i]; s.box.touches(&l.bounds) && !l.collect(found, s.box) {
			l.search(&s)
		}
	}
	if x.grid.thin.depth > 0 {
		x.grid.thin.search(&s)
	}
}

// collect does nothing, and is false, unless the search covers few cells.
//
//go:noinline
func (l *level) collect(found *Found, box box32) bool {
	const most = 8
	if l.mask < 2*most || len(l.starts) == 0 {
		return false
	}
	b := &l.bounds
	left, right := l.column(clamp(float64(box.minX)-l.width, b.minX, b.maxX)), l.column(clamp(float64(box.maxX), b.minX, b.maxX))
	top, bottom := l.row(clamp(float64(box.minY)-l.height, b.minY, b.maxY)), l.row(clamp(float64(box.maxY), b.minY, b.maxY))
	if right-left > most || bottom-top > most {
		return false
	}
	n, size := found.Count, l.mask+1
	for row := top; row <= bottom && n < len(found.IDs); row++ {
		bucket := l.bucket(left, row)
		for end := bucket + uint32(right-left) + 1; ; bucket, end = 0, end-size {
			entries := l.entries[l.starts[bucket]:l.starts[min(end, size)]]
			for i := range entries {
				e := &entries[i]
				found.IDs[uint(n)%uint(len(found.IDs))] = e.id
				n += int(e.box.touching(&box) & cheap.Bit(e.row == row))
			}
			if end <= size {
				break
			}
		}
	}
	found.Count = n
	return true
}
