package logic_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const round = `"Collider": {"shape": "circle", "radius": 4}`

func place(g *onescene.Running, name string) spatial.Transform {
	return *onescene.Get[spatial.Transform](g, name)
}

func TestInnerFiringsKeepTheOutermostContext(t *testing.T) {
	set := `"Set": {"a": "a + self.worth * other.luck"}`
	for _, firing := range []string{
		set, `"Relay": {"to": "far", "if": "other.luck", "fire": {"Relay": {"fire": {` + set + `}}}}`, `"Choose": {"among": [{"fire": {` + set + `}}]}`,
		`"Relay": {"to": "far", "fire": {"Sequence": {"steps": [{"wait": 3}, {"fire": {"ChangeCounter": {"counter": "a", "add": "self.worth * other.luck"}}}]}}}`,
		`"Relay": {"to": "far", "fire": {"Tween": {"to": {"b": 1}, "seconds": 3, "onEnd": {` + set + `}}}}`,
	} {
		// Both die in the tick of the firing.
		g := play(t, "", named("far", `"Vars": {"worth": 1, "luck": 1}`), named("hero", round+`, "Vars": {"luck": 2}`),
			named("gem", round+`, "Vars": {"worth": 25}, "Trigger": {"onEnter": {"Destroy": {}}, "self": {"Destroy": {}, `+firing+`}}`))
		g.Run(200)
		equal(t, firing, counter(g, "a"), 50)
	}
}

func TestAFiringThatReadsWhatIsGoneIsDropped(t *testing.T) {
	g := play(t, "", named("imp", `"Health": {"points": 0}`), named("box", `"Timer": {"seconds": 0.1, "fire": {
		"Set": {"a": 1, "b": "imp.Health.points"}, "Heal": {"amount": "imp.Health.max"}, "Tween": {"to": {"imp.Transform.x": 1}}}}`))
	g.Run(9)
	equal(t, "a", counter(g, "a"), 0)
	traced(t, g, `Set on box is dropped: "imp.Health.points" is not there`)
	traced(t, g, `Heal on box is dropped: "imp.Health.max" is not there`)
	traced(t, g, `Tween on box is dropped: "imp.Transform.x" is not there`)
}

func TestMessagesCarryValuesBothWays(t *testing.T) {
	g := play(t, "", named("box", `"OnMessage": {"name": "buy", "fire": {"Set": {"a": "event.data.items[1] + len(event.items)"},
		"SendMessage": {"name": "sold", "data": {"shop": 1}, "values": {"left": "coins - 1", "to": "event.data.who", "by": "self", "fixed": 2}}}}`))
	var heard string
	g.World.Observe(func(m ecs.Message) { heard = string(m.Data) })
	ok(t, g.World.Send("buy", []byte(`{"items": [1, 5], "who": "{coins}"}`)))
	g.Run(2)
	equal(t, "a", counter(g, "a"), 7)
	equal(t, "the message", heard, `{"by":"box","fixed":2,"left":3,"shop":1,"to":"{coins}"}`)
}

func TestSpawnTellsItsOwnExpressionsFromTheNewEntitys(t *testing.T) {
	g := play(t, `"bat": {"components": {"Vars": {"n": 1, "boss": null}, "Health": {"points": "self.n * 2", "max": "distance(self, cave)"}},
			"children": [{"name": "wing", "components": {"Transform": {"x": "parent.n"}}}]}`,
		named("cave", `"Vars": {"n": 10}, `+fires(`"Spawn": [
			{"prefab": "bat", "offset": [3, 4], "components": {"Vars": {"n": "self.n + 1", "boss": "self"}, "Bind": {"a": "self.n + self.boss.n"}}},
			{"prefab": "bat", "parent": "cave", "offset": [0, 2], "components": {"Transform": {"x": "self.n"}}},
			{"prefab": "bat", "components": {"Transform": {"y": 7}}}]`)))
	g.Run(2)
	equal(t, "the Bind", counter(g, "a"), 21)
	equal(t, "health", each(g.World, func(h *gameplay.Health) string { return fmt.Sprintf("%v/%.1f", h.Points, h.Max) }), "22/5.0, 2/10.2, 2/7.0")
	onescene.Get[spatial.Transform](g, "cave").X = 100
	g.Run(1)
	equal(t, "places", each(g.World, func(at *spatial.Transform) string { return fmt.Sprint(at.X, at.Y) }), "100 0, 3 4, 14 4, 110 2, 111 2, 0 7, 1 7")
}

