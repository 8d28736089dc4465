package schema_test

import (
	"bytes"
	"context"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/tool/schema"
	"github.com/flintecs/flint/scenes"
)

type Heal struct {
	Amount float64 `json:"amount" validate:"gt=0" doc:"Points to give."`
	Next   []Heal  `json:"next"`
}

func withHeal() *ecs.World {
	return flint.NewWorld(1, func(w *ecs.World) { scenes.RegisterSingleFire(w, Heal{Amount: 2}, scenes.Doc("Raises Health.")) })
}

func compile(t *testing.T, text []byte) func(document string) error {
	t.Helper()
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", parsed); err != nil {
		t.Fatal(err)
	}
	compiled, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(document string) error {
		instance, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
		if err != nil {
			t.Fatal(err)
		}
		return compiled.Validate(instance)
	}
}

func TestTheSchemaAndTheReaderAgree(t *testing.T) {
	validate := compile(t, schema.Prefab(withHeal()))
	for components, valid := range map[string]bool{
		`"Collider": {"shape": "polygon", "points": [[0, 0], [1, 0], [0, 1]], "offset": {"x": 1}}, "Velocity": null`: true,
		`"Collider": {"shape": "circle", "offset": [1, 2]}`:                                                          true,
		`"Trigger": {"onEnter": {"Heal": [{"amount": 1, "next": [{}]}], "Transition": {"to": "."}}}`:                 true,

		`"Collider": {"shape": "blob"}`:                   false,
		`"Collider": {"radius": -1}`:                      false,
		`"Collider": {"points": [[0, 0, 0]]}`:             false,
		`"Transform": {"z": 0}`:                           false,
		`"Transform": {"x": 1e8}`:                         false,
		`"Heal": {}`:                                      false,
		`"Trigger": {"spent": true}`:                      false,
		`"Trigger": {"onEnter": {"Heal": {"amount": 0}}}`: false,
		`"Trigger": {"onEnter": {"Velocity": {}}}`:        false,
	} {
		prefab := `{"components": {` + components + `}}`
		readErr := scenes.Check(context.Background(), withHeal(), scenes.FromFS(fstest.MapFS{
			"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json"}, "prefabs": {"p": "p.json"}}`)},
			"a.json":    {Data: []byte(`{"entities": []}`)},
			"p.json":    {Data: []byte(prefab)},
		}), "").Err()
		if schemaErr := validate(prefab); (schemaErr == nil) != valid || (readErr == nil) != valid {
			t.Errorf("%s\nschema: %v\nreader: %v", components, schemaErr, readErr)
		}
	}
}

func TestDescriptionsAndDefaultsComeFromTheTypes(t *testing.T) {
	w := withHeal()
	text := string(schema.Scene(w)) + string(schema.Reference(w))
	for _, want := range []string{
		`"description": "Raises Health."`, `"description": "Points to give."`, `"default": 2`,
		"### Heal\n\nRaises Health.\n", "| `amount` | number, more than 0 | `2` | Points to give. |",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("nothing says %s", want)
		}
	}
}

func TestTheComponentReferenceIsCurrent(t *testing.T) {
	written, err := os.ReadFile("../../../docs/components.md")
	if err != nil || !bytes.Equal(written, schema.Reference(flint.NewWorld(1, nil))) {
		t.Errorf("docs/components.md is stale (%v); run\n\tgo run ./cmd/flint schema --kind reference > docs/components.md", err)
	}
}

func TestTheGameInTheManualIsValidAndPlays(t *testing.T) {
	page, err := os.ReadFile("../../../docs/scenes.md")
	if err != nil {
		t.Fatal(err)
	}
	w, files := flint.NewWorld(1, nil), fstest.MapFS{}
	validateGame, validateScene := compile(t, schema.Game(w)), compile(t, schema.Scene(w))
	for _, block := range regexp.MustCompile("(?s)```json (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		name, text, validate := block[1], block[2], validateScene
		if files[name] = (&fstest.MapFile{Data: []byte(text)}); name == "game.json" {
			validate = validateGame
		}
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	ctx := context.Background()
	if report := scenes.Check(ctx, w, scenes.FromFS(files), ""); len(report.Faults)+len(report.Warnings) > 0 {
		t.Fatal(report.Faults, report.Warnings)
	}
	g, err := flint.New(ctx, flint.Options{Source: scenes.FromFS(files)})
	if err != nil {
		t.Fatal(err)
	}
	if err := g.Step(ctx, 120); err != nil || g.Scenes.Scene() != "hall" {
		t.Errorf("the hero is in %q, with the error %v", g.Scenes.Scene(), err)
	}
}

func TestTheSchemaAcceptsTheRecipes(t *testing.T) {
	page, err := os.ReadFile("../../../docs/recipes.md")
	if err != nil {
		t.Fatal(err)
	}
	w := flint.NewWorld(1, nil)
	byFirstKey := map[string]func(string) error{
		"start": compile(t, schema.Game(w)), "entities": compile(t, schema.Scene(w)), "components": compile(t, schema.Prefab(w)),
	}
	byFirstKey["prefab"] = byFirstKey["components"]
	blocks := regexp.MustCompile("(?s)```json (\\S+)\n(\\{\"(\\w+).*?)```").FindAllStringSubmatch(string(page), -1)
	for _, block := range blocks {
		if err := byFirstKey[block[3]](block[2]); err != nil {
			t.Errorf("%s: %v", block[1], err)
		}
	}
	if len(blocks) < 12 {
		t.Errorf("found only %d files", len(blocks))
	}
}

func TestTheSchemaKnowsTheLDtkSection(t *testing.T) {
	page, err := os.ReadFile("../../../docs/ldtk.md")
	if err != nil {
		t.Fatal(err)
	}
	validate := compile(t, schema.Game(flint.NewWorld(1, nil)))
	if err := validate(regexp.MustCompile("(?s)```json game.json\n(.*?)```").FindStringSubmatch(string(page))[1]); err != nil {
		t.Error(err)
	}
	for _, wrong := range []string{`{"start": "a"}`, `{"start": "a", "ldtk": {"intGrid": {"wall": "soild"}}}`} {
		if validate(wrong) == nil {
			t.Errorf("the schema accepts %s", wrong)
		}
	}
}
