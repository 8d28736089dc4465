package scenes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

func TestOverrides(t *testing.T) {
	const prefabs = `
		"crate": {"components": {
			"Shape": {"kind": "box", "width": 8, "layers": ["a", "b"]}, "Health": {"points": 3},
			"Picture": {"clips": {"idle": {"frames": [1, 2], "rate": 5}, "run": {}}},
			"Door": {"onOpen": {"Hurt": {"amount": 2, "kind": "fire"}, "CloseOverlay": {}}}}},
		"big": {"prefab": "crate", "components": {"Shape": {"width": 20}}}`
	for override, want := range map[string]string{
		``:                           `"Shape":{"kind":"box","width":20,"radius":0,"points":[],"layers":["a","b"]}`,
		`"Shape": {"layers": ["c"]}`: `"width":20,"radius":0,"points":[],"layers":["c"]`,
		`"Shape": {"kind": "BOX"}`:   `"kind":"box","width":20`,
		`"Shape": {"radius": 2, "kind": "circle"}`:                 `"kind":"circle","width":0,"radius":2,"points":[],"layers":["a","b"]`,
		`"Picture": {"clips": {"idle": {"rate": 6}, "run": null}}`: `"clips":{"idle":{"frames":[1,2],"rate":6}}`,
		`"Door": {"onOpen": {"Hurt": {"amount": 5}}}`:              `{"Hurt":{"amount":5,"kind":"fire"},"CloseOverlay":{}}`,
		`"Door": {"onOpen": {"Hurt": [{"amount": 5}]}}`:            `{"Hurt":{"amount":5,"kind":""},"CloseOverlay":{}}`,
		`"Door": {"onOpen": {"Hurt": null}}`:                       `"onOpen":{"CloseOverlay":{}}`,
	} {
		g := play(t, files{"prefabs": prefabs, "main.json": entities(
			`{"name": "before", "prefab": "big"}`,
			`{"name": "it", "prefab": "big", "components": {`+override+`}}`,
			`{"name": "after", "prefab": "big"}`,
			`{"name": "bare", "prefab": "big", "components": {"Health": null, "Nest": null}}`,
		)})
		if got := g.components("it"); !strings.Contains(got, want) {
			t.Errorf("with %s:\n%s\nlacks %s", override, got, want)
		}
		equal(t, "another instance", g.components("after"), g.components("before"))
		equal(t, "prefab", get[ecs.PrefabRef](g, "it").Prefab, "big")
		equal(t, "removed", ecs.Of[Health](g.World).Get(g.Find("bare")), nil)
	}
}

func TestInstancesShareNoMemory(t *testing.T) {
	g := play(t, files{
		"prefabs":   `"p": {"components": {"Shape": {"kind": "polygon", "layers": ["a"]}}}`,
		"main.json": entities(`{"name": "a", "prefab": "p"}`, `{"name": "b", "prefab": "p"}`),
	})
	get[Shape](g, "a").Layers[0] = "changed"
	equal(t, "the other instance", get[Shape](g, "b").Layers[0], "a")
	g.fire("a", scenes.LoadScene{})
	equal(t, "after a restart", get[Shape](g, "a").Layers[0], "a")
}

func TestAFaultInAPrefabIsReportedOnceAtThePrefab(t *testing.T) {
	instances := entities(`{"prefab": "p"}`, `{"prefab": "p"}`, `{"prefab": "p", "components": {"Shape": {"layers": []}}}`)
	for shape, want := range map[string]string{
		`"kind": "circle", "radius": -1`:  "prefabs.p.components.Shape.radius: must be at least 0",
		`"kind": "circle", "radius": 0`:   "prefabs.p.components.Shape.radius: a circle needs a radius",
		`"kind": "circle", "radius": [1]`: "prefabs.p.components.Shape.radius: expected a number",
	} {
		refused(t, files{"prefabs": `"p": {"components": {"Shape": {` + shape + `}}}`, "main.json": instances}, want)
	}
	refused(t, files{"prefabs": `"p": {"components": {"Follow": {"target": "x"}, "Shape": {"kind": "polygon"}}}`, "main.json": instances},
		`prefabs.p.components.Follow.target: unknown entity "x"`)
}

