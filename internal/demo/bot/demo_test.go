package bot_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/testkit/released"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func TestTheDemoHasNoFaultsOrWarnings(t *testing.T) {
	report := scenes.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromDir(demo), "")
	for _, fault := range slices.Concat(report.Faults, report.Warnings) {
		t.Error(fault)
	}
	if len(report.Files) == 0 {
		t.Error("no file was read")
	}
}

// The page's editor loads a scene's text into a game that has been reset.
func TestEachSceneRunsAsTheEditorLoadsIt(t *testing.T) {
	r := start(t, "", 1)
	for _, id := range []string{"village", "cave", "lair", "ending", "lost", "title"} {
		path := "scenes/" + id + ".json"
		text, err := os.ReadFile(demo + "/" + path)
		if err != nil {
			t.Fatal(err)
		}
		load := r.Scenes.Load(scenes.Request{Data: text, Path: path, Reset: true})
		r.step(30)
		if err := load.Err(); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		equal(t, path+" has a hero or a menu", r.World.Alive(r.World.Find("hero")) != r.World.Alive(r.World.Find("menu")), true)
	}
}

func TestInputAlonePlaysFromTheTitleToTheEnding(t *testing.T) {
	r := start(t, "", 1)
	var samples []input.Sample
	var route []string
	r.play("ending", func() bool {
		if scene := r.Scenes.Scene(); len(route) == 0 || route[len(route)-1] != scene {
			route = append(route, scene)
			t.Logf("%s after %d s", scene, r.World.Now()/ecs.TicksPerSecond)
		}
		samples = append(samples, r.in.Next())
		return r.Scenes.Scene() == "ending"
	})
	equal(t, "the route", strings.Join(route, " "), "title village cave lair ending")

	// With no bot to look at it, a second world comes to the very same state.
	again := start(t, "", 1)
	for _, sample := range samples[:len(samples)-1] {
		again.in.Set(sample)
		again.step(1)
	}
	equal(t, "the hash of the replay", again.World.Hash(), r.World.Hash())

	r.step(5)
	for _, message := range []string{"new-game", "village-safe", "vent-cooled", "key-found", `game-over{"won":true}`} {
		if !slices.Contains(r.messages, message) {
			t.Errorf("the page did not hear %s, only %v", message, r.messages)
		}
	}
	r.tap("confirm")
	equal(t, "the scene after the ending", r.Scenes.Scene(), "title")
	equal(t, "keys in a new game", r.counter("key"), 0)
}

// The hosted demo's visitors have such saves in their browsers.
func TestTheReleasedDemosSavesPlayOnToTheEnding(t *testing.T) {
	files := released.Open(t, "../../../testdata/bc49a0d/demo.zip", nil).Saves()
	equal(t, "saves", len(files), 9)
	for _, file := range files {
		r := start(t, "", 1)
		load, err := r.Saves.Open(file)
		r.step(1)
		if err != nil || load.Err() != nil {
			t.Fatal(err, load.Err())
		}
		if r.World.Overlays() > 0 {
			r.tap("pause")
		}
		r.play("ending", r.inScene("ending"))
	}
}

func TestDoingNothingLosesTheVillage(t *testing.T) {
	r := start(t, "", 1)
	r.tap("confirm")
	r.wait("defeat", r.inScene("lost"))
	r.step(5)
	equal(t, "half the houses are gone", r.counter("houses") <= 3, true)
	equal(t, "the reason is shown", component[view.Text](r, "menu/reason").Text[:16], "Half the village")
	equal(t, "the last message", r.messages[len(r.messages)-1], `game-over{"won":false}`)

	r.tap("confirm")
	equal(t, "the scene after trying again", r.Scenes.Scene(), "village")
	equal(t, "the houses after trying again", r.counter("houses"), 6)
}

func TestHealthAndRuinsLastThroughTheCaveDoorAndDefeatResumesThere(t *testing.T) {
	r := start(t, "village", 2)
	component[gameplay.Flammable](r, "Bakery").Fuel = 1
	r.play("cave", r.inScene("cave"))
	r.step(30)
	equal(t, "the scene, half a second after arriving in a door", r.Scenes.Scene(), "cave")
	equal(t, "the hero is in the door", r.place("hero").Sub(r.place("way out")).Length() < 4, true)

	component[gameplay.Health](r, "hero").Points = 2
	r.hold("up", "step off the door", func() bool { return r.place("hero").Y < r.place("way out").Y-24 })
	r.hold("down", "way back", r.inScene("village"))
	r.step(30)
	equal(t, "the scene, back outside", r.Scenes.Scene(), "village")
	equal(t, "the hearts", component[gameplay.Health](r, "hero").Points, 2)
	equal(t, "the Bakery", component[view.Animator](r, "Bakery").Play, "ruin")
	equal(t, "the houses", r.counter("houses"), 5)

	r.hold("down", "step off the door", func() bool { return r.place("hero").Y > r.place("cave mouth").Y+16 })
	r.hold("up", "way in", r.inScene("cave"))
	doused := r.counter("doused")
	r.wait("defeat", r.inScene("lost"))
	r.step(5)
	equal(t, "the reason is shown", component[view.Text](r, "menu/reason").Text[:13], "Out of hearts")
	equal(t, "monsters doused, after more only ran into the hero", r.counter("doused"), doused)
	equal(t, "the door has saved", r.Saves.Has("auto"), true)
	r.tap("confirm")
	equal(t, "the scene after trying again", r.Scenes.Scene(), "cave")
	equal(t, "the hearts after trying again", component[gameplay.Health](r, "hero").Points, 6)
}

