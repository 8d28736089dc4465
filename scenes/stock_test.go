package scenes_test

import (
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/gameplay"
)

func TestAcrossASwapCollidersWorkOnAndOldTimersDoNot(t *testing.T) {
	const box = `"Collider": {"shape": "box", "width": 8, "height": 8}`
	g, err := open(t, flint.NewWorld(1, nil), files{
		"prefabs": `"rat": {}`,
		"main.json": entities(
			`{"name": "hero", "components": {"Persistent": {}, "Transform": {}, "Velocity": {"x": 60}, "Health": {"points": 5}, `+box+`},
				"children": [{"name": "pet", "components": {"Transform": {"y": 50}, "Health": {"points": 5}, `+box+`}}]}`,
			`{"components": {"Transform": {}, `+box+`, "Trigger": {
				"onEnter": {"LoadScene": {"scene": "hall", "at": "mat"}}, "onExit": {"Damage": {"amount": 100}}}}}`,
			`{"components": {"Lifetime": {"seconds": 0.1}}}`,
			`{"components": {"Transform": {}, "Spawner": {"prefab": "rat", "minInterval": 0.4, "maxInterval": 0.4}}}`,
		),
		"hall.json": entities(
			`{"name": "mat", "components": {"Transform": {"x": 300}}}`,
			`{"components": {"Transform": {"x": 320}, "Collider": {"shape": "box", "width": 8, "height": 200}, "Trigger": {"onEnter": {"Damage": {"amount": 2}}}}}`,
			`{}`,
		),
	}.source())
	if err != nil {
		t.Fatal(err)
	}
	g.step(60)
	equal(t, "the hero's health", get[gameplay.Health](g, "hero").Points, 3)
	equal(t, "its child's", get[gameplay.Health](g, "hero/pet").Points, 3)
	equal(t, "entities", g.Len(), 5)
	equal(t, "errors", len(g.errors), 0)
}
