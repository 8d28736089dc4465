package logic_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

type (
	OwnedBy ecs.Link
	Targets ecs.Link
)

func addRelations(w *ecs.World) {
	scenes.RegisterRelation[OwnedBy](w, ecs.DestroyWithTarget)
	scenes.RegisterRelation[Targets](w, ecs.RemoveLink)
}

func TestRelationsInScenesAndExpressions(t *testing.T) {
	g := onescene.Game{Setup: addRelations, Scenes: onescene.Main(`
		{"name": "sword", "components": {"OwnedBy": {"target": "rat"}}},
		{"name": "rat", "components": {"Health": {"points": 3}, "Lifetime": {"seconds": 0.1}}},
		{"name": "bat", "components": {"Health": {"points": 7}}},
		{"name": "guard", "components": {"Targets": {"target": "rat"}, "Vars": {"left": 0, "busy": false},
			"Bind": {"self.left": "self.Targets.target.Health.points", "self.busy": "exists(self.Targets.target)"},
			"Timer": {"seconds": 0.5, "fire": {"Set": {"self.Targets.target": "bat"}}}}}`)}.Start(t)
	w, foes := g.World, ecs.RelationOf[Targets](g.World)
	expect := func(left, busy float64, target string) {
		t.Helper()
		vars := onescene.Get[logic.Vars](g, "guard")
		if vars.Get("left").X != left || vars.Get("busy").X != busy || foes.Target(w.Find("guard")) != w.Find(target) || foes.Count(w.Find(target)) != int(busy) {
			t.Errorf("tick %d: the guard has %s", w.Now(), scenes.EncodeComponents(w, w.Find("guard")))
		}
	}
	g.Run(1)
	expect(3, 1, "rat")
	saved, err := g.Saves.Encode()
	ok(t, err)
	for range 2 {
		g.Run(10)
		if expect(3, 0, "nobody"); w.Alive(w.Find("sword")) {
			t.Error("the sword outlives its owner")
		}
		g.Run(30)
		expect(7, 1, "bat")
		_, err = g.Saves.Open(saved)
		ok(t, err)
		g.Run(1)
		expect(3, 1, "rat")
	}
}

func TestAChangeSystemHearsSetBindAndTween(t *testing.T) {
	heard := map[string]int{}
	g := onescene.Game{Scenes: onescene.Main(`
		{"name": "still", "components": {"Health": {}}},
		{"name": "set", "components": {"Health": {}, "Timer": {"seconds": 0.1, "fire": {"Set": {"self.Health.points": 5}}}}},
		{"name": "bound", "components": {"Health": {}, "Bind": {"self.Health.points": "set.Health.points"}}},
		{"name": "tweened", "components": {"Health": {}, "Timer": {"seconds": 0.1, "fire": {"Tween": {"to": {"self.Health.points": 9}, "seconds": 0.1}}}}}`),
		Setup: func(w *ecs.World) {
			w.AddSystems(ecs.Regular, ecs.ChangeSystem(w, "count", func(e ecs.Entity, _, _ *gameplay.Health) { heard[string(*ecs.Of[ecs.Name](w).Read(e))]++ }))
		}}.Start(t)
	g.Run(30)
	for name, want := range map[string]int{"still": 1, "set": 2, "bound": 2, "tweened": 7} {
		if heard[name] != want {
			t.Errorf("%s was visited %d times, not %d", name, heard[name], want)
		}
	}
}

func TestAPatchKeepsThePrefabsOtherExpressions(t *testing.T) {
	g := onescene.Game{Scenes: onescene.Main(""), Prefabs: `"goblin": {"components": {
		"Transform": {"x": "1 + 1", "rotation": "2 + 2"}, "Health": {"points": "2 + 3", "max": "self.Health.points * 2"}, "Emitter": {"offset": [1, 2]}}}`}.Start(t)
	_, err := g.World.Spawn("goblin", ecs.Name("goblin"), ecs.Patch(gameplay.Health{Points: 4}, "Points"), ecs.Patch(spatial.Transform{}, "Rotation"),
		ecs.Patch(view.Emitter{}, "Offset.Y"))
	ok(t, err)
	g.Run(1)
	health, place, offset := onescene.Get[gameplay.Health](g, "goblin"), *onescene.Get[spatial.Transform](g, "goblin"), onescene.Get[view.Emitter](g, "goblin").Offset
	if health.Points != 4 || health.Max != 8 || place != (spatial.Transform{X: 2}) || offset != (spatial.Vec{X: 1}) {
		t.Errorf("got %+v, %+v and %+v", *health, place, offset)
	}
}

func TestWhatCannotWorkWithoutItsDefaultsIsReported(t *testing.T) {
	g := onescene.Game{Scenes: onescene.Main("")}.Start(t)
	w := g.World
	_, err := w.Create(scenes.Default[view.Button](w), scenes.Default[view.Bar](w), scenes.Default[view.Emitter](w))
	ok(t, err)
	g.Run(1)
	for _, bare := range []any{view.Button{}, view.Bar{Max: 1}, view.Emitter{}} {
		_, err := w.Create(bare, spatial.Transform{}, ecs.Name("it"))
		ok(t, err)
		g.Run(2)
		name := w.TypeOf(bare).Name()
		if len(g.Reports) != 1 || !strings.Contains(g.Reports[0].Error(), `the `+name+` on "it"`) || !strings.Contains(g.Reports[0].Error(), "scenes.Default[view."+name+"](w)") {
			t.Errorf("%s: %v", name, g.Reports)
		}
		g.Reports = nil
	}
}
