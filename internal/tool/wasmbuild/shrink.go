package wasmbuild

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

const (
	ebitengine = "github.com/hajimehoshi/ebiten/v2"
	flint      = "github.com/flintecs/flint"
)

// shrinkFlags returns the flags of 'go build' that make a player small. None changes what it does.
func shrinkFlags(ctx context.Context, dir, pkg, scratch string, env []string) ([]string, error) {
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
	overlay, err := templateOverlay(ctx, dir, pkg, scratch, env)
	if overlay != "" {
		flags = append(flags, "-overlay="+overlay)
	}
	return flags, err
}

// templateOverlay saves a seventh of the player. A template may call any method by
// name, so once text/template is linked, so is every exported method of every type.
// Ebitengine's shader templates read only fields. If nothing else uses templates, the
// player is therefore built with that one lookup taken out. It returns the overlay's
// file, or "" where that does not apply.
func templateOverlay(ctx context.Context, dir, pkg, scratch string, env []string) (string, error) {
	users, err := goTool(ctx, dir, env, "list", "-e", "-deps", "-tags="+tags,
		"-f", `{{range .Imports}}{{if eq . "text/template"}}{{$.ImportPath}}{{end}}{{end}}`, pkg)
	if err != nil {
		return "", err
	}
	for user := range strings.FieldsSeq(users) {
		if !strings.HasPrefix(user, ebitengine+"/internal/") {
			return "", nil
		}
	}
	root, rootErr := goEnv(ctx, dir, "GOROOT")
	modules, modulesErr := goEnv(ctx, dir, "GOMODCACHE")
	if err := errors.Join(rootErr, modulesErr); err != nil || strings.HasPrefix(root, modules+string(filepath.Separator)) {
		// Go allows no overlay on a toolchain that it has downloaded itself.
		return "", err
	}

	original, changed := filepath.Join(root, "src", "text", "template", "exec.go"), filepath.Join(scratch, "exec.go")
	source, err := os.ReadFile(original)
	if err != nil {
		return "", err
	}
	source = bytes.Replace(source, []byte("ptr.MethodByName(fieldName)"), []byte("(reflect.Value{})"), 1)
	overlay := filepath.Join(scratch, "overlay.json")
	description, err := json.Marshal(map[string]any{"Replace": map[string]string{original: changed}})
	return overlay, errors.Join(err, os.WriteFile(changed, source, 0o644), os.WriteFile(overlay, description, 0o644))
}
