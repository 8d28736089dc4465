package wasmbuild

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	wasmFile     = "player.wasm.gz"
	execFile     = "wasm_exec.js"
	licencesFile = "licences.txt"
	// bundleDir is where a release archive keeps the stock player, beside the command.
	bundleDir = "flint-player"
)

// Player is a built player.
type Player struct {
	// Wasm is the program, gzipped unless it came from [Builder.Draft].
	Wasm []byte
	// Exec is the wasm_exec.js of the Go that built it.
	Exec []byte
	// Licences is the notices of all that is linked into it.
	Licences []byte
}

// Builder builds players.
type Builder struct {
	// Source is the Flint module.
	Source fs.FS
	// Progress is told of slow work. It may be nil.
	Progress io.Writer
}

// Stock returns the player of games that have no Go code.
func (b Builder) Stock(ctx context.Context) (Player, error) {
	key, err := sourceKey(b.Source)
	if err != nil {
		return Player{}, err
	}
	if command, err := executable(); err == nil {
		if p, err := read(filepath.Join(filepath.Dir(command), bundleDir, key)); err == nil {
			return p, nil
		}
	}
	version, err := goEnv(ctx, "", "GOVERSION")
	if err != nil {
		return Player{}, err
	}
	return cached(Hash([]byte(key+version)), func() (Player, error) {
		dir, err := os.MkdirTemp("", "flint-source-")
		if err != nil {
			return Player{}, err
		}
		defer os.RemoveAll(dir)
		if err := CopySource(b.Source, dir); err != nil {
			return Player{}, err
		}
		p, err := b.compile(ctx, dir, "./wasm/player", "GOWORK=off", "GOFLAGS=-mod=readonly")
		if err != nil {
			return Player{}, err
		}
		return b.compress(p)
	})
}

// Game returns the player of the main package in dir.
func (b Builder) Game(ctx context.Context, dir string) (Player, error) {
	p, err := b.Draft(ctx, dir)
	if err != nil {
		return Player{}, err
	}
	return cached(Hash(p.Wasm), func() (Player, error) { return b.compress(p) })
}

// Draft is [Builder.Game] without the seconds spent on compression.
func (b Builder) Draft(ctx context.Context, dir string) (Player, error) {
	return b.compile(ctx, dir, ".")
}

// Bundle writes the stock player where a command in dir will find it.
func (b Builder) Bundle(ctx context.Context, dir string) error {
	p, err := b.Stock(ctx)
	if err != nil {
		return err
	}
	key, err := sourceKey(b.Source)
	if err != nil {
		return err
	}
	return write(filepath.Join(dir, bundleDir, key), p)
}

// Hash names content.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

func (b Builder) compress(p Player) (Player, error) {
	defer b.announce("Compressing the player")()
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return Player{}, err
	}
	_, err = w.Write(p.Wasm)
	if err = errors.Join(err, w.Close()); err != nil {
		return Player{}, fmt.Errorf("compressing the player: %w", err)
	}
	p.Wasm = packed.Bytes()
	return p, nil
}

func executable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
