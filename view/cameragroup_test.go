package view_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/testkit/allocs"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

// parting has a at rest at 100, 100, and b leaving it at 10 pixels a tick.
func parting(camera string) string {
	return `{"name": "a", "components": {"Transform": {"x": 100, "y": 100}}},
		{"name": "b", "components": {"Transform": {"x": 100, "y": 100}, "Velocity": {"x": 600}}},
		{"components": {"Camera": {` + camera + `}}}`
}

const pair = `"group": {"entities": ["a", "b"], "margin": 40}`

func shows(t *testing.T, v *view.View, when string, x, y, zoom float64) {
	t.Helper()
	if port := v.Viewport(); port.Center.Sub(spatial.Vec{X: x, Y: y}).Length() > 0.001 || math.Abs(port.Zoom-zoom) > 1e-6 {
		t.Errorf("%s: at %v with zoom %v, want %v, %v and %v", when, port.Center, port.Zoom, x, y, zoom)
	}
}

func TestACameraFramesAGroup(t *testing.T) {
	for _, c := range []struct {
		camera     string
		x, y, zoom float64
	}{
		{pair, 700, 100, 0.5},
		{`"group": {"entities": ["a", "b"]}`, 700, 100, 640.0 / 1296},
		{`"group": {"entities": ["a", "b"], "minZoom": 0.8}`, 700, 100, 0.8},
		{pair + `, "zoom": 0.25, "offset": [10, 20]`, 710, 120, 0.25},
		{pair + `, "bounds": {"x": 100, "width": 1200, "height": 2000}`, 700, 337.5, 640.0 / 1200},
	} {
		g, v := start(t, parting(c.camera))
		g.Run(120)
		shows(t, v, c.camera, c.x, c.y, c.zoom)
	}
}

func TestNoLagLosesAMember(t *testing.T) {
	g, v := start(t, parting(pair+`, "zoom": 4, "smoothing": 0.5, "deadZone": [50, 50], "offset": [-90, 0]`))
	shows(t, v, "at first", 40, 100, 4)
	onescene.Get[spatial.Velocity](g, "b").Y = -500
	g.AfterTick = func() {
		for _, name := range []string{"a", "b"} {
			if at := v.ToScreen(onescene.Get[spatial.Transform](g, name).Position()); at.X < 1 || at.X > 639 || at.Y < 1 || at.Y > 359 {
				t.Fatalf("tick %d: %s is at %v on the screen", g.World.Now(), name, at)
			}
		}
	}
	g.Run(120)
	far := v.Viewport().Zoom
	g.World.Destroy(g.World.Find("b"))
	g.AfterTick = nil
	if g.Run(1); v.Viewport().Zoom <= far || v.Viewport().Zoom > 2*far || v.Viewport().Cut {
		t.Errorf("after a death the zoom went from %v to %v", far, v.Viewport().Zoom)
	}
}

func TestTheDeadAndTheDisabledLeaveTheGroup(t *testing.T) {
	g, v := start(t, parting(pair))
	w := g.World
	g.Run(120)
	w.SetEnabled(w.Find("b"), false)
	g.Run(1)
	shows(t, v, "with one disabled", 100, 100, 1)
	w.SetEnabled(w.Find("b"), true)
	onescene.Get[spatial.Velocity](g, "b").X = 0
	g.Run(1)
	shows(t, v, "with it back", 700, 100, 0.5)
	w.Destroy(w.Find("a"))
	w.Destroy(w.Find("b"))
	g.Run(5)
	shows(t, v, "with nobody left", 700, 100, 0.5)
}

func TestSpawnedAndPersistentPlayersAreKeptInView(t *testing.T) {
	const camera = `{"components": {"Camera": {"group": {"margin": 40}, "smoothing": 1}}}`
	game := onescene.Game{
		Prefabs: `"player": {"components": {"Transform": {}, "InView": {}, "Persistent": {}}}`,
		Scenes:  map[string]string{"main": `{"entities": [` + camera + `]}`, "next": `{"entities": [` + camera + `]}`},
	}
	g := game.Start(t)
	v := view.Of(g.World)
	g.Run(2)
	for _, x := range []float64{5000, 6200} {
		if _, err := g.World.Spawn("player", spatial.Transform{X: x}); err != nil {
			t.Fatal(err)
		}
	}
	g.Run(1)
	shows(t, v, "as they come", 5600, 0, 0.5)
	ecs.SingleFireOf[scenes.LoadScene](g.World).Fire(g.World.Messenger(), scenes.LoadScene{Scene: "next"})
	if g.Run(3); g.Scenes.Scene() != "next" {
		t.Fatal("the scene was not swapped")
	}
	shows(t, v, "in the next scene", 5600, 0, 0.5)
}

func TestAGroupGoesOnFromASaveAndAllocatesNothing(t *testing.T) {
	game := onescene.Game{Scenes: onescene.Main(parting(pair + `, "zoom": 2, "smoothing": 0.3`))}
	first, second := game.Start(t), game.Start(t)
	first.Run(30)
	save, err := first.Saves.Encode()
	if err == nil {
		_, err = second.Saves.Open(save)
	}
	if err != nil {
		t.Fatal(err)
	}
	first.Run(30)
	if second.Run(30); first.World.Hash() != second.World.Hash() {
		t.Errorf("%+v, and after a load %+v", view.Of(first.World).Viewport(), view.Of(second.World).Viewport())
	}
	if places := allocs.During(func() { first.Tick() }); len(places) > 0 {
		t.Errorf("allocated at %v", places)
	}
}

func TestAMembersTransitionCuts(t *testing.T) {
	g, v := start(t, parting(pair+`, "smoothing": 1`))
	g.Run(5)
	ecs.SingleFireOf[spatial.Transition](g.World).Fire(g.World.Find("b"), spatial.TransitionTo(spatial.Vec{X: -1100, Y: 100}))
	if g.Run(1); !v.Viewport().Cut {
		t.Error("no cut")
	}
	shows(t, v, "at the jump", -500, 100, 0.5)
}

func TestAGroupIsChecked(t *testing.T) {
	onescene.Game{Scenes: onescene.Main(parting(pair + `, "follow": "a"`))}.Refused(t, "Camera.group", `either "follow" or "group"`)
	onescene.Game{Scenes: onescene.Main(parting(`"group": {"entities": ["a", "bb"]}`))}.Refused(t, "group.entities[1]", `did you mean "b"`)
}
