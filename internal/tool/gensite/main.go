// Command gensite writes the hosted site: the demo, the gallery of examples, and the demo in the editor.
// scripts/build.sh runs it, from the top of the module.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal/tool/cli"
	"github.com/flintecs/flint/internal/tool/schema"
)

//go:embed pages.html
var pagesText string

var pages = template.Must(template.New("").Parse(pagesText))

type example struct {
	Folder, Title, Shows string
	// HasGo is set for a game with a player and a page of its own.
	HasGo   bool
	Sources []source
}

type source struct{ Name, Text string }

func examples() []example {
	return []example{
		{Folder: "breakout", Title: "Breakout", Shows: "Bouncing, a paddle by pointer, and levels from a data asset."},
		{Folder: "flappy", Title: "Flappy", Shows: "Random gaps, and a best score that lasts."},
		{Folder: "pong", Title: "Pong", Shows: "Two players, on one keyboard or two gamepads."},
		{Folder: "quest", Title: "The Lost Bell", Shows: "An adventure from LDtk and Aseprite files, in three languages."},
		{Folder: "horde", Title: "Horde", Shows: "Crowds, weapons from a table, upgrades and co-op."},
		{Folder: "platformer", Title: "Flightless", Shows: "A platformer drawn in Tiled."},
		{Folder: "arena", Title: "One Minute", Shows: "A shooter with three components in Go.", HasGo: true},
	}
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gensite DIR")
	}
	if err := writeSite(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func writeSite(out string) error {
	// The demo goes first: a first build wants an empty folder, and a later one leaves what it did not write.
	if err := build("web/demo", out); err != nil {
		return err
	}
	for _, e := range examples() {
		if err := writeExample(e, filepath.Join(out, "examples", e.Folder)); err != nil {
			return err
		}
	}
	return errors.Join(writePage(filepath.Join(out, "examples", "index.html"), "gallery", examples()), writeEditor(filepath.Join(out, "editor")))
}

func build(game, out string) error {
	if cli.Run(context.Background(), cli.Env{}, []string{"build", game, "-o", out}, os.Stdout, os.Stderr) != 0 {
		return fmt.Errorf("%s could not be built", game)
	}
	return nil
}

// buildBare leaves out the player, so that the one at the top of the site plays the game. It returns the game's files.
func buildBare(game, out string) ([]string, error) {
	if err := errors.Join(os.RemoveAll(out), build(game, out)); err != nil {
		return nil, err
	}
	var built struct {
		Files   map[string]string
		Runtime []string
	}
	data, err := os.ReadFile(filepath.Join(out, "flint-build.json"))
	err = errors.Join(err, json.Unmarshal(data, &built))
	for _, name := range append(built.Runtime, "flint") {
		err = errors.Join(err, os.RemoveAll(filepath.Join(out, name)))
	}
	return slices.Sorted(maps.Keys(built.Files)), err
}

func writeExample(e example, out string) (err error) {
	game, page := filepath.Join("examples", e.Folder), "index.html"
	if e.HasGo {
		page, err = "source.html", build(game, out)
	} else {
		_, err = buildBare(game, out)
	}
	if err != nil {
		return err
	}
	err = fs.WalkDir(os.DirFS(game), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".json" && (path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go")) {
			return err
		}
		text, err := os.ReadFile(filepath.Join(game, name))
		e.Sources = append(e.Sources, source{name, string(text)})
		return err
	})
	return errors.Join(err, writePage(filepath.Join(out, page), "example", e))
}

// writeEditor gives the editor a copy of the demo, whose saves are thus apart from the visitor's own.
func writeEditor(out string) error {
	files, err := buildBare("web/demo", out)
	if err != nil {
		return err
	}
	w := flint.NewWorld(1, nil)
	defer w.Close()
	files = slices.DeleteFunc(files, func(name string) bool { return name == "index.html" || strings.HasPrefix(name, "page/") })
	listing, err := json.Marshal(map[string]any{"files": files, "forms": schema.FormsOf(w)})
	script, readErr := os.ReadFile("web/dist/flint-editor.js")
	return errors.Join(err, readErr,
		os.RemoveAll(filepath.Join(out, "page")),
		os.WriteFile(filepath.Join(out, "flint-editor.json"), listing, 0o644),
		os.WriteFile(filepath.Join(out, "flint-editor.js"), script, 0o644),
		writePage(filepath.Join(out, "index.html"), "editor", nil))
}

func writePage(file, page string, data any) error {
	var text strings.Builder
	if err := pages.ExecuteTemplate(&text, page, data); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(text.String()), 0o644)
}
