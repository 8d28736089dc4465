package scenes_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

func twoRooms() files {
	return files{
		"prefabs": `"rat": {"components": {"Health": {}}}`,
		"main.json": entities(
			`{"name": "hero", "components": {"Persistent": {}, "Transform": {}, "Health": {"points": 5}, "Follow": {"target": "cat"}},
				"children": [{"name": "hat", "components": {"Transform": {"y": -4}}}]}`,
			`{"name": "cat", "components": {"Transform": {"x": 1}, "Velocity": {"x": 60}, "Door": {"onOpen": {"LoadScene": {"scene": "hall", "at": "mat"}}}}}`,
		),
		"hall.json": `{"entities": [
			{"name": "mat", "components": {"Transform": {"x": 300, "y": 40}, "Follow": {"target": "hero"}}},
			{"name": "cat", "components": {"Transform": {"x": 2}}}], "config": {"weather": {"rain": 5}}}`,
		"menu.json": `{"ui": [{"name": "button", "components": {"Transform": {}, "Velocity": {"x": 60}, "Follow": {"target": "cat"}}}]}`,
	}
}

func TestALoadSceneSwapsAtTheStartOfTheNextTick(t *testing.T) {
	g := play(t, twoRooms())
	var outcomes []scenes.Outcome
	g.director.OnLoad(func(o scenes.Outcome) { outcomes = append(outcomes, o) })
	g.Fire(ecs.Entity{}, g.Find("hero"), scenes.LoadScene{Scene: "hall", At: "mat"})
	g.Tick()
	equal(t, "meanwhile", *g.Status(), ecs.Status{Scene: "main"})
	g.Tick() // with no Wait
	equal(t, "after", *g.Status(), ecs.Status{Scene: "hall", InitCompleted: true})
	equal(t, "hero", g.place("hero"), spatial.Vec{X: 300, Y: 40})
	equal(t, "its child", g.place("hero/hat"), spatial.Vec{X: 300, Y: 36})
	equal(t, "arrived", ecs.SingleFireOf[spatial.Arrived](g.World).Get(g.Find("hero")) != nil, true)
	equal(t, "its reference to the old cat is alive", g.Alive(get[Follow](g, "hero").Target), false)
	equal(t, "a reference to it", get[Follow](g, "mat").Target, g.Find("hero"))
	equal(t, "config", ecs.Config[Weather](g.World), Weather{Wind: 1, Rain: 5})
	equal(t, "outcomes", len(outcomes), 1)
	equal(t, "outcome", string(scenes.Encode(g.World, outcomes[0].Request)), `{"scene":"hall","traveller":"hero","at":"mat"}`)
	equal(t, "its tick", outcomes[0].Tick, 2)
	g.fire("hero", scenes.LoadScene{Scene: "main"})
	equal(t, "config again", ecs.Config[Weather](g.World), Weather{Wind: 1, Rain: 2})
}

func TestAPersistentEntityIsNotMadeTwice(t *testing.T) {
	f := twoRooms()
	f["main.json"] = strings.Replace(f["main.json"], `"Velocity"`, `"Follow": {"target": "hero", "others": ["hero/hat"]}, "Velocity"`, 1)
	g := play(t, f)
	hero, before := g.Find("hero"), g.Len()
	get[Health](g, "hero").Points = 2
	g.fire("cat", scenes.LoadScene{})
	equal(t, "entities", g.Len(), before)
	equal(t, "health", get[Health](g, "hero").Points, 2)
	equal(t, "the reference", get[Follow](g, "cat").Target, hero)
	equal(t, "that to its child", get[Follow](g, "cat").Others[0], g.Find("hero/hat"))

	g.fire("cat", scenes.LoadScene{Reset: true})
	equal(t, "the old hero lives", g.Alive(hero), false)
	equal(t, "health in a new game", get[Health](g, "hero").Points, 5)
}

func TestAtPlacesTheNewScenesEntityOfTheReceiversName(t *testing.T) {
	for _, dies := range []bool{false, true} {
		g := play(t, twoRooms())
		g.Fire(ecs.Entity{}, g.Find("cat"), scenes.LoadScene{Scene: "hall", At: "mat"})
		if dies {
			g.Destroy(g.Find("cat"))
		}
		g.step(2)
		equal(t, "cat", g.place("cat"), spatial.Vec{X: 300, Y: 40})
		equal(t, "hero", g.place("hero"), spatial.Vec{})
	}
}

