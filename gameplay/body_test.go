package gameplay_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const (
	longFloor = `{"prefab": "wall", "components": {"Transform": {"y": 8}, "Collider": {"width": 2000, "height": 16}}}`
	runner    = `{"name": "hero", "components": {"Transform": {"x": %v, "y": %v}, "Collider": {"shape": "box", "width": 10, "height": 12}, "Platformer": {}, "Body": {}}}`
	crate     = `{"name": %q, "components": {"Transform": {"x": %v, "y": %v}, "Collider": {"shape": "box", "width": 16, "height": 16},
		"Body": {"gravity": [0, 900], "drag": 1200}}}`
)

func scene(parts ...string) string { return strings.Join(parts, ", ") }

func TestAPlatformerStandsOnACrateAndJumpsOffIt(t *testing.T) {
	g := play(t, scene(longFloor, fmt.Sprintf(crate, "low", 0, -8), fmt.Sprintf(crate, "high", 3, -30), fmt.Sprintf(runner, 0, -150)))
	g.step(90)
	for range 5 {
		g.step(1)
		near(t, g.at("hero").Y, -38, 1e-9)
		equal(t, get[gameplay.Platformer](g, "hero").Grounded, true)
	}
	g.Press("jump")
	g.step(21)
	near(t, g.at("hero").Y, -38-320*320/1800.0, 3)
	near(t, g.at("high").Y, -24, 1e-9)
}

func TestAPlatformerPushesACrateWithAnotherOnIt(t *testing.T) {
	g := play(t, scene(longFloor, fmt.Sprintf(crate, "low", 20, -8), fmt.Sprintf(crate, "high", 22, -24), fmt.Sprintf(runner, 0, -6),
		`{"prefab": "wall", "components": {"Transform": {"x": 104, "y": -4}}}`))
	g.Press("right")
	for range 200 {
		g.step(1)
		near(t, g.at("high").X-g.at("low").X, 2, 1e-6)
		equal(t, get[gameplay.Platformer](g, "hero").Grounded, true)
	}
	near(t, g.at("low").X, 92, 1e-6)
	near(t, g.at("hero").X, 79, 1e-6)
	g.Press("jump")
	g.step(10)
	near(t, g.at("hero").Y, -48, 3)
}

func TestAPlatformerRunsFromALedgeOverCrates(t *testing.T) {
	parts := []string{longFloor, fmt.Sprintf(runner, -20, -22)}
	for i, x := range []int{-58, 114} {
		parts = append(parts, fmt.Sprintf(`{"prefab": "wall", "components": {"Transform": {"x": %d, "y": -8}, "Collider": {"width": 100, "height": 16}}}`, x-i*8))
	}
	for i := range 4 {
		parts = append(parts, fmt.Sprintf(crate, fmt.Sprint("crate", i), 16*i, -8))
	}
	g := play(t, scene(parts...))
	g.Press("right")
	g.step(60)
	near(t, g.at("hero").X, 90, 1e-6)
	near(t, g.at("hero").Y, -22, 1e-6)
	near(t, g.at("crate2").X, 32, 1e-6)
}

func TestAPlatformerOnACrateRidesALiftAndCanJump(t *testing.T) {
	g := play(t, scene(`{"name": "lift", "prefab": "wall", "components": {"Transform": {"y": 4}, "Collider": {"width": 60},
		"Patrol": {"points": [[0, -60], [80, 20]], "speed": 100}}}`, fmt.Sprintf(crate, "crate", 0, -8), fmt.Sprintf(runner, 2, -22)))
	for range 200 {
		g.step(1)
		near(t, g.at("hero").Sub(g.at("lift")).Sub(spatial.Vec{X: 2, Y: -26}).Length(), 0, 1e-6)
		equal(t, get[gameplay.Platformer](g, "hero").Grounded, true)
	}
}

func TestAPlatformerPushesACrateUpASlope(t *testing.T) {
	g := play(t, scene(longFloor, fmt.Sprintf(runner, 0, -6), fmt.Sprintf(crate, "crate", 20, -8),
		`{"components": {"Transform": {"x": 50}, "Collider": {"shape": "polygon", "points": [[0, 0], [100, -40], [400, -40], [400, 0]], "solid": true}}}`))
	g.Press("right")
	for range 180 {
		if g.step(1); g.at("crate").X-g.at("hero").X < 12.5 || !get[gameplay.Platformer](g, "hero").Grounded {
			t.Fatalf("in tick %d the hero is at %v, and the crate at %v", g.World.Now(), g.at("hero"), g.at("crate"))
		}
	}
	near(t, g.at("crate").Y, -48, 1e-6)
}

func TestAnImpulseMindsTheMass(t *testing.T) {
	g := play(t, `{"name": "crate", "components": {"Transform": {}, "Body": {"mass": 4}}}, {"name": "post", "components": {"Transform": {}, "Body": {"mass": 0}}}`)
	g.fire("crate", gameplay.Impulse{X: 100})
	g.fire("post", gameplay.Impulse{X: 100})
	g.step(2)
	equal(t, *get[spatial.Velocity](g, "crate"), spatial.Velocity{X: 25})
	equal(t, *get[spatial.Velocity](g, "post"), spatial.Velocity{})
	equal(t, g.ticks(ecs.NoteDrop, "Impulse"), []int{1})
}

