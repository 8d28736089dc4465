//go:build unix

package main_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	bt "github.com/flintecs/flint/internal/testkit/browsertest"
)

const shownError = `(game.shadowRoot.querySelector("[part=error]:not([hidden]) pre")?.textContent ?? "")`

// shell runs programs in one folder, with no module to be fetched.
type shell struct {
	t   testing.TB
	dir string
	env []string
}

func newShell(t testing.TB, env ...string) shell {
	return shell{t, t.TempDir(), append([]string{"GOPROXY=off"}, env...)}
}

func (s shell) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	return cmd
}

func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	output, err := s.command(program, args...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, output)
	}
	return string(output)
}

func (s shell) write(name, text string) {
	s.t.Helper()
	ok(s.t, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644))
}

func (s shell) edit(name, old, replacement string) {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	ok(s.t, err)
	if !bytes.Contains(data, []byte(old)) {
		s.t.Fatalf("%s lacks %q", name, old)
	}
	s.write(name, strings.Replace(string(data), old, replacement, 1))
}

// installed builds the command from the working tree.
func installed(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("building players is too slow for -short")
	}
	program := filepath.Join(t.TempDir(), "flint")
	shell{t: t, dir: bt.Root(t)}.run("go", "build", "-trimpath", "-o", program, "./cmd/flint")
	return program
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in %q", part, got)
		}
	}
}
