package view_test

import (
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/testkit/testsheet"
	"github.com/flintecs/flint/spatial"
	"github.com/flintecs/flint/view"
)

func sheetGame(t *testing.T, entities string) onescene.Game {
	hero := testart.Aseprite{Width: 4, Height: 6, Frames: []testart.Frame{
		{Milliseconds: 50, Chunks: [][]byte{
			testart.Tag("walk", 0, 2, 2, 0), testart.Tag("hit", 1, 2, 1, 1),
			testart.Slice("left", 1, 0, 0, 3, 3, 1, 1, 1, 1), testart.Slice("right", 1, 1, 0, 3, 3, 1, 1, 1, 1),
		}},
		{Milliseconds: 25}, {Milliseconds: 75},
	}}
	files := testsheet.Files(art())
	files["hero.aseprite"], files["grid.ase"] = hero.Bytes(), testart.Aseprite{Width: 4, Height: 2, Frames: make([]testart.Frame, 1)}.Bytes()
	files["things.json"] = []byte(`{"meta": {"image": "sheet.png"}, "frames": {"coin": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}},
		"key": {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}, "sourceSize": {"w": 10, "h": 20}}}}`)
	return onescene.Game{Scenes: onescene.Main(entities), Art: files.Built(t, "hero.aseprite", "things.json", "grid.ase", "hero.aseprite#left")}
}

func TestTagsAreClips(t *testing.T) {
	for animator, want := range map[string]string{
		`"play": "walk"`: "000112222110001",
		`"play": "hit"`:  "22222111(hit)1",
		`"play": "walk", "clips": {"walk": {"fps": 30}}`:        "0011221100",
		`"play": "hit", "clips": {"hit": {"next": "walk"}}`:     "22222100(hit)01",
		`"play": "walk", "clips": {"walk": {"frames": [2, 0]}}`: "22222000",
	} {
		g := sheetGame(t, `{"name": "it", "components": {"Sprite": {"image": "hero.aseprite", "name": "left"}, "Animator": {`+animator+`}}}`).Start(t)
		got := film(g, len(strings.Replace(want, "(hit)", "", 1)))
		if name := onescene.Get[view.Sprite](g, "it").Name; got != want || name != "" {
			t.Errorf("%s: got %s and the name %q, want %s", animator, got, name, want)
		}
	}
}

func TestATagIsPlayedByNameAndMissedInAnotherSheet(t *testing.T) {
	g := sheetGame(t, `{"name": "it", "components": {"Sprite": {"image": "hero.aseprite"}, "Animator": {}}}, {"components": {"Sprite": {"image": "things.json"}}}`).Start(t)
	play(g, "walk")
	if got := film(g, 6); !strings.HasSuffix(got, "2") {
		t.Error(got)
	}
	onescene.Get[view.Sprite](g, "it").Image = "things.json"
	if g.Run(30); len(g.Reports) != 1 || !strings.Contains(g.Reports[0].Error(), `unknown animation "walk"`) {
		t.Error(g.Reports)
	}
	g.Reports = nil
}

func TestAClipListsFramesByName(t *testing.T) {
	g := sheetGame(t, `{"name": "it", "components": {"Sprite": {"image": "things.json"},
		"Animator": {"play": "a", "clips": {"a": {"names": ["key", "coin"], "fps": 30}}}}}`).Start(t)
	got := ""
	g.AfterTick = func() { got += onescene.Get[view.Sprite](g, "it").Name + " " }
	if g.Run(5); got != "key key coin coin key " {
		t.Error(got)
	}
}

func TestALayoutTakesTheSizeOfTheSourcePicture(t *testing.T) {
	g := sheetGame(t, `{"name": "list", "components": {"Transform": {}, "Layout": {"direction": "row", "gap": 0, "padding": 0}}, "children": [
		{"name": "a", "components": {"Transform": {}, "Sprite": {"image": "things.json", "name": "key"}}},
		{"name": "b", "components": {"Transform": {}, "Sprite": {"image": "hero.aseprite", "frame": 2}}},
		{"name": "c", "components": {"Transform": {}, "Sprite": {"image": "grid.ase", "frameWidth": 2, "frame": 1}}}]}`).Start(t)
	g.Run(1)
	x := func(name string) float64 { return onescene.Get[spatial.Transform](g, "list/"+name).X }
	if x("b")-x("a") != 7 || x("c")-x("b") != 3 {
		t.Error(x("a"), x("b"), x("c"))
	}
}

func TestBadUseOfASheetFailsTheLoad(t *testing.T) {
	const hero, things = `"Sprite": {"image": "hero.aseprite"}, `, `"Sprite": {"image": "things.json"}, `
	for _, c := range [][]string{
		{`"Sprite": {"image": "things.json", "name": "con"}`, "Sprite.name", `did you mean "coin"`},
		{`"Sprite": {"image": "sheet.png", "name": "coin"}`, "Sprite.name", "no named frames"},
		{`"Sprite": {"image": "hero.aseprite", "frame": 3}`, "Sprite.frame", "frames 0 to 2"},
		{`"Sprite": {"image": "hero.aseprite", "frameWidth": 2}`, "Sprite.image", `leave out "frameWidth"`},
		{hero + `"Animator": {"play": "wlak"}`, "Animator.play", `did you mean "walk"`},
		{hero + `"Animator": {"clips": {"wlak": {"once": true}}}`, "clips.wlak.frames", `did you mean "walk"`},
		{hero + `"Animator": {}, "AnimateByVelocity": {"walk": "walk", "idle": "rest"}`, "AnimateByVelocity.idle", `"rest"`},
		{things + `"Animator": {"clips": {"a": {"names": ["key", "con"]}}}`, "clips.a.names[1]", `did you mean "coin"`},
		{things + `"Animator": {"clips": {"a": {"names": ["key"], "frames": [0]}}}`, "clips.a.names", "not both"},
		{`"Panel": {"image": "hero.aseprite", "width": 9, "height": 9}`, "Panel.image", `"hero.aseprite#left"`},
		{`"Panel": {"image": "hero.aseprite#left", "border": 2, "width": 9, "height": 9}`, "Panel.border", "3 by 3"},
	} {
		sheetGame(t, `{"components": {`+c[0]+`}}`).Refused(t, append(c[1:], "main.json:1:")...)
	}
}
