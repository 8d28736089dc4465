package editor

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/tool/site"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

const (
	// maxFile is the size of the largest file that a game can read.
	maxFile = 64 << 20
	// absent is the version of a file that does not exist.
	absent = "none"
)

// listing is what the page asks for twice a second.
type listing struct {
	// Folder tells this game's unsaved work from another's at the same address.
	Folder   string `json:"folder"`
	Manifest string `json:"manifest"`
	Writable bool   `json:"writable"`
	// Files has a stamp for each file, and Code one for all the Go.
	Files map[string]string `json:"files"`
	Code  string            `json:"code"`
}

func (h *handler) list() listing {
	l := listing{Folder: wasmbuild.Hash([]byte(h.Game.Dir)), Manifest: h.Game.Manifest, Writable: h.Writable, Files: map[string]string{}}
	var code []byte
	// A file that goes away during the walk is missed only until the next.
	_ = site.Walk(h.Game.Dir, func(name string, entry fs.DirEntry) error {
		info, err := entry.Info()
		if err != nil || entry.IsDir() {
			return nil //nolint:nilerr // as above
		}
		if stamp := fmt.Sprint(info.Size(), "-", info.ModTime().UnixNano()); path.Ext(name) == ".go" {
			code = append(code, name+stamp...)
		} else {
			l.Files[name] = stamp
		}
		return nil
	})
	l.Code = wasmbuild.Hash(code)
	return l
}

// open returns the game's folder, out of which no name or link leads.
func (h *handler) open(name string) (*os.Root, error) {
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) || site.Hidden(name) || site.Reserved(name) || !strings.EqualFold(path.Ext(name), ".json") {
		return nil, refusal{http.StatusForbidden, name + ": the editor works only on JSON files inside the game's folder"}
	}
	return os.OpenRoot(h.Game.Dir)
}

// contents returns a file with its version, which the page gives back when it writes.
func contents(root *os.Root, name string) (data []byte, version string, err error) {
	info, err := root.Stat(name)
	switch {
	case err != nil:
		return nil, absent, err
	case info.Size() > maxFile || !info.Mode().IsRegular():
		return nil, "", refusal{http.StatusForbidden, name + ": this is no file of at most 64 MiB"}
	}
	data, err = root.ReadFile(name)
	return data, wasmbuild.Hash(data), err
}

func (h *handler) read(w http.ResponseWriter, name string) error {
	root, err := h.open(name)
	if err != nil {
		return err
	}
	defer root.Close()
	data, version, err := contents(root, name)
	if err == nil {
		w.Header().Set("Flint-Version", version)
		w.Header().Set("Content-Type", "application/octet-stream")
		_, err = w.Write(data)
	}
	return err
}

func (h *handler) write(w http.ResponseWriter, r *http.Request, name string) error {
	if !h.Writable {
		return refusal{http.StatusForbidden, "saving is off, since other machines can reach this server; start it with no --host"}
	}
	root, err := h.open(name)
	if err != nil {
		return err
	}
	defer root.Close()
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxFile))
	if err != nil {
		return refusal{http.StatusRequestEntityTooLarge, name + ": a file may have at most 64 MiB"}
	}
	if _, fault := jsondoc.Parse(name, data); fault != nil && r.Method == http.MethodPut {
		return refusal{http.StatusBadRequest, name + ": " + fault.Message}
	}

	h.writing.Lock()
	defer h.writing.Unlock()
	if _, version, err := contents(root, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if version != r.Header.Get("Flint-Version") {
		return refusal{http.StatusConflict, name + " has changed on disk"}
	}
	if r.Method == http.MethodDelete {
		w.Header().Set("Flint-Version", absent)
		return root.Remove(name)
	}
	w.Header().Set("Flint-Version", wasmbuild.Hash(data))
	return replace(root, name, data)
}

// replace writes a whole file or nothing, and keeps its permissions.
func replace(root *os.Root, name string, data []byte) error {
	old, err := root.Lstat(name)
	switch {
	case err != nil:
		err = root.MkdirAll(path.Dir(name), 0o777)
	case !old.Mode().IsRegular():
		return refusal{http.StatusForbidden, name + " is a link, which saving would replace"}
	case old.Mode().Perm()&0o200 == 0:
		return refusal{http.StatusForbidden, name + " is read-only"}
	}
	if err != nil {
		return err
	}
	temporary := path.Join(path.Dir(name), "."+rand.Text()+".tmp")
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(err, root.Remove(temporary))
	}
	return nil
}
