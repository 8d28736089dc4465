package gameplay

import (
	"math"

	"github.com/flintecs/flint/spatial"
)

// lookahead is the most cells along a path that are searched for a waypoint.
const lookahead = 64

// Next returns the point to head for on the way between two others. It is the
// goal itself when that is in sight, or when no way leads there.
func (m *PathMap) Next(from, goal spatial.Vec) spatial.Vec {
	if m.width == 0 {
		return goal
	}
	if m.fields == nil {
		m.fields = &fields{sums: m.sumBlocked()}
	}
	// Beyond the map, the nearest cell says little of what is in sight.
	if a, b := m.inCells(from), m.inCells(goal); (!m.covers(a) || !m.covers(b)) && m.inSight(a, b) {
		return goal
	}
	here, there := m.cellAt(from), m.cellAt(goal)
	f := m.fieldFor(there)
	if here == there || f.steps[here] <= 1 {
		return goal
	}
	if f.waypoints[here] == 0 {
		f.waypoints[here] = int32(m.waypointFrom(f, here)) + 1
	}
	waypoint := int(f.waypoints[here]) - 1
	if waypoint == here {
		return goal
	}
	next := m.centre(waypoint)
	if x, y := here%m.width, here/m.width; m.anyBlocked(x-1, y-1, x+1, y+1) {
		// Only the line between the cells' centres is known to be clear, so beside a solid it keeps to that.
		return m.centre(here).Add(next.Sub(m.centre(here)).Unit().Scale(m.cellSize))
	}
	if waypoint == there && m.covers(m.inCells(goal)) {
		return goal
	}
	return next
}

// waypointFrom finds a cell that is far along the path from start, and in sight.
func (m *PathMap) waypointFrom(f *field, start int) int {
	from := m.inCells(m.centre(start))
	inSight := func(cell int) bool { return m.inSight(from, m.inCells(m.centre(cell))) }
	if inSight(f.goal) {
		return f.goal
	}
	var path [lookahead]int
	length := 0
	for at := start; length < len(path); length++ {
		if path[length] = m.stepFrom(f.steps, at); path[length] == at {
			break
		}
		at = path[length]
	}
	seen, hidden := 0, length
	for hidden-seen > 1 {
		if middle := (seen + hidden) / 2; inSight(path[middle]) {
			seen = middle
		} else {
			hidden = middle
		}
	}
	return path[seen]
}

// stepFrom returns the neighbour that is nearest to the goal, or the cell itself if none is nearer.
func (m *PathMap) stepFrom(steps []int32, cell int) int {
	x, y, best := cell%m.width, cell/m.width, cell
	// Sides come first, so a corner is taken only where it is shorter.
	for _, step := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		toX, toY := x+step[0], y+step[1]
		to := toY*m.width + toX
		if m.free(toX, toY) && steps[to] < steps[best] && (step[0] == 0 || step[1] == 0 || m.free(toX, y) && m.free(x, toY)) {
			best = to
		}
	}
	return best
}

// inCells gives a point in cells, counted from the centre of the first.
func (m *PathMap) inCells(p spatial.Vec) spatial.Vec {
	return spatial.Vec{X: (p.X-m.origin.X)/m.cellSize - 0.5, Y: (p.Y-m.origin.Y)/m.cellSize - 0.5}
}

func (m *PathMap) covers(p spatial.Vec) bool {
	return p.X >= -0.5 && p.Y >= -0.5 && p.X <= float64(m.width)-0.5 && p.Y <= float64(m.height)-0.5
}

// inSight reports whether a box of a cell's size can go straight between two points, which are in cells.
// It halves the way until the box round each part is free.
func (m *PathMap) inSight(a, b spatial.Vec) bool {
	const rounding = 1.0 / 1024
	way := b.Sub(a)
	size := math.Abs(way.X) + math.Abs(way.Y)
	if far := size + math.Abs(a.X) + math.Abs(a.Y); far > 1e9 || math.IsNaN(far) {
		return true
	}
	if !m.anyBlocked(int(math.Floor(min(a.X, b.X)+rounding)), int(math.Floor(min(a.Y, b.Y)+rounding)),
		int(math.Ceil(max(a.X, b.X)-rounding)), int(math.Ceil(max(a.Y, b.Y)-rounding))) {
		return true
	}
	middle := a.Add(way.Scale(0.5))
	return size > 1 && m.inSight(a, middle) && m.inSight(middle, b)
}

// anyBlocked looks at a rectangle of cells, with both bounds included. What is beyond the map is free.
func (m *PathMap) anyBlocked(left, top, right, bottom int) bool {
	left, top, right, bottom = max(left, 0), max(top, 0), min(right+1, m.width), min(bottom+1, m.height)
	sums, stride := m.fields.sums, m.width+1
	return left < right && top < bottom && sums[bottom*stride+right]-sums[top*stride+right] != sums[bottom*stride+left]-sums[top*stride+left]
}

func (m *PathMap) sumBlocked() []int32 {
	stride := m.width + 1
	sums := make([]int32, stride*(m.height+1))
	for cell, blocked := range m.blocked {
		at := (cell/m.width+1)*stride + cell%m.width + 1
		sums[at] = int32(blocked) + sums[at-1] + sums[at-stride] - sums[at-stride-1]
	}
	return sums
}
