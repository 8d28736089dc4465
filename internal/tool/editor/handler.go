package editor

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/flintecs/flint/internal"
	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/web"
)

const (
	api = "/flint/editor/"
	// maxRequest leaves room for a few files of the largest size.
	maxRequest = 256 << 20
)

// Config says what is edited.
type Config struct {
	Game gamedir.Game
	// Writable is unset when other machines can reach the server.
	Writable bool
	// Answer is [Answer], by a program that has the game's Go code as it was at this stamp.
	Answer func(ctx context.Context, code string, q Question) (Reply, error)
}

type handler struct {
	Config
	game http.Handler
	// writing makes comparing a file and replacing it one step.
	writing sync.Mutex
}

// Handler serves the editor at the root, and passes the game's own addresses on.
func Handler(config Config, game http.Handler) http.Handler {
	return &handler{Config: config, game: game}
}

// refusal is an error with its HTTP status.
type refusal struct {
	status int
	reason string
}

func (r refusal) Error() string { return r.reason }

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	if r.URL.Path != "/" && !strings.HasPrefix(r.URL.Path, api) {
		if r.URL.Path != "/flint-frame.html" && !strings.HasPrefix(r.URL.Path, "/flint/") {
			// A page among the game's files would otherwise have the editor's origin, and could write.
			header.Set("Content-Security-Policy", "sandbox")
		}
		h.game.ServeHTTP(w, r)
		return
	}
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
	r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
	err := h.route(w, r)
	if refused, ok := errors.AsType[refusal](err); ok {
		http.Error(w, refused.reason, refused.status)
	} else if errors.Is(err, fs.ErrNotExist) {
		http.Error(w, err.Error(), http.StatusNotFound)
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func (h *handler) route(w http.ResponseWriter, r *http.Request) error {
	// A browser names the origin of every request but a plain GET, whose answer another origin cannot read.
	if origin := r.Header.Get("Origin"); origin != "http://"+r.Host && (origin != "" || r.Method != http.MethodGet) {
		return refusal{http.StatusForbidden, "only the editor's own page may ask this"}
	}
	switch name := r.URL.Query().Get("path"); r.Method + " " + strings.TrimPrefix(r.URL.Path, api) {
	case "GET /":
		return serveOwn(w, "editor/index.html", "text/html")
	case "GET main.js":
		return serveOwn(w, "dist/flint-editor.js", "text/javascript")
	case "GET files":
		return json.NewEncoder(w).Encode(h.list())
	case "GET file":
		return h.read(w, name)
	case "PUT file", "DELETE file":
		return h.write(w, r, name)
	case "POST check":
		var q Question
		if err := json.NewDecoder(r.Body).Decode(&q); err != nil {
			return refusal{http.StatusBadRequest, err.Error()}
		}
		reply, err := h.Answer(r.Context(), h.list().Code, q)
		if err != nil {
			return err
		}
		return json.NewEncoder(w).Encode(reply)
	}
	return refusal{http.StatusNotFound, "the editor has no such address"}
}

func serveOwn(w http.ResponseWriter, name, kind string) error {
	data, err := fs.ReadFile(web.Files(internal.Token{}), name)
	if err == nil {
		w.Header().Set("Content-Type", kind+"; charset=utf-8")
		_, err = w.Write(data)
	}
	return err
}
