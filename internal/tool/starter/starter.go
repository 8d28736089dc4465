package starter

import (
	"bytes"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/tool/schema"
	"github.com/flintecs/flint/internal/tool/staging"
	"github.com/flintecs/flint/internal/tool/starter/code"
)

const (
	flintModule = "github.com/flintecs/flint"
	flintCopy   = "third_party/flint"
)

//go:embed game code/spin.go code/*.txt
var templates embed.FS

// Write starts a game in dir, which must be new or hold only dot files.
func Write(dir string, withGo bool) error {
	if err := staging.Recover(dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s: this folder is not empty; name a new one", dir)
		}
	}
	files, err := contents(dir, withGo)
	if err != nil {
		return err
	}
	return staging.Write(dir, files, nil)
}

// WriteBlank starts a game with one empty scene, if dir is new or holds only dot files.
func WriteBlank(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && (!errors.Is(err, fs.ErrNotExist) || filepath.Ext(dir) == ".json") ||
		slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return nil //nolint:nilerr // It may be a game's manifest, and if not, finding the game says why.
	}
	return staging.Write(dir, map[string][]byte{
		"game.json":        []byte("{\n  \"id\": " + newID() + ",\n  \"title\": \"My game\",\n  \"start\": \"main\",\n  \"scenes\": {\n    \"main\": \"scenes/main.json\"\n  }\n}\n"),
		"scenes/main.json": []byte("{\n  \"entities\": []\n}\n"),
	}, nil)
}

// newID returns a JSON string. Games on one host share its storage, so each needs an id of its own.
func newID() string { return `"game-` + strings.ToLower(rand.Text()[:10]) + `"` }

func contents(dir string, withGo bool) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(templates, ".", func(name string, entry fs.DirEntry, err error) error {
		folder, target, _ := strings.Cut(name, "/")
		if err != nil || entry.IsDir() || folder == "code" && !withGo {
			return err
		}
		files[strings.TrimSuffix(target, ".txt")], err = templates.ReadFile(name)
		return err
	})
	files["game.json"] = bytes.Replace(files["game.json"], []byte(`"my-game"`), []byte(newID()), 1)
	var setup func(*ecs.World)
	if withGo && err == nil {
		setup, err = code.Setup, addModule(files, dir)
	}
	w := flint.NewWorld(1, setup)
	defer w.Close()
	files["game.schema.json"], files["scene.schema.json"] = schema.Game(w), schema.Scene(w)
	return files, err
}

func addModule(files map[string][]byte, dir string) error {
	absolute, pathErr := filepath.Abs(dir)
	source, sourceErr := gameSource(flint.ModuleSource(internal.Token{}))
	for name, data := range source {
		files[path.Join(flintCopy, name)] = data
	}

	// The game needs what Flint needs, at the same versions, so it starts from Flint's own list.
	mod := regexp.MustCompile(`(?m)^(module|ignore) .*\n\s*`).ReplaceAll(source["go.mod"], nil)
	mod = regexp.MustCompile(`(?m)^(\t\S+ v\S+)\r?$`).ReplaceAll(mod, []byte("$1 // indirect"))
	files["go.mod"] = fmt.Appendf(nil, "module %s\n\n%s\n\nrequire %s v0.0.0\n\nreplace %[3]s => ./%s\n",
		moduleName(filepath.Base(absolute)), bytes.TrimSpace(mod), flintModule, flintCopy)
	files["go.sum"] = source["go.sum"]
	files["spin.go"] = bytes.Replace(files["spin.go"], []byte("package code"), []byte("package main"), 1)

	const coin = `"name": "coin", "components": {`
	files["scenes/meadow.json"] = bytes.Replace(files["scenes/meadow.json"], []byte(coin),
		[]byte(coin+"\n      "+`"Spin": {"speed": 180},`), 1)
	return errors.Join(pathErr, sourceErr)
}

// moduleName has a prefix so that no folder's name can clash with a standard package.
func moduleName(folder string) string {
	words := regexp.MustCompile(`[a-z0-9]+`).FindAllString(strings.ToLower(folder), -1)
	return path.Join("game", strings.Join(words, "-"))
}
