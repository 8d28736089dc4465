package scenes_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// FuzzReader gives any bytes as a manifest, a scene and a prefab. Whatever Check accepts must start and print.
func FuzzReader(f *testing.F) {
	const manifest = `{"start": "main", "scenes": {"main": "main.json"}, "prefabs": {"p": "p.json", ` + tank + `}, "config": {"weather": {}}}`
	const scene = `{"entities": [{"name": "base", "prefab": "p"}, {"prefab": "tank"}], "include": [{"file": "part.json", "x": 1}]}`
	const prefab = `{"prefab": "tank", "components": {"Door": {"onOpen": {"Hurt": [{}], "LoadScene": {}}}, "Nest": {"prefab": "tank"}}}`
	for role, seed := range []string{manifest, scene, prefab} {
		f.Add(uint8(role), []byte(seed))
	}
	for _, seed := range spellings() {
		f.Add(uint8(1), []byte(seed))
	}
	for _, c := range brokenFiles() {
		f.Add(uint8(1), []byte(c[0]))
	}
	f.Fuzz(func(t *testing.T, role uint8, data []byte) {
		game := files{"game.json": manifest, "main.json": scene, "p.json": prefab, "part.json": entities(`{"name": "base"}`), "art/a.png": "IMG a"}
		game[[]string{"game.json", "main.json", "p.json"}[role%3]] = string(data)
		report := game.check()
		for _, fault := range report.Faults {
			if fault.File == "" || fault.Message == "" || strings.Contains(fault.Error(), "\n") || strings.Contains(fault.Message, "checks this failed") {
				t.Fatalf("a poor fault: %#v", fault)
			}
		}
		g, err := open(t, newWorld(), game.source())
		if err != nil {
			if report.Err() == nil {
				t.Fatalf("Check accepts what does not start: %v", err)
			}
			return
		}
		g.step(1)
		for _, e := range ecs.NewQuery(g.World, ecs.IncludeDisabled()).AppendEntities(nil) {
			if printed := scenes.EncodeComponents(g.World, e); !json.Valid(printed) {
				t.Fatalf("not JSON: %s", printed)
			}
		}
	})
}