func TestAnInstanceOverridesANamedChild(t *testing.T) {
	tank := `"tank": {"children": [{"name": "gun", "components": {"Health": {"points": 2, "max": 3}}}, {"name": "flag"}, {"name": "hatch"}]}`
	g := play(t, tank, `{"name": "big", "prefab": "tank", "children": {"gun": {"components": {"Health": {"points": 9}}}, "flag": null}}`, `{"name": "small", "prefab": "tank"}`)
	equal(t, "health", each(g.World, func(h *gameplay.Health) string { return fmt.Sprint(h.Points, h.Max) }), "9 3, 2 3")
	equal(t, "names", each(g.World, func(n *ecs.Name) string { return string(*n) }), "big, big/gun, big/hatch, small, small/gun, small/flag, small/hatch")
	game(tank, `{"prefab": "tank", "children": {"gnu": {}}}`).Refused(t, `no child "gnu"; did you mean "gun"?`)
}

func TestSetEnabledCanLeaveDescendantsAsTheyWere(t *testing.T) {
	toggle := func(at, on string) string {
		return `{"seconds": ` + at + `, "target": "menu", "fire": {"SetEnabled": {"keepDescendants": true, "enabled": ` + on + `}}}`
	}
	g := play(t, "", `{"name": "menu", "enabled": false, "children": [{"name": "shown"}, {"name": "secret", "enabled": false}]}`,
		named("switch", `"Timer": [`+toggle("0", "true")+","+toggle("0.05", "false")+","+toggle("0.1", "true")+`]`))
	for _, want := range []string{"true false", "false false", "true false"} {
		g.Run(3)
		equal(t, "enabled", fmt.Sprint(g.World.Enabled(g.World.Find("menu/shown")), g.World.Enabled(g.World.Find("menu/secret"))), want)
	}
}

func TestTweensRepeatTurnAndReplace(t *testing.T) {
	g := play(t, "", named("box", `"Shape": {"radius": 1, "color": "black"}, `+fires(`"Tween": [
		{"by": {"self.Transform.x": 12}, "to": {"self.Shape.color": "white", "a": 5}, "seconds": 0.1, "yoyo": true, "repeat": 1, "onEnd": {"Set": {"b": "b + 1"}}},
		{"to": {"a": 60}, "seconds": 1}, {"to": {"coins": 0}, "onEnd": {"Destroy": {}}}, {"to": {"coins": 9}, "seconds": 0}]`)))
	g.Run(2)
	for _, want := range []string{"6 #808080ff", "12 white", "6 #808080ff", "0 black", "6 #808080ff", "12 white", "6 #808080ff", "0 black", "0 black"} {
		g.Run(3)
		equal(t, "x and colour", fmt.Sprint(place(g, "box").X, " ", onescene.Get[view.Shape](g, "box").Color), want)
	}
	near(t, "the later tween of a", counter(g, "a"), 27)
	g.Run(60)
	equal(t, "the ends", fmt.Sprint(counter(g, "a"), counter(g, "b"), counter(g, "coins")), "60 1 9")
	equal(t, "what is left", ecs.Of[logic.Tweening](g.World).Get(g.World.Find("box")), nil)
}

func TestEachEaseHasItsShape(t *testing.T) {
	for curve, half := range map[string]float64{
		"Quad": .25, "Cubic": .125, "Quart": .0625, "Quint": .03125, "Sine": .292893, "Expo": .03125, "Circ": .133975, "Back": -.0876975, "Elastic": -.015625, "Bounce": .234375,
	} {
		for way, want := range map[string][2]float64{"in": {30, half}, "out": {30, 1 - half}, "inOut": {45, 1 - half/2}} {
			g := play(t, "", named("box", fires(`"Tween": {"to": {"a": 1}, "ease": "`+way+curve+`"}`)))
			g.Run(2 + int(want[0]))
			near(t, way+curve, counter(g, "a"), want[1])
			g.Run(30)
			equal(t, way+curve+" at the end", counter(g, "a"), 1)
		}
	}
}

func TestATweenedLiftCarriesAndABlockedBodyEndsShort(t *testing.T) {
	g := play(t, "", named("lift", `"Collider": {"shape": "box", "width": 40, "height": 4, "offset": [0, 6], "solid": true}, `+
		fires(`"Tween": {"by": {"self.Transform": {"x": 30, "y": -50}}, "ease": "inOutSine"}`)), named("rider", round+`, "Platformer": {}`),
		named("wall", `"Collider": {"shape": "box", "width": 2, "height": 40, "offset": [-100, 500], "solid": true}`),
		`{"name": "ball", "components": {"Transform": {"y": 500}, "Velocity": {}, `+round+`, `+fires(`"Tween": {"to": {"self.Transform.x": -300}, "seconds": 0.05}`)+`}}`)
	g.Run(70)
	near(t, "the rider's x", place(g, "rider").X, 30)
	near(t, "the rider's y", place(g, "rider").Y, -50)
	near(t, "the ball", place(g, "ball").X, -95)
}

