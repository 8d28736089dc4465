package wasmbuild

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// noValidateFn is the build tag that drops validator's rule validateFn. That rule calls methods
// by name, which keeps the linker from removing unused ones.
const noValidateFn = "validator_novalidatefn"

// webAudioOnly is the build tag that drops the sound driver and decoders, which Flint's frame does not need.
// A game that imports Ebitengine's audio may count on the context that they make.
const (
	webAudioOnly    = "flint_webaudio"
	ebitengineAudio = "github.com/hajimehoshi/ebiten/v2/audio"
)

// validateFnTag finds a struct tag with that rule in a built program, which must then be built with it.
var validateFnTag = regexp.MustCompile(`validate:"[^"\x00]*\bvalidateFn\b`)

// Command builds the main package in dir for this machine, as the file output.
func (b Builder) Command(ctx context.Context, dir, output string) error {
	defer b.announce("Building the game's Go code")()
	// No flag reaches the compiler, so what go test and go run have built is used again.
	_, err := goTool(ctx, dir, []string{"GOOS=", "GOARCH="},
		"build", "-buildvcs=false", "-ldflags=-w", "-o", output, ".")
	return err
}

// target is a main package to build for wasm.
type target struct {
	dir, pkg  string
	tags, env []string
}

func (t target) without(tag string) target {
	t.tags = slices.DeleteFunc(slices.Clone(t.tags), func(other string) bool { return other == tag })
	return t
}

func (t target) goTool(ctx context.Context, verb string, args ...string) (string, error) {
	env := append([]string{"GOOS=js", "GOARCH=wasm"}, t.env...)
	return goTool(ctx, t.dir, env, slices.Concat([]string{verb, "-tags=" + strings.Join(t.tags, ",")}, args, []string{t.pkg})...)
}

// listDeps prints each linked package by a template of 'go list'. Errors in the source are left for the compiler to report.
func (t target) listDeps(ctx context.Context, format string) (string, error) {
	return t.goTool(ctx, "list", "-e", "-deps", "-f", format)
}

func (b Builder) compile(ctx context.Context, dir, pkg string, env ...string) (Player, error) {
	defer b.announce("Building the player, which is slow only the first time")()
	t := target{dir: dir, pkg: pkg, tags: []string{noValidateFn, webAudioOnly}, env: env}
	imports, err := t.listDeps(ctx, "{{.ImportPath}}")
	if err != nil {
		return Player{}, err
	}
	if slices.Contains(strings.Fields(imports), ebitengineAudio) {
		t = t.without(webAudioOnly)
	}
	wasm, err := b.link(ctx, t)
	if err == nil && validateFnTag.Match(wasm) {
		t = t.without(noValidateFn)
		wasm, err = b.link(ctx, t)
	}
	if err != nil {
		return Player{}, err
	}
	root, err := goEnv(ctx, dir, "GOROOT")
	if err != nil {
		return Player{}, err
	}
	script, scriptErr := os.ReadFile(filepath.Join(root, "lib", "wasm", execFile))
	notices, noticesErr := t.licences(ctx)
	return Player{Wasm: wasm, Exec: script, Licences: notices}, errors.Join(scriptErr, noticesErr)
}

func (b Builder) link(ctx context.Context, t target) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "flint-player-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	flags, err := b.shrinkFlags(ctx, t, scratch)
	if err != nil {
		return nil, err
	}
	output := filepath.Join(scratch, "player.wasm")
	// These flags leave out all that differs between two builds of the same source.
	flags = append(flags, "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-o", output)
	if _, err := t.goTool(ctx, "build", flags...); err != nil {
		return nil, err
	}
	module, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	return Optimize(module)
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

func (b Builder) warn(message string) {
	if b.Progress != nil {
		fmt.Fprintln(b.Progress, "warning:", message)
	}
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
