package ldtk_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAFaultNamesItsPlaceAndCause(t *testing.T) {
	bat := func(fields ...obj) files {
		return gameOf(oneLevel(things(entity("Bat", 0, 0, fields...))), "", `"Bat": {}`)
	}
	layer := func(l obj) files { return gameOf(oneLevel(l), "", "") }
	section := func(text string) files { return gameOf(oneLevel(walls("12")), text, "") }
	raw := func(text string) files { return files{"game.json": section("")["game.json"], "world.ldtk": text} }
	apart := func(text string) files {
		f := gameOf(project(level("A", 0, 0).with(obj{"layerInstances": nil, "externalRelPath": "world/A.ldtkl"})), "", "")
		if text != "" {
			f["world/A.ldtkl"] = text
		}
		return f
	}
	for want, f := range map[string]files{
		`world.ldtk:\d+:\d+: level "A", layer "Things", entity "Bat": Health.points: `:           bat(field("Health_points", "Bool", true)),
		`entity "Bat", field "age": a field of the type "Int" must hold a number; it holds text`: bat(field("age", "Int", "old")),
		`field "Camera_follow": .* an entity that the level "A" does not have`:                   bat(field("Camera_follow", "EntityRef", ref("A", entity("Gone", 0, 0)))),
		`field "Timer_fire_LoadScene": it refers to a level that the project does not have`:      bat(field("Timer_fire_LoadScene", "EntityRef", ref("Z", entity("Gone", 0, 0)))),
		`entity "Bat": "width" must be a whole number from 1 to 10000000, not 0`:                 layer(things(entity("Bat", 0, 0).with(obj{"width": 0}))),
		`layer "Walls": "intGridCsv" has 2 values, but 3 by 1 cells need 3`:                      layer(walls("12").with(obj{"__cWid": 3})),
		`layer "Walls": the cell at column 1 of row 0 must be a whole number`:                    layer(walls("12").with(obj{"intGridCsv": []float64{1, 1.5}})),
		`^[^\n]*layer "Floor": "layerDefUid" must be a whole number, not "1"$`:                   layer(floor().with(obj{"layerDefUid": "1"})),
		`layer "Floor": "px" must be a list of 2 numbers`:                                        layer(floor(tile(0, 0, 0).with(obj{"px": []int{1}}))),
		`layer "Floor": the project defines no tileset with the uid 99`:                          layer(floor(tile(0, 0, 0)).with(obj{"__tilesetDefUid": 99})),
		`layer "Floor": at 0, 0 the tiles are stacked deeper than the limit of 256`:              layer(floor(slices.Repeat([]obj{tile(0, 0, 0)}, 257)...)),
		`layer "Floor": the image gone.png: no such file`:                                        gameOf(oneLevel(floor(tile(0, 0, 0))).define("tilesets", 0, obj{"relPath": "gone.png"}), "", ""),
		`layer "Floor": the image "../up.png" is outside the game's folder`:                      gameOf(oneLevel(floor(tile(0, 0, 0))).define("tilesets", 0, obj{"relPath": "../up.png"}), "", ""),
		`layer "Floor": 62500 by 62500 cells is more than the limit`:                             gameOf(project(level("A", 0, 0, floor(tile(0, 0, 0))).with(obj{"pxWid": 1e6, "pxHei": 1e6})), "", ""),
		`level "A": another level has this identifier`:                                           gameOf(project(level("A", 0, 0), level("A", 64, 0)), "", ""),
		`world.ldtk:1:1: the project has no levels`:                                              gameOf(project(), "", ""),
		`world.ldtk:2:1: `:                                    raw("{\n"),
		`world.ldtk:1:1: this is no LDtk project`:             raw(`{"entities": []}`),
		`the project is from LDtk 0.6.0; save it with`:        raw(oneLevel().with(obj{"jsonVersion": "0.6.0"}).String()),
		`this is one level, and needs its project's`:          raw(level("A", 0, 0).String()),
		`level "A": its file world/A.ldtkl: no such file`:     apart(""),
		`world/A.ldtkl:1:1: level "A": this file holds anoth`: apart(level("B", 0, 0).String()),
		`world/A.ldtkl:\d+:\d+: level "A", layer "Walls": "_`: apart(level("A", 0, 0, walls("1").with(obj{"__gridSize": "big"})).String()),

		`game.json:2:\d+: ldtk: unknown key "intGird"; did you mean "intGrid"`:         section(`"intGird": {}`),
		`ldtk.intGrid.spiks: no IntGrid value, .*; did you mean "spikes"`:              section(`"intGrid": {"spiks": "solid"}`),
		`ldtk.intGrid.wall: must be "solid", .*; did you mean "oneWay"`:                section(`"intGrid": {"wall": "one-way"}`),
		`ldtk.intGrid.wall: nothing can enter a trigger that is also solid`:            section(`"intGrid": {"wall": {"solid": true, "trigger": {}}}`),
		`game.json:2:\d+: ldtk.intGrid.spikes.trigger: onEnter.Damag: .*mean "Damage"`: section(`"intGrid": {"spikes": {"trigger": {"onEnter": {"Damag": {}}}}}`),
		`game.json:2:\d+: ldtk.intGrid.spikes: color: `:                                section(`"intGrid": {"spikes": {"color": "rde"}}`),
		`"neighbours" must be the collision layers that may leave a level`:             section(`"neighbours": true`),
		`game.json:2:\d+: ldtk: hud.json: no such file`:                                section(`"include": ["hud.json"]`),
		`game.json:3:36: prefabs.Bat.components.Helth`:                                 gameOf(oneLevel(), "", `"Bat": {"components": {"Helth": {}}}`),
		`no part "a"; did you mean "A"`:                                                {"game.json": `{"start": "s", "scenes": {"s": "world.ldtk#a"}}`, "world.ldtk": oneLevel().String()},
		`another scene has the id of the level "A"`: {
			"game.json": `{"start": "A", "scenes": {"A": "a.json"}, "ldtk": {"project": "world.ldtk"}}`, "a.json": `{"entities": []}`, "world.ldtk": oneLevel().String(),
		},
	} {
		if got := f.check(t).Faults.Error(); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("want %s in:\n%s", want, got)
		}
	}
}

