package wasmbuild

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// tags drops validator's reflective method calls, which keep the linker from removing unused code.
const tags = "validator_novalidatefn"

// Command builds the main package in dir for this machine, as the file output.
func (b Builder) Command(ctx context.Context, dir, output string) error {
	defer b.announce("Building the game's Go code")()
	_, err := goTool(ctx, dir, []string{"GOOS=", "GOARCH="},
		"build", "-trimpath", "-buildvcs=false", "-ldflags=-w", "-o", output, ".")
	return err
}

func (b Builder) compile(ctx context.Context, dir, pkg string, env ...string) (Player, error) {
	defer b.announce("Building the player, which is slow only the first time")()
	scratch, err := os.MkdirTemp("", "flint-player-")
	if err != nil {
		return Player{}, err
	}
	defer os.RemoveAll(scratch)

	env = append(env, "GOOS=js", "GOARCH=wasm")
	small, err := shrinkFlags(ctx, dir, pkg, scratch, env)
	if err != nil {
		return Player{}, err
	}
	// These flags leave out all that differs between two builds of the same source.
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-tags=" + tags}
	output := filepath.Join(scratch, "player.wasm")
	if _, err := goTool(ctx, dir, env, slices.Concat(build, small, []string{"-o", output, pkg})...); err != nil {
		return Player{}, err
	}
	root, err := goEnv(ctx, dir, "GOROOT")
	if err != nil {
		return Player{}, err
	}
	wasm, wasmErr := os.ReadFile(output)
	script, scriptErr := os.ReadFile(filepath.Join(root, "lib", "wasm", execFile))
	notices, noticesErr := licences(ctx, dir, pkg, root, env)
	return Player{Wasm: wasm, Exec: script, Licences: notices}, errors.Join(wasmErr, scriptErr, noticesErr)
}

func goEnv(ctx context.Context, dir, name string) (string, error) {
	return goTool(ctx, dir, nil, "env", name)
}

func goTool(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("this needs Go 1.26 or later, and there is no 'go' on the PATH; get it from https://go.dev/dl/")
	case err != nil:
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}

// announce names work that has taken a second, and prints a dot for each
// further one, until the function it returns is called.
func (b Builder) announce(work string) (done func()) {
	if b.Progress == nil {
		return func() {}
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		start, seconds := time.Now(), time.NewTicker(time.Second)
		defer seconds.Stop()
		for text := work + " ."; ; text = "." {
			select {
			case <-seconds.C:
				fmt.Fprint(b.Progress, text)
			case <-stop:
				if text == "." {
					fmt.Fprintf(b.Progress, " %.0f s\n", time.Since(start).Seconds())
				}
				return
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
	}
}
