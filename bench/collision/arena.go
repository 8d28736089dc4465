package main

import (
	"math"
	"math/rand/v2"

	"github.com/flintecs/flint/spatial"
)

// rules are the sizes and speeds of the horde, in pixels, seconds and degrees.
var rules = struct {
	Tile, Radius, Speed, Health              float64
	HeroSpeed, HeroTurn                      float64
	Bullets                                  int
	BulletRadius, BulletSpeed, BulletSeconds float64
}{
	Tile: 16, Radius: 5, Speed: 50, Health: 1e9,
	HeroSpeed: 60, HeroTurn: 20,
	Bullets: 500, BulletRadius: 2, BulletSpeed: 300, BulletSeconds: 1,
}

// arena is the horde's scene, which every side is given.
type arena struct {
	// Rows has a # for each wall.
	Rows    []string
	Heroes  []hero
	Chasers []chaser
	// Shots are fired in turn, as many in a tick as bullets have ended.
	Shots []shot
}

// A hero runs in a ring. The crowd does not block it, or it would stand still and make path finding free.
type hero struct{ X, Y, Rotation float64 }

type chaser struct {
	X, Y float64
	Hero int
}

type shot struct{ X, Y, VX, VY float64 }

type cell struct{ column, row int }

func (c cell) centre() spatial.Vec {
	return spatial.Vec{X: float64(c.column) + 0.5, Y: float64(c.row) + 0.5}.Scale(rules.Tile)
}

// newArena has 128 by 128 cells, or that many times the area.
func newArena(chasers, times int) *arena {
	cells := int(128 * math.Sqrt(float64(times)))
	side, ring := float64(cells)*rules.Tile, rules.HeroSpeed/(rules.HeroTurn*math.Pi/180)
	left, right := spatial.Vec{X: side / 4, Y: side / 2}, spatial.Vec{X: side * 3 / 4, Y: side / 2}
	a := &arena{Heroes: []hero{{left.X, left.Y - ring, 0}, {right.X, right.Y + ring, 180}}}

	var free []cell
	for row := range cells {
		line := make([]byte, cells)
		for column := range line {
			c := cell{column, row}
			fromRing := min(math.Abs(c.centre().Sub(left).Length()-ring), math.Abs(c.centre().Sub(right).Length()-ring))
			line[column] = '.'
			switch {
			case fromRing < 1.25*rules.Tile: // The heroes' way starts clear.
			case min(column, row) == 0 || max(column, row) == cells-1 || innerWall(c):
				line[column] = '#'
			default:
				free = append(free, c)
			}
		}
		a.Rows = append(a.Rows, string(line))
	}

	random := rand.New(rand.NewPCG(3, 4))
	random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	// Each chaser is wholly inside a cell of its own, so none starts in another or in a wall.
	jitter := func() float64 { return (random.Float64() - 0.5) * (rules.Tile - 2*rules.Radius - 1) }
	for _, c := range free[:chasers] {
		at := c.centre()
		a.Chasers = append(a.Chasers, chaser{at.X + jitter(), at.Y + jitter(), int(2 * at.X / side)})
	}
	// Shots start all over the map. One from a hero would end at once in its crowd, and never be in flight.
	for range 8192 {
		at, v := free[random.IntN(len(free))].centre(), spatial.Vec{X: rules.BulletSpeed}.Rotate(360*random.Float64())
		a.Shots = append(a.Shots, shot{at.X, at.Y, v.X, v.Y})
	}
	return a
}

// innerWall gives each block of 16 by 16 cells a pillar, and every other block a long wall, across or down.
func innerWall(c cell) bool {
	x, y, across, down := c.column%16, c.row%16, c.column/16%2, c.row/16%2
	switch {
	case x/2 == 2 && y/2 == 2:
		return true
	case across == 0 && down == 0:
		return y == 11 && x >= 3 && x < 14
	case across == 1 && down == 1:
		return x == 11 && y >= 3 && y < 14
	}
	return false
}

// solid counts all that is off the map as wall.
func (a *arena) solid(c cell) bool {
	return min(c.column, c.row) < 0 || max(c.column, c.row) >= len(a.Rows) || a.Rows[c.row][c.column] == '#'
}