func TestWhatIsNotCarriedOverGetsAWarning(t *testing.T) {
	far := entity("Far", 0, 0)
	p := project(level("A", 0, 0,
		things(entity("Bta", 0, 0, field("loot", "Array<Int>", []int{1}), field("link", "EntityRef", ref("B", far)), field("Health_pionts", "Int", 3))),
		walls("139"), floor(tile(0, 0, 9))), level("B", 64, 0, things(far)))
	p.define("tilesets", 0, obj{"customData": []obj{{"tileId": 1, "data": "x"}}}).define("layers", 2, obj{"parallaxFactorY": 0.5})
	report := files{
		"game.json":  `{"start": "a", "scenes": {"a": "world.ldtk"}, "ldtk": {"neighbours": "hero", "intGrid": {"wall": "none"}}, "prefabs": {"Bat": {}}}`,
		"world.ldtk": p.String(),
	}.check(t)
	ok(t, report.Err())
	got := report.Warnings.Error()
	says(t, got, `entity "Bta": the identifier "Bta" is not carried over`, `did you mean "Bat"`, `"loot" is not carried over`, `an entity of the level "B"`,
		`did you mean "points"`, `the IntGrid value "Walls.3" does not collide`, "values that it does not define", "some tiles lie outside sheet.png",
		`tileset "Sheet": a tileset's enum tags`, "the parallax of a layer of entities", `no edge leads to the neighbour "B"`)
	if strings.Contains(got, `"wall" does not`) || strings.Contains(got, `"spikes"`) {
		t.Errorf("a value that means nothing on purpose, or is not painted, is named in:\n%s", got)
	}
}

// A project that is damaged in any one value gives a fault or a scene, and never a panic.
func TestAnyValueMayBeWrong(t *testing.T) {
	shown := obj{"tilesetUid": sheetUID, "x": 0, "y": 0, "w": 16, "h": 16}
	bat := entity("Bat", 0, 0).with(obj{"__tile": shown, "width": 40})
	bat["fieldInstances"] = []obj{field("Patrol_points", "Array<Point>", []obj{{"cx": 1, "cy": 1}}), field("pal", "EntityRef", ref("A", bat)), field("icon", "Tile", shown)}
	p := project(level("A", 0, 0, things(bat), walls("12"), floor(tile(0, 0, 1).with(obj{"f": 1, "a": 1}))).with(obj{
		"bgRelPath": "sheet.png", "__bgPos": obj{"topLeftPx": []int{0, 0}, "scale": []int{1, 1}, "cropRect": []int{0, 0, 8, 8}},
	})).define("entities", 0, obj{"tileRenderMode": "NineSlice", "nineSliceBorders": []int{1, 1, 1, 1}}).define("tilesets", 0, obj{"padding": 0, "enumTags": []obj{{"tileIds": []int{}}}})
	f := gameOf(p, `"neighbours": "hero"`, "")
	text, converted := f["world.ldtk"], 0
	for _, at := range regexp.MustCompile(`(?m)(?:: |^\t+)([\d"tn][^:\n]*?|\[\]),?$|"(\w+)": [\[{]`).FindAllStringSubmatchIndex(text, -1) {
		for _, wrong := range []string{`null`, `-1`, `0`, `9999999`, `"x"`, `[]`, `{}`} {
			if at[2] >= 0 {
				f["world.ldtk"] = text[:at[2]] + wrong + text[at[3]:]
			} else {
				f["world.ldtk"] = text[:at[5]] + `": ` + wrong + `, "was` + text[at[5]:]
			}
			if _, err := f.source().Fetch(t.Context(), "world.ldtk#A"); err == nil {
				converted++
			} else if !strings.HasPrefix(err.Error(), "world.ldtk:") && !strings.Contains(err.Error(), `no part "A"`) {
				t.Errorf("with %s for %s: %v", wrong, text[at[0]:at[1]], err)
			}
		}
	}
	if converted < 100 {
		t.Errorf("only %d of the changes were harmless, so the project itself may be broken", converted)
	}
}
