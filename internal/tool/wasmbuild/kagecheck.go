package wasmbuild

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// CompileShaders returns what Ebitengine's compiler says of each source: nothing, if it is right.
func (b Builder) CompileShaders(ctx context.Context, sources []string) ([]string, error) {
	program, err := b.kagecheck(ctx)
	if err != nil {
		return nil, err
	}
	input, err := json.Marshal(sources)
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", program, err, bytes.TrimSpace(stderr.Bytes()))
	}
	var said []string
	err = json.Unmarshal(output, &said)
	return said, err
}

// kagecheck returns the path of that program, from a release archive or built into the cache.
func (b Builder) kagecheck(ctx context.Context) (string, error) {
	name := "kagecheck"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if command, err := executable(); err == nil {
		if bundled := filepath.Join(filepath.Dir(command), bundleDir, name); exists(bundled) {
			return bundled, nil
		}
	}
	key, err := sourceKey(b.Source)
	if err != nil {
		return "", err
	}
	root, err := cacheDir(checkerCache)
	if err != nil {
		return "", err
	}
	program := filepath.Join(root, key+"-"+name)
	if exists(program) {
		return program, nil
	}
	defer b.announce("Building the shader compiler, which is slow only the first time")()
	dir, err := os.MkdirTemp(root, "partial-")
	if err != nil {
		return "", err
	}
	defer prune(root)
	defer os.RemoveAll(dir)
	if err := CopySource(b.Source, dir); err != nil {
		return "", err
	}
	env := []string{"GOOS=", "GOARCH=", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-mod=readonly"}
	if _, err := goTool(ctx, dir, env, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", name, "./render/internal/kagecheck"); err != nil {
		return "", err
	}
	return program, os.Rename(filepath.Join(dir, name), program)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
