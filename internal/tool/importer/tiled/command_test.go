//go:build !js

package tiled_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/tool/cli"
	"github.com/flintecs/flint/internal/tool/devserver"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
	"github.com/flintecs/flint/view"
)

// command runs flint, requires a status, and returns what it printed and what it complained of.
func command(t *testing.T, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	if got := cli.Run(t.Context(), cli.Env{Setup: setup, Own: true}, args, &out, &errs); got != status {
		t.Fatalf("flint %v: status %d, want %d\n%s", args, got, status, &errs)
	}
	return out.String(), errs.String()
}

// twoRooms is the game that docs/tiled.md has the reader make.
func twoRooms(t *testing.T) files {
	page, err := os.ReadFile("../../../../docs/tiled.md")
	ok(t, err)
	room := func(other, more string) string {
		return tmx("", sheet("", "")+csv("Floor", "1,1,1,1")+objects(more+`<object id="2" name="entrance" x="8" y="8"><point/></object>
			<object id="3" name="door" x="40" y="0" width="16" height="16">`+
			props("Trigger.onEnter.LoadScene.scene="+other, "Trigger.onEnter.LoadScene.at=entrance")+`</object>`))
	}
	return files{
		"game.json":     string(regexp.MustCompile("(?s)```json[^\n]*\n(.*?)```").FindSubmatch(page)[1]),
		"maps/yard.tmx": room("hall", `<object id="1" name="hero" type="hero" x="8" y="8"><point/></object>`),
		"maps/hall.tmx": room("yard.tmx", ""),
	}
}

func TestTwoRoomsJoinedByADoor(t *testing.T) {
	g := twoRooms(t).start(t)
	input.Of(g.World).Press("right")
	for _, want := range []string{"hall", "yard"} {
		for g.Scenes.Scene() != want && g.World.Now() < 200 {
			ok(t, g.Step(t.Context(), 1))
		}
		if g.Scenes.Scene() != want {
			t.Fatalf("the hero never reached the %s", want)
		}
		g.has("hero", `"Transform": {"y": 8}`)
	}
	command(t, 0, "check", "--strict", twoRooms(t).dir(t))
}

func TestCommandsSpeakOfTheMap(t *testing.T) {
	thing := func(list ...string) string {
		return oneMap(objects(`<object id="4" name="chest">` + props(list...) + `</object>`)).dir(t)
	}
	state, warned := command(t, 0, "run", thing("Loot.gold:int=12", "Mood.level=grim"), "--ticks", "1", "--json")
	says(t, state, `"gold":12`)
	says(t, warned, `maps/a.tmx:3:`, `object 4 "chest": warning: the property "Mood.level"`)
	command(t, 1, "check", "--strict", thing("Mood.level=grim"))
	scene, _ := command(t, 0, "convert", thing("Loot.gold:int=12"), "maps/a.tmx")
	says(t, scene, `"Loot":{"gold":12}`)
	for _, line := range [][]string{{"check"}, {"run", "--ticks", "0"}, {"build", "-o", t.TempDir()}} {
		_, complaint := command(t, 1, append(line, thing("Loot.gold=lots"))...)
		says(t, complaint, `maps/a.tmx:3:`, `layer "Things", object 4 "chest": Loot.gold`)
	}

	later := twoRooms(t)
	later["maps/yard.tmx"] = strings.Replace(later["maps/yard.tmx"], `type="hero" x="8"`, `type="hero" x="44"`, 1)
	later["maps/hall.tmx"] = tmx("", objects(`<object id="9" name="entrance">`+props("Loot.gold=lots")+`</object>`))
	_, complaint := command(t, 1, "run", later.dir(t), "--ticks", "5")
	says(t, complaint, `maps/hall.tmx:3:`, `object 9 "entrance": Loot.gold`)
}

