package devices_test

import (
	"testing"

	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/runtime/devices"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

type rig struct {
	*devices.Devices
	game *onescene.Running
	in   *input.Input
}

// start has a window of twice the screen's size, with a bar of 40 above and below.
func start(t *testing.T, config string) rig {
	t.Helper()
	g := onescene.Game{Config: config, Scenes: map[string]string{"main": `{"entities": [], "ui": [
		{"name": "button", "components": {"Transform": {"x": 300, "y": 0}, "Button": {"pointerOnly": true}}}]}`}}.Start(t)
	r := rig{devices.New(g.World), g, input.Of(g.World)}
	r.Resize(1280, 800)
	return r
}

func (r rig) tick() {
	r.in.Set(r.Sample())
	r.game.Run(1)
}

func (r rig) presses(action string, ticks int) (n int) {
	for range ticks {
		if r.tick(); r.in.Pressed(action) {
			n++
		}
	}
	return n
}

func TestUntouchedDevicesGiveAHeadlessRunsSample(t *testing.T) {
	if r := start(t, ""); r.Sample() != r.in.Next() {
		t.Errorf("devices give %+v, and a world starts with %+v", r.Sample(), r.in.Next())
	}
}

func TestPressesBetweenTicks(t *testing.T) {
	r := start(t, "")
	for _, c := range []struct {
		name   string
		events []bool
		want   int
		held   bool
	}{
		{"a tap", []bool{true, false}, 1, false},
		{"two taps", []bool{true, false, true, false}, 1, false},
		{"a press", []bool{true}, 1, true},
		{"auto-repeat", []bool{true, true}, 0, true},
		{"a release and a press", []bool{false, true}, 1, true},
		{"a release", []bool{false}, 0, false},
	} {
		for _, down := range c.events {
			r.Set("Space", down)
		}
		if got := r.presses("jump", 3); got != c.want || r.in.Down("jump") != c.held {
			t.Errorf("%s: %d presses, held %v", c.name, got, r.in.Down("jump"))
		}
	}
}

func TestRebindingAndShortNames(t *testing.T) {
	r := start(t, `"input": {"actions": {"jump": ["k", "shift"]}}`)
	for key, want := range map[string]int{"Space": 0, "KeyK": 1, "ShiftRight": 1} {
		r.Set(key, true)
		r.Set(key, false)
		if got := r.presses("jump", 2); got != want {
			t.Errorf("%s: %d presses", key, got)
		}
	}
	r.Set("KeyK", true)
	r.Set("ShiftLeft", true)
	r.tick()
	r.Set("KeyK", false)
	if r.tick(); !r.in.Down("jump") {
		t.Error("letting go of one key of two ended the action")
	}
}

func TestMouse(t *testing.T) {
	r := start(t, "")
	r.Mouse(200, 140, 1)
	r.Mouse(900, 700, 0)
	if r.tick(); !r.in.PointerPressed() || !r.in.Pressed("fire") || r.in.Pointer() != (spatial.Vec{X: 100, Y: 50}) {
		t.Errorf("a quick click came at %v, as fire: %v", r.in.Pointer(), r.in.Pressed("fire"))
	}
	r.Mouse(620, 50, 1)
	r.tick()
	if state := view.Of(r.game.World).ButtonState(r.game.World.Find("button")); state != view.ButtonHeld || r.in.Down("fire") {
		t.Errorf("a click on a button: state %v, fire %v", state, r.in.Down("fire"))
	}
}

func TestGamepad(t *testing.T) {
	r := start(t, "")
	r.SetPads([]devices.Pad{{Sticks: [4]float64{0.15, 0.1}}})
	if r.tick(); r.in.Axis("moveX") != 0 {
		t.Errorf("the dead zone gives %v", r.in.Axis("moveX"))
	}
	r.SetPads([]devices.Pad{{Buttons: 1, Sticks: [4]float64{-0.8, 0, 0, 1}}})
	if r.tick(); r.in.Axis("moveX") != -95.0/127 || r.in.Axis("aimY") != 1 || !r.in.Pressed("left") || !r.in.Pressed("confirm") {
		t.Errorf("moveX %v, aimY %v, left %v, confirm %v", r.in.Axis("moveX"), r.in.Axis("aimY"), r.in.Pressed("left"), r.in.Pressed("confirm"))
	}
}

func TestTouchControlsAndReleaseAll(t *testing.T) {
	r := start(t, `"input": {"actions": {"action": ["Touch"]}}`)
	stick, jump := r.Controls()[0], r.Controls()[1]
	r.TouchStart(1, stick.X, stick.Y)
	r.TouchMove(1, stick.X+500, stick.Y)
	r.TouchStart(2, jump.X, jump.Y)
	if r.tick(); r.in.Axis("moveX") != 1 || !r.in.Down("right") || !r.in.Pressed("jump") || r.in.PointerDown() || r.in.Down("action") {
		t.Errorf("two thumbs gave %+v", r.in.Next())
	}
	r.TouchStart(3, 640, 400)
	r.TouchEnd(2)
	if r.tick(); r.in.Down("jump") || !r.in.Pressed("action") || r.in.Pointer() != (spatial.Vec{X: 320, Y: 180}) {
		t.Errorf("a third finger gave %+v", r.in.Next())
	}
	r.Set("KeyW", true)
	r.ReleaseAll()
	r.SetPads([]devices.Pad{{}})
	if s := r.Sample(); s.Down != 0 || s.Axes != [input.MaxAxes]int8{} || s.PointerDown || s.PointerX >= 0 {
		t.Errorf("after ReleaseAll: %+v", s)
	}
}

func TestSamplingAllocatesNothing(t *testing.T) {
	r := start(t, "")
	r.Set("KeyW", true)
	if n := testing.AllocsPerRun(20, func() { r.SetPads([]devices.Pad{{}}); r.Sample(); r.Controls() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
