package gameplay_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
)

// hall is a walled square with a pillar in every eighth row and column.
func hall(cells int) string {
	rows := make([]string, cells)
	for y := range rows {
		for x := range cells {
			if x == 0 || y == 0 || x == cells-1 || y == cells-1 || x%8 < 2 && y%8 < 2 {
				rows[y] += "#"
			} else {
				rows[y] += "."
			}
		}
	}
	return room(rows)
}

// horde is a hall with circling targets t0, t1 and so on, and chasers that take them in turn.
func horde(cells, targets, chasers int) string {
	random, scene := rand.New(rand.NewPCG(1, 4)), []string{hall(cells)}
	place := func() string {
		return fmt.Sprintf(`"Transform": {"x": %d, "y": %d}`, random.IntN(cells/8)*128+33+random.IntN(78), random.IntN(cells/8)*128+33+random.IntN(78))
	}
	for i := range targets {
		scene = append(scene, fmt.Sprintf(`{"name": "t%d", "prefab": "thing", "components": {%s, "MoveForward": {"speed": 90, "turn": 40}}}`, i, place()))
	}
	for i := range chasers {
		scene = append(scene, fmt.Sprintf(`{"components": {%s, "Chaser": {"target": "t%d"}}}`, place(), i%targets))
	}
	return strings.Join(scene, ",")
}

func TestChasersHeadWhereNextSays(t *testing.T) {
	g := play(t, horde(32, 300, 600))
	paths, transforms := ecs.Shared[gameplay.PathMap](g.World), ecs.Of[spatial.Transform](g.World)
	g.step(1)
	chasers := ecs.NewQuery2[gameplay.Chaser, spatial.Transform](g.World)
	for range 30 {
		want := map[ecs.Entity]spatial.Velocity{}
		for e, c := range chasers.All() {
			way := paths.Next(c.B.Position(), transforms.Get(c.A.Target).Position()).Sub(c.B.Position()).Scale(ecs.TicksPerSecond)
			if way.Length() > c.A.Speed+1e-6 {
				way = way.Unit().Scale(c.A.Speed)
			}
			want[e] = spatial.Velocity(way)
		}
		g.step(1)
		for e, v := range want {
			equal(t, *ecs.Of[spatial.Velocity](g.World).Get(e), v)
		}
	}
}

func TestTargetsBeyondTheCapChangeNoResult(t *testing.T) {
	roomy, capped := play(t, horde(32, 20, 100)), play(t, horde(32, 20, 100))
	roomy.step(1)
	capped.step(1)
	if err := capped.World.Restore(capped.World.Snapshot()); err != nil {
		t.Fatal(err)
	}
	ecs.Shared[gameplay.PathMap](capped.World).LimitFields(3)
	roomy.step(100)
	capped.step(100)
	equal(t, capped.World.Hash(), roomy.World.Hash())
}

func TestAChaserAgainstAThinWallGoesRoundIt(t *testing.T) {
	// The wall takes up 4 pixels of the cell from 0 to 16, and the chaser touches it.
	for wall := 2; wall <= 14; wall += 2 {
		for _, side := range []int{-1, 1} {
			g := play(t, fmt.Sprintf(`{"prefab": "wall", "components": {"Transform": {"x": %d}, "Collider": {"width": 4, "height": 160}}},
				{"name": "hero", "components": {"Transform": {"x": %d}}},
				{"name": "imp", "components": {"Transform": {"x": %d}, "Collider": {"shape": "circle", "radius": 2}, "Chaser": {"target": "hero", "speed": 60}}}`,
				wall, -60*side, wall+4*side))
			g.step(270)
			near(t, g.at("imp").Sub(g.at("hero")).Length(), 0, 1e-6)
		}
	}
}

