package flint_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/collision"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/spatial"
)

func oneScene(prefabs, entities string) fstest.MapFS {
	return fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "main", "scenes": {"main": "main.json"}, "prefabs": {` + prefabs + `}}`)},
		"main.json": {Data: []byte(`{"entities": [` + entities + `]}`)},
	}
}

func expectRefusal(t *testing.T, files fstest.MapFS, want string) {
	t.Helper()
	if _, err := flint.New(t.Context(), flint.Options{Source: scenes.FromFS(files)}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestTooManyPixelsAreRefused(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4096, 4096))); err != nil {
		t.Fatal(err)
	}
	var entities []string
	for i := range 80 {
		entities = append(entities, fmt.Sprintf(`{"components": {"Sprite": {"image": "%d.png"}}}`, i))
	}
	files := oneScene("", strings.Join(entities, ","))
	for i := range 80 {
		files[fmt.Sprint(i, ".png")] = &fstest.MapFile{Data: picture.Bytes()}
	}
	expectRefusal(t, files, "entities[16].components.Sprite.image: 16.png: with this one, the images")
}

func TestTooManyCellsAreRefused(t *testing.T) {
	var data bytes.Buffer
	packer := zlib.NewWriter(&data)
	if _, err := packer.Write(make([]byte, 4*1024*1024)); err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	land := `"land": {"components": {"Tilemap": {"columns": 1024, "data": "` + base64.StdEncoding.EncodeToString(data.Bytes()) + `"}}}`
	expectRefusal(t, oneScene(land, strings.Repeat(`{"prefab": "land"},`, 129)), "the limit of 134,217,728 cells")
}

func TestAnErrorOfTheFirstLoadIsHeard(t *testing.T) {
	game, err := flint.New(t.Context(), flint.Options{Source: scenes.FromFS(oneScene("", "")), Trace: true, Setup: func(w *ecs.World) {
		w.AddSystems(ecs.Basic, ecs.System{Name: "Builder", Update: func() {}, Reset: func() { w.Report(ecs.ErrEntityLimit) }})
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	var heard []error
	game.World.OnError(func(err error) { heard = append(heard, err) })
	if events := game.Events(); len(heard) != 1 || len(events) != 1 || events[0].Type != ecs.NoteError {
		t.Errorf("heard %v, traced %v", heard, events)
	}
}

func TestAHeapOfCollidersIsRefusedUntilItThinsOut(t *testing.T) {
	if testing.Short() {
		t.Skip("it works through a tick's whole budget")
	}
	circle := collision.Collider{Shape: collision.Circle, Radius: 4}
	solid, apart := circle, spatial.Transform{X: 7.9, Y: 7.9} // their bounds touch, which is all that counts
	solid.Solid = true
	for want, heap := range map[string][]any{
		"4,000,000 overlaps": {apart, circle, collision.Trigger{}},
		"16,000,000 times":   {apart, solid},
	} {
		w := flint.NewWorld(1, nil)
		defer w.Close()
		var reported []string
		w.OnError(func(err error) { reported = append(reported, err.Error()) })
		var bodies []ecs.Entity
		for range 5000 {
			body, _ := w.Create(spatial.Transform{}, circle, spatial.Velocity{X: -1})
			if _, err := w.Create(heap...); err != nil {
				t.Fatal(err)
			}
			bodies = append(bodies, body)
		}
		last, _ := w.Create(spatial.Transform{X: 100}, circle, spatial.Velocity{X: 60})
		_, _ = w.Create(spatial.Transform{X: 100}, circle, collision.Trigger{})
		w.Tick()
		w.Tick()
		for _, e := range bodies {
			w.Destroy(e)
		}
		x := ecs.Of[spatial.Transform](w).Get(last).X
		w.Tick()
		if len(reported) != 1 || !strings.Contains(reported[0], want) {
			t.Errorf("reported %q, want %q", reported, want)
		}
		contacts := 0
		for range collision.SpaceOf(w).Contacts() {
			contacts++
		}
		if moved := ecs.Of[spatial.Transform](w).Get(last).X - x; moved != 1 || contacts != 1 {
			t.Errorf("after %s, a body moved %v and there are %d contacts", want, moved, contacts)
		}
	}
}

func TestTheTraceSaysWhereAnUnnamedEntityIsFrom(t *testing.T) {
	game, err := flint.New(t.Context(), flint.Options{Trace: true, Source: scenes.FromFS(oneScene(
		`"gem": {"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": 4}}}`, `{"prefab": "gem"},
		{"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": 4}, "Trigger": {}}}`))})
	if err != nil || game.Step(t.Context(), 1) != nil {
		t.Fatal(err)
	}
	defer game.Close()
	if got, want := game.Events()[0].What(), "#2.1 (prefab gem) enters #3.1 (main.json:2 entities[1])"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
