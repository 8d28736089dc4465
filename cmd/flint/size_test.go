//go:build unix

package main_test

import (
	"net/http"
	"path/filepath"
	"sync/atomic"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

// downloadBudget is the most that a host may send until the starter game's first tick.
const downloadBudget = 3_500_000

func TestTheDownloadIsWithinItsBudget(t *testing.T) {
	flint := installed(t)
	sh := newShell(t)
	sh.run(flint, "new", "game")
	sh.run(flint, "build", "game", "-o", "site")

	var sent atomic.Int64
	files := http.FileServer(http.Dir(filepath.Join(sh.dir, "site")))
	page := bt.NewPage(t)
	page.Open(bt.ServeHandler(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		files.ServeHTTP(countingWriter{w, &sent}, r)
	})))
	page.Wait("game.state().then((s) => s.tick > 0)")
	total, player := sent.Load(), size(t, sh.dir, "site/flint/player-*.wasm.gz")

	empty, err := wasmbuild.Builder{}.Compress(t.Context(), bt.Player(t, "testdata/empty"))
	ok(t, err)
	t.Logf("%d bytes are sent until the first tick. The player is %d of them, %.2f times the %d of an empty Ebitengine game built the same way",
		total, player, float64(player)/float64(len(empty.Wasm)), len(empty.Wasm))
	if total > downloadBudget || total < player {
		t.Errorf("want from the player's %d to %d bytes", player, downloadBudget)
	}
}

type countingWriter struct {
	http.ResponseWriter
	count *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.count.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}
