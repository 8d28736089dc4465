package input_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

func start(t *testing.T, config, entities string) (*onescene.Running, *input.Input) {
	t.Helper()
	g := onescene.Game{Config: config, Scenes: onescene.Main(entities)}.Start(t)
	return g, input.Of(g.World)
}

func TestEdgesLastOneTick(t *testing.T) {
	g, in := start(t, "", "")
	press, release, tap := func() { in.Press("jump") }, func() { in.Release("jump") }, func() { in.Tap("jump") }
	for i, step := range []struct {
		do                      func()
		down, pressed, released bool
	}{
		{press, true, true, false},
		{press, true, false, false},
		{func() { release(); press() }, true, true, true},
		{func() {}, true, false, false},
		{release, false, false, true},
		{tap, true, true, false},
		{tap, true, true, true},
		{func() {}, false, false, true},
		{func() {}, false, false, false},
	} {
		step.do()
		g.Run(1)
		if in.Down("jump") != step.down || in.Pressed("jump") != step.pressed || in.Released("jump") != step.released {
			t.Errorf("step %d: down %v, pressed %v, released %v", i, in.Down("jump"), in.Pressed("jump"), in.Released("jump"))
		}
	}
}

func TestAxes(t *testing.T) {
	g, in := start(t, `"input": {"actions": {"brake": ["B"]}, "axes": {"pedal": {"negative": "brake", "positive": "up"}}}`, "")
	want := func(axis string, value float64) {
		t.Helper()
		if g.Run(1); math.Abs(in.Axis(axis)-value) > 1.0/254 {
			t.Errorf("%s is %v, want %v", axis, in.Axis(axis), value)
		}
	}
	in.Press("left")
	want("moveX", -1)
	in.Press("right")
	want("moveX", 0)
	in.SetAxis("moveX", 0.4)
	want("moveX", 0.4)
	in.SetAxis("moveX", math.Inf(1))
	want("moveX", 1)
	in.SetAxis("moveX", math.NaN())
	want("moveX", 0)
	in.Press("brake")
	want("pedal", -1)
	want("unheard of", 0)
	wantReports(t, g, `axis "unheard of"`)
}

func TestAnActionKeepsItsNumberAcrossScenes(t *testing.T) {
	g := onescene.Game{Config: `"input": {"actions": {"zap": ["Q"]}}`, Scenes: map[string]string{
		"main": `{"entities": []}`, "next": `{"entities": [], "config": {"input": {"actions": {"aim": ["R"]}}}}`,
	}}.Start(t)
	in := input.Of(g.World)
	in.Press("zap")
	g.Run(1)
	g.Scenes.Load(scenes.Request{Scene: "next"})
	g.Run(1)
	if g.Scenes.Scene() != "next" || !in.Down("zap") || in.Pressed("zap") || in.Down("aim") {
		t.Errorf("in %s: zap down %v, pressed %v; aim down %v", g.Scenes.Scene(), in.Down("zap"), in.Pressed("zap"), in.Down("aim"))
	}
}

func TestRecordedSamplesReplayToTheBit(t *testing.T) {
	const mover = `{"name": "it", "components": {"Transform": {}, "OnAction": {"action": "fire", "onRelease": {"Transition": {"x": 5, "y": 6}}}}}`
	played, in := start(t, "", mover)
	replayed, again := start(t, "", mover)
	idle, _ := start(t, "", mover)
	for _, do := range []func(){func() { in.Tap("fire") }, func() { in.Click(3, 4) }, func() { in.SetAxis("aimY", -0.3) }} {
		do()
		again.Set(in.Next())
		played.Run(1)
		replayed.Run(1)
		idle.Run(1)
		if hash := played.World.Hash(); hash != replayed.World.Hash() || hash == idle.World.Hash() {
			t.Fatalf("tick %d: played %x, replayed %x, idle %x", played.World.Now(), hash, replayed.World.Hash(), idle.World.Hash())
		}
	}
	if at := onescene.Get[spatial.Transform](replayed, "it"); at.X != 5 {
		t.Errorf("the release moved it to %v", at)
	}
}

func TestOneKeyOpensAndClosesAnOverlay(t *testing.T) {
	g := onescene.Game{Scenes: map[string]string{
		"main": `{"entities": [{"components": {"OnAction": {"action": "pause", "onPress": {"OpenOverlay": {"scene": "menu"}}}}},
			{"components": {"OnAction": {"action": "pause", "if": {"counter": "keys"}, "onPress": {"LoadScene": {"scene": "menu"}}}}}]}`,
		"menu": `{"entities": [{"components": {"OnAction": {"action": "pause", "onPress": {"CloseOverlay": {}}}}}]}`,
	}}.Start(t)
	in := input.Of(g.World)
	for _, want := range []int{1, 0, 1} {
		in.Press("pause")
		g.Run(10)
		in.Release("pause")
		if g.Run(1); g.World.Overlays() != want || g.Scenes.Scene() != "main" {
			t.Fatalf("%d overlays over %s, want %d", g.World.Overlays(), g.Scenes.Scene(), want)
		}
	}
}

func TestBadBindingsAreRefused(t *testing.T) {
	var many []string
	for i := range input.MaxActions {
		many = append(many, fmt.Sprintf(`"a%d": []`, i))
	}
	for config, words := range map[string][]string{
		`"actions": {"jump": ["W", "Spcae"]}`:           {"game.json:1:", "config.input.actions.jump[1]", `did you mean "Space"`},
		`"axes": {"turn": {"positive": "rihgt"}}`:       {"axes.turn.positive", `did you mean "right"`},
		`"axes": {"turn": {"stick": "LeftStick"}}`:      {"axes.turn.stick", "unknown stick"},
		`"touch": {"buttons": [{"action": "jmup"}]}`:    {"touch.buttons[0].action", `did you mean "jump"`},
		`"actions": {` + strings.Join(many, ", ") + `}`: {"at most 64 actions"},
	} {
		onescene.Game{Config: `"input": {` + config + `}`, Scenes: onescene.Main("")}.Refused(t, words...)
	}
	onescene.Game{Scenes: onescene.Main(`{"components": {"OnAction": {"action": "puase"}}}`)}.
		Refused(t, "main.json:1:", "entities[0].components.OnAction.action", `did you mean "pause"`)
}

func TestPressingAnUnknownActionPanics(t *testing.T) {
	_, in := start(t, "", "")
	defer func() {
		if text := fmt.Sprint(recover()); !strings.Contains(text, `did you mean "jump"`) {
			t.Errorf("got %s", text)
		}
	}()
	in.Press("jmup")
}
