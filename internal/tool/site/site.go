package site

import (
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/web"
)

const (
	// Index is the site's front page.
	Index     = "index.html"
	frameFile = "flint-frame.html"
	buildFile = "flint-build.json"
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
}

// New returns the site of a game's files.
func New(game Files, title string, p wasmbuild.Player) (Files, error) {
	for _, name := range game.paths() {
		if Reserved(name) {
			return nil, fmt.Errorf("%s: a built site needs this name for itself; rename the file", name)
		}
	}
	game = maps.Clone(game)
	if game[Index] == nil {
		game[Index] = DefaultPage(title)
	}
	files := runtime(p, build{Files: game.hashes()})
	maps.Copy(files, game)
	return files, nil
}

// Live returns the files that 'flint serve' adds to a game's own, and the player's path among them.
func Live(p wasmbuild.Player) (files Files, playerPath string) {
	return runtime(p, build{Live: true}), pathOf(p)
}

// Reserved reports whether a path belongs to the site and not to the game.
func Reserved(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "flint/") ||
		slices.Contains([]string{"flint", "flint.js", "flint.d.ts", inspectorFile, frameFile, buildFile}, name)
}

// DefaultPage returns the front page of a game that has none of its own.
func DefaultPage(title string) []byte {
	if title == "" {
		title = "A Flint game"
	}
	return fill("index.html", "{{title}}", html.EscapeString(title))
}

func runtime(p wasmbuild.Player, b build) Files {
	scripts := Files{"wasm_exec.js": p.Exec, "licences.txt": p.Licences}
	for _, name := range must(fs.Glob(web.Files(internal.Token{}), "dist/frame/*.js")) {
		if b.Live || path.Base(name) != "live.js" {
			scripts[path.Base(name)] = fill(name)
		}
	}
	scriptDir := "flint/frame-" + scripts.hash()

	b.Player, b.PlayerBytes = pathOf(p), len(p.Wasm)
	files := Files{b.Player: p.Wasm, "flint.js": fill("dist/flint.js"), "flint.d.ts": fill("flint.d.ts"), inspectorFile: fill("dist/" + inspectorFile)}
	for name, data := range scripts {
		files[scriptDir+"/"+name] = data
	}
	b.Runtime = append(files.paths(), frameFile, buildFile)
	b.Version = wasmbuild.Hash(must(json.Marshal(b)))

	// Marshal escapes "<", so no file's name can end the frame's script element.
	files[buildFile] = must(json.Marshal(b))
	files[frameFile] = fill("frame/frame.html", "{{build}}", string(files[buildFile]), "{{scripts}}", scriptDir)
	return files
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
