//go:build !js

package starter_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/testkit/manual"
	"github.com/flintecs/flint/internal/tool/starter"
)

func TestTheGoRecipesPassTheirOwnTest(t *testing.T) {
	browsertest.Tool(t, "install Node", "node")
	dir := t.TempDir()
	if err := starter.Write(dir, true); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"spin.go", "spin_test.go", "main.go", "game.json"} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.CopyFS(dir, os.DirFS(manual.Game(t, "../../../docs/go-recipes.md"))); err != nil {
		t.Fatal(err)
	}
	run := func(env []string, args ...string) string {
		command := exec.Command("go", args...)
		command.Dir, command.Env = dir, append(os.Environ(), env...)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	run(nil, "test", ".")
	run(nil, "run", ".", "check", "--strict", ".")
	run([]string{"GOOS=js", "GOARCH=wasm"}, "test", "-exec", filepath.Join(run(nil, "env", "GOROOT"), "lib/wasm/go_js_wasm_exec"), ".")
}
