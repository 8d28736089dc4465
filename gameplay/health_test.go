package gameplay_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

func TestCheckWarnsOfAFiringThatDiesWithItsReceiver(t *testing.T) {
	type Score struct{ Points int }
	source := scenes.FromFS(fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "main", "scenes": {"main": "main.json"}, "prefabs": {
			"foe": {"components": {"Health": {"onDamage": {"Score": {}}, "onDeath": {"Shake": {}, "Score": {}}}}}}}`)},
		"main.json": {Data: []byte(`{"entities": [{"prefab": "foe"}, {"prefab": "foe"}]}`)},
	})
	warnings := func(rules ecs.FireRules[Score]) scenes.Faults {
		w := flint.NewWorld(1, func(w *ecs.World) {
			scenes.RegisterSingleFire(w, Score{})
			ecs.RegisterSingleFire(w, rules)
		})
		defer w.Close()
		report := scenes.Check(t.Context(), w, source, "game.json")
		if err := report.Err(); err != nil {
			t.Fatal(err)
		}
		return report.Warnings
	}

	got := warnings(ecs.FireRules[Score]{})
	if len(got) != 1 || !strings.Contains(got.Error(), "prefabs.foe.components.Health.onDeath.Score: Score is dropped") {
		t.Errorf("with the default rules, want one warning at the prefab, got: %v", got)
	}
	for _, rules := range []ecs.FireRules[Score]{{Event: true}, {OutlivesReceiver: true}} {
		if got := warnings(rules); len(got) != 0 {
			t.Errorf("with %+v: %v", rules, got)
		}
	}
}
