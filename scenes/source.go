package scenes

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/flintecs/flint/internal/data/jsondoc"
	"github.com/flintecs/flint/internal/data/suggest"
)

// Source gives a game's files. Fetch is called from several goroutines at once, with clean paths that have
// forward slashes and stay inside the source. Its error need not name the file.
type Source interface {
	Fetch(ctx context.Context, path string) ([]byte, error)
}

var errTooLarge = errors.New(jsondoc.TooLarge)

// FromFS reads a game from a file system, such as an embed.FS. A name must match in letter case even where the
// file system does not care, because a web host will.
func FromFS(files fs.FS) Source { return fsSource{files: files} }

// FromDir reads a game from a folder like FromFS, and refuses symbolic links that lead out of it.
func FromDir(dir string) Source { return dirSource(dir) }

type dirSource string

func (dir dirSource) Fetch(ctx context.Context, name string) ([]byte, error) {
	root, err := os.OpenRoot(string(dir))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	data, err := fsSource{root.FS()}.Fetch(ctx, name)
	if err != nil && strings.Contains(err.Error(), "escapes from parent") { // os does not export this error
		return nil, errors.New("a symbolic link on this path is absolute or leaves the game's folder")
	}
	return data, err
}

type fsSource struct{ files fs.FS }

func (s fsSource) Fetch(ctx context.Context, name string) ([]byte, error) {
	if err := errors.Join(ctx.Err(), s.matchCase(name)); err != nil {
		return nil, err
	}
	info, err := fs.Stat(s.files, name)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a folder or a device, not a file")
	case info.Size() > jsondoc.MaxBytes:
		return nil, errTooLarge
	}
	file, err := s.files.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	return readLimited(file, info.Size())
}

// matchCase walks the path by its folders' listings, which show names as they are stored.
func (s fsSource) matchCase(name string) error {
	dir := "."
	for step := range strings.SplitSeq(name, "/") {
		if info, err := fs.Stat(s.files, dir); err != nil || !info.IsDir() {
			return nil //nolint:nilerr // opening the file gives the better error
		}
		entries, err := fs.ReadDir(s.files, dir)
		if err != nil {
			return nil //nolint:nilerr // a folder that cannot be listed may still be read
		}
		var names []string
		found, otherCase := false, ""
		for _, entry := range entries {
			names, found = append(names, entry.Name()), found || entry.Name() == step
			if strings.EqualFold(entry.Name(), step) {
				otherCase = path.Join(dir, entry.Name())
			}
		}
		if !found && otherCase != "" {
			return missingFile("the name on disk is " + quote(otherCase) + ", in another letter case; a web host tells the two apart")
		}
		dir = path.Join(dir, step)
		if _, err := fs.Stat(s.files, dir); !found && err != nil {
			if nearest, ok := suggest.Nearest(step, names); ok {
				return missingFile("no such file; did you mean " + quote(nearest) + "?")
			}
			return missingFile("no such file")
		}
	}
	return nil
}

// missingFile is an fs.ErrNotExist in other words.
type missingFile string

func (m missingFile) Error() string { return string(m) }
func (missingFile) Unwrap() error   { return fs.ErrNotExist }

func withoutPath(err error) error {
	if wrapper, ok := errors.AsType[*fs.PathError](err); ok {
		return wrapper.Err
	}
	return err
}

func readLimited(r io.Reader, expected int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, max(expected, 0)+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, jsondoc.MaxBytes+1)); err != nil {
		return nil, err
	}
	if data.Len() > jsondoc.MaxBytes {
		return nil, errTooLarge
	}
	return data.Bytes(), nil
}

// resolvePath turns a path written in the file from into one relative to the game's folder.
func resolvePath(from, written string) (string, error) {
	slashed := strings.ReplaceAll(written, `\`, "/")
	first, _, _ := strings.Cut(slashed, "/")
	joined := path.Join(path.Dir(from), slashed)
	switch {
	case written == "" || joined == "." || strings.ContainsFunc(written, func(r rune) bool { return r < ' ' }):
		return "", errors.New(quote(written) + " is not the path of a file")
	case first == "" || strings.Contains(first, ":"):
		return "", errors.New("the path " + quote(written) + " leaves the game's folder: it must be relative to this file, not absolute or a URL")
	case joined == ".." || strings.HasPrefix(joined, "../"):
		return "", errors.New("the path " + quote(written) + " leaves the game's folder")
	}
	return strings.Clone(joined), nil
}
