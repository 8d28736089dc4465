package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/web"
)

const (
	// Index is the site's front page.
	Index        = "index.html"
	defaultTitle = "A Flint game"
	frameFile    = "flint-frame.html"
	buildFile    = "flint-build.json"
	// inspectorFile is fetched only when the inspector is opened.
	inspectorFile = "flint-inspector.js"
)

// Files are the contents of a site, or of part of one, by slash-separated path.
type Files map[string][]byte

// build is flint-build.json.
type build struct {
	Version     string `json:"version"`
	Player      string `json:"player"`
	PlayerBytes int    `json:"playerBytes"`
	// Files has a hash of each file of the game.
	Files map[string]string `json:"files,omitempty"`
	// Runtime lists the other files, so that the next build knows what it may replace.
	Runtime []string `json:"runtime"`
	Live    bool     `json:"live,omitempty"`

	Poster  string   `json:"poster,omitempty"`
	First   []string `json:"first,omitempty"`
	Offline bool     `json:"offline,omitempty"`
	// Silent says that no file is a sound, so that the start need not wait for an audio device.
	Silent bool `json:"silent,omitempty"`
}

// Options say what a site needs to know of its game. The zero value will do.
type Options struct {
	Title string
	// Poster is the path of the picture to show while the game loads.
	Poster string
	// First lists the files that the first scene needs, which are fetched beside the player.
	First []string
	// Offline makes the site installable, and playable with no network after one visit.
	Offline bool
}

// New returns the site of a game's files.
func New(game Files, o Options, p wasmbuild.Player) (Files, error) {
	for _, name := range game.paths() {
		if Reserved(name) {
			return nil, fmt.Errorf("%s: a built site needs this name for itself; rename the file", name)
		}
	}
	game = maps.Clone(game)
	if game[Index] == nil {
		game[Index] = page(o.Title, ` seed="random"`)
	}
	if o.Offline {
		makeInstallable(game, o.Title)
	}
	silent := !slices.ContainsFunc(game.paths(), sound.IsFileName)
	files, version := runtime(p, build{Files: game.hashes(), Poster: o.Poster, First: o.First, Offline: o.Offline, Silent: silent})
	if maps.Copy(files, game); o.Offline {
		files[workerFile] = worker(files, version)
	}
	return files, nil
}

// Live returns the files that 'flint serve' adds to a game's own, and the player's path among them.
func Live(p wasmbuild.Player) (files Files, playerPath string) {
	files, _ = runtime(p, build{Live: true})
	return files, pathOf(p)
}

// Reserved reports whether a path belongs to the site and not to the game.
func Reserved(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "flint/") ||
		slices.Contains([]string{"flint", "flint.js", "flint.d.ts", inspectorFile, frameFile, buildFile, workerFile, webManifestFile, iconFile}, name)
}

// DefaultPage returns the front page that 'flint serve' gives a game with none of its own. Unlike a built one, it
// keeps the seed of 'flint run'.
func DefaultPage(title string) []byte { return page(title, "") }

func page(title, attributes string) []byte {
	return fill("index.html", "{{title}}", html.EscapeString(cmp.Or(title, defaultTitle)), " {{attributes}}", attributes)
}

func runtime(p wasmbuild.Player, b build) (files Files, version string) {
	scripts := Files{"wasm_exec.js": p.Exec, "licences.txt": p.Licences}
	for _, name := range must(fs.Glob(web.Files(internal.Token{}), "dist/frame/*.js")) {
		if b.Live || path.Base(name) != "live.js" {
			scripts[path.Base(name)] = fill(name)
		}
	}
	scriptDir := "flint/frame-" + scripts.hash()

	b.Player, b.PlayerBytes = pathOf(p), len(p.Wasm)
	files = Files{b.Player: p.Wasm, "flint.js": fill("dist/flint.js"), "flint.d.ts": fill("flint.d.ts"), inspectorFile: fill("dist/" + inspectorFile)}
	for name, data := range scripts {
		files[scriptDir+"/"+name] = data
	}
	b.Runtime = append(files.paths(), frameFile, buildFile)
	if b.Offline {
		b.Runtime = append(b.Runtime, workerFile)
	}
	b.Version = wasmbuild.Hash(must(json.Marshal(b)))

	// Marshal escapes "<", so no file's name can end the frame's script element.
	files[buildFile] = must(json.Marshal(b))
	files[frameFile] = fill("frame/frame.html", "{{build}}", string(files[buildFile]), "{{scripts}}", scriptDir)
	return files, b.Version
}

func pathOf(p wasmbuild.Player) string {
	name := "flint/player-" + wasmbuild.Hash(p.Wasm) + ".wasm"
	if p.Compressed() {
		name += ".gz"
	}
	return name
}

func fill(name string, replacements ...string) []byte {
	text := string(must(fs.ReadFile(web.Files(internal.Token{}), name)))
	return []byte(strings.NewReplacer(replacements...).Replace(text))
}

func (f Files) paths() []string { return slices.Sorted(maps.Keys(f)) }

func (f Files) hashes() map[string]string {
	hashes := make(map[string]string, len(f))
	for name, data := range f {
		hashes[name] = wasmbuild.Hash(data)
	}
	return hashes
}

func (f Files) hash() string { return wasmbuild.Hash(must(json.Marshal(f.hashes()))) }

// must is for embedded files and plain structs, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
