package tiled_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/flintecs/flint/scenes"
)

func TestFaultsNameTheFileAndThePart(t *testing.T) {
	ground, set := csv("Ground", "1,1,1,1"), sheet("", "")
	turned := func(orientation string) string { return strings.Replace(tmx("", ""), "orthogonal", orientation, 1) }
	door := func(list ...string) string {
		return tmx("", objects("\n"+`<object id="7" name="door" width="1" height="1">`+props(list...)+`</object>`))
	}
	for _, c := range []struct{ text, want string }{
		{turned("oblique"), `2:1: orientation is "oblique"; it must be orthogonal, isometric, staggered or hexagonal`},
		{turned(`staggered" staggeraxis="z`), `staggeraxis is "z"; it must be y or x`},
		{turned(`hexagonal" hexsidelength="17`), `hexsidelength is 17, which does not fit`},
		{"", "the file is empty"},
		{"<!DOCTYPE html><html>", "HTML"},
		{set, "not a Tiled map: it starts with <tileset>"},
		{`{"entities": []}`, `not a Tiled map: it has no "layers"`},
		{tmx("", set)[:150], "ends too soon"},
		{tmx("", objects("<object name=\"\xe9\"/>")), "save the file as UTF-8"},
		{tmx("", strings.Repeat("<group>", 70)), "limit of 64 levels"},
		{tmx("", strings.Repeat("<a/>", 2_000_000)), "limit of 2,000,000 elements"},
		{tmx("", "<a "+strings.Repeat(`b="" `, 70_000)+"/>"), "limit of 65,536 attributes"},
		{strings.Replace(tmx("", ""), `tilewidth="16"`, "", 1), "tilewidth is missing"},
		{tmx("", `<tileset firstgid="1" source="gone.tsx"/>`+ground), `layer "Ground": the tileset maps/gone.tsx: no such file`},
		{tmx("", strings.Replace(set, "sheet.png", "shet.png", 1)+ground), `layer "Ground": tileset "sheet": the image art/shet.png: no such file; did you mean`},
		{tmx("", strings.Replace(set, "../art", "../../art", 1)+ground), `outside the game's folder`},
		{tmx("", strings.Replace(set, "../art", `C:\art`, 1)+ground), `outside the game's folder`},
		{tmx("", `<tileset firstgid="1" name="c"><tile id="0"><image source="no.png"/></tile></tileset>`+objects(`<object id="3" gid="1"/>`)),
			`layer "Things", object 3: tileset "c", tile 0: the image maps/no.png: no such file`},
		{tmx("", `<imagelayer name="Sky"><image source="a.tmx"/></imagelayer>`), `layer "Sky": the image maps/a.tmx: not a PNG`},
		{tmx("", objects(`<object id="3" template="gone.tx"/>`)), `layer "Things", object 3: the template maps/gone.tx: no such file`},
		{tmx("", set+`<group name="G">`+csv("Ground", "1,1,1,5")+`</group>`), `layer "G/Ground": tile 5, at column 1 of row 1, is out of range`},
		{tmx("", ground), `layer "Ground": tile 1, at column 0 of row 0, is out of range`},
		{tmx("", set+objects(`<object id="3" name="x" gid="9"/>`)), `object 3 "x": tile 9 is out of range`},
		{tmx("", sheet("", `<tile id="0"><animation><frame tileid="9" duration="1"/></animation></tile>`)+ground), `tile 0: its animation shows tile 9`},
		{tmx("", set+csv("Ground", "1,1,1")), `layer "Ground": its data has 3 tiles, but 2 by 2 makes 4`},
		{tmx("", set+base64Layer("", make([]uint32, 5))), `layer "Ground": its data has 5 tiles`},
		{tmx("", set+base64Layer("zstd", make([]uint32, 3))), `layer "Ground": its data has 3 tiles`},
		{tmx("", set+base64Layer("zstd", make([]uint32, 5))), `layer "Ground": its data inflates past`},
		{tmx("", set+base64Layer("lzma", nil)+base64Layer("lzma", []uint32{1})), `"lzma"`},
		{tmx("", set+strings.Replace(base64Layer("zlib", make([]uint32, 4)), "zlib", "gzip", 1)), `layer "Ground": its gzip data is damaged`},
		{tmx("", set+csv("Ground", "1,x,1,1")), `layer "Ground": "x", which is value 2`},
		{tmj(`{"type": "tilelayer", "name": "Ground", "data": [1]}`), `3:12: layer "Ground": its data has 1 tiles`},
		{tmj(`{"type": "tilelayer", "name": "Ground", "data": [1.5]}`), `layer "Ground": "1.5" is not a tile's number`},
		{tmj(`{"type": "objectgroup", "objects": 3}`), `objects: expected a list`},
		{tmx(`infinite="1"`, set+`<layer name="G"><data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1</chunk></data></layer>`), `layer "G", chunk at -2, 0: its data has 1`},
		{tmx("", `<layer name="G" width="100000" height="100000"/>`), `layer "G": 100000 by 100000 cells is more than the limit of 16777216`},
		{tmx("", objects(`<object id="3" x="1,5"/>`)), `object 3: x is "1,5", which is not a number`},
		{tmx("", objects(`<object id="3" x="1e99"/>`)), `limit of 10,000,000`},
		{door("Loot.owner:object=9"), `object 7 "door": Loot.owner refers to object 9, which is not in the map`},
		{door("Loot={oops"), `object 7 "door": Loot: the text starts like JSON`},
		// These are found in the scene, and traced back.
		{door("Health.pionts:int=1"), `4:1: layer "Things", object 7 "door": Health.pionts: unknown key "pionts"`},
		{door("Loot.gold=lots"), `object 7 "door": Loot.gold: "lots" is no entity, and no counter`},
		{door("Trigger.onEnter.LoadScene.scene=hal"), `object 7 "door": Trigger.onEnter.LoadScene.scene: unknown scene "hal"`},
		{door("Damage.amount:int=1"), `object 7 "door": Damage: Damage is a single-fire component`},
		{tmx("", props("view.width:int=0")), `maps/a.tmx: view.width: `},
	} {
		got := files{"maps/a.tmx": c.text}.check(t).Faults.Error()
		if !strings.HasPrefix(got, "maps/a.tmx") || !strings.Contains(got, c.want) || strings.Contains(got, "entities[") {
			t.Errorf("%s\ngave: %s\nwant: %s", c.text, got, c.want)
		}
	}
}

