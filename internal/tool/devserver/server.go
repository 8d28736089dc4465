package devserver

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/flintecs/flint/internal/tool/gamedir"
	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
	"github.com/flintecs/flint/scenes"
)

// Config says what to serve.
type Config struct {
	Game gamedir.Game
	// Source gives the game's files. The default is Game's own.
	Source scenes.Source
	// Player is what plays the game at first. If there is none, Rebuild is called for it.
	Player wasmbuild.Player
	// Rebuild is called when Go code is saved. It is nil for a game with none.
	Rebuild func(context.Context) (wasmbuild.Player, error)
	// Check returns the game's faults.
	Check func(context.Context) error
	// Warnings, unless nil, returns those that the last Check found, one to a line.
	Warnings func() string
	// Title returns the game's title.
	Title func(context.Context) string
	// Log is told of reloads and faults.
	Log io.Writer
	// Wrap, unless nil, stands in front of the game's files.
	Wrap func(http.Handler) http.Handler
}

// status is what pages are sent, on connecting and after every change.
type status struct {
	Revision string `json:"revision"`
	Player   string `json:"player"`
	Fault    string `json:"fault"`
	Warnings string `json:"warnings"`
	// Files has a stamp for each file that a page or the game may read.
	Files stamps `json:"files"`
}

type server struct {
	Config

	// requested has the names of the files that have been served.
	requested sync.Map

	mu      sync.Mutex
	runtime site.Files
	status  status
	// changed is closed and replaced whenever status is.
	changed chan struct{}
}

// Serve serves until ctx is done. It calls ready once saves are being watched.
func Serve(ctx context.Context, listener net.Listener, config Config, ready func()) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if config.Source == nil {
		config.Source = config.Game.Source()
	}
	s := &server{Config: config, changed: make(chan struct{})}
	w, err := newWatcher(s)
	if err != nil {
		return err
	}
	defer w.Close()
	w.update(ctx)

	var handler http.Handler = s
	if config.Wrap != nil {
		handler = config.Wrap(s)
	}
	web := &http.Server{Handler: onlyDirectly(handler), ReadHeaderTimeout: 10 * time.Second}
	web.BaseContext = func(net.Listener) context.Context { return ctx } // Close does not reach a WebSocket.
	defer web.Close()
	go func() { cancel(web.Serve(listener)) }()
	ready()

	w.run(ctx)
	if err := context.Cause(ctx); errors.As(err, new(*net.OpError)) {
		return err
	}
	return nil
}

func (s *server) publish(p wasmbuild.Player, revision, fault string, files stamps) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// With no player yet, a page still needs the frame, to hear of the fault.
	if p.Wasm != nil || s.runtime == nil {
		s.runtime, s.status.Player = site.Live(p)
	}
	if s.status.Revision, s.status.Fault, s.status.Files = revision, fault, files; s.Warnings != nil {
		s.status.Warnings = s.Warnings()
	}
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *server) current() (site.Files, status, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.runtime, s.status, s.changed
}

func onlyDirectly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if addressedDirectly(r.Host) {
			next.ServeHTTP(w, r)
		} else {
			http.Error(w, "flint serve answers only to localhost or an IP address", http.StatusForbidden)
		}
	})
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.Error(w, "flint serve only serves files", http.StatusMethodNotAllowed)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += site.Index
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if name == "flint/live" {
		s.stream(w, r)
		return
	}
	data, err := s.file(r.Context(), name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.NotFound(w, r)
		return
	case err != nil:
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	case strings.HasPrefix(name, "flint/"):
		w.Header().Set("Cache-Control", "max-age=86400, immutable")
	}
	if path.Ext(name) == ".js" {
		// Some systems' type tables get this wrong, and a browser then refuses the module.
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// addressedDirectly refuses other people's domain names, which a web page could
// point at this machine to read the game.
func addressedDirectly(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(strings.Trim(host, "[]")) != nil
}

func (s *server) file(ctx context.Context, name string) ([]byte, error) {
	if runtime, _, _ := s.current(); runtime[name] != nil {
		return runtime[name], nil
	}
	if !fs.ValidPath(name) || strings.Contains(name, `\`) || site.Hidden(name) || isGo(name) {
		return nil, fs.ErrNotExist
	}
	if name == "game.json" {
		name = s.Game.Manifest
	}
	data, err := s.Source.Fetch(ctx, name)
	if err == nil {
		s.requested.Store(name, true)
	}
	if name == site.Index && errors.Is(err, fs.ErrNotExist) {
		return site.DefaultPage(s.Title(ctx)), nil
	}
	return data, err
}
