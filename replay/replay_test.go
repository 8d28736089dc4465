package replay_test

import (
	"bytes"
	"context"
	"slices"
	"testing"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/data/container"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

// tour opens the chest, saves at the shrine, loads that at the well, is hurt by the page, and goes to the hall.
func tour(t testing.TB, game *flint.Game) {
	t.Helper()
	hold(t, game, "right", 55)
	hold(t, game, "left", 55)
	hold(t, game, "down", 30)
	ok(t, game.World.Send("hurt", nil))
	hold(t, game, "pause", 10)
	hold(t, game, "confirm", 10)
	hold(t, game, "right", 65)
}

func recordTour(t testing.TB) (*flint.Game, *replay.Recorder) {
	t.Helper()
	game := start(t, flint.Options{Seed: 5})
	recorder := replay.RecordFromStart(game, 5)
	tour(t, game)
	return game, recorder
}

func TestAWholeRunReplaysAndLeavesStorageAlone(t *testing.T) {
	game, recorder := recordTour(t)
	if !game.Saves.Has("auto") || game.World.Now() >= uint64(recorder.Ticks()) {
		t.Fatal("the tour has not saved and loaded")
	}
	storage := saves.Memory{"auto": []byte("someone else's")}
	replaysExactly(t, game, recorder, flint.Options{Storage: storage})
	if string(storage["auto"]) != "someone else's" {
		t.Error("the replay wrote to storage")
	}
}

func TestARecordingHoldsTheSavesOfAnEarlierSitting(t *testing.T) {
	storage := saves.Memory{}
	hold(t, start(t, flint.Options{Storage: storage}), "right", 55)
	game := start(t, flint.Options{Storage: storage})
	recorder := replay.RecordFromStart(game, 0)
	hold(t, game, "down", 30)
	if !game.World.Find("chest").IsZero() {
		t.Fatal("the well has not loaded the save")
	}
	replaysExactly(t, game, recorder, flint.Options{})
}

func TestARecordingCanStartAtAnyTick(t *testing.T) {
	for _, first := range []int{0, 14, 44, 93, 94, 95} { // The door asks for the hall at about 93.
		game := start(t, flint.Options{Seed: 3})
		hold(t, game, "right", first)
		ok(t, game.World.Send("hurt", []byte("{}")))
		recorder := replay.Record(game)
		hold(t, game, "right", 70)
		replaysExactly(t, game, recorder, flint.Options{})
	}
}

func TestLoadsEndAsTheyDid(t *testing.T) {
	source := files(t)
	game := start(t, flint.Options{Source: scenes.FromFS(source)})
	recorder, failures := replay.RecordFromStart(game, 0), 0
	game.World.OnError(func(error) { failures++ })
	hall := source["hall.json"]
	delete(source, "hall.json")
	hold(t, game, "right", 120) // through the door, which fails
	game.Scenes.Load(scenes.Request{Scene: "hall"})
	hold(t, game, "up", 3)
	source["hall.json"] = hall
	game.Scenes.Load(scenes.Request{Scene: "hall"}) // overtaken
	game.Scenes.Load(scenes.Request{Data: []byte(`{"entities": [{"name": "guest"}]}`)})
	hold(t, game, "up", 3)
	game.Scenes.Reload()
	hold(t, game, "up", 3)
	if failures != 2 || game.World.Find("guest").IsZero() {
		t.Fatalf("%d failures, in %s", failures, game.State())
	}
	replaysExactly(t, game, recorder, flint.Options{})
}

func TestEditsAndRestoresAreRecorded(t *testing.T) {
	game := start(t, flint.Options{})
	recorder, earlier := replay.RecordFromStart(game, 0), game.World.Snapshot()
	hold(t, game, "right", 30)
	ok(t, game.World.Restore(earlier))
	hold(t, game, "up", 5)
	game.World.Destroy(game.World.Find("dog"))
	recorder.Edited()
	hold(t, game, "up", 5)
	replaysExactly(t, game, recorder, flint.Options{})
	recorder.Stop()
	if hold(t, game, "up", 5); recorder.Ticks() != 40 {
		t.Errorf("a stopped recording has %d ticks", recorder.Ticks())
	}
}

// meddle's system is in the recording too, so that only its code differs.
func meddle(tick uint64, act func(*ecs.World)) flint.Options {
	return flint.Options{Setup: func(w *ecs.World) {
		w.AddSystems(ecs.HandleInput, ecs.System{Name: "meddle", Update: func() {
			if w.Now() == tick {
				act(w)
			}
		}})
	}}
}

func TestAnExactRecordingNamesTheTickOfAChangeThatMovesNothing(t *testing.T) {
	game := start(t, meddle(0, nil))
	recorder := replay.RecordFromStart(game, 0)
	hold(t, game, "up", 20)
	recorder.Exact()
	hold(t, game, "up", 200)
	replaysExactly(t, game, recorder, meddle(0, nil))
	for tick, want := range map[uint64]string{
		7: "diverged between ticks 1 and 21", 22: "diverged at tick 22\n", 131: "diverged at tick 131\n", 220: "diverged at tick 220\n",
	} {
		_, verdict := play(t, encode(t, recorder), meddle(tick, func(w *ecs.World) { gameplay.CountersOf(w).Set("coins", 9) }))
		contains(t, verdict.String(), want)
	}
}

func TestAnExactRecordingReplaysThroughSavesAndSwaps(t *testing.T) {
	game := start(t, flint.Options{Seed: 5})
	recorder := replay.RecordFromStart(game, 5)
	recorder.Exact()
	tour(t, game)
	replaysExactly(t, game, recorder, flint.Options{})
}

func TestTheFirstTickThatDivergesIsNamed(t *testing.T) {
	game := start(t, meddle(0, nil))
	recorder := replay.RecordFromStart(game, 0)
	hold(t, game, "up", 7300)
	file := encode(t, recorder)
	for want, options := range map[string]flint.Options{
		"diverged at tick 777\n": meddle(777, func(w *ecs.World) { ecs.Of[spatial.Transform](w).Get(w.Find("hero")).X += 1e-9 }),
		"diverged at tick 13\n":  meddle(13, func(w *ecs.World) { w.Rand().Uint64() }),
		"diverged at tick 900\n": meddle(900, func(w *ecs.World) { w.Destroy(w.Find("gate")) }),
		"diverged between ticks 3601 and 7200": meddle(4000, func(w *ecs.World) {
			ecs.Of[gameplay.Health](w).Get(w.Find("hero")).Points++
		}),
		"diverged between ticks 7201 and 7300": meddle(7250, func(w *ecs.World) { gameplay.CountersOf(w).Set("coins", 9) }),
	} {
		_, verdict := play(t, file, options)
		if contains(t, verdict.String(), want, "not deterministic"); verdict.Matches() {
			t.Errorf("%q matches", want)
		}
	}
}

func TestChangesAreToldFromDivergence(t *testing.T) {
	_, recorder := recordTour(t)
	file := encode(t, recorder)
	for _, c := range []struct {
		options flint.Options
		matches bool
		says    []string
	}{
		{flint.Options{Source: scenes.FromFS(files(t, `"speed": 60`, `"speed": 61`))}, false, []string{"files have changed", "yard.json", "before the first tick"}},
		{flint.Options{Source: scenes.FromFS(files(t, `"remember"`, `/* a note */ "remember"`))}, true, []string{"yard.json", "all 225 ticks match"}},
		{flint.Options{Setup: func(w *ecs.World) { ecs.ShareValue(w, weather{}) }}, true, []string{"code has changed", "weather is new", "all 225 ticks match the recording"}},
		{flint.Options{Setup: func(w *ecs.World) { ecs.Of[weather](w) }}, true, []string{"all 225 ticks match"}},
		{flint.Options{Setup: func(w *ecs.World) { w.RemoveSystem("gameplay.Chasers") }}, false, []string{"gameplay.Chasers is gone", "diverged at tick"}},
	} {
		_, verdict := play(t, file, c.options)
		if contains(t, verdict.String(), c.says...); verdict.Matches() != c.matches {
			t.Errorf("Matches is %t for: %v", !c.matches, verdict)
		}
	}
}

// No player's hand is as restless as this: the mouse and both sticks move in every tick, and a key in every tenth.
func TestAnHourIsUnderAMegabyte(t *testing.T) {
	game := start(t, flint.Options{Scene: "hall"})
	recorder, random, now := replay.RecordFromStart(game, 0), ecs.NewRand(1), input.Sample{}
	for tick := range 60 * 60 * ecs.TicksPerSecond {
		now.PointerX, now.PointerY = now.PointerX+int16(random.Int(-4, 4)), now.PointerY+int16(random.Int(-4, 4))
		for i := range 4 {
			now.Axes[i] += int8(random.Int(-1, 1))
		}
		if tick%10 == 0 {
			now.Down ^= 1 << random.Int(0, 7)
		}
		input.Of(game.World).Set(now)
		game.Tick()
	}
	size := len(encode(t, recorder))
	if t.Logf("%d bytes", size); size > 850_000 {
		t.Errorf("an hour takes %d bytes", size)
	}
}

func TestEverySampleComesBack(t *testing.T) {
	game, random := start(t, flint.Options{Scene: "hall"}), ecs.NewRand(2)
	recorder := replay.Record(game)
	for range 700 {
		now := input.Sample{Down: random.Uint64(), Again: random.Uint64(), PointerDown: random.Int(0, 1) == 1, PointerAgain: random.Int(0, 1) == 1}
		now.SetPointer(random.Float(-4e4, 4e4), random.Float(-4e4, 4e4))
		now.SetAxis(random.Int(0, input.MaxAxes-1), random.Float(-1, 1))
		input.Of(game.World).Set(now)
		game.Tick()
		if random.Int(0, 9) == 0 {
			encode(t, recorder) // It adds a hash, which covers the sample.
		}
	}
	replaysExactly(t, game, recorder, flint.Options{})
}

func TestRecordingASteadyTickAllocatesNothing(t *testing.T) {
	game := start(t, flint.Options{Scene: "hall"})
	replay.Record(game)
	if n := testing.AllocsPerRun(300, func() { game.Tick() }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

// The sample is never recorded anew. Its hashes may go stale as the engine changes; what the player did may not.
func TestTheSampleOfFormat1StillPlays(t *testing.T) {
	game := flinttest.Reenact(t, sample, "testdata/sample.flintrec", flinttest.Options{})
	game.Expect(flint.Event{Type: ecs.NoteFire, Component: "LoadGame"})
	game.Expect(flint.Event{Type: ecs.NoteFire, Component: "CloseOverlay"})
	game.Expect(flint.Event{Type: ecs.NoteScene, Scene: "hall"})
	if points := flinttest.Get[gameplay.Health](game, "hero").Points; points != 4 {
		t.Errorf("the hero has %v points", points)
	}
}

var kind = container.Kind{Name: "recording", Format: replay.Format}

func TestMalformedRecordingsAreRefused(t *testing.T) {
	for script, inputs := range map[string]string{
		`[`: "", `{"events": [{"kind": "dance"}]}`: "", `{"events": [{"kind": "load"}]}`: "", `{"events": [{"kind": "state", "state": 1}]}`: "",
		`{"events": [{"step": 2, "kind": "slots"}, {"step": 1, "kind": "slots"}]}`: "", `{"hashes": [{"step": 9}]}`: "", `{}`: "\x00\x01",
		`{"exact": "AA=="}`: "", `{"exact": "AAA=", "exactAfter": 3}`: "", `{"exactAfter": -1}`: "",
	} {
		file, err := kind.Pack([]byte(script), []byte(inputs), []byte("abc"), nil)
		ok(t, err)
		if _, err = replay.Read(file); err == nil {
			t.Fatalf("%s was read", script)
		}
		contains(t, err.Error(), "the recording is damaged")
	}
}

// The parts are fuzzed inside a sound wrapping, since a checksum would turn nearly all else away.
func FuzzRecording(f *testing.F) {
	_, recorder := recordTour(f)
	file := encode(f, recorder)
	parts, err := kind.Unpack(file, 4)
	ok(f, err)
	f.Add(parts[0], parts[1])
	f.Add([]byte(`{"events": [{"step": 1, "kind": "fail", "error": "x"}, {"step": 2, "kind": "load", "request": {"scene": "hall"}}, {"step": 2, "kind": "reload"}]}`), file[:99])
	source := scenes.FromFS(files(f))
	f.Fuzz(func(t *testing.T, script, inputs []byte) {
		if _, err := replay.Read(inputs); err == nil && !bytes.HasPrefix(inputs, []byte("flint recording")) {
			t.Fatal("it read what is no recording")
		}
		file, err := kind.Pack(slices.Concat([][]byte{script, inputs}, parts[2:])...)
		ok(t, err)
		recording, err := replay.Read(file)
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		if player, err := recording.Start(ctx, flint.Options{Source: source}); err == nil {
			defer player.Game.Close()
			ok(t, player.Run(ctx, recording.Ticks()))
			_ = player.Verdict(ctx).String()
		}
	})
}
