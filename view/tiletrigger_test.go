package view_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/view"
)

// walk has a body of 4 by 4 cross a map of cells of 10, along the line between its first two rows, at a pixel a tick.
func walk(rows, triggers string) string {
	return `{"name": "map", "components": {"Vars": {"power": 7}, "Tilemap": {"tileWidth": 10, "tileHeight": 10, "rows": [` + rows + `],
		"legend": {"~": {"color": "blue", "trigger": "t"}, "#": {"solid": true}}, "triggers": {"t": {` + triggers + `}}}}},
		{"name": "hero", "components": {"Transform": {"x": -5, "y": 10}, "Velocity": {"x": 60}, "Health": {"points": 10000, "max": 10000},
		"Collider": {"shape": "box", "width": 4, "height": 4}}}`
}

func lost(g *onescene.Running) float64 {
	return 10000 - onescene.Get[gameplay.Health](g, "hero").Points
}

const counting = `"onEnter": {"Damage": {"amount": 1000}}, "onStay": {"Damage": {"amount": 1}}, "onExit": {"Damage": {"amount": 100}}`

func TestTriggerTilesAreOneZone(t *testing.T) {
	straight, _ := start(t, walk(`"~~~~", "~~~~"`, counting))
	straight.Run(70)
	want := lost(straight)
	if want < 1140 || want > 1145 {
		t.Fatalf("one box cost %v, want an enter, an exit and some 43 stays", want)
	}
	g, v := start(t, walk(`"~.~~", ".~~."`, counting))
	wantSolids(t, g)
	for tick := range 70 {
		if tick == 30 {
			// The collider that the hero is in is replaced.
			v.SetTile(g.World.Find("map"), 3, 0, 0)
			v.SetTile(g.World.Find("map"), 3, 1, 0)
		}
		g.Run(1)
		reload(t, g.World)
	}
	if lost(g) != want-10 {
		t.Errorf("a ragged lake cost %v, want %v", lost(g), want-10)
	}
}

func TestATriggerTileWithSelfIsUsedUpAlone(t *testing.T) {
	g, v := start(t, walk(`"~~.~", "....", "~~##"`, `"onEnter": {"Damage": {"amount": 1}}, "self": {"SetTile": {}}`))
	g.Run(70)
	if lost(g) != 3 || len(collidersOf(g)) != 3 {
		t.Errorf("%v coins were taken and %d colliders are left, want 3 and 3", lost(g), len(collidersOf(g)))
	}
	if !v.SetTile(g.World.Find("map"), 0, 2, view.Tile(0)) {
		t.Fatal("no such cell")
	}
	g.Run(1)
	wantSolids(t, g, "20,20 20x10")
}

func TestATileTriggersSelfIsItsMap(t *testing.T) {
	g, _ := start(t, walk(`"~"`, `"if": "self.power > 1", "onEnter": {"Damage": {"amount": "self.power"}}`))
	if g.Run(30); lost(g) != 7 {
		t.Errorf("lost %v, want 7", lost(g))
	}
}

func TestBadTriggerTilesFailTheLoad(t *testing.T) {
	good := walk(`"~"`, counting)
	for scene, want := range map[string]string{
		strings.Replace(good, `"trigger": "t"`, `"trigger": "tt"`, 1):               `triggers have no "tt"`,
		strings.Replace(good, `"trigger": "t"`, `"trigger": "t", "solid": true`, 1): "also solid",
		walk(`"~"`, `"once": true, "onEnter": {"Damage": {}}`):                      `cannot be "once"`,
		walk(`"~"`, `"onEnter": {"LoadScene": {"scene": "nowhere"}}`):               "nowhere",
	} {
		onescene.Game{Scenes: onescene.Main(scene)}.Refused(t, want)
	}
}
