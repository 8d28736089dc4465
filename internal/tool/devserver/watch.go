package devserver

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

// settle lets an editor finish a save, which is often several operations.
const settle = 40 * time.Millisecond

// watcher takes a file event only as a cue to look at the whole folder, so
// renames, new folders and lost events need no cases of their own.
type watcher struct {
	*fsnotify.Watcher
	server *server

	started     bool
	code, files string
	buildFault  error
}

func newWatcher(s *server) (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching %s: %w", s.Game.Dir, err)
	}
	return &watcher{Watcher: events, server: s}, nil
}

func (w *watcher) run(ctx context.Context) {
	var due <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-due:
			due = nil
			w.update(ctx)
			continue
		case <-w.Events:
		case err := <-w.Errors:
			fmt.Fprintln(w.server.Log, "watching for saves:", err)
		}
		if due == nil {
			due = time.After(settle)
		}
	}
}

func (w *watcher) update(ctx context.Context) {
	s := w.server
	code, files := w.scan()
	var built wasmbuild.Player
	switch {
	case !w.started:
		built = s.Player
	case code != w.code && s.Rebuild != nil:
		built, w.buildFault = s.Rebuild(ctx)
	case files == w.files:
		return
	}
	fault := w.buildFault
	if fault == nil {
		fault = s.Check(ctx)
	}
	if ctx.Err() != nil {
		return
	}

	text := ""
	if fault != nil {
		text = fault.Error()
		fmt.Fprintln(s.Log, text)
	} else if w.started {
		fmt.Fprintln(s.Log, time.Now().Format(time.TimeOnly), "reloaded")
	}
	w.started, w.code, w.files = true, code, files
	s.publish(built, code+files, text)
}

// scan watches every folder, and returns fingerprints of the Go code and of the other files.
func (w *watcher) scan() (code, files string) {
	var codeList, fileList []byte
	dir := w.server.Game.Dir
	// A file that goes away during the walk ends it, but also brings another event.
	_ = site.Walk(dir, func(name string, entry fs.DirEntry) error {
		if entry.IsDir() {
			if err := w.Add(filepath.Join(dir, name)); err != nil {
				fmt.Fprintf(w.server.Log, "%s: saves here will not be noticed: %v\n", name, err)
			}
			return nil
		}
		info, err := entry.Info()
		if err != nil || irrelevant(name) {
			return err
		}
		list := &fileList
		if isGo(name) {
			list = &codeList
		}
		*list = fmt.Appendln(*list, name, info.Size(), info.ModTime().UnixNano())
		return nil
	})
	return wasmbuild.Hash(codeList), wasmbuild.Hash(fileList)
}

func isGo(name string) bool {
	return path.Ext(name) == ".go" || name == "go.mod" || name == "go.sum"
}

// irrelevant reports notes, tests, and what editors and builds leave lying about.
func irrelevant(name string) bool {
	return strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#") || strings.HasSuffix(name, "_test.go") ||
		slices.Contains([]string{"", ".md", ".swp", ".tmp", ".bak", ".log", ".zip", ".partial"}, path.Ext(name))
}
