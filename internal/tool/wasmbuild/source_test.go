//go:build !js

package wasmbuild_test

import (
	"io/fs"
	"os/exec"
	"strings"
	"testing"

	"github.com/flintecs/flint"
	"github.com/flintecs/flint/internal"
)

func TestTheCarriedSourceHasEveryPublicPackage(t *testing.T) {
	const module = "github.com/flintecs/flint/"
	listed, err := exec.Command("go", "list", "-e", module+"...").Output()
	if err != nil || !strings.Contains(string(listed), module+"ecs\n") {
		t.Fatalf("go list: %v: %s", err, listed)
	}
	for name := range strings.FieldsSeq(string(listed)) {
		dir, below := strings.CutPrefix(name, module)
		if !below || strings.HasPrefix(dir, "cmd/") || strings.HasPrefix(dir, "examples") || strings.HasPrefix(dir, "docs") || strings.HasPrefix(dir, "web/demo") {
			continue
		}
		if _, err := fs.Stat(flint.ModuleSource(internal.Token{}), dir); err != nil {
			t.Errorf("add %s to the go:embed lines in source.go: %v", dir, err)
		}
	}
}
