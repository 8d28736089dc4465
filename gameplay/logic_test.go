package gameplay_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/scenes"
)

var loadNext = scenes.LoadScene{Scene: "next"}

func TestADoorNeedsItsKey(t *testing.T) {
	g := play(t, `{"name": "hero", "prefab": "thing", "components": {"Transform": {}, "TopDown": {"speed": 60}}},
		{"name": "key", "prefab": "thing", "components": {"Transform": {"x": -30},
			"Trigger": {"onEnter": {"ChangeCounter": {"counter": "keys"}}, "self": {"Destroy": {}}}}},
		{"name": "door", "prefab": "thing", "components": {"Transform": {"x": 30}, "Trigger": {"if": {"counter": "keys"},
			"onEnter": {"LoadScene": {"scene": "next"}, "SendMessage": {"name": "out", "data": {"by": "door"}}},
			"else": {"SendMessage": {"name": "locked"}}}}}`)
	var heard []string
	g.World.Observe(func(m ecs.Message) { heard = append(heard, m.Name+string(m.Data)) })
	for _, leg := range []struct {
		action string
		ticks  int
	}{{"right", 30}, {"left", 60}, {"right", 60}} {
		equal(t, g.Scenes.Scene(), "main")
		g.Press(leg.action)
		g.step(leg.ticks)
		g.Release(leg.action)
	}
	equal(t, g.Scenes.Scene(), "next")
	equal(t, heard, []string{"locked", `out{"by":"door"}`})
	equal(t, len(g.ticks(ecs.NoteDestroy, "key")), 1)
}

func TestCountersOutliveASceneOnlyIfPersistent(t *testing.T) {
	g := play(t, `{"name": "hero"}`)
	for _, change := range []gameplay.ChangeCounter{{Counter: "keys"}, {Counter: "keys"}, {Counter: "lives", Add: new(-1.0)}, {Counter: "coins", Set: new(7.0)}} {
		g.fire("hero", change)
	}
	board := func() []any { b := g.World.Board().Read(); return []any{b["keys"], b["lives"], b["coins"]} }
	g.fire("hero", loadNext)
	g.step(1)
	equal(t, board(), []any{2.0, 2.0, 7.0})
	g.step(1)
	equal(t, board(), []any{2.0, 3.0, nil})
	g.fire("nobody", scenes.LoadScene{Scene: "main", Reset: true})
	g.step(2)
	equal(t, board(), []any{0.0, 3.0, nil})
}

func TestAConditionFiresEachTimeItComesToHold(t *testing.T) {
	g := play(t, `{"name": "gate", "enabled": false}, {"name": "hero", "prefab": "target"},
		{"components": {"OnCondition": {"if": {"counter": "lives", "atMost": 0}, "fire": {
			"SetEnabled": {"target": "gate"},
			"Relay": [{"to": "hero", "fire": {"Damage": {}}}, {"to": "hero", "fire": {"Heal": {}}, "if": {"counter": "keys"}}]}}}}`)
	for _, lives := range []float64{1, 0, 0, 2, -1} {
		equal(t, g.World.Enabled(g.find("gate")), g.World.Now() > 5)
		gameplay.CountersOf(g.World).Set("lives", lives)
		g.step(5)
	}
	equal(t, g.points("hero"), []float64{8})
}

func TestElseFiresAtTheStartAndEachTimeAConditionCeasesToHold(t *testing.T) {
	g := play(t, `{"name": "hero", "prefab": "target", "components": {"OnCondition": {"if": {"counter": "keys"}, "else": {"Damage": {}}}}}`)
	for _, step := range []struct{ keys, points float64 }{{0, 9}, {0, 9}, {1, 9}, {0, 8}, {-1, 8}} {
		gameplay.CountersOf(g.World).Set("keys", step.keys)
		g.step(5)
		equal(t, g.points("hero"), []float64{step.points})
	}
}

func TestThePageCanFireComponents(t *testing.T) {
	g := play(t, `{"name": "hero", "prefab": "target", "components": {"OnMessage": {"name": "ouch", "fire": {"Damage": {}}}}}`)
	for _, name := range []string{"ouch", "other", "ouch"} {
		equal(t, g.World.Send(name, nil), nil)
	}
	g.step(2)
	equal(t, g.points("hero"), []float64{8})
	equal(t, g.ticks(ecs.NoteDrop, "other"), []int{1})
}
