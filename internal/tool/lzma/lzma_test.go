//go:build !js

package lzma_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	reference "github.com/ulikunitz/xz/lzma"

	"github.com/flintecs/flint/internal/tool/lzma"
)

func samples(t testing.TB) [][]byte {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	noise := make([]byte, 20_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	return [][]byte{nil, {0}, []byte("abcabcabcXabcabc"), make([]byte, 9_000), append(noise, noise...), code[len(code)/4:][:150_000]}
}

func FuzzAnotherDecoderReadsIt(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) == 0 {
			return // That decoder takes a size of 0 for an unknown one.
		}
		file, err := lzma.Compress(t.Context(), data)
		if err != nil {
			t.Fatal(err)
		}
		r, err := reference.NewReader(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%d bytes came back as %d: %v", len(data), len(got), err)
		}
	})
}

const decode = `
import { readFileSync } from "node:fs";
import { LzmaDecoder } from "./lzma.mjs";
const file = readFileSync(0), decoder = new LzmaDecoder(), parts = [];
for (let at = 0, size = 1; at < file.length; at += size, size = size * 3 % 101) parts.push(decoder.push(file.subarray(at, at + size)));
process.stdout.write(Buffer.concat([...parts, decoder.finish()]));
`

func TestThePagesDecoderReadsItInAnyPieces(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("this needs Node")
	}
	dir := t.TempDir()
	source, err := os.ReadFile("../../../web/frame/lzma.js")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "lzma.mjs"), source, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	run := func(file []byte) ([]byte, error) {
		node := exec.Command("node", "--input-type=module", "-e", decode)
		node.Dir, node.Stdin = dir, bytes.NewReader(file)
		return node.CombinedOutput()
	}
	var file []byte
	for _, data := range samples(t) {
		if file, err = lzma.Compress(t.Context(), data); err != nil {
			t.Fatal(err)
		}
		if got, err := run(file); err != nil || !bytes.Equal(got, data) {
			t.Errorf("%d bytes came back as %.200q: %v", len(data), got, err)
		}
	}
	if said, err := run(file[:len(file)-1]); err == nil || !strings.Contains(string(said), "Error: it is ") {
		t.Errorf("a file that is cut gave %.200q", said)
	}
}
