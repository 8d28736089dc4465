package inspect_test

import (
	"encoding/json"
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/runtime/inspect"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

func names(rows []inspect.Row) string {
	var list []string
	for _, row := range rows {
		list = append(list, row.Name)
	}
	return strings.Join(list, " ")
}

func TestTheListIsBoundedAndFiltered(t *testing.T) {
	g := crowd(t, 10_000)
	in := inspect.New(g)
	for filter, want := range map[string]string{
		"":                             "11001 101 hero Body0 zone0 Body1",
		"body999":                      "11 11 Body999 Body9990",
		"TRIGGER 999":                  "1 1 zone9990",
		g.World.Find("Body5").String(): "1 1 Body5",
		"mess":                         "0 1 Messenger",
		"#nothing":                     "0 0 ",
	} {
		view := in.View(inspect.Query{Tab: "entities", Filter: filter})
		if got := fmt.Sprint(view.Matches, len(view.Entities), " "+names(view.Entities)); !strings.HasPrefix(got, want) {
			t.Errorf("%q: %s", filter, got)
		}
	}
}

func TestAnEditReplacesFieldsOrChangesNothing(t *testing.T) {
	g := onescene.Game{Scenes: onescene.Main(hero + door(`"mask": ["a"], "onEnter": {"Damage": {"amount": 5}}`) +
		`, {"name": "sign", "components": {"Transform": {}, "Sprite": {"image": "yard.png"}}}`), Art: twoRooms().Art}
	game := g.Start(t)
	in, w := inspect.New(game.Game), game.World
	before := w.Hash()
	for _, c := range [][4]string{
		{"door", "collision.Collider", `{"width": 3, "height": -1}`, "height: must be more than 0, not -1"},
		{"door", "collision.Collider", `{"shape": "circle"}`, "radius: a circle needs a radius"},
		{"door", "collision.Collider", `{"width": 1e99}`, "10,000,000"},
		{"door", "collision.Collider", `{"width": "wide"}`, `width: "wide" is no entity, and no counter`},
		{"door", "collision.Collider", `{"width": [1]}`, "width: expected"},
		{"door", "collision.Collider", `{"widht": null}`, `"width"`},
		{"door", "collision.Collider", `{"width": [}`, "expected"},
		{"door", "collision.Collider", `3`, "expected an object"},
		{"door", "collision.Trigger", `{"onEnter": {"Transition": {"to": "nobody"}}}`, `onEnter.Transition.to: unknown entity "nobody"`},
		{"door", "collision.Trigger", `{"onEnter": {"LoadScene": {"scene": "mian"}}}`, `"main"`},
		{"door", "collision.Trigger", `{"spent": null}`, "state that the game keeps"},
		{"sign", "view.Sprite", `{"image": "other.png"}`, "preload"},
		{"sign", "ecs.Name", `"post"`, "not registered"},
		{"sign", "collision.Trigger", `{}`, "there is no sign with"},
		{"#99.1", "spatial.Transform", `{}`, "there is no #99.1"},
	} {
		if err := in.Edit(c[0], c[1], []byte(c[2])); err == nil || !strings.Contains(err.Error(), c[3]) || w.Hash() != before {
			t.Errorf("%s: %v", c[2], err)
		}
	}
	ok(t, in.Edit("door", "collision.Collider", []byte(`{"shape": "Circle", "radius": 7}`)))
	ok(t, in.Edit(w.Find("door").String(), "collision.Trigger", []byte(`{"mask": null, "onEnter": {"Transition": {"to": "sign"}}}`)))
	components := string(scenes.EncodeComponents(w, w.Find("door")))
	contains(t, components, `"Collider":{"shape":"circle","radius":7}`, `"Trigger":{"onEnter":{"Transition":{"to":"sign"`)
	if strings.Contains(components, "mask") || strings.Contains(components, "Damage") {
		t.Error(components)
	}
	game.Run(9)
	if x := onescene.Get[spatial.Transform](game, "hero").X; x != 0 {
		t.Errorf("the edited door left the hero at %v", x)
	}
}

func TestWhateverThePanelShowsOfTheDemoCanBeSentBack(t *testing.T) {
	for _, scene := range []string{"title", "village", "cave", "lair"} {
		g, err := flint.New(t.Context(), flint.Options{Source: scenes.FromDir("../../../web/demo"), Scene: scene})
		ok(t, err)
		t.Cleanup(g.Close)
		ok(t, g.Step(t.Context(), 30))
		in, edits := inspect.New(g), 0
		for _, row := range in.View(inspect.Query{Tab: "entities"}).Entities {
			query := inspect.Query{Tab: "entities", Selected: row.ID}
			for i, c := range in.View(query).Selected.Components {
				var fields map[string]json.RawMessage
				if c.Fields == nil {
					continue
				}
				ok(t, json.Unmarshal(c.Value, &fields))
				for _, f := range c.Fields {
					if f.Kind == "state" {
						delete(fields, f.Name)
					}
				}
				text, err := json.Marshal(fields)
				ok(t, err)
				if err := in.Edit(row.ID, c.Type, text); err != nil {
					t.Errorf("%s: %s: %s: %v", scene, row.Name, text, err)
				} else if after := in.View(query).Selected.Components[i].Value; string(after) != string(c.Value) {
					t.Errorf("%s: %s became %s", row.Name, c.Value, after)
				}
				edits++
			}
		}
		if edits == 0 {
			t.Errorf("%s has nothing to edit", scene)
		}
	}
}

// canvas counts lines by colour.
type canvas struct {
	world *ecs.World
	lines map[color.RGBA]int
}

func (c *canvas) Transform(e ecs.Entity) spatial.Transform {
	return *ecs.Of[spatial.Transform](c.world).Get(e)
}

func (c *canvas) Line(_, _ spatial.Vec, paint color.RGBA) {
	if c.lines != nil {
		c.lines[paint]++
	}
}

func TestPickingAndOutlinesFollowTheCamera(t *testing.T) {
	g := onescene.Game{Scenes: onescene.Main(hero + door(``) + zone("far", `"x": 900`, ``) +
		`, {"name": "eye", "components": {"Transform": {"x": 20, "y": 50}, "Camera": {"zoom": 2}}}`)}.Start(t)
	g.Run(17)
	in, box := inspect.New(g.Game), spatial.Vec{X: 320, Y: 400} // half size, with bars above and below
	for click, want := range map[spatial.Vec]string{{X: 161, Y: 150}: "door hero", {X: 162, Y: 201}: "eye", {X: 10, Y: 200}: ""} {
		if got := names(in.Pick(click, box)); got != want {
			t.Errorf("%v: %q", click, got)
		}
	}
	in.View(inspect.Query{Outlines: true})
	frame := &canvas{g.World, map[color.RGBA]int{}}
	in.Draw(frame)
	if triggers, contacts := frame.lines[color.RGBA{255, 190, 50, 255}], frame.lines[color.RGBA{255, 60, 130, 255}]; triggers != 4 || contacts != 5 {
		t.Error(frame.lines)
	}
}

func TestTheContactsOfBodiesAreDrawn(t *testing.T) {
	const crate = `{"components": {"Transform": {"x": 50, "y": %d}, "Collider": {"shape": "box", "width": 16, "height": 16}, "Body": {"gravity": [0, 900]}}},`
	g := onescene.Game{Scenes: onescene.Main(fmt.Sprintf(crate+crate, 40, 60) +
		`{"components": {"Transform": {"x": 50, "y": 100}, "Collider": {"shape": "box", "width": 90, "height": 8, "solid": true}}}`)}.Start(t)
	in := inspect.New(g.Game)
	in.View(inspect.Query{Outlines: true})
	// The contact between the crates is drawn from each side.
	for _, want := range []int{0, 3} {
		frame := &canvas{g.World, map[color.RGBA]int{}}
		in.Draw(frame)
		if got := frame.lines[color.RGBA{120, 255, 90, 255}]; got != want {
			t.Errorf("%d strokes, want %d", got, want)
		}
		g.Run(60)
	}
}
