package bot_test

import (
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/demo/bot"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

const demo = "../../../web/demo"

// run is one sitting at the demo. Any error that the world reports fails the test.
type run struct {
	*flint.Game
	t        *testing.T
	in       *input.Input
	messages []string
}

func start(t *testing.T, scene string, seed uint64) *run {
	t.Helper()
	game, err := flint.New(t.Context(), flint.Options{Source: scenes.FromDir(demo), Scene: scene, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(game.Close)
	r := &run{Game: game, t: t, in: input.Of(game.World)}
	game.World.OnError(func(err error) { t.Errorf("tick %d: %v", game.World.Now(), err) })
	game.World.Observe(func(m ecs.Message) { r.messages = append(r.messages, m.Name+string(m.Data)) })
	return r
}

func (r *run) step(ticks int) {
	r.t.Helper()
	if err := r.Step(r.t.Context(), ticks); err != nil {
		r.t.Fatal(err)
	}
}

// tap presses each action in turn, and leaves time for what it starts.
func (r *run) tap(actions ...string) {
	r.t.Helper()
	for _, action := range actions {
		r.step(2)
		r.in.Tap(action)
		r.step(5)
	}
}

// wait ticks until done holds, for at most five minutes of the game's time.
func (r *run) wait(what string, done func() bool) {
	r.t.Helper()
	for range 5 * 60 * ecs.TicksPerSecond {
		if done() {
			return
		}
		r.step(1)
	}
	r.t.Fatalf("no %s: the scene is %s, the hero is at %v, and the page has heard %v", what, r.Scenes.Scene(), r.place("hero"), r.messages)
}

// play lets the bot play until done holds.
func (r *run) play(what string, done func() bool) {
	r.t.Helper()
	r.wait(what, func() bool {
		r.in.Set(bot.Next(r.World))
		return done()
	})
	r.in.Set(input.Sample{})
}

// hold holds an action until done holds.
func (r *run) hold(action, what string, done func() bool) {
	r.t.Helper()
	r.in.Press(action)
	r.wait(what, done)
	r.in.Release(action)
}

func (r *run) inScene(id string) func() bool { return func() bool { return r.Scenes.Scene() == id } }
func (r *run) counter(name string) float64   { return gameplay.CountersOf(r.World).Get(name) }

func (r *run) place(name string) spatial.Vec {
	if at := component[spatial.Transform](r, name); at != nil {
		return at.Position()
	}
	return spatial.Vec{}
}

func component[T any](r *run, name string) *T { return ecs.Of[T](r.World).Stored(r.World.Find(name)) }

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
