package site_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folder(t *testing.T, names ...string) string {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	dir := t.TempDir()
	ok(t, os.CopyFS(dir, files))
	return dir
}

func contents(t *testing.T, root fs.FS) site.Files {
	t.Helper()
	files := site.Files{}
	ok(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	}))
	return files
}

func newSite(t *testing.T, wasm string, names ...string) site.Files {
	t.Helper()
	game := site.Files{}
	for _, name := range names {
		game[name] = []byte(wasm + name)
	}
	files, err := site.New(game, site.Options{}, wasmbuild.Player{Wasm: []byte(wasm), Exec: []byte("// exec"), Licences: []byte("terms")})
	ok(t, err)
	return files
}

func TestGatherPublishesTheGameAndNothingElse(t *testing.T) {
	want := []string{"art/hero.png", "game.json", "index.html", "levels/one.level", "page/style.css"}
	dir := folder(t, append(want, "main.go", "go.mod", ".env", ".git/config.json", "art/hero.psd", "game.schema.json",
		"testdata/a.json", "node_modules/a/b.js", "dist/flint-build.json", "dist/game.json", "lib/go.mod", "lib/a.json")...)
	files, err := site.Gather(t.Context(), gamedir.Game{Dir: dir, Manifest: "game.json"},
		func(ctx context.Context, source scenes.Source) error {
			_, err := source.Fetch(ctx, "levels/one.level")
			return err
		})
	ok(t, err)
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(files))); diff != "" {
		t.Error(diff)
	}
}

func TestGatherRefusesALinkOutOfTheGame(t *testing.T) {
	dir := folder(t, "game/game.json", "private.json")
	ok(t, os.Symlink("../private.json", filepath.Join(dir, "game", "link.json")))
	_, err := site.Gather(t.Context(), gamedir.Game{Dir: filepath.Join(dir, "game"), Manifest: "game.json"},
		func(context.Context, scenes.Source) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "link.json") {
		t.Errorf("got %v, want an error that names the link", err)
	}
}

func TestTitlesAndNamesStayText(t *testing.T) {
	const markup = "</script></title><b>"
	files, err := site.New(site.Files{markup: nil}, site.Options{Title: markup, Offline: true}, wasmbuild.Player{})
	ok(t, err)
	for _, name := range []string{"index.html", "flint-frame.html"} {
		if bytes.Contains(files[name], []byte("<b>")) {
			t.Errorf("%s holds the game's text as markup:\n%s", name, files[name])
		}
	}
}

func TestAGameCannotTakeTheSitesNames(t *testing.T) {
	if _, err := site.New(site.Files{"Flint.js": {}}, site.Options{}, wasmbuild.Player{}); err == nil {
		t.Error("Flint.js was accepted")
	}
}

func TestARebuildReplacesItsOwnFilesAndKeepsOthers(t *testing.T) {
	dir := folder(t, ".git/HEAD")
	ok(t, newSite(t, "one", "game.json", "old/a.json").Write(dir))
	ok(t, os.WriteFile(filepath.Join(dir, "CNAME"), []byte("mine"), 0o644))
	second := newSite(t, "two", "game.json", "new/a.json")
	ok(t, second.Write(dir))

	second["CNAME"], second[".git/HEAD"] = []byte("mine"), []byte(".git/HEAD")
	if diff := cmp.Diff(second, contents(t, os.DirFS(dir))); diff != "" {
		t.Error(diff)
	}
	if _, err := os.Stat(filepath.Join(dir, "old")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the emptied folder remains: %v", err)
	}
}

func TestSomeoneElsesFolderIsRefused(t *testing.T) {
	dir := folder(t, "thesis.txt")
	if err := newSite(t, "one", "game.json").Write(dir); err == nil || !strings.Contains(err.Error(), "thesis.txt") {
		t.Errorf("got %v, want a refusal that names the file", err)
	}
	if got := contents(t, os.DirFS(dir)); len(got) != 1 {
		t.Errorf("the folder now has %d files", len(got))
	}
}

func TestAFailedWriteLeavesThePreviousBuildWhole(t *testing.T) {
	// The first is in the way as a file, and is found early; the second as a folder, halfway through.
	for _, name := range []string{"notes.txt", "notes.txt/a.json"} {
		dir := t.TempDir()
		ok(t, newSite(t, "one", "game.json", "scenes/a.json").Write(dir))
		ok(t, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("mine"), 0o644))
		before := contents(t, os.DirFS(dir))
		if newSite(t, "two", "game.json", name).Write(dir) == nil {
			t.Errorf("%s replaced a file that no build wrote", name)
		}
		if diff := cmp.Diff(before, contents(t, os.DirFS(dir))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestZipHoldsTheSiteAndIsReproducible(t *testing.T) {
	var archives [2][]byte
	for i := range archives {
		path := filepath.Join(t.TempDir(), "game.zip")
		ok(t, newSite(t, "one", "game.json", "a/b.json", "a/c.json").WriteZip(path))
		var err error
		archives[i], err = os.ReadFile(path)
		ok(t, err)
	}
	if !bytes.Equal(archives[0], archives[1]) {
		t.Error("two archives of one site differ")
	}
	reader, err := zip.NewReader(bytes.NewReader(archives[0]), int64(len(archives[0])))
	ok(t, err)
	if diff := cmp.Diff(newSite(t, "one", "game.json", "a/b.json", "a/c.json"), contents(t, reader)); diff != "" {
		t.Error(diff)
	}
}

func TestGatherSaysWhatItLeftOutAndWhatIsUnused(t *testing.T) {
	want := []string{".nojekyll", ".well-known/id", "CNAME", "_headers", "a.ttf", "clip.mp4", "game.json", "index.html", "old.avif", "tool.wasm"}
	game := gamedir.Game{Dir: folder(t, append(want, "main.go", "hero.psd", ".env")...), Manifest: "game.json"}
	ok(t, os.WriteFile(filepath.Join(game.Dir, "index.html"), []byte("a.ttf clip.mp4 tool.wasm"), 0o644))
	files, report, err := site.GatherFrom(t.Context(), game, game.Source(), func(ctx context.Context, source scenes.Source) error {
		_, err := source.Fetch(ctx, "game.json")
		return err
	})
	ok(t, err)
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(files))) + cmp.Diff(site.Report{LeftOut: []string{"hero.psd"}, Unused: []string{"old.avif"}}, report); diff != "" {
		t.Error(diff)
	}
}

