package logic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const hero = `{"name": "hero", "prefab": "imp", "components": {"Transform": {"x": 30, "y": 40}, "Health": {"points": 7},
	"Collider": {"shape": "circle", "radius": 2, "layer": "good"}, "Timer": [{"seconds": 5}, {"seconds": 9}], "Patrol": null,
	"Vars": {"luck": 2, "title": "Sir", "home": [3, 4], "foe": {"entity": "label"}, "brave": true, "x": 9}}}`

const imp = `"imp": {"components": {}}`

func shown(t *testing.T, template string) (*onescene.Running, string) {
	t.Helper()
	g := play(t, imp, hero, named("label", `"Text": {"text": "unset"}, "Bind": {"self.Text.text": "`+template+`"}`))
	return g, onescene.Get[view.Text](g, "label").Text
}

func TestValues(t *testing.T) {
	for source, want := range map[string]string{
		"1 + 2 * 3 - 4 / 8": "6.5", "-7 % 4": "-3", "2 < 3 == 1 < 2": "true", "1 ? 2 : 0 ? 3 : 4": "2", "0 || !0 && coins": "true",
		"0.1 + 0.2": "0.3", "1e3 * .5": "500", "0 * -1": "0", "min(3, 1, 2) + max(4, 5)": "6", "round(2.5) + ceil(.1) + abs(-1)": "5",
		"lerp(2, 4, .25) + sqrt(9)": "5.5", "sin(90) - cos(90)": "1", "angle(self, hero.home) > 53": "true", "distance(hero, self)": "50",
		"hero.title": "Sir", "hero.Vars.luck + hero.x": "11", "hero.home": "3, 4", "hero.home.y": "4", "hero.foe == self": "true",
		"hero.foe.Transform.x": "0", "hero.brave ? 'a}b' : 'c'": "a}b", "hero.title != 'Sir'": "false", "hero.Collider.shape": "circle",
		"hero.Timer[coins - 3].seconds": "9", "len(hero.Timer) + len(hero.title)": "5", "counter('no such') + counter('coins')": "4",
		"exists(hero) && !exists(parent) && !exists(hero.Velocity) && exists(hero.Health)": "true", "exists(hero.Timer[2])": "false",
		"nearest('good')": "hero", "exists(nearest('good', 49))": "false", "count('imp')": "1", "entity(hero.brave ? 'hero' : '').luck": "2",
		"saved('auto') || down('jump')": "false", "randomInt(3, 3) + random(1, 1)": "4",
		"hero.Velocity.x": "unset", "0 && hero.Velocity.x": "false", "parent.Transform.x": "unset",
	} {
		if _, got := shown(t, "{"+source+"}"); got != want {
			t.Errorf("%s is %s, not %s", source, got, want)
		}
	}
	_, got := shown(t, "{{{coins}}} é")
	equal(t, "braces", got, "{4} é")
}

func TestShuffledIsAPermutation(t *testing.T) {
	orders := map[string]bool{}
	for seed := range 20 {
		var template string
		for i := range 9 {
			template += fmt.Sprintf("{shuffled(%d, 9, %d)}", i, seed)
		}
		_, order := shown(t, template)
		orders[order] = true
		equal(t, order, string(slices.Sorted(slices.Values([]byte(order)))), "012345678")
	}
	equal(t, "different orders", len(orders), 20)
}

