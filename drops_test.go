package flint_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/onescene"
)

func TestAFiringThatCanHaveNoEffectIsADrop(t *testing.T) {
	const burning = `"OnFire": {"intensity": 2}, `
	for _, c := range []struct{ has, fire, component, reason string }{
		{``, `"Damage": {}`, "Damage", "no Health"},
		{`"Health": {}, `, `"Damage": {"amount": 0}`, "Damage", "amount is 0"},
		{``, `"Heal": {}`, "Heal", "no Health"},
		{`"Health": {}, `, `"Heal": {"amount": 0}`, "Heal", "amount is 0"},
		{`"Health": {"max": 1}, `, `"Heal": {}`, "Heal", "at its max"},
		{``, `"Extinguish": {}`, "Extinguish", "not on fire"},
		{burning, `"Extinguish": {}`, "Extinguish", "not Flammable"},
		{burning + `"Flammable": {}, `, `"Extinguish": {"amount": 0}`, "Extinguish", "amount is 0"},
		{burning + `"Flammable": {}, `, `"SetEnabled": {"enabled": false}, "Relay": {"fire": {"Extinguish": {}}}`, "Extinguish", "disabled"},
		{burning, `"Ignite": {}`, "Ignite", "already burns"},
		{``, `"Relay": {"to": "bare", "fire": {"Ignite": {}}}`, "Ignite", "not an instance"},
		{``, `"SetVelocity": {"x": 1}`, "SetVelocity", "no Velocity"},
		{``, `"Transition": {"to": "bare"}`, "Transition", "no Transform"},
		{``, `"Relay": {"to": "parent/child", "fire": {"Transition": {"x": 1, "y": 1}}}`, "Transition", "a child"},
		{``, `"Spawn": {"prefab": "thing", "at": "bare"}`, "Spawn", "no Transform"},
		{``, `"Spawn": {"prefab": "thing", "at": "doomed"}`, "Spawn", "gone"},
		{``, `"Destroy": {"target": "doomed"}`, "Destroy", "gone"},
		{``, `"SetEnabled": {"target": "doomed"}`, "SetEnabled", "gone"},
		{``, `"Relay": {}`, "Relay", "nothing to fire"},
		{``, `"Relay": {"to": "doomed", "fire": {"Damage": {}}}`, "Damage", "dead"},
		{``, `"Relay": {"to": "bare", "fire": {"Relay": {"fire": {"Burst": {}}}}}`, "Burst", "Transform"},
		{``, `"Shake": [{"strength": 9}, {"strength": 1}]`, "Shake", "stronger"},
		{``, `"SetVolume": {}`, "SetVolume", "none of"},
		{``, `"PlayAnimation": {"name": "walk"}`, "PlayAnimation", "no clip"},
		{``, `"CloseOverlay": {}`, "CloseOverlay", "no overlay"},
		{``, `"OpenOverlay": {"scene": "menu"}`, "CloseOverlay", "another one"},
		{``, `"OpenOverlay": {"scene": "menu"}, "LoadScene": {"scene": "next"}`, "OpenOverlay", "asked for first"},
		{``, `"LoadScene": {"scene": "next", "at": "door"}`, "LoadScene.at", "not in the new scene"},
		{``, `"DeleteSave": {}`, "DeleteSave", "empty"},
		{``, `"SaveGame": {}, "LoadGame": [{}, {"slot": "other"}]`, "LoadGame", "fired first"},
	} {
		game := onescene.Game{Prefabs: `"thing": {"components": {"Transform": {}}}`, Scenes: map[string]string{
			"main": `{"entities": [{"name": "bare"}, {"name": "doomed", "components": {"Transform": {}, "Lifetime": {"seconds": 0}}},
				{"name": "parent", "components": {"Transform": {}, "Animator": {"clips": {"walk": {"frames": [0]}}}}, "children": [{"name": "child"}]},
				{"name": "it", "prefab": "thing", "components": {` + c.has + `"Timer": {"seconds": 0.05, "fire": {` + c.fire + `}}}}]}`,
			"menu": `{"entities": [{"components": {"Timer": {"seconds": 0, "fire": {"CloseOverlay": {}}}}},
				{"components": {"Timer": {"seconds": 0, "fire": {"CloseOverlay": {}}}}}]}`,
			"next": `{"entities": [{"name": "door", "components": {"Transform": {}}}]}`,
		}}.Start(t)
		game.SetTrace(true)
		game.Run(8)
		if !slices.ContainsFunc(game.Events(), func(e flint.Event) bool {
			return e.Type == ecs.NoteDrop && e.Component == c.component && strings.Contains(e.Reason, c.reason)
		}) {
			t.Errorf("%s%s: no drop of %s with %q in %v", c.has, c.fire, c.component, c.reason, game.Events())
		}
	}
}
