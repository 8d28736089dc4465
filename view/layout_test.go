package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/logic"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// node writes an entity.
func node(name, components string, children ...string) string {
	return fmt.Sprintf(`{"name": %q, "components": {%s}, "children": [%s]}`, name, components, strings.Join(children, ", "))
}

func button(name string, width, height int) string {
	return node(name, fmt.Sprintf(`"Button": {"width": %d, "height": %d}`, width, height))
}

func uiGame(ui ...string) onescene.Game {
	return onescene.Game{
		Config: `"counters": {"n": {}, "changes": {}}`, Art: map[string][]byte{"dot.png": testart.PNG("RRRR", "RRRR")},
		Scenes: map[string]string{
			"main": `{"entities": [], "ui": [` + strings.Join(ui, ", ") + `]}`,
			"over": `{"entities": [], "ui": [` + node("close", `"Button": {"onPress": {"CloseOverlay": {}}}`) + `]}`,
		},
	}
}

// openMenu starts a game, and runs no tick. It notes the last part of each pressed button's name.
func openMenu(t *testing.T, game onescene.Game) *menu {
	t.Helper()
	m := &menu{Running: game.Start(t)}
	m.in = input.Of(m.World)
	m.AfterTick = func() {
		for e := range ecs.SingleFireOf[view.ButtonPressed](m.World).Queued() {
			m.pressed += m.shortName(e)
		}
	}
	return m
}

func (m *menu) shortName(e ecs.Entity) string {
	name := string(*ecs.Of[ecs.Name](m.World).Get(e))
	return name[strings.LastIndex(name, "/")+1:]
}

func (m *menu) counter(name string) float64 { return gameplay.CountersOf(m.World).Get(name) }

