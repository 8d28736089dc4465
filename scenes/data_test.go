package scenes_test

import (
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/gameplay"
	"github.com/flintecs/flint/scenes"
)

type Gun struct {
	Shot    string  `json:"shot" ref:"prefab" validate:"required"`
	Damage  float64 `json:"damage" validate:"gt=0"`
	Manual  string  `json:"manual" ref:"data"`
	Upgrade string  `json:"upgrade" ref:"Gun"`
}

type Armed struct {
	Gun string `json:"gun" ref:"Gun"`
}

type Waves []int

func armoury(changes ...string) flint.Options {
	texts := map[string]string{
		"game.json":       `{"start": "main", "scenes": {"main": "levels/main.json"}, "data": {"waves": "waves.json"}, "prefabs": {"pellet": {}}}`,
		"waves.json":      "\ufeff[3, 5, /* boss */ 8,]",
		"guns/rifle.json": `{"$schema": "../gun.data.schema.json", "shot": "pellet", "upgrade": "laser.json"}`,
		"guns/laser.json": `{"shot": "pellet", "damage": 9, "manual": "laser.txt", "upgrade": "rifle.json"}`, "guns/laser.txt": "Aim.",
		"levels/main.json": `{"entities": [{"name": "hero", "components": {"Armed": {"gun": "../guns/rifle.json"}, "Health": {"points": "data.waves[2]"}}}]}`,
	}
	for i := 0; i < len(changes); i += 2 {
		texts[changes[i]] = changes[i+1]
	}
	all := fstest.MapFS{}
	for name, text := range texts {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return flint.Options{Source: scenes.FromFS(all), Setup: func(w *ecs.World) {
		scenes.RegisterData(w, "guns", Gun{Damage: 1})
		scenes.RegisterData(w, "waves.json", Waves{})
		scenes.Register(w, Armed{})
	}}
}

type swappable struct{ scenes.Source }

func TestDataAssetsAreSharedAndReloaded(t *testing.T) {
	options := armoury()
	source := &swappable{options.Source}
	options.Source = source
	g, err := flint.New(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	w := g.World
	gun := func() *Gun { return scenes.Data[Gun](w, ecs.Of[Armed](w).Get(w.Find("hero")).Gun) }
	equal(t, "the rifle", *gun(), Gun{"pellet", 1, "", "guns/laser.json"})
	equal(t, "it is not copied", gun(), scenes.Data[Gun](w, "guns/rifle.json"))
	equal(t, "what its upgrade names", string(scenes.Asset(w, scenes.Data[Gun](w, gun().Upgrade).Manual).([]byte)), "Aim.")
	equal(t, "the waves", len(*scenes.Data[Waves](w, "waves.json")), 3)

	source.Source = armoury("guns/rifle.json", `{"shot": "pellet", "damage": 2}`, "waves.json", "[1, 2, 4]").Source
	load := g.Scenes.Reload()
	if err := g.Scenes.Wait(t.Context()); err != nil || load.Err() != nil {
		t.Fatal(err, load.Err())
	}
	equal(t, "the new damage", gun().Damage, 2)
	equal(t, "the new health", ecs.Of[gameplay.Health](w).Get(w.Find("hero")).Points, 4)
}

func TestFaultsInDataAssets(t *testing.T) {
	for want, change := range map[string][]string{
		"guns/laser.json:1:20: damage: must be more than 0":           {"guns/laser.json", `{"shot": "pellet", "damage": 0}`},
		`guns/rifle.json:1:2: shot: unknown prefab "pelet"`:           {"guns/rifle.json", `{"shot": "pelet"}`},
		"waves.json is no Gun; those are at guns":                     {"guns/rifle.json", `{"shot": "pellet", "upgrade": "../waves.json"}`},
		"guns/sling.json: no such file":                               {"guns/rifle.json", `{"shot": "pellet", "upgrade": "sling.json"}`},
		"waves.json:1:8: [2]: expected a whole number":                {"waves.json", "[1, 2, 0.5]"},
		"Health.points: the data has no such item; they count from 0": {"waves.json", "[1]"},
	} {
		options := armoury(change...)
		_, err := flint.New(t.Context(), options)
		says(t, err, want)
		says(t, scenes.Check(t.Context(), flint.NewWorld(1, options.Setup), options.Source, "").Err(), want)
	}
}
