//go:build !js

package wasmbuild_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/testkit/browsertest"
)

func TestAGameThatUsesTemplatesKeepsTheirMethodCalls(t *testing.T) {
	node := browsertest.Tool(t, "install Debian's nodejs", "node")
	program := filepath.Join(t.TempDir(), "template.wasm")
	if err := os.WriteFile(program, browsertest.Player(t, "testdata/template").Wasm, 0o644); err != nil {
		t.Fatal(err)
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	run := exec.Command(node, filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js"), program)
	run.Env = []string{}
	if output, err := run.CombinedOutput(); err != nil || strings.TrimSpace(string(output)) != "hello" {
		t.Errorf("%v: %s", err, output)
	}
}