func TestASequenceKeepsItsRateAndRunsOnce(t *testing.T) {
	g := play(t, "", named("box", `"Timer": {"seconds": 0, "repeat": true, "fire": {"Sequence": [
		{"loop": true, "steps": [{"set": {"a": "a + 1"}, "wait": 0.04}]}, {"loop": true, "steps": [{"set": {"b": "b + 1"}}, {"if": "a < 0", "wait": 9}]}]}}`))
	g.Run(601)
	equal(t, "laps", fmt.Sprint(counter(g, "a"), counter(g, "b")), "250 600")
	traced(t, g, "tick 3: Sequence on box is dropped: the entity is running this very one")
	traced(t, g, "tick 2: Sequence on box waits at step 0 for 0.04 s")
	traced(t, g, `step 1 is skipped, as "a < 0" is false: a is 1`)
}

func TestAStateTakesBackOnlyWhatItWrote(t *testing.T) {
	g := play(t, "", named("imp", round+`, "Health": {"points": 9, "max": 9}, "MoveForward": {}, "Vars": {"mood": 1, "age": 1},
		"States": {"start": "calm", "states": {
			"calm": {"go": [{"to": "stone", "after": "coins / 60"}], "onExit": {"Set": {"a": "a + 1"}}},
			"stone": {"components": {"MoveForward": null, "Health": {"max": "coins"}, "Collider": {"shape": "box", "width": 1, "height": 1}, "Vars": {"mood": "self.mood + 1"}, "Shape": {}},
				"onEnter": {"Damage": {}, "Set": {"self.age": 2}}, "go": [{"to": "calm", "if": "b > 0 && coins > 0"}]}}}`))
	state := func() string {
		h, c, vars := onescene.Get[gameplay.Health](g, "imp"), onescene.Get[collision.Collider](g, "imp"), onescene.Get[logic.Vars](g, "imp")
		return fmt.Sprint(onescene.Get[logic.States](g, "imp").Current, " ", place(g, "imp").X, h.Points, h.Max, c.Radius, c.Width, vars.Get("mood").X, vars.Get("age").X, len(g.World.TypesOn(g.World.Find("imp"))))
	}
	g.Run(10)
	equal(t, "as stone", state(), "stone 4 8 4 0 1 2 2 8")
	equal(t, "why", fmt.Sprint(logic.Why(internal.Token{}, g.World, g.World.Find("imp"))), `[it is in the state stone to go to calm: "b > 0" is false: b is 0]`)
	logic.Fire(g.World, g.World.Find("imp"), logic.GoTo{State: "calm"}, logic.GoTo{State: "clam"})
	g.Run(2)
	equal(t, "calm again", state(), "calm 5 8 9 4 0 1 2 8")
	equal(t, "exits", counter(g, "a"), 1)
	traced(t, g, "tick 4: imp goes into the state stone, from calm, as its time is up")
	traced(t, g, `GoTo on imp is dropped: unknown state "clam"; did you mean "calm"?`)
}

func TestLogicRestsUnderAnOverlayAndTravelsWithItsEntity(t *testing.T) {
	world := game("")
	world.Scenes = map[string]string{
		"main": `{"config": {"counters": {"local": {"start": 3}}}, "entities": [` + named("hero", `"Persistent": {}, "Health": {"points": "local"}, "Timer": [
			{"seconds": 0, "fire": {"Tween": {"to": {"self.Transform.x": 60}}}}, {"seconds": 0.2, "fire": {"OpenOverlay": {"scene": "menu"}}},
			{"seconds": 0.5, "fire": {"LoadScene": {"scene": "next"}}}]`) + `]}`,
		"menu": `{"entities": [` + named("menu", `"Text": {}, "Bind": {"self.Text.text": "{local} at {hero.Transform.x}"}, "Timer": {"fire": {"CloseOverlay": {}}}`) + `]}`,
		"next": `{"entities": []}`,
	}
	g := world.Start(t)
	g.Run(50)
	equal(t, "under the overlay", texts(g.World), "3 at 11")
	g.Run(100)
	equal(t, "at the end", fmt.Sprint(g.Scenes.Scene(), place(g, "hero"), onescene.Get[gameplay.Health](g, "hero").Points), "next{60 0 0} 3")
}

