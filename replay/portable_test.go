//go:build !js

package replay_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// No hash is pinned, so that the demo can be edited freely.
func TestEveryTickHasTheSameHashOnEveryPlatform(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds and plays the demo three times")
	}
	native := hashes(t, nil)
	for _, summary := range []string{"tangle ends in main, with jumps true, spawns true, errors false", "logic ends in a, with jumps false, spawns true, errors false", "demo ends in ending"} {
		if !strings.Contains(native, summary) {
			t.Fatalf("the runs do not cover what they should: no %q", summary)
		}
	}
	compare := func(t *testing.T, other string) {
		t.Helper()
		got, want := strings.Split(other, "\n"), strings.Split(native, "\n")
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Fatalf("natively %q, but here %q", want[i], got[min(i, len(got)-1)])
			}
		}
	}
	t.Run("wasm", func(t *testing.T) {
		t.Parallel()
		node, err := exec.LookPath("node")
		if err != nil && os.Getenv("CI") == "" {
			t.Skip("this needs Node")
		}
		root, _ := exec.Command("go", "env", "GOROOT").Output()
		runner := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")
		compare(t, hashes(t, []string{"GOOS=js", "GOARCH=wasm"}, node, "--stack-size=8192", runner))
	})
	t.Run("fused multiply-add", func(t *testing.T) {
		t.Parallel()
		if runtime.GOARCH != "amd64" {
			t.Skip("GOAMD64=v3 is for amd64")
		}
		compare(t, hashes(t, []string{"GOAMD64=v3"}))
	})
}

func hashes(t *testing.T, platform []string, runner ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "hashes.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./testdata/hashes")
	build.Env = append(os.Environ(), platform...)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	dir, err := filepath.Abs(demo)
	ok(t, err)
	line := append(runner, program, dir)
	run := exec.CommandContext(t.Context(), line[0], line[1:]...)
	run.Env = []string{"PATH=/usr/bin:/bin"} // A wasm program has little room for its environment.
	var problems strings.Builder
	run.Stderr = &problems
	out, err := run.Output()
	if strings.Contains(problems.String(), "microarchitecture") {
		t.Skip(problems.String())
	} else if err != nil {
		t.Fatalf("%v\n%s", err, &problems)
	}
	return string(out)
}
