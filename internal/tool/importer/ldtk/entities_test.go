package ldtk_test

import (
	"testing"
)

func TestAnEntityHasItsPrefabItsCentreAndItsSize(t *testing.T) {
	tall := obj{"__pivot": []float64{0.5, 1}, "width": 10, "height": 30}
	g := gameOf(oneLevel(things(
		entity("Crate", 20, 40).with(tall), entity("Ball", 0, 0).with(tall), entity("Wedge", 0, 0), entity("Marker", 1, 2, field("solid", "Bool", false)),
		entity("Zone", 0, 0).with(obj{"defUid": resizableUID, "width": 48}), entity("Gate", 0, 0, field("solid", "Bool", true)),
		entity("Coin", 1, 1), entity("Coin", 2, 2),
	).with(obj{"__pxTotalOffsetX": 3})), "", `
		"crate": {"components": {"Collider": {"shape": "box", "width": 1, "height": 1, "solid": true}}},
		"Ball": {"components": {"Collider": {"shape": "Circle"}}}, "Marker": {}, "Zone": {}, "Gate": {}, "Coin": {"components": {"Trigger": {}}},
		"Wedge": {"components": {"Collider": {"shape": "polygon", "points": [[0, 0], [4, 0], [0, 4]]}}}`).start(t)
	g.has("Crate.Transform.x=23", "Crate.Transform.y=25", "Crate.Collider.width=10", "Crate.Collider.height=30", "Crate.Collider.solid=true",
		"Ball.Collider.radius=5", "Wedge.Collider.points=[[0,0],[4,0],[0,4]]", "Marker.Transform.y=2", "Marker.Collider=",
		"Zone.Collider.width=48", "Gate.Collider.solid=true", "Gate.Collider.width=12", "Coin=", "Coin#00020002.Collider.height=12")
	if g.warnings != "" {
		t.Error(g.warnings)
	}
}

func TestAnEllipseCollidesAsOne(t *testing.T) {
	zone := func(kind string, width int) obj {
		return entity(kind, 0, 0).with(obj{"defUid": resizableUID, "width": width})
	}
	g := gameOf(oneLevel(things(zone("Round", 12), zone("Oval", 40))).define("entities", 1, obj{"renderMode": "Ellipse"}), "", "").start(t)
	g.has("Round.Collider.radius=6", "Oval.Collider.points.0=[20,0]", "Oval.Collider.points.6=[0,6]")
}

func TestFields(t *testing.T) {
	gate, cell := entity("Gate", 50, 60), func(x, y int) obj { return obj{"cx": x, "cy": y} }
	p := oneLevel(things(gate, entity("Bat", 8, 8,
		field("Health_points", "Float", 2.5), field("health_max", "Int", nil), field("Persistent", "Bool", true),
		field("Patrol_points", "Array<Point>", []obj{cell(0, 0), cell(2, 1)}), field("Trigger_mask", "Array<String>", []any{"hero", nil, "crate"}),
		field("Trigger_onStay", "Multilines", `{"Damage": {"amount": 4}}`), field("Trigger_onEnter_Transition_to", "EntityRef", ref("A", gate)),
		field("Sprite_image", "FilePath", "sheet.png"), field("Sprite_tint", "Color", "#FF8000"), field("Sprite_source", "Tile", obj{"x": 16, "y": 0, "w": 8, "h": 8}),
		field("Worth", "Int", 7), field("kind", "LocalEnum.Metal", "Gold"), field("home", "Point", cell(1, 2)), field("target", "EntityRef", ref("A", gate)),
		field("camera_shake", "Bool", true), field("Vars_max_hp", "Int", 9), field("speed", "Float", nil), field("loot", "Array<Int>", []int{}), field("_note", "String", "x"),
	)))
	p["levels"].([]obj)[0]["fieldInstances"] = []obj{field("Gravity", "Float", 9.5), field("view_smooth", "Bool", true)}
	f := gameOf(p, "", `"Gate": {}, "Bat": {"components": {"Health": {"max": 5}, "Vars": {"speed": 60, "worth": 1}, "Velocity": {"x": "self.worth * 2"}}}`)
	g := f.start(t)
	g.has("Bat.Health.points=2.5", "Bat.Health.max=5", "Bat.Persistent={}", "Bat.Patrol.points=[[0,0],[32,16]]", `Bat.Trigger.mask=["hero","crate"]`,
		"Bat.Trigger.onStay.Damage.amount=4", `Bat.Trigger.onEnter.Transition.to="Gate"`, `Bat.Sprite.tint="#ff8000"`, "Bat.Sprite.source.x=16",
		"Bat.Velocity.x=14", `Bat.Vars.kind="Gold"`, "Bat.Vars.home=[24,40]", `Bat.Vars.target="Gate"`, "Bat.Vars.camera_shake=true",
		"Bat.Vars.max_hp=9", "Bat.Vars.speed=60", "Bat.Vars._note=", "Level.Vars.gravity=9.5")
	scene, err := f.source().Fetch(t.Context(), "world.ldtk#A")
	ok(t, err)
	if says(t, string(scene), `"view":{"background":"#102030","smooth":true}`); g.warnings != "" {
		t.Error(g.warnings)
	}
}

