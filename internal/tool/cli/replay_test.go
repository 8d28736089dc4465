package cli_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/flinttest"
	"github.com/flintecs/flint/internal/tool/cli"
	"github.com/flintecs/flint/replay"
)

func TestReplayMatchesOrSaysWhyNot(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../replay/testdata/game")); err != nil {
		t.Fatal(err)
	}
	game := flinttest.Load(t, dir, flinttest.Options{})
	recorder := replay.RecordFromStart(game.Game, 1)
	game.Press("right")
	game.Step(100)
	file, err := recorder.Encode()
	run, hall := filepath.Join(dir, "run.flintrec"), filepath.Join(dir, "hall.json")
	if err := errors.Join(err, os.WriteFile(run, file, 0o600)); err != nil {
		t.Fatal(err)
	}
	expect := func(status int, want string, args ...string) {
		t.Helper()
		var out strings.Builder
		if got := cli.Run(t.Context(), cli.Env{}, append([]string{"replay", dir}, args...), &out, &out); got != status || !strings.Contains(out.String(), want) {
			t.Errorf("%v: status %d and %q, want %d and %q", args, got, &out, status, want)
		}
	}
	expect(0, "all 100 ticks match", run)
	expect(0, `{"tick":40,`, run, "--ticks", "40", "--json")
	expect(0, "hero enters door", run, "--trace")
	expect(2, "RECORDING")
	expect(1, "hall.json: this is not a Flint recording", hall)
	if err := os.WriteFile(hall, []byte(`{"entities": [{"name": "entrance", "components": {"Transform": {}}}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	expect(1, "the game's files have changed since the recording: hall.json\ndiverged at tick 94\n", run)
}