func TestASceneAddsUIToAMapAndKeepsItsNames(t *testing.T) {
	dir := files{
		"game.json": `{"start": "yard", "scenes": {"yard": "yard.json", "hall": "hall.json"}}`,
		"yard.json": `{"include": [{"file": "maps/yard.tmx", "prefix": false}, {"file": "hud.json", "prefix": false}]}`,
		"hall.json": `{"include": [{"file": "maps/hall.tmx", "Prefix": false, "x": 100}], "ui": [{"name": "sign", "components": {"Vars": {"x0": {"expression": "mat.Transform.x"}}}}]}`,
		"hud.json":  `{"ui": [{"name": "life", "components": {"Text": {}, "Bind": {"self.Text.text": "{hero.Health.points}"}}}]}`,
		"maps/yard.tmx": tmx("", objects(`<object id="1" name="hero"><point/>`+
			props("Health.points:float=3", "Persistent:bool=true", "Timer.seconds:float=0.1", "Timer.fire.LoadScene.scene:file=hall.tmx", "Timer.fire.LoadScene.at=mat")+`</object>`)),
		"maps/hall.tmx": tmx("", objects(`<object id="1" name="mat" x="5"><point/></object>`)),
	}.dir(t)
	folder, err := gamedir.Find(dir)
	ok(t, err)
	published, err := site.Gather(t.Context(), folder, func(ctx context.Context, source scenes.Source) error {
		return scenes.Check(ctx, flint.NewWorld(1, nil), source, "").Err()
	})
	ok(t, err)
	host := fstest.MapFS{}
	for name, data := range published {
		host[name] = &fstest.MapFile{Data: data}
	}
	for _, source := range []scenes.Source{folder.Source(), scenes.FromFS(host)} {
		started, err := flint.New(t.Context(), flint.Options{Source: source})
		ok(t, err)
		g := &game{Game: started, t: t}
		g.has("life", `"Text": {"text": "3"}`)
		ok(t, g.Step(t.Context(), 20))
		g.has("hero", `"Transform": {"x": 105}`)
		g.has("sign", `"Vars": {"x0": 105}`)
	}
}

func TestAnIncludeWithNoPrefixIsChecked(t *testing.T) {
	for scene, want := range map[string]string{
		`{"include": [{"file": "maps/a.tmx", "prefix": false}], "ui": [{"name": "hero"}]}`: `the name "hero" is used twice`,
		`{"include": [{"file": "maps/a.tmx", "prefix": false, "name": "a"}]}`:              "include[0].name",
		`{"include": [{"file": "maps/a.tmx", "prefix": "no"}]}`:                            "include[0].prefix",
	} {
		game := oneMap(objects(`<object name="hero"/>`))
		game["game.json"], game["main.json"] = `{"start": "main", "scenes": {"main": "main.json"}}`, scene
		says(t, game.check(t).Faults.Error(), want)
	}
}

func TestABuiltSiteNeedsNoConverter(t *testing.T) {
	sky := `<imagelayer name="Sky"><image source="../art/sheet.png" trans="#00ff00"/></imagelayer>`
	dir := files{
		"game.json":      `{"start": "main", /* both */ "scenes": {"main": "main.json", "a": "maps\\a.tmx", "c": "maps/c.json"}}`,
		"main.json":      `{"include": ["maps/a.tmx", {"File": "./maps/b.tmj", "x": 5}, {"file": "maps/b.tmj", "name": "twin"}, "maps/c.json"]}`,
		"maps/a.tmx":     tmx("", sky+objects(`<object name="one"/>`)),
		"maps/b.tmj":     tmj(`{"type": "objectgroup", "objects": [{"name": "two"}]}`),
		"maps/c.json":    tmj(`{"type": "objectgroup", "objects": [{"name": "three"}]}`),
		"maps/draft.tmx": "not ready",
	}.dir(t)
	folder, err := gamedir.Find(dir)
	ok(t, err)
	published, err := site.Gather(t.Context(), folder, func(ctx context.Context, source scenes.Source) error {
		return scenes.Check(ctx, flint.NewWorld(1, nil), source, "").Err()
	})
	ok(t, err)
	host := fstest.MapFS{}
	for name, data := range published {
		if host[name] = (&fstest.MapFile{Data: data}); !slices.Contains([]string{".json", ".png"}, filepath.Ext(name)) {
			t.Errorf("the site has %s", name)
		}
	}
	ok(t, scenes.Check(t.Context(), flint.NewWorld(1, nil), scenes.FromFS(host), "").Err())
	built, err := flint.New(t.Context(), flint.Options{Source: scenes.FromFS(host), Seed: 1})
	ok(t, err)
	says(t, string(built.State()), `"a/one"`, `"b/two"`, `"twin/two"`, `"c/three"`)
	stock, err := flint.New(t.Context(), flint.Options{Source: folder.Source(), Seed: 1})
	ok(t, err)
	if !bytes.Equal(built.State(), stock.State()) {
		t.Errorf("the site gives\n%s\nand the folder\n%s", built.State(), stock.State())
	}
}

