package wasmbuild

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"

	"github.com/flintecs/flint/internal/tool/lzma"
)

// Compress returns the player as it is sent to browsers: as LZMA, which is a third smaller than gzip and which
// web/frame/unpack.js decodes. That is wrapped in gzip, whose checksum the browser verifies. The result is cached.
func (b Builder) Compress(ctx context.Context, p Player) (Player, error) {
	if p.Compressed() {
		return p, nil
	}
	packed, err := cached(compressedCache, Hash(p.Wasm), func() (Player, error) {
		defer b.announce("Compressing the player, which takes half a minute once")()
		payload, err := lzma.Compress(ctx, p.Wasm)
		if err != nil {
			return Player{}, err
		}
		var out bytes.Buffer
		w, _ := gzip.NewWriterLevel(&out, gzip.NoCompression) // The level is valid.
		_, err = w.Write(payload)
		err = errors.Join(err, w.Close())
		return Player{Wasm: out.Bytes()}, err
	})
	if err != nil {
		return Player{}, fmt.Errorf("compressing the player: %w", err)
	}
	p.Wasm = packed.Wasm
	return p, nil
}

// Compressed reports whether the player came from [Builder.Compress].
func (p Player) Compressed() bool { return bytes.HasPrefix(p.Wasm, []byte("\x1f\x8b")) }
