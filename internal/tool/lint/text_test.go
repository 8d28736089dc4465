package lint_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/testkit/testfont"
	"github.com/flintecs/flint/internal/tool/lint"
	"github.com/flintecs/flint/scenes"
)

func TestFaultsAndWarningsOfText(t *testing.T) {
	doubtful := testfont.TTF()
	testfont.Table(doubtful, "hmtx")[9]++
	given := map[string]string{
		"game.json": `{"start": "a", "scenes": {"a": "a.json"}, "strings": {"en": "en.json", "pt": "pt.json", "pt-BR": "br.json"},
			"config": {"counters": {"coins": {}}, "view": {"fonts": {"own": {"file": "own.ttf"}}}}}`,
		"a.json": `{"entities": [{"name": "hero", "components": {"Vars": {"luck": 1}, "Health": {}, "Text": {"key": "menu.play"},
			"Timer": {"seconds": 1, "fire": {"Set": {"self.Text.key": "purse"}}}}}]}`,
		"en.json": `{"menu": {"play": "Play"}, "purse": "{coins} {luck} {hero.luck} {hero.Health.points}"}`,
		"pt.json": `{"menu.play": "Jogar", "purse": "{coins}"}`,
		"br.json": `{}`,
		"own.ttf": string(testfont.TTF()),
	}
	for _, c := range []struct{ file, old, new, fault, warning string }{
		{file: "a.json"},
		{"pt.json", `, "purse": "{coins}"`, "", "", `pt.json:1:1: the language "pt" lacks "purse"`},
		{"br.json", "{}", `{"bye": "Tchau"}`, "", `the language "en" lacks "bye"`},
		{"pt.json", "{coins}", "{moedas}", "", "pt.json:1:24: purse: {moedas} is neither a counter nor"},
		{"en.json", "{luck}", "{lukc}", "", `did you mean "luck"?`},
		{"en.json", "{hero.luck}", "{her.luck}", "", `no scene has an entity called "her"`},
		{"en.json", "Health.points", "Health.pints", "", `did you mean "points"?`},
		{"pt.json", "Jogar", "", "", "this is empty"},
		{"pt.json", "Jogar", "Jogar {0}", "", `this needs 1 of the values under "show"`},
		{"a.json", `"key": "menu.play"`, `"outlineWidth": 2`, "", "the outline has no colour"},
		{"own.ttf", given["own.ttf"], string(doubtful), "", `fonts.own.file: own.ttf: the checksum of its "hmtx" table is wrong`},

		{"a.json", "menu.play", "menu.pay", `Text.key: no string table has the key "menu.pay"; did you mean "menu.play"?`, ""},
		{"a.json", `"purse"`, `"prse"`, `Set["self.Text.key"]: no string table has the key "prse"`, ""},
		{"a.json", `"purse"`, `"line{coins}"`, "", ""},
		{"pt.json", `"Jogar"`, "7", "expected text, found a number", ""},
		{"en.json", `"purse"`, `"menu.play"`, "twice", ""},
		{"game.json", `"pt":`, `"Portuguese":`, `"Portuguese" is no language tag`, ""},
		{"game.json", "br.json", "gone.json", "gone.json: no such file", ""},
		{"game.json", "own.ttf", "gone.woff2", "fonts.own.file: gone.woff2: no such file", ""},
		{"game.json", "own.ttf", "gone.fnt", "fonts.own.file: gone.fnt: no such file", ""},
		{"own.ttf", given["own.ttf"][9000:], "", "fonts.own.file: own.ttf: the font is damaged: it is cut short", ""},
	} {
		files := fstest.MapFS{}
		for name, text := range given {
			if name == c.file {
				text = strings.Replace(text, c.old, c.new, 1)
			}
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
		report := lint.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromFS(files), "")
		for want, got := range map[*string]scenes.Faults{&c.fault: report.Faults, &c.warning: report.Warnings} {
			if !strings.Contains(got.Error(), *want) || *want == "" && len(got) > 0 {
				t.Errorf("%s with %.20q: got %q, want %q", c.file, c.new, got.Error(), *want)
			}
		}
	}
}