func TestServeConvertsAnewOnSave(t *testing.T) {
	template := func(width string) string { return `<template><object width="` + width + `" height="2"/></template>` }
	f := oneMap(objects(`<object id="1" template="t.tx"/>`))
	f["maps/t.tx"] = template("11")
	folder, err := gamedir.Find(f.dir(t))
	ok(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	ready, done := make(chan struct{}), make(chan error, 1)
	go func() {
		done <- devserver.Serve(t.Context(), listener, devserver.Config{
			Game: folder, Player: wasmbuild.Player{Wasm: []byte("unused")}, Check: func(context.Context) error { return nil }, Log: io.Discard,
		}, func() { close(ready) })
	}()
	t.Cleanup(func() { ok(t, <-done) })
	<-ready
	base := "http://" + listener.Addr().String()
	live, err := (&http.Client{Timeout: time.Minute}).Get(base + "/flint/live")
	ok(t, err)
	defer live.Body.Close()
	news := bufio.NewReader(live.Body)
	for _, width := range []string{"11", "222"} {
		_, err := news.ReadString('}')
		ok(t, err)
		scene, err := scenes.FromURL(base).Fetch(t.Context(), "maps/a.tmx")
		ok(t, err)
		says(t, string(scene), `"width":`+width)
		saved := filepath.Join(folder.Dir, "maps", "t.tx")
		ok(t, os.WriteFile(saved+".tmp", []byte(template("222")), 0o644))
		ok(t, os.Rename(saved+".tmp", saved))
	}
}

func TestThePlayerLinksNoConverter(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "../../../../wasm/player", "../../../../app")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	ok(t, err)
	says(t, string(out), "flint/view\n")
	for _, banned := range []string{"klauspost/compress", "internal/tool/importer/tiled", "encoding/xml\n"} {
		if strings.Contains(string(out), banned) {
			t.Errorf("the player imports %s", banned)
		}
	}
}

func TestImport(t *testing.T) {
	dir := files{
		"deep/maps/My town.tmx": tmx("", strings.Replace(sheet("", ""), "../art", "../../art", 1)+csv("Ground", "1,2,3,4")+
			`<imagelayer name="camera"><image source="../Sheet.png"/></imagelayer>`+objects(`<object name="camera#2" x="1"/>
			<object name="door" width="4" height="4">`+props("Trigger.onEnter.LoadScene.scene=hall")+`</object>`)),
		"deep/Sheet.png": blank(3, 3), "out/notes.txt": "mine",
	}.dir(t)
	t.Chdir(filepath.Join(dir, "deep", "maps"))
	out := filepath.Join(dir, "out")
	_, warned := command(t, 0, "import", "My town.tmx", "-o", out)
	says(t, warned, `My town.tmx:4:`, `object "door": warning: Trigger is not carried over: it names the scene "hall"`)
	command(t, 0, "import", "My town.tmx", "-o", out)
	ok(t, os.WriteFile(filepath.Join(out, "game.json"), []byte("edited"), 0o644))
	_, complaint := command(t, 1, "import", "My town.tmx", "-o", out)
	says(t, complaint, "game.json", "--force")
	command(t, 0, "import", "My town.tmx", "-o", out, "--force")
	command(t, 2, "import", "My town.tmx")
	_, complaint = command(t, 1, "import", "my twon.tmx", "-o", filepath.Join(dir, "never"))
	if _, err := os.Stat(filepath.Join(dir, "never")); err == nil {
		t.Errorf("a failed import made its folder: %s", complaint)
	}

	names, _ := fs.Glob(os.DirFS(out), "*/*")
	if _, err := os.Stat(filepath.Join(out, "notes.txt")); err != nil || strings.Join(names, " ") != "art/Sheet-2.png art/sheet.png scenes/map.json" {
		t.Errorf("the folder has %v, and of the notes: %v", names, err)
	}
	command(t, 0, "check", "--strict", out)
	running, err := flint.New(t.Context(), flint.Options{Source: scenes.FromDir(out)})
	ok(t, err)
	g := &game{Game: running, t: t}
	g.has("camera#2", `"Transform": {"x": 1}, "Camera": null`)
	before := view.Of(g.World).Viewport().Center
	input.Of(g.World).Press("right")
	ok(t, g.Step(t.Context(), 10))
	if after := view.Of(g.World).Viewport().Center; before.X != 16 || before.Y != 16 || after.X <= before.X || g.Scenes.Title() != "My town" {
		t.Errorf("in %q the view went from %v to %v", g.Scenes.Title(), before, after)
	}
}

