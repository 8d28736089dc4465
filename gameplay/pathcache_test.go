package gameplay

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flintecs/flint/spatial"
)

// randomMap has cells of 16 pixels from the origin, and about percent of them blocked.
func randomMap(random *rand.Rand, width, height, percent int) *PathMap {
	m := &PathMap{cellSize: 16, width: width, height: height, blocked: make([]uint8, width*height)}
	for y := 1; y < height-1; y++ {
		for x := 1; x < width-1; x++ {
			m.setBlocked(x, y, random.IntN(100) < percent)
		}
	}
	return m
}

// randomPoint may be a little beyond the map.
func randomPoint(random *rand.Rand, m *PathMap) spatial.Vec {
	return spatial.Vec{X: float64(random.IntN(m.width*16+40) - 20), Y: float64(random.IntN(m.height*16+40) - 20)}
}

func TestAnEditedMapAnswersAsAFreshOne(t *testing.T) {
	for seed := range uint64(120) {
		random, percent := rand.New(rand.NewPCG(seed, 2)), int(seed%40)
		m := randomMap(random, 6+random.IntN(70), 6+random.IntN(16), percent)
		if seed%3 == 0 {
			m.cached().maxFields = 1
		}
		goals := [...]spatial.Vec{randomPoint(random, m), randomPoint(random, m), randomPoint(random, m)}
		for round := range 60 {
			for range 1 + random.IntN(3) {
				m.setBlocked(1+random.IntN(m.width-2), 1+random.IntN(m.height-2), random.IntN(100) < percent+5)
			}
			if m.cached().beginTick(); random.IntN(10) == 0 {
				goals[0] = randomPoint(random, m)
			}
			fresh := &PathMap{cellSize: 16, width: m.width, height: m.height, blocked: slices.Clone(m.blocked)}
			// Few questions leave the searches unfinished for the next edit.
			for range 1 + round*round/60 {
				from, goal := randomPoint(random, m), goals[random.IntN(len(goals))]
				if got, want := m.Next(from, goal), fresh.Next(from, goal); got != want {
					t.Fatalf("seed %d, round %d: from %v to %v it heads for %v, want %v", seed, round, from, goal, got, want)
				}
			}
		}
	}
}

func TestShadowCastingAgreesWithSingleLinesOfSight(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 3))
		m := randomMap(random, 4+random.IntN(130), 4+random.IntN(30), int(seed%12))
		c, goalX, goalY := m.cached(), random.IntN(m.width), random.IntN(m.height)
		f := c.fieldFor(c.cell(goalX, goalY))
		for y := range m.height {
			for x := range m.width {
				want := c.sees(m.inCells(m.centre(x, y)), m.inCells(m.centre(goalX, goalY)))
				if got := f.ways[c.cell(x, y)] != unknown; got != want {
					t.Fatalf("seed %d: (%d, %d) sees (%d, %d): %v, want %v", seed, x, y, goalX, goalY, got, want)
				}
			}
		}
	}
}

func TestASearchGoesOnlyAsFarAsItIsAsked(t *testing.T) {
	m := randomMap(rand.New(rand.NewPCG(1, 1)), 100, 100, 0)
	m.setBlocked(52, 50, true)
	m.Next(m.centre(3, 20), m.centre(50, 50))
	f := m.cache.fields[0]
	if f.searching {
		t.Error("it searched for a goal in sight")
	}
	if m.Next(m.centre(54, 50), m.centre(50, 50)); f.level != 6 {
		t.Errorf("it searched %d steps out, want 6", f.level)
	}
}

func TestFieldsAreKeptWhileInUseAndThenReused(t *testing.T) {
	m := randomMap(rand.New(rand.NewPCG(1, 1)), 60, 60, 0)
	for tick := range 50 {
		m.cached().beginTick()
		for target := range 30 {
			m.Next(m.centre(59, 59), m.centre(tick/5, target))
		}
	}
	if got := len(m.cache.fields); got != 60 {
		t.Errorf("30 targets that move together took %d fields, want 60", got)
	}
}
