package input_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/replay"
)

const twoAtOneKeyboard = `"input": {"players": [{}, {"keys": {"left": ["Left"], "right": ["Right"], "fire": ["Enter"]}}]}`

type settings struct {
	*onescene.Running
	*testing.T
	in *input.Input
}

// openSettings has an entity that fires these when the page sends "go".
func openSettings(t *testing.T, config, fire string) settings {
	t.Helper()
	fire = strings.ReplaceAll(fire, "COUNT", `"onDone": {"ChangeCounter": {"counter": "done"}}, "onCancel": {"ChangeCounter": {"counter": "cancelled"}}`)
	g, in := start(t, config, `{"name": "row", "components": {"OnMessage": {"name": "go", "fire": {`+fire+`}}}}`)
	g.SetTrace(true)
	return settings{g, t, in}
}

func (s settings) answer(control string) {
	s.Helper()
	if err := s.World.Send("go", nil); err != nil {
		s.Fatal(err)
	}
	s.Running.Run(2)
	if control != "" && !s.in.AnswerRebind(control) {
		s.Fatalf("%s is not taken", control)
	}
	s.Running.Run(3)
}

func (s settings) fire(value any) {
	s.World.Fire(ecs.Entity{}, s.World.Find("row"), value)
	s.Running.Run(3)
}

// wantControls takes pairs such as "jump", "KeyK KeyZ PadA".
func (s settings) wantControls(player int, pairs ...string) {
	s.Helper()
	bound := s.in.Bindings(internal.Token{})
	for i := 0; i < len(pairs); i += 2 {
		got := slices.Sorted(slices.Values(bound.Controls[player-1][slices.Index(bound.Actions, pairs[i])]))
		if want := slices.Sorted(strings.FieldsSeq(pairs[i+1])); !slices.Equal(got, want) {
			s.Errorf("player %d's %s has %v, want %v", player, pairs[i], got, want)
		}
	}
}

func (s settings) wantEnded(done, cancelled float64) {
	s.Helper()
	if c := gameplay.CountersOf(s.World); c.Get("done") != done || c.Get("cancelled") != cancelled || s.in.Rebinding() {
		s.Errorf("done %v, cancelled %v, waiting %v", c.Get("done"), c.Get("cancelled"), s.in.Rebinding())
	}
}

func (s settings) wantDrop(reason string) {
	s.Helper()
	if !slices.ContainsFunc(s.Events(), func(e flint.Event) bool { return e.Type == ecs.NoteDrop && strings.Contains(e.Reason, reason) }) {
		s.Errorf("no drop with %q in %v", reason, s.Events())
	}
}

func TestKeysAreSharedOutAmongPlayers(t *testing.T) {
	s := openSettings(t, twoAtOneKeyboard, "")
	s.wantControls(1, "left", "KeyA PadLeft LeftStickLeft", "confirm", "NumpadEnter Space PadA", "action", "KeyE KeyC MouseRight PadY")
	s.wantControls(2, "left", "ArrowLeft PadLeft LeftStickLeft", "confirm", "Enter PadA", "action", "PadY", "fire", "Enter PadX PadRightTrigger")

	s = openSettings(t, `"input": {"players": [{}, {"pointer": true}]}`, "")
	s.wantControls(1, "action", "KeyE KeyC PadY")
	s.wantControls(2, "action", "MouseRight PadY")
}

