package logic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/manual"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func recipes(t *testing.T) string {
	t.Helper()
	return gameOf(t, "recipes.md")
}

// gameOf writes out the game of a page of the manual.
func gameOf(t *testing.T, name string) string {
	t.Helper()
	return manual.Game(t, "../docs/"+name)
}

func recipe(t *testing.T, scene string) *flinttest.Game {
	t.Helper()
	return flinttest.Load(t, recipes(t), flinttest.Options{Scene: scene})
}

func hold(g *flinttest.Game, action string, ticks int) {
	g.Press(action)
	g.Step(ticks)
	g.Release(action)
}

func coins(g *flinttest.Game) float64 { return gameplay.CountersOf(g.World).Get("coins") }

// each lists something of every T, oldest entity first.
func each[T any](w *ecs.World, of func(*T) string) string {
	all := ecs.NewQuery(w, ecs.All[T]()).AppendEntities(nil)
	slices.SortFunc(all, func(a, b ecs.Entity) int { return w.Order(a) - w.Order(b) })
	var list []string
	for _, e := range all {
		list = append(list, of(ecs.Of[T](w).Get(e)))
	}
	return strings.Join(list, ", ")
}

func texts(w *ecs.World) string { return each(w, func(t *view.Text) string { return t.Text }) }

func TestTheRecipesHaveNoFaults(t *testing.T) {
	report := scenes.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromDir(recipes(t)), "")
	ok(t, report.Err())
	for _, warning := range report.Warnings {
		if !strings.HasPrefix(warning.Message, "nothing leads to this scene") {
			t.Error(warning)
		}
	}
}

func TestTheDoorSlides(t *testing.T) {
	g := recipe(t, "door")
	hold(g, "right", 50)
	g.ExpectAt("door", 80, -40, 0)
	hold(g, "right", 100)
	g.ExpectAt("door", 80, 0, 0)
	g.ExpectAt("hero", 225, 0, 1e-9)
}

func TestTheGuardPatrolsChasesAndAttacks(t *testing.T) {
	g := recipe(t, "guard")
	state := func() string { return flinttest.Get[logic.States](g, "guard").Current }
	g.Step(90)
	g.ExpectAt("guard", 120, 0, 1)
	hold(g, "right", 45)
	equal(t, "the state", state(), "chase")
	g.StepUntil(600, "it has won, and is back", func() bool { return state() == "patrol" })
	g.ExpectGone("hero")
	equal(t, "attacks", len(g.Matching(flint.Event{Type: ecs.NoteState, State: "attack"})), 3)
	equal(t, "its colour", flinttest.Get[view.Shape](g, "guard").Color, "")
	g.Step(600)
	near(t, "its line", flinttest.Get[spatial.Transform](g, "guard").X, 120)
}

func TestLootFollowsItsWeights(t *testing.T) {
	dir, gains := recipes(t), map[bool]int{}
	for seed := range uint64(100) {
		g := flinttest.Load(t, dir, flinttest.Options{Scene: "loot", Seed: seed + 1})
		if hold(g, "right", 60); coins(g) > 12 {
			gains[coins(g) >= 17]++
		}
	}
	if gains[false] < 45 || gains[true] < 18 || gains[false]+gains[true] > 97 {
		t.Errorf("of 100 chests, %d had a coin and %d a gem", gains[false], gains[true])
	}
}

func TestTheShopSellsWhatCanBePaidFor(t *testing.T) {
	g := recipe(t, "shop")
	g.Step(3)
	equal(t, "the wares", each(g.World, func(b *view.Button) string { return b.Label }), "Apple: 5, Stew: 9")
	for range 2 {
		g.Input.Click(20, 66)
		g.Step(4)
	}
	equal(t, "the purse", texts(g.World), "3 coins")
	equal(t, "health", flinttest.Get[gameplay.Health](g, "hero").Points, 5)
}

