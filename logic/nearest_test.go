package logic_test

import (
	"fmt"
	"testing"
)

func foe(name string, x int) string {
	return fmt.Sprintf(`{"name": %q, "components": {"Transform": {"x": %d}, "Collider": {"shape": "circle", "radius": 2, "layer": "foe"}}}`, name, x)
}

func TestNearestFollowsEachChange(t *testing.T) {
	const look = `{"set": {"%s": "nearest('foe').Transform.x"}}`
	g := play(t, "", foe("near", 30), foe("tied", -30), foe("far", 90), named("gun", fires(`"Sequence": {"steps": [`+
		fmt.Sprintf(look, "a")+`, {"set": {"far.Transform.x": 10}}, `+fmt.Sprintf(look, "b")+
		`, {"wait": 0.1, "fire": {"Relay": {"to": "far", "fire": {"Destroy": {}}}}}, `+fmt.Sprintf(look, "coins")+`]}`)))
	g.Run(20)
	near(t, "of two as near, the older", counter(g, "a"), 30)
	near(t, "just after a Set", counter(g, "b"), 10)
	near(t, "after a death", counter(g, "coins"), 30)
}

func TestNearestKeepsToItsRangeAndSkipsSelf(t *testing.T) {
	g := play(t, "", foe("other", 30), named("me", `"Collider": {"shape": "circle", "radius": 2, "layer": "foe"},
		"Bind": {"a": "exists(nearest('foe', 29.9)) ? 1 : 0", "b": "nearest('foe', 30) == entity('other') ? 1 : 0"}`))
	for _, when := range []string{"as the scene is made", "in a tick"} {
		near(t, "out of range "+when, counter(g, "a"), 0)
		near(t, "just in range "+when, counter(g, "b"), 1)
		g.Run(1)
	}
}
