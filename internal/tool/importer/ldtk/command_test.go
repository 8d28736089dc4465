//go:build !js

package ldtk_test

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/input"
	"github.com/flintecs/flint/internal/tool/cli"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/saves"
	"github.com/flintecs/flint/scenes"
)

// command runs flint, requires a status, and returns all that it printed.
func command(t *testing.T, status int, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	if got := cli.Run(t.Context(), cli.Env{Own: true}, args, &out, &out); got != status {
		t.Fatalf("flint %v: status %d, want %d\n%s", args, got, status, &out)
	}
	return out.String()
}

func (f files) dir(t *testing.T) string {
	dir := t.TempDir()
	ok(t, os.CopyFS(dir, f.fs()))
	return dir
}

// twoRooms is the game that docs/ldtk.md has the reader make, with East in a file of its own.
func twoRooms(t *testing.T) files {
	page, err := os.ReadFile("../../../../docs/ldtk.md")
	ok(t, err)
	east := level("East", 64, -16, things(), walls("1111", "1111", "0201", "1111"), floor(tile(0, 32, 1)))
	return files{
		"game.json": string(regexp.MustCompile("(?s)```json game.json\n(.*?)```").FindSubmatch(page)[1]),
		"world.ldtk": project(level("West", 0, 0, things(entity("Hero", 24, 24)), walls("1111", "1000", "1111", "1111"), floor(tile(16, 16, 0))),
			east.with(obj{"layerInstances": nil, "externalRelPath": "world/East.ldtkl"})).String(),
		"world/East.ldtkl": east.String(),
	}
}

func TestTheManualsGamePlaysFromItsFolderAndItsSite(t *testing.T) {
	f := twoRooms(t)
	f["world/backups/old.ldtk"] = oneLevel().String()
	dir := f.dir(t)
	command(t, 0, "check", "--strict", dir)
	folder, err := gamedir.Find(dir)
	ok(t, err)
	published, report, err := site.GatherFrom(t.Context(), folder, folder.Source(), func(ctx context.Context, source scenes.Source) error {
		return scenes.Check(ctx, flint.NewWorld(1, nil), source, "").Err()
	})
	ok(t, err)
	if got := strings.Join(slices.Sorted(maps.Keys(published)), " "); got != "game.json sheet.png world.ldtk.East.json world.ldtk.West.json" || !slices.Equal(report.LeftOut, []string{"world/backups/old.ldtk"}) {
		t.Errorf("the site has %s, and leaves out %v", got, report.LeftOut)
	}
	for _, source := range []scenes.Source{folder.Source(), published} {
		started, err := flint.New(t.Context(), flint.Options{Source: source})
		ok(t, err)
		g := &game{Game: started, t: t}
		input.Of(g.World).Press("right")
		g.step(90)
		g.has("Hero.Transform.x=42", "Hero.Transform.y=40", "Hero.Health.points=2")
	}
}

func TestASaveMadeWhileCrossingGoesOn(t *testing.T) {
	f := twoRooms(t)
	g := f.start(t)
	input.Of(g.World).Press("right")
	for g.number("Hero.Transform.x") < 64 {
		g.step(1)
	}
	for range 3 {
		snapshot, err := saves.Of(g.World).Encode()
		ok(t, err)
		later := f.start(t)
		_, err = saves.Of(later.World).Open(snapshot)
		ok(t, err)
		ok(t, later.Scenes.Wait(t.Context()))
		input.Of(later.World).Press("right")
		later.step(60)
		later.has("Hero.Transform.x=42", "Hero.Transform.y=40")
		g.step(1)
	}
}

func TestASourceSeesEachSave(t *testing.T) {
	f := twoRooms(t)
	folder, err := gamedir.Find(f.dir(t))
	ok(t, err)
	source := folder.Source()
	for _, id := range []string{"West", "Start"} {
		ok(t, os.WriteFile(filepath.Join(folder.Dir, "world.ldtk"), []byte(strings.ReplaceAll(f["world.ldtk"], "West", id)), 0o644))
		manifest, err := source.Fetch(t.Context(), "game.json")
		ok(t, err)
		says(t, string(manifest), `"`+id+`":"world.ldtk#`+id+`"`)
	}
}

func TestAProjectIsConvertedOnlyWhereItIsAScene(t *testing.T) {
	text := oneLevel(things(entity("Mat", 5, 6))).String()
	f := files{
		"game.json": `{"start": "a", "scenes": {"a": "a.json"}, "preload": ["own.ldtk"]}`, "own.ldtk": text,
		"a.json": `{"include": [{"file": "parts/b.json", "name": "b"}]}`, "parts/b.json": `{"include": ["../world.ldtk"]}`, "world.ldtk": text,
	}
	f.start(t).has("b/world/Mat.Transform.y=6")
	if data, err := f.source().Fetch(t.Context(), "own.ldtk"); err != nil || string(data) != text {
		t.Errorf("a game that reads a project itself gets %s, %v", data, err)
	}
}

func TestImport(t *testing.T) {
	f, out := twoRooms(t), t.TempDir()
	f["world.json"] = `{"__header__": {"fileType": "LDtk Project JSON"},` + f["world.ldtk"][1:]
	says(t, command(t, 0, "import", filepath.Join(f.dir(t), "world.json"), "-o", out), `level "West", layer "Things", entity "Hero": warning: the identifier "Hero"`)
	if names, _ := fs.Glob(os.DirFS(out), "*/*"); strings.Join(names, " ") != "art/sheet.png scenes/East.json scenes/West.json" {
		t.Errorf("the folder has %v", names)
	}
	command(t, 0, "check", "--strict", out)
	says(t, command(t, 0, "run", out, "--scene", "East", "--ticks", "1", "--json"), `"layer:Walls"`, `"Camera"`)
}

// samples returns the folder of LDtk's own, which is no part of the project.
func samples(t *testing.T) string {
	const dir = "../../../../../shared/maps/ldtk"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("this test reads LDtk's samples from ../shared/maps, beside the module, and there is no such folder")
	}
	return dir
}

func TestRealProjects(t *testing.T) {
	projects, _ := filepath.Glob(samples(t) + "/*.ldtk")
	if len(projects) < 3 {
		t.Errorf("found only %v", projects)
	}
	for _, file := range projects {
		out := t.TempDir()
		command(t, 0, "import", file, "-o", out)
		command(t, 0, "check", "--strict", out)
		command(t, 0, "run", out, "--ticks", "2")
	}
}

func TestAMisplacedImageAndAGitLFSPointerAreNamed(t *testing.T) {
	dir := gameOf(oneLevel(floor(tile(0, 0, 1))), "", "").dir(t)
	ok(t, os.Mkdir(filepath.Join(dir, "art"), 0o755))
	ok(t, os.Rename(filepath.Join(dir, "sheet.png"), filepath.Join(dir, "art", "sheet.png")))
	says(t, command(t, 1, "check", dir), `did you mean "art/sheet.png"?`)
	ok(t, os.WriteFile(filepath.Join(dir, "sheet.png"), []byte("version https://git-lfs.github.com/spec/v1\n"), 0o644))
	says(t, command(t, 1, "check", dir), "sheet.png: this is a Git LFS pointer")
}
