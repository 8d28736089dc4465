package tiled_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
)

func TestObjectsLieAtTheirCenters(t *testing.T) {
	g := oneMap(sheet("", "") + `<group offsetx="1000"><objectgroup offsety="2000"><object name="moved" x="1" y="2" width="4" height="6"/></objectgroup></group>` + objects(`
		<object name="box" x="10" y="20" width="40" height="8"/>
		<object name="turned" x="10" y="20" width="40" height="8" rotation="90"/>
		<object name="circle" x="10" y="20" width="8" height="8"><ellipse/></object>
		<object name="oval" x="10" y="20" width="40" height="8"><ellipse/></object>
		<object name="pill" x="10" y="20" width="40" height="8"><capsule/></object>
		<object name="point" x="10" y="20" width="5" height="5"><point/></object>
		<object name="click" x="10" y="20"/>
		<object name="ramp" x="10" y="20" rotation="30"><polygon points="0,0 8,0 8,-8"/></object>
		<object name="bow" x="10" y="20"><polygon points="0,0 8,8 8,0 0,9"/></object>
		<object name="line" x="10" y="20"><polyline points="0,0 8,0 8,8"/></object>
		<object name="sign" x="10" y="20" width="40" height="8"><text color="#ff0000" halign="center" pixelsize="24">a &lt; b</text></object>
		<object name="poster" width="40" height="80"><text bold="1">c</text></object>
		<object name="tile" gid="2" x="10" y="20"/>
		<object name="unseen" gid="2" visible="0" opacity="0.5"/>
		<object name="flipped" gid="3221225474" x="10" y="20" width="32" height="8" rotation="90"/>`)).start(t)
	for name, want := range map[string]string{
		"moved":   `"Transform": {"x": 1003, "y": 2005}`,
		"box":     `"Transform": {"x": 30, "y": 24}, "Collider": {"shape": "box", "width": 40, "height": 8, "solid": null}`,
		"turned":  `"Transform": {"x": 6, "y": 40, "rotation": 90}, "Collider": {"width": 40, "height": 8}`,
		"circle":  `"Transform": {"x": 14, "y": 24}, "Collider": {"shape": "circle", "radius": 4}`,
		"oval":    `"Transform": {"x": 30, "y": 24}, "Collider": {"shape": "polygon"}`,
		"pill":    `"Transform": {"x": 30, "y": 24}, "Collider": {"shape": "polygon"}`,
		"point":   `"Transform": {"x": 10, "y": 20}, "Collider": null`,
		"click":   `"Transform": {"x": 10, "y": 20}, "Collider": null`,
		"ramp":    `"Transform": {"x": 10, "y": 20, "rotation": 30}, "Collider": {"points": [[0, 0], [8, 0], [8, -8]]}`,
		"bow":     `"Transform": {"x": 10, "y": 20}, "Collider": null`,
		"line":    `"Transform": {"x": 10, "y": 20}, "Collider": null`,
		"sign":    `"Transform": {"x": 30, "y": 24}, "Text": {"text": "a < b", "color": "#ff0000", "align": "center", "scale": 2, "width": 40}`,
		"tile":    `"Transform": {"x": 18, "y": 12}, "Sprite": {"image": "art/sheet.png", "frame": 1, "scaleX": 1}, "Collider": null`,
		"unseen":  `"Sprite": {"hidden": true, "opacity": 0.5}`,
		"flipped": `"Transform": {"x": 14, "y": 36, "rotation": 90}, "Sprite": {"flipX": true, "flipY": true, "scaleX": 2, "scaleY": 0.5}`,
	} {
		g.has(name, want)
	}
	says(t, g.warnings, `object "bow": the polygon is not carried over`, `object "line": a polyline's points`,
		`object "poster": a text's font`, `object "poster": a text's vertical alignment`)
	if strings.Contains(g.warnings, "sign") {
		t.Errorf("nothing of the sign is lost:\n%s", g.warnings)
	}
}