const bricks = `{"name": "map", "components": {"Transform": {"x": 100}, "Tilemap": {"left": -1, "rows": ["######", "######"],
	"legend": {"#": {"color": "red", "solid": true}}}}}`

func TestAHitTellsItsNormalSpeedAndCell(t *testing.T) {
	g := play(t, bricks+`, {"name": "ball", "components": {"Transform": {"x": 140, "y": 50}, "Velocity": {"x": 30, "y": -120}, "Collider": {"shape": "circle", "radius": 3},
		"Vars": {"normal": 0, "speed": 0, "column": 0, "row": 0}, "Body": {"bounce": 1, "onHit": {"SetTile": {}, "Set": {
			"self.normal": "event.normal.y", "self.speed": "event.speed", "self.column": "event.cell.x", "self.row": "event.cell.y"}}}}}`)
	space := collision.SpaceOf(g.World)
	cast := func() collision.Cell {
		return space.CastRay(nil, spatial.Vec{X: 140, Y: 50}, spatial.Vec{X: 140, Y: 0}, collision.Filter{SolidsOnly: true})[0].Cell
	}
	equal(t, cast(), collision.Cell{Tilemap: g.find("map"), Column: 2, Row: 1})
	g.step(9)
	if state := string(g.State()); !strings.Contains(strings.Join(strings.Fields(state), ""), `"normal":1,"speed":120,"column":2,"row":1`) {
		t.Fatal(state)
	}
	equal(t, cast(), collision.Cell{Tilemap: g.find("map"), Column: 2, Row: 0})
	equal(t, *get[spatial.Velocity](g, "ball"), spatial.Velocity{X: 30, Y: 120})
}

func TestABulletBreaksTheTileThatItHits(t *testing.T) {
	g := play(t, bricks+`, {"prefab": "shot", "components": {"Transform": {"x": 20, "y": 8}, "Velocity": {"x": 900}, "Bullet": {"onHit": {"SetTile": {}}}}}`)
	g.step(8)
	hits := collision.SpaceOf(g.World).CastRay(nil, spatial.Vec{Y: 8}, spatial.Vec{X: 200, Y: 8}, collision.Filter{})
	equal(t, hits[0].At.X, 100.0)
}

func TestADrillGoesThroughAWall(t *testing.T) {
	g := play(t, bricks+`, {"name": "drill", "components": {"Transform": {"x": 60, "y": 16}, "MoveForward": {}, "Collider": {"shape": "box", "width": 8, "height": 8},
		"Body": {"onHit": {"SetTile": {}}}}}`)
	if g.step(180); g.at("drill").X < 200 {
		t.Errorf("it is stuck at %v", g.at("drill"))
	}
}

func TestAnEditUnderARunnerIsNoNewContact(t *testing.T) {
	g := play(t, bricks+`, {"name": "puck", "components": {"Transform": {"x": 90, "y": -5}, "Velocity": {"x": 60}, "Collider": {"shape": "box", "width": 8, "height": 8},
		"Body": {"gravity": [0, 900], "onHit": {"ChangeCounter": {"counter": "keys"}}}}}`)
	for _, column := range []int{4, 1, 2} {
		g.step(15)
		view.Of(g.World).SetTile(g.find("map"), column, 1, 0)
	}
	g.step(30)
	equal(t, gameplay.CountersOf(g.World).Get("keys"), 1.0)
}

func TestAContactOutlastsAnOverlay(t *testing.T) {
	g := play(t, longFloor+`, {"name": "puck", "components": {"Transform": {"y": -5}, "Collider": {"shape": "box", "width": 8, "height": 8},
		"Body": {"gravity": [0, 900], "onHit": {"ChangeCounter": {"counter": "keys"}}}}}`)
	g.step(10)
	g.World.Freeze(nil)
	g.step(10)
	g.World.Thaw()
	g.step(10)
	equal(t, gameplay.CountersOf(g.World).Get("keys"), 1.0)
}

func TestChasersCrowdThroughADoorOfOneTile(t *testing.T) {
	crowdThroughADoor(t, 60, 5, 1800)
	crowdThroughADoor(t, 40, 6, 3000)
}

func crowdThroughADoor(t *testing.T, count int, radius float64, ticks int) {
	t.Helper()
	open := `"#` + strings.Repeat(".", 12) + `#", `
	parts := []string{`{"components": {"Transform": {}, "Tilemap": {"legend": {"#": {"color": "gray", "solid": true}},
		"rows": ["##############", ` + strings.Repeat(open, 8) + `"######.#######", ` + strings.Repeat(open, 12) + `"##############"]}}}`,
		`{"name": "hero", "components": {"Transform": {"x": 60, "y": 330}}}`}
	for i := range count {
		parts = append(parts, fmt.Sprintf(`{"name": "imp%d", "components": {"Transform": {"x": 100, "y": 50}, "Collider": {"shape": "circle", "radius": %v},
			"Body": {}, "Chaser": {"target": "hero"}}}`, i, radius))
	}
	g := play(t, scene(parts...))
	g.step(ticks)
	for i := range count {
		at, apart := g.at(fmt.Sprint("imp", i)), math.Inf(1)
		for j := range i {
			apart = min(apart, g.at(fmt.Sprint("imp", j)).Sub(at).Length())
		}
		if at.Y < 160 || apart < 1.4*radius {
			t.Fatalf("one is at %v, and %v from another", at, apart)
		}
	}
}