func TestInstancesMayCompleteAPartialPrefab(t *testing.T) {
	const prefabs = `"round": {"components": {"Shape": {"kind": "circle"}, "Nest": {"least": 100}}}`
	const whole = `{"name": "it", "prefab": "round", "components": {"Shape": {"radius": 2}, "Nest": {"most": 200}}}`
	f := files{"prefabs": prefabs, "main.json": entities(whole)}
	clean(t, f)
	equal(t, "radius", get[Shape](play(t, f), "it").Radius, 2)

	f["main.json"] = entities(whole, `{"prefab": "round", "components": {"Shape": {}, "Nest": null}}`)
	refused(t, f, "entities[1].components.Shape.radius: a circle needs a radius")
	f["main.json"] = entities(whole, `{"components": {"Nest": {"prefab": "round"}}}`)
	refused(t, f, "prefabs.round.components.Shape.radius", "prefabs.round.components.Nest.most")

	f["main.json"] = entities()
	g := play(t, f)
	e, _ := g.Spawn("round")
	g.step(1)
	equal(t, "a partial spawn lives", g.Alive(e), false)
	says(t, g.errors[0], "Shape.radius", "Nest.most")
}

func TestCheckFindsFaultsInPrefabsThatNothingUses(t *testing.T) {
	says(t, files{"main.json": entities(), "prefabs": `
		"a": {"components": {"Shape": {"kind": "box", "width": 0}}},
		"b": {"components": {"Follow": {"target": "nobody"}}},
		"c": {"children": [{"name": "twin"}, {"name": "twin"}]},
		"d": {"components": {"Door": {"onOpen": {"LoadScene": {"scene": "main", "at": "nowhere"}}}}}`,
	}.check().Err(), "a box needs a width", `"nobody"`, `"twin" is used twice`, `no entity "nowhere"`)
}

func TestCheckJudgesAPrefabsNamesWhereItIsUsed(t *testing.T) {
	const prefabs = `
		"base": {"components": {"Follow": {"target": "gun"}}},
		"heir": {"prefab": "base", "children": [{"name": "gun"}]},
		"placed": {"components": {"Follow": {"target": "mat"}}},
		"idle": {"components": {"Follow": {"target": "mat"}}}`
	f := files{
		"prefabs": prefabs, "main.json": `{"include": ["parts/room.json"], "entities": [{"prefab": "heir"}]}`,
		"parts/room.json": entities(`{"name": "mat"}`, `{"prefab": "placed"}`),
	}
	clean(t, f)
	for entity, want := range map[string]string{
		`{"prefab": "base"}`:                             `prefabs.base.components.Follow.target: unknown entity "gun"`,
		`{"prefab": "placed"}`:                           `prefabs.placed.components.Follow.target: unknown entity "mat"`,
		`{"components": {"Nest": {"prefab": "placed"}}}`: `prefabs.placed.components.Follow.target: unknown entity "mat"`,
	} {
		f["main.json"] = `{"include": ["parts/room.json"], "entities": [` + entity + `]}`
		says(t, f.check().Err(), want)
	}
}

func TestAPrefabsUnknownNameTellsTheFirstSceneThatLacksIt(t *testing.T) {
	faults := files{
		"game.json": `{"start": "a", "scenes": {"a": "a.json", "b": "b.json", "c": "c.json"},
			"prefabs": {"p": {"components": {"Follow": {"target": "respawn"}}}}}`,
		"a.json": entities(`{"prefab": "p"}`, `{"name": "respawn"}`), "b.json": entities(`{"prefab": "p"}`), "c.json": entities(`{"prefab": "p"}`),
	}.check().Faults
	equal(t, "faults", len(faults), 1)
	says(t, faults, `unknown entity "respawn" (in scene "b")`)
}

func TestCycles(t *testing.T) {
	refused(t, files{"main.json": entities(`{"prefab": "hen"}`), "prefabs": `"hen": {"prefab": "egg"}, "egg": {"prefab": "hen"}`},
		"prefab cycle: hen -> egg -> hen")
	refused(t, files{"main.json": entities(), "prefabs": `"doll": {"children": [{"prefab": "doll"}]}`}, "prefab cycle: doll -> doll")
	refused(t, files{"main.json": `{"include": ["parts/a.json"]}`, "parts/a.json": `{"include": ["../main.json"]}`},
		"parts/a.json:1:14: include[0]: include cycle: main.json -> parts/a.json -> main.json")
}

