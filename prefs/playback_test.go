package prefs_test

import (
	"fmt"
	"testing"

	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/runtime/inspect"
	"github.com/flintecs/flint/prefs"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/saves"
)

// recordArcade records a run in which the preferences change by every means, and returns its last hash too.
func recordArcade(t *testing.T, fromStart bool) (*replay.Recording, uint64) {
	t.Helper()
	storage := prefs.Memory{"counter.best": stored("40"), "setting.volume": stored("0.3"), "value.score": stored(`{"Points":2}`)}
	v := start(t, counting(storage))
	var recorder *replay.Recorder
	if fromStart {
		recorder = replay.RecordFromStart(v.Game, 0)
	} else {
		v.Run(7)
		recorder = replay.Record(v.Game)
	}
	recorder.Exact()
	v.Run(5)
	ok(t, v.Saves.Save("auto"))
	for range 2 {
		v.Run(5)
		_, err := v.Saves.Load("auto")
		ok(t, err)
	}
	v.Run(5)
	v.prefs.Flush()
	storage["counter.best"], storage["setting.muted"] = stored("1000"), stored("true")
	delete(storage, "value.score")
	v.prefs.Refresh()
	v.Run(5)
	equal(t, "the recorded best", v.Get("best"), 1005)
	file, err := recorder.Encode()
	ok(t, err)
	recording, err := replay.Read(file)
	ok(t, err)
	return recording, v.World.Hash()
}

func viewer() *guarded {
	return &guarded{Memory: prefs.Memory{"counter.best": stored("7"), "counter.fastest": stored("5"), "setting.music": stored("0.5"), "local.keys": stored(`"KeyZ"`)}}
}

func finish(t *testing.T, player *replay.Player, recording *replay.Recording, hash uint64, storage *guarded, best float64) {
	t.Helper()
	game, own := player.Game, prefs.Of(player.Game.World)
	equal(t, "the viewer's keys", own.Local(internal.Token{}, "keys"), "KeyZ")
	own.Flush()
	before := fmt.Sprint(storage.writes, storage.Memory)
	for !player.Done() {
		ok(t, player.Run(t.Context(), 1))
		own.SetLocal(internal.Token{}, "keys", "KeyQ")
		own.Refresh()
		own.Flush()
	}
	player.Stop()
	own.Flush()
	if verdict := player.Verdict(t.Context()); !verdict.Matches() || verdict.Ticks != recording.Ticks() || game.World.Hash() != hash {
		t.Errorf("%v", verdict)
	}
	equal(t, "the storage after the replay", fmt.Sprint(storage.writes, storage.Memory), before)

	ok(t, game.Step(t.Context(), 1))
	own.Flush()
	equal(t, "a counter that the recording lacks", gameplay.CountersOf(game.World).Get("fastest"), 5)
	want := viewer().Memory
	want["counter.best"] = stored(fmt.Sprint(best + 1))
	equal(t, "the storage as the viewer plays on", fmt.Sprintf("%s", storage.Memory), fmt.Sprintf("%s", want))
}

func TestAReplayHasTheRecordedValuesAndWritesNone(t *testing.T) {
	for _, fromStart := range []bool{true, false} {
		recording, hash := recordArcade(t, fromStart)

		storage := viewer()
		player, err := recording.Start(t.Context(), counting(storage).Options())
		ok(t, err)
		// A recording that began mid-run is played in a game that has made its first scene, as the viewer's.
		finish(t, player, recording, hash, storage, 7)

		storage = viewer()
		v := start(t, counting(storage))
		v.Run(3)
		best := v.Get("best")
		player, err = recording.Play(v.Game)
		ok(t, err)
		finish(t, player, recording, hash, storage, best)
	}
}

func TestLoadsOfOneSaveAreRecordedOnceWhateverThePreferences(t *testing.T) {
	size := func(loads int) int {
		v := start(t, counting(nil))
		recorder := replay.Record(v.Game)
		v.Run(1)
		ok(t, v.Saves.Save(saves.DefaultSlot))
		for range loads {
			_, err := v.Saves.Load(saves.DefaultSlot)
			ok(t, err)
			v.Run(1)
		}
		file, err := recorder.Encode()
		ok(t, err)
		return len(file)
	}
	if one, many := size(1), size(50); many-one > 400 {
		t.Errorf("%d bytes with one load, and %d with fifty", one, many)
	}
}

func TestARewindIsExactAndWritesNothing(t *testing.T) {
	storage := &guarded{Memory: prefs.Memory{}}
	v := start(t, counting(storage))
	inspector := inspect.New(v.Game)
	inspector.Reach()
	hashes := map[uint64]uint64{}
	v.AfterTick = func() { hashes[v.World.Now()] = v.World.Hash() }
	v.Run(10)
	storage.Memory["counter.best"] = stored("500")
	v.prefs.Refresh()
	v.Run(10)
	v.prefs.Flush()
	writes := storage.writes
	for _, tick := range []uint64{15, 3, 20, 5} {
		ok(t, inspector.Seek(tick))
		v.prefs.Flush()
		equal(t, fmt.Sprint("the hash at tick ", tick), v.World.Hash(), hashes[tick])
	}
	equal(t, "writes", storage.writes, writes)
	v.Run(1)
	equal(t, "the counter as the game runs on", v.Get("best"), 511)
}
