package view_test

import (
	"testing"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

type menu struct {
	*onescene.Running
	in      *input.Input
	pressed string
}

func startMenu(t *testing.T) *menu {
	t.Helper()
	m := &menu{Running: onescene.Game{Scenes: map[string]string{
		"main": `{"entities": [
			{"name": "hero", "components": {"Transform": {}}},
			{"components": {"Transform": {"x": 1000}, "Camera": {"zoom": 2}}},
			{"name": "sign", "components": {"Transform": {"x": 900}, "Button": {"width": 10, "height": 10, "pointerOnly": true}}}
		], "ui": [
			{"name": "corner", "components": {"Anchor": {"to": "BottomRIGHT"}, "Transform": {"x": -4, "y": -4}, "Button": {"pointerOnly": true}}},
			{"components": {"Anchor": {"to": "center"}, "Transform": {}}, "children": [
				{"components": {"Text": {"text": "Menu"}}}]},
			{"name": "play", "components": {"Anchor": {"to": "center"}, "Transform": {"y": -30},
				"Button": {"target": "hero", "onPress": {"Transition": {"x": 5, "y": 5}}}}},
			{"name": "locked", "components": {"Anchor": {"to": "center"}, "Button": {"if": {"counter": "keys"}}}},
			{"name": "options", "components": {"Anchor": {"to": "center"}, "Transform": {"y": 30},
				"Button": {"onPress": {"OpenOverlay": {"scene": "options"}}}}}]}`,
		"options": `{"entities": [], "ui": [
			{"name": "quieter", "components": {"Button": {"onPress": {"SetVolume": [{"of": "music", "by": -0.25}, {"mute": "toggle"}]}}}},
			{"name": "back", "components": {"Transform": {"x": 200}, "Button": {"onPress": {"CloseOverlay": {}}}}}]}`,
	}}.Start(t)}
	m.in = input.Of(m.World)
	m.AfterTick = func() {
		for e := range ecs.SingleFireOf[view.ButtonPressed](m.World).Queued() {
			m.pressed += string(*ecs.Of[ecs.Name](m.World).Get(e))
		}
	}
	m.Run(1)
	return m
}

func (m *menu) keys(actions ...string) string {
	m.pressed = ""
	for _, action := range actions {
		m.in.Tap(action)
		m.Run(4)
	}
	return m.pressed
}

func (m *menu) click(x, y float64) string {
	m.pressed = ""
	m.in.Click(x, y)
	m.Run(4)
	return m.pressed
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("pressed %q, want %q", got, want)
	}
}

func TestButtonsByKeys(t *testing.T) {
	m := startMenu(t)
	expect(t, m.keys("confirm"), "play")
	if at := onescene.Get[spatial.Transform](m.Running, "hero"); at.X != 5 {
		t.Errorf("the target is at %v", at)
	}
	expect(t, m.keys("down", "down", "left", "confirm"), "play")
	expect(t, m.keys("up", "confirm"), "options")
	expect(t, m.keys("confirm"), "quieter")
	if mixer := ecs.Shared[view.Mixer](m.World); *mixer != (view.Mixer{Volume: 1, Music: 0.75, Effects: 1, Muted: true}) {
		t.Errorf("the mixer is %+v", mixer)
	}
	expect(t, m.click(320, 150), "")
	expect(t, m.keys("right", "confirm"), "back")
	condition.SetCounters(m.World, func(string) float64 { return 1 })
	expect(t, m.keys("up", "confirm"), "locked")
}

func TestButtonsByPointer(t *testing.T) {
	m := startMenu(t)
	expect(t, m.click(260, 138), "play")
	expect(t, m.click(259, 138), "")
	expect(t, m.click(320, 180), "")
	expect(t, m.click(635, 355), "corner")
	expect(t, m.click(636, 355), "")
	expect(t, m.click(129, 189), "sign")

	m.pressed = ""
	m.in.Click(320, 150)
	m.Run(1)
	m.in.Point(635, 355)
	m.Run(3)
	expect(t, m.pressed, "")
}
