package wasmbuild

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	ebitengine = "github.com/hajimehoshi/ebiten/v2"
	flint      = "github.com/flintecs/flint"
)

// shrinkFlags returns the flags of 'go build' that make a player small. None changes what it does.
func (b Builder) shrinkFlags(ctx context.Context, t target, scratch string) ([]string, error) {
	var flags []string
	// Dependencies bring these in, and no tick or frame spends time in them, so inlining only adds bytes.
	for _, cold := range []string{
		"go/...", "text/...", "net/...", "log/...", "regexp/...", "math/big", "encoding/gob", "golang.org/x/text/...",
		"github.com/gabriel-vasile/...", "github.com/leodido/...", "github.com/go-playground/...",
		ebitengine + "/internal/shader...",
		// Nor does a tick spend time in these, beyond a call or two.
		"crypto/...", "encoding/json", "fmt", "os", "time",
		flint + "/internal/runtime/inspect", flint + "/internal/runtime/session", flint + "/internal/data/container", flint + "/internal/data/suggest", flint + "/saves",
	} {
		flags = append(flags, "-gcflags="+cold+"=-l")
	}
	overlay, err := b.templateOverlay(ctx, t, scratch)
	if overlay != "" {
		flags = append(flags, "-overlay="+overlay)
	}
	return flags, err
}

// templateOverlay saves a seventh of the player. A template may call any method by
// name, so once text/template is linked, so is every exported method of every type.
// Ebitengine's shader templates read only fields. If nothing else uses templates, the
// player is therefore built with that one lookup taken out. It returns the file for
// 'go build -overlay', or "" where that does not apply.
func (b Builder) templateOverlay(ctx context.Context, t target, scratch string) (string, error) {
	importers, err := t.listDeps(ctx, `{{range .Imports}}{{if eq . "text/template"}}{{$.ImportPath}}{{end}}{{end}}`)
	if err != nil {
		return "", err
	}
	for importer := range strings.FieldsSeq(importers) {
		if !strings.HasPrefix(importer, ebitengine+"/internal/") {
			return "", nil
		}
	}
	root, rootErr := goEnv(ctx, t.dir, "GOROOT")
	modules, modulesErr := goEnv(ctx, t.dir, "GOMODCACHE")
	if err := errors.Join(rootErr, modulesErr); err != nil {
		return "", err
	}
	if strings.HasPrefix(root, modules+string(filepath.Separator)) {
		b.warn("the player is a seventh larger than it need be, since Go allows no overlay on a toolchain that it " +
			"has downloaded itself; install this version of Go from https://go.dev/dl/")
		return "", nil
	}

	original, patched := filepath.Join(root, "src", "text", "template", "exec.go"), filepath.Join(scratch, "exec.go")
	source, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	if source, err = removeMethodLookup(source); err != nil {
		return "", fmt.Errorf("%s: %w", original, err)
	}
	overlay := filepath.Join(scratch, "overlay.json")
	description, err := json.Marshal(map[string]any{"Replace": map[string]string{original: patched}})
	return overlay, errors.Join(err, os.WriteFile(patched, source, 0o644), os.WriteFile(overlay, description, 0o644))
}

// removeMethodLookup patches text/template's exec.go, and refuses a version of it that it was not written for.
func removeMethodLookup(source []byte) ([]byte, error) {
	const lookup = "ptr.MethodByName(fieldName)"
	if bytes.Count(source, []byte(lookup)) != 1 || bytes.Count(source, []byte("MethodByName(")) != 1 {
		return nil, fmt.Errorf("expected %s as the only lookup of a method, which Flint removes to keep the player small; "+
			"build with Go 1.26, or update Flint", lookup)
	}
	return bytes.Replace(source, []byte(lookup), []byte("(reflect.Value{})"), 1), nil
}