func TestAPrefabInAFileHasPathsOfItsOwn(t *testing.T) {
	f := files{
		"prefabs": `"p": "things\\p.json"`, "main.json": entities(`{"name": "it", "prefab": "p"}`),
		"things/p.json": `{"$schema": "", "format": 1, "components": {"Picture": {"image": "p.png"}}}`, "things/p.png": "IMG p",
	}
	g := play(t, f)
	equal(t, "art", scenes.Asset(g.World, get[Picture](g, "it").Image), "p")
	f["things/p.json"] = `{"components": {"Helth": {}}}`
	refused(t, f, "things/p.json:1:17: components.Helth")
}

func TestOneFileMayHoldAllPrefabs(t *testing.T) {
	f := files{
		"game.json":       `{"start": "main", "scenes": {"main": "main.json"}, "prefabs": "things/all.json"}`,
		"main.json":       entities(`{"name": "it", "prefab": "p"}`),
		"things/all.json": `{"format": 1, "base": {"components": {"Picture": {"image": "p.png"}}}, "p": "p.json"}`,
		"things/p.json":   `{"prefab": "base"}`, "things/p.png": "IMG p",
	}
	clean(t, f)
	g := play(t, f)
	equal(t, "art", scenes.Asset(g.World, get[Picture](g, "it").Image), "p")
	f["things/all.json"] = `{"p": {"components": {"Helth": {}}}}`
	refused(t, f, "things/all.json:1:23: p.components.Helth")
	delete(f, "things/all.json")
	refused(t, f, "prefabs: things/all.json: no such file")
}

const tank = `"tank": {"components": {"Follow": {"target": "gun", "others": ["base", "."]}}, "children": [
	{"name": "gun", "components": {"Transform": {"x": 10, "rotation": 5}, "Follow": {"target": "..", "others": ["lamp"]}}},
	{"name": "lamp", "enabled": false}]}`

func TestChildren(t *testing.T) {
	g := play(t, files{"prefabs": tank, "main.json": entities(
		`{"name": "gun"}`,
		`{"name": "a", "prefab": "tank", "components": {"Transform": {"x": 100, "y": 50, "rotation": 90}, "Velocity": {"x": 60}}}`,
		`{"name": "base", "components": {"Follow": {"target": "a/gun"}}}`,
		`{"name": "b", "prefab": "tank", "children": []}`,
	)})
	equal(t, "world place", *get[spatial.Transform](g, "a/gun"), spatial.Transform{X: 100, Y: 60, Rotation: 95})
	equal(t, "offset", *get[spatial.Offset](g, "a/gun"), spatial.Offset{X: 10, Rotation: 5})
	equal(t, "a child with no Transform", g.place("a/lamp"), g.place("a"))
	equal(t, "parent", get[ecs.Parent](g, "a/gun").Entity, g.Find("a"))
	equal(t, "enabled", g.Enabled(g.Find("a/lamp")), false)
	equal(t, "own child first", string(scenes.Encode(g.World, get[Follow](g, "a"))), `{"target":"a/gun","others":["base","a"]}`)
	equal(t, "parent by ..", get[Follow](g, "a/gun").Target, g.Find("a"))
	equal(t, "sibling", get[Follow](g, "a/gun").Others[0], g.Find("a/lamp"))
	equal(t, "from outside", get[Follow](g, "base").Target, g.Find("a/gun"))
	equal(t, "with its children replaced", get[Follow](g, "b").Target, g.Find("gun"))
	last := 0
	for _, name := range []string{"gun", "a", "a/gun", "a/lamp", "base", "b"} {
		if order := g.Order(g.Find(name)); order <= last {
			t.Errorf("%s is made out of the file's order", name)
		} else {
			last = order
		}
	}
	g.step(1)
	equal(t, "follows", g.place("a/gun").X, 101)
}

