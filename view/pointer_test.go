package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

type cardTable struct {
	*onescene.Running
	t   *testing.T
	log []string
}

// noted is an OnPointer that posts each of its firings as "name event".
func noted(name, more string) string {
	events := strings.Fields("Hover Leave Press Release Click")
	if strings.Contains(more, `"drag"`) {
		events = append(events, "Drag", "Drop", "Miss")
	}
	if strings.Contains(more, `"accepts"`) {
		events = append(events, "Receive")
	}
	for i, event := range events {
		events[i] = fmt.Sprintf(`"on%s": {"SendMessage": {"name": "%s %s"}}`, event, name, strings.ToLower(event))
	}
	return `"OnPointer": {` + strings.Join(events, ", ") + more + `}`
}

func card(name string, x, y int, shape, pointer string) string {
	return fmt.Sprintf(`{"name": %q, "components": {"Transform": {"x": %d, "y": %d}, "Shape": {"width": 40, "height": 40%s}, %s}}`, name, x, y, shape, noted(name, pointer))
}

func newCardTable(t *testing.T, ui string, entities ...string) *cardTable {
	t.Helper()
	c := &cardTable{t: t, Running: onescene.Game{Art: map[string][]byte{"a.png": testart.PNG(slices.Repeat([]string{strings.Repeat("r", 20)}, 10)...)}, Scenes: map[string]string{
		"main":  `{"entities": [` + strings.Join(entities, ",") + `], "ui": [` + ui + `]}`,
		"pause": `{"entities": [{"components": {"Timer": {"seconds": 0.1, "fire": {"CloseOverlay": {}}}}}]}`,
	}}.Start(t)}
	c.World.Observe(func(m ecs.Message) { c.log = append(c.log, m.Name) })
	return c
}

// point runs a tick with the pointer at a place, and requires its firings.
func (c *cardTable) point(x, y float64, down bool, want string) {
	c.t.Helper()
	in := input.Of(c.World)
	sample := in.Next()
	sample.SetPointer(x, y)
	sample.PointerDown, c.log = down, nil
	in.Set(sample)
	if c.Run(1); strings.Join(c.log, ", ") != want {
		c.t.Errorf("at %v, %v: got %q, want %q", x, y, c.log, want)
	}
}

func (c *cardTable) expectAt(name string, x, y float64) {
	c.t.Helper()
	if at := onescene.Get[spatial.Transform](c.Running, name).Position(); at.Sub(spatial.Vec{X: x, Y: y}).Length() > 1e-9 {
		c.t.Errorf("%s is at %v, want %v, %v", name, at, x, y)
	}
}

func TestHoverPressAndClick(t *testing.T) {
	c := newCardTable(t, "", card("a", 100, 100, "", ""), card("b", 200, 100, "", ""))
	c.point(50, 50, false, "")
	c.point(100, 100, false, "a hover")
	c.point(100, 100, true, "a press")
	c.point(110, 100, false, "a release, a click")
	c.point(100, 100, true, "a press")
	c.point(200, 100, false, "a release, a leave, b hover")
	c.point(200, 100, true, "b press")
	c.point(input.Nowhere, input.Nowhere, false, "b release, b leave")
}

func TestWhatIsDrawnOnTopReacts(t *testing.T) {
	c := newCardTable(t, card("ui", 380, 80, `, "layer": -9`, "")+`, {"components": {"Transform": {"x": 480, "y": 90}, "Button": {}}}`,
		card("high", 100, 100, `, "layer": 1`, ""), card("low", 100, 100, "", ""),
		card("old", 200, 100, "", ""), card("new", 200, 100, "", ""), card("hidden", 200, 100, `, "hidden": true`, ""),
		card("front", 300, 110, `, "ySort": true`, ""), card("back", 300, 100, `, "ySort": true`, ""),
		card("world", 400, 100, "", ""), card("covered", 500, 100, "", ""),
		card("beneath", 100, 200, "", ""), card("locked", 100, 200, "", `, "if": "false"`))
	c.point(100, 100, false, "high hover")
	c.point(200, 100, false, "high leave, new hover")
	c.point(300, 100, false, "new leave, front hover")
	c.point(400, 100, false, "front leave, ui hover")
	c.point(500, 100, false, "ui leave")
	c.point(100, 200, true, "")
}

