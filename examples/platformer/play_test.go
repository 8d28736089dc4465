// These tests play the game. The game itself has no Go.
package platformer_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/spatial"
)

const (
	tile     = 16
	patience = 20 * ecs.TicksPerSecond
)

// player plays by the keys alone. Places are in tiles, as the editor shows them.
type player struct {
	*flinttest.Game
	t *testing.T
}

func start(t *testing.T) player { return player{flinttest.Load(t, ".", flinttest.Options{}), t} }

// named gives the full name of an object of the level's map, which the scene includes under its own id.
func (p player) named(object string) string { return p.Scenes.Scene() + "/" + object }

func (p player) place(object string) spatial.Vec {
	return flinttest.Get[spatial.Transform](p.Game, p.named(object)).Position().Scale(1.0 / tile)
}

func (p player) grounded() bool {
	return flinttest.Get[gameplay.Platformer](p.Game, p.named("hero")).Grounded
}

func (p player) count(counter string) float64 { return gameplay.CountersOf(p.World).Get(counter) }

func (p player) runUntil(what string, done func() bool) {
	p.t.Helper()
	p.Press("right")
	p.StepUntil(patience, what, done)
	p.Release("right")
}

func (p player) runTo(x float64) {
	p.t.Helper()
	p.runUntil(fmt.Sprint("the hero is at ", x), func() bool { return p.place("hero").X >= x })
}

// leap runs to one place, and jumps from there to land on another.
func (p player) leap(from, to float64) {
	p.t.Helper()
	p.runTo(from)
	p.Press("jump")
	p.runTo(to)
	p.StepUntil(patience, "the hero lands", p.grounded)
	p.Release("jump")
	p.Step(1)
}

// await waits until something that patrols is within a pixel of a place.
func (p player) await(object string, x, y float64) {
	p.t.Helper()
	p.StepUntil(patience, object+" arrives", func() bool { return p.place(object).Sub(spatial.Vec{X: x, Y: y}).Length() < 1.0/tile })
}

func (p player) runInto(scene string) {
	p.t.Helper()
	p.runUntil(scene+" is in", func() bool { return p.Scenes.Scene() == scene })
}

func (p player) expectCount(counter string, want float64) {
	p.t.Helper()
	if got := p.count(counter); got != want {
		p.t.Fatalf("%s: got %v, want %v", counter, got, want)
	}
}

func (p player) reachTheFirstFlag() {
	p.leap(12, 15)
	p.leap(19.5, 23.5)
	p.runTo(26)
}

// ride boards a lift when it is back at its start, and stands on it to its other end.
func (p player) ride(lift string, from, to spatial.Vec) {
	p.t.Helper()
	p.runTo(from.X - 2)
	p.await(lift, to.X, to.Y)
	p.await(lift, from.X, from.Y)
	p.runTo(from.X)
	p.await(lift, to.X, to.Y)
}

func TestBothLevelsCanBePlayedToTheEnd(t *testing.T) {
	const deck = 5.0 / tile // from the top of a lift to its middle
	p := start(t)
	p.reachTheFirstFlag()
	p.leap(26.8, 31)
	p.ride("ferry", spatial.Vec{X: 37.5, Y: 10 + deck}, spatial.Vec{X: 44.5, Y: 10 + deck})
	p.runTo(62) // by the spring
	p.leap(66, 69.5)
	p.leap(70.5, 74.5)
	p.leap(75.5, 79)
	p.runInto("peak")

	p.leap(8.5, 12.5)
	p.leap(13.5, 17.5)
	p.leap(18.5, 22)
	p.runTo(24)
	p.await("burr1", 26.5, 15.5)
	p.leap(24.5, 28.5) // onto the planks
	p.ride("hoist", spatial.Vec{X: 34.5, Y: 16 + deck}, spatial.Vec{X: 34.5, Y: 10 + deck})
	p.leap(40, 44)
	p.ride("ferry", spatial.Vec{X: 47.5, Y: 10 + deck}, spatial.Vec{X: 54.5, Y: 10 + deck})
	p.leap(57.5, 61)
	p.runTo(67)
	p.await("burr2", 69.5, 4.5)
	p.leap(67.5, 72)
	p.runInto("home")
	p.expectCount("tumbles", 0)
	if coins := p.count("coins"); coins < 30 {
		t.Errorf("only %v coins came home", coins)
	}

	p.Step(2)
	p.Tap("confirm")
	p.StepUntil(patience, "a new game starts", func() bool { return p.Scenes.Scene() == "meadow" })
	p.expectCount("coins", 0)
}

func TestAFallBeforeAnyFlagLeadsBackToTheStart(t *testing.T) {
	p := start(t)
	first := p.place("hero").Scale(tile)
	p.leap(12, 15)
	p.runUntil("the hero falls", func() bool { return p.count("tumbles") > 0 })
	p.Expect(flint.Event{Type: ecs.NoteEnter, Trigger: p.named("pit")})
	p.ExpectAt(p.named("hero"), first.X, first.Y, 0.01)
}

func TestSpikesLeadBackToTheFlagAndCostNoCoins(t *testing.T) {
	p := start(t)
	p.reachTheFirstFlag()
	coins, flag := p.count("coins"), p.place("flag1").Scale(tile)
	p.runUntil("the hero meets the spikes", func() bool { return p.count("tumbles") > 0 })
	p.Step(30)
	p.ExpectAt(p.named("hero"), flag.X, flag.Y, 0.01)
	p.expectCount("tumbles", 1)
	p.expectCount("coins", coins)
}
