package gameplay_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
)

func TestTopDownIsNoFasterOnADiagonal(t *testing.T) {
	g := play(t, `{"name": "hero", "components": {"Transform": {}, "TopDown": {"speed": 60}}}`)
	g.Press("right")
	g.Press("down")
	g.step(60)
	near(t, g.at("hero").Length(), 60, 1e-9)
	near(t, g.at("hero").Angle(), 45, 1e-9)
}

func TestMoveForwardAndPatrol(t *testing.T) {
	g := play(t, `{"name": "ship", "components": {"Transform": {"rotation": 90}, "MoveForward": {"speed": 60}}},
		{"name": "lift", "components": {"Transform": {"x": 100}, "Patrol": {"points": [[30, 0]], "speed": 60, "pause": 0.25}}}`)
	g.step(45)
	equal(t, []spatial.Vec{g.at("ship"), g.at("lift")}, []spatial.Vec{{Y: 45}, {X: 130}})
	g.step(30)
	equal(t, g.at("lift"), spatial.Vec{X: 100})
}

// The hero stands on a ledge that ends at x = 20.
const ledge = `{"name": "hero", "prefab": "thing", "components": {"Transform": {}, "Platformer": {"speed": 60, "onJump": {"Heal": {}}}}},
	{"prefab": "wall", "components": {"Transform": {"y": 8}, "Collider": {"width": 40}}}`

func (g *game) jumps() int { return len(g.ticks(ecs.NoteFire, "Heal")) }

func TestAHeldJumpGoesHigher(t *testing.T) {
	height := func(held int) (top float64) {
		g := play(t, ledge)
		g.Press("jump")
		for tick := range 90 {
			if tick == held {
				g.Release("jump")
			}
			g.step(1)
			top = min(top, g.at("hero").Y)
		}
		equal(t, get[gameplay.Platformer](g, "hero").Grounded && g.jumps() == 1, true)
		return -top
	}
	near(t, height(100), 320*320/(2*900.0), 3)
	equal(t, height(2) < 30, true)
}

func TestCoyoteTime(t *testing.T) {
	for late, want := range map[int]int{0: 1, 4: 1, 7: 0} {
		g := play(t, ledge)
		g.Press("right")
		for g.step(1); get[gameplay.Platformer](g, "hero").Grounded; {
			g.step(1)
		}
		g.step(late)
		g.Tap("jump")
		g.step(2)
		g.Tap("jump") // There is no second jump in the air.
		g.step(3)
		equal(t, g.jumps(), want)
	}
}

func TestJumpBuffer(t *testing.T) {
	// A fall of 50 pixels takes 20 ticks.
	for pressedAt, want := range map[int]int{10: 0, 16: 1} {
		g := play(t, ledge)
		get[spatial.Transform](g, "hero").Y = -50
		g.step(pressedAt)
		g.Tap("jump")
		g.step(30)
		equal(t, g.jumps(), want)
	}
}

func TestASpringLaunchesAPlatformer(t *testing.T) {
	g := play(t, ledge)
	g.fire("hero", gameplay.SetVelocity{Y: new(-300.0)})
	g.step(20)
	near(t, g.at("hero").Y, -48, 3)
}

const maze = `{"name": "hero", "components": {"Transform": {"x": 100}}},
	{"name": "rat", "prefab": "thing", "components": {"Transform": {}, "Chaser": {"target": "hero", "speed": 120}}},
	{"name": "gate", "prefab": "wall", "components": {"Transform": {"x": 50}, "Collider": {"height": 120}}},
	{"prefab": "wall", "components": {"Transform": {"x": 10, "y": -56}, "Collider": {"width": 80}}},
	{"prefab": "wall", "components": {"Transform": {"x": 10, "y": 56}, "Collider": {"width": 80}}}`

func TestAChaserFindsItsWayOutOfADeadEnd(t *testing.T) {
	g := play(t, maze)
	g.step(240)
	near(t, g.at("rat").Sub(g.at("hero")).Length(), 0, 1e-6)
}

func TestThePathMapIsRebuiltOnlyWhenItsSolidsChange(t *testing.T) {
	g := play(t, maze)
	paths := ecs.Shared[gameplay.PathMap](g.World)
	from, goal := spatial.Vec{X: 24, Y: 8}, spatial.Vec{X: 100, Y: 8}
	g.fire("hero", gameplay.Spawn{Prefab: "moth"})
	g.step(100)
	equal(t, paths.Rebuilds, 1)
	equal(t, paths.Next(from, goal).X < from.X, true)
	g.fire("gate", gameplay.Destroy{})
	g.step(100)
	equal(t, paths.Rebuilds, 2)
	equal(t, paths.Next(from, goal).X > from.X, true)
	g.World.Fire(ecs.Entity{}, g.find("hero"), loadNext)
	g.step(100)
	equal(t, paths.Rebuilds, 0)
}

func TestThePathMapCopesWithAHugeWorld(t *testing.T) {
	g := play(t, maze+`, {"prefab": "wall", "components": {"Transform": {"x": 9000000, "y": -9000000}}}`)
	g.step(10)
	near(t, g.at("rat").X, 20, 1e-6)
}
