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

// simulation gives each simulation package the others that it may build on.
var simulation = map[string][]string{
	"ecs":       {},
	"spatial":   {"ecs"},
	"condition": {"ecs"},
	"prefs":     {"ecs"},
	"collision": {"ecs", "spatial", "condition"},
	"scenes":    {"ecs", "spatial"},
	"saves":     {"ecs", "prefs", "condition", "scenes", "input", "gameplay"},
	"input":     {"ecs", "prefs", "spatial", "condition", "scenes"},
	"view":      {"ecs", "prefs", "spatial", "condition", "scenes", "collision", "input"},
	"gameplay":  {"ecs", "prefs", "spatial", "condition", "scenes", "collision", "input", "view"},
	"logic":     {"ecs", "prefs", "spatial", "condition", "scenes", "collision", "input", "view", "gameplay"},
}

// importers gives each folder of internal/, and each large dependency, the folders that may import it.
// Tests may import anything. The player is "wasm", and "app" reaches the tools only natively.
var importers = map[string][]string{
	"internal/runtime": {"internal/runtime", "internal/tool", "wasm"},
	"internal/tool":    {"internal/tool", "internal/testkit", "app", "cmd", "flinttest"},
	"internal/testkit": {"internal/testkit"},
	"internal/demo":    {"internal/demo"},

	"github.com/hajimehoshi/ebiten":      {"render", "audio", "wasm"},
	"github.com/solarlune/resolv":        {"collision"},
	"github.com/go-playground/validator": {"scenes"},
}

func TestImportsPointOneWay(t *testing.T) {
	for _, platform := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		for line := range strings.Lines(list(t, platform, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
			paths := strings.Fields(line)
			for _, imported := range paths[1:] {
				if !allowed(relative(paths[0]), relative(imported)) {
					t.Errorf("%s imports %s; see docs/architecture.md", paths[0], imported)
				}
			}
		}
	}
}

func TestTheRulesRefuseAnImportThatPointsUp(t *testing.T) {
	for _, pair := range [][2]string{
		{"ecs", "internal/data/suggest"}, {"ecs", "github.com/google/go-cmp/cmp"}, {"scenes", "collision"},
		{"view", "internal/runtime/devices"}, {"gameplay", "internal/data/codec"}, {"replay", "internal/tool/cli"},
		{"wasm", "internal/tool/site"}, {"internal/runtime/session", "internal/tool/lint"},
		{"internal/tool/cli", "internal/testkit/testart"}, {"internal/data/codec", "scenes"},
		{"internal/data/codec", "internal/asset/tiles"}, {"view", "github.com/hajimehoshi/ebiten/v2"},
	} {
		if allowed(pair[0], pair[1]) {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

func TestThePlayerHoldsNoTool(t *testing.T) {
	for path := range strings.FieldsSeq(list(t, []string{"GOOS=js", "GOARCH=wasm"}, "-deps", "./app", "./wasm/player")) {
		if within(relative(path), "internal/tool", "internal/testkit", "internal/demo") {
			t.Errorf("the player links %s", path)
		}
	}
}

// An existing game's go.sum has no entry for a module that has been added since.
func TestAGameLinksNoNewModule(t *testing.T) {
	packages := list(t, nil, "-deps", "./app", "./flinttest", "./render/ttf")
	for _, added := range []string{"andybalholm/brotli", "evanw/esbuild", "ulikunitz/xz"} {
		if strings.Contains(packages, added) {
			t.Errorf("a game links %s", added)
		}
	}
}

func TestEveryInternalFolderIsALayer(t *testing.T) {
	entries, err := os.ReadDir("internal")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if path := "internal/" + entry.Name(); entry.IsDir() && importers[path] == nil && !within(path, "internal/data", "internal/asset") {
			t.Errorf("%s belongs in one of the layers of docs/architecture.md", path)
		}
	}
}

func list(t *testing.T, env []string, args ...string) string {
	t.Helper()
	command := exec.Command("go", append([]string{"list"}, args...)...)
	command.Env = append(os.Environ(), env...)
	out, err := command.Output()
	if err != nil || !strings.Contains(string(out), module+"/ecs") {
		t.Fatalf("go list: %v", err)
	}
	return string(out)
}

// relative gives a package of this module by its folder, and the root package as "flint".
func relative(path string) string {
	if path == module {
		return "flint"
	}
	return strings.TrimPrefix(path, module+"/")
}

func within(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") })
}

func allowed(from, to string) bool {
	if to == "internal/runtime/nodestub" {
		return within(from, "render", "audio")
	}
	for folder, users := range importers {
		if within(to, folder) {
			return within(from, users...)
		}
	}
	top, _, _ := strings.Cut(from, "/")
	target, _, _ := strings.Cut(to, "/")
	_, err := os.Stat(to)
	ours := err == nil || to == "flint"
	below, layered := simulation[top]
	switch {
	case top == "ecs":
		return !ours && !strings.Contains(target, ".")
	case !ours:
		return true
	case within(from, "internal/data"):
		return to == "internal" || within(to, "ecs", "spatial", "internal/data")
	case within(from, "internal/asset"):
		return within(to, "ecs", "spatial", "internal/data", "internal/asset")
	case layered:
		// Package gameplay is what users copy, so it gets nothing that they cannot have.
		return target == top || slices.Contains(below, target) || target == "internal" && top != "gameplay"
	}
	return true
}
