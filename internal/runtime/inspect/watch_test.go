package inspect_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/runtime/inspect"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/scenes"
)

// hero is 10 wide and walks right from the origin, a pixel a tick.
const hero = `{"name": "hero", "components": {"Transform": {}, "Velocity": {"x": 60}, "Persistent": {},
	"Collider": {"shape": "box", "width": 10, "height": 10, "layer": "player"}}}`

// zone is 10 wide. At x 20 and y 0, the hero enters it on tick 11 and leaves on tick 30.
func zone(name, place, trigger string) string {
	return `, {"name": "` + name + `", "components": {"Transform": {` + place + `},
		"Collider": {"shape": "box", "width": 10, "height": 10}, "Trigger": {` + trigger + `}}}`
}

func door(trigger string) string { return zone("door", `"x": 20`, trigger) }

func contains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}

type Wave struct{}

func TestVerdicts(t *testing.T) {
	for name, c := range map[string]struct {
		entities, verdict string
		story             []string
	}{
		"a near miss": {
			zone("door", `"x": 20, "y": 13`, ``), "ticks 0 to 40: no overlap: at the nearest, on tick 10, they are 3 px apart", nil,
		},
		"touching": {zone("door", `"x": 20, "y": 10`, ``), "their edges touch, which does not count", nil},
		"a miss that would not help": {
			zone("door", `"x": 20, "y": 13`, `"mask": []`), `3 px apart; and hero would be masked out: its layer is "player", and the mask is []`, nil,
		},
		"masked out": {
			door(`"mask": ["enemy", "Player"]`),
			`ticks 11 to 29: hero overlaps door, but is masked out: its layer is "player", and the mask is ["enemy", "Player"]`, nil,
		},
		"fired": {
			door(`"onEnter": {"SetVelocity": {"x": 60}}`), "tick 11: SetVelocity from door is fired on hero",
			[]string{"tick 11: hero enters door", "ticks 11 to 29: hero is inside door", "tick 30: hero leaves door"},
		},
		"fired on every tick": {door(`"onStay": {"SetVelocity": {"x": 60}}`), "ticks 12 to 29: SetVelocity from door is fired on hero", nil},
		"fired on itself":     {door(`"self": {"Destroy": {}}`), "tick 11: Destroy is fired on door", []string{"ticks 11 to 40: there is no door"}},
		"withheld": {
			zone("portal", `"x": 10`, `"onEnter": {"Transition": {"to": "door"}}`) + zone("door", `"x": 100`, `"onEnter": {"Transition": {"x": 500, "y": 0}}`),
			"tick 2: Transition from door on hero is dropped: withheld on arrival", []string{"hero is inside door, where it arrived"},
		},
		"merged": {
			zone("rival", `"x": 20`, `"onEnter": {"Transition": {"x": 500, "y": 0}}`) + door(`"onEnter": {"Transition": {"x": 900, "y": 0}}`),
			"tick 11: Transition from door on hero is merged into another firing: only the first counts",
			[]string{"tick 11: Transition from rival is fired on hero"},
		},
		"first of a merge": {
			door(`"onEnter": {"Transition": {"x": 900, "y": 0}}`) + zone("rival", `"x": 20`, `"onEnter": {"Transition": {"x": 500, "y": 0}}`),
			"tick 11: Transition from door is fired on hero", []string{"Transition from rival on hero is merged"},
		},
		"unread":  {door(`"onEnter": {"Wave": {}}`), "tick 12: Wave from door was fired on hero, but no system reads it", nil},
		"refused": {door(`"onEnter": {"Damage": {}}`), "tick 11: Damage on hero is dropped: the entity has no Health", nil},
		"locked":  {door(`"if": {"counter": "keys"}`), `ticks 11 to 29: hero is inside door, whose "if" does not hold`, nil},
		"spent": {
			door(`"once": true`) + `, {"components": {"Transform": {"x": 20}, "Collider": {"shape": "circle", "radius": 1}}}`,
			"ticks 11 to 29: hero is inside door, a once trigger that has had its entrant", nil,
		},
		"no trigger": {`, {"name": "door", "components": {"Transform": {}}}`, "door has no Trigger", nil},
		"disabled":   {strings.Replace(door(``), `"name"`, `"enabled": false, "name"`, 1), "door is disabled", nil},
	} {
		t.Run(name, func(t *testing.T) {
			g := onescene.Game{Scenes: onescene.Main(hero + c.entities), Setup: func(w *ecs.World) { scenes.RegisterSingleFire(w, Wave{}) }}.Start(t)
			in, pair := inspect.New(g.Game), inspect.Query{Trigger: "door", Entity: "hero"}
			in.View(pair)
			g.Run(40)
			view := in.View(pair)
			contains(t, view.Verdict, c.verdict)
			contains(t, strings.Join(view.Story, "\n"), c.story...)
		})
	}
}

func TestAPairChosenLateLearnsWhatHappened(t *testing.T) {
	fast := strings.Replace(hero, "60", "6000", 1)
	g := onescene.Game{Scenes: onescene.Main(fast + door(`"mask": ["enemy"]`))}.Start(t)
	in := inspect.New(g.Game)
	in.Reach()
	g.Run(40)
	contains(t, in.View(inspect.Query{Trigger: "door", Entity: "hero"}).Verdict, "tick 1: hero overlaps door, but is masked out")
}

func TestTheStoryFollowsARewind(t *testing.T) {
	g := onescene.Game{Scenes: onescene.Main(hero + door(``))}.Start(t)
	in, pair := inspect.New(g.Game), inspect.Query{Tab: "events", Trigger: "door", Entity: "hero"}
	in.View(pair)
	g.Run(20)
	ok(t, in.Seek(4))
	if view := in.View(pair); len(view.Events) > 0 || !strings.HasSuffix(view.Verdict, "on tick 4, they are 6 px apart") {
		t.Errorf("%+v", view)
	}
	ok(t, in.Seek(20))
	contains(t, in.View(pair).Verdict, "ticks 11 to 20: hero is inside door")
	ok(t, in.Seek(4))
	ok(t, in.Edit("hero", "spatial.Velocity", []byte(`{"x": -60}`)))
	g.Run(30)
	if view := in.View(pair); len(view.Events) > 0 || strings.Contains(strings.Join(view.Story, ""), "enters") {
		t.Errorf("a future that never came is still told: %+v", view)
	}
}