func TestTheDialogueHasTwoEnds(t *testing.T) {
	for y, want := range map[float64]string{40: "Hold tight. 2 200", 68: "Swim, then. 12 30"} {
		g := recipe(t, "talk")
		hold(g, "right", 20)
		equal(t, "the first line", texts(g.World), "The river is high.")
		g.Tap("action")
		g.Step(4)
		equal(t, "the question", texts(g.World), "Cross for 10? You have 12.")
		g.Input.Click(20, y)
		g.Step(5)
		reply := texts(g.World)
		g.Step(70)
		equal(t, "the end", fmt.Sprint(reply, " ", coins(g), flinttest.Get[spatial.Transform](g, "hero").X), want)
		equal(t, "the line afterwards", texts(g.World), "")
	}
}

func TestTheSwordHitsOnceASwing(t *testing.T) {
	g := recipe(t, "sword")
	for range 3 {
		g.Tap("action")
		g.Step(4)
	}
	g.Step(20)
	equal(t, "the slime's health", flinttest.Get[gameplay.Health](g, "slime").Points, 1)
	equal(t, "it is knocked back", flinttest.Get[spatial.Transform](g, "slime").X > 50, true)
	equal(t, "the sword is out", g.World.Enabled(g.Entity("hero/sword")), false)
}

func TestTheHeartsFollowHealth(t *testing.T) {
	g := recipe(t, "hearts")
	hearts := func() string {
		var list []string
		for _, e := range *flinttest.Get[ecs.Children](g, "hearts") {
			list = append(list, fmt.Sprint(ecs.Of[view.Shape](g.World).Get(e).Color, "@", ecs.Of[spatial.Transform](g.World).Get(e).X))
		}
		return strings.Join(list, " ")
	}
	g.Step(1)
	equal(t, "at first", hearts(), "red@8 red@22 red@36 gray@50 gray@64")
	hold(g, "right", 30)
	flinttest.Get[gameplay.Health](g, "hero").Max = 3
	g.Step(1)
	equal(t, "later", hearts(), "red@8 red@22 gray@36")
}

func TestADamageNumberFloatsAndGoes(t *testing.T) {
	g := recipe(t, "numbers")
	hold(g, "right", 25)
	equal(t, "the number", texts(g.World), fmt.Sprint(flinttest.Get[gameplay.Health](g, "hero").Points-50))
	g.Step(40)
	equal(t, "later", texts(g.World), "")
}

func TestTheInnkeeperTypesOutTwoLines(t *testing.T) {
	dir := gameOf(t, "text.md")
	if report := scenes.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromDir(dir), ""); len(report.Faults)+len(report.Warnings) > 0 {
		t.Fatal(report.Faults, report.Warnings)
	}
	g := flinttest.Load(t, dir, flinttest.Options{})
	for _, want := range []string{"keeper.hello 0.5", "keeper.hello 1.0", "keeper.bye 0.5", "keeper.bye 1.0"} {
		g.Step(61)
		if line := flinttest.Get[view.Text](g, "line"); fmt.Sprintf("%s %.1f", line.Key, line.Reveal) != want {
			t.Errorf("got %s %v, want %s", line.Key, line.Reveal, want)
		}
	}
}

func TestCreepsFollowThePathUnlessATowerStopsThem(t *testing.T) {
	lives := func(g *flinttest.Game) float64 { return gameplay.CountersOf(g.World).Get("lives") }
	g := recipe(t, "towers")
	g.Step(16 * 60)
	equal(t, "lives with no tower", lives(g), 4)

	g = recipe(t, "towers")
	g.Input.Click(260, 100)
	g.Step(4 * 60)
	equal(t, "darts with nobody near", len(g.Matching(flint.Event{Type: ecs.NoteSpawn, Prefab: "dart"})), 0)
	g.Step(30 * 60)
	equal(t, "lives with a tower", lives(g), 5)
	equal(t, "coins", coins(g), 7)
}

func TestTheHeroStepsFromCellToCell(t *testing.T) {
	g := recipe(t, "grid")
	equal(t, "walls", strings.Count(each(g.World, func(s *view.Shape) string { return fmt.Sprint(s.Color, s.Hidden) }), "grayfalse"), 19)
	hold(g, "right", 60)
	g.ExpectAt("hero", 32, 16, 0)
	hold(g, "down", 2)
	g.Step(20)
	hold(g, "right", 90)
	g.ExpectAt("hero", 80, 32, 0)
}