func TestThePointerFindsEachKindOfArea(t *testing.T) {
	for area, c := range map[string]struct{ on, off spatial.Vec }{
		`"Shape": {"radius": 10}`:                                                                {spatial.Vec{X: 9}, spatial.Vec{X: 8, Y: 8}},
		`"Shape": {"width": 40, "height": 4}`:                                                    {spatial.Vec{Y: 18}, spatial.Vec{X: 18}},
		`"Shape": {"points": [[0, 0], [20, 0], [5, 5], [0, 20]]}`:                                {spatial.Vec{X: -2, Y: 10}, spatial.Vec{X: -8, Y: 8}},
		`"Shape": {"radius": 2}, "Collider": {"shape": "circle", "radius": 5, "offset": [9, 0]}`: {spatial.Vec{Y: 12}, spatial.Vec{}},
		`"Sprite": {"image": "a.png", "scale": 2}`:                                               {spatial.Vec{X: 9, Y: 19}, spatial.Vec{X: 11}},
		`"Sprite": {"image": "a.png", "frameWidth": 10, "origin": [5, 0], "flipX": true}`:        {spatial.Vec{Y: 8}, spatial.Vec{Y: -2}},
	} {
		// The camera doubles each distance, and the entity is turned by a right angle.
		table := newCardTable(t, "", `{"components": {"Transform": {"x": 900, "rotation": 90}, "Camera": {"zoom": 2}, `+area+`, `+noted(area[1:6], "")+`}}`)
		table.point(320+2*c.off.X, 180+2*c.off.Y, false, "")
		table.point(320+2*c.on.X, 180+2*c.on.Y, false, area[1:6]+" hover")
	}
}

func TestDragAndDrop(t *testing.T) {
	c := newCardTable(t, "", card("slot", 200, 100, "", `, "accepts": "other == entity('card')"`), card("picky", 200, 100, "", `, "accepts": "false"`),
		card("card", 100, 100, `, "layer": -1`, `, "drag": "free"`))
	c.point(110, 100, true, "card hover, card press")
	c.point(112, 100, false, "card release, card click")
	c.point(110, 100, true, "card press")
	c.point(150, 120, true, "card drag")
	c.expectAt("card", 140, 120)
	c.point(200, 100, true, "")
	c.point(205, 100, false, "card release, card drop, slot receive, card leave, picky hover")
	c.expectAt("card", 195, 100)
	c.point(177, 100, true, "picky leave, card hover, card press")
	c.point(20, 20, false, "card drag, card release, card miss, card leave")
	if from := onescene.Get[view.OnPointer](c.Running, "card").From; from != (spatial.Vec{X: 195, Y: 100}) {
		t.Errorf("from is %v", from)
	}
}

func TestAChildIsDraggedByItsOffset(t *testing.T) {
	c := newCardTable(t, "", `{"name": "rail", "components": {"Transform": {"x": 100, "y": 100, "rotation": 90}}, "children": [`+card("knob", 10, 0, "", `, "drag": "x"`)+`]}`)
	c.point(100, 110, true, "knob hover, knob press")
	c.point(160, 150, true, "knob drag")
	c.expectAt("rail/knob", 100, 150)
}

func TestSolidsStopADraggedBody(t *testing.T) {
	c := newCardTable(t, "", `{"components": {"Transform": {"x": 200, "y": 100}, "Collider": {"shape": "box", "width": 20, "height": 400, "solid": true}}}`,
		`{"name": "crate", "components": {"Transform": {"x": 100, "y": 100}, "Collider": {"shape": "box", "width": 20, "height": 20},
			"Shape": {}, "Body": {"gravity": [0, 60]}, "OnPointer": {"drag": "free"}}}`)
	c.point(100, 100, true, "")
	for range 60 {
		c.point(300, 100, true, "")
	}
	c.expectAt("crate", 180, 100)
	if v := onescene.Get[spatial.Velocity](c.Running, "crate"); v.Y > 1 {
		t.Errorf("it has gathered the speed %v", *v)
	}
}

func TestAnOverlayCancelsADrag(t *testing.T) {
	c := newCardTable(t, "", card("slot", 200, 100, "", `, "accepts": "true"`), card("card", 100, 100, "", `, "drag": "free"`),
		`{"components": {"Timer": {"seconds": 0.1, "fire": {"OpenOverlay": {"scene": "pause"}}}}}`)
	c.point(100, 100, true, "card hover, card press")
	c.point(200, 100, true, "card drag")
	for c.World.Overlays() == 0 {
		c.point(200, 100, true, "")
	}
	c.point(200, 100, false, "")
	if c.Run(20); strings.Join(c.log, ", ") != "card release, card miss" {
		t.Errorf("got %q", c.log)
	}
}

func TestADragAllocatesNothing(t *testing.T) {
	c := newCardTable(t, "", card("card", 100, 100, "", `, "drag": "free", "if": "self.Transform.x > 0"`))
	c.point(100, 100, true, "card hover, card press")
	c.point(120, 100, true, "card drag")
	c.Run(5)
	if places := allocs.During(c.World.Tick); len(places) > 0 {
		t.Errorf("allocations: %q", places)
	}
}

