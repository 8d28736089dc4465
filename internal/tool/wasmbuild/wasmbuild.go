package wasmbuild

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	wasmFile     = "player"
	execFile     = "wasm_exec.js"
	licencesFile = "licences.txt"
	// bundleDir is where a release archive keeps the stock player, beside the command.
	bundleDir = "flint-player"
)

// Player is a built player.
type Player struct {
	// Wasm is the program, as a plain module or as [Builder.Compress] leaves it.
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

// Stock returns the player of games that have no Go code. It is compressed only if it came with a release archive.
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
	return cached(stockCache, Hash([]byte(key+version)), func() (Player, error) {
		dir, err := os.MkdirTemp("", "flint-source-")
		if err != nil {
			return Player{}, err
		}
		defer os.RemoveAll(dir)
		if err := CopySource(b.Source, dir); err != nil {
			return Player{}, err
		}
		return b.compile(ctx, dir, "./wasm/player", "GOWORK=off", "GOFLAGS=-mod=readonly")
	})
}

// Game returns the player of the main package in dir, not compressed.
func (b Builder) Game(ctx context.Context, dir string) (Player, error) {
	return b.compile(ctx, dir, ".")
}

// Bundle writes the stock player where a command in dir will find it.
func (b Builder) Bundle(ctx context.Context, dir string) error {
	p, err := b.Stock(ctx)
	if err == nil {
		p, err = b.Compress(ctx, p)
	}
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

func executable() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