func TestObjectAlignment(t *testing.T) {
	for i, alignment := range strings.Fields("topleft top topright left center right bottomleft bottom bottomright") {
		g := oneMap(sheet(`objectalignment="`+alignment+`"`, "") + objects(`<object name="a" gid="1" width="20" height="10"/>`)).start(t)
		g.has("a", fmt.Sprintf(`"Transform": {"x": %d, "y": %d}`, 10-i%3*10, 5-i/3*5))
	}
}

func TestNames(t *testing.T) {
	g := oneMap(sheet("", "") + csv("Ground", "1,1,1,1") + objects(`
		<object id="1" name="coin" x="1" y="9"/><object id="2" name="coin" x="2"/><object id="3" name="coin" x="3"/>
		<object id="4" name="coin#3" x="4"/><object id="5" name="layer:Ground" x="5"/><object id="6" name="up/down stairs" x="6"/>
		<object id="7" x="7"/><object id="8" name="object#7" x="8"/>
		<object id="9" name="a">`+props("Loot.owner:object=7")+`</object><object id="10" name="b">`+props("Loot.owner:object=6")+`</object>
		<object id="11" name="c">`+props("Loot.owner:object=2")+`</object>`)).start(t)
	for name, x := range map[string]int{"coin": 1, "coin#2": 2, "coin#3": 4, "layer:Ground": 5, "up/down stairs": 6, "object#7": 8} {
		g.has(name, fmt.Sprintf(`"Transform": {"x": %d}`, x))
	}
	for name, x := range map[string]int{"a": 7, "b": 6, "c": 2} {
		e := g.World.Find(name)
		g.has(string(*ecs.Of[ecs.Name](g.World).Get(ecs.Of[Loot](g.World).Get(e).Owner)), fmt.Sprintf(`"Transform": {"x": %d}`, x))
	}
	says(t, g.warnings, `object 2 "coin": the name "coin" is used more than once`, `"coin#2" (here and in 1 more)`)
}

func TestDrawOrder(t *testing.T) {
	for order, want := range map[string]bool{"topdown": false, "index": true} {
		g := oneMap(sheet("", "") + `<objectgroup draworder="` + order + `"><object name="low" gid="1" y="9"/><object name="high" gid="1" y="1"/></objectgroup>`).start(t)
		low := g.World.Find("low")
		high := g.World.Find("high")
		if got := g.World.Order(low) < g.World.Order(high); got != want {
			t.Errorf("%s: the lower object comes first: %v", order, got)
		}
	}
}

func TestClassesPickPrefabs(t *testing.T) {
	f := oneMap(sheet("", `<tile id="1" type="coin"><objectgroup><object x="0" y="0" width="4" height="8"/></objectgroup></tile>
		<tile id="2"><objectgroup><object x="0" y="0" width="4" height="8"/><object x="8" y="8" width="8" height="8"><ellipse/></object></objectgroup></tile>`) +
		objects(`<object name="old" type="zone" width="10" height="20"/><object name="new" class="zone"/><object name="typo" type="zoen"/>
			<object name="coin" gid="2"/><object name="plain" gid="1" type="coin" width="32" height="16"/>
			<object name="rock" gid="2147483651" width="32" height="32"/><object name="hero" gid="2147483651" type="hero"/>`) +
		objects("")).withPrefabs(`"zone": {"components": {"Collider": {"shape": "circle", "radius": 3, "layer": "z"}}},
		"coin": {"components": {"Trigger": {}}}, "hero": "hero.json",
		"actor": {"components": {"Sprite": {"image": "art/hero.png", "layer": 2}, "Collider": {"shape": "circle", "radius": 5}}}`)
	f["hero.json"], f["art/hero.png"] = `{"prefab": "actor"}`, blank(3, 3)
	g := f.start(t)
	g.has("old", `"Collider": {"shape": "box", "width": 10, "radius": null, "layer": "z"}`)
	g.has("new", `"Collider": {"shape": "circle", "radius": 3}`)
	g.has("coin", `"Trigger": {}, "Collider": {"width": 4, "offset": [-6, -4], "solid": null}, "Sprite": {"frame": 1}`)
	g.has("plain", `"Trigger": {}, "Collider": {"width": 32, "height": 16}`)
	g.has("rock", `"Collider": {"width": 8, "height": 16, "offset": [12, -8], "solid": true}`)
	g.has("hero", `"Sprite": {"image": "art/hero.png", "frameWidth": 0, "flipX": true, "layer": -8}, "Collider": {"radius": 5}`)
	says(t, string(g.State()), `"radius":8,"offset":[-8,8],"solid":true`)
	says(t, g.warnings, `object "typo": the class "zoen" is not carried over`, `"zone"`)
}

