package wasmbuild

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licences gathers the notices of Go and of each module in a player, since
// their terms ask that these go wherever the program does.
func licences(ctx context.Context, dir, pkg, goRoot string, env []string) ([]byte, error) {
	listed, err := goTool(ctx, dir, env, "list", "-deps", "-tags="+tags, "-f", "{{with .Module}}{{.Path}}\t{{.Dir}}{{end}}", pkg)
	if err != nil {
		return nil, err
	}
	modules := slices.Compact(slices.Sorted(strings.SplitSeq("Go\t"+goRoot+"\n"+listed, "\n")))
	text := bytes.NewBufferString("The player is made with the following software.\n")
	for _, module := range modules {
		name, folder, found := strings.Cut(module, "\t")
		if !found {
			continue
		}
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			file := strings.ToUpper(strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name())))
			if entry.IsDir() || !slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, file) {
				continue
			}
			notice, readErr := os.ReadFile(filepath.Join(folder, entry.Name()))
			err = errors.Join(err, readErr)
			fmt.Fprintf(text, "\n===== %s: %s\n\n%s", name, entry.Name(), notice)
		}
		if err != nil {
			return nil, fmt.Errorf("reading the licence of %s: %w", name, err)
		}
	}
	return text.Bytes(), nil
}
