package gameplay_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
)

// The corridor runs down from y = 32, between x = 48 and 64.
var corridor = room([]string{".......", ".......", "###.###", "###.###", "###.###", "###.###", "###.###"})

var heroShapes = []string{`"shape": "box", "width": 16, "height": 16`, `"shape": "circle", "radius": 8`}

func nudged(shape string, x, y, nudge float64) string {
	return fmt.Sprintf(`, {"name": "hero", "components": {"Transform": {"x": %v, "y": %v}, "Collider": {%s},
		"TopDown": {"speed": 60, "nudge": %v}, "Weapon": {"prefab": "shot"}}}`, x, y, shape, nudge)
}

func TestANudgeFindsACorridorOfTheBodysWidth(t *testing.T) {
	for _, shape := range heroShapes {
		for _, x := range []float64{50, 51.3, 55.9, 56, 58.77, 62} {
			g := play(t, corridor+nudged(shape, x, 20.4, 6))
			g.Press("down")
			for range 50 {
				before := g.at("hero")
				g.step(1)
				near(t, g.at("hero").X, before.X, 1+1e-9)
				equal(t, get[gameplay.Weapon](g, "hero").Heading, spatial.Vec{Y: 1})
			}
			near(t, g.at("hero").X, 56, 1e-9)
			near(t, g.at("hero").Y, 67, 4)
		}
	}
}

func TestANudgeGoesNoFurtherThanItsLimit(t *testing.T) {
	for nudge, x := range map[float64]float64{0: 55, 6: 49.9} {
		g := play(t, corridor+nudged(heroShapes[0], x, 20, nudge))
		g.Press("down")
		g.step(30)
		equal(t, g.at("hero"), spatial.Vec{X: x, Y: 24})
	}
}

func TestANudgeLeavesABodyStillAgainstAFlatWall(t *testing.T) {
	const tiles = `{"prefab": "wall", "components": {"Transform": {"x": 20, "y": -8}}}, {"prefab": "wall", "components": {"Transform": {"x": 20}}},
		{"prefab": "wall", "components": {"Transform": {"x": 20, "y": 8}}}`
	for _, shape := range heroShapes {
		g := play(t, tiles+nudged(shape, 0, 1, 12))
		g.Press("right")
		for range 30 {
			g.step(1)
			near(t, g.at("hero").Y, 1, 1e-9)
		}
		near(t, g.at("hero").X, 8, 1e-9)
	}
}

func TestADiagonalDropsIntoACorridor(t *testing.T) {
	for _, shape := range heroShapes {
		for key, starts := range map[string][]float64{"right": {20, 30.3, 41.77, 56}, "left": {90, 71.1, 56}} {
			for _, x := range starts {
				g := play(t, corridor+nudged(shape, x, 24, 4))
				g.Press("down")
				g.Press(key)
				g.step(90)
				near(t, g.at("hero").X, 56, 1e-9)
				near(t, g.at("hero").Y, 24+90*math.Sqrt(0.5)-math.Abs(x-56), 6)
			}
		}
	}
}

func TestADiagonalTurnsOffAtACrossing(t *testing.T) {
	for _, shape := range heroShapes {
		g := play(t, room([]string{"###.###", ".......", "###.###", "###.###", "###.###"})+nudged(shape, 30.2, 24, 4))
		g.Press("down")
		g.Press("right")
		g.step(80)
		near(t, g.at("hero").X, 56, 1e-9)
		near(t, g.at("hero").Y, 55, 4)
	}
}

func TestOnlyWhatWouldBlockABodyNudgesIt(t *testing.T) {
	for _, c := range []struct {
		body, solid, key string
		y, wantX         float64
	}{
		{``, `"layer": "rock"`, "down", -20, 12},
		{`, "blockedBy": ["rock"]`, `"layer": "rock"`, "down", -20, 12},
		{`, "blockedBy": ["water"]`, `"layer": "rock"`, "down", -20, 9},
		{`, "blockedBy": []`, `"layer": "rock"`, "down", -20, 9},
		{``, `"oneWay": true`, "down", -20, 12},
		{``, `"oneWay": true`, "up", 20, 9},
		{`, "dropThrough": true`, `"oneWay": true`, "down", -20, 9},
	} {
		for _, shape := range heroShapes {
			g := play(t, `{"prefab": "wall", "components": {"Transform": {}, "Collider": {`+c.solid+`}}}`+nudged(shape+c.body, 9, c.y, 4))
			g.Press(c.key)
			g.step(40)
			near(t, g.at("hero").X, c.wantX, 1) // A one-way solid lets go of a circle short of its edge.
			near(t, g.at("hero").Y, -c.y, 3)
		}
	}
}

func TestAStickThatIsALittleOffStillGetsRoundACorner(t *testing.T) {
	for _, shape := range heroShapes {
		for _, drift := range []float64{-0.2, 0.2} {
			g := play(t, corridor+nudged(shape, 53, 23, 6))
			g.SetAxis("moveX", drift)
			g.SetAxis("moveY", 0.9)
			g.step(50)
			near(t, g.at("hero").X, 56, 1e-9)
			near(t, g.at("hero").Y, 66, 3)
		}
	}
}