func TestAFaultPointsInsideTheString(t *testing.T) {
	for source, want := range map[string]string{
		"1 + cions": `4 "cions" is no entity, and no counter that is declared under config.counters; did you mean "coins"?`,
		"hreo.luck": `0 unknown entity "hreo"; did you mean "hero"?`, "hero.lukc": `5 that entity has no "lukc" among its Vars; did you mean "luck"?`,
		"hero.Helth.points": `5 unknown component "Helth"`, "hero.Health.Points": `12 Health has no field "Points"; did you mean "points"?`,
		"hero.Health": "11 add a full stop and a field", "self.y": "5 that entity has no \"y\" among its Vars; did you mean Transform.y?",
		"1 + hero.title": "4 expected a number, but this is text", "hero": "0 expected a number, but this is an entity",
		"hero == 1 ? 1 : 0": "8 expected an entity", "clamp(1, 2)": "0 clamp takes 3 values, not 2", "flor(1)": `0 unknown function "flor"; did you mean "floor"?`,
		"coins = 1": `6 expected an operator, found "="; == compares`, "(1": "2 the expression ends where ) should come", "1,5": "1 expected an operator",
		"other.luck": "0 other has a meaning only in a firing", "count('ipm')": `6 unknown prefab "ipm"`, "axis('movex')": `5 unknown axis "movex"`,
		`\u0031 + 'é`: "9 this text has no closing", "data.guns": `5 the data has no "guns"`,
		strings.Repeat("(", 70) + "1": "64 the expression nests deeper", strings.Repeat("1+", 1000) + "1": "0 an expression has at most 2,000 bytes",
	} {
		var column int
		_, _ = fmt.Sscan(want, &column)
		_, message, _ := strings.Cut(want, " ")
		game(imp, named("label", `"Velocity": {"x":`+"\n"+`"`+source+`"}`), hero).Refused(t, fmt.Sprintf("main.json:2:%d: entities[0].components.Velocity.x: %s", column+2, message))
	}
}

func TestWhatCannotWorkIsRefusedAtLoad(t *testing.T) {
	for components, want := range map[string]string{
		fires(`"Set": {"hero.luck": "hero.title"}`):                                       "expected a number, but this is text",
		fires(`"Set": {"hero.title": 3}`):                                                 "this holds text, and cannot be given a number",
		fires(`"Set": {"hero.title": "{cions}"}`):                                         `did you mean "coins"`,
		fires(`"Set": {"cions": 1}`):                                                      `did you mean "coins"`,
		fires(`"Set": {"hero": 1}`):                                                       "is an entity; add a full stop",
		fires(`"Set": {"1 + a": 1}`):                                                      "a target is a counter",
		fires(`"Set": {"hero.Timer.left": 1}`):                                            "state that the game keeps",
		fires(`"Damage": {"amount": "event.amuont"}`):                                     `did you mean "amount"`,
		fires(`"Tween": {"to": {"hero.Collider.solid": true}}`):                           "only numbers can be tweened",
		fires(`"Spawn": {"prefab": "imp", "components": {"Collider": {"shape": "box"}}}`): "a box needs a width",
		fires(`"Spawn": {"prefab": "imp", "components": {"Bind": {"a": "self.luck"}}}`):   `no "luck" among its Vars`,
		fires(`"Spawn": {"prefab": "typo"}`):                                              `did you mean "coins"`,
		`"States": {"start": "x", "states": {"x": {"go": [{"to": "y"}]}}}`:                `go[0].to: unknown state "y"`,
		`"States": {"start": "x", "states": {"x": {"components": {"Bind": {"a": "c"}}}}}`: `"c" is no entity`,
		`"Collider": {"shape": "box", "width": "a"}`:                                      "a box needs a height",
		`"Vars": {"t": {"expression": "'a'"}}`:                                            "declares a number",
		`"Patrol": {"points": "data.path"}`:                                               "each of its items can",
		`"Shape": {"radius": 1, "color": "{a}"}`:                                          `write {"expression"`,
		`"Bind": {"a": "count('imp', 1)"}`:                                                "count takes one value, not 2",
		`"Vars": {"Big": 1}`:                                                              "starts with a lower-case letter",
	} {
		prefabs := imp
		if strings.Contains(components, "typo") {
			prefabs += `, "typo": {"components": {"Bind": {"a": "cions"}}}`
		}
		game(prefabs, named("label", components), hero).Refused(t, want)
	}
	game("", named("coins", `"Bind": {"a": "coins"}`)).Refused(t, "both a counter and an entity")
	game("", `{"components": {"Transform": {}}, "children": [{"components": {"Bind": {"self.Transform.x": 1}}}]}`).Refused(t, "write to its Offset")
	play(t, "", named("coins", `"Bind": {"a": "counter('coins') + entity('coins').Transform.x"}`))
}

