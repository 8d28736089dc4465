package scenes_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// liveGame is a game whose files change while it runs.
type liveGame struct {
	*game
	disk fstest.MapFS
}

var walkedTo = spatial.Vec{X: 70, Y: 80}

// inRoom starts a game in which the hero has been hurt, and has walked off in a scene.
func inRoom(t *testing.T, scene string) liveGame {
	disk := files{
		"prefabs": `"knight": {"components": {"Persistent": {}, "Health": {"points": 5}},
				"children": [{"name": "sword", "components": {"Transform": {"x": 2}}}]},
			"ghost": {"components": {"Persistent": {}, "Health": {"points": 7}}}`,
		"main.json": `{"remember": true, "entities": [
			{"name": "hero", "prefab": "knight", "components": {"Transform": {"x": 1}}},
			{"name": "pet", "components": {"Persistent": {}, "Follow": {"target": "hero"}}},
			{"components": {"Persistent": {}, "Shape": {"kind": "box", "width": 3}}},
			{"name": "chest", "components": {"Health": {"points": 11}}}]}`,
		"hall.json": entities(`{"name": "bat", "components": {"Transform": {"x": 9}, "Door": {}}}`),
		"menu.json": entities(`{"name": "label", "components": {"Health": {"points": 21}}}`),
	}.fs()
	w := newWorld()
	scenes.Steered[Door](internal.Token{}, w)
	g, err := open(t, w, scenes.FromFS(disk))
	equal(t, "error", err, nil)
	get[Health](g, "chest").Hits, get[Health](g, "hero").Hits = 1, 1
	if scene != "main" {
		g.fire("hero", scenes.LoadScene{Scene: scene})
	}
	spatial.Place(w, g.Find("hero"), walkedTo)
	return liveGame{g, disk}
}

func (g liveGame) save(name string, oldAndNew ...string) {
	g.t.Helper()
	before := string(g.disk[name].Data)
	after := strings.NewReplacer(oldAndNew...).Replace(before)
	if after == before {
		g.t.Fatalf("%s lacks %q", name, oldAndNew)
	}
	g.disk[name].Data = []byte(after)
	load := g.director.Reload()
	equal(g.t, "error", errors.Join(g.director.Wait(context.Background()), load.Err()), nil)
}

func TestAReloadShowsTheHerosPrefabAndLeavesHimWhereHeIs(t *testing.T) {
	for _, scene := range []string{"main", "hall"} {
		g := inRoom(t, scene)
		before := g.Len()
		g.save("game.json", `"points": 5`, `"points": 6`)
		equal(t, "points", get[Health](g.game, "hero").Points, 6)
		equal(t, "the hero", g.place("hero"), walkedTo)
		equal(t, "his sword", g.place("hero/sword"), walkedTo.Add(spatial.Vec{X: 2}))
		equal(t, "whom the pet follows", get[Follow](g.game, "pet").Target, g.Find("hero"))
		equal(t, "entities", g.Len(), before)
		equal(t, "scene", g.director.Scene(), scene)
	}
}

func TestAReloadLeavesOneHeroAfterARenameAndNoneAfterADeletion(t *testing.T) {
	for _, scene := range []string{"main", "hall"} {
		g := inRoom(t, scene)
		before := g.Len()
		g.save("main.json", `"hero"`, `"ann"`)
		equal(t, "the old name", g.Find("hero"), ecs.Entity{})
		equal(t, "the place", g.place("ann"), walkedTo)
		equal(t, "whom the pet follows", get[Follow](g.game, "pet").Target, g.Find("ann"))
		equal(t, "entities", g.Len(), before)
		g.save("main.json", `{"components": {"Persistent": {}, "Shape": {"kind": "box", "width": 3}}},`, "",
			`{"name": "pet", "components": {"Persistent": {}, "Follow": {"target": "ann"}}},`, "")
		equal(t, "entities after a deletion", g.Len(), before-2)
	}
}

func TestAReloadMovesWhatTheEditMoved(t *testing.T) {
	g := inRoom(t, "main")
	g.save("main.json", `"x": 1`, `"x": 4`)
	equal(t, "the hero", g.place("hero"), spatial.Vec{X: 4})

	g = inRoom(t, "hall")
	spatial.Place(g.World, g.Find("bat"), walkedTo)
	g.save("main.json", `"x": 1`, `"x": 4`)
	equal(t, "the hero, moved in another scene", g.place("hero"), walkedTo)
	equal(t, "a steered entity", g.place("bat"), walkedTo)
	g.save("hall.json", `"x": 9`, `"x": 8`)
	equal(t, "a steered entity that was moved", g.place("bat"), spatial.Vec{X: 8})
}

func TestAReloadKeepsTheStateOfWhatHasNotChanged(t *testing.T) {
	g := inRoom(t, "hall")
	g.save("hall.json", `"x": 9`, `"x": 8`)
	equal(t, "the hero's hits", get[Health](g.game, "hero").Hits, 1)
	g.fire("hero", scenes.LoadScene{Scene: "main"})
	equal(t, "the remembered chest's hits", get[Health](g.game, "chest").Hits, 1)

	g.fire("hero", scenes.LoadScene{Scene: "hall"})
	g.save("main.json", "11", "12")
	g.fire("hero", scenes.LoadScene{Scene: "main"})
	equal(t, "the edited chest", *get[Health](g.game, "chest"), Health{Points: 12})
	equal(t, "the hero's hits at the end", get[Health](g.game, "hero").Hits, 1)
}

func TestAReloadLeavesTheHeroOfABrokenSceneAlone(t *testing.T) {
	g := inRoom(t, "hall")
	g.save("main.json", `"remember": true,`, `"remember"`)
	equal(t, "the hero's hits", get[Health](g.game, "hero").Hits, 1)
}

func TestAReloadShowsThePrefabOfWhatWasSpawnedAndPersists(t *testing.T) {
	g := inRoom(t, "hall")
	e, err := g.Spawn("ghost")
	equal(t, "error", err, nil)
	g.step(2)
	g.Set(e, ecs.Name("boo"), spatial.Transform{X: 70, Y: 80})
	before := g.Len()
	g.save("game.json", `"points": 7`, `"points": 8`)
	equal(t, "points", get[Health](g.game, "boo").Points, 8)
	equal(t, "place", g.place("boo"), walkedTo)
	equal(t, "entities", g.Len(), before)
}

func TestAReloadKeepsAnOverlayOpenOnlyIfItWasEdited(t *testing.T) {
	g := inRoom(t, "hall")
	g.fire("hero", scenes.OpenOverlay{Scene: "menu"})
	g.save("menu.json", "21", "22")
	equal(t, "points", get[Health](g.game, "label").Points, 22)
	equal(t, "the hero", g.Frozen(g.Find("hero")) && g.place("hero") == walkedTo, true)
	g.save("hall.json", `"x": 9`, `"x": 8`)
	equal(t, "overlays", len(g.director.Overlays()), 0)
}

func TestTheReloadOfAnOlderRecordingStartsTheHeroOver(t *testing.T) {
	g := inRoom(t, "main")
	g.director.Internals(internal.Token{}).ReloadScene()
	g.step(1)
	equal(t, "the hero", g.place("hero"), spatial.Vec{X: 1})
}