func TestChasersLearnOfADoorThatLogicHasOpened(t *testing.T) {
	for _, opens := range []string{`"Set": {"self.Collider.solid": false}`, `"Set": {"self.Transform.y": 900}`, `"Tween": {"to": {"self.Transform.y": 900}, "seconds": 0}`} {
		g := play(t, "", named("door", `"Collider": {"shape": "box", "width": 8, "height": 400, "offset": [50, 0], "solid": true}, `+fires(opens)),
			`{"name": "hero", "components": {"Transform": {"x": 100}}}`,
			named("dog", round+`, "States": {"start": "sit", "states": {"sit": {"go": [{"to": "run"}]}, "run": {"components": {"Chaser": {"target": "hero", "speed": 100}}}}}`))
		g.Run(70)
		near(t, opens, place(g, "dog").X, 100)
	}
}

func TestAnExpressionIsEvaluatedAfterThoseThatItReads(t *testing.T) {
	g := play(t, `"imp": {"components": {"Vars": {"level": 1, "hp": {"expression": "self.level * 2"}}, "Health": {"points": "self.Health.max - 1", "max": "self.hp"}}}`,
		`{"name": "first", "components": {"Transform": {"y": "distance(self, last) + last.Health.points"}}}`,
		`{"name": "last", "prefab": "imp", "components": {"Vars": {"level": "coins"}, "Transform": {"x": "self.hp * 10"}}}`)
	equal(t, "y", place(g, "first").Y, 87)

	g = play(t, "", named("box", `"Vars": {"p": {"expression": "self.q"}, "q": {"expression": "self.p"}}`))
	reported(t, g, "Vars.q.expression: on \"box\": this depends on itself")
	g = play(t, "", named("box", `"Velocity": {"x": "self.Health.points"}`))
	reported(t, g, `"self.Health.points" is not there`)
}

func TestAValueMayBeSpelledOutWhereverOneGoes(t *testing.T) {
	g := play(t, `"dog": {"components": {"Vars": {"master": null}, "Bind": {"b": "self.master.n"}}}`, `{"name": "cat"}`,
		named("box", `"Vars": {"n": 0, "s": "", "e": null, "f": null}, `+fires(`"Set": {"self.n": {"expression": "1 + 1"}, "self.s": {"expression": "'{x}'"},
			"self.e": {"expression": "cat"}, "self.f": {"entity": "cat"}}, "Spawn": {"prefab": "dog", "components": {"Vars": {"master": {"expression": "self"}}}}`)))
	g.Run(3)
	vars, cat := onescene.Get[logic.Vars](g, "box"), g.World.Find("cat")
	equal(t, "the values", fmt.Sprint(counter(g, "b"), vars.Get("s").Text, vars.Get("e").Entity == cat, vars.Get("f").Entity == cat), "2{x}true true")
}

func TestWhatTheDyingStartForOthersGoesOn(t *testing.T) {
	open := `"Tween": {"to": {"door.Transform.y": 9}, "onEnd": {"Set": {"a": "self.n"}}}, "Sequence": {"steps": [{"set": {"b": 1}, "wait": 1}, {"set": {"b": 2}}]}`
	for _, dies := range []string{`"Health": {"points": 0, "onDeath": {` + open + `}}`, fires(`"Destroy": {}, ` + open)} {
		g := play(t, "", named("door", `"Health": {}`), named("key", `"Vars": {"n": 5}, `+dies))
		g.Run(200)
		equal(t, dies, fmt.Sprint(place(g, "door").Y, counter(g, "a"), counter(g, "b")), "9 5 1")
	}
}

func TestAStateStopsWhatItBeganAndHasATimerOfItsOwn(t *testing.T) {
	g := play(t, "", named("box", `"Timer": {"seconds": 0}, "States": {"start": "bob", "states": {
		"bob": {"onEnter": {"Tween": {"to": {"self.Transform.y": 60}}, "Sequence": {"loop": true, "steps": [{"set": {"b": "b + 1"}}]}},
			"onExit": {"Stop": {}}, "go": [{"to": "rest", "after": 0.1}]},
		"rest": {"components": {"Timer": {"seconds": 0.1, "fire": {"Set": {"a": 1}}}}, "onEnter": {"Tween": {"to": {"self.Transform.x": 3}}}}}}`))
	g.Run(90)
	equal(t, "the end", fmt.Sprint(place(g, "box"), counter(g, "a"), counter(g, "b")), "{3 6 0} 1 6")
}