func TestABadResultIsToldOnceAndNotUsed(t *testing.T) {
	for bind, want := range map[string]string{
		`"self.Transform.x": "1 / a"`:          `main.json:1:186: entities[0].components.Bind["self.Transform.x"]: on "box": "1 / a" gives a result that is not finite`,
		`"self.Transform.x": "1e8"`:            "cannot be 100000000: it must be at most 10000000",
		`"self.Collider.width": "a"`:           "a box needs a width greater than 0",
		`"self.Collider.oneWay": "coins"`:      "only a solid can be one-way",
		`"self.Collider.shape": "{'star'}"`:    "must be one of box, circle, polygon",
		`"self.Shape.layer": "coins / 8"`:      "a whole number",
		`"self.Shape.color": "re{'dd'}"`:       "is not a colour",
		`"self.Transform.x": "random(0, 1/a)"`: "is not finite",
	} {
		g := play(t, "", named("box", `"Collider": {"shape": "box", "width": 2, "height": 2}, "Shape": {}, "Bind": {`+bind+`}`))
		g.Run(3)
		reported(t, g, want[strings.Index(want, "entities")+1:])
		equal(t, bind, fmt.Sprint(*onescene.Get[spatial.Transform](g, "box"), onescene.Get[collision.Collider](g, "box").Width, onescene.Get[view.Shape](g, "box").Color), "{0 0 0} 2")
	}
}

func TestOneSetMayChangeFieldsThatOnlyFitTogether(t *testing.T) {
	g := play(t, "", named("box", `"Collider": {"shape": "box", "width": 2, "height": 2}, "Patrol": {"points": [[0, 0]]}, `+
		fires(`"Set": {"self.Collider.oneWay": true, "self.Collider.solid": "coins", "self.Collider.offset": [1, "coins"], "self.Patrol.points": [[0, 0], [0, "coins"]]}`)))
	g.Run(2)
	c := onescene.Get[collision.Collider](g, "box")
	equal(t, "the fields", fmt.Sprint(c.OneWay, c.Offset, onescene.Get[gameplay.Patrol](g, "box").Points), "true {1 4} [{0 0} {0 4}]")
}

type Lamp struct {
	Watts int     `json:"watts" validate:"lte=100"`
	Lit   bool    `json:"lit"`
	Dim   float32 `json:"dim"`
}

func TestAGamesOwnTypesAndFunctions(t *testing.T) {
	own := game("", named("lamp", `"Lamp": {"watts": "twice(coins)", "lit": "coins > 3"}, `+fires(`"Tween": {"to": {"self.Lamp.dim": 2, "self.Lamp.watts": 11}, "seconds": 0.1}`)))
	own.Setup = func(w *ecs.World) {
		scenes.Register(w, Lamp{})
		logic.AddFunction(w, "twice", logic.Number, []logic.Kind{logic.Number}, func(a []logic.Value) logic.Value { return logic.ValueOf(2 * a[0].X) })
	}
	g := own.Start(t)
	equal(t, "as made", *onescene.Get[Lamp](g, "lamp"), Lamp{8, true, 0})
	g.Run(5)
	equal(t, "half way", *onescene.Get[Lamp](g, "lamp"), Lamp{10, true, 1})

	logic.Fire(g.World, g.World.Find("lamp"), logic.Sequence{Steps: []logic.Step{
		{Until: condition.If("self.Lamp.dim == 2")}, {Set: logic.Assign("a", "lamp.Lamp.watts", "self.Lamp.lit", false)}, {Set: logic.Assign("b", "nobody")},
	}})
	g.Run(5)
	equal(t, "from Go", fmt.Sprint(counter(g, "a"), onescene.Get[Lamp](g, "lamp").Lit), "11 false")
	reported(t, g, `the expression "nobody"`)
}

