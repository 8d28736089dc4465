package saves_test

import (
	"bytes"
	"image"
	"image/png"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// version returns a game whose images are in a folder of that name. Only the first has a ghost.
func version(t *testing.T, folder, scene string) (*flint.Game, *[]string) {
	t.Helper()
	var picture bytes.Buffer
	ok(t, png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 16, 16))))
	files, ghost := fstest.MapFS{}, ""
	if folder == "old" {
		ghost = `{"name": "ghost", "components": {"Sprite": {"image": "@/ghost.png"}}},`
	}
	for name, text := range map[string]string{
		"game.json": `{"start": "home", "scenes": {"home": "home.json", "cave": "cave.json"}, "prefabs": {
			"bat": {"components": {"Velocity": {"x": 60}, "Sprite": {"image": "@/bat.png"}}, "children": [{"components": {"Sprite": {"image": "@/wing.png"}}}]}}}`,
		"home.json": `{"remember": true, "entities": [
			{"name": "hero", "components": {"Persistent": {}, "Sprite": {"image": "@/hero.png"}}},
			{"components": {"Backdrop": {"image": "@/sky.png"}}}]}`,
		"cave.json": `{"entities": [` + ghost + `
			{"components": {"Tilemap": {"tilesets": [{"image": "@/tiles.png"}], "rows": ["#"], "legend": {"#": {"tile": 1}}}}},
			{"prefab": "bat", "components": {"Transform": {"x": 9}, "Velocity": null, "Sprite": {"image": "@/boss.png"}}},
			{"components": {"Transform": {}, "Timer": {"seconds": 0, "fire": {"Spawn": {"prefab": "bat"}}}}},
			{"name": "well", "components": {"Timer": {"seconds": 9, "fire": {"Burst": {"image": "@/drop.png"}}}}}]}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, "@", folder))}
	}
	for name := range strings.FieldsSeq("ghost bat wing hero sky tiles boss drop") {
		files[folder+"/"+name+".png"] = &fstest.MapFile{Data: picture.Bytes()}
	}
	game, err := flint.New(t.Context(), flint.Options{Source: scenes.FromFS(files), Scene: scene})
	ok(t, err)
	t.Cleanup(game.Close)
	var reported []string
	game.World.OnError(func(err error) { reported = append(reported, err.Error()) })
	return game, &reported
}

func TestAnOldSaveComesUpWithTodaysArt(t *testing.T) {
	goTo := func(game *flint.Game, scene string) string {
		ecs.SingleFireOf[scenes.LoadScene](game.World).Fire(ecs.Entity{}, scenes.LoadScene{Scene: scene})
		ok(t, game.Step(t.Context(), 10))
		return string(game.State())
	}
	old, _ := version(t, "old", "home")
	before := goTo(old, "cave")

	game, reported := version(t, "new", "home")
	goTo(game, "cave")
	ok(t, open(t, game, encode(t, old)))
	images := regexp.MustCompile(`\w+/\w+\.png`)
	equal(t, "the images before", strings.Join(images.FindAllString(before, -1), " "),
		"old/hero.png old/ghost.png old/tiles.png old/boss.png old/wing.png old/drop.png old/bat.png old/wing.png")
	equal(t, "the images after", strings.Join(images.FindAllString(string(game.State()), -1), " "),
		"new/hero.png old/ghost.png new/tiles.png new/boss.png new/wing.png new/drop.png new/bat.png new/wing.png")
	equal(t, "errors", strings.Join(*reported, "\n"),
		`old/ghost.png is missing: the saved Sprite of "ghost" names it, and no scene or prefab says what has taken its place`)
	equal(t, "the remembered scene has its art", strings.Contains(goTo(game, "home"), "new/sky.png"), true)

	// The hero's scene is not loaded here, and his art comes from it.
	fresh, _ := version(t, "new", "cave")
	ok(t, open(t, fresh, encode(t, old)))
	equal(t, "the hero's art is loaded", scenes.Asset(fresh.World, "new/hero.png") != nil, true)
	equal(t, "the hero has it", strings.Contains(string(fresh.State()), "new/hero.png"), true)
}
