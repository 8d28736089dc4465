package saves_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func TestASaveAtAnyTickOfTheDemoGoesOnAsIfNeverStopped(t *testing.T) {
	const followed = 60
	game, random := startDemo(t, 1), ecs.NewRand(4)
	hashes, saved, snapshots := []uint64{0}, map[uint64][]byte{}, map[uint64]*ecs.Snapshot{}
	for game.Scenes.Scene() != "ending" {
		botTick(t, game)
		w := game.World
		// Chance alone would miss the ticks between the request for a scene and the swap.
		if random.Int(0, 300) == 0 || !w.SceneReady() {
			saved[w.Now()], snapshots[w.Now()] = encode(t, game), w.Snapshot()
		}
		hashes = append(hashes, 0)
		if saved[w.Now()] != nil || saved[w.Now()-followed] != nil {
			hashes[w.Now()] = w.Hash()
		}
	}
	if len(saved) < 10 {
		t.Fatalf("only %d saves", len(saved))
	}
	for tick, save := range saved {
		fresh := startDemo(t, 99)
		for _, restore := range []func() error{
			func() error { return open(t, fresh, save) },
			func() error { return fresh.World.Restore(snapshots[tick]) },
		} {
			ok(t, restore())
			equal(t, "the hash on loading", fresh.World.Hash(), hashes[tick])
			if !bytes.Equal(encode(t, fresh), save) {
				t.Fatalf("the save of tick %d comes out differently the second time", tick)
			}
			if tick+followed < uint64(len(hashes)) {
				for range followed {
					botTick(t, fresh)
				}
				equal(t, "the hash later", fresh.World.Hash(), hashes[tick+followed])
			}
		}
	}
}

func TestTheDemoOffersContinue(t *testing.T) {
	options := flinttest.Options{Storage: saves.Memory{}}
	first := flinttest.Load(t, demo, options)
	first.Step(3)
	equal(t, "Continue with no save", view.Of(first.World).ButtonState(first.Entity("menu/continue")), view.ButtonDisabled)
	press := func(actions ...string) {
		for _, action := range actions {
			hold(first, action, 5)
			first.Step(5)
		}
	}
	press("confirm", "right") // New game
	walked := flinttest.Get[spatial.Transform](first, "hero").X
	press("pause", "up", "confirm") // Save and quit
	equal(t, "the scene after quitting", first.Scenes.Scene(), "title")

	second := flinttest.Load(t, demo, options)
	second.Step(3)
	second.Tap("confirm")
	second.Step(20)
	equal(t, "the scene", second.Scenes.Scene(), "village")
	equal(t, "the hero has walked", flinttest.Get[spatial.Transform](second, "hero").X, walked)
	equal(t, "the overlays", len(second.Scenes.Overlays()), 0)
}

func TestFilesSaveLoadAndAsk(t *testing.T) {
	game := flinttest.Load(t, sample, flinttest.Options{})
	hold(game, "down", 30)
	game.ExpectNo(flint.Event{Component: "LoadGame"})
	hold(game, "up", 30)
	hold(game, "right", 55)
	at := game.Expect(flint.Event{Type: ecs.NoteFire, Component: "SaveGame"}).Tick
	hold(game, "left", 55)
	game.Press("down")
	game.StepUntil(40, "the well loads", func() bool { return game.World.Now() == at })
	game.Release("down")
	game.Step(30)
	equal(t, "saves made", len(game.Matching(flint.Event{Type: ecs.NoteFire, Component: "SaveGame"})), 1)

	game.World.Fire(ecs.Entity{}, game.World.Messenger(), saves.DeleteSave{})
	game.World.Fire(ecs.Entity{}, game.World.Messenger(), saves.LoadGame{})
	game.Step(1)
	game.ExpectError(`cannot load slot "auto": the slot is empty`)
	refused(t, game.Saves.Save("../up"), "lower-case letters")
	onescene.Game{Scenes: onescene.Main(`{"components": {"Timer": {"fire": {"SaveGame": {"slot": "My game"}}}}}`)}.Refused(t, "slot", "lower-case")
}

type fullStorage struct{ saves.Memory }

func (fullStorage) Write(string, []byte) error { return errors.New("no room") }

func TestAFailedSaveIsReportedAndQuitsNothing(t *testing.T) {
	game := flinttest.Load(t, sample, flinttest.Options{Storage: fullStorage{}})
	game.World.Fire(ecs.Entity{}, game.World.Messenger(), saves.SaveGame{QuitTo: "hall"})
	game.Step(3)
	game.ExpectError(`cannot save to slot "auto": no room`)
	equal(t, "the scene", game.Scenes.Scene(), "yard")
	equal(t, "the slot is there", game.Saves.Has("auto"), false)
}

