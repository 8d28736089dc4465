package logic_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
)

func TestNoEntityIsNotTheDefaultOfAField(t *testing.T) {
	g := play(t, `"shot": {"components": {"Timer": {"seconds": 0, "fire": {"Set": {"a": "a + 1"}}}}}`,
		named("tower", `"Weapon": {"prefab": "shot", "action": "", "cooldown": 9}, "Bind": {"self.Weapon.target": "nearest('foe', 50)", "b": "self.Weapon.target == nearest('foe', 50) ? 1 : 0"}`),
		named("zapper", fires(`"Destroy": {"target": {"expression": "nearest('foe', 50)"}}`)),
		`{"name": "foe", "components": {"Transform": {"x": 90}, "Velocity": {"x": -60}, "Collider": {"shape": "circle", "radius": 1, "layer": "foe"}}}`)
	g.Run(30)
	equal(t, "shots with nobody near", counter(g, "a"), 0)
	equal(t, "the field equals none", counter(g, "b"), 1)
	equal(t, "the zapper lives", g.World.Alive(g.World.Find("zapper")), true)
	g.Run(30)
	equal(t, "shots with a foe near", counter(g, "a"), 1)

	g = play(t, `"shot": {}`, named("tower", `"Weapon": {"prefab": "shot", "target": {"expression": "nearest('foe')"}}, `+fires(`"Set": {"self.Weapon.target": null}`)))
	equal(t, "the target is empty at first", onescene.Get[gameplay.Weapon](g, "tower").Target.IsZero(), false)
	g.Run(3)
	equal(t, "null empties it", onescene.Get[gameplay.Weapon](g, "tower").Target.IsZero(), true)
}

func TestAStateKeepsTheFieldsThatHaveAResult(t *testing.T) {
	source := game("", named("cart", `"Vars": {"foe": null}, "States": {"start": "go", "states": {"go": {"components": {"Velocity": {"x": "self.foe.speed", "y": 60}}}}}`)).Options()
	source.Trace = true
	g, err := flint.New(t.Context(), source)
	ok(t, err)
	defer g.Close()
	equal(t, "its velocity", *ecs.Of[spatial.Velocity](g.World).Get(g.World.Find("cart")), spatial.Velocity{Y: 60})
	var story []string
	for _, e := range g.Events() {
		story = append(story, e.What())
	}
	equal(t, "the first scene's trace", strings.Join(story, "\n"),
		"cart goes into the state go, as it starts\nVelocity on cart is dropped: \"self.foe.speed\" is not there, so its x is left as it was")
}
