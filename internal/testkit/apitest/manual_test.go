//go:build !js

package apitest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// snippet is a fenced block. A label after its language names the file that it is.
type snippet struct{ place, label, text string }

func pages(t *testing.T) map[string]string {
	texts := map[string]string{}
	for _, pattern := range []string{"../../../*.md", "../../../docs/*.md", "../../../examples/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(text)
		}
	}
	if len(texts) == 0 {
		t.Fatal("found no pages")
	}
	return texts
}

var fence = regexp.MustCompile("(?ms)^```(\\w+) ?([^\n]*)\n(.*?)^```$")

func snippets(path, page, language string) (found []snippet) {
	for _, at := range fence.FindAllStringSubmatchIndex(page, -1) {
		if page[at[2]:at[3]] == language {
			place := fmt.Sprintf("%s:%d", strings.TrimPrefix(path, "../../../"), 1+strings.Count(page[:at[0]], "\n"))
			found = append(found, snippet{place, page[at[4]:at[5]], page[at[6]:at[7]]})
		}
	}
	return found
}

// isGoGame reports whether a page spells out a whole Go program. A test of package starter builds and checks that.
func isGoGame(path, page string) bool {
	return slices.ContainsFunc(snippets(path, page, "go"), func(s snippet) bool { return s.label == "game_test.go" })
}

// given is what a Go snippet may use without declaring it.
const given = `
type (
	Position struct{ X, Y float64 }
	Velocity struct{ X, Y float64 }
	Tag      struct{}
)
var (
	t        *testing.T
	w        *ecs.World
	hero     ecs.Entity
	velocity *spatial.Velocity
)`

func TestGoSnippetsCompile(t *testing.T) {
	packages, public := compiled(t)
	head := "package snippet\n"
	for _, path := range append(public, "fmt", "testing", "encoding/json", "github.com/hajimehoshi/ebiten/v2") {
		head += fmt.Sprintf("import %q\n", path)
	}
	for path, page := range pages(t) {
		if isGoGame(path, page) {
			continue
		}
		for _, s := range snippets(path, page, "go") {
			sources := []string{s.text}
			if !strings.HasPrefix(s.text, "package ") {
				sources = []string{head + given, head + "func _() {\n" + s.text + "}"}
				if strings.HasPrefix(s.text, "func ") || strings.Contains(s.text, "\nfunc ") {
					sources[1] = head + s.text
				}
			}
			positions := token.NewFileSet()
			var files []*ast.File
			for _, source := range sources {
				file, err := parser.ParseFile(positions, "", source, 0)
				if err != nil {
					t.Fatalf("%s: %v", s.place, err)
				}
				files = append(files, file)
			}
			config := types.Config{Importer: packages, Error: func(err error) {
				if len(sources) == 1 || !strings.Contains(err.Error(), "and not used") {
					t.Errorf("%s: %v", s.place, err)
				}
			}}
			_, _ = config.Check("snippet", positions, files, nil)
		}
	}
}

var (
	link        = regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN -]`)
)

func TestEveryCodeBlockIsClosed(t *testing.T) {
	for path, page := range pages(t) {
		if opened := regexp.MustCompile("(?m)^```\\w").FindAllString(page, -1); len(opened) != len(fence.FindAllString(page, -1)) {
			t.Errorf("%s: a code block runs on into the text", path)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, page := range pages(t) {
		for _, found := range link.FindAllStringSubmatch(regexp.MustCompile("`[^`\n]*`").ReplaceAllString(fence.ReplaceAllString(page, ""), ""), -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if text, _ := os.ReadFile(target); found[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(string(text), -1), func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == found[2]
			}) {
				t.Errorf("%s: %s has no heading %q", path, target, found[2])
			}
		}
	}
}
