package input

import (
	"fmt"
	"sync/atomic"

	"github.com/flintecs/flint/condition"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// held is the Messenger's record of this tick's sample and the one before.
type held struct {
	now, before   Sample
	actions, axes []string
}

// Input gives systems this tick's actions, and takes the next tick's from a host or a test. The one that [Of]
// returns hears every player; [Input.Player] and [Input.For] return those that hear one.
type Input struct {
	*service
	// number is the player's, or everyone.
	number int
}

const everyone = 0

// service is what the Inputs of one world share.
type service struct {
	w     *ecs.World
	state *held
	table *table
	// views has an Input for everyone, and then one for each player.
	views [1 + MaxPlayers]Input

	next Sample
	// taps are each player's actions, and click the pointer, that are let go after one tick.
	taps  [MaxPlayers]uint64
	click bool
	// resumed says that a save has been loaded while the pointer was up.
	resumed bool

	players *ecs.Component[Player]
	parents *ecs.Component[ecs.Parent]
	// asked is the highest player whose input the game has asked for. Only the devices go by it. Jobs may write it.
	asked   atomic.Int32
	unknown unknownNames

	wait   *rebinding
	viewer viewer
}

// Of returns the world's input, which hears every player.
func Of(w *ecs.World) *Input { return ecs.Passive[*Input](w) }

// Down reports whether an action is held. An unknown action never is, and asking for one is reported once.
func (in *Input) Down(action string) bool {
	now, _, _ := in.heard()
	return now&in.bit(action) != 0
}

// Pressed reports whether an action began in this tick.
func (in *Input) Pressed(action string) bool {
	now, before, again := in.heard()
	return now&(again|^before)&in.bit(action) != 0
}

// Released reports whether an action ended in this tick.
func (in *Input) Released(action string) bool {
	now, before, again := in.heard()
	return before&(again|^now)&in.bit(action) != 0
}

// heard joins the actions of the players that in hears. A press of what another player holds counts as letting go
// and pressing anew, so that every press is heard and has its release.
func (in *Input) heard() (now, before, again uint64) {
	if in.number != everyone {
		part := in.state.now.Player(in.number)
		return part.Down, in.state.before.Player(in.number).Down, part.Again
	}
	now, before, again = in.state.now.Down, in.state.before.Down, in.state.now.Again
	began := now &^ before
	for i := range in.state.now.Others {
		part, was := &in.state.now.Others[i], in.state.before.Others[i].Down
		now, before, again, began = now|part.Down, before|was, again|part.Again, began|part.Down&^was
	}
	return now, before, again | began&before
}

// Axis returns a value from -1 to 1: the stick's if it is tilted, or else that of the axis's two actions. The values
// of several players add up. An unknown axis is 0, and asking for one is reported once.
func (in *Input) Axis(name string) float64 {
	t := in.current()
	i, ok := t.indexes[name]
	if !ok {
		in.unknown.note(in.service, unknownName{name, true})
		return 0
	}
	now := &in.state.now
	if in.number != everyone {
		part := now.Player(in.number)
		return axisValue(part.Axes[i], part.Down, &t.ends[i])
	}
	sum := axisValue(now.Axes[i], now.Down, &t.ends[i])
	for p := range now.Others {
		sum += axisValue(now.Others[p].Axes[i], now.Others[p].Down, &t.ends[i])
	}
	return max(-1, min(1, sum))
}

func axisValue(tilt int8, down uint64, ends *[2]uint64) (value float64) {
	if tilt != 0 {
		return max(-1, float64(tilt)/axisSteps)
	}
	if down&ends[0] != 0 {
		value--
	}
	if down&ends[1] != 0 {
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
	return in.state.before.PointerDown && in.state.now.PointerAgain == in.state.now.PointerDown
}

func (s *service) bit(action string) uint64 {
	bit := s.current().bit(action)
	if bit == 0 {
		s.unknown.note(s, unknownName{action, false})
	}
	return bit
}

func (s *service) current() *table {
	if s.table == nil {
		config := ecs.Config[Config](s.w)
		s.table = newTable(&config, s.state)
		s.table.version = s.w.ConfigVersion(internal.Private)
	}
	return s.table
}

// Config returns the current scene's settings. Do not change them.
func (in *Input) Config() *Config { return &in.current().config }

// Install registers the package's types and its service. Calling it again does nothing.
func Install(w *ecs.World) {
	if w.TypeOf(held{}) != nil {
		return
	}
	condition.Install(w)
	prefs.Install(w)
	idle := Sample{PointerX: Nowhere, PointerY: Nowhere}
	s := &service{
		w: w, state: ecs.ShareValue(w, held{now: idle, before: idle}, ecs.KeepAlways), next: idle,
		players: ecs.Of[Player](w), parents: ecs.Of[ecs.Parent](w),
		wait: ecs.ShareValue(w, rebinding{}), viewer: viewer{prefs: prefs.Of(w)},
	}
	for number := range s.views {
		s.views[number] = Input{s, number}
	}
	passive := ecs.PassiveSystem("input.Input", &s.views[everyone])
	passive.Reset = func() { s.table = nil }
	w.OnRestore(func() {
		if s.resumed = false; s.table != nil && !s.table.fits(w.ConfigVersion(internal.Private), s.state) {
			s.table = nil
		}
	})
	w.AddSystems(ecs.Basic, passive)

	scenes.Register(w, Player{Number: 1}, scenes.Doc("Says whose input the entity and its descendants read. An entity with none hears every player."))
	scenes.RegisterConfig(w, "input", defaultConfig(), scenes.Doc("What keys, buttons and touches mean."))
	scenes.Register(w, OnAction{}, scenes.Doc("Fires single-fire components when an action is pressed or released."))
	scenes.AddCheck(w, checkOnActions)
	installRebind(w)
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
	state.before, state.now, in.resumed = state.now, in.Upcoming(internal.Token{}), false

	for i, taps := range in.taps {
		part := in.next.Player(i + 1)
		part.Down, part.Again = part.Down&^taps, 0
		in.next.SetPlayer(i+1, part)
	}
	in.next.PointerDown = in.next.PointerDown && !in.click
	in.next.PointerAgain, in.next.Rebound, in.taps, in.click = false, 0, [MaxPlayers]uint64{}, false
	in.unknown.poll(in.service)
}
