package ldtk_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/flintecs/flint/input"
)

const hero = `"Hero": {"components": {"Collider": {"layer": "hero"}, "TopDown": {"speed": 60}, "Persistent": {}}}`

func (g *game) number(path string) float64 {
	g.t.Helper()
	x, err := strconv.ParseFloat(g.get(path), 64)
	ok(g.t, err)
	return x
}

func TestWalkingOverAnEdgeKeepsThePlaceInTheWorld(t *testing.T) {
	corners := map[string][2]float64{"A": {-100, 200}, "Upper": {-36, 170}, "Lower": {-36, 234}, "Cellar": {-36, 170}}
	p := project(
		level("A", -100, 200, things(entity("Hero", 50, 30))), level("Cellar", -36, 170).with(obj{"worldDepth": -1}),
		level("Upper", -36, 170), level("Lower", -36, 234))
	for _, section := range []string{`"neighbours": ["hero"]`, `"neighbors": "hero", "remember": true`} {
		g := gameOf(p, section, hero).start(t)
		place := func() (x, y float64) {
			corner := corners[g.Scenes.Scene()]
			return corner[0] + g.number("Hero.Transform.x"), corner[1] + g.number("Hero.Transform.y")
		}
		// Each turn comes at once, while the hero is still astride the edge.
		for _, leg := range [][2]string{{"right", "Upper"}, {"left", "A"}, {"right", "Upper"}, {"down", "Lower"}, {"left", "A"}} {
			input.Of(g.World).Press(leg[0])
			for ticks := 0; g.Scenes.Scene() != leg[1]; ticks++ {
				x0, y0 := place()
				g.step(1)
				if x, y := place(); math.Hypot(x-x0, y-y0) > 1.001 || ticks > 60 {
					t.Fatalf("with %s, going %s: from %v, %v to %v, %v in %s", section, leg[0], x0, y0, x, y, g.Scenes.Scene())
				}
			}
			input.Of(g.World).Release(leg[0])
		}
	}
}

func TestOnlyTheLayersThatAreAskedForTravel(t *testing.T) {
	p := project(level("A", 0, 0, things(entity("Hero", 50, 30))), level("B", 64, 0))
	for _, section := range []string{"", `"neighbours": ["ghost"]`} {
		g := gameOf(p, section, hero).start(t)
		input.Of(g.World).Press("right")
		if g.step(40); g.Scenes.Scene() != "A" || g.number("Hero.Transform.x") < 80 {
			t.Errorf("with %q the hero is at %s in %s", section, g.get("Hero.Transform"), g.Scenes.Scene())
		}
	}
}

func TestEachWorldHasItsOwnNeighbours(t *testing.T) {
	p := project().with(obj{"worldLayout": nil, "worlds": []obj{
		{"identifier": "Free", "worldLayout": "Free", "levels": []obj{level("B", 0, 64)}},
		{"identifier": "Tower", "worldLayout": "LinearVertical", "levels": []obj{
			level("A", -1, -1, things(entity("Hero", 20, 50))), level("B", -1, -1, things(entity("Hero", 0, 0))),
		}},
	}})
	g := gameOf(p, `"neighbours": ["hero"]`, `"Hero": {"components": {"Collider": {"layer": "hero"}, "TopDown": {"speed": 60}}}`).start(t)
	g.walk("down", "Tower_B")
	if g.has("Hero.Transform.x=20"); g.number("Hero.Transform.y") > 4 {
		t.Errorf("the hero came in at %s", g.get("Hero.Transform"))
	}
}

func TestALevelThatASceneIncludesIsStillANeighbour(t *testing.T) {
	f := gameOf(project(level("A", 0, 0, things(entity("Hero", 50, 30))), level("B", 64, 0)), `"neighbours": ["hero"], "include": "ui/hud.json"`, hero)
	f["game.json"] = `{"scenes": {"boss": "boss.json"},` + f["game.json"][1:]
	f["boss.json"] = `{"include": [{"file": "world.ldtk#B", "prefix": false}], "entities": [{"name": "boss"}]}`
	f["ui/hud.json"] = `{"ui": [{"name": "hud", "components": {"Text": {"text": "hi"}}}]}`
	g := f.start(t)
	g.has(`hud.Text.text="hi"`)
	g.walk("right", "boss")
	g.has("hud=", "Hero.Transform.y=30")
}
