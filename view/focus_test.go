package view_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
	"github.com/flintecs/flint/view/layout"
)

// walk taps actions, and names the control that has the focus after each.
func (m *menu) walk(actions ...string) (names string) {
	for _, action := range actions {
		m.keys(action)
		for _, e := range ecs.NewQuery(m.World, ecs.All[ecs.Name]()).AppendEntities(nil) {
			if view.Of(m.World).ButtonState(e) == view.ButtonFocused {
				names += m.shortName(e)
			}
		}
	}
	return names
}

func (m *menu) scroll(name string) float64 {
	return onescene.Get[layout.Layout](m.Running, name).Scroll.Y
}

func TestAButtonThatIsEnabledEarlyGetsTheFirstFocus(t *testing.T) {
	at := func(seconds float64, fire string) string {
		return node("timer", fmt.Sprintf(`"Timer": {"seconds": %v, "fire": %s}`, seconds, fire))
	}
	const byCounter = `{"ChangeCounter": {"counter": "n"}}`
	conditional, second := node("a", `"Button": {"if": "n"}`), node("b", `"Transform": {"y": 30}, "Button": {}`)
	for name, c := range map[string]struct{ first, cause, key, want string }{
		"a condition":   {conditional, at(0.05, byCounter), "", "a"},
		"SetEnabled":    {`{"name": "a", "enabled": false, "components": {"Button": {}}}`, at(0, `{"SetEnabled": {"target": "a"}}`), "", "a"},
		"a Bind":        {node("a", `"Button": {}, "Bind": {"self.Button.disabled": "!n"}`), at(0, byCounter), "", "a"},
		"too late":      {conditional, at(0.5, byCounter), "", "b"},
		"after a press": {conditional, at(0.1, byCounter), "confirm", "b"},
	} {
		m := openMenu(t, uiGame(c.first, second, c.cause))
		if m.Run(1); c.key != "" {
			m.keys(c.key)
		}
		m.Run(60)
		same(t, name, m.keys("confirm"), c.want)
	}

	game := uiGame(node("m", `"Layout": {}`, node("list", `"Repeat": {"prefab": "item", "count": "n"}`), button("b", 9, 9)), at(0, byCounter))
	game.Prefabs = `"item": {"components": {"Toggle": {"value": "changes"}}}`
	m := openMenu(t, game)
	m.Run(20)
	m.keys("confirm")
	same(t, "a Repeat", m.counter("changes"), 1)
}

func TestTheFocusFollowsRowsAndColumns(t *testing.T) {
	m := openMenu(t, uiGame(node("m", `"Layout": {}`,
		button("a", 300, 10), button("b", 20, 10),
		node("row", `"Layout": {"direction": "row"}`, node("label", `"Text": {"width": 250}`), button("c", 20, 10)),
		node("grid", `"Layout": {"direction": "row", "wrap": 2}`, button("1", 20, 10), button("2", 20, 10), button("3", 20, 10), button("4", 20, 10)),
		button("d", 300, 10)), node("e", `"Transform": {"x": 400}, "Button": {}`)))
	m.Run(1)
	same(t, "down", m.walk("down", "down", "down", "down", "down", "down"), "bc24da")
	same(t, "up, and across the grid", m.walk("up", "up", "left", "up", "right", "right"), "d4312e")
}

// longList shows 50 of its 200 pixels, and has a button below it.
func longList(t *testing.T, last string) *menu {
	t.Helper()
	var items []string
	for i := range 9 {
		items = append(items, button(fmt.Sprint(i), 100, 20))
	}
	m := openMenu(t, uiGame(node("m", `"Layout": {"gap": 0}`,
		node("list", `"Layout": {"gap": 0, "maxHeight": 50}`, append(items, node("9", last))...), button("ok", 100, 20))))
	m.Run(1)
	return m
}

const tenth = `"Button": {"width": 100, "height": 20}`

func TestAListFollowsTheFocus(t *testing.T) {
	m := longList(t, tenth)
	same(t, "down", m.walk("down", "down", "down"), "123")
	same(t, "the focused one", m.boxes("m/list/3"), "0,18 100x20")
	m.hold("down", 200)
	same(t, "holding stops at its end", m.boxes("m/list/9"), "0,30 100x20")
	same(t, "out and round", m.walk("down", "down"), "ok0")
	same(t, "the scroll", m.scroll("m/list"), 0)
	same(t, "back", m.walk("up", "up"), "ok9")

	onescene.Get[view.Button](m.Running, "m/list/9").Disabled = true
	m.Run(1)
	expect(t, m.keys("confirm"), "8")
}

func TestKeysScrollToWhatCannotHaveTheFocus(t *testing.T) {
	m := longList(t, `"Text": {"height": 60}`)
	m.hold("down", 200)
	same(t, "past the last button", m.scroll("m/list"), 190)

	m = openMenu(t, uiGame(node("m", `"Layout": {}`, node("t", `"Layout": {"maxHeight": 50}`, node("credits", `"Text": {"width": 90, "height": 80}`)), button("ok", 9, 9))))
	m.Run(1)
	same(t, "a list of text", m.walk("up", "down", "down", "down"), "tttok")
	same(t, "its scroll", m.scroll("m/t"), 30)
}

func TestAListIsDraggedAndClipsThePointer(t *testing.T) {
	m := longList(t, `"Slider": {"value": "n", "width": 100, "height": 20}`)
	expect(t, m.click(5, 49), "2")
	expect(t, m.click(5, 50), "ok")
	expect(t, m.click(5, 90), "")
	expect(t, m.drag(spatial.Vec{X: 5, Y: 30}, spatial.Vec{X: 7, Y: 26}), "1")
	expect(t, m.drag(spatial.Vec{X: 5, Y: 45}, spatial.Vec{X: 5, Y: 35}, spatial.Vec{X: 5, Y: 5}), "")
	same(t, "the scroll", m.scroll("m/list"), 40)
	expect(t, m.click(5, 5), "2")
	m.drag(spatial.Vec{X: 104, Y: 10}, spatial.Vec{X: 104, Y: 40})
	same(t, "by the scrollbar", m.scroll("m/list"), 150)

	m.drag(spatial.Vec{X: 50, Y: 40}, spatial.Vec{X: 94, Y: 42})
	same(t, "along a slider", [...]float64{m.counter("n"), m.scroll("m/list")}, [...]float64{1, 150})
	m.drag(spatial.Vec{X: 50, Y: 35}, spatial.Vec{X: 52, Y: 45})
	same(t, "across a slider", [...]float64{m.counter("n"), m.scroll("m/list")}, [...]float64{1, 140})
	m.click(50, 45)
	same(t, "a tap on a slider", m.counter("n"), 0.5)
}

func TestAFlickGlidesUntilItIsTouched(t *testing.T) {
	m := longList(t, tenth)
	m.in.Click(5, 45)
	m.Run(1)
	m.in.Point(5, 25)
	m.Run(4)
	expect(t, m.click(5, 25), "")
	caught := m.scroll("m/list")
	m.Run(30)
	if caught <= 40 || m.scroll("m/list") != caught {
		t.Errorf("it was caught at %v, and is at %v", caught, m.scroll("m/list"))
	}
}

func TestAMenuAllocatesNothing(t *testing.T) {
	m := longList(t, `"Slider": {"value": "n", "width": 100, "height": 20}`)
	m.AfterTick = nil
	m.in.Point(5, 5)
	m.Run(30)
	if places := allocs.During(func() {
		for range 10 {
			m.World.Tick()
		}
	}); len(places) > 0 {
		t.Error(places)
	}
}