func TestPrefabsListedInAFile(t *testing.T) {
	f := oneMap(objects(`<object type="hero"/>`))
	f["game.json"], f["kit/all.json"] = `{"prefabs": "kit/all.json"}`, `{"format": 1, "hero": "hero.json"}`
	f["kit/hero.json"] = `{"components": {"Sprite": {"image": "hero.png"}}}`
	says(t, f.scene(t), `"prefab":"hero"`, `"Sprite"`)
}

func TestTemplates(t *testing.T) {
	f := oneMap(sheet("", "") + `<objectgroup>` + props("Loot.gold:int=1", "Lifetime.seconds:float=9", "Sprite.ySort:bool=true") + `
		<object id="1" template="../kit/chest.tx" x="10" y="20"/>
		<object id="2" name="big" template="../kit/chest.tx" width="8" height="8" rotation="0" gid="3">` + props("loot.GOLD:int=4") + `</object>
		<object id="3" name="ring" template="../kit/ring.tj" x="1"/></objectgroup>`).withPrefabs(`"box": {"components": {"Persistent": {}}}`)
	f["kit/chest.tx"] = `<template><tileset firstgid="1" source="kit.tsx"/>
		<object name="chest" type="box" gid="1" width="4" height="2" rotation="180">` + props("Loot.gold:int=3") + `</object></template>`
	f["kit/kit.tsx"] = `<tileset name="kit" tilewidth="4" tileheight="2"><tile id="0">` + props("Loot.gold:int=2", "Loot.tags=wood, old") + `<image source="chest.png"/></tile></tileset>`
	f["kit/chest.png"], f["kit/ring.tj"] = blank(4, 2), `{"type": "template", "object": {"ellipse": true, "width": 6, "height": 6}}`
	g := f.start(t)
	g.has("chest", `"Transform": {"x": 8, "y": 21, "rotation": 180}, "Sprite": {"image": "kit/chest.png", "ySort": true, "sortOffset": 1},
		"Loot": {"gold": 3, "tags": ["wood", "old"]}, "Lifetime": {"seconds": 9}, "Persistent": {}`)
	g.has("big", `"Transform": {"x": 4, "y": -4, "rotation": 0}, "Sprite": {"image": "art/sheet.png", "frame": 2}, "Loot": {"gold": 4}`)
	g.has("ring", `"Transform": {"x": 4, "y": 3}, "Collider": {"radius": 3}, "Loot": {"gold": 1}, "Sprite": null`)
}

func TestAnimatedTileObjects(t *testing.T) {
	g := oneMap(sheet("", `<tile id="0"><animation><frame tileid="2" duration="100"/><frame tileid="3" duration="300"/></animation></tile>`) +
		objects(`<object name="torch" gid="1"/>`)).start(t)
	for _, step := range [][2]int{{3, 2}, {6, 3}, {12, 3}, {6, 2}} {
		ok(t, g.Step(t.Context(), step[0]))
		g.has("torch", fmt.Sprintf(`"Sprite": {"frame": %d}`, step[1]))
	}
}

