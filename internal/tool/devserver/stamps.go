package devserver

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

// stamps has, for each file, a text that changes when it is saved.
type stamps map[string]string

func (all stamps) only(keep func(name string) bool) stamps {
	kept := stamps{}
	for name, stamp := range all {
		if keep(name) {
			kept[name] = stamp
		}
	}
	return kept
}

// hash relies on fmt, which prints a map in the order of its keys.
func (all stamps) hash() string { return wasmbuild.Hash(fmt.Append(nil, all)) }

func isGo(name string) bool {
	return path.Ext(name) == ".go" || name == "go.mod" || name == "go.sum"
}

func isCode(name string) bool { return isGo(name) && !strings.HasSuffix(name, "_test.go") }

// matters reports whether saving a file, other than Go code, may change what a page shows.
func (s *server) matters(name string) bool {
	_, requested := s.requested.Load(name)
	return requested || !isGo(name) && !incidental(name)
}

// incidental reports notes, artists' originals, and what editors and tools leave lying about.
func incidental(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#") || strings.HasSuffix(name, ".schema.json") ||
		strings.Contains(name, ".tiled-session") || // with the suffix that it has while Tiled writes it
		strings.Contains(name, "/backups/") && path.Ext(name) == ".ldtk" ||
		slices.Contains([]string{"thumbs.db", "desktop.ini"}, path.Base(name)) ||
		slices.Contains([]string{
			"", ".md", ".swp", ".tmp", ".bak", ".orig", ".rej", ".lock", ".log", ".zip", ".partial", ".crdownload",
			".exe", ".flintrec", ".psd", ".xcf", ".kra", ".blend", ".blend1", ".aup3",
		}, path.Ext(name))
}
