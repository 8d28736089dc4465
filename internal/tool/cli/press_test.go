//go:build !js

package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/tool/cli"
)

func expectRun(t *testing.T, game, args string, status int, want string) {
	t.Helper()
	var out strings.Builder
	got := cli.Run(t.Context(), cli.Env{}, append([]string{"run", game}, strings.Fields(args)...), &out, &out)
	if got != status || !strings.Contains(out.String(), want) {
		t.Errorf("%s: status %d, want %d and %q:\n%s", args, got, status, want, &out)
	}
}

func TestRunPressesActions(t *testing.T) {
	game := onescene.Game{Scenes: map[string]string{
		"main": `{"entities": [
			{"name": "hero", "components": {"Transform": {}, "TopDown": {"speed": 60}}},
			{"components": {"OnAction": {"action": "jump", "onPress": {"LoadScene": {"scene": "cave"}}}}}]}`,
		"cave": `{"config": {"input": {"actions": {"dig": ["KeyQ"]}}}, "entities": [
			{"name": "spade", "components": {"OnAction": {"action": "dig", "onPress": {"Destroy": {}}}}}]}`,
	}}.Dir(t)
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"--press right:11-40 --press down:50 --json", 0, `"Transform":{"x":30,"y":1`},
		{"--press 1/right:1-10 --press 2/right:5-20 --json", 0, `"Transform":{"x":20,"y":0`},
		{"--press jump:1 --press dig:3 --trace", 0, "tick 3: the scene is now cave\ntick 4: Destroy is fired on spade"},
		{"--press jump:5 --press dig:1", 2, "came in after those ticks"},
		{"--press rihgt:1", 2, `"right"`},
		{"--press right", 2, "ACTION:FROM-TO"},
		{"--press right:1-", 2, "ACTION:FROM-TO"},
		{"--press right:0-5", 2, "counted from 1"},
		{"--press 0/right:1", 2, "counted from 1"},
		{"--press 5/right:1", 2, "from 1 to 4"},
		{"--press right:5-4", 2, "ends before"},
	} {
		expectRun(t, game, "--ticks 60 "+c.args, c.status, c.want)
	}
}

func TestRunClicksAndDrags(t *testing.T) {
	game := onescene.Game{Scenes: map[string]string{"main": `{"entities": [
		{"name": "card", "components": {"Transform": {"x": 300, "y": 200}, "Shape": {"radius": 9}, "OnPointer": {"drag": "free"}}},
		{"name": "gun", "components": {"OnAction": {"action": "fire", "onPress": {"Destroy": {}}}}}],
		"ui": [{"name": "ok", "components": {"Transform": {}, "Button": {"onPress": {"Destroy": {}}}}}]}`}}.Dir(t)
	expectRun(t, game, "--ticks 9 --click 300,200:2 --click 350,220:3-5 --json", 0, `"Transform":{"x":350,"y":220`)
	expectRun(t, game, "--ticks 9 --click 500,9:2 --trace", 0, "gun is destroyed")
	expectRun(t, game, "--ticks 9 --click 9,9:2 --trace", 0, "2 entities")
	expectRun(t, game, "--ticks 9 --click 9,9:2 --trace", 0, "ok is destroyed")
	for _, wrong := range []string{"9:2", "9,9", "9,NaN:2", "a,9:2"} {
		expectRun(t, game, "--ticks 9 --click "+wrong, 2, "X,Y:FROM-TO")
	}
	expectRun(t, game, "--ticks 9 --press MouseLeft:2", 2, "--click")
}

func TestRunPressesForEachPlayer(t *testing.T) {
	game := onescene.Game{Scenes: onescene.Main(`
		{"name": "hero", "components": {"Transform": {}, "TopDown": {"speed": 60}, "Player": {"number": 2}}},
		{"name": "sign", "components": {"OnCondition": {"if": "joined(2)", "fire": {"Destroy": {}}}}}`,
	)}.Dir(t)
	expectRun(t, game, "--ticks 30 --press right:1-10 --press 2/down:5-11 --json", 0, `"Transform":{"x":0,"y":7`)
	expectRun(t, game, "--ticks 30 --press right:1-10 --press 2/down:5 --trace", 0, "tick 6: Destroy is fired on sign")
}

func TestRunKeepsSavesInItsStorage(t *testing.T) {
	game := onescene.Game{Scenes: onescene.Main(`
		{"name": "hero", "components": {"Transform": {}, "TopDown": {"speed": 60}}},
		{"components": {"OnAction": {"action": "action", "onPress": {"SaveGame": {}}}}},
		{"components": {"OnAction": {"action": "fire", "onPress": {"LoadGame": {}}}}}`,
	)}.Dir(t)
	storage := " --storage " + filepath.Join(t.TempDir(), "saves")
	expectRun(t, game, "--ticks 30 --press right:1-10 --press action:20"+storage, 0, "after 30 ticks")
	// The load sets the world's clock to 21, and the presses keep to the run's.
	expectRun(t, game, "--ticks 9 --press fire:1 --press down:5-7 --json"+storage, 0, `"Transform":{"x":10,"y":3`)
	expectRun(t, game, "--ticks 9 --press fire:1", 1, "the slot is empty")
	expectRun(t, game, "--ticks 1 --storage "+filepath.Join(game, "game.json"), 2, "--storage needs a folder")
}