func TestAReferenceToAPersistentEntityThatIsGoneReadsAsDead(t *testing.T) {
	g := play(t, twoRooms())
	g.Destroy(g.Find("hero"))
	g.fire("cat", scenes.LoadScene{Scene: "hall"})
	equal(t, "scene", g.director.Scene(), "hall")
	equal(t, "reference", get[Follow](g, "mat").Target, ecs.Entity{})
}

func TestOfTwoLoadScenesTheFirstWins(t *testing.T) {
	g := play(t, twoRooms())
	g.trace()
	g.Fire(ecs.Entity{}, g.Find("cat"), scenes.LoadScene{Scene: "hall"})
	g.Fire(ecs.Entity{}, g.Find("cat"), scenes.LoadScene{Scene: "menu"})
	g.Fire(ecs.Entity{}, g.Find("hero"), scenes.LoadScene{Scene: "menu"})
	g.step(5)
	equal(t, "scene", g.director.Scene(), "hall")
	equal(t, "swaps", g.count(ecs.NoteScene, ""), 1)
	equal(t, "drops", g.count(ecs.NoteDrop, "LoadScene"), 1)
}

func TestNothingOfTheOldSceneActsInTheNew(t *testing.T) {
	g := play(t, twoRooms())
	hurts := 0
	g.AddSystems(ecs.Regular, ecs.SingleFireSystem(g.World, "hurts", func(ecs.Entity, *Hurt) { hurts++ }))
	spawned, _ := g.Spawn("rat")
	g.Fire(ecs.Entity{}, g.Find("hero"), scenes.LoadScene{Scene: "hall"})
	g.step(1)
	equal(t, "the rat was made", g.Alive(spawned), true)
	g.Fire(ecs.Entity{}, g.Find("cat"), Hurt{})
	g.Fire(ecs.Entity{}, g.Find("hero"), Hurt{})
	g.Commands().Destroy(g.Find("cat"))
	_, errCreate := g.Commands().Create(Health{})
	_, errSpawn := g.Spawn("rat")
	equal(t, "errors", errors.Join(errCreate, errSpawn), nil)
	g.step(3)
	equal(t, "hurts", hurts, 0)
	equal(t, "entities: hero, hat, mat and cat", g.Len(), 4)
	equal(t, "the new cat", g.place("cat").X, 2)
}

func TestAFailedLoadSceneIsReportedOnceAndTheSceneRunsOn(t *testing.T) {
	f := twoRooms()
	f["broken.json"] = `{"entities": [`
	for load, want := range map[scenes.LoadScene]string{
		{Scene: "broken"}:          "broken.json:1:15:",
		{Scene: "hal"}:             `unknown scene "hal"; did you mean "hall"?`,
		{Scene: "hall", At: "mta"}: `hall.json:1:1: cannot arrive: scene "hall" has no entity "mta"; did you mean "mat"?`,
	} {
		g := play(t, f)
		g.fire("hero", load)
		g.step(3)
		equal(t, "errors", len(g.errors), 1)
		says(t, g.errors[0], want)
		equal(t, "status", *g.Status(), ecs.Status{Scene: "main", InitCompleted: true})
		equal(t, "the cat lost no tick", g.place("cat").X, 6)
	}
}

func TestAHostsLoadTakesEffectBetweenTicks(t *testing.T) {
	g := play(t, twoRooms())
	load := g.director.Load(scenes.Request{Scene: "hall", Traveller: "hero", At: "mat"})
	equal(t, "ready meanwhile", g.SceneReady(), false)
	for g.director.Loading() {
		time.Sleep(time.Millisecond)
		g.director.Poll()
	}
	<-load.Done()
	equal(t, "error", load.Err(), nil)
	equal(t, "tick", g.Now(), 0)
	equal(t, "hero", g.place("hero").X, 300)
}

func TestAHostMayGiveAScenesBytes(t *testing.T) {
	f := twoRooms()
	f["art/a.png"] = "IMG a"
	g := play(t, f)
	before := g.Hash()
	says(t, g.load(scenes.Request{Scene: "hall", Data: []byte(`{"entites": []}`)}), "hall.json:1:1:", "hall.json:1:2:")
	equal(t, "hash after a failure", g.Hash(), before)

	given := entities(`{"name": "guest", "components": {"Picture": {"image": "a.png"}}}`)
	equal(t, "error", g.load(scenes.Request{Data: []byte(given), Path: "art/mine.json"}), nil)
	guest := g.Find("guest")
	g.fire("guest", scenes.LoadScene{})
	equal(t, "scene", g.director.Scene(), "mine")
	equal(t, "it restarted", g.Find("guest") != guest && g.Alive(g.Find("guest")), true)
}