func TestAnOnPointerThatCannotWorkIsRefused(t *testing.T) {
	for components, want := range map[string]string{
		`"OnPointer": {}`: "needs a Collider, a Shape, a Sprite or a Panel",
		`"Shape": {"radius": 1}, "OnPointer": {"onDrop": {"Destroy": {}}}`:    `need "drag"`,
		`"Shape": {"radius": 1}, "OnPointer": {"onReceive": {"Destroy": {}}}`: `needs "accepts"`,
	} {
		onescene.Game{Scenes: onescene.Main(`{"components": {"Transform": {}, ` + components + `}}`)}.Refused(t, want)
	}
}

func TestCardsInAListThatScrolls(t *testing.T) {
	panel := func(name, more string) string {
		return fmt.Sprintf(`{"name": %q, "components": {"Panel": {"width": 40, "height": 40}, %s}}`, name, noted(name, more))
	}
	c := newCardTable(t, `{"name": "hand", "components": {"Layout": {"gap": 0, "maxHeight": 80}}, "children": [`+
		panel("a", `, "drag": "free"`)+","+panel("b", "")+","+panel("c", "")+`]}`)
	c.point(20, 100, false, "")
	c.point(20, 30, true, "a hover, a press")
	c.point(30, 10, true, "a drag")
	c.point(30, 0, true, "")
	c.expectAt("hand/a", 10, -30)
	c.expectAt("hand/b", 0, 40)
	c.point(30, 0, false, "a release, a miss")
	c.expectAt("hand/a", 0, 0)

	c.point(20, 75, true, "a leave, b hover, b press")
	c.point(20, 60, true, "")
	c.point(20, 60, false, "b release")
	if y := onescene.Get[spatial.Transform](c.Running, "hand/b").Y; y > 25 {
		t.Errorf("the list has not scrolled: b is at %v", y)
	}
}

func TestALoadEndsASavedPressWithNoEffect(t *testing.T) {
	c := newCardTable(t, `{"components": {"Transform": {"y": 300}, "Slider": {"value": "settings.volume"}}}`,
		card("slot", 200, 100, "", `, "accepts": "true"`), card("card", 100, 100, "", `, "drag": "free"`))
	recorder := replay.Record(c.Game)
	recorder.Exact()
	saveAndLoad := func(x, y float64, meanwhile string) {
		save, err := c.Saves.Encode()
		if err != nil {
			t.Fatal(err)
		}
		c.point(300, 300, false, meanwhile)
		ecs.Shared[view.Mixer](c.World).Volume = 0.5
		recorder.Edited()
		input.Of(c.World).Point(x, y)
		if _, err := c.Saves.Open(save); err != nil {
			t.Fatal(err)
		}
	}
	c.point(100, 100, true, "card hover, card press")
	c.point(150, 100, true, "card drag")
	saveAndLoad(200, 100, "card release, card miss, card leave")
	c.point(200, 100, false, "card release, card miss, card leave, slot hover")
	c.expectAt("card", 150, 100)

	c.point(100, 310, true, "slot leave")
	saveAndLoad(0, 0, "")
	if c.point(0, 0, false, ""); ecs.Shared[view.Mixer](c.World).Volume != 0.5 {
		t.Errorf("the load has changed the volume to %v", ecs.Shared[view.Mixer](c.World).Volume)
	}

	file, err := recorder.Encode()
	if err != nil {
		t.Fatal(err)
	}
	recording, err := replay.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	player, err := recording.Play(c.Game)
	if err != nil {
		t.Fatal(err)
	}
	if err := player.Run(t.Context(), recording.Ticks()); err != nil || !player.Verdict(t.Context()).Matches() {
		t.Error(err, player.Verdict(t.Context()))
	}
}

func TestADragOverrulesATween(t *testing.T) {
	c := newCardTable(t, "", `{"name": "card", "components": {"Transform": {"x": 100, "y": 100}, "Shape": {"radius": 20},
		"OnPointer": {"drag": "free", "onPress": {"Tween": {"seconds": 9, "to": {"self.Transform.x": 100}}}}}}`)
	in := input.Of(c.World)
	in.PressPointer(100, 100)
	c.Run(3)
	in.Point(150, 100)
	c.Run(3)
	c.expectAt("card", 150, 100)
	in.ReleasePointer()
	if c.Run(1); onescene.Get[view.OnPointer](c.Running, "card").Held {
		t.Error("it is still held")
	}
}
