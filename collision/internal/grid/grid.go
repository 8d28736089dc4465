package grid

import (
	"math"
	"slices"

	"github.com/flintecs/flint/internal/data/cheap"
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
	boxes  []Entry
	picked []Entry
	levels []level
	thin   Tree
	bounds box32
}

// Entry is a box in a Grid.
type Entry struct {
	box box32
	id  int32
	row int32 // of its cell; until Build, its size class
}

// Reset empties the grid, and keeps its memory.
func (g *Grid) Reset() { g.boxes = g.boxes[:0] }

// Len is the number of boxes.
func (g *Grid) Len() int { return len(g.boxes) }

// Add gives the next Build a box.
func (g *Grid) Add(id int32, box Box) { g.boxes = append(g.boxes, Entry{box: box.narrow(), id: id}) }

// Extend is Add for many: it returns n new entries for the caller to Set.
func (g *Grid) Extend(n int) []Entry {
	g.boxes = slices.Grow(g.boxes, n)[:len(g.boxes)+n]
	return g.boxes[len(g.boxes)-n:]
}

// Set fills in an entry.
func (e *Entry) Set(id int32, box Box) { e.box, e.id = box.narrow(), id }

// census counts the boxes of each size class. The last is for the thin ones.
type census [sizeClasses + 1]int32

//go:noinline
func (c *census) take(boxes []Entry) {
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
	// Boxes that are much alike, as a horde's are, need no sorting by size.
	if all := measure(g.boxes); float64(max(all.width, all.height))*float64(len(g.boxes)) <= 0.7*all.sides {
		g.bounds = all.bounds
		g.addLevel().build(g.boxes, all)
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
		g.picked = resize(g.picked, int(count))
		pick(g.picked, g.boxes, first, last)
		l := g.addLevel()
		l.build(g.picked, measure(g.picked))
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

//go:noinline
func pick(into, boxes []Entry, firstClass, lastClass int32) {
	n := 0
	for i := range boxes {
		if class := boxes[i].row; firstClass <= class && class <= lastClass {
			into[n] = boxes[i]
			n++
		}
	}
}

// extent sums up some boxes.
type extent struct {
	bounds        box32
	width, height float32 // the greatest
	sides         float64 // all widths and heights together
}

//go:noinline
func measure(boxes []Entry) extent {
	first := boxes[0].box
	left, top, right, bottom := first.minX, first.minY, first.maxX, first.maxY
	var widest, tallest float32
	var sides float64
	for i := range boxes {
		b := &boxes[i].box
		width, height := b.maxX-b.minX, b.maxY-b.minY
		sides += float64(width + height)
		// Few boxes set a record, so there is one branch for all six.
		if cheap.Bit(b.minX < left)|cheap.Bit(b.minY < top)|cheap.Bit(b.maxX > right)|cheap.Bit(b.maxY > bottom)|cheap.Bit(width > widest)|cheap.Bit(height > tallest) != 0 {
			all := box32{left, top, right, bottom}
			all.include(b)
			left, top, right, bottom = all.minX, all.minY, all.maxX, all.maxY
			if width > widest {
				widest = width
			}
			if height > tallest {
				tallest = height
			}
		}
	}
	return extent{box32{left, top, right, bottom}, widest, tallest, sides}
}
