//go:build !js

package scenes_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/scenes"
)

// server serves a game under /game/ on loopback. A test may take over the answer for one file.
type server struct {
	*httptest.Server
	mutex     sync.Mutex
	overrides map[string]http.HandlerFunc
	requests  map[string]int
}

func serve(t *testing.T, f files) *server {
	s := &server{overrides: map[string]http.HandlerFunc{}, requests: map[string]int{}}
	plain := http.StripPrefix("/game/", http.FileServerFS(f.fs()))
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/game/")
		s.mutex.Lock()
		s.requests[name]++
		override := s.overrides[name]
		s.mutex.Unlock()
		if override != nil {
			override(w, r)
		} else {
			plain.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) answer(name string, handler http.HandlerFunc) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.overrides[name] = handler
}

func (s *server) asked(name string) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.requests[name]
}

func (s *server) awaitRequest(t *testing.T, name string) {
	for deadline := time.Now().Add(20 * time.Second); s.asked(name) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%s was never asked for", name)
		}
	}
}

func (s *server) source() scenes.Source { return scenes.FromURL(s.URL + "/game/") }

func TestAFailedFetchNamesTheFileAndCanBeRetried(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"404":  http.NotFound,
		"403":  func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) },
		"HTML": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<!doctype html>")) },
		"the connection was cut": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			_, _ = w.Write([]byte(`{"entities": []}`))
		},
		"timed out": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"64 MiB":    func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "67108865") },
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			s := serve(t, twoRooms())
			s.answer("hall.json", handler)
			g := playFrom(t, scenes.URLSource{Base: s.URL + "/game", Timeout: time.Second})
			before := g.Hash()
			err := g.load(scenes.Request{Scene: "hall"})
			says(t, err, want)
			says(t, err, "hall.json")
			equal(t, "hash", g.Hash(), before)
			equal(t, "reports", len(g.errors), 1)

			s.answer("hall.json", nil) // the prefetch failed too, and must not be remembered
			g.fire("hero", scenes.LoadScene{Scene: "hall"})
			equal(t, "scene", g.director.Scene(), "hall")
			equal(t, "reports", len(g.errors), 1)
		})
	}
}

func TestASlowLoadThatIsOvertakenNeverStarts(t *testing.T) {
	f := twoRooms()
	f["slow.json"] = entities()
	for name, begin := range map[string]func(*game){
		"by the host": func(g *game) { g.director.Load(scenes.Request{Scene: "slow"}) },
		"by a door":   func(g *game) { g.Fire(ecs.Entity{}, g.Find("hero"), scenes.LoadScene{Scene: "slow"}); g.Tick() },
	} {
		t.Run(name, func(t *testing.T) {
			s, hungUp := serve(t, f), make(chan struct{})
			s.answer("slow.json", func(_ http.ResponseWriter, r *http.Request) {
				<-r.Context().Done()
				close(hungUp)
			})
			g := playFrom(t, s.source())
			var outcomes []scenes.Outcome
			g.director.OnLoad(func(o scenes.Outcome) { outcomes = append(outcomes, o) })
			begin(g)
			s.awaitRequest(t, "slow.json")
			done, total := g.director.Progress()
			equal(t, "progress", [2]int{done, total}, [2]int{0, 1})
			equal(t, "ticks wait", g.director.Loading() && !g.SceneReady(), true)

			equal(t, "the newer load", g.load(scenes.Request{Scene: "hall"}), nil)
			<-hungUp
			g.step(3)
			equal(t, "scene", g.director.Scene(), "hall")
			equal(t, "outcomes", len(outcomes), 2)
			equal(t, "the first", outcomes[0].Err, scenes.ErrSuperseded)
			equal(t, "reports", len(g.errors), 0)
		})
	}
}

func TestHowLongAFetchTakesChangesNothing(t *testing.T) {
	s := serve(t, twoRooms())
	s.answer("hall.json", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(50 * time.Millisecond)
		_, _ = w.Write([]byte(twoRooms()["hall.json"]))
	})
	slow, quick := playFrom(t, s.source()), play(t, twoRooms())
	slow.fire("hero", scenes.LoadScene{Scene: "hall", At: "mat"})
	quick.fire("hero", scenes.LoadScene{Scene: "hall", At: "mat"})
	equal(t, "hash", slow.Hash(), quick.Hash())
}

func TestLinkedScenesArePrefetchedWithTheirArt(t *testing.T) {
	door := `{"components": {"Door": {"onOpen": {"LoadScene": [{"scene": "hall"}, {"scene": "last"}]}}}}`
	f := files{
		"main.json": entities(`{"name": "hero"}`, door), "last.json": entities(), "other.json": entities(),
		"hall.json": `{"entities": [], "preload": ["art/50% #1?.png"]}`, "art/50% #1?.png": "IMG odd",
	}
	s := serve(t, f)
	g := playFrom(t, s.source())
	s.awaitRequest(t, "last.json") // scenes are prefetched in turn, so the hall is in
	g.fire("hero", scenes.LoadScene{Scene: "hall"})
	equal(t, "art", scenes.Asset(g.World, "art/50% #1?.png"), "odd")
	equal(t, "requests", [3]int{s.asked("hall.json"), s.asked("art/50% #1?.png"), s.asked("other.json")}, [3]int{1, 1, 0})
}

func TestPrefetchedArtThatIsCorruptIsFetchedAgain(t *testing.T) {
	door := `{"name": "door", "components": {"Door": {"onOpen": {"LoadScene": [{"scene": "hall"}, {"scene": "last"}]}}}}`
	s := serve(t, files{
		"main.json": entities(door), "last.json": entities(),
		"hall.json": `{"entities": [], "preload": ["art/a.png"]}`, "art/a.png": "IMG a",
	})
	s.answer("art/a.png", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("junk")) })
	g := playFrom(t, s.source())
	s.awaitRequest(t, "last.json")
	s.answer("art/a.png", nil)
	g.fire("door", scenes.LoadScene{Scene: "hall"})
	equal(t, "art", scenes.Asset(g.World, "art/a.png"), "a")
}

func TestAFolderRefusesLinksOutOfItAndHugeFiles(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "game")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(os.CopyFS(dir, files{
		"game.json":  `{"start": "in", "scenes": {"in": "in.json", "out": "out.json", "through": "up/secret.json", "huge": "huge.json", "dir": "sub"}}`,
		"sub/a.json": entities(), "huge.json": "",
	}.fs()))
	must(os.WriteFile(filepath.Join(outer, "secret.json"), []byte(entities()), 0o600))
	must(os.Symlink("sub/a.json", filepath.Join(dir, "in.json")))
	must(os.Symlink("../secret.json", filepath.Join(dir, "out.json")))
	must(os.Symlink(outer, filepath.Join(dir, "up")))
	must(os.Truncate(filepath.Join(dir, "huge.json"), 64<<20+1))
	says(t, scenes.Check(context.Background(), newWorld(), scenes.FromDir(dir), "").Err(),
		"out.json: a symbolic link", "up/secret.json: a symbolic link", "huge.json: the file is larger than the limit of 64 MiB", "sub: this is a folder")
}
