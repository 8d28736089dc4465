package scenes_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/flintecs/flint/scenes"
)

const cleanScene = `{
  "format": 1,
  "entities": [
    {"name": "héros 🙂", "components": {
      "Transform": {"x": 12, "y": 0},
      "Health": {"points": 3},
      "Picture": {"image": "art/a.png"},
      "Shape": {"kind": "circle", "radius": 4}
    }}
  ]
}
`

func edited(old, replacement string) string {
	if !strings.Contains(cleanScene, old) {
		panic("the clean scene has no " + old)
	}
	return strings.ReplaceAll(cleanScene, old, replacement)
}

func withArt(scene string) files { return files{"main.json": scene, "art/a.png": "IMG a"} }

func inUTF16(order binary.AppendByteOrder, text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func spellings() map[string]string {
	return map[string]string{
		"byte-order mark":          "\ufeff" + cleanScene,
		"UTF-16 LE":                inUTF16(binary.LittleEndian, "\ufeff"+cleanScene),
		"UTF-16 BE":                inUTF16(binary.BigEndian, "\ufeff"+cleanScene),
		"UTF-16 LE, no mark":       inUTF16(binary.LittleEndian, cleanScene),
		"UTF-16 BE, no mark":       inUTF16(binary.BigEndian, cleanScene),
		"CRLF":                     edited("\n", "\r\n"),
		"CR, with a comment":       edited("\n", " // so\r"),
		"comments":                 edited(`"entities"`, "// the cast\n /* of * one */ \"entities\"") + "// end",
		"Latin-1 in a comment":     "// h\xe9ros\n" + cleanScene,
		"no-break spaces":          edited("  ", "\u00a0\u00a0"),
		"trailing commas":          strings.Replace(edited(`4}`, `4,},`), "}}\n", "},},\n", 1),
		"$schema":                  edited(`"format": 1`, `"$schema": "x.json"`),
		"key case":                 edited(`"entities"`, `"ENTITIES"`),
		"component and field case": edited(`"Health": {"points"`, `"health": {"Points"`),
		"word case":                edited(`"circle"`, `"Circle"`),
		"3.0":                      edited(`3}`, `3.0}`),
		"0.3e1":                    edited(`3}`, `0.3e1}`),
		"quoted numbers":           strings.Replace(edited(`12`, `" 12 "`), `1,`, `"1",`, 1),
		"backslashes":              edited(`art/a.png`, `.\\art\\a.png`),
		"escapes":                  edited(`héros 🙂`, `h\u00e9ros \ud83d\ude42`),
	}
}

func TestOrdinarySpellingsReadLikeTheCleanFile(t *testing.T) {
	want := play(t, withArt(cleanScene))
	equal(t, "x", want.place("héros 🙂").X, 12)
	for name, text := range spellings() {
		t.Run(name, func(t *testing.T) {
			got := play(t, withArt(text))
			equal(t, "components", got.components("héros 🙂"), want.components("héros 🙂"))
			equal(t, "hash", got.Hash(), want.Hash())
		})
	}
}

func brokenFiles() map[string][2]string {
	return map[string][2]string{
		"empty":               {" \n", "main.json:1:1: the file is empty"},
		"HTML":                {"\n<!doctype html>", "main.json:2:1: got HTML"},
		"cut short":           {`{"entities": [`, "main.json:1:15: the file ends too early"},
		"missing comma":       {edited(`12,`, `12`), `main.json:5:29: expected ',' or '}', found '"'`},
		"two commas":          {edited(`12,`, `12,,`), "main.json:5:29: expected a key"},
		"single quotes":       {edited(`"circle"`, `'circle'`), "straight double quotes"},
		"bare NaN":            {edited(`12`, `NaN`), "main.json:5:26: expected a value, found NaN"},
		"leading zero":        {edited(`12`, `012`), "found 012"},
		"open comment":        {cleanScene + "/* so", "main.json:12:1: this comment is never closed"},
		"two documents":       {cleanScene + "{}", "main.json:12:1: expected the end of the file"},
		"invalid UTF-8":       {edited("é", "\xe9"), "main.json:4:16: the text is not valid UTF-8"},
		"half a UTF-16 unit":  {inUTF16(binary.LittleEndian, cleanScene) + "x", "half a character"},
		"lone surrogate":      {edited("é", `\ud83d`), "main.json:4:16: not a valid escape"},
		"single backslash":    {edited(`art/a`, `art\a`), "use / in a path"},
		"UTF-32":              {"\xff\xfe\x00\x00{\x00\x00\x00", "UTF-32"},
		"Markdown":            {"```json\n" + cleanScene, "a Markdown code fence"},
		"a list":              {"[]", "main.json:1:1: expected an object, found a list"},
		"no entities":         {"{}", "main.json:1:1: entities: is required"},
		"newer format":        {edited(`"format": 1`, `"format": 99, "novel": 1`), "main.json:2:3: format: format 99 is newer"},
		"format 0":            {edited(`"format": 1`, `"format": 0`), "there is no format 0"},
		"repeated key":        {edited(`"y": 0`, `"x": 0`), `main.json:5:30: entities[0].components.Transform.x: the key "x" is given twice`},
		"repeated, by case":   {edited(`"y": 0`, `"X": 0`), `the key "X" is given twice`},
		"repeated component":  {edited(`"Health": {"points": 3}`, `"transform": {}`), `main.json:6:7: entities[0].components.transform: the key`},
		"repeated at the top": {edited(`"format": 1`, `"Entities": []`), `main.json:3:3: entities: the key "entities" is given twice`},
		"repeated in a map":   {edited(`.png"`, `.png", "clips": {"a": {}, "A": {}, "a": {}}`), `clips.a: the key "a" is given twice`},
		"repeated in raw":     {edited(`.png"`, `.png", "extra": [{"a": 1, "a": 2}]`), `extra[0].a: the key "a" is given twice`},
		"null number":         {edited(`12`, `null`), "Transform.x: expected a number, found null"},
		"quoted NaN":          {edited(`12`, `"NaN"`), `"NaN" is no entity, and no counter`},
		"quoted Infinity":     {edited(`12`, `"-Inf"`), `"Inf" is no entity, and no counter`},
		"quoted hex":          {edited(`12`, `"0x10"`), `expected an operator, found "x10" (in the expression "0x10")`},
		"decimal comma":       {edited(`12`, `"1,5"`), `a decimal has a point`},
		"fraction":            {edited(`3}`, `3.5}`), "expected a whole number, found 3.5"},
		"out of a byte":       {edited(`3}`, `3, "small": 256}`), "small: must be from 0 to 255"},
		"out of a float32":    {edited(`3}`, `3, "regain": 1e300}`), "too large"},
		"text for a boolean":  {edited(`3}`, `3, "shield": "'on'"}`), "expected true or false"},
		"state":               {edited(`3}`, `3, "hits": 1}`), "hits: this is state"},
		"too far":             {edited(`12`, `-10000001`), "main.json:5:21: entities[0].components.Transform.x: -10000001 is beyond the limit of 10,000,000"},
		"infinitely far":      {edited(`12`, `1e999`), "10,000,000"},
		"wrong length":        {edited(`4}`, `4, "points": [[1, 2], [1, 2, 3]]}`), "Shape.points[1]: expected a list of 2 values, found 3"},
		"number as a name":    {edited(`"héros 🙂"`, `7`), "entities[0].name: expected text, found a number"},
		"own text form":       {edited(`.png"`, `.png", "tint": "red"`), "Picture.tint: not a shade"},
		"failed rule":         {edited(`3}`, `0}`), "main.json:6:18: entities[0].components.Health.points: must be more than 0, not 0"},
		"rule within a map":   {edited(`.png"`, `.png", "clips": {"a.b": {"rate": 0}}`), `Picture.clips["a.b"].rate: must be more than 0`},
		"missing field":       {edited(`, "radius": 4`, ``), "main.json:8:7: entities[0].components.Shape.radius: a circle needs a radius"},
		"unknown field":       {edited(`"radius"`, `"raduis"`), `unknown key "raduis"; did you mean "radius"?`},
		"unknown component":   {edited(`"Health"`, `"Helth"`), `unknown component "Helth"; did you mean "Health"?`},
		"unknown word":        {edited(`"circle"`, `"cirlce"`), `did you mean "circle"?`},
		"misplaced component": {edited(`"components"`, `"Door": {}, "components"`), `a component belongs under "components"`},
		"single-fire at rest": {edited(`"Health": {"points": 3}`, `"Hurt": {}`), "Hurt is a single-fire component"},
		"lasting one fired":   {edited(`"Health": {"points": 3}`, `"Door": {"onOpen": {"Health": {}}}`), "Health is a lasting component"},
		"fired in a list":     {edited(`"Health": {"points": 3}`, `"Door": {"onOpen": {"Hurt": [{}, {"amount": -1}]}}`), "Door.onOpen.Hurt[1].amount: must be more than 0"},
		"fired alone":         {edited(`"Health": {"points": 3}`, `"Door": {"onOpen": {"Hurt": {"amount": -1}}}`), "Door.onOpen.Hurt.amount: must be more than 0"},
		"related fields":      {edited(`"Health": {"points": 3}`, `"Nest": {"least": 61}`), "Nest.most: must be at least least, not 60"},
		"unknown scene":       {edited(`"Health": {"points": 3}`, `"Door": {"onOpen": {"LoadScene": {"scene": "Main"}}}`), `unknown scene "Main"; did you mean "main"?`},
		"characters, not bytes": {
			edited(`🙂", `, `🙂", "naem": 1, `), `main.json:4:25: entities[0].naem: unknown key "naem"; did you mean "name"?`,
		},
	}
}

func TestEachFaultSaysWhereAndWhy(t *testing.T) {
	for name, c := range brokenFiles() {
		t.Run(name, func(t *testing.T) { refused(t, withArt(c[0]), c[1]) })
	}
}

func TestPlacesAreTheSameInEveryEncoding(t *testing.T) {
	broken := edited(`🙂", `, `🙂", "naem": 1, `)
	for _, text := range []string{"\ufeff" + broken, inUTF16(binary.BigEndian, broken), strings.ReplaceAll(broken, "\n", "\r\n")} {
		refused(t, withArt(text), "main.json:4:25:")
	}
}

func TestAllFaultsComeAtOnceInOrder(t *testing.T) {
	refused(t, files{"main.json": entities(
		`{"components": {"Shape": {"kind": "box", "width": true, "radius": -1}}}`,
		`{"prefab": "ghost", "components": {"Follow": {"target": "nobody"}}}`,
		`{"components": {"Picture": {"image": "lost.png"}}}`,
	)}, "Shape.width: expected a number", "Shape.radius: must be at least 0", `"ghost"`, `"nobody"`, "lost.png: no such file")
}

func TestEntitiesWrittenAlikeEachGetTheirFault(t *testing.T) {
	bad := `{"components": {"Health": {"points": 0}}}`
	refused(t, files{"main.json": entities(bad, bad)}, "entities[0]", "entities[1]")
}

func TestAFaultIsStructured(t *testing.T) {
	equal(t, "fault", withArt(edited(`3}`, `0}`)).check().Faults[0], scenes.Fault{
		File: "main.json", Line: 6, Column: 18, Path: "entities[0].components.Health.points", Message: "must be more than 0, not 0",
	})
}

func TestEveryKindOfFieldIsReadAndPrinted(t *testing.T) {
	g := play(t, only(`"Health": {"total": 9007199254740993, "shield": true, "small": -0.0},
		"Shape": {"kind": "polygon", "layers": []},
		"Picture": {"clips": {"run": {"frames": [1, 2]}}, "pivot": {"x": 1}, "tint": "#7f", "extra": {"a": [1, /* b */ "\n",],}},
		"Door": {"onOpen": {"Hurt": [{"amount": 2}, {}], "Transition": {"to": "it"}}}`))
	for _, want := range []string{
		`"Health":{"points":1,"total":9007199254740993,"small":0,"hits":0,"shield":true,"regain":0}`,
		`"Picture":{"image":"","clips":{"run":{"frames":[1,2],"rate":10}},"pivot":[1,0],"extra":{"a":[1,"\n"]},"tint":"#7f"}`,
		`"Door":{"onOpen":{"Hurt":[{"amount":2,"kind":""},{"amount":1,"kind":""}],"Transition":{"to":"it","x":null,"y":null}}}`,
	} {
		if got := g.components("it"); !strings.Contains(got, want) {
			t.Errorf("%s\nlacks %s", got, want)
		}
	}
	if shape := get[Shape](g, "it"); shape.Layers == nil || shape.Points != nil {
		t.Errorf("an empty list and an absent one must stay apart: %#v", shape)
	}
}

func TestFaultsOfTheManifest(t *testing.T) {
	for _, c := range [][]string{
		{`{}`, "scenes: is required", "start: is required"},
		{`{"entities": []}`, "this is a scene, not a game"},
		{`{"start": "mian", "scenes": {"main": "main.json"}}`, `game.json:1:2: start: unknown scene "mian"; did you mean "main"?`},
		{`{"start": "main", "scenes": {"main": "mian.json"}}`, `scenes.main: mian.json: no such file; did you mean "main.json"?`},
		{`{"start": "main", "scenes": {"main": "Main.json"}}`, `the name on disk is "main.json", in another letter case`},
		{`{"start": "main", "scenes": {"main": "main.json", "main": "main.json"}}`, "given twice"},
		{`{"start": "main", "scenes": {"main": "main.json"}, "config": {"wether": {}}}`, `did you mean "weather"?`},
		{`{"start": "main", "scenes": {"main": "main.json"}, "config": {"weather": {"wind": -1}}}`, "config.weather.wind: must be at least 0"},
		{`{"start": "main", "scenes": {"main": "main.json"}, "fade": -1}`, "fade: must be from 0 to 60"},
	} {
		refused(t, files{"game.json": c[0], "main.json": entities()}, c[1:]...)
	}
}

func TestAPathMayNotLeaveTheGame(t *testing.T) {
	for _, path := range []string{`../a.png`, `art/../../a.png`, `..\\a.png`, `/a.png`, `\\\\host\\a.png`, `C:\\a.png`, `https://example.org/a.png`, `//example.org/a.png`, `data:,a`} {
		refused(t, withArt(edited("art/a.png", path)), "leaves the game's folder")
	}
}
