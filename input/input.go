package input

import (
	"fmt"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// held is the Messenger's record of this tick's sample and the one before.
type held struct {
	now, before   Sample
	actions, axes []string
}

// Input gives systems this tick's actions, and takes the next tick's from a host or a test.
type Input struct {
	w     *ecs.World
	state *held
	table *table

	next Sample
	// taps are the actions, and click the pointer, that are let go after one tick.
	taps  uint64
	click bool
}

// Of returns the world's input.
func Of(w *ecs.World) *Input { return ecs.Passive[*Input](w) }

// Down reports whether an action is held. An unknown action never is.
func (in *Input) Down(action string) bool { return in.state.now.Down&in.bit(action) != 0 }

// Pressed reports whether an action began in this tick.
func (in *Input) Pressed(action string) bool {
	now, before := &in.state.now, &in.state.before
	return now.Down&(now.Again|^before.Down)&in.bit(action) != 0
}

// Released reports whether an action ended in this tick.
func (in *Input) Released(action string) bool {
	now, before := &in.state.now, &in.state.before
	return before.Down&(now.Again|^now.Down)&in.bit(action) != 0
}

// Axis returns a value from -1 to 1: the stick's if it is tilted, or else that
// of the axis's two actions. An unknown axis is 0.
func (in *Input) Axis(name string) float64 {
	t := in.current()
	i, ok := t.indexes[name]
	if !ok {
		return 0
	}
	now := &in.state.now
	if now.Axes[i] != 0 {
		return max(-1, float64(now.Axes[i])/axisSteps)
	}
	value := 0.0
	if now.Down&t.ends[i][0] != 0 {
		value--
	}
	if now.Down&t.ends[i][1] != 0 {
		value++
	}
	return value
}

// Pointer returns where the mouse or finger is on the logical screen, or
// [Nowhere]. Package view maps that to the world.
func (in *Input) Pointer() spatial.Vec {
	return spatial.Vec{X: float64(in.state.now.PointerX), Y: float64(in.state.now.PointerY)}
}

// PointerMoved reports whether the pointer is elsewhere than a tick ago.
func (in *Input) PointerMoved() bool {
	now, before := &in.state.now, &in.state.before
	return now.PointerX != before.PointerX || now.PointerY != before.PointerY
}

// PointerDown reports whether the main mouse button or a finger is down.
func (in *Input) PointerDown() bool { return in.state.now.PointerDown }

// PointerPressed reports whether the pointer went down in this tick.
func (in *Input) PointerPressed() bool {
	return in.state.now.PointerDown && (in.state.now.PointerAgain || !in.state.before.PointerDown)
}

// PointerReleased reports whether the pointer went up in this tick.
func (in *Input) PointerReleased() bool {
	return in.state.before.PointerDown && (in.state.now.PointerAgain || !in.state.now.PointerDown)
}

func (in *Input) bit(action string) uint64 { return in.current().bit(action) }

func (in *Input) current() *table {
	if in.table == nil {
		config := ecs.Config[Config](in.w)
		in.table = newTable(&config, in.state)
	}
	return in.table
}

// Config returns the current scene's settings. Do not change them.
func (in *Input) Config() *Config { return &in.current().config }

// Install registers the package's types and its service. Calling it again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(held{}) != nil {
		return
	}
	condition.Install(w)
	idle := Sample{PointerX: Nowhere, PointerY: Nowhere}
	in := &Input{w: w, state: ecs.ShareValue(w, held{now: idle, before: idle}, ecs.KeepAlways), next: idle}
	service := ecs.PassiveSystem("input.Input", in)
	service.Reset = func() { in.table = nil }
	w.OnRestore(service.Reset)
	w.AddSystems(ecs.Basic, service)

	scenes.RegisterConfig(w, "input", defaultConfig(), scenes.Doc("What keys, buttons and touches mean."))
	scenes.Register(w, OnAction{}, scenes.Doc("Fires single-fire components when an action is pressed or released."))
	scenes.AddCheck(w, checkOnActions)
}

// Sampling returns the system that makes the next sample this tick's. It
// belongs in Basic, after the scene swap.
func Sampling(w *ecs.World) ecs.System {
	Install(w)
	return ecs.System{Name: "input.Sampling", Update: Of(w).advance}
}

func (in *Input) advance() {
	t, state := in.current(), in.state
	for _, action := range t.actions[len(state.actions):] {
		state.actions = append(state.actions, action.Name)
	}
	for _, axis := range t.axes[len(state.axes):] {
		state.axes = append(state.axes, axis.Name)
	}
	if t.overflow != "" {
		in.w.Report(fmt.Errorf("input: no room for %q: all of a game's scenes together may name %d actions and %d axes", t.overflow, MaxActions, MaxAxes))
		t.overflow = ""
	}
	state.before, state.now = state.now, in.next

	in.next.Down &^= in.taps
	in.next.PointerDown = in.next.PointerDown && !in.click
	in.next.Again, in.next.PointerAgain, in.taps, in.click = 0, false, 0, false
}
