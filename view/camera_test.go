package view_test

import (
	"math"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func followed(camera string) string {
	return `{"name": "hero", "components": {"Transform": {"x": 100, "y": 50}, "Velocity": {"x": 600}}},
		{"components": {"Camera": {"follow": "hero"` + camera + `}}}`
}

func TestCameraFollows(t *testing.T) {
	for _, c := range []struct {
		camera       string
		first, later spatial.Vec
	}{
		{``, spatial.Vec{X: 100, Y: 50}, spatial.Vec{X: 700, Y: 50}},
		{`, "offset": [5, -5]`, spatial.Vec{X: 105, Y: 45}, spatial.Vec{X: 705, Y: 45}},
		{`, "deadZone": [30, 30]`, spatial.Vec{X: 100, Y: 50}, spatial.Vec{X: 670, Y: 50}},
		{`, "smoothing": 0.05`, spatial.Vec{X: 100, Y: 50}, spatial.Vec{X: 670, Y: 50}},
		{`, "zoom": 2, "bounds": {"width": 800, "height": 100}`, spatial.Vec{X: 160, Y: 50}, spatial.Vec{X: 640, Y: 50}},
	} {
		g, v := start(t, followed(c.camera))
		first := v.Viewport().Center
		if g.Run(60); first != c.first || v.Viewport().Center.Sub(c.later).Length() > 0.001 {
			t.Errorf("%s: from %v to %v", c.camera, first, v.Viewport().Center)
		}
	}
}

func TestCameraStaysWithinATilemap(t *testing.T) {
	g, v := start(t, followed(`, "zoom": 2, "within": "map"`)+`, {"name": "map", "components": {"Transform": {"x": -50, "y": 10},
		"Tilemap": {"tileWidth": 100, "tileHeight": 100, "left": 1, "rows": ["#####", "#####"], "legend": {"#": {"color": "red"}}}}}`)
	first := v.Viewport().Center
	if g.Run(60); first != (spatial.Vec{X: 210, Y: 100}) || v.Viewport().Center != (spatial.Vec{X: 390, Y: 100}) {
		t.Errorf("from %v to %v", first, v.Viewport().Center)
	}
	g.World.Destroy(g.World.Find("map"))
	if g.Run(1); v.Viewport().Center.X < 700 {
		t.Errorf("with the map gone it is held at %v", v.Viewport().Center)
	}
}

func TestACameraCanStayOnlyWithinATilemap(t *testing.T) {
	onescene.Game{Scenes: onescene.Main(followed(`, "within": "hero"`))}.Refused(t, "Camera.within", "no Tilemap")
}

func TestCameraCutsAtATransition(t *testing.T) {
	g, v := start(t, followed(`, "smoothing": 1`))
	g.Run(5)
	ecs.SingleFireOf[spatial.Transition](g.World).Fire(g.World.Find("hero"), spatial.TransitionTo(spatial.Vec{X: -900}))
	if g.Run(1); !v.Viewport().Cut || v.Viewport().Center != (spatial.Vec{X: -900}) {
		t.Errorf("at the jump: %+v", v.Viewport())
	}
	if g.Run(1); v.Viewport().Cut {
		t.Error("the cut lasted")
	}
	g.World.Destroy(g.World.Find("hero"))
	before := v.Viewport().Center
	if g.Run(3); v.Viewport().Center != before {
		t.Errorf("with nothing to follow it went to %v", v.Viewport().Center)
	}
}

func TestShakeDiesAwayAndSparesThePointerAndTheRandomSource(t *testing.T) {
	g, v := start(t, `{"components": {"Transform": {"x": 100, "y": 50}, "Camera": {"zoom": 2}}}`)
	input.Of(g.World).Point(340, 170)
	ecs.SingleFireOf[view.Shake](g.World).Fire(g.World.Messenger(), view.Shake{Strength: 5, Seconds: 0.25})
	random, shaken := *g.World.Rand(), 0
	for range 30 {
		g.Run(1)
		if jolt := v.Viewport().Jolt; jolt != (spatial.Vec{}) && math.Abs(jolt.X) <= 5 {
			shaken++
		}
		if at := v.Pointer(); at != (spatial.Vec{X: 110, Y: 45}) || v.ToScreen(at) != (spatial.Vec{X: 340, Y: 170}) {
			t.Fatalf("the pointer is at %v", at)
		}
	}
	if shaken < 15 || shaken > 16 || *g.World.Rand() != random {
		t.Errorf("shaken for %d ticks; the world's source was used: %v", shaken, *g.World.Rand() != random)
	}
}

func TestWithNoCamera(t *testing.T) {
	const far = `{"components": {"Transform": {"x": -2000}, "Collider": {"shape": "circle", "radius": 50}}},
		{"name": "it", "components": {"Transform": {"x": 900, "y": 300}, "Collider": {"shape": "box", "width": 8, "height": 8}`
	g, v := start(t, far+`}}`)
	screen := view.Rect{Width: 640, Height: 360}
	if !screen.Contains(v.ToScreen(spatial.Vec{X: -2050})) || !screen.Contains(v.ToScreen(onescene.Get[spatial.Transform](g, "it").Position())) {
		t.Errorf("bare colliders are not all in %+v", v.Viewport())
	}
	if _, v = start(t, far+`, "Shape": {}}}`); v.ToWorld(spatial.Vec{X: 3, Y: 4}) != (spatial.Vec{X: 3, Y: 4}) {
		t.Errorf("with art, the world is not the screen: %+v", v.Viewport())
	}
}
