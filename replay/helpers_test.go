package replay_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/replay"
	"github.com/flintecs/flint/scenes"
)

const (
	demo   = "../web/demo"
	sample = "testdata/game"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in %q", part, got)
		}
	}
}

// files is the sample game in memory, with one text replaced by another in yard.json.
func files(t testing.TB, edit ...string) fstest.MapFS {
	t.Helper()
	game := fstest.MapFS{}
	for _, name := range []string{"game.json", "yard.json", "hall.json", "pause.json"} {
		data, err := os.ReadFile(sample + "/" + name)
		ok(t, err)
		if name == "yard.json" {
			data = []byte(strings.NewReplacer(edit...).Replace(string(data)))
		}
		game[name] = &fstest.MapFile{Data: data}
	}
	return game
}

func start(t testing.TB, options flint.Options) *flint.Game {
	t.Helper()
	if options.Source == nil {
		options.Source = scenes.FromFS(files(t))
	}
	game, err := flint.New(t.Context(), options)
	ok(t, err)
	t.Cleanup(game.Close)
	return game
}

func hold(t testing.TB, game *flint.Game, action string, ticks int) {
	t.Helper()
	input.Of(game.World).Press(action)
	ok(t, game.Step(t.Context(), ticks))
	input.Of(game.World).Release(action)
}

func encode(t testing.TB, recorder *replay.Recorder) []byte {
	t.Helper()
	file, err := recorder.Encode()
	ok(t, err)
	return file
}

func play(t testing.TB, file []byte, options flint.Options) (*flint.Game, replay.Verdict) {
	t.Helper()
	recording, err := replay.Read(file)
	ok(t, err)
	if options.Source == nil {
		options.Source = scenes.FromFS(files(t))
	}
	player, err := recording.Start(t.Context(), options)
	ok(t, err)
	t.Cleanup(player.Game.Close)
	ok(t, player.Run(t.Context(), recording.Ticks()))
	return player.Game, player.Verdict(t.Context())
}

// replaysExactly plays a game's recording in a new game.
func replaysExactly(t testing.TB, game *flint.Game, recorder *replay.Recorder, options flint.Options) {
	t.Helper()
	again, verdict := play(t, encode(t, recorder), options)
	if !verdict.Matches() || verdict.Loose || len(verdict.Files)+len(verdict.Code) > 0 || verdict.Ticks != recorder.Ticks() {
		t.Fatal(verdict)
	}
	if again.World.Hash() != game.World.Hash() {
		t.Fatalf("the replay ends in\n%s\nand the run in\n%s", again.State(), game.State())
	}
}