func TestAnOverlayFreezesTheLevelAndClosesAgain(t *testing.T) {
	g := play(t, twoRooms())
	g.fire("hero", scenes.OpenOverlay{Scene: "menu"})
	g.fire("button", scenes.OpenOverlay{Scene: "menu"})
	equal(t, "overlays", strings.Join(g.director.Overlays(), " "), "menu")
	equal(t, "scene", g.director.Scene(), "main")
	equal(t, "the cat ran one tick", g.place("cat").X, 2)
	equal(t, "the button ran three", g.place("button").X, 3)
	equal(t, "a reference into the level", get[Follow](g, "button").Target, g.Find("cat"))
	g.fire("button", scenes.CloseOverlay{})
	equal(t, "the button", g.Find("button"), ecs.Entity{})
	equal(t, "the cat runs on", g.place("cat").X, 3)
	g.fire("hero", scenes.CloseOverlay{})

	g.fire("hero", scenes.OpenOverlay{Scene: "menu"})
	g.Fire(ecs.Entity{}, g.Find("button"), scenes.CloseOverlay{})
	g.fire("button", scenes.OpenOverlay{Scene: "hall"})
	equal(t, "one in place of another", strings.Join(g.director.Overlays(), " "), "hall")
	g.fire("mat", scenes.LoadScene{})
	equal(t, "overlays after a restart", len(g.director.Overlays())+g.Overlays(), 0)
	equal(t, "the level restarted", g.place("cat").X, 2)
	equal(t, "errors", len(g.errors), 0)
}

func TestAPendingLoadSurvivesASnapshot(t *testing.T) {
	g := play(t, twoRooms())
	g.Fire(ecs.Entity{}, g.Find("hero"), scenes.LoadScene{Scene: "hall", At: "mat"})
	g.step(1)
	snapshot := g.Snapshot()
	g.step(3)

	fresh := play(t, twoRooms())
	overtaken := fresh.director.Load(scenes.Request{Scene: "menu"})
	equal(t, "restore", fresh.Restore(snapshot), nil)
	equal(t, "the older load", overtaken.Err(), scenes.ErrSuperseded)
	fresh.step(3)
	equal(t, "scene", fresh.director.Scene(), "hall")
	equal(t, "hash", fresh.Hash(), g.Hash())
}

func gallery() files {
	picture := func(name, more string) string {
		return `{"name": "` + name + `", "components": {"Picture": {"image": "art/` + name + `.png"}` + more + `}}`
	}
	f := files{
		"prefabs":   `"shot": {"components": {"Picture": {"image": "art/shot.png"}}}`,
		"main.json": entities(picture("hero", `, "Persistent": {}`), picture("tree", ""), picture("both", "")),
		"hall.json": `{"entities": [` + picture("both", "") + `], "preload": ["art/extra.png", "art/notes.txt"]}`,
	}
	for _, name := range []string{"hero", "tree", "both", "shot", "extra"} {
		f["art/"+name+".png"] = "IMG " + name
	}
	f["art/notes.txt"] = "notes"
	return f
}

func TestArtThatNothingUsesIsReleased(t *testing.T) {
	g := play(t, gallery())
	var released []string
	scenes.OnRelease(g.World, func(path string) { released = append(released, path) })
	equal(t, "art of a later scene", scenes.Asset(g.World, "art/extra.png"), nil)
	g.fire("hero", scenes.LoadScene{Scene: "hall"})
	equal(t, "released", strings.Join(released, " "), "art/tree.png")
	for _, name := range []string{"hero", "both", "shot", "extra"} {
		equal(t, name, scenes.Asset(g.World, "art/"+name+".png"), any(name))
	}
	equal(t, "plain data", string(scenes.Asset(g.World, "art/notes.txt").([]byte)), "notes")
	g.fire("hero", scenes.LoadScene{Reset: true})
	equal(t, "released in a new game", strings.Join(released, " "), "art/tree.png art/hero.png")
}

func TestBadArtFailsTheLoadAtItsField(t *testing.T) {
	f := withArt(cleanScene)
	f["art/a.png"] = "junk"
	refused(t, f, "main.json:7:19: entities[0].components.Picture.image: art/a.png: not an image")
	f["art/a.png"] = "<!DOCTYPE html>"
	refused(t, f, "got HTML")
	refused(t, withArt(edited("art/", "Art/")), `the name on disk is "art", in another letter case`)
}

