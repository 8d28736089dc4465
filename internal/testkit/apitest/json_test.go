//go:build !js

package apitest

import (
	"context"
	"encoding/json"
	"image"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/fonts/bitmapfont"
	"github.com/flintecs/flint/internal/asset/sheet"
	"github.com/flintecs/flint/internal/testkit/testart"
	"github.com/flintecs/flint/internal/testkit/testfont"
	"github.com/flintecs/flint/scenes"
)

// withArt is a game's files, and whatever picture or sound they ask for.
type withArt map[string]string

func (files withArt) Fetch(_ context.Context, name string) ([]byte, error) {
	if file, _, isSheet := sheet.SourceOf(name); path.Ext(file) == ".fnt" {
		return bitmapfont.Encode(&bitmapfont.Metrics{Size: 8, LineHeight: 8}, testart.PNG("W")), nil
	} else if isSheet {
		return sheet.Encode(&sheet.Index{
			Frames: []sheet.Frame{{Size: image.Pt(16, 16)}}, Numbered: 1, Names: map[string]int{"key.png": 0, "coin-1.png": 0, "coin-2.png": 0},
			Clips: map[string]sheet.Clip{"walk": {Frames: []int{0}}, "die": {Frames: []int{0}}},
		}, [][]byte{testart.PNG("R")})
	}
	switch path.Ext(name) {
	case ".png":
		return testart.PNG(slices.Repeat([]string{strings.Repeat("r", 96)}, 96)...), nil
	case ".woff2":
		return testfont.WOFF2(testfont.TTF()), nil
	case ".wav":
		return testart.Tone(440, 0.1), nil
	case ".tmx": // which the reader draws
		return []byte(`{"entities": []}`), nil
	case ".ogg":
		return testart.Ogg(), nil
	case ".mp3", ".m4a", ".opus":
		return testart.Encoded("tone" + path.Ext(name)), nil
	}
	if text, ok := files[name]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

var firstKey = regexp.MustCompile(`^\s*\{\s*"([^"]+)"`)

// asScene puts a part of a scene in its place, which its first key gives away.
func asScene(w *ecs.World, text string) string {
	key := firstKey.FindStringSubmatch(text)
	switch {
	case key == nil:
		return `{"entities": ` + text + `}`
	case key[1] == "entities" || key[1] == "ui" || key[1] == "include":
		return text
	case key[1] == "name" || key[1] == "components":
		return `{"entities": [` + text + `]}`
	case unicode.IsLower(rune(key[1][0])):
		return `{"entities": [], "config": ` + text + `}`
	case slices.ContainsFunc(w.Types(), func(t *ecs.Type) bool { return t.Name() == key[1] && t.Kind() == ecs.KindSingleFire }):
		text = `{"Timer": {"fire": ` + text + `}}`
	}
	return `{"entities": [{"prefab": "given", "components": ` + text + `}]}`
}

// A snippet that is no whole game may refer to a persistent hero, and to the scene pause.
const (
	givenManifest = `{"start": "pause", "scenes": {"pause": "given.json", "snippet": "snippet.json"},
		"prefabs": {"given": {"components": {"Transform": {}, "Collider": {"shape": "circle", "radius": 4}, "Sprite": {"image": "a.png", "frameWidth": 16, "frameHeight": 16}}}}}`
	givenScene = `{"entities": [{"name": "hero", "components": {"Persistent": {}, "Health": {}}}]}`
)

// TestJSONSnippetsAreValid checks the labelled snippets of a page together, as
// one game, in which a later version of a file replaces an earlier one. Those labelled "output" must be JSON.
func TestJSONSnippetsAreValid(t *testing.T) {
	check := func(place string, files withArt) {
		if err := scenes.Check(t.Context(), flint.NewWorld(1, nil), files, "").Err(); err != nil {
			t.Errorf("%s:\n%v", place, err)
		}
	}
	for name, page := range pages(t) {
		if isGoGame(name, page) {
			continue
		}
		game := withArt{}
		for _, s := range snippets(name, page, "json") {
			switch s.label {
			case "":
				check(s.place, withArt{"game.json": givenManifest, "given.json": givenScene, "snippet.json": asScene(flint.NewWorld(1, nil), s.text)})
			case "output":
				if !json.Valid([]byte(s.text)) {
					t.Errorf("%s is not JSON", s.place)
				}
			default:
				game[s.label] = s.text
			}
		}
		for _, s := range snippets(name, page, "kage") {
			game[s.label] = s.text
		}
		// The importer's own tests draw the project that its page describes.
		if len(game) > 0 && path.Base(name) != "ldtk.md" {
			check(name, game)
		}
	}
}
