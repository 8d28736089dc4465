package tiled_test

import (
	"strings"
	"testing"
)

// crossing has a hero walk along the top row of a layer.
func crossing(tiles, layer string) files {
	return oneMap(sheet("", tiles) + layer + objects(`<object id="1" name="hero" type="hero" x="-10" y="8"><point/></object>`)).withPrefabs(
		`"hero": {"components": {"Collider": {"shape": "circle", "radius": 2}, "Velocity": {"x": 60}, "Health": {"points": 100, "max": 100}}}`)
}

func TestTriggersCanBePainted(t *testing.T) {
	hurts := props("Trigger.onEnter.Damage.amount:int=7")
	shape := func(attrs, body string) string { return `<object ` + attrs + `>` + body + `</object>` }
	for name, c := range map[string]struct{ tiles, layer, want string }{
		"tiles that say the same are one zone": {`<tile id="0">` + hurts + `</tile><tile id="1">` + hurts + `</tile>`, csv("G", "1,2,0,0"), `"Health": {"points": 93}`},
		"a layer's tiles":                      {"", strings.Replace(csv("G", "1,2,0,0"), ">", ">"+hurts, 1), `"Health": {"points": 93}`},
		"in a solid layer": {`<tile id="0">` + hurts + `</tile>`, strings.Replace(csv("G", "1,2,0,0"), ">", ">"+props("solid:bool=true"), 1),
			`"Health": {"points": 93}, "Transform": {"x": 14}`},
		"only its shape": {`<tile id="0">` + hurts + `<objectgroup>` + shape(`y="12" width="16" height="4"`, "") + `</objectgroup></tile>`, csv("G", "1,1,0,0"),
			`"Health": {"points": 100}, "Transform": {"x": 50}`},
		"one shape of two": {`<tile id="0"><objectgroup>` + shape(`width="8" height="16"`, hurts) + shape(`x="8" width="8" height="16"`, "") + `</objectgroup></tile>`,
			csv("G", "1,0,0,0"), `"Health": {"points": 93}, "Transform": {"x": 6}`},
		"coins":                 {`<tile id="0">` + props("Trigger.onEnter.Damage.amount:int=7", "Trigger.self.SetTile:bool=true") + `</tile>`, csv("G", "1,1,0,0"), `"Health": {"points": 86}`},
		"a door of another map": {`<tile id="3">` + props("Trigger.onEnter.LoadScene.scene=elsewhere") + `</tile>`, csv("G", "1,1,0,0"), `"Health": {"points": 100}`},
	} {
		t.Run(name, func(t *testing.T) {
			g := crossing(c.tiles, c.layer).start(t)
			for range 60 {
				g.World.Tick()
			}
			if g.has("hero", c.want); g.warnings != "" {
				t.Error(g.warnings)
			}
		})
	}
}

func TestAFaultInATilesTriggerNamesTheTile(t *testing.T) {
	says(t, crossing(`<tile id="2">`+props("Trigger.onEnter.LoadScene.scene=hal")+`</tile>`, csv("G", "3,0,0,0")).check(t).Faults.Error(),
		`layer "G"`, "sheet tile 2", `unknown scene "hal"`)
	says(t, crossing(`<tile id="2">`+props("Trigger.onEnter.Damage.amount:int=1", "solid:bool=true")+`</tile>`, csv("G", "3,0,0,0")).check(t).Warnings.Error(),
		"tile 2: a solid tile keeps bodies out of its Trigger")
}
