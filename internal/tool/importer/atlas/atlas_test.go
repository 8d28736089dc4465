package atlas_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/testkit/testsheet"
)

const (
	plain = `"frame": {"x": 0, "y": 0, "w": 1, "h": 2}`
	// turned is RGB over YCM, a quarter turn clockwise, within a picture of 5 by 3.
	turned = `"frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
		"spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 3}`
	meta = `"meta": {"image": "page.png", "scale": "1"`
)

func files(json string) testsheet.Files {
	return testsheet.Files{
		"art/a.json": []byte(json), "art/page.png": testart.PNG("WYR", "KCG", ".MB"),
		"art/b.json": []byte(`{"frames": {"b": {` + turned + `}}, ` + meta + `, "related_multi_packs": ["a.json"]}}`),
	}
}

func TestEachLayoutGivesTheSourcePictures(t *testing.T) {
	a, b := `{"filename": "a", `+plain+`}`, `{"filename": "b", `+turned+`}`
	for name, json := range map[string]string{
		"hash":          `{"frames": {"a": {` + plain + `}, "b": {` + turned + `}}, ` + meta + `}}`,
		"array":         `{"frames": [` + a + `,` + b + `], ` + meta + `}}`,
		"textures":      `{"textures": [{"image": "page.png", "frames": [` + a + `]}, {"image": "page.png", "scale": 1, "frames": [` + b + `]}]}`,
		"related":       `{"frames": [` + a + `], ` + meta + `, "related_multi_packs": ["b.json"]}}`,
		"artist's path": `{"frames": [` + a + `,` + b + `], "meta": {"image": "C:\\art\\page.png"}}`,
	} {
		s := files(json).Must(t, "art/a.json")
		got := testsheet.Letters(s.Untrimmed(s.Find("a", 0))) + "|" + testsheet.Letters(s.Untrimmed(s.Find("b", 0)))
		if got != "W K|..... ..RGB ..YCM" || s.Names["b"] != 1 || len(s.Clips) != 0 {
			t.Errorf("%s: got %s, %+v", name, got, s.Index)
		}
	}
}

func TestClipsPivotsAndNineSlices(t *testing.T) {
	s := files(`{"frames": {"z": {`+plain+`, "duration": 70, "pivot": {"x": 0, "y": 1}},
		"y": {`+turned+`, "duration": 30, "borders": {"left": 1, "top": 1, "right": 2, "bottom": 0}}}, "animations": {"list": ["y", "y", "z"]}, `+meta+`,
		"frameTags": [{"name": "back", "from": 0, "to": 1, "direction": "reverse", "repeat": "2"}],
		"slices": [{"name": "s", "keys": [{"frame": 1, "bounds": {"x": 2, "y": 1, "w": 3, "h": 1}, "center": {"x": 1, "y": 0, "w": 1, "h": 1}}]}]}}`).Must(t, "art/a.json")
	got := fmt.Sprint(s.Clips, s.Frames[0].Milliseconds, s.Frames[0].Pivot, s.Frames[1].Center, s.NineSlices, testsheet.Letters(s.Untrimmed(s.Find("s", 0))))
	if got != "map[back:{[1 0 1 0] true} list:{[1 1 0] false}] 70 [-0.5 1] (1,1)-(3,3) [1 2]RGB" {
		t.Error(got)
	}
}

func TestFramesThatFillAPageGoOnToTheNext(t *testing.T) {
	// One frame is as wide as a page, and the other as tall.
	page := image.NewNRGBA(image.Rect(0, 0, sheet.MaxSide, 2))
	for _, y := range []int{0, 1} {
		page.SetNRGBA(0, y, testart.Color("RG"[y]))
		page.SetNRGBA(sheet.MaxSide-1, y, testart.Color('B'))
	}
	var file bytes.Buffer
	if err := png.Encode(&file, page); err != nil {
		t.Fatal(err)
	}
	f := files(`{"frames": [{"frame": {"x": 0, "y": 0, "w": 4096, "h": 1}}, {"frame": {"x": 0, "y": 1, "w": 1, "h": 4096}, "rotated": true}], ` + meta + `}}`)
	f["art/page.png"] = file.Bytes()
	s := f.Built(t, "art/a.json").Must(t, "art/a.json")
	ends := func(frame int) string {
		return strings.NewReplacer(".", "", " ", "").Replace(testsheet.Letters(s.Untrimmed(&s.Frames[frame])))
	}
	if further := sheet.FurtherPixels(f[sheet.FileOf("art/a.json")]); len(s.Pages) != 2 || ends(0) != "RB" || ends(1) != "BG" || further != 4096 {
		t.Errorf("%d pages, %s and %s, %d further pixels", len(s.Pages), ends(0), ends(1), further)
	}
}

func TestFaultsAndWarningsHaveTheirPlace(t *testing.T) {
	one := func(frame, more string) string { return `{"frames": {"a": {` + frame + `}}, ` + meta + more + `}}` }
	for _, c := range [][]string{
		{`{"frames": `, "art/a.json:1:"},
		{`[]`, "not a sheet"},
		{`{"frames": [], ` + meta + `}}`, "no frames"},
		{`{"frames": {}}`, `"meta" is missing`},
		{`{"frames": [7], ` + meta + `}}`, "frames[0]", "expected an object"},
		{`{"frames": {}, "meta": {"image": "pgae.png"}}`, "meta.image", "page.png"},
		{`{"frames": {}, "meta": {"image": "b.json"}}`, "meta.image", "not a PNG"},
		{`{"frames": {}, "meta": {"image": "../../out.png"}}`, "meta.image", "outside the game"},
		{one(`"frame": {"x": 2, "y": 0, "w": 2, "h": 2}`, ""), "art/a.json:1:19: frames.a.frame", "3 by 3"},
		{one(`"frame": {"x": 0.5, "y": 0, "w": 2}`, ""), "frames.a.frame.x", "whole number"},
		{one(plain+`, "sourceSize": {"w": 9000, "h": 2}`, ""), "frames.a", "9000 by 2"},
		{one(plain+`, "scale9Borders": {"x": 1, "y": 0, "w": 1, "h": 1}`, ""), "scale9Borders", "no middle"},
		{one(plain, `, "frameTags": [{"name": "t", "from": 0, "to": 1}]`), "meta.frameTags[0]", "0 to 0"},
		{one(plain, `, "frameTags": [{"name": "t", "from": 0, "to": 0, "direction": "pingpog"}]`), `did you mean "pingpong"`},
		{one(plain, `, "related_multi_packs": ["gone.json"]`), "related_multi_packs[0]", "gone.json"},
		{one(plain, `}, "animations": {"walk": ["b"]`), "animations.walk[0]", `unknown frame "b"`},
		{one(plain, `, "size": {"w": 8, "h": 8}`), "warning", "meta.size", "3 by 3"},
		{one(plain+`, "sourceSize": {"w": 1, "h": 1}`, ""), "warning", "cut to fit"},
		{strings.Replace(one(plain, ""), `"1"`, `"0.5"`, 1), "warning", "meta.scale"},
	} {
		_, warnings, err := files(c[0]).Read(t, "art/a.json")
		got := fmt.Sprint(err)
		if err == nil {
			got = "warning: " + warnings.Error()
		}
		if slices.ContainsFunc(c[1:], func(word string) bool { return !strings.Contains(got, word) }) || (err == nil) != (c[1] == "warning") {
			t.Errorf("%s: want %q, got: %s", c[0], c[1:], got)
		}
	}
}