func TestSpawnedAndUnnamedInstancesFindTheirOwnChildren(t *testing.T) {
	g := play(t, files{"prefabs": tank, "main.json": entities(`{"name": "base"}`, `{"prefab": "tank"}`, `{"prefab": "tank"}`)})
	for range 2 {
		if _, err := g.Spawn("tank", spatial.Transform{X: 5}); err != nil {
			t.Fatal(err)
		}
	}
	g.step(2)
	tanks := ecs.NewQuery(g.World, ecs.All[ecs.PrefabRef]()).AppendEntities(nil)
	equal(t, "tanks", len(tanks), 4)
	for _, e := range tanks {
		follow := ecs.Of[Follow](g.World).Get(e)
		equal(t, "own gun", ecs.Of[ecs.Parent](g.World).Get(follow.Target).Entity, e)
		equal(t, "base", follow.Others[0], g.Find("base"))
	}
	equal(t, "a name leaked", g.Find("gun").IsZero(), true)
	for _, e := range tanks[2:] {
		equal(t, "a spawned gun", ecs.Of[spatial.Transform](g.World).Get(ecs.Of[Follow](g.World).Get(e).Target).X, 15)
	}
}

func TestIncludes(t *testing.T) {
	f := files{
		"main.json": `{"include": [{"file": "parts/room.json", "x": 100}, {"file": "parts/room.json", "name": "east", "x": 200, "y": 5}],
			"entities": [{"name": "hero", "components": {"Follow": {"target": "east/lamp/bulb"}}}, {"name": "mat"}],
			"config": {"weather": {"rain": 9}}}`,
		"parts/room.json": `{"entities": [{"name": "mat", "components": {"Transform": {"x": 1}, "Follow": {"target": "mat", "others": ["hero", "lamp/bulb"]}}}],
			"ui": [{"name": "sign", "components": {"Transform": {"x": 7}}}],
			"include": [{"file": "lamp.json", "y": 10}], "config": {"weather": {"wind": 7, "rain": 8}}}`,
		"parts/lamp.json": entities(`{"name": "bulb", "components": {"Transform": {"x": 2}}}`),
	}
	clean(t, f)
	g := play(t, f)
	equal(t, "first use", g.place("room/mat"), spatial.Vec{X: 101})
	equal(t, "nested", g.place("east/lamp/bulb"), spatial.Vec{X: 202, Y: 15})
	equal(t, "UI is not moved", g.place("east/sign"), spatial.Vec{X: 7})
	get[scenes.UI](g, "east/sign")
	equal(t, "references", string(scenes.Encode(g.World, get[Follow](g, "east/mat"))), `{"target":"east/mat","others":["hero","east/lamp/bulb"]}`)
	equal(t, "into an include", get[Follow](g, "hero").Target, g.Find("east/lamp/bulb"))
	equal(t, "config", ecs.Config[Weather](g.World), Weather{Wind: 7, Rain: 9})
	equal(t, "file order", g.Order(g.Find("east/mat")) < g.Order(g.Find("hero")), true)

	f["parts/lamp.json"] = entities(`{"name": "bulb", "components": {"Follow": {"target": "bulbs"}}}`)
	refused(t, f, `parts/lamp.json:1:58: entities[0].components.Follow.target: unknown entity "bulbs"; did you mean "bulb"?`)
	delete(f, "parts/lamp.json")
	refused(t, f, "include[0].file: parts/lamp.json: no such file")
}

func TestNamesAreUniqueAndExact(t *testing.T) {
	refused(t, files{"main.json": entities(`{"name": "twin"}`, `{"name": "Twin"}`, `{"name": "twin"}`)}, `main.json:3:2: entities[2].name: the name "twin" is used twice`)
	refused(t, only(`"Follow": {"target": "It"}`), `unknown entity "It"; did you mean "it"?`)
	part := entities(`{"name": "a"}`)
	refused(t, files{"main.json": `{"include": ["p/x.json", "p/x.json"]}`, "p/x.json": part}, `two includes are called "x"`)
	refused(t, files{"main.json": `{"include": ["p/x.json"], "entities": [{"name": "x/a"}]}`, "p/x.json": part}, "used twice")
}

func TestAnOffsetMayNotCarryAnEntityPastTheLimit(t *testing.T) {
	refused(t, files{
		"main.json": fmt.Sprintf(`{"include": [{"file": "p/x.json", "x": %d}]}`, spatial.MaxMagnitude),
		"p/x.json":  entities(`{"components": {"Transform": {"x": 1}}}`),
	}, "10,000,000")
}