func TestAReferenceIsADoorToAnotherLevel(t *testing.T) {
	mat := entity("Mat", 40, 50)
	p := project(
		level("A", 0, 0, things(entity("Hero", 8, 8), entity("Door", 40, 8, field("Trigger_onEnter_LoadScene", "EntityRef", ref("B", mat))))),
		level("B", 900, 0, things(entity("Mat", 1, 1), mat)))
	g := gameOf(p, "", hero+`, "Mat": {}`).start(t)
	g.walk("right", "B")
	if g.has("Hero.Transform.y=50"); g.warnings != "" {
		t.Error(g.warnings)
	}
}

func TestAnEntitysTileIsFittedAsInTheEditor(t *testing.T) {
	// A tile of 16 by 16, in an entity of 32 by 8 that stands on its bottom left corner.
	shown := entity("Sign", 0, 8).with(obj{"__pivot": []int{0, 1}, "width": 32, "height": 8, "__tile": obj{"tilesetUid": sheetUID, "x": 16, "y": 0, "w": 16, "h": 16}})
	for mode, want := range map[string]string{
		"Stretch":           `"scaleX":2,"scaleY":0.5,"source":{"height":16,"width":16,"x":16,"y":0}`,
		"FitInside":         `"origin":[24,0],"scaleX":0.5,"scaleY":0.5,"source":{"height":16,"width":16,"x":16,"y":0}`,
		"Cover":             `"scaleX":2,"scaleY":2,"source":{"height":4,"width":16,"x":16,"y":12}`,
		"FullSizeCropped":   `"origin":[8,0],"source":{"height":8,"width":16,"x":16,"y":8}`,
		"FullSizeUncropped": `"origin":[8,4],"source":{"height":16,"width":16,"x":16,"y":0}`,
		"Repeat":            `"source":{"height":8,"width":16,"x":16,"y":0}},"Transform":{"x":8,"y":0}`,
		"NineSlice":         `"source":{"height":3,"width":2,"x":30,"y":13}},"Transform":{"x":15,"y":2.5}`,
	} {
		f := gameOf(oneLevel(things(shown)).define("entities", 0, obj{"tileRenderMode": mode, "nineSliceBorders": []int{1, 2, 3, 4}}), "", `"Sign": {}`)
		scene, err := f.source().Fetch(t.Context(), "world.ldtk#A")
		ok(t, err)
		says(t, string(scene), `"image":"sheet.png",`+want)
		ok(t, f.check(t).Err())
	}
	for prefab, want := range map[string]string{
		`{"components": {"Shape": {}, "Collider": {}}}`:                    "",
		`{"children": [{"name": "arm"}]}`:                                  "",
		`{"components": {"Sprite": {"image": "sheet.png"}}}`:               "0",
		`{"components": {"Sprite": {}}, "children": [{"name": "sensor"}]}`: "16",
	} {
		got := gameOf(oneLevel(things(shown)), "", `"Sign": `+prefab).start(t).get("Sign.Sprite.source.x")
		if got != want && (want != "0" || got != "") {
			t.Errorf("with the prefab %s, the Sprite's source is at %q, want %q", prefab, got, want)
		}
	}
}
