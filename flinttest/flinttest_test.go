package flinttest_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/prefs"
)

const sample = "../replay/testdata/game"

func TestTheDoorLeadsToTheHall(t *testing.T) {
	game := flinttest.Load(t, sample, flinttest.Options{})
	game.Press("right")
	game.StepUntil(600, "the hall is in", func() bool { return game.Scenes.Scene() == "hall" })
	game.Expect(flint.Event{Type: ecs.NoteEnter, Trigger: "door", Entity: "hero"})
	game.ExpectNo(flint.Event{Type: ecs.NoteEnter, Trigger: "well"})
	game.ExpectAt("hero", 1, 200, 0.01)
	game.ExpectGone("door")
}

// witness notes a failure in place of the test.
type witness struct {
	*testing.T
	said     string
	cleanups []func()
}

func (w *witness) Cleanup(f func())                  { w.cleanups = append(w.cleanups, f) }
func (w *witness) Errorf(format string, args ...any) { w.said += fmt.Sprintf(format, args...) }
func (w *witness) Fatalf(format string, args ...any) { w.Fatal(fmt.Sprintf(format, args...)) }
func (w *witness) Fatal(args ...any) {
	w.said += fmt.Sprint(args...)
	runtime.Goexit()
}

func fails(t *testing.T, want string, test func(testing.TB)) {
	t.Helper()
	w, done := &witness{T: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(w)
	}()
	<-done
	for _, cleanup := range w.cleanups {
		cleanup()
	}
	if !strings.Contains(w.said, want) {
		t.Errorf("the failure is %q, and lacks %q", w.said, want)
	}
}

func TestFailuresSayWhatWentWrong(t *testing.T) {
	enter := func(trigger string) flint.Event { return flint.Event{Type: ecs.NoteEnter, Trigger: trigger} }
	for want, test := range map[string]func(*flinttest.Game){
		`tick 20, scene "yard": no entity is named "hreo"; did you mean "hero"?`: func(g *flinttest.Game) { g.Entity("hreo") },
		`no action is named "rihgt"; did you mean "right"?`:                      func(g *flinttest.Game) { g.Tap("rihgt") },
		`"gate" has no Health, only Name, Transform`:                             func(g *flinttest.Game) { flinttest.Get[gameplay.Health](g, "gate") },
		`"gate" is at (-10, 0), not within 1 of (5, 0)`:                          func(g *flinttest.Game) { g.ExpectAt("gate", 5, 0, 1) },
		`"gate" is still there`:                                                  func(g *flinttest.Game) { g.ExpectGone("gate") },
		"no event has {type enter, trigger door}\nothers of its type:\n  tick":   func(g *flinttest.Game) { g.Expect(enter("door")) },
		"hero enters chest":                      func(g *flinttest.Game) { g.ExpectNo(enter("chest")) },
		"waited 3 ticks in vain until pigs fly":  func(g *flinttest.Game) { g.StepUntil(3, "pigs fly", func() bool { return false }) },
		"no ExpectError claimed:\ntick 20: oops": func(g *flinttest.Game) { g.World.Report(errors.New("oops")) },
		"no error was reported":                  func(g *flinttest.Game) { g.ExpectError("oops") },
	} {
		fails(t, want, func(t testing.TB) {
			game := flinttest.Load(t, sample, flinttest.Options{})
			game.Press("right")
			game.Step(20)
			test(game)
		})
	}
	fails(t, `unknown scene "cellar"`, func(t testing.TB) { flinttest.Load(t, sample, flinttest.Options{Scene: "cellar"}) })
}

func TestARecordedBugBecomesATest(t *testing.T) {
	withBug := flinttest.Options{Setup: func(w *ecs.World) { w.RemoveSystem("gameplay.Destroys") }}
	game := flinttest.Load(t, sample, withBug)
	recorder := game.Record()
	game.Press("right")
	game.Step(30)
	file, err := recorder.Encode()
	path := filepath.Join(t.TempDir(), "bug.flintrec")
	if err := errors.Join(err, os.WriteFile(path, file, 0o600)); err != nil {
		t.Fatal(err)
	}

	flinttest.Replay(t, sample, path, withBug).Entity("chest")
	fails(t, "diverged at tick 13", func(t testing.TB) { flinttest.Replay(t, sample, path, flinttest.Options{}) })
	flinttest.Reenact(t, sample, path, flinttest.Options{}).ExpectGone("chest")
}

func TestATiledMapIsAScene(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"game.json": `{"start": "map", "scenes": {"map": "map.tmx"}}`,
		"map.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
			<objectgroup name="things"><object id="1" name="spot" x="3" y="4"><point/></object></objectgroup></map>`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	flinttest.Load(t, dir, flinttest.Options{}).ExpectAt("spot", 3, 4, 0)
}

func TestGamesShareTheirPreferences(t *testing.T) {
	game := onescene.Game{
		Config: `"counters": {"visits": {"stored": true}}`,
		Scenes: onescene.Main(`{"components": {"Timer": {"seconds": 0, "fire": {"ChangeCounter": {"counter": "visits"}}}}}`),
	}.Dir(t)
	options := flinttest.Options{Preferences: prefs.Memory{}}
	flinttest.Load(t, game, options).Step(5)
	if visits, _ := flinttest.Load(t, game, options).World.Board().Number("visits"); visits != 1 {
		t.Errorf("the second game starts with %v visits", visits)
	}
}
