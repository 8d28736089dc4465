//go:build !js

package wasmbuild_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ulikunitz/xz/lzma"

	"github.com/flintecs/flint/internal/testkit/browsertest"
	"github.com/flintecs/flint/internal/tool/wasmbuild"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runInNode builds a main package as a player, and returns what it prints.
func runInNode(t *testing.T, main string) string {
	t.Helper()
	node := browsertest.Tool(t, "install Debian's nodejs", "node")
	program := filepath.Join(t.TempDir(), "main.wasm")
	ok(t, os.WriteFile(program, browsertest.Player(t, main).Wasm, 0o644))
	root, err := exec.Command("go", "env", "GOROOT").Output()
	ok(t, err)
	run := exec.Command(node, filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js"), program)
	run.Env = []string{}
	output, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return strings.TrimSpace(string(output))
}

func TestAGameThatUsesTemplatesKeepsTheirMethodCalls(t *testing.T) {
	if got := runInNode(t, "testdata/template"); got != "hello" {
		t.Errorf("got %q", got)
	}
}

func TestTheRuleValidateFnWorksInAPlayer(t *testing.T) {
	if got := runInNode(t, "testdata/validatefn"); got != "2 socks: 0 faults\n3 socks: 1 faults" {
		t.Errorf("got %q", got)
	}
}

func TestAPlayersControlFlowIsThatOfTheNativeProgram(t *testing.T) {
	want, err := exec.Command("go", "run", "./testdata/flow").Output()
	ok(t, err)
	if got := runInNode(t, "testdata/flow"); got != strings.TrimSpace(string(want)) || !strings.HasSuffix(got, "done") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestACompressedPlayerIsLZMAInsideGzip(t *testing.T) {
	t.Setenv("FLINT_CACHE", t.TempDir())
	plain := wasmbuild.Player{Wasm: bytes.Repeat([]byte("\x00asm and so on"), 1000), Exec: []byte("exec")}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (wasmbuild.Builder{}).Compress(cancelled, plain); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled compression gave %v", err)
	}
	p, err := wasmbuild.Builder{}.Compress(t.Context(), plain)
	ok(t, err)

	unzipped, err := gzip.NewReader(bytes.NewReader(p.Wasm))
	ok(t, err)
	payload, err := io.ReadAll(unzipped)
	ok(t, err)
	var program []byte
	middle := 5 + binary.LittleEndian.Uint32(payload[1:])
	for _, part := range [][]byte{payload[5:middle], payload[middle:]} {
		unpacked, err := lzma.NewReader(bytes.NewReader(part))
		ok(t, err)
		content, err := io.ReadAll(unpacked)
		ok(t, err)
		program = append(program, content...)
	}
	if !bytes.Equal(program, plain.Wasm) || string(p.Exec) != "exec" {
		t.Error("the player has changed")
	}

	// Only the cache can answer once the context is cancelled.
	again, err := wasmbuild.Builder{}.Compress(cancelled, plain)
	if err != nil || !bytes.Equal(again.Wasm, p.Wasm) {
		t.Errorf("the second compression did not come from the cache: %v", err)
	}
}
