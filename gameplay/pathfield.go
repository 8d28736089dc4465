package gameplay

import (
	"math"
	"slices"

	"github.com/flintecs/flint/spatial"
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
}

type fields struct {
	// recent has the last used first.
	recent []field
	queue  []int32
}

// Next returns the point to head for on the way between two others. It is the
// goal itself when that is near, or when no way leads there.
func (m *PathMap) Next(from, goal spatial.Vec) spatial.Vec {
	if m.width == 0 {
		return goal
	}
	here, there := m.cellAt(from), m.cellAt(goal)
	steps := m.fieldFor(there)
	if here == there || steps[here] <= 1 {
		return goal
	}
	x, y, best := here%m.width, here/m.width, here
	// Sides come first, so a corner is taken only where it is shorter.
	for _, step := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		toX, toY := x+step[0], y+step[1]
		cutsCorner := step[0] != 0 && step[1] != 0 && (!m.free(toX, y) || !m.free(x, toY))
		if to := toY*m.width + toX; m.free(toX, toY) && !cutsCorner && steps[to] < steps[best] {
			best = to
		}
	}
	if best == here {
		return goal
	}
	return m.centre(best)
}

func (m *PathMap) fieldFor(goal int) []int32 {
	if m.fields == nil {
		m.fields = &fields{}
	}
	f := m.fields
	at := slices.IndexFunc(f.recent, func(known field) bool { return known.goal == goal })
	if at < 0 {
		if len(f.recent) < cachedFields {
			f.recent = append(f.recent, field{steps: make([]int32, len(m.blocked))})
		}
		at = len(f.recent) - 1
		f.recent[at].goal = goal
		m.search(f.recent[at])
	}
	found := f.recent[at]
	copy(f.recent[1:], f.recent[:at])
	f.recent[0] = found
	return found.steps
}

// search goes breadth first from the goal or, if that is inside a solid, from the nearest free cells around it.
func (m *PathMap) search(f field) {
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
