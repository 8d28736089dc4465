//go:build !js

package browsertest

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// StartServe starts a 'flint serve' command, which lasts as long as the test,
// and returns the address that it prints.
func StartServe(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt) // If it has ended already, Wait says how.
		if err := cmd.Wait(); err != nil || t.Failed() {
			t.Errorf("flint serve ended with %v, and said:\n%s", err, &stderr)
		}
	})
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if address == "" {
		t.Fatalf("flint serve printed no loopback address: %q", line)
	}
	return address
}
