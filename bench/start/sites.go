//go:build !js

package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/flintecs/flint/bench/harness"
)

// release is the commit whose start is a peer, where git has it.
const release = "bc49a0d"

type site struct {
	name, dir string
	// encoded gives a peer a host that sends gzip, which Flint does without.
	encoded bool
}

// shell runs a script in the module's folder, with dir as $1.
func shell(script, dir string) error {
	command := exec.Command("sh", "-ec", script, "sh", dir)
	command.Dir, command.Stdout, command.Stderr = "..", os.Stderr, os.Stderr
	return command.Run()
}

func buildSites(b *harness.Bench, dir string) ([]site, error) {
	const starter = `go run ./cmd/flint new "$1/game" >/dev/null; go run ./cmd/flint build "$1/game" -o "$1/site" >/dev/null`
	flint, old := filepath.Join(dir, "flint"), filepath.Join(dir, "old")
	sites := []site{{"flint", filepath.Join(flint, "site"), false}, {"ebitengine", filepath.Join(dir, "ebitengine"), true}, {"phaser", filepath.Join(dir, "phaser"), true}}
	err := errors.Join(
		shell(starter, flint),
		shell(`mkdir "$1"; cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" "$1"
			GOOS=js GOARCH=wasm go build -trimpath -ldflags="-s -w" -o "$1/game.wasm" ./cmd/flint/testdata/empty`, sites[1].dir),
		publish(sites[1].dir, `<script src="wasm_exec.js"></script><script>
			const go = new Go();
			WebAssembly.instantiateStreaming(fetch("game.wasm"), go.importObject).then(({instance}) => go.run(instance));</script>`),
		shell(`mkdir "$1"; cp bench/node_modules/phaser/dist/phaser.min.js "$1"`, sites[2].dir),
		publish(sites[2].dir, `<script src="phaser.min.js"></script><script>new Phaser.Game({type: Phaser.WEBGL, width: 640, height: 360, scene: {}})</script>`),
	)
	if exec.Command("git", "cat-file", "-e", release).Run() != nil {
		b.Notef("git lacks the commit %s, so that is no peer", release)
		return sites, err
	}
	return append(sites, site{release, filepath.Join(old, "site"), false}),
		errors.Join(err, shell(`mkdir -p "$1/source"; git archive `+release+` | tar -xC "$1/source"; cd "$1/source"; `+starter, old))
}

// publish compresses a folder's files in place, and gives it a page.
func publish(dir, body string) error {
	names, err := filepath.Glob(filepath.Join(dir, "*"))
	for _, name := range names {
		data, readErr := os.ReadFile(name)
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid.
		_, writeErr := packer.Write(data)
		err = errors.Join(err, readErr, writeErr, packer.Close(), os.WriteFile(name, packed.Bytes(), 0o644))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, "index.html"), []byte(`<!doctype html><link rel="icon" href="data:,"><body>`+body), 0o644))
}
