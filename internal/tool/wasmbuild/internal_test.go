//go:build !js

package wasmbuild

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheTemplatePatchMatchesThisGoAndRefusesAnother(t *testing.T) {
	root, err := goEnv(t.Context(), "", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(root, "src", "text", "template", "exec.go"))
	if err != nil {
		t.Fatal(err)
	}
	if patched, err := removeMethodLookup(source); err != nil || bytes.Contains(patched, []byte("MethodByName(")) {
		t.Errorf("the lookup is still there: %v", err)
	}
	for _, other := range []string{
		strings.ReplaceAll(string(source), "fieldName", "name"),
		string(source) + "func f(v reflect.Value, s string) { v.MethodByName(s) }",
	} {
		if _, err := removeMethodLookup([]byte(other)); err == nil || !strings.Contains(err.Error(), "update Flint") {
			t.Errorf("got %v, want an error with a remedy", err)
		}
	}
}

func TestDataSegmentsAreMerged(t *testing.T) {
	const (
		before = wasmHeader + "\x05\x03\x01\x00\x01"
		first  = "\x00\x41\x02\x0b\x02ab"
		second = "\x00\x41\x07\x0b\x01c"
	)
	got, err := Optimize([]byte(before + "\x0b\x0e\x02" + second + first))
	if want := before + "\x0b\x0e\x01\x00\x41\x00\x0b\x08\x00\x00ab\x00\x00\x00c"; err != nil || string(got) != want {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
	for name, module := range map[string]string{
		"not wasm":          "<html>",
		"cut short":         before + "\x0b\x0e\x02" + first,
		"a passive segment": before + "\x0b\x04\x01\x01\x01a",
	} {
		if _, err := Optimize([]byte(module)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestGosLicenceIsThatOfItsStandIn(t *testing.T) {
	root, err := goEnv(t.Context(), "", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	original, err := os.ReadFile(filepath.Join(root, "LICENSE"))
	if err != nil {
		t.Skip("this installation of Go has no LICENSE")
	}
	notices, err := target{pkg: "../../../wasm/player"}.licences(t.Context())
	if err != nil || !bytes.Contains(notices, append([]byte("===== Go: LICENSE\n\n"), original...)) {
		t.Errorf("Go's licence is not among the notices: %v", err)
	}
}
