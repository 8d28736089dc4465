//go:build !js

package starter_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/tool/starter"
)

func TestAGoGameGetsWhatItBuildsWithAndNoMore(t *testing.T) {
	dir := t.TempDir()
	if err := starter.Write(dir, true); err != nil {
		t.Fatal(err)
	}
	const module = "github.com/flintecs/flint/"
	list := func(env []string, args ...string) string {
		// 'go list' fails on a missing import or embedded file.
		command := exec.Command("go", append([]string{"list"}, args...)...)
		command.Dir, command.Env = dir, append(append(os.Environ(), "GOPROXY=off"), env...)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	used := list(nil, "-deps", "-test", ".", module+"render/ttf") + list([]string{"GOOS=js", "GOARCH=wasm"}, "-deps", ".")
	for copied := range strings.Lines(list(nil, "-e", module+"internal/...")) {
		if !strings.Contains(used, copied) {
			t.Errorf("no game builds with %s", copied)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "third_party/flint/LICENSE")); err != nil {
		t.Error(err)
	}
}
