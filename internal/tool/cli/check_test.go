//go:build !js

package cli_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/tool/cli"
	"github.com/flintecs/flint/scenes"
)

func TestCheckAndSchema(t *testing.T) {
	type Glow struct{}
	env := cli.Env{Own: true, Setup: func(w *ecs.World) { scenes.Register(w, Glow{}) }}
	gameWith := func(components string) string {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{
			"game.json":        {Data: []byte(`{"start": "yard", "scenes": {"yard": "scenes/yard.json"}}`)},
			"scenes/yard.json": {Data: []byte(`{"entities": [{"components": {` + components + `}}]}`)},
		}); err != nil {
			t.Fatal(err)
		}
		return dir
	}
	good, doubtful, bad := gameWith(`"Glow": {}`), gameWith(`"Persistent": {}`), gameWith(`"Glw": {}`)
	for _, c := range []struct {
		args           []string
		status         int
		stdout, stderr string
	}{
		{[]string{"check", good}, 0, "No faults in 2 files.", ""},
		{[]string{"check", filepath.Join(good, "game.json"), "--json"}, 0, `{"faults":[],"files":["game.json","scenes/yard.json"],"warnings":[]}`, ""},
		{[]string{"check", doubtful}, 0, "No faults", "scenes/yard.json:1:15: entities[0]: warning: "},
		{[]string{"check", doubtful, "--strict"}, 1, "", "warning: "},
		{[]string{"check", bad}, 1, "", `scenes/yard.json:1:31: entities[0].components.Glw: unknown component "Glw"; did you mean "Glow"?`},
		{[]string{"check", bad, "--json"}, 1, `"line":1,"column":31`, "Glw"},
		{[]string{"check"}, 2, "", "missing GAME"},
		{[]string{"schema", good}, 0, `"components.Glow"`, ""},
		{[]string{"schema", "--kind", "reference"}, 0, "### Glow", ""},
		{[]string{"schema", good, "-o", good}, 0, "prefab.schema.json", ""},
		{[]string{"schema", "--kind", "level"}, 2, "", "--kind"},
		{[]string{"schema", filepath.Join(good, "nowhere")}, 1, "", "no such file"},
	} {
		var stdout, stderr strings.Builder
		status := cli.Run(context.Background(), env, c.args, &stdout, &stderr)
		if status != c.status || !strings.Contains(stdout.String(), c.stdout) || !strings.Contains(stderr.String(), c.stderr) || c.stderr == "" && stderr.Len() > 0 {
			t.Errorf("%v: status %d\n%.300s\n%s", c.args, status, stdout.String(), stderr.String())
		}
	}
	if written, err := os.ReadFile(filepath.Join(good, "game.schema.json")); err != nil || !json.Valid(written) {
		t.Errorf("game.schema.json is not JSON: %v", err)
	}
}