func TestAMapsJPEGIsPublishedOnce(t *testing.T) {
	var photo bytes.Buffer
	ok(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	game := gamedir.Game{Dir: t.TempDir(), Manifest: "game.json"}
	ok(t, os.CopyFS(game.Dir, fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.tmx"}}`)}, "sky.jpg": {Data: photo.Bytes()},
		"a.tmx": {Data: []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><imagelayer><image source="sky.jpg"/></imagelayer></map>`)},
	}))
	files, err := site.Gather(t.Context(), game, func(context.Context, scenes.Source) error { return nil })
	ok(t, err)
	if names := strings.Join(slices.Sorted(maps.Keys(files)), " "); strings.Count(names, "sky") != 1 || files["sky.jpg"] != nil {
		t.Error(names)
	}
}

func TestAnOfflineSitesOwnPageGetsAManifestInItsHead(t *testing.T) {
	const link = `<link rel="manifest" href="flint.webmanifest">` + "\n"
	for _, page := range []string{"<!-- a -->\n<!DOCTYPE html><html lang=en>\n<HEAD>|<title>", "|<header>", `<link rel=manifest href="mine.json">`} {
		files, err := site.New(site.Files{"index.html": []byte(strings.Replace(page, "|", "", 1))}, site.Options{Offline: true}, wasmbuild.Player{})
		ok(t, err)
		if got := string(files["index.html"]); got != strings.Replace(page, "|", link, 1) {
			t.Error(got)
		}
	}
}

func TestPicturesArePublishedAsTheyAre(t *testing.T) {
	game, frame := gamedir.Game{Dir: t.TempDir(), Manifest: "game.json"}, []string{"R"}
	given := fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json"}, "preload": ["a.jpg", {"image": "a.gif"}, {"image": "a.webp"}]}`)},
		"a.json":    {Data: []byte(`{"entities": [{"components": {"Sprite": {"image": "a.webp"}}}]}`)},
		"a.jpg":     {Data: testart.JPEG(1, "R")}, "a.gif": {Data: testart.GIF(frame, frame)}, "a.webp": {Data: testart.WebP(1, 1, testart.Color('R'))},
	}
	ok(t, os.CopyFS(game.Dir, given))
	source := game.Source()
	files, _, err := site.GatherFrom(t.Context(), game, source, func(ctx context.Context, source scenes.Source) error {
		return scenes.Check(ctx, flint.NewWorld(1, nil), source, "game.json").Err()
	})
	ok(t, err)
	if diff := cmp.Diff(contents(t, given), files); diff != "" {
		t.Error(diff)
	}
	if warnings := source.Warnings(); len(warnings) != 1 || !strings.HasPrefix(warnings.Error(), "a.gif: a game draws only the first frame") {
		t.Error(warnings)
	}
}

func TestASheetIsPublishedAsOnePNGAndStillReadsAsData(t *testing.T) {
	game, atlas := gamedir.Game{Dir: t.TempDir(), Manifest: "game.json"}, `{"meta": {"image": "page.png"}, "frames": {"a/b": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}}`
	scene := `{"preload": [{"image": "hero.aseprite"}, {"image": "ui.json#a/b"}, "data.json"], "entities": [{"components": {"Sprite": {"image": "ui.json"}}}]}`
	ok(t, os.CopyFS(game.Dir, fstest.MapFS{
		"game.json": {Data: []byte(`{"start": "a", "scenes": {"a": "a.json"}}`)}, "a.json": {Data: []byte(scene)},
		"ui.json": {Data: []byte(atlas)}, "data.json": {Data: []byte(atlas)}, "page.png": {Data: testart.PNG("R")},
		"hero.aseprite": {Data: testart.Aseprite{Width: 1, Height: 1, Frames: make([]testart.Frame, 1)}.Bytes()}, "draft.aseprite": {},
	}))
	check := func(ctx context.Context, source scenes.Source) error {
		return scenes.Check(ctx, flint.NewWorld(1, nil), source, "game.json").Err()
	}
	files, report, err := site.GatherFrom(t.Context(), game, game.Source(), check)
	ok(t, err)
	ok(t, check(t.Context(), files))
	names := strings.Join(slices.Sorted(maps.Keys(files)), " ")
	if names != "a.json data.json game.json hero.aseprite.sheet.png ui.json.sheet-612f62.png ui.json.sheet.png" ||
		string(files["a.json"]) != scene || string(files["data.json"]) != atlas || !slices.Equal(report.LeftOut, []string{"draft.aseprite"}) {
		t.Error(names, report)
	}
}
