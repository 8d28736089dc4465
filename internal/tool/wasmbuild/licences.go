package wasmbuild

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sameLicenceAsGo is a module in every player whose licence is Go's, word for word. Debian and Homebrew move Go's
// own out of GOROOT.
const sameLicenceAsGo = "golang.org/x/text"

// licences gathers the notices of Go and of each module in a player, since
// their terms ask that these go wherever the program does.
func (t target) licences(ctx context.Context) ([]byte, error) {
	folders, err := t.moduleFolders(ctx)
	if err != nil {
		return nil, err
	}
	text := bytes.NewBufferString("The player is made with the following software.\n")
	folders["Go"] = folders[sameLicenceAsGo]
	maps.DeleteFunc(folders, func(_, folder string) bool { return folder == "" })
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(folders[module])
		for _, entry := range entries {
			file := strings.ToUpper(strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name())))
			if entry.IsDir() || !slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, file) {
				continue
			}
			notice, readErr := os.ReadFile(filepath.Join(folders[module], entry.Name()))
			err = errors.Join(err, readErr)
			fmt.Fprintf(text, "\n===== %s: %s\n\n%s", module, entry.Name(), notice)
		}
		if err != nil {
			return nil, fmt.Errorf("reading the licence of %s: %w", module, err)
		}
	}
	return text.Bytes(), nil
}

// moduleFolders returns the top folder of each module that is linked, by the module's path.
// It climbs from the packages' folders, because Go reports none for a vendored module.
func (t target) moduleFolders(ctx context.Context) (map[string]string, error) {
	listed, err := t.listDeps(ctx, "{{if .Module}}{{.Module.Path}}\t{{.ImportPath}}\t{{.Dir}}{{end}}")
	folders := map[string]string{}
	for line := range strings.SplitSeq(listed, "\n") {
		if fields := strings.SplitN(line, "\t", 3); len(fields) == 3 {
			module, pkg, dir := fields[0], fields[1], fields[2]
			folders[module] = strings.TrimSuffix(dir, filepath.FromSlash(strings.TrimPrefix(pkg, module)))
		}
	}
	return folders, err
}
