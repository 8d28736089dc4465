package devices_test

import (
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/runtime/devices"
)

const padA, padX = 1, 4

func tilted(id int, buttons uint32, x float64) devices.Pad {
	return devices.Pad{ID: id, Buttons: buttons, Sticks: [4]float64{x}}
}

// want ticks, and requires the players' joined bits and the moveX of the first two.
func (r rig) want(t *testing.T, what string, joined uint8, one, two float64) {
	t.Helper()
	r.tick()
	if got, x1, x2 := r.in.Last().Joined, r.in.Player(1).Axis("moveX"), r.in.Player(2).Axis("moveX"); got != joined || x1 != one || x2 != two {
		t.Errorf("%s: joined %04b, moveX %v and %v", what, got, x1, x2)
	}
}

func TestPadsJoinSteerAndLeave(t *testing.T) {
	r := start(t, `"input": {"players": [{}, {}]}`)
	r.SetPads([]devices.Pad{tilted(0, 0, 1), tilted(1, 0, -1)})
	r.want(t, "before any button", 0, 0, 0)
	r.SetPads([]devices.Pad{tilted(0, 0, 1), tilted(1, padA, -1)})
	r.want(t, "the first to press", 0b01, -1, 0)
	r.SetPads([]devices.Pad{tilted(0, padA, 1), tilted(1, padA, -1), tilted(2, padX, 0)})
	r.want(t, "the second, and one too many", 0b11, -1, 1)
	if r.in.Player(1).Pressed("jump") || !r.in.Player(2).Pressed("jump") || r.in.Down("fire") {
		t.Errorf("the buttons give %+v", r.in.Last())
	}
	r.ReleaseAll()
	r.want(t, "the focus lost", 0b11, 0, 0)
	r.SetPads([]devices.Pad{tilted(0, padA, 1), tilted(1, padA, -1), tilted(2, 0, 1)})
	r.want(t, "the focus back", 0b11, -1, 1)
	r.SetPads([]devices.Pad{tilted(0, padA, 1), tilted(2, 0, 1)})
	r.want(t, "one unplugged", 0b10, 0, 1)
	if !r.in.Player(1).Released("jump") {
		t.Error("unplugging did not release its button")
	}
	r.SetPads([]devices.Pad{tilted(0, padA, 1), tilted(2, padX, 1)})
	r.want(t, "the spare takes its place", 0b11, 1, 1)
	pads := []devices.Pad{tilted(0, padA, 1), tilted(2, padX, 1)}
	if n := testing.AllocsPerRun(20, func() { r.SetPads(pads); r.Sample() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAKeyboardAndAPadMakeTwoPlayers(t *testing.T) {
	r := start(t, `"input": {"players": [{}, {}]}`)
	r.Set("KeyA", true)
	r.SetPads([]devices.Pad{tilted(0, padA, 1)})
	r.want(t, "keys, then a pad", 0b11, -1, 1)

	r = start(t, `"input": {"players": [{}, {}]}`)
	r.Mouse(9, 300, 1)
	r.SetPads([]devices.Pad{tilted(0, padA, 1)})
	r.want(t, "a click for the focus, then a pad", 0b01, 1, 0)

	r = start(t, `"input": {"players": [{"noGamepad": true}, {}]}`)
	r.SetPads([]devices.Pad{tilted(0, padA, 1)})
	r.want(t, "noGamepad", 0b10, 0, 1)
}

func TestKeysAndTouchGoToTheirPlayers(t *testing.T) {
	r := start(t, `"input": {"players": [{}, {"pointer": true, "keys": {"left": ["Left"]}}]}`)
	stick := r.Controls()[0]
	r.TouchStart(1, stick.X, stick.Y)
	r.TouchMove(1, stick.X+500, stick.Y)
	r.want(t, "the on-screen stick", 0b10, 0, 1)
	r.TouchEnd(1)
	r.Set("ArrowLeft", true)
	r.Set("KeyD", true)
	r.want(t, "one keyboard", 0b11, 1, -1)
}

func TestPadsActAsOneUntilTheGameAsksForASecondPlayer(t *testing.T) {
	r := start(t, "")
	pads := []devices.Pad{tilted(0, padA, 0), tilted(1, padX, 1)}
	r.SetPads(pads)
	if s := r.Sample(); s.Axes[0] != 127 || s.Others != [3]input.PlayerSample{} || s.Joined != 0 {
		t.Errorf("a game for one gets %+v", s)
	}
	r.in.Player(2)
	r.SetPads(pads)
	r.want(t, "a game for two", 0b10, 0, 1)
}

func TestACapturedPressDoesNotAct(t *testing.T) {
	for name, c := range map[string]struct {
		press  func(rig)
		answer uint8
	}{
		"a key that repeats": {func(r rig) { r.Set("KeyX", true); r.Set("KeyX", true) }, 1},
		"the held key's own": {func(r rig) { r.Set("Enter", true); r.Set("Tab", true); r.Set("ArrowUp", true) }, 1},
		"a button":           {func(r rig) { r.SetPads([]devices.Pad{{Buttons: padX}}) }, 1},
		"Escape":             {func(r rig) { r.Set("Escape", true) }, 2},
		"a click":            {func(r rig) { r.Mouse(620, 50, 1) }, 2},
		"a tap":              {func(r rig) { r.TouchStart(1, r.Controls()[1].X, r.Controls()[1].Y) }, 2},
	} {
		r := start(t, "")
		r.Set("Enter", true)
		r.game.World.Fire(ecs.Entity{}, r.game.World.Find("button"), input.Rebind{Action: "jump"})
		r.tick()
		c.press(r)
		if r.tick(); r.in.Last().Rebound != c.answer || r.in.Rebinding() {
			t.Errorf("%s: the answer is %d", name, r.in.Last().Rebound)
		}
		for range 2 {
			if s := r.in.Last(); s.Down != 0 || s.PointerDown {
				t.Errorf("%s acts: %+v", name, s)
			}
			r.tick()
		}
	}
}

func TestAReboundKeyActsOnceItIsPressedAgain(t *testing.T) {
	r := start(t, "")
	r.game.World.Fire(ecs.Entity{}, r.game.World.Find("button"), input.Rebind{Action: "jump"})
	r.tick()
	for _, want := range []int{0, 1} {
		r.Set("KeyK", true)
		r.tick()
		got := r.in.Pressed("jump")
		r.Set("KeyK", true)
		r.Set("KeyK", false)
		if r.presses("jump", 2) != 0 || got != (want == 1) {
			t.Errorf("want %d presses, but the first tick has %v", want, got)
		}
	}
}
