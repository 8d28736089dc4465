package main

import (
	"fmt"
	"math"

	"github.com/flintecs/flint/spatial"
)

// sighting is what a side of the horde shows of itself between rounds.
type sighting struct {
	Heroes  []hero
	Chasers []chaser
	// Hits counts the bullets that have struck a chaser so far.
	Hits int
}

// survey keeps the worst of a side's sightings. Every side is judged by this one code, and as circles.
type survey struct {
	arena *arena
	look  func() sighting

	first, last sighting
	// deepest is a share of a chaser's width.
	deepest           float64
	inWalls, touching int
}

// newSurvey counts hits and the heroes' way from now.
func newSurvey(a *arena, look func() sighting) *survey {
	return &survey{arena: a, look: look, first: look()}
}

func (s *survey) take() {
	s.last = s.look()
	width, inWalls := 2*rules.Radius, 0
	byCell, touches := map[cell][]int{}, map[int]bool{}
	for i, c := range s.last.Chasers {
		home, inWall := cell{int(math.Floor(c.X / rules.Tile)), int(math.Floor(c.Y / rules.Tile))}, false
		// A cell is wider than a chaser, so the nine round it hold all that it can touch.
		for k := range 9 {
			near := cell{home.column + k%3 - 1, home.row + k/3 - 1}
			inWall = inWall || s.arena.solid(near) && reaches(c, near)
			for _, j := range byCell[near] {
				other := s.last.Chasers[j]
				apart := math.Hypot(c.X-other.X, c.Y-other.Y)
				s.deepest = max(s.deepest, 1-apart/width)
				if apart < 1.05*width {
					touches[i], touches[j] = true, true
				}
			}
		}
		byCell[home] = append(byCell[home], i)
		if inWall {
			inWalls++
		}
	}
	s.inWalls, s.touching = max(s.inWalls, inWalls), len(touches)
}

// reaches allows for the rounding of a chaser that rests against the cell.
func reaches(c chaser, wall cell) bool {
	const slack = 0.01
	d := spatial.Vec{X: c.X, Y: c.Y}.Sub(wall.centre())
	return math.Hypot(max(math.Abs(d.X)-rules.Tile/2, 0), max(math.Abs(d.Y)-rules.Tile/2, 0)) < rules.Radius-slack
}

func (s *survey) hits() int { return s.last.Hits - s.first.Hits }

func (s *survey) String() string {
	moved := func(i int) float64 {
		return math.Hypot(s.last.Heroes[i].X-s.first.Heroes[i].X, s.last.Heroes[i].Y-s.first.Heroes[i].Y)
	}
	return fmt.Sprintf("%d hits, a deepest overlap of %.0f%% and %d in a wall; at the end %d touched another, and the heroes had moved %.0f and %.0f pixels",
		s.hits(), 100*s.deepest, s.inWalls, s.touching, moved(0), moved(1))
}

// worked is what every side must show.
func (s *survey) worked(name string) error {
	if s.hits() == 0 || len(s.last.Chasers) != len(s.arena.Chasers) {
		return fmt.Errorf("%s did not do the work: %d of %d chasers are left, with %v", name, len(s.last.Chasers), len(s.arena.Chasers), s)
	}
	return nil
}

// sound is what Flint must show: also that it kept the promises of Body. A NaN fails it.
func (s *survey) sound(name string) error {
	if s.deepest <= 0.3 && s.inWalls == 0 {
		return s.worked(name)
	}
	return fmt.Errorf("%s may overlap by 30%% and have none in a wall, but had %v", name, s)
}
