package site

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flintecs/flint/internal/asset/sound"
	"github.com/flintecs/flint/internal/tool/staging"
	"github.com/flintecs/flint/scenes"
)

// CanWrite reports why a site may not be written to dir: only a new folder, an
// empty one or an earlier build will do. Dot files such as .git do not count.
// It first undoes a build that was killed.
func CanWrite(dir string) error {
	if err := staging.Recover(dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if _, built := previous(dir); built {
		return nil
	}
	for _, entry := range entries {
		if !Hidden(entry.Name()) {
			return fmt.Errorf("%s: this folder holds files that 'flint build' did not write, such as %s; name a new or empty folder",
				dir, entry.Name())
		}
	}
	return nil
}

// Write puts the site in dir. It removes the files of the previous build and no
// others, and if it fails, that build is left whole.
func (f Files) Write(dir string) error {
	if err := CanWrite(dir); err != nil {
		return err
	}
	old, _ := previous(dir)
	if err := f.refuseOthers(dir, old); err != nil {
		return err
	}
	err := staging.Write(dir, f, old)
	if err == nil {
		for _, stage := range legacyStages(dir) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, stage)))
		}
	}
	return err
}

// RemovedArt warns of the images and sounds that the build in dir has and f lacks, since players' saves may name them.
func (f Files) RemovedArt(dir string) (warnings scenes.Faults) {
	if dir == "" {
		return nil
	}
	old, _ := previous(dir)
	for _, name := range old {
		if f[name] == nil && (sound.IsFileName(name) || slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".gif"}, strings.ToLower(filepath.Ext(name)))) {
			warnings = append(warnings, scenes.Fault{File: name, Message: "this build removes it from the site. " +
				"A player's save that names it gets what its entity's scene or prefab has now, and otherwise an error"})
		}
	}
	return warnings
}

// refuseOthers refuses to replace a file that is not one of the previous build's.
func (f Files) refuseOthers(dir string, old []string) error {
	// In lower case, for file systems that do not tell cases apart.
	ours := map[string][]fs.FileInfo{}
	for _, name := range old {
		if info, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			ours[strings.ToLower(name)] = append(ours[strings.ToLower(name)], info)
		}
	}
	for _, name := range f.paths() {
		path := filepath.Join(dir, name)
		info, err := os.Lstat(path)
		same := func(our fs.FileInfo) bool { return os.SameFile(our, info) }
		if err == nil && !info.IsDir() && !slices.ContainsFunc(ours[strings.ToLower(name)], same) {
			return fmt.Errorf("%s: 'flint build' did not write this, and will not replace it", path)
		}
	}
	return nil
}

// previous returns the files in dir that the last build wrote.
func previous(dir string) (names []string, built bool) {
	names = filesOfBuild(dir)
	for _, stage := range legacyStages(dir) {
		names = append(names, filesOfBuild(filepath.Join(dir, stage, "old"))...)
		if exists(filepath.Join(dir, stage, "old")) || len(names) == 0 {
			names = append(names, filesOfBuild(filepath.Join(dir, stage, "new"))...)
		}
	}
	slices.Sort(names)
	built = len(names) > 0
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		info, err := os.Lstat(filepath.Join(dir, name))
		return !filepath.IsLocal(name) || err != nil || info.IsDir()
	}), built
}

// filesOfBuild returns the names that a folder's flint-build.json lists.
func filesOfBuild(dir string) []string {
	var b build
	data, err := os.ReadFile(filepath.Join(dir, buildFile))
	if err != nil || json.Unmarshal(data, &b) != nil || b.Version == "" {
		return nil
	}
	return slices.AppendSeq(b.Runtime, maps.Keys(b.Files))
}

// legacyStages returns the staging folders that killed builds of the first release left. They have no journal,
// but the flint-build.json in their old/ or new/ says which files are a build's.
func legacyStages(dir string) []string {
	stages, _ := fs.Glob(os.DirFS(dir), ".flint-[0-9]*") // the pattern is valid
	return stages
}

// WriteZip writes the site as an archive with index.html at its top, as itch.io wants.
func (f Files) WriteZip(path string) error {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range f.paths() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if strings.HasSuffix(name, ".gz") {
			header.Method = zip.Store
		}
		header.SetMode(0o644)
		must(must(w.CreateHeader(header)).Write(f[name]))
	}
	if err := w.Close(); err != nil {
		return err
	}
	// The name is fixed, so the next build clears away what a killed one left.
	partial := path + ".partial"
	defer os.Remove(partial)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(partial, archive.Bytes(), 0o644)); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
