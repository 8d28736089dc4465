package gameplay

import (
	"math"
	"slices"
)

// Values of field.steps. A cell that is more than maxSteps from the goal stays unreached.
const (
	wall      = math.MaxUint16
	unreached = wall - 1
	maxSteps  = unreached - 3
)

// field is a flow field: the way to one goal from each cell. It is filled in only as far as it is asked.
type field struct {
	goal   int
	number int32  // its value in pathCache.byGoal
	used   uint64 // the cache's tick

	// ways counts only while sighted is set.
	ways    []way
	sighted bool

	// steps has the distances of a breadth-first search, and counts only while searching is set. Those up to level
	// are final, and frontier lists the cells at level.
	steps     []uint16
	frontier  []int32
	level     uint16
	searching bool
}

func (f *field) reset(goal int) { f.goal, f.sighted, f.searching = goal, false, false }

// startSearch begins at the goal or, if that is inside a solid, at the nearest free cells around it.
func (c *pathCache) startSearch(f *field) {
	copy(f.steps, c.blank)
	f.frontier, f.level, f.searching = f.frontier[:0], 0, true
	seed := func(x, y int) {
		if cell := c.cell(x, y); x >= 0 && y >= 0 && x < c.width && y < c.height && f.steps[cell] == unreached {
			f.steps[cell], f.frontier = 0, append(f.frontier, int32(cell))
		}
	}
	x, y := c.place(f.goal)
	for ring := 0; len(f.frontier) == 0 && ring < maxPathCells; ring++ {
		for along := -ring; along <= ring; along++ {
			seed(x+along, y-ring)
			seed(x+along, y+ring)
			seed(x-ring, y+along)
			seed(x+ring, y+along)
		}
	}
}

// stepsFrom returns a free cell's distance to the goal. All smaller distances are final after it.
func (c *pathCache) stepsFrom(f *field, cell int) uint16 {
	if !f.searching {
		c.startSearch(f)
	}
	if f.steps[cell] == unreached && len(f.frontier) > 0 {
		head, tail := 0, copy(c.queue, f.frontier)
		for ; f.steps[cell] == unreached && head < tail && f.level < maxSteps; f.level++ {
			head, tail = tail, expand(f.steps, c.queue, head, tail, c.stride, f.level+1)
		}
		f.frontier = append(f.frontier[:0], c.queue[head:tail]...)
	}
	return f.steps[cell]
}

// expand gives a level to the unreached neighbours of queue[head:tail], queues them, and returns the new tail.
// This loop is most of what a search costs, and in wasm a call in it would make all of it slow.
func expand(steps []uint16, queue []int32, head, tail, stride int, level uint16) int {
	for _, queued := range queue[head:tail] {
		cell := int(queued)
		if to := cell - stride; steps[to] == unreached {
			steps[to], queue[tail] = level, int32(to)
			tail++
		}
		if to := cell - 1; steps[to] == unreached {
			steps[to], queue[tail] = level, int32(to)
			tail++
		}
		if to := cell + 1; steps[to] == unreached {
			steps[to], queue[tail] = level, int32(to)
			tail++
		}
		if to := cell + stride; steps[to] == unreached {
			steps[to], queue[tail] = level, int32(to)
			tail++
		}
	}
	return tail
}

func (c *pathCache) sides(cell int) [4]int {
	return [4]int{cell + 1, cell - 1, cell + c.stride, cell - c.stride}
}

// repair follows an edit of one cell. Most change no other cell's distance; after the rest, the search starts again.
func (c *pathCache) repair(f *field, cell int) {
	f.sighted = false
	switch {
	case !f.searching:
	case cell == f.goal || c.blank[f.goal] == wall:
		f.searching = false
	case c.blank[cell] == wall:
		f.searching = c.closeCell(f, cell)
	default:
		f.searching = c.openCell(f, cell)
	}
}

// closeCell reports whether each cell that was reached through this one has another way that is as short.
func (c *pathCache) closeCell(f *field, cell int) bool {
	steps := f.steps[cell]
	if f.steps[cell] = wall; steps == unreached {
		return true
	}
	if steps == f.level {
		f.frontier = slices.DeleteFunc(f.frontier, func(at int32) bool { return int(at) == cell })
	}
	for _, side := range c.sides(cell) {
		if f.steps[side] == steps+1 && c.leastBeside(f, side) != steps {
			return false
		}
	}
	return true
}

// openCell reports whether the cell is no short cut to any other.
func (c *pathCache) openCell(f *field, cell int) bool {
	least := c.leastBeside(f, cell)
	if least >= f.level {
		f.steps[cell] = unreached
		return true
	}
	if f.steps[cell] = least + 1; least+1 == f.level {
		f.frontier = append(f.frontier, int32(cell))
		return true
	}
	for _, side := range c.sides(cell) {
		if f.steps[side] != wall && f.steps[side] > least+2 {
			return false
		}
	}
	return true
}

func (c *pathCache) leastBeside(f *field, cell int) uint16 {
	return min(f.steps[cell+1], f.steps[cell-1], f.steps[cell+c.stride], f.steps[cell-c.stride])
}