// boxes gives the place and size of named entities on the screen.
func (m *menu) boxes(names ...string) string {
	var list []string
	for _, name := range names {
		box := view.Of(m.World).Menus(internal.Token{}).ScreenBox(m.World.Find(name))
		list = append(list, fmt.Sprintf("%g,%g %gx%g", box.X, box.Y, box.Width, box.Height))
	}
	return strings.Join(list, "; ")
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestLayoutsPlaceTheirChildrenBeforeTheFirstTick(t *testing.T) {
	for name, c := range map[string]struct{ components, want string }{
		"a column":    {`"Layout": {}`, "0,0 60x34; 0,0 40x10; 0,14 60x20"},
		"a row":       {`"Layout": {"direction": "row", "gap": 10, "padding": 2}`, "0,0 114x24; 2,7 40x10; 52,2 60x20"},
		"at its end":  {`"Layout": {"align": "end"}, "Transform": {"x": 5, "y": 6}`, "5,6 60x34; 25,6 40x10; 5,20 60x20"},
		"centred":     {`"Layout": {}, "Anchor": {"to": "center"}`, "290,163 60x34; 300,163 40x10; 290,177 60x20"},
		"in a corner": {`"Layout": {"align": "start"}, "Anchor": {"to": "bottomRight"}`, "580,326 60x34; 580,326 40x10; 580,340 60x20"},
		"spread":      {`"Layout": {"direction": "row", "width": 200, "justify": "spaceBetween", "align": "start"}`, "0,0 200x20; 0,0 40x10; 140,0 60x20"},
		"in a panel":  {`"Layout": {"justify": "center", "align": "center"}, "Panel": {"width": 100, "height": 54}`, "0,0 100x54; 30,10 40x10; 20,24 60x20"},
		"a grid":      {`"Layout": {"direction": "row", "wrap": 1}`, "0,0 60x34; 0,0 40x10; 0,14 60x20"},
		"too long":    {`"Layout": {"maxHeight": 30, "scroll": [9, 9]}`, "0,0 66x30; 0,-4 40x10; 0,10 60x20"},
	} {
		m := openMenu(t, uiGame(node("m", c.components, button("a", 40, 10), button("b", 60, 20))))
		same(t, name, m.boxes("m", "m/a", "m/b"), c.want)
		m.Run(1)
		if name != "too long" { // It follows the focus.
			same(t, name+" after a tick", m.boxes("m", "m/a", "m/b"), c.want)
		}
	}
}

func TestDeclaredSizes(t *testing.T) {
	m := openMenu(t, uiGame(node("m", `"Layout": {"gap": 0}`,
		node("text", `"Text": {"text": "two\nlines", "scale": 2, "width": 30}`),
		node("sprite", `"Sprite": {"image": "dot.png", "scaleY": -3}`),
		node("group", ``, node("disc", `"Shape": {"radius": 4}`), node("wedge", `"Shape": {"points": [[-5, -2], [5, -2], [0, 3]]}`)),
		node("inner", `"Layout": {"direction": "row", "gap": 1}, "Anchor": {"to": "center"}`, button("a", 10, 10),
			node("b", `"Bar": {"show": {"board": "n"}}`, node("icon", `"Transform": {"x": 3}, "Shape": {"radius": 1}`))),
		node("last", `"Text": {"align": "right", "height": 5}`))))
	same(t, "the boxes", m.boxes("m/text", "m/sprite", "m/group/disc", "m/group/wedge", "m/inner", "m/inner/b", "m/inner/b/icon", "m/last"),
		"0,0 30x48; 0,48 4x6; 0,54 8x8; 0,62 10x5; 0,67 75x10; 11,69 64x6; 45,71 2x2; 75,77 0x5")
}

func TestALayoutInTheWorldFollowsItsParentAndTheCamera(t *testing.T) {
	m := openMenu(t, onescene.Game{Scenes: onescene.Main(node("eye", `"Transform": {"x": 1000}, "Camera": {"zoom": 2}`) + "," +
		node("sign", `"Transform": {"x": 1000}, "Velocity": {"x": 60}`, node("m", `"Layout": {"gap": 0}`, button("a", 10, 10), button("b", 10, 10))))})
	m.Run(5)
	same(t, "the buttons", m.boxes("sign/m/a", "sign/m/b"), "320,160 20x20; 320,180 20x20")
	expect(t, m.click(335, 190), "b")
}

func TestALayoutIsRightInTheTickThatChildrenComeOrGo(t *testing.T) {
	game := uiGame(node("m", `"Layout": {"gap": 0}`, button("a", 10, 10), node("list", `"Repeat": {"prefab": "row", "count": "n + 1"}`), button("b", 10, 10)))
	game.Prefabs = `"row": {"components": {"Layout": {"direction": "row", "gap": 0}, "Repeat": {"prefab": "pip", "count": "self.index + 1"}}},
		"pip": {"components": {"Shape": {"width": 8, "height": 5}}}`
	m := openMenu(t, game)
	same(t, "at first", m.boxes("m", "m/b"), "0,0 10x25; 0,15 10x10")
	m.Run(1)
	logic.Fire(m.World, m.World.Find("m/a"), logic.Set{To: logic.Assign("n", 2)}, gameplay.SetEnabled{})
	m.Run(1)
	same(t, "later", m.boxes("m", "m/b"), "0,0 24x25; 0,15 10x10")
}

type (
	Layout struct{ Columns int }
	Slider struct{ Speed float64 }
	Toggle struct{ On bool }
	Panel  struct{ Watts int }
)

func TestAGamesOwnComponentsKeepTheirNames(t *testing.T) {
	game := uiGame(node("own", `"Layout": {"columns": 3}, "Slider": {"speed": 2}, "Toggle": {"on": true}, "Panel": {"watts": 9}, "Button": {}`))
	game.Setup = func(w *ecs.World) {
		scenes.Register(w, Layout{})
		scenes.Register(w, Slider{})
		scenes.Register(w, Toggle{})
		scenes.Register(w, Panel{})
	}
	m := openMenu(t, game)
	m.Run(1)
	expect(t, m.keys("confirm"), "own")
	same(t, "its Layout", *onescene.Get[Layout](m.Running, "own"), Layout{3})
	same(t, "its state", strings.Contains(string(m.State()), `"Slider":{"speed":2}`), true)
}

func TestFaultsOfMenus(t *testing.T) {
	for components, want := range map[string]string{
		`"Slider": {}`:                                       "Slider.value: name what it changes",
		`"Slider": {"value": "chnages"}`:                     `did you mean "changes"?`,
		`"Slider": {"value": "n + 1"}`:                       "a target is a counter",
		`"Slider": {"value": 3}`:                             "Slider.value: expected",
		`"Slider": {"value": "n", "min": 2}`:                 "Slider.max: must be more than min",
		`"Slider": {"value": "n", "width": 0}`:               "Slider.width",
		`"Slider": {"value": "n", "font": "big"}`:            `unknown font "big"`,
		`"Toggle": {"value": "self.t"}, "Vars": {"t": ""}`:   "but this holds text",
		`"Toggle": {"value": "n", "accentColor": "puce"}`:    "Toggle.accentColor",
		`"TextField": {"value": "n"}`:                        "expected a target that holds text, but this holds a number",
		`"Toggle": {"value": "n"}, "Button": {}`:             "at most one of",
		`"Layout": {"direction": "rwo"}`:                     `"row"`,
		`"Layout": {"padding": 8, "maxHeight": 16}`:          "Layout.padding: leaves no room",
		`"Panel": {"image": "dot.png", "border": 1}`:         "leave no middle in dot.png",
		`"Button": {"image": "dot.png", "focusImage": "no"}`: "Button.focusImage",
	} {
		uiGame(node("it", components)).Refused(t, "main.json:1:", want)
	}
}