func TestProperties(t *testing.T) {
	f := oneMap(objects(`<object id="1" name="spot" x="5" y="6"/><object id="2" name="path" x="10" y="0" rotation="90"><polyline points="0,0 8,0"/></object>
		<object name="a" width="2" height="2">` + props("Health.points:float=2.5", "Persistent:bool=true", "solid:bool=true", "Loot.drop.at:object=1",
		"Shape.color:color=#80ff0000", "Patrol.points:object=2", "Collider.blockedBy=", "_note=for me", "health:int=3", "Helth.points:int=1") + `</object>
		<object name="b" width="2" height="2">` + props("Collider:bool=false", `Loot={"gold": 7, "tags": ["x,y"], "drop": {"at": [1, 2]}}`,
		"Backdrop.image:file=../art/sheet.png", `Text={"text": "[hi]", "color": "#11223344"}`) + `</object>
		<object name="c" width="2" height="2">` + props("Collider.shape=circle", "Collider.radius=9", "Trigger.onEnter.Transition.to:object=1",
		`Trigger.onExit.Damage=[{"amount": 1}, {"amount": 2}]`) + `</object>
		<object name="fence"><polyline points="0,0 8,0 8,8"/>` + props("solid:bool=true") + `</object>
		<object name="off">` + props("enabled:bool=false") + `</object>`))
	g := f.start(t)
	g.has("a", `"Health": {"points": 2.5}, "Persistent": {}, "Collider": {"width": 2, "solid": true, "blockedBy": []}, "Loot": {"drop": {"at": [5, 6]}},
		"Shape": {"color": "#ff000080"}, "Patrol": {"points": [[9, -1], [9, 7]]}, "Vars": {"health": 3, "_note": null}`)
	g.has("b", `"Collider": null, "Loot": {"gold": 7, "tags": ["x,y"], "drop": {"at": [1, 2]}}, "Backdrop": {"image": "art/sheet.png"},
		"Text": {"text": "[hi]", "color": "#11223344"}`)
	g.has("c", `"Collider": {"shape": "circle", "radius": 9, "width": null},
		"Trigger": {"onEnter": {"Transition": {"to": "spot"}}, "onExit": {"Damage": [{"amount": 1}, {"amount": 2}]}}`)
	g.has("fence", `"Collider": {"solid": true, "points": [[0, 0.5], [8, 0.5], [8, -0.5], [0, -0.5]]}`)
	if off := g.World.Find("off"); !g.World.Alive(off) || g.World.Active(off) {
		t.Error("the object should be there, and disabled")
	}
	says(t, g.warnings, `object "a": the property "Helth.points" is not carried over`, `no component is called "Helth"`, `"Health"`)
	if strings.Contains(g.warnings, "\n") {
		t.Errorf("want one warning:\n%s", g.warnings)
	}
}

func TestAPropertyThatNamesNoComponentIsOneOfVars(t *testing.T) {
	g := oneMap(sheet("", `<tile id="1">`+props("weight:int=9")+`<objectgroup><object width="4" height="4"/></objectgroup></tile>`) +
		`<objectgroup>` + props("speed:int=1", "Team=red") + `<object id="1"/><object name="rock" gid="2"/><object name="bat" type="bat">` +
		props("speed:float=2.5", "Angry:bool=true", "says={hello}", "glow:color=#80ff0000", "home:object=1", "foe:object=0", "Vars.nest:object=1", "Über=5",
			"max speed:int=3", "gone:object=99", "far:float=inf") + `</object></objectgroup>`).
		withPrefabs(`"bat": {"components": {"Vars": {"speed": 60}, "Velocity": {"x": "self.speed * 2"}}}`).start(t)
	g.has("bat", `"Velocity": {"x": 5}, "Vars": {"speed": 2.5, "team": "red", "angry": true, "says": "{hello}", "glow": "#ff000080",
		"home": "object#1", "nest": "object#1", "foe": null, "über": "5", "gone": null, "far": null}`)
	g.has("rock", `"Vars": {"weight": 9, "speed": 1}, "Collider": {"solid": true}`)
	says(t, g.warnings, `"max speed" is not carried over: a name in Vars`, `"gone" is not carried over: it refers to object 99`, `"inf" is not a number`)
}