func TestAFolderKeepsSlots(t *testing.T) {
	options := flinttest.Options{Storage: saves.Dir(filepath.Join(t.TempDir(), "slots"))}
	first := flinttest.Load(t, sample, options)
	hold(first, "right", 55)
	ok(t, errors.Join(first.Saves.Save("b"), first.Saves.Save("b"), first.Saves.Delete("auto"), first.Saves.Delete("auto")))
	second := flinttest.Load(t, sample, options)
	equal(t, "the slots", strings.Join(second.Saves.Names(), " "), "b")
	_, err := second.Saves.Load("b")
	ok(t, err)
	second.Step(0)
	equal(t, "the hash", second.World.Hash(), first.World.Hash())
}

func TestABadFileHarmsNothing(t *testing.T) {
	game := flinttest.Load(t, sample, flinttest.Options{})
	game.Press("right")
	game.StepUntil(200, "the door asks for the hall", func() bool { return !game.World.SceneReady() })
	save, hash := encode(t, game.Game), game.World.Hash()
	parts, err := kind.Unpack(save, 2)
	ok(t, err)
	repack := func(state []byte) []byte {
		file, err := kind.Pack(parts[0], state)
		ok(t, err)
		return file
	}
	flipped := slices.Clone(save)
	flipped[len(save)/2] ^= 4
	for words, file := range map[string][]byte{
		"is empty":             nil,
		"not a Flint save":     []byte("<!doctype html>"),
		`"recording" file`:     []byte("flint recording 1\n"),
		"has format 2":         bytes.Replace(save, []byte("save 1"), []byte("save 2"), 1),
		"as a binary file":     bytes.ReplaceAll(save, []byte("\n"), []byte("\r\n")),
		"cut short":            save[:len(save)-1],
		"checksum":             flipped,
		"64 MiB":               make([]byte, 64<<20+1),
		"the save is damaged":  repack(parts[1][:len(parts[1])/2]),
		`unknown scene "yarn"`: repack(bytes.ReplaceAll(parts[1], []byte("yard"), []byte("yarn"))),
	} {
		refused(t, open(t, game.Game, file), words)
		equal(t, "the hash after "+words, game.World.Hash(), hash)
	}
	game.ExpectError("yarn")
	for cut := range len(save) {
		if _, err := game.Saves.Open(save[:cut]); err == nil {
			t.Fatalf("the first %d bytes were taken for a save", cut)
		}
	}
	game.Step(1)
	equal(t, "the scene that was asked for before", game.Scenes.Scene(), "hall")
}

func TestAStateThatASystemCannotBearIsGivenUp(t *testing.T) {
	type cursor struct{ At int }
	options := flinttest.Options{Setup: func(w *ecs.World) {
		at, list, names := ecs.ShareValue(w, cursor{}), []int{1}, ecs.NewQuery1[ecs.Name](w)
		w.AddSystems(ecs.Regular, names.System("index", func(ecs.Entity, *ecs.Name) { list[at.At]++ }))
	}}
	bad := flinttest.Load(t, sample, options)
	ecs.Shared[cursor](bad.World).At = 5
	game := flinttest.Load(t, sample, options)
	game.Step(9)
	hash := game.World.Hash()
	ok(t, open(t, game.Game, encode(t, bad.Game)))
	game.Step(1)
	game.ExpectError("index panicked in tick 1: runtime error: index out of range")
	equal(t, "the hash", game.World.Hash(), hash)
	hold(game, "right", 120)
	equal(t, "the scene", game.Scenes.Scene(), "hall")
}

func TestALoadedGameHasTodaysConfigAndAllItsArt(t *testing.T) {
	game := onescene.Game{
		Config: `"view": {"width": 300}`, Art: map[string][]byte{"hero.png": testart.PNG("R")},
		Scenes: map[string]string{
			"main": `{"entities": []}`, "last": `{"entities": []}`,
			"home": `{"entities": [{"components": {"Persistent": {}, "Sprite": {"image": "hero.png"}}}]}`,
		},
	}
	old := game.Start(t)
	for _, id := range []string{"home", "last"} {
		old.Scenes.Load(scenes.Request{Scene: id})
		old.Run(1)
	}
	game.Config = `"view": {"width": 500}`
	updated := game.Start(t)
	ok(t, open(t, updated.Game, encode(t, old.Game)))
	equal(t, "the width", ecs.Config[view.Config](updated.World).Width, 500)
	equal(t, "the art from another scene is in", scenes.Asset(updated.World, "hero.png") != nil, true)
}