func TestReloadShowsEditedFiles(t *testing.T) {
	disk := gallery().fs()
	g := playFrom(t, scenes.FromFS(disk))
	var released []string
	scenes.OnRelease(g.World, func(path string) { released = append(released, path) })
	reload := func() error {
		load := g.director.Reload()
		return errors.Join(g.director.Wait(context.Background()), load.Err())
	}
	disk["main.json"].Data = []byte(strings.Replace(gallery()["main.json"], `"Persistent": {}`, `"Persistent": {}, "Health": {"points": 9}`, 1))
	equal(t, "error", reload(), nil)
	equal(t, "a declared persistent entity", get[Health](g, "hero").Points, 9)

	g.fire("hero", scenes.LoadScene{Scene: "hall"})
	released = nil
	disk["art/hero.png"].Data = []byte("IMG new")
	disk["game.json"].Data = []byte(strings.Replace(string(disk["game.json"].Data), `"shot"`, `"arrow"`, 1))
	equal(t, "error", reload(), nil)
	equal(t, "art that the hero brought", scenes.Asset(g.World, get[Picture](g, "hero").Image), "new")
	equal(t, "its old copy is released", slices.Contains(released, "art/hero.png"), true)
	_, errOld := g.Spawn("shot")
	_, errNew := g.Spawn("arrow")
	equal(t, "only the new prefab exists", errOld != nil && errNew == nil, true)

	disk["game.json"].Data = []byte("{")
	says(t, reload(), "game.json:1:2")
	equal(t, "status", g.Status().Scene == "hall" && g.SceneReady(), true)
}

func TestAFadeDelaysTheSwapButNotTheSimulation(t *testing.T) {
	f := twoRooms()
	plain := play(t, f)
	plain.fire("hero", scenes.LoadScene{Scene: "hall"})

	f["main.json"] = strings.Replace(f["main.json"], `{"entities"`, `{"fade": 0.05, "entities"`, 1)
	f["hall.json"] = strings.Replace(f["hall.json"], `{"entities"`, `{"fade": 60, "entities"`, 1)
	g := play(t, f)
	for g.director.Fade() > 0 {
		time.Sleep(time.Millisecond)
	}
	g.Fire(ecs.Entity{}, g.Find("hero"), scenes.LoadScene{Scene: "hall"})
	g.Tick()
	for g.director.Loading() {
		time.Sleep(time.Millisecond)
	}
	equal(t, "darkness at the swap", g.director.Fade(), 1)
	g.Tick()
	time.Sleep(2 * time.Millisecond)
	if darkness := g.director.Fade(); darkness < 0.5 || darkness >= 1 {
		t.Errorf("the new scene should be slowly appearing, and darkness is %v", darkness)
	}
	equal(t, "hash", g.Hash(), plain.Hash())
}

func TestAThousandSwapsLeaveEntitiesAndHeapLevel(t *testing.T) {
	f := gallery()
	f["main.json"] = strings.Replace(f["main.json"], `[`, `[`+strings.Repeat(`{"prefab": "shot"},`, 50), 1)
	g := playFrom(t, remote{f.source()})
	heapAfter := func(swaps int) int64 {
		for i := range swaps {
			if _, err := g.Spawn("shot"); err != nil {
				t.Fatal(err)
			}
			g.fire("hero", scenes.LoadScene{Scene: []string{"hall", "main"}[i%2]})
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	entitiesBefore, heapBefore := g.Len(), heapAfter(100)
	if grown := heapAfter(1000) - heapBefore; grown > 64<<10 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	equal(t, "entities", g.Len(), entitiesBefore)
	equal(t, "errors", len(g.errors), 0)
}

func TestSteadyTicksAndPrefabsAllocateNothing(t *testing.T) {
	g := play(t, twoRooms())
	frame := func() {
		if g.director.Poll(); !g.director.Loading() {
			g.Tick()
		}
	}
	equal(t, "allocations of a frame", testing.AllocsPerRun(50, frame), 0)
	g.DefinePrefab("nothing", func(ecs.Entity) error { return nil })
	spawning := func(prefab string) float64 {
		return testing.AllocsPerRun(50, func() {
			e, _ := g.Spawn(prefab)
			frame()
			g.Destroy(e)
		})
	}
	equal(t, "allocations of a prefab, beyond the factory's own", spawning("rat")-spawning("nothing"), 0)
}

// remote hides that a source is local, so that it is prefetched from.
type remote struct{ scenes.Source }
