package gameplay_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
)

const barnAndFlames = `{"name": "barn", "prefab": "thing", "components": {"Transform": {}, "Building": {"upgrades": ["loft"]}}}, {"name": "loft"},
	{"name": "a", "components": {"FireEvent": {}}}, {"name": "b", "components": {"FireEvent": {}}},`

func (g *game) request(target, event string, intensity float64) {
	gameplay.RequestIgnite(g.World, g.find(target), g.find(event), intensity)
}

func TestATriggersFiringAndARequestFromGoAreServedAlike(t *testing.T) {
	for intensity, winner := range map[float64]string{4: "torch", 6: "a"} {
		g := play(t, barnAndFlames+`{"name": "torch", "prefab": "thing", "components": {"Transform": {}, "Trigger": {"onEnter": {"Ignite": {"intensity": 5}}}}}`)
		g.request("barn", "a", intensity)
		g.request("barn", "b", intensity)
		g.step(1)
		equal(t, *get[gameplay.OnFire](g, "barn"), gameplay.OnFire{Intensity: max(intensity, 5), Event: g.find(winner), RequestTick: 1})
		equal(t, get[gameplay.FireEvent](g, "b").Targets, nil)
		g.step(2)
		equal(t, g.ticks(ecs.NoteJournal, "barn"), []int{1})
		equal(t, len(g.ticks(ecs.NoteFire, "BatchesUpdated")), 2)
		equal(t, ecs.NewQuery(g.World, ecs.All[gameplay.IgniteRequest]()).Count(), 0)
	}
}

func TestOnlyAStrongerRequestChangesAFire(t *testing.T) {
	g := play(t, barnAndFlames)
	for _, r := range []struct {
		event     string
		intensity float64
	}{{"a", 2}, {"b", 2}, {"a", 3}, {"b", 4}, {"a", 5}} {
		g.request("barn", r.event, r.intensity)
		g.step(1)
		get[gameplay.OnFire](g, "barn").Rescue = g.find("loft")
	}
	g.request("barn", "a", 6)
	g.step(600)
	equal(t, *get[gameplay.OnFire](g, "barn"), gameplay.OnFire{Intensity: 6, Event: g.find("a"), RequestTick: 1, Rescue: g.find("loft")})
	equal(t, get[gameplay.FireEvent](g, "a").Targets, []ecs.Entity{g.find("barn")})
	equal(t, g.ticks(ecs.NoteJournal, "barn"), []int{1, 4, 5})
	equal(t, len(g.ticks(ecs.NoteFire, "BatchesUpdated")), 2)

	journal := *ecs.Shared[gameplay.Journal](g.World)
	equal(t, []uint64{journal[0].Tick, journal[1].Tick, uint64(len(journal))}, []uint64{4, 5, 2})
	equal(t, g.World.Board().Read()["journal"], "barn is on fire\nbarn is on fire")
}

func TestRequestsForInvalidTargetsAreDropped(t *testing.T) {
	g := play(t, barnAndFlames)
	g.request("loft", "a", 1)
	g.request("barn", "a", 1)
	g.World.Destroy(g.find("barn"))
	g.step(2)
	var reasons []string
	for _, e := range g.Events() {
		if e.Type == ecs.NoteDrop {
			reasons = append(reasons, e.Entity+": "+e.Reason)
		}
	}
	equal(t, reasons, []string{"barn: the target is dead", "loft: the target is not an instance of a prefab"})
}

func TestFireGrowsAndBurnsDown(t *testing.T) {
	g := play(t, `{"name": "hut", "prefab": "house", "components": {"Flammable":
		{"fuel": 10, "growth": 1, "maxIntensity": 2, "onBurntDown": {"ChangeCounter": {"counter": "lost"}}}}}`)
	g.fire("hut", gameplay.Ignite{Intensity: 1})
	g.step(31)
	near(t, get[gameplay.OnFire](g, "hut").Intensity, 1.5, 1e-9)
	g.step(270)
	equal(t, get[gameplay.OnFire](g, "hut").Intensity, 2)
	g.step(30)
	g.fire("hut", gameplay.Ignite{Intensity: 1})
	g.step(5)
	equal(t, get[gameplay.OnFire](g, "hut"), nil)
	equal(t, gameplay.CountersOf(g.World).Get("lost"), 1)
}

func TestFireSpreadsOnlyToWhatOptsIn(t *testing.T) {
	g := play(t, `{"name": "first", "prefab": "house", "components": {"Transform": {}, "Building": {"upgrades": ["annex"]}, "Flammable": {"spread": 30, "spreadEvery": 1}}},
		{"name": "annex", "prefab": "house", "components": {"Transform": {"x": 500}}},
		{"name": "stone", "prefab": "wall", "components": {"Transform": {"x": 10}, "Building": {}}},
		{"name": "near", "prefab": "house", "components": {"Transform": {"x": 25}}},
		{"name": "far", "prefab": "house", "components": {"Transform": {"x": 50}}}`)
	g.fire("first", gameplay.Ignite{Intensity: 2})
	g.step(300)
	equal(t, [][]int{g.ticks(ecs.NoteJournal, "annex"), g.ticks(ecs.NoteJournal, "near")}, [][]int{{62}, {122}})
	equal(t, len(g.ticks(ecs.NoteJournal, "")), 3)

	g.fire("near", gameplay.Extinguish{Amount: 0.5})
	g.fire("near", gameplay.Extinguish{Amount: 0.5})
	g.step(290)
	equal(t, get[gameplay.OnFire](g, "near"), nil)
	g.step(80)
	equal(t, get[gameplay.OnFire](g, "near") != nil, true)
}

func TestOneResponderClaimsARescueAndPutsTheFireOut(t *testing.T) {
	g := play(t, `{"name": "hut", "prefab": "house", "components": {"Transform": {"x": 100}, "Flammable": {"callsRescue": true}}},
		{"name": "first", "prefab": "thing", "components": {"Transform": {}, "Responder": {"rate": 2}, "Chaser": {"speed": 60}}},
		{"name": "second", "prefab": "thing", "components": {"Transform": {"y": 40}, "Responder": {}, "Chaser": {}}}`)
	g.fire("hut", gameplay.Ignite{Intensity: 2})
	g.step(10)
	rescue := get[gameplay.OnFire](g, "hut").Rescue
	equal(t, *ecs.Of[gameplay.RescueRequest](g.World).Get(rescue), gameplay.RescueRequest{Target: g.find("hut"), Responder: g.find("first")})
	g.step(150)
	equal(t, get[gameplay.OnFire](g, "hut") == nil && !g.World.Alive(rescue), true)
	near(t, g.at("first").X, 69, 2)
	equal(t, g.at("second").X, 0)
}