func TestARememberedSceneIsAsItWasLeft(t *testing.T) {
	game := flinttest.Load(t, sample, flinttest.Options{})
	in := func(g *flinttest.Game, scene string) {
		t.Helper()
		g.Press("right")
		g.StepUntil(200, "the scene is "+scene, func() bool { return g.Scenes.Scene() == scene })
		g.Release("right")
	}
	game.World.SetEnabled(game.Entity("well"), false)
	game.World.SetParent(game.Entity("gate"), game.Entity("rock"))
	ecs.Of[gameplay.Building](game.World).Add(game.Entity("hero"), gameplay.Building{Upgrades: []ecs.Entity{game.Entity("rock")}})
	ecs.Of[collision.Trigger](game.World).SetEnabled(game.Entity("shrine"), false)
	in(game, "hall")
	game.ExpectGone("rock")

	later := flinttest.Load(t, sample, flinttest.Options{})
	ok(t, open(t, later.Game, encode(t, game.Game)))
	in(later, "yard")
	later.ExpectGone("chest")
	later.ExpectAt("hero", -10, 0, 1)
	rock := later.Entity("rock")
	equal(t, "a reference in the scene", flinttest.Get[gameplay.Chaser](later, "dog").Target, rock)
	equal(t, "a reference into the scene", flinttest.Get[gameplay.Building](later, "hero").Upgrades[0], rock)
	equal(t, "a parent", flinttest.Get[ecs.Parent](later, "gate").Entity, rock)
	equal(t, "a disabled entity is on", later.World.Enabled(later.Entity("well")), false)
	equal(t, "a disabled component", ecs.Of[collision.Trigger](later.World).Get(later.Entity("shrine")), nil)
	equal(t, "the spawner's count went on", flinttest.Get[gameplay.Spawner](later, "nest").Spawned > 1, true)
	hold(later, "left", 16)
	later.Expect(flint.Event{Type: ecs.NoteFire, Component: "Transition"})
	later.ExpectAt("hero", -10, 0, 4)

	later.Scenes.Load(scenes.Request{})
	later.Step(0)
	later.Entity("chest") // A scene that starts again is made from its file,
	game.Scenes.Load(scenes.Request{Scene: "yard", Reset: true})
	game.Step(0)
	game.Entity("chest") // and so is every scene of a new game.
}

// The sample is never made anew: it must open however many components and fields come later.
func TestTheSampleOfFormat1StillOpens(t *testing.T) {
	save, err := os.ReadFile("testdata/sample.flintsave")
	ok(t, err)
	game := flinttest.Load(t, sample, flinttest.Options{})
	ok(t, open(t, game.Game, save))
	equal(t, "the tick", game.World.Now(), 105)
	equal(t, "the scene", game.Scenes.Scene()+" under "+game.Scenes.Overlays()[0], "hall under pause")
	equal(t, "the coins", gameplay.CountersOf(game.World).Get("coins"), 1)
	hold(game, "confirm", 5)
	game.Press("right")
	game.StepUntil(60, "the yard is back", func() bool { return game.Scenes.Scene() == "yard" })
	game.ExpectGone("chest")
	equal(t, "the dog is blocked by nothing", flinttest.Get[collision.Collider](game, "dog").BlockedBy != nil, true)
	equal(t, "the hero is blocked by all", flinttest.Get[collision.Collider](game, "hero").BlockedBy == nil, true)
}

func TestRememberedTilesAreSolidOnce(t *testing.T) {
	game := onescene.Game{Scenes: map[string]string{
		"away": `{"entities": []}`,
		"main": `{"remember": true, "entities": [
			{"components": {"Transform": {"x": 20, "y": -8}, "Tilemap": {"rows": ["#"], "legend": {"#": {"color": "#fff", "solid": true}}}}},
			{"name": "ball", "components": {"Transform": {}, "Velocity": {"x": 60}, "Collider": {"shape": "circle", "radius": 2}}}]}`,
	}}.Start(t)
	game.Run(5)
	entities := game.World.Len()
	for _, id := range []string{"away", "main"} {
		game.Scenes.Load(scenes.Request{Scene: id})
		game.Run(1)
	}
	equal(t, "the ball went on from where it was", onescene.Get[spatial.Transform](game, "ball").X, 6)
	game.Run(60)
	equal(t, "the ball is stopped", onescene.Get[spatial.Transform](game, "ball").X <= 18, true)
	equal(t, "the entities", game.World.Len(), entities)
}
