package lint_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/tool/lint"
	"github.com/flintecs/flint/scenes"
)

func TestPlayersThatNobodyCanBe(t *testing.T) {
	for _, c := range []struct{ players, components, want string }{
		{``, `"Player": {"number": 3}`, ""},
		{`{}, {}`, `"Player": {"number": 2}`, ""},
		{`{}, {}`, `"Player": {"number": 3}`, "Player.number: nobody can play as player 3"},
		{`{}`, `"Button": {"onPress": {"Rebind": {"action": "jump", "player": 2}}}`, "Rebind.player: nobody"},
		{`{}`, `"Text": {"show": [{"binding": "jump", "player": 2}]}`, "show[0].player: nobody"},
		{`{}, {"noGamepad": true}`, `"Player": {}`, "players[1]: this player has no keys"},
	} {
		report := lint.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromFS(fstest.MapFS{
			"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json"}, "config": {"input": {"players": [` + c.players + `]}}}`)},
			"a.json":    {Data: []byte(`{"entities": [{"components": {` + c.components + `}}]}`)},
		}), "")
		if got := fmt.Sprint(report.Warnings); report.Err() != nil || !strings.Contains(got, c.want) || c.want == "" && len(report.Warnings) > 0 {
			t.Errorf("%s with %s: %s, %v", c.players, c.components, got, report.Err())
		}
	}
}
