//go:build !js

package devserver_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flintecs/flint/internal/tool/devserver"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type fixture struct {
	t        *testing.T
	dir, url string
	builds   atomic.Int32
}

// serve serves a game whose files are faulty, or fail to compile, when they say "broken".
func serve(t *testing.T) *fixture {
	f := &fixture{t: t, dir: filepath.Join(t.TempDir(), "game")}
	for _, name := range []string{"game.json", "main.go", ".env", "scenes/a.json", "../outside.json"} {
		f.save(name, "private")
	}
	read := func(name string) ([]byte, error) {
		data, err := os.ReadFile(filepath.Join(f.dir, name))
		if string(data) == "broken" {
			return nil, errors.New(name + " is broken")
		}
		return data, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	f.url = "http://" + listener.Addr().String()
	ready, done := make(chan struct{}), make(chan error, 1)
	go func() {
		done <- devserver.Serve(t.Context(), listener, devserver.Config{
			Game:   gamedir.Game{Dir: f.dir, Manifest: "game.json"},
			Player: wasmbuild.Player{Wasm: []byte("first")},
			Rebuild: func(context.Context) (wasmbuild.Player, error) {
				f.builds.Add(1)
				code, err := read("main.go")
				return wasmbuild.Player{Wasm: code}, err
			},
			Check: func(context.Context) error { _, err := read("scenes/a.json"); return err },
			Title: func(context.Context) string { return "Mine" },
			Log:   io.Discard,
		}, func() { close(ready) })
	}()
	select {
	case <-ready:
	case err := <-done:
		t.Fatal(err)
	}
	t.Cleanup(func() { ok(t, <-done) })
	return f
}

// save writes beside the file and renames, as careful editors do.
func (f *fixture) save(name, text string) {
	path := filepath.Join(f.dir, name)
	ok(f.t, os.MkdirAll(filepath.Dir(path), 0o755))
	ok(f.t, os.WriteFile(path+".tmp", []byte(text), 0o644))
	ok(f.t, os.Rename(path+".tmp", path))
}

func (f *fixture) get(path, host string) (int, string) {
	request, err := http.NewRequest(http.MethodGet, f.url+path, nil)
	ok(f.t, err)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	ok(f.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	ok(f.t, err)
	return response.StatusCode, string(body)
}

func TestOnlyTheGameIsServed(t *testing.T) {
	f := serve(t)
	ok(t, os.Symlink("../outside.json", filepath.Join(f.dir, "link.json")))
	if status, body := f.get("/scenes/a.json", "localhost:1"); status != http.StatusOK || body != "private" {
		t.Errorf("a scene: %d %q", status, body)
	}
	if _, body := f.get("/", ""); !strings.Contains(body, "<title>Mine") {
		t.Errorf("the front page: %q", body)
	}
	for _, path := range []string{
		"/../outside.json", "/%2e%2e/outside.json", "/scenes/..%2f..%2foutside.json", "/..%5coutside.json",
		"/link.json", "/.env", "/main.go", "/scenes/", "/scenes", "/" + filepath.Join(f.dir, "game.json"),
	} {
		if status, body := f.get(path, ""); status == http.StatusOK || strings.Contains(body, "private") {
			t.Errorf("%s: %d %q", path, status, body)
		}
	}
	if status, _ := f.get("/game.json", "elsewhere.example"); status != http.StatusForbidden {
		t.Errorf("under another site's name: %d", status)
	}
}

type status struct {
	Revision, Player, Fault string
	Files                   map[string]string
}

// listen returns a function that waits for the next status.
func (f *fixture) listen() func() status {
	t := f.t
	response, err := (&http.Client{Timeout: time.Minute}).Get(f.url + "/flint/live")
	ok(t, err)
	t.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func() (s status) {
		t.Helper()
		for lines.Scan() {
			if data, found := strings.CutPrefix(lines.Text(), "data: "); found {
				ok(t, json.Unmarshal([]byte(data), &s))
				return s
			}
		}
		t.Fatal("no news:", lines.Err())
		return s
	}
}

func TestOnlyFilesThatMayBeReadCauseAReload(t *testing.T) {
	f := serve(t)
	next := f.listen()
	next()
	for _, name := range []string{"maps/a.tiled-session", "a.tiled-session.Xy12ab", "art/hero.XCF", "notes.md", "credits.md"} {
		f.save(name, "one")
	}
	time.Sleep(300 * time.Millisecond) // so that a status for those would come first
	f.save("b.png", "one")
	if files := next().Files; len(files) != 3 || files["b.png"] == "" {
		t.Errorf("pages were told of %v", files)
	}
	f.get("/credits.md", "")
	f.save("credits.md", "and two")
	if files := next().Files; files["credits.md"] == "" {
		t.Errorf("after the game has read credits.md, pages were told of %v", files)
	}
}

func TestSavesAreHeardAfterTheFolderIsReplaced(t *testing.T) {
	f := serve(t)
	next := f.listen()
	ok(t, os.RemoveAll(f.dir))
	for len(next().Files) > 0 {
	}
	f.save("main.go", "compiles")
	f.save("scenes/a.json", "broken")
	for next().Fault != "scenes/a.json is broken" {
	}
}

func TestOnlyItsOwnPagesMayOpenASocket(t *testing.T) {
	f := serve(t)
	for origin, want := range map[string]int{f.url: http.StatusSwitchingProtocols, "http://elsewhere.example": http.StatusForbidden} {
		request, err := http.NewRequest(http.MethodGet, f.url+"/flint/live", nil)
		ok(t, err)
		request.Header = http.Header{"Origin": {origin}, "Upgrade": {"websocket"}, "Connection": {"Upgrade"}}
		response, err := http.DefaultClient.Do(request)
		ok(t, err)
		if response.Body.Close(); response.StatusCode != want {
			t.Errorf("from %s: %s", origin, response.Status)
		}
	}
}

func TestPagesHearOfSaves(t *testing.T) {
	f := serve(t)
	next := f.listen()
	last := next()
	for _, step := range []struct {
		file, text, fault string
		newPlayer         bool
		builds            int32
	}{
		{file: "scenes/a.json", text: "broken", fault: "scenes/a.json is broken"},
		{file: "scenes/a.json", text: "mended!"},
		{file: "new/folder/b.png", text: "one"},
		{file: "new/folder/b.png", text: "and two"},
		{file: "main.go", text: "broken", fault: "main.go is broken", builds: 1},
		{file: "scenes/a.json", text: "edited again", fault: "main.go is broken", builds: 1},
		{file: "main.go", text: "compiles", newPlayer: true, builds: 2},
	} {
		f.save(step.file, step.text)
		now := next()
		if now.Revision == last.Revision || now.Fault != step.fault ||
			(now.Player != last.Player) != step.newPlayer || f.builds.Load() != step.builds {
			t.Fatalf("%+v: went from %+v to %+v, with %d builds", step, last, now, f.builds.Load())
		}
		last = now
	}
	if _, body := f.get("/"+last.Player, ""); body != "compiles" {
		t.Errorf("the player served is %q", body)
	}
}
