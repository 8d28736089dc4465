package gameplay

import (
	"math"

	"github.com/flintecs/flint/spatial"
)

// way says where to head from a cell. Any value but these is the offset to a waypoint; see wayTo.
type way uint8

const (
	unknown way = iota
	direct      // at the goal, which is next door or cannot be reached
	inSight
)

const (
	// lookahead is the most cells along a path that are searched for a waypoint.
	lookahead = 32
	// maxOffset is the most cells along an axis that a way can hold.
	maxOffset = 7
)

func wayTo(dx, dy int) way { return way((dy+8)<<4 | (dx + 8)) }

func (w way) offset() (dx, dy int) { return int(w&15) - 8, int(w>>4) - 8 }

// Next returns the point to head for on the way between two others. It is the
// goal itself when that is in sight, or when no way leads there.
func (m *PathMap) Next(from, goal spatial.Vec) spatial.Vec { return m.next(from, goal, nil) }

// next is Next with a test of the real solids between two points, which may be nil; see exit.
func (m *PathMap) next(from, goal spatial.Vec, passable func(from, to spatial.Vec) bool) spatial.Vec {
	if m.width == 0 {
		return goal
	}
	c, a, b := m.cached(), m.inCells(from), m.inCells(goal)
	// Beyond the map, the nearest cell says little of what is in sight.
	if (!m.covers(a) || !m.covers(b)) && c.sees(a, b) {
		return goal
	}
	x, y := m.cellAt(a)
	goalX, goalY := m.cellAt(b)
	if x == goalX && y == goalY {
		return goal
	}
	f, here := c.fieldFor(c.cell(goalX, goalY)), c.cell(x, y)
	if !m.free(x, y) {
		x, y, found := m.exit(from, x, y, passable)
		if !found {
			return goal
		}
		if steps := c.stepsFrom(f, c.cell(x, y)); steps <= 1 || steps == unreached {
			return goal
		}
		return m.centre(x, y)
	}
	if f.ways[here] == unknown {
		f.ways[here] = c.findWay(f, here)
	}
	switch way := f.ways[here]; {
	case way > inSight:
		dx, dy := way.offset()
		return m.centre(x+dx, y+dy)
	case way == inSight && c.nearby[here] > 0:
		return m.centre(x, y).Add(alongLine(goalX-x, goalY-y, m.cellSize))
	case way == inSight && !m.covers(b):
		return m.centre(goalX, goalY)
	}
	return goal
}

func (m *PathMap) cached() *pathCache {
	if m.cache == nil {
		m.cache = newPathCache(m)
	}
	return m.cache
}

// alongLine is a step along the line between two cells' centres. Only that line is known to be clear, so
// beside a solid a chaser keeps to it.
func alongLine(dx, dy int, length float64) spatial.Vec {
	scale := length / math.Sqrt(float64(dx*dx+dy*dy))
	return spatial.Vec{X: float64(float64(dx) * scale), Y: float64(float64(dy) * scale)}
}

// exit finds the nearest free neighbour of a blocked cell. Where a thin wall has free cells on both
// sides the grid cannot tell which side a point is on, so it asks passable.
func (m *PathMap) exit(from spatial.Vec, x, y int, passable func(from, to spatial.Vec) bool) (toX, toY int, found bool) {
	nearest := func(passable func(from, to spatial.Vec) bool) {
		least := math.Inf(1)
		for i := range 9 {
			if x, y := x+i%3-1, y+i/3-1; m.free(x, y) {
				to := m.centre(x, y)
				if distance := to.Sub(from).Length(); distance < least && (passable == nil || passable(from, to)) {
					least, toX, toY, found = distance, x, y, true
				}
			}
		}
	}
	if nearest(nil); found && passable != nil && m.free(2*x-toX, 2*y-toY) {
		nearest(passable)
	}
	return toX, toY, found
}

// findWay finds the waypoint of a free cell that is out of the goal's sight. Every cell that a chaser
// can enter by heading for it is nearer to the goal, so it needs no line of sight.
func (c *pathCache) findWay(f *field, cell int) way {
	if !f.searching || f.steps[cell] == unreached {
		c.stepsFrom(f, cell)
	}
	steps, stride := f.steps, c.stride
	here := steps[cell]
	if here <= 1 || here == unreached {
		return direct
	}
	right, left, down, up := steps[cell+1] < here, steps[cell-1] < here, steps[cell+stride] < here, steps[cell-stride] < here
	var dx, dy int
	switch {
	case right && down && steps[cell+stride+1] < here-1:
		dx, dy = 1, 1
	case left && down && steps[cell+stride-1] < here-1:
		dx, dy = -1, 1
	case right && up && steps[cell-stride+1] < here-1:
		dx, dy = 1, -1
	case left && up && steps[cell-stride-1] < here-1:
		dx, dy = -1, -1
	case right:
		return wayTo(1, 0)
	case left:
		return wayTo(-1, 0)
	case down:
		return wayTo(0, 1)
	default:
		return wayTo(0, -1)
	}
	// Over open ground the path runs diagonally and then straight, up to the next solid. Cut that corner.
	nearby, across := c.nearby, 0
	for step := dy*stride + dx; across < lookahead && nearby[cell] == 0 && here > 1 && steps[cell+step] == here-2; across++ {
		cell, here = cell+step, here-2
	}
	step := dx
	if steps[cell+step] >= here {
		step = dy * stride
	}
	along := across
	for ; along < lookahead && nearby[cell] == 0 && steps[cell+step] < here; along++ {
		cell, here = cell+step, here-1
	}
	if along > maxOffset {
		across, along = (across*maxOffset+along/2)/along, maxOffset
	}
	if along == 0 {
		across, along = 1, 1
	}
	if step == dx {
		return wayTo(dx*along, dy*across)
	}
	return wayTo(dx*across, dy*along)
}