func TestLookingAtAConditionDrawsNoRandomNumber(t *testing.T) {
	g := play(t, "", named("box", `"OnCondition": {"if": "random(0, 1) < 2 && coins > 9 - a", "fire": {"Destroy": {}}}`))
	before, c := g.World.Hash(), &onescene.Get[gameplay.OnCondition](g, "box").If
	equal(t, "holds", condition.Holds(g.World, c), false)
	equal(t, "why", condition.Explain(g.World, c, condition.Context{}), `"coins > 9 - a" is false: coins is 4, a is 0`)
	equal(t, "the hash", g.World.Hash(), before)
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	g := game(imp, hero, named("label", `"Text": {}, "Velocity": {}, "Shape": {"radius": 1}, "Vars": {"n": 0},
		"Bind": {"self.Text.text": "{hero.title} has {coins}", "self.Velocity.x": "sin(self.n) + hero.Timer[1].seconds", "self.n": "self.n + count('imp')", "a": "exists(nearest('good')) ? 1 : 0"},
		"States": {"start": "s", "states": {"s": {"go": [{"to": "s", "if": "distance(self, hero) > 1e6"}]}}},
		"Timer": [{"seconds": 0, "repeat": true, "target": "hero", "fire": {"Heal": {"amount": "self.n / other.luck"}}},
			{"seconds": 0, "fire": {"Tween": {"to": {"self.Shape.radius": 9, "self.Transform.y": 9, "b": 9}, "yoyo": true, "repeat": true},
				"Sequence": {"loop": true, "steps": [{"set": {"hero.luck": "hero.luck + 1"}, "wait": "random(0, .1)", "until": "coins"}]}}}]`)).Start(t)
	g.Run(70)
	equal(t, "allocations", fmt.Sprint(allocs.During(func() {
		for range 70 {
			g.World.Tick()
		}
	})), "[]")
}

// A Bind of plain arithmetic takes a short way, which must give the bits that a Set does.
func TestABindAndASetAgree(t *testing.T) {
	random := ecs.NewRand(3)
	var source func(depth int) string
	source = func(depth int) string {
		switch kind := random.Int(0, 5); {
		case depth == 0 || kind == 5:
			return []string{"0.3", "7", "self.n", "hero.luck", "hero.Transform.y", "self.Health.max"}[random.Int(0, 5)]
		case kind == 4:
			return "-" + source(depth-1)
		default:
			return "(" + source(depth-1) + "+-*/"[kind:kind+1] + source(depth-1) + ")"
		}
	}
	for range 40 {
		list := `{"self.Health.points": "1e9 + ` + source(5) + `", "self.Health.grace": "self.n / (1 + self.n)"}`
		common := `"Vars": {"m": 1, "n": 0.7}, "Health": {"max": 3}, `
		g := game(imp, hero, `{"name": "label"}`, named("bound", common+`"Bind": `+list), named("set", common+fires(`"Set": `+list))).Start(t)
		for _, name := range []string{"bound", "set"} {
			*onescene.Get[logic.Vars](g, name) = logic.Vars{}.With("n", 1.1)
			onescene.Get[gameplay.Health](g, name).Points = 1
		}
		g.Run(3)
		g.Reports = nil // Some divide by 0.
		equal(t, list, fmt.Sprint(*onescene.Get[gameplay.Health](g, "bound")), fmt.Sprint(*onescene.Get[gameplay.Health](g, "set")))
	}
}

func TestBindsRunInTheOrderThatTheirEntitiesWereMade(t *testing.T) {
	// Each link reads the head, which is one of them: those before it see the last tick's value.
	links := slices.Repeat([]string{`{"prefab": "link"}`}, 150)
	links[70], links[90] = `{"name": "head", "prefab": "link"}`, `{"prefab": "link", "components": {"Velocity": {}}}`
	g := game(`"link": {"components": {"Transform": {}, "Bind": {"self.Transform.x": "head.Transform.x + 1"}}}`, links...).Start(t)
	g.Run(2)
	equal(t, "places", each(g.World, func(at *spatial.Transform) string { return fmt.Sprint(at.X) })+", ", strings.Repeat("3, ", 71)+strings.Repeat("4, ", 79))
}
