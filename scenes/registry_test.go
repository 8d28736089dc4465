package scenes_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

func TestAMistakeInATypePanicsAtRegistration(t *testing.T) {
	type (
		UnknownRule struct {
			A int `validate:"positive"`
		}
		HiddenRule struct {
			A []struct {
				B bool `validate:"omitempty,eq=false,gt=0"`
			} `validate:"dive"`
		}
		BadParameter struct {
			A *float64 `validate:"omitempty,gt=x"`
		}
		LostField struct {
			A int `validate:"gtefield=b"`
		}
		BadRef struct {
			A int `ref:"image"`
		}
		BadReset struct {
			A string `resets:"b"`
		}
		BadLimit struct {
			A int `limit:"off"`
		}
		Twins struct {
			A int `json:"a"`
			B int `json:"A"`
		}
		IntKeys struct{ A map[int]int }
		Late    struct{}
	)
	for want, register := range map[string]func(*ecs.World){
		"UnknownRule: field a: bad tag":            func(w *ecs.World) { scenes.Register(w, UnknownRule{}) },
		"HiddenRule: field b: bad tag":             func(w *ecs.World) { scenes.Register(w, HiddenRule{}) },
		"BadParameter: field a: bad tag":           func(w *ecs.World) { scenes.RegisterSingleFire(w, BadParameter{}) },
		"there is no Go field b":                   func(w *ecs.World) { scenes.RegisterConfig(w, "x", LostField{}) },
		"BadRef: field A: a ref tag belongs":       func(w *ecs.World) { scenes.Register(w, BadRef{}) },
		"BadReset: field A: resets names no":       func(w *ecs.World) { scenes.Register(w, BadReset{}) },
		"BadLimit: field A: there is no tag limit": func(w *ecs.World) { scenes.Register(w, BadLimit{}) },
		"Twins: field B: has the same JSON name":   func(w *ecs.World) { scenes.Register(w, Twins{}) },
		"IntKeys: field A: map[int]int cannot":     func(w *ecs.World) { scenes.Register(w, IntKeys{}) },
		"Follow: its defaults refer":               func(w *ecs.World) { scenes.Register(w, Follow{Target: w.Messenger()}) },
		"Weather: it is a config":                  func(w *ecs.World) { scenes.Register(w, Weather{}) },
		`"prefab" cannot be a kind of asset`:       func(w *ecs.World) { scenes.RegisterAsset(w, "prefab", nil) },
		"Late came after the game's files": func(w *ecs.World) {
			scenes.Check(context.Background(), w, only("").source(), "")
			scenes.Register(w, Late{})
		},
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got the panic %s", got)
				}
			}()
			register(newWorld())
		})
	}
}

func TestAGamesOwnComponentHidesAStockOne(t *testing.T) {
	type Velocity struct{ Knots float64 }
	w := newWorld()
	scenes.Register(w, Velocity{})
	g, err := open(t, w, only(`"velocity": {"knots": 3}`).source())
	equal(t, "error", err, nil)
	g.Set(g.Find("it"), spatial.Velocity{X: 1})
	equal(t, "components", g.components("it"), `{"Velocity":{"knots":3}}`)
}

func TestListsEmbeddedStructsAndUnexportedDefaults(t *testing.T) {
	type Tags []string
	type Armour struct {
		Health
		Parts []Armour `json:"parts"`
		ready bool
	}
	start := func(components string) (*game, error) {
		w := newWorld()
		scenes.Register(w, Tags{"plain"})
		scenes.Register(w, Armour{Health: Health{Points: 2}, ready: true})
		return open(t, w, only(components).source())
	}
	g, err := start(`"Tags": ["a", "b"], "Armour": {"small": 4, "parts": [{"points": 7}]}`)
	equal(t, "error", err, nil)
	equal(t, "tags", strings.Join(*get[Tags](g, "it"), " "), "a b")
	armour := get[Armour](g, "it")
	equal(t, "armour", armour.Health, Health{Points: 2, Small: 4})
	equal(t, "ready", armour.ready && armour.Parts[0].Points == 7, true)
	_, err = start(`"Armour": {"points": -1}`)
	says(t, err, "components.Armour.points: must be more than 0")
}

func TestConfigCannotReferToAnEntity(t *testing.T) {
	type Camera struct{ Target ecs.Entity }
	w := newWorld()
	scenes.RegisterConfig(w, "camera", Camera{})
	_, err := open(t, w, files{"main.json": `{"entities": [{"name": "a"}], "config": {"camera": {"target": "a"}}}`}.source())
	says(t, err, "config.camera.target: config cannot refer")
}

type Brittle struct{ List []int }

func (b *Brittle) Check(func(field, problem string)) { b.List[0]++ }

func TestAPanicInAGamesRulesIsAFault(t *testing.T) {
	w := newWorld()
	scenes.Register(w, Brittle{})
	_, err := open(t, w, only(`"Brittle": {}`).source())
	says(t, err, "components.Brittle: the code that checks this failed")
}

func TestAChecksFaultsLandOnTheFieldThatGaveTheValue(t *testing.T) {
	w := newWorld()
	scenes.AddCheck(w, func(r *scenes.Review) {
		for at, picture := range scenes.Each[Picture](r) {
			if frames := len(r.Asset(picture.Image).(string)); picture.Clips["run"].Frames[1] >= frames {
				at.Fault("clips[run].frames[1]", fmt.Sprint("the image has ", frames, " frames"))
			}
		}
		for at, hurt := range scenes.Each[Hurt](r) {
			target, _ := at.Target(scenes.Sibling[Follow](at).Target)
			if place, _ := target.Transform(); hurt.Amount > scenes.ConfigOf[Weather](r).Rain && target.Has("health") {
				at.Fault("amount", fmt.Sprint("too much for ", target.Name(), " at ", place.X))
			}
		}
	})
	_, err := open(t, w, files{
		"art/a.png": "IMG abc",
		"prefabs":   `"p": {"components": {"Picture": {"image": "art/a.png", "clips": {"run": {"frames": [0, 3]}}}}}`,
		"main.json": entities(
			`{"name": "nest", "components": {"Nest": {"prefab": "p"}, "Transform": {"x": 4}, "Health": {}}}`,
			`{"components": {"Follow": {"target": "nest"}, "Door": {"onOpen": {"Hurt": [{}, {"amount": 3}]}}}}`,
			`{"components": {"Picture": {"image": "lost.png"}}}`,
		),
	}.source())
	says(t, err, "prefabs.p.components.Picture.clips.run.frames[1]: the image has 3 frames", "Hurt[1].amount: too much for nest at 4", "lost.png")
}

func TestEncodeAlwaysGivesJSON(t *testing.T) {
	g := play(t, only(""))
	unnamed, _ := g.Create()
	got := scenes.Encode(g.World, &struct {
		Numbers []float64
		Who     []ecs.Entity
		Text    string
	}{[]float64{math.NaN(), 1e-9, 1e7}, []ecs.Entity{g.Find("it"), unnamed, {}}, "\"\n\xff"})
	equal(t, "JSON", string(got), `{"numbers":["NaN",1e-09,10000000],"who":["it","`+unnamed.String()+`",null],"text":"\"\u000a`+"\ufffd"+`"}`)
}
