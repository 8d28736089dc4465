package tiled_test

import (
	"strings"
	"testing"
)

func TestAFaultCountsOnlyInWhatTheMapUses(t *testing.T) {
	second := func(attrs, body string) string {
		return sheet("", "") + `<tileset firstgid="5" name="more" ` + attrs + `>` + body + `</tileset>`
	}
	const size, image = `tilewidth="16" tileheight="16"`, `<image source="../art/sheet.png"/>`
	for tilesets, want := range map[string]string{
		second(`source="gone.tsx"`, ""):                              "maps/gone.tsx: no such file",
		second(`source="a.tmx"`, ""):                                 "not a Tiled tileset",
		second(size, `<image source="gone.png"/>`):                   "maps/gone.png: no such file",
		second(size, `<image source="../../gone.png"/>`):             "outside the game's folder",
		second(size+` margin="-1"`, image):                           "margin is -1",
		second("", image):                                            "tilewidth is missing",
		second("", `<tile id="0"><image source="gone.png"/></tile>`): "maps/gone.png: no such file",
		second("", `<tile id="0" x="30" width="9">`+image+`</tile>`): "reaches outside its image",
		second(size, image+`<tile id="0"><animation><frame tileid="20" duration="1"/></animation></tile>`):        "shows tile 20",
		second(size, image+`<tile id="0"><animation><frame tileid="1" duration="-1"/></animation></tile>`):        "duration is -1",
		second(size, image+`<tile id="0"><objectgroup><object x="a" width="1" height="1"/></objectgroup></tile>`): "not a number",
		second(size, image+`<tile id="0"><objectgroup><object template="gone.tx"/></objectgroup></tile>`):         "gone.tx: no such file",
	} {
		// An empty layer lists every sheet that can be used.
		unused := oneMap(tilesets + csv("G", "1,1,1,1") + csv("Empty", "0,0,0,0")).check(t)
		if got := unused.Warnings.Error(); len(unused.Faults) > 0 || !strings.Contains(got, want) || !strings.Contains(got, "does not use") {
			t.Errorf("%s\ngave faults: %v\nand warnings: %s\nwant the warning: %s", tilesets, unused.Faults, got, want)
		}
		for _, user := range []string{csv("G", "1,5,1,1"), objects(`<object gid="5"/>`)} {
			says(t, oneMap(tilesets+user).check(t).Faults.Error(), want)
		}
	}
}

func TestAFrameNeedsOnlyItsPicture(t *testing.T) {
	animated := func(id, shown string) string {
		return `<tile id="` + id + `"><animation><frame tileid="` + shown + `" duration="1"/></animation></tile>`
	}
	report := oneMap(sheet("", animated("0", "1")+animated("1", "20")) + csv("G", "1,1,1,1")).check(t)
	ok(t, report.Err())
	says(t, report.Warnings.Error(), "tile 1: the map does not use this tile")
}