func TestWarningsNameWhatIsLeftOut(t *testing.T) {
	report := files{"maps/a.tmx": tmx(`class="level"`, props("Health.points:int=1")+
		sheet(`tilerendersize="grid" columns="3"`, props("author=me")+`<tile id="0" type="lava">`+props("Health.points:int=1")+`</tile>`)+
		`<group>`+props("floor:int=2")+`<layer name="Glow" mode="add"><data encoding="csv">1,1,1,1</data></layer></group><fog/>`+
		objects(`<object id="2" name="flat" width="5"/><object id="3">`+props("Persistent:bool=true")+`</object>`))}.check(t)
	ok(t, report.Err())
	says(t, report.Warnings.Error(), `class "level"`, `the map: the property "Health.points"`, `"author"`, `class "lava"`, `tile 0: the property "Health.points"`, `"floor"`,
		`layer "Glow": the blend mode "add"`, `"fog" is unknown`, `2 columns, not 3`, `object 2 "flat": a shape with no area`,
		`layer "Things", object 3: this Persistent entity has no name`)
}

// FuzzMap requires that any file gives either a scene or faults, and that no fault points into generated JSON.
func FuzzMap(f *testing.F) {
	set := sheet(`objectalignment="top"`, `<tile id="0" type="p"><objectgroup><object width="4" height="2" rotation="9"><ellipse/></object></objectgroup>
		<animation><frame tileid="1" duration="70"/></animation></tile>`)
	f.Add(tmx("", set+csv("G", "1,2,3,0")+objects(`<object id="1" gid="2684354561" template="t.tx">`+props("Loot.owner:object=1", `Trigger={"onEnter": {}}`)+`</object>`)))
	f.Add(tmx(`infinite="1"`, set+`<group opacity="0.5"><layer><data encoding="csv"><chunk x="-2" y="0" width="1" height="2">1,2</chunk></data></layer></group>`))
	f.Add(tmx("", objects(`<object><polygon points="0,0 1,0 1,1"/></object><object><text>x</text></object>`)+`<imagelayer><image source="../art/sheet.png" trans="ff0000"/></imagelayer>`))
	f.Add(tmj(`{"type": "tilelayer", "data": [1, 2, 3, 4]}, {"type": "objectgroup", "objects": [{"polyline": [{"x": 0, "y": 1}],
		"properties": [{"name": "Loot", "type": "class", "value": {"tags": ["a"]}}]}]}`))
	f.Add(turned("hexagonal", `hexsidelength="4" staggeraxis="x"`, set+csv("G", "1,536870913,3,0"))["maps/a.tmx"])
	f.Add(turned("isometric", "", set+csv("G", "1,2,3,0")+objects(`<object width="3" height="2"><ellipse/></object>`))["maps/a.tmx"])
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		f.Add(tmx("", set+base64Layer(compression, []uint32{1, 2, 3, 4})))
	}
	f.Fuzz(func(t *testing.T, text string) {
		game := files{"maps/a.tmx": text, "maps/t.tx": `<template><object name="t" width="3" height="3"/></template>`}.withPrefabs(`"p": {}`)
		if _, err := game.source().Fetch(t.Context(), "maps/a.tmx"); err != nil {
			if !errors.As(err, new(scenes.Faults)) {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		for _, fault := range game.check(t).Faults {
			if strings.HasPrefix(fault.Path, "entities") || fault.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
				t.Fatalf("%v", fault)
			}
		}
	})
}