func TestPropertyTypes(t *testing.T) {
	text, _ := command(t, 0, "schema", "--kind", "tiled", oneMap("").withPrefabs(`"hero": {}`).dir(t))
	var types []struct {
		ID            int
		Name, Type    string
		UseAs, Values []string
		Members       []struct{ Name, Type, PropertyType string }
	}
	ok(t, json.Unmarshal([]byte(text), &types))
	var all strings.Builder
	defined := map[string]bool{"": true}
	for i, custom := range types {
		for _, m := range custom.Members {
			if all.WriteString(custom.Name + "." + m.Name + ":" + m.Type + m.PropertyType + " "); !defined[m.PropertyType] {
				t.Errorf("%s.%s uses %s before it is defined, which could make a cycle", custom.Name, m.Name, m.PropertyType)
			}
		}
		if defined[custom.Name] || custom.ID != i+1 {
			t.Errorf("%q has the id %d, or is there twice", custom.Name, custom.ID)
		}
		defined[custom.Name] = true
		all.WriteString(custom.Name + "=" + strings.Join(slices.Concat(custom.UseAs, custom.Values), ",") + " ")
	}
	says(t, all.String(), "Loot.gold:int ", "Loot.owner:object ", "Trigger.onEnter:classFirings ", "Firings.Transition:classTransition ", "Transition.to:object ",
		"Firings.CloseOverlay:bool ", "Sprite.image:file ", "Shape.color:color ", "Collider.shape=box,circle,polygon ", "hero=object,tile ", "view.smooth:bool ")
}

func TestRealMaps(t *testing.T) {
	dir, cities, count := realMaps(t), map[string]int{}, 0
	ok(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".tmx", ".tmj", ".json"}, filepath.Ext(name)) {
			return err
		}
		out := t.TempDir()
		if count++; filepath.Base(name) == "example-city.tmj" {
			_, complaint := command(t, 1, "import", filepath.Join(dir, name), "-o", out)
			says(t, complaint, "cone.tx", "collectable.tx")
			return nil
		}
		command(t, 0, "import", filepath.Join(dir, name), "-o", out)
		command(t, 0, "check", out)
		command(t, 0, "run", out, "--ticks", "2")
		scene, err := os.ReadFile(filepath.Join(out, "scenes", "map.json"))
		if strings.Contains(name, "example-city") && !strings.Contains(name, "infinite") {
			cities[string(scene)]++
		}
		return err
	}))
	for _, same := range cities {
		if same != 5 {
			t.Errorf("only %d of the five encodings of the city give one scene", same)
		}
	}
	if count < 11 || len(cities) == 0 {
		t.Errorf("found only %d maps", count)
	}
}

func (f files) dir(t *testing.T) string {
	dir := t.TempDir()
	ok(t, os.CopyFS(dir, f.fs()))
	return dir
}

// realMaps returns the folder of other people's maps, which is no part of the project.
func realMaps(t *testing.T) string {
	dir, err := filepath.Abs("../../../../../shared/maps")
	ok(t, err)
	if _, err := os.Stat(dir); err != nil {
		t.Skip("this test reads other people's maps from ../shared/maps, beside the module, and there is no such folder")
	}
	return dir
}
