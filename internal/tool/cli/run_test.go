//go:build !js

package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/tool/cli"
)

func TestRunExplainsATrigger(t *testing.T) {
	game := onescene.Game{Scenes: onescene.Main(`
		{"name": "hero", "components": {"Transform": {}, "Velocity": {"x": 60}, "Collider": {"shape": "circle", "radius": 5, "layer": "player"}}},
		{"name": "door", "components": {"Transform": {"x": 20}, "Collider": {"shape": "circle", "radius": 5}, "Trigger": {"mask": ["Player"]}}}`,
	)}.Dir(t)
	const masked = `hero overlaps door, but is masked out: its layer is "player", and the mask is ["Player"]`
	for _, c := range []struct {
		args, want, unwanted string
		status               int
	}{
		{"--ticks 40 --trace", "tick 11: " + masked + "\n", "verdict", 0},
		{"--ticks 40 --trace --json", `{"tick":11,"type":"masked","trigger":"door","entity":"hero","reason":`, `"enter"`, 0},
		{"--ticks 40 --trigger door --entity hero", "verdict: ticks 11 to 29: " + masked + "\n", "tick 11:", 0},
		{"--ticks 40 --trigger door --entity hero --trace", "tick 11: " + masked, "enters", 0},
		{"--ticks 4 --trigger door --entity hero --json", `"pair":{"verdict":"ticks 0 to 4: no overlap: at the nearest, on tick 4, they are 6 px apart; and hero would be masked out`, "events", 0},
		{"--ticks 4 --trigger dor --entity hero", `"door"`, "verdict", 2},
		{"--ticks 4 --trigger door", "give both", "verdict", 2},
	} {
		var out bytes.Buffer
		status := cli.Run(t.Context(), cli.Env{}, append([]string{"run", game}, strings.Fields(c.args)...), &out, &out)
		if text := out.String(); status != c.status || !strings.Contains(text, c.want) || strings.Contains(text, c.unwanted) ||
			strings.Contains(c.args, "--json") && !json.Valid(out.Bytes()) {
			t.Errorf("%s: status %d\n%s", c.args, status, text)
		}
	}
}

func TestRunKeepsPreferencesInItsStorage(t *testing.T) {
	game := onescene.Game{
		Config: `"counters": {"visits": {"stored": true}}`,
		Scenes: onescene.Main(`{"components": {"Timer": {"seconds": 0, "fire": {"ChangeCounter": {"counter": "visits"}}}}}`),
	}.Dir(t)
	storage := t.TempDir()
	run := func(want string, status int) {
		t.Helper()
		var out bytes.Buffer
		got := cli.Run(t.Context(), cli.Env{}, []string{"run", game, "--ticks", "5", "--json", "--storage", storage}, &out, &out)
		if got != status || strings.Count(out.String(), want) != 1 {
			t.Errorf("want %q once: status %d\n%s", want, got, &out)
		}
	}
	run(`"visits":1`, 0)
	run(`"visits":2`, 0)
	if err := os.WriteFile(filepath.Join(storage, "counter.visits.flintpref"), []byte("2"), 0o600); err != nil {
		t.Fatal(err)
	}
	run("counter.visits cannot be read", 1)
	run(`"visits":2`, 0)
}
