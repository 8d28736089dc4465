//go:build unix

package editor_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/onescene"
	"github.com/flintecs/flint/internal/tool/editor"
	"github.com/flintecs/flint/internal/tool/gamedir"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type site struct {
	t   *testing.T
	dir string
	*httptest.Server
}

func serve(t *testing.T, writable bool) site {
	game, err := gamedir.Find(onescene.Game{Scenes: onescene.Main("")}.Dir(t))
	ok(t, err)
	answer := func(ctx context.Context, _ string, q editor.Question) (editor.Reply, error) {
		return editor.Answer(ctx, game, q)
	}
	server := httptest.NewServer(editor.Handler(editor.Config{Game: game, Writable: writable, Answer: answer}, http.FileServer(http.Dir(game.Dir))))
	t.Cleanup(server.Close)
	return site{t, game.Dir, server}
}

func (s site) ask(method, address, origin, version, body string) (status int, header http.Header, text string) {
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+address, strings.NewReader(body))
	ok(s.t, err)
	request.Header.Set("Flint-Version", version)
	if origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := s.Client().Do(request)
	ok(s.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	ok(s.t, err)
	return response.StatusCode, response.Header, string(data)
}

const file = "/flint/editor/file?path="

func TestWhatMayNotBeWritten(t *testing.T) {
	s, outside := serve(t, true), t.TempDir()
	ok(t, os.Symlink(outside, filepath.Join(s.dir, "out")))
	ok(t, os.Symlink("main.json", filepath.Join(s.dir, "link.json")))
	_, header, before := s.ask("GET", file+"main.json", "", "", "")
	version := header.Get("Flint-Version")
	for _, c := range []struct{ name, origin, version, body, want string }{
		{"main.json", "", version, "{}", "own page"},
		{"main.json", "null", version, "{}", "own page"},
		{"main.json", "http://localhost:1", version, "{}", "own page"},
		{"main.json", s.URL, "none", "{}", "changed on disk"},
		{"main.json", s.URL, version, "{", "main.json: "},
		{"link.json", s.URL, version, "{}", "is a link"},
		{"main.go", s.URL, "none", "{}", "only on JSON"},
		{"../a.json", s.URL, "none", "{}", "only on JSON"},
		{".vscode/tasks.json", s.URL, "none", "{}", "only on JSON"},
		{"out/a.json", s.URL, "none", "{}", "escapes"},
	} {
		if status, _, said := s.ask("PUT", file+c.name, c.origin, c.version, c.body); status < 400 || !strings.Contains(said, c.want) {
			t.Errorf("%v: %d %s", c, status, said)
		}
	}
	if _, _, after := s.ask("GET", file+"main.json", "", "", ""); after != before {
		t.Errorf("the file has become %s", after)
	}
	if left, _ := os.ReadDir(outside); len(left) > 0 {
		t.Errorf("outside the game there is %v", left)
	}
	if _, header, _ := s.ask("GET", "/main.json", "", "", ""); header.Get("Content-Security-Policy") != "sandbox" {
		t.Error("the game's own files have the editor's origin")
	}
	s = serve(t, false)
	if _, _, said := s.ask("PUT", file+"new.json", s.URL, "none", "{}"); !strings.Contains(said, "saving is off") {
		t.Error(said)
	}
}

func TestAWriteKeepsThePermissionsAndLeavesNothingElse(t *testing.T) {
	s := serve(t, true)
	path := filepath.Join(s.dir, "main.json")
	ok(t, os.Chmod(path, 0o640))
	_, header, _ := s.ask("GET", file+"main.json", "", "", "")
	s.ask("PUT", file+"main.json", s.URL, header.Get("Flint-Version"), "[1]")
	data, err := os.ReadFile(path)
	ok(t, err)
	info, _ := os.Stat(path)
	if entries, _ := os.ReadDir(s.dir); string(data) != "[1]" || info.Mode().Perm() != 0o640 || len(entries) != 2 {
		t.Errorf("%s, %v, %v", data, info.Mode(), entries)
	}
}

func TestTheCheckSeesUnsavedWork(t *testing.T) {
	s := serve(t, true)
	_, _, said := s.ask("POST", "/flint/editor/check", s.URL, "", `{"drafts": {"main.json": "{\"entities\": [{\"prefab\": \"ghost\"}]}"}}`)
	if !strings.Contains(said, `"path":"entities[0].prefab"`) {
		t.Error(said)
	}
}

func TestEditsChangeOnlyWhatTheyMust(t *testing.T) {
	args := []string{"../../../web/editor/edits.test.mjs"}
	for _, pattern := range []string{"web/demo/*.json", "web/demo/*/*.json", "examples/*/scenes/*.json"} {
		files, _ := filepath.Glob("../../../" + pattern)
		if args = append(args, files...); len(files) == 0 {
			t.Fatalf("no %s", pattern)
		}
	}
	if said, err := exec.Command(browsertest.Tool(t, "install Node", "node"), args...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%.4000s", err, said)
	}
}