func TestTheSwarmCannotBeSavedOverTheStory(t *testing.T) {
	r := start(t, "swarm", 1)
	r.step(2)
	r.tap("pause")
	r.step(3)
	equal(t, "Save and quit", view.Of(r.World).ButtonState(r.World.Find("menu/save")), view.ButtonDisabled)
}

func TestSpringsLeadBothWaysAndDoNotBounce(t *testing.T) {
	r := start(t, "village", 1)
	east := func() bool { return r.place("hero").X > 368 }
	r.hold("right", "crossing", east)
	r.step(60)
	equal(t, "the hero's place a second later", r.place("hero"), r.place("east spring"))
	r.hold("right", "step off the spring", func() bool { return r.place("hero").X > r.place("east spring").X+16 })
	r.hold("left", "crossing back", func() bool { return !east() })
	equal(t, "the hero's place", r.place("hero"), r.place("west spring"))
}

func TestFireSpreadsToTheAnnexAndThenTheNeighbour(t *testing.T) {
	r := start(t, "village", 1)
	for _, name := range []string{"Bakery", "Bakery/annex", "Smithy"} {
		equal(t, name+" burns too early", component[gameplay.OnFire](r, name) != nil, false)
		r.wait("fire at "+name, func() bool { return component[gameplay.OnFire](r, name) != nil })
	}
	journal, _ := r.World.Board().Text("journal")
	equal(t, "the journal", journal, "The Bakery caught fire\nThe Smithy caught fire")
}

func TestTheGateNeedsTheKey(t *testing.T) {
	r := start(t, "cave", 1)
	spatial.Place(r.World, r.World.Find("hero"), r.place("gate").Add(spatial.Vec{Y: 50}))
	r.in.Press("up")
	r.step(90)
	equal(t, "the scene without the key", r.Scenes.Scene(), "cave")
	equal(t, "the sign is shown", r.World.Active(r.World.Find("gate/sign")), true)
	gameplay.CountersOf(r.World).Set("key", 1)
	r.step(30)
	equal(t, "the scene with the key", r.Scenes.Scene(), "lair")

	r.in.Release("up")
	r.hold("down", "way back", r.inScene("cave"))
	r.step(30)
	equal(t, "the scene, back at the gate", r.Scenes.Scene(), "cave")
	equal(t, "the gate is shut again", r.World.Alive(r.World.Find("gate")), false)
}

func TestEveryLevelIsWalledIn(t *testing.T) {
	for _, scene := range []string{"village", "cave", "lair"} {
		level := component[view.Tilemap](start(t, scene, 1), "map")
		for y, row := range level.Rows {
			equal(t, "the length of a row of "+scene, len(row), len(level.Rows[0]))
			for x, cell := range row {
				if rim := x == 0 || y == 0 || x == len(row)-1 || y == len(level.Rows)-1; rim && !level.Legend[string(cell)].Solid {
					t.Errorf("%s is open at column %d of row %d", scene, x, y)
				}
			}
		}
	}
}

func TestPauseFreezesTheLevel(t *testing.T) {
	r := start(t, "village", 1)
	r.step(90)
	fuel := func() float64 { return component[gameplay.Flammable](r, "Bakery").Fuel }
	r.tap("pause")
	equal(t, "overlays", r.World.Overlays(), 1)
	before, at := fuel(), r.place("hero")
	r.in.Press("left")
	r.step(120)
	r.in.Release("left")
	equal(t, "the fuel while paused", fuel(), before)
	equal(t, "the hero's place while paused", r.place("hero"), at)

	r.tap("pause")
	equal(t, "overlays after the pause key", r.World.Overlays(), 0)
	equal(t, "the fire burns on", fuel() < before, true)
	r.tap("pause", "confirm")
	equal(t, "overlays after Resume", r.World.Overlays(), 0)
	r.tap("pause", "down", "down", "down", "confirm")
	equal(t, "the scene after Quit", r.Scenes.Scene(), "title")
	equal(t, "the hero is left behind", r.World.Alive(r.World.Find("hero")), false)
}

func TestTheSwarmKeepsMovingWithinItsWalls(t *testing.T) {
	r := start(t, "", 1)
	r.tap("down", "confirm")
	equal(t, "the scene", r.Scenes.Scene(), "swarm")
	r.in.Press("left") // A bumper in a corner presses bodies against two walls at once.
	r.in.Press("up")
	r.step(240)
	bodies, touched := 0, 0
	for e, body := range ecs.NewQuery3[ecs.PrefabRef, spatial.Transform, spatial.Velocity](r.World).All() {
		if body.A.Prefab == "bumper" {
			continue
		}
		bodies++
		if spatial.Vec(*body.C).Length() < 30 || !(view.Rect{X: -20, Y: -20, Width: 840, Height: 440}).Contains(body.B.Position()) {
			t.Fatalf("a %s at %v has velocity %v", body.A.Prefab, *body.B, *body.C)
		}
		if a := ecs.Of[view.Animator](r.World).Get(e); a != nil && a.Play == "touched" {
			touched++
		}
	}
	equal(t, "bodies", bodies, 10_000)
	equal(t, "sparks have touched many drops", touched > 1000, true)
}
