package lint_test

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/tool/lint"
	"github.com/flintecs/flint/scenes"
)

const manifest = `{"start": "yard", "scenes": {"yard": "yard.json", "hall": "hall.json"}, "prefabs": {
	"box": {"components": {"Transform": {}, "Collider": {"shape": "box", "width": 10, "height": 10}}},
	"bat": {"components": {"Vars": {"speed": 1}}},
	"pip": {"components": {"Shape": {"radius": 2}}},
	"wall": {"prefab": "box", "components": {"Collider": {"solid": true, "layer": "walls"}}},
	"door": {"prefab": "box", "components": {"Trigger": {"onEnter": {"LoadScene": {"scene": "hall", "at": "mat"}}}}}}}`

func TestWarnings(t *testing.T) {
	const (
		door = `{"prefab": "door"}`
		mat  = `{"name": "mat", "components": {"Transform": {"x": 100}}}`
	)
	has := func(components string) string { return `, {"components": {"Transform": {}, ` + components + `}}` }
	menu := func(own string, children ...string) string {
		return `, {"components": {` + own + `}, "children": [{"components": {` + strings.Join(children, `}}, {"components": {`) + `}}]}`
	}
	counts := has(`"Timer": {"fire": {"ChangeCounter": {"counter": "coins"}}}`)
	wallAt := func(x string) string { return `, {"prefab": "wall", "components": {"Transform": {"x": ` + x + `}}}` }
	for name, c := range map[string]struct{ yard, hall, want string }{
		"nothing amiss":              {door, mat, ""},
		"arrival in a wall":          {door, mat + wallAt("103"), `LoadScene.at: this arrives at 100, 0 in scene "hall", inside an instance of "wall"`},
		"on a wall's edge":           {door, mat + wallAt("105"), ""},
		"in a gate that may be open": {door, mat + `, {"name": "gate", "prefab": "wall", "components": {"Transform": {"x": 100}, "Collider": {"solid": "1 < 2"}}}`, ""},
		"on a seam":                  {door, mat + wallAt("105") + wallAt("95"), "inside"},
		"in a solid tile": {door, mat + `, {"components": {"Transform": {"x": 90, "y": -8}, "Tilemap": {
			"tileWidth": 16, "tileHeight": 16, "rows": ["#"], "legend": {"#": {"solid": true, "color": "#000000"}}}}}`, "inside a solid"},
		"portal into a wall": {
			door + wallAt("50") + `, {"prefab": "box", "components": {"Trigger": {"onEnter": {"Transition": {"x": 50, "y": 0}}}}}`, mat,
			"entities[2].components.Trigger.onEnter.Transition.x: this arrives at 50, 0",
		},
		"starts in a door": {
			`{"prefab": "box", "enabled": false, "components": {"Trigger": {}}}, ` + door + `, {"name": "hero", "prefab": "box"}`, mat,
			`prefabs.door.components.Trigger: "hero" starts inside this door`,
		},
		"touches a door":   {door + `, {"prefab": "box", "components": {"Transform": {"x": 10}}}`, mat, ""},
		"a wall in a door": {door + wallAt("0"), mat, ""},
		"masked out":       {`{"prefab": "door", "components": {"Trigger": {"mask": ["walls"]}}}, {"prefab": "box"}`, mat + wallAt("0"), ""},
		"unused layer": {
			`{"prefab": "door", "components": {"Trigger": {"mask": ["wals"]}}}`, mat + wallAt("0"),
			`Trigger.mask[0]: no collider is on the layer "wals"; did you mean "walls"?`,
		},
		"a shapeless trigger":           {door, mat + `, {"components": {"Transform": {}, "Trigger": {}}}`, "entities[1].components.Trigger: this trigger senses nothing"},
		"a bullet in a door":            {door + `, {"prefab": "box", "components": {"Bullet": {"mask": ["foes"]}}}`, mat, "Bullet.mask[0]"},
		"a mistyped entity":             {door, mat + has(`"Bar": {"show": {"entity": "mta", "field": "Transform.x"}}`), `Bar.show.entity: no scene has an entity called "mta"; did you mean "mat"?`},
		"another scene's entity":        {door + has(`"Bar": {"show": {"entity": "mat", "field": "Transform.x"}}`), mat, ""},
		"a mistyped counter":            {door + counts, mat + has(`"Text": {"show": [{"board": "coins"}, {"board": "cions"}]}`), `show[1].board: nothing declares or changes the counter "cions"; did you mean "coins"?`},
		"deep in a firing":              {door + counts, mat + has(`"Timer": {"fire": {"Relay": {"if": {"counter": "gems"}, "fire": {"Destroy": {}}}}}`), `Timer.fire.Relay.if.counter: nothing declares`},
		"a mistyped slot":               {door + has(`"Timer": {"fire": {"SaveGame": {}}}`), mat + has(`"Button": {"if": {"saved": "atuo"}}`), `did you mean "auto"?`},
		"a mistyped figure":             {door, mat + has(`"Text": {"show": [{"host": "fsp"}]}`), `show[0].host`},
		"two controllers":               {door, mat + has(`"TopDown": {}, "MoveForward": {}`), "both set this entity's Velocity"},
		"a moving child":                {door, mat + `, {"prefab": "box", "children": [{"components": {"Velocity": {"x": 1}}}]}`, "children[0].components.Velocity: a child keeps its place"},
		"a child of a group":            {door, mat + `, {"children": [{"components": {"Transform": {}, "Velocity": {"x": 1}}}]}`, ""},
		"nowhere":                       {door, mat + `, {"components": {"Velocity": {"x": 1}}}`, "has no Transform"},
		"in view of no group":           {door, mat + has(`"InView": {}`), `no Camera has a "group"`},
		"a group of nobody":             {door, mat + has(`"Camera": {"group": {}}`), "Camera.group: this has no effect"},
		"a group of the marked":         {door + has(`"InView": {}`), mat + has(`"Camera": {"group": {}}`), ""},
		"zoom limits that cross":        {door, mat + has(`"Camera": {"group": {"entities": ["mat"], "minZoom": 2}}`), "Camera.group.minZoom"},
		"a light by day":                {door, mat + has(`"Light": {}`), "no Ambient"},
		"a light that travels":          {door, mat + `, {"name": "lamp", "components": {"Transform": {}, "Light": {}, "Persistent": {}}}`, ""},
		"a light by night":              {door, mat + has(`"Light": {}, "Ambient": {}`), ""},
		"a lopsided mirror":             {door, mat + has(`"Mirror": {}, "Collider": {"shape": "circle", "radius": 2, "offset": [3, 0]}`), "a Mirror does not mirror this Collider"},
		"an even mirror":                {door, mat + has(`"Mirror": {}, "Collider": {"shape": "polygon", "points": [[0, -2], [2, 2], [-2, 2]]}`), ""},
		"a member that is nowhere":      {door, mat + `, {"name": "idea"}` + has(`"Camera": {"group": {"entities": ["idea"]}}`), "has no Transform"},
		"no sprite":                     {door, mat + has(`"Animator": {}`), "has no Sprite"},
		"a solid that walks":            {door, mat + `, {"prefab": "box", "components": {"Collider": {"solid": true, "walks": true}}}`, "Collider.walks: this has no effect"},
		"no last wave":                  {door, mat + has(`"Spawner": {"prefab": "box", "onCleared": {"Destroy": {}}}`), "Spawner.onCleared"},
		"a state that nothing leads to": {door, mat + has(`"States": {"start": "a", "states": {"a": {}, "b": {"go": [{"to": "a"}]}}}`), `States.states.b: nothing leads to the state "b"`},
		"a state that a GoTo leads to":  {door + has(`"Timer": {"fire": {"GoTo": {"state": "b"}}}`), mat + has(`"States": {"start": "a", "states": {"a": {}, "b": {}}}`), ""},
		"a GoTo that leads nowhere":     {door + has(`"Timer": [{}, {"fire": {"GoTo": {"state": "b"}}}]`), mat, `Timer[1].fire.GoTo.state: no States has the state "b"`},
		"braces that nothing fills":     {door, mat + has(`"Text": {"text": "Score {n}"}`), "put it in a Bind"},
		"a mistyped parameter":          {door, mat + `, {"prefab": "bat", "components": {"Vars": {"sped": 2, "colour": 1}}}`, `Vars.sped: this adds a variable, and overrides none; did you mean "speed"?`},
		"braces in a Spawn":             {door, mat + has(`"Timer": {"fire": {"Spawn": {"prefab": "pip", "components": {"Text": {"text": "+{n}"}}}}}`), "Spawn.components.Text.text: this stays as it is"},
		"braces in a state":             {door, mat + has(`"States": {"start": "a", "states": {"a": {"components": {"Vars": {"t": "{n}"}}}}}`), "states.a.components.Vars.t: this stays as it is"},
		"a path as text":                {door, mat + has(`"Vars": {"t": "", "u": ""}, "Bind": {"self.t": "self.u"}`), "put it in braces"},
		"a choice as text":              {door, mat + has(`"Shape": {"radius": 1}, "Bind": {"self.Shape.color": "1 > 0 ? 'red' : 'blue'"}`), "put it in braces"},
		"a sentence as text":            {door, mat + has(`"Vars": {"t": ""}, "Bind": {"self.t": "other. Or not? 'No'"}`), ""},
		"unused in nearest":             {door, mat + wallAt("0") + has(`"Vars": {"foe": null}, "Bind": {"self.foe": "nearest('wals')"}`), `no collider is on the layer "wals"; did you mean "walls"?`},
		"a variable of some entity":     {door, mat + has(`"Vars": {"foe": null, "n": 0}, "Bind": {"self.n": "self.foe.speed + self.foe.sped"}`), `"sped" among its Vars; did you mean "speed"?`},
		"a scene by an expression":      {has(`"Timer": {"fire": {"LoadScene": {"scene": {"expression": "'hall'"}}}}`)[1:], mat, ""},
		"a crate":                       {door, mat + `, {"prefab": "box", "components": {"Body": {"drag": 9, "gravity": [0, 9], "bounce": 1}}}`, ""},
		"drag under a controller":       {door, mat + `, {"prefab": "box", "components": {"Body": {"drag": 9}, "TopDown": {}}}`, "Body.drag: this has no effect"},
		"a Body with no shape":          {door, mat + has(`"Body": {"bounce": 1}`), "has no Collider"},
		"a solid crate":                 {door, mat + `, {"prefab": "wall", "components": {"Transform": {}, "Body": {}}}`, `take "solid" from its Collider`},
		"a bumper":                      {door, mat + `, {"prefab": "wall", "components": {"Transform": {}, "Body": {"bounce": 1}}}`, ""},
		"unused in collidesWith":        {door, mat + `, {"prefab": "box", "components": {"Body": {"collidesWith": ["crates"]}}}`, "Body.collidesWith[0]"},
		"a menu":                        {door, mat + menu(`"Panel": {}, "Layout": {}`, `"Text": {}`, `"Button": {}`, `"Layout": {}, "Repeat": {"prefab": "pip"}`), ""},
		"a child with no size":          {door, mat + menu(`"Layout": {}`, `"Button": {}`, `"Vars": {}`), "children[1]: this has no size"},
		"a repeated child with no size": {door, mat + menu(`"Layout": {}`, `"Repeat": {"prefab": "bat"}`), "prefabs.bat: this has no size"},
		"a text in a row":               {door, mat + menu(`"Layout": {"direction": "row"}`, `"Text": {}`), "Text.width: a Layout does not measure text"},
		"a panel of texts":              {door, mat + menu(`"Layout": {}, "Panel": {}`, `"Text": {}`), "Layout.width: nothing in this Layout has a width"},
		"a placed child":                {door, mat + menu(`"Layout": {}`, `"Button": {}, "Transform": {"y": 30}`), "Transform: its x and y have no effect"},
		"a panel with no size":          {door, mat + has(`"Panel": {"width": 5}`), "Panel: this has no effect"},
		"a border with no image":        {door, mat + has(`"Button": {"border": 2}`), "Button.border: this has no effect"},
		"a step beyond the range":       {door, mat + has(`"Vars": {"n": 0}, "Slider": {"value": "self.n", "step": 5}`), "Slider.step"},
		"unused in blockedBy":           {door, mat + `, {"prefab": "box", "components": {"Collider": {"blockedBy": ["water"]}}}`, "Collider.blockedBy[0]"},
	} {
		t.Run(name, func(t *testing.T) {
			report := lint.Check(context.Background(), flint.NewWorld(1, nil), scenes.FromFS(fstest.MapFS{
				"game.json": {Data: []byte(manifest)},
				"yard.json": {Data: []byte(`{"entities": [` + c.yard + `]}`)},
				"hall.json": {Data: []byte(`{"entities": [` + c.hall + `]}`)},
			}), "")
			if err := report.Err(); err != nil {
				t.Fatal(err)
			}
			if got := report.Warnings.Error(); !strings.Contains(got, c.want) || len(report.Warnings) != min(len(c.want), 1) {
				t.Errorf("got %q\nwant %q", got, c.want)
			}
		})
	}
}
