package gameplay_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const spawnThing = `{"Spawn": {"prefab": "thing"}}`

// lootLists spawn a thing at once, a tick later and two ticks later.
var lootLists = []string{spawnThing, `{"Relay": {"fire": ` + spawnThing + `}}`, `{"Relay": {"fire": {"Relay": {"fire": ` + spawnThing + `}}}}`}

func TestLootLandsWhereItsOwnerDiedAndStaysInItsLevel(t *testing.T) {
	for _, loot := range lootLists {
		for opensAfter := range 6 {
			g := play(t, `{"name": "boss", "components": {"Transform": {"x": 50, "y": 70}, "Health": {"onDeath": `+loot+`}}}`)
			g.fire("boss", gameplay.Damage{Amount: 1})
			g.step(opensAfter)
			g.fire("", scenes.OpenOverlay{Scene: "next"})
			g.step(8)
			equal(t, g.World.Overlays(), 1)
			g.fire("", scenes.CloseOverlay{})
			g.step(2)
			equal(t, g.instances("thing"), []spatial.Transform{{X: 50, Y: 70}})
		}
	}
}

func TestWhatAnOverlaySpawnsGoesWithIt(t *testing.T) {
	for _, loot := range lootLists {
		for closesAfter := range 6 {
			g := play(t, `{"name": "list", "components": {"Health": {"onDeath": `+loot+`}}}`)
			g.fire("", scenes.OpenOverlay{Scene: "next"})
			g.step(2)
			button, _ := g.World.Create()
			g.World.Fire(button, button, get[gameplay.Health](g, "list").OnDeath[0])
			g.step(closesAfter)
			g.fire("", scenes.CloseOverlay{})
			g.step(8)
			equal(t, len(g.instances("thing")), 0)
			equal(t, len(g.ticks(ecs.NoteSpawn, "thing"))+len(g.ticks(ecs.NoteDrop, "Spawn")), 1)
		}
	}
}

func TestAShopGivesTheHeroAnItem(t *testing.T) {
	g := play(t, `{"name": "hero", "components": {"Transform": {"x": 5}}}`)
	w := g.World
	g.fire("", scenes.OpenOverlay{Scene: "next"})
	g.step(2)
	shop, _ := w.Create()
	w.Fire(shop, g.find("hero"), gameplay.Spawn{Prefab: "thing"})
	hat, _ := w.Spawn("target", ecs.Name("hat"), spatial.Transform{}, spatial.Offset{Y: -8})
	w.SetParent(hat, g.find("hero"))
	g.step(1)
	equal(t, w.Frozen(hat), true)
	equal(t, g.at("hat"), spatial.Vec{X: 5, Y: -8})
	g.fire("", scenes.CloseOverlay{})
	g.step(2)
	equal(t, []bool{w.Alive(shop), w.Active(hat)}, []bool{false, true})
	equal(t, g.instances("thing"), []spatial.Transform{{X: 5}})
}

func TestARelayedLoadSceneKnowsItsDeadTraveller(t *testing.T) {
	g := play(t, `{"name": "flag", "components": {"Transform": {"x": 90}}},
		{"name": "hero", "components": {"Transform": {}, "Health": {"onDeath": {"Relay": {"fire": {"LoadScene": {"at": "flag"}}}}}}}`)
	g.fire("hero", gameplay.Damage{Amount: 1})
	g.step(6)
	equal(t, g.at("hero"), spatial.Vec{X: 90})
}

func TestARelayedBurstIsWhereItsReceiverLastWas(t *testing.T) {
	const burst = `"Relay": {"fire": {"Burst": {}}}`
	g := play(t, `{"components": {"Transform": {"x": 7}, "Health": {"points": 0, "onDeath": {`+burst+`}}}},
		{"components": {"Transform": {}, "Timer": {"seconds": 0.1, "fire": {"Transition": {"x": 30, "y": 0}, `+burst+`}}}}`)
	var places []view.Place
	for range 12 {
		g.step(1)
		for _, b := range ecs.SingleFireOf[view.Burst](g.World).All() {
			places = append(places, b.Place)
		}
	}
	equal(t, places, []view.Place{{Known: true, At: spatial.Vec{X: 7}}, {Known: true, At: spatial.Vec{X: 30}}})
}