func TestWhatARebindMakesOfAPress(t *testing.T) {
	const jump, up = "Space KeyZ PadA", "ArrowUp KeyW PadUp LeftStickUp"
	for _, c := range []struct {
		name, rebind, press string
		done                bool
		want                []string
	}{
		{"a free key", `"action": "jump"`, "K", true, []string{"jump", "KeyK KeyZ PadA", "confirm", "Enter NumpadEnter Space PadA"}},
		{"a button", `"action": "jump"`, "PadLeftBumper", true, []string{"jump", "Space KeyZ PadLeftBumper"}},
		{"its own second key", `"action": "jump"`, "Z", true, []string{"jump", "KeyZ PadA"}},
		{"a swap", `"action": "jump"`, "X", true, []string{"jump", "KeyX KeyZ PadA", "fire", "Space KeyJ MouseLeft PadX PadRightTrigger"}},
		{"a key of the menu", `"action": "jump"`, "Enter", true, []string{"jump", "Enter KeyZ PadA", "confirm", "Enter NumpadEnter Space PadA"}},
		{"a swap that would make up confirm", `"action": "jump"`, "Up", true, []string{"jump", "ArrowUp KeyZ PadA", "up", "KeyW PadUp LeftStickUp"}},
		{"pause keeps Escape", `"action": "pause"`, "O", true, []string{"pause", "KeyO Escape PadStart"}},
		{"sharing", `"action": "jump", "taken": "share"`, "Up", true, []string{"jump", "ArrowUp KeyZ PadA", "up", up}},
		{"refusing", `"action": "jump", "taken": "refuse"`, "Up", false, []string{"jump", jump, "up", up}},
		{"an action's only button", `"action": "pause"`, "PadA", false, []string{"jump", jump, "pause", "Escape KeyP PadStart"}},
		{"Escape", `"action": "jump"`, "Escape", false, []string{"jump", jump}},
		{"Start", `"action": "jump"`, "PadStart", false, []string{"jump", jump}},
		{"the other device", `"action": "jump", "device": "keyboard"`, "PadB", false, []string{"jump", jump}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := openSettings(t, "", `"Rebind": {`+c.rebind+`, COUNT}`)
			s.answer(c.press)
			if s.wantControls(1, c.want...); c.done {
				s.wantEnded(1, 0)
			} else {
				s.wantEnded(0, 1)
			}
			s.fire(input.ResetBindings{})
			s.wantControls(1, "jump", jump, "up", up)
		})
	}
}

func TestPlayersSwapKeysButNotButtons(t *testing.T) {
	s := openSettings(t, twoAtOneKeyboard, `"Rebind": {"action": "left"}`)
	s.World.Set(s.World.Find("row"), input.Player{Number: 2})
	s.answer("A")
	s.answer("PadY")
	s.wantControls(1, "left", "ArrowLeft PadLeft LeftStickLeft", "action", "KeyE KeyC MouseRight PadY")
	s.wantControls(2, "left", "KeyA PadY LeftStickLeft", "action", "PadLeft")
	s.fire(input.ResetBindings{Device: "keyboard"})
	s.wantControls(1, "left", "KeyA PadLeft LeftStickLeft")
	s.wantControls(2, "left", "ArrowLeft PadY LeftStickLeft")
}

func TestATouchScreenNamesItsOwnControls(t *testing.T) {
	s := openSettings(t, `"input": {"actions": {"flap": ["Space", "Touch"], "map": ["M"]}, "touch": {"buttons": [{"action": "fire", "label": "Zap"}]}}`, `"Destroy": {}`)
	labels := func() (all string) {
		for _, action := range []string{"fire", "flap", "left", "confirm", "map", "unknown"} {
			all += s.in.TouchLabel(internal.Token{}, action) + ","
		}
		return all
	}
	before := labels()
	s.in.SetOnTouch(internal.Token{}, true)
	onTouch := labels()
	s.in.SetOnPad(internal.Token{}, true)
	if got := before + " " + onTouch + " " + labels(); got != ",,,,,, Zap,Tap,Stick,Tap,,, ,,,,,," {
		t.Errorf("with keys, fingers and a gamepad: %s", got)
	}
}

func TestTheWaysThatAWaitEnds(t *testing.T) {
	s := openSettings(t, `"input": {"players": [{}]}`, `"Rebind": {"action": "jump", "taken": "refuse", COUNT, "onRefuse": {"SendMessage": {"name": "taken"}}}`)
	refused := 0
	s.World.Observe(func(ecs.Message) { refused++ })
	if s.answer("X"); refused != 1 {
		t.Errorf("onRefuse was fired %d times", refused)
	}
	s.answer("")
	if _, awaited := s.in.Binding(internal.Token{}, "jump", ""); !awaited || s.in.AnswerRebind("LeftStickUp") {
		t.Error("it does not wait, or takes a stick")
	}
	s.answer("")
	s.fire(input.CancelRebind{})
	s.wantEnded(0, 2)
	s.fire(input.CancelRebind{})
	s.wantDrop("no Rebind is waiting")
	s.fire(input.Rebind{Action: "jmup"})
	s.wantDrop(`did you mean "jump"`)
	s.fire(input.Rebind{Action: "jump", Player: 2})
	s.wantDrop("no player 2")

	s.answer("")
	s.World.Destroy(s.World.Find("row"))
	s.Running.Run(3)
	s.wantDrop("its receiver is gone")
	if s.in.AnswerRebind("K") {
		t.Error("a key is taken for a menu that is gone")
	}
}

