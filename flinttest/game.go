package flinttest

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/importer"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/view"
)

// Options says how to run a game. The zero value starts it as a page does.
type Options struct {
	// Setup adds the game's own components and systems.
	Setup func(*ecs.World)
	// Scene is the id of the first scene. The default is the manifest's "start".
	Scene string
	// Seed starts the random source. Zero means 1, the default of the page and the command.
	Seed uint64
	// Storage keeps the slots of saves. By default each game has its own, in memory.
	Storage saves.Storage
	// Preferences keeps stored counters, settings and stored values, which each Step writes. The default is as for Storage.
	Preferences prefs.Storage
}

// Game is a traced game whose methods fail the test. It is closed when the test ends.
type Game struct {
	*flint.Game
	// Input has the rarer means of input: axes and the pointer.
	Input *input.Input

	t        testing.TB
	seed     uint64
	reported []error
	messages []ecs.Message
}

// Load starts the game in a folder, or of a game.json.
func Load(t testing.TB, game string, options Options) *Game {
	t.Helper()
	full := options.of(t, game)
	started, err := flint.New(t.Context(), full)
	if err != nil {
		t.Fatalf("%s does not start:\n%v", game, full.Source.(*importer.Source).Explain(err))
	}
	g := adopt(t, started)
	g.seed = full.Seed
	return g
}

func (o Options) of(t testing.TB, game string) flint.Options {
	t.Helper()
	dir, err := gamedir.Find(game)
	if err != nil {
		t.Fatal(err)
	}
	dir.Setup = o.Setup
	return flint.Options{
		Source: dir.Source(), Manifest: dir.Manifest, Scene: o.Scene, Seed: max(o.Seed, 1), Setup: o.Setup, Trace: true,
		Storage: o.Storage, Preferences: o.Preferences,
	}
}

func adopt(t testing.TB, started *flint.Game) *Game {
	g := &Game{Game: started, Input: input.Of(started.World), t: t}
	g.World.OnError(func(err error) {
		if _, recorded := errors.AsType[replay.Repeated](err); !recorded {
			g.reported = append(g.reported, fmt.Errorf("tick %d: %w", g.World.Now(), err))
		}
	})
	g.World.Observe(func(m ecs.Message) { g.messages = append(g.messages, m) })
	t.Cleanup(func() {
		if len(g.reported) > 0 {
			t.Errorf("the game reported errors that no ExpectError claimed:\n%v", errors.Join(g.reported...))
		}
		g.Close()
	})
	return g
}

// Replay plays a recording's file to its end, and fails the test if the run differs from it. The recording gives
// the seed and the first scene.
func Replay(t testing.TB, game, recording string, options Options) *Game {
	t.Helper()
	g, verdict := play(t, game, recording, options)
	if !verdict.Matches() {
		t.Fatalf("%s:\n%v", recording, verdict)
	}
	return g
}

// Reenact is [Replay] without the comparison: it only repeats what the player did. Use it to show that a recorded
// bug is mended, after which the run must differ.
func Reenact(t testing.TB, game, recording string, options Options) *Game {
	t.Helper()
	g, verdict := play(t, game, recording, options)
	if verdict.Halted != nil {
		t.Fatalf("%s:\n%v", recording, verdict)
	}
	return g
}

func play(t testing.TB, game, path string, options Options) (*Game, replay.Verdict) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recording, err := replay.Read(file)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	player, err := recording.Start(t.Context(), options.of(t, game))
	if err != nil {
		t.Fatalf("%s cannot be played in %s:\n%v", path, game, err)
	}
	g := adopt(t, player.Game)
	if err := player.Run(t.Context(), recording.Ticks()); err != nil {
		t.Fatal(err)
	}
	player.Stop()
	return g, player.Verdict(t.Context())
}

// Record begins a recording: of the whole run if [Load] has only just returned, and otherwise from the present state.
// It is [replay.Recorder.Exact].
func (g *Game) Record() (recorder *replay.Recorder) {
	if g.seed != 0 && g.World.Now() == 0 {
		recorder = replay.RecordFromStart(g.Game, g.seed)
	} else {
		recorder = replay.Record(g.Game)
	}
	recorder.Exact()
	return recorder
}

// Press holds actions from the next tick on.
func (g *Game) Press(actions ...string) { g.t.Helper(); g.each(actions, g.Input.Press) }

// Release lets actions go.
func (g *Game) Release(actions ...string) { g.t.Helper(); g.each(actions, g.Input.Release) }

// Tap holds actions for the next tick only.
func (g *Game) Tap(actions ...string) { g.t.Helper(); g.each(actions, g.Input.Tap) }

// Type replaces the text of the TextField that is being edited, in the next tick.
func (g *Game) Type(text string) {
	g.t.Helper()
	if _, editing := view.Of(g.World).Editing(internal.Token{}); !editing {
		g.fail("cannot type %q: no TextField is being edited; click it or tap confirm on it, and step", text)
	} else if err := view.Of(g.World).Type(text); err != nil {
		g.fail("%v", err)
	}
}

func (g *Game) each(actions []string, act func(string)) {
	g.t.Helper()
	var known []string
	for _, action := range g.Input.Actions() {
		known = append(known, action.Name)
	}
	for _, action := range actions {
		g.requireKnown("action", action, known)
		act(action)
	}
}

// Step runs ticks, and waits for the scenes and saves that they load.
func (g *Game) Step(ticks int) {
	g.t.Helper()
	if err := errors.Join(g.Game.Step(g.t.Context(), ticks), g.Scenes.Wait(g.t.Context())); err != nil {
		g.fail("%v", err)
	}
	prefs.Of(g.World).Flush()
}

// StepUntil runs ticks until done, which what puts in words. It fails the test after the most ticks.
func (g *Game) StepUntil(most int, what string, done func() bool) {
	g.t.Helper()
	for ran := 0; !done(); ran++ {
		if ran >= most {
			g.fail("waited %d ticks in vain until %s", most, what)
		}
		g.Step(1)
	}
}

// Messages returns what systems have posted to the page so far.
func (g *Game) Messages() []ecs.Message { return g.messages }

func (g *Game) fail(format string, args ...any) {
	g.t.Helper()
	text := fmt.Sprintf("tick %d, scene %q: ", g.World.Now(), g.Scenes.Scene()) + fmt.Sprintf(format, args...)
	g.t.Fatal(text + latest("the latest events", g.Events()))
}

func latest(heading string, events []flint.Event) string {
	const most = 8
	if len(events) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("\n" + heading + ":")
	for _, event := range events[max(len(events)-most, 0):] {
		text.WriteString("\n  " + event.String())
	}
	return text.String()
}