func TestChasersThatStartAgainstWallsOffTheGridArrive(t *testing.T) {
	for seed := range uint64(12) {
		random, scene, rocks := rand.New(rand.NewPCG(seed, 6)), []string{}, 16
		for i := range rocks {
			x, y, width, height := i%4*112+random.IntN(16), i/4*112+random.IntN(16), 2+2*random.IntN(28), 2+2*random.IntN(28)
			scene = append(scene, fmt.Sprintf(`{"prefab": "wall", "components": {"Transform": {"x": %d, "y": %d}, "Collider": {"width": %d, "height": %d}}}`, x, y, width, height))
			for j, side := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				scene = append(scene, fmt.Sprintf(`{"name": "c%d", "prefab": "thing", "components": {"Transform": {"x": %d, "y": %d}, "Chaser": {"target": "hero", "speed": 120}}}`,
					4*i+j, x+side[0]*(width/2+4), y+side[1]*(height/2+4)))
			}
		}
		g := play(t, strings.Join(scene, ",")+`, {"name": "hero", "components": {"Transform": {"x": 176, "y": 176}}}`)
		g.step(200)
		for i := range 4 * rocks {
			if at := g.at(fmt.Sprint("c", i)); at.Sub(g.at("hero")).Length() > 1e-6 {
				t.Errorf("seed %d: chaser %d is at %v", seed, i, at)
			}
		}
	}
}

func TestAChaserCutsTheCornerOnItsWayRoundAWall(t *testing.T) {
	g := play(t, `{"prefab": "wall", "components": {"Transform": {"x": 408, "y": -240}, "Collider": {"width": 16, "height": 800}}},
		{"prefab": "wall", "components": {"Transform": {"x": -100, "y": 400}}}, {"prefab": "wall", "components": {"Transform": {"x": 900, "y": 400}}},
		{"name": "hero", "components": {"Transform": {"x": 808, "y": 8}}},
		{"name": "imp", "prefab": "thing", "components": {"Transform": {"x": 8, "y": 8}, "Chaser": {"target": "hero", "speed": 60}}}`)
	// A taut string round the wall's end is 862 pixels, and a path in eight directions 933.
	g.step(890)
	near(t, g.at("imp").Sub(g.at("hero")).Length(), 0, 1e-6)
}

// A restored world checks every solid, where the other goes by the list of changes.
func TestEditsGiveTheSameMapAfterARestore(t *testing.T) {
	scene := horde(16, 2, 40)
	for i := range 6 {
		scene += fmt.Sprintf(`, {"name": "rock%d", "prefab": "wall", "components": {"Transform": {"x": 70, "y": 70}}}`, i)
	}
	steady, restored := play(t, scene), play(t, scene)
	random := rand.New(rand.NewPCG(5, 5))
	for tick := range 300 {
		rock := fmt.Sprint("rock", random.IntN(6))
		place := spatial.Transform{X: float64(random.IntN(256+tick) - tick/2), Y: float64(random.IntN(256)), Rotation: float64(random.IntN(3) * 20)}
		shape := []collision.Collider{
			{Shape: collision.Box, Width: 30, Height: 8, Solid: true}, {Shape: collision.Circle, Radius: 11, Solid: true}, {Shape: collision.Circle, Radius: 11},
		}[random.IntN(3)]
		if tick%3 == 0 {
			if err := restored.World.Restore(restored.World.Snapshot()); err != nil {
				t.Fatal(err)
			}
		}
		for _, g := range []*game{steady, restored} {
			*get[spatial.Transform](g, rock), *get[collision.Collider](g, rock) = place, shape
			g.World.Status().Changed = true
			g.step(1)
		}
		equal(t, restored.World.Hash(), steady.World.Hash())
	}
}

func TestARewindUndoesAnEditOfThePathMap(t *testing.T) {
	g := play(t, maze)
	g.step(5)
	before := g.World.Snapshot()
	g.step(50)
	want := g.World.Hash()
	g.fire("gate", gameplay.Destroy{})
	g.step(5)
	if err := g.World.Restore(before); err != nil {
		t.Fatal(err)
	}
	g.step(50)
	equal(t, g.World.Hash(), want)
}

func TestASolidThatMovesWithinItsCellsIsNoRebuild(t *testing.T) {
	g := play(t, maze)
	g.step(2)
	get[spatial.Transform](g, "gate").X++
	g.World.Status().Changed = true
	g.step(2)
	equal(t, ecs.Shared[gameplay.PathMap](g.World).Rebuilds, 1)
}

func TestChasersAllocateNothingInASteadyTick(t *testing.T) {
	g := play(t, horde(32, 3, 200))
	g.SetTrace(false)
	g.step(600)
	equal(t, testing.AllocsPerRun(1, func() {
		for range 100 {
			g.Tick()
		}
	}), 0.0)
}
