package view_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

const counted = `"onChange": {"ChangeCounter": {"counter": "changes"}}`

// drag puts the pointer down at the first point, moves it through the others, rests, and lifts it.
func (m *menu) drag(points ...spatial.Vec) string {
	m.pressed = ""
	for _, p := range points {
		sample := input.Sample{PointerDown: true}
		sample.SetPointer(p.X, p.Y)
		m.in.Set(sample)
		m.Run(1)
	}
	m.Run(10)
	sample := m.in.Next()
	sample.PointerDown = false
	m.in.Set(sample)
	m.Run(3)
	return m.pressed
}

func (m *menu) hold(action string, ticks int) {
	m.in.Press(action)
	m.Run(ticks)
	m.in.Release(action)
	m.Run(2)
}

func (m *menu) variable(entity, name string) logic.Value {
	return *onescene.Get[logic.Vars](m.Running, entity).Get(name)
}

func TestASliderStepsAndRepeats(t *testing.T) {
	m := openMenu(t, uiGame(node("s", `"Slider": {"value": "n", "max": 1.05, "step": 0.1, `+counted+`}`)))
	m.Run(1)
	m.keys("left", "right", "right", "right")
	same(t, "three steps", [...]float64{m.counter("n"), m.counter("changes")}, [...]float64{0.3, 3})
	m.hold("right", 24)
	same(t, "before it repeats", m.counter("n"), 0.4)
	m.hold("right", 30)
	same(t, "after two repeats", m.counter("n"), 0.7)
	m.hold("right", 90)
	same(t, "at its end", [...]float64{m.counter("n"), m.counter("changes")}, [...]float64{1.05, 11})
	m.keys("left")
	same(t, "from between two stops", m.counter("n"), 1)
}

func TestASliderFollowsThePointer(t *testing.T) {
	// Its track is from 80 to 194.
	m := openMenu(t, uiGame(node("s", `"Slider": {"label": "Speed", "value": "n", "min": -2, "max": 2, "step": 1, "width": 200}`)))
	m.click(20, 10)
	same(t, "a click on the label", m.counter("n"), 0)
	m.click(110, 10)
	same(t, "a click", m.counter("n"), -1)
	m.drag(spatial.Vec{X: 110, Y: 10}, spatial.Vec{X: 500, Y: 200})
	same(t, "a drag beyond it", m.counter("n"), 2)
	m.drag(spatial.Vec{X: 194, Y: 10}, spatial.Vec{X: input.Nowhere, Y: input.Nowhere})
	same(t, "a touch that is cancelled", m.counter("n"), 2)
}

func TestASliderDoesNotTrapTheFocusInARow(t *testing.T) {
	m := openMenu(t, uiGame(node("m", `"Layout": {"direction": "row"}`, node("s", `"Slider": {"value": "n"}`), button("ok", 40, 24))))
	m.Run(1)
	expect(t, m.keys("right", "confirm", "down", "confirm"), "ok")
	same(t, "the value", m.counter("n"), 0.1)
}

func TestTogglesFlipBooleansAndNumbers(t *testing.T) {
	m := openMenu(t, uiGame(node("m", `"Layout": {}, "Vars": {"on": false}`,
		node("gone", `"Toggle": {"value": "self.Sprite.hidden"}`), node("a", `"Toggle": {"value": "parent.on", `+counted+`}`), node("b", `"Toggle": {"value": "n"}`))))
	m.Run(1)
	same(t, "one whose value is not there", view.Of(m.World).ButtonState(m.World.Find("m/gone")), view.ButtonDisabled)
	m.keys("confirm", "down", "confirm")
	same(t, "by keys", fmt.Sprint(m.variable("m", "on") == logic.ValueOf(true), m.counter("n"), m.counter("changes")), "true 1 1")
	m.click(5, 60)
	same(t, "by a click", m.counter("n"), 0)
	_, over := view.Of(m.World).ButtonAt(spatial.Vec{X: 5, Y: 60})
	same(t, "it keeps a click from the game", over, true)
}

func TestAValueThatBreaksItsFieldsRulesIsReportedOnce(t *testing.T) {
	m := openMenu(t, uiGame(node("s", `"Sprite": {"image": "dot.png"}, "Slider": {"value": "self.Sprite.opacity", "max": 2, "step": 1}`)))
	m.Run(1)
	m.keys("right", "right")
	same(t, "the opacity and the reports", fmt.Sprint(onescene.Get[view.Sprite](m.Running, "s").Opacity, len(m.Reports)), "1 1")
	m.Reports = nil
}

func nameEntry(t *testing.T) *menu {
	t.Helper()
	m := openMenu(t, uiGame(node("m", `"Layout": {}, "Vars": {"name": "Al"}, "Text": {}, "Bind": {"self.Text.text": "Hi {self.name}"}`,
		node("f", `"TextField": {"value": "parent.name", "maxLength": 5, "letters": "ABC", "onSubmit": {"Set": {"n": "len(parent.name)"}}, `+counted+`}`),
		button("ok", 40, 24))))
	m.Run(1)
	return m
}

func (m *menu) typeIn(t *testing.T, text string) {
	t.Helper()
	if err := view.Of(m.World).Type(text); err != nil {
		t.Fatal(err)
	}
	m.Run(3)
}

func TestWhatIsTypedStaysText(t *testing.T) {
	m := nameEntry(t)
	m.typeIn(t, "early")
	same(t, "before the editing", m.variable("m", "name").Text, "Al")
	m.click(5, 5)
	m.typeIn(t, "{n}\n'日本")
	same(t, "the greeting", onescene.Get[view.Text](m.Running, "m").Text, "Hi {n}'日")
	m.keys("confirm")
	same(t, "onSubmit and onChange", [...]float64{m.counter("n"), m.counter("changes")}, [...]float64{5, 1})

	m.keys("confirm")
	m.typeIn(t, "Bo")
	m.keys("cancel")
	same(t, "after cancel", m.variable("m", "name").Text, "{n}'日")
	m.keys("confirm")
	m.typeIn(t, "Bo")
	expect(t, m.click(5, 40), "ok")
	_, editing := view.Of(m.World).Editing(internal.Token{})
	same(t, "after a click elsewhere", fmt.Sprint(editing, " ", m.variable("m", "name").Text, " ", m.counter("n")), "false Bo 5")
}

func TestAGamepadEntersANameAndLeaves(t *testing.T) {
	m := nameEntry(t)
	expect(t, m.keys("down", "confirm", "up"), "ok")
	m.keys("confirm", "left", "left", "left", "up", "up", "right", "down", "right", "right", "right", "right", "left")
	same(t, "the name", m.variable("m", "name").Text, "BCAA")
	expect(t, m.keys("confirm", "down", "confirm"), "ok")
}

func TestAnOverlayEndsTheEditing(t *testing.T) {
	m := nameEntry(t)
	m.keys("confirm")
	ecs.SingleFireOf[scenes.OpenOverlay](m.World).Fire(m.World.Find("m"), scenes.OpenOverlay{Scene: "over"})
	m.Run(3)
	m.typeIn(t, "Bo")
	expect(t, m.keys("confirm", "down", "confirm"), "closeok")
	same(t, "the name", m.variable("m", "name").Text, "Al")
}
