package gameplay

import (
	"math"
	"slices"
)

const (
	unreached = math.MaxInt32
	// cachedFields is how many goals are remembered. All who chase one target share its field.
	cachedFields = 8
)

// field gives each cell's steps to a goal.
type field struct {
	goal  int
	steps []int32
	// waypoints has, for each cell that was asked about, the farthest cell in sight on the way, plus 1.
	waypoints []int32
}

type fields struct {
	// recent has the last used first.
	recent []field
	queue  []int32
	// sums is a summed-area table of the blocked cells, with a row and a column of zeros first.
	sums []int32
}

func (m *PathMap) fieldFor(goal int) *field {
	f := m.fields
	at := slices.IndexFunc(f.recent, func(known field) bool { return known.goal == goal })
	if at < 0 {
		if len(f.recent) < cachedFields {
			f.recent = append(f.recent, field{steps: make([]int32, len(m.blocked)), waypoints: make([]int32, len(m.blocked))})
		}
		at = len(f.recent) - 1
		f.recent[at].goal = goal
		m.search(f.recent[at])
	}
	found := f.recent[at]
	copy(f.recent[1:], f.recent[:at])
	f.recent[0] = found
	return &f.recent[0]
}

// search goes breadth first from the goal or, if that is inside a solid, from the nearest free cells around it.
func (m *PathMap) search(f field) {
	clear(f.waypoints)
	for i := range f.steps {
		f.steps[i] = unreached
	}
	queue := m.fields.queue[:0]
	reach := func(x, y int, steps int32) {
		if cell := y*m.width + x; m.free(x, y) && f.steps[cell] == unreached {
			f.steps[cell] = steps
			queue = append(queue, int32(cell))
		}
	}
	// The map's border is free, so some ring has a free cell.
	for ring, x, y := 0, f.goal%m.width, f.goal/m.width; len(queue) == 0; ring++ {
		for along := -ring; along <= ring; along++ {
			reach(x+along, y-ring, 0)
			reach(x+along, y+ring, 0)
			reach(x-ring, y+along, 0)
			reach(x+ring, y+along, 0)
		}
	}
	for i := 0; i < len(queue); i++ {
		x, y, steps := int(queue[i])%m.width, int(queue[i])/m.width, f.steps[queue[i]]+1
		reach(x+1, y, steps)
		reach(x-1, y, steps)
		reach(x, y+1, steps)
		reach(x, y-1, steps)
	}
	m.fields.queue = queue
}