func TestBindingsAreNoPartOfTheSimulation(t *testing.T) {
	const fire = `"Rebind": {"action": "jump", COUNT}`
	one, other, viewer := openSettings(t, "", fire), openSettings(t, "", fire), openSettings(t, "", fire)
	recorder := replay.Record(one.Game)
	recorder.Exact()
	one.answer("K")
	if other.answer("L"); one.World.Hash() != other.World.Hash() {
		t.Error("the hash depends on the key")
	}

	save, err := other.Saves.Encode()
	if err != nil {
		t.Fatal(err)
	}
	viewer.answer("M")
	if _, err := viewer.Saves.Open(save); err != nil {
		t.Fatal(err)
	}
	viewer.Running.Run(1)
	viewer.wantControls(1, "jump", "KeyM KeyZ PadA")

	one.World.Fire(ecs.Entity{}, one.World.Find("row"), input.ResetBindings{})
	recorder.Edited()
	one.Running.Run(3)
	stop := viewer.World.AroundTicks(nil, func() {
		if viewer.in.AnswerRebind("N") {
			t.Error("a replay's Rebind takes the viewer's key")
		}
	})
	wantReplay(t, recorder, viewer.Running)
	stop()
	viewer.wantEnded(1, 0)
	viewer.wantControls(1, "jump", "KeyM KeyZ PadA")
}

func TestAChosenKeyIsStoredWithItsLabel(t *testing.T) {
	first, next := openSettings(t, "", `"Rebind": {"action": "jump"}`), openSettings(t, "", "")
	first.in.Layout(internal.Token{}).Learn("KeyQ", "a")
	first.answer("KeyQ")
	prefs.Of(next.World).SetLocal(internal.Token{}, "bindings", prefs.Of(first.World).Local(internal.Token{}, "bindings"))
	if control, _ := next.in.Binding(internal.Token{}, "jump", ""); control != "KeyQ" || next.in.Layout(internal.Token{}).Label(control, "") != "A" {
		t.Errorf("the next visit has %q, called %q", control, next.in.Layout(internal.Token{}).Label(control, ""))
	}
}

func TestStaleStoredBindingsAreHarmless(t *testing.T) {
	s := openSettings(t, "", "")
	prefs.Of(s.World).SetLocal(internal.Token{}, "bindings", `{"controls": {"1/keyboard/fly": ["KeyF"], "9/keyboard/jump": ["KeyK"],
		"1/keyboard/jump": ["Hyper"], "1/gamepad/jump": [], "1/keyboard/cancel": ["Hyper", "KeyQ", "PadX"]}, "labels": {"KeyQ": ""}}`)
	s.wantControls(1, "jump", "Space KeyZ PadA", "cancel", "KeyQ PadB")
	prefs.Of(s.World).SetLocal(internal.Token{}, "bindings", `{"controls": 3`)
	s.wantControls(1, "cancel", "Backspace PadB")
	s.wantControls(1, "jump", "Space KeyZ PadA")
	wantReports(t, s.Running, "damaged")
}

func TestBadRebindsAreRefused(t *testing.T) {
	for components, words := range map[string][]string{
		`"Button": {"onPress": {"Rebind": {"action": "jmup"}}}`:                  {"Rebind.action", `did you mean "jump"`},
		`"Button": {"onPress": {"Rebind": {"action": "jump", "device": "pad"}}}`: {"Rebind.device", "gamepad"},
		`"Text": {"show": [{"binding": "jmup"}]}`:                                {"show[0].binding", `did you mean "jump"`},
		`"Text": {"show": [{"board": "coins", "player": 2}]}`:                    {"show[0]", `go with "binding"`},
		`"Bar": {"show": {"binding": "jump"}}`:                                   {"Bar", "no number"},
	} {
		onescene.Game{Scenes: onescene.Main(`{"components": {` + components + `}}`)}.Refused(t, words...)
	}
}
