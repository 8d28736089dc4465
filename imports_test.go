//go:build !js

package flint_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/flintecs/flint"

// mayImport gives each simulation package the others that it may build on.
var mayImport = map[string][]string{
	"ecs":       {},
	"spatial":   {"ecs"},
	"condition": {"ecs"},
	"collision": {"ecs", "spatial", "condition"},
	"scenes":    {"ecs", "spatial"},
	"saves":     {"ecs", "condition", "scenes"},
	"input":     {"ecs", "spatial", "condition", "scenes"},
	"view":      {"ecs", "spatial", "condition", "scenes", "collision", "input"},
	"gameplay":  {"ecs", "spatial", "condition", "scenes", "collision", "input", "view"},
}

// mayUse gives each large dependency the folders that may import it.
var mayUse = map[string][]string{
	"github.com/hajimehoshi/ebiten":      {"render", "audio", "wasm"},
	"github.com/solarlune/resolv":        {"collision"},
	"github.com/go-playground/validator": {"scenes"},
}

func TestImportsPointOneWay(t *testing.T) {
	for _, platform := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
		list.Env = append(os.Environ(), platform...)
		out, err := list.Output()
		if err != nil || !strings.Contains(string(out), module+"/ecs ") {
			t.Fatalf("go list: %v", err)
		}
		for line := range strings.Lines(string(out)) {
			paths := strings.Fields(line)
			for _, imported := range paths[1:] {
				if !allowed(folder(paths[0]), imported) {
					t.Errorf("%s imports %s", paths[0], imported)
				}
			}
		}
	}
}

func folder(path string) string {
	top, _, _ := strings.Cut(strings.TrimPrefix(path, module+"/"), "/")
	return top
}

func allowed(from, imported string) bool {
	for dependency, users := range mayUse {
		if strings.HasPrefix(imported, dependency) {
			return slices.Contains(users, from)
		}
	}
	below, layered := mayImport[from]
	switch to := folder(imported); {
	case from == "ecs":
		return !strings.Contains(to, ".") && !strings.HasPrefix(imported, module)
	case !layered || !strings.HasPrefix(imported, module):
		return true
	default:
		// Package gameplay is what users copy, so it gets nothing that they cannot have.
		return to == from || slices.Contains(below, to) || to == "internal" && from != "gameplay"
	}
}
