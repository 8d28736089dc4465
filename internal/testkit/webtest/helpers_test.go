//go:build !js

package webtest

import (
	"bytes"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

// fixture is two scenes. In the yard, on a blue floor, the hero stands left of
// a portal that leads to (300, 280), and that is left of a door to the green hall.
const fixture = "testdata/game"

const demo = "../../../web/demo"

var (
	blue  = color.RGBA{B: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	red   = color.RGBA{R: 255, A: 255}
)

// shownError is the text that the element shows in place.
const shownError = `(game.shadowRoot.querySelector("[part=error]:not([hidden]) pre")?.textContent ?? "")`

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, what, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%s lacks %q: %q", what, part, got)
		}
	}
}

// rejection waits for a promise, and returns the message it is rejected with.
func rejection(page *bt.Page, promise string) string {
	return bt.Eval[string](page, promise+`.then(() => "it was fulfilled", (cause) => cause.message)`)
}

func copyOf(t *testing.T, game string) string {
	t.Helper()
	dir := t.TempDir()
	ok(t, os.CopyFS(dir, os.DirFS(game)))
	return dir
}

func edit(t *testing.T, dir, name, old, replacement string) {
	t.Helper()
	path := filepath.Join(dir, name)
	data, err := os.ReadFile(path)
	ok(t, err)
	if !bytes.Contains(data, []byte(old)) {
		t.Fatalf("%s lacks %q", name, old)
	}
	ok(t, os.WriteFile(path, bytes.Replace(data, []byte(old), []byte(replacement), 1), 0o644))
}

// waitForFloor waits until a point of a 640 by 360 game, where only the floor is, has a colour.
func waitForFloor(t *testing.T, page *bt.Page, want color.RGBA) {
	t.Helper()
	bt.Until(t, "the floor has the right colour", func() bool { return page.Screenshot().RGBAAt(200, 60) == want })
}

// before lets a test answer a request to a file server itself, by returning true.
func before(dir string, intercept func(http.ResponseWriter, *http.Request) bool) http.Handler {
	files := http.FileServer(http.Dir(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			files.ServeHTTP(w, r)
		}
	})
}

// embed opens a page that shows the site at url.
func embed(t *testing.T, page *bt.Page, url, attributes string) {
	t.Helper()
	page.Open(bt.Host(t, `<style>body { margin: 0 }</style>`+bt.Embed(url, attributes)))
}