func TestSolidNeedsAShape(t *testing.T) {
	on, off := props("solid:bool=true"), props("solid:bool=false")
	g := oneMap(sheet("", `<tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>`) + objects(
		`<object name="dot"><point/>`+on+`</object><object name="line"><polyline points="0,0 1,1"/>`+off+`</object>
		<object name="bush" gid="1">`+off+`</object><object name="crate" gid="1">`+on+`</object><object name="ghost" gid="2">`+off+`</object>`)).start(t)
	for _, name := range []string{"dot", "line", "bush"} {
		g.has(name, `"Collider": null`)
	}
	g.has("crate", `"Collider": {"width": 16, "solid": true}`)
	g.has("ghost", `"Collider": {"width": 4, "solid": null}`)
	says(t, g.warnings, `object "dot": the property "solid" is not carried over`)
}

func TestClassPropertiesInBothFormats(t *testing.T) {
	for format, text := range map[string]string{
		"xml": tmx("", objects(`<object id="4" name="spot"/><object name="door" width="1" height="1"><properties>
			<property name="on touch" type="class" propertytype="Trigger"><properties><property name="onEnter" type="class"><properties>
				<property name="Transition" type="class">`+props("to:object=4")+`</property><property name="CloseOverlay" type="bool" value="true"/>
			</properties></property></properties></property>
			<property name="Persistent" type="class" propertytype="Persistent"/>
			<property name="Shape" type="class">`+props("color:color=#ff102030")+`</property>
			<property name="Loot.tags" type="list"><item value="x"/><item>two
lines</item></property></properties></object>`)),
		"json": tmj(`{"type": "objectgroup", "objects": [{"id": 4, "name": "spot"}, {"name": "door", "width": 1, "height": 1, "properties": [
			{"name": "on touch", "type": "class", "propertytype": "Trigger", "value": {"onEnter": {"Transition": {"to": 4}, "CloseOverlay": true}}},
			{"name": "Persistent", "type": "class", "propertytype": "Persistent", "value": {}},
			{"name": "Shape", "type": "class", "value": {"color": "#ff102030"}},
			{"name": "Loot.tags", "type": "list", "value": [{"type": "string", "value": "x"}, {"type": "string", "value": "two\nlines"}]}]}]}`),
	} {
		t.Run(format, func(t *testing.T) {
			files{"maps/a.tmx": text}.start(t).has("door", `"Trigger": {"onEnter": {"Transition": {"to": "spot"}, "CloseOverlay": {}}},
				"Persistent": {}, "Shape": {"color": "#102030"}, "Loot": {"tags": ["x", "two\nlines"]}`)
		})
	}
}

func TestAFrameOfNoDurationHolds(t *testing.T) {
	g := oneMap(sheet("", `
		<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="0"/><frame tileid="3" duration="100"/></animation></tile>
		<tile id="1"><animation><frame tileid="3" duration="0"/><frame tileid="2" duration="100"/></animation></tile>`) +
		objects(`<object id="1" name="chest" gid="1"/><object id="2" name="still" gid="2"/>`)).start(t)
	g.has("chest", `"Sprite": {"frame": 1}`)
	for tick := range 60 {
		if g.World.Tick(); tick > 7 {
			g.has("chest", `"Sprite": {"frame": 2}`)
			g.has("still", `"Sprite": {"frame": 3}`)
		}
	}
}

func TestAMapsOwnPropertiesAreVars(t *testing.T) {
	oneMap(props("ParTime:int=90", "view.smooth:bool=true")).start(t).has("map", `"Vars": {"parTime": 90}`)
}
