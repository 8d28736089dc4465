package bot

import (
	"math"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/spatial"
)

// The grid covers the largest level.
const (
	cellSize      = 8
	columns, rows = 84, 54
	heroRadius    = 5
	waterRadius   = 4
)

type area struct{ low, high spatial.Vec }

func (a area) grown(by float64) area {
	return area{a.low.Sub(spatial.Vec{X: by, Y: by}), a.high.Add(spatial.Vec{X: by, Y: by})}
}

func (a area) holds(p spatial.Vec) bool {
	return p.X > a.low.X && p.X < a.high.X && p.Y > a.low.Y && p.Y < a.high.Y
}

type obstacle struct {
	entity ecs.Entity
	area
	stopsWater bool
}

// ground is where the hero can walk without hitting a solid, or tripping a spring or a door.
type ground struct {
	obstacles []obstacle
	blocked   [columns * rows]bool
}

// ways lists the directions that keys can give, the straight ones first.
func ways() [8]spatial.Vec {
	return [...]spatial.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}
}

func cellOf(p spatial.Vec) int {
	along := func(x float64, cells int) int { return max(0, min(cells-1, int(math.Round(x/cellSize)))) }
	return along(p.Y, rows)*columns + along(p.X, columns)
}

func middleOf(cell int) spatial.Vec {
	return spatial.Vec{X: float64(cell % columns * cellSize), Y: float64(cell / columns * cellSize)}
}

func (g *ground) add(o obstacle) {
	g.obstacles = append(g.obstacles, o)
	wide := o.grown(heroRadius + 1)
	first, last := cellOf(wide.low), cellOf(wide.high)
	for row := first / columns; row <= last/columns; row++ {
		for cell := row*columns + first%columns; cell <= row*columns+last%columns; cell++ {
			g.blocked[cell] = g.blocked[cell] || wide.holds(middleOf(cell))
		}
	}
}

// towards searches breadth first for a place that suits, and returns the first step on the way there.
func (g *ground) towards(from spatial.Vec, suits func(spatial.Vec) bool) (spatial.Vec, bool) {
	start := cellOf(from)
	var firstStep [columns * rows]int16
	firstStep[start] = int16(start)
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		if !g.blocked[here] && suits(middleOf(here)) {
			return middleOf(int(firstStep[here])), true
		}
		for _, way := range ways() {
			next := cellOf(middleOf(here).Add(way.Scale(cellSize)))
			// Beside a wall or a spring, the hero may stand among blocked cells.
			leaving := g.blocked[here] && middleOf(next).Sub(from).Length() < 2*cellSize
			if firstStep[next] != 0 || g.blocked[next] && !leaving {
				continue
			}
			if firstStep[next] = firstStep[here]; here == start {
				firstStep[next] = int16(next)
			}
			queue = append(queue, next)
		}
	}
	return from, false
}

// aim finds the direction in which water from a place would reach an area with nothing in the way.
func (g *ground) aim(from spatial.Vec, goal area, reach float64, target ecs.Entity) (spatial.Vec, bool) {
	if !goal.grown(reach).holds(from) {
		return spatial.Vec{}, false
	}
	for _, way := range ways() {
		if distance, ok := goal.met(from, way, reach); ok && g.isClear(from, way, distance, target) {
			return way, true
		}
	}
	return spatial.Vec{}, false
}

func (g *ground) isClear(from, way spatial.Vec, distance float64, target ecs.Entity) bool {
	for _, o := range g.obstacles {
		if o.stopsWater && o.entity != target && o.grown(distance+waterRadius).holds(from) {
			if _, met := o.grown(waterRadius).met(from, way, distance-waterRadius); met {
				return false
			}
		}
	}
	return true
}

// met says how far along a ray the area begins, to within a few pixels.
func (a area) met(from, way spatial.Vec, reach float64) (distance float64, ok bool) {
	way = way.Unit()
	for distance = 4; distance <= reach; distance += 4 {
		if a.holds(from.Add(way.Scale(distance))) {
			return distance, true
		}
	}
	return 0, false
}
