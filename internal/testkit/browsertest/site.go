//go:build !js

package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
)

// Options adjust [Play]. The zero value runs the stock player in 640 by 360 pixels.
type Options struct {
	// Main is the folder of a main package to use as the player.
	Main string
	// Attributes are added to the element, as in `paused seed="7"`.
	Attributes string
	// Width and Height are the size of the window, which the game fills.
	Width, Height int
	// Script runs before any other, in the page and in the frame.
	Script string
}

// Play opens a game folder in a page on another origin, and returns once the
// game is ready and has the keys.
func Play(t testing.TB, gameDir string, options Options) *Page {
	t.Helper()
	page := NewPage(t)
	if options.Width > 0 {
		page.Resize(options.Width, options.Height, 1)
	}
	if options.Script != "" {
		page.BeforeScripts(options.Script)
	}
	game := Serve(t, Site(t, gameDir, options.Main))
	page.Open(Host(t, `<style>html, body, flint-game { height: 100%; margin: 0 }
		flint-game::part(hint), flint-game::part(fullscreen) { display: none }</style>`+
		Embed(game, "autofocus "+options.Attributes)))
	page.Do("game.ready")
	page.WaitInFrame("document.hasFocus() && document.activeElement.localName === 'canvas'")
	return page
}

// Embed returns the two lines that show the site at siteURL, which ends in a slash.
func Embed(siteURL, attributes string) string {
	return fmt.Sprintf(`<script src="%sflint.js" defer></script><flint-game src="%[1]sgame.json" %s></flint-game>`,
		siteURL, attributes)
}

// Site writes a game's site to a temporary folder. The game is not checked, so
// it may be broken. main is as in [Options].
func Site(t testing.TB, gameDir, main string) string {
	t.Helper()
	return SiteWith(t, gameDir, main, site.Options{})
}

// SiteWith is [Site] with what 'flint build' would know of the game.
func SiteWith(t testing.TB, gameDir, main string, options site.Options) string {
	t.Helper()
	game, err := gamedir.Find(gameDir)
	check(t, err)
	files, err := site.Gather(t.Context(), game, func(context.Context, scenes.Source) error { return nil })
	check(t, err)
	files, err = site.New(files, options, Player(t, main))
	check(t, err)
	dir := t.TempDir()
	check(t, files.Write(dir))
	return dir
}

// players holds a func() (wasmbuild.Player, error) for each main package, so that a test binary builds it once.
var players sync.Map

// Player builds a main package, or the stock player if main is empty.
func Player(t testing.TB, main string) wasmbuild.Player {
	t.Helper()
	if testing.Short() {
		t.Skip("building a player is too slow for -short")
	}
	if main == "" {
		main = filepath.Join(Root(t), "wasm", "player")
	}
	build, _ := players.LoadOrStore(main, sync.OnceValues(func() (wasmbuild.Player, error) {
		return wasmbuild.Builder{}.Game(context.Background(), main)
	}))
	p, err := build.(func() (wasmbuild.Player, error))()
	check(t, err)
	return p
}

// Root returns the folder of the Flint module.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	check(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "web", "flint.d.ts")); err == nil {
			return dir
		}
	}
	t.Fatal("the test does not run inside the Flint module")
	return ""
}

// Serve serves a folder from a plain file server, under a sub-path, and returns its URL.
func Serve(t testing.TB, dir string) string {
	return ServeHandler(t, http.FileServer(http.Dir(dir)))
}

// ServeHandler is [Serve] for a handler, which sees paths without the sub-path.
func ServeHandler(t testing.TB, handler http.Handler) string {
	const subPath = "/games/mine"
	server := httptest.NewServer(http.StripPrefix(subPath, handler))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + subPath + "/"
}

// Host serves a page with this body on an origin of its own, and returns its URL.
func Host(t testing.TB, body string) string {
	return ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>`, body)
	}))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
