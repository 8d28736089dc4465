package logic_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/tool/lint"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

func listGame(t *testing.T, repeat string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"game.json": `{"start": "main", "scenes": {"main": "main.json"}, "data": {"d": "d.json"}, "config": {"counters": {"n": {}}},
			"prefabs": {"item": {"components": {"Vars": {"name": "?", "key": 0, "value": ""}, "Text": {},
				"Bind": {"self.Text.text": "{self.index}.{self.key}{self.name}{self.value}"}}}}}`,
		"d.json": `{"shops": [[{"name": "{a}", "level": 0}, {"level": 2}, {"name": "c", "level": 1}], ["x", "y"]],
			"title": "T", "odd": [{"name": 1}, {"name": 2}]}`,
		"main.json": `{"entities": [], "ui": [{"name": "list", "components": {"Layout": {}, "Repeat": {"prefab": "item", ` + repeat + `}}}]}`,
	} {
		ok(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

// listed gives the texts of the list's enabled children, in order.
func listed(g *flinttest.Game) string {
	var list []string
	for _, e := range *flinttest.Get[ecs.Children](g, "list") {
		if g.World.Enabled(e) {
			list = append(list, ecs.Of[view.Text](g.World).Get(e).Text)
		}
	}
	return strings.Join(list, " ")
}

func setN(g *flinttest.Game, n float64) string {
	gameplay.CountersOf(g.World).Set("n", n)
	g.Step(1)
	return listed(g)
}

func TestARepeatFollowsItsList(t *testing.T) {
	g := flinttest.Load(t, listGame(t, `"each": "data.d.shops[n]"`), flinttest.Options{})
	equal(t, "before the first tick", listed(g), "0.0{a} 1.1? 2.2c")
	g.World.Destroy((*flinttest.Get[ecs.Children](g, "list"))[0])
	equal(t, "with one made again", setN(g, 0), "0.0{a} 1.1? 2.2c")
	equal(t, "another list", setN(g, 1), "0.0?x 1.1?y")
	equal(t, "one that is not there", setN(g, 2), "")
}

func TestARepeatFiltersAndLimits(t *testing.T) {
	g := flinttest.Load(t, listGame(t, `"each": "data.d.shops[0]", "if": "other.level <= n"`), flinttest.Options{})
	equal(t, "at first", listed(g), "0.0{a}")
	equal(t, "later", setN(g, 1), "0.0{a} 2.2c")

	g = flinttest.Load(t, listGame(t, `"each": "data.d.shops[1]", "count": "n"`), flinttest.Options{})
	equal(t, "one", setN(g, 1), "0.0?x")
	equal(t, "more than there are", setN(g, 20000), "0.0?x 1.1?y")
}

func TestAShuffledRepeatPicksDifferentEntries(t *testing.T) {
	dir, seen := listGame(t, `"each": "data.d.shops[0]", "count": 2, "shuffle": true`), map[string]bool{}
	for seed := range uint64(60) {
		picks := strings.Fields(listed(flinttest.Load(t, dir, flinttest.Options{Seed: seed + 1})))
		equal(t, "two that differ", len(picks) == 2 && picks[0][2] != picks[1][2], true)
		seen[fmt.Sprint(picks)] = true
	}
	equal(t, "the choices", len(seen), 6)
}

func TestFaultsOfARepeat(t *testing.T) {
	for repeat, want := range map[string]string{
		`"each": "data.d.shosp"`: `did you mean "shops"?`,
		`"each": "data.d.title"`: "Repeat.each: expected a list or an object",
		`"each": "n"`:            "Repeat.each: expected a list or an object",
		`"shuffle": true`:        "no entries to shuffle",
	} {
		if err := scenes.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromDir(listGame(t, repeat)), "").Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", repeat, err, want)
		}
	}
	g, err := flint.New(t.Context(), flint.Options{Source: scenes.FromDir(listGame(t, `"each": "data.d.odd"`)), Trace: true})
	ok(t, err)
	defer g.Close()
	errors := slices.DeleteFunc(slices.Clone(g.Events()), func(e flint.Event) bool { return e.Type != ecs.NoteError })
	if len(errors) != 1 || !strings.Contains(fmt.Sprint(errors[0]), `data.d.odd[0], in the Repeat of "list": the prefab "item" declares "name" as text, and cannot be given a number`) {
		t.Errorf("the errors are %v", errors)
	}
}

func TestTheManualsMenuIsPlayedSavedAndReplayed(t *testing.T) {
	dir := gameOf(t, "menus.md")
	report := lint.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromDir(dir), "")
	equal(t, "faults and warnings", fmt.Sprint(report.Faults, report.Warnings), " ")

	g := flinttest.Load(t, dir, flinttest.Options{})
	recorder := g.Record()
	keys := func(actions ...string) {
		for _, action := range actions {
			g.Tap(action)
			g.Step(4)
		}
	}
	g.Step(1)
	keys("right", "down", "confirm", "down", "confirm")
	g.Type("Ada")
	g.Step(1)
	ok(t, g.Saves.Save("typing"))
	keys("confirm", "down", "confirm", "down", "down", "confirm", "confirm", "confirm", "confirm")
	equal(t, "the shop", each(g.World, func(b *view.Button) string { return b.Label }),
		"Back, Apple: 2 (have 0), Stew: 9 (have 0), Map: 4 (have 3), Key: 30 (have 0)")

	// The wares that have just fired are still remembered, with their parent, once the shop has closed.
	keys("down", "down", "confirm")
	equal(t, "overlays", g.World.Overlays(), 0)
	ecs.SingleFireOf[saves.LoadGame](g.World).Fire(g.World.Find("menu"), saves.LoadGame{Slot: "typing"})
	recorder.Edited()
	g.Step(3)
	keys("cancel")
	equal(t, "the name after a load and a cancel", flinttest.Get[logic.Vars](g, "menu").Get("hero").Text, "")
	keys("confirm")
	g.Type("Bo")
	keys("confirm")

	file, err := recorder.Encode()
	ok(t, err)
	path := filepath.Join(t.TempDir(), "run.flintrec")
	ok(t, os.WriteFile(path, file, 0o644))
	g = flinttest.Replay(t, dir, path, flinttest.Options{})
	counters := gameplay.CountersOf(g.World)
	equal(t, "the replay", fmt.Sprint(counters.Get("speed"), counters.Get("hints"), flinttest.Get[logic.Vars](g, "menu").Get("hero").Text), "3 1Bo")
}

func TestARepeatCountsOnlyWhatPassesItsTest(t *testing.T) {
	g := flinttest.Load(t, listGame(t, `"each": "data.d.shops[0]", "count": 1, "if": "other.level >= n"`), flinttest.Options{})
	equal(t, "at first", listed(g), "0.0{a}")
	equal(t, "later", setN(g, 1), "1.1?")
}

func TestARepeatFollowsADeathAndAnotherPrefab(t *testing.T) {
	g := play(t, `"heart": {"components": {}}, "star": {"components": {}}`, named("hero", `"Health": {"points": 3}`),
		named("row", `"Repeat": {"prefab": "heart", "count": "hero.Health.points"}, "Bind": {"a": "count('heart')", "b": "count('star')"}`))
	shown := func() string {
		g.Run(3)
		return fmt.Sprint(counter(g, "a"), counter(g, "b"))
	}
	equal(t, "at first", shown(), "3 0")
	ecs.Of[logic.Repeat](g.World).Get(g.World.Find("row")).Prefab = "star"
	equal(t, "with another prefab", shown(), "0 3")
	g.World.Destroy(g.World.Find("hero"))
	equal(t, "after the death", shown(), "0 0")
}
