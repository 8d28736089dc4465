package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flintecs/flint/internal/tool/cli"
)

func commandLine(t *testing.T, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = cli.Run(t.Context(), cli.Env{Version: "v9"}, args, &out, &errs)
	return status, out.String(), errs.String()
}

func TestExitStatuses(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll(filepath.Join("full", "thing"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"--version", 0, "v9"},
		{"completion bash", 0, "complete"},
		{"new fresh", 0, "flint serve fresh"},
		{"", 2, "Usage"},
		{"biuld", 2, "build"},
		{"build", 2, "missing GAME"},
		{"build fresh", 2, "-o DIR"},
		{"build a b -o c", 2, `"b"`},
		{"serve fresh --prot 1", 2, "--prot"},
		{"serve fresh --port 70000", 2, "70000"},
		{"build nowhere -o out", 1, "nowhere"},
		{"build fresh -o fresh", 1, "did not write"},
		{"serve full", 1, "no game.json"},
		{"new full", 1, "not empty"},
	} {
		status, said, complained := commandLine(t, strings.Fields(c.line)...)
		if status != 0 {
			said, complained = complained, said
		}
		if status != c.status || !strings.Contains(said, c.says) || complained != "" {
			t.Errorf("flint %s: status %d, saying %q, and %q on the other stream", c.line, status, said, complained)
		}
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	_, names, _ := commandLine(t, "__completeNoDesc", "")
	if !strings.Contains(names, "serve\n") {
		t.Fatalf("completion offers %q", names)
	}
	for name := range strings.FieldsSeq(names) {
		if name == "help" || strings.HasPrefix(name, ":") {
			continue
		}
		if _, help, _ := commandLine(t, name, "--help"); !strings.Contains(help, "Examples:\n") {
			t.Errorf("flint %s --help:\n%s", name, help)
		}
	}
}
