package devserver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

// settle lets an editor finish a save, which is often several operations.
const settle = 40 * time.Millisecond

// rescan is how often the folder is looked at with no event. None comes from a folder that was replaced, or from
// some network drives.
const rescan = time.Second

// watcher takes a file event only as a cue to look at the whole folder, so
// renames, new folders and lost events need no cases of their own.
type watcher struct {
	*fsnotify.Watcher
	server *server

	started, warned bool
	seen            stamps
	buildFault      error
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
	ticker := time.NewTicker(rescan)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-due:
			due = nil
			w.update(ctx)
			continue
		case <-w.Events:
		case <-ticker.C:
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
	before, now := w.seen, w.scan()
	w.seen = now
	code, files := now.only(isCode), now.only(s.matters)
	var built wasmbuild.Player
	switch {
	case !w.started && (s.Player.Wasm != nil || s.Rebuild == nil):
		built = s.Player
	case s.Rebuild != nil && (!w.started || !maps.Equal(code, before.only(isCode))):
		built, w.buildFault = s.Rebuild(ctx)
	case maps.Equal(files, before.only(s.matters)):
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
	w.started = true
	s.publish(built, code.hash()+files.hash(), text, files)
}

// scan watches every folder, and stamps every file.
func (w *watcher) scan() stamps {
	found, dir := stamps{}, w.server.Game.Dir
	// A folder that goes away during the walk ends it, but also brings another event.
	_ = site.Walk(dir, func(name string, entry fs.DirEntry) error {
		path := filepath.Join(dir, name)
		if !entry.IsDir() {
			if info, err := os.Stat(path); err == nil {
				found[name] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
			}
		} else if err := w.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !w.warned {
			w.warned = true
			fmt.Fprintf(w.server.Log, "%s: saves here will take a second to show: %v\n", name, err)
		}
		return nil
	})
	return found
}
